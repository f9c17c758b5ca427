"""Groups whose rows stay in an engine. Their subjects are filled from its counts."""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.config.models import Grade, Probability, Supplied
from reportgen.config.schema import Config
from reportgen.data.numbers import from_percent
from reportgen.data.sample import Sample
from reportgen.data.warehouse import features, tallies
from reportgen.data.warehouse.cases import Cases
from reportgen.data.warehouse.pairs import count_moves
from reportgen.data.warehouse.parts import WHOLE, Parts
from reportgen.data.warehouse.remote import TooMany
from reportgen.data.warehouse.tallies import Counts, Tallies, count_scores
from reportgen.data.warehouse.values import rounded
from reportgen.errors import InputError
from reportgen.evaluation.drift import feature_edges
from reportgen.evaluation.groups import Group
from reportgen.evaluation.subjects import Pair, Ranking, Subject
from reportgen.models.scores import Scores
from reportgen.stats import ranking
from reportgen.stats.ranking import Difference
from reportgen.stats.types import Floats

log = logging.getLogger("reportgen")


@dataclass(frozen=True, eq=False)
class CountedPair(Pair):
    moves: Floats

    @cached_property
    def difference(self) -> Difference:
        assert isinstance(self.model, Ranking) and isinstance(self.versus, Ranking)
        return ranking.difference_from_moves(self.model.tally, self.versus.tally, self.moves)


@dataclass(frozen=True, eq=False, kw_only=True)
class CountedGroup(Group):
    """Its sample and scores are the census's: they say who has a score, and not which."""

    parts: dict[tuple[str, str], int]
    tallies: Tallies
    moves: dict[tuple[int, int], Floats]

    def exposure(self, model: str) -> Floats | None:
        return None if super().exposure(model) is None else self._counts(model).exposure

    def _subject(self, model: str, *also: str) -> Subject:
        counts = self._counts(model, *also)
        spec, scale = self.config.models[model], self.scores[model].scale
        in_percent = isinstance(spec, Probability) and spec.unit == "percent"
        scores = Scores(from_percent(counts.score) if in_percent else counts.score, scale)
        return Ranking(counts.outcome, scores, counts.design, self.config)

    def _pair(self, first: str, versus: str) -> Pair:
        pair = super()._pair(first, versus)
        if not self.sample.has_outcomes:
            return pair
        design = pair.model.design
        moves = self.moves.get((list(self.scores).index(versus), self._part), np.zeros((2, 3)))
        expected = design.weights if design.squares is None else design.squares
        assert self.sample.source.remote
        self.sample.source.remote.require_steady(
            bool(np.isclose(moves[:, 0].sum(), expected.sum(), rtol=1e-10, atol=0))
        )
        return CountedPair(pair.model, pair.versus, moves)

    def _counts(self, model: str, *also: str) -> Counts:
        models = list(self.scores)
        counts = self.tallies.of(models.index(model), self._part)
        bits = sum(2 ** models.index(each) for each in (model, *also))
        return counts.take(counts.scored & bits == bits)

    @property
    def _part(self) -> int:
        return self.parts[self.by, self.name] if self.by else WHOLE


def counted(whole: Group) -> CountedGroup:
    sample, config = whole.sample, whole.config
    log.info("Counting sample %s", sample.name)
    cases = Cases(sample, config)
    parts = Parts(cases, whole.partitions)
    scores = [_risk(cases, name, each) for name, each in whole.scores.items()]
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
        whole.period,
        parts=parts.numbers,
        tallies=found,
        moves=count_moves(parts, scores) if paired else {},
    )


def _risk(cases: Cases, model: str, scores: Scores) -> Any:
    spec = cases.config.models[model]
    assert isinstance(spec, Supplied)
    if isinstance(spec, Grade):
        key = cases.census.keys[spec.column]
        return cases.census.coded(spec.column, key, cases.sample.rows, scores.risk)
    number = cases.census.columns[spec.inputs[0]].number
    if spec.significant_digits:
        number = rounded(number, spec.significant_digits)
    return number if scores.scale.sign > 0 else -number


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


def feature_samples(
    names: Sequence[str], samples: list[Sample], reference: Sample, config: Config
) -> dict[str, list[Sample]]:
    """For each feature, the samples, with the counts of that feature in place of a census."""
    if reference.source.census:
        numeric = features.around_quantiles(Cases(reference, config), names, config.drift_bins)
    else:
        numeric = {name: reference for name in names if reference.is_numeric(name)}
    edges = {n: feature_edges(n, numeric[n], config).exact if n in numeric else None for n in names}

    def of(sample: Sample) -> dict[str, Sample]:
        if not sample.source.census:
            return dict.fromkeys(names, sample)
        known = numeric if sample is reference else {}
        rest = {name: ends for name, ends in edges.items() if name not in known}
        return known | features.in_bins(Cases(sample, config), rest)

    found = list(map(of, samples))
    return {name: [each[name] for each in found] for name in names}
