"""Two models' decisions on the same cases, compared row by row.

A row's *approval* is from 0 to 1. It lies between them where cases that tie at the cutoff are
approved in proportion, so that two models approve the same number.
"""

from dataclasses import replace

import numpy as np

from reportgen.stats.design import Design
from reportgen.stats.estimate import Undefined
from reportgen.stats.influence import Linearised, linearised_mean, ratio_of
from reportgen.stats.types import Bools, Floats, Ints


def approval_ratio(approval: Floats, group: Bools, reference: Bools, design: Design) -> Linearised:
    """Return the group's approval rate over the reference's, with each row's influence on it."""
    top, bottom = (linearised_mean(approval, design, among) for among in (group, reference))
    if not bottom.value:
        raise Undefined("reason.reference_all_declined")
    return ratio_of(top, bottom)


def halves(design: Design, order: Ints) -> list[tuple[Ints, Design]]:
    """Return the rows and the design of two random halves that share no borrower.

    The lots are drawn in this `order` of the rows, so the order of the file does not matter. A row
    that counts several cases has them divided between the halves.
    """
    random = np.random.default_rng(0)
    if design.independent:
        first = np.empty(design.rows)
        first[order] = random.binomial(design.weights[order].astype(int), 0.5)
        parts = [replace(design, weight=weight) for weight in (first, design.weights - first)]
        return [
            (rows, part.take(rows)) for part in parts for rows in [np.flatnonzero(part.weights)]
        ]
    unit = np.arange(design.rows) if design.cluster is None else design.cluster
    _, first_seen = np.unique(unit[order], return_index=True)
    is_first = (random.random(design.rows) < 0.5)[first_seen][unit]
    return [(rows, design.take(rows)) for rows in map(np.flatnonzero, (is_first, ~is_first))]
