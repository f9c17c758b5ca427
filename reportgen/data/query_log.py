"""The log of the queries on one table in an engine, with a fingerprint of their results.

The fingerprint takes the place of a file's SHA-256 in the record of a run.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.data.arrow import to_numpy
from reportgen.results.figures import Message


@dataclass(eq=False)
class QueryLog:
    title: str  # what the report calls the table
    query: str  # the SELECT that gives the table, with no local path in it
    engine: str
    version: str  # of the engine
    passed: bool = False  # whether a Python caller passed the table
    queries: int = 0
    counts_returned: int = 0
    rows_fetched: int = 0
    fetched_for: Message | None = None  # why rows had to be fetched
    not_fetched: Message | None = None  # why the analyses that need rows did not get them
    _digest: "hashlib._Hash" = field(default_factory=hashlib.sha256)

    @property
    def fingerprint(self) -> str:
        return self._digest.hexdigest()

    def record(self, found: Any, sums: Sequence[str] = ()) -> Any:
        """Add a result to the fingerprint, and return it sorted, since SQL promises no order.

        `sums` names its columns of summed floats. Their last digits depend on the order of
        addition, so only their totals are hashed, in single precision.
        """
        exact = [name for name in found.column_names if name not in sums]
        # In one chunk it sorts faster.
        found = found.combine_chunks().sort_by([(name, "ascending") for name in exact])
        for name in exact:
            self._digest.update(_bytes_to_hash(found[name]))
        totals = [pc.sum(found[name]).as_py() or 0 for name in sums]
        with np.errstate(over="ignore"):
            self._digest.update(np.array(totals).astype("<f4").tobytes())
        return found


def _bytes_to_hash(column: Any) -> Any:
    if pa.types.is_floating(column.type):
        return to_numpy(column, np.float64, np.nan) + 0.0  # turns -0.0 into 0.0
    if pa.types.is_integer(column.type):
        return np.ascontiguousarray(to_numpy(column.cast(pa.int64()), np.int64, -(2**63)))
    return "\0".join(column.cast(pa.string()).fill_null("\1").to_pylist()).encode()
