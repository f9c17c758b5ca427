"""Parse the dates in a column, and name the months, quarters or years that they fall in."""

import re
from calendar import monthrange
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

import numpy as np
import pyarrow.compute as pc

from reportgen.config.data import DateColumn, Period
from reportgen.data.arrow import encode, matching
from reportgen.data.source import Source
from reportgen.data.source_column import Labels, to_labels
from reportgen.errors import InputError
from reportgen.results.figures import message
from reportgen.stats.types import Ints

# Four-digit codes look like years, so only 1800 to 2199 count as years by themselves. A year such
# as the 9999 of "no end date" needs a month or a day with it.
_YEAR = r"(?P<year>(?:1[89]|2[01])\d\d|\d{4}(?=[-/.]\d\d[-/.]\d\d$)|[29]999(?=[-/.Mm]?\d))"
_YEAR_FIRST = re.compile(
    rf"{_YEAR}(?:[- ]?[Qq](?P<quarter>[1-4])"
    r"|[-/.Mm](?P<month>\d\d?)(?:[-/.](?P<day>\d\d?))?"
    r"|(?P<packed>\d\d|\d{4}))?"
)
# These formats are matched with the punctuation removed. Each of the first list has one reading.
_UNAMBIGUOUS_FORMATS = [
    *(f"%d {month} {year}" for month in ("%b", "%B") for year in ("%Y", "%y")),
    *(f"{month} {rest}" for month in ("%b", "%B") for rest in ("%d %Y", "%Y", "%y")),
    *("%Y %b %d", "%Y %b", "%m %Y"),
]
_AMBIGUOUS_FORMATS = {  # each with the part that comes first
    "%d %m %Y": "day",
    "%m %d %Y": "month",
    "%d %m %y": "day",
    "%m %d %y": "month",
    "%y %m %d": "year",
}
# SAS has no leap day in 4000 or 8000. These are its numbers for 1 March of those years.
_SAS_SKIPS = (745_154, 2_206_123)
TIME_OF_DAY = ",?[T :][0-9][0-9]?:[0-9][0-9].*"
MAX_PERIODS = 36  # before months give way to quarters, and quarters to years
MAX_DATES = 100_000


class AmbiguousDate(InputError):
    """A date such as 01/02/2026 can be read in more than one way."""


@dataclass(frozen=True)
class Span:
    """The days that one date covers: a single day, or a month, quarter or year such as 2026-Q1."""

    first: date
    last: date
    unit: Period | None  # None for a day


def day_after(zero: date, days: float) -> date:
    """Return the date that is this many days after `zero`.

    Programs differ by up to two days on the number of 9999-12-31, which stands for "no end date",
    so a number just past it gives that day.
    """
    return date.max if 0 < days - (date.max - zero).days < 3 else zero + timedelta(int(days))


def sas_day(number: float) -> date:
    return day_after(date(1960, 1, 1), number + sum(number >= skip for skip in _SAS_SKIPS))


DAY_NUMBERS: dict[str, tuple[Callable[[float], date], str]] = {
    "excel": (lambda number: day_after(date(1899, 12, 30), number), "serial numbers"),
    "sas": (sas_day, "days since 1960"),
}


def parse_date(text: str) -> Span | None:
    """Parse a date that starts with its year, so that day and month cannot be mixed up."""
    if text == "10000-01-01":  # the last second of 9999 in UTC, as it is dated further east
        return _day(date.max)
    if not (found := _YEAR_FIRST.fullmatch(re.sub(r"^([Qq][1-4])[- /]?(\d{4})$", r"\2\1", text))):
        return None
    year, packed = int(found["year"]), found["packed"] or ""
    month, day = found["month"] or packed[:2], found["day"] or packed[2:]
    try:
        if day:
            return _day(date(year, int(month), int(day)))
        if month:
            return _months(year, int(month), 1, "month")
    except ValueError:
        return None
    if found["quarter"]:
        return _months(year, 3 * int(found["quarter"]) - 2, 3, "quarter")
    return _months(year, 1, 12, "year")


def _day(day: date) -> Span:
    return Span(day, day, None)


def _months(year: int, first: int, count: int, unit: Period) -> Span:
    last = first + count - 1
    return Span(date(year, first, 1), date(year, last, monthrange(year, last)[1]), unit)


def _parse_as(text: str, pattern: str) -> Span | None:
    try:
        if pattern in DAY_NUMBERS:
            return _day(DAY_NUMBERS[pattern][0](float(text)))
        day = datetime.strptime(text, pattern).date()
    except (ValueError, OverflowError, re.error):
        return None
    if re.search("%[djx]", pattern):
        return _day(day)
    if re.search("%[mbB]", pattern):
        return _months(day.year, day.month, 1, "month")
    return _months(day.year, 1, 12, "year")


def _without_punctuation(text: str) -> str:
    return " ".join(re.findall(r"[^\W\d_]+|\d+", text)).replace("Sept ", "Sep ")


def dates_in(source: Source, column: str, rows: Ints) -> tuple[Labels, list[Span]]:
    """Return the column's labels in these rows, and the date that each level means.

    Times of day are dropped. A value that is not a date, or is ambiguous, is refused.
    """
    cells = source.columns[column]
    all_labels = _without_times(source, column, rows)
    # The order of day and month is decided on the whole column, whichever rows are in use.
    readings = _readings(all_labels.levels, source.date_format)
    labels = all_labels.take(rows).present()
    order, spans = next(iter(readings.items()))
    if (unparsed := labels.lookup([spans[level] is None for level in labels.levels], False)).any():
        remedy = _remedy(labels.levels[labels.codes[unparsed][0]], source.date_format)
        source.refuse(column, rows[unparsed], "is not a date such as 2026-01-31", remedy)
    differ = [len({each[level] for each in readings.values()}) > 1 for level in labels.levels]
    if np.any(differ):
        remedy = "Set the dataset's `date_format`, such as '%d/%m/%Y' or '%m/%d/%Y'."
        problem = f"is ambiguous: it can be read {' first or '.join(readings)} first"
        source.refuse(column, rows[labels.lookup(differ, False)], problem, remedy, AmbiguousDate)
    if order:
        cells.notes.add(message(f"source.column.{order}_first"))
    return labels, [span for level in labels.levels if (span := spans[level])]


def sole_reading(text: str) -> Span | None:
    """Return the date that one text means, or None if it is no date or could mean several."""
    readings = {each[text] for each in _readings([text], None).values()}
    return readings.pop() if len(readings) == 1 else None


def _without_times(source: Source, column: str, rows: Ints) -> Labels:
    cells = source.columns[column]
    if matching(cells.spellings, ":").any():
        codes, days = encode(pc.replace_substring_regex(cells.text, TIME_OF_DAY, ""))
        if len(days) > MAX_DATES:
            source.refuse(column, rows, "is not a date", "Name the column that holds the dates.")
        return to_labels(codes, days, cells.missing_codes, source.repeats)
    return source.labels(column)


def _remedy(text: str, stated: str | None) -> str:
    """Return advice for a value that is not a date. For a day number, show the date it may mean."""
    if stated:
        return "Correct it, or the dataset's `date_format`."
    if not re.fullmatch(r"-?\d+(\.\d*)?(e\+?\d+)?", text):
        return "Correct it, or set the dataset's `date_format`: '%d/%m/%Y', say."
    for setting, (_, meaning) in DAY_NUMBERS.items():
        # Excel and SAS count from days 60 years apart, so at most one gives a date in these years.
        if (span := _parse_as(text, setting)) and 1980 <= span.first.year < 2040:
            return (
                f"If it means {span.first}, set the dataset's `date_format` to {setting} for "
                f"{meaning}. If not, export the column as dates."
            )
    return (
        "Export the column as dates, or list a code that means missing under `columns.missing`. "
        "For digits such as 31012026, set the dataset's `date_format` to '%d%m%Y'."
    )


def month_of(day: date) -> int:
    """Return the day's month, counted from January of year 0."""
    return 12 * day.year + day.month - 1


def months_in(source: Source, column: str, rows: Ints) -> Ints:
    """Return each row's `month_of`, or -1 where it has no date."""
    labels, spans = dates_in(source, column, rows)
    return labels.lookup([month_of(span.first) for span in spans], -1)


def readable_months(source: Source, column: str, rows: Ints) -> Ints:
    """Return `months_in`, with -1 for a stray value. Refuse a column that mostly gives no month."""
    labels = _without_times(source, column, rows)
    spans = next(iter(_readings(labels.levels, source.date_format).values()))
    has_month = [
        (span := spans[level]) is not None and span.unit in (None, "month")
        for level in labels.levels
    ]
    is_stray = labels.take(rows).lookup([not each for each in has_month], False)
    if 2 * is_stray.sum() > len(rows):
        dates_in(source, column, rows)  # which has the better advice, if they are not dates at all
        source.refuse(column, rows[is_stray], "gives no month", "Give a month or a day.")
    months = np.full(len(rows), -1)
    months[~is_stray] = months_in(source, column, rows[~is_stray])
    return months


def _readings(texts: Sequence[str], stated: str | None) -> dict[str, dict[str, Span | None]]:
    """Parse the texts under each order of day and month, and keep the orders that read most."""
    if stated:
        # Times of day are gone from the texts, and typed dates have become ISO ones.
        pattern = re.sub(r"[T :]?%[HI].*", "", stated)
        return {"": {text: _parse_as(text, pattern) or parse_date(text) for text in texts}}
    known = {text: parse_date(text) or _parse_unambiguous(text) for text in texts}
    if not (rest := [text for text, span in known.items() if span is None]):
        return {"": known}
    # With dots, nobody writes the month first.
    dotted = all("." in text for text in rest)
    readings = [
        (order, {text: _parse_as(_without_punctuation(text), pattern) for text in rest})
        for pattern, order in _AMBIGUOUS_FORMATS.items()
        if not dotted or order == "day"
    ]
    most = max(sum(map(bool, spans.values())) for _, spans in readings)
    return {
        order: known | spans for order, spans in readings if sum(map(bool, spans.values())) == most
    }


def _parse_unambiguous(text: str) -> Span | None:
    """Parse a date with a month's name, such as 31 Jan 2026, or a month such as 01/2026."""
    words = _without_punctuation(text)
    if not re.search(r"[^\W\d]|^\d\d? \d{4}$", words):
        return None
    return next(filter(None, (_parse_as(words, pattern) for pattern in _UNAMBIGUOUS_FORMATS)), None)


def period_name(day: date, unit: Period) -> str:
    suffix = {"month": f"-{day.month:02}", "quarter": f"-Q{(day.month + 2) // 3}", "year": ""}
    return f"{day.year}{suffix[unit]}"


def month_name(month: int, unit: Period = "month") -> str:
    """Return the name of the period that holds a month, which is counted from January of year 0."""
    return period_name(date(month // 12, month % 12 + 1, 1), unit)


def choose_unit(dates: DateColumn, spans: Sequence[Span], of_snapshots: bool = False) -> Period:
    """Return the configured period, or else the finest that the dates allow and a page can show."""
    units: list[Period] = ["month", "quarter", "year"]
    allowed = units[max((units.index(span.unit) for span in spans if span.unit), default=0) :]
    if dates.by and dates.by not in allowed:
        problem = f"column '{dates.column}' gives only the {allowed[0]}. Say `by: {allowed[0]}`."
        raise InputError(problem, ("columns", "date"))
    days = {span.first for span in spans}
    if (
        of_snapshots
        and len({d.year for d in days}) == len(days)
        and {d.month for d in days} == {12}
    ):
        allowed = ["year"]  # each year-end stands for its year
    few = (u for u in allowed if len({period_name(s.first, u) for s in spans}) <= MAX_PERIODS)
    return dates.by or next(few, "year")
