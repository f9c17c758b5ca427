"""Build the SELECT of one sample's rows, which the queries for scores and features start from.

In outline:

    SELECT <the values asked for>, <weight if negative> AS negatives, <if positive> AS positives
    FROM <the table>
    WHERE <the row's keys are those of the sample's cells in the frequency table>

With a weight for each class, single cases, weighted rows and grouped rows are all summed alike.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import ibis
import numpy as np

from reportgen.config.schema import Config
from reportgen.data.arrow import to_numpy
from reportgen.data.sample import Sample
from reportgen.data.warehouse.columns import RemoteColumns
from reportgen.data.warehouse.expressions import double
from reportgen.data.warehouse.frequency_table import FrequencyTable, is_in
from reportgen.data.warehouse.grouping import weights_of
from reportgen.data.warehouse.lookups import rows_in_cells
from reportgen.data.warehouse.remote_table import RemoteTable
from reportgen.data.window import DEFAULTS
from reportgen.stats.counted_design import CountedDesign
from reportgen.stats.design import Design
from reportgen.stats.types import Floats, Ints

T = TypeVar("T")
CLASSES = ("negatives", "positives")


@dataclass(frozen=True, eq=False)
class SampleQuery:
    """One sample's rows in the engine."""

    sample: Sample  # its rows are cells of the frequency table
    config: Config

    @property
    def frequencies(self) -> FrequencyTable:
        assert isinstance(self.sample.source, FrequencyTable)
        return self.sample.source

    @property
    def columns(self) -> RemoteColumns:
        return self.frequencies.in_engine

    @property
    def remote(self) -> RemoteTable:
        return self.columns.remote

    def rows(self, **values: Any) -> Any:
        """Select these values from the sample's rows, with the weight of each class."""
        config, sample, frequencies = self.config, self.sample, self.frequencies
        borrower = self.columns.borrowers.columns if self.columns.borrowers else {}
        values = {**values, **self._class_weights, **borrower}
        if config.counts_every_value:  # no short lists of keys tell which rows have an outcome
            own = {f"cell_{name}": key for name, key in frequencies.grouping.items()}
            return rows_in_cells(
                self.columns.table.select(**values, **own), self._cells, list(values)
            )
        tested = [*config.datasets[sample.name].where, *config.target.inputs, *weights_of(config)]
        in_use = frequencies.in_cells(sample.rows, [c for c in tested if c in frequencies.keys])
        for each in sample.exclusions:
            in_use &= ~frequencies.in_cells(each.rows, each.columns).fill_null(False)
        return self.columns.rows(in_use, values)

    def once(self, key: Hashable, run: Callable[[], T]) -> T:
        """Run a query, or recall its result in work that is repeated for sums by borrower."""
        borrowers = self.columns.borrowers
        return borrowers.once((self._identity, key), run) if borrowers else run()

    def case_by_cell(self, column: str, codes: Ints | Floats, key: Any = None) -> Any:
        """Build a CASE that gives each row the code that `codes` gives to its cell.

        The code must depend on this column alone. Pass the column's `key` if a subquery has
        selected it.
        """
        key = self.frequencies.keys[column] if key is None else key
        values = self.frequencies.key_values[column].take(self.sample.rows)
        literal = int if codes.dtype.kind == "i" else double
        branches = [
            (is_in(key, values.take(np.flatnonzero(codes == code)).unique()), literal(code))
            for code in np.unique(codes[~np.isnan(codes)])
        ]
        return ibis.cases(*branches)

    def counts(self, rows: Any) -> dict[str, Any]:
        """Build the aggregates that `by_class` needs of a GROUP BY over these rows."""
        weights = {name: rows[name] for name in CLASSES}
        counts = {f"{name}_rows": (w > 0).ifelse(1, 0).sum() for name, w in weights.items()}
        if weights_of(self.config):
            counts |= {f"{name}_weight": w.sum() for name, w in weights.items()}
        if self.sample.design.sampled:
            counts |= {f"{name}_squares": (w * w).sum() for name, w in weights.items()}
        return counts

    def by_class(
        self, counted: Any, rows: Any = None, keys: Sequence[str] = ()
    ) -> tuple[Ints, Ints, Design]:
        """Split each row of a result into one for each class that it holds, given its GROUP BY.

        Return each new row's index in the result, its class, and the design that weights them.
        """
        sizes = sums_by_class(counted, "rows")
        row, outcome = np.nonzero(sizes)
        weight = repeats = sizes[row, outcome]
        if weights_of(self.config):
            weight = sums_by_class(counted, "weight")[row, outcome]
        design = Design(len(row), weight)
        if self.sample.design.sampled:
            design = Design.of_sums(
                weight, repeats, sums_by_class(counted, "squares")[row, outcome]
            )
        if (borrowers := self.columns.borrowers) and rows is not None:
            by_class = {
                "is_positive": rows.positives > 0,
                "weight": rows.negatives + rows.positives,
            }
            rows = rows.select(*keys, *borrowers.columns, **by_class)
            cells = (
                counted.select(list(keys)).take(row).append_column("is_positive", [outcome == 1])
            )
            behind = self.columns.counted_cells(rows, cells, repeats)
            design = CountedDesign.of(design, repeats, np.arange(len(row), dtype="i4"), behind)
        return row, outcome.astype(np.int8), design

    @property
    def _identity(self) -> Hashable:
        """What tells the sample from any other, and from its own population."""
        return self.sample.name, self.sample.design.rows, self.sample.has_outcomes

    @property
    def _cells(self) -> Any:
        keys = self.frequencies.cell_keys.take(np.unique(self.sample.rows))
        return keys.rename_columns([f"cell_{name}" for name in keys.column_names])

    @cached_property
    def _class_weights(self) -> dict[str, Any]:
        sample, target, columns = self.sample, self.config.target, self.columns
        weights = weights_of(self.config)
        weight = columns[weights[-1]].number if weights else double(1)
        if not (sample.has_outcomes and sample.outcome.any()):
            return {"negatives": weight, "positives": double(0)}
        if target.positives:
            positives = columns[target.positives].number
            return {"negatives": weight - positives, "positives": positives}
        deciding = [DEFAULTS] if target.event else target.inputs
        positive = self.frequencies.in_cells(sample.rows[sample.outcome == 1], deciding)
        return {
            "negatives": ibis.cases((positive, double(0)), else_=weight),
            "positives": ibis.cases((positive, weight), else_=double(0)),
        }


def sums_by_class(counted: Any, of: str) -> Floats:
    """Return a result's columns `negatives_<of>` and `positives_<of>`, side by side."""
    columns = (counted[f"{name}_{of}"].cast("float64") for name in CLASSES)
    return np.column_stack([to_numpy(column, np.float64) for column in columns])


def float_sums(counts: Mapping[str, Any]) -> list[str]:
    """Return the names of the aggregates that are floats."""
    return [name for name, each in counts.items() if each.type().is_floating()]


def repeat_rows(rows: Any, index: str, times: int) -> Any:
    """Repeat each row several times, numbering the copies from 0 in the column `index`.

    Each copy can be grouped differently, so that one scan does the work of several. This stands in
    for GROUPING SETS, which Ibis lacks.
    """
    if times == 1:
        return rows.mutate(**{index: ibis.literal(0, "int32")})
    return rows.mutate(**{index: ibis.literal(list(range(times)), "array<int32>").unnest()})


def unpivot(rows: Any, index: str, **choices: Sequence[str]) -> Any:
    """Turn columns into rows, as UNPIVOT does.

    With `score=["a", "b"]` each row becomes two: one with `index` 0 and a as its score, and one
    with `index` 1 and b.
    """
    copies = repeat_rows(rows, index, len(next(iter(choices.values()))))
    chosen = {}
    for name, columns in choices.items():
        by_index = ((k, copies[column]) for k, column in enumerate(columns))
        chosen[name] = copies[index].cases(*by_index)
    return copies.mutate(**chosen)
