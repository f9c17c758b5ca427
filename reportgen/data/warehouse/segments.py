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
        codes = np.empty(self.query.sample.design.rows, int)
        for name, cells in self.partitions[by].items():
            codes[cells] = self.numbers[by, name]
        return self.query.case_by_cell(by, codes, key)
