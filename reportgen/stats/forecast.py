"""A model's PDs beside the outcomes, and the regressions of the one on the other.

In the formulas, y is a case's outcome (1 for a positive) and p is its PD. O = Σ y, and E = Σ p.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from scipy import special

from reportgen.stats.design import Design
from reportgen.stats.distribution import MIN_PROBABILITY
from reportgen.stats.estimate import Estimate, Undefined, normal, two_sided_p
from reportgen.stats.newton import Diverged, Likelihood, maximise
from reportgen.stats.tally import Tally, tally
from reportgen.stats.types import Bools, Floats, Ints

# These two limits are our own.
NEGLIGIBLE_SHARE = 0.01  # of the cases
NEAR_CERTAIN = 1e-6  # a PD's distance from 0 or 1


@dataclass(frozen=True)
class CalibrationFit:
    """A logistic regression of the outcome on the log-odds of the PD (Cox, 1958).

    The last coefficient is the one of interest: the calibration intercept or slope.
    """

    coefficients: Floats
    variances: Floats
    deviance: float
    design_effect: float  # the mean over the coefficients

    def estimate(self) -> Estimate:
        """Return the last coefficient with its Wald interval."""
        return normal(float(self.coefficients[-1]), float(self.variances[-1]))

    def p_value(self, ideal: float) -> float:
        """Return the two-sided Wald p-value. H0: the last coefficient equals `ideal`."""
        if self.estimate().low is None:
            raise Undefined("reason.too_few_cases")
        return two_sided_p((self.coefficients[-1] - ideal) / math.sqrt(self.variances[-1]))


@dataclass(frozen=True, eq=False)
class Forecast:
    """A tally, together with the model's PD at each of its entries.

    For the grades in Djurovic's slides, statsmodels' GLM gives this intercept and slope:

    >>> pd = np.array([0.7648, 0.5514, 0.2907, 0.1161, 0.0307])
    >>> defaults, cases = np.array([28.0, 24, 17, 20, 3]), np.array([37, 53, 68, 95, 47])
    >>> forecast = Forecast(Tally(pd, defaults, cases - defaults), pd)
    >>> round(forecast.level.estimate().value, 6), round(forecast.slope.estimate().value, 6)
    (0.049545, 0.714923)
    """

    tally: Tally
    pd: Floats

    def part(self, start: int, stop: int) -> "Forecast":
        return Forecast(self.tally.part(start, stop), self.pd[start:stop])

    @cached_property
    def score_cuts(self) -> Ints:
        """The cuts between distinct scores. Entries share a score if its rows differ in PD."""
        return np.flatnonzero(np.diff(self.tally.scores, prepend=np.inf, append=-np.inf))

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
        """The factor by which weights or repeated borrowers multiply the variance of O − E.

        The PDs are first scaled to the observed rate, so that a wrong level is not mistaken for
        dependence between the rows.
        """
        if not self.tally.dependent_rows:
            return 1.0
        scaled = self.pd * (self.observed / self.expected if self.expected else 0)
        return self.tally.design_effect(1 - scaled, -scaled)

    @property
    def effective_counts(self) -> tuple[float, float]:
        """The effective numbers of cases and of positives: each count over the design effect."""
        return self.tally.total / self.design_effect, self.observed / self.design_effect

    @cached_property
    def uncertain(self) -> "Forecast":
        """This forecast without the PDs of 0 and 1, which have no log-odds. R's rms drops them too.

        By a rule of our own, the highest or lowest PD is also dropped if it was all but certain,
        lies far from the next PD, and proved wrong for at most 0.1% of the cases. Such an outlier
        would set the calibration slope by itself.
        """
        inside = (self.pd > MIN_PROBABILITY) & (self.pd < 1 - MIN_PROBABILITY)
        if len(self.pd) > 2:
            ends = (-1, -2, self.tally.positives), (0, 1, self.tally.negatives)
            for end, neighbour, surprises in ends:
                own, other = (min(self.pd[k], 1 - self.pd[k]) for k in (end, neighbour))
                is_lone = 0 < surprises[end] <= NEGLIGIBLE_SHARE / 10 * self.tally.total
                if is_lone and own < NEAR_CERTAIN and own < other / 1000:
                    inside[end] = False
        if inside.all():
            return self
        if not inside.any():
            raise Undefined("reason.all_pds_0_or_1")
        return Forecast(self.tally.only(inside), self.pd[inside])

    def mean(self, on_positives: Floats, on_negatives: Floats) -> Estimate:
        """Return the mean loss and its interval, given each class's loss at each entry."""
        tally = self.tally
        sides = (tally.positives, on_positives), (tally.negatives, on_negatives)
        mean = float(sum(np.einsum("i,i", *side) for side in sides)) / tally.total
        variance = tally.variance(on_positives - mean, on_negatives - mean) / tally.total**2
        return normal(mean, variance, floor=0)

    @cached_property
    def level(self) -> CalibrationFit:
        """The fit of the calibration intercept a in logit P(y = 1) = a + logit(p) (Cox, 1958).

        The slope is held at 1. H0: a = 0. Above 0, the PDs are too low.
        """
        log_odds = special.logit(self.uncertain.pd)
        return self.uncertain._fit(np.ones((len(log_odds), 1)), log_odds, [0.0])

    @cached_property
    def slope(self) -> CalibrationFit:
        """The fit of the calibration slope b in logit P(y = 1) = a + b logit(p) (Cox, 1958).

        H0: b = 1. Below 1, the PDs are too spread out; above 1, they are too alike.
        """
        x = np.ones((len(self.uncertain.pd), 2), order="F")
        x[:, 1] = special.logit(self.uncertain.pd)
        if np.ptp(x[:, 1]) == 0:
            raise Undefined("reason.all_pds_equal")
        return self.uncertain._fit(x, 0.0, [0.0, 1.0])

    def _fit(self, x: Floats, offset: Floats | float, start: list[float]) -> CalibrationFit:
        tally = self.tally
        tally.class_totals()
        try:
            fit = maximise(Likelihood(x, tally.positives, tally.negatives, offset), np.array(start))
        except Diverged:
            raise Undefined("reason.perfect_separation") from None
        variances, effect = np.diag(fit.covariance), 1.0
        if tally.dependent_rows:
            fitted = special.expit(x @ fit.coefficients + offset)
            # The sandwich variance. Each row of `slopes` is one coefficient's change per residual.
            slopes = (x @ fit.covariance).T
            variances = np.array([tally.variance(s * (1 - fitted), -s * fitted) for s in slopes])
            whitened = (x @ np.linalg.cholesky(fit.covariance)).T
            effects = [tally.design_effect(w * (1 - fitted), -w * fitted) for w in whitened]
            effect = float(np.mean(effects))
        return CalibrationFit(fit.coefficients, variances, fit.deviance, effect)


def forecast_by_row(outcome: Bools, grade: Floats, pd: Floats, design: Design) -> Forecast:
    """Return a forecast with an entry for each PD within each grade. Grades are whole numbers."""
    pds, place = np.unique(pd, return_inverse=True)
    pairs = tally(outcome, grade * len(pds) + place, design)
    grades, places = np.divmod(pairs.scores, len(pds))
    return Forecast(replace(pairs, scores=grades), pds[places.astype(int)])
