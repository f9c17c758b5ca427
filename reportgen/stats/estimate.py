"""A figure with its 95% interval, and the two ways of making one."""

import math
from dataclasses import dataclass, replace
from typing import TypeVar

from reportgen.stats.types import Floats

Z95 = 1.959963984540054
Rate = TypeVar("Rate", float, Floats)


class Undefined(Exception):
    """A statistic has no value on this sample. The message says why."""


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float | None = None
    high: float | None = None
    note: str = ""

    def rescaled(self, factor: float, shift: float = 0) -> "Estimate":
        """The estimate of `factor * x + shift`, for a positive factor."""
        if self.low is None or self.high is None:
            return replace(self, value=self.value * factor + shift)
        value, low, high = (x * factor + shift for x in (self.value, self.low, self.high))
        return Estimate(value, low, high, self.note)


def normal(
    value: float, variance: float, floor: float = -math.inf, ceiling: float = math.inf
) -> Estimate:
    """Value ± 1.96 standard errors, cut to the range that the statistic can take."""
    if math.isnan(variance):
        return Estimate(value, note="no interval: too few independent cases")
    # Zero variance means that the sample says nothing of the spread, not that there is none.
    if variance < 1e-28:
        return Estimate(value, note="no interval: the sample shows no variation")
    margin = Z95 * math.sqrt(variance)
    return Estimate(value, max(floor, value - margin), min(ceiling, value + margin))


def wilson(rate: float, size: float) -> Estimate:
    """Wilson's score interval, with no continuity correction."""
    if math.isnan(size):
        return Estimate(rate, note="no interval: too few independent cases")
    low, high = wilson_ends(rate, size)
    return Estimate(rate, 0.0 if rate == 0 else low, 1.0 if rate == 1 else high)


def wilson_ends(rate: Rate, size: float, z: float = Z95) -> tuple[Rate, Rate]:
    pull = z**2 / size
    centre = (rate + pull / 2) / (1 + pull)
    margin = (pull * rate * (1 - rate) + pull**2 / 4) ** 0.5 / (1 + pull)
    return centre - margin, centre + margin


def two_sided_p(z: float) -> float:
    return math.erfc(abs(z) / math.sqrt(2))
