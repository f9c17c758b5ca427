"""The dates of a table of snapshots, and the snapshots that are in default.

Nothing here follows one account, so the rows may also be the cells that an engine has counted.
"""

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
from reportgen.stats.types import Bools, Floats, Ints

AFTER_AS_OF = "after_as_of"  # why a row is skipped
MAX_IN_ONE_MONTH = 0.25  # the share of a monthly table's snapshots that may share their month
STRAY_SHARE = 0.01  # if all the rows after a month are under this share of its own, they are strays


@dataclass(frozen=True, eq=False)
class Calendar:
    """The arrays are over all the rows of the source."""

    day: Ints  # the date's ordinal, or -1. A month, quarter or year is dated by its last day
    month: Ints  # counted from January of year 0, or -1
    has_id: Bools
    events: list[Bools]  # for each rule of `target.event`, whether the snapshot meets it
    repeats: Ints | None  # as in the source
    dates: list[date]  # the distinct ones, in order
    observed_to: date  # the last snapshot's date, or `target.observed_to` if that is earlier
    gaps: Floats | Ints  # how often each number of months, from 0, parts an account's snapshots

    @cached_property
    def in_default(self) -> Bools:
        return np.asarray(np.logical_or.reduce(self.events))

    @cached_property
    def last_month(self) -> int:
        """The last month of which every snapshot is observed."""
        to_come = (month_of(day) - 1 for day in self.dates if day > self.observed_to)
        return min([month_of(self.observed_to), *to_come])

    @property
    def is_monthly(self) -> bool:
        """Whether accounts have at most one snapshot a month, as a rule."""
        return bool(self.gaps[0] <= MAX_IN_ONE_MONTH * self.gaps.sum())

    @property
    def days(self) -> Ints:
        """The ordinal of each of the `dates`."""
        return np.array([*map(date.toordinal, self.dates)], np.int32)

    @property
    def date_index(self) -> Ints:
        """Each row's place in `dates`, or 0 if it has no date."""
        return np.searchsorted(self.days, self.day)

    @cached_property
    def step(self) -> int:
        """The usual number of months from one snapshot of an account to its next."""
        gaps = self.gaps[1:]
        return int(gaps.argmax()) + 1 if gaps.any() else 1

    @cached_property
    def sizes(self) -> dict[int, int]:
        """The rows in each month in which outcomes are sought, in order, if it has any."""
        counts = np.bincount(self.month + 1, self.repeats)[1 : self.last_month + 2]
        return {int(month): int(counts[month]) for month in np.flatnonzero(counts)}


def read_calendar(source: Source, config: Config, has_id: Bools) -> Calendar:
    """Return a table's calendar. Its `gaps` are left empty, as they need each account's rows."""
    assert config.columns.date
    rows, column = np.arange(source.rows), config.columns.date.column
    labels, spans = dates_in(source, column, rows)
    day = labels.lookup([np.int32(span.last.toordinal()) for span in spans], np.int32(-1))
    month = labels.lookup([np.int32(month_of(span.last)) for span in spans], np.int32(-1))
    if not (has_id & (day >= 0)).any():
        problem = f"no row of {source.name} has both an ID and a date. Check the two columns."
        raise InputError(problem, ("columns",))
    events = []
    for rule in config.target.event or ():
        events.append(np.zeros(source.rows, bool))
        events[-1][meeting(source, rows, rule, ("target", "event"), strict=False)] = True
    dates = sorted({span.last for span in spans})
    observed_to = dates[-1]
    if config.target.observed_to:
        observed_to = min(observed_to, last_day(config.target.observed_to))
    calendar = Calendar(day, month, has_id, events, source.repeats, dates, observed_to, np.zeros(1))
    _refuse_stray_dates(source, column, calendar)
    return calendar


def after_as_of(source: Source, config: Config) -> Bools:
    """Return the snapshots after the report's date, or after `observed_to` if that is later."""
    target, as_of, dates = config.target, config.report.as_of, config.columns.date
    if not (target.event and as_of and dates):
        return np.zeros(source.rows, bool)
    end = max(as_of, last_day(target.observed_to)) if target.observed_to else as_of

    def is_later(span: Span) -> bool:
        return month_of(span.last) > month_of(end) if span.unit else span.last > end

    labels, spans = dates_in(source, dates.column, np.arange(source.rows))
    if spans and all(map(is_later, spans)):
        problem = f"every snapshot of {source.name} is dated after {end}. Give a later date."
        raise InputError(problem, ("report", "as_of"))
    return labels.lookup([*map(is_later, spans)], False)


def month_end(month: int) -> date:
    year, index = divmod(month, 12)
    return date(year, index + 1, monthrange(year, index + 1)[1])


def repeated_snapshots(place: str, count: int) -> InputError:
    rows = "1 row repeats" if count == 1 else f"{count:,} rows repeat"
    return InputError(
        f"{place}: {rows} the ID and date of another. An account has one snapshot on each "
        "date. Remove the repeats, or name the column that tells the accounts apart.",
        ("columns", "id"),
    )


def _refuse_stray_dates(source: Source, column: str, calendar: Calendar) -> None:
    """A few rows dated after the rest would make young cohorts look mature and sound."""
    later = 0
    for month, size in reversed(calendar.sizes.items()):
        if 0 < later < STRAY_SHARE * size:
            strays = (calendar.month > month) & (calendar.month <= calendar.last_month)
            problem = f"is later than the last full snapshot, which has {size:,} rows"
            remedy = f"Correct it, or set `report.as_of` to {month_end(month)}."
            source.refuse(column, np.flatnonzero(strays), problem, remedy)
        later += size
