"""Harrell's concordance, counted in a few passes over the rows rather than pair by pair."""

import numpy as np

from reportgen.stats.estimate import Undefined
from reportgen.stats.influence import Linearised
from reportgen.stats.life_table import DEFAULT, LifeTable
from reportgen.stats.types import Floats, Ints


def concordance(table: LifeTable, score: Floats) -> Linearised:
    """Return the concordance C, with each row's influence on it.

    It is the index of Harrell, Califf, Pryor, Lee and Rosati (1982).
    Each default is paired with every loan that has a later time, or the same time and no default.
    C is the share of the M pairs in which the default has the higher score, a tie counting half. A
    loan's influence is (the concordant pairs that it is in − C × all its pairs) / M. For these ten
    loans, R's survival::concordance gives 19.5 / 25:

    >>> from reportgen.stats.design import Design
    >>> time = np.array([1.0, 2, 2, 2, 3, 3, 4, 4, 5, 6])
    >>> table = LifeTable.of(time, np.array([1, 1, 2, 0, 2, 1, 0, 1, 0, 1]), Design(10))
    >>> concordance(table, np.array([6.0, 3, 2, 1, 4, 5, 3, 2, 1, 4])).value
    0.78
    """
    # A loan's turn is odd for a default, and a pair is a default and any loan of a later turn.
    defaults_so_far = np.cumsum(table.counts[DEFAULT] > 0)
    turn = 2 * defaults_so_far[table.step] - (table.ending == DEFAULT)
    turns = np.arange(2 * defaults_so_far[-1] + 1)
    in_turn = np.bincount(turn, table.design.weight, len(turns)).astype(float)
    pairs = _partners(np.zeros_like(turns), turns, in_turn)
    if not (twice_the_pairs := in_turn @ pairs):
        raise Undefined("reason.no_pairs" if len(turns) > 1 else "reason.no_positives")
    # Loans with the same score and turn share a cell. The cells are in order of both.
    rank = np.unique(score, return_inverse=True)[1]
    cells, cell = np.unique(rank * len(turns) + turn, return_inverse=True)
    rank, turn = np.divmod(cells, len(turns))
    weight = np.bincount(cell, table.design.weight).astype(float)
    concordant = _sweep(turn, weight, len(turns)) - _sweep(turns, in_turn, len(turns))[turn]
    if rank[-1] + 1 < len(cells):
        concordant += _partners(rank, turn, weight) / 2
    value = min(max(float(weight @ concordant / twice_the_pairs), 0), 1)
    return Linearised(value, (2 * (concordant - value * pairs[turn]) / twice_the_pairs)[cell])


def _partners(group: Ints, turn: Ints, weight: Floats) -> Floats:
    """Return the weight that each cell is paired with in its group. Both are in ascending order."""
    is_default, edges = turn & 1, np.cumulative_sum(np.bincount(group), include_initial=True)
    loans = np.cumulative_sum(weight, include_initial=True)
    defaults = np.cumulative_sum(weight * is_default, include_initial=True)
    later = loans[edges[1:]][group] - loans[1:]
    return np.asarray(is_default * later + defaults[:-1] - defaults[edges[:-1]][group])


def _sweep(turn: Ints, weight: Floats, turns: int) -> Floats:
    """Return each cell's concordant partners, plus an amount that depends on its turn alone.

    The cells come in order of score. Two turns are told apart by the highest bit in which they
    differ, so each pass splits the cells by one bit, keeping their order, and counts across the
    split with running sums. Cells that differ in a higher bit are already apart, and what they add
    to those sums is the extra amount. It is all that is left when no pair is concordant, as when
    the cells are the turns themselves in order.
    """
    place, turn = np.arange(len(turn), dtype=np.int32), turn.astype(np.int32)
    found, counter = np.zeros(len(turn)), np.arange(len(turn))
    for bit in range(turns.bit_length() - 1, 0, -1):
        is_late = (turn & (1 << bit)) > 0
        early, late = np.flatnonzero(~is_late), np.flatnonzero(is_late)
        order, split = np.concatenate([early, late]), len(early)
        place, turn, weight, found = place[order], turn[order], weight[order], found[order]
        is_default = turn[:split] & 1
        late_loans = np.cumulative_sum(weight[split:], include_initial=True)
        early_defaults = np.cumulative_sum(weight[:split] * is_default, include_initial=True)
        found[:split] += is_default * late_loans[early - counter[:split]]
        found[split:] -= early_defaults[late - counter[: len(late)]]
    in_order = np.empty_like(found)
    in_order[place] = found
    return in_order
