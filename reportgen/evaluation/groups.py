"""The rows that figures are computed for: a sample, a stratum or a period."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.config.data import Period
from reportgen.config.schema import Config
from reportgen.data.sample import Sample
from reportgen.data.strata import Partition, periods_of, strata_of
from reportgen.evaluation.backtests import Calibration, Grading
from reportgen.evaluation.subjects import Pair, Ranking, Subject, subject_of
from reportgen.models.scores import Scores
from reportgen.stats.types import Floats, Ints


@dataclass(frozen=True, eq=False)
class Group:
    """A sample, or one stratum of it, with every model's scores."""

    sample: Sample
    scores: dict[str, Scores]
    config: Config
    training: frozenset[str]  # the models for which these are training figures
    strata: dict[str, Partition]  # of the sample's population, by column. The periods are last
    with_immature: "Group | None" = None
    by: str = ""
    name: str = ""

    @property
    def population(self) -> "Group":
        """The rows that count for stability."""
        return self.with_immature or self

    @cached_property
    def subjects(self) -> dict[str, Subject]:
        return {model: self._subject(model) for model in self.scores}

    @cached_property
    def pairs(self) -> dict[str, Pair]:
        """The first model beside each challenger."""
        first, *challengers = self.scores
        return {challenger: self._pair(first, challenger) for challenger in challengers}

    @cached_property
    def partitions(self) -> dict[str, dict[str, Ints]]:
        """The rows of each stratum and period that holds any, by column."""
        own = slice(self.sample.design.rows)  # which come first in the population
        labels = {by: each.groups.take(own).present() for by, each in self.strata.items()}
        return {
            by: dict(zip(each.levels, each.members(), strict=True)) for by, each in labels.items()
        }

    def parts_of(self, by: str, name: str) -> list[str]:
        """The levels that a stratum stands for, the largest first."""
        return self.strata[by].parts.get(name, [name])

    def on_common_rows(self, model: str, *others: str) -> Subject:
        """A model on the rows that it scores, and these others too."""
        loses_rows = any((self.scores[model].scored & ~self.scores[o].scored).any() for o in others)
        return self._subject(model, *others) if loses_rows else self.subjects[model]

    def ranking(self, model: str) -> Ranking:
        subject = self.subjects[model]
        assert isinstance(subject, Ranking)
        return subject

    def calibration(self, model: str) -> Calibration | None:
        if not self.scores[model].scale.has_pd:
            return None
        own_fit = model in self.training and self.config.models[model].type == "logistic"
        return Calibration.of(self.ranking(model), own_fit and not self.by)

    def grading(self, model: str) -> Grading | None:
        grades = self.scores[model].scale.grades
        return Grading(self.ranking(model), grades, self.exposure(model)) if grades else None

    def exposure(self, model: str) -> Floats | None:
        if (column := self.config.columns.exposure) is None or not self.sample.has_outcomes:
            return None
        exposure = self.sample.numbers(column)
        if (negative := exposure < 0).any():
            remedy = "An exposure is 0 or more. Set credit balances to 0 in the export."
            self.sample.source.refuse(column, self.sample.rows[negative], "is negative", remedy)
        return exposure[self.scores[model].scored]

    def stratum(self, by: str, name: str) -> "Group":
        """One that holds only immature rows is made of those, and has no outcomes."""
        young = self.with_immature.stratum(by, name) if self.with_immature else None
        if young and name not in self.partitions[by]:
            return young
        rows = self.partitions[by][name]
        scores = {model: each.take(rows) for model, each in self.scores.items()}
        sample = self.sample.take(rows)
        return replace(self, sample=sample, scores=scores, with_immature=young, by=by, name=name)

    def keys(self, model: str) -> dict[str, Any]:
        where = {"dataset": self.sample.name, "by": self.by, "group": self.name}
        return where | {"model": model, "training": model in self.training}

    def withheld(self, subject: Subject) -> str:
        if not subject.design.rows:
            return "no case has a score"
        fewest = self.config.report.min_group
        tiny = self.by and subject.design.borrowers < fewest
        return f"withheld: fewer than {fewest} cases" if tiny else ""

    def _subject(self, model: str, *also: str) -> Subject:
        sample, scores = self.sample, self.scores[model]
        rows = np.logical_and.reduce([self.scores[each].scored for each in (model, *also)])
        return subject_of(sample.outcome, scores, sample.design, self.config, rows, not self.by)

    def _pair(self, first: str, versus: str) -> Pair:
        return Pair(self.on_common_rows(first, versus), self.on_common_rows(versus, first))


def partitions_of(
    sample: Sample, scores: dict[str, Scores], config: Config, period: Period | None
) -> dict[str, Partition]:
    """Groups that are large enough on the rows that each model scores, judged or not."""
    population, dates = sample.population, config.columns.date
    among = [each.scored for each in scores.values()] if config.strata or dates else []
    if sample.with_immature:
        judged = np.arange(population.design.rows) < sample.design.rows
        among += [scored & judged for scored in among]
    found = {
        stratum.column: strata_of(population, stratum, ("strata", index), among)
        for index, stratum in enumerate(config.strata)
    }
    if dates and period:
        found[dates.column] = periods_of(population, dates.column, period, among)
    return found


def grade_column(config: Config) -> str:
    """What figures by grade are listed under, unless a column of strata has that name."""
    taken = [each.column for each in (*config.strata, config.columns.date) if each]
    return "model_grade" if "grade" in taken else "grade"
