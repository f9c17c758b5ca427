"""An engine's counts give what the same rows give from a file."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pytest
from books import (
    CONFIG,
    GRADES,
    MODELS,
    PD,
    POINTS,
    REGION,
    WEIGHTS,
    book,
    from_engine,
)
from cards import HEADER, card
from helpers import binnings, report_text, shape

WATCHED = {"features": ["balance", "age", "count", "grade", "owner", REGION, POINTS]}


@pytest.mark.parametrize(("seed", "weights"), list(enumerate(WEIGHTS)))
def test_strata_dates_weights_gaps_features_and_three_models(same, seed, weights):
    # A row that stands for several cases of one ID is a repeated borrower, which is tested apart.
    ids = {} if weights == "frequency" else {"id": "id"}
    config = CONFIG | {
        "columns": CONFIG["columns"] | WEIGHTS[weights] | ids,
        "models": MODELS | {"pd": MODELS["pd"] | WATCHED, "rating": GRADES},
    }
    results = same(book(seed), config)
    assert results.sources[0].engine.rows_fetched == 0
    assert {"auc_difference_p", "csi", "psi", "exposure_concentration"} < {*results.metrics.metric}
    assert len(results.metrics) > 5000


@pytest.mark.parametrize("first", ["pd", "score_alone"])
def test_bins_that_the_config_states(same, first):
    alone = {"type": "score", "column": POINTS, "higher_is": "safer"}
    model = (MODELS["pd"] if first == "pd" else alone) | {"features": ["age", "balance", "count"]}
    bins = {"bins": {"age": [25, 40, 41, 500], "balance": [-1e9, 1000.5]}}
    config = {key: CONFIG[key] for key in ("target", "datasets")}
    results = same(book(5), config | {"columns": CONFIG["columns"] | bins, "models": {"m": model}})
    assert results.sources[0].engine.rows_fetched == 0
    assert {40, 41} < {each.low for binning in binnings(results) for each in binning.bins}


def test_a_scorecard_fetches_its_rows(same, tmp_path):
    table = HEADER + "age,,40,,1\nage,40,,,7\nowner,,,true,3\nowner,,,false,0\n"
    config = {key: CONFIG[key] for key in ("target", "datasets", "columns")}
    results = same(book(5), config | {"models": {"m": card(tmp_path, table, column=POINTS)}})
    assert str(results.sources[0].engine.fetched_for) == "a scorecard"


def test_a_row_for_each_group_and_a_sample_with_no_outcomes(same):
    rows = book(3)
    bad = np.random.default_rng(3).binomial(rows["count"].fill_null(0), 0.3)
    datasets = CONFIG["datasets"] | {"new": {"where": {"grade": ["A", "B"]}, "role": "monitor"}}
    config = CONFIG | {"target": {"positives": "bad", "total": "count"}, "datasets": datasets}
    same(rows.append_column("bad", pa.array(bad, mask=np.arange(len(bad)) % 50 == 0)), config)


def test_a_filter_that_leaves_out_and_one_that_has_no_end(same):
    where = {REGION: {"not": book(4)[REGION].drop_null()[0].as_py()}, "age": {"not": {"from": 60}}}
    datasets = {"old": {"where": where | {"select": {"to": "9999-12-31"}}}}
    results = same(book(4), CONFIG | {"datasets": datasets})
    assert 1000 < results.sources[0].rows_used < 3000


@pytest.mark.parametrize(
    "in_default", [None, {"owner": True, "age": {"from": 60}}], ids=["a PD of 1", "a rule"]
)
def test_accounts_in_default_immature_rows_years_codes_and_rounding(same, in_default):
    rows, random = book(6).to_pandas(), np.random.default_rng(6)
    later = rows["select"] >= "2026-01"
    rows["select"] -= pd.to_timedelta(np.where(later, 0, 365 * random.integers(0, 3, 4000)), "D")
    rows[PD] = rows[PD].where(random.random(4000) > 0.02, 1.0)
    rows[POINTS] = rows[POINTS].mask(later & (rows[POINTS] == -9999), -8888)
    rows["ratio"] = (1 + rows["count"]) / 7
    rows["ratio"] = rows["ratio"].mask(later, rows["ratio"].round(3))
    rows["leak"] = (rows["Status"] == "bad") * 5 + random.normal(size=4000)
    maturity = {"window": "3m", "observed_to": "2026-05-20", "in_default": in_default}
    weight = WEIGHTS["frequency"] if in_default else {}
    config = CONFIG | {
        "target": CONFIG["target"] | maturity,
        "columns": CONFIG["columns"] | weight | {"missing": {POINTS: [-9999, -8888]}},
        "models": MODELS | {"pd": MODELS["pd"] | {"features": [POINTS, "ratio", "leak"]}},
        "asset_correlation": 0.1,
    }
    results = same(pa.Table.from_pandas(rows), config)
    assert {"in_default", "immature"} <= set(results.sources[1].left_out)
    assert (results.sources[0].engine.rows_fetched, results.analyses.features.leaks) == (
        0,
        ["leak"],
    )
    assert results.samples[0].years == 3
    assert any(binning.rounded for binning in binnings(results))
    assert results.figure("csi", "pd", "oot", label=POINTS).value > 0.1


def test_a_model_fitted_to_groups(same):
    rows = pa.table({"x": [1, 2, 3, 4], "bad": [1, 4, 3, 9], "all": [20, 20, 10, 15]})
    config = {
        "target": {"positives": "bad", "total": "all"},
        "models": {"m": {"type": "logistic", "features": "x"}},
    }
    assert same(rows, config).sources[0].engine.rows_fetched == 4


def test_the_smallest_config(same):
    config = {"target": CONFIG["target"], "models": {"pd": MODELS["pd"]}}
    assert same(book(4), config).sources[0].engine.queries == 2


def test_rounded_scores_and_percentages(same):
    rows = book(5).append_column("percent", pc.multiply(book(5)["balance"], 1e-4))
    models = {
        "pd": {
            "type": "probability",
            "column": "percent",
            "unit": "percent",
            "significant_digits": 3,
        },
        "bureau": MODELS["bureau"] | {"significant_digits": 2},
    }
    assert shape(same(rows, CONFIG | {"models": models}), "bureau", "oot").distinct_scores < 50


@pytest.mark.parametrize(
    "model",
    [
        GRADES,
        MODELS["bureau"] | {"scaling": {"points": 600, "odds": 6, "double": 40}},
        {"type": "probability", "column": "percent", "unit": "percent", "significant_digits": 3},
    ],
    ids=["grades", "points", "percent"],
)
def test_the_mean_pd_in_each_bin_of_a_feature(same, model):
    rows = book(9).append_column("percent", pc.multiply(book(9)["balance"], 1e-4))
    config = {key: CONFIG[key] for key in ("target", "datasets", "columns")}
    results = same(rows, config | {"models": {"m": model | {"features": ["age", POINTS, REGION]}}})
    for binning in results.analyses.features.binnings:
        assert len([each for each in binning.rates if each.expected_rate]) > 5


def test_a_model_against_itself_and_its_mirror(same):
    models = {
        "pd": MODELS["pd"],
        "twin": MODELS["pd"],
        "mirror": {"type": "score", "column": PD, "higher_is": "safer"},
    }
    columns = WEIGHTS["sampling"]
    results = same(
        book(6, 300),
        {"target": CONFIG["target"], "models": models, "columns": columns, "strata": [REGION]},
    )
    assert results.figure("auc_difference_p", "pd", "book", versus="twin").value == 1


@pytest.mark.parametrize(
    ("reason", "change"),
    [
        (
            "fitted models",
            {"models": {"m": {"type": "logistic", "features": ["age", PD, "owner"]}}},
        ),
        (
            "borrowers with several rows",
            {"target": {"positives": "count", "total": "all"}, "columns": {"id": "group"}},
        ),
        (
            "three classes or more",
            {
                "target": {"column": "Status", "classes": ["good", "grey", "bad"]},
                "models": {"m": {"type": "lda", "features": ["age", PD]}},
                "columns": {},
                "thresholds": None,
            },
        ),
    ],
)
def test_rows_are_fetched_where_counts_will_not_do_and_the_report_says_so(same, reason, change):
    rows = book(7).append_column("group", [np.arange(4000) // 3])
    rows = rows.append_column("all", [np.full(4000, 9)])
    results = same(rows, CONFIG | change)
    in_datasets = sum(s.rows_read - s.left_out["outside_filter"] for s in results.sources)
    assert results.sources[0].engine.rows_fetched == in_datasets < 4000
    assert f"fetched {in_datasets:,} rows" in report_text(results)
    assert reason in report_text(results)


@pytest.mark.parametrize("columns", [{}, {"id": "group"}], ids=["one row each", "repeated"])
def test_migration_since_a_previous_grade_is_counted(same_in_duckdb, columns):
    rows = book(7).append_column("group", [np.arange(4000) // 3])
    rows = rows.append_column("was", rows["grade"].take(np.roll(np.arange(4000), 1)))
    config = CONFIG | {
        "target": CONFIG["target"] | {"in_default": {"age": {"from": 66}}},
        "columns": CONFIG["columns"] | columns,
        "models": {"rating": GRADES | {"previous": "was"}},
    }
    assert (
        "default"
        in same_in_duckdb(rows, config, fetch_limit=0).analyses.migration.matrices[0].exits
    )


def test_overrides_fetch_their_rows(same):
    rows = book(7)
    rows = rows.append_column("was", rows["grade"].take(np.roll(np.arange(4000), 1)))
    rating = GRADES | {"previous": "was", "before_override": "was"}
    results = same(rows, CONFIG | {"models": {"rating": rating}})
    assert results.sources[0].engine.rows_fetched > 0
    assert {"migration_count", "override_auc_gain"} < {*results.metrics.metric}


def test_expected_loss_fetches_its_rows(same):
    rows = book(7, 1000).append_column("lgd", [np.linspace(0, 1, 1000)])
    loss = {"lgd": PD, "realised_lgd": "lgd", "ead": "balance", "realised_ead": "balance"}
    config = {"target": CONFIG["target"], "models": {"m": MODELS["pd"]}, "loss": loss}
    used = same(rows, config).sources[0].engine
    assert (used.rows_fetched, str(used.fetched_for)) == (1000, "the loss analysis")


def test_the_queries_and_the_counts_do_not_grow_with_the_rows(engine):
    def used(copies):
        results = from_engine(engine, pa.concat_tables([book(8, 1000)] * copies), CONFIG)
        return results.sources[0].engine

    few, many = used(20), used(40)
    assert (few.queries, few.counts_returned) == (many.queries, many.counts_returned)
    assert many.queries == 7
    assert many.counts_returned < 20_000 / 3


@pytest.mark.parametrize("weights", ["none", "sampling"])
def test_grades_by_year_with_a_thin_year_and_a_scale_in_points(same, weights):
    rows = book(5)
    years = np.where(np.arange(len(rows)) < 12, 2019, 2020 + np.arange(len(rows)) % 4)
    rows = rows.append_column("cohort", pa.array(years.astype(str)))
    scale = {"A": {"from": 620}, "B": {"from": 560}, "C": "rest"}
    points = {"type": "score", "column": POINTS, "higher_is": "safer", "master_scale": scale}
    config = CONFIG | {
        "columns": CONFIG["columns"] | WEIGHTS[weights] | {"date": "cohort"},
        "models": {"rating": GRADES, "points": points},
        "low_default": {"confidence": 0.9},
    }
    results = same(rows, config)
    assert results.sources[0].engine.rows_fetched == 0
    assert "2019 + 2020" in results.analyses.grades.grids[0].periods
    own_pds = {"rating": GRADES | {"grades": list("ABCD"), "pd": PD}}
    own_pds["rating"]["features"] = ["age"]
    same(rows, config | {"models": own_pds, "thresholds": None}, fetch_limit=0)
