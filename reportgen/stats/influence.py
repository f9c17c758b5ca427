"""Statistics with each row's influence on them: their means, ratios and differences."""

import math
from dataclasses import dataclass

import numpy as np

from reportgen.stats.design import Design
from reportgen.stats.estimate import Estimate, Undefined, normal, two_sided_p
from reportgen.stats.types import Bools, Floats

ROUNDING = 1e-12  # values that differ by less than this share of their mean are taken as equal


@dataclass(frozen=True)
class Linearised:
    """A statistic, with each row's influence on it, from which `Design` computes its variance."""

    value: float
    influence: Floats


def linearised_mean(
    values: Floats, design: Design, among: Floats | Bools | None = None
) -> Linearised:
    """Return the weighted mean, with each row's influence on it.

    `among` picks the rows that count, or gives the share of each that does.
    """
    weights = design.weights if among is None else design.weights * among
    if not (total := float(weights.sum())):
        raise Undefined("reason.no_cases")
    mean = float(weights @ values) / total
    if np.ptp(values) <= ROUNDING * abs(mean):
        return Linearised(mean, np.zeros(len(values)))
    influence = values - mean
    influence /= total
    return Linearised(mean, influence if among is None else influence * among)


def ratio_of(top: Linearised, bottom: Linearised) -> Linearised:
    """Return the ratio of two statistics of the same rows, linearised by the delta method."""
    ratio = top.value / bottom.value
    return Linearised(ratio, (top.influence - ratio * bottom.influence) / bottom.value)


@dataclass(frozen=True)
class Difference:
    """The difference between two estimates, with its variance."""

    value: float
    variance: float

    def estimate(self) -> Estimate:
        return normal(self.value, self.variance)

    def p_value(self) -> float:
        """Return the two-sided p-value of the z-test. H0: the true difference is 0."""
        if math.isnan(self.variance):
            raise Undefined("reason.too_few_cases")
        if self.estimate().low is not None:
            return two_sided_p(self.value / math.sqrt(self.variance))
        if abs(self.value) < 1e-14:
            return 1.0  # the same ranking twice, as in pROC
        raise Undefined("reason.no_variation")


def paired_difference(a: Linearised, b: Linearised, design: Design) -> Difference:
    """Return `a` − `b`, for two statistics of the same rows.

    For two AUCs, its p-value is the paired test of DeLong, DeLong and Clarke-Pearson (1988), with
    variance s²(V₁ − V₂) / m + s²(W₁ − W₂) / n. H0: the two AUCs are equal.
    """
    return Difference(a.value - b.value, design.variance(a.influence - b.influence))


def gaps_from_the_rest(values: Floats, variances: Floats, weights: Floats) -> list[Difference]:
    """Return each of several independent estimates less the weighted mean of the others."""
    others = weights * (1 - np.eye(len(weights)))
    contrasts = np.eye(len(weights)) - others / others.sum(axis=1, keepdims=True)
    return [Difference(float(row @ values), float(row**2 @ variances)) for row in contrasts]
