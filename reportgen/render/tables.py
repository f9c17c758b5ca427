"""A table's numbers as text, with one precision down each column."""

from dataclasses import dataclass

from reportgen.sections import formats
from reportgen.sections.blocks import Cell, Number, Table


@dataclass(frozen=True)
class Printed:
    text: str
    interval: str = ""

    @property
    def is_long(self) -> bool:
        """Whether a word must be allowed to break, lest it push the table off the page."""
        return any(len(word) > 18 for word in self.text.split())


@dataclass(frozen=True)
class PrintedTable:
    numeric: list[bool]  # by column
    rows: list[list[Printed]]
    note: str


def printed(cell: Cell, decimals: int | None = None) -> Printed:
    if isinstance(cell, str):
        return Printed(cell)
    if decimals is None:
        decimals = formats.decimals_of(cell.measure, cell.format)
    interval = formats.interval(cell.measure, cell.format, decimals) if cell.with_interval else ""
    return Printed(formats.text(cell.measure.value, cell.format, decimals), interval)


def printed_table(table: Table) -> PrintedTable:
    full_rows = [row for row in table.rows if len(row) > 1]
    columns = [
        [cell for cell in cells if isinstance(cell, Number)]
        for cells in zip(*full_rows, strict=True)
    ]
    decimals = [_decimals(column) for column in columns]
    rows = [list(map(printed, row, decimals)) for row in table.rows]
    measures = [cell.measure for column in columns for cell in column]
    undefined = dict.fromkeys(m.note for m in measures if m.value is None and m.note)
    notes = [table.note]
    if any(cell.interval for row in rows for cell in row):
        notes.append("95% intervals are beneath the figures.")
    if undefined:
        notes.append(f"Undefined ({formats.UNDEFINED}): {'; '.join(undefined)}.")
    notes += dict.fromkeys(
        f"Some have {m.note}." for m in measures if m.value is not None and m.note
    )
    return PrintedTable([bool(column) for column in columns], rows, " ".join(filter(None, notes)))


def _decimals(column: list[Number]) -> int | None:
    # Differences range over orders of magnitude, and each needs the digits that show its sign.
    if not column or column[0].format == "difference":
        return None
    values = [cell.measure.value for cell in column if cell.measure.value is not None]
    return formats.decimals_for(column[0].format, values)
