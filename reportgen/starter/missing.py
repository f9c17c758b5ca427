"""The codes that a column uses for a missing value, such as `?`, -9 and 9999."""

import re

import numpy as np

from reportgen.data.cells import Fault
from reportgen.starter.columns import Column
from reportgen.stats.types import Floats

_AMONG_NUMBERS = r"[?*_–—-]+|missing|unknown|unk|n\.[ad]\.?|n/?d|[+-]?inf(inity)?"
_NINES = r"-?9+[6-9](\.9+)?|-[7-9]"
_AMONG_GRADES = r"\?|nr|wr|wd|n/?a|unrated|not rated|withdrawn"
GRADE = "grades?|ratings?|subgrade"
SCORE = "scores?|fico|points|scorecard|creditscore|vantage"
MANY_VALUES, MOST_WORDS = 20, 3
FEWEST_ROWS = 50  # in a short table of counts, 98 may well stand apart


def missing_codes(column: Column) -> list[str]:
    cells = column.cells
    if not cells.holds_numbers:
        pattern = _AMONG_GRADES if column.is_called(GRADE) else r"\?"
        return [label for label in column.counts if re.fullmatch(pattern, label, re.I)]
    values, faults = cells.numbers
    strays = np.flatnonzero((faults == Fault.TEXT) | np.isinf(values))
    words = cells.text.take(strays).unique().to_pylist() if len(strays) else []
    sentinels = _sentinels(values[np.isfinite(values)], column.is_called(SCORE))
    # Among many numbers, `no hit` is a code. Among 2 and 4, `more` is a value, and so is `10+`.
    any_word = cells.distinct > MANY_VALUES and len(words) <= MOST_WORDS
    pattern = r"\D+" if any_word else _AMONG_NUMBERS
    return [
        *sorted(word for word in words if re.fullmatch(pattern, word, re.I)),
        *(f"{code:.15g}" for code in sentinels),
    ]


def _sentinels(values: Floats, is_score: bool) -> list[float]:
    """Values that look like codes and stand apart. A price of 999 among prices is no code."""
    if len(values) < FEWEST_ROWS:
        return []
    distinct, counts = np.unique(values, return_counts=True)
    ends = list(dict.fromkeys([*distinct[:4].tolist(), *distinct[-4:].tolist()]))
    suspects = [value for value in ends if re.fullmatch(_NINES, f"{value:.15g}")]
    if len(distinct) > MANY_VALUES:
        suspects += [value for value in ends if value == -1 or (value == 0 and is_score)]
    rest = values[~np.isin(values, suspects)]
    if len(rest) == 0 or (least := rest.min()) == (most := rest.max()):
        return []
    low, high = np.quantile(rest, [0.01, 0.99])

    def stands_apart(code: float) -> bool:
        if least <= code <= most:
            return False
        if code < 0 <= least:
            return True
        gap = max(low - code, code - high)
        if np.count_nonzero(np.abs(values - code) <= 3) > 1:  # 96 and 98 vouch for each other
            # An age of 99 follows on from one of 93.
            return bool(gap > 0.2 * (high - low) and not (0 < code < min(100, 1.15 * most)))
        return bool(gap > (1 if abs(code) >= 999 else 10) * (most - least))

    return sorted({*filter(stands_apart, suspects), *_far_spike(distinct, counts / len(values))})


def _far_spike(distinct: Floats, shares: Floats) -> list[float]:
    """A frequent value far above the others, such as 365243 among days employed."""
    if len(distinct) <= MANY_VALUES or shares[-1] < 0.01 or distinct[-1] == 0:
        return []
    is_far = distinct[-1] - distinct[-2] > 10 * (distinct[-2] - distinct[0])
    return [float(distinct[-1])] if is_far else []
