"""The outcome of each snapshot: whether the account defaults within the window that follows it."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date
from typing import Any

import numpy as np

from reportgen.config.placeholders import shifted
from reportgen.config.schema import Config
from reportgen.data.calendar import Calendar, month_end
from reportgen.data.dates import month_of
from reportgen.data.snapshots import snapshots_of
from reportgen.data.source import Source
from reportgen.errors import InputError
from reportgen.results.figures import Message
from reportgen.stats.design import Design
from reportgen.stats.types import Bools, Ints, Outcomes

NEVER = date.max.toordinal() + 1  # the day of the next default, for an account that has none
# In an engine's frequency table, these name the keys that say what is known of a snapshot. The NUL
# keeps them apart from any column of the user's.
HAS_ID, DEFAULTS, LEAVES = "\0has_id", "\0defaults", "\0leaves"
LAST_SEEN, NEXT_DEFAULT = "\0last_seen", "\0next_default"


@dataclass(frozen=True, eq=False)
class Window:
    """What follows each row of a source. Only a row that is not `unjudged` has an outcome."""

    defaults: Bools  # the account is in default at a later snapshot within the window
    leaves: Bools  # it is not, and its snapshots stop before the window ends
    unjudged: dict[str, Bools]  # the rows that count only for stability, by reason
    last_mature_day: date


@dataclass(frozen=True, eq=False)
class Followed:
    """Cases, or counts of them, with their grade some months on. A grade of -1 is none."""

    start: Ints
    later: Ints
    has_left: Bools  # the account leaves within the window, and before that month
    outcome: Outcomes
    design: Design
    periods: dict[str, Ints]  # the rows of each
    unread: Message | None = None  # why the later grades could not be read


@dataclass(frozen=True, eq=False)
class Horizons:
    """Where the window ends for each of a calendar's dates."""

    end: Ints  # the ordinal of its last day
    final: Ints  # and of the last snapshot within it
    is_mature: Bools
    is_empty: Bools  # no later snapshot falls within it
    last_mature_day: date

    def window(self, calendar: Calendar, defaults: Bools, leaves: Bools) -> Window:
        place = calendar.date_index
        unjudged = {
            "undated": calendar.day < 0,
            "no_id": ~calendar.has_id,
            "immature": ~self.is_mature[place],
            "unobserved": self.is_empty[place],
        }
        return Window(defaults, leaves, unjudged, self.last_mature_day)


def window_of(source: Source, config: Config) -> Window:
    """Return what follows each row. An engine has worked that out for its counts already."""
    return source.once(Window, lambda: _follow(source, config))


def defaults_and_leaves(next_default: Any, last_day: Any, end: Any, final: Any) -> tuple[Any, Any]:
    """Return the two masks of a `Window`, given the days as arrays or as columns in SQL."""
    defaults = next_default <= end
    return defaults, ~defaults & (last_day < final)


def horizons_of(calendar: Calendar, config: Config, table: str) -> Horizons:
    window = config.target.window or ""
    dates, length, unit = calendar.dates, int(window[:-1]), window[-1]
    # Whole months, so that a window from 28 March reaches 31 March if both are last business days.
    in_months = calendar.is_monthly and unit != "d"
    ends = [_moved(month_end(month_of(d)) if in_months else d, length, unit) for d in dates]
    observed_to = month_end(calendar.last_month) if in_months else calendar.observed_to
    finals = [dates[bisect_right(dates, end) - 1] for end in ends]
    is_mature = np.array([end <= observed_to for end in ends])
    is_empty = np.array([final == start for start, final in zip(dates, finals, strict=True)])
    if is_mature.any() and is_empty[is_mature].all():
        raise InputError(
            f"no snapshot of {table} is followed by another within {window}, so no default "
            "could be seen. Lengthen the window.",
            ("target", "window"),
        )
    if calendar.is_monthly:  # an account's snapshot may be on any day of the month
        finals = [final.replace(day=1) for final in finals]
    end, final = (np.array([*map(date.toordinal, each)], np.int32) for each in (ends, finals))
    return Horizons(end, final, is_mature, is_empty, _moved(observed_to, -length, unit))


def _follow(source: Source, config: Config) -> Window:
    snapshots = snapshots_of(source, config)
    horizons, place = horizons_of(snapshots, config, source.name), snapshots.date_index
    next_default = np.append(snapshots.day, np.int32(NEVER))[snapshots.next_default]
    ends = horizons.end[place], horizons.final[place]
    return horizons.window(
        snapshots, *defaults_and_leaves(next_default, snapshots.last_day(), *ends)
    )


def _moved(day: date, length: int, unit: str) -> date:
    try:
        return shifted(day, length, unit)
    except (ValueError, OverflowError):
        return date.max if length > 0 else date.min
