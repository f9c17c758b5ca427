"""CSV and its kin. Arrow reads the cells as text; the csv module finds the header and the lines."""

import codecs
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.csv

from reportgen.data.arrow import to_mask
from reportgen.data.numbers import Convention, decimal_seen
from reportgen.data.readers.request import HEAD_ROWS, Request, sha256_of
from reportgen.data.readers.text_file import Record, TextFile, not_text, opened
from reportgen.data.source import Source, affected
from reportgen.errors import InputError
from reportgen.stats.types import Bools

SEPARATORS = {",": "commas", ";": "semicolons", "\t": "tabs", "|": "bars"}
_ENCODINGS = {"utf-8": "UTF-8", "cp1252": "Windows-1252"}


@dataclass(frozen=True)
class Layout:
    file: TextFile
    separator: str
    head: list[Record]  # the header, and the first rows under it

    @property
    def header(self) -> list[str]:
        return self.head[0][2]

    def rows(self, strict: bool = True) -> Iterator[Record]:
        """The records that Arrow makes rows of."""
        for record in self.file.records(self.separator, strict):
            is_gap = len(record[2]) != len(self.header) and not "".join(record[2]).strip()
            if record[0] > self.head[0][1] and not is_gap:
                yield record

    def line_of(self, row: int) -> str:
        return f"line {next(islice(self.rows(strict=False), row, None))[0]}"

    def described(self) -> str:
        name, line = codecs.lookup(self.file.encoding).name, self.head[0][0]
        separator = SEPARATORS.get(self.separator, f"“{self.separator}”")
        where = f", with the header on line {line}" if line > 1 else ""
        return f"{_ENCODINGS.get(name, name.upper())} text, separated by {separator}{where}"


def read_delimited(path: Path, request: Request) -> Source:
    with ThreadPoolExecutor(1) as background:
        sha256 = background.submit(sha256_of, path)
        layout = _layout(TextFile.scan(path, request.dataset.encoding), request)
        places = request.places(layout.header, str(path))
        table = _table(layout, sorted(set(places.values())))
    # A quote left open makes Arrow take the lines after it for one cell, with no complaint.
    if layout.file.has_quotes and layout.file.lines() != table.num_rows + layout.head[0][1]:
        _refuse_bad_rows(layout)
    seen = decimal_seen(cell for record in layout.head[1:] for cell in record[2])
    convention = Convention(request.dataset.decimal, seen, point_is_usual=layout.separator == ",")
    cells = request.cells(str(path), {c: table[str(at)] for c, at in places.items()}, convention)
    empty = _empty_rows(layout, table)
    return Source(
        str(path), table.num_rows, cells, layout.line_of, layout.described(), sha256.result(), empty
    )


def _layout(file: TextFile, request: Request) -> Layout:
    """The separator under which a row near the top names the wanted columns."""
    candidates = []
    for separator in [request.dataset.separator] if request.dataset.separator else SEPARATORS:
        with closing(file.records(separator, strict=False)) as records:  # type: ignore[type-var]
            head = list(islice(records, HEAD_ROWS))
        if not head:
            raise InputError(
                f"{file.path}: the file is empty. It needs a header and a line for each case."
            )
        head = head[request.header_among([cells for _, _, cells in head]) :]
        width = len(head[0][2])
        is_table = width > 1 and Counter(len(cells) for _, _, cells in head)[width] >= len(head) / 2
        merit = request.found_in(head[0][2]), is_table, -head[0][0], width
        candidates.append((merit, Layout(file, separator, head)))
        if is_table and head[0][0] == 1 and merit[0] == len(request.columns) > 0:
            break
    return max(candidates, key=lambda candidate: candidate[0])[1]


def _table(layout: Layout, places: list[int]) -> Any:
    names = list(map(str, places))
    if len(layout.head) == 1:
        raise InputError(f"{layout.file.path} has no rows under its header. Check the export.")

    def on_odd_row(row: Any) -> str:
        return "error" if row.text.replace(layout.separator, "").strip() else "skip"

    try:
        with opened(layout.file.path) as file:
            return pyarrow.csv.read_csv(
                file,
                pyarrow.csv.ReadOptions(
                    skip_rows=layout.head[0][1],
                    column_names=list(map(str, range(len(layout.header)))),
                    encoding=layout.file.encoding,
                ),
                pyarrow.csv.ParseOptions(
                    delimiter=layout.separator,
                    newlines_in_values=layout.file.has_quotes,
                    invalid_row_handler=on_odd_row,
                ),
                pyarrow.csv.ConvertOptions(
                    include_columns=names,
                    column_types=dict.fromkeys(names, pa.string()),
                    strings_can_be_null=True,
                    null_values=[""],
                ),
            )
    except (pa.ArrowException, UnicodeError):
        # Arrow's message would quote the row, and has no line number.
        _refuse_bad_rows(layout)
        raise not_text(layout.file.path) from None


def _refuse_bad_rows(layout: Layout) -> None:
    width = len(layout.header)
    if ragged := [(line, len(cells)) for line, _, cells in layout.rows() if len(cells) != width]:
        line, found = ragged[0]
        raise InputError(
            f"{layout.file.path}, line {line}: {found} cells where the header has {width} "
            f"({affected(len(ragged))}). Give each line a cell for each column, and put quotes "
            "round a value that holds the separator."
        )


def _empty_rows(layout: Layout, table: Any) -> Bools | None:
    """Rows of separators alone, such as a spreadsheet leaves under its data."""
    if not all(column.null_count for column in table.columns):
        return None
    if not np.logical_and.reduce([to_mask(column.is_null()) for column in table.columns]).any():
        return None
    return np.array([not any(cells) for _, _, cells in layout.rows(strict=False)])
