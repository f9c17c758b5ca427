"""Discrimination: how well a score ranks positives above negatives, by AUC, KS and the like.

In the formulas there are m positives and n negatives. Gini is 2 AUC − 1.
"""

import math

import numpy as np

from reportgen.stats import few_defaults
from reportgen.stats.confusion import FP, NEGATIVES, POSITIVES, TP, Confusion, confusion
from reportgen.stats.design import bessel
from reportgen.stats.estimate import Z95, Estimate, Undefined, normal
from reportgen.stats.influence import Difference, Linearised
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats


def auc(tally: Tally) -> Estimate:
    """Return the area under the ROC curve, with its interval.

    The AUC is the share of positive-negative pairs in which the positive has the higher score, a
    tie counting half. For table I of Hanley and McNeil (1982), it is 2,642 / (58 × 51):

    >>> positives, negatives = np.array([[33.0, 11, 2, 2, 3], [2, 11, 6, 6, 33]])
    >>> round(auc(Tally(np.array([5.0, 4, 3, 2, 1]), positives, negatives)).value, 3)
    0.893
    """
    return auc_with_interval(tally, *auc_and_variance(tally))


def auc_with_interval(tally: Tally, area: float, variance: float) -> Estimate:
    """Return the AUC with DeLong's interval, or with a score interval if a class is too small."""
    delong = with_interval(area, variance)
    if delong.low is None or not few_defaults.has_few_of_a_class(tally):
        return delong
    return few_defaults.auc_interval(tally, area, variance)


def with_interval(area: float, variance: float) -> Estimate:
    return normal(area, variance, floor=0, ceiling=1)


def auc_and_variance(tally: Tally) -> tuple[float, float]:
    """Return the AUC and its variance (DeLong, DeLong and Clarke-Pearson, 1988).

    Let V be the share of negatives that a positive outranks, and W the share of positives that
    outrank a negative. The variance is s²(V) / m + s²(W) / n, where s² is the sample variance. For
    the `wfns` grades of its aSAH data, R's pROC gives 0.00146991470882363:

    >>> positives, negatives = np.array([[18.0, 8, 1, 12, 2], [4, 8, 3, 20, 37]])
    >>> round(auc_and_variance(Tally(np.array([5.0, 4, 3, 2, 1]), positives, negatives))[1], 12)
    0.001469914709
    """
    area, on_positives, on_negatives = _auc_and_influences(tally)
    return area, tally.variance(on_positives, on_negatives)


def linearised_auc(tally: Tally) -> Linearised:
    """Return the AUC with each row's influence on it. The tally must have kept its rows."""
    assert tally.rows is not None
    area, on_positives, on_negatives = _auc_and_influences(tally)
    return Linearised(area, tally.rows.by_row(on_positives, on_negatives))


def _auc_and_influences(tally: Tally) -> tuple[float, Floats, Floats]:
    """Return the AUC, and the influence on it of a positive and of a negative at each entry.

    The influences are DeLong's V and W, centred and scaled. Cumulative sums count the pairs.
    """
    m, n = tally.class_totals()
    # These start as twice the weight of the other class that is riskier than each entry, with ties
    # counting half. They are then changed in place, because they can be huge.
    on_positives, on_negatives = tally.fp[1:] + tally.fp[:-1], tally.tp[1:] + tally.tp[:-1]
    area = min(float(np.einsum("i,i", tally.negatives, on_negatives)) / (2 * m * n), 1.0)
    per_negative, per_positive = _case_factors(tally)
    on_positives -= 2 * n * (1 - area)
    on_positives *= -per_positive / (2 * n)
    on_negatives -= 2 * m * area
    on_negatives *= per_negative / (2 * m)
    return area, on_positives, on_negatives


def _case_factors(tally: Tally) -> tuple[float, float]:
    """Return the factors that turn a negative's W and a positive's V into an influence.

    They are 1 / n and 1 / m. For independent cases they also carry Bessel's correction, which
    `Design` applies otherwise.
    """
    m, n = tally.class_totals()
    if (rows := tally.dependent_rows) is None:
        return math.sqrt(bessel(n)) / n, math.sqrt(bessel(m)) / m
    return (1 / n, 1 / m) if rows.class_sizes.min() >= 2 else (math.nan, math.nan)


def most_moved_by_ties(tally: Tally) -> float:
    """Return the most that breaking the ties could change the AUC: half the share of tied pairs."""
    m, n = tally.class_totals()
    return float(np.einsum("i,i", tally.positives, tally.negatives)) / (2 * m * n)


def drop_p(drop: Difference) -> float:
    """Return the one-sided p-value of a fall in AUC, 1 − Φ(drop / its standard error).

    H0: the AUC has not fallen. If the variance is that of the current sample alone, this is the
    ECB's test of the current against the initial AUC (ECB, 2019, section 2.5.4.1).

    >>> round(drop_p(Difference(0.04, 0.02**2)), 5)  # 1 − Φ(2)
    0.02275
    """
    p = drop.p_value()
    return p / 2 if drop.value > 0 else 1 - p / 2 if drop.estimate().low is not None else p


def difference_from_placements(difference: float, a: Tally, products: Floats) -> Difference:
    """Return the `paired_difference` of two AUCs from sums that a database can compute.

    A row's *placement* is twice the weight of the other class that is riskier than it, and d is its
    placement under model `a` less that under the other model. `products` is Σ t tᵀ over the
    borrowers, where t holds a borrower's Σw and Σwd among the negatives, and then among the
    positives. Each unit of a frequency weight w is a borrower, unless IDs say otherwise.
    """
    m, n = a.class_totals()
    slopes = np.array(_case_factors(a)) / [2 * m, -2 * n]
    means = 2 * difference * np.array([m, -n])
    gradient = np.column_stack([-means * slopes, slopes]).ravel()
    variance = float(gradient @ products @ gradient)
    if variance < 1e-12 * (slopes**2 @ np.diag(products)[1::2]):  # every d is equal
        variance = 0.0
    rows = a.dependent_rows
    return Difference(difference, variance * (rows.design.variance_factor if rows else 1))


def separation(tally: Tally) -> Floats:
    """Return (sensitivity − false positive rate) × m × n at each cut.

    Scaled like this it is exact for whole counts, so that equal gaps compare as equal.
    """
    m, n = tally.class_totals()
    return tally.tp * n - tally.fp * m


def ks_cut(tally: Tally) -> int:
    """Return the cut at which the KS statistic is reached."""
    return int(np.argmax(np.abs(separation(tally))))


def ks_value(tally: Tally) -> float:
    """Return the Kolmogorov-Smirnov statistic, the greatest |sensitivity − false positive rate|.

    That is the largest gap between the two classes' distribution functions of the score.

    >>> positives, negatives = np.array([[30.0, 10], [20, 60]])
    >>> ks_value(Tally(np.array([2.0, 1]), positives, negatives))  # 30 / 40 − 20 / 80
    0.5
    """
    return _largest_gap(separation(tally), *tally.class_totals())


def _largest_gap(gaps: Floats, m: float, n: float) -> float:
    return min(max(float(gaps.max()), -float(gaps.min())) / (m * n), 1.0)


def ks(tally: Tally) -> Estimate:
    """Return the Kolmogorov-Smirnov statistic, as `ks_value` does, with an interval of our own.

    The largest of many noisy gaps is biased upwards. The figure is reported as observed, but its
    interval, the normal one for the gap at that cut, is moved down: the lower limit by 0.8 of the
    estimated bias, and the upper limit by 0.5. No source gives these shares. We tuned them to bring
    the coverage nearest to 95% in benchmarks/interval_coverage.py.
    """
    m, n = tally.class_totals()
    gaps = np.abs(separation(tally))
    value, table = _largest_gap(gaps, m, n), confusion(tally, int(gaps.argmax()))
    variance = table.variance(table.share(TP, POSITIVES)[1] - table.share(FP, NEGATIVES)[1])
    if normal(value, variance).low is None:
        return normal(value, variance)
    # A cell of under five cases, as when nearly every default is flagged, understates the variance.
    if few_defaults.has_few_of_a_class(tally) or _sparsest_cell(tally, table) < 5:
        return few_defaults.ks_interval(tally, value)
    # Near its peak the gap behaves like a parabola plus Brownian noise, whose maximum is too high
    # by about (noise variance² / curvature)^(1/3). Both are estimated from the range of cuts at
    # which the gap is within `margin` of its peak.
    margin = Z95 * math.sqrt(variance)
    near = gaps >= (value - margin) * m * n
    first, last = int(near.argmax()), len(near) - 1 - int(near[::-1].argmax())
    noise = confusion(tally, last, first).variance(TP / m - FP / n)
    bias = (noise**2 / (4 * margin)) ** (1 / 3)
    low, high = value - margin - 0.8 * bias, value + max(margin - 0.5 * bias, 0)
    return Estimate(value, max(low, 0), min(high, 1))


def _sparsest_cell(tally: Tally, table: Confusion) -> float:
    """Return the smallest cell of the confusion matrix, scaled to its class's effective size."""
    sizes = np.repeat([design.kish_size for design in tally.class_designs], 2)
    return float((table.cells / np.repeat(tally.class_totals(), 2) * sizes).min())


def average_precision(tally: Tally) -> float:
    """Return Σ (the rise in sensitivity × the precision) over the cuts, with no interpolation.

    This is the definition of scikit-learn's `average_precision_score`.
    """
    m, _ = tally.class_totals()
    precision = tally.tp[1:] + tally.fp[1:]
    np.divide(tally.tp[1:], precision, out=precision, where=precision > 0)
    return float(np.einsum("i,i", tally.positives, precision)) / m


def sensitivity_at(tally: Tally, false_positive_rates: Floats) -> Floats:
    """Return the height of the ROC curve at these false positive rates.

    The best sensitivities at the rates that a cutoff can give are joined by straight lines.
    """
    m, n = tally.class_totals()
    tops = np.flatnonzero(np.append(tally.negatives, 1))
    return np.asarray(np.interp(false_positive_rates, tally.fp[tops] / n, tally.tp[tops] / m))


def partial_auc(tally: Tally, limit: float) -> float:
    """Return the area under the ROC curve up to a false positive rate of `limit`, below 1."""
    m, n = tally.class_totals()
    past = int(np.searchsorted(tally.fp, limit * n, side="right"))
    fp, tp = tally.fp[: past + 1].copy(), tally.tp[: past + 1].copy()
    tp[-1], fp[-1] = np.interp(limit * n, fp[-2:], tp[-2:]), limit * n
    return float(np.trapezoid(tp, fp)) / (m * n)


def standardised_partial_auc(tally: Tally, limit: float) -> float:
    """Return the partial AUC rescaled so that chance is 0.5 and perfection 1 (McClish, 1989).

    It is ½ (1 + (area − chance) / (limit − chance)), where the area by chance is limit² / 2.
    """
    area, chance = partial_auc(tally, limit), limit**2 / 2
    if area < chance - 1e-15:
        raise Undefined("reason.below_diagonal")
    return (1 + (area - chance) / (limit - chance)) / 2
