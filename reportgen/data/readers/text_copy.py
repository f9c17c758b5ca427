"""Copy the columns in use of a large text file to Parquet, a block at a time, for DuckDB to count.

It is read as `delimited.py` would read it. Where that takes all the rows at once, as it does for
rows of separators alone, the copy is given up.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, NoReturn

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet

from reportgen.data.readers.delimited import Layout, arrow_options, refuse_lost_lines
from reportgen.data.readers.missing import holds_na, with_na_as_missing
from reportgen.data.readers.request import Request
from reportgen.data.readers.text_file import BLOCK, opened
from reportgen.errors import Uncountable

COPY_BLOCK = 4 * BLOCK


@dataclass(frozen=True)
class TextCopy:
    """The copy's columns are text, and are named by their places in the file."""

    places: dict[str, int]  # by column in use
    na_is_missing: list[str]  # the columns in which NA is no label
    footer: int  # lines


def copy_text(layout: Layout, request: Request, copy: Path) -> TextCopy:
    places = request.places(layout.header.names, str(layout.file.path))
    ragged, rows = list[int](), 0
    with_na: dict[str, Any] = {}  # by column, a block of it in which NA stands
    schema = pa.schema({str(at): pa.string() for at in sorted(set(places.values()))})
    with pyarrow.parquet.ParquetWriter(copy, schema, write_statistics=False) as writer:
        for block in _blocks(layout, sorted(set(places.values())), ragged):
            writer.write_table(block)
            rows += len(block)
            read = {name: block[str(at)] for name, at in places.items() if name not in with_na}
            with_na |= {name: column for name, column in read.items() if holds_na(column)}
            if _has_an_empty_row(block):
                _give_up(layout, "has rows with no value in any column in use")
    footer = layout.footer if ragged else []
    refuse_lost_lines(layout, rows, len(ragged) - len(footer))
    return TextCopy(places, _where_na_is_missing(layout, request, with_na), len(footer))


def _blocks(layout: Layout, places: list[int], ragged: list[int]) -> Iterator[Any]:
    if layout.separator == " ":
        _give_up(layout, "is aligned with spaces")
    with opened(layout.file.path) as file:
        try:
            options = arrow_options(layout, places, COPY_BLOCK, ragged)
            for batch in pyarrow.csv.open_csv(file, *options):
                yield pa.Table.from_batches([batch])
        except MemoryError:
            raise
        except (pa.ArrowException, UnicodeError):  # whose message would quote the row
            _give_up(layout, "has lines that do not match its header or its encoding")


def _has_an_empty_row(block: Any) -> bool:
    if not all(column.null_count for column in block.columns):
        return False
    return bool(pc.any(reduce(pc.and_, (column.is_null() for column in block.columns))).as_py())


def _where_na_is_missing(layout: Layout, request: Request, with_na: dict[str, Any]) -> list[str]:
    def other_columns(places: list[int]) -> Iterator[Any]:
        for block in _blocks(layout, places, []) if places else ():
            yield from block.columns

    read = with_na_as_missing(with_na, request, layout.first_rows, other_columns)
    changed = [name for name in with_na if read[name] is not with_na[name]]
    if changed and layout.file.quotes_some_of("NA", layout.separator):
        _give_up(layout, "has NA both in quotes and bare")
    return changed


def _give_up(layout: Layout, cause: str) -> NoReturn:
    raise Uncountable(
        f"{layout.file.path} is too large to read whole, and {cause}. Export it as plain CSV, or "
        "as Parquet."
    )
