"""Comparing samples whose numbers were saved at different precisions.

A PD of 1/30 is 0.03333333333333333 in one export and 0.0333 in the next. An edge between the two
would show every such case as having moved, so the edges go to where the rounding turns.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import Decimal

import numpy as np

from reportgen.stats.design import Design
from reportgen.stats.stability import Edges, Shift, Spread, bin_cuts, binned
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats

NOISE = 2e-7  # the relative error that a 32-bit float can leave
MOST_CASES = 0.85  # a precision holds for this share, so that a stray value does not set it


@dataclass(frozen=True, order=True)
class Precision:
    decimals: int
    digits: int  # significant ones

    def moved(self, edges: Edges) -> Edges:
        magnitude = np.floor(np.log10(np.fmax(np.abs(edges.values), 1e-200)))
        step = 10.0 ** np.maximum(-self.decimals, magnitude + 1 - self.digits)
        # A value halfway between two steps may have been rounded either way, so its bin takes both.
        up, down = np.floor(edges.values / step + 0.5001), np.ceil(edges.values / step - 0.5001)
        moved = np.where(edges.short, down - 0.5, up + 0.5) * step
        moved += np.where(edges.short, -NOISE, NOISE) * np.abs(moved)
        rounded = np.array([float(f"{v:z.15g}") for v in np.where(edges.short, down, up) * step])
        return Edges(np.maximum.accumulate(rounded), edges.short, np.maximum.accumulate(moved))


def coarsest_precision(
    tallies: Sequence[Tally], edges: Edges, recount: Callable[[Edges], Sequence[Tally]]
) -> Precision | None:
    """The precision at which these samples meet, the baseline first. None if they have but one.

    It is read from the least value in each bin, which an engine can supply too. `recount` gives
    tallies that can be cut at other edges.
    """
    samples = [_least_values(each, edges) for each in tallies]
    precisions = [_precision(*each) for each in samples if len(each[0])]
    if len(precisions) < 2 or not len(edges.values):
        return None
    coarsest = min(precisions)
    if coarsest.decimals == max(precisions).decimals:
        # Arithmetic, or a 32-bit float on the way, changes the last digits and not their number.
        gaps = np.abs(np.concatenate([values for values, _ in samples])[:, None] - edges.values)
        if not ((gaps > 0) & (gaps < NOISE * np.abs(edges.values))).any():
            return None
    moved = coarsest.moved(edges)
    before = [binned(each, edges).sum(axis=1) for each in tallies]
    after = [binned(each, moved).sum(axis=1) for each in recount(moved)]
    return coarsest if _rounding_explains(before, after) else None


def _rounding_explains(before: Sequence[Floats], after: Sequence[Floats]) -> bool:
    """Whether moving the edges takes away a real part of some sample's PSI, and keeps the bins.

    Each holds the weight in every bin, for the baseline and then for the other samples. A feed
    that has collapsed to whole numbers leaves few bins, and is drift.
    """

    def psi(weights: Sequence[Floats]) -> Floats:
        first, *others = (Spread(each, Design(1, each.sum(keepdims=True))) for each in weights)
        return np.array([Shift(first, each).terms.sum() for each in others if each.weights.any()])

    if 2 * np.count_nonzero(after[0]) <= np.count_nonzero(before[0]):
        return False
    return bool((psi(before) - psi(after) > np.minimum(psi(before) / 2, 0.005)).any())


def _least_values(tally: Tally, edges: Edges) -> tuple[Floats, Floats]:
    """The least value in each bin and the bin's weight. Zero looks alike at any precision."""
    weights = binned(tally, edges).sum(axis=1)
    values, weights = (
        tally.scores[bin_cuts(tally, edges)[:-1][weights > 0] - 1],
        weights[weights > 0],
    )
    return values[values != 0], weights[values != 0]


def _precision(values: Floats, weights: Floats) -> Precision:
    """The decimals and the significant digits that most cases need."""
    written = [Decimal(repr(value)).normalize().as_tuple() for value in values.tolist()]
    needs = np.array([(max(-int(each.exponent), 0), len(each.digits)) for each in written])
    decimals, digits = np.quantile(needs, MOST_CASES, 0, weights=weights, method="inverted_cdf")
    return Precision(int(decimals), int(digits))
