"""The report's font, and measuring, shortening and wrapping labels in it."""

import re
import textwrap
import unicodedata
from bisect import bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from matplotlib.font_manager import FontEntry, fontManager
from matplotlib.ft2font import FT2Font, LoadFlags

from reportgen.charts.theme import FONT_FAMILY, FONT_SIZE, FONTS, POINTS_PER_INCH

FONT_FILE = str(FONTS[400])


@contextmanager
def report_font() -> Iterator[None]:
    """Let matplotlib find the font inside the block, and leave the caller's font list as it was."""
    # Only counts are set in bold, and the font's digits are equally wide in every weight.
    ours = [FontEntry(FONT_FILE, name=FONT_FAMILY, weight=w, size="scalable") for w in (400, 700)]
    fontManager.ttflist.extend(ours)
    try:
        yield
    finally:
        for entry in ours:
            fontManager.ttflist.remove(entry)


def fallback_fonts(characters: frozenset[str]) -> tuple[list[str], set[str]]:
    """Return installed fonts for the characters that ours lacks, and those that none has."""
    missing = _lacking(FONT_FILE, {each for each in characters if each.isprintable()})
    families: list[str] = []
    for font in sorted(fontManager.ttflist, key=lambda f: ("Sans" not in f.name, f.name, f.fname)):
        # The last resort font has a box for every character.
        is_usable = (font.weight, font.style) == (400, "normal") and "Last Resort" not in font.name
        if missing and is_usable and (left := _lacking(font.fname, missing)) != missing:
            families, missing = [*families, font.name], left
    return families, missing


def _lacking(font_file: str, characters: set[str]) -> set[str]:
    font = FT2Font(font_file)
    return {each for each in characters if not font.get_char_index(ord(each))}


def text_width(text: str) -> float:
    """Return the width in inches, at the theme's font size."""
    return sum(map(_width_in_ems, text)) * FONT_SIZE / POINTS_PER_INCH


def shorten(text: str, inches: float) -> str:
    """Return printable text that fits, cut in the middle because names often differ at the end."""
    text = "".join(c if c.isprintable() else " " for c in text)
    if text_width(text) <= inches or len(text) <= 2:
        return text

    def cut(keep: int) -> str:
        return f"{text[: (keep + 1) // 2]}…{text[len(text) - keep // 2 :]}"

    too_many = bisect_right(range(len(text)), inches, key=lambda keep: text_width(cut(keep)))
    return cut(max(too_many - 1, 2))


def wrap(text: str, inches: float) -> list[str]:
    """Return the text on one line if it fits, and otherwise on two of about equal length."""
    lines = textwrap.wrap(text, len(text) // 2 + 3, break_long_words=False)
    if text_width(text) <= inches or len(lines) < 2:
        return [shorten(text, inches)]
    return [shorten(lines[0], inches), shorten(" ".join(lines[1:]), inches)]


def flow(text: str, inches: float, most: int) -> list[str]:
    """Return the text on as many lines as it needs. Past `most`, the last of them is shortened."""
    if not any("…" in line for line in wrap(text, inches)):
        return wrap(text, inches)
    lines = [""]
    # A line may end after a space, an underscore or a slash, and within a word that is too long.
    for word in re.findall(r"[^\s_/]+[\s_/]*|[\s_/]+", text):
        for piece in [word] if text_width(word.rstrip()) <= inches else word:
            if len(lines) < most and text_width((lines[-1] + piece).rstrip()) > inches:
                lines.append("")
            lines[-1] += piece
    return [shorten(line.strip(), inches) for line in lines]


@cache
def _width_in_ems(character: str) -> float:
    font = FT2Font(FONT_FILE)
    if font.get_char_index(ord(character)):
        return font.load_char(ord(character), LoadFlags.NO_SCALE).horiAdvance / font.units_per_EM
    # The viewer draws other scripts in a font of its own, where a CJK character is one em wide.
    return 1 if unicodedata.east_asian_width(character) in "WF" else 0.6
