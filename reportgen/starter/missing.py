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
_PERCENTAGE = "c?ltv|loan to value|pct|percent|percentage|percentile|util|utili[sz]ation"
MANY_VALUES, MOST_WORDS, MOST_IN_A_BLOCK = 20, 3, 10
FEWEST_ROWS = 50  # in a short table of counts, 98 may well stand apart


def missing_codes(column: Column) -> list[str]:
    cells = column.cells
    if not cells.holds_numbers:
        pattern = _AMONG_GRADES if column.is_called(GRADE) else r"\?"
        return [label for label in column.counts if re.fullmatch(pattern, label, re.I)]
    values, faults = cells.numbers
    strays = np.flatnonzero((faults == Fault.TEXT) | np.isinf(values))
    words = cells.text.take(strays).unique().to_pylist() if len(strays) else []
    sentinels = _sentinels(values[np.isfinite(values)], column)
    # Among many numbers, `no hit` is a code. Among 2 and 4, `more` is a value, and so is `10+`.
    any_word = cells.distinct > MANY_VALUES and len(words) <= MOST_WORDS
    pattern = r"\D+" if any_word else _AMONG_NUMBERS
    return [
        *sorted(word for word in words if re.fullmatch(pattern, word, re.I)),
        *(f"{code:.15g}" for code in sentinels),
    ]


def _sentinels(values: Floats, column: Column) -> list[float]:
    """Values that look like codes and stand apart. A price of 999 among prices is no code."""
    if len(values) < FEWEST_ROWS:
        return []
    is_score = column.is_called(SCORE)
    # The far codes go first, as they would stretch the range that the others are judged by.
    far = _far_block(values, is_score)
    values = values[~np.isin(values, far)]
    distinct = np.unique(values)
    ends = list(dict.fromkeys([*distinct[:4].tolist(), *distinct[-4:].tolist()]))
    suspects = [value for value in ends if re.fullmatch(_NINES, f"{value:.15g}")]
    if len(distinct) > MANY_VALUES:
        suspects += [value for value in ends if value == -1 or (value == 0 and is_score)]
    if column.is_called(_PERCENTAGE):
        suspects = [value for value in suspects if not 0 < value < 100]
    rest = values[~np.isin(values, suspects)]
    if len(rest) == 0 or (least := rest.min()) == (most := rest.max()):
        return far
    low, high = np.quantile(rest, [0.01, 0.99])
    is_a_menu = not is_score and _is_a_menu(np.unique(rest))

    def stands_apart(code: float) -> bool:
        if least <= code <= most:
            return False
        if code < 0 <= least:
            return True
        gap = max(low - code, code - high)
        if is_a_menu:
            return bool(gap > 10 * (most - least))
        if np.count_nonzero(np.abs(values - code) <= 3) > 1:  # a repeat, or 96 beside 98
            # An age of 99 follows on from one of 93.
            return bool(gap > 0.2 * (high - low) and not (0 < code < min(100, 1.15 * most)))
        return bool(gap > (1 if abs(code) >= 999 else 10) * (most - least))

    return sorted([*filter(stands_apart, suspects), *far])


def _is_a_menu(distinct: Floats) -> bool:
    """Whether they are set amounts, such as limits or prices, among which wide gaps are usual."""
    are_few_and_spaced = len(distinct) <= MANY_VALUES and np.median(np.diff(distinct)) > 1
    return bool(are_few_and_spaced or np.mean(distinct % 10 == 9) > 0.5)


def _far_block(values: Floats, is_score: bool) -> list[float]:
    """A few values far above the others: 365243 among days employed, or 9001 to 9003 in a score."""
    distinct, counts = np.unique(values, return_counts=True)
    for start in range(max(MANY_VALUES, len(distinct) - MOST_IN_A_BLOCK), len(distinct)):
        block, top = distinct[start:], distinct[start - 1]
        # A score has a bounded range, where an amount may have a long tail of real values.
        is_far = block[0] - top > (2 if is_score else 10) * (top - distinct[0])
        is_a_run = len(block) > 1 and np.isin(np.diff(block), [1, 2, 3]).all()
        is_frequent = counts[start:].sum() >= 0.01 * len(values)
        if is_far and block.all() and (is_a_run or (is_frequent and (is_score or len(block) == 1))):
            return [float(code) for code in block]
    return []
