"""How wide a label will be, and making it fit."""

import textwrap
import unicodedata

LETTER = 0.058  # inches: a generous mean width of a character


def fitted(text: str, inches: float) -> str:
    """Printable, and cut in the middle if too long, as names often differ at their ends."""
    text = "".join(c if c.isprintable() else " " for c in text)
    keep = len(text)
    shown = text
    while width_of(shown) > inches and keep > 2:
        keep = min(keep - 1, int(inches / LETTER * 2))
        shown = f"{text[: (keep + 1) // 2]}…{text[len(text) - keep // 2 :]}"
    return shown


def wrapped(text: str, inches: float) -> list[str]:
    """On two lines, where one is too short."""
    lines = textwrap.wrap(
        text, max(int(inches / LETTER), len(text) // 2 + 3), break_long_words=False
    )
    if width_of(text) <= inches or len(lines) < 2:
        return [fitted(text, inches)]
    return [fitted(lines[0], inches), fitted(" ".join(lines[1:]), inches)]


def width_of(text: str) -> float:
    def letters(c: str) -> float:
        wide = unicodedata.east_asian_width(c) in "WF" or c in "WMmw@%…"
        return 1.8 if wide else 1.25 if c.isupper() else 0.55 if c in " .,:;ijltf()" else 1

    return LETTER * sum(map(letters, text))
