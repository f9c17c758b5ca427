"""The queries that sum by borrower. Each answers many questions about one query's cells at once.

A question gives a number to each of some cells. Those numbers are sent as a lookup table, and
joined to the rows by the cells' keys. The engine totals them for each borrower, and returns only
sums over all the borrowers.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import ibis
import numpy as np
from scipy import sparse

from reportgen.data.arrow import encode, to_numpy
from reportgen.data.warehouse.lookups import rows_in_cells
from reportgen.data.warehouse.remote_table import RemoteTable
from reportgen.stats.design import fold_at, lots_of
from reportgen.stats.types import Floats, Ints

MAX_SENT = 8_000_000  # numbers in one lookup table, unless a single set of cells needs more
NARROW = 3  # columns of values. A query is as slow as its widest question
NEGLIGIBLE = 1e-100  # of a column's largest value. PostgreSQL fails where a square underflows


@dataclass(frozen=True, eq=False)
class CellRows:
    """The rows behind the cells that a GROUP BY returned."""

    remote: RemoteTable
    rows: Any  # an Ibis table with the keys, the borrower's columns and a `weight`
    borrower: Sequence[str]
    keys: Any  # an Arrow table of each cell's keys
    repeats: Floats  # the number of rows in each cell

    def joined(self, cells: Ints, **values: Floats | Ints) -> Any:
        """Build the rows of these cells with their values. A cell may be listed several times."""
        return rows_in_cells(self.rows, self.keys.take(cells), [*self.borrower, "weight"], values)

    @cached_property
    def coarser(self) -> tuple["CellRows", Ints]:
        """The same rows in the cells of all the keys but the score, and the place of each cell."""
        place = np.zeros(len(self.repeats), np.int64)
        names = [name for name in self.keys.column_names if name != "score"]
        for name in names:
            codes, values = encode(self.keys[name])
            place = place * (len(values) + 1) + codes + 1
        _, first, place = np.unique(place, return_index=True, return_inverse=True)
        keys, repeats = self.keys.select(names).take(first), np.bincount(place, self.repeats)
        return replace(self, keys=keys, repeats=repeats.astype(float)), place.astype(np.int32)

    def require_all(self, cells: Ints, found: Any) -> None:
        """Stop the run unless the join `found` every row of these cells."""
        self.remote.require_consistent(self.repeats[cells].sum() == found)


@dataclass(frozen=True, eq=False)
class Squares:
    """A set of cells, with the columns of values whose totals by borrower are to be squared."""

    cells: Ints
    columns: list[Floats]


def sum_squares(source: CellRows, asked: Sequence[Squares]) -> list[tuple[int, Floats]]:
    """Return each set's borrowers, and the sums of squares for its weights and for each column."""
    coarse = {each: found for each in asked if (found := _at_any_score(source, each))}
    parts = [(source, [each for each in asked if each not in coarse])]
    parts += [(source.coarser[0], [*coarse.values()])] if coarse else []
    sums: dict[Squares, tuple[int, Floats]] = {}
    for rows, wanted in parts:
        for batch in _batches(wanted):
            sums |= dict(zip(batch, _sum_squares(rows, batch), strict=True))
    return [sums[coarse.get(each, each)] for each in asked]


def _at_any_score(source: CellRows, asked: Squares) -> Squares | None:
    """Return the same question in the coarser cells, if it can be put there. Far less is sent."""
    if asked.columns or "score" not in source.keys.column_names:
        return None
    coarser, place = source.coarser
    cells = np.unique(place[asked.cells])
    is_whole = coarser.repeats[cells].sum() == source.repeats[asked.cells].sum()
    return Squares(cells, []) if is_whole else None


def _batches(asked: Sequence[Squares]) -> Iterator[list[Squares]]:
    batch, cells = list[Squares](), 0
    for each in sorted(asked, key=lambda each: -len(each.columns)):
        width = len(batch[0].columns) if batch else 0
        cells += len(each.cells)
        if batch and (len(each.columns) <= NARROW < width or cells * (width + 1) > MAX_SENT):
            yield batch
            batch, cells = [], len(each.cells)
        batch.append(each)
    if batch:
        yield batch


def _sum_squares(source: CellRows, batch: list[Squares]) -> Iterator[tuple[int, Floats]]:
    sizes, width = [len(each.cells) for each in batch], len(batch[0].columns)
    values, scales = np.zeros((width, sum(sizes))), np.ones((len(batch), width + 1))
    for index, (each, stop) in enumerate(zip(batch, np.cumsum(sizes), strict=True)):
        for k, column in enumerate(each.columns):
            scales[index, k + 1] = np.abs(column).max() or 1
            values[k, stop - len(column) : stop] = column / scales[index, k + 1]
    values[np.abs(values) < NEGLIGIBLE] = 0
    columns = {f"value{k}": each for k, each in enumerate(values)}
    cells, part = np.concatenate([each.cells for each in batch]), np.arange(len(batch), dtype="i4")
    rows = source.joined(cells, part=part.repeat(sizes), **columns)
    terms = {"weight": rows.weight} | {name: rows.weight * rows[name] for name in columns}
    totals = rows.group_by("part", *source.borrower).aggregate(
        rows=rows.count(), **{name: term.sum() for name, term in terms.items()}
    )
    squares = {name: (totals[name] * totals[name]).sum() for name in terms}
    sums = totals.group_by("part").aggregate(n=totals.count(), rows=totals.rows.sum(), **squares)
    found = source.remote.count_unrecorded(sums).sort_by("part")
    source.require_all(cells, to_numpy(found["rows"], np.int64).sum())
    by_part = np.column_stack([to_numpy(found[name], np.float64) for name in terms]) * scales**2
    return zip(found["n"].to_pylist(), by_part, strict=True)


@dataclass(frozen=True, eq=False)
class Grouping:
    """A set of cells, divided into groups."""

    cells: Ints
    group: Ints
    groups: int


def sum_products(source: CellRows, asked: Sequence[Grouping]) -> Iterator[Floats]:
    """Yield, for each grouping, Σ t tᵀ over the borrowers, whose weight in each group is t.

    Cells that no grouping tells apart are one *block*. The engine sums the products for each pair
    of blocks, and every answer is added up from those.
    """
    block, family = _blocks(len(source.repeats), asked)
    cells = np.flatnonzero(block >= 0)
    rows = source.joined(cells, family=family[cells], block=block[cells])
    totals = rows.group_by("family", *source.borrower, "block").aggregate(
        weight=rows.weight.sum(), rows=rows.count()
    )
    other = totals.view()
    alike = [totals[name] == other[name] for name in ("family", *source.borrower)]
    pairs = totals.join(other, [*alike, totals.block <= other.block]).select(
        totals.block, totals.rows, other=other.block, product=totals.weight * other.weight
    )
    sums = {"product": pairs.product.sum(), "rows": pairs.rows.sum()}
    found = source.remote.count_unrecorded(pairs.group_by("block", "other").aggregate(**sums))
    first, second = (to_numpy(found[name], np.int32) for name in ("block", "other"))
    source.require_all(cells, to_numpy(found["rows"], np.int64)[first == second].sum())
    halves = to_numpy(found["product"], np.float64) / np.where(first == second, 2, 1)
    upper = sparse.csr_array((halves, (first, second)), (block.max() + 1,) * 2)
    for each in asked:
        own, at = np.unique(block[each.cells], return_index=True)
        in_group = np.eye(each.groups)[each.group[at]]
        half = in_group.T @ (upper[own][:, own] @ in_group)
        yield half + half.T


def _blocks(cells: int, asked: Sequence[Grouping]) -> tuple[Ints, Ints]:
    """Return each cell's block, or -1, and its family. No grouping spans two families."""
    block, family, blocks = np.full(cells, -1), np.full(cells, -1, np.int32), 0
    for index, each in enumerate(asked):
        parts, place = np.unique(block[each.cells] * each.groups + each.group, return_inverse=True)
        block[each.cells], blocks = blocks + place, blocks + len(parts)
        met = np.setdiff1d(family[each.cells], [-1])
        family[each.cells] = met[0] if len(met) else index
        if len(met) > 1:
            family[np.isin(family, met)] = met[0]
    return block.astype(np.int32), family


def deal_into_folds(source: CellRows, grouping: Grouping, folds: int) -> Floats:
    """Return `Design.weights_by_fold` for these groups, by the same checksum of each borrower."""
    group, borrower = grouping.group, source.borrower
    rows = source.joined(
        grouping.cells, part=group.astype("i4"), lot=lots_of(grouping.groups)[group]
    )
    totals = rows.group_by(*borrower, "part").aggregate(
        weight=rows.weight.sum(), checksum=(rows.weight * rows.lot).sum(), rows=rows.count()
    )
    line = totals.group_by(*borrower).aggregate(checksum=totals.checksum.sum())
    # Ibis would drop a plain cast, as it does not know that Spark numbers rows in 32 bits.
    place = ibis.row_number().over(order_by=line.checksum).cast("float64").cast("int64")
    line = line.select(*borrower, place=place)
    dealt = totals.join(line.select(*borrower, fold=fold_at(line.place, folds)), list(borrower))
    sums = {"weight": dealt.weight.sum(), "rows": dealt.rows.sum()}
    found = source.remote.count_unrecorded(dealt.group_by("fold", "part").aggregate(**sums))
    source.require_all(grouping.cells, to_numpy(found["rows"], np.int64).sum())
    weights = np.zeros((folds, grouping.groups))
    weights[found["fold"].to_numpy(), found["part"].to_numpy()] = found["weight"].to_numpy()
    return weights
