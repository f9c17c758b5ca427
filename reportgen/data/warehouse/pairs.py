"""Compute in the engine the sums that compare two models: their swap sets, and their AUCs.

DeLong's paired test needs each row's placement under both models: the weight of the other class
that is ranked ahead of it. Grouping by both scores would return nearly every row, so the query does
more:

- A window function gives the placement of each distinct score of each model.
- The placements are joined back to the rows, once for the first model and once for a challenger.
- The differences and their squares are summed by challenger, segment and class.

`ranking.difference_from_placements` turns those sums into the variance of the difference.
"""

from collections.abc import Sequence
from typing import Any

import ibis
import numpy as np

from reportgen.data.arrow import to_numpy
from reportgen.data.warehouse.expressions import double
from reportgen.data.warehouse.sample_query import (
    CLASSES,
    SampleQuery,
    float_sums,
    sums_by_class,
    unpivot,
)
from reportgen.data.warehouse.segments import Segments
from reportgen.stats.design import Design
from reportgen.stats.types import Floats, Ints

POWERS = ("0", "1", "2")


def sum_placements(segments: Segments, scores: Sequence[Any]) -> dict[tuple[int, int], Floats]:
    """Return the sums of powers 0, 1 and 2 of the placement differences, for each class.

    They are keyed by the challenger's index in `scores` and the segment's number.
    """
    score_columns = {f"score{index}": score for index, score in enumerate(scores)}
    query = segments.query
    rows = unpivot(segments.rows(**score_columns), "versus", other=list(score_columns)[1:])
    rows = rows.filter(rows.score0.notnull(), rows.other.notnull())
    sides = unpivot(rows, "side", score=["score0", "other"])
    weights = {name: sides[name].sum() for name in CLASSES}
    tally = segments.totals(sides, ["versus", "side", "score"], weights, with_whole=True)
    placements = _placements(tally)
    rows = segments.repeat_by_segment(rows, with_whole=True)
    rows = rows.select("versus", "segment", "score0", "other", *CLASSES)
    joined = rows
    for side, score in enumerate(["score0", "other"]):
        own = placements.filter(placements.side == side)
        on = [rows.versus == own.versus, rows.segment == own.segment, rows[score] == own.score]
        ahead = {f"{name}_ahead{side}": own[f"{name}_ahead"] for name in CLASSES}
        # With inner joins, a planner may first pair every score of one side with each of the other.
        joined = joined.left_join(own, on).select(*joined.columns, **ahead)
    sums: dict[str, Any] = {}
    for name, other in zip(CLASSES, CLASSES[::-1], strict=True):
        difference = joined[f"{other}_ahead0"] - joined[f"{other}_ahead1"]
        weight = joined[name] * joined[name] if query.sample.design.sampled else joined[name]
        # A row that the join missed has a NULL difference, and so fails the caller's check of sums.
        terms = weight + 0 * difference, weight * difference, weight * difference * difference
        sums |= {f"{name}_{power}": term.sum() for power, term in zip(POWERS, terms, strict=True)}
    found = query.remote.count_unrecorded(joined.group_by("versus", "segment").aggregate(**sums))
    by_power = np.stack([sums_by_class(found, power) for power in POWERS], axis=2)
    keys = zip(found["versus"].to_pylist(), found["segment"].to_pylist(), strict=True)
    return {(versus + 1, segment): by_power[row] for row, (versus, segment) in enumerate(keys)}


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
    counted = query.remote.count(rows.group_by(*bands).aggregate(**sums), None, float_sums(sums))
    row, outcome, design = query.by_class(counted)
    first, versus = (to_numpy(counted[name], np.int32)[row] for name in bands)
    return first, versus, outcome, design
