"""Decide whether NA in a table is a label, such as North America, or a missing value."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from reportgen.data.arrow import is_text, matching
from reportgen.data.numbers import PLAIN
from reportgen.data.readers.headers import Row, is_figure
from reportgen.data.readers.request import Request

_NUMBER_OR_NA = rf"{PLAIN}|^[+-]?[0-9]+,[0-9]+$|^NA$"


def with_na_as_missing(
    used: Mapping[str, Any],
    request: Request,
    head: Sequence[Row],
    read: Callable[[list[int]], Iterable[Any]],
) -> dict[str, Any]:
    """Replace NA with null in the `used` columns, if the table writes NA for a missing number.

    Such a table, as R writes, means the same by NA in every column. `head` is the table's first
    rows, and `read` reads any of its columns by position.
    """
    with_na = {
        name: column
        for name, column in used.items()
        if "na" not in request.named.get(name, ()) and holds_na(column)
    }
    if with_na and not any(map(_is_numbers_with_na, with_na.values())):
        numeric_positions = {at for row in head for at, cell in enumerate(row) if is_figure(cell)}
        if not any(map(_is_numbers_with_na, read(sorted(numeric_positions)))):
            return dict(used)
    null = pa.nulls(1, pa.string())[0]
    return dict(used) | {name: pc.if_else(_is_na(c), null, c) for name, c in with_na.items()}


def _is_na(column: Any) -> Any:
    return pc.match_like(column, "NA")


def holds_na(column: Any) -> bool:
    # Looking through the bytes first is many times quicker than looking at each cell.
    buffers = [chunk.buffers()[2] for chunk in column.chunks] if is_text(column) else []
    texts = (each.to_pybytes() for each in buffers if each)
    may_hold_na = any(b"N" in text and b"NA" in text for text in texts)
    return may_hold_na and bool(pc.any(_is_na(column)).as_py())


def _is_numbers_with_na(column: Any) -> bool:
    if not holds_na(column):
        return False
    distinct = pc.unique(column.drop_null())
    return len(distinct) > 1 and bool(matching(distinct, _NUMBER_OR_NA).all())
