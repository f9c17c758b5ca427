"""The rating scales whose order is known without looking at any outcome."""

import re
from collections.abc import Sequence


def _notched(grades: str, notches: Sequence[str]) -> list[str]:
    return [grade + notch for grade in grades.split() for notch in notches]


# Each runs from the safest grade. Fitch uses S&P's scale, and DBRS does with (high) and (low).
_SCALES = {
    "the S&P scale": [*_notched("aaa aa a bbb bb b ccc cc c", ["+", "", "-"]), "rd", "sd", "d"],
    "Moody's scale": [*_notched("aaa aa a baa ba b caa ca c", ["1", "", "2", "3"]), "d"],
    "Prosper's scale": ["aa", "a", "b", "c", "d", "e", "hr"],
    "the supervisory slotting scale": ["strong", "good", "satisfactory", "weak", "default"],
    "the regulatory loan classes": [
        *("pass", "watch", "special mention", "substandard", "doubtful", "loss")
    ],
    "the scale from low to high risk": ["very low", "low", "medium", "high", "very high"],
}
_LETTERS = _notched(" ".join("abcdefghijklmnopqrstuvwxyz"), ["+", "", "-", *"123456789"])


def known_order(grades: Sequence[str]) -> tuple[str, list[str]] | None:
    """The name of the scale that has all these grades, and the grades from its safest."""
    for name, scale in [*_SCALES.items(), ("letters and digits, A first", _LETTERS)]:
        is_lettered = scale is _LETTERS
        # R1 to R9 are numbered grades, and L, M and H are initials: neither starts at A or B.
        if is_lettered and min(map(_spelling, grades))[0] not in "ab":
            continue
        if all(_spelling(grade) in scale for grade in grades):
            return name, sorted(grades, key=lambda grade: scale.index(_spelling(grade)))
    return None


def _spelling(grade: str) -> str:
    plain = re.sub(r" ?\(high\)", "+", re.sub(r" ?\(low\)|[−–]", "-", grade.casefold()))
    # Studies pool the lowest grades, as CCC/C or Caa-C.
    return re.sub(r"(?<=^c[ca]{2})[/-]c+$| risk$| (?=[+-]$)", "", plain)
