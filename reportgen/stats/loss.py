"""Expected against realised loss, and the split of the gap among defaults, EAD and LGD.

In the formulas a case has the PD p, the estimated LGD l and the estimated EAD x. If it defaults,
y is 1, and its realised LGD and EAD are L and X.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.stats.amounts import Mean, paired_t_test
from reportgen.stats.design import Design
from reportgen.stats.estimate import Z95, Estimate, Undefined, normal
from reportgen.stats.influence import Linearised, linearised_mean, ratio_of
from reportgen.stats.types import Bools, Floats, Ints

MIN_FOR_AN_INTERVAL = 10  # defaulters. Our own floor: fewer say too little about a large loss


@dataclass(frozen=True, eq=False)
class Losses:
    """Each case's estimates, and what it lost. The effects add up to the loss less the EL.

    An open workout, whose L or X is NaN, is held at its estimate. So its default counts in full,
    and it adds nothing to the effect of the factor that is not yet known.

    >>> book = Losses(
    ...     pd=np.array([0.1, 0.2]), lgd=np.array([0.4, 0.5]), ead=np.array([100.0, 200]),
    ...     defaulted=np.array([False, True]), realised_lgd=np.array([0, 0.3]),
    ...     realised_ead=np.array([0, 220.0]), design=Design(2),
    ... )
    >>> [round(book.total(each)) for each in (book.expected, book.default_effect, book.realised)]
    [24, 76, 66]
    """

    pd: Floats
    lgd: Floats
    ead: Floats
    defaulted: Bools
    realised_lgd: Floats  # both are 0 where there is no default
    realised_ead: Floats
    design: Design

    def take(self, rows: Ints | Bools) -> "Losses":
        estimates = self.pd[rows], self.lgd[rows], self.ead[rows]
        outcomes = self.defaulted[rows], self.realised_lgd[rows], self.realised_ead[rows]
        return Losses(*estimates, *outcomes, self.design.take(rows))

    @cached_property
    def expected(self) -> Floats:
        """p l x"""
        return self.pd * self.lgd * self.ead

    @cached_property
    def realised(self) -> Floats:
        """y L X"""
        return self._held_lgd * self.held_ead

    @property
    def default_effect(self) -> Floats:
        """(y − p) l x. Defaults come first, because no other case has an L or an X."""
        return self.defaulted * self.lgd * self.ead - self.expected

    @property
    def ead_effect(self) -> Floats:
        """y l (X − x)"""
        return self.lgd * (self.held_ead - self.defaulted * self.ead)

    @property
    def lgd_effect(self) -> Floats:
        """y (L − l) X"""
        return (self._held_lgd - self.lgd) * self.held_ead

    @property
    def without_recovery(self) -> Floats:
        """The loss if each default that has no realised LGD loses its whole EAD."""
        unknown = np.isnan(self.realised_lgd)
        return np.where(unknown, np.maximum(self.lgd, 1) * self.held_ead, self.realised)

    @cached_property
    def is_open(self) -> Bools:
        """Where the loss is not yet known. With an EAD of 0 it is 0, whatever the LGD."""
        unknown = np.isnan(self.realised_lgd * self.realised_ead)
        return np.asarray(unknown & (self.realised_ead != 0))

    @cached_property
    def held_ead(self) -> Floats:
        return np.where(np.isnan(self.realised_ead), self.ead, self.realised_ead)

    @cached_property
    def _held_lgd(self) -> Floats:
        return np.where(np.isnan(self.realised_lgd), self.lgd, self.realised_lgd)

    @cached_property
    def defaulters(self) -> float:
        return self.design.take(self.defaulted).borrowers

    def total(self, amounts: Floats) -> float:
        return float(self.design.weights @ amounts)

    def over_expected(self, amounts: Floats, is_skewed: bool = True) -> Estimate:
        """Return the total of these amounts as a multiple of the EL.

        Errors of EAD and LGD fall on both sides, and a correction for the skewness that a sample
        of them shows by chance would make the interval worse.
        """
        if not self.total(self.expected):
            raise Undefined("reason.no_expected_loss")
        ratio = ratio_of(linearised_mean(amounts, self.design), self._mean_expected)
        if self.defaulters < MIN_FOR_AN_INTERVAL:
            return Estimate(ratio.value, reason="reason.too_few_defaults")
        if is_skewed:
            return skew_corrected(ratio, self.design)
        return replace(Mean.of(ratio, self.design), degrees=self.defaulters - 1).estimate()

    def estimate(self, amounts: Floats, is_skewed: bool = True) -> Estimate:
        """Return the total of these amounts, with an interval that takes the EL as given."""
        if not (expected := self.total(self.expected)):
            return Estimate(self.total(amounts), reason="reason.no_expected_loss")
        found = self.over_expected(amounts, is_skewed).rescaled(expected)
        return replace(found, value=self.total(amounts))

    def too_low_p(self, realised: Floats) -> float:
        """Return the p-value of the paired t-test on each case's loss. H0: EL is not too low."""
        return paired_t_test(realised, self.expected, self.design).above_zero_p()

    @cached_property
    def _mean_expected(self) -> Linearised:
        return linearised_mean(self.expected, self.design)


def skew_corrected(statistic: Linearised, design: Design) -> Estimate:
    """Return a statistic with the 95% interval of Hall (1992), which allows for its skewness.

    A few large losses make up most of a total, and a sample that misses them has both a low total
    and a low standard error s. With k the statistic's skewness, the ends are

        value − s g(±1.96),  where g(z) = 3 (∛(1 + k (z − k / 6)) − 1) / k
    """
    variance = design.variance(statistic.influence)
    if (plain := normal(statistic.value, variance)).low is None:
        return plain
    error = math.sqrt(variance)
    totals = statistic.influence / error
    if design.independent:
        skewness = float(design.weights @ (totals * totals * totals))
    else:
        totals = totals * design.weights
        if design.cluster is not None:
            totals = np.bincount(design.cluster, totals).astype(float)
        skewness = float(totals @ (totals * totals))

    def end(z: float) -> float:
        # This form of g is the same function, and holds at k = 0 too.
        root = math.cbrt(1 + skewness * (z - skewness / 6))
        return statistic.value - error * 3 * (z - skewness / 6) / (root**2 + root + 1)

    return Estimate(statistic.value, end(Z95), end(-Z95))
