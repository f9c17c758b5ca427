"""Reads each scorecard's points table. It comes before the data, as it names columns to read."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path

from reportgen.config.data import Dataset
from reportgen.config.fields import label_key, located
from reportgen.config.models import MAX_FEATURES, Scorecard
from reportgen.config.points import Characteristic, Closed, PointsTable
from reportgen.config.schema import Config
from reportgen.data.readers import read_rows
from reportgen.data.readers.request import Request
from reportgen.data.source import LARGEST, Source
from reportgen.data.source_column import MISSING_NUMBERS, Fault
from reportgen.errors import InputError, Key, gathered, raise_together

COLUMNS = ("feature", "from", "to", "level", "points")
MAX_BYTES, MAX_BINS, MAX_RANGES = 5_000_000, 5_000, 100  # the last is for one feature
_FAULTS = {
    Fault.TEXT: "is not a number. Correct it. An open end is left blank, and a label is a `level`.",
    Fault.AMBIGUOUS: "is ambiguous: its mark may be a decimal one or part the thousands. Write "
    "`table: {path: ..., decimal: ','}`, or '.'.",
    Fault.BARE_AMONG_PERCENT: "has no percent sign where others in the column have one. Write "
    "them all as plain numbers, in the unit of the data.",
}


@dataclass(frozen=True)
class _Bin:
    """One row of the table."""

    row: int
    feature: str
    start: float | None
    end: float | None
    level: str
    code: float | None  # the level as a number
    points: float | None

    @property
    def span(self) -> tuple[float, float]:
        start, end = self.start, self.end
        return -math.inf if start is None else start, math.inf if end is None else end


def with_points_tables(config: Config, folder: Path) -> Config:
    """Return the config with each scorecard's table in it."""
    cards = config.scorecards
    read = gathered(cards, lambda name: _with_table(cards[name], folder, ("models", name, "table")))
    return config.model_copy(update={"models": config.models | read}) if cards else config


def _with_table(card: Scorecard, folder: Path, key: Key) -> Scorecard:
    path = located(folder, card.table.path)
    too_large = f"a points table has up to {MAX_BINS:,} rows and {MAX_FEATURES:,} features."
    if path.is_file() and path.stat().st_size > MAX_BYTES:
        raise InputError(f"{path} is over {MAX_BYTES:,} bytes. Save the points table alone.", key)
    dataset = Dataset.model_validate(card.table.model_dump(exclude_none=True))
    source = read_rows(path, Request(dict.fromkeys(COLUMNS, key), dataset, key))
    if not 0 < source.rows <= MAX_BINS or source.columns["feature"].distinct > MAX_FEATURES:
        raise InputError(f"{path} has {source.rows:,} rows, and {too_large} Check the file.", key)
    by_feature: dict[str, list[_Bin]] = {}
    for each in _bins_in(source, key):
        by_feature.setdefault(label_key(each.feature), []).append(each)
    problems = (problem for bins in by_feature.values() for problem in _clashes(bins, source))
    _refuse(problems, source, key)
    characteristics = tuple(_characteristic(bins, card.closed) for bins in by_feature.values())
    return card.with_points(PointsTable(characteristics, source.sha256))


def _refuse(problems: Iterator[tuple[int, str]], source: Source, key: Key) -> None:
    """Raise one error for the first few of these problems, each of which has its row."""
    first = sorted(problems)[:20]
    raise_together(InputError(f"{source.name}, {source.place(k)}: {why}", key) for k, why in first)


def _bins_in(source: Source, key: Key) -> list[_Bin]:
    def texts(column: str) -> list[str]:
        return [text or "" for text in source.columns[column].text.to_pylist()]

    def numbers(column: str) -> list[float | None]:
        values, faults = (each.tolist() for each in source.columns[column].numbers)
        return [None if f or math.isnan(x) else x for x, f in zip(values, faults, strict=True)]

    def bad_numbers(column: str) -> Iterator[tuple[int, str]]:
        faults = source.columns[column].numbers[1]
        for row, (text, value) in enumerate(zip(texts(column), numbers(column), strict=True)):
            # A spreadsheet's #REF! is read as missing, and must not pass for an open end.
            if value is None and text and text.casefold() not in MISSING_NUMBERS:
                yield row, f"`{column}` '{text[:40]}' {_FAULTS[Fault(faults[row] or Fault.TEXT)]}"

    _refuse((each for c in ("from", "to", "points") for each in bad_numbers(c)), source, key)
    cells = texts("feature"), numbers("from"), numbers("to"), texts("level"), numbers("level")
    rows = zip(*cells, numbers("points"), strict=True)
    bins = [_Bin(row, *each) for row, each in enumerate(rows)]
    _refuse(((each.row, why) for each in bins if (why := _fault_of(each))), source, key)
    return bins


def _fault_of(each: _Bin) -> str | None:
    """Return what is wrong with a row by itself, and the remedy."""
    (start, end), has_range = each.span, (each.start, each.end) != (None, None)
    if not each.feature:
        return "`feature` is blank. Name the data's column on every row."
    if each.points is None or abs(each.points) > LARGEST:
        return "`points` is blank or infinite. Give a number, which may be 0."
    if has_range and each.level:
        return "this row has both a range and a `level`. Give each a row of its own."
    if not (has_range or each.level):
        return (
            "this row has neither a range nor a `level`. For blank values write the level "
            "`missing`. Base points belong in the model's `base`."
        )
    if start >= end:
        return "`from` is not below `to`. Swap them, or write a single value as a `level`."
    return None


def _ranges(bins: list[_Bin]) -> list[_Bin]:
    return sorted((each for each in bins if not each.level), key=lambda each: each.span)


def _clashes(bins: list[_Bin], source: Source) -> Iterator[tuple[int, str]]:
    """Yield the gaps, overlaps and repeated levels among one feature's rows."""
    feature, ranges = bins[0].feature, _ranges(bins)
    remedy = "Make each `to` the next `from`: `closed` says which range holds that value."
    if len(ranges) > MAX_RANGES:
        yield bins[0].row, f"'{feature}' has over {MAX_RANGES} ranges. Merge some."
        return
    for below, above in pairwise(ranges):
        if (end := below.span[1]) != (start := above.span[0]):
            other = f"the one on {source.place(below.row)}"
            gap = f"leaves a gap from {end:.15g} to {start:.15g} after {other}"
            fault = gap if end < start else f"overlaps {other}"
            yield above.row, f"this range of '{feature}' {fault}. {remedy}"
    seen: dict[object, _Bin] = {}
    for each in (each for each in bins if each.level):
        # Beside ranges, a special code is matched by its value.
        same = each.code if ranges and each.code is not None else label_key(each.level)
        if (first := seen.setdefault(same, each)) is not each:
            where = source.place(first.row)
            yield each.row, f"level '{each.level[:40]}' of '{feature}' is on {where} too. Keep one."


def _characteristic(bins: list[_Bin], closed: Closed) -> Characteristic:
    ranges, levels = _ranges(bins), [each for each in bins if each.level]
    return Characteristic(
        feature=bins[0].feature,
        edges=(ranges[0].span[0], *(each.span[1] for each in ranges)) if ranges else (),
        closed=closed,
        levels=tuple(each.level for each in levels),
        codes=tuple(each.code for each in levels),
        points=tuple(each.points or 0.0 for each in ranges + levels),
    )
