"""Choosing cuts in a tally: by threshold, by rule, into bands, and for drawing."""

import numpy as np

from reportgen.stats.ranking import ks_cut, separation
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats, Ints

# Lets a share such as 0.3 of 10 cases meet its target despite binary rounding.
SLACK = 1e-12


def at_thresholds(descending: Floats, thresholds: Floats, inclusive: bool) -> Ints:
    """How many of the scores lie above each threshold, or at it too if `inclusive`."""
    below = np.searchsorted(descending[::-1], thresholds, "left" if inclusive else "right")
    return len(descending) - below


def threshold_for(descending: Floats, cut: int, inclusive: bool) -> float:
    """The observed score that makes this cut, or the float just past the scores' range."""
    if inclusive:
        return float(descending[cut - 1] if cut else np.nextafter(descending[0], np.inf))
    return float(
        descending[cut] if cut < len(descending) else np.nextafter(descending[-1], -np.inf)
    )


def min_cost(tally: Tally, false_negative: float = 1, false_positive: float = 1) -> int:
    tally.class_totals()
    return _best(false_negative * tally.tp - false_positive * tally.fp)


def max_ks(tally: Tally) -> int:
    return _best(separation(tally))


def max_f1(tally: Tally) -> int:
    positives, _ = tally.class_totals()
    return _best(tally.tp / (tally.flagged + positives))


def flagging_at_most(tally: Tally, share: float) -> int:
    return int(np.searchsorted(tally.flagged, (share + SLACK) * tally.total, side="right")) - 1


def catching_at_least(tally: Tally, share: float) -> int:
    positives, _ = tally.class_totals()
    return int(np.searchsorted(tally.tp, (share - SLACK) * positives))


def _best(merit: Floats) -> int:
    """Of equally good cuts, the one that flags the most."""
    return int(np.flatnonzero(merit >= merit.max() - SLACK * np.abs(merit).max())[-1])


def bands(tally: Tally, count: int) -> Ints:
    """The cuts between bands of about equal size, from 0 to the last. Ties are never split."""
    targets = _quantile_ranks(tally, count)
    after = np.searchsorted(tally.flagged, targets)
    overshoot, shortfall = tally.flagged[after] - targets, targets - tally.flagged[after - 1]
    nearest = after - (shortfall < overshoot - SLACK * tally.total)
    return np.unique(np.concatenate([[0], nearest, [len(tally.scores)]]))


def quantile_groups(tally: Tally, count: int) -> Ints:
    """Groups closed above, from the safest, as R's `cut` makes them. Few scores are one each."""
    entries = len(tally.scores)
    if entries <= count:
        return np.arange(entries + 1)
    above = tally.total - _quantile_ranks(tally, count) + SLACK * tally.total
    return np.unique([0, *np.searchsorted(tally.flagged, above, side="right") - 1, entries])


def _quantile_ranks(tally: Tally, count: int) -> Floats:
    """For counts, the ranks that R's quantile and pandas.qcut cut at."""
    steps = np.arange(1.0, count)
    if tally.rows is not None and tally.rows.design.sampled:
        return steps * tally.total / count
    return np.asarray(1 + steps * (tally.total - 1) // count)


def for_drawing(tally: Tally, points: int = 200) -> Ints:
    """Enough cuts to draw every curve, however long the tally. No figure is read from them."""
    m, n = tally.class_totals()
    if len(tally.scores) <= points:
        return np.arange(len(tally.scores) + 1)
    along_roc = np.searchsorted(tally.tp / m + tally.fp / n, np.linspace(0, 2, points))
    # Precision and lift change fastest among the first few cases.
    near_top = np.geomspace(1, len(tally.scores), points // 8).round().astype(int)
    return np.unique(np.concatenate([along_roc, near_top, [ks_cut(tally)]]))
