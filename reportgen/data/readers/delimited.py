"""Read CSV and other delimited text.

Arrow reads the values, all as text. The slower csv module finds the separator, the header and the
footer, and the line numbers for error messages.
"""

import codecs
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from functools import cached_property
from itertools import islice, takewhile
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from reportgen.data.arrow import to_mask
from reportgen.data.numbers import Convention, decimal_seen
from reportgen.data.readers.headers import (
    FOOTER_ROWS,
    HEAD_ROWS,
    Header,
    footer_length,
    header_among,
    is_blank,
)
from reportgen.data.readers.missing import with_na_as_missing
from reportgen.data.readers.request import Request, sha256_of
from reportgen.data.readers.room import may_fit, require_room
from reportgen.data.readers.text_file import (
    BLOCK,
    LONGEST_ROW,
    CsvRecord,
    TextFile,
    not_text,
    opened,
)
from reportgen.data.source import EMPTY, FOOTER, Source, affected
from reportgen.data.source_column import SourceColumn
from reportgen.errors import InputError
from reportgen.results.figures import Message, message
from reportgen.stats.types import Bools

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars", " ": "spaces"}
_ENCODINGS = {"utf-8": "UTF-8", "utf-8-sig": "UTF-8", "cp1252": "Windows-1252"}


@dataclass(frozen=True)
class Layout:
    """Where the table is in a text file, and what separates its columns."""

    file: TextFile
    separator: str
    head: list[CsvRecord]  # the first records of the file
    header: Header  # its positions refer to `head`

    @property
    def width(self) -> int:
        return len(self.header.names)

    @property
    def lines_above(self) -> int:
        """The number of lines before the first row of data."""
        return self.head[self.header.stop - 1][1] if self.header.stop else 0

    @property
    def first_rows(self) -> list[list[str]]:
        return [cells for _, _, cells in self.head[self.header.stop :] if len(cells) == self.width]

    @cached_property
    def footer(self) -> list[CsvRecord]:
        """The notes under the data. Finding them takes a pass over the file."""
        tail = [r for r in self.file.tail(self.separator, FOOTER_ROWS) if r[0] > self.lines_above]
        rows = [cells for _, _, cells in tail]
        # In a short file the first rows reach into the footer, which must not pass for data.
        data = self.first_rows[: max(len(self.first_rows) - FOOTER_ROWS, len(self.first_rows) // 2)]
        length = footer_length(rows, data) if data else 0
        return [record for record in tail[len(tail) - length :] if not is_blank(record[2])]

    def rows(self, strict: bool = True) -> Iterator[CsvRecord]:
        """Yield the records under the header, skipping the blank lines that Arrow skips."""
        for record in self.file.records(self.separator, strict):
            is_blank_line = len(record[2]) != self.width and is_blank(record[2])
            if record[0] > self.lines_above and not is_blank_line:
                yield record

    def ragged_rows(self) -> list[CsvRecord]:
        """Return the rows of data that have too few values or too many."""
        rows = self.rows()
        if footer := self.footer:
            rows = takewhile(lambda record: record[0] < footer[0][0], rows)
        return [record for record in rows if len(record[2]) != self.width]

    def line_of(self, row: int) -> str:
        return f"line {next(islice(self.rows(strict=False), row, None))[0]}"

    def convention(self, request: Request) -> Convention:
        seen = decimal_seen(cell for row in self.first_rows for cell in row)
        return Convention(request.dataset.decimal, seen, point_is_usual=self.separator == ",")

    def described(self) -> Message:
        name = codecs.lookup(self.file.encoding).name
        encoding, mark = _ENCODINGS.get(name, name.upper()), self.separator
        kind = message("source.read_as.other_separator", encoding=encoding, separator=mark)
        if mark in SEPARATORS:
            kind = message(f"source.read_as.text.{SEPARATORS[mark]}", encoding=encoding)
        return self.header.described(kind, "line", [line for line, _, _ in self.head])


def read_delimited(path: Path, request: Request) -> Source:
    with ThreadPoolExecutor(1) as background:
        sha256 = background.submit(sha256_of, path)
        layout = detect_layout(TextFile.scan(path, request.dataset.encoding), request)
        places = request.places(layout.header.names, str(path))
        _require_room(layout)
        table, notes = _without_footer(layout, *_read_table(layout, sorted(set(places.values()))))
    columns = _columns_in_use(layout, table, places, request)
    unused = request.unused(places.values(), layout.width, len(table))
    others = _read_more(layout, unused, len(table))
    convention = layout.convention(request)
    cells = request.cells(str(path), columns, convention)
    source = Source(
        str(path),
        len(table),
        cells,
        layout.line_of,
        layout.described(),
        sha256.result(),
        {FOOTER: notes},
        unused=[SourceColumn(column, [], convention, None) for column in others],
    )
    return source.without(EMPTY, _empty_rows(layout, table))


def _require_room(layout: Layout) -> None:
    """Count the lines if the bytes allow too many rows, unless lines and rows differ."""
    path = layout.file.path
    is_line_a_row = layout.head[-1][1] == len(layout.head)
    if is_line_a_row and not may_fit(path.stat().st_size // layout.width):
        require_room(path, layout.file.lines() - layout.lines_above)


def _columns_in_use(
    layout: Layout, table: Any, places: dict[str, int], request: Request
) -> dict[str, Any]:
    """Return the columns in use, with NA as null if that is what it means."""
    written = {column: table[str(at)] for column, at in places.items()}
    columns = with_na_as_missing(
        written, request, layout.first_rows, lambda others: _read_more(layout, others, len(table))
    )
    changed = {
        column: at for column, at in places.items() if columns[column] is not written[column]
    }
    if changed and layout.separator != " " and layout.file.quotes_some_of("NA", layout.separator):
        # R writes a missing value bare, and the label NA in quotes.
        again, _ = _read_csv(layout, sorted({*changed.values()}), LONGEST_ROW, bare_null="NA")
        columns |= {column: again[str(at)].slice(0, len(table)) for column, at in changed.items()}
    return columns


def detect_layout(file: TextFile, request: Request) -> Layout:
    """Try each separator, and choose the one under which a row near the top names the columns."""
    candidates = []
    for separator in [request.dataset.separator] if request.dataset.separator else SEPARATORS:
        with closing(file.records(separator, strict=False)) as records:
            head = list(islice(records, HEAD_ROWS))
        if not head:
            raise InputError(
                f"{file.path}: the file is empty. It needs a header and a line for each case."
            )
        if separator in " \t" and _has_row_names(head):
            head[0] = (*head[0][:2], ["", *head[0][2]])
        header = header_among([cells for _, _, cells in head], request)
        widths = Counter(len(cells) for _, _, cells in head[header.start :])
        width, found = len(head[header.start][2]), request.found_in(header.names)
        is_table = width > 1 and widths[width] >= widths.total() / 2
        # Spaces also separate the words of a value, so any other separator is preferred.
        merit = found, width == len(header.names), is_table, separator != " ", -header.start, width
        candidates.append((merit, Layout(file, separator, head, header)))
        if is_table and merit[1] and not header.start and found == len(request.columns) > 0:
            break
    layout = max(candidates, key=lambda candidate: candidate[0])[1]
    layout.header.check(request, str(file.path), [cells for _, _, cells in layout.head])
    return layout


def _has_row_names(head: list[CsvRecord]) -> bool:
    """Whether the rows are numbered in a column with no header, as by R's `write.table`."""
    header, *rows = (cells for _, _, cells in head)
    if len(rows) < 3 or not all(len(row) == len(header) + 1 and row[-1] for row in rows):
        return False
    return all(row[0].isdigit() for row in rows) and len({row[0] for row in rows}) == len(rows)


def _read_table(layout: Layout, places: list[int]) -> tuple[Any, int]:
    """Read these columns. Also return how many lines were skipped for having the wrong width."""
    if len(layout.head) == layout.header.stop:
        raise InputError(f"{layout.file.path} has no rows under its header. Check the export.")
    if layout.separator == " ":
        return _read_aligned(layout, places)
    try:
        return _read_csv(layout, places, BLOCK)
    except (pa.ArrowException, UnicodeError):
        # Arrow's message would quote the row, and has no line number.
        _refuse_ragged_rows(layout)
    try:
        return _read_csv(layout, places, LONGEST_ROW)  # a row must fit in a block
    except (pa.ArrowException, UnicodeError):
        raise not_text(layout.file.path) from None


def _read_more(layout: Layout, places: list[int], rows: int) -> list[Any]:
    """Read further columns of a file that has been read once."""
    return list(_read_table(layout, places)[0].slice(0, rows).columns) if places else []


def arrow_options(
    layout: Layout, places: list[int], block: int, ragged: list[int], bare_null: str = ""
) -> tuple[Any, Any, Any]:
    """Return how Arrow is to read these columns. It adds to `ragged` for each line that it skips.

    `bare_null` is text that means null when not in quotes.
    """
    names = list(map(str, places))

    def on_ragged_row(row: Any) -> str:
        if not is_blank(row.text.split(layout.separator)):
            ragged.append(row.actual_columns)
        return "skip" if len(ragged) <= FOOTER_ROWS else "error"

    return (
        pyarrow.csv.ReadOptions(
            block_size=block,
            skip_rows=layout.lines_above,
            column_names=list(map(str, range(layout.width))),
            encoding=layout.file.encoding.removesuffix("-sig"),  # Arrow skips a BOM itself
        ),
        pyarrow.csv.ParseOptions(
            delimiter=layout.separator,
            newlines_in_values=layout.file.has_quotes,
            invalid_row_handler=on_ragged_row,
        ),
        pyarrow.csv.ConvertOptions(
            include_columns=names,
            column_types=dict.fromkeys(names, pa.string()),
            strings_can_be_null=True,
            null_values=["", bare_null],
            quoted_strings_can_be_null=not bare_null,
        ),
    )


def _read_csv(
    layout: Layout, places: list[int], block: int, bare_null: str = ""
) -> tuple[Any, int]:
    names, ragged = list(map(str, places)), list[int]()
    with opened(layout.file.path) as file:
        table = pyarrow.csv.read_csv(file, *arrow_options(layout, places, block, ragged, bare_null))
    if any("\x1a" in (column[-1].as_py() or "") for column in table.columns if len(column)):
        table = pa.table([pc.utf8_rtrim(column, "\x1a") for column in table.columns], names)
    return table, len(ragged)


def _read_aligned(layout: Layout, places: list[int]) -> tuple[Any, int]:
    """Read columns that are aligned with spaces. Arrow cannot take several for one separator."""
    rows, ragged = [], 0
    for _, _, cells in layout.rows():
        if len(cells) == layout.width:
            rows.append([cells[at] or None for at in places])
        else:
            ragged += 1
    columns = [pa.array([row[k] for row in rows], pa.string()) for k in range(len(places))]
    return pa.table(columns, list(map(str, places))), ragged


def _without_footer(layout: Layout, table: Any, ragged: int) -> tuple[Any, int]:
    """Return the rows of data and the number of footer lines. Refuse any other ragged line."""
    ends_in_a_null = len(table) and any(not column[-1].is_valid for column in table.columns)
    footer = layout.footer if ragged or ends_in_a_null else []
    padded = sum(len(cells) == layout.width for _, _, cells in footer)
    refuse_lost_lines(layout, len(table), ragged - (len(footer) - padded))
    if padded:
        rows = sum(1 for record in layout.rows(strict=False) if record[0] < footer[0][0])
        table = table.slice(0, rows)
    return table, len(footer)


def refuse_lost_lines(layout: Layout, rows: int, skipped: int) -> None:
    """Refuse the file if Arrow, in reading these rows, has `skipped` any that are no footer."""
    # A quote left open makes Arrow take the lines after it for one cell, with no complaint.
    if skipped or (layout.file.has_quotes and layout.file.lines() != rows + layout.lines_above):
        _refuse_ragged_rows(layout)


def _refuse_ragged_rows(layout: Layout) -> None:
    if ragged := layout.ragged_rows():
        line, _, cells = ragged[0]
        raise InputError(
            f"{layout.file.path}, line {line}: {len(cells)} cells where the header has "
            f"{layout.width} ({affected(len(ragged))}). Give each line a cell for each column, and "
            "put quotes round a value that holds the separator."
        )


def _empty_rows(layout: Layout, table: Any) -> Bools:
    """Mark the rows of separators alone, such as a spreadsheet leaves under its data."""
    none = np.zeros(len(table), bool)
    if not all(column.null_count for column in table.columns):
        return none
    if not np.logical_and.reduce([to_mask(column.is_null()) for column in table.columns]).any():
        return none
    rows = islice(layout.rows(strict=False), len(table))
    return np.array([is_blank(cells) for _, _, cells in rows])
