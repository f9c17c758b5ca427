"""The back end for rows that stay in a SQL engine, which returns counts by score and outcome."""

import logging
import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.backends.memory import MemoryBackend
from reportgen.config.models import Grade, Model, Probability
from reportgen.data.numbers import from_percent
from reportgen.data.warehouse import tallies
from reportgen.data.warehouse.expressions import rounded
from reportgen.data.warehouse.pairs import count_crossed, sum_placements
from reportgen.data.warehouse.remote_table import TooManyRows
from reportgen.data.warehouse.sample_query import SampleQuery
from reportgen.data.warehouse.segments import WHOLE, Segments
from reportgen.data.warehouse.tallies import ScoreCounts, Tallies, count_scores
from reportgen.errors import InputError
from reportgen.evaluation.groups import Group
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.subjects import CrossedScores, Pair, Subject
from reportgen.models.scores import Scores
from reportgen.stats import ranking
from reportgen.stats.influence import Difference
from reportgen.stats.types import Floats, Ints

log = logging.getLogger("reportgen")


@dataclass(frozen=True, eq=False)
class CountedPair(Pair):
    """Two models whose paired test is computed from sums that the engine returned."""

    placement_sums: Floats

    @cached_property
    def difference(self) -> Difference:
        assert isinstance(self.model, Ranking)
        gap = self.model.performance[0] - self.versus.performance[0]
        return ranking.difference_from_placements(gap, self.model.tally, self.placement_sums)


@dataclass(frozen=True, eq=False)
class SqlBackend(MemoryBackend):
    """The counts of one sample, for all of its strata and periods.

    The group's own sample and scores are cells of the frequency table. They tell which rows have a
    score, but not what the score is.
    """

    segments: Segments
    tallies: Tallies
    placement_sums: dict[tuple[int, int], Floats]

    @classmethod
    def counting(cls, whole: Group) -> "SqlBackend":
        """Run the queries that count a whole sample's scores, and return their results."""
        sample, config = whole.sample, whole.config
        log.info("Counting sample %s", sample.name)
        query = SampleQuery(sample, config)
        segments = Segments(query, whole.partitions)
        scores = [
            risk_expression(config.models[name], query, each) for name, each in whole.scores.items()
        ]
        try:
            found = count_scores(segments, scores)
        except TooManyRows:
            raise _too_many_scores(query) from None
        paired = len(scores) > 1 and sample.has_outcomes
        return cls(segments, found, sum_placements(segments, scores) if paired else {})

    def partitions(self, group: Group) -> dict[str, dict[str, Ints]]:
        return self.segments.partitions

    def subject(self, group: Group, model: str, *others: str) -> Subject:
        counts = self._counts(group, model, *others)
        scores = Scores(_risk(group.config.models[model], counts.score), group.scores[model].scale)
        return Ranking(counts.outcome, scores, counts.design, group.config, not group.by)

    def pair(self, group: Group, first: str, versus: str) -> Pair:
        pair = super().pair(group, first, versus)
        design, place = pair.model.design, (list(group.scores).index(versus), self._segment(group))
        placement_sums = self.placement_sums.get(place, np.zeros((2, 3)))
        expected = design.weights if design.squares is None else design.squares
        agree = math.isclose(placement_sums[:, 0].sum(), expected.sum(), rel_tol=1e-10)
        self.segments.query.remote.require_consistent(agree)
        return CountedPair(pair.model, pair.versus, placement_sums)

    def crossed(self, sample: Group, floors: dict[str, Floats]) -> CrossedScores:
        query, scores, edges, risks = self.segments.query, [], [], []
        for model, wanted in floors.items():
            spec, stored = sample.config.models[model], self._counts(sample, model).score
            risk, descending = _risk(spec, stored), np.unique(wanted)[::-1]
            scores.append(risk_expression(spec, query, sample.scores[model]))
            edges.append([float(stored[risk >= floor].min()) for floor in descending])
            risks.append(np.append(descending, -np.inf))
        first, versus, outcome, design = count_crossed(query, scores, edges)
        return CrossedScores(risks[0][first], risks[1][versus], outcome, design)

    def exposure(self, group: Group, model: str, column: str) -> Floats | None:
        super().exposure(group, model, column)  # this refuses negative exposures
        return self._counts(group, model).exposure

    def _counts(self, group: Group, model: str, *others: str) -> ScoreCounts:
        """Return a model's counts in a group, on the rows that the other models score too."""
        models = list(group.scores)
        counts = self.tallies.of(models.index(model), self._segment(group))
        bits = sum(2 ** models.index(each) for each in (model, *others))
        scored = counts.scored & bits == bits
        return counts if scored.all() else counts.take(scored)

    def _segment(self, group: Group) -> int:
        return self.segments.numbers[group.by, group.name] if group.by else WHOLE


def _risk(model: Model, scores: Floats) -> Floats:
    """Return the scores that an engine counted, with percentages turned into fractions."""
    in_percent = isinstance(model, Probability) and model.unit == "percent"
    return from_percent(scores) if in_percent else scores


def _too_many_scores(query: SampleQuery) -> InputError:
    """Return the error that asks for rounding. It points to the least rounded model."""
    models = query.config.models
    digits = {n: m.rounded_to or math.inf for n, m in models.items() if not isinstance(m, Grade)}
    return InputError(
        f"the scores in {query.remote.name} have so many distinct values that over "
        f"{tallies.MAX_COUNTS:,} counts would come back, which is the limit. Give each model "
        "with continuous scores `significant_digits`, such as 4, or use fewer strata. The report "
        "then says by how much the rounding can have moved the AUC.",
        ("models", max(digits, key=digits.__getitem__)) if digits else ("strata",),
    )


def risk_expression(model: Model, query: SampleQuery, cell_scores: Scores) -> Any:
    """Build a model's score in SQL, rounded and signed as by `supplied_scores`.

    Percentages are left as they are, and converted when the counts come back.
    """
    if isinstance(model, Grade):
        return query.case_by_cell(model.column, cell_scores.risk)
    number = query.columns[model.inputs[0]].number
    if model.rounded_to:
        number = rounded(number, model.rounded_to)
    return number if cell_scores.scale.sign > 0 else -number
