"""A table's numbers as text, with one precision down each column."""

from collections.abc import Sequence
from dataclasses import dataclass

from reportgen.sections import formats
from reportgen.sections.blocks import Cell, Light, Number, Table


@dataclass(frozen=True)
class Printed:
    text: str
    interval: str = ""
    is_status: bool = False


@dataclass(frozen=True)
class PrintedTable:
    heads: list[str]
    kinds: list[str]  # by column: "text", "number" or "interval"
    rows: list[list[Printed]]
    note: str


def printed(cell: Cell, decimals: int | None = None) -> Printed:
    if isinstance(cell, str):
        return Printed(cell)
    if isinstance(cell, Light):
        return Printed(cell.status, is_status=True)
    if cell.decimals is not None or decimals is None:
        decimals = (
            formats.decimals_of(cell.measure, cell.format)
            if cell.decimals is None
            else cell.decimals
        )
    interval = formats.interval(cell.measure, cell.format, decimals) if cell.interval else ""
    return Printed(formats.text(cell.measure.value, cell.format, decimals), interval)


def printed_table(table: Table) -> PrintedTable:
    shown = _on_the_page(table)
    full_rows = [row for row in shown if len(row) > 1]
    columns = [[row[k] for row in full_rows] for k in range(len(table.heads))]
    numbers = [[cell for cell in column if isinstance(cell, Number)] for column in columns]
    decimals = [_decimals(column) for column in numbers]
    beside = [
        any(n.interval == "beside" and n.measure.low is not None for n in column)
        for column in numbers
    ]
    heads, kinds = [], []
    for head, column, apart in zip(table.heads, numbers, beside, strict=True):
        heads += [head, *["95% interval"] * apart]
        kinds += ["number" if column else "text", *["interval"] * apart]

    def cells(row: Sequence[Cell]) -> list[Printed]:
        texts = map(printed, row, decimals)
        if len(row) == 1:
            return list(texts)
        split = (
            [Printed(t.text), Printed(t.interval)] if apart else [t]
            for t, apart in zip(texts, beside, strict=True)
        )
        return [cell for pair in split for cell in pair]

    rows = list(map(cells, shown))
    return PrintedTable(heads, kinds, rows, _note(table, rows, numbers))


def _on_the_page(table: Table) -> Sequence[Sequence[Cell]]:
    """A long table stops at the end of a group where it can, and keeps its total."""
    rows, most = table.rows, table.most_rows
    if most is None or len(rows) <= most:
        return rows
    end = next((k for k in range(most, most // 2, -1) if len(rows[k]) == 1), most)
    return [*rows[:end], rows[-1]] if table.has_total else rows[:end]


def _note(table: Table, rows: list[list[Printed]], numbers: list[list[Number]]) -> str:
    measures = [cell.measure for column in numbers for cell in column]
    undefined = dict.fromkeys(m.note for m in measures if m.value is None and m.note)
    notes = [table.note]
    if left_off := sum(len(row) > 1 for row in table.rows) - sum(len(row) > 1 for row in rows):
        notes.append(f"{formats.counted(left_off, 'more rows')}: see results.json.")
    if any(cell.interval for row in rows for cell in row):
        notes.append("95% intervals are beneath the figures.")
    if undefined:
        notes.append(f"Undefined ({formats.UNDEFINED}): {'; '.join(undefined)}.")
    notes += dict.fromkeys(
        f"Some have {m.note}." for m in measures if m.value is not None and m.note
    )
    return " ".join(filter(None, notes))


def _decimals(column: list[Number]) -> int | None:
    kinds = {cell.format for cell in column}
    # Differences range over orders of magnitude, and each needs the digits that show its sign.
    if len(kinds) != 1 or kinds == {"difference"}:
        return None
    values = [cell.measure.value for cell in column if cell.measure.value is not None]
    return formats.decimals_for(kinds.pop(), values)
