"""Repeated borrowers are summed in the engine, and give what the same rows give from a file."""

import numpy as np
import pyarrow as pa
import pytest
from books import CONFIG, GRADES, MODELS, PD, REGION, WEIGHTS, book, from_engine
from helpers import refusal

from reportgen.data.warehouse import borrower_queries, borrowers

SMALL = {"target": CONFIG["target"], "models": {"pd": MODELS["pd"]}, "columns": {"id": "who"}}


def with_borrowers(rows, each=4, seed=1):
    """Borrowers of very different sizes, whose rows are alike in risk. A few rows have no ID."""
    random, size = np.random.default_rng(seed), len(rows)
    risk = np.nan_to_num(rows[PD].to_numpy()) + random.normal(0, 0.02, size)
    who = np.cumsum(random.random(size) < 1 / each)[np.argsort(np.argsort(risk))]
    return rows.append_column("who", pa.array(who, mask=random.random(size) < 0.02))


@pytest.mark.parametrize("weights", WEIGHTS)
def test_strata_periods_features_and_a_challenger(same_in_duckdb, weights):
    config = CONFIG | {
        "columns": CONFIG["columns"] | WEIGHTS[weights] | {"id": "who"},
        "models": {"pd": MODELS["pd"] | {"features": ["age", "owner"]}, "rating": GRADES},
        "strata": [REGION],
    }
    results = same_in_duckdb(with_borrowers(book(2)), config, fetch_limit=0)
    assert results.samples[1].borrowers < 0.7 * results.samples[1].size
    assert {"borrowers", "auc_difference_p", "effective_n", "csi_p"} < {*results.metrics.metric}
    assert results.figure("duplicate_keys", "pd", "oot").value > 0


def test_each_kind_of_sum_in_each_engine(same):
    rows = with_borrowers(book(3))
    rows = rows.set_column(1, PD, [rows[PD].to_numpy() / 2])  # so that a recalibration is tested
    models = {"pd": MODELS["pd"] | {"features": ["owner"]}, "rating": GRADES}
    results = same(rows, SMALL | {"models": models}, fetch_limit=0)
    assert "folds_of.borrowers" in results.model_dump_json()


def test_ids_in_text_are_trimmed_and_a_code_is_no_id(same):
    rows = with_borrowers(book(4, 1500)).to_pandas()
    padded = rows.who.map(lambda who: f"B{who:.0f}") + np.resize(["", " ", "\xa0"], len(rows))
    rows["who"] = padded.where(rows.who.notna(), np.resize(["", "Unknown"], len(rows)))
    config = SMALL | {"columns": {"id": "who", "missing": {"who": ["unknown"]}}}
    results = same(pa.Table.from_pandas(rows), config, fetch_limit=0)
    assert results.samples[0].borrowers < 450


@pytest.mark.parametrize("seed", range(4))
def test_small_groups_are_found_by_borrowers_and_not_by_rows(same_in_duckdb, seed):
    rows = with_borrowers(book(seed, 150 * 2**seed), each=12, seed=seed)
    config = SMALL | {"columns": {"id": "who", "date": "select", "exposure": "balance"}}
    same_in_duckdb(rows, config | {"strata": [REGION, "grade"]}, fetch_limit=0)


def test_a_placeholder_id_on_a_third_of_the_rows(same_in_duckdb):
    rows = with_borrowers(book(8, 20_000)).to_pandas()
    rows["who"] = rows.who.mask(rows.index % 3 == 0, 0)
    results = same_in_duckdb(pa.Table.from_pandas(rows), SMALL, fetch_limit=0)
    assert results.sources[0].engine.queries < 50


def test_the_answers_are_the_same_one_by_one_and_in_small_batches(same_in_duckdb, monkeypatch):
    monkeypatch.setattr(borrowers, "MOST_ROUNDS", 1)
    monkeypatch.setattr(borrower_queries, "MAX_SENT", 50_000)
    same_in_duckdb(with_borrowers(book(5, 1000)), SMALL, fetch_limit=0)


def test_what_comes_back_does_not_grow_with_the_borrowers(duckdb):
    rows = with_borrowers(book(6, 1000)).drop_null()

    def used(copies):
        who = rows["who"].to_numpy()
        books = [
            rows.drop_columns("who").append_column("who", [who + 10_000 * k]) for k in range(copies)
        ]
        return from_engine(duckdb, pa.concat_tables(books), SMALL).sources[0].engine

    few, many = used(100), used(200)
    assert many.rows_fetched == 0
    assert many.queries <= few.queries < 20
    assert many.counts_returned < 1.1 * few.counts_returned < 3000


def test_a_table_that_changes_before_the_sums_by_borrower_stops_the_run(duckdb, monkeypatch):
    joined = borrower_queries.CellRows.joined

    def with_a_borrower_gone(*arguments, **values):
        return (rows := joined(*arguments, **values)).filter(rows.borrower != 7)

    monkeypatch.setattr(borrower_queries.CellRows, "joined", with_a_borrower_gone)
    assert "gave different rows" in refusal(from_engine, duckdb, with_borrowers(book(7)), SMALL)
