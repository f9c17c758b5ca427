"""Copy the columns in use of a large text file to Parquet, a block at a time, for DuckDB to count.

It is read as `delimited.py` would read it. Where that takes all the rows at once, as it does for
rows of separators alone, the copy is given up.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import reduce
from pathlib import Path
from typing import Any, NoReturn

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv
import pyarrow.parquet

from reportgen.data.numbers import plain_pattern
from reportgen.data.readers.delimited import Layout, arrow_options, refuse_lost_lines
from reportgen.data.readers.missing import holds_na, with_na_as_missing
from reportgen.data.readers.request import Request
from reportgen.data.readers.text_file import BLOCK, opened
from reportgen.data.source_column import SourceColumn
from reportgen.errors import Uncountable

COPY_BLOCK = 4 * BLOCK


@dataclass(frozen=True)
class TextCopy:
    stored_as: dict[str, str]  # the copy's name for each column in use
    na_is_missing: list[str]  # the columns of text in which NA is no label
    footer: int  # lines


def copy_text(layout: Layout, request: Request, numeric: Collection[str], copy: Path) -> TextCopy:
    """Write the copy. A `numeric` column is stored as numbers too, for as long as all are plain.

    That spares DuckDB reading them from text in every query.
    """
    places = request.places(layout.header.names, str(layout.file.path))
    read, numeric = sorted(set(places.values())), [name for name in places if name in numeric]
    ragged, rows, not_plain = list[int](), 0, set[str]()
    with_na: dict[str, Any] = {}  # by column, a block of it in which NA stands
    as_numbers = {name: f"number{index}" for index, name in enumerate(numeric)}
    types = {str(at): pa.string() for at in read} | dict.fromkeys(as_numbers.values(), pa.float64())
    with pyarrow.parquet.ParquetWriter(copy, pa.schema(types), write_statistics=False) as writer:
        for block in _blocks(layout, read, ragged):
            if _has_an_empty_row(block):
                _give_up(layout, "has rows with no value in any column in use")
            texts, rows = {name: block[str(at)] for name, at in places.items()}, rows + len(block)
            with_na |= {n: each for n, each in texts.items() if n not in with_na and holds_na(each)}
            for name, stored in as_numbers.items():
                if (numbers := _plain_numbers(texts[name], request)) is None:
                    if _has_formatted_numbers(name, texts[name], layout, request):
                        _give_up(layout, f"has numbers such as 1,234 or 5% in column '{name}'")
                    not_plain.add(name)
                    numbers = pa.nulls(len(block), pa.float64())
                block = block.append_column(stored, numbers)
            writer.write_table(block)
    footer = layout.footer if ragged else []
    refuse_lost_lines(layout, rows, len(ragged) - len(footer))
    stored_as = {name: str(at) for name, at in places.items()}
    stored_as |= {name: stored for name, stored in as_numbers.items() if name not in not_plain}
    return TextCopy(stored_as, _where_na_is_missing(layout, request, with_na), len(footer))


def _plain_numbers(text: Any, request: Request) -> Any:
    """Return a column's numbers, or None unless each value is a blank or a finite number."""
    if request.dataset.decimal == ",":
        text = pc.replace_substring(pc.replace_substring(text, ".", "?"), ",", ".")
    try:
        numbers = text.cast(pa.float64())
    except pa.ArrowInvalid:
        return None
    return numbers if pc.all(pc.is_finite(numbers), min_count=0).as_py() else None


def _has_formatted_numbers(name: str, text: Any, layout: Layout, request: Request) -> bool:
    """Return whether our reader finds numbers in this block that an engine would take for words."""
    plain = plain_pattern(request.dataset.decimal or ".")
    others = text.filter(pc.invert(pc.match_substring_regex(text, plain)))

    def read(values: Any) -> SourceColumn:
        return request.cells("", {name: values}, layout.convention(request))[name]

    return bool(
        len(others) and np.isfinite(read(others).numbers[0]).any() and read(text).holds_numbers
    )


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
        f"{layout.file.path} is too large to read whole, and {cause}. Export it as plain CSV or "
        "as Parquet, or give the dataset a `fetch_limit` above its number of rows."
    )
