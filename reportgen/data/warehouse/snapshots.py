"""Follow each account through its snapshots in the engine, and count the table with the outcomes.

Python reads the dates and the rules of default from a first count, as it would from a file, and
says where each date's window ends. The engine adds what needs an account's other rows:

    MIN(CASE WHEN <in default> THEN day END), MAX(day), LAG(day)
    OVER (PARTITION BY <the ID> ORDER BY day DESC ROWS UNBOUNDED PRECEDING)

As the latest row comes first, those are its next default, its last snapshot and its next snapshot.
A row in default is its own next default, which does no harm, as it is no case.
"""

from dataclasses import replace
from datetime import date
from functools import reduce
from operator import or_
from typing import Any

import ibis
import numpy as np
import pyarrow as pa

from reportgen.config.schema import Config
from reportgen.data.arrow import to_mask, to_numpy
from reportgen.data.calendar import (
    AFTER_AS_OF,
    Calendar,
    after_as_of,
    month_end,
    read_calendar,
    repeated_snapshots,
)
from reportgen.data.dates import month_of
from reportgen.data.snapshots import Fates
from reportgen.data.warehouse.borrowers import Borrowers
from reportgen.data.warehouse.columns import RemoteColumns
from reportgen.data.warehouse.frequency_table import FrequencyTable, count_frequencies
from reportgen.data.warehouse.grouping import all_needs, calendar_needs
from reportgen.data.warehouse.ids import borrower_columns, id_of
from reportgen.data.window import (
    DEFAULTS,
    HAS_ID,
    LAST_SEEN,
    LEAVES,
    NEVER,
    NEXT_DEFAULT,
    Horizons,
    Window,
    defaults_and_leaves,
    horizons_of,
)
from reportgen.stats.types import Floats, Ints


def count_snapshots(columns: RemoteColumns, config: Config, datasets: list[str]) -> FrequencyTable:
    """Return the frequency table of the snapshots up to the report's date, with their outcomes."""
    ids = id_of(columns[config.columns.id or ""])
    first = count_frequencies(columns, calendar_needs(config), {HAS_ID: ids.notnull()})
    is_later = after_as_of(first, config)
    cells, in_time = np.flatnonzero(~is_later), first.without(AFTER_AS_OF, is_later)
    calendar = read_calendar(in_time, config, to_mask(first.key_values[HAS_ID])[cells])
    borrower = borrower_columns(ids, has_blanks=not calendar.has_id.all())
    histories = columns.remote.kept(_histories(first, cells, calendar, config, borrower))
    calendar = replace(calendar, gaps=_gaps(columns, histories, calendar))
    horizons = (
        horizons_of(calendar, config, columns.remote.name) if config.target.has_window else None
    )

    table = _with_outcomes(histories, calendar, horizons) if horizons else histories
    values = {
        name: replace(each, column=table[f"column{index}"])
        for index, (name, each) in enumerate(columns.values.items())
    }
    # Each row but an account's last has a gap to its next. An undated row counts as one more.
    accounts = in_time.count() - int(calendar.gaps.sum())
    most_rows = len(calendar.dates) + in_time.count(np.flatnonzero(calendar.day < 0))
    borrowers = Borrowers({name: table[name] for name in borrower}, accounts, most_rows)
    outcomes = (DEFAULTS, LEAVES) if horizons else (LAST_SEEN, NEXT_DEFAULT)
    known = {key: table[key.lstrip("\0")] for key in (HAS_ID, *outcomes)}
    columns = replace(columns, table=table, values=values, borrowers=borrowers)
    counted = count_frequencies(columns, all_needs(config, datasets), known)
    columns.remote.require_consistent(counted.count() == in_time.count())

    counted = replace(counted, skipped={AFTER_AS_OF: first.count() - in_time.count()})
    has_id, *found = (counted.key_values[key] for key in known)
    calendar = replace(read_calendar(counted, config, to_mask(has_id)), gaps=calendar.gaps)
    counted.once(Calendar, lambda: calendar)
    if horizons:
        counted.once(Window, lambda: horizons.window(calendar, *map(to_mask, found)))
    else:
        counted.once(Fates, lambda: Fates(*(_months(calendar, each) for each in found)))
    return counted


def _months(calendar: Calendar, days: Any) -> Ints:
    """Return the month of each of a column's days, or -1 for a null."""
    months = np.array([-1, *map(month_of, calendar.dates)], np.int32)
    return months[np.searchsorted(calendar.days, to_numpy(days, np.int32, -1), "right")]


def _histories(
    first: FrequencyTable, cells: Ints, calendar: Calendar, config: Config, borrower: Any
) -> Any:
    """Build the rows of these cells, each with its account's next default and other snapshots."""
    assert config.columns.date
    columns, dated_by = first.in_engine, config.columns.date.column
    rules = zip(config.target.event or (), calendar.events, strict=True)
    defaulted = [first.in_cells(cells[meets], rule) for rule, meets in rules if meets.any()]
    rows = columns.rows(
        first.in_cells(cells, [dated_by]),
        {f"column{index}": each.column for index, each in enumerate(columns.values.values())}
        | {"date": first.keys[dated_by], "has_id": first.keys[HAS_ID], **borrower}
        | {"in_default": reduce(or_, defaulted, ibis.literal(False))},
    )
    is_dated = calendar.day >= 0
    days = pa.table({"key": first.key_values[dated_by].take(cells[is_dated])})
    days = days.append_column("day", pa.array(calendar.day[is_dated]))
    days = ibis.memtable(days.group_by(days.column_names).aggregate([]))
    rows = rows.left_join(days, rows.date == days.key).drop("date", "key")
    account = {"group_by": list(borrower), "order_by": rows.day.desc()}
    so_far = ibis.window(**account, rows=(None, 0))
    seen = rows.day
    if not config.target.has_window:  # a lifetime ends where the observation does
        observed = [day for day in calendar.dates if month_of(day) <= calendar.last_month]
        seen = ibis.cases((rows.day <= max(map(date.toordinal, observed), default=0), rows.day))
    return rows.mutate(
        next_default=ibis.cases((rows.in_default, seen)).min().over(so_far),
        last_seen=seen.max().over(so_far),
        next_day=rows.day.lag().over(**account),
    ).drop("in_default")


def _gaps(columns: RemoteColumns, histories: Any, calendar: Calendar) -> Floats:
    """Return a calendar's `gaps`. Refuse two snapshots of one account on one date."""
    followed = histories.filter(histories.day.notnull(), histories.next_day.notnull())
    pairs = columns.remote.count(followed.group_by("day", "next_day").aggregate(n=followed.count()))
    day, next_day = (to_numpy(pairs[name], np.int32) for name in ("day", "next_day"))
    counts = to_numpy(pairs["n"], np.int64)
    if repeats := int(counts[day == next_day].sum()):
        raise repeated_snapshots(columns.remote.name, repeats)
    start, end = (_months(calendar, pairs[name]) for name in ("day", "next_day"))
    return np.bincount(end - start, counts, 1).astype(float)


def _with_outcomes(histories: Any, calendar: Calendar, horizons: Horizons) -> Any:
    """Build the snapshots with their outcomes, their month, and whether each ends it."""
    months = [*map(month_of, calendar.dates)]
    by_date = {"key": calendar.days, "end": horizons.end, "final": horizons.final, "month": months}
    by_date["month_end"] = [month_end(month).toordinal() for month in months]
    dates = ibis.memtable(pa.table(by_date))
    rows = histories.left_join(dates, histories.day == dates.key).drop("key")
    next_default = rows.next_default.fill_null(NEVER)
    defaults, leaves = defaults_and_leaves(next_default, rows.last_seen, rows.end, rows.final)
    return rows.mutate(
        defaults=defaults.fill_null(False),
        leaves=leaves.fill_null(False),
        ends_month=(rows.next_day > rows.month_end).fill_null(True),
    )
