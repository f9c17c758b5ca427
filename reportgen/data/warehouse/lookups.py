"""Join an engine's rows to a table of our own, by the keys of the cells that they are in."""

from collections.abc import Mapping, Sequence
from typing import Any

import ibis
import pyarrow as pa

from reportgen.data.warehouse.expressions import any_value


def rows_in_cells(
    rows: Any, keys: Any, kept: Sequence[str], values: Mapping[str, Any] = {}, how: str = "inner"
) -> Any:
    """Build the `kept` columns of the rows that have these keys, with the values of their cells.

    `keys` is an Arrow table of some of the rows' columns. A cell that it lists twice repeats them.
    """
    lookup, tests = dict(values), {}
    for name in keys.column_names:
        key, listed = rows[name], keys[name]
        if listed.null_count:  # IS NOT DISTINCT FROM gets no hash join in PostgreSQL
            tests[f"{name}_is_null"] = key.isnull()
            lookup[f"{name}_is_null_"] = listed.is_null()
            key, listed = (each.fill_null(any_value(key.type())) for each in (key, listed))
        tests[name], lookup[f"{name}_"] = key, listed
    rows, table = rows.select(*kept, **tests), ibis.memtable(pa.table(lookup))
    joined = rows.join(table, [rows[name] == table[f"{name}_"] for name in tests], how=how)
    return joined.select(*kept, *values)
