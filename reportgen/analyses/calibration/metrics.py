"""The metrics of calibration."""

from collections.abc import Iterator

from reportgen.evaluation.calibration import (
    CORRELATED,
    EFFECTIVE_SIZE,
    LEVEL,
    Calibration,
    level_metrics,
    pd_metric,
    pd_test,
)
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure
from reportgen.stats import calibration
from reportgen.stats.estimate import two_sided_p

# fmt: off
SHAPE: list[Metric[Calibration]] = [
    pd_metric("detectable_shortfall", "percent", "lower",
              lambda c: calibration.detectable_shortfall(c.forecast)),
    pd_metric("brier", "real", "lower", lambda c: calibration.brier(c.forecast)),
    pd_metric("brier_skill", "index", "higher", lambda c: calibration.brier_skill(c.forecast)),
    pd_metric("brier_reliability", "real", "lower", lambda c: c.grouped.reliability()),
    pd_metric("brier_resolution", "real", "higher", lambda c: c.grouped.resolution()),
    pd_metric("brier_uncertainty", "real", "lower", lambda c: calibration.uncertainty(c.forecast)),
    pd_metric("log_loss", "real", "lower", lambda c: calibration.log_loss(c.forecast)),
    pd_metric("calibration_intercept", "difference", 0, lambda c: c.forecast.level.estimate()),
    pd_metric("calibration_intercept_p", "p", "higher", lambda c: c.forecast.level.p_value(0)),
    pd_metric("calibration_slope", "ratio", 1, lambda c: c.forecast.slope.estimate()),
    pd_metric("calibration_slope_p", "p", "higher", lambda c: c.forecast.slope.p_value(1)),
    pd_test("calibration_joint_p", lambda c: calibration.joint_p(c.forecast)),
    pd_metric("hosmer_lemeshow", "ratio", "lower", lambda c: c.grouped.hosmer_lemeshow()),
    pd_test("hosmer_lemeshow_p",
            lambda c: calibration.chi_square_p(c.grouped.hosmer_lemeshow(), c.degrees_of_freedom)),
    pd_metric("spiegelhalter_z", "ratio", 0, lambda c: calibration.spiegelhalter_z(c.forecast)),
    pd_test("spiegelhalter_p", lambda c: two_sided_p(calibration.spiegelhalter_z(c.forecast))),
]
# fmt: on
ALL = [*LEVEL, EFFECTIVE_SIZE, CORRELATED, *SHAPE]


def figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    if group.has_outcomes and group.scores[model].scale.has_pd:
        ranking = group.ranking(model)
        metrics, reason = level_metrics(ranking) + SHAPE, group.reason_to_withhold(ranking)
        yield from group.figures(metrics, Calibration.of(group, model), model, reason)
