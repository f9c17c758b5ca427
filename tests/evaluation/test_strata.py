import numpy as np
import pandas as pd
import pytest
from helpers import (
    RISKIER,
    SHOW_ALL,
    before_and_after,
    counts,
    evaluate,
    figure,
    lead,
    loans,
    refusal,
    report_text,
    statements,
    value,
)
from pytest import approx
from sklearn.metrics import roc_auc_score


def found(results, code):
    (finding,) = (each for each in statements(results) if each.code == code)
    return finding


def test_each_stratum_is_judged_on_its_own_rows():
    rows = loans(0)
    results = evaluate(rows, strata=["g"])
    for name, part in rows.groupby("g"):
        assert value(results, "auc", by="g", group=name) == approx(roc_auc_score(part.y, part.s))


def test_missing_is_a_stratum_even_beside_a_level_of_that_name():
    rows = {"y": [0, 1, 0], "s": [0.1, 0.2, 0.3]}
    results = evaluate(rows | {"g": ["A", "A", ""]}, strata=["g"], report=SHOW_ALL)
    assert [value(results, "n", by="g", group=name) for name in ("A", "missing")] == [2, 1]
    clash = evaluate(rows | {"g": ["Missing", "A", None]}, strata=["g"], report=SHOW_ALL)
    assert clash.groups("d", "g") == ["A", "Missing", "(missing)"]


def test_a_value_on_an_edge_goes_to_the_bin_above():
    rows = {"y": [0, 1, 0, 1, 0], "s": [0.1] * 5, "age": [24.9, 25, 39, 40, None]}
    results = evaluate(rows, strata=[{"column": "age", "edges": [25, 40]}], report=SHOW_ALL)
    sizes = {g: value(results, "n", by="age", group=g) for g in results.groups("d", "age")}
    assert sizes == {"under 25": 1, "25 to under 40": 2, "40 and over": 1, "missing": 1}


def test_numbered_levels_are_in_numeric_order():
    rows = {"y": [0, 1, 0], "s": [0.1] * 3, "g": [10, 2, -1]}
    assert evaluate(rows, strata=["g"], report=SHOW_ALL).groups("d", "g") == ["-1", "2", "10"]


def test_a_one_class_stratum_is_undefined_with_its_reason():
    rows = {"y": [0, 0, 0, 0, 1, 1], "s": [0.1, 0.2, 0.3, 0.1, 0.8, 0.9], "g": list("aaabbb")}
    results, where = (
        evaluate(rows, strata=["g"], report=SHOW_ALL, thresholds=[0.5]),
        {"by": "g", "group": "a"},
    )
    for metric in ("auc", "gini", "ks", "top_band_lift", "average_precision"):
        found = figure(results, metric, **where)
        assert (found.value, found.note) == (None, "no positives")
    assert figure(results, "precision", threshold=0.5, **where).note == "nobody is flagged"
    assert counts(results, 0.5, **where) == [0, 0, 0, 3]
    assert "undefined: no positives" in report_text(results)


def test_a_stratum_that_a_model_cannot_score():
    rows = loans(0)
    rows.loc[rows.g == "west", "s"] = np.nan
    results = evaluate(rows, strata=["g"])
    assert value(results, "n", by="g", group="west") == 0
    assert figure(results, "gini", by="g", group="west").note == "no case has a score"


def test_an_inverted_stratum_shows_a_negative_gini():
    rows = loans(0, rows=3000)
    rows.loc[rows.g == "west", "s"] = 1 - rows.s
    results = evaluate(rows, strata=["g"])
    assert figure(results, "gini", by="g", group="west").high < 0
    assert "reversed" in lead(results, "strata")
    assert "for west" in lead(results, "strata")


def test_a_weak_stratum_is_named():
    rows = loans(1, rows=3000)
    rows.loc[rows.g == "south", "s"] = np.random.default_rng(0).random((rows.g == "south").sum())
    results = evaluate(rows, strata=["g"])
    assert [each.group for each in found(results, "weak_strata").figures] == ["south", ""]
    assert "for south" in lead(results, "strata")


@pytest.mark.slow
def test_strata_that_are_alike_seldom_raise_an_alarm():
    alarms = 0
    for seed in range(60):
        rows = loans(seed, rows=2400).assign(g=np.arange(2400) % 8)
        figures = evaluate(rows, strata=["g"], thresholds=[0.5]).metrics
        alarms += (figures.query("metric == 'auc_gap_p'").value < 0.05).any()
    assert alarms <= 8  # 3 are expected; with no allowance for eight tests, 20


def test_an_id_is_refused_as_a_stratum_and_never_echoed():
    rows = loans(0).assign(g=lambda r: "MARKER" + r.index.astype(str))
    for sample in (rows, rows.head(40)):
        message = refusal(evaluate, sample, strata=["g"])
        assert "looks like an ID" in message
        assert "MARKER" not in message
    assert "identifies rows" in refusal(evaluate, rows, strata=["g"], columns={"id": "g"})


def test_many_strata_are_capped_in_the_report_and_whole_in_the_export():
    rows = pd.concat([loans(seed, rows=60).assign(g=f"branch {seed}") for seed in range(45)])
    results = evaluate(rows, strata=["g"])
    assert results.metrics.group.nunique() == 46
    assert "Of the 45 segments" in report_text(results)


def test_a_segment_whose_pds_are_too_low_is_named():
    rows = loans(0, 6000).assign(s=lambda r: r.s / np.where(r.g == "west", 2, 1))
    results = evaluate(rows, strata=["g"])
    assert found(results, "pd_too_low_in_strata").text.startswith(lead(results, "strata"))
    assert "for west" in lead(results, "strata")


def test_pools_of_different_small_groups_are_not_compared():
    before, after = (
        loans(seed, 60).assign(g=[*"a" * 52, *tiny * 4]) for seed, tiny in enumerate(["PQ", "RS"])
    )
    shift = figure(
        before_and_after(before, after, strata="g"), "psi", by="g", group="(small groups)"
    )
    assert (shift.value, "may be other ones" in shift.note) == (None, True)


@pytest.mark.parametrize(("caught", "importance"), [(7_900, "notice"), (7_000, "concern")])
def test_among_millions_a_gap_must_also_matter(caught, importance):
    """The AUC is 0.8 in one stratum, and 0.795 or 0.75 in the other."""
    rows = {
        "g": [*"aabb"],
        "s": [0.1, 0.5] * 2,
        "bad": np.array([2_000, 8_000, 10_000 - caught, caught]) * 100,
        "good": [8_000_000, 2_000_000] * 2,
    }
    rows["all"] = rows["bad"] + rows["good"]
    results = evaluate(rows, RISKIER, target={"positives": "bad", "total": "all"}, strata="g")
    assert value(results, "auc_gap_p", by="g", group="b") < 1e-9
    assert found(results, "weak_strata").importance == importance
