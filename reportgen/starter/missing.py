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
MANY_VALUES = 20


def missing_codes(column: Column) -> list[str]:
    cells = column.cells
    if not cells.holds_numbers:
        pattern = _AMONG_GRADES if column.is_called(GRADE) else r"\?"
        return [label for label in column.counts if re.fullmatch(pattern, label, re.I)]
    values, faults = cells.numbers
    strays = np.flatnonzero((faults == Fault.TEXT) | np.isinf(values))
    words = cells.text.take(strays).unique().to_pylist() if len(strays) else []
    sentinels = _sentinels(values[np.isfinite(values)], column.is_called(SCORE))
    return [
        *sorted(word for word in words if re.fullmatch(_AMONG_NUMBERS, word, re.I)),
        *(f"{code:.15g}" for code in sentinels),
    ]


def _sentinels(values: Floats, is_score: bool) -> list[float]:
    """Values that look like codes and stand apart. A price of 999 among prices is no code."""
    distinct, counts = np.unique(values, return_counts=True)
    count_of = dict(zip(distinct.tolist(), counts.tolist(), strict=True)) if len(values) else {}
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
        # One row at 99 among ages is a person, unless nobody else comes near.
        margin = 0.2 * (high - low) if count_of[code] > 1 else most - least
        return bool(max(low - code, code - high) > margin)

    return sorted({*filter(stands_apart, suspects), *_far_spike(distinct, counts / len(values))})


def _far_spike(distinct: Floats, shares: Floats) -> list[float]:
    """A frequent value far above the others, such as 365243 among days employed."""
    if len(distinct) <= MANY_VALUES or shares[-1] < 0.01 or distinct[-1] == 0:
        return []
    is_far = distinct[-1] - distinct[-2] > 10 * (distinct[-2] - distinct[0])
    return [float(distinct[-1])] if is_far else []
