"""Compute in the engine the sums that DeLong's paired test of two AUCs needs.

The test needs each row's placement under both models: the weight of the other class that is ranked
ahead of it. Grouping by both scores would return nearly every row. So the placement of each score
is worked out from the tallies, and sent back as a lookup table. The engine joins those to the rows,
and sums the differences. `ranking.difference_from_placements` turns the sums into a variance.

With w a row's weight and d its difference, the sums are the products of four totals: Σw and Σwd of
the negatives, and then of the positives. `sum13` is that of the second and the fourth. Adding 0 × d
to a weight makes it NULL where a join has missed, so that the total weight fails its check.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations_with_replacement
from typing import Any

import ibis
import numpy as np
import pyarrow as pa

from reportgen.data.warehouse.sample_query import CLASSES, unpivot
from reportgen.data.warehouse.segments import WHOLE, Segments
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats

TallyBySegment = Mapping[int, Tally]  # one model's, on the rows that both models score


@dataclass(frozen=True, eq=False)
class PlacementSums:
    weight: float = 0  # of the rows that were summed
    products: Floats = field(default_factory=lambda: np.zeros((4, 4)))


def sum_placements(
    segments: Segments, scores: Sequence[Any], tallies: Sequence[TallyBySegment]
) -> dict[int, PlacementSums]:
    """Return the sums for two models in each segment, by its number."""
    query, numbers = segments.query, [*segments.numbers_by_column, [WHOLE]]
    keys = [f"segment{k}" for k in range(len(numbers))]
    rows = segments.numbered_rows(score0=scores[0], score1=scores[1])
    rows = rows.filter(rows.score0.notnull(), rows.score1.notnull())
    rows = rows.mutate(**{keys[-1]: ibis.literal(WHOLE, "int32")})
    for key, in_column in zip(keys, numbers, strict=True):
        for side, each in enumerate(tallies):
            lookup = _placements(each, in_column)
            on = [rows[key] == lookup.segment, rows[f"score{side}"] == lookup.score]
            ahead = {f"{key}_{name}{side}": lookup[f"ahead_of_{name}"] for name in CLASSES}
            # With inner joins, a planner may first pair every score of one side with the other's.
            rows = rows.left_join(lookup, on).select(*rows.columns, **ahead)
    if borrowers := query.columns.borrowers:
        sums = _by_borrower(rows, keys, list(borrowers.columns))
    else:
        sums = _by_row(rows, keys, query.sample.design.sampled)
    found = query.remote.count_unrecorded(sums).to_pylist()
    return {row["segment"]: _to_sums(row) for row in found}


def _placements(tallies: TallyBySegment, segments: list[int]) -> Any:
    """Return a table of twice the other class's weight ahead of each score. Ties count half."""
    parts = [tallies[segment] for segment in segments]
    columns = {
        "segment": np.repeat(np.array(segments, "i4"), [len(each.scores) for each in parts]),
        "score": np.concatenate([each.scores for each in parts]),
        "ahead_of_negatives": np.concatenate([each.tp[1:] + each.tp[:-1] for each in parts]),
        "ahead_of_positives": np.concatenate([each.fp[1:] + each.fp[:-1] for each in parts]),
    }
    return ibis.memtable(pa.table(columns))


def _difference(rows: Any, key: str) -> list[Any]:
    """Build the difference in placement for each class. A join that missed gives a NULL weight."""
    return [rows[f"{key}_{name}0"] - rows[f"{key}_{name}1"] for name in CLASSES]


def _by_row(rows: Any, keys: list[str], is_sampled: bool) -> Any:
    """Build the sums for independent rows, first in each combination of segments."""
    sums: dict[str, dict[str, Any]] = {}
    for key in keys:
        for k, name, d in zip((0, 2), CLASSES, _difference(rows, key), strict=True):
            w = rows[name] * rows[name] if is_sampled else rows[name]
            terms = {f"sum{k}{k}": w, f"sum{k}{k + 1}": w * d, f"sum{k + 1}{k + 1}": w * d * d}
            terms |= {"weight": rows.negatives + rows.positives + 0 * d} if k else {}
            for kind, term in terms.items():
                sums.setdefault(kind, {})[f"{kind}_{key}"] = term.sum()
    cells = rows.group_by(keys).aggregate(
        **{n: s for each in sums.values() for n, s in each.items()}
    )
    copies = unpivot(cells, "by", segment=keys, **{kind: list(each) for kind, each in sums.items()})
    return copies.group_by("segment").aggregate(**{kind: copies[kind].sum() for kind in sums})


def _by_borrower(rows: Any, keys: list[str], borrower: list[str]) -> Any:
    """Build the sums of the products of each borrower's totals in each segment."""
    differences = {
        f"{key}_{name}": d
        for key in keys
        for name, d in zip(CLASSES, _difference(rows, key), strict=True)
    }
    choices = {f"d_{name}": [f"{key}_{name}" for key in keys] for name in CLASSES}
    rows = rows.select(*keys, *CLASSES, *borrower, **differences)
    rows = unpivot(rows, "by", segment=keys, **choices)
    terms = [
        rows[name] * each
        for name in CLASSES
        for each in (1 + 0 * rows[f"d_{name}"], rows[f"d_{name}"])
    ]
    t = rows.group_by("segment", *borrower).aggregate(
        **{f"t{k}": x.sum() for k, x in enumerate(terms)}
    )
    pairs = combinations_with_replacement(range(4), 2)
    sums = {f"sum{i}{j}": (t[f"t{i}"] * t[f"t{j}"]).sum() for i, j in pairs}
    return t.group_by("segment").aggregate(**sums, weight=(t.t0 + t.t2).sum())


def _to_sums(row: Mapping[str, Any]) -> PlacementSums:
    upper = np.array([[row.get(f"sum{i}{j}") or 0.0 for j in range(4)] for i in range(4)])
    return PlacementSums(row["weight"] or 0.0, upper + np.triu(upper, 1).T)
