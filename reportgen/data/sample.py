"""A sample: the rows on which models are fitted or evaluated."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from reportgen.config.data import Role
from reportgen.config.fields import label_key
from reportgen.data.source import Source
from reportgen.data.source_column import Labels
from reportgen.stats.design import Design
from reportgen.stats.types import Bools, Floats, Ints, Outcomes


@dataclass(frozen=True, eq=False)
class Exclusion:
    """Rows that were left out, and the columns that decided it, from which SQL can exclude them."""

    rows: Ints
    columns: Sequence[str]


@dataclass(frozen=True, eq=False)
class Sample:
    """Some rows of a source, with their outcomes and weights."""

    name: str
    role: Role
    source: Source
    rows: Ints  # positions in the source. A row of grouped data appears once for each class
    outcome: Outcomes  # all 0 in a sample that has none
    has_outcomes: bool
    design: Design
    categorical: frozenset[str]  # the columns that the config declares to hold labels
    min_group: int
    exclusions: Sequence[Exclusion] = ()
    # If some rows are immature: this sample's rows followed by those, all without outcomes.
    with_immature: "Sample | None" = None
    fold: Ints | None = None  # each row's fold, under cross-validation

    @property
    def population(self) -> "Sample":
        """The sample including its immature rows, on which stability is measured."""
        return self.with_immature or self

    def take(self, chosen: Ints | Bools) -> "Sample":
        if chosen.dtype == bool and chosen.all():
            return self
        return replace(
            self,
            rows=self.rows[chosen],
            outcome=self.outcome[chosen],
            design=self.design.take(chosen),
            with_immature=None,
            fold=None if self.fold is None else self.fold[chosen],
        )

    def without_outcomes(self) -> "Sample":
        return replace(self, outcome=np.zeros(len(self.rows), np.int8), has_outcomes=False)

    def numbers(self, column: str) -> Floats:
        return self.source.numbers(column, self.rows)

    def labels(self, column: str) -> Labels:
        return self.source.labels(column).take(self.rows)

    def coded_missing(self, column: str) -> Labels:
        return self.source.columns[column].coded_missing.take(self.rows)

    def is_numeric(self, column: str) -> bool:
        declared = label_key(column) in self.categorical
        return not declared and self.source.columns[column].holds_numbers


@dataclass(frozen=True, eq=False)
class SampleWithPds:
    """A sample, with each row's PD if that is wanted. A row of counts has their mean PD."""

    sample: Sample
    pds: Floats | None = None  # NaN where there is no score
