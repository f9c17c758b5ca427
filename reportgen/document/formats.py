"""Numbers and lists as text."""

import math
import re
from collections.abc import Sequence
from typing import Literal, get_args

from reportgen.evaluation import metric
from reportgen.results.figures import Measure

Format = metric.Format | Literal["coefficient", "score"]
FORMATS = {name for literal in get_args(Format) for name in get_args(literal)}
UNDEFINED = "n/a"
UNITS = {"percent": "%", "points": "\N{NO-BREAK SPACE}pp"}  # of the formats in hundredths


def decimals_for(kind: Format, values: Sequence[float]) -> int:
    """One precision for numbers that stand in a column."""
    largest, are_whole = max(map(abs, values), default=0), all(value % 1 == 0 for value in values)
    if kind in UNITS:
        tiny = sum(0 < abs(value) < 0.01 for value in values)
        return 1 if (largest >= 0.1 and not tiny) or not largest else 2
    if kind == "count":
        return 0 if largest >= 100 or are_whole else _showing(largest, 3)
    if kind == "amount":
        return 0 if are_whole else _showing(largest, 3)
    if kind == "expected":
        return 0 if largest >= 1000 else max(_showing(largest, 2), 1)
    if kind in ("real", "difference"):
        return min(max(_showing(largest, 2), 3), 6)
    return 2 if kind == "ratio" else 3


def _showing(value: float, significant: int) -> int:
    return max(significant - 1 - math.floor(math.log10(value)), 0) if value else 0


def text(value: float | None, kind: Format, decimals: int | None = None) -> str:
    if value is None:
        return UNDEFINED
    decimals = decimals_for(kind, [value]) if decimals is None else decimals
    if kind in UNITS:
        # 99.97% is not "100.0%", and 0.004% is not "0.00%".
        while value not in (0, 1) and round(100 * value, decimals) in (0, 100) and decimals < 5:
            decimals += 1
        shown = f"{100 * value:z.{decimals}f}{UNITS[kind]}"
    elif kind == "p":
        floor = 10**-decimals
        shown = f"<{floor:.{decimals}f}" if value < floor else f"{value:.{decimals}f}"
    elif kind in ("coefficient", "score"):
        shown = significant(value, keep_zeros=kind == "coefficient")
    else:
        while kind == "index" and value != 1 and round(value, decimals) == 1 and decimals < 6:
            decimals += 1
        shown = f"{value:z,.{decimals}f}"
    return _with_minus_sign(shown)


def significant(value: float, digits: int = 4, keep_zeros: bool = False) -> str:
    if value and not 1e-6 <= abs(value) < 1e12:
        return _with_minus_sign(f"{value:.{digits - 1}e}")
    decimals = _showing(abs(value), digits)
    while value != 1 and round(value, decimals) == 1 and decimals < 16:
        decimals += 1
    shown = _with_minus_sign(f"{value:z,.{decimals}f}")
    return shown if keep_zeros or "." not in shown else shown.rstrip("0").rstrip(".")


def _with_minus_sign(shown: str) -> str:
    return re.sub("^-", "−", shown)


def percent(value: float | None) -> str:
    return text(value, "percent")


def share(value: float) -> str:
    """A share of the sample, with no decimal where it is as good as whole: 30%."""
    whole = round(100 * value)
    return f"{whole}%" if 0 < whole < 100 and abs(100 * value - whole) < 0.05 else percent(value)


def interval(measure: Measure, kind: Format, decimals: int | None = None) -> str:
    if measure.value is None or measure.low is None or measure.high is None:
        return ""
    if decimals is None:
        decimals = decimals_of(measure, kind)
    return f"{text(measure.low, kind, decimals)} to {text(measure.high, kind, decimals)}"


def with_interval(measure: Measure, kind: Format, decimals: int | None = None) -> str:
    value = text(measure.value, kind, decimals_of(measure, kind) if decimals is None else decimals)
    return f"{value} ({ends})" if (ends := interval(measure, kind, decimals)) else value


def decimals_of(measure: Measure, kind: Format) -> int:
    """For a figure that stands alone: no more than its margin supports, and enough to show it."""
    ends = [x for x in (measure.low, measure.high) if x is not None]
    decimals = decimals_for(kind, [measure.value or 0, *(ends if kind == "difference" else [])])
    decimals = min(decimals, _supported(measure, kind))
    while ends and decimals < 6 and text(ends[0], kind, decimals) == text(ends[-1], kind, decimals):
        decimals += 1
    return decimals


def column_decimals(column: Sequence[tuple[Measure, Format]]) -> int | None:
    """One precision for a column, set by its surest figure. None where each needs its own."""
    kinds = {kind for _, kind in column}
    # Differences range over orders of magnitude, and each needs the digits that show its sign.
    if len(kinds) != 1 or kinds == {"difference"}:
        return None
    kind, known = kinds.pop(), [measure for measure, _ in column if measure.value is not None]
    decimals = decimals_for(kind, [measure.value or 0 for measure in known])
    return min(decimals, max((_supported(measure, kind) for measure in known), default=decimals))


def _supported(measure: Measure, kind: Format) -> int:
    """The decimals that give the margin two significant digits."""
    if measure.low is None or measure.high is None or measure.low == measure.high:
        return 15
    return _showing((measure.high - measure.low) / 2 * (100 if kind in UNITS else 1), 2)


def decimals_apart(measure: Measure, kind: Format, limits: Sequence[float]) -> int:
    """Enough that the rounded value lies on the same side of each limit as the true one."""
    scale, decimals = 100 if kind in UNITS else 1, decimals_of(measure, kind)
    value = (measure.value or 0) * scale
    near = [
        limit * scale for limit in limits if not math.isclose(limit * scale, value, rel_tol=1e-13)
    ]

    def hidden(limit: float) -> bool:
        shown = max(round(value, decimals), 10**-decimals if kind == "p" else -math.inf)
        return (shown - limit) * (value - limit) <= 0 or math.isclose(shown, limit, rel_tol=1e-13)

    while decimals < 14 and any(map(hidden, near)):
        decimals += 1
    return decimals


def money(amount: str, currency: str | None) -> str:
    """A symbol stands against the number, and a code a space before it."""
    return f"{currency or ''}{' ' if currency and currency[-1].isalpha() else ''}{amount}"


def singular(plural: str) -> str:
    """Make singular the first word that looks plural, as in business loan and loss."""
    endings = {"ies": "y", "sses": "ss", "s": ""}
    return re.sub(r"(ies|sses|(?<![sui])s)\b", lambda found: endings[found[0]], plural, count=1)


def counted(number: float | None, plural: str) -> str:
    return f"{text(number, 'count')} {singular(plural) if number == 1 else plural}"


def abridged(words: str, most: int) -> str:
    """Cut after a word, or anywhere in a script that has no spaces."""
    if len(words) <= most:
        return words
    return re.sub(r"\s+\S{0,30}$", "", words[: most - 1]) + " …"


def as_limit(value: float) -> str:
    """Return a limit or a cutoff as it was typed, except that 0.4 is written 0.40."""
    return f"{value:.2f}" if 0 < value < 1 and round(value, 1) == value else as_typed(value)


def as_typed(value: float) -> str:
    return f"{value:,.12g}".replace("-", "−")
