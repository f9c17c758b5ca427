"""How well estimates rank amounts: the generalised AUC, CLAR, Spearman and loss capture.

R is the realised value and E its estimate. Each statistic is defined on pairs of cases, and is
computed from a table or from cumulative sums.
"""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.stats.design import Design
from reportgen.stats.estimate import Estimate, Undefined, normal
from reportgen.stats.influence import Linearised, ratio_of
from reportgen.stats.types import Floats, Ints


@dataclass(frozen=True, eq=False)
class Ranks:
    """The distinct values of a column, rising, and each row's place among them."""

    values: Floats
    place: Ints

    @classmethod
    def of(cls, values: Floats) -> "Ranks":
        return cls(*np.unique(values, return_inverse=True))

    def totals(self, weights: Floats) -> Floats:
        return np.bincount(self.place, weights, len(self.values)).astype(float, copy=False)

    def net_below(self, weights: Floats) -> Floats:
        """Return, for each row, the weight of the rows below it less that of the rows above."""
        totals = self.totals(weights)
        running = totals.cumsum()
        net: Floats = (2 * running - totals - running[-1])[self.place]
        return net


@dataclass(frozen=True, eq=False)
class RankedPairs:
    """The realised values and their estimates, each in order."""

    realised: Ranks
    estimated: Ranks
    design: Design

    @cached_property
    def _total(self) -> float:
        return float(self.design.weights.sum())

    @cached_property
    def _shares(self) -> Floats:
        return self.design.weights / self._total

    @cached_property
    def _centred_ranks(self) -> tuple[Floats, Floats]:
        """Each row's mid-rank, scaled to run from −1 to 1, on R and on E."""
        return self.realised.net_below(self._shares), self.estimated.net_below(self._shares)

    def _rank_variance(self, ranks: Ranks, reason: str) -> Linearised:
        """Return the variance of the centred ranks, (1 − Σp³) / 3, where p is a tie's share."""
        ties = ranks.totals(self._shares)
        if np.count_nonzero(ties) < 2:
            raise Undefined(reason)
        squares = ties * ties
        cubes = float(squares @ ties)
        return Linearised((1 - cubes) / 3, (cubes - squares)[ranks.place])

    @cached_property
    def linearised_spearman(self) -> Linearised:
        """The correlation of the mid-ranks (Spearman, 1904).

        A row's influence includes its effect on the ranks of all the others.
        """
        of_r = self._rank_variance(self.realised, "reason.realised_all_equal")
        of_e = self._rank_variance(self.estimated, "reason.estimates_all_equal")
        (r, e), shares = self._centred_ranks, self._shares
        influence = r * e
        covariance, scale = float(shares @ influence), math.sqrt(of_r.value * of_e.value)
        influence -= self.realised.net_below(shares * e) + self.estimated.net_below(shares * r)
        influence -= covariance * (3 + of_r.influence / (2 * of_r.value))
        influence -= covariance / (2 * of_e.value) * of_e.influence
        return Linearised(min(max(covariance / scale, -1), 1), influence / (scale * self._total))

    def spearman(self) -> Estimate:
        return self._with_interval(self.linearised_spearman)

    def loss_capture(self) -> Estimate:
        """Return the loss capture ratio, the counterpart of the Gini for an amount.

        Sort by falling E, and plot the running share of R against that of the weight v. The ratio
        is the area between that curve and the diagonal, over the same area when sorted by R:

            Σ vᵢ vⱼ (Rᵢ − Rⱼ) sign(Eᵢ − Eⱼ) / Σ vᵢ vⱼ |Rᵢ − Rⱼ|

        >>> realised, estimated = Ranks.of(np.array([0, 1, 0.5])), Ranks.of(np.array([1.0, 2, 3]))
        >>> round(RankedPairs(realised, estimated, Design(3)).loss_capture().value, 6)  # 1 / 2
        0.5
        """
        values = self.realised.values[self.realised.place]
        losses = self._shares * values
        if losses.sum() <= 0:
            raise Undefined("reason.mean_realised_not_positive")
        if np.count_nonzero(self.realised.totals(self._shares)) < 2:
            raise Undefined("reason.realised_all_equal")

        def gained(order: Ranks, centred: Floats) -> Linearised:
            by_row = values * centred - order.net_below(losses)
            mean = float(self._shares @ by_row)
            return Linearised(mean, (by_row - mean) * (2 / self._total))

        best, own = map(gained, (self.realised, self.estimated), self._centred_ranks)
        return self._with_interval(ratio_of(own, best))

    def _with_interval(self, statistic: Linearised) -> Estimate:
        value = min(max(statistic.value, -1), 1)
        return normal(value, self.design.variance(statistic.influence), -1, 1)


@dataclass(frozen=True, eq=False)
class ClassTable:
    """Cases by the class of their estimate (rows) and of their realised value (columns)."""

    cell: Ints  # each row's, numbered across the table
    shape: tuple[int, int]
    design: Design

    @cached_property
    def counts(self) -> Floats:
        totals = np.bincount(self.cell, self.design.weights, math.prod(self.shape))
        return totals.reshape(self.shape).astype(float)

    @cached_property
    def gauc_and_variance(self) -> tuple[float, float]:
        """The generalised AUC, (D + 1) / 2, and its variance (ECB, 2019, annex 3.2).

        D is that of Somers (1962): concordant less discordant pairs, over the pairs that are in
        different rows. With a the counts, r the row totals and c a cell's net concordant cases:

            D = Σ a c / w,  w = N² − Σ r²,  variance = Σ a (c − D (N − r))² / w²

        >>> table = ClassTable(np.arange(4), (2, 2), Design(4, np.array([30.0, 10, 20, 40])))
        >>> round(table.gauc_and_variance[0], 6)  # ((1,200 − 200) / (40 × 60) + 1) / 2
        0.708333
        """
        counts = self.counts
        by_row = counts.sum(axis=1, keepdims=True)
        if np.count_nonzero(by_row) < 2:
            raise Undefined("reason.one_class_of_estimate")
        down, across = (np.sign(np.subtract.outer(range(k), range(k))) for k in self.shape)
        net, apart = down @ counts @ across.T, by_row.sum() - by_row
        pairs = float((counts * apart).sum())
        somers = min(max(float((counts * net).sum()) / pairs, -1), 1)
        influence = ((net - somers * apart) / pairs).ravel()
        return (somers + 1) / 2, self.design.variance(influence[self.cell])

    def gauc(self) -> Estimate:
        return normal(*self.gauc_and_variance, floor=0, ceiling=1)

    def clar(self) -> float:
        """Return the cumulative LGD accuracy ratio, as defined by Kazianka et al. (2022).

        For each class k from the top, plot the share of cases with both classes k or above against
        the share with the estimate's class k or above. CLAR is twice the area under that curve.
        """
        shares, classes = self.counts / self.counts.sum(), range(max(self.shape), -1, -1)
        x, y = [shares[k:].sum() for k in classes], [shares[k:, k:].sum() for k in classes]
        return min(2 * float(np.trapezoid(y, x)), 1)
