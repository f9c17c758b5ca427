"""Apply a dataset's `where`, or any rule of the same form, to the rows of a source."""

import re
from collections.abc import Callable
from datetime import date

import numpy as np

from reportgen.config.conditions import Condition, Not, Range, Rule
from reportgen.config.data import Dataset
from reportgen.config.fields import label_key
from reportgen.data.dates import Span, dates_in, parse_date
from reportgen.data.numbers import is_number
from reportgen.data.source import Source
from reportgen.errors import InputError, Key, raise_together, suggestion
from reportgen.results.figures import Message, message
from reportgen.stats.types import Bools, Ints


def select(source: Source, dataset: Dataset, key: Key) -> Ints:
    """Return the rows that belong to a dataset. It is an error if there are none."""
    if not source.rows:
        raise InputError(f"{source.name} has no rows. Check the export.", key)
    rows = meeting(source, np.arange(source.rows), dataset.where, (*key, "where"))
    if not len(rows):
        raise InputError(f"no row of {source.name} meets this `where`. Widen it.", key)
    return rows


def meeting(source: Source, rows: Ints, rule: Rule, key: Key, strict: bool = True) -> Ints:
    """Return the rows that meet a rule. If `strict`, a label that no row has is an error."""
    for column, condition in rule.items():
        rows = rows[_meets(source, column, rows, condition, (*key, column), strict)]
    return rows


def _meets(
    source: Source, column: str, rows: Ints, condition: Condition, key: Key, strict: bool
) -> Bools:
    if isinstance(condition, Not):
        return ~_meets(source, column, rows, condition.condition, (*key, "not"), strict)
    if isinstance(condition, Range):
        return _in_range(source, column, rows, condition, key)
    return _in_list(source, column, rows, condition, key, strict)


def describe(rule: Rule, label_of: Callable[[str], str] = str) -> str:
    return "; ".join(f"{label_of(column)} {words}" for column, words in conditions(rule).items())


def conditions(rule: Rule) -> dict[str, str]:
    """Return, in words, what a rule asks of each column."""

    def words(condition: Condition) -> str:
        if isinstance(condition, Not):
            return "is not " + words(condition.condition).removeprefix("is ")
        if isinstance(condition, list):
            return "is " + " or ".join(condition)
        ends = {"from": condition.start, "up to": condition.end}
        return " ".join(f"{word} {end}" for word, end in ends.items() if end)

    return {column: words(condition) for column, condition in rule.items()}


def clauses(rule: Rule) -> list[Message]:
    """Return a rule's conditions as phrases of the report."""

    def clause(column: str, condition: Condition, sense: str) -> Message:
        if isinstance(condition, Not):
            return clause(column, condition.condition, "not")
        if isinstance(condition, list):
            return message(
                f"source.labels.{sense}", column=column, count=len(condition), of=condition
            )
        start, end = condition.start, condition.end
        form = "between" if start and end else "from" if start else "to"
        return message(f"source.range.{sense}.{form}", column=column, start=start, end=end)

    return [clause(column, condition, "is") for column, condition in rule.items()]


def absent_labels(source: Source, column: str, labels: list[str], key: Key) -> list[InputError]:
    """Return an error for each label that the column never holds, as a typo would lose rows."""
    levels = source.columns[column].labels.levels
    known, shown = set(map(label_key, levels)), levels and not source.is_identifying(column)
    return [
        InputError(
            f"column '{column}' of {source.name} has no '{label}'. "
            + (suggestion(label, levels) if shown else "Check the label and the column."),
            key,
        )
        for label in labels
        if label_key(label) not in known
    ]


def _in_list(
    source: Source, column: str, rows: Ints, labels: list[str], key: Key, strict: bool
) -> Bools:
    absent = absent_labels(source, column, labels, key)
    spans = [parse_date(label) for label in labels if "-" in label]
    # A label such as 2026-01 matches every day of that month, however the file writes dates.
    if absent and len(spans) == len(labels) and all(spans):
        matches = [_in_date_range(source, column, rows, span, span) for span in spans]
        if all(map(np.any, matches)):
            return np.asarray(np.logical_or.reduce(matches))
    if strict:
        raise_together(absent)
    return source.columns[column].labels.take(rows).is_in(labels)


def _in_range(source: Source, column: str, rows: Ints, ends: Range, key: Key) -> Bools:
    """Compare as numbers if the ends and the column allow it, or else as dates, or as text."""
    given = [end for end in (ends.start, ends.end) if end]
    if all(map(is_number, given)) and source.columns[column].holds_numbers:
        values = source.numbers(column, rows)
        least = f"{np.fmin.reduce(values, initial=np.inf):.15g}"
        has_a_year = any(len(end) == 4 and parse_date(end) for end in given)
        if has_a_year and len(least) > 4 and parse_date(least):
            raise InputError(
                f"column '{column}' of {source.name} starts at {least}, so a year cannot be "
                "compared with it. If these are dates, write the ends as 2026-01.",
                key,
            )
        return (values >= float(ends.start or "-inf")) & (values <= float(ends.end or "inf"))
    if all(map(parse_date, given)):
        first, last = parse_date(ends.start or ""), parse_date(ends.end or "")
        return _in_date_range(source, column, rows, first, last)
    if source.columns[column].holds_numbers or any(re.search(r"^\d|\d\d", end) for end in given):
        raise InputError(
            f"these ends have no sure order in column '{column}' of {source.name}. Write numbers "
            "plainly and dates as 2026-01-31 or 2026-01, or list the values.",
            key,
        )
    labels = source.labels(column).take(rows)
    start, end = label_key(ends.start or ""), label_key(ends.end or chr(0x10FFFF))
    return labels.lookup([start <= label_key(level) <= end for level in labels.levels], False)


def _in_date_range(
    source: Source, column: str, rows: Ints, start: Span | None, end: Span | None
) -> Bools:
    """Test for dates in a range. An end that is a year or a month includes the whole of it."""
    labels, spans = dates_in(source, column, rows)
    first, last = start.first if start else date.min, end.last if end else date.max
    return labels.lookup([first <= span.first <= last for span in spans], False)
