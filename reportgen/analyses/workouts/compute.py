"""A dataset's open workouts beside its closed ones, which are the subject of the metrics."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.analyses.workouts.result import DefaultYear, WorkoutsResult
from reportgen.config.schema import Config
from reportgen.data.dataset import ExcludedCases
from reportgen.data.dates import month_of, months_in
from reportgen.data.sample import Sample
from reportgen.data.source_column import Labels
from reportgen.data.strata import partition
from reportgen.evaluation.groups import Group
from reportgen.evaluation.run import Run
from reportgen.outcomes.amount.reading import readable_amounts
from reportgen.outcomes.amount.settings import AmountTarget, EstimateModel
from reportgen.outcomes.amount.subject import amounts_of
from reportgen.stats.design import Design
from reportgen.stats.disclosure import too_few_rows
from reportgen.stats.estimate import Undefined
from reportgen.stats.types import Floats


@dataclass(frozen=True, eq=False)
class Workouts:
    config: Config
    closed: Sample  # the whole dataset, before any split
    open: ExcludedCases

    @classmethod
    def of(cls, run: Run, sample: Group) -> "Workouts | None":
        """Return those of a sample's dataset. Under a split they go with the main sample."""
        if not sample.has_outcomes or (run.config.split and sample.sample is not run.data.main):
            return None
        return cls.in_dataset_of(run, sample)

    @classmethod
    def in_dataset_of(cls, run: Run, sample: Group) -> "Workouts":
        dataset = run.data.dataset_of(sample.sample)
        nobody = ExcludedCases(Design(0), None, np.zeros(0, int))
        return cls(run.config, dataset.sample, dataset.set_aside.get("open_workout", nobody))

    def share(self) -> float:
        still_open = float(self.open.design.weights.sum())
        return still_open / (still_open + float(self.closed.design.weights.sum()))

    @cached_property
    def exposures(self) -> Floats:
        """Each open workout's exposure, which is 0 where it is missing."""
        column = self.config.columns.exposure
        assert column
        return np.fmax(readable_amounts(self.closed.source, column, self.open.rows), 0)

    def share_of_exposure(self) -> float:
        still_open = float(self.open.design.weights @ self.exposures)
        total = still_open + float(self.closed.design.weights @ self.closed.outcome["exposure"])
        if not total or (self.open.design.rows and not still_open):
            raise Undefined("reason.no_exposure")
        return still_open / total

    def months_in_default(self) -> float:
        """Return the mean time from an open workout's date to the report's."""
        dates, as_of = self.config.columns.date, self.config.report.as_of
        assert dates and as_of
        months = months_in(self.closed.source, dates.column, self.open.rows)
        if not (design := self.open.design.take(months >= 0)).weights.sum():
            raise Undefined("reason.no_cases")
        return design.mean(month_of(as_of) - months[months >= 0] * 1.0)

    def by_year(self) -> list[DefaultYear]:
        if not (dates := self.config.columns.date):
            return []
        rows = np.append(self.closed.rows, self.open.rows)
        is_open = np.arange(len(rows)) >= self.closed.design.rows
        year = months_in(self.closed.source, dates.column, rows) // 12
        known = np.unique(year[year >= 0])
        years = Labels(np.where(year < 0, -1, np.searchsorted(known, year)), tuple(map(str, known)))
        cases = np.append(self.closed.design.cases, self.open.design.cases)
        weights = np.append(self.closed.design.weights, self.open.design.weights)
        everyone = replace(self.closed, rows=rows, design=Design(len(rows), cases))
        groups = partition(years, everyone, ordered=True).groups
        closed, still_open = groups.sizes(cases * ~is_open), groups.sizes(cases * is_open)
        shares = groups.sizes(weights * is_open) / groups.sizes(weights)
        return [
            DefaultYear(name=name, closed=closed[k], open=still_open[k], open_share=shares[k])
            for k, name in enumerate(groups.levels)
        ]


@dataclass(frozen=True, eq=False)
class Outlook:
    """The cases that one model estimates: the sums of the closed, and the open row by row."""

    closed: float  # their weight
    closed_realised: float
    closed_estimated: float
    design: Design
    estimated: Floats
    so_far: Floats  # the loss if nothing more is recovered

    @classmethod
    def of(cls, run: Run, sample: Group, model: str, workouts: Workouts) -> "Outlook":
        samples = run.samples.values() if run.config.split else [sample]
        parts = [amounts_of(each, model) for each in samples if each.has_outcomes]
        closed = sum(float(each.design.weights.sum()) for each in parts)
        realised = sum(float(each.design.weights @ each.realised) for each in parts)
        expected = sum(float(each.design.weights @ each.scores.risk) for each in parts)
        target, spec = AmountTarget.of(run.config), EstimateModel.of(run.config, model)
        source, rows = workouts.closed.source, workouts.open.rows
        estimated = readable_amounts(source, spec.column, rows, spec.unit)
        scored = ~np.isnan(estimated)
        design = workouts.open.design.take(scored)
        so_far: Floats = np.ones(design.rows)
        if target.amount:
            recorded = readable_amounts(source, target.amount, rows[scored], target.unit)
            recorded = np.where(np.isnan(recorded), 1, recorded)
            # If only a few have recovered anything, the two scenarios would give those few away.
            if not too_few_rows(design, recorded != 1, run.config.report.min_group):
                so_far = recorded
        return cls(closed, realised, expected, design, estimated[scored], so_far)

    def _mean(self, closed_sum: float, of_open: Floats) -> float:
        weights = self.design.weights
        return (closed_sum + float(weights @ of_open)) / (self.closed + float(weights.sum()))

    def mean_estimated(self) -> float:
        return self._mean(self.closed_estimated, self.estimated)

    def mean_if_no_more_recovered(self) -> float:
        return self._mean(self.closed_realised, self.so_far)

    def mean_if_all_lost(self) -> float:
        return self._mean(self.closed_realised, np.ones(self.design.rows))

    def break_even(self) -> float:
        """Return the mean result of the open workouts at which the estimates would just suffice."""
        if not (weight := float(self.design.weights.sum())):
            raise Undefined("reason.no_cases")
        spare = self.closed_estimated - self.closed_realised
        return self.design.mean(self.estimated) + spare / weight


def result(run: Run) -> WorkoutsResult:
    found = {name: Workouts.of(run, sample) for name, sample in run.samples.items()}
    return WorkoutsResult(years={name: each.by_year() for name, each in found.items() if each})
