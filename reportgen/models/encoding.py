"""Features as a matrix of numbers, coded as R codes them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np

from reportgen.data.cells import Labels
from reportgen.stats.types import Floats, Ints

Features = Mapping[str, Floats | Labels]


@dataclass(frozen=True)
class Factor:
    """A number, or the indicator of one level of a text feature."""

    feature: str
    level: str | None = None

    def __str__(self) -> str:
        return self.feature if self.level is None else f"{self.feature} = {self.level}"


Term = tuple[Factor, ...]


@dataclass(frozen=True)
class Encoding:
    levels: dict[str, tuple[str, ...]]  # of the text features, baseline first
    terms: list[Term]

    @classmethod
    def learn(
        cls, features: Features, interactions: list[list[str]], rare: Collection[Factor]
    ) -> "Encoding":
        """A rare level is no baseline, as every other coefficient would then give its outcomes."""
        levels = {}
        for name, values in features.items():
            if isinstance(values, Labels):
                in_order = sorted(values.present().levels)
                first = min(in_order, key=lambda level: Factor(name, level) in rare)
                levels[name] = (first, *(level for level in in_order if level != first))
        factors = {
            name: [Factor(name, level) for level in levels[name][1:]]
            if name in levels
            else [Factor(name)]
            for name in features
        }
        groups = [[name] for name in features] + interactions
        return cls(
            levels, [t for names in groups for t in product(*map(factors.__getitem__, names))]
        )

    @property
    def names(self) -> list[str]:
        return [" × ".join(map(str, term)) for term in self.terms]

    def codes(self, features: Features) -> dict[str, Ints]:
        """Each text feature's place among the levels that were learnt, or -1 for a new one."""
        return {
            name: values.places_in(self.levels[name])
            for name, values in features.items()
            if isinstance(values, Labels)
        }

    def matrix(self, features: Features, rows: int) -> Floats:
        codes = self.codes(features)

        def values(factor: Factor) -> Floats:
            column = features[factor.feature]
            if not isinstance(column, Labels):
                return column
            place = self.levels[factor.feature].index(factor.level or "")
            return np.where(column.codes < 0, np.nan, codes[factor.feature] == place)

        matrix = np.empty((rows, len(self.terms)), order="F")
        for index, term in enumerate(self.terms):
            matrix[:, index] = prod(map(values, term))
        return matrix
