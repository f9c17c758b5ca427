"""The design of counts from a SQL engine, behind which borrowers repeat.

A row here is a *cell*: all the cases that the engine counted together. Which borrower has which
case is known only there, so every sum by borrower is asked of it.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Protocol

import numpy as np

from reportgen.stats.design import Design, RowsInOrder
from reportgen.stats.types import Bools, Floats, Ints

USUAL_MOST_ROWS = 100  # stand-ins take no borrower to have more, as one huge one would upset them


class Sums(Protocol):
    """Sums over the borrowers in one set of cells. Each is None if it is yet to be asked.

    A stand-in is then used, and the caller's work is done again once the answer is in. So nothing
    that depends on an answer may be cached here.
    """

    def size(self) -> tuple[int, float] | None:
        """Return the number of borrowers, and the sum of the squares of their total weights."""

    def expect_size(self) -> None:
        """Have the size asked along with the next question."""

    def squares(self, values: Floats) -> float | None:
        """Return the sum of the squares of the borrowers' totals of weight × their cell's value."""

    def products(self, group: Ints, groups: int) -> Floats | None:
        """Return Σ t tᵀ over the borrowers, where t is a borrower's weight in each group."""

    def by_fold(self, group: Ints, groups: int, folds: int) -> Floats | None:
        """Return `Design.weights_by_fold` for these groups of the cells."""


class Counted(Protocol):
    """The cells that one query returned."""

    @property
    def most_rows(self) -> int:
        """The most rows that any borrower has."""

    @property
    def most_borrowers(self) -> int:
        """The most borrowers that any of the cells can hold together."""

    def sums_in(self, cells: Ints) -> Sums: ...


@dataclass(frozen=True, kw_only=True)
class CountedDesign(Design):
    """Its `repeats` are always given, whatever the kind of weight."""

    cells: Ints  # each row's place among the cells of `counted`
    counted: Counted
    factor: Floats | None = None  # by which the engine's weights have since been multiplied

    BY_ROW: ClassVar[tuple[str, ...]] = (*Design.BY_ROW, "cells", "factor")

    @classmethod
    def of(cls, plain: Design, repeats: Floats, cells: Ints, counted: Counted) -> "Design":
        fields = plain.rows, plain.weights, plain.sampled, None, repeats, plain.squares
        return cls(*fields, cells=cells, counted=counted)

    @property
    def is_clustered(self) -> bool:
        return self.counted.most_borrowers < self._size or self.borrowers < self._size

    @property
    def borrowers(self) -> float:
        found = self._sums.size() if self._rows_behind > 1 else None
        return found[0] if found else math.ceil(self._rows_behind / _usual_rows(self.counted))

    def has_borrowers(self, fewest: int) -> bool:
        """Ask the engine only if the number of rows leaves it in doubt."""
        if self._rows_behind < fewest:
            return False
        return self._rows_behind > (fewest - 1) * self.counted.most_rows or self.borrowers >= fewest

    def weighted_by(self, factor: Floats, spread: Floats | float = 1.0) -> Design:
        """The factor must be the same for all the cases of a cell."""
        assert self.factor is None
        weight, squares = self.weights * factor, self._as_if_independent * factor**2
        return replace(self, weight=weight, sampled=True, squares=squares, factor=factor)

    def in_order(self, cell: Ints, cells: int, among: Bools | slice) -> RowsInOrder:
        part = self.take(np.arange(self.rows)[among][np.argsort(cell[among], kind="stable")])
        assert isinstance(part, CountedDesign) and part.repeats is not None
        sizes = np.bincount(np.sort(cell[among]), part.repeats, cells)
        before = np.cumulative_sum(sizes, include_initial=True).astype(int)
        starts = np.cumulative_sum(part.repeats, include_initial=True).astype(int)
        return _CellsInOrder(before, part.cells, starts, self.counted)

    def weights_by_fold(self, cell: Ints, cells: int, folds: int) -> Floats:
        if (found := self._sums.by_fold(cell, cells, folds)) is not None:
            return found
        return np.tile(np.bincount(cell, self.weights, cells) / folds, (folds, 1))

    @cached_property
    def _sums(self) -> Sums:
        return self.counted.sums_in(self.cells)

    @cached_property
    def _size(self) -> float:
        return self.size

    @cached_property
    def _rows_behind(self) -> int:
        assert self.repeats is not None
        return int(self.repeats.sum())

    @property
    def _as_if_independent(self) -> Floats:
        """Each row's Σw² if no borrower repeated, which gives the stand-ins."""
        return self.weights if self.squares is None else self.squares

    def _squared_weights(self) -> float:
        if self.factor is not None:
            return float(self._products(np.ones((self.rows, 1)))[0, 0])
        found = self._sums.size() if self.is_clustered else None
        return found[1] if found else float(self._as_if_independent.sum())

    def _products(self, influence: Floats) -> Floats:
        (values,) = influence.T  # only a fitted model has several, and it is fitted to rows
        scaled = values if self.factor is None else values * self.factor
        found = self._sums.squares(scaled) if self.is_clustered else None
        return np.array([[self._as_if_independent @ values**2 if found is None else found]])

    def _cell_products(self, cell: Ints, cells: int) -> Floats:
        assert self.factor is None
        found = self._sums.products(cell, cells) if self.is_clustered else None
        if found is None:
            return np.diag(np.bincount(cell, self._as_if_independent, cells).astype(float))
        return found


@dataclass(frozen=True, eq=False)
class _CellsInOrder(RowsInOrder):
    """Its `ids` are cells of `counted`, each of which stands for several rows."""

    starts: Ints  # the number of rows before each of them, and then their total
    counted: Counted

    def has_borrowers(self, fewest: int, runs: Sequence[tuple[int, int]]) -> bool:
        rows = sum(stop - start for start, stop in runs)
        if not fewest <= rows <= (fewest - 1) * self.counted.most_rows:
            return rows >= fewest
        spans = np.searchsorted(self.starts, runs)
        cells = np.concatenate([self.ids[first:last] for first, last in spans])
        found = self.counted.sums_in(cells).size()
        return found[0] >= fewest if found else rows > (fewest - 1) * _usual_rows(self.counted)

    def expect_runs(self, fewest: int, ends: Ints) -> None:
        """Ask about every run that is in doubt, or each answer would lead to another scan."""
        ends = np.unique(ends)
        places = np.searchsorted(self.starts, ends).tolist()
        nearest = np.searchsorted(ends, ends + fewest)
        furthest = np.searchsorted(ends, ends + (fewest - 1) * _usual_rows(self.counted), "right")
        for first, near, far in zip(places, nearest, furthest, strict=True):
            for last in places[near:far]:
                self.counted.sums_in(self.ids[first:last]).expect_size()


def _usual_rows(counted: Counted) -> int:
    return min(counted.most_rows, USUAL_MOST_ROWS)
