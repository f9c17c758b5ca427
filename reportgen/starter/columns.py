"""What each column of a file looks as if it is, by its name and its values."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.data.cells import Labels
from reportgen.data.dates import dates_in
from reportgen.data.source import Source
from reportgen.errors import InputError
from reportgen.stats.types import Floats

MOST_LEVELS = 30


@dataclass(frozen=True)
class Column:
    name: str
    source: Source

    def is_called(self, *words: str) -> bool:
        """Whether a word of its name starts with one of these, or is one of the short ones."""
        own = re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.name).lower())
        return any(
            part == word or (len(word) > 3 and part.startswith(word))
            for part in own
            for word in words
        )

    @cached_property
    def labels(self) -> Labels | None:
        few = self.source.columns[self.name].distinct <= 3 * MOST_LEVELS
        labels = self.source.labels(self.name) if few else None
        return labels if labels and 2 <= len(labels.levels) <= MOST_LEVELS else None

    @property
    def counts(self) -> dict[str, int]:
        """Of each label, rarest first."""
        assert self.labels
        sizes = np.bincount(self.labels.codes + 1, minlength=len(self.labels.levels) + 1)[1:]
        return {self.labels.levels[k]: int(sizes[k]) for k in np.argsort(sizes, kind="stable")}

    @property
    def holds_numbers(self) -> bool:
        return self.source.columns[self.name].holds_numbers

    @cached_property
    def numbers(self) -> Floats | None:
        """If it is all numbers, with few gaps."""
        try:
            values = self.source.numbers(self.name, np.arange(self.source.rows))
        except InputError:
            return None
        usable = self.holds_numbers and np.isnan(values).mean() < 0.5
        return values if usable and np.nanmin(values) < np.nanmax(values) else None

    @property
    def is_id(self) -> bool:
        many = self.source.columns[self.name].distinct > 0.1 * self.source.rows
        return many and (
            self.is_called("id", "key", "uuid")
            or bool(re.search(r"(?i)(account|loan|customer|contract).?(id|no|nr|num)", self.name))
        )

    @cached_property
    def date_problem(self) -> str | None:
        """Empty if it holds dates, and None if it does not look as if it should."""
        if not self.is_called(
            "date", "month", "period", "quarter", "vintage", "datum", "dt", "d", "opened"
        ):
            return None
        try:
            dates_in(self.source, self.name, np.arange(self.source.rows))
        except InputError as error:
            return "its dates can be read in two orders" if "ambiguous" in str(error) else None
        return ""
