"""Calibration: whether the predicted probabilities (PDs) match the observed default rates.

In the formulas, y is a case's outcome (1 for a positive), p is its PD, and N is the number of
cases. O = Σ y is the observed number of positives, and E = Σ p is the expected number.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import special

from reportgen.stats import confusion as table
from reportgen.stats.confusion import EVERYONE, confusion
from reportgen.stats.distribution import MIN_PROBABILITY
from reportgen.stats.estimate import Z95, Estimate, Undefined
from reportgen.stats.forecast import NEGLIGIBLE_SHARE, Forecast
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats, Ints

Z_POWER = 0.8416212335729143  # Φ⁻¹(0.8), for a power of 80%
MIN_FOR_ROBUST_TEST = 30  # borrowers with a positive outcome. The floor is our own


def observed_over_expected(forecast: Forecast) -> Estimate:
    """Return O / E, which is above 1 when the PDs are too low.

    The interval is Wilson's (1927) for the observed rate, divided by the mean PD. It is taken at
    the sample size that gives the ratio's delta-method variance, which is our own adaptation: PDs
    that rank well explain part of the binomial variance, and so narrow the interval.
    """
    if forecast.expected == 0:
        raise Undefined("reason.all_pds_0")
    tally, ratio = forecast.tally, forecast.observed / forecast.expected
    variance = tally.variance(1 - ratio * forecast.pd, -ratio * forecast.pd) / tally.total**2
    rate = confusion(tally, 0).wilson(forecast.observed / tally.total, EVERYONE, variance)
    return rate.rescaled(1 / forecast.expected_rate)


def detectable_shortfall(forecast: Forecast) -> float:
    """Return the share by which the PDs must be too low for a test to detect it with 80% power.

    The test is two-sided at 5%. The formula is our own, from the usual square-root approximation:
    the variance of √O does not depend on its mean, so it can be taken where the PDs are right. With
    V = Σ p (1 − p), the shortfall is 1 − 1 / r, where

        √r = 1 + (1.96 + 0.84) √V / 2E
    """
    tally, pd = forecast.tally, forecast.pd
    variance = float((forecast.weights * pd * (1 - pd)).sum())
    if variance == 0:
        raise Undefined("reason.all_pds_0_or_1")
    if _uses_robust_variance(tally):
        ratio = forecast.observed / forecast.expected
        variance = tally.variance(1 - ratio * pd, -ratio * pd) / ratio
    else:
        variance *= forecast.design_effect
    root = 1 + (Z95 + Z_POWER) * math.sqrt(variance) / (2 * forecast.expected)
    return 1 - 1 / root**2


def z_test_p(forecast: Forecast) -> float:
    """Return the one-sided p-value of the z-test, the normal form of the binomial test.

    H0: the PDs are not too low. With P the mean PD, z = (O − E) / √(N P (1 − P)) (BCBS, 2005).
    Under sampling weights or repeated borrowers, the variance is multiplied by the design effect
    or, with enough positives, estimated from the residuals summed by borrower.

    >>> pd = np.array([0.1])
    >>> forecast = Forecast(Tally(pd, np.array([16.0]), np.array([84.0])), pd)
    >>> round(z_test_p(forecast), 5)  # z = (16 − 10) / √9 = 2
    0.02275
    """
    tally, rate = forecast.tally, forecast.expected_rate
    variance = tally.total * rate * (1 - rate) * forecast.design_effect
    if _uses_robust_variance(tally):
        variance = tally.variance(1 - forecast.pd, -forecast.pd)
    if not variance > 0:
        raise Undefined("reason.no_variation")
    return float(special.ndtr((forecast.expected - forecast.observed) / math.sqrt(variance)))


def _uses_robust_variance(tally: Tally) -> bool:
    """Return whether the rows are dependent, with enough positives for a robust variance."""
    if not tally.dependent_rows or math.isnan(confusion(tally, 0).variance(EVERYONE)):
        return False
    return tally.class_designs[0].borrowers >= MIN_FOR_ROBUST_TEST


def brier(forecast: Forecast) -> Estimate:
    """Return the Brier (1950) score, the mean of (p − y)², with a normal interval.

    >>> pd = np.array([0.2])  # one positive and one negative: Rufibach (2010), table 1
    >>> round(brier(Forecast(Tally(pd, np.ones(1), np.ones(1)), pd)).value, 6)
    0.34
    """
    return forecast.mean((1 - forecast.pd) ** 2, forecast.pd**2)


def uncertainty(forecast: Forecast) -> float:
    """Return r (1 − r), the Brier score of giving every case the observed rate r (Murphy, 1973)."""
    rate = table.positive_rate(confusion(forecast.tally, 0)).value
    return rate * (1 - rate)


def brier_skill(forecast: Forecast) -> float:
    """Return 1 − Brier score / uncertainty: 0 is no better than a constant PD, and 1 is perfect."""
    forecast.tally.class_totals()
    return 1 - brier(forecast).value / uncertainty(forecast)


def log_loss(forecast: Forecast) -> Estimate:
    """Return the mean of −ln(the probability given to the outcome that occurred)."""
    pd = forecast.pd.clip(MIN_PROBABILITY, 1 - MIN_PROBABILITY)
    return forecast.mean(-np.log(pd), -np.log1p(-pd))


def joint_p(forecast: Forecast) -> float:
    """Return the p-value of the likelihood-ratio test of calibration (Cox, 1958).

    H0: the intercept is 0 and the slope is 1. The deviance that fitting both saves is chi-square
    with 2 degrees of freedom. Under sampling weights or repeated borrowers it is divided by the
    mean design effect, which is the first-order correction of Rao and Scott (1981).
    """
    fit, tested = forecast.slope, forecast.uncertain
    deviance_saved = -fit.deviance + 2 * tested.tally.total * log_loss(tested).value
    return float(special.chdtrc(2, max(deviance_saved, 0) / fit.design_effect))


def spiegelhalter_z(forecast: Forecast) -> float:
    """Return Spiegelhalter's (1986) z, which is standard normal under H0: every PD is right.

        z = Σ (y − p)(1 − 2p) / √(Σ (1 − 2p)² p (1 − p))

    Under sampling weights or repeated borrowers, the variance is multiplied by the design effect.

    >>> pd = np.array([0.2])  # one positive and one negative: Rufibach (2010), table 1
    >>> round(spiegelhalter_z(Forecast(Tally(pd, np.ones(1), np.ones(1)), pd)), 2)
    1.06
    """
    tally, pd, factor, weights = forecast.tally, forecast.pd, 1 - 2 * forecast.pd, forecast.weights
    variance = float((weights * factor**2 * pd * (1 - pd)).sum())
    if variance == 0:
        raise Undefined("reason.all_pds_0_half_or_1")
    numerator = float(((tally.positives - weights * pd) * factor).sum())
    if tally.dependent_rows:
        scaled = pd * forecast.observed / forecast.expected
        variance *= tally.design_effect(factor * (1 - scaled), -factor * scaled)
    return numerator / math.sqrt(variance)


@dataclass(frozen=True)
class PdGroups:
    """The cases, observed positives and expected positives in each grade or band of PDs."""

    sizes: Floats
    observed: Floats
    expected: Floats
    design_effects: Floats

    @classmethod
    def of(cls, forecast: Forecast, cuts: Ints) -> "PdGroups":
        weights = forecast.weights
        parts = weights, forecast.tally.positives, weights * forecast.pd
        sizes, observed, expected = (np.add.reduceat(part, cuts[:-1]) for part in parts)
        effects = np.ones(len(sizes))
        if rows := forecast.tally.dependent_rows:
            effects = np.array([forecast.part(*ends).design_effect for ends in pairwise(cuts)])
            # A group with few positives understates the clustering, so the sample's is the floor.
            if not rows.design.sampled:
                effects = np.maximum(effects, forecast.design_effect)
        return cls(sizes, observed, expected, effects)

    @cached_property
    def variances(self) -> Floats:
        """The variance of each group's count of positives. It is 0 where the PD is 0 or 1."""
        return self.expected * (1 - self.expected / self.sizes) * self.design_effects

    def hosmer_lemeshow(self) -> float:
        """Return the statistic of Hosmer and Lemeshow (1980), Σ (O − E)² / (E (1 − E / N)).

        H0: every group's PD is right. The sum is over the groups, and each term is divided by its
        group's design effect. Groups with a PD of 0 or 1 have no variance. By our own rule they are
        left out if they hold at most 1% of the cases, and otherwise make the statistic undefined.

        >>> sizes, observed, expected = np.array([[100, 100], [13, 16], [10, 20]])
        >>> PdGroups(sizes, observed, expected, np.ones(2)).hosmer_lemeshow()  # 3² / 9 + 4² / 16
        2.0
        """
        testable = self.variances > 0
        if self.sizes[~testable].sum() > NEGLIGIBLE_SHARE * self.sizes.sum():
            raise Undefined("reason.group_pd_0_or_1")
        gaps = (self.observed - self.expected)[testable]
        return float((gaps**2 / self.variances[testable]).sum())

    def reliability(self) -> float:
        """Return the mean squared gap between a group's PD and its rate (Murphy, 1973)."""
        return float(((self.observed - self.expected) ** 2 / self.sizes).sum() / self.sizes.sum())

    def resolution(self) -> float:
        """Return the mean squared gap between a group's rate and the overall one (Murphy, 1973)."""
        gaps = self.observed / self.sizes - self.observed.sum() / self.sizes.sum()
        return float(np.average(gaps**2, weights=self.sizes))


def chi_square_p(statistic: float, degrees: int) -> float:
    """Return the upper tail of the chi-square distribution with these degrees of freedom."""
    if degrees < 1:
        raise Undefined("reason.too_few_groups")
    return float(special.chdtrc(degrees, statistic))
