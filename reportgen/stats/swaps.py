"""Swap sets: the cases on which two models decide differently, when both approve as many."""

import math

import numpy as np

from reportgen.stats.backtest import log_choose
from reportgen.stats.cuts import SLACK, flagging_at_most
from reportgen.stats.tally import Tally


def boundary(tally: Tally, flagged: float) -> tuple[int, float]:
    """Return the cut that flags at most this weight, and the share of the next entry that is due.

    The share is 0 unless tied scores straddle the boundary.

    >>> boundary(Tally(np.array([3.0, 2, 1]), np.ones(3), np.full(3, 9.0)), 14)
    (1, 0.4)
    """
    cut = flagging_at_most(tally, flagged / tally.total)
    short = flagged - float(tally.flagged[cut])
    if short <= SLACK * tally.total:
        return cut, 0
    return cut, short / float(tally.positives[cut] + tally.negatives[cut])


def fisher_p(one: tuple[int, int], other: tuple[int, int]) -> float:
    """Return the two-sided p-value of Fisher's (1935) exact test. A set is (cases, positives).

    H0: both sets have the same positive rate. The p-value is the hypergeometric probability of all
    the ways to share out the positives that are no more likely than the one observed.

    >>> round(fisher_p((100, 18), (100, 8)), 6)  # scipy: fisher_exact([[18, 82], [8, 92]])
    0.056847
    """
    (n1, d1), (n2, d2) = one, other
    positives = d1 + d2
    # Beyond this distance from the mean, every probability is too small for a float.
    mean, reach = positives * n1 // (n1 + n2), 400 + 40 * math.isqrt(positives)
    ways = np.arange(max(positives - n2, 0, mean - reach), min(n1, positives, mean + reach) + 1)
    log_ways = log_choose(n1, ways) + log_choose(n2, positives - ways)
    as_extreme = log_ways[log_ways <= log_choose(n1, d1) + log_choose(n2, d2) + 1e-7]
    return min(float(np.exp(as_extreme - log_choose(n1 + n2, positives)).sum()), 1.0)
