"""Compute in the engine the sums that compare two models: their swap sets, and their AUCs.

DeLong's paired test needs each row's placement under both models: the weight of the other class
that is ranked ahead of it. Grouping by both scores would return nearly every row, so the query does
more:

- A window function gives the placement of each distinct score of each model.
- The placements are joined back to the rows, once for the first model and once for a challenger.
- The differences and their squares are summed by challenger, segment and class. If borrowers
  repeat, each one's differences are totalled first.

`ranking.difference_from_placements` turns those sums into the variance of the difference.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from typing import Any

import ibis
import numpy as np

from reportgen.data.arrow import to_numpy
from reportgen.data.warehouse.expressions import double
from reportgen.data.warehouse.sample_query import (
    CLASSES,
    SampleQuery,
    float_sums,
    unpivot,
)
from reportgen.data.warehouse.segments import Segments
from reportgen.stats.design import Design
from reportgen.stats.types import Floats, Ints


@dataclass(frozen=True, eq=False)
class PlacementSums:
    weight: float = 0  # of the rows that were summed
    products: Floats = field(default_factory=lambda: np.zeros((4, 4)))


def sum_placements(
    segments: Segments, scores: Sequence[Any]
) -> dict[tuple[int, int], PlacementSums]:
    """Return the sums, by the challenger's index in `scores` and the segment's number."""
    score_columns = {f"score{index}": score for index, score in enumerate(scores)}
    query = segments.query
    rows = unpivot(segments.rows(**score_columns), "versus", other=list(score_columns)[1:])
    rows = rows.filter(rows.score0.notnull(), rows.other.notnull())
    sides = unpivot(rows, "side", score=["score0", "other"])
    weights = {name: sides[name].sum() for name in CLASSES}
    tally = segments.totals(sides, ["versus", "side", "score"], weights, with_whole=True)
    placements = _placements(tally)
    rows = segments.repeat_by_segment(rows, with_whole=True)
    borrower = list(query.columns.borrowers.columns) if query.columns.borrowers else []
    rows = rows.select("versus", "segment", "score0", "other", *CLASSES, *borrower)
    joined = rows
    for side, score in enumerate(["score0", "other"]):
        own = placements.filter(placements.side == side)
        on = [rows.versus == own.versus, rows.segment == own.segment, rows[score] == own.score]
        ahead = {f"{name}_ahead{side}": own[f"{name}_ahead"] for name in CLASSES}
        # With inner joins, a planner may first pair every score of one side with each of the other.
        joined = joined.left_join(own, on).select(*joined.columns, **ahead)
    found = query.remote.count_unrecorded(_products(joined, borrower, query.sample.design.sampled))
    return {(row["versus"] + 1, row["segment"]): _to_sums(row) for row in found.to_pylist()}


def _products(rows: Any, borrower: list[str], is_sampled: bool) -> Any:
    """Build the sums of the products that `ranking.difference_from_placements` takes."""
    keys, totals, sums = ["versus", "segment"], dict[str, Any](), dict[str, Any]()
    for k, (name, other) in zip((0, 2), (CLASSES, CLASSES[::-1]), strict=True):
        d, weight = rows[f"{other}_ahead0"] - rows[f"{other}_ahead1"], rows[name]
        # A row that the join missed has a NULL difference, and so fails the caller's check of sums.
        totals |= {f"total{k}": (weight + 0 * d).sum(), f"total{k + 1}": (weight * d).sum()}
        w = weight * weight if is_sampled else weight
        sums |= {
            f"{k}_{k}": w.sum(),
            f"{k}_{k + 1}": (w * d).sum(),
            f"{k + 1}_{k + 1}": (w * d * d).sum(),
        }
    if not borrower:
        return rows.group_by(keys).aggregate(**sums, weight=totals["total0"] + totals["total2"])
    t = rows.group_by(*keys, *borrower).aggregate(**totals)
    pairs = combinations_with_replacement(range(4), 2)
    sums = {f"{i}_{j}": (t[f"total{i}"] * t[f"total{j}"]).sum() for i, j in pairs}
    return t.group_by(keys).aggregate(**sums, weight=(t.total0 + t.total2).sum())


def _to_sums(row: Mapping[str, Any]) -> PlacementSums:
    upper = np.array([[row.get(f"{i}_{j}") or 0.0 for j in range(4)] for i in range(4)])
    return PlacementSums(row["weight"] or 0.0, upper + np.triu(upper, 1).T)


def _placements(tally: Any) -> Any:
    """Build, for each score, twice the weight of each class ranked ahead. Ties count half."""
    keys = ["versus", "segment", "side"]
    running = ibis.window(group_by=keys, order_by=tally.score.desc(), rows=(None, 0))
    ahead = {f"{name}_ahead": 2 * tally[name].sum().over(running) - tally[name] for name in CLASSES}
    return tally.select(*keys, "score", **ahead)


def count_crossed(
    query: SampleQuery, scores: Sequence[Any], edges: Sequence[Sequence[float]]
) -> tuple[Ints, Ints, Ints, Design]:
    """Count the rows by class, and by how many of each model's edges lie above its score.

    Return each count's two numbers of edges, its class, and the design that weights the counts.
    """
    rows = query.rows(score0=scores[0], score1=scores[1])
    rows = rows.filter(rows.score0.notnull(), rows.score1.notnull())
    bands = {}
    for side, descending in enumerate(edges):
        reached = [(rows[f"score{side}"] >= double(edge), k) for k, edge in enumerate(descending)]
        bands[f"band{side}"] = ibis.cases(*reached, else_=len(reached)).cast("int32")
    rows = rows.mutate(**bands)
    sums = query.counts(rows)
    grouped = rows.group_by(*bands).aggregate(**sums)

    def run() -> tuple[Ints, Ints, Ints, Design]:
        counted = query.remote.count(grouped, None, float_sums(sums))
        row, outcome, design = query.by_class(counted, rows, list(bands))
        first, versus = (to_numpy(counted[name], np.int32)[row] for name in bands)
        return first, versus, outcome, design

    return query.once((*(each.op() for each in scores), *map(tuple, edges)), run)
