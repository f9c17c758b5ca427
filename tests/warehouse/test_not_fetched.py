"""Past `fetch_limit`, the analyses that need rows are not tested, and the rest is counted."""

import numpy as np
import pytest
from books import CONFIG, GRADES, MODELS, assert_same_metrics, book, from_engine, reading
from helpers import areas, refusal, report_text

import reportgen

PLAIN = {
    "target": CONFIG["target"],
    "models": {"pd": MODELS["pd"], "rating": GRADES},
    "thresholds": [{"flag_rate": 0.2}],
    "checks": [{"metric": "auc", "red": 0.5}],
}
OF_ROWS = PLAIN | {
    "models": PLAIN["models"] | {"rating": GRADES | {"before_override": "was"}},
    "fairness": [{"column": "owner", "reference": True}],
    "loss": {"lgd": "age", "realised_lgd": "lgd", "unit": "percent"}
    | {"ead": "balance", "realised_ead": "balance"},
}
WHY = "it needs 1,000 rows from the engine, and at most 999 may be fetched"


@pytest.fixture
def rows():
    rows = book(7, 1000).append_column("lgd", [np.linspace(5, 95, 1000)])
    return rows.append_column("was", rows["grade"].take(np.roll(np.arange(1000), 1)))


def test_the_rest_is_counted_and_the_report_says_what_is_not(engine, rows):
    results = from_engine(engine, rows, OF_ROWS, fetch_limit=999)
    assert results.sources[0].engine.rows_fetched == 0
    assert_same_metrics(results, from_engine(engine, None, PLAIN))
    for title in ("Fairness", "Expected loss", "Overrides"):
        assert f"{title}: {WHY}." in report_text(results)
    assert areas(results)["findings"] == ("inconclusive", f"This was not tested: {WHY}.")


@pytest.mark.parametrize(
    "check",
    [
        {"metric": "adverse_impact_ratio", "by": "owner", "group": False, "dataset": "book"},
        {"metric": "observed_over_expected", "by": "owner"},
        {"metric": "override_rate", "model": "rating"},
        {"metric": "approval_rate", "dataset": "new"},
    ],
    ids=lambda check: check["metric"],
)
def test_a_check_on_their_figures_is_not_assessed(duckdb, rows, check):
    config = OF_ROWS | {
        "datasets": {"old": {"role": "train"}, "book": {}, "new": {"role": "monitor"}},
        "checks": [*PLAIN["checks"], check | {"red": 0.5}],
    }
    assert from_engine(duckdb, rows, config).checks[1].figure.value is not None
    results = from_engine(duckdb, None, config, fetch_limit=999)
    assert [each.status for each in results.checks] == ["green", "not assessed"]
    assert f"cannot be assessed ({WHY})" in report_text(results)


def test_a_misspelt_check_and_a_split_are_still_refused(duckdb, rows):
    def refused(change):
        return refusal(from_engine, duckdb, rows, OF_ROWS | change, fetch_limit=999)

    assert "there is no 'ownr'" in refused(
        {"checks": [{"metric": "auc", "by": "ownr", "red": 0.5}]}
    )
    assert "for a split, and the limit" in refused({"split": {"test": 0.3}})


def test_such_a_run_verifies_and_its_history_finds_no_limit_relaxed(duckdb, rows, tmp_path):
    duckdb.store("book", rows)
    check = {"metric": "adverse_impact_ratio", "by": "owner", "red": 0.8}
    config = OF_ROWS | {"checks": [check], "history": str(tmp_path / "history")}
    for limit in (1000, 999):
        source = {"connect": duckdb.connect, "table": "book", "fetch_limit": limit}
        results = reportgen.run(reading(config, source), output=tmp_path / "out", formats=["xlsx"])
    assert results.history.changes.relaxed_limits == []
    assert reportgen.verify(tmp_path / "out") == []
