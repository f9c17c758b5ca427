"""The sampling design: the rows' weights, and which rows belong to the same borrower.

Variances are computed by linearisation. A row's *influence* on a statistic is the change in the
statistic for one more unit of that row's weight.
"""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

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

    @classmethod
    def of_sums(cls, weight: Floats, repeats: Floats, squares: Floats) -> "Design":
        """Return the design of rows that each sum several sampled rows, as a database returns."""
        return cls(len(weight), weight, True, None, repeats, squares)

    @classmethod
    def stacked(cls, parts: list["Design"]) -> "Design":
        """Return the design of these parts' rows, one after another. No borrower may repeat."""

        def joined(field: str) -> Any:
            arrays = [getattr(part, field) for part in parts]
            return None if arrays[0] is None else np.concatenate(arrays)

        by_row = {field: joined(field) for field in ("weight", "repeats", "squares", "year")}
        return cls(sum(part.rows for part in parts), sampled=parts[0].sampled, **by_row)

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
        """The number of distinct borrowers. Without IDs, each case counts as one."""
        return self.size if self.cluster is None else int(self.cluster.max(initial=-1)) + 1

    @cached_property
    def kish_size(self) -> float:
        """Kish's (1965) effective sample size, (Σw)² / Σw², where w is a borrower's total weight.

        Summing by borrower assumes the worst: that a borrower's rows are perfectly correlated.

        >>> round(Design(4, np.array([1.0, 1, 4, 4]), sampled=True).kish_size, 4)  # 10² / 34
        2.9412
        """
        if self.independent:
            return self.size
        w = self._root_squares if self.cluster is None else np.bincount(self.cluster, self.weights)
        return float(self.weights.sum() ** 2 / (w @ w))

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

    def weighted_by(self, exposure: Floats) -> "Design":
        """Return the design in which each case also counts in proportion to its exposure."""
        weight = self.weights * exposure
        if self.independent and self.weight is not None:
            return Design.of_sums(weight, self.weight, weight * exposure)
        return replace(self, weight=weight, sampled=True)

    def take(self, rows: Ints | Bools | slice) -> "Design":
        if isinstance(rows, slice):
            count = len(range(self.rows)[rows])
        else:
            count = int(np.count_nonzero(rows)) if rows.dtype == bool else len(rows)
        by_row = self.weight, self.repeats, self.squares
        weight, repeats, squares = (None if each is None else each[rows] for each in by_row)
        year = None if self.year is None else self.year[rows]
        part = Design(count, weight, self.sampled, None, repeats, squares, year)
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
        totals = influence * self._root_squares[:, None]
        if self.independent:
            return totals.T @ influence
        if self.cluster is not None:
            totals = np.column_stack([np.bincount(self.cluster, column) for column in totals.T])
        return self._covariance_of_totals(totals)

    def cell_covariance(self, cell: Ints, cells: int) -> Floats:
        """Return the covariance matrix of a table's cell counts, given each row's cell.

        This is `covariance` for the cells' indicators, without building a column for each.
        """
        unit = np.arange(self.rows) if self.cluster is None else self.cluster
        length = (int(unit.max()) + 1) * cells
        totals = np.bincount(unit * cells + cell, self._root_squares, length)
        return self._covariance_of_totals(totals.reshape(-1, cells).astype(float))

    @property
    def _root_squares(self) -> Floats:
        """Each row's √Σw² over the sampled rows that it sums. For a single row, its weight."""
        return self.weights if self.squares is None else np.sqrt(self.squares)

    def _covariance_of_totals(self, totals: Floats) -> Floats:
        units = len(totals) if self.repeats is None else self.size
        too_few = self.cluster is not None and units < MIN_CLUSTERS
        # A unit that outweighs all the rest draws the estimate to its own value. Its residual is
        # then near zero, and the variance would be far too small.
        outweighed = self.kish_size < min(MIN_CLUSTERS, units / 2)
        return totals.T @ totals * (math.nan if too_few or outweighed else bessel(units))


def bessel(count: float) -> float:
    """Return Bessel's correction n / (n − 1), or NaN if n is 1 or less."""
    return count / (count - 1) if count > 1 else math.nan
