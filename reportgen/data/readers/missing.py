"""Whether NA is a label, such as North America, or a missing value."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

import pyarrow as pa
import pyarrow.compute as pc

from reportgen.data.arrow import is_text, matching
from reportgen.data.numbers import PLAIN
from reportgen.data.readers.headers import Row, is_figure

_NUMBER_OR_NA = rf"{PLAIN}|^[+-]?[0-9]+,[0-9]+$|^NA$"


def with_na_as_missing(
    used: Mapping[int, Any], head: Sequence[Row], read: Callable[[list[int]], Iterable[Any]]
) -> dict[int, Any]:
    """A table that writes NA for a missing number, as R does, means the same by it everywhere.

    `used` has the columns in use by their place, and `read` gives any others.
    """
    holding = [at for at, column in used.items() if _holds_na(column)]
    if not holding:
        return dict(used)
    others = {at for row in head for at, cell in enumerate(row) if is_figure(cell)} - used.keys()
    if not any(_is_numbers_with_na(used[at]) for at in holding) and not (
        others and any(map(_is_numbers_with_na, read(sorted(others))))
    ):
        return dict(used)
    gap = pa.nulls(1, pa.string())[0]
    return dict(used) | {at: pc.if_else(_is_na(used[at]), gap, used[at]) for at in holding}


def _is_na(column: Any) -> Any:
    return pc.match_like(column, "NA")


def _holds_na(column: Any) -> bool:
    # Looking through the bytes first is many times quicker than looking at each cell.
    chunks = column.chunks if is_text(column) else []
    suspect = any(b"N" in data.to_pybytes() for chunk in chunks if (data := chunk.buffers()[2]))
    return suspect and bool(pc.any(_is_na(column)).as_py())


def _is_numbers_with_na(column: Any) -> bool:
    if not _holds_na(column):
        return False
    distinct = pc.unique(column.drop_null())
    return len(distinct) > 1 and bool(matching(distinct, _NUMBER_OR_NA).all())
