"""Whether probabilities match what happened: level, slope, scores and tests of fit."""

import math
from dataclasses import dataclass
from functools import cached_property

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


@dataclass(frozen=True)
class Line:
    """A logistic fit of the outcome on the forecast's log-odds."""

    coefficients: Floats
    variances: Floats
    deviance: float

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

    def mean(self, on_positives: Floats, on_negatives: Floats) -> Estimate:
        tally = self.tally
        sides = (tally.positives, on_positives), (tally.negatives, on_negatives)
        mean = float(sum(np.einsum("i,i", *side) for side in sides)) / tally.total
        variance = tally.variance(on_positives - mean, on_negatives - mean) / tally.total**2
        return normal(mean, variance, floor=0)

    @cached_property
    def level(self) -> Line:
        """The shift in log-odds that would put the level right, the slope held at 1."""
        return self._line(np.ones((len(self.pd), 1)), self._log_odds(), [0.0])

    @cached_property
    def slope(self) -> Line:
        x = np.ones((len(self.pd), 2), order="F")
        x[:, 1] = self._log_odds()
        if np.ptp(x[:, 1]) == 0:
            raise Undefined("every probability is the same")
        return self._line(x, 0.0, [0.0, 1.0])

    def _log_odds(self) -> Floats:
        if self.pd.min() <= LEAST_PROBABILITY or self.pd.max() >= 1 - LEAST_PROBABILITY:
            raise Undefined("a probability is 0 or 1")
        return np.asarray(special.logit(self.pd))

    def _line(self, x: Floats, offset: Floats | float, start: list[float]) -> Line:
        tally = self.tally
        tally.class_totals()
        try:
            peak = maximise(
                Likelihood(x, tally.positives, tally.negatives, offset), np.array(start)
            )
        except Diverged:
            raise Undefined("the score separates the classes") from None
        variances = np.diag(peak.covariance)
        if tally.dependent_rows:
            fitted = special.expit(x @ peak.coefficients + offset)
            pulls = (x @ peak.covariance).T
            variances = np.array([tally.variance(p * (1 - fitted), -p * fitted) for p in pulls])
        return Line(peak.coefficients, variances, peak.deviance)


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
    if tally.dependent_rows:
        _require_dozens(tally)
        ratio = forecast.observed / forecast.expected
        variance = tally.variance(1 - ratio * pd, -ratio * pd) / ratio
    root = 1 + (Z95 + Z_POWER) * math.sqrt(variance) / (2 * forecast.expected)
    return 1 - 1 / root**2


def z_test_p(forecast: Forecast) -> float:
    """One-sided: small when the probabilities are too low. Holds under weights and clusters."""
    tally, rate = forecast.tally, forecast.expected_rate
    variance = tally.total * rate * (1 - rate)
    if tally.dependent_rows:
        _require_dozens(tally)
        variance = tally.variance(1 - forecast.pd, -forecast.pd)
    if not variance > 0:
        raise Undefined("the sample shows no variation")
    return float(special.ndtr((forecast.expected - forecast.observed) / math.sqrt(variance)))


def _require_dozens(tally: Tally) -> None:
    assert tally.rows
    rows, cluster = tally.rows, tally.rows.design.cluster
    units = rows.class_sizes[1] if cluster is None else len(np.unique(cluster[rows.outcome]))
    if units < FEWEST_FOR_ROBUST_TEST:
        raise Undefined(
            f"with weights or repeated borrowers it needs {FEWEST_FOR_ROBUST_TEST} positives"
        )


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
    """The likelihood-ratio test of intercept 0 and slope 1 together."""
    forecast.tally.require_independent()
    gain = -forecast.slope.deviance + 2 * forecast.tally.total * log_loss(forecast).value
    return float(special.chdtrc(2, max(gain, 0)))


def spiegelhalter_z(forecast: Forecast) -> float:
    forecast.tally.require_independent()
    pd, lever, weights = forecast.pd, 1 - 2 * forecast.pd, forecast.weights
    variance = float((weights * lever**2 * pd * (1 - pd)).sum())
    if variance == 0:
        raise Undefined("every probability is 0, one half or 1")
    surprise = ((forecast.tally.positives - weights * pd) * lever).sum()
    return float(surprise) / math.sqrt(variance)


@dataclass(frozen=True)
class Grouped:
    """A forecast summed within groups of neighbouring scores."""

    sizes: Floats
    observed: Floats
    expected: Floats

    @classmethod
    def of(cls, forecast: Forecast, cuts: Ints) -> "Grouped":
        weights = forecast.weights
        parts = weights, forecast.tally.positives, weights * forecast.pd
        return cls(*(np.add.reduceat(part, cuts[:-1]) for part in parts))

    def hosmer_lemeshow(self) -> float:
        variances = self.expected * (1 - self.expected / self.sizes)
        if not (variances > 0).all():
            raise Undefined("a group has a probability of 0 or 1")
        return float(((self.observed - self.expected) ** 2 / variances).sum())

    def reliability(self) -> float:
        return float(((self.observed - self.expected) ** 2 / self.sizes).sum() / self.sizes.sum())

    def resolution(self) -> float:
        gaps = self.observed / self.sizes - self.observed.sum() / self.sizes.sum()
        return float(np.average(gaps**2, weights=self.sizes))


def chi_square_p(statistic: float, degrees: int) -> float:
    if degrees < 1:
        raise Undefined("too few groups")
    return float(special.chdtrc(degrees, statistic))
