"""A sample: the rows on which models are fitted or judged."""

from dataclasses import dataclass, replace

from reportgen.config.data import Role
from reportgen.config.fields import label_key
from reportgen.data.cells import Labels
from reportgen.data.source import Source
from reportgen.stats.design import Design
from reportgen.stats.types import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Sample:
    name: str
    role: Role
    source: Source
    rows: Ints  # in the source. A grouped row appears once for each class
    outcome: Ints  # all 0 in a monitor sample, which has none yet
    design: Design
    categorical: frozenset[str]
    fold: Ints | None = None

    @property
    def has_outcomes(self) -> bool:
        return self.role != "monitor"

    def take(self, chosen: Ints | Bools) -> "Sample":
        if chosen.dtype == bool and chosen.all():
            return self
        return replace(
            self,
            rows=self.rows[chosen],
            outcome=self.outcome[chosen],
            design=self.design.take(chosen),
            fold=None if self.fold is None else self.fold[chosen],
        )

    def numbers(self, column: str) -> Floats:
        return self.source.numbers(column, self.rows)

    def labels(self, column: str) -> Labels:
        return self.source.labels(column).take(self.rows)

    def is_numeric(self, column: str) -> bool:
        declared = label_key(column) in self.categorical
        return not declared and self.source.columns[column].holds_numbers
