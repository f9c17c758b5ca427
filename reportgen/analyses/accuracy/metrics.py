"""The metrics of an amount's level and errors, by count and by exposure."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from reportgen.analyses.workouts.unsettled import are_many_open
from reportgen.data.source_column import Labels
from reportgen.document.significance import MATERIAL_SHORTFALL
from reportgen.evaluation.groups import Group
from reportgen.evaluation.loop import CASES
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.run import Run
from reportgen.outcomes.amount import RATIOS, in_own_unit, weighted
from reportgen.outcomes.amount.reading import FAR_OUT
from reportgen.outcomes.amount.settings import AmountTarget, EstimateModel
from reportgen.outcomes.amount.subject import Amounts, amounts_of, class_column, has_exposure
from reportgen.results.figures import (
    Figure,
    Groups,
    Measure,
    barring_a_pass,
    message,
    revealing_too_few,
)
from reportgen.stats.amounts import Accuracy
from reportgen.stats.types import Bools

LEVEL: list[Metric[Accuracy]] = [
    Metric("mean_realised", "amount", "lower", Accuracy.mean_realised),
    Metric("mean_estimated", "amount", "lower", Accuracy.mean_estimated),
    Metric("bias", "amount", "lower", lambda a: a.bias.estimate()),
    Metric("observed_over_expected", "ratio", 1, Accuracy.ratio),
    Metric("t_test_p", "p", "higher", lambda a: a.bias.above_zero_p()),
    Metric("cautious_t_test_p", "p", "higher", Accuracy.cautious_p),
]
ERRORS: list[Metric[Accuracy]] = [
    Metric("loss_shortfall", "percent", "lower", Accuracy.shortfall),
    Metric("mae", "amount", "lower", Accuracy.mae),
    Metric("rmse", "amount", "lower", Accuracy.rmse),
    Metric("r2", "index", "higher", Accuracy.r2),
]
FLATTERED = {each.key for each in LEVEL} - {"mean_estimated"} | {"loss_shortfall"}
EXPOSURE: Metric[Accuracy] = Metric(
    "n_weighted", "amount", "higher", lambda a: float(a.design.weights.sum())
)
OUTSIDE: list[Metric[Amounts]] = [
    Metric("below_zero", "count", "lower", lambda a: _count(a, a.realised < 0)),
    Metric("above_one", "count", "lower", lambda a: _count(a, a.realised > 1)),
]
ALL: list[Metric[Any]] = [
    # Quick workouts lose less, so the LGD of a recent period is flattered.
    replace(in_own_unit(LEVEL)[0], only_for="lgd", needs="mature_outcomes"),
    *in_own_unit([*LEVEL, *ERRORS, *weighted(LEVEL + ERRORS)]),
    EXPOSURE,
    *(replace(each, only_for=kind) for kind in RATIOS for each in OUTSIDE),
]


def group_figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    if group.has_outcomes:
        is_unsettled = are_many_open(run, group, group.sample.rows, group.by)
        yield from _both_ways(group, model, amounts_of(group, model), LEVEL + ERRORS, is_unsettled)


def sample_figures(run: Run, sample: Group, model: str) -> Iterator[Figure]:
    """Yield the count of values outside 0 to 1, and the level of each pool or segment."""
    if not sample.has_outcomes:
        return
    amounts = amounts_of(sample, model)
    if AmountTarget.of(run.config).is_ratio:
        yield from sample.figures(OUTSIDE, amounts, model)
    classes = Labels(amounts.merged_class, tuple(amounts.merged_classes))
    scored = sample.sample.rows[sample.scores[model].scored]
    has_pools = amounts.scores.classes.scheme == "pool"
    pool = EstimateModel.of(run.config, model).pool if has_pools else None
    for name, rows in zip(classes.levels, classes.members(), strict=True):
        part, within = amounts.part(rows), ((class_column(amounts), name),)
        yield from sample.figures([CASES], part, model, within=within)
        is_unsettled = are_many_open(run, sample, scored[rows], pool or "")
        yield from _both_ways(sample, model, part, LEVEL, is_unsettled, within)


def _count(amounts: Amounts, chosen: Bools) -> Measure | float:
    if (count := amounts.count(chosen)) is None:
        return Measure(value=None, reason=revealing_too_few(amounts.config.report.min_group))
    return count


def _both_ways(
    group: Group,
    model: str,
    amounts: Amounts,
    metrics: Sequence[Metric[Accuracy]],
    is_unsettled: bool,
    within: Groups = (),
) -> list[Figure]:
    reason = group.reason_to_withhold(amounts)
    found = list(group.figures(metrics, amounts.accuracy, model, reason, within))
    if has_exposure(group.config):
        by_exposure = replace(amounts.accuracy, design=amounts.by_exposure)
        reason = reason or amounts.reason_not_to_weight
        found += group.figures([EXPOSURE, *weighted(metrics)], by_exposure, model, reason, within)
    doubt = "swamped" if _is_swamped(amounts) else "unsettled" if is_unsettled else None
    return [_barred_from_passing(figure, doubt) for figure in found] if doubt else found


def _is_swamped(amounts: Amounts) -> bool:
    """A total loss in a safe pool is plausible, and so is a small error on a very large loan."""
    is_ratio = AmountTarget.of(amounts.config).is_ratio
    scale = 1 if is_ratio else np.minimum(abs(amounts.realised), abs(amounts.scores.risk))
    return amounts.accuracy.is_swamped(FAR_OUT * scale, MATERIAL_SHORTFALL)


def _barred_from_passing(figure: Figure, doubt: str) -> Figure:
    """Return the figure so that no check on it is green, if it is one that could be flattered."""
    if figure.value is None or figure.metric.removesuffix("_weighted") not in FLATTERED:
        return figure
    remark, why = (message(f"reason.{doubt}.{part}") for part in ("remark", "no_pass"))
    return figure.model_copy(update={"reason": barring_a_pass(why, remark)})
