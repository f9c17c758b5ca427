"""The tests of a segment, on cases that had no part in choosing it.

Each case has its outcome y, and the probability q that the whole sample's curve gives it. Under
sampling weights or repeated borrowers, the design effect is the segment's own or else
`least_effect`, because a segment with few positives can understate it.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from reportgen.stats.backtest import binomial_p
from reportgen.stats.design import Design
from reportgen.stats.distribution import expit, logit
from reportgen.stats.estimate import Undefined
from reportgen.stats.newton import Diverged, Likelihood, maximise
from reportgen.stats.types import Bools, Floats
from reportgen.stats.weak_segments.cases import Cases, design_effect

MIN_FOR_RANKING = 5  # effective cases of each class
LEAST_LEFT = 0.15  # nothing is left where a segment has a PD to itself


def share_left(inside: Bools, cases: Cases) -> float:
    """Return the share of a segment's excess, and of its variance, that the fitted curve leaves.

    It is 1 − R² in the regression of the segment's indicator on a constant and the log-odds, with
    weights q (1 − q). So it is near 1 for a small segment whose PDs are ordinary.
    """
    weights = cases.design.weights * cases.expected * (1 - cases.expected)
    centred = cases.log_odds - np.average(cases.log_odds, weights=weights)
    own, squares = weights[inside].sum(), max(float(weights @ centred**2), 1e-9 * weights.sum())
    by_slope = (weights[inside] @ centred[inside]) ** 2 / (own * squares)
    return max(float(1 - own / weights.sum() - by_slope), LEAST_LEFT)


def level_p(
    outcome: Bools, q: Floats, design: Design, side: int, least_effect: float = 1, left: float = 1
) -> float:
    """Return the one-sided binomial p-value of a segment's level.

    H0: its rate is the mean of q. The alternative is a higher rate if `side` is 1, and a lower one
    if it is -1. The counts are divided by the design effect, and by the share of the variance that
    is `left` once q has been fitted.

    >>> round(level_p(np.arange(400) < 35, np.full(400, 0.05), Design(400), 1), 8)
    0.00110318
    """
    weights = design.weights
    size, observed, rate = float(weights.sum()), float(weights @ outcome), design.mean(q)
    effect = _effect(design, outcome - q * (observed / (size * rate) or 1), least_effect) * left
    if side < 0:
        observed, rate = float(weights @ ~outcome), 1 - rate
    return binomial_p(size / effect, observed / effect, rate)


@dataclass(frozen=True)
class RankingTest:
    """The score test of the slope b in logit P(y = 1) = a + b logit(q) (Cox, 1958).

    H0: b = 1, whatever the level a. The log-odds x are shifted until Σ q = Σ y. With v = q (1 − q)
    and c = x − Σ v x / Σ v, the score is U = Σ c (y − q), and the information is I = Σ v c².
    """

    shift: float
    score: float
    information: float
    design_effect: float

    @classmethod
    def of(
        cls, outcome: Bools, q: Floats, design: Design, least_effect: float = 1
    ) -> "RankingTest":
        weights, log_odds = design.weights, logit(q)
        positives, negatives = weights * outcome, weights * ~outcome
        if min(positives.sum(), negatives.sum()) < MIN_FOR_RANKING * least_effect:
            raise Undefined("reason.too_few_cases")
        if np.ptp(log_odds) < 1e-6:
            raise Undefined("reason.all_pds_equal")
        likelihood = Likelihood(np.ones((len(q), 1)), positives, negatives, log_odds)
        try:
            shift = float(maximise(likelihood, np.zeros(1)).coefficients[0])
        except Diverged:
            raise Undefined("reason.perfect_separation") from None
        shifted = expit(log_odds + shift)
        variances = weights * shifted * (1 - shifted)
        centred = log_odds - np.average(log_odds, weights=variances)
        terms = centred * (outcome - shifted)
        effect = _effect(design, terms, least_effect)
        return cls(shift, float(weights @ terms), float(variances @ centred**2), effect)

    @property
    def z(self) -> float:
        return self.score / math.sqrt(self.information * self.design_effect)

    @property
    def p_value(self) -> float:
        """One-sided, and small where the slope is below 1."""
        return float(special.ndtr(self.z))

    @property
    def slope(self) -> float:
        """The estimate of b after one step of Newton's method."""
        return 1 + self.score / self.information


def _effect(design: Design, residuals: Floats, least: float) -> float:
    if math.isnan(effect := design_effect(design, residuals)):
        raise Undefined("reason.too_few_independent_cases")
    return max(effect, least)
