"""A table that has been read, and can say where in its file a bad value is."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import NoReturn

import numpy as np

from reportgen.config.fields import label_key
from reportgen.data.cells import Cells, Labels
from reportgen.errors import InputError, Key, quoted, suggestion
from reportgen.stats.types import Floats, Ints

MOST_LABELS = 100_000
LARGEST = 1e60  # squares of products of such numbers still fit in a float


@dataclass(frozen=True, eq=False)
class Source:
    name: str
    rows: int
    columns: Mapping[str, Cells]
    place: Callable[[int], str]  # where a person would find a row: "line 12"
    sha256: str | None = None

    def labels(self, column: str) -> Labels:
        cells = self.columns[column]
        if cells.distinct > MOST_LABELS:
            raise InputError(
                f"{self.name}: column '{column}' has {cells.distinct:,} distinct values, too many "
                "to be labels. Name another column, or give a number's stratum `edges`."
            )
        return cells.labels

    def numbers(self, column: str, rows: Ints) -> Floats:
        """The finite numbers in these rows, with NaN for the missing."""
        values, is_text = self.columns[column].numbers
        if (words := rows[is_text[rows]]).size:
            self.refuse(
                column,
                words,
                "is not a number",
                "Write plain numbers such as 1234.5, or list a code that means missing under "
                "`columns.missing`. If this feature holds labels, list it under "
                "`columns.categorical`.",
            )
        values = values[rows]
        if (infinite := rows[np.abs(values) > LARGEST]).size:
            remedy = "Correct it, or list a code that means missing under `columns.missing`."
            self.refuse(column, infinite, f"is infinite, or past {LARGEST:g}", remedy)
        return values

    def refuse(self, column: str, rows: Ints, problem: str, remedy: str) -> NoReturn:
        """Stop at the first of these rows."""
        first, count = int(rows.min()), len(np.unique(rows))
        affected = "1 row is" if count == 1 else f"{count:,} rows are"
        raise InputError(
            f"{self.name}, {self.place(first)}, column '{column}': {self._value(column, first)} "
            f"{problem} ({affected} affected). {remedy}"
        )

    def _value(self, column: str, row: int) -> str:
        cells = self.columns[column]
        text = cells.text[row].as_py() or ""
        # A column of names or IDs, named by mistake, must not end up in a log.
        personal = re.search(r"[^\W\d]", text) and self.is_identifying(column)
        return "the value" if personal or not text else f"'{text[:40]}'"

    def is_identifying(self, column: str) -> bool:
        cells = self.columns[column]
        return looks_like_ids(cells.distinct, self.rows) and not cells.holds_numbers


def looks_like_ids(distinct: int, cases: float) -> bool:
    return distinct > 50 or (distinct > 10 and distinct > cases / 2)


def find_columns(header: Sequence[str], wanted: Mapping[str, Key], source: str) -> dict[str, int]:
    """Where each wanted column stands in the header, whatever its case and spacing."""
    places: dict[str, list[int]] = {}
    for index, name in enumerate(header):
        places.setdefault(label_key(name), []).append(index)
    for column, key in wanted.items():
        found = places.get(label_key(column), [])
        if not found:
            raise InputError(f"{source} has no column '{column}'. {_advice(column, header)}", key)
        if len(found) > 1:
            names = quoted(header[index] for index in found)
            message = f"{source} has {len(found)} columns called '{column}': {names}. Rename one."
            raise InputError(message, key)
    return {column: places[label_key(column)][0] for column in wanted}


def _advice(column: str, header: Sequence[str]) -> str:
    if any(mark in name for name in header for mark in ";\t|"):
        return "Its header is not separated by commas. Save it as comma-separated CSV."
    if sum(bool(name.strip()) for name in header) <= 1 or any(map(_is_numeric, header)):
        return "Its first line must be the header, with nothing above it."
    return suggestion(column, header)


def _is_numeric(name: str) -> bool:
    return re.fullmatch(r"[-+.\d\s]+", name) is not None
