"""How well a score orders the two classes: AUC, KS and the areas beside them."""

import math
from dataclasses import dataclass

import numpy as np

from reportgen.stats import few_defaults
from reportgen.stats.confusion import FP, NEGATIVES, POSITIVES, TP, Confusion, confusion
from reportgen.stats.design import Design, bessel
from reportgen.stats.estimate import Z95, Estimate, Undefined, normal, two_sided_p
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats


@dataclass(frozen=True)
class Linearised:
    """A statistic, and how far one unit of each row's weight moves it."""

    value: float
    influence: Floats


def auc(tally: Tally) -> Estimate:
    """The share of positive-negative pairs in the right order, with its interval."""
    return auc_with_interval(tally, *auc_and_variance(tally))


def auc_with_interval(tally: Tally, area: float, variance: float) -> Estimate:
    """DeLong's interval, or a score interval where a class is too small for it."""
    delong = with_interval(area, variance)
    if delong.low is None or not few_defaults.has_few_of_a_class(tally):
        return delong
    return few_defaults.auc_interval(tally, area, variance)


def with_interval(area: float, variance: float) -> Estimate:
    return normal(area, variance, floor=0, ceiling=1)


def auc_and_variance(tally: Tally) -> tuple[float, float]:
    area, on_positives, on_negatives = _placements(tally)
    return area, tally.variance(on_positives, on_negatives)


def linearised_auc(tally: Tally) -> Linearised:
    assert tally.rows is not None
    area, on_positives, on_negatives = _placements(tally)
    return Linearised(area, tally.rows.spread(on_positives, on_negatives))


def _placements(tally: Tally) -> tuple[float, Floats, Floats]:
    """The AUC, and the influence on it of a positive and of a negative at each entry.

    DeLong, DeLong and Clarke-Pearson (1988), with the pairs counted by cumulative sums.
    """
    m, n = tally.class_totals()
    # Twice the cases ahead of an entry, its own counting half. In place, as these can be huge.
    on_positives, on_negatives = tally.fp[1:] + tally.fp[:-1], tally.tp[1:] + tally.tp[:-1]
    area = min(float(np.einsum("i,i", tally.negatives, on_negatives)) / (2 * m * n), 1.0)
    per_negative, per_positive = _per_case(tally)
    on_positives -= 2 * n * (1 - area)
    on_positives *= -per_positive / (2 * n)
    on_negatives -= 2 * m * area
    on_negatives *= per_negative / (2 * m)
    return area, on_positives, on_negatives


def _per_case(tally: Tally) -> tuple[float, float]:
    """How much one negative and one positive count towards the AUC's variance."""
    m, n = tally.class_totals()
    if (rows := tally.dependent_rows) is None:
        return math.sqrt(bessel(n)) / n, math.sqrt(bessel(m)) / m
    return (1 / n, 1 / m) if rows.class_sizes.min() >= 2 else (math.nan, math.nan)


def most_moved_by_ties(tally: Tally) -> float:
    """The furthest that the AUC could move if the tied scores were put in any order."""
    m, n = tally.class_totals()
    return float(np.einsum("i,i", tally.positives, tally.negatives)) / (2 * m * n)


@dataclass(frozen=True)
class Difference:
    value: float
    variance: float

    def estimate(self) -> Estimate:
        return normal(self.value, self.variance)

    def p_value(self) -> float:
        if math.isnan(self.variance):
            raise Undefined("too few cases")
        if self.estimate().low is not None:
            return two_sided_p(self.value / math.sqrt(self.variance))
        if abs(self.value) < 1e-14:
            return 1.0  # the same ranking twice, as in pROC
        raise Undefined("the sample shows no variation")


def drop_p(drop: Difference) -> float:
    """One-sided: small when the difference is above zero."""
    p = drop.p_value()
    return p / 2 if drop.value > 0 else 1 - p / 2 if drop.estimate().low is not None else p


def paired_difference(a: Linearised, b: Linearised, design: Design) -> Difference:
    """`a - b` on the same rows. For two AUCs this is DeLong's paired test."""
    return Difference(a.value - b.value, design.variance(a.influence - b.influence))


def difference_from_moves(difference: float, a: Tally, moves: Floats) -> Difference:
    """`paired_difference` of two AUCs without the rows, where no borrower has two.

    A row's move is twice the weight of the other class that is ahead of it in `a`, less that in
    the other ranking. For negatives and then positives, `moves` holds the sums of its powers 0, 1
    and 2, each row counting by its weight or, if that is a sampling weight, by the square of it.
    """
    m, n = a.class_totals()
    mean = 2 * difference * np.array([m, -n])
    spread = moves[:, 2] - 2 * mean * moves[:, 1] + mean**2 * moves[:, 0]
    spread[spread < 1e-12 * moves[:, 2]] = 0  # all that is left of equal moves is rounding
    variance = float(spread @ (np.array(_per_case(a)) / [2 * m, 2 * n]) ** 2)
    rows = a.dependent_rows
    return Difference(difference, variance * (bessel(rows.design.size) if rows else 1))


def gaps_from_the_rest(values: Floats, variances: Floats, weights: Floats) -> list[Difference]:
    """Each of several independent estimates, less the weighted mean of the others."""
    others = weights * (1 - np.eye(len(weights)))
    contrasts = np.eye(len(weights)) - others / others.sum(axis=1, keepdims=True)
    return [Difference(float(row @ values), float(row**2 @ variances)) for row in contrasts]


def separation(tally: Tally) -> Floats:
    """Sensitivity less the false positive rate at each cut, times both class totals.

    Left undivided, it is exact for counts, so equal gaps compare as equal.
    """
    m, n = tally.class_totals()
    return tally.tp * n - tally.fp * m


def ks_cut(tally: Tally) -> int:
    return int(np.argmax(np.abs(separation(tally))))


def ks_value(tally: Tally) -> float:
    return _widest(separation(tally), *tally.class_totals())


def _widest(gaps: Floats, m: float, n: float) -> float:
    return min(max(float(gaps.max()), -float(gaps.min())) / (m * n), 1.0)


def ks(tally: Tally) -> Estimate:
    """The widest gap between the classes' distributions.

    The widest of many noisy gaps is too wide on average. The interval is that of the gap at its
    cut, moved down to allow for the expected excess. The figure stays as observed.
    """
    m, n = tally.class_totals()
    gaps = np.abs(separation(tally))
    value, table = _widest(gaps, m, n), confusion(tally, int(gaps.argmax()))
    variance = table.variance(table.share(TP, POSITIVES)[1] - table.share(FP, NEGATIVES)[1])
    if normal(value, variance).low is None:
        return normal(value, variance)
    # A cell of under five cases, as when nearly every default is flagged, shows too little spread.
    if few_defaults.has_few_of_a_class(tally) or _sparsest_cell(tally, table) < 5:
        return few_defaults.ks_interval(tally, value)
    # Near its peak the gap is a parabola plus Brownian noise, whose maximum has mean about
    # (noise^4 / curvature)^(1/3). The cuts within `drop` give both terms.
    drop = Z95 * math.sqrt(variance)
    near = gaps >= (value - drop) * m * n
    first, last = int(near.argmax()), len(near) - 1 - int(near[::-1].argmax())
    noise = confusion(tally, last, first).variance(TP / m - FP / n)
    excess = (noise**2 / (4 * drop)) ** (1 / 3)
    # These shares of it bring the coverage nearest to 95% in benchmarks/interval_coverage.py.
    low, high = value - drop - 0.8 * excess, value + max(drop - 0.5 * excess, 0)
    return Estimate(value, max(low, 0), min(high, 1))


def _sparsest_cell(tally: Tally, table: Confusion) -> float:
    """The smallest cell of the table, in effective cases of its class."""
    sizes = np.repeat([design.kish_size for design in tally.class_designs], 2)
    return float((table.cells / np.repeat(tally.class_totals(), 2) * sizes).min())


def average_precision(tally: Tally) -> float:
    """Precision averaged over the positives: a step sum, with no interpolation."""
    m, _ = tally.class_totals()
    precision = tally.tp[1:] + tally.fp[1:]
    np.divide(tally.tp[1:], precision, out=precision, where=precision > 0)
    return float(np.einsum("i,i", tally.positives, precision)) / m


def sensitivity_at(tally: Tally, false_positive_rates: Floats) -> Floats:
    """The best sensitivity at each false positive rate that a cutoff gives, joined by lines."""
    m, n = tally.class_totals()
    tops = np.flatnonzero(np.append(tally.negatives, 1))
    return np.asarray(np.interp(false_positive_rates, tally.fp[tops] / n, tally.tp[tops] / m))


def partial_auc(tally: Tally, limit: float) -> float:
    """The area under the ROC curve up to a false positive rate of `limit`, which is below 1."""
    m, n = tally.class_totals()
    past = int(np.searchsorted(tally.fp, limit * n, side="right"))
    fp, tp = tally.fp[: past + 1].copy(), tally.tp[: past + 1].copy()
    tp[-1], fp[-1] = np.interp(limit * n, fp[-2:], tp[-2:]), limit * n
    return float(np.trapezoid(tp, fp)) / (m * n)


def standardised_partial_auc(tally: Tally, limit: float) -> float:
    """McClish's rescaling, on which chance is 0.5 and a perfect ranking 1."""
    area, chance = partial_auc(tally, limit), limit**2 / 2
    if area < chance - 1e-15:
        raise Undefined("the curve lies below the diagonal")
    return (1 + (area - chance) / (limit - chance)) / 2
