"""Turns features into a design matrix, with R's treatment coding for categorical features."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from itertools import product

import numpy as np

from reportgen.data.source_column import Labels
from reportgen.stats.threads import in_two_threads
from reportgen.stats.types import Floats

# Gives a feature's values by its name, so that the features need not all be held at once.
FeatureValues = Callable[[str], Floats | Labels]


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
        cls,
        features: Mapping[str, Sequence[str] | None],
        interactions: list[list[str]],
        rare: Collection[Factor],
    ) -> "Encoding":
        """Return the encoding of these features, given the levels of any that has some.

        A feature's baseline is its first level in sorted order that is not rare. With a rare
        baseline, every other coefficient would disclose the outcomes of its few borrowers.
        """
        levels = {}
        for name, present in features.items():
            if present is not None:
                in_order = sorted(present)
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

    def column(self, features: FeatureValues, term: Term) -> Floats:
        """Return one term's column of the design matrix."""

        def values(factor: Factor) -> Floats:
            column = features(factor.feature)
            if not isinstance(column, Labels):
                return column
            by_level = Labels(np.arange(len(column.levels)), column.levels)
            return column.lookup(list(by_level.is_in([factor.level or ""]) * 1.0), np.nan)

        return reduce(np.multiply, map(values, term))

    def matrix(self, features: FeatureValues, rows: int) -> Floats:
        """Return the design matrix, with a column for each term and no intercept."""
        matrix = np.empty((rows, len(self.terms)), order="F")

        def fill(index: int) -> None:
            matrix[:, index] = self.column(features, self.terms[index])

        in_two_threads(fill, range(len(self.terms)), matrix.size)
        return matrix
