"""Dates in a column, and the months, quarters or years that they fall in."""

import re
from calendar import monthrange
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

import pyarrow.compute as pc

from reportgen.config.data import Dates, Period
from reportgen.data.cells import Labels, encode, to_labels
from reportgen.data.source import Source
from reportgen.errors import InputError
from reportgen.stats.types import Ints

_SPELLINGS = re.compile(
    r"(?P<year>(?:1[89]|2[01])\d\d)"
    r"(?:[- ]?[Qq](?P<quarter>[1-4])"
    r"|[-/](?P<month>\d\d?)(?:[-/](?P<day>\d\d?))?"
    r"|(?P<packed>\d\d|\d{4}))?"
)
MOST_PERIODS = 36  # before months give way to quarters, and quarters to years


@dataclass(frozen=True)
class Span:
    """A day, or a longer stretch that was written as one date."""

    first: date
    last: date
    unit: Period | None  # None for a day


def parse_date(text: str) -> Span | None:
    """Year first, so that day and month cannot be mixed up."""
    if not (found := _SPELLINGS.fullmatch(text)):
        return None
    year, packed = int(found["year"]), found["packed"] or ""
    month, day = found["month"] or packed[:2], found["day"] or packed[2:]
    try:
        if day:
            only = date(year, int(month), int(day))
            return Span(only, only, None)
        if month:
            return _months(year, int(month), 1, "month")
    except ValueError:
        return None
    if found["quarter"]:
        return _months(year, 3 * int(found["quarter"]) - 2, 3, "quarter")
    return _months(year, 1, 12, "year")


def _months(year: int, first: int, count: int, unit: Period) -> Span:
    last = first + count - 1
    return Span(date(year, first, 1), date(year, last, monthrange(year, last)[1]), unit)


def dates_in(source: Source, column: str, rows: Ints) -> tuple[Labels, list[Span]]:
    """The column's labels, and the date that each one means. Times of day are dropped."""
    cells = source.columns[column]
    if cells.distinct > 50_000 or pc.any(pc.match_substring(cells.spellings, ":")).as_py():
        days = pc.replace_substring_regex(cells.text, r"[T ]\d\d?:\d\d.*", "")
        labels = to_labels(*encode(days), cells.missing_codes)
    else:
        labels = cells.labels
    labels = labels.take(rows).present()
    spans = [parse_date(level) for level in labels.levels]
    if (unread := labels.lookup([span is None for span in spans], False)).any():
        remedy = "Write dates with the year first: 2026-01-31, 2026-01, 2026-Q1 or 2026."
        source.refuse(column, rows[unread], "is not a date such as 2026-01-31", remedy)
    return labels, [span for span in spans if span]


def period_name(day: date, unit: Period) -> str:
    suffix = {"month": f"-{day.month:02}", "quarter": f"-Q{(day.month + 2) // 3}", "year": ""}
    return f"{day.year}{suffix[unit]}"


def choose_unit(dates: Dates, spans: Sequence[Span]) -> Period:
    """As configured, or else the finest that the dates allow and a page can show."""
    units: list[Period] = ["month", "quarter", "year"]
    allowed = units[max((units.index(span.unit) for span in spans if span.unit), default=0) :]
    if dates.by and dates.by not in allowed:
        message = f"column '{dates.column}' gives only the {allowed[0]}. Say `by: {allowed[0]}`."
        raise InputError(message, ("columns", "date"))
    few = (u for u in allowed if len({period_name(s.first, u) for s in spans}) <= MOST_PERIODS)
    return dates.by or next(few, "year")
