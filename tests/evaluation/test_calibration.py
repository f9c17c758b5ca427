import numpy as np
import pytest
import statsmodels.api as sm
from helpers import (
    PROBABILITY,
    SAFER,
    SHOW_ALL,
    codes,
    evaluate,
    figure,
    graded,
    lead,
    loans,
    printed,
    report_text,
    section,
    shapes,
    statements,
    tally_of,
    value,
)
from pytest import approx
from scipy.special import expit, logit
from scipy.stats import chi2, norm
from sklearn.metrics import brier_score_loss, log_loss
from statsmodels.stats.proportion import proportion_confint

from reportgen.stats import calibration
from reportgen.stats.forecast import Forecast

DJUROVIC = [47, 95, 68, 53, 37], [3, 20, 17, 24, 28], [0.0307, 0.1161, 0.2907, 0.5514, 0.7648]
SAMPLING = {"weight": {"column": "w", "kind": "sampling"}}


def raised(results):
    return {f.code: f.importance for f in statements(results) if f.analysis == "calibration"}


def test_the_grade_backtest_in_djurovics_slides():
    results = graded(*DJUROVIC)
    assert value(results, "z_test_p") == printed(0.3889, 4)
    assert value(results, "hosmer_lemeshow") == printed(12.62914, 5)
    assert value(results, "hosmer_lemeshow_p") == printed(0.02711, 5)
    for key, estimate, error in (("intercept", 0.049545, 0.148392), ("slope", 0.714923, 0.107414)):
        found = figure(results, f"calibration_{key}")
        assert [found.value, (found.high - found.value) / 1.959964] == printed([estimate, error], 6)
    assert value(results, "calibration_joint_p") == printed(0.039236, 6)
    assert value(results, "spiegelhalter_z") == printed(2.331154, 6)
    parts = [
        value(results, f"brier{part}")
        for part in ("", "_reliability", "_resolution", "_uncertainty")
    ]
    assert parts == printed([0.17606497, 0.00509540, 0.04165265, 0.21262222], 8)
    assert value(results, "brier_skill") == approx(1 - 0.17606497 / 0.21262222)


def test_the_free_intercept_differs_in_sign_from_the_one_reported():
    cases, defaults, pds = map(np.array, DJUROVIC)
    counts = tally_of([1] * 5 + [0] * 5, [*pds, *pds], [*defaults, *(cases - defaults)])
    assert Forecast(counts, counts.scores).slope.coefficients[0] == printed(-0.141046, 6)


@pytest.mark.parametrize(
    ("pds", "brier", "z"), [([0.2, 0.2], 0.34, 1.06), ([0.4, 0.5], 0.305, 1.22)]
)
def test_rufibachs_table(pds, brier, z):
    results = evaluate({"y": [1, 0], "s": pds})
    assert value(results, "brier") == approx(brier)
    assert value(results, "spiegelhalter_z") == printed(z, 2)


def test_against_scikit_learn_and_statsmodels():
    rows = loans(0, digits=9).assign(s=lambda r: r.s**1.3)
    results, log_odds = evaluate(rows), logit(rows.s)
    assert value(results, "brier") == approx(brier_score_loss(rows.y, rows.s))
    assert value(results, "log_loss") == approx(log_loss(rows.y, rows.s))
    assert value(results, "observed_over_expected") == approx(rows.y.sum() / rows.s.sum())
    slope = sm.Logit(rows.y, sm.add_constant(log_odds)).fit(disp=0)
    level = sm.Logit(rows.y, np.ones(len(rows)), offset=log_odds).fit(disp=0)
    for key, fit in (("slope", slope), ("intercept", level)):
        found = figure(results, f"calibration_{key}")
        assert [found.low, found.high] == approx(np.array(fit.conf_int())[-1])
    assert value(results, "calibration_intercept_p") == approx(level.pvalues.iloc[0])


@pytest.mark.parametrize(
    ("model", "split", "degrees"),
    [("logistic", None, 8), ("lda", None, 10), ("logistic", {"test": 0.5}, 10)],
)
def test_only_a_logistic_fit_on_its_own_rows_loses_two_degrees_of_freedom(model, split, degrees):
    results = evaluate(loans(0), {"type": model, "features": ["a", "b"]}, split=split)
    expected = chi2.sf(value(results, "hosmer_lemeshow"), degrees)
    assert value(results, "hosmer_lemeshow_p") == approx(expected)
    assert ("pd_level_own_fit" in codes(results, "detail")) == (degrees == 8)


def test_one_class_and_one_probability():
    results = evaluate({"y": [1, 1], "s": [0.8, 0.8]})
    assert value(results, "brier") == approx(0.04)
    assert figure(results, "brier_skill").note == "no negatives"
    constant = evaluate({"y": [1, 1, 0, 0], "s": [0.2] * 4})
    (group,) = shapes(constant)[0].reliability
    assert (group.expected_rate, group.rate.value) == (0.2, 0.5)
    assert figure(constant, "calibration_slope").note == "every probability is the same"
    ratio = figure(constant, "observed_over_expected")
    assert [ratio.low, ratio.high] == approx(
        np.array(proportion_confint(2, 4, method="wilson")) / 0.2
    )


def test_points_get_no_calibration_until_they_are_scaled():
    rows = {"y": [1, 0, 0, 0], "s": [500, 580, 600, 620]}
    bare = evaluate(rows, SAFER)
    assert "brier" not in set(bare.metrics.metric)
    assert "gives no probabilities" in report_text(bare)
    scaled = evaluate(
        rows,
        SAFER | {"scaling": {"points": 600, "odds": 50, "double": 20}},
        thresholds=[580],
        report=SHOW_ALL,
    )
    pds = [group.expected_rate for group in shapes(scaled)[0].reliability]
    assert pds[:3] == approx([1 / 101, 1 / 51, 1 / 26])
    assert pds[3] == approx(1 / (1 + np.exp((500 - 487.12) / 28.85)), abs=1e-4)  # as published
    assert value(scaled, "flag_rate", threshold=580) == 0.5


def test_a_million_rows_reject_a_trivial_gap_and_the_report_says_so():
    results = graded([500_000] * 2, [5150, 25_750], [0.01, 0.05])
    assert value(results, "binomial_p") < 0.001
    assert raised(results) == {"pd_slightly_low": "result"}
    assert "the estimated gap is small" in lead(results, "calibration")


def test_forty_defaults_reject_nothing_and_the_report_says_so():
    results = graded([2000, 2000], [15, 25], [0.0075, 0.0125])
    # By the formula in docs/methods.md, with E = 40 and V = 15 × 0.9925 + 25 × 0.9875 = 39.575:
    # √r = 1 + (1.96 + 0.84) × 6.291 / 80 = 1.220, and 1 − 1 / r = 32.8%.
    assert raised(results) == {"pd_within_chance": "result"}
    texts = [getattr(block, "text", "") for block in section(results, "calibration").blocks]
    assert " ".join(texts).count("80% power to detect PDs that are 33% too low") == 1


@pytest.mark.parametrize("rows", [2000, 20_000])
def test_the_detectable_shortfall_is_detected_four_times_in_five(rows):
    random = np.random.default_rng(0)
    pds = expit(random.normal(-4.3, 1, rows)).round(3).clip(0.001)

    def forecast(truth):
        counts = tally_of(random.random(rows) < truth, pds)
        return Forecast(counts, counts.scores)

    truth = pds / (1 - calibration.detectable_shortfall(forecast(pds)))
    found = [calibration.observed_over_expected(forecast(truth)).low > 1 for _ in range(500)]
    assert 0.75 < np.mean(found) < 0.9


def test_the_z_test_sums_the_weighted_residuals():
    rows = loans(0).assign(w=lambda r: r.w + 0.5)
    results = evaluate(rows, columns=SAMPLING)
    residuals = rows.w * (rows.y - rows.s)
    z = residuals.sum() / np.sqrt((residuals**2).sum() * 600 / 599)
    assert value(results, "z_test_p") == approx(norm.sf(z))


def test_calibration_intervals_are_clustered():
    rows = loans(0).assign(id=lambda r: r.index // 3)
    results = evaluate(rows, PROBABILITY, columns={"id": "id"})
    options = {"groups": rows.id, "use_correction": False}
    fit = sm.Logit(rows.y, sm.add_constant(logit(rows.s))).fit(
        disp=0, cov_type="cluster", cov_kwds=options
    )
    found = figure(results, "calibration_slope")
    assert (found.high - found.value) / 1.959964 == approx(fit.bse.iloc[1] * (200 / 199) ** 0.5)


@pytest.mark.parametrize(
    ("defaults", "found"),
    [
        ([200, 800], "The PDs are too high overall"),
        ([250, 1000], "No evidence that the PDs are too low"),
        ([300, 1200], "The PDs are too low overall"),
    ],
)
def test_each_tests_row_says_what_was_found(defaults, found):
    blocks = section(graded([5000, 5000], defaults, [0.05, 0.2]), "calibration").blocks
    (tests,) = (block for block in blocks if getattr(block, "title", "") == "Tests of calibration")
    assert [row[-1] for row in tests.rows[:3]] == [found] * 3


# 10,000 loans expect 1,250 defaults, with a standard deviation of 32. 1,000 expect 125, give or
# take 10.2, so that 148 and 102 are 2.3 standard deviations away: between 5% and 1%.
@pytest.mark.parametrize(
    ("cases", "defaults", "code", "importance"),
    [
        (5000, [300, 1200], "pd_too_low", "concern"),
        (5000, [200, 800], "pd_too_high", "concern"),
        (500, [30, 118], "pd_too_low", "notice"),
        (500, [20, 82], "pd_too_high", "notice"),
        (5000, [270, 1080], "pd_slightly_low", "result"),
        (5000, [230, 920], "pd_slightly_high", "result"),
        (5000, [255, 1020], "pd_within_chance", "result"),
    ],
)
def test_the_finding_on_the_level_has_the_right_side_and_figures(cases, defaults, code, importance):
    results = graded([cases] * 2, defaults, [0.05, 0.2])
    assert raised(results) == {code: importance}
    (finding,) = (each for each in statements(results) if each.code == code)
    quoted = [each.value for each in finding.figures[:3]]
    assert quoted == approx([sum(defaults), cases / 4, sum(defaults) / (cases / 4)])


def test_the_level_reads_as_observed_against_predicted():
    many, one = graded([5000] * 2, [200, 800], [0.05, 0.2]), graded([10, 10], [0, 1], [0.05, 0.2])
    assert lead(many, "calibration").startswith(
        "1,000 positives were observed against 1,250 predicted, a ratio of 0.80"
    )
    assert lead(one, "calibration").startswith("1 positive was observed against 2.5 predicted")


def test_a_gap_that_the_economy_could_explain_is_only_a_notice():
    results = graded([5000] * 2, [300, 1200], [0.05, 0.2], asset_correlation=0.1)
    assert raised(results) == {"pd_too_low": "notice"}
    assert "economic conditions could explain" in lead(results, "calibration")


@pytest.mark.parametrize(
    ("outcomes", "pds", "expected"),
    [
        ([0, 1, 0, 0], [0, 0, 0, 0], {"pd_level_undefined": "concern"}),
        ([0, 0, 0, 0], [0, 0, 0, 0], {"pd_level_undefined": "detail"}),
        ([0, 1, 1, 0], [0, 1, 0, 1], {"pd_level_unknown": "result"}),
    ],
)
def test_pds_of_0_and_1_leave_the_level_untested(outcomes, pds, expected):
    target = {"column": "y", "positive": 1, "in_default": "none"}
    assert raised(evaluate({"y": outcomes, "s": pds}, target=target)) == expected


@pytest.mark.parametrize(
    ("defaults", "code", "row"),
    [
        ([100, 1150], "calibration_slope_too_high", "The PDs understate differences in risk"),
        ([500, 750], "calibration_slope_too_low", "The PDs overstate differences in risk"),
        ([750, 500], "calibration_slope_not_positive", "The positive rate does not rise"),
    ],
)
def test_the_finding_on_the_slope_has_the_right_side(defaults, code, row):
    results = graded([5000] * 2, defaults, [0.05, 0.2])
    assert raised(results) == {"pd_within_chance": "result", code: "concern"}
    # With two grades, the slope is the observed gap in log-odds over the predicted one.
    slope = np.diff(logit(np.divide(defaults, 5000))) / np.diff(logit([0.05, 0.2]))
    (finding,) = (each for each in statements(results) if each.code == code)
    assert [each.value for each in finding.figures] == approx(list(slope))
    assert row in report_text(results)


@pytest.mark.parametrize(
    ("defaults", "importance"), [([480, 1500, 2220], "concern"), ([600, 1200, 2400], None)]
)
def test_bands_whose_errors_cancel_are_found(defaults, importance):
    rows = {"s": [0.03, 0.06, 0.12], "n": 20_000, "d": defaults}
    results = evaluate(rows, target={"positives": "d", "total": "n"})
    assert raised(results).get("pd_bands_off") == importance
    told = "with a mean PD of 6.00%, the positive rate is 7.50%" in report_text(results)
    assert told == bool(importance)


def test_bands_that_are_grades_are_left_to_the_back_test():
    results = graded([20_000] * 3, [480, 1500, 2220], [0.03, 0.06, 0.12])
    assert "pd_bands_off" not in raised(results)
    assert "grade_pd_too_low" in codes(results)


@pytest.mark.parametrize(
    ("pd", "defaults", "expected"),
    [
        (0.0002, 400, {"pd_unit_too_small": "caution", "pd_too_low": "concern"}),
        (0.4, 80, {"pd_unit_too_large": "caution", "pd_too_high": "concern"}),
        (0.004, 400, {"pd_too_low": "concern"}),
    ],
)
def test_a_pd_that_is_off_by_a_hundred_has_its_unit_questioned(pd, defaults, expected):
    rows = {"s": [pd], "d": [defaults], "n": [20_000]}
    assert raised(evaluate(rows, target={"positives": "d", "total": "n"})) == expected


@pytest.mark.parametrize(
    ("pd", "expected"),
    [
        (0.1, {"pd_not_assessed": "caution"}),
        (0.01, {"pd_not_assessed": "caution", "pd_too_low": "concern"}),
    ],
)
def test_immature_outcomes_can_show_pds_too_low_but_not_too_high(pd, expected):
    months = (np.datetime64("2024-01") + np.arange(24)).astype(str)
    defaults = np.minimum(10 * np.arange(24, 0, -1), 120)  # 3% a year, accruing month by month
    rows = {"month": months, "s": pd, "n": 4000, "d": defaults}
    results = evaluate(rows, target={"positives": "d", "total": "n"}, columns={"date": "month"})
    assert raised(results) == expected


def test_pds_too_small_to_divide_by_count_as_zero_and_still_rank():
    rows = loans(1)
    usual, tiny = evaluate(rows), evaluate(rows.assign(s=rows.s * 1e-310))
    assert figure(tiny, "observed_over_expected").note == "every probability is 0"
    assert figure(tiny, "auc").value == figure(usual, "auc").value
