"""Groups whose rows stay in an engine. Their subjects are filled from its counts."""

import logging
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.config.models import Grade
from reportgen.data.warehouse import tallies
from reportgen.data.warehouse.cases import Cases
from reportgen.data.warehouse.pairs import count_moves
from reportgen.data.warehouse.parts import WHOLE, Parts
from reportgen.data.warehouse.remote import TooMany
from reportgen.data.warehouse.tallies import Counts, Tallies, count_scores
from reportgen.errors import InputError
from reportgen.evaluation.groups import Group
from reportgen.evaluation.subjects import Pair, Ranking, Subject
from reportgen.models.in_engine import returned_scores, risk_in_engine
from reportgen.stats import ranking
from reportgen.stats.ranking import Difference
from reportgen.stats.types import Floats, Ints

log = logging.getLogger("reportgen")


@dataclass(frozen=True, eq=False)
class CountedPair(Pair):
    moves: Floats

    @cached_property
    def difference(self) -> Difference:
        assert isinstance(self.model, Ranking)
        gap = self.model.auc_and_variance[0] - self.versus.auc_and_variance[0]
        return ranking.difference_from_moves(gap, self.model.tally, self.moves)


@dataclass(frozen=True, eq=False, kw_only=True)
class CountedGroup(Group):
    """Its sample and scores are the census's: they say who has a score, and not which."""

    parts: Parts
    tallies: Tallies
    moves: dict[tuple[int, int], Floats]

    @cached_property
    def partitions(self) -> dict[str, dict[str, Ints]]:
        return self.parts.partitions

    def exposure(self, model: str) -> Floats | None:
        return None if super().exposure(model) is None else self._counts(model).exposure

    def _subject(self, model: str, *also: str) -> Subject:
        counts = self._counts(model, *also)
        scores = returned_scores(self.config.models[model], counts.score, self.scores[model].scale)
        return Ranking(counts.outcome, scores, counts.design, self.config, not self.by)

    def _pair(self, first: str, versus: str) -> Pair:
        pair = super()._pair(first, versus)
        if not self.sample.has_outcomes:
            return pair
        design = pair.model.design
        moves = self.moves.get((list(self.scores).index(versus), self._part), np.zeros((2, 3)))
        expected = design.weights if design.squares is None else design.squares
        self.parts.cases.remote.require_steady(
            bool(np.isclose(moves[:, 0].sum(), expected.sum(), rtol=1e-10, atol=0))
        )
        return CountedPair(pair.model, pair.versus, moves)

    def _counts(self, model: str, *also: str) -> Counts:
        models = list(self.scores)
        counts = self.tallies.of(models.index(model), self._part)
        bits = sum(2 ** models.index(each) for each in (model, *also))
        scored = counts.scored & bits == bits
        return counts if scored.all() else counts.take(scored)

    @property
    def _part(self) -> int:
        return self.parts.numbers[self.by, self.name] if self.by else WHOLE


def counted(whole: Group) -> CountedGroup:
    sample, config = whole.sample, whole.config
    log.info("Counting sample %s", sample.name)
    cases = Cases(sample, config)
    parts = Parts(cases, whole.partitions)
    scores = [
        risk_in_engine(config.models[name], cases, each) for name, each in whole.scores.items()
    ]
    try:
        found = count_scores(parts, scores)
    except TooMany:
        raise _too_many(cases) from None
    paired = len(scores) > 1 and sample.has_outcomes
    return CountedGroup(
        sample,
        whole.scores,
        config,
        whole.training,
        whole.strata,
        whole.with_immature,
        parts=parts,
        tallies=found,
        moves=count_moves(parts, scores) if paired else {},
    )


def _too_many(cases: Cases) -> InputError:
    models = cases.config.models
    digits = {n: m.rounded_to or math.inf for n, m in models.items() if not isinstance(m, Grade)}
    return InputError(
        f"the scores in {cases.remote.name} have so many distinct values that over "
        f"{tallies.MOST_COUNTS:,} counts would come back, which is the limit. Give each model "
        "with continuous scores `significant_digits`, such as 4, or use fewer strata. The report "
        "then says by how much the rounding can have moved the AUC.",
        ("models", max(digits, key=digits.__getitem__)) if digits else ("strata",),
    )
