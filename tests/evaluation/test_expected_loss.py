"""Expected against realised loss: the figures, the gaps in the data, and what may be shown."""

import numpy as np
import pandas as pd
import pytest
from helpers import (
    PROBABILITY,
    RISKIER,
    SHOW_ALL,
    areas,
    assert_same_figures,
    codes,
    evaluate,
    figure,
    lead,
    loss_case,
    printed,
    refusal,
    section,
    statuses,
    value,
)
from pytest import approx
from scipy import optimize, stats

from reportgen.document.blocks import Chart
from reportgen.pipeline import Job
from reportgen.stats.design import Design
from reportgen.stats.influence import Linearised
from reportgen.stats.loss import skew_corrected

LOSS = {"lgd": "l", "ead": "x", "realised_lgd": "lgd", "realised_ead": "ead"}
STEPS = ["expected_loss", "default_effect", "ead_effect", "lgd_effect", "realised_loss"]
T_TEST = [{"metric": "loss_t_test_p", "red": 0.05}]
FOUR = pd.DataFrame(
    {
        "y": [0, 1, 0, 1],
        "s": [0.1, 0.2, 0.05, 0.3],
        "l": [0.4, 0.5, 0.4, 0.6],
        "x": [100, 200, 100, 50],
        "lgd": [None, 0.3, None, 0.9],
        "ead": [None, 220, None, 40],
    }
)


def of_four(loss=LOSS, **columns):
    return evaluate(FOUR.assign(**columns), loss=loss, report=SHOW_ALL, checks=T_TEST)


def steps(results, **where):
    return [value(results, key, **where) for key in STEPS]


def book(rows=1500, lgd=0.4, seed=1):
    """Exactly a fifth of each region defaults, as predicted. The estimated LGD is 0.4."""
    random, y = np.random.default_rng(seed), np.arange(rows) % 5 == 0
    x = random.integers(50, 150, rows)
    lost = np.where(y, lgd + random.uniform(-0.1, 0.1, rows), np.nan)
    region = np.array(["East", "North", "West"])[np.arange(rows) % 3]
    columns = {"y": y * 1, "s": 0.2, "l": 0.4, "x": x, "lgd": lost, "region": region}
    return pd.DataFrame(columns).assign(ead=np.where(y, x, np.nan))


def own(results):
    return {each.code: each.severity for each in results.findings if each.analysis == "loss"}


def test_the_worked_example():
    results = of_four()
    assert steps(results) == approx([35, 95, 4, -32, 102])
    assert stats.t.isf(value(results, "loss_t_test_p"), 3) == printed(1.389914, 6)
    assert "too few positives to conclude" in lead(results, "loss")
    assert statuses(results) == ["not assessed"]


def test_the_waterfall_steps_from_zero_to_the_gap():
    (chart,) = (each for each in section(of_four(), "loss").blocks if isinstance(each, Chart))
    ends = [(path[0][1], path[1][1]) for area in chart.picture.areas for path in area.paths]
    assert np.array(ends) == approx(np.array([(0, 95), (95, 99), (99, 67), (0, 67)]))


@pytest.mark.parametrize("by", ["grade", "model_grade"])
def test_against_r_by_stratum_and_by_the_models_own_grades(by):
    expected, rows = loss_case("expected_loss")
    rating = {"type": "grade", "column": "grade", "grades": list("ABCDEFG"), "pd": "pd_life"}
    model = rating if by == "model_grade" else PROBABILITY | {"column": "pd_life"}
    target, loss = (
        {"column": "event", "positive": "default"},
        {"lgd": "lgd_pred", "ead": "ead_pred"},
    )
    results = evaluate(rows, model, target=target, loss=LOSS | loss, strata="grade")
    for each in [expected["portfolio"], *expected["grades"]]:
        where = {"by": by, "group": each["grade"]} if "grade" in each else {}
        theirs = [each[key.removesuffix("_loss")] for key in STEPS]
        assert steps(results, **where) == approx(theirs, rel=1e-8)
        assert value(results, "loss_t_test_p", **where) == approx(each["p"], abs=1e-8)


def test_the_interval_inverts_halls_transformation():
    values = np.random.default_rng(0).lognormal(size=200)
    mean, error, k = values.mean(), values.std() / 200**0.5, stats.skew(values) / 200**0.5

    def end(z):
        t = optimize.brentq(lambda t: t + k * t**2 / 3 + k**2 * t**3 / 27 + k / 6 - z, -30, 30)
        return mean - error * t

    found = skew_corrected(Linearised(mean, (values - mean) / 200), Design(200))
    assert [found.low, found.high] == approx([end(z) for z in stats.norm.ppf([0.975, 0.025])])


def test_a_frequency_weight_is_the_row_repeated():
    rows = book(300).assign(w=lambda r: r.index % 4 + 1)
    weight = {"weight": {"column": "w", "kind": "frequency"}}
    repeated = evaluate(rows.loc[rows.index.repeat(rows.w)], loss=LOSS, strata="region")
    assert_same_figures(evaluate(rows, loss=LOSS, strata="region", columns=weight), repeated)


def test_a_borrowers_repeated_rows_add_no_evidence():
    rows = book(300, lgd=0.45).assign(id=lambda r: r.index)
    once, thrice = (
        evaluate(pd.concat([rows] * k), loss=LOSS, columns={"id": "id"}) for k in (1, 3)
    )
    assert value(thrice, "loss_t_test_p") == approx(value(once, "loss_t_test_p"))
    assert figure(thrice, "loss_ratio").high == approx(figure(once, "loss_ratio").high, rel=1e-3)


def test_periods_and_grades_add_up_for_each_model_with_a_pd():
    rows = book(600).assign(s=lambda r: r.x / 500, year=lambda r: 2020 + r.index % 4)
    graded = PROBABILITY | {"master_scale": {"A": 0.15, "B": 0.25, "C": 0.9, "empty": 1}}
    models = {"points": RISKIER, "m": graded}
    results = evaluate(rows, models=models, loss=LOSS, columns={"date": "year"})
    sums = results.metrics.query("metric in @STEPS").groupby(["by", "metric"]).value.sum()
    assert sums["grade"].to_dict() == approx(sums[""].to_dict()) == sums["year"].to_dict()
    assert results.find("expected_loss", "points", "d") is None
    assert "has no PD" in lead(results, "loss")


def test_a_sound_model_passes():
    results = evaluate(book(), loss=LOSS, strata="region", checks=T_TEST)
    assert (own(results), statuses(results), areas(results)["loss"][0]) == ({}, ["green"], "green")


def test_lgds_that_are_too_low_are_named_as_the_cause():
    results = evaluate(book(lgd=0.6), loss=LOSS, strata="region")
    assert own(results) == {"expected_loss_too_low": "concern"}
    assert "comes from LGD" in areas(results)["loss"][1]


def test_cautious_pds_do_not_hide_them():
    assert own(evaluate(book(lgd=0.6).assign(s=0.3), loss=LOSS)) == {"lgd_effect_adverse": "note"}


def test_a_region_whose_loss_the_others_offset():
    rows = book().assign(lgd=lambda r: r.lgd + np.where(r.region == "West", 0.3, -0.15))
    results = evaluate(rows, loss=LOSS, strata="region")
    assert own(results) == {"expected_loss_too_low_in_groups": "concern"}
    assert "where region is West" in areas(results)["loss"][1]


@pytest.mark.parametrize(("lgd", "cause"), [(0.4, "pd_too_low_in_strata"), (0.25, None)])
def test_a_loss_that_only_the_pds_miss_is_the_same_fault(lgd, cause):
    rows = book(3000)
    is_west = rows.region == "West"
    rows = rows.assign(s=np.where(is_west, 0.12, 0.24), l=np.where(is_west, lgd, 0.42))
    results = evaluate(rows, loss=LOSS, strata="region")
    found = next(f for f in results.findings if f.code == "expected_loss_too_low_in_groups")
    assert (found.effect_of, found.remedy is None) == (cause, bool(cause))


def test_a_margin_of_caution_is_only_a_note():
    assert own(evaluate(book(lgd=0.2), loss=LOSS)) == {"expected_loss_too_high": "note"}


def test_an_open_workout_is_held_at_its_estimates():
    results = of_four(lgd=[None, None, None, 0.9], ead=[None, 220, None, None])
    assert steps(results) == approx([35, 95, 10, 15, 0.5 * 220 + 0.9 * 50])
    assert value(results, "loss_without_recovery") == approx(220 + 0.9 * 50)
    assert "provisional" in figure(results, "realised_loss").note


def test_no_closed_workout_is_no_effect_of_zero():
    assert steps(of_four(lgd=np.nan)) == approx([35, 95, 4, None, 134])


def test_a_default_with_nothing_owed_is_not_open():
    results = of_four(lgd=[None, None, None, 0.9], ead=[None, 0, None, 40])
    assert value(results, "realised_loss") == approx(36)
    assert "loss_provisional" not in codes(results, "detail")


@pytest.mark.parametrize(
    ("every", "pd_", "status", "found"),
    [
        (15, 0.2, "not assessed", {"loss_provisional": "caution"}),
        (15, 0.5, "green", {"loss_provisional": "caution"}),  # even if nothing is recovered
        (1500, 0.2, "green", {}),
    ],
)
def test_open_workouts_bar_a_pass_that_they_could_overturn(every, pd_, status, found):
    rows = book().assign(s=pd_, lgd=lambda r: r.lgd.mask(r.index % every == 0))
    results = evaluate(rows, loss=LOSS, checks=T_TEST)
    assert (statuses(results), own(results)) == ([status], found)
    assert "provisional" in areas(results)["loss"][1]


def test_a_case_with_no_estimate_leaves_both_sides():
    assert steps(of_four(l=[None, 0.5, 0.4, None])) == approx([22, 78, 10, -44, 66])


def test_estimates_that_defaults_lack_bar_a_pass():
    rows = book().assign(l=lambda r: r.l.mask(r.index % 25 == 0))
    results = evaluate(rows, loss=LOSS, checks=T_TEST)
    assert statuses(results) == ["not assessed"]
    assert own(results) == {"loss_estimates_missing": "caution"}


def test_no_estimate_at_all_stops_nothing():
    results = of_four(l=np.nan)
    assert steps(results) == [None] * 5
    assert "cannot be set against" in lead(results, "loss")


def test_no_default_at_all_is_inconclusive():
    results = evaluate(book(100).assign(y=0, lgd=np.nan), loss=LOSS)
    assert (value(results, "realised_loss"), areas(results)["loss"][0]) == (0, "inconclusive")


@pytest.mark.parametrize(("lgd", "found"), [(0.5, {"loss_without_default": "note"}), (0, {})])
def test_a_realised_value_without_a_default_is_no_loss(lgd, found):
    results = of_four(lgd=[lgd, 0.3, None, 0.9], ead=[100, 220, -5, 40])
    assert (value(results, "realised_loss"), own(results)) == (approx(102), found)


def test_one_outlying_lgd_is_kept_and_reported():
    results = of_four(lgd=[None, -0.1, None, 3])
    assert value(results, "realised_loss") == approx(98)
    assert own(results) == {"realised_lgd_outlying": "note"}


@pytest.mark.parametrize(("column", "code"), [("lgd", -999), ("ead", 9e9)])
def test_one_absurd_loss_that_blinds_the_t_test_is_no_pass(column, code):
    rows = book(lgd=0.8)
    rows.loc[0, column] = code
    results = evaluate(rows, loss=LOSS, checks=T_TEST)
    assert statuses(results) == ["not assessed"]
    assert own(results)["extreme_values"] == "caution"
    assert "expected_loss_too_high" not in own(results)


def test_percentages_where_the_config_says_so():
    results = of_four(LOSS | {"unit": "percent"}, l=FOUR.l * 100, lgd=[None, "30%", None, "90%"])
    assert steps(results) == approx([35, 95, 4, -32, 102])


@pytest.mark.parametrize(
    ("columns", "loss", "told"),
    [
        ({"l": 40}, {}, "column 'l': '40' is not an LGD from 0 to 2"),
        ({"lgd": 40}, {}, "`unit: percent`"),
        ({"l": 40}, {"unit": "percent"}, "looks like a fraction"),
        ({"x": -1}, {}, "column 'x': '-1' is negative"),
        ({"ead": -1}, {}, "column 'ead': '-1' is negative"),
        ({"ead": lambda r: r.x / 1000}, {}, "'x' is typically 1,000 times 'ead'"),
        ({}, {"realised_lgd": "l"}, "loss.realised_lgd: this is the column of the estimates"),
    ],
)
def test_bad_values_are_refused(columns, loss, told):
    assert told in refusal(evaluate, book(50).assign(**columns), loss=LOSS | loss)


def test_it_needs_a_pd_and_a_row_for_each_case():
    assert "needs a model with a PD" in refusal(evaluate, FOUR, RISKIER, loss=LOSS)
    grouped = {"positives": "y", "total": "x"}
    assert "a row for each case" in refusal(evaluate, FOUR, target=grouped, loss=LOSS)


def test_a_monitor_dataset_needs_no_loss_columns():
    config = {"target": {"column": "y", "positive": 1}, "models": {"m": PROBABILITY}, "loss": LOSS}
    config["datasets"] = {"old": {"role": "train"}, "now": {"role": "monitor"}}
    results = Job.of(config, {"old": book(100), "now": book(100)[["s"]]}).compute()
    assert value(results, "expected_loss", dataset="old") == approx(0.08 * book(100).x.sum())


def test_the_losses_of_a_few_defaulters_are_withheld():
    results = evaluate(book(20), loss=LOSS)
    assert [each is None for each in steps(results)] == [False, True, True, True, True]
    assert value(results, "loss_without_recovery") is value(results, "loss_t_test_p") is None


@pytest.mark.parametrize("column", ["y", "lgd"])
def test_they_cannot_be_found_by_subtraction(column):
    """The West keeps two defaults, or two closed workouts."""
    rows = book(300)
    rows.loc[rows.query("region == 'West' and y == 1").index[2:], column] = {"y": 0}.get(column)
    results = evaluate(rows, loss=LOSS, strata="region")
    shown = results.metrics.query("by == 'region' and metric == 'lgd_effect'").dropna(
        subset="value"
    )
    assert len(shown) == 1 and "West" not in set(shown.group)


def test_nor_can_the_exposure_of_a_few_open_workouts():
    results = evaluate(book(300).assign(lgd=lambda r: r.lgd.mask(r.index < 10)), loss=LOSS)
    assert value(results, "loss_without_recovery") is None
