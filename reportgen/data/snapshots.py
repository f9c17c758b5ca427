"""A table with a snapshot of each account on each date, from which outcomes are built."""

from calendar import monthrange
from dataclasses import dataclass
from datetime import date
from functools import cached_property

import numpy as np

from reportgen.config.schema import Config
from reportgen.config.target import last_day
from reportgen.data.dates import Span, dates_in, month_of
from reportgen.data.filters import meeting
from reportgen.data.source import Source
from reportgen.errors import InputError
from reportgen.stats.types import Bools, Ints

AFTER_AS_OF = "after_as_of"  # why a row is skipped
MAX_IN_ONE_MONTH = 0.25  # the share of a monthly table's snapshots that may share their month
STRAY_SHARE = 0.01  # if all the rows after a month are under this share of its own, they are strays


@dataclass(frozen=True, eq=False)
class Snapshots:
    """Each account's history. The arrays are over all the rows of the source."""

    order: Ints  # the rows that have an ID and a date, by ID and then by date
    account: Ints  # -1 where the row has no ID
    day: Ints  # the date's ordinal, or -1. A month, quarter or year is dated by its last day
    month: Ints  # counted from January of year 0, or -1
    in_default: Bools  # whether the snapshot meets `target.event`
    dates: list[date]  # the distinct ones, in order
    observed_to: date  # the last snapshot's date, or `target.observed_to` if that is earlier

    @cached_property
    def last_month(self) -> int:
        """The last month of which every snapshot is observed."""
        to_come = (month_of(day) - 1 for day in self.dates if day > self.observed_to)
        return min([month_of(self.observed_to), *to_come])

    @property
    def is_monthly(self) -> bool:
        """Whether accounts have at most one snapshot a month, as a rule."""
        return bool(self._gaps[0] <= MAX_IN_ONE_MONTH * self._gaps.sum())

    @property
    def date_index(self) -> Ints:
        """Each row's place in `dates`, or 0 if it has no date."""
        return np.searchsorted(np.array([*map(date.toordinal, self.dates)], np.int32), self.day)

    @cached_property
    def step(self) -> int:
        """The usual number of months from one snapshot of an account to its next."""
        gaps = self._gaps[1:]
        return int(gaps.argmax()) + 1 if gaps.any() else 1

    def later(self, rows: Ints, months: int) -> Ints:
        """Return the same account's snapshot exactly this many months on, or -1 if it has none."""
        wanted = _keys(self.account[rows], self.month[rows] + months)
        keys = _keys(self.account[self.order], self.month[self.order])
        place = np.searchsorted(keys, wanted, "right") - 1
        found = (keys[place] == wanted) & (self.month[rows] >= 0)
        return np.where(found, self.order[place], -1)

    @cached_property
    def next_default(self) -> Ints:
        """The account's first snapshot in default after each row, or -1 if there is none.

        In SQL its date is MIN(CASE WHEN event THEN date END) OVER (PARTITION BY id ORDER BY date
        ROWS BETWEEN 1 FOLLOWING AND UNBOUNDED FOLLOWING).
        """
        is_default = self.in_default[self.order]
        defaults = np.append(self.order[is_default], np.int32(-1))
        following = np.full(len(self.day), -1, np.int32)
        following[self.order] = defaults[np.cumsum(is_default, dtype=np.int32)]
        following[self.account[following] != self.account] = -1
        return following

    def last_day(self) -> Ints:
        """Return the day of the account's last snapshot: MAX(date) OVER (PARTITION BY id)."""
        last = np.full(self.account.max() + 2, -1, np.int32)
        np.maximum.at(last, self.account, self.day)
        return last[self.account]

    @cached_property
    def sizes(self) -> dict[int, int]:
        """The rows in each month in which outcomes are sought, in order, if it has any."""
        counts = np.bincount(self.month + 1)[1 : self.last_month + 2]
        return {int(month): int(counts[month]) for month in np.flatnonzero(counts)}

    @cached_property
    def _gaps(self) -> Ints:
        """How often each number of months, from 0 up, parts two snapshots of one account."""
        account = self.account[self.order]
        return np.bincount(
            np.diff(self.month[self.order])[account[1:] == account[:-1]], minlength=1
        )


def snapshots_of(source: Source, config: Config) -> Snapshots:
    """Return the histories in a whole table, whichever of its rows a dataset picks."""
    return source.once(Snapshots, lambda: _read(source, config))


def up_to_as_of(source: Source, config: Config) -> Source:
    """Return the table as it stood on the report's date, or on `observed_to` if that is later."""
    target, as_of, dates = config.target, config.report.as_of, config.columns.date
    if not (target.event and as_of and dates):
        return source
    end = max(as_of, last_day(target.observed_to)) if target.observed_to else as_of

    def is_later(span: Span) -> bool:
        return month_of(span.last) > month_of(end) if span.unit else span.last > end

    labels, spans = dates_in(source, dates.column, np.arange(source.rows))
    if spans and all(map(is_later, spans)):
        problem = f"every snapshot of {source.name} is dated after {end}. Give a later date."
        raise InputError(problem, ("report", "as_of"))
    return source.without(AFTER_AS_OF, labels.lookup([*map(is_later, spans)], False))


def month_end(month: int) -> date:
    year, index = divmod(month, 12)
    return date(year, index + 1, monthrange(year, index + 1)[1])


def _keys(account: Ints, time: Ints) -> Ints:
    """Return numbers that sort by account, and then by day or month."""
    return (account.astype(np.int64) << 32) + time


def _read(source: Source, config: Config) -> Snapshots:
    assert config.columns.id and config.columns.date
    rows, ids = np.arange(source.rows), source.columns[config.columns.id]
    labels, spans = dates_in(source, config.columns.date.column, rows)
    day = labels.lookup([np.int32(span.last.toordinal()) for span in spans], np.int32(-1))
    month = labels.lookup([np.int32(month_of(span.last)) for span in spans], np.int32(-1))
    account = np.where(ids.identities <= ids.distinct, ids.identities, -1).astype(np.int32)
    order = np.flatnonzero((account >= 0) & (day >= 0)).astype(np.int32)
    if not len(order):
        problem = f"no row of {source.name} has both an ID and a date. Check the two columns."
        raise InputError(problem, ("columns",))
    order = order[np.argsort(_keys(account[order], day[order]))]
    _refuse_repeats(source, order, _keys(account[order], day[order]))
    in_default = np.zeros(source.rows, bool)
    for rule in config.target.event or ():
        in_default[meeting(source, rows, rule, ("target", "event"), strict=False)] = True
    dates = sorted({span.last for span in spans})
    observed_to = dates[-1]
    if config.target.observed_to:
        observed_to = min(observed_to, last_day(config.target.observed_to))
    snapshots = Snapshots(order, account, day, month, in_default, dates, observed_to)
    _refuse_stray_dates(source, config.columns.date.column, snapshots)
    return snapshots


def _refuse_stray_dates(source: Source, column: str, snapshots: Snapshots) -> None:
    """A few rows dated after the rest would make young cohorts look mature and sound."""
    later = 0
    for month, size in reversed(snapshots.sizes.items()):
        if 0 < later < STRAY_SHARE * size:
            strays = (snapshots.month > month) & (snapshots.month <= snapshots.last_month)
            problem = f"is later than the last full snapshot, which has {size:,} rows"
            remedy = f"Correct it, or set `report.as_of` to {month_end(month)}."
            source.refuse(column, np.flatnonzero(strays), problem, remedy)
        later += size


def _refuse_repeats(source: Source, order: Ints, keys: Ints) -> None:
    repeats = np.flatnonzero(keys[1:] == keys[:-1])
    if count := len(repeats):
        first = int(np.maximum(order[repeats], order[repeats + 1]).min())
        place = ", ".join(filter(None, [source.name, source.place(first)]))
        rows = "1 row repeats" if count == 1 else f"{count:,} rows repeat"
        raise InputError(
            f"{place}: {rows} the ID and date of another. An account has one snapshot on each "
            "date. Remove the repeats, or name the column that tells the accounts apart.",
            ("columns", "id"),
        )
