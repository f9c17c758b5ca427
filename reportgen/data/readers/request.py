"""What a reader is asked to read from a table, and how those columns are found in a header."""

import hashlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

import pyarrow as pa

from reportgen.config.data import Dataset
from reportgen.config.fields import label_key
from reportgen.data.numbers import Convention, is_number
from reportgen.data.source import SMALL_TABLE
from reportgen.data.source_column import SourceColumn
from reportgen.errors import InputError, Key, quoted, raise_together, suggestion
from reportgen.stats.types import Ints


class NoHeader(InputError):
    def __init__(self, source: str, width: int, dataset: Key) -> None:
        super().__init__(
            f"{source} has no header: its first row is data. List its {width} columns in the "
            "dataset's `names`.",
            dataset,
        )
        self.width = width


@dataclass(frozen=True)
class Request:
    columns: Mapping[str, Key]  # each with the setting that names it. If empty, all are read
    dataset: Dataset
    key: Key = ()
    missing: Mapping[str, list[str]] = field(default_factory=dict)
    optional: Collection[str] = ()  # the columns that the table may lack
    # By column, the labels that the config names. These are never taken for a total or for NA.
    named: Mapping[str, set[str]] = field(default_factory=dict)
    may_be_grouped: bool = True  # whether a row may hold the counts of a group of cases
    size_column: str | None = None  # that then holds the number of cases
    may_have_totals: bool = True
    outcome_column: str = ""  # that holds each case's label, if a row is one case
    features: Collection[str] = ()  # the columns that may be let go, if the table is too wide
    # `places` records the table's header here, so that a column can be sought without being read.
    header: list[str] = field(default_factory=list, compare=False)

    def found_in(self, row: Sequence[str]) -> int:
        """Return how many of the wanted columns this row names."""
        return len(self.wanted.intersection(map(label_key, row)))

    @cached_property
    def wanted(self) -> set[str]:
        return set(map(label_key, self.columns))

    def places(self, header: Sequence[str], source: str, is_header: bool = False) -> dict[str, int]:
        """Return each wanted column's position in the header, ignoring case and spacing.

        `is_header` says that the names are certainly not data, and so may be shown in an error.
        """
        self.header.extend(header)
        places: dict[str, list[int]] = {}
        for index, name in enumerate(header):
            places.setdefault(label_key(name), []).append(index)
        if not self.columns:
            return {
                header[at[0]].strip(): at[0] for name, at in places.items() if name and len(at) == 1
            }
        problems = []
        for column, key in self.columns.items():
            found = places.get(label_key(column), [])
            if not found and column not in self.optional:
                advice = (suggestion if is_header else advice_on)(column, header)
                problems.append(InputError(f"{source} has no column '{column}'. {advice}", key))
            elif len(found) > 1:
                names = quoted(header[index] for index in found)
                problem = f"{source} has {len(found)} columns called '{column}': {names}."
                problems.append(InputError(f"{problem} Rename one.", key))
        raise_together(problems)
        return {c: places[label_key(c)][0] for c in self.columns if label_key(c) in places}

    def unused(self, used: Collection[int], width: int, rows: int) -> list[int]:
        """Return the positions of the other columns if the table is small, to help find totals."""
        return [at for at in range(width) if at not in used and rows <= SMALL_TABLE]

    def codes_of(self, column: str) -> list[str]:
        """Return a column's missing-value codes."""
        codes = {label_key(name): codes for name, codes in self.missing.items()}
        return codes.get(label_key(column), [])

    def cells(
        self,
        source: str,
        read: Mapping[str, Any],
        convention: Convention | None = None,
        repeats: Ints | None = None,
    ) -> dict[str, SourceColumn]:
        """Wrap the Arrow columns that were read."""
        convention = convention or Convention(self.dataset.decimal)
        cells = {}
        for column, values in read.items():
            if self.is_readable(source, column, values.type):
                cells[column] = SourceColumn(values, self.codes_of(column), convention, repeats)
        return cells

    def is_readable(self, source: str, column: str, kind: Any) -> bool:
        """Return whether a column is neither nested nor binary. Refuse a wanted one that is."""
        is_odd = pa.types.is_nested(kind) or "binary" in str(kind) or "extension" in str(kind)
        if is_odd and self.columns:
            raise InputError(f"{source}: column '{column}' holds {kind}. Store text or numbers.")
        return not is_odd


def advice_on(column: str, header: Sequence[str]) -> str:
    # Were this a row of the data, listing its cells would put them in a log.
    if any(is_number(name.strip().replace(",", ".")) for name in header) or len(header) < 2:
        return "No line near the top names it. Check that the file has a header, and its separator."
    return suggestion(column, (name.strip() for name in header if name.strip()))


def sha256_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
