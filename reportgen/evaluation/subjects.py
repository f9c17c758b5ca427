"""What a metric is computed on: one model's scores, or two models', for one set of rows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.config.schema import Config
from reportgen.models.scores import Scores
from reportgen.stats.design import Design
from reportgen.stats.influence import Difference, Linearised, paired_difference
from reportgen.stats.tally import Tally, tally
from reportgen.stats.types import Floats, Outcomes


@dataclass(frozen=True, eq=False)
class Subject:
    """One model's scores and the outcomes, on the rows of a group that the model scores.

    Each outcome kind has a subclass, which defines the performance on which strata, periods and
    challengers are compared. For classes that is the AUC.
    """

    outcome: Outcomes
    scores: Scores
    design: Design
    config: Config
    is_whole: bool  # whether this is a whole sample, and not one of its strata or periods

    @cached_property
    def linearised_performance(self) -> Linearised:
        """The performance with each row's influence on it, which a paired test needs."""
        raise NotImplementedError

    @cached_property
    def performance(self) -> tuple[float, float]:
        """The performance and its variance."""
        linearised = self.linearised_performance
        return linearised.value, self.design.variance(linearised.influence)

    @cached_property
    def distribution(self) -> Tally:
        """The weight at each score, on which its stability is measured."""
        return tally(np.zeros(self.design.rows, bool), self.scores.risk, self.design)

    @cached_property
    def class_sizes(self) -> Floats:
        """The number of cases in each class. An outcome without classes has one for all cases."""
        return np.array([self.design.size])


@dataclass(frozen=True, eq=False)
class Pair:
    """The first model and a challenger, on the rows that both score."""

    model: Subject
    versus: Subject

    @cached_property
    def difference(self) -> Difference:
        """The first model's performance less the challenger's."""
        own, other = self.model.linearised_performance, self.versus.linearised_performance
        return paired_difference(own, other, self.model.design)


@dataclass(frozen=True, eq=False)
class CrossedScores:
    """Two models' risks side by side, on the rows that both score. A row may be a count of rows."""

    first: Floats
    versus: Floats
    outcome: Outcomes
    design: Design
