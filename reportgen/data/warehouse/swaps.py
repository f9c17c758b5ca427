"""Count in the engine the cases on each side of two models' cutoffs, for their swap sets."""

from collections.abc import Sequence
from typing import Any

import ibis
import numpy as np

from reportgen.data.arrow import to_numpy
from reportgen.data.warehouse.expressions import double
from reportgen.data.warehouse.sample_query import SampleQuery, float_sums
from reportgen.stats.design import Design
from reportgen.stats.types import Ints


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
