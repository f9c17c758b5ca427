"""The record of what an engine was asked for one table, and of what came back."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.data.arrow import to_numpy


@dataclass(eq=False)
class Ledger:
    title: str  # what the report calls the table
    query: str  # that gives it, with no path of this machine
    version: str  # of the engine
    passed: bool = False  # by a Python caller
    queries: int = 0
    counts_returned: int = 0
    rows_fetched: int = 0
    fetched_for: str = ""  # why counts would not do
    _digest: "hashlib._Hash" = field(default_factory=hashlib.sha256)

    @property
    def fingerprint(self) -> str:
        return self._digest.hexdigest()

    def enter(self, found: Any, sums: Sequence[str] = ()) -> Any:
        """Adds a result to the fingerprint, and gives it back in a fixed order, which SQL lacks.

        `sums` names its columns of summed floats, whose last digits depend on the order of adding.
        """
        exact = [name for name in found.column_names if name not in sums]
        # In one chunk it sorts faster.
        found = found.combine_chunks().sort_by([(name, "ascending") for name in exact])
        for name in exact:
            self._digest.update(_content(found[name]))
        totals = [pc.sum(found[name]).as_py() or 0 for name in sums]
        with np.errstate(over="ignore"):
            self._digest.update(np.array(totals).astype("<f4").tobytes())
        return found


def _content(column: Any) -> Any:
    if pa.types.is_floating(column.type):
        return to_numpy(column, np.float64, np.nan) + 0.0  # no minus zero
    if pa.types.is_integer(column.type):
        return np.ascontiguousarray(to_numpy(column.cast(pa.int64()), np.int64, -(2**63)))
    return "\0".join(column.cast(pa.string()).fill_null("\1").to_pylist()).encode()
