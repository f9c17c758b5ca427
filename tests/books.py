"""A simulated book with awkward names and gaps, and running one config on a file and an engine."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
from helpers import KEYS

from reportgen.pipeline import Job

PD, POINTS, REGION = 'PD "12m"; --', "Bureau.score `v2` %s", "région 'x'"
REGIONS = ["North", "north ", "O'Brien\\", "${env:HOME} 100%", "'); DROP TABLE book; --", "Île", ""]
MODELS = {
    "pd": {"type": "probability", "column": PD},
    "bureau": {"type": "score", "column": POINTS, "higher_is": "safer"},
}
GRADES = {"type": "grade", "column": "grade", "grades": {"A": 0.03, "B": 0.1, "C": 0.2, "D": 0.45}}
WEIGHTS = {
    "none": {},
    "frequency": {"weight": {"column": "count", "kind": "frequency"}},
    "sampling": {"weight": {"column": "w", "kind": "sampling"}},
}
CONFIG = {
    "target": {"column": "Status", "positive": "bad", "exclude": ["grey"]},
    "datasets": {
        "dev": {"where": {"select": {"to": "2025-12"}}, "role": "train"},
        "oot": {"where": {"select": {"from": "2026-01"}, "age": {"from": 21}}},
    },
    "models": MODELS,
    "columns": {"date": "select", "exposure": "balance", "missing": {POINTS: [-9999]}},
    "strata": [REGION, {"column": "age", "edges": [30, 45.5]}],
    "thresholds": [0.2, "max_ks", {"flag_rate": 0.1}],
}
NEED_ROWS = (
    "weak_segment",
    "values_out_of_range",
    "feature_constant",
    "features_collinear",
    "rows_duplicated",
)


def book(seed, rows=4000):
    random = np.random.default_rng(seed)

    def with_gaps(values, share=0.03):
        return pa.array(values, mask=random.random(rows) < share)

    risk, noise = random.normal(size=(2, rows))
    chance = 1 / (1 + np.exp(1.8 - risk))
    status = np.where(
        random.random(rows) < chance, "bad", random.choice(["good", "GOOD"], rows, p=[0.8, 0.2])
    )
    points = (600 - 40 * (risk + noise)).round().astype(int)
    regions = random.choice([*REGIONS, "tiny"], rows, p=[0.3, 0.099, *[0.12] * 5, 0.001])
    seconds = random.integers(0, 180 * 86_400, rows).astype("timedelta64[s]")
    return pa.table(
        {
            "Status": with_gaps(np.where(random.random(rows) < 0.02, "grey", status)),
            PD: with_gaps(np.where(random.random(rows) < 0.02, np.nan, chance.round(3))),
            POINTS: with_gaps(np.where(random.random(rows) < 0.02, -9999, points)),
            REGION: with_gaps(regions),
            "select": with_gaps(np.datetime64("2025-10-01", "us") + seconds),
            "age": with_gaps(random.uniform(18, 70, rows).round(1)),
            "balance": with_gaps(random.lognormal(8, 1, rows)),
            "grade": with_gaps(np.array([*"ABCD"])[np.searchsorted([0.05, 0.15, 0.3], chance)]),
            "owner": with_gaps(random.random(rows) < 0.4),
            "count": with_gaps(random.integers(0, 4, rows)),
            "w": with_gaps(np.where(status == "bad", 1, random.uniform(0.5, 20, rows))),
            "id": with_gaps(np.arange(rows)),
        }
    )


def reading(config, source):
    datasets = config.get("datasets", {"book": {}})
    return config | {"datasets": {name: source | each for name, each in datasets.items()}}


def from_file(rows, config, folder):
    pa.parquet.write_table(rows, folder / "book.parquet")
    return Job.of(reading(config, {"path": str(folder / "book.parquet")})).compute()


def from_engine(engine, rows, config, **settings):
    """With no rows, the table `book` is as the test has left it."""
    if rows is not None:
        engine.store("book", rows)
    source = {"connect": engine.connect} | ({} if "query" in settings else {"table": "book"})
    return Job.of(reading(config, source | settings)).compute()


def assert_same_metrics(ours, theirs):
    """Apart from the figures that the engine says it cannot give."""
    ours, theirs = (
        results.metrics.query("by != 'weak_segment'").reset_index(drop=True)
        for results in (ours, theirs)
    )
    assert len(ours) == len(theirs)
    counted = ~ours.note.str.startswith("it needs the rows")
    ours, theirs = ours[counted], theirs[counted]
    assert list(ours.columns) == [*KEYS, "value", "low", "high", "note"]
    pd.testing.assert_frame_equal(ours, theirs, rtol=1e-9, atol=1e-12)


def assert_same_results(ours, theirs):
    """The figures, and all else that the report is drawn from."""
    assert_same_metrics(ours, theirs)
    where = {"file", "sha256", "read_as", "engine", "column_notes"}
    apart = {"figures": True, "record": True, "sources": {"__all__": where}}
    of_rows = {"shifts": {"__all__": {"method", "feature_shares"}}}
    apart["analyses"] = {"causes": of_rows, "quality": {"copies"}, "weak_segments": True}
    dumps = [results.model_dump(exclude=apart) for results in (ours, theirs)]
    for dump in dumps:
        dump["findings"] = [each for each in dump["findings"] if each["code"] not in NEED_ROWS]
    _assert_close(*dumps, "results")


def _assert_close(ours, theirs, place):
    if isinstance(ours, dict):
        assert list(ours) == list(theirs), place
        for key in ours:
            _assert_close(ours[key], theirs[key], f"{place}.{key}")
    elif isinstance(ours, list | tuple):
        assert len(ours) == len(theirs), place
        for index, pair in enumerate(zip(ours, theirs, strict=True)):
            _assert_close(*pair, f"{place}[{index}]")
    elif isinstance(ours, float) and isinstance(theirs, float):
        # Curves are stored to seven decimals.
        assert np.isclose(ours, theirs, rtol=1e-9, atol=1.1e-7), (place, ours, theirs)
    else:
        assert ours == theirs, place
