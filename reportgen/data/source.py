"""A table that has been read into memory, and that can say where in its file a bad value is."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import ClassVar, NoReturn, TypeVar, cast

import numpy as np

from reportgen.data.query_log import QueryLog
from reportgen.data.source_column import Fault, Labels, SourceColumn
from reportgen.errors import InputError
from reportgen.results.figures import Message, message
from reportgen.stats.design import Design
from reportgen.stats.types import Bools, Floats, Ints

EMPTY, FOOTER, TOTAL = "empty", "footer", "total"  # why a row is skipped
T = TypeVar("T")
SMALL_TABLE = 500  # rows
MAX_LABELS = 100_000
LARGEST = 1e60  # squares of products of such numbers still fit in a float

_FAULT_MESSAGES = {
    Fault.TEXT: (
        "is not a number",
        "Correct it, or list a code that means missing under `columns.missing`. If this feature "
        "holds labels, list it under `columns.categorical`.",
    ),
    Fault.AMBIGUOUS: (
        "is ambiguous: its mark may be a decimal one or part the thousands",
        "Set the dataset's `decimal` to ',' or '.'.",
    ),
    Fault.BARE_AMONG_PERCENT: (
        "has no percent sign where others in the column have one",
        "Write them all in one way.",
    ),
}


@dataclass(frozen=True)
class Sums:
    """A column's sum and sum of squares in each cell of a frequency table."""

    values: Floats
    squares: Floats


@dataclass(frozen=True, eq=False)
class Source:
    """The columns in use of one table, with the facts about how it was read."""

    name: str
    rows: int
    columns: Mapping[str, SourceColumn]
    place: Callable[[int], str]  # says where a person would find a row, such as "line 12"
    read_as: Message
    sha256: str
    skipped: Mapping[str, int] = field(default_factory=dict)  # rows that are not data, by reason
    sheet: str | None = None  # set only if the workbook has several
    date_format: str | None = None
    repeats: Ints | None = None  # how many original rows each row stands for, if not one each
    sums: Mapping[str, Sums] = field(default_factory=dict)  # by weight column, in an engine
    exposure_spreads: Floats | None = None  # in an engine, if a cell holds the mean exposure
    unused: Sequence[
        SourceColumn
    ] = ()  # the other columns of a small table, which help to find totals
    query_log: QueryLog | None = None  # if the table is in an engine

    is_aggregated: ClassVar[bool] = False  # whether the real rows stayed in the engine

    def once(self, kind: type[T], work_out: Callable[[], T]) -> T:
        """Return what has been worked out from the whole table, doing so on the first call."""
        if kind not in self._worked_out:
            self._worked_out[kind] = work_out()
        return cast(T, self._worked_out[kind])

    @cached_property
    def _worked_out(self) -> dict[type, object]:
        return {}

    def count(self, rows: Ints | None = None) -> int:
        """Return how many original rows these rows stand for, or all the rows if None.

        A row that is listed twice is counted once.
        """
        if rows is None:
            return self.rows if self.repeats is None else int(self.repeats.sum())
        listed = np.zeros(self.rows, bool)
        listed[rows] = True
        return int(np.count_nonzero(listed) if self.repeats is None else self.repeats[listed].sum())

    def without(self, reason: str, which: Bools) -> "Source":
        """Drop rows that are not data, and record why. The rest keep their line numbers."""
        if not which.any():
            return self
        kept, place = np.flatnonzero(~which), self.place
        return replace(
            self,
            rows=len(kept),
            columns={name: cells.take(kept) for name, cells in self.columns.items()},
            unused=[cells.take(kept) for cells in self.unused],
            place=lambda row: place(int(kept[row])),
            repeats=None if self.repeats is None else self.repeats[kept],
            skipped={**self.skipped, reason: self.skipped.get(reason, 0) + self.rows - len(kept)},
        )

    def with_record(self, read_as: Message, sha256: str, skipped: Mapping[str, int]) -> "Source":
        """Return these counts as those of a file, keeping what has been worked out from them."""
        source = replace(self, read_as=read_as, sha256=sha256, skipped={**skipped, **self.skipped})
        source._worked_out.update(self._worked_out)
        return source

    def clustered(self, design: Design, rows: Ints, id_column: str) -> Design:
        """Return the design of these rows with their borrowers."""
        cells = self.columns[id_column]
        ids = cells.identities[rows]
        return design.with_borrowers(ids) if (ids < cells.distinct).any() else design

    def labels(self, column: str) -> Labels:
        cells = self.columns[column]
        if cells.distinct > MAX_LABELS:
            count = f"{cells.distinct:,}"
            raise InputError(
                f"{self.name}: column '{column}' has {count} distinct values, too many "
                "to be labels. Name another column, or give a number's stratum `edges`.",
                cause=message("reason.too_many_labels", column=column, labels=count),
                columns=[column],
            )
        return cells.labels

    def numbers(self, column: str, rows: Ints) -> Floats:
        """Return a column's numbers in these rows, with NaN where missing. Refuse bad values."""
        if not self.has_bad_numbers(column):
            return self.columns[column][rows]
        values, faults = self.columns[column].numbers
        for fault, (problem, remedy) in _FAULT_MESSAGES.items() if faults.any() else ():
            if (bad := rows[faults[rows] == fault]).size:
                self.refuse(column, bad, problem, remedy)
        values = values[rows]
        if (infinite := rows[np.abs(values) > LARGEST]).size:
            remedy = "Correct it, or list a code that means missing under `columns.missing`."
            self.refuse(column, infinite, f"is infinite, or past {LARGEST:g}", remedy)
        return values

    def numbers_and_strays(self, column: str, rows: Ints) -> tuple[Floats, Bools]:
        """Return `numbers`, and a mask of the words and infinities that it would refuse."""
        if not self.has_bad_numbers(column):
            return self.columns[column][rows], np.zeros(len(rows), bool)
        values, faults = self.columns[column].numbers
        stray = (faults[rows] == Fault.TEXT) | (np.abs(values[rows]) > LARGEST)
        if not stray.any():
            return self.numbers(column, rows), stray
        known = np.full(len(rows), np.nan)
        known[~stray] = self.numbers(column, rows[~stray])
        return known, stray

    def has_bad_numbers(self, column: str) -> bool:
        """Return whether `numbers` would refuse some row of the table."""
        return self.columns[column].largest > LARGEST

    def is_complete(self, column: str) -> bool:
        """Return whether every row of the table has a usable number."""
        return not (self.has_bad_numbers(column) or self.columns[column].has_gaps)

    def refuse(
        self,
        column: str,
        rows: Ints,
        problem: str,
        remedy: str,
        error: type[InputError] = InputError,
    ) -> NoReturn:
        """Raise an error that points to the first of these rows."""
        first, count = int(rows.min()), self.count(rows)
        place = ", ".join(filter(None, [self.name, self.place(first), f"column '{column}'"]))
        value = self._quoted_value(column, first)
        cause = message("reason.bad_value", column=column, problem=problem)
        text = f"{place}: {value} {problem} ({affected(count)}). {remedy}"
        raise error(text, cause=cause, columns=[column])

    def _quoted_value(self, column: str, row: int) -> str:
        """Quote a value for an error message, unless it may identify someone."""
        cells = self.columns[column]
        text = cells.text[row].as_py() or ""
        # A column of names or IDs, named by mistake, must not end up in a log.
        personal = re.search(r"[^\W\d]", text) and self.is_identifying(column)
        return "the value" if personal or not text else f"'{text[:40]}'"

    def is_identifying(self, column: str) -> bool:
        cells = self.columns[column]
        return looks_like_ids(cells.distinct, self.count()) and not cells.holds_numbers


def looks_like_ids(distinct: int, cases: float) -> bool:
    return distinct > 50 or (distinct > 10 and distinct > cases / 2)


def affected(rows: int) -> str:
    return "1 row is affected" if rows == 1 else f"{rows:,} rows are affected"
