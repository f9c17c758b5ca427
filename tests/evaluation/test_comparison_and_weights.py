import numpy as np
import pytest
from helpers import (
    PROBABILITY,
    RISKIER,
    SHOW_ALL,
    evaluate,
    figure,
    lead,
    loans,
    refusal,
    report_text,
    shapes,
    value,
)
from pytest import approx
from sklearn.metrics import roc_auc_score

PAIR = {"m": PROBABILITY, "other": RISKIER | {"column": "a"}}
FOUR = {"y": [0, 0, 1, 1], "s": [0.1, 0.4, 0.35, 0.8]}


def weighted(kind):
    return {"weight": {"column": "w", "kind": kind}}


def width(results, metric, **where):
    found = figure(results, metric, **where)
    return found.high - found.low


def test_a_pair_is_compared_on_the_rows_that_both_score():
    rows = loans(0)
    rows.loc[::5, "s"], rows.loc[::7, "a"] = np.nan, np.nan
    results, both = evaluate(rows, models=PAIR), rows.dropna()
    assert value(results, "n") == rows.s.count()
    assert value(results, "paired_n", versus="other") == len(both)
    expected = roc_auc_score(both.y, both.s) - roc_auc_score(both.y, both.a)
    assert value(results, "auc_difference", versus="other") == approx(expected)


def test_models_with_no_rows_in_common():
    rows = loans(0)
    rows.loc[:299, "s"], rows.loc[300:, "a"] = np.nan, np.nan
    assert "could not be tested" in lead(evaluate(rows, models=PAIR), "challengers")


def test_a_difference_inside_its_margin_is_not_called_better():
    # One pair in 16 changes order: a gap of 1/16 with a standard error of 0.088.
    few = {"y": [0, 0, 1, 0, 1, 0, 1, 1], "s": np.arange(8) / 8, "a": [0, 2, 1, 3, 4, 5, 6, 7]}
    results = evaluate(few, models=PAIR)
    assert value(results, "auc_difference", versus="other") == 1 / 16
    assert "does not differ significantly" in lead(results, "challengers")
    many = evaluate(few | {"w": [50] * 8}, models=PAIR, columns=weighted("frequency"))
    assert "significantly better AUC" in lead(many, "challengers")


def test_where_curves_cross():
    # m puts one positive first and the other last; the other model puts both in the middle.
    rows = {"y": [1, 0, 0, 0, 0, 1], "s": [0.9, 0.8, 0.7, 0.6, 0.5, 0.4], "a": [3, 6, 5, 2, 1, 4]}
    (comparison,) = evaluate(rows, models=PAIR).analyses.challengers.roc_comparisons
    found = [(s.leader, s.start, s.end) for s in comparison.leads]
    assert found == [("m", 0, 0.374), ("other", 0.376, 0.999)]


def test_weights_by_hand():
    for kind in ("frequency", "sampling"):
        assert value(evaluate(FOUR | {"w": [1, 3, 1, 1]}, columns=weighted(kind)), "auc") == 0.625


def test_a_weight_of_zero_is_an_absent_row_and_is_counted():
    results = evaluate(FOUR | {"w": [1, 0, 1, 1]}, columns=weighted("frequency"))
    assert (value(results, "auc"), value(results, "n")) == (1, 3)
    assert results.sources[0].left_out == {"zero_weight": 1}


@pytest.mark.parametrize(("weight", "problem"), [(-1, "is negative"), (1.5, "not a whole number")])
def test_bad_frequency_weights(weight, problem):
    rows = FOUR | {"w": [1, weight, 1, 1]}
    assert problem in refusal(evaluate, rows, columns=weighted("frequency"))


def test_undersampled_negatives_change_the_rate_and_not_the_ranking():
    rows = loans(0).assign(w=lambda r: np.where(r.y, 1, 20))
    plain, sampled = evaluate(rows), evaluate(rows, columns=weighted("sampling"))
    assert value(sampled, "n") == len(rows)
    assert value(sampled, "positive_rate") == approx(rows.y.sum() / rows.w.sum())
    for metric in ("auc", "ks"):
        assert value(sampled, metric) == approx(value(plain, metric))
        assert width(sampled, metric) == approx(width(plain, metric), rel=0.01)


def test_a_repeated_id_restores_the_interval_that_copied_rows_halve():
    rows = loans(0).assign(id=lambda r: r.index)
    copies = rows.loc[rows.index.repeat(4)]
    once, naive = evaluate(rows, models=PAIR), evaluate(copies, models=PAIR)
    clustered = evaluate(copies, models=PAIR, columns={"id": "id"})
    for metric, where in [
        ("auc", {}),
        ("ks", {}),
        ("top_band_lift", {}),
        ("auc_difference", {"versus": "other"}),
    ]:
        assert width(naive, metric, **where) == approx(width(once, metric, **where) / 2, rel=0.05)
        assert width(clustered, metric, **where) == approx(width(once, metric, **where), rel=0.05)
    assert "one borrower" in report_text(clustered)


def test_ids_that_do_not_repeat_change_nothing():
    rows = loans(0).assign(id=lambda r: [f"9007199254740992{i}" if i % 2 else "" for i in r.index])
    *shared, repeats = evaluate(rows, columns={"id": "id"}).figures
    assert shared == evaluate(rows).figures
    assert (repeats.metric, repeats.value) == ("duplicate_keys", 0)


def test_gain_by_exposure_by_hand():
    rows = {"y": [1, 0, 1, 0], "s": [0.9, 0.8, 0.3, 0.1], "e": [10, 30, 40, 20]}
    results = evaluate(rows, columns={"exposure": "e"}, bands=2, report=SHOW_ALL)
    top = shapes(results)[0].bands[0]
    assert (top.gain.value, top.exposure, top.positive_exposure) == (0.5, 0.4, 0.2)
    assert "Exposure-weighted gain" in report_text(results)
    assert "is negative" in refusal(
        evaluate, rows | {"e": [1, -1, 1, 1]}, columns={"exposure": "e"}
    )


def test_a_handful_of_borrowers_give_no_interval_and_a_few_dozen_a_caution():
    three, thirty = (
        evaluate(loans(0).assign(id=np.arange(600) % count), columns={"id": "id"})
        for count in (3, 30)
    )
    assert figure(three, "gini").low is None
    assert "rest on only 30 borrowers" in report_text(thirty)
