"""Metrics of probabilities and of grades."""

from collections.abc import Callable

from reportgen.evaluation.backtests import Calibration, GradeInScale, Grading
from reportgen.evaluation.catalogue.metric import Metric, noting_the_size
from reportgen.stats import backtest, calibration, ranking
from reportgen.stats.estimate import Estimate, two_sided_p


def _tested(test: Callable[[Calibration], float]) -> Callable[[Calibration], Estimate]:
    return lambda c: noting_the_size(test(c), c.forecast.tally.dependent_rows is not None)


def _grade_tested(test: Callable[[GradeInScale], float]) -> Callable[[GradeInScale], Estimate]:
    return lambda grade: noting_the_size(test(grade), grade.tally.dependent_rows is not None)


# fmt: off
LEVEL: list[Metric[Calibration]] = [
    Metric("expected", "Expected", "expected", "lower", lambda c: c.forecast.expected),
    Metric("expected_rate", "Mean PD", "percent", "lower", lambda c: c.forecast.expected_rate),
    Metric("observed_over_expected", "Observed / expected", "ratio", 1,
           lambda c: calibration.observed_over_expected(c.forecast),
           "Positives observed over the sum of the probabilities (PDs). Above 1, they are too "
"low."),
    Metric("jeffreys_p", "Jeffreys p", "p", "higher",
           _tested(lambda c: backtest.jeffreys_p(*c.counts)),
           "Small when the PD is too low, and near 1 when it is too high. One-sided."),
    Metric("binomial_p", "Binomial p", "p", "higher",
           _tested(lambda c: backtest.binomial_p(*c.counts)),
           "The chance of this many positives or more, if the PD is right."),
    Metric("z_test_p", "z-test p", "p", "higher",
           _tested(lambda c: calibration.z_test_p(c.forecast))),
]

EFFECTIVE_SIZE: list[Metric[Calibration]] = [
    Metric("effective_n", "Effective size", "expected", "higher", lambda c: c.counts[0],
           "The number of independent cases that would say as much of the PDs’ level as these "
           "weighted rows or repeated borrowers do."),
]

CORRELATED: list[Metric[Calibration]] = [
    Metric("correlated_binomial_p", "Correlated p", "p", "higher",
           _tested(Calibration.at_least_p),
           "The binomial p when the cases of a year share one economic factor (Vasicek)."),
]

CALIBRATION: list[Metric[Calibration]] = [
    Metric("detectable_shortfall", "Detectable shortfall", "percent", "lower",
           lambda c: calibration.detectable_shortfall(c.forecast),
           "By how much the PDs must be too low for this sample to show it four times in five."),
    Metric("brier", "Brier score", "real", "lower", lambda c: calibration.brier(c.forecast),
           "The mean of (PD − outcome)². It is always small where positives are rare."),
    Metric("brier_skill", "Brier skill", "index", "higher",
           lambda c: calibration.brier_skill(c.forecast),
           "The share of the Brier score saved, against giving everyone the observed rate."),
    Metric("brier_reliability", "Reliability", "real", "lower", lambda c: c.grouped.reliability()),
    Metric("brier_resolution", "Resolution", "real", "higher", lambda c: c.grouped.resolution()),
    Metric("brier_uncertainty", "Uncertainty", "real", "lower",
           lambda c: calibration.uncertainty(c.forecast)),
    Metric("log_loss", "Log loss", "real", "lower", lambda c: calibration.log_loss(c.forecast),
           "The mean of −ln(probability given to what happened), floored at 1e-15."),
    Metric("calibration_intercept", "Calibration intercept", "difference", 0,
           lambda c: c.forecast.level.estimate(),
           "What must be added to every log-odds to put the level right. Above 0, PDs are too "
"low."),
    Metric("calibration_intercept_p", "Intercept p", "p", "higher",
           lambda c: c.forecast.level.p_value(0)),
    Metric("calibration_slope", "Calibration slope", "ratio", 1,
           lambda c: c.forecast.slope.estimate(),
           "Of the outcome on the log-odds. Below 1 the PDs are too spread out; above, too alike."),
    Metric("calibration_slope_p", "Slope p", "p", "higher", lambda c: c.forecast.slope.p_value(1)),
    Metric("calibration_joint_p", "Intercept and slope p", "p", "higher",
           _tested(lambda c: calibration.joint_p(c.forecast))),
    Metric("hosmer_lemeshow", "Hosmer-Lemeshow", "ratio", "lower",
           lambda c: c.grouped.hosmer_lemeshow()),
    Metric("hosmer_lemeshow_p", "Hosmer-Lemeshow p", "p", "higher",
           _tested(lambda c: calibration.chi_square_p(c.grouped.hosmer_lemeshow(), c.degrees))),
    Metric("spiegelhalter_z", "Spiegelhalter z", "ratio", 0,
           lambda c: calibration.spiegelhalter_z(c.forecast)),
    Metric("spiegelhalter_p", "Spiegelhalter p", "p", "higher",
           _tested(lambda c: two_sided_p(calibration.spiegelhalter_z(c.forecast)))),
]

GRADING: list[Metric[Grading]] = [
    Metric("graded_gini", "Gini of the grades", "index", "higher",
           lambda g: ranking.auc(g.ranking.graded).rescaled(2, -1)),
    Metric("herfindahl", "Herfindahl index", "index", "lower",
           lambda g: backtest.herfindahl(g.weights)),
    Metric("concentration", "Concentration", "index", "lower",
           lambda g: backtest.concentration_index(g.weights),
           "The ECB’s Herfindahl index: 0 for an even spread over the grades, 1 for one grade."),
]

GRADING_BY_EXPOSURE: list[Metric[Grading]] = [
    Metric("exposure_concentration", "Concentration of exposure", "index", "lower",
           lambda g: backtest.concentration_index(g.exposures)),
]

GRADE_SIZE: list[Metric[GradeInScale]] = [
    Metric("n", "Cases", "count", "higher", lambda g: g.observed[0]),
    Metric("positives", "Positives", "count", "higher", lambda g: g.observed[1]),
    Metric("grade_share", "Share", "percent", "lower", GradeInScale.share),
]

GRADE_RATE: list[Metric[GradeInScale]] = [
    Metric("positive_rate", "Positive rate", "percent", "lower", GradeInScale.rate),
    Metric("inversion_p", "Inversion p", "p", "higher", _grade_tested(GradeInScale.inversion_p)),
]

GRADE_LEVEL: list[Metric[GradeInScale]] = [
    Metric("pd_too_low_p", "PD too low p", "p", "higher", _grade_tested(GradeInScale.too_low_p)),
    Metric("pd_too_high_p", "PD too high p", "p", "higher", _grade_tested(GradeInScale.too_high_p)),
]
# fmt: on
