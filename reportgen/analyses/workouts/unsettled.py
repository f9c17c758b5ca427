"""Whether so many of a group's workouts are open that its closed ones may flatter it."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from reportgen.analyses.workouts.compute import Workouts
from reportgen.analyses.workouts.findings import MANY_OPEN
from reportgen.data.dates import months_in
from reportgen.data.source import Source
from reportgen.evaluation.groups import Group
from reportgen.evaluation.run import Run
from reportgen.outcomes.amount.reading import readable_amounts
from reportgen.outcomes.amount.settings import AmountTarget, EstimateModel
from reportgen.stats.types import Floats, Ints

MONTHS = {"month": 1, "quarter": 3, "year": 12}


def are_many_open(run: Run, sample: Group, rows: Ints, column: str) -> bool:
    """Return whether many are open in the levels of a column that these closed rows have.

    With no column, that is in the whole dataset.
    """
    found = run.once(_by_level).get((sample.sample.name, column))
    return found is not None and found.are_many_open(rows)


@dataclass(frozen=True, eq=False)
class _ByLevel:
    """A dataset's workouts in each level of a column: by count, and then by any exposure."""

    level_of: Callable[[Ints], Ints]  # of rows of the source
    total: list[Floats]
    open: list[Floats]

    @classmethod
    def of(cls, workouts: Workouts, level_of: Callable[[Ints], Ints]) -> "_ByLevel":
        closed, still_open, config = workouts.closed, workouts.open, workouts.config
        level = level_of(np.append(closed.rows, still_open.rows))
        is_open = np.arange(len(level)) >= closed.design.rows
        sizes = [np.append(closed.design.weights, still_open.design.weights)]
        if config.columns.exposure and not AmountTarget.of(config).parts:
            sizes.append(sizes[0] * np.append(closed.outcome["exposure"], workouts.exposures))
        return cls(
            level_of,
            total=[np.bincount(level, each).astype(float) for each in sizes],
            open=[np.bincount(level, each * is_open).astype(float) for each in sizes],
        )

    def are_many_open(self, rows: Ints) -> bool:
        levels = np.unique(self.level_of(rows))
        return any(
            part[levels].any() and part[levels].sum() / whole[levels].sum() >= MANY_OPEN
            for part, whole in zip(self.open, self.total, strict=True)
        )


def _by_level(run: Run) -> dict[tuple[str, str], _ByLevel]:
    """Return the counts by sample and column, for the samples whose dataset has open workouts."""
    pools = (EstimateModel.of(run.config, model.name).pool for model in run.models)
    columns, found = {"", *filter(None, pools)}, {}
    for name, sample in run.samples.items():
        workouts = Workouts.in_dataset_of(run, sample)
        if not (sample.has_outcomes and workouts.open.design.rows):
            continue
        for column in {*columns, *sample.strata}:
            level_of = partial(_levels, run, workouts.closed.source, column)
            found[name, column] = _ByLevel.of(workouts, level_of)
    return found


def _levels(run: Run, source: Source, column: str, rows: Ints) -> Ints:
    """Return each row's period, band or label, before any is merged. A missing one is 0."""
    dates, period = run.config.columns.date, run.data.period
    if not column:
        return np.zeros(len(rows), int)
    if dates and period and column == dates.column:
        return months_in(source, column, rows) // MONTHS[period] + 1
    if edges := next((each.edges for each in run.config.strata if each.column == column), None):
        values = readable_amounts(source, column, rows)
        return np.where(np.isnan(values), 0, np.searchsorted(edges, values, side="right") + 1)
    return np.asarray(source.labels(column).codes[rows].astype(int) + 1)
