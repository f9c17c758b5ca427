"""The back end for rows that stay in a SQL engine, which returns counts by score and outcome."""

import logging
import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

import numpy as np

from reportgen.backends.memory import MemoryBackend
from reportgen.config.models import Grade, Model, Probability
from reportgen.data.numbers import from_percent
from reportgen.data.warehouse import tallies
from reportgen.data.warehouse.ids import count_repeated_keys
from reportgen.data.warehouse.pairs import PlacementSums, sum_placements
from reportgen.data.warehouse.remote_table import TooManyRows
from reportgen.data.warehouse.sample_query import SampleQuery
from reportgen.data.warehouse.segments import WHOLE, Segments
from reportgen.data.warehouse.swaps import count_crossed
from reportgen.data.warehouse.tallies import ScoreCounts, Tallies, count_scores
from reportgen.errors import InputError, Uncountable
from reportgen.evaluation.groups import Group
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.subjects import CrossedScores, Pair, Subject
from reportgen.models.scores import Scores
from reportgen.stats import ranking
from reportgen.stats.influence import Difference
from reportgen.stats.tally import Tally, tally
from reportgen.stats.types import Floats, Ints

log = logging.getLogger("reportgen")


@dataclass(frozen=True, eq=False)
class CountedPair(Pair):
    """Two models whose paired test is computed from sums that the engine returned."""

    products: Floats

    @cached_property
    def difference(self) -> Difference:
        assert isinstance(self.model, Ranking)
        gap = self.model.performance[0] - self.versus.performance[0]
        return ranking.difference_from_placements(gap, self.model.tally, self.products)


class CellBackend(MemoryBackend):
    """For a frequency table that holds every value, whose cells serve as weighted rows."""

    def repeated_keys(self, group: Group) -> int:
        return count_repeated_keys(SampleQuery(group.sample.without_outcomes(), group.config))


@dataclass(frozen=True, eq=False)
class SqlBackend(CellBackend):
    """The counts of one sample, for all of its strata and periods.

    The group's own sample and scores are cells of the frequency table. They tell which rows have a
    score, but not what the score is.
    """

    segments: Segments
    tallies: Tallies
    placement_sums: dict[tuple[int, int], PlacementSums]

    @classmethod
    def counting(cls, whole: Group, segments: Segments | None = None) -> "SqlBackend":
        """Run the queries that count a whole sample's scores, by default in its own segments."""
        sample, config = whole.sample, whole.config
        log.info("Counting sample %s", sample.name)
        query = SampleQuery(sample, config)
        segments = segments or Segments(query, whole.partitions)
        scores = [
            risk_expression(config.models[name], query, each) for name, each in whole.scores.items()
        ]
        try:
            found = count_scores(segments, scores)
        except TooManyRows:
            raise _too_many_scores(query) from None
        backend = cls(segments, found, {})
        for versus in range(1, len(scores) if sample.has_outcomes else 0):
            pair = [backend._tallies(model, bits=1 | 2**versus) for model in (0, versus)]
            sums = sum_placements(segments, [scores[0], scores[versus]], pair)
            backend.placement_sums.update({(versus, number): each for number, each in sums.items()})
        return backend

    def _tallies(self, model: int, bits: int) -> dict[int, Tally]:
        """Return a model's tally in each segment, on the rows that these models all score."""
        found = {}
        for segment in (WHOLE, *self.segments.numbers.values()):
            counts = self._counts_in(model, segment, bits)
            counted = tally(counts.outcome == 1, counts.score, counts.design.without_borrowers())
            found[segment] = replace(counted, rows=None)
        return found

    def clustered_segments(self, models: int) -> list[bool]:
        """Return whether a borrower repeats, for each model in each segment."""
        places = product(range(models), [WHOLE, *self.segments.numbers.values()])
        return [self._counts_in(k, segment, 2**k).design.is_clustered for k, segment in places]

    def partitions(self, group: Group) -> dict[str, dict[str, Ints]]:
        return self.segments.partitions

    def subject(self, group: Group, model: str, *others: str) -> Subject:
        counts = self._counts(group, model, *others)
        scores = Scores(_risk(group.config.models[model], counts.score), group.scores[model].scale)
        return Ranking(counts.outcome, scores, counts.design, group.config, not group.by)

    def pair(self, group: Group, first: str, versus: str) -> Pair:
        pair = super().pair(group, first, versus)
        design, place = pair.model.design, (list(group.scores).index(versus), self._segment(group))
        sums = self.placement_sums.get(place, PlacementSums())
        agree = math.isclose(sums.weight, design.weights.sum(), rel_tol=1e-10)
        self.segments.query.remote.require_consistent(agree)
        return CountedPair(pair.model, pair.versus, sums.products)

    def rankings(
        self, whole: Group, model: str, by: str, parts: dict[str, Ints]
    ) -> dict[str, Ranking]:
        query = self.segments.query
        alone = replace(whole, scores={model: whole.scores[model]}, with_immature=None)
        others = np.setdiff1d(
            np.arange(whole.sample.design.rows), np.concatenate([*parts.values()])
        )
        segments = Segments(query, {by: parts | ({"": others} if len(others) else {})})
        backend = query.once((model, by, *parts), lambda: SqlBackend.counting(alone, segments))
        return {
            name: replace(alone, backend=backend).stratum(by, name).ranking(model) for name in parts
        }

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
        bits = sum(2 ** models.index(each) for each in (model, *others))
        return self._counts_in(models.index(model), self._segment(group), bits)

    def _counts_in(self, model: int, segment: int, bits: int) -> ScoreCounts:
        counts = self.tallies.of(model, segment)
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
    return Uncountable(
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
    number = query.columns[model.inputs[0]].rounded_number(model.rounded_to)
    return number if cell_scores.scale.sign > 0 else -number
