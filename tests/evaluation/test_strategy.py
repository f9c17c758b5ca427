"""The cutoffs in a lender's terms, costs from columns, and the swap sets."""

import numpy as np
import pandas as pd
import pytest
from helpers import (
    PROBABILITY,
    SHOW_ALL,
    document,
    evaluate,
    figure,
    graded,
    in_annex,
    lead,
    printed,
    refusal,
    report_text,
    section,
    shape,
    sound_book,
    value,
)
from pytest import approx
from scipy.stats import fisher_exact

from reportgen.stats.swaps import fisher_p

BY_COLUMN = {"false_negative": {"column": "loss"}, "false_positive": {"column": "gain"}}
TWO = {"m": PROBABILITY, "rival": PROBABILITY | {"column": "r"}}
SWAPS = ["swap_in", "swap_in_positives", "swap_out", "swap_out_positives", "swap_p"]


def priced(seed=0, rows=2000):
    """Simulated loans, on which only the defaults have a loss."""
    return sound_book(seed, rows).assign(
        loss=lambda r: r.ead.where(r.y == 1), gain=lambda r: r.ead / 8
    )


def profit(rows, threshold):
    approved = rows[rows.s < threshold]
    return approved.gain[approved.y == 0].sum() - approved.loss.sum()


def test_the_worked_strategy():
    results = graded(
        [300, 400, 300], [9, 24, 30], [0.02, 0.05, 0.1],
        thresholds=[0.1, 0.05, 0.5], costs={"false_negative": 12, "false_positive": 1},
    )  # fmt: skip
    expected = {
        "approval_rate": [0.3, 0.7, 1],
        "approved_default_rate": [0.03, 33 / 700, 0.063],
        "last_band_default_rate": [0.03, 0.06, 0.1],
        "profit": [183, 271, 181],
    }
    for key, values in expected.items():
        assert [value(results, key, threshold=t) for t in (0.05, 0.1, 0.5)] == approx(values)
    assert "approves 70.0% of cases" in lead(results, "cutoffs")
    _, charts, table, *_ = section(results, "cutoffs").blocks
    (line,) = charts.charts[1].picture.lines
    assert (line.x, line.y) == (approx([0, 0.3, 0.7, 1]), [0, 183, 271, 181])
    assert [row[-1].measure.value for row in table.rows] == [183, 271, 271, 181]
    assert "Chosen on these same cases" in table.note
    assert "tell nothing of a cutoff looser" in report_text(results)


def test_costs_from_columns_and_the_strategy_of_each_stratum():
    rows = priced()
    config = {"costs": BY_COLUMN, "thresholds": [0.1], "columns": {"exposure": "ead"}}
    results = evaluate(rows, **config, strata="region", report=SHOW_ALL)
    _, best = results.models[0].cutoffs
    assert profit(rows, best.threshold) == approx(max(profit(rows, t) for t in rows.s[rows.y == 1]))
    band = rows[rows.s < 0.1].nlargest(100, "s")
    for where, own in [
        ({}, rows),
        ({"by": "region", "group": "West"}, rows[rows.region == "West"]),
    ]:
        costs = np.where(own.y == 1, own.loss * (own.s < 0.1), own.gain * (own.s >= 0.1))
        expected = {
            "profit": profit(own, 0.1),
            "cost": costs.sum(),
            "approved_exposure": own.ead[own.s < 0.1].sum(),
            "last_band_default_rate": band.y[band.id.isin(own.id)].mean(),
        }
        assert {k: value(results, k, threshold=0.1, **where) for k in expected} == approx(expected)
        high = figure(results, "cost_per_case", threshold=0.1, **where).high
        assert high == approx(costs.mean() + 1.959964 * costs.std() / len(own) ** 0.5)
    for row in results.analyses.cutoffs.strategy.rows:
        assert row.figures["profit"].value == approx(profit(rows, row.threshold or 1))


@pytest.mark.parametrize(("loss", "told"), [(np.nan, "is missing"), (-5, "is negative")])
def test_a_default_without_a_usable_loss_is_refused(loss, told):
    rows = priced(rows=200)
    rows.loc[rows.y.idxmax(), "loss"] = loss
    message = refusal(evaluate, rows, costs=BY_COLUMN)
    assert told in message and "column 'loss'" in message


def test_a_bare_column_name_is_shown_how_to_be_written():
    costs = BY_COLUMN | {"false_negative": "loss"}
    assert "write {column: loss}" in refusal(evaluate, priced(rows=200), costs=costs)


def test_no_two_profits_differ_by_the_loss_of_a_few_defaults():
    rows = priced()
    sweep = shape(evaluate(rows, costs=BY_COLUMN | {"false_positive": 3000})).sweep
    shown = [
        t for t, p in zip(sweep.thresholds, sweep.figures["profit"], strict=True) if p is not None
    ]
    steps = np.diff([rows.y[rows.s < t].sum() for t in [0, *shown, 1]])
    assert len(shown) > 10 and steps[steps > 0].min() >= 5


def test_an_amount_that_one_stratum_must_withhold_is_withheld_in_all():
    rows = priced()
    rows.loc[rows.query("region == 'East' and s >= 0.1").index[2:], "region"] = "West"
    results = evaluate(rows, thresholds=[0.1], columns={"exposure": "ead"}, strata="region")
    found = results.metrics.query("metric == 'approved_exposure'")
    assert found.value.isna().tolist() == [False, True, True, True]


@pytest.mark.parametrize(("approved", "status"), [(20, "not assessed"), (200, "green")])
def test_a_few_approved_loans_with_no_default_pass_no_check(approved, status):
    """Wilson's upper limit is 16% for 0 of 20, and 1.9% for 0 of 200."""
    checks = [{"metric": "approved_default_rate", "red": 0.05}]
    results = graded([approved, 900], [0, 90], [0.02, 0.1], thresholds=0.1, checks=checks)
    assert results.checks[0].status == status


@pytest.mark.parametrize(
    ("approved", "defaults", "status"),
    [(12, 0, "not assessed"), (300, 9, "not assessed"), (300, 10, "green"), (12, 2, "red")],
)
def test_a_profit_on_a_few_approved_loans_passes_no_check(approved, defaults, status):
    """A default costs as much as 12 good loans earn, so only the last of these loses money."""
    results = graded(
        [approved, 900], [defaults, 90], [0.02, 0.1], thresholds=0.1,
        costs={"false_negative": 12, "false_positive": 1}, checks=[{"metric": "profit", "red": 0}],
    )  # fmt: skip
    assert results.checks[0].status == status


def test_heavy_weights_do_not_make_a_few_loans_enough_for_a_profit():
    rows = {"y": [1] + [0] * 19 + [0, 1] * 10, "s": [0.02] * 20 + [0.5] * 20, "w": 100}
    results = evaluate(
        rows, thresholds=0.1, columns={"weight": {"column": "w", "kind": "sampling"}},
        costs={"false_negative": 12, "false_positive": 1}, checks=[{"metric": "profit", "red": 0}],
    )  # fmt: skip
    assert (results.checks[0].figure.value, results.checks[0].status) == (700, "not assessed")


def test_a_classifier_that_approves_nobody_keeps_its_own_words():
    results = evaluate(priced(rows=500), thresholds=[0.1])
    assert "flags" in lead(results, "cutoffs")
    assert "if flagged cases are declined" in " ".join(
        getattr(each, "title", "") for each in in_annex(document(results), "cutoffs")
    )
    assert "pprov" not in str(section(evaluate(priced(rows=500)), "cutoffs").blocks)


def crossed(cells, **config):
    """The swap figures for cells of the two PDs, the cases and the defaults."""
    rows = pd.DataFrame(cells, columns=["s", "r", "all", "bad"])
    target = {"positives": "bad", "total": "all"}
    results = evaluate(rows, models=TWO, target=target, thresholds=[0.2], **config)
    return results, [value(results, key, threshold=0.2, versus="rival") for key in SWAPS]


def test_the_worked_swap_sets():
    cells = [(0.1, 0.05, 600, 20), (0.1, 0.15, 100, 18), (0.3, 0.05, 100, 8), (0.3, 0.15, 200, 50)]
    results, found = crossed(cells, report={"terms": {"cases": "loans"}})
    assert found == [100, 8, 100, 18, printed(0.056847, 6)]
    text = report_text(results)
    assert "swap 100 loans and avoid 10 positives. The difference could be due to chance." in text


def test_a_tie_at_the_boundary_is_split():
    """The rival must decline 300: the 200 at 0.4, and a quarter of the 400 at 0.15."""
    cells = [(0.1, 0.05, 400, 9), (0.1, 0.15, 300, 24), (0.3, 0.15, 100, 12), (0.3, 0.4, 200, 50)]
    assert crossed(cells)[1] == [75, 9, 75, 6, approx(fisher_exact([[9, 66], [6, 69]]).pvalue)]


@pytest.mark.parametrize(
    ("size", "bad_in", "bad_out", "status"),
    [
        (6, 2, 4, "not assessed"),
        (100, 0, 4, "not assessed"),
        (100, 4, 6, "green"),
        (6, 0, 6, "red"),
    ],
)
def test_swap_sets_with_few_of_a_class_pass_no_check(size, bad_in, bad_out, status):
    """No split of 4 defaults has a p-value under 0.12. That of 0 against 6 of 6 is 2 / 924."""
    swapped = [(0.1, 0.15, size, bad_out), (0.3, 0.05, size, bad_in)]
    cells = [(0.1, 0.05, 600, 20), *swapped, (0.3, 0.15, 200, 50)]
    results, _ = crossed(cells, checks=[{"metric": "swap_p", "red": 0.05}])
    assert results.checks[0].status == status


def test_small_swap_sets_are_withheld():
    cells = [(0.1, 0.05, 600, 20), (0.1, 0.15, 3, 2), (0.3, 0.05, 3, 1), (0.3, 0.15, 200, 50)]
    assert crossed(cells)[1] == [None] * 5
    assert crossed(cells, report=SHOW_ALL)[1] == [3, 1, 3, 2, approx(1)]


@pytest.mark.parametrize("seed", range(2))
def test_swap_sets_on_the_rows_that_both_models_score(seed):
    rows = sound_book(seed, 1500).assign(
        r=lambda r: (1 / (1 + np.exp(-r.x - r.s))).where(r.id % 9 > 0)
    )
    results, both = evaluate(rows, models=TWO, thresholds=[0.08]), rows.dropna()
    ours, theirs = both.s < 0.08, both.r.rank() <= (both.s < 0.08).sum()
    sets = both.y[theirs & ~ours], both.y[ours & ~theirs]
    p = fisher_exact([[each.sum(), len(each) - each.sum()] for each in sets]).pvalue
    expected = [*(count for each in sets for count in (len(each), each.sum())), p]
    assert [value(results, k, threshold=0.08, versus="rival") for k in SWAPS] == approx(expected)


def test_fishers_test_agrees_with_scipy():
    random = np.random.default_rng(0)
    for sizes in random.integers(1, [[30], [3000], [300_000]], (10, 3, 2)).reshape(-1, 2).tolist():
        found = random.binomial(sizes, 0.1).tolist()
        expected = fisher_exact([found, np.subtract(sizes, found)]).pvalue
        assert fisher_p(*zip(sizes, found, strict=True)) == approx(expected, rel=1e-6)
