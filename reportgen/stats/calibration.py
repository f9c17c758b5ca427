"""Whether probabilities match what happened: level, slope, scores and tests of fit."""

import math
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from scipy import special

from reportgen.stats import confusion as table
from reportgen.stats.confusion import EVERYONE, confusion
from reportgen.stats.distribution import LEAST_PROBABILITY
from reportgen.stats.estimate import Z95, Estimate, Undefined, normal, two_sided_p
from reportgen.stats.newton import Diverged, Likelihood, maximise
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats, Ints

Z_POWER = 0.8416212335729143  # for a power of 80%
FEWEST_FOR_ROBUST_TEST = 30
NEGLIGIBLE_SHARE = 0.01
AS_GOOD_AS_CERTAIN = 1e-6  # from 0 or 1


@dataclass(frozen=True)
class Line:
    """A logistic fit of the outcome on the forecast's log-odds."""

    coefficients: Floats
    variances: Floats
    deviance: float
    design_effect: float  # the mean over the coefficients

    def estimate(self) -> Estimate:
        return normal(float(self.coefficients[-1]), float(self.variances[-1]))

    def p_value(self, ideal: float) -> float:
        if self.estimate().low is None:
            raise Undefined("too few cases")
        return two_sided_p((self.coefficients[-1] - ideal) / math.sqrt(self.variances[-1]))


@dataclass(frozen=True, eq=False)
class Forecast:
    """A tally with the probability that the model gives at each entry."""

    tally: Tally
    pd: Floats

    def part(self, start: int, stop: int) -> "Forecast":
        return Forecast(self.tally.part(start, stop), self.pd[start:stop])

    @property
    def weights(self) -> Floats:
        return self.tally.positives + self.tally.negatives

    @property
    def observed(self) -> float:
        return float(self.tally.tp[-1])

    @cached_property
    def expected(self) -> float:
        return float((self.weights * self.pd).sum())

    @property
    def expected_rate(self) -> float:
        return min(self.expected / self.tally.total, 1.0)

    @cached_property
    def design_effect(self) -> float:
        """That of the count of positives, beyond what the probabilities explain."""
        if not self.tally.dependent_rows:
            return 1.0
        scaled = self.pd * (self.observed / self.expected if self.expected else 0)
        return self.tally.design_effect(1 - scaled, -scaled)

    @property
    def effective_counts(self) -> tuple[float, float]:
        """The independent cases, and the positives among them, that would say as much."""
        return self.tally.total / self.design_effect, self.observed / self.design_effect

    @cached_property
    def uncertain(self) -> "Forecast":
        """Without the probabilities of 0 and 1, which have no log-odds.

        A lone case that was as good as certain and went the other way is left out too. Its
        log-odds would lie so far from the rest that it alone would set the slope.
        """
        inside = (self.pd > LEAST_PROBABILITY) & (self.pd < 1 - LEAST_PROBABILITY)
        if len(self.pd) > 2:
            ends = (-1, -2, self.tally.positives), (0, 1, self.tally.negatives)
            for end, neighbour, surprises in ends:
                own, other = (min(self.pd[k], 1 - self.pd[k]) for k in (end, neighbour))
                is_lone = 0 < surprises[end] <= NEGLIGIBLE_SHARE / 10 * self.tally.total
                if is_lone and own < AS_GOOD_AS_CERTAIN and own < other / 1000:
                    inside[end] = False
        if inside.all():
            return self
        if not inside.any():
            raise Undefined("every probability is 0 or 1")
        return Forecast(self.tally.only(inside), self.pd[inside])

    def mean(self, on_positives: Floats, on_negatives: Floats) -> Estimate:
        tally = self.tally
        sides = (tally.positives, on_positives), (tally.negatives, on_negatives)
        mean = float(sum(np.einsum("i,i", *side) for side in sides)) / tally.total
        variance = tally.variance(on_positives - mean, on_negatives - mean) / tally.total**2
        return normal(mean, variance, floor=0)

    @cached_property
    def level(self) -> Line:
        """The shift in log-odds that would put the level right, the slope held at 1."""
        log_odds = special.logit(self.uncertain.pd)
        return self.uncertain._line(np.ones((len(log_odds), 1)), log_odds, [0.0])

    @cached_property
    def slope(self) -> Line:
        x = np.ones((len(self.uncertain.pd), 2), order="F")
        x[:, 1] = special.logit(self.uncertain.pd)
        if np.ptp(x[:, 1]) == 0:
            raise Undefined("every probability is the same")
        return self.uncertain._line(x, 0.0, [0.0, 1.0])

    def _line(self, x: Floats, offset: Floats | float, start: list[float]) -> Line:
        tally = self.tally
        tally.class_totals()
        try:
            peak = maximise(
                Likelihood(x, tally.positives, tally.negatives, offset), np.array(start)
            )
        except Diverged:
            raise Undefined("the score separates the classes") from None
        variances, effect = np.diag(peak.covariance), 1.0
        if tally.dependent_rows:
            fitted = special.expit(x @ peak.coefficients + offset)

            pulls = (x @ peak.covariance).T
            variances = np.array([tally.variance(p * (1 - fitted), -p * fitted) for p in pulls])
            whitened = (x @ np.linalg.cholesky(peak.covariance)).T
            effects = [tally.design_effect(p * (1 - fitted), -p * fitted) for p in whitened]
            effect = float(np.mean(effects))
        return Line(peak.coefficients, variances, peak.deviance, effect)


def observed_over_expected(forecast: Forecast) -> Estimate:
    """Wilson's interval for the observed rate, narrowed for what the forecast explains."""
    if forecast.expected == 0:
        raise Undefined("every probability is 0")
    tally, ratio = forecast.tally, forecast.observed / forecast.expected
    variance = tally.variance(1 - ratio * forecast.pd, -ratio * forecast.pd) / tally.total**2
    rate = confusion(tally, 0).wilson(forecast.observed / tally.total, EVERYONE, variance)
    return rate.rescaled(1 / forecast.expected_rate)


def detectable_shortfall(forecast: Forecast) -> float:
    """By what share probabilities must be too low for this sample to show it four times in five.

    The square root of a count has a variance that does not depend on its mean, so the answer
    follows from the variance that the count would have if the probabilities were right.
    """
    tally, pd = forecast.tally, forecast.pd
    variance = float((forecast.weights * pd * (1 - pd)).sum())
    if variance == 0:
        raise Undefined("every probability is 0 or 1")
    if _has_dozens_of_dependent_positives(tally):
        ratio = forecast.observed / forecast.expected
        variance = tally.variance(1 - ratio * pd, -ratio * pd) / ratio
    else:
        variance *= forecast.design_effect
    root = 1 + (Z95 + Z_POWER) * math.sqrt(variance) / (2 * forecast.expected)
    return 1 - 1 / root**2


def z_test_p(forecast: Forecast) -> float:
    """One-sided: small when the probabilities are too low. Holds under weights and clusters."""
    tally, rate = forecast.tally, forecast.expected_rate
    variance = tally.total * rate * (1 - rate) * forecast.design_effect
    if _has_dozens_of_dependent_positives(tally):
        variance = tally.variance(1 - forecast.pd, -forecast.pd)
    if not variance > 0:
        raise Undefined("the sample shows no variation")
    return float(special.ndtr((forecast.expected - forecast.observed) / math.sqrt(variance)))


def _has_dozens_of_dependent_positives(tally: Tally) -> bool:
    """Whether the residuals, summed by borrower, are a sound guide to their own variance."""
    if not tally.dependent_rows or math.isnan(confusion(tally, 0).variance(EVERYONE)):
        return False
    return tally.class_designs[0].borrowers >= FEWEST_FOR_ROBUST_TEST


def brier(forecast: Forecast) -> Estimate:
    return forecast.mean((1 - forecast.pd) ** 2, forecast.pd**2)


def uncertainty(forecast: Forecast) -> float:
    rate = table.positive_rate(confusion(forecast.tally, 0)).value
    return rate * (1 - rate)


def brier_skill(forecast: Forecast) -> float:
    forecast.tally.class_totals()
    return 1 - brier(forecast).value / uncertainty(forecast)


def log_loss(forecast: Forecast) -> Estimate:
    pd = forecast.pd.clip(LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)
    return forecast.mean(-np.log(pd), -np.log1p(-pd))


def joint_p(forecast: Forecast) -> float:
    """The likelihood-ratio test of intercept 0 and slope 1 together.

    Under weights or repeated borrowers it takes Rao and Scott's first-order correction.
    """
    line, fitted = forecast.slope, forecast.uncertain
    gain = -line.deviance + 2 * fitted.tally.total * log_loss(fitted).value
    return float(special.chdtrc(2, max(gain, 0) / line.design_effect))


def spiegelhalter_z(forecast: Forecast) -> float:
    tally, pd, lever, weights = forecast.tally, forecast.pd, 1 - 2 * forecast.pd, forecast.weights
    variance = float((weights * lever**2 * pd * (1 - pd)).sum())
    if variance == 0:
        raise Undefined("every probability is 0, one half or 1")
    surprise = float(((tally.positives - weights * pd) * lever).sum())
    if tally.dependent_rows:
        scaled = pd * forecast.observed / forecast.expected
        variance *= tally.design_effect(lever * (1 - scaled), -lever * scaled)
    return surprise / math.sqrt(variance)


@dataclass(frozen=True)
class Grouped:
    """A forecast summed within groups of neighbouring scores."""

    sizes: Floats
    observed: Floats
    expected: Floats
    design_effects: Floats

    @classmethod
    def of(cls, forecast: Forecast, cuts: Ints) -> "Grouped":
        weights = forecast.weights
        parts = weights, forecast.tally.positives, weights * forecast.pd
        sizes, observed, expected = (np.add.reduceat(part, cuts[:-1]) for part in parts)
        effects = np.ones(len(sizes))
        if rows := forecast.tally.dependent_rows:
            effects = np.array([forecast.part(*ends).design_effect for ends in pairwise(cuts)])
            if not rows.design.sampled:  # a group with few positives shows too little clustering
                effects = np.maximum(effects, forecast.design_effect)
        return cls(sizes, observed, expected, effects)

    @cached_property
    def variances(self) -> Floats:
        """Of each group's count of positives. It is 0 where the probability is 0 or 1."""
        return self.expected * (1 - self.expected / self.sizes) * self.design_effects

    def hosmer_lemeshow(self) -> float:
        """A stray case with a probability of 0 or 1 is left out. Many leave it undefined."""
        testable = self.variances > 0
        if self.sizes[~testable].sum() > NEGLIGIBLE_SHARE * self.sizes.sum():
            raise Undefined("a group has a probability of 0 or 1")
        gaps = (self.observed - self.expected)[testable]
        return float((gaps**2 / self.variances[testable]).sum())

    def reliability(self) -> float:
        return float(((self.observed - self.expected) ** 2 / self.sizes).sum() / self.sizes.sum())

    def resolution(self) -> float:
        gaps = self.observed / self.sizes - self.observed.sum() / self.sizes.sum()
        return float(np.average(gaps**2, weights=self.sizes))


def chi_square_p(statistic: float, degrees: int) -> float:
    if degrees < 1:
        raise Undefined("too few groups")
    return float(special.chdtrc(degrees, statistic))
