"""The rows that figures are computed for: a sample, or one of its strata or periods."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Protocol, TypeVar

import numpy as np

from reportgen.config.data import Period
from reportgen.config.schema import Config
from reportgen.data.sample import Sample
from reportgen.data.strata import Partition, periods_of, strata_of
from reportgen.evaluation.metric import Metric, measure_fields
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.subjects import CrossedScores, Pair, Subject
from reportgen.models.scores import Scores
from reportgen.results.figures import Figure, Groups, Message, message, withheld
from reportgen.stats.types import Bools, Floats, Ints

T = TypeVar("T")


class Backend(Protocol):
    """Where a sample's numbers come from: its rows in memory, or counts from a SQL engine."""

    def partitions(self, group: "Group") -> dict[str, dict[str, Ints]]:
        """Return the rows of each stratum and period that has any, by column and level."""

    def subject(self, group: "Group", model: str, *others: str) -> Subject:
        """Return a model's subject on the rows that it and the other models all score."""

    def pair(self, group: "Group", first: str, versus: str) -> Pair:
        """Return two models on the rows that both score."""

    def crossed(self, sample: "Group", floors: dict[str, Floats]) -> CrossedScores:
        """Return the first model's risks and a challenger's, if need be cut to these floors."""

    def rankings(
        self, whole: "Group", model: str, by: str, parts: dict[str, Ints]
    ) -> dict[str, Ranking]:
        """Return a model's ranking of each of these sets of rows, which the column `by` decides."""

    def repeated_keys(self, group: "Group") -> int:
        """Return how many of a clustered sample's rows repeat another's ID and any date."""

    def exposure(self, group: "Group", model: str, column: str) -> Floats | None:
        """Return the exposure of each row of the model's subject."""


@dataclass(frozen=True, eq=False)
class Group:
    """A sample, or one stratum or period of it, with every model's scores."""

    sample: Sample
    scores: dict[str, Scores]
    config: Config
    training: frozenset[str]  # the models that were developed on these rows
    strata: dict[str, Partition]  # of the sample's population, by column. The periods are last
    subject_type: type[Subject]
    backend: Backend
    with_immature: "Group | None" = None
    by: str = ""  # the column of a stratum or period, and empty for a whole sample
    name: str = ""

    @property
    def population(self) -> "Group":
        """The group including its immature rows, on which stability is measured."""
        return self.with_immature or self

    @property
    def has_outcomes(self) -> bool:
        return self.sample.has_outcomes

    @cached_property
    def subjects(self) -> dict[str, Subject]:
        return {model: self.backend.subject(self, model) for model in self.scores}

    @cached_property
    def pairs(self) -> dict[str, Pair]:
        """The first model paired with each challenger, by the challenger's name."""
        first, *challengers = self.scores
        return {versus: self.backend.pair(self, first, versus) for versus in challengers}

    @cached_property
    def partitions(self) -> dict[str, dict[str, Ints]]:
        return self.backend.partitions(self)

    def afresh(self) -> "Group":
        """Return the same group with nothing computed on it yet."""
        return replace(self, with_immature=self.with_immature and self.with_immature.afresh())

    def parts_of(self, by: str, name: str) -> list[str]:
        """Return the levels that were merged to make a stratum, the largest first."""
        return self.strata[by].parts.get(name, [name])

    def on_common_rows(self, model: str, *others: str) -> Subject:
        """Return a model's subject on the rows that the other models score too."""
        loses_rows = any((self.scores[model].scored & ~self.scores[o].scored).any() for o in others)
        return self.backend.subject(self, model, *others) if loses_rows else self.subjects[model]

    def ranking(self, model: str) -> Ranking:
        subject = self.subjects[model]
        assert isinstance(subject, Ranking)
        return subject

    def exposure(self, model: str) -> Floats | None:
        column = self.config.columns.exposure
        return self.backend.exposure(self, model, column) if column and self.has_outcomes else None

    def stratum(self, by: str, name: str) -> "Group":
        """Return one stratum or period. If all of its rows are immature, it has no outcomes."""
        wider = self.with_immature.stratum(by, name) if self.with_immature else None
        if wider and name not in self.partitions[by]:
            return wider
        rows = self.partitions[by][name]
        scores = {model: each.take(rows) for model, each in self.scores.items()}
        sample = self.sample.take(rows)
        return replace(self, sample=sample, scores=scores, with_immature=wider, by=by, name=name)

    def reason_to_withhold(self, subject: Subject) -> Message | None:
        """Return the reason that this group's figures cannot be given, or None if they can."""
        if not subject.design.rows:
            return message("reason.no_scores")
        fewest = self.config.report.min_group
        if self.by and subject.design.borrowers < fewest:
            return withheld(message("reason.fewer_than_min_group", min_group=fewest))
        return None

    def place(self, model: str, within: Groups = ()) -> dict[str, Any]:
        """Return the fields that identify a figure of this group. `within` adds further levels."""
        return {
            "model": model,
            "dataset": self.sample.name,
            "groups": (*within, (self.by, self.name)) if self.by else within,
            "training": model in self.training,
        }

    def figures(
        self,
        metrics: Iterable[Metric[T]],
        subject: T | None,
        model: str,
        reason: Message | None = None,
        within: Groups = (),
        **more: Any,
    ) -> Iterator[Figure]:
        """Yield a figure of this group for each metric. Given a `reason`, none has a value."""
        return figures(metrics, subject, self.place(model, within) | more, reason)


def figures(
    metrics: Iterable[Metric[T]], subject: T | None, place: dict[str, Any], reason: Message | None
) -> Iterator[Figure]:
    """Yield a figure for each metric, with the fields in `place`. A `reason` withholds them all."""
    for metric in metrics:
        if reason or subject is None:
            yield Figure(metric=metric.key, value=None, reason=reason, **place)
        else:
            yield Figure(metric=metric.key, **measure_fields(metric.compute, subject), **place)


def partitions_of(
    sample: Sample, scores: dict[str, Scores], config: Config, period: Period | None
) -> dict[str, Partition]:
    """Return the strata and periods, each large enough on the rows that every model scores."""
    population, dates = sample.population, config.columns.date
    among = measured_rows(sample, scores) if config.strata or dates else []
    found = {
        stratum.column: strata_of(population, stratum, ("strata", index), among)
        for index, stratum in enumerate(config.strata)
    }
    if dates and period:
        found[dates.column] = periods_of(population, dates.column, period, among)
    return found


def measured_rows(sample: Sample, scores: dict[str, Scores]) -> list[Bools]:
    """Return each set of a population's rows on which figures are computed."""
    among = [each.scored for each in scores.values()]
    if sample.with_immature:
        is_mature = np.arange(sample.population.design.rows) < sample.design.rows
        among += [scored & is_mature for scored in among]
    elif sample.has_outcomes:
        among += [rows for each in scores.values() for rows in each.telling_rows(sample.outcome)]
    return among


def grade_column(config: Config) -> str:
    """Return the name under which figures by grade are listed."""
    return apart_from_strata("grade", config)


def apart_from_strata(name: str, config: Config) -> str:
    """Return the name for a model's own groups, which is changed if a stratum has it."""
    taken = [each.column for each in (*config.strata, config.columns.date) if each]
    return f"model_{name}" if name in taken else name
