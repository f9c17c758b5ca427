"""Convert between Arrow and numpy arrays without importing pandas, as Arrow's own methods do."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from reportgen.stats.types import Bools, Ints

ArrowColumns = dict[str, Any]


def to_numpy(array: Any, dtype: type, missing: float = 0) -> NDArray[Any]:
    """Read an array's buffer as `dtype`, which must be its own type. Nulls become `missing`."""
    if isinstance(array, pa.ChunkedArray):
        array = array.chunk(0) if array.num_chunks == 1 else array.combine_chunks()
    if not len(array):
        return np.empty(0, dtype)
    values: NDArray[Any] = np.frombuffer(array.buffers()[1], dtype, array.offset + len(array))
    values = values[array.offset :]
    return np.where(to_mask(array.is_null()), missing, values) if array.null_count else values


def to_mask(array: Any) -> Bools:
    return to_numpy(array.cast(pa.uint8()), np.uint8).astype(bool)


def matching(text: Any, pattern: str) -> Bools:
    return to_mask(pc.match_substring_regex(text, pattern))


def encode(text: Any) -> tuple[Ints, Any]:
    """Return each row's index among the distinct values, or -1 for a null, and those values."""
    encoded = text.dictionary_encode().combine_chunks()
    return to_numpy(encoded.indices, np.int32, -1), encoded.dictionary


def from_numpy(rows: Ints) -> Any:
    whole = np.ascontiguousarray(rows, np.int64)
    return pa.Array.from_buffers(pa.int64(), len(whole), [None, pa.py_buffer(whole)])


def is_text(column: Any) -> bool:
    return bool(pa.types.is_string(column.type) or pa.types.is_large_string(column.type))


def concatenated(parts: list[ArrowColumns]) -> ArrowColumns:
    """Concatenate the columns that all the parts have. A column whose types differ becomes text."""

    def concat(columns: list[Any]) -> Any:
        kinds = {column.type for column in columns} - {pa.null()} or {pa.null()}
        kind = kinds.pop() if len(kinds) == 1 else pa.string()
        return pa.chunked_array([c for each in columns for c in each.cast(kind).chunks], kind)

    return {
        name: concat([p[name] for p in parts]) for name in parts[0] if all(name in p for p in parts)
    }
