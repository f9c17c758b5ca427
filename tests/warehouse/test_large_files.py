"""A large file is counted by DuckDB unasked. Here, 50 rows are many."""

import gzip

import numpy as np
import pandas as pd
import pytest
from books import assert_same_metrics
from helpers import loans, refusal, report_text

import reportgen
from reportgen.data import large_files
from reportgen.data.readers import room, text_copy
from reportgen.data.warehouse import engines
from reportgen.pipeline import Job

CONFIG = {
    "target": {"column": "y", "positive": 1, "exclude": [2]},
    "models": {
        "m": {"type": "probability", "column": "s"},
        "other": {"type": "score", "column": "points", "higher_is": "safer"},
    },
    "columns": {"exposure": "w", "date": "when"},
    "strata": ["g"],
    "thresholds": [0.3, "max_ks"],
}


@pytest.fixture(autouse=True)
def small_limits(monkeypatch, tmp_path):
    monkeypatch.setattr(large_files, "MAX_READ", 50)
    monkeypatch.setattr(text_copy, "COPY_BLOCK", 20_000)
    monkeypatch.chdir(tmp_path)


def book(seed=0):
    random, rows = np.random.default_rng(seed), loans(seed, 3000, digits=2)
    rows.loc[random.random(len(rows)) < 0.01, "s"] = None
    rows.loc[random.random(len(rows)) < 0.01, "y"] = 2
    rows["g"] = random.choice(["Nord", "Süd", None], len(rows))
    when = random.choice(["2026-01-31 23:30", "2026-02-28 23:30"], len(rows))
    return rows.assign(points=rows.b.gt(0) * 1, when=when)[["y", "s", "g", "w", "points", "when"]]


def config_for(path, **settings):
    return CONFIG | {"datasets": {"book": {"path": path} | settings}}


def computed(path, **settings):
    return Job.of(config_for(path, **settings)).compute()


def assert_as_when_read(path, is_counted=True):
    ours, read = computed(path), computed(path, fetch_limit=10**6)
    assert (ours.sources[0].engine is not None, read.sources[0].engine) == (is_counted, None)
    assert_same_metrics(ours, read)
    same = {"file", "sha256", "read_as", "rows_read", "left_out"}
    assert ours.sources[0].model_dump(include=same) == read.sources[0].model_dump(include=same)
    return ours


def test_a_folder_of_parquet(tmp_path):
    (tmp_path / "book").mkdir()
    book()[:900].to_parquet("book/1.parquet")
    book()[900:].astype({"g": "category"}).to_parquet("book/2.parquet")
    assert "DuckDB counted its rows in place" in report_text(assert_as_when_read("book"))


def test_timestamps_keep_their_own_zone():
    rows = book()
    rows.assign(when=pd.to_datetime(rows.when).dt.tz_localize("America/Lima")).to_parquet("a.pq")
    assert_as_when_read("a.pq")


TEXTS = {
    "plain": lambda rows: rows.to_csv(index=False).encode(),
    "German": lambda rows: rows.to_csv(index=False, sep=";", decimal=",").encode("cp1252"),
    "UTF-16 with tabs": lambda rows: rows.to_csv(index=False, sep="\t").encode("utf-16"),
    "from R": lambda rows: rows.to_csv(na_rep="NA").encode(),
    "NA is a region": lambda rows: rows.fillna({"g": "NA"}).to_csv(index=False).encode(),
    "title and footer": lambda rows: f"Extract\n\n{rows.to_csv(index=False)}(3000 rows)\n".encode(),
}


@pytest.mark.parametrize("kind", TEXTS)
def test_text_as_people_save_it(tmp_path, kind):
    (tmp_path / "book.csv").write_bytes(TEXTS[kind](book()))
    assert_as_when_read("book.csv")


def test_packed_text(tmp_path):
    (tmp_path / "book.csv.gz").write_bytes(gzip.compress(TEXTS["plain"](book())))
    assert_as_when_read("book.csv.gz")


def test_what_cannot_be_counted_is_read(tmp_path):
    rows = book()
    rows.assign(s=rows.s.map("{:.0%}".format, na_action="ignore")).to_csv("percent.csv")
    rows.assign(when=pd.PeriodIndex(rows.when, freq="M")).to_parquet("periods.parquet")
    (tmp_path / "padded.csv").write_text(f"{rows.to_csv(index=False)},,,,,\n")
    for name in ("percent.csv", "periods.parquet", "padded.csv"):
        assert_as_when_read(name, is_counted=False)


def test_a_feature_with_formatted_numbers_is_read_and_not_dropped():
    book().assign(income=[f"{1000 + k:,}.50" for k in range(3000)]).to_csv("book.csv")
    models = {"m": CONFIG["models"]["m"] | {"features": ["income"]}}
    results = Job.of(config_for("book.csv") | {"models": models}).compute()
    assert (results.sources[0].engine, results.analyses.features.unbinned) == (None, {})


def test_a_total_under_amounts_is_no_case(tmp_path):
    rows = pd.DataFrame({"ead": np.arange(200.0) ** 2, "estimate": np.arange(200.0) * 150})
    (tmp_path / "a.csv").write_text(
        f"{rows.to_csv()}Total,{rows.ead.sum()},{rows.estimate.sum()}\n"
    )

    def run(**settings):
        target, model = {"amount": "ead", "kind": "ead"}, {"type": "estimate", "column": "estimate"}
        datasets = {"book": {"path": "a.csv"} | settings}
        return Job.of({"target": target, "models": {"m": model}, "datasets": datasets}).compute()

    assert run().samples[0].size == 200
    assert "has total rows" in refusal(run, connect="duckdb://")


@pytest.mark.parametrize("settings", [{}, {"connect": "duckdb://"}], ids=["unasked", "asked"])
@pytest.mark.parametrize("path", ["book.csv", "book.parquet"])
def test_each_row_with_no_id_is_a_borrower(path, settings):
    rows = book().dropna(subset="s").query("y < 2")[:1000]
    who = np.append(np.arange(900) // 3, [-1.0] * 100)
    rows.assign(who=who).to_parquet("book.parquet")
    rows.assign(who=np.where(who < 0, np.nan, who)).to_csv("book.csv", na_rep="NA", index=False)
    config = config_for(path, **settings) | {"columns": {"id": "who", "missing": {"who": [-1]}}}
    assert Job.of(config).compute().samples[0].borrowers == 300 + 100


def test_a_bad_value_is_placed_if_the_rows_fit_in_memory(monkeypatch):
    rows = book()
    rows.loc[[1500, 1501, 2900], ["s", "y"]] = 7, 0
    rows.to_csv("book.csv", index=False)
    fault = "column 's': '7.0' is not from 0 to 1 (3 rows are affected)"
    assert f"book.csv, line 1502, {fault}" in refusal(computed, "book.csv")
    monkeypatch.setattr(room, "memory", lambda: 1000)
    assert f"book.csv, {fault}".replace("7.0", "7") in refusal(computed, "book.csv")


def test_a_fault_of_the_config_does_not_read_the_rows(monkeypatch):
    book().to_csv("book.csv", index=False)
    monkeypatch.setattr("reportgen.data.tables.read_file", pytest.fail)
    assert "has no 'Ost'" in refusal(computed, "book.csv", where={"g": "Ost"})


def test_a_fitted_model_reads_the_rows():
    book().to_csv("book.csv", index=False)
    config = config_for("book.csv") | {"models": {"m": {"type": "logistic", "features": "s"}}}
    assert Job.of(config).compute().sources[0].engine is None


def test_such_a_run_verifies_by_the_files_hash(tmp_path):
    book().to_csv("book.csv", index=False)
    reportgen.run(config_for("book.csv"), output="out", formats=["xlsx"])
    assert reportgen.verify("out") == []
    book().assign(note="").to_csv("book.csv", index=False)
    assert "Input book.csv (dataset book) differs" in reportgen.verify("out")[0]


def test_our_own_limit_on_memory_is_raised_for_a_query_that_needs_more(monkeypatch):
    monkeypatch.setattr(engines, "DUCKDB_BYTES_PER_CORE", 500_000)
    monkeypatch.setattr(engines, "cores", lambda: 2)
    book().to_parquet("book.parquet")
    assert computed("book.parquet", connect="duckdb://").sources[0].rows_read == 3000
    told = refusal(computed, "book.parquet", connect="duckdb://?memory_limit=1MB")
    assert "needs more than its `memory_limit`" in told
