"""The outcome of each snapshot: whether the account defaults within the window that follows it."""

from bisect import bisect_right
from dataclasses import dataclass
from datetime import date

import numpy as np

from reportgen.config.placeholders import shifted
from reportgen.config.schema import Config
from reportgen.data.dates import month_of
from reportgen.data.snapshots import month_end, snapshots_of
from reportgen.data.source import Source
from reportgen.errors import InputError
from reportgen.stats.types import Bools


@dataclass(frozen=True, eq=False)
class Window:
    """What follows each row of a source. Only a row that is not `unjudged` has an outcome."""

    defaults: Bools  # the account is in default at a later snapshot within the window
    leaves: Bools  # it is not, and its snapshots stop before the window ends
    unjudged: dict[str, Bools]  # the rows that count only for stability, by reason
    last_mature_day: date


def window_of(source: Source, config: Config) -> Window:
    return source.once(Window, lambda: _follow(source, config))


def _follow(source: Source, config: Config) -> Window:
    """Compare the end of each row's window with the account's next default and its last snapshot.

    Those two are window functions in SQL. All else depends on the row's date alone, and so could
    be joined from a list of the dates.
    """
    snapshots, window = snapshots_of(source, config), config.target.window or ""
    dates, length, unit = snapshots.dates, int(window[:-1]), window[-1]
    # Whole months, so that a window from 28 March reaches 31 March if both are last business days.
    in_months = snapshots.is_monthly and unit != "d"
    ends = [_moved(month_end(month_of(d)) if in_months else d, length, unit) for d in dates]
    observed_to = month_end(snapshots.last_month) if in_months else snapshots.observed_to
    finals = [dates[bisect_right(dates, end) - 1] for end in ends]  # the last snapshot within each
    is_mature = np.array([end <= observed_to for end in ends])
    is_empty = np.array([final == start for start, final in zip(dates, finals, strict=True)])
    if is_mature.any() and is_empty[is_mature].all():
        raise InputError(
            f"no snapshot of {source.name} is followed by another within {window}, so no default "
            "could be seen. Lengthen the window.",
            ("target", "window"),
        )
    if snapshots.is_monthly:  # an account's snapshot may be on any day of the month
        finals = [final.replace(day=1) for final in finals]
    place, day, following = snapshots.date_index, snapshots.day, snapshots.next_default
    end, final = (np.array([*map(date.toordinal, x)], np.int32)[place] for x in (ends, finals))
    defaults = (following >= 0) & (day[following] <= end)
    unjudged = {
        "undated": day < 0,
        "no_id": snapshots.account < 0,
        "immature": ~is_mature[place],
        "unobserved": is_empty[place],
    }
    leaves = ~defaults & (snapshots.last_day() < final)
    return Window(defaults, leaves, unjudged, _moved(observed_to, -length, unit))


def _moved(day: date, length: int, unit: str) -> date:
    try:
        return shifted(day, length, unit)
    except (ValueError, OverflowError):
        return date.max if length > 0 else date.min
