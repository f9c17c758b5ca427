"""Realised amounts against their estimates: the paired t-test, and the size of the errors.

In the formulas R is the realised value, E its estimate and d = R − E, on N cases. m() is a mean in
which each case has the weight v: 1, or its exposure under `Design.weighted_by`.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import special

from reportgen.stats.design import Design, bessel
from reportgen.stats.estimate import Estimate, Undefined, normal
from reportgen.stats.influence import Linearised, linearised_mean, ratio_of
from reportgen.stats.types import Floats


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


def paired_t_test(realised: Floats, estimated: Floats, design: Design) -> Mean:
    """Return the bias m(d), whose `above_zero_p` is the p-value of the paired t-test.

    H0: the estimates are not too low. For independent cases T = √N m(d) / s(d), on N − 1 degrees
    of freedom (ECB, 2019, section 2.6.2.1). It is undefined for one case, or a constant d.

    >>> realised = np.array([0, 0.25, -0.02, 0.3, 0.6, 0.2, 1.1, 0.8])
    >>> estimated = np.array([0.04, 0.1, 0.1, 0.3, 0.3, 0.45, 0.7, 0.9])
    >>> bias = paired_t_test(realised, estimated, Design(8))
    >>> round(bias.t(), 6), round(bias.above_zero_p(), 6)  # R: t.test, paired, "greater"
    (0.540256, 0.302887)
    """
    return Mean.of(linearised_mean(realised - estimated, design), design)


@dataclass(frozen=True, eq=False)
class Accuracy:
    """How near the estimates are to the realised values. Intervals are by the delta method."""

    realised: Floats
    estimated: Floats
    design: Design

    @cached_property
    def _means(self) -> tuple[Linearised, Linearised]:
        return self._mean(self.realised), self._mean(self.estimated)

    @cached_property
    def _squared_error(self) -> Linearised:
        return self._mean((self.realised - self.estimated) ** 2)

    def _mean(self, values: Floats) -> Linearised:
        return linearised_mean(values, self.design)

    def _with_interval(self, statistic: Linearised, **limits: float) -> Estimate:
        return Mean.of(statistic, self.design).estimate(**limits)

    def mean_realised(self) -> Estimate:
        return self._with_interval(self._means[0])

    def mean_estimated(self) -> float:
        return self._means[1].value

    @cached_property
    def bias(self) -> Mean:
        return paired_t_test(self.realised, self.estimated, self.design)

    def cautious_p(self) -> float:
        """Return the t-test's p-value or, if larger, one that allows for zeros that were not seen.

        A small pool of high LGDs may by chance hold no cure, and then shows too little variance.
        So, like Wilson's interval, this test of our own takes the variance that H0 implies: that
        of the sample once enough of it is set to zero to bring m(R) down to m(E).

        >>> pool = Accuracy(np.array([0.99, 1] * 10), np.full(20, 0.9), Design(20))
        >>> pool.bias.above_zero_p() < 1e-20, round(pool.cautious_p(), 2)  # 0.9 ** 20 is 0.12
        (True, 0.08)
        """
        bias, estimated, p = self.bias, self.mean_estimated(), self.bias.above_zero_p()
        if bias.value <= 0 or estimated <= 0:
            return p
        kept = estimated / (estimated + bias.value)
        variance = kept * bias.variance + estimated * bias.value / self.design.kish_size
        return max(p, replace(bias, variance=variance).above_zero_p())

    def is_swamped(self, plausible: Floats | float, material: float) -> bool:
        """Return whether a few absurd cases leave the t-test blind to all the others.

        One such case gives a T near 1 or −1, whatever the rest show. This rule is our own: the
        cases whose |d| is past the `plausible`, and over half the largest, are one or at most 1%.
        They hold 90% of Σ v d², and move the mean by a `material` share of m(E).

        >>> pool = Accuracy(np.array([0.9] * 99 + [-999]), np.full(100, 0.2), Design(100))
        >>> pool.is_swamped(plausible=2, material=0.05)
        True
        """
        errors, weights = np.abs(self.realised - self.estimated), self.design.weights
        extreme = np.flatnonzero((errors > plausible) & (errors > errors.max(initial=0) / 2))
        if not 0 < self.design.take(extreme).size <= max(1, self.design.size / 100):
            return False
        moved = weights[extreme] * errors[extreme] / weights.sum()
        is_material = moved.sum() >= material * abs(self.mean_estimated())
        return bool(is_material and moved @ errors[extreme] >= 0.9 * self._squared_error.value)

    def ratio(self) -> Estimate:
        """Return m(R) / m(E), which is above 1 if the estimates are too low."""
        if self.mean_estimated() <= 0:
            raise Undefined("reason.mean_estimate_not_positive")
        return self._with_interval(ratio_of(*self._means))

    def shortfall(self) -> Estimate:
        """Return the loss shortfall 1 − m(E) / m(R): the share of the total that was missed."""
        realised, estimated = self._means
        if realised.value <= 0:
            raise Undefined("reason.mean_realised_not_positive")
        covered = ratio_of(estimated, realised)
        return self._with_interval(Linearised(1 - covered.value, -covered.influence))

    def mae(self) -> Estimate:
        """Return the mean absolute error, m(|d|)."""
        return self._with_interval(self._mean(np.abs(self.realised - self.estimated)), floor=0)

    def rmse(self) -> float:
        """Return the root mean squared error, √m(d²). Long tails leave it no reliable interval."""
        return math.sqrt(self._squared_error.value)

    def linearised_r2(self) -> Linearised:
        """Return R² = 1 − m(d²) / m((R − m(R))²).

        Unlike the squared correlation it counts a bias against the model, and so can be negative.
        """
        if not self._means[0].influence.any():
            raise Undefined("reason.realised_all_equal")
        spread = self._mean((self.realised - self._means[0].value) ** 2)
        if not spread.value:
            raise Undefined("reason.realised_all_equal")
        unexplained = ratio_of(self._squared_error, spread)
        return Linearised(1 - unexplained.value, -unexplained.influence)

    def r2(self) -> Estimate:
        return self._with_interval(self.linearised_r2(), ceiling=1)
