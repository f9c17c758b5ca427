"""A table with a snapshot of each account on each date, from which outcomes are built."""

from dataclasses import dataclass, fields
from functools import cached_property

import numpy as np

from reportgen.config.schema import Config
from reportgen.data.calendar import Calendar, read_calendar, repeated_snapshots
from reportgen.data.source import Source
from reportgen.stats.types import Ints


@dataclass(frozen=True, eq=False)
class Snapshots(Calendar):
    """Each account's history, in memory. `data/warehouse/snapshots.py` follows it in an engine."""

    order: Ints  # the rows that have an ID and a date, by ID and then by date
    account: Ints  # -1 where the row has no ID

    def later(self, rows: Ints, months: int) -> Ints:
        """Return the same account's snapshot exactly this many months on, or -1 if it has none."""
        wanted = _keys(self.account[rows], self.month[rows] + months)
        keys = _keys(self.account[self.order], self.month[self.order])
        place = np.searchsorted(keys, wanted, "right") - 1
        found = (keys[place] == wanted) & (self.month[rows] >= 0)
        return np.where(found, self.order[place], -1)

    @cached_property
    def next_default(self) -> Ints:
        """The account's first snapshot in default after each row, or -1 if there is none."""
        is_default = self.in_default[self.order]
        defaults = np.append(self.order[is_default], np.int32(-1))
        following = np.full(len(self.day), -1, np.int32)
        following[self.order] = defaults[np.cumsum(is_default, dtype=np.int32)]
        following[self.account[following] != self.account] = -1
        return following

    def last_day(self) -> Ints:
        """Return the day of the account's last snapshot."""
        last = np.full(self.account.max() + 2, -1, np.int32)
        np.maximum.at(last, self.account, self.day)
        return last[self.account]


@dataclass(frozen=True, eq=False)
class Fates:
    """The months in which each row's account is last seen, and next in default, or else -1.

    Neither is past the last month that is observed.
    """

    last_seen: Ints
    next_default: Ints


def fates_of(source: Source, config: Config) -> Fates:
    """Return each row's fate. An engine has worked that out for its counts already."""

    def follow() -> Fates:
        snapshots = snapshots_of(source, config)
        month = np.where(snapshots.month <= snapshots.last_month, snapshots.month, np.int32(-1))
        last = np.full(snapshots.account.max() + 2, -1, np.int32)
        np.maximum.at(last, snapshots.account[snapshots.order], month[snapshots.order])
        return Fates(
            last[snapshots.account], np.append(month, np.int32(-1))[snapshots.next_default]
        )

    return source.once(Fates, follow)


def snapshots_of(source: Source, config: Config) -> Snapshots:
    """Return the histories in a whole table, whichever of its rows a dataset picks."""
    return source.once(Snapshots, lambda: _read(source, config))


def calendar_of(source: Source, config: Config) -> Calendar:
    """Return a table's calendar. That of an engine's counts was worked out as they were made."""
    return source.once(Calendar, lambda: snapshots_of(source, config))


def _keys(account: Ints, time: Ints) -> Ints:
    """Return numbers that sort by account, and then by day or month."""
    return (account.astype(np.int64) << 32) + time


def _read(source: Source, config: Config) -> Snapshots:
    ids = source.columns[config.columns.id or ""]
    account = np.where(ids.identities <= ids.distinct, ids.identities, -1).astype(np.int32)
    calendar = read_calendar(source, config, account >= 0)
    order = np.flatnonzero(calendar.has_id & (calendar.day >= 0)).astype(np.int32)
    order = order[np.argsort(_keys(account[order], calendar.day[order]))]
    is_same_account = np.diff(account[order]) == 0
    repeats = np.flatnonzero(is_same_account & (np.diff(calendar.day[order]) == 0))
    if len(repeats):
        first = int(np.maximum(order[repeats], order[repeats + 1]).min())
        place = ", ".join(filter(None, [source.name, source.place(first)]))
        raise repeated_snapshots(place, len(repeats))
    known = {each.name: getattr(calendar, each.name) for each in fields(calendar)}
    known["gaps"] = np.bincount(np.diff(calendar.month[order])[is_same_account], minlength=1)
    return Snapshots(**known, order=order, account=account)
