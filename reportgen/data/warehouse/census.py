"""The first scan: the table's rows, counted in cells of those that the config treats alike.

A cell then stands in for its rows. Filters, outcomes, strata and every check of a value run on
the cells as they do on a file's rows, and what they decide goes back to the engine as lists of
keys. So the engine is never told the rules, and cannot apply them differently.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import reduce
from operator import and_
from typing import Any

import ibis
import numpy as np
import pyarrow.compute as pc

from reportgen.data.arrow import to_numpy
from reportgen.data.source import Source, Sums
from reportgen.data.warehouse.columns import Columns
from reportgen.data.warehouse.remote import TooMany
from reportgen.data.warehouse.uses import Use
from reportgen.data.warehouse.values import Values, bucket, double, exact_text
from reportgen.errors import InputError, quoted
from reportgen.stats.types import Floats, Ints

MOST_CELLS = 2_000_000


@dataclass(frozen=True, eq=False, kw_only=True)
class Census(Source):
    is_census = True

    in_engine: Columns
    keys: Mapping[str, Any]  # by column: the expression that puts a row in its cell
    found: Mapping[str, Any]  # its value in each cell
    read: Mapping[str, Any]  # and a value of the column that each cell holds

    def holding(self, cells: Ints, columns: Iterable[str]) -> Any:
        """Whether a row is in one of these cells, which tests of these columns have picked."""
        tests = [
            _among(self.keys[column], found)
            for column in columns
            if len(found := self.found[column].take(cells).unique())
            < len(self.found[column].unique())
        ]
        return reduce(and_, tests, ibis.literal(True))

    def coded(self, column: str, key: Any, cells: Ints, codes: Ints | Floats) -> Any:
        """For each row in these cells, its cell's code, which its key for this column decides."""
        literal = int if codes.dtype.kind == "i" else double
        branches = [
            (_among(key, self.found[column].take(cells[codes == code]).unique()), literal(code))
            for code in np.unique(codes[~np.isnan(codes)])
        ]
        return ibis.cases(*branches)


def _among(key: Any, values: Any) -> Any:
    known = values.drop_null().sort().to_pylist()
    listed = key.isin(list(map(double, known)) if key.type().is_floating() else known)
    return (listed | key.isnull() if known else key.isnull()) if values.null_count else listed


def take_census(columns: Columns, uses: Mapping[str, Use]) -> Census:
    used = {name: use for name, use in uses.items() if name in columns.values}
    alias = {name: str(index) for index, name in enumerate(used)}
    keys = {name: _key(columns[name], use) for name, use in used.items()}
    summed = {name: columns[name].number for name, use in used.items() if use.summed}
    bucketed = [name for name, use in used.items() if _is_bucketed(columns[name], use)]
    sums = {
        f"{kind}{alias[name]}": each.sum()
        for name, number in summed.items()
        for kind, each in (("sum", number), ("squares", number * number))
    }
    grouping = {f"key{alias[name]}": key for name, key in keys.items()}
    grouping |= _faults([*summed.values()])
    least = {f"least{alias[name]}": columns[name].number.min() for name in bucketed}
    grouped = columns.table.group_by(**grouping or {"everything": ibis.literal("all")})
    counts = grouped.aggregate(n=ibis._.count(), **least, **sums)
    try:
        table = columns.remote.count(counts, MOST_CELLS, list(sums))
    except TooMany:
        listed = quoted(name for name in used if name not in bucketed or columns[name].is_text)
        raise InputError(
            f"the values of {listed} in {columns.remote.name} occur in over {MOST_CELLS:,} "
            "combinations, which is the limit. Use fewer strata, give a number's stratum `edges`, "
            "and store numbers as numbers.",
            columns.remote.key,
        ) from None
    found = {name: table[f"key{alias[name]}"] for name in used}
    read = found | {
        name: _member(columns, name, found[name], table[f"least{alias[name]}"]) for name in bucketed
    }
    source = columns.source(read, to_numpy(table["n"], np.int64))
    for name, use in used.items():
        if use.cuts:
            columns.require_plain(source, name, read[name])
    totals = {
        name: Sums(*(to_numpy(table[k + alias[name]], np.float64) for k in ("sum", "squares")))
        for name in summed
    }
    facts: dict[str, Any] = vars(source) | {"sums": totals}
    return Census(**facts, in_engine=columns, keys=keys, found=found, read=read)


def _is_bucketed(values: Values, use: Use) -> bool:
    return bool(use.cuts) and not (use.as_label or use.as_date or values.is_date)


def _key(values: Values, use: Use) -> Any:
    if _is_bucketed(values, use):
        place = bucket(values.number, sorted(use.cuts))
        return ibis.coalesce(values.word, exact_text(place)) if values.has_words else place
    if values.is_date or not (use.as_label or use.cuts):
        return values.date(by_month=not (use.by_day or values.missing_codes))
    return values.label


def _member(columns: Columns, name: str, key: Any, least: Any) -> Any:
    """A cell's least number, or the word that is its key."""
    if not columns[name].has_words:
        return least
    word = pc.if_else(least.is_null(), key, None)
    return columns.spelt(name, word, least)


def _faults(weights: list[Any]) -> dict[str, Any]:
    """Keys that set apart the counts that are not whole, and positives beyond their total."""
    faults = {
        f"fraction{index}": ibis.cases((weight.abs() < double(2**53), weight != weight.floor()))
        for index, weight in enumerate(weights)
    }
    return faults | ({"excess": weights[0] > weights[1]} if len(weights) == 2 else {})
