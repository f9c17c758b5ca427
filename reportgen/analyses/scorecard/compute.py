"""A scorecard's bins and points on each sample."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.analyses.scorecard.production import BothScores
from reportgen.analyses.scorecard.result import (
    Card,
    CardOnSample,
    InNoBin,
    Points,
    ScorecardResult,
)
from reportgen.config.models import Scorecard
from reportgen.config.schema import Config
from reportgen.data.sample import Sample
from reportgen.errors import Key
from reportgen.evaluation.bins import bins_of
from reportgen.evaluation.run import Run
from reportgen.models.scorecard import NO_VALUE, OTHER_VALUE, bin_of_rows
from reportgen.models.scores import Scores
from reportgen.stats.design import Design
from reportgen.stats.influence import linearised_mean
from reportgen.stats.types import Bools, Floats, Ints

MAX_LABELS = 3  # to name


@dataclass(frozen=True, eq=False)
class Applied:
    """A scorecard on a sample's population, which includes its immature rows."""

    card: Scorecard
    sample: Sample
    scores: Scores

    @cached_property
    def bins(self) -> list[Ints]:
        return [bin_of_rows(each, self.sample) for each in self.card.points.characteristics]

    @cached_property
    def scored(self) -> Bools:
        return self.scores.scored

    @cached_property
    def scored_design(self) -> Design:
        return self.sample.take(self.scored).design

    @cached_property
    def mean_points(self) -> dict[str, tuple[float, float]]:
        """The mean and its variance: of the score, under "", and of each feature's points."""
        design, scale = self.scored_design, self.scores.scale

        def mean_of(points: Floats) -> tuple[float, float]:
            mean = linearised_mean(points, design)
            return mean.value, design.variance(mean.influence)

        means = {"": mean_of(scale.shown(self.scores.risk[self.scored]))}
        for each, bins in zip(self.card.points.characteristics, self.bins, strict=True):
            means[each.feature] = mean_of(np.array(each.points)[bins[self.scored]])
        return means

    @cached_property
    def with_production(self) -> BothScores | None:
        """The rows that have a production score too, if there are any."""
        source, column = self.sample.source, self.card.column
        if column is None or column not in source.columns:
            return None
        production = source.numbers_and_strays(column, self.sample.rows)[0]
        if not (both := self.scored & ~np.isnan(production)).any():
            return None
        sample, scores, bins = self.sample.take(both), self.scores.take(both), self.bins
        return BothScores(self.card, sample, scores, [b[both] for b in bins], production[both])


def columns(config: Config) -> dict[str, Key]:
    cards = config.scorecards.items()
    return {card.column: ("models", name, "column") for name, card in cards if card.column}


def applied_cards(run: Run) -> dict[tuple[str, str], Applied]:
    """Return each scorecard on each sample, by their names. Share them through `run.once`."""
    return {
        (model, name): Applied(card, group.population.sample, group.population.scores[model])
        for model, card in run.config.scorecards.items()
        for name, group in run.samples.items()
    }


def result(run: Run) -> ScorecardResult:
    return ScorecardResult(
        cards=[_card(model, card) for model, card in run.config.scorecards.items()],
        samples=[_on_sample(model, each) for (model, _), each in run.once(applied_cards).items()],
    )


def _card(model: str, card: Scorecard) -> Card:
    table = [
        Points(feature=each.feature, bins=bins_of(each), points=list(each.points))
        for each in card.points.characteristics
    ]
    return Card(
        model=model, base=card.base, closed=card.closed, column=card.column, characteristics=table
    )


def _on_sample(model: str, applied: Applied) -> CardOnSample:
    design, weights = applied.sample.design, applied.scored_design.weights
    both = applied.with_production
    shares = [
        (np.bincount(bins[applied.scored], weights, len(each.points)) / weights.sum()).tolist()
        for each, bins in zip(applied.card.points.characteristics, applied.bins, strict=True)
    ]
    return CardOnSample(
        model=model,
        dataset=applied.sample.name,
        size=design.size,
        unscored=float(design.cases @ ~applied.scored),
        shares=shares,
        in_no_bin=list(_in_no_bin(applied)),
        **(both.explanation() if both and both.differs.any() else {}),
    )


def _in_no_bin(applied: Applied) -> Iterator[InNoBin]:
    sample = applied.sample
    for each, bins in zip(applied.card.points.characteristics, applied.bins, strict=True):
        missing, others = (
            float(sample.design.cases @ (bins == k)) for k in (NO_VALUE, OTHER_VALUE)
        )
        if missing or others:
            labels = (
                _shared_labels(sample.take(bins == OTHER_VALUE), each.feature) if others else []
            )
            yield InNoBin(feature=each.feature, missing=missing, others=others, labels=labels)


def _shared_labels(sample: Sample, feature: str) -> list[str]:
    """Return the commonest values, except any so rare that it may be a name."""
    labels = sample.source.columns[feature].take(sample.rows).labels
    commonest = np.argsort(-labels.sizes(sample.design.cases), kind="stable")[:MAX_LABELS].tolist()
    borrowers = {k: sample.design.take(labels.codes == k).borrowers for k in commonest}
    return [labels.levels[k][:40] for k in commonest if borrowers[k] >= sample.min_group]
