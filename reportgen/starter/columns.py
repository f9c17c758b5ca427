"""One column of a file: the words of its name, and its values as labels or as numbers."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.config.fields import label_key
from reportgen.data.cells import Cells, Labels
from reportgen.data.source import Source
from reportgen.data.strata import in_reading_order
from reportgen.errors import InputError, suggestion
from reportgen.stats.types import Floats

MOST_LEVELS = 60  # enough for the states of the USA, or a scale of 35 sub-grades
EARLIER = "prior|prev|previous|past|last|old|lag|hist|history|historical|before|start|file"


def words_of(text: str) -> list[str]:
    """`SeriousDlqin2yrs` gives serious, dlqin and yrs."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})", " ", text)
    return re.findall(r"[^\W\d_]+", spaced.casefold())


@dataclass(frozen=True)
class Column:
    name: str
    source: Source
    elsewhere: tuple["Column", ...] = ()  # the same column in the other files

    def is_called(self, pattern: str) -> bool:
        """Whether a word of its name, or a run of words, matches the pattern."""
        return re.search(rf"\b({pattern})\b", " ".join(words_of(self.name))) is not None

    def is_called_only(self, pattern: str, qualifiers: str) -> bool:
        """Whether its name has no other words than qualifiers: loan status, not marital status."""
        allowed = rf"(({pattern}|{qualifiers}) ?)+"
        return self.is_called(pattern) and bool(
            re.fullmatch(allowed, " ".join(words_of(self.name)))
        )

    @property
    def cells(self) -> Cells:
        return self.source.columns[self.name]

    @cached_property
    def labels(self) -> Labels | None:
        """In reading order, if there are only a few."""
        labels = self.cells.labels if self.cells.distinct <= 3 * MOST_LEVELS else None
        return in_reading_order(labels) if labels and len(labels.levels) <= MOST_LEVELS else None

    @cached_property
    def counts(self) -> dict[str, int]:
        """The rows of each label. It is empty where there are more than a few."""
        if self.labels is None:
            return {}
        sizes = np.bincount(self.labels.codes + 1, minlength=len(self.labels.levels) + 1)[1:]
        return dict(zip(self.labels.levels, sizes.tolist(), strict=True))

    @property
    def labels_elsewhere(self) -> list[str]:
        """The labels that only the other files have."""
        own = set(map(label_key, self.counts))
        others = {label_key(label): label for each in self.elsewhere for label in each.counts}
        return [label for key, label in others.items() if key not in own]

    @cached_property
    def numbers(self) -> Floats | None:
        """With NaN for the missing, if every other cell is a number."""
        try:
            values = self.source.numbers(self.name, np.arange(self.source.rows))
        except InputError:
            return None
        return values if self.cells.holds_numbers and not np.isnan(values).all() else None

    @cached_property
    def distinct_numbers(self) -> Floats:
        values = np.empty(0) if self.numbers is None else self.numbers
        return np.unique(values[~np.isnan(values)])

    @property
    def holds_whole_numbers(self) -> bool:
        return self.numbers is not None and not (self.distinct_numbers % 1).any()

    @property
    def holds_counts(self) -> bool:
        return self.holds_whole_numbers and self.distinct_numbers[0] >= 0

    @property
    def varies(self) -> bool:
        if self.numbers is not None:
            return len(self.distinct_numbers) > 1
        return self.labels is None or len(self.labels.levels) > 1


def named(columns: list[Column], name: str, option: str) -> Column:
    for column in columns:
        if label_key(column.name) == label_key(name):
            return column
    advice = suggestion(name, (column.name for column in columns))
    raise InputError(f"{option}: {columns[0].source.name} has no column '{name}'. {advice}")
