"""The 2 x 2 table at a cut, and every figure that is a function of its four cells."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from reportgen.stats.design import FEWEST_CLUSTERS
from reportgen.stats.estimate import Estimate, Undefined, normal, wilson
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats

# Sets of cells add up like the counts that they pick.
TP, FN, FP, TN = np.eye(4)
POSITIVES, NEGATIVES, FLAGGED, EVERYONE = TP + FN, FP + TN, TP + FP, TP + FN + FP + TN

RATES = {  # a part, and the whole that it is a share of
    "error_rate": (FN + FP, EVERYONE),
    "accuracy": (TP + TN, EVERYONE),
    "sensitivity": (TP, POSITIVES),
    "specificity": (TN, NEGATIVES),
    "false_positive_rate": (FP, NEGATIVES),
    "precision": (TP, FLAGGED),
    "flag_rate": (FLAGGED, EVERYONE),
}
_EMPTY = {
    tuple(POSITIVES): "no positives",
    tuple(NEGATIVES): "no negatives",
    tuple(FLAGGED): "nobody is flagged",
}


@dataclass(frozen=True)
class Confusion:
    cells: Floats  # tp, fn, fp, tn
    covariance: Floats  # of the cells: their counts on the diagonal, for independent cases
    dependent: bool = False  # under sampling weights or repeated borrowers

    def count(self, cells: Floats) -> float:
        return float(self.cells @ cells)

    def variance(self, gradient: Floats) -> float:
        """The delta method, for a statistic that does not change when all cells are doubled."""
        return float(gradient @ self.covariance @ gradient)

    def share(self, part: Floats, whole: Floats, empty: str = "no cases") -> tuple[float, Floats]:
        """A share of `whole` and its gradient. `empty` is the reason if `whole` holds nobody."""
        total = self.count(whole)
        if total == 0:
            raise Undefined(empty)
        share = min(self.count(part) / total, 1.0)
        return share, (part - share * whole) / total

    def rate(self, part: Floats, whole: Floats, empty: str = "no cases") -> Estimate:
        share, gradient = self.share(part, whole, empty)
        return self.wilson(share, whole, self.variance(gradient))

    def wilson(self, share: float, whole: Floats, variance: float) -> Estimate:
        return wilson(share, self.effective_size(share, whole, variance))

    def effective_size(self, share: float, whole: Floats, variance: float) -> float:
        """The number of independent cases that would give a share this variance.

        Where the sample shows no variation, it is Kish's effective size. That is also its ceiling
        where a few weights make up most of the whole, as their own spread then goes unseen.
        """
        kish = self.count(whole) ** 2 / self.variance(whole)
        if not (0 < share < 1 and variance > 1e-28):
            return kish
        size = share * (1 - share) / variance
        return min(size, kish) if self.dependent and kish < FEWEST_CLUSTERS else size


def confusion(tally: Tally, cut: int, start: int = 0) -> Confusion:
    """The table from flagging the entries between `start` and `cut`."""
    tp, fp = tally.tp[cut] - tally.tp[start], tally.fp[cut] - tally.fp[start]
    cells = np.array([tp, tally.tp[-1] - tp, fp, tally.fp[-1] - fp])
    if (rows := tally.dependent_rows) is None:
        return Confusion(cells, np.diag(cells))
    passed = (rows.entry < start) | (rows.entry >= cut)
    return Confusion(cells, rows.design.cell_covariance(2 * ~rows.outcome + passed, 4), True)


def positive_rate(table: Confusion) -> Estimate:
    return table.rate(POSITIVES, EVERYONE)


def rate(key: str, table: Confusion) -> Estimate:
    part, whole = RATES[key]
    return table.rate(part, whole, _EMPTY.get(tuple(whole), "no cases"))


error_rate = partial(rate, "error_rate")
accuracy = partial(rate, "accuracy")
sensitivity = partial(rate, "sensitivity")
specificity = partial(rate, "specificity")
false_positive_rate = partial(rate, "false_positive_rate")
precision = partial(rate, "precision")
flag_rate = partial(rate, "flag_rate")


def f1(table: Confusion) -> Estimate:
    """F1 is 2J / (1 + J) for the rate J = TP / (TP + FN + FP), and takes J's interval."""
    j = table.rate(TP, TP + FN + FP, "no positives, and nobody is flagged")
    low, high = (None if x is None else 2 * x / (1 + x) for x in (j.low, j.high))
    return Estimate(2 * j.value / (1 + j.value), low, high, j.note)


def lift(table: Confusion) -> Estimate:
    """The positive rate among the flagged over the overall rate, allowing for noise in both."""
    if not table.count(POSITIVES) or not table.count(NEGATIVES):
        raise Undefined("no negatives" if table.count(POSITIVES) else "no positives")
    if table.count(FN + TN) == 0:
        return Estimate(1.0, note="no interval: one band holds every case")
    # Lift is TP's share of the flagged over the positives' share of all, and the same with the
    # two swapped. The smaller group sets lift's ceiling, so Wilson's interval goes on that one.
    smaller, larger = sorted((POSITIVES, FLAGGED), key=table.count)
    share, by_share = table.share(TP, smaller, "nobody is flagged")
    base, by_base = table.share(larger, EVERYONE)
    variance = table.variance(by_share - share / base * by_base)
    return table.wilson(share, smaller, variance).rescaled(1 / base)


def cost_per_case(table: Confusion, false_negative: float, false_positive: float) -> Estimate:
    prices = false_negative * FN + false_positive * FP
    total = table.count(EVERYONE)
    mean = table.count(prices) / total
    return normal(mean, table.variance((prices - mean) / total), floor=0)


def precision_at(table: Confusion, prevalence: float) -> Estimate:
    """Bayes' rule: the precision that this sensitivity and specificity give at another rate."""
    caught = prevalence * sensitivity(table).value
    alarmed = (1 - prevalence) * false_positive_rate(table).value
    if caught + alarmed == 0:
        raise Undefined("nobody is flagged")
    return Estimate(caught / (caught + alarmed))
