"""The metrics of a rating scale and of its grades."""

from collections.abc import Callable, Iterator
from typing import Any

from reportgen.analyses.grades.compute import RatingGrade, RatingScale
from reportgen.analyses.grades.settings import GradesConfig
from reportgen.evaluation.calibration import level_metrics
from reportgen.evaluation.groups import Group, grade_column
from reportgen.evaluation.metric import Metric, p_value_at
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure, Measure, message
from reportgen.stats.backtest import concentration_index, herfindahl
from reportgen.stats.confusion import confusion, positive_rate
from reportgen.stats.ranking import auc


def _test(p_value: Callable[[RatingGrade], float]) -> Callable[[RatingGrade], Measure]:
    return lambda grade: p_value_at(p_value(grade), grade.tally.dependent_rows is not None)


OF_THE_SCALE: list[Metric[RatingScale]] = [
    Metric("graded_gini", "index", "higher", lambda s: auc(s.ranking.graded).rescaled(2, -1)),
    Metric("herfindahl", "index", "lower", lambda s: herfindahl(s.weights)),
    Metric("concentration", "index", "lower", lambda s: concentration_index(s.weights)),
]
BY_EXPOSURE: list[Metric[RatingScale]] = [
    Metric("exposure_concentration", "index", "lower", lambda s: concentration_index(s.exposures)),
]
GRADE_SIZE: list[Metric[RatingGrade]] = [
    Metric("n", "count", "higher", lambda g: g.observed[0]),
    Metric("positives", "count", "higher", lambda g: g.observed[1]),
    Metric("grade_share", "percent", "lower", RatingGrade.share),
]
GRADE_RATE: list[Metric[RatingGrade]] = [
    Metric("positive_rate", "percent", "lower", lambda g: positive_rate(confusion(g.tally, 0))),
    Metric("inversion_p", "p", "higher", _test(RatingGrade.inversion_p)),
]
GRADE_PD: list[Metric[RatingGrade]] = [
    Metric("pd_too_low_p", "p", "higher", _test(RatingGrade.too_low_p), "mature_outcomes"),
    Metric("pd_too_high_p", "p", "higher", _test(RatingGrade.too_high_p), "mature_outcomes"),
]
GRADE_EXPOSURE: list[Metric[RatingGrade]] = [
    Metric("exposure", "amount", "lower", RatingGrade.exposure),
    Metric("exposure_share", "percent", "lower", RatingGrade.exposure_share),
]
PRUDENT: list[Metric[RatingGrade]] = [
    Metric("prudent_pd", "percent", "lower", RatingGrade.prudent_pd, "mature_outcomes"),
]
CELL = [*GRADE_SIZE, GRADE_RATE[0]]  # of a grade in one period
ALL: list[Metric[Any]] = [
    *OF_THE_SCALE,
    *BY_EXPOSURE,
    GRADE_SIZE[-1],
    *GRADE_RATE,
    *GRADE_PD,
    *GRADE_EXPOSURE,
    *PRUDENT,
]


def scale_figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    if scale := _scale_of(group, model):
        metrics = OF_THE_SCALE + BY_EXPOSURE if run.config.columns.exposure else OF_THE_SCALE
        yield from group.figures(metrics, scale, model, group.reason_to_withhold(scale.ranking))


def grade_figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    """Yield the figures of each grade, and those that the whole scale has in common with one."""
    if not (scale := _scale_of(group, model)):
        return
    optional = GRADE_EXPOSURE if run.config.columns.exposure else []
    optional = optional + PRUDENT if GradesConfig.of(run.config).low_default else optional
    whole = RatingGrade(scale, range(len(scale.ranking.grade_names)))
    yield from group.figures(optional, whole, model)
    for grade in scale.grades:
        within = ((grade_column(run.config), grade.name),)
        reason = message("reason.empty_grade") if grade.is_empty else None
        yield from group.figures(GRADE_SIZE, grade, model, None, within)
        yield from group.figures(GRADE_RATE, grade, model, reason, within)
        yield from group.figures(optional, grade, model, None, within)
        if group.scores[model].scale.has_pd:
            level = level_metrics(group.ranking(model))
            yield from group.figures(level, grade.calibration, model, reason, within)
            yield from group.figures(GRADE_PD, grade, model, reason, within)


def _scale_of(group: Group, model: str) -> RatingScale | None:
    has_grades = group.has_outcomes and group.scores[model].scale.grades
    return RatingScale(group.ranking(model), group.exposure(model)) if has_grades else None
