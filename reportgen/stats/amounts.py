"""Realised amounts against their estimates: means, ratios and the paired t-test.

In the formulas R is the realised value, E its estimate and d = R − E, on N cases. m() is a mean in
which each case has the weight v: 1, or else its exposure.
"""

import math
from dataclasses import dataclass, replace

import numpy as np
from scipy import special

from reportgen.stats.design import Design, bessel
from reportgen.stats.estimate import Estimate, Undefined, normal
from reportgen.stats.ranking import Linearised
from reportgen.stats.types import Floats

ROUNDING = 1e-12  # values that differ by less than this share of their mean are taken as equal


@dataclass(frozen=True)
class Mean:
    """A mean, or a function of means, with its variance and its degrees of freedom."""

    value: float
    variance: float  # NaN if there are too few borrowers to estimate it
    degrees: float

    @classmethod
    def of(cls, statistic: Linearised, design: Design) -> "Mean":
        """Return a statistic with its sandwich variance, on one degree fewer than the borrowers.

        For a mean of independent cases that is N / (N − 1) Σ v² (d − m(d))² / (Σ v)², or HC1.
        """
        variance = design.variance(statistic.influence)
        variance *= bessel(design.size) if design.independent else 1
        return cls(statistic.value, variance, design.borrowers - 1)

    def estimate(self, floor: float = -math.inf, ceiling: float = math.inf) -> Estimate:
        """Return the value with Student's interval, clipped to the statistic's possible range."""
        if (found := normal(self.value, self.variance)).low is None:
            return found
        margin = float(special.stdtrit(self.degrees, 0.975)) * math.sqrt(self.variance)
        low, high = max(floor, self.value - margin), min(ceiling, self.value + margin)
        return replace(found, low=low, high=high)

    def t(self) -> float:
        """Return the value divided by its standard error."""
        if reason := self.estimate().reason:
            raise Undefined(reason)
        return self.value / math.sqrt(self.variance)

    def above_zero_p(self) -> float:
        """Return the upper tail of Student's t. H0: the true value is not above 0."""
        return float(special.stdtr(self.degrees, -self.t()))


def linearised_mean(values: Floats, design: Design, exposure: Floats | None = None) -> Linearised:
    """Return m(values), with each row's influence on it."""
    weight = design.weights if exposure is None else design.weights * exposure
    if not (total := float(weight.sum())):
        raise Undefined("reason.no_cases" if exposure is None else "reason.no_exposure")
    mean = float(weight @ values) / total
    if np.ptp(values) <= ROUNDING * abs(mean):
        return Linearised(mean, np.zeros(len(values)))
    influence = (values - mean) / total
    return Linearised(mean, influence if exposure is None else influence * exposure)


def ratio_of(top: Linearised, bottom: Linearised) -> Linearised:
    """Return the ratio of two statistics of the same rows, linearised by the delta method."""
    ratio = top.value / bottom.value
    return Linearised(ratio, (top.influence - ratio * bottom.influence) / bottom.value)


def paired_t_test(
    realised: Floats, estimated: Floats, design: Design, exposure: Floats | None = None
) -> Mean:
    """Return the bias m(d), whose `above_zero_p` is the p-value of the paired t-test.

    H0: the estimates are not too low. For independent cases T = √N m(d) / s(d), on N − 1 degrees
    of freedom (ECB, 2019, section 2.6.2.1). It is undefined for one case, or a constant d.

    >>> realised = np.array([0, 0.25, -0.02, 0.3, 0.6, 0.2, 1.1, 0.8])
    >>> estimated = np.array([0.04, 0.1, 0.1, 0.3, 0.3, 0.45, 0.7, 0.9])
    >>> bias = paired_t_test(realised, estimated, Design(8))
    >>> round(bias.t(), 6), round(bias.above_zero_p(), 6)  # R: t.test, paired, "greater"
    (0.540256, 0.302887)
    """
    return Mean.of(linearised_mean(realised - estimated, design, exposure), design)
