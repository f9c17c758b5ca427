"""Parse numbers as people write them: 1,234.5 and 1.234,5, (12), €5 and 3.25%."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.config.data import DecimalMark
from reportgen.config.fields import label_key
from reportgen.data.arrow import matching, to_mask, to_numpy
from reportgen.results.figures import Message, message
from reportgen.stats.types import Bools, Floats

MAX_DECIMALS = 22  # 1e22 is the last power of ten that a float holds exactly
_EXPONENT = r"([eE][+-]?[0-9]+)?"
PLAIN = rf"^[+-]?(([0-9]+\.?[0-9]*|\.[0-9]+){_EXPONENT}|(?i:inf(inity)?))$"
_PATTERNS: dict[DecimalMark, str] = {  # of a number, by its decimal mark
    ".": rf"{PLAIN}|^[+-]?[1-9][0-9]{{0,2}}(,[0-9]{{2,3}})*,[0-9]{{3}}(\.[0-9]*)?$",
    ",": rf"^[+-]?(([0-9]+|[0-9]*,[0-9]+){_EXPONENT}|[1-9][0-9]{{0,2}}(\.[0-9]{{3}})+(,[0-9]+)?)$",
}
# Replacements that remove currency and percent signs and spaces, and turn (12) and 12- into -12.
_STRIP_FORMATTING = [
    (r"−", "-"),
    (r"^([-+(]?)[$€£¥][ \x{a0}]?|[ \x{a0}\x{202f}]?[$€£¥%](\)?)$", r"\1\2"),
    (r"([0-9])[ '’\x{a0}\x{202f}]([0-9]{3})", r"\1\2"),
    (r"([0-9])[ '’\x{a0}\x{202f}]([0-9]{3})", r"\1\2"),  # again, as matches cannot overlap
    (r"^\(([0-9.,]+)\)$|^([0-9.,]+)-$", r"-\1\2"),
]


def is_number(text: str) -> bool:
    return re.match(PLAIN, text) is not None


def numeric_codes(codes: Iterable[str], mark: DecimalMark | None) -> list[float]:
    """Return the missing-value codes that are numbers, so that -99 also matches -99.0."""
    texts = (label_key(code).replace(mark or ".", ".") for code in codes)
    return sorted(float(text) for text in texts if is_number(text))


@dataclass(frozen=True)
class Convention:
    """What is known of a source's decimal mark before a column is looked at."""

    stated: DecimalMark | None = None
    seen: DecimalMark | None = None  # in the source's other columns
    point_is_usual: bool = True  # 1.234 needs no further evidence, as in a comma-separated file

    @property
    def allows_plain(self) -> bool:
        return (self.stated or self.seen or ("." if self.point_is_usual else None)) == "."


@dataclass(frozen=True)
class Parsed:
    values: Floats  # NaN where the text is not a number
    ambiguous: Bools  # the mark could be a decimal mark or a thousands separator
    bare_among_percent: Bools
    has_percent_signs: bool
    notes: list[Message]


def plain_pattern(decimal: DecimalMark) -> str:
    """Return the pattern of text that every engine can cast to a number."""
    mark = f"[{decimal}]"
    return f"^ *[+-]?([0-9]+{mark}?[0-9]*|{mark}[0-9]+)([eE][+-]?[0-9]{{1,3}})? *$"


def decimal_seen(cells: Iterable[str]) -> DecimalMark | None:
    """Return the decimal mark that some of these values need, if none needs the other mark."""
    readings = [
        [bool(re.match(_PATTERNS[m], c.strip().removesuffix("%"))) for m in _PATTERNS]
        for c in cells
    ]
    needed = {"." if point else "," for point, comma in readings if point != comma}
    return None if len(needed) != 1 else "." if "." in needed else ","


def parse(spellings: Any, convention: Convention) -> Parsed:
    """Parse a column's distinct values.

    The decimal mark is the one that the config states, or else the one that most of these values
    need, or else the one seen in the rest of the file.
    """
    stripped = spellings
    if matching(spellings, r"[^-+0-9.,eE]|-$").any():
        for pattern, replacement in _STRIP_FORMATTING:
            stripped = pc.replace_substring_regex(stripped, pattern, replacement)
    point, comma = (matching(stripped, pattern) for pattern in _PATTERNS.values())
    either = point & comma & matching(stripped, "[.,]")
    for_point, for_comma = np.count_nonzero(point & ~comma), np.count_nonzero(comma & ~point)
    column_mark: DecimalMark | None = "," if for_comma > for_point else "." if for_point else None
    mark = convention.stated or column_mark or convention.seen
    unsure = either & (matching(stripped, ",") | (not convention.point_is_usual)) & (mark is None)

    readable, grouping = (comma, ".") if mark == "," else (point, ",")
    plain = pc.replace_substring(pc.replace_substring(stripped, grouping, ""), ",", ".")
    values = np.full(len(stripped), np.nan)
    is_plain = pc.match_substring_regex(plain, PLAIN)
    values[to_mask(is_plain)] = to_numpy(plain.filter(is_plain).cast(pa.float64()), np.float64)
    values[~readable] = np.nan

    percent = readable & matching(spellings, r"%\)?$")
    values[percent] = from_percent(values[percent])
    seen = {
        "decimal_commas": mark == "," and (readable & matching(stripped, ",")).any(),
        "thousands_separators": (readable & matching(stripped, f"[{grouping}]")).any(),
        "percentages": percent.any(),
    }
    mixed = readable & ~percent & (values != 0) & percent.any()
    notes = [message(f"source.column.{note}") for note, applies in seen.items() if applies]
    return Parsed(values, unsure, mixed, bool(percent.any()), notes)


def from_percent(values: Floats) -> Floats:
    """Divide by 100 so that 3.3 gives exactly the 0.033 that a cutoff is typed as.

    Division alone falls just short of it.
    """
    divided = values / 100
    as_typed = divided.round(14)
    return np.where(np.isclose(divided, as_typed, rtol=1e-15, atol=0), as_typed, divided)


def rounded(values: Floats, digits: int) -> Floats:
    """Round to significant digits, so that a small probability does not become 0. Halves go up."""
    sizes = np.floor(np.log10(np.fmax(np.abs(values), 1e-300))).astype(int)
    decimals = np.minimum(digits - 1 - sizes, MAX_DECIMALS)
    tens = np.array([float(10**power) for power in range(309)])
    up, down = tens[np.maximum(decimals, 0)], tens[np.maximum(-decimals, 0)]
    return np.asarray(np.floor(values * up / down + 0.5) * down / up)
