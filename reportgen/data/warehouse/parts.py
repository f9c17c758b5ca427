"""A sample's strata and periods, numbered in one series, and each row's number in the engine."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import ibis
import numpy as np

from reportgen.data.warehouse.cases import Cases, layered
from reportgen.stats.types import Ints

WHOLE = -1


@dataclass(frozen=True, eq=False)
class Parts:
    cases: Cases
    partitions: dict[str, dict[str, Ints]]  # the census's cells in each group, by column

    @cached_property
    def numbers(self) -> dict[tuple[str, str], int]:
        names = [(by, name) for by, groups in self.partitions.items() for name in groups]
        return {name: number for number, name in enumerate(names)}

    def rows(self, **values: Any) -> Any:
        """The sample's rows with these values, and the keys that `stacked` needs."""
        keys = self.cases.census.keys
        return self.cases.rows(
            **values, **{f"key{k}": keys[by] for k, by in enumerate(self.partitions)}
        )

    def stacked(self, rows: Any, with_whole: bool) -> Any:
        """Each row once for each `part` that it is in.

        The keys are looked up after the rows are repeated, which keeps an engine from working a
        key out again for every value that it is compared with.
        """
        layers = layered(rows, "by", len(self.partitions) + with_whole)
        parts = [self._part(by, layers[f"key{k}"]) for k, by in enumerate(self.partitions)]
        parts += [ibis.literal(WHOLE)] * with_whole
        return layers.mutate(part=layers.by.cases(*enumerate(parts)).cast("int32"))

    def _part(self, by: str, key: Any) -> Any:
        sample = self.cases.sample
        codes = np.empty(sample.design.rows, int)
        for name, cells in self.partitions[by].items():
            codes[cells] = self.numbers[by, name]
        return self.cases.census.coded(by, key, sample.rows, codes)
