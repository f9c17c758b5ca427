"""A figure with its 95% confidence interval, and the normal and Wilson intervals."""

import math
from dataclasses import dataclass, replace
from typing import TypeVar

from reportgen.stats.types import Floats

Z95 = 1.959963984540054
Rate = TypeVar("Rate", float, Floats)


class Undefined(Exception):
    """A statistic has no value on this sample. Its argument is the code of the reason."""


@dataclass(frozen=True)
class Estimate:
    value: float
    low: float | None = None
    high: float | None = None
    reason: str = ""  # the code of why it has no interval

    def rescaled(self, factor: float, shift: float = 0) -> "Estimate":
        """Return the estimate of `factor * x + shift`. The factor must be positive."""
        if self.low is None or self.high is None:
            return replace(self, value=self.value * factor + shift)
        value, low, high = (x * factor + shift for x in (self.value, self.low, self.high))
        return Estimate(value, low, high, self.reason)


def normal(
    value: float, variance: float, floor: float = -math.inf, ceiling: float = math.inf
) -> Estimate:
    """Return the value ± 1.96 standard errors, clipped to the statistic's possible range."""
    if math.isnan(variance):
        return Estimate(value, reason="reason.too_few_independent_cases")
    # A variance of zero, as under perfect separation, does not mean that the figure is certain.
    if variance < 1e-28:
        return Estimate(value, reason="reason.no_variation")
    margin = Z95 * math.sqrt(variance)
    return Estimate(value, max(floor, value - margin), min(ceiling, value + margin))


def wilson(rate: float, size: float) -> Estimate:
    """Return a rate with Wilson's (1927) score interval, without a continuity correction.

    The interval holds every p for which |rate − p| ≤ 1.96 √(p (1 − p) / size).

    >>> found = wilson(0.2, 100)
    >>> round(found.low, 6), round(found.high, 6)  # statsmodels: proportion_confint(20, 100)
    (0.133367, 0.288829)
    """
    if math.isnan(size):
        return Estimate(rate, reason="reason.too_few_independent_cases")
    low, high = wilson_ends(rate, size)
    return Estimate(rate, 0.0 if rate == 0 else low, 1.0 if rate == 1 else high)


def wilson_ends(rate: Rate, size: float, z: float = Z95) -> tuple[Rate, Rate]:
    """Return the lower and upper limits of Wilson's interval, at `z` standard errors."""
    shrinkage = z**2 / size
    centre = (rate + shrinkage / 2) / (1 + shrinkage)
    margin = (shrinkage * rate * (1 - rate) + shrinkage**2 / 4) ** 0.5 / (1 + shrinkage)
    return centre - margin, centre + margin


def two_sided_p(z: float) -> float:
    """Return 2 Φ(−|z|), the two-sided p-value of a standard normal statistic."""
    return math.erfc(abs(z) / math.sqrt(2))


def bonferroni(p_value: float, tests: int) -> float:
    """Return a p-value with Bonferroni's correction for the number of tests in its family."""
    return min(p_value * tests, 1.0)
