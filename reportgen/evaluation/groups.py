"""The rows that figures are computed for: a sample, a stratum or a period."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.config.data import Period
from reportgen.config.schema import Config
from reportgen.data.sample import Sample
from reportgen.data.strata import periods_of, strata_of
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
    period: Period | None
    by: str = ""
    name: str = ""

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
        """The rows of each stratum and period, by column."""
        sample, dates = self.sample, self.config.columns.date
        labels = {
            s.column: strata_of(sample, s, ("strata", i), self.config.report.min_group)
            for i, s in enumerate(self.config.strata)
        }
        if dates and self.period:
            labels[dates.column] = periods_of(sample, dates.column, self.period)
        return {
            by: dict(zip(each.levels, each.members(), strict=True)) for by, each in labels.items()
        }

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
        rows = self.partitions[by][name]
        scores = {model: each.take(rows) for model, each in self.scores.items()}
        return replace(self, sample=self.sample.take(rows), scores=scores, by=by, name=name)

    def keys(self, model: str) -> dict[str, Any]:
        where = {"dataset": self.sample.name, "by": self.by, "group": self.name}
        return where | {"model": model, "training": model in self.training}

    def withheld(self, subject: Subject) -> str:
        if not subject.design.rows:
            return "no case has a score"
        fewest = self.config.report.min_group
        tiny = self.by and subject.design.people < fewest
        return f"withheld: fewer than {fewest} cases" if tiny else ""

    def _subject(self, model: str, *also: str) -> Subject:
        """A model on the rows that it scores, and these others too."""
        sample = self.sample
        rows = np.logical_and.reduce([self.scores[each].scored for each in (model, *also)])
        return subject_of(sample.outcome, self.scores[model], sample.design, self.config, rows)

    def _pair(self, first: str, versus: str) -> Pair:
        def beside(model: str, other: str) -> Subject:
            loses_rows = (self.scores[model].scored & ~self.scores[other].scored).any()
            return self._subject(model, other) if loses_rows else self.subjects[model]

        return Pair(beside(first, versus), beside(versus, first))


def grade_column(config: Config) -> str:
    """What figures by grade are listed under, unless a column of strata has that name."""
    taken = [each.column for each in (*config.strata, config.columns.date) if each]
    return "model_grade" if "grade" in taken else "grade"
