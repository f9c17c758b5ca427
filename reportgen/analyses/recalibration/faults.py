"""Where calibration fails, by the tests that the sections on calibration and grades report."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from reportgen.analyses.grades.compute import RatingScale
from reportgen.document.significance import CONCERN_LEVEL, MATERIAL_RATIO, SIGNIFICANCE_LEVEL
from reportgen.evaluation.calibration import Calibration
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import measure
from reportgen.stats.estimate import Estimate
from reportgen.stats.forecast import Forecast


@dataclass(frozen=True)
class Gap:
    """A figure whose ideal is 1, with its two-sided p-value."""

    ratio: float
    p: float

    def fails(self, level: float) -> bool:
        return self.p < level and abs(self.ratio - 1) >= MATERIAL_RATIO


@dataclass(frozen=True)
class Faults:
    level: Gap
    slope: Gap
    grades: list[Gap]  # safest first

    @classmethod
    def of(cls, sample: Group, model: str) -> "Faults":
        ranking, calibration = sample.ranking(model), Calibration.of(sample, model)
        forecast = calibration.forecast
        level_p = 2 * min(calibration.at_least_p(), calibration.at_most_p())
        if not calibration.correlation:
            level_p = min(level_p, _value(lambda: forecast.level.p_value(0)))
        slope = _value(lambda: forecast.slope.estimate()), _value(lambda: forecast.slope.p_value(1))
        grades = [
            Gap(1, 1)
            if grade.is_empty
            else Gap(_ratio(grade.calibration.forecast), min(grade.too_low_p(), grade.too_high_p()))
            for grade in (RatingScale(ranking, None).grades if ranking.scores.scale.grades else ())
        ]
        return cls(Gap(_ratio(forecast), level_p), Gap(*slope), grades)

    @property
    def call_for_a_remedy(self) -> bool:
        return any(gap.fails(CONCERN_LEVEL) for gap in (self.level, self.slope, *self.grades))

    @property
    def failing_grades(self) -> list[int]:
        return [place for place, gap in enumerate(self.grades) if gap.fails(SIGNIFICANCE_LEVEL)]


def _ratio(forecast: Forecast) -> float:
    if not forecast.expected:
        return math.inf if forecast.observed else 1
    return forecast.observed / forecast.expected


def _value(compute: Callable[[], Estimate | float]) -> float:
    """Return a slope or a p-value. One that is undefined shows no fault, and so counts as 1."""
    value = measure(compute).value
    return 1 if value is None else value
