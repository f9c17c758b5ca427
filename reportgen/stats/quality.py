"""Data quality: outlying values, copied rows, collinear inputs and risk that is out of order."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import special

from reportgen.stats.cuts import at_thresholds
from reportgen.stats.estimate import Undefined, bonferroni
from reportgen.stats.precision import NOISE
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats, Ints

FENCE = 3  # interquartile ranges beyond a quartile
SINGULAR = 1e-10  # an eigenvalue of a correlation matrix that is zero but for rounding
CLEAR_TREND, SIGN_OF_A_BEND = 2.58, 1.0  # in standard errors of the baseline. These are our own


@dataclass(frozen=True)
class Spread:
    """The weight of a column's values that stand out in some way."""

    commonest: float
    outside: float  # of the baseline's range, or of its levels
    outlying: float | None  # None for labels, and where the baseline's quartiles are equal
    coincidence: float  # the chance that two of the values are equal


def spread_of_numbers(values: Tally, baseline: Tally) -> Spread:
    """Return the spread of a sample's values against the baseline's.

    An outlier lies over 3 interquartile ranges beyond a quartile of the baseline, which is
    "far out" in Tukey (1977).
    """
    if not len(values.scores) or not len(baseline.scores):
        return Spread(0, values.total, None, 1)

    def beyond(low: float, high: float) -> float:
        # The margin keeps a value on a limit inside it, even if it was stored as a 32-bit float.
        limits = np.array([high + NOISE * abs(high), low - NOISE * abs(low)])
        above = at_thresholds(values.scores, limits[:1], inclusive=False)[0]
        within = at_thresholds(values.scores, limits[1:], inclusive=True)[0]
        return float(values.flagged[above] + (values.flagged[-1] - values.flagged[within]))

    upper, lower = _quartiles(baseline)
    reach, weights = FENCE * (upper - lower), values.positives + values.negatives
    return Spread(
        commonest=float(weights.max()),
        outside=beyond(baseline.scores[-1], baseline.scores[0]),
        outlying=beyond(lower - reach, upper + reach) if reach else None,
        coincidence=coincidence(weights),
    )


def _quartiles(values: Tally) -> Floats:
    """Return the upper and lower quartiles. Without sampling weights they are R's default ones."""
    shares, running = np.array([0.25, 0.75]), values.flagged[1:]
    if values.rows is not None and values.rows.design.sampled:
        ranks = shares * values.total * (1 - 1e-12)
        return np.asarray(values.scores[np.searchsorted(running, ranks)])
    ranks = shares * (values.total - 1)
    first, second = (
        values.scores[np.searchsorted(running, rounded(ranks), side="right")]
        for rounded in (np.floor, np.ceil)
    )
    return np.asarray(first + ranks % 1 * (second - first))


def coincidence(weights: Floats) -> float:
    """Return the chance that two cases share a value: the sum of the values' squared shares."""
    return float(weights @ weights / weights.sum() ** 2) if weights.any() else 1.0


def mixed_in(hashes: NDArray[np.uint64], columns: Iterable[Floats | Ints]) -> None:
    """Add these columns to each row's 64-bit hash, in place. All missing values count as equal."""
    for column in columns:
        values = column + 0.0  # turns -0.0 into 0.0
        values[np.isnan(values)] = np.nan
        hashes ^= values.astype(float, copy=False).view(np.uint64)
        for multiplier in (0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93):
            hashes ^= hashes >> np.uint64(32)
            hashes *= np.uint64(multiplier)


def copies(keys: NDArray[np.uint64] | Ints) -> tuple[int, NDArray[np.uint64] | Ints]:
    """Return the number of keys that repeat an earlier one, and the distinct keys that repeat."""
    ordered = np.sort(keys)
    repeats = ordered[1:][ordered[1:] == ordered[:-1]]
    return len(repeats), repeats[np.append(True, repeats[1:] != repeats[:-1])[: len(repeats)]]


def variance_inflation(x: Floats, weights: Floats, inputs: Sequence[slice]) -> list[float]:
    """Return the variance inflation factor of each input, which is a range of the columns of `x`.

    With R the columns' correlation matrix, the VIF of a single column is its entry on the diagonal
    of R⁻¹, or 1 / (1 − R²) for its regression on the others. An input of k columns has the k-th
    root of det(its block of R) × det(its block of R⁻¹), the generalised VIF of Fox and Monette
    (1992). It is infinite for an input that the others determine exactly. No column may be
    constant.

    >>> x = np.array([[1.0, 1], [2, 3], [3, 2], [4, 4]])  # their correlation is 0.8
    >>> round(variance_inflation(x, np.ones(4), [slice(0, 1), slice(1, 2)])[0], 4)  # 1 / 0.36
    2.7778
    """
    centred = x - weights @ x / weights.sum()
    centred /= np.ptp(x, axis=0)  # or tiny values underflow
    centred *= np.sqrt(weights)[:, None]
    centred /= np.linalg.norm(centred, axis=0)
    correlation = centred.T @ centred
    values, vectors = np.linalg.eigh(correlation)
    null = values < SINGULAR
    is_dependent = np.abs(vectors[:, null]).max(axis=1, initial=0) > 1e-4
    inverse = vectors[:, ~null] / values[~null] @ vectors[:, ~null].T

    def factor(own: slice) -> float:
        logs = [np.linalg.slogdet(each[own, own])[1] for each in (correlation, inverse)]
        return max(float(np.exp(sum(logs) / (own.stop - own.start))), 1.0)

    return [np.inf if is_dependent[own].any() else factor(own) for own in inputs]


@dataclass(frozen=True)
class Reversal:
    """The two bins whose risk runs most clearly against a feature's trend."""

    p_value: float
    lower: int  # the bin of the lower values
    upper: int
    rises: bool  # whether the baseline's risk rises with the feature


def worst_reversal(baseline: Floats, later: Floats) -> Reversal:
    """Test whether a later sample's risk runs against the trend that the baseline has.

    Each argument has a row of (negatives, positives) for each bin, in the order of the feature.
    The baseline's trend is the sign of the test of Armitage (1955), which must be clear at 1%.
    H0, for a pair of bins: their later log odds ratio follows the trend, or is no further against
    it than the baseline's. Both parts must be rejected, so a pair's p-value is the larger of two
    one-sided normal tests. A count n is taken as n + ½, with variance 1 / (n + ½) for its logarithm
    (Haldane, 1956). A pair in which the baseline itself bends the other way is not tested. The
    p-value is the least among the pairs, times their number. The combination is our own.
    """
    if len(baseline) < 2 or abs(trend := _trend(baseline)) < CLEAR_TREND:
        raise Undefined("reason.no_trend")
    if not later.sum(axis=0).all():
        raise Undefined("reason.no_negatives" if later[:, 1].any() else "reason.no_positives")
    lower, upper = np.triu_indices(len(baseline), 1)

    def against_the_trend(counts: Floats) -> tuple[Floats, Floats]:
        log_odds, variance = np.log(counts + 0.5) @ [-1, 1], (1 / (counts + 0.5)).sum(axis=1)
        gap = np.sign(trend) * (log_odds[lower] - log_odds[upper])
        return gap, variance[lower] + variance[upper]

    (then, variance_then), (now, variance_now) = map(against_the_trend, (baseline, later))
    z = np.minimum(now / variance_now**0.5, (now - then) / (variance_now + variance_then) ** 0.5)
    tested = np.flatnonzero(then < SIGN_OF_A_BEND * variance_then**0.5)
    if not len(tested):
        raise Undefined("reason.no_trend")
    worst = tested[z[tested].argmax()]
    p_value = bonferroni(float(special.ndtr(-z[worst])), len(tested))
    return Reversal(p_value, int(lower[worst]), int(upper[worst]), trend > 0)


def _trend(counts: Floats) -> float:
    """Return the z of the trend in the rate over equally spaced bins, or 0 if nothing varies."""
    sizes = counts.sum(axis=1)
    rate, place = counts[:, 1].sum() / sizes.sum(), np.arange(len(sizes))
    centred = place - sizes @ place / sizes.sum()
    variance = rate * (1 - rate) * (sizes @ centred**2)
    return float(counts[:, 1] @ centred / variance**0.5) if variance > 0 else 0.0
