"""Reduce an engine's table to a frequency table, with the first query of a run.

In outline:

    SELECT <a key for each column in use>, COUNT(*), MIN(<each number>), SUM(<each weight>)
    FROM <the table>
    GROUP BY <the keys>

A key is only as fine as the config needs (see `grouping`): a label, a month, or the bucket of a
number. So the config treats all the rows of a cell alike, and the cell can stand in for them.

Filters, outcomes, strata and the checks of values run on the cells as they do on a file's rows.
What they decide goes back into later queries as `key IN (...)`. The engine is never told the rules,
so it cannot apply them differently.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from operator import and_
from typing import Any

import ibis
import numpy as np
import pyarrow.compute as pc

from reportgen.data.arrow import to_numpy
from reportgen.data.source import LARGEST, Source, Sums
from reportgen.data.warehouse.borrowers import Borrowers, CountedCells
from reportgen.data.warehouse.columns import RemoteColumns
from reportgen.data.warehouse.expressions import SqlColumn, bucket, double, exact_text
from reportgen.data.warehouse.grouping import GroupingNeeds
from reportgen.data.warehouse.remote_table import TooManyRows
from reportgen.errors import Uncountable, quoted
from reportgen.stats.counted_design import CountedDesign
from reportgen.stats.design import Design
from reportgen.stats.types import Ints

MAX_CELLS, MAX_OF_EVERY_VALUE = 2_000_000, 5_000_000


@dataclass(frozen=True, eq=False, kw_only=True)
class FrequencyTable(Source):
    """A source whose rows are the cells of a frequency table. The real rows stay in the engine."""

    is_aggregated = True

    in_engine: RemoteColumns
    keys: Mapping[str, Any]  # by column, its GROUP BY expression
    key_values: Mapping[str, Any]  # by column, the value of that expression in each cell
    read: Mapping[str, Any]  # by column, one of the column's own values from each cell
    cell_keys: Any  # an Arrow table of every GROUP BY key, by its name in `grouping`
    grouping: Mapping[str, Any]
    weight: Any  # each row's, as an expression

    def with_borrowers(self, borrowers: Borrowers) -> "FrequencyTable":
        return replace(self, in_engine=replace(self.in_engine, borrowers=borrowers))

    def clustered(self, design: Design, rows: Ints, id_column: str) -> Design:
        assert self.repeats is not None
        if not self.in_engine.borrowers:
            return design
        return CountedDesign.of(design, self.repeats[rows] * 1.0, rows, self._counted_cells)

    @cached_property
    def _counted_cells(self) -> CountedCells:
        columns = self.in_engine
        assert columns.borrowers and self.repeats is not None
        rows = columns.table.select(
            **self.grouping, **columns.borrowers.columns, weight=self.weight
        )
        return columns.counted_cells(rows, self.cell_keys, self.repeats * 1.0)

    def in_cells(self, cells: Ints, columns: Iterable[str]) -> Any:
        """Build the condition that a row is in one of these cells.

        `columns` must include every column that was used to choose the cells, as only those are
        tested.
        """
        tests = [
            is_in(self.keys[column], key_values)
            for column in columns
            if len(key_values := self.key_values[column].take(cells).unique())
            < len(self.key_values[column].unique())
        ]
        return reduce(and_, tests, ibis.literal(True))


def is_in(key: Any, values: Any) -> Any:
    """Build `key IN (values)`, where a null among the values matches NULL."""
    known = values.drop_null().sort().to_pylist()
    listed = key.isin(list(map(double, known)) if key.type().is_floating() else known)
    return (listed | key.isnull() if known else key.isnull()) if values.null_count else listed


def count_frequencies(
    columns: RemoteColumns, needs: Mapping[str, GroupingNeeds], more_keys: Mapping[str, Any] = {}
) -> FrequencyTable:
    """Run the query, and return its cells as a source. `more_keys` are no column's own."""
    used = {name: need for name, need in needs.items() if name in columns.values}
    alias = {name: str(index) for index, name in enumerate([*used, *more_keys])}
    keys = {name: _key(columns[name], need) for name, need in used.items()} | dict(more_keys)
    summed = {name: columns[name].number for name, need in used.items() if need.summed}
    bucketed = [name for name, need in used.items() if _is_bucketed(columns[name], need)]
    sums = {
        f"{kind}{alias[name]}": each.sum()
        for name, number in summed.items()
        for kind, each in (("sum", number), ("squares", number * number))
    }
    grouping = {f"key{alias[name]}": key for name, key in keys.items()}
    grouping |= _invalid_count_keys([*summed.values()])
    least = {f"least{alias[name]}": columns[name].number.min() for name in bucketed}
    weight = next(iter(summed.values()), double(1))
    averaged = next((name for name in bucketed if used[name].averaged), None)
    if averaged:
        sums |= _mean_and_spread(columns[averaged].number, weight, used[averaged].is_sampled)
    most = MAX_OF_EVERY_VALUE if any(need.is_exact for need in used.values()) else MAX_CELLS
    grouped = columns.table.group_by(**grouping or {"everything": ibis.literal("all")})
    counts = grouped.aggregate(n=ibis._.count(), **least, **sums)
    try:
        table = columns.remote.count(counts, most, list(sums))
    except TooManyRows:
        listed = quoted(name for name in used if name not in bucketed or columns[name].is_text)
        raise Uncountable(
            f"the values of {listed} in {columns.remote.name} occur in over {most:,} "
            "combinations, which is the limit. Use fewer strata, give a number's stratum `edges`, "
            "store numbers as numbers, or round them in a `query`.",
            columns.remote.key,
        ) from None
    found = {name: table[f"key{alias[name]}"] for name in keys}
    read = {name: found[name] for name in used} | {
        name: _representative(
            columns, name, found[name], table["mean" if name == averaged else f"least{alias[name]}"]
        )
        for name in bucketed
    }
    source = columns.source(read, to_numpy(table["n"], np.int64))
    for name, need in used.items():
        if need.cuts and not need.is_exact:
            columns.require_plain(source, name, read[name])
    totals = {
        name: Sums(*(to_numpy(table[k + alias[name]], np.float64) for k in ("sum", "squares")))
        for name in summed
    }
    fields: dict[str, Any] = vars(source) | {"sums": totals}
    if averaged:
        fields["exposure_spreads"] = to_numpy(table["spread"], np.float64, missing=1)
    return FrequencyTable(
        **fields,
        in_engine=columns,
        keys=keys,
        key_values=found,
        read=read,
        cell_keys=table.select(list(grouping)),
        grouping=grouping,
        weight=weight,
    )


def _mean_and_spread(exposure: Any, weight: Any, is_sampled: bool) -> dict[str, Any]:
    """Build what `Design.weighted_by` takes for each cell. One of faulty values gives its least."""
    weight = ibis.cases((exposure.notnull(), weight))
    mean = (weight * exposure).sum() / weight.sum().nullif(0)
    mean = ibis.greatest(ibis.least(mean, exposure.max()), exposure.min())  # whatever the rounding
    w = weight * weight if is_sampled else weight
    spread = (w * exposure * exposure).sum() / (w.sum() * mean * mean).nullif(0)
    is_sound = (exposure.min() > 0) & (exposure.max() <= double(LARGEST))
    return {
        "mean": ibis.cases((is_sound, mean), else_=exposure.min()),
        "spread": ibis.cases((is_sound, spread)),
    }


def _is_bucketed(values: SqlColumn, need: GroupingNeeds) -> bool:
    return bool(need.cuts) and not (need.as_label or need.as_date or values.is_date)


def _key(values: SqlColumn, need: GroupingNeeds) -> Any:
    """Build the coarsest GROUP BY expression that tells apart all that the config does."""
    if _is_bucketed(values, need):
        index = bucket(values.number, sorted(need.cuts))
        return ibis.coalesce(values.word, exact_text(index)) if values.has_words else index
    if values.is_date or not (need.as_label or need.cuts):
        return values.date(by_month=not (need.by_day or values.missing_codes))
    return values.label


def _representative(columns: RemoteColumns, name: str, key: Any, least: Any) -> Any:
    """Return a value to stand for each bucket: its least number, or else the text of its key."""
    if not columns[name].has_words:
        return least
    word = pc.if_else(least.is_null(), key, None)
    return columns.merge_as_text(name, word, least)


def _invalid_count_keys(weights: list[Any]) -> dict[str, Any]:
    """Build extra keys that put invalid counts in cells of their own, where Python will see them.

    These are counts that are not whole numbers, and positives that exceed their total.
    """
    faults = {
        f"fraction{index}": ibis.cases((weight.abs() < double(2**53), weight != weight.floor()))
        for index, weight in enumerate(weights)
    }
    return faults | ({"excess": weights[0] > weights[1]} if len(weights) == 2 else {})
