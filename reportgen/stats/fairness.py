"""One group against a reference group: their approval rates, scores and calibration.

In the formulas, 1 is the group and 0 the reference. Under sampling weights or repeated borrowers,
n is the effective size: the number of independent cases that would give the same variance.
"""

import math
from dataclasses import dataclass

import numpy as np
from scipy import special

from reportgen.stats.backtest import inversion_p
from reportgen.stats.confusion import Confusion
from reportgen.stats.estimate import Z95, Estimate, Undefined, wilson_ends
from reportgen.stats.forecast import Forecast
from reportgen.stats.influence import Difference
from reportgen.stats.newton import Diverged, Likelihood, maximise
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats

MIN_FOR_LOG_INTERVAL = 10  # approved, and declined, in each group. The floor is our own
TOO_FEW = "reason.too_few_independent_cases"


@dataclass(frozen=True)
class Share:
    """A rate, and its effective size. That is NaN if there are too few borrowers to estimate it."""

    rate: float
    size: float

    @classmethod
    def of(cls, table: Confusion, part: Floats, whole: Floats) -> "Share":
        rate, gradient = table.share(part, whole)
        return cls(rate, table.effective_size(rate, whole, table.variance(gradient)))

    @property
    def ends(self) -> tuple[float, float]:
        low, high = wilson_ends(self.rate, self.size)
        return max(low, 0.0), high


def impact_ratio(group: Share, reference: Share) -> Estimate:
    """Return the adverse impact ratio r1 / r0 of two approval rates.

    Its interval is that of Katz, Baptista, Azen and Pike (1978), on the log scale:

        var(ln ratio) = (1 − r1) / (n1 r1) + (1 − r0) / (n0 r0)

    That is far too narrow where nearly all of a small group are approved. There, the two rates'
    Wilson intervals are combined instead (Donner and Zou, 2012).

    >>> found = impact_ratio(Share(0.45, 200), Share(0.6, 400))  # 0.75 exp(±1.96 × 0.088192)
    >>> round(found.value, 4), round(found.low, 4), round(found.high, 4)
    (0.75, 0.6309, 0.8915)
    """
    if not reference.rate:
        raise Undefined("reason.reference_all_declined")
    ratio, both = group.rate / reference.rate, (group, reference)
    if math.isnan(group.size + reference.size):
        return Estimate(ratio, reason=TOO_FEW)
    if min(round(s.size * min(s.rate, 1 - s.rate), 6) for s in both) >= MIN_FOR_LOG_INTERVAL:
        factor = math.exp(Z95 * math.sqrt(sum((1 - s.rate) / (s.size * s.rate) for s in both)))
        return Estimate(ratio, ratio / factor, ratio * factor)
    low = _lowest_ratio(group, reference) if group.rate else 0.0
    return Estimate(ratio, low, 1 / _lowest_ratio(reference, group))


def _lowest_ratio(top: Share, bottom: Share) -> float:
    """Return the lower root R of (r1 − R r0)² = (r1 − low1)² + R² (high0 − r0)²."""
    low, high, product = top.ends[0], bottom.ends[1], top.rate * bottom.rate
    first, last = high * (2 * bottom.rate - high), low * (2 * top.rate - low)
    return last / (product + math.sqrt(max(product**2 - first * last, 0)))


def rate_gap(group: Share, reference: Share) -> Estimate:
    """Return r1 − r0, with Newcombe's (1998) interval from the two rates' Wilson intervals.

    >>> found = rate_gap(Share(56 / 70, 70), Share(48 / 80, 80))  # the paper's first example
    >>> round(found.low, 4), round(found.high, 4)
    (0.0524, 0.3339)
    """
    gap = group.rate - reference.rate
    if math.isnan(group.size + reference.size):
        return Estimate(gap, reason=TOO_FEW)
    below = math.hypot(group.rate - group.ends[0], reference.ends[1] - reference.rate)
    above = math.hypot(group.ends[1] - group.rate, reference.rate - reference.ends[0])
    return Estimate(gap, gap - below, gap + above)


def equal_rates_p(group: Share, reference: Share) -> float:
    """Return twice the smaller tail of Fisher's (1935) exact test. H0: r1 = r0."""
    if math.isnan(group.size + reference.size):
        raise Undefined(TOO_FEW)
    higher, lower = sorted((group, reference), key=lambda share: -share.rate)
    counts = [(round(each.size), round(each.size * each.rate)) for each in (higher, lower)]
    return min(2 * inversion_p(*counts), 1.0)


def standardised_difference(*sides: tuple[Tally, Floats]) -> Difference:
    """Return SMD = (mean1 − mean0) / pooled SD, given each tally with a value for each entry.

    Its variance is 1 / n1 + 1 / n0 + SMD² / 2(n1 + n0) (Hedges and Olkin, 1985).
    """
    if min(values.min() for _, values in sides) == max(values.max() for _, values in sides):
        raise Undefined("reason.no_variation")
    unit = max(np.abs(values).max() for _, values in sides)  # so that no square overflows
    means, squares, sizes = [], 0.0, []
    for tally, values in sides:
        weights = tally.positives + tally.negatives
        means.append(float(np.average(values / unit, weights=weights)))
        deviations = values / unit - means[-1]
        squares += float(weights @ deviations**2)
        sizes.append(_effective_size(tally, deviations))
    cases = sum(_cases(tally) for tally, _ in sides)
    if squares < 1e-28 or cases <= 2:
        raise Undefined("reason.no_variation")
    pooled = squares / sum(tally.total for tally, _ in sides) * cases / (cases - 2)
    smd = (means[0] - means[1]) / math.sqrt(pooled)
    return Difference(smd, 1 / sizes[0] + 1 / sizes[1] + smd**2 / (2 * sum(sizes)))


def _cases(tally: Tally) -> float:
    return rows.design.size if (rows := tally.dependent_rows) else tally.total


def _effective_size(tally: Tally, deviations: Floats) -> float:
    """Return the number of independent cases that would give a mean the same variance."""
    if (rows := tally.dependent_rows) is None:
        return tally.total
    spread = float((tally.positives + tally.negatives) @ deviations**2)
    variance = tally.variance(deviations, deviations)
    return rows.design.kish_size if variance < 1e-28 else tally.total * spread / variance


def group_coefficient(group: Forecast, reference: Forecast) -> Difference:
    """Return c in logit P(y = 1) = a + b logit(PD) + c × group, with Wald's variance.

    H0: c = 0, so that a PD means the same in both. Below 0, the group defaults less than the
    reference at the same PD. Under sampling weights or repeated borrowers the variance is the
    sandwich estimate. Where all PDs are equal, b is left out.
    """
    both = group.uncertain, reference.uncertain
    for each in both:
        each.tally.class_totals()
    log_odds = special.logit(np.concatenate([each.pd for each in both]))
    in_group = np.arange(len(log_odds)) < len(both[0].pd)
    slope = [log_odds - log_odds.mean()] if np.ptp(log_odds) else []
    x = np.array([np.ones(len(log_odds)), *slope, in_group]).T
    positives = np.concatenate([each.tally.positives for each in both])
    negatives = np.concatenate([each.tally.negatives for each in both])
    try:
        fit = maximise(Likelihood(x, positives, negatives), np.zeros(x.shape[1]))
    except Diverged:
        raise Undefined("reason.group_and_pd_inseparable") from None
    variance = float(fit.covariance[-1, -1])
    if any(each.tally.dependent_rows for each in both):
        fitted, per_residual = special.expit(x @ fit.coefficients), x @ fit.covariance[-1]
        on_positives, on_negatives = per_residual * (1 - fitted), -per_residual * fitted
        variance = sum(
            each.tally.variance(on_positives[own], on_negatives[own])
            for each, own in zip(both, (in_group, ~in_group), strict=True)
        )
    return Difference(float(fit.coefficients[-1]), variance)
