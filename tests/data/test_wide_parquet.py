"""The features of a wide Parquet file are read when needed. Here, a few features are many."""

import json
import subprocess
import sys
import threading
from contextlib import ExitStack

import numpy as np
import pandas as pd
import pytest
from helpers import PROBABILITY, loans, refusal

from reportgen import pipeline
from reportgen.data.cached import cached_property
from reportgen.data.coded_numbers import CodedNumbers
from reportgen.data.readers import parquet
from reportgen.data.reread_column import RereadColumn
from reportgen.stats import threads

ROWS = 12_000
SOUND = ["a", "g", "rounded", "count", "gaps", "single", "flag", "written"]
MODELS = {
    "watched": PROBABILITY | {"features": [*SOUND, "infinite", "empty"]},
    "fitted": {"type": "logistic", "features": SOUND, "interactions": [["a", "g"]]},
}


@pytest.fixture(scope="module")
def book():
    random, rows = np.random.default_rng(0), loans(0, ROWS)
    noise = random.standard_normal((5, ROWS))
    return rows.assign(
        rounded=noise[0].round(1),
        count=random.choice([-99, -98, *range(30)], ROWS),
        gaps=np.where(random.random(ROWS) < 0.05, np.nan, noise[1].round(2)),
        single=noise[2].astype(np.float32),
        flag=random.random(ROWS) < 0.3,
        written=[f"{each:.1f}%" for each in noise[3]],
        infinite=np.where(random.random(ROWS) < 0.01, np.inf, noise[4].round(2)),
        empty=np.nan,
        s=rows.s.mask(random.random(ROWS) < 0.02),
        times=random.integers(1, 4, ROWS),
    )


def job(path, model="watched", **columns):
    config = {
        "target": {"column": "y", "positive": 1},
        "datasets": {"book": str(path)},
        "split": {"test": 0.4},
        "columns": {"missing": {"count": [-99, -98]}} | columns,
        "models": {"m": MODELS[model]},
    }
    return pipeline.Job.of(config)


def to_ten_digits(results):
    text = results.model_dump_json(exclude={"record"})
    return json.loads(text, parse_float=lambda number: f"{float(number):.10g}")


def take_as_wide(monkeypatch):
    monkeypatch.setattr(parquet, "_is_too_wide", lambda *_: True)
    monkeypatch.setattr(threads, "MIN_CELLS", 0)


@pytest.mark.parametrize(
    ("model", "columns"),
    [
        ("watched", {}),
        ("fitted", {}),
        *(
            ("watched", {"weight": {"column": "times", "kind": k}})
            for k in ("sampling", "frequency")
        ),
    ],
)
def test_the_results_are_those_of_a_table_that_is_held(tmp_path, monkeypatch, book, model, columns):
    book[:5000].drop(columns="gaps").to_parquet(tmp_path / "1.parquet")
    book[5000:].to_parquet(tmp_path / "2.parquet")
    held = job(tmp_path, model, **columns).compute()
    take_as_wide(monkeypatch)
    reread = job(tmp_path, model, **columns).compute()
    assert to_ten_digits(reread) == to_ten_digits(held)


def test_few_features_are_held_at_once(tmp_path, monkeypatch, book):
    take_as_wide(monkeypatch)
    monkeypatch.setattr(threads, "MIN_CELLS", np.inf)
    book.to_parquet(tmp_path / "book.parquet")
    with ExitStack() as closing:
        sample = job(tmp_path / "book.parquet").load(closing).main
        for name in ("a", "rounded", "count"):
            assert isinstance(cells := sample.source.columns[name], RereadColumn)
            assert cells.numbers[0][-1] == book[name].replace([-99, -98], np.nan).iloc[-1]
        assert not {"numbers", "_column"} & set(vars(sample.source.columns["a"]))


@pytest.mark.parametrize("change", ["other values", "fewer rows", "damaged", "removed"])
def test_a_file_that_changes_after_its_hash_stops_the_run(tmp_path, monkeypatch, book, change):
    take_as_wide(monkeypatch)
    book.to_parquet(file := tmp_path / "book.parquet")
    changes = {
        "other values": lambda: book.assign(a=-book.a).to_parquet(file),
        "fewer rows": lambda: book[:100].to_parquet(file),
        "damaged": lambda: file.write_bytes(b"PAR1"),
        "removed": file.unlink,
    }
    score_models = pipeline.score_models

    def change_and_score(*arguments):
        changes[change]()
        return score_models(*arguments)

    monkeypatch.setattr(pipeline, "score_models", change_and_score)
    cause = "cannot read" if change == "removed" else "changed while it was being read"
    assert cause in refusal(job(file).compute)


def test_a_bad_value_keeps_its_place(tmp_path, monkeypatch, book):
    take_as_wide(monkeypatch)
    book.assign(rounded=book.rounded.mask(book.index == 7000, np.inf)).to_parquet(tmp_path / "b.pq")
    assert "row 7001, column 'rounded': 'inf'" in refusal(job(tmp_path / "b.pq", "fitted").compute)


def test_a_feature_of_lists_is_refused(tmp_path, monkeypatch, book):
    take_as_wide(monkeypatch)
    book.assign(a=pd.Series([[1]] * ROWS)).to_parquet(tmp_path / "b.pq")
    assert "column 'a' holds list" in refusal(job(tmp_path / "b.pq").compute)


def test_codes_give_back_every_bit():
    numbers = np.tile([0.0, -0.0, np.nan, 0.1 + 0.2, 0.3, -np.inf, 5e-324], 100)
    assert CodedNumbers.of(numbers)[np.arange(700)].tobytes() == numbers.tobytes()


@pytest.mark.parametrize(("distinct", "fits"), [(65_536, True), (65_537, False)])
def test_codes_are_given_only_where_they_fit(distinct, fits):
    numbers = np.append(np.zeros(100_000), np.arange(distinct))
    coded = CodedNumbers.of(numbers)
    assert (coded[np.arange(len(numbers))] == numbers).all() if fits else coded is None


def test_two_columns_can_be_worked_out_at_once_and_each_only_once():
    both = threading.Barrier(2, timeout=10)

    class Column:
        @cached_property
        def numbers(self):
            return [both.wait()]

    columns = [Column(), Column()]
    found = threads.in_two_threads(lambda each: each.numbers, columns, threads.MIN_CELLS)
    assert sorted(found) == [[0], [1]]
    assert columns[0].numbers is found[0]


def test_parquet_is_read_without_the_wait_for_pandas(tmp_path, book):
    book.to_parquet(file := tmp_path / "book.parquet")
    config = {"target": {"column": "y", "positive": 1}, "datasets": {"book": str(file)}}
    config["models"] = {"m": PROBABILITY}
    script = (
        f"import sys, reportgen.pipeline as p; p.Job.of({config}).compute(); print(*sys.modules)"
    )
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert {"pandas", "pyarrow.parquet"} & set(done.stdout.split()) == {"pyarrow.parquet"}
