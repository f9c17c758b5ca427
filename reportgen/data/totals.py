"""Total and subtotal rows, known by their sums and not by a word such as Total."""

from bisect import bisect
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.config.fields import label_key
from reportgen.data.cells import Cells, Fault
from reportgen.data.source import LARGEST, TOTAL, Source
from reportgen.stats.types import Bools, Floats, Ints

Order = range | Ints

MOST_REGROUPED = 10_000  # cells of a table in which totals are also sought far from their rows
MOST_LEVELS = 4  # of totals that stand one on another, such as all, country, segment and year
MOST_DOUBTFUL_RUNS = 20  # rows that come in pairs look like subtotals of one row each
TELLING_ADDENDS = 6  # a sum of this many is no coincidence, if the rest of the row agrees
CONCLUSIVE_ADDENDS = 12  # nor, in two columns, is one of this many, whatever else the row holds


def without_totals(source: Source, named: Mapping[str, set[str]]) -> Source:
    """A table with totals across and down gives up one kind at a time."""
    while source.repeats is None and source.rows > 2:
        totals = next(filter(np.any, (_totals_in(source, o) for o in _orders(source))), None)
        if totals is None or not (totals := totals & ~_asked_for(source, totals, named)).any():
            break
        source = source.without(TOTAL, totals)
    return source


def _orders(source: Source) -> Iterator[Order]:
    """Each that could bring a total before its rows: that of the file, or by a column's labels."""
    yield from (range(source.rows)[::-1], range(source.rows))
    if source.rows * len(source.columns) <= MOST_REGROUPED:
        for cells in source.columns.values():
            if 1 < cells.distinct <= source.rows / 3:
                order = np.argsort(cells.labels.codes, kind="stable")
                yield from (order[::-1], order)


def _totals_in(source: Source, order: Order) -> Bools:
    totals = np.zeros(source.rows, bool)
    table = _Table([_Column(cells, order) for cells in source.columns.values()])
    totals[[order[row] for row in table.totals()]] = True
    return totals


def _asked_for(source: Source, totals: Bools, named: Mapping[str, set[str]]) -> Bools:
    """The totals with a caption that the config names, as in `where: {segment: All}`."""
    asked = np.zeros(source.rows, bool)
    for column in named.keys() & source.columns.keys():
        labels = source.columns[column].labels
        captions = named[column] - set(map(label_key, labels.take(~totals).present().levels))
        asked |= labels.places_in([*captions]) >= 0
    return asked


class _Column:
    """Its rows in an order, read only as far as they are needed: mostly the first few."""

    def __init__(self, cells: Cells, order: Order) -> None:
        self._cells, self._order, self.rows = cells, order, len(order)
        self._read(256)

    def _read(self, rows: int) -> None:
        self._head = self._cells.take(np.asarray(self._order[:rows]))
        values, faults = self._head.numbers
        self._values = np.where((faults == Fault.TEXT) | (np.abs(values) > LARGEST), np.nan, values)

    def values(self, stop: int) -> Floats:
        """At least those before this row, with NaN where there is no number."""
        if len(self._values) < min(stop, self.rows):
            self._read(16 * stop)
        return self._values

    def labels(self, rows: Ints) -> list[str]:
        self.values(int(rows.max()) + 1)
        return [label or "" for label in self._head.take(rows).text.to_pylist()]

    def run_summed_by(self, row: int) -> int | None:
        """The end of the run of rows that follows this one and adds up to it."""
        total, reach = self.values(row + 1)[row], 16
        # Below 1 lie probabilities and flags, which add up to one another by chance.
        while total > 1:
            run = np.nan_to_num(self.values(row + 1 + reach)[row + 1 : row + 1 + reach])
            sums = np.cumsum(np.abs(run))
            if not len(run) or sums[-1] > total or row + 1 + reach >= self.rows:
                ends = np.flatnonzero(_equal(sums, total))
                return row + 2 + int(ends[0]) if len(ends) else None
            reach *= 8
        return None


@dataclass(frozen=True)
class _Summary:
    """What speaks for one row being the total of some others."""

    columns: list[_Column]
    row: int
    of: Ints

    @cached_property
    def _figures(self) -> list[tuple[float, Floats]]:
        """For each column, the row's number and those of the others."""
        stop = max(self.row, int(self.of.max())) + 1
        columns = (column.values(stop) for column in self.columns)
        return [(values[self.row], values[self.of]) for values in columns]

    @cached_property
    def _sums(self) -> list[tuple[float, Floats]]:
        """For each column in which it is their sum, that sum and its addends other than 0."""
        return [
            (own, others[np.nan_to_num(others) != 0])
            for own, others in self._figures
            if _equal(np.nansum(others, keepdims=True), own).all()
        ]

    @property
    def is_possible(self) -> bool:
        return any(own > 1 for own, _ in self._sums) and (self._is_conclusive or self._agrees)

    @property
    def is_convincing(self) -> bool:
        """One short sum needs something more: a second sum, or a gap where the others have none."""
        sums = [addends for own, addends in self._sums if own > 1 and len(addends) > 1]
        # A sum of 0 or 1 may be a case's own flag, so it counts only beside a mean or a caption.
        is_captioned = len(self.columns) > len(self._sums)
        has_two = sum(own not in (0, 1) or is_captioned for own, _ in self._sums) > 1
        has_a_gap = any(np.isnan(own) and not np.isnan(rest).any() for own, rest in self._figures)
        return self.is_possible and any(
            len(addends) >= TELLING_ADDENDS
            or (addends == 1).all()  # a count of flags
            or has_two
            or has_a_gap
            for addends in sums
        )

    @property
    def _is_conclusive(self) -> bool:
        counts = [len(addends) for own, addends in self._sums if own > 1 and len(addends) > 2]
        return len(counts) > 1 and sum(counts) >= CONCLUSIVE_ADDENDS

    @cached_property
    def _agrees(self) -> bool:
        """Whether each of its other cells could be a total's: a gap, a sum, a mean or a caption."""
        for column, (own, others) in zip(self.columns, self._figures, strict=True):
            if not len(known := others[~np.isnan(others)]):
                if not _is_a_caption(*column.labels(np.append(self.row, self.of[:100]))):
                    return False
            elif not (np.isnan(own) or _could_summarise(own, known)):
                return False
        return True


def _could_summarise(own: float, others: Floats) -> bool:
    low, high = others.min(), others.max()
    is_sum = abs(others.sum() - own) <= 0.005 * abs(own)  # figures may be saved as they are shown
    is_flag = low == 0 and high == 1
    return bool(is_sum or low < own < high or low == own == high or (own == 0 and not is_flag))


def _is_a_caption(own: str, *others: str) -> bool:
    """A caption is blank, or what they all share, or else unlike them: not C after A and B."""
    if not own or {own} == set(others):
        return True
    return own not in others and not (len(own) < 3 and len(own) in map(len, others))


def _equal(sums: Floats, total: float) -> Bools:
    return np.isclose(sums, total, rtol=1e-9, atol=0)


@dataclass(frozen=True)
class _Table:
    """In an order in which each total comes before its rows."""

    columns: list[_Column]

    @property
    def rows(self) -> int:
        return self.columns[0].rows

    def totals(self) -> list[int]:
        """None, unless every row is under one. A lone row that looks like a subtotal is chance."""
        runs: list[_Summary] = []
        higher: list[int] = []  # totals of other totals' rows
        row, is_convincing = 0, False
        while row < self.rows:
            if len(runs) > MOST_DOUBTFUL_RUNS and not is_convincing:
                return []
            # A country with one segment has that segment's total twice.
            if (run := self._run_under(row)) and not (len(run.of) == 1 and self._is_total(row + 1)):
                runs.append(run)
                row, is_convincing = int(run.of[-1]) + 1, is_convincing or run.is_convincing
            elif higher[-MOST_LEVELS + 1 :] == list(range(row - MOST_LEVELS + 1, row)):
                return []
            else:
                higher.append(row)
                row += 1
        if not (is_convincing and all(self._totals_runs(row, runs) for row in higher)):
            return []
        return higher + [run.row for run in runs]

    def _run_under(self, row: int) -> _Summary | None:
        """The longest that it could total. One column's sum may stop short of rows that hold 0."""
        ends = {end for column in self.columns if (end := column.run_summed_by(row))}
        for end in sorted(ends, reverse=True):
            ends_of_zeros = [self._past_zeros(row, end), end]
            for summary in (
                _Summary(self.columns, row, np.arange(row + 1, e)) for e in ends_of_zeros
            ):
                if summary.is_possible:
                    return summary
        return None

    def _is_total(self, row: int) -> bool:
        return (run := self._run_under(row)) is not None and run.is_convincing

    def _past_zeros(self, row: int, end: int) -> int:
        """The end of a run, taking in the rows after it that add nothing to its sums."""
        summed = [column for column in self.columns if column.run_summed_by(row) == end]
        while end < self.rows and not any(column.values(end + 1)[end] > 0 for column in summed):
            end += 1
        return end

    def _totals_runs(self, row: int, runs: list[_Summary]) -> bool:
        """Whether it totals some of the runs that follow it or, as the last row, all of them."""
        following = runs[bisect(runs, row, key=lambda run: run.row) :] or runs
        subtotals = np.array([run.row for run in following])
        counts = {
            int(index) + 1
            for values in (column.values(self.rows) for column in self.columns)
            if values[row] > 1
            for index in np.flatnonzero(_equal(np.nancumsum(values[subtotals]), values[row]))[-1:]
        }
        rows = (np.concatenate([run.of for run in following[:count]]) for count in counts)
        return any(_Summary(self.columns, row, each).is_possible for each in rows)
