"""A rating's grades before and after overrides, which are the subject of its metrics."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.analyses.overrides.result import OverrideCounts, OverridesResult
from reportgen.config.models import Grade
from reportgen.config.schema import Config
from reportgen.errors import Key
from reportgen.evaluation.calibration import Calibration
from reportgen.evaluation.groups import Group
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.stats.confusion import cell_counts
from reportgen.stats.design import Design
from reportgen.stats.disclosure import too_few_rows
from reportgen.stats.estimate import Estimate, Undefined
from reportgen.stats.influence import Difference, paired_difference
from reportgen.stats.ranking import linearised_auc
from reportgen.stats.tally import Tally, tally
from reportgen.stats.types import Bools, Floats, Ints

KEPT, OVERRIDDEN, _ = np.eye(3)  # the third cell is of the cases that are off the scale


@dataclass(frozen=True, eq=False)
class Overrides:
    """The arrays are over the cases that have a final grade. A grade is its place on the scale."""

    ranking: Ranking
    before: Ints  # the final grade, where the column is blank or off the scale
    after: Ints
    blank: Bools
    off_scale: Bools

    @classmethod
    def of(cls, group: Group, model: str, column: str) -> "Overrides":
        ranking = group.ranking(model)
        labels = group.sample.labels(column).take(group.scores[model].scored)
        given, blank = labels.places_in(ranking.grade_names), labels.codes < 0
        after = ranking.scores.scale.grade(ranking.scores.risk)
        return cls(ranking, np.where(given < 0, after, given), after, blank, (given < 0) & ~blank)

    @property
    def design(self) -> Design:
        return self.ranking.design

    @property
    def is_recorded(self) -> bool:
        """Whether any case has a grade before overrides. An empty column is no rate of zero."""
        return not (self.blank | self.off_scale).all()

    @cached_property
    def notches(self) -> Ints:
        return self.after - self.before

    @cached_property
    def overridden(self) -> Bools:
        return np.asarray(self.notches != 0)

    def cases(self, chosen: Bools) -> float:
        return float(self.design.cases[chosen].sum())

    def reveals_few(self, chosen: Bools) -> bool:
        """Return whether these cases, or the rest of the sample, are too few borrowers to show."""
        fewest = self.ranking.config.report.min_group
        return any(too_few_rows(self.design, each, fewest) for each in (chosen, ~chosen))

    def rate(self) -> Estimate:
        """Return the share of cases whose grade was overridden (ECB, 2019, section 2.5.2.2)."""
        cell = self.overridden + 2 * self.off_scale
        return cell_counts(cell, 3, self.design).rate(OVERRIDDEN, KEPT + OVERRIDDEN)

    def rate_by(self, exposure: Floats) -> float:
        at_stake = np.nan_to_num(exposure) * self.design.weights * ~self.off_scale
        if not at_stake.sum():
            raise Undefined("reason.no_exposure")
        return float(at_stake[self.overridden].sum() / at_stake.sum())

    def mean_notches(self) -> float:
        """Return the mean size of an override in grades, whichever its direction."""
        if not self.overridden.any():
            raise Undefined("reason.no_overrides")
        weights = self.design.weights[self.overridden]
        return float(np.average(abs(self.notches[self.overridden]), weights=weights))

    @cached_property
    def tally_before(self) -> Tally:
        return self._tally(self.before)

    @cached_property
    def gain(self) -> Difference:
        """The AUC of the final grades less that of the grades before overrides."""
        after, before = map(linearised_auc, (self._tally(self.after), self.tally_before))
        return paired_difference(after, before, self.design)

    @cached_property
    def pds_before(self) -> Floats:
        """Each case's PD had it kept the model's grade: the stated one, or that grade's mean."""
        scores, weights = self.ranking.scores, self.design.weights
        assert scores.scale.grades
        if stated := scores.scale.grades.pds:
            return np.array(stated)[self.before]
        grades = len(self.ranking.grade_names)
        sums, sizes = (np.bincount(self.after, weights * by, grades) for by in (scores.pds, 1))
        means: Floats = np.divide(sums, sizes, out=np.full(grades, np.nan), where=sizes > 0)
        return means[self.before]

    def _tally(self, grades: Ints) -> Tally:
        return tally(self.ranking.outcome == 1, grades * 1.0, self.design, keep_rows=True)


@dataclass(frozen=True, eq=False)
class Moved:
    """The upgraded cases, or the downgraded."""

    overrides: Overrides
    chosen: Bools

    @cached_property
    def ranking(self) -> Ranking:
        whole, rows = self.overrides.ranking, self.chosen
        scores, design = whole.scores.take(rows), whole.design.take(rows)
        return replace(whole, outcome=whole.outcome[rows], scores=scores, design=design)

    @cached_property
    def calibration(self) -> Calibration:
        return Calibration(self.ranking.forecast, self.ranking.config.asset_correlation or 0)

    def pd_before(self) -> float:
        pds = self.overrides.pds_before[self.chosen]
        if np.isnan(pds).any():
            raise Undefined("reason.grade_without_pd")
        return self.ranking.design.mean(pds)


def column_of(config: Config, model: str) -> str | None:
    spec = config.models[model]
    return spec.before_override if isinstance(spec, Grade) else None


def columns(config: Config) -> dict[str, Key]:
    named = {name: column_of(config, name) for name in config.models}
    return {column: ("models", name, "before_override") for name, column in named.items() if column}


def result(run: Run) -> OverridesResult:
    return OverridesResult(
        counts=[
            _counts(group, model, column)
            for group in run.samples.values()
            for model in group.scores
            if (column := column_of(run.config, model))
        ]
    )


def _counts(group: Group, model: str, column: str) -> OverrideCounts:
    each = Overrides.of(group, model, column)
    sizes = np.unique(each.notches[each.overridden]).tolist()
    return OverrideCounts(
        model=model,
        dataset=group.sample.name,
        column=column,
        blank=each.cases(each.blank),
        same=each.cases(~(each.blank | each.off_scale | each.overridden)),
        off_scale=each.cases(each.off_scale),
        by_notches={size: each.cases(each.notches == size) for size in sizes},
    )
