"""The metrics of the decisions at each cutoff."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from reportgen.analyses.cutoffs.result import CutoffsResult, PrecisionAtPrevalence, PrecisionTable
from reportgen.config.schema import Costs
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric, measure
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.figures import CutoffRule, Figure
from reportgen.stats import confusion as table
from reportgen.stats.confusion import Confusion

PREVALENCES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)


@dataclass(frozen=True)
class Decisions:
    """The confusion matrix at one cutoff, and what its mistakes cost."""

    table: Confusion
    costs: Costs | None

    @property
    def prices(self) -> tuple[float, float]:
        assert self.costs
        return self.costs.false_negative, self.costs.false_positive


AT_CUTOFF: list[Metric[Decisions]] = [
    Metric("tp", "count", "higher", lambda d: d.table.count(table.TP)),
    Metric("fn", "count", "lower", lambda d: d.table.count(table.FN)),
    Metric("fp", "count", "lower", lambda d: d.table.count(table.FP)),
    Metric("tn", "count", "higher", lambda d: d.table.count(table.TN)),
    Metric("flag_rate", "percent", "lower", lambda d: table.flag_rate(d.table)),
    Metric("sensitivity", "percent", "higher", lambda d: table.sensitivity(d.table)),
    Metric("specificity", "percent", "higher", lambda d: table.specificity(d.table)),
    Metric("false_positive_rate", "percent", "lower", lambda d: table.false_positive_rate(d.table)),
    Metric("precision", "percent", "higher", lambda d: table.precision(d.table)),
    Metric("f1", "index", "higher", lambda d: table.f1(d.table)),
    Metric("error_rate", "percent", "lower", lambda d: table.error_rate(d.table)),
    Metric("accuracy", "percent", "higher", lambda d: table.accuracy(d.table)),
    Metric("approval_rate", "percent", "higher", lambda d: table.approval_rate(d.table)),
    Metric("approved_default_rate", "percent", "lower",
           lambda d: table.approved_default_rate(d.table), "mature_outcomes"),
]  # fmt: skip
COSTS: list[Metric[Decisions]] = [
    Metric("cost", "amount", "lower",
           lambda d: d.table.count(d.prices[0] * table.FN + d.prices[1] * table.FP)),
    Metric("cost_per_case", "amount", "lower", lambda d: table.cost_per_case(d.table, *d.prices)),
]  # fmt: skip
COMMON_COSTS = [replace(metric, key=f"common_{metric.key}") for metric in COSTS]


def group_figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    if group.has_outcomes:
        metrics = AT_CUTOFF + COSTS if run.config.costs else AT_CUTOFF
        yield from _at_each_cutoff(run, group, model, metrics, group.ranking(model))


def common_costs(run: Run, sample: Group, model: str) -> Iterator[Figure]:
    """Yield the costs on the rows that every model scores, so that none saves by scoring fewer."""
    if sample.has_outcomes and run.config.costs and len(sample.scores) > 1:
        ranking = sample.on_common_rows(model, *(each for each in sample.scores if each != model))
        assert isinstance(ranking, Ranking)
        yield from _at_each_cutoff(run, sample, model, COMMON_COSTS, ranking)


def _at_each_cutoff(
    run: Run, group: Group, model: str, metrics: list[Metric[Decisions]], ranking: Ranking
) -> Iterator[Figure]:
    """Yield the figures at each distinct threshold, with the rules that chose it."""
    reason = group.reason_to_withhold(ranking)
    for threshold in dict.fromkeys(run.thresholds(model)):
        rules = tuple(
            CutoffRule(rule=cutoff.rule, aim=cutoff.aim, chosen_on=cutoff.chosen_on)
            for cutoff in run.cutoffs[model].cutoffs
            if cutoff.rule and cutoff.threshold == threshold
        )
        decisions = None if reason else Decisions(ranking.confusion_at(threshold), run.config.costs)
        yield from group.figures(
            metrics, decisions, model, reason, threshold=threshold, rules=rules
        )


def result(run: Run) -> CutoffsResult:
    return CutoffsResult(
        precision_tables=[_precisions(run, *each) for each in run.models_with_outcomes()]
    )


def _precisions(run: Run, sample: Group, model: str) -> PrecisionTable:
    prevalences = _at_other_prevalences(sample.ranking(model), run.thresholds(model))
    return PrecisionTable(model=model, dataset=sample.sample.name, prevalences=prevalences)


def _at_other_prevalences(ranking: Ranking, thresholds: list[float]) -> list[PrecisionAtPrevalence]:
    """Return each cutoff's precision at half, once and twice the observed rate, and others."""
    if not ranking.class_sizes.all():
        return []
    tables = list(map(ranking.confusion_at, thresholds))
    own = ranking.tally.tp[-1] / ranking.tally.total
    nearby = [rate for rate in (own / 2, own, 2 * own) if rate < 1]
    others = [rate for rate in PREVALENCES if not np.isclose(rate, nearby, rtol=0.15).any()]
    return [
        PrecisionAtPrevalence(
            prevalence=rate,
            precision=[measure(table.precision_at, each, rate) for each in tables],
        )
        for rate in sorted(nearby + others)
    ]
