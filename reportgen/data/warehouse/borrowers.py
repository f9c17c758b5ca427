"""Keep the questions that the statistics ask about borrowers, and answer them in a few scans.

A report needs hundreds of sums by borrower, and each is a scan if it is asked alone. So `settled`
does the work first with *stand-ins*, the sums that independent rows would give, and only gathers
the questions. It has them answered together, and repeats the work until it raises no new one. Only
that last result is used, and only an error of that last round is raised.
"""

import hashlib
import logging
import math
from collections.abc import Callable, Collection, Hashable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any, TypeVar

import numpy as np

from reportgen.data.warehouse.borrower_queries import (
    CellRows,
    Grouping,
    Squares,
    deal_into_folds,
    sum_products,
    sum_squares,
)
from reportgen.stats.types import Floats, Ints

T = TypeVar("T")
log = logging.getLogger("reportgen")
MOST_ROUNDS = 12  # after these, the few questions that are left are answered one by one


@dataclass(eq=False)
class Borrowers:
    """The borrowers of one table, some of whom have several rows."""

    columns: Mapping[str, Any]  # the expressions that together tell one borrower from another
    count: int
    most_rows: int  # that any of them has
    is_deferring: bool = False  # if not, each question is answered as it is asked
    with_questions: dict["CountedCells", None] = field(default_factory=dict)
    _worked_out: dict[Hashable, Any] = field(default_factory=dict)

    def once(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Return what a query gave, so that work that is repeated does not send it again."""
        if key not in self._worked_out:
            self._worked_out[key] = work_out()
        found: T = self._worked_out[key]
        return found

    def answer_unless_deferring(self) -> None:
        if not self.is_deferring:
            self.answer()

    def answer(self) -> None:
        for cells in self.with_questions:
            cells.answer()
        self.with_questions.clear()


def settled(tables: Collection[Borrowers], work: Callable[[], T]) -> T:
    """Return the result of some work, once it rests on no stand-in."""
    with _deferring(tables):
        for _ in range(MOST_ROUNDS):
            try:
                result = work()
                if not any(each.with_questions for each in tables):
                    return result
                del result
            except Exception:  # which a stand-in may have caused
                if not any(each.with_questions for each in tables):
                    raise
            log.info("Summing by borrower")
            for each in tables:
                each.answer()
    return work()


@contextmanager
def _deferring(tables: Collection[Borrowers]) -> Iterator[None]:
    said: set[str] = set()

    def is_new(record: logging.LogRecord) -> bool:
        was_said = record.getMessage() in said
        said.add(record.getMessage())
        return not was_said

    log.addFilter(is_new)
    for each in tables:
        each.is_deferring = True
    try:
        yield
    finally:
        log.removeFilter(is_new)
        for each in tables:
            each.is_deferring = False


@dataclass(eq=False)
class CountedCells:
    """Implements `stats.counted_design.Counted` for the cells that one query returned."""

    borrowers: Borrowers
    rows: CellRows
    with_questions: dict["CellSums", None] = field(default_factory=dict)
    _sums: dict[bytes, "CellSums"] = field(default_factory=dict)

    @property
    def most_rows(self) -> int:
        return self.borrowers.most_rows

    @property
    def most_borrowers(self) -> int:
        return self.borrowers.count

    def sums_in(self, cells: Ints) -> "CellSums":
        cells = cells.astype(np.int32, copy=False)
        return self._sums.setdefault(_digest(cells), CellSums(self, cells))

    def note(self, sums: "CellSums") -> None:
        self.with_questions[sums] = self.borrowers.with_questions[self] = None

    def answer(self) -> None:
        """Answer all the open questions, with one query or a few for each kind."""
        asking = list(self.with_questions)
        squaring = [each for each in asking if each.open_squares or not each.found_size]
        asked = [Squares(each.cells, [*each.open_squares.values()]) for each in squaring]
        for each, (count, sums) in zip(squaring, sum_squares(self.rows, asked), strict=True):
            each.found_size = each.found_size or (count, float(sums[0]))
            each.answers |= dict(zip(each.open_squares, sums[1:].tolist(), strict=False))
        if tables := [(each, *item) for each in asking for item in each.open_products.items()]:
            products = sum_products(self.rows, [grouping for *_, grouping in tables])
            for (each, key, _), found in zip(tables, products, strict=True):
                each.answers[key] = found
        for each in asking:
            for key, (grouping, folds) in each.open_folds.items():
                each.answers[key] = deal_into_folds(self.rows, grouping, folds)
            each.open_squares, each.open_products, each.open_folds = {}, {}, {}
        self.with_questions.clear()


@dataclass(eq=False)
class CellSums:
    """Implements `stats.counted_design.Sums`. A question is known by a digest of its numbers."""

    counted: CountedCells
    cells: Ints
    found_size: tuple[int, float] | None = None
    answers: dict[Hashable, Any] = field(default_factory=dict)
    open_squares: dict[Hashable, Floats] = field(default_factory=dict)
    open_products: dict[Hashable, Grouping] = field(default_factory=dict)
    open_folds: dict[Hashable, tuple[Grouping, int]] = field(default_factory=dict)

    def size(self) -> tuple[int, float] | None:
        if not self.found_size:
            self.expect_size()
            self.counted.borrowers.answer_unless_deferring()
        return self.found_size

    def expect_size(self) -> None:
        if not self.found_size:
            self.counted.note(self)

    def squares(self, values: Floats) -> float | None:
        if not np.isfinite(values).all():
            return math.nan
        found: float | None = self._ask(_digest(values), self.open_squares, values)
        return found

    def products(self, group: Ints, groups: int) -> Floats | None:
        key, grouping = (_digest(group), groups), Grouping(self.cells, group, groups)
        found: Floats | None = self._ask(key, self.open_products, grouping)
        return found

    def by_fold(self, group: Ints, groups: int, folds: int) -> Floats | None:
        key, grouping = (_digest(group), groups, folds), Grouping(self.cells, group, groups)
        found: Floats | None = self._ask(key, self.open_folds, (grouping, folds))
        return found

    def _ask(self, key: Hashable, still_open: dict[Hashable, T], question: T) -> Any:
        if key not in self.answers:
            still_open[key] = question
            self.counted.note(self)
            self.counted.borrowers.answer_unless_deferring()
        return self.answers.get(key)


def _digest(values: Floats | Ints) -> bytes:
    return hashlib.sha256(np.ascontiguousarray(values).data).digest()
