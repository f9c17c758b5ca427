"""Turns features into a design matrix, with R's treatment coding for categorical features."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from itertools import product
from math import prod

import numpy as np

from reportgen.data.source_column import Labels
from reportgen.stats.types import Floats, Ints

FeatureValues = Mapping[str, Floats | Labels]


@dataclass(frozen=True)
class Factor:
    """A numeric feature, or the 0/1 indicator of one level of a categorical feature."""

    feature: str
    level: str | None = None


Term = tuple[Factor, ...]  # a column of the design matrix, which is the product of its factors


def term_name(
    term: Term,
    hidden: Collection[Factor] = (),
    label_of: Callable[[str], str] = str,
    level_name: Callable[[str, str], str] = lambda _, level: level,
) -> str:
    """Return a name such as `age × region = north`, which names none of the hidden levels."""

    def name(factor: Factor) -> str:
        feature = label_of(factor.feature)
        if factor in hidden:
            return f"a rare level of {feature}"
        if factor.level is None:
            return feature
        return f"{feature} = {level_name(factor.feature, factor.level)}"

    return " × ".join(map(name, term))


@dataclass(frozen=True)
class Encoding:
    """The columns of a design matrix, as learnt from the training rows."""

    levels: dict[str, tuple[str, ...]]  # of each categorical feature, with the baseline first
    terms: list[Term]

    @classmethod
    def learn(
        cls, features: FeatureValues, interactions: list[list[str]], rare: Collection[Factor]
    ) -> "Encoding":
        """Return the encoding of these features and interactions.

        A feature's baseline is its first level in sorted order that is not rare. With a rare
        baseline, every other coefficient would disclose the outcomes of its few borrowers.
        """
        levels = {}
        for name, values in features.items():
            if isinstance(values, Labels):
                in_order = sorted(values.present().levels)
                baseline = min(in_order, key=lambda level: Factor(name, level) in rare)
                levels[name] = (baseline, *(level for level in in_order if level != baseline))
        factors = {
            name: [Factor(name, level) for level in levels[name][1:]]
            if name in levels
            else [Factor(name)]
            for name in features
        }
        groups = [[name] for name in features] + interactions
        terms = [term for names in groups for term in product(*(factors[n] for n in names))]
        return cls(levels, terms)

    @property
    def names(self) -> list[str]:
        return [term_name(term) for term in self.terms]

    def codes(self, features: FeatureValues) -> dict[str, Ints]:
        """Return each row's index among the learnt levels, by feature, with -1 for a new level."""
        return {
            name: values.places_in(self.levels[name])
            for name, values in features.items()
            if isinstance(values, Labels)
        }

    def matrix(self, features: FeatureValues, rows: int) -> Floats:
        """Return the design matrix, with a column for each term and no intercept."""
        codes = self.codes(features)

        def values(factor: Factor) -> Floats:
            column = features[factor.feature]
            if not isinstance(column, Labels):
                return column
            level_index = self.levels[factor.feature].index(factor.level or "")
            return np.where(column.codes < 0, np.nan, codes[factor.feature] == level_index)

        matrix = np.empty((rows, len(self.terms)), order="F")
        for index, term in enumerate(self.terms):
            matrix[:, index] = prod(map(values, term))
        return matrix
