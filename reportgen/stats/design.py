"""The sampling design: the rows' weights, and which rows belong to the same borrower.

Variances are computed by linearisation. A row's *influence* on a statistic is the change in the
statistic for one more unit of that row's weight.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, ClassVar

import numpy as np

from reportgen.stats.types import Bools, Floats, Ints

MIN_CLUSTERS = 10  # our own floor: with fewer, the variance is too unreliable for an interval


@dataclass(frozen=True)
class Design:
    """How a sample's rows are weighted and clustered. By default each is one independent case."""

    rows: int
    weight: Floats | None = None
    sampled: bool = False  # the weights are 1 / keep rate, so their sum is not the sample size
    cluster: Ints | None = None  # each row's borrower, numbered from 0, if any borrower repeats
    repeats: Floats | None = None  # if each row sums several sampled rows: how many it sums
    squares: Floats | None = None  # and the sum of those rows' squared weights
    year: Ints | None = None  # rows of one year share one state of the economy

    BY_ROW: ClassVar[tuple[str, ...]] = ("weight", "repeats", "squares", "year")

    @classmethod
    def of_sums(cls, weight: Floats, repeats: Floats, squares: Floats) -> "Design":
        """Return the design of rows that each sum several sampled rows, as a database returns."""
        return cls(len(weight), weight, True, None, repeats, squares)

    def followed_by(self, others: Sequence["Design"]) -> "Design":
        """Return the design of these rows and then the others'. No borrower may repeat."""
        parts = [self, *others]

        def joined(field: str) -> Any:
            arrays = [getattr(part, field) for part in parts]
            return None if arrays[0] is None else np.concatenate(arrays)

        by_row = {field: joined(field) for field in self.BY_ROW}
        return replace(self, rows=sum(part.rows for part in parts), **by_row)

    @property
    def is_clustered(self) -> bool:
        """Whether any borrower has more than one case."""
        return self.cluster is not None

    @property
    def independent(self) -> bool:
        """Whether each unit of weight is one independent case, so that counts give variances."""
        return not (self.sampled or self.is_clustered)

    @property
    def size(self) -> float:
        """The number of cases that were observed."""
        counts = self.counts
        return self.rows if counts is None else float(counts.sum())

    @property
    def borrowers(self) -> float:
        """The number of distinct borrowers. Without IDs, each case counts as one."""
        return self.size if self.cluster is None else int(self.cluster.max(initial=-1)) + 1

    def has_borrowers(self, fewest: int) -> bool:
        """Return whether there are at least this many borrowers."""
        return self.borrowers >= fewest

    def without_borrowers(self) -> "Design":
        """Return the same weights with every case taken as a borrower of its own."""
        return Design(self.rows, self.weight, self.sampled, None, self.repeats, self.squares)

    def in_order(self, cell: Ints, cells: int, among: Bools | slice) -> "RowsInOrder":
        """Return some of these clustered rows, sorted by their cells."""
        assert self.cluster is not None
        before = np.cumulative_sum(np.bincount(cell[among], None, cells), include_initial=True)
        return RowsInOrder(before, self.cluster[among][np.argsort(cell[among], kind="stable")])

    @property
    def kish_size(self) -> float:
        """Kish's (1965) effective sample size, (Σw)² / Σw², where w is a borrower's total weight.

        Summing by borrower assumes the worst: that a borrower's rows are perfectly correlated.

        >>> round(Design(4, np.array([1.0, 1, 4, 4]), sampled=True).kish_size, 4)  # 10² / 34
        2.9412
        """
        if self.independent:
            return self.size
        return float(self._total_weight**2 / self._squared_weights())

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
        """Return the number of cases that were observed in each class."""
        if self.counts is None and classes == 2 and outcome.max(initial=0) < 2:
            positives = np.count_nonzero(outcome)  # many times quicker than `bincount`
            return np.array([len(outcome) - positives, positives], float)
        return np.bincount(outcome, self.counts, classes) * 1.0

    def with_borrowers(self, ids: Ints) -> "Design":
        """Return this design clustered by these IDs, or unclustered if no ID has two cases."""
        distinct, cluster = np.unique(ids, return_inverse=True)
        return replace(self, cluster=cluster if len(distinct) < self.size else None)

    def weighted_by(self, factor: Floats, spread: Floats | float = 1.0) -> "Design":
        """Return the design in which each case also counts in proportion to a factor.

        If a row counts several cases whose factors differ, `factor` is their mean, and `spread` is
        the mean of the squares over the square of the mean.
        """
        weight = self.weights * factor
        if self.independent and self.weight is not None:
            return Design.of_sums(weight, self.weight, weight * factor * spread)
        squares = None if self.squares is None else self.squares * factor**2 * spread
        return replace(self, weight=weight, sampled=True, squares=squares)

    def take(self, rows: Ints | Bools | slice) -> "Design":
        if isinstance(rows, slice):
            count = len(range(self.rows)[rows])
        else:
            count = int(np.count_nonzero(rows)) if rows.dtype == bool else len(rows)
        arrays = {field: getattr(self, field) for field in self.BY_ROW}
        by_row = {field: each[rows] for field, each in arrays.items() if each is not None}
        part = replace(self, rows=count, cluster=None, **by_row)
        return part if self.cluster is None else part.with_borrowers(self.cluster[rows])

    def mean(self, values: Floats) -> float:
        return float(np.average(values, weights=self.weight))

    def variance(self, influence: Floats) -> float:
        """Return the variance of a statistic, given each row's influence on it.

        For independent cases it is Σ w × influence². Under sampling weights or repeated borrowers,
        w × influence is summed within each of the C borrowers, and the variance is C / (C − 1)
        times the sum of the squared totals. For the AUC this is Obuchowski's (1997) estimator,
        apart from small-sample factors. It is NaN where there are too few borrowers to estimate it.
        """
        return float(self.covariance(influence[:, None])[0, 0])

    def covariance(self, influence: Floats) -> Floats:
        """Return the covariance matrix of several statistics, given a column of influences each."""
        if self.independent:
            return (influence * self._root_squares[:, None]).T @ influence
        return self._products(influence) * self.variance_factor

    def cell_covariance(self, cell: Ints, cells: int) -> Floats:
        """Return the covariance matrix of a table's cell counts, given each row's cell.

        This is `covariance` for the cells' indicators, without building a column for each.
        """
        return self._cell_products(cell, cells) * self.variance_factor

    @property
    def variance_factor(self) -> float:
        """C / (C − 1) for C borrowers, or NaN if they are too few to estimate a variance."""
        too_few = self.is_clustered and self.borrowers < MIN_CLUSTERS
        # A borrower who outweighs all the rest draws the estimate to their own value. The residual
        # is then near zero, and the variance would be far too small.
        outweighed = self.kish_size < min(MIN_CLUSTERS, self.borrowers / 2)
        return math.nan if too_few or outweighed else bessel(self.borrowers)

    def weights_by_fold(self, cell: Ints, cells: int, folds: int) -> Floats:
        """Deal the borrowers into folds, and return the weight in each fold and cell.

        They are lined up by a checksum of their rows' cells, and not by ID. Borrowers who tie are
        alike, so the result depends neither on the IDs nor on the order of the rows.
        """
        assert self.cluster is not None
        checksums = np.bincount(self.cluster, self.weights * lots_of(cells)[cell])
        fold = np.empty(len(checksums), int)
        fold[np.argsort(checksums)] = fold_at(np.arange(len(fold)), folds)
        totals = np.bincount(fold[self.cluster] * cells + cell, self.weights, folds * cells)
        return totals.reshape(folds, cells).astype(float)

    @property
    def _root_squares(self) -> Floats:
        """Each row's √Σw² over the sampled rows that it sums. For a single row, its weight."""
        return self.weights if self.squares is None else np.sqrt(self.squares)

    @cached_property
    def _total_weight(self) -> np.float64:
        return np.float64(self.weights.sum())

    def _squared_weights(self) -> float:
        """Return the sum over the borrowers of the square of each one's total weight."""
        return self._sum_of_squared_weights

    @cached_property
    def _sum_of_squared_weights(self) -> float:
        w = self._root_squares if self.cluster is None else np.bincount(self.cluster, self.weights)
        return float(w @ w)

    def _products(self, influence: Floats) -> Floats:
        """Return Σ t tᵀ over the borrowers, where t is a borrower's total of w × influence."""
        totals = influence * self._root_squares[:, None]
        if self.cluster is not None:
            totals = np.column_stack([np.bincount(self.cluster, column) for column in totals.T])
        return totals.T @ totals

    def _cell_products(self, cell: Ints, cells: int) -> Floats:
        """Return Σ t tᵀ over the borrowers, where t is a borrower's weight in each cell."""
        unit = np.arange(self.rows) if self.cluster is None else self.cluster
        length = (int(unit.max()) + 1) * cells
        totals = np.bincount(unit * cells + cell, self._root_squares, length)
        by_unit: Floats = totals.reshape(-1, cells).astype(float)
        return by_unit.T @ by_unit


@dataclass(frozen=True, eq=False)
class RowsInOrder:
    """Rows in which borrowers repeat, sorted by cell. A run of rows is given by its two ends."""

    before: Floats | Ints  # the number of rows before each cell, and then their total
    ids: Ints  # each row's borrower

    def has_borrowers(self, fewest: int, runs: Sequence[tuple[int, int]]) -> bool:
        """Return whether these runs together hold at least this many borrowers."""
        seen: set[int] = set()
        for start, stop in runs:
            # Read the IDs in chunks, because the first chunk nearly always has enough borrowers.
            for at in range(start, stop, 64 * fewest):
                seen.update(self.ids[at : min(at + 64 * fewest, stop)].tolist())
                if len(seen) >= fewest:
                    return True
        return False

    def expect_runs(self, fewest: int, ends: Ints) -> None:
        """Take note that runs between these ends will be asked about. It spares an engine scans."""


def lots_of(cells: int) -> Floats:
    """Return a random whole number for each cell, small enough that thousands add up exactly."""
    return np.random.default_rng(1).integers(2**40, size=cells).astype(float)


def fold_at(place: Any, folds: int) -> Any:
    """Return a pseudo-random fold for each place in a line. It suits an array or an SQL column."""
    prime = 2**31 - 1
    mixed = (place * 1_103_515_245 + 12_345) % prime
    return mixed * mixed % prime % folds


def bessel(count: float) -> float:
    """Return Bessel's correction n / (n − 1), or NaN if n is 1 or less."""
    return count / (count - 1) if count > 1 else math.nan
