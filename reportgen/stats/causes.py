"""Why a figure has moved: mix and performance, the implied Gini, and the shift in the score."""

from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement

import numpy as np

from reportgen.stats.estimate import Estimate, Undefined, normal
from reportgen.stats.influence import Difference
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats, Ints

# A figure of each cell's share and default rate. The cells are the last axis, the riskiest first.
OfCells = Callable[[Floats, Floats], Floats]
STEP = 1e-20  # of a complex-step derivative, which has no rounding error however small it is


def rate_of_cells(shares: Floats, rates: Floats) -> Floats:
    return np.asarray((shares * rates).sum(axis=-1))


def gini_of_cells(shares: Floats, rates: Floats) -> Floats:
    bads, goods = shares * rates, shares * (1 - rates)
    pairs = bads.sum(axis=-1) * goods.sum(axis=-1)
    if not pairs.real.all():
        raise Undefined("reason.no_positives_in_common")
    return np.asarray((goods * (2 * bads.cumsum(axis=-1) - bads)).sum(axis=-1) / pairs - 1)


def mix_and_performance(
    figure: OfCells, samples: Sequence[Tally], cuts: Sequence[Ints]
) -> list[Estimate]:
    """Split the change in a figure, from the first sample to the second, into mix and performance.

    Each sample has its own cuts, which bound the same cells. With w the cells' shares, r their
    default rates, 0 the baseline and 1 the later sample (Kitagawa, 1955):

        mix = [F(w₁, r₀) − F(w₀, r₀) + F(w₁, r₁) − F(w₀, r₁)] / 2
        performance = F(w₁, r₁) − F(w₀, r₀) − mix

    A cell that is empty in one sample takes the other's rate, so it counts as mix. The intervals
    are by the delta method, with the samples independent. By our own rule, a cell that lacks a
    class adds the variance of half a case of it, or else its rate would seem certain.
    """
    before, now = map(_cell_counts, samples, cuts)
    nudges = 1j * STEP * np.eye(before.size).reshape(-1, *before.shape)
    nudged = _effects(figure, before + nudges, now), _effects(figure, before, now + nudges)
    gradients = [(each.imag / STEP).reshape(2, -1, 2) for each in nudged]
    variances = np.sum(list(map(_variances, samples, cuts, gradients)), axis=0)
    return list(map(normal, _effects(figure, before, now).tolist(), variances.tolist()))


def figure_of_cells(figure: OfCells, sample: Tally, cuts: Ints) -> float:
    shares, rates = _shares_and_rates(_cell_counts(sample, cuts))
    return float(figure(shares, rates))


def _cell_counts(sample: Tally, cuts: Ints) -> Floats:
    return np.column_stack([np.diff(sample.fp[cuts]), np.diff(sample.tp[cuts])])


def _shares_and_rates(counts: Floats) -> tuple[Floats, Floats]:
    sizes = counts.sum(axis=-1)
    return sizes / sizes.sum(axis=-1, keepdims=True), counts[..., 1] / (sizes + (sizes.real == 0))


def _effects(figure: OfCells, before: Floats, now: Floats) -> Floats:
    (w0, r0), (w1, r1) = _shares_and_rates(before), _shares_and_rates(now)
    r0 = np.where(before.real.any(axis=-1), r0, r1)
    r1 = np.where(now.real.any(axis=-1), r1, r0)
    first, last = figure(w0, r0), figure(w1, r1)
    mix = (figure(w1, r0) - first + last - figure(w0, r1)) / 2
    return np.stack([mix, last - first - mix])


def _variances(sample: Tally, cuts: Ints, gradients: Floats) -> list[float]:
    """Return a sample's part of each effect's variance, given its gradient by cell and class."""
    filled = np.diff(cuts) > 0
    cells, is_absent = sample.merged(np.unique(cuts)), _cell_counts(sample, cuts)[filled] == 0
    classes = sample.class_designs[::-1]
    average = sample.total / sum(each.size for each in classes)
    one_case = np.array(
        [each.weights.sum() / each.size if each.size else average for each in classes]
    )
    return [
        cells.variance(each[:, 1], each[:, 0])
        + float(((each * one_case)[is_absent] ** 2).sum()) / 2
        for each in gradients[:, filled]
    ]


def implied_gini(cases: Tally, pds: Floats) -> float:
    """Return the Gini that the ranking would have if its PDs were right. It needs no outcomes.

    Each case counts as p of a positive and 1 − p of a negative, and a tie counts half. With B and G
    their totals, b an entry's positives and F the weight that is riskier than the entry's middle:

        Gini = (B (B + G) − 2 Σ b F) / (B G)

    >>> pds = np.array([0.7, 0.4, 0.2, 0.1])
    >>> round((implied_gini(Tally(pds, np.zeros(4), np.ones(4)), pds) + 1) / 2, 10)  # NannyML's AUC
    0.7747252747
    """
    classes, ends = (cases.positives, cases.negatives), (cases.flagged[:-1], cases.flagged[1:])
    bads = float(sum(np.einsum("i,i", each, pds) for each in classes))
    if not 0 < bads < cases.total:
        raise Undefined("reason.all_pds_0_or_1")
    riskier = float(sum(np.einsum("i,i,i", each, pds, end) for each in classes for end in ends))
    return (bads * cases.total - riskier) / (bads * (cases.total - bads))


def mean_of(cases: Tally, values: Floats) -> Difference:
    """Return the mean and its variance, given a value at each entry."""
    total = sum(np.einsum("i,i", each, values) for each in (cases.positives, cases.negatives))
    centred = values - total / cases.total
    return Difference(float(total / cases.total), cases.variance(centred, centred) / cases.total**2)


def bin_effects(
    score: Floats, weights: Floats, is_later: Ints, places: Sequence[Ints], bins: Sequence[int]
) -> list[Floats]:
    """Return what each bin of each feature adds to the score, by weighted least squares.

    The rows are those of both samples, and each sample has its own intercept (Jann, 2008). Without
    that, a shift that the features do not explain would be put down to whichever of them moved. A
    very small ridge settles what the rows leave open, such as a bin that is empty.
    """
    factors, sizes = [is_later, *places], [2, *bins]
    ends = np.cumulative_sum(sizes, include_initial=True)
    spans = list(map(slice, ends, ends[1:]))
    weights = weights / weights.sum()
    products = np.zeros((ends[-1], ends[-1]))
    for j, k in combinations_with_replacement(range(len(factors)), 2):
        cells = np.bincount(factors[j] * sizes[k] + factors[k], weights, sizes[j] * sizes[k])
        products[spans[j], spans[k]] = cells.reshape(sizes[j], sizes[k])
        products[spans[k], spans[j]] = products[spans[j], spans[k]].T
    centred = weights * (score - weights @ score)
    sums = np.concatenate([np.bincount(f, centred, n) for f, n in zip(factors, sizes, strict=True)])
    ridge = np.where(np.arange(ends[-1]) < 2, 0, 1e-6 * np.diag(products) + 1e-12)
    effects = np.linalg.solve(products + np.diag(ridge), sums)
    return [effects[span] for span in spans[1:]]
