"""A table's numbers as text, with one precision down each column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from reportgen.document import formats
from reportgen.document.blocks import Cell, Light, Link, Number, Say, Table
from reportgen.results.figures import message

UNBROKEN_LINES = 11
MAX_ROWS = 3_000  # which fill 60 pages. The workbook has any number
CROWDED_COLUMNS, LONGEST_NAME = 5, 28
DIGIT, POINT, PADDING = 0.6, 0.27, 0.45  # in em: the shipped font's widths, and a cell's padding
SIGNS = {"": 0, "%": 0.93, "pp": 1.4}


@dataclass(frozen=True)
class Printed:
    text: str
    interval: str = ""
    is_status: bool = False  # so the text is the key of one
    section: str = ""  # that it links to
    padding: float = 0  # on the right, in em, where it is more than usual


@dataclass(frozen=True)
class PrintedTable:
    heads: list[str]
    kinds: list[str]  # by column: "text", "number" or "interval"
    rows: list[list[Printed]]
    note: str
    is_short: bool  # enough to keep on one page


def printed(cell: Cell, decimals: int | None = None) -> Printed:
    if isinstance(cell, str):
        return Printed(cell)
    if isinstance(cell, Light):
        return Printed(cell.status, is_status=True)
    if isinstance(cell, Link):
        return Printed(cell.text, section=cell.section)
    decimals = decimals_in(cell, decimals)
    interval = formats.interval(cell.measure, cell.format, decimals) if cell.interval else ""
    return Printed(formats.text(cell.measure.value, cell.format, decimals), interval)


def decimals_in(cell: Number, of_column: int | None) -> int:
    """The cell's own, or else its column's, or else what suits it alone."""
    given = of_column if cell.decimals is None else cell.decimals
    return formats.decimals_of(cell.measure, cell.format) if given is None else given


def printed_table(table: Table, say: Say) -> PrintedTable:
    whole = table
    table = _with_room_for_names(replace(table, rows=_on_the_page(table)))
    numbers = table.numbers_by_column()
    decimals = [
        formats.column_decimals([(n.measure, n.format) for n in column]) for column in numbers
    ]
    beside = [
        any(n.interval == "beside" and n.measure.low is not None for n in column)
        for column in numbers
    ]
    heads, kinds = [], []
    for head, column, apart in zip(table.heads, numbers, beside, strict=True):
        heads += [head, say("page.table.interval")] if apart else [head]
        kinds += ["number", "interval"] if apart else ["number" if column else "text"]

    def cells(row: Sequence[Cell]) -> list[Printed]:
        texts = map(printed, row, decimals)
        if len(row) == 1:
            return list(texts)
        split = (
            [Printed(t.text), Printed(t.interval)] if apart else [t]
            for t, apart in zip(texts, beside, strict=True)
        )
        return [cell for pair in split for cell in pair]

    rows = list(map(cells, table.rows))
    for index, kind in enumerate(kinds):
        if kind == "number":
            _align_digits([row for row in rows if len(row) > 1], index)
    lines = sum(1.7 if any(cell.interval for cell in row) else 1 for row in rows)
    return PrintedTable(
        heads, kinds, rows, _note(whole, rows, numbers, say), lines <= UNBROKEN_LINES
    )


def _with_room_for_names(table: Table) -> Table:
    """Beside many numbers a long name would wrap to a word a line, so it gets a line of its own."""
    numeric = [bool(column) for column in table.numbers_by_column()]
    if sum(numeric) < CROWDED_COLUMNS or numeric[0]:
        return table
    names = numeric.index(True)

    def name(row: Sequence[Cell]) -> str:
        return ", ".join(cell for cell in row[:names] if isinstance(cell, str) and cell)

    if max(len(name(row)) for row in table.rows if len(row) > 1) <= LONGEST_NAME + 12 * (names - 1):
        return table
    rows: list[Sequence[Cell]] = []
    for row in table.rows:
        # A short last part, such as a sample's name, can stay beside its numbers. A whole name
        # cannot, as it would seem to belong under the long name above it.
        is_part = names > 1 and len(row) > 1
        stays = row[names - 1] if is_part and len(str(row[names - 1])) <= LONGEST_NAME else ""
        above = name(row[: names - 1] if stays else row)
        if above:
            rows.append([above])
        if len(row) > 1:
            rows.append([stays, *row[names:]])
    return replace(table, heads=["", *table.heads[names:]], rows=rows)


def _align_digits(rows: list[list[Printed]], column: int) -> None:
    """Where a column's numbers differ in their decimals, pad them so that the units line up."""
    if any(row[column].interval for row in rows):
        return
    widths = [_width_past_the_units(row[column].text) for row in rows]
    widest = max((width for width in widths if width is not None), default=0.0)
    for row, width in zip(rows, widths, strict=True):
        if width is not None and width < widest:
            row[column] = replace(row[column], padding=round(PADDING + widest - width, 2))


def _width_past_the_units(text: str) -> float | None:
    """Return the width of a number's decimals and of its sign of percent or points, in em."""
    if not (found := re.fullmatch(r"[<−]?[\d,]+(?:\.(\d+))?(%|\spp)?", text)):
        return None
    decimals, sign = found.groups("")
    return (POINT + DIGIT * len(decimals) if decimals else 0) + SIGNS[sign.strip()]


def _on_the_page(table: Table) -> Sequence[Sequence[Cell]]:
    """A long table stops at the end of a group where it can, and keeps its total."""
    rows, most = table.rows, MAX_ROWS
    if len(rows) <= most:
        return rows
    end = next((k for k in range(most, most // 2, -1) if len(rows[k]) == 1), most)
    return [*rows[:end], rows[-1]] if table.has_total else rows[:end]


def _note(table: Table, rows: list[list[Printed]], numbers: list[list[Number]], say: Say) -> str:
    notes = [table.note]
    if left_off := sum(len(row) > 1 for row in table.rows) - sum(len(row) > 1 for row in rows):
        notes.append(say("page.table.more_rows", count=left_off))
    if any(cell.interval for row in rows for cell in row):
        notes.append(say("page.table.intervals_beneath"))
    return " ".join(filter(None, [*notes, *reasons(numbers, say)]))


def reasons(numbers: list[list[Number]], say: Say) -> Iterator[str]:
    """Yield sentences on why some figures have no value or no interval."""
    noted = [(m.reason, m.value) for column in numbers for n in column if (m := n.measure).reason]
    if undefined := dict.fromkeys(say(reason) for reason, value in noted if value is None):
        yield say("page.table.undefined", reasons="; ".join(undefined))
    for reason in dict.fromkeys(reason for reason, value in noted if value is not None):
        if reason and reason.parameters.get("reason") == message("reason.part_of_baseline"):
            yield say("page.table.part_of_baseline")
        else:
            verb = "have" if reason and reason.code == "reason.no_interval" else "are"
            yield say(f"page.table.some_{verb}", reason=reason)
