"""How rows stand for cases: their weights, and which of them share a borrower."""

import math
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.stats.types import Bools, Floats, Ints

FEWEST_CLUSTERS = 10  # with fewer, their spread is too poor a guide to give an interval


@dataclass(frozen=True)
class Design:
    rows: int
    weight: Floats | None = None
    sampled: bool = False  # the weights are 1 / keep rate, so their sum is no sample size
    cluster: Ints | None = None
    repeats: Floats | None = None  # where a row is the sum of several sampled ones: how many,
    squares: Floats | None = None  # and the sum of their squared weights
    year: Ints | None = None  # rows of one year share one state of the economy

    @classmethod
    def of_sums(cls, weight: Floats, repeats: Floats, squares: Floats) -> "Design":
        return cls(len(weight), weight, True, None, repeats, squares)

    @property
    def independent(self) -> bool:
        """Whether each unit of weight is one independent case, so that counts give variances."""
        return not self.sampled and self.cluster is None

    @property
    def size(self) -> float:
        """The number of cases that were observed."""
        counts = self.counts
        return self.rows if counts is None else float(counts.sum())

    @property
    def borrowers(self) -> float:
        """The borrowers behind the cases. With no ID, each case is taken for one."""
        return self.size if self.cluster is None else int(self.cluster.max(initial=-1)) + 1

    @cached_property
    def kish_size(self) -> float:
        """Kish's effective size, (Σw)² / Σw², with all the weight of a borrower as one w.

        It is the number of equal, independent cases that say as much, if a borrower's rows all
        say the same.
        """
        if self.independent:
            return self.size
        pulls = self._pulls if self.cluster is None else np.bincount(self.cluster, self.weights)
        return float(self.weights.sum() ** 2 / (pulls @ pulls))

    @cached_property
    def weights(self) -> Floats:
        return np.ones(self.rows) if self.weight is None else self.weight

    @property
    def counts(self) -> Floats | None:
        """The number of observed cases behind each row, or None for one each."""
        return self.repeats if self.sampled else self.weight

    @property
    def cases(self) -> Floats:
        return np.ones(self.rows) if self.counts is None else self.counts

    def class_sizes(self, outcome: Ints | Bools, classes: int = 2) -> Floats:
        """The cases that were observed in each class."""
        return np.bincount(outcome, self.counts, classes) * 1.0

    def with_borrowers(self, ids: Ints) -> "Design":
        """Clustered by these IDs, if any has more than one case. Otherwise the rows are plain."""
        distinct, cluster = np.unique(ids, return_inverse=True)
        return replace(self, cluster=cluster if len(distinct) < self.size else None)

    def take(self, rows: Ints | Bools | slice) -> "Design":
        if isinstance(rows, slice):
            count = len(range(self.rows)[rows])
        else:
            count = int(np.count_nonzero(rows)) if rows.dtype == bool else len(rows)
        weight, repeats, squares = (
            None if each is None else each[rows]
            for each in (self.weight, self.repeats, self.squares)
        )
        year = None if self.year is None else self.year[rows]
        part = Design(count, weight, self.sampled, None, repeats, squares, year)
        return part if self.cluster is None else part.with_borrowers(self.cluster[rows])

    def mean(self, values: Floats) -> float:
        return float(np.average(values, weights=self.weight))

    def variance(self, influence: Floats) -> float:
        """The variance of a statistic, from how far one unit of each row's weight moves it."""
        return float(self.covariance(influence[:, None])[0, 0])

    def covariance(self, influence: Floats) -> Floats:
        """The same for several statistics, a column each."""
        totals = influence * self._pulls[:, None]
        if self.independent:
            return totals.T @ influence
        if self.cluster is not None:
            totals = np.column_stack([np.bincount(self.cluster, column) for column in totals.T])
        return self._between(totals)

    def cell_covariance(self, cell: Ints, cells: int) -> Floats:
        """`covariance` for the indicators of a table's cells, without building them."""
        unit = np.arange(self.rows) if self.cluster is None else self.cluster
        length = (int(unit.max()) + 1) * cells
        totals = np.bincount(unit * cells + cell, self._pulls, length)
        return self._between(totals.reshape(-1, cells).astype(float))

    @property
    def _pulls(self) -> Floats:
        """The weight of one row that would add as much to a variance as each does."""
        return self.weights if self.squares is None else np.sqrt(self.squares)

    def _between(self, totals: Floats) -> Floats:
        units = len(totals) if self.repeats is None else self.size
        too_few = self.cluster is not None and units < FEWEST_CLUSTERS
        # A unit that outweighs the rest pulls the estimate onto itself, and hides its own error.
        outweighed = self.kish_size < min(FEWEST_CLUSTERS, units / 2)
        return totals.T @ totals * (math.nan if too_few or outweighed else bessel(units))


def bessel(count: float) -> float:
    """The factor that makes up for having estimated the mean; NaN when nothing is left over."""
    return count / (count - 1) if count > 1 else math.nan
