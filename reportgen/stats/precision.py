"""Comparing samples whose numbers were saved at different precisions.

A PD of 1/30 is 0.03333333333333333 in one export and 0.0333 in the next. An edge between the two
would show every such case as having moved, so the edges go to where the rounding turns.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

import numpy as np

from reportgen.stats.design import Design
from reportgen.stats.stability import Edges, Shift, Spread, bin_cuts, binned
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats

NOISE = 2e-7  # the relative error that a 32-bit float can leave
LEAST_GAIN = 0.005  # of PSI, or else half of it, before the edges are moved
FEWEST_TRUNCATED_DIGITS = 3
MOST_CASES = 0.85  # a precision holds for this share, so that a stray value does not set it


@dataclass(frozen=True, order=True)
class Precision:
    decimals: int
    digits: int  # significant ones
    truncated: bool = False  # the other digits were dropped, and not rounded

    def moved(self, edges: Edges) -> Edges:
        magnitude = np.floor(np.log10(np.fmax(np.abs(edges.values), 1e-200)))
        step = 10.0 ** np.maximum(-self.decimals, magnitude + 1 - self.digits)
        steps = edges.values / step
        if self.truncated:
            up = down = np.floor(steps + 1e-6)
            moved = (np.where(edges.short, down, up + 1) - 1e-6) * step
        else:  # a value halfway between two steps may have gone either way, so its bin takes both
            up, down = np.floor(steps + 0.5001), np.ceil(steps - 0.5001)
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
    if coarsest.digits == 1 and max(precisions).digits <= 2:
        return None  # 0.011 and 0.022 after 0.01 and 0.02 are new PDs, and not the same in full
    if coarsest.decimals == max(precisions).decimals:
        # Arithmetic, or a 32-bit float on the way, changes the last digits and not their number.
        gaps = np.abs(np.concatenate([values for values, _ in samples])[:, None] - edges.values)
        if not ((gaps > 0) & (gaps < NOISE * np.abs(edges.values))).any():
            return None
    before = [binned(each, edges).sum(axis=1) for each in tallies]
    best, to_beat = None, _psi(before)
    may_be_truncated = coarsest.digits >= FEWEST_TRUNCATED_DIGITS
    for precision in [coarsest, replace(coarsest, truncated=True)][: 1 + may_be_truncated]:
        moved = precision.moved(edges)
        after = [binned(each, moved).sum(axis=1) for each in recount(moved)]
        # A feed that has collapsed to whole numbers leaves few bins, and is drift.
        keeps_the_bins = 2 * np.count_nonzero(after[0]) > np.count_nonzero(before[0])
        if keeps_the_bins and (to_beat - _psi(after) > np.minimum(to_beat / 2, LEAST_GAIN)).any():
            best, to_beat = precision, _psi(after)
    return best


def _psi(weights: Sequence[Floats]) -> Floats:
    """Of each later sample, from the weight in each bin. The baseline's comes first."""
    first, *others = (Spread(each, Design(1, each.sum(keepdims=True))) for each in weights)
    return np.array([Shift(first, each).terms.sum() for each in others if each.weights.any()])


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
