"""LGDs, CCFs and times to default are counted in the engine, and give what a file gives."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from books import WEIGHTS, from_engine
from helpers import refusal

PERIODS = {"date": "day"}
DATASETS = {
    "old": {"where": {"day": {"to": "2024-12"}}, "role": "train"},
    "new": {"where": {"day": {"from": "2025-01"}}},
}
LGD = {
    "target": {"amount": "lgd", "kind": "lgd", "open": {"workout": "open"}},
    "datasets": DATASETS,
    "models": {
        "m": {"type": "estimate", "column": "estimate", "pool": "pool", "features": ["age"]},
        "flat": {"type": "estimate", "column": "rough"},
    },
    "strata": ["channel"],
}
CURVE = {"type": "term_structure", "allows_for_repayment": True}
LIFETIME = {
    "target": {"column": "end", "positive": "bad", "time": "months"}
    | {"open": "open", "repaid": "repaid"},
    "datasets": DATASETS,
    "models": {
        "m": CURVE | {"columns": {12: "pd_12", 24: "pd_24"}, "grade": "pool"},
        "flat": CURVE | {"columns": {12: "pd_24", 24: "rough"}},
    },
    "strata": ["channel"],
}
DESIGNS = WEIGHTS | {"repeated": {"id": "who"}}


def loans(seed, size=3000):
    random = np.random.default_rng(seed)
    pool = random.integers(0, 4, size)
    estimate = 0.15 + 0.2 * pool
    rows = pd.DataFrame(
        {
            "pool": np.array([*"ABCD"])[pool],
            "estimate": estimate,
            "rough": np.where(pool + random.normal(size=size) > 1.5, 0.6, 0.4),
            "lgd": random.beta(0.5 * estimate, 0.5 * (1 - estimate)).round(1),
            "workout": np.where(random.random(size) < 0.1, "open", "closed"),
            "ead": random.lognormal(9, 1, size) * (random.random(size) > 0.03),
            "limit": 1000 * random.integers(5, 9, size),
            "drawn": 1000 * random.integers(0, 7, size),
            "day": random.choice(["2024-06-30", "2025-03-31", "2025-06-30"], size),
            "channel": random.choice(["web", "shop"], size),
            "age": random.integers(18, 80, size),
            "who": random.integers(0, size // 2, size),
            "count": random.integers(0, 4, size),
            "w": random.uniform(0.5, 5, size),
            "pd_12": estimate / 4,
            "pd_24": 1 - (1 - estimate / 4) ** 2,
        }
    )
    times = random.exponential([48 / estimate, [60] * size, [40] * size])
    rows["months"] = np.ceil(times.min(axis=0))
    rows["end"] = np.array(["bad", "repaid", "open"])[times.argmin(axis=0)]
    for column in ("estimate", "lgd", "ead", "months", "pd_24", "who", "channel"):
        rows[column] = rows[column].mask(random.random(size) < 0.02)
    return pa.Table.from_pandas(rows)


def test_an_lgd_by_exposure_with_open_workouts(same):
    results = same(loans(1), LGD | {"columns": PERIODS | {"exposure": "ead"}}, fetch_limit=0)
    assert {"t_test_p_weighted", "gauc", "csi", "r2_difference_p"} < {*results.metrics.metric}


def test_times_to_default(same):
    results = same(loans(2), LIFETIME | {"columns": PERIODS}, fetch_limit=0)
    assert {"concordance", "brier", "headline_auc_difference_p"} < {*results.metrics.metric}


@pytest.mark.parametrize("design", ["frequency", "sampling", "repeated"])
@pytest.mark.parametrize("config", [LGD, LIFETIME], ids=["LGD", "lifetime"])
def test_weights_and_repeated_borrowers(same_in_duckdb, config, design):
    columns = PERIODS | {"exposure": "ead"} | DESIGNS[design]
    same_in_duckdb(loans(3), config | {"columns": columns}, fetch_limit=0)


@pytest.mark.parametrize(
    "target",
    [
        {"kind": "ccf", "ead": "ead", "limit": "limit", "drawn": "drawn", "bounds": {"from": 0}},
        {"kind": "ead", "amount": "limit"},
    ],
    ids=["CCF", "EAD"],
)
def test_other_amounts(same_in_duckdb, target):
    column = "estimate" if target["kind"] == "ccf" else "drawn"
    models = {"m": {"type": "estimate", "column": column}}
    same_in_duckdb(loans(4), {"target": target, "models": models}, fetch_limit=0)


def test_exposures_are_summed_so_the_counts_do_not_grow_with_the_rows(duckdb):
    config = {"target": LGD["target"], "columns": {"exposure": "ead"}}
    config["models"] = {"m": {"type": "estimate", "column": "estimate"}}
    used = from_engine(duckdb, loans(5, 50_000), config).sources[0].engine
    # 5 estimates and 12 LGDs with the blanks, 2 states, and exposures that are blank, 0 or more
    assert (used.rows_fetched, used.queries) == (0, 1)
    assert used.counts_returned <= 5 * 12 * 2 * 3


def test_a_negative_exposure_is_refused_among_sound_ones(duckdb):
    rows = loans(6).to_pandas()
    rows.loc[rows.index[rows.workout == "closed"][0], "ead"] = -5
    message = refusal(
        from_engine, duckdb, pa.Table.from_pandas(rows), LGD | {"columns": {"exposure": "ead"}}
    )
    assert "'-5' is negative (1 row is affected)" in message
