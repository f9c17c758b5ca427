"""Counts how the snapshots of each dataset became the cases that were tested."""

import numpy as np

from reportgen.analyses.data.result import FollowUp
from reportgen.data.dataset import LoadedDataset
from reportgen.data.in_default import with_a_pd_of_one
from reportgen.data.snapshots import calendar_of
from reportgen.data.source import Source
from reportgen.data.weights import design_of
from reportgen.data.window import window_of
from reportgen.evaluation.run import Run
from reportgen.stats.types import Bools, Ints


def follow_up(run: Run, dataset: LoadedDataset) -> FollowUp:
    config, sample, source = run.config, dataset.sample, dataset.sample.source
    calendar, tested = calendar_of(source, config), _scored_rows(run, dataset)
    leavers: int | None = None
    if sample.has_outcomes and config.target.has_window:
        gone = tested[window_of(source, config).leaves[tested]]
        weight = None if source.repeats is None else source.repeats[gone] * 1.0
        is_shown = design_of(config, source, gone, weight).has_borrowers(config.report.min_group)
        leavers = source.count(gone) if is_shown or not len(gone) else None
    blank = np.logical_and.reduce([_blank(source, each) for each in config.target.event_columns])
    certain = with_a_pd_of_one(config, {sample.name: (source, tested)})[sample.name]
    return FollowUp(
        dataset=sample.name,
        has_outcomes=sample.has_outcomes,
        observed_to=calendar.observed_to,
        last_mature_day=dataset.last_mature_day,
        latest_sizes=[*calendar.sizes.values()][-2:] if calendar.is_monthly else [],
        tested=source.count(tested),
        leavers=leavers,
        blank_events=source.count(np.flatnonzero(blank)),
        pds_of_one=max((source.count(each.rows) for each in certain), default=0),
    )


def _scored_rows(run: Run, dataset: LoadedDataset) -> Ints:
    """Return the rows in use that the first model scores, in all the samples of a split."""
    scored = np.zeros(dataset.sample.source.rows, bool)
    for name, group in run.samples.items():
        is_its_own = group.has_outcomes if run.config.split else name == dataset.sample.name
        if is_its_own and dataset.rows_used:
            scored[group.sample.rows[group.scores[run.models[0].name].scored]] = True
    return np.flatnonzero(scored)


def _blank(source: Source, column: str) -> Bools:
    cells = source.columns[column]
    return np.isnan(cells.numbers[0]) if cells.holds_numbers else cells.labels.codes < 0
