"""Number a sample's segments, and build the SQL that gives each row its segment numbers.

A segment is one stratum or one period. A row is in one segment for each column that the sample is
partitioned by, so it is repeated once for each. A single GROUP BY on the segment number then counts
every stratum and period in one scan.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import ibis
import numpy as np
import pyarrow as pa

from reportgen.data.warehouse.lookups import rows_in_cells
from reportgen.data.warehouse.sample_query import SampleQuery, repeat_rows
from reportgen.stats.types import Ints

WHOLE = -1  # the segment number of the whole sample


@dataclass(frozen=True, eq=False)
class Segments:
    """The segments of one sample, numbered in one series across all the partitioning columns."""

    query: SampleQuery
    partitions: dict[str, dict[str, Ints]]  # by column and segment, its frequency-table cells

    @cached_property
    def numbers(self) -> dict[tuple[str, str], int]:
        """The number of each segment, by its column and its name."""
        names = [(by, name) for by, groups in self.partitions.items() for name in groups]
        return {name: number for number, name in enumerate(names)}

    def rows(self, **values: Any) -> Any:
        """Select these values from the sample's rows, with the keys of their segments."""
        keys = {f"key{k}": self.query.frequencies.keys[by] for k, by in enumerate(self.partitions)}
        return self.query.rows(**values, **keys)

    @property
    def numbers_by_column(self) -> list[list[int]]:
        return [[self.numbers[by, name] for name in each] for by, each in self.partitions.items()]

    def numbered_rows(self, **values: Any) -> Any:
        """Select these values from the sample's rows, with their segment's number in each column.

        They are looked up by a join, which for every row of a table is quicker than a CASE.
        """
        rows, cells = self.rows(**values), self.query.sample.rows
        if not self.partitions:
            return rows
        values_of, columns = self.query.frequencies.key_values, list(enumerate(self.partitions))
        keys = {f"key{k}": values_of[by].take(cells) for k, by in columns}
        numbers = {f"segment{k}": self._codes(by) for k, by in columns}
        lookup = pa.table(keys | numbers).group_by([*keys, *numbers]).aggregate([])
        kept = [name for name in rows.columns if name not in keys]
        found = {name: lookup[name] for name in numbers}
        # After an inner join PostgreSQL would expect few rows, and hash them all for the next.
        return rows_in_cells(rows, lookup.select(list(keys)), kept, found, how="left")

    def totals(self, rows: Any, by: list[str], sums: dict[str, Any], with_whole: bool) -> Any:
        """Build these sums of the rows for each segment, grouped by these columns.

        The rows are first summed for each combination of segments, so that fewer are repeated.
        """
        keys = [f"key{k}" for k in range(len(self.partitions))]
        cells = rows.group_by(*by, *keys).aggregate(**sums)
        copies = self.repeat_by_segment(cells, with_whole)
        if not keys:
            return copies.drop("by")
        return copies.group_by("segment", *by).aggregate(**{n: copies[n].sum() for n in sums})

    def repeat_by_segment(self, rows: Any, with_whole: bool) -> Any:
        """Repeat each row once for each segment that it is in, with that segment's number.

        The keys are looked up after the rows are repeated. Otherwise an engine works a key out
        again for every value that it is compared with.
        """
        copies = repeat_rows(rows, "by", len(self.partitions) + with_whole)
        numbers = [self.number_by(by, copies[f"key{k}"]) for k, by in enumerate(self.partitions)]
        if with_whole:
            numbers.append(ibis.literal(WHOLE))
        return copies.mutate(segment=copies.by.cases(*enumerate(numbers)).cast("int32"))

    def number_by(self, by: str, key: Any = None) -> Any:
        """Build the CASE that turns a row's key for one column into its segment number."""
        return self.query.case_by_cell(by, self._codes(by), key)

    def _codes(self, by: str) -> Ints:
        """Return the segment of each of the sample's cells."""
        codes = np.empty(self.query.sample.design.rows, np.int32)
        for name, cells in self.partitions[by].items():
            codes[cells] = self.numbers[by, name]
        return codes
