"""The 2 × 2 confusion matrix at a cutoff, and the figures that are computed from it.

A case is *flagged* when its score is on the risky side of the cutoff.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np

from reportgen.stats.design import MIN_CLUSTERS, Design
from reportgen.stats.estimate import Estimate, Undefined, normal, wilson
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats, Ints

# Each name is an indicator vector over the four cells, so TP + FN selects all the positives.
TP, FN, FP, TN = np.eye(4)
POSITIVES, NEGATIVES, FLAGGED, EVERYONE = TP + FN, FP + TN, TP + FP, TP + FN + FP + TN
APPROVED = FN + TN  # to a lender, flagged means declined

RATES = {  # the cells in the numerator, and those in the denominator
    "error_rate": (FN + FP, EVERYONE),
    "accuracy": (TP + TN, EVERYONE),
    "sensitivity": (TP, POSITIVES),
    "specificity": (TN, NEGATIVES),
    "false_positive_rate": (FP, NEGATIVES),
    "precision": (TP, FLAGGED),
    "flag_rate": (FLAGGED, EVERYONE),
    "approval_rate": (APPROVED, EVERYONE),
    "approved_default_rate": (FN, APPROVED),
}
_EMPTY = {  # the reason that a rate is undefined, by its denominator
    tuple(POSITIVES): "reason.no_positives",
    tuple(NEGATIVES): "reason.no_negatives",
    tuple(FLAGGED): "reason.nobody_flagged",
    tuple(APPROVED): "reason.nobody_approved",
    tuple(TP + FN + FP): "reason.no_positives_and_nobody_flagged",
}


@dataclass(frozen=True)
class Confusion:
    """The four cells of a confusion matrix, with their covariance."""

    cells: Floats  # tp, fn, fp, tn
    covariance: Floats  # of the cells. For independent cases it is diagonal, with their counts
    dependent: bool = False  # under sampling weights or repeated borrowers

    def count(self, cells: Floats) -> float:
        return float(self.cells @ cells)

    def variance(self, gradient: Floats) -> float:
        """Return the delta-method variance of a statistic with this gradient in the four cells.

        The statistic must be one that stays the same when every cell is doubled, such as a rate.
        """
        return float(gradient @ self.covariance @ gradient)

    def share(self, part: Floats, whole: Floats) -> tuple[float, Floats]:
        """Return `part` / `whole` and its gradient."""
        total = self.count(whole)
        if total == 0:
            raise Undefined(_EMPTY.get(tuple(whole), "reason.no_cases"))
        share = min(self.count(part) / total, 1.0)
        return share, (part - share * whole) / total

    def rate(self, part: Floats, whole: Floats) -> Estimate:
        """Return `part` / `whole`, with Wilson's (1927) interval at the effective sample size."""
        share, gradient = self.share(part, whole)
        return self.wilson(share, whole, self.variance(gradient))

    def wilson(self, share: float, whole: Floats, variance: float) -> Estimate:
        return wilson(share, self.effective_size(share, whole, variance))

    def effective_size(self, share: float, whole: Floats, variance: float) -> float:
        """Return the number of independent cases for which a share would have this variance.

        That is share × (1 − share) / variance. Where the sample shows no variation, Kish's (1965)
        effective size is used instead. By our own rule Kish's size is also the ceiling where a few
        weights make up most of the total, because the sample then understates the variance.
        """
        kish = self.count(whole) ** 2 / self.variance(whole)
        if not (0 < share < 1 and variance > 1e-28):
            return kish
        size = share * (1 - share) / variance
        return min(size, kish) if self.dependent and kish < MIN_CLUSTERS else size


def confusion(tally: Tally, cut: int, start: int = 0) -> Confusion:
    """Return the confusion matrix that results from flagging the entries from `start` to `cut`."""
    tp, fp = tally.tp[cut] - tally.tp[start], tally.fp[cut] - tally.fp[start]
    cells = np.array([tp, tally.tp[-1] - tp, fp, tally.fp[-1] - fp])
    if (rows := tally.dependent_rows) is None:
        return Confusion(cells, np.diag(cells))
    passed = (rows.entry < start) | (rows.entry >= cut)
    return Confusion(cells, rows.design.cell_covariance(2 * ~rows.outcome + passed, 4), True)


def cell_counts(cell: Ints, cells: int, design: Design) -> Confusion:
    """Return any number of cells, given each row's. Their shares have the same intervals."""
    counts = np.bincount(cell, design.weight, cells).astype(float)
    if design.independent or not design.rows:
        return Confusion(counts, np.diag(counts))
    return Confusion(counts, design.cell_covariance(cell, cells), True)


def positive_rate(table: Confusion) -> Estimate:
    return table.rate(POSITIVES, EVERYONE)


def rate(key: str, table: Confusion) -> Estimate:
    """Return the rate that `RATES` defines under this key, with Wilson's interval.

    >>> cells = np.array([41.0, 19, 109, 831])
    >>> found = rate("sensitivity", Confusion(cells, np.diag(cells)))
    >>> round(found.low, 6), round(found.high, 6)  # statsmodels: proportion_confint(41, 60)
    (0.557662, 0.786941)
    """
    return table.rate(*RATES[key])


error_rate = partial(rate, "error_rate")
accuracy = partial(rate, "accuracy")
sensitivity = partial(rate, "sensitivity")
specificity = partial(rate, "specificity")
false_positive_rate = partial(rate, "false_positive_rate")
precision = partial(rate, "precision")
flag_rate = partial(rate, "flag_rate")
approval_rate = partial(rate, "approval_rate")
approved_default_rate = partial(rate, "approved_default_rate")


def f1(table: Confusion) -> Estimate:
    """Return F1 = 2 TP / (2 TP + FN + FP), the harmonic mean of precision and sensitivity.

    F1 equals 2J / (1 + J) for the rate J = TP / (TP + FN + FP), so its interval is Wilson's
    interval for J, transformed in the same way.
    """
    j = table.rate(TP, TP + FN + FP)
    low, high = (None if x is None else 2 * x / (1 + x) for x in (j.low, j.high))
    return Estimate(2 * j.value / (1 + j.value), low, high, j.reason)


def lift(table: Confusion) -> Estimate:
    """Return the positive rate among the flagged cases, divided by the overall positive rate.

    The interval allows for the sampling error in both rates, by the delta method.

    >>> cells = np.array([95.0, 206, 405, 4294])
    >>> round(lift(Confusion(cells, np.diag(cells))).value, 2)  # (95 / 500) / (301 / 5,000)
    3.16
    """
    if not table.count(POSITIVES) or not table.count(NEGATIVES):
        raise Undefined("reason.no_negatives" if table.count(POSITIVES) else "reason.no_positives")
    if table.count(FN + TN) == 0:
        return Estimate(1.0, reason="reason.one_band")
    # Lift is both (TP / flagged) / (positives / all) and (TP / positives) / (flagged / all). We put
    # Wilson's interval on TP's share of the smaller group, so that it cannot pass the greatest
    # possible lift.
    smaller, larger = sorted((POSITIVES, FLAGGED), key=table.count)
    share, share_gradient = table.share(TP, smaller)
    base, base_gradient = table.share(larger, EVERYONE)
    variance = table.variance(share_gradient - share / base * base_gradient)
    return table.wilson(share, smaller, variance).rescaled(1 / base)


def cost_per_case(table: Confusion, false_negative: float, false_positive: float) -> Estimate:
    """Return (FN × its cost + FP × its cost) / all cases, with a normal interval."""
    prices = false_negative * FN + false_positive * FP
    total = table.count(EVERYONE)
    mean = table.count(prices) / total
    return normal(mean, table.variance((prices - mean) / total), floor=0)


def precision_at(table: Confusion, prevalence: float) -> Estimate:
    """Return the precision that this cutoff would have at another positive rate (Bayes' rule).

    It is r × sensitivity / (r × sensitivity + (1 − r) × false positive rate), at `prevalence` r.
    """
    true_positives = prevalence * sensitivity(table).value
    false_positives = (1 - prevalence) * false_positive_rate(table).value
    if true_positives + false_positives == 0:
        raise Undefined("reason.nobody_flagged")
    return Estimate(true_positives / (true_positives + false_positives))
