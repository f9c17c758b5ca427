"""What a paired comparison needs that two tallies lack: how far each row moves between them.

Counting by both scores at once would return nearly every row. So the engine counts, for each
score, the cases of the other class that are ahead of it, and returns sums of the differences.
"""

from collections.abc import Sequence
from typing import Any

import ibis
import numpy as np

from reportgen.data.warehouse.cases import CLASSES, stacked, sums_by_class
from reportgen.data.warehouse.parts import Parts
from reportgen.stats.types import Floats

POWERS = ("0", "1", "2")


def count_moves(parts: Parts, scores: Sequence[Any]) -> dict[tuple[int, int], Floats]:
    """By challenger and part, the `moves` of `ranking.difference_from_moves`."""
    named = {f"score{index}": score for index, score in enumerate(scores)}
    cases = parts.cases
    rows = stacked(parts.rows(**named), "versus", other=list(named)[1:])
    rows = rows.filter(rows.score0.notnull(), rows.other.notnull())
    rows = parts.stacked(rows, with_whole=True)
    rows = rows.select("versus", "part", "score0", "other", *CLASSES)
    places = _places(stacked(rows, "side", score=["score0", "other"]))
    joined = rows
    for side, score in enumerate(["score0", "other"]):
        own = places.filter(places.side == side)
        same = [rows.versus == own.versus, rows.part == own.part, rows[score] == own.score]
        ahead = {f"{name}_ahead{side}": own[f"{name}_ahead"] for name in CLASSES}
        # With inner joins, a planner may first pair every score of one side with each of the other.
        joined = joined.left_join(own, same).select(*joined.columns, **ahead)
    sums: dict[str, Any] = {}
    for name, other in zip(CLASSES, CLASSES[::-1], strict=True):
        move = joined[f"{other}_ahead0"] - joined[f"{other}_ahead1"]
        weight = joined[name] * joined[name] if cases.sample.design.sampled else joined[name]
        terms = weight + 0 * move, weight * move, weight * move * move  # NULL if it found no place
        sums |= {f"{name}_{power}": term.sum() for power, term in zip(POWERS, terms, strict=True)}
    found = cases.remote.count_unrecorded(joined.group_by("versus", "part").aggregate(**sums))
    moves = np.stack([sums_by_class(found, power) for power in POWERS], axis=2)
    keys = zip(found["versus"].to_pylist(), found["part"].to_pylist(), strict=True)
    return {(versus + 1, part): each for (versus, part), each in zip(keys, moves, strict=True)}


def _places(sides: Any) -> Any:
    """Twice the weight of each class that is ahead of a score, its own counting half."""
    keys = ["versus", "part", "side"]
    tally = sides.group_by(*keys, "score").aggregate(**{n: sides[n].sum() for n in CLASSES})
    so_far = ibis.window(group_by=keys, order_by=tally.score.desc(), rows=(None, 0))
    ahead = {f"{name}_ahead": 2 * tally[name].sum().over(so_far) - tally[name] for name in CLASSES}
    return tally.select(*keys, "score", **ahead)
