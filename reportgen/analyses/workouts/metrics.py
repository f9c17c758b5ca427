"""The metrics of open workouts."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from reportgen.analyses.workouts.compute import Outlook, Workouts
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.run import Run
from reportgen.outcomes.amount import in_own_unit
from reportgen.outcomes.amount.settings import AmountTarget
from reportgen.results.figures import Figure, Message, message, revealing_too_few
from reportgen.stats.design import Design

HOW_MANY: list[Metric[Workouts]] = [
    Metric("open_workouts", "count", "lower", lambda w: w.open.design.size),
    Metric("open_share", "percent", "lower", Workouts.share),
]
BY_EXPOSURE = Metric("open_share_weighted", "percent", "lower", Workouts.share_of_exposure)
AGE = Metric("open_months", "expected", "lower", Workouts.months_in_default)
OUTLOOK: list[Metric[Outlook]] = [
    Metric("mean_estimated_with_open", "amount", "lower", Outlook.mean_estimated),
    Metric("open_break_even", "amount", "higher", Outlook.break_even),
]
# Only a loss rate has a worst case.
SCENARIOS: list[Metric[Outlook]] = [
    Metric("mean_if_no_more_recovered", "percent", "lower", Outlook.mean_if_no_more_recovered),
    Metric("mean_if_open_all_lost", "percent", "lower", Outlook.mean_if_all_lost),
]
ALL: list[Metric[Any]] = [*HOW_MANY, BY_EXPOSURE, AGE, *in_own_unit(OUTLOOK)]
ALL += [replace(each, only_for="lgd") for each in SCENARIOS]


def figures(run: Run, sample: Group, model: str) -> Iterator[Figure]:
    if not (workouts := Workouts.of(run, sample)):
        return
    config, design = run.config, workouts.open.design
    yield from sample.figures(HOW_MANY, workouts, model)
    if config.columns.exposure and not AmountTarget.of(config).parts:
        reason = _too_few(run, design.take(workouts.exposures > 0))
        yield from sample.figures([BY_EXPOSURE], workouts, model, reason)
    none_open = None if design.rows else message("reason.no_open_workout")
    if config.columns.date and config.report.as_of:
        yield from sample.figures([AGE], workouts, model, none_open)
    outlook = Outlook.of(run, sample, model, workouts)
    metrics = OUTLOOK + SCENARIOS if run.kind.key == "lgd" else OUTLOOK
    yield from sample.figures(metrics, outlook, model, none_open or _too_few(run, outlook.design))


def _too_few(run: Run, design: Design) -> Message | None:
    fewest = run.config.report.min_group
    is_few = 0 < design.borrowers < fewest
    return revealing_too_few(fewest) if is_few else None
