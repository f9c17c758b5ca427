"""The metrics of the decisions at each cutoff."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

import numpy as np

from reportgen.analyses.cutoffs import strategy
from reportgen.evaluation.costs import Stakes
from reportgen.evaluation.groups import Group
from reportgen.evaluation.loop import REVEALING
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.figures import CutoffRule, Figure, Measure
from reportgen.stats import confusion as table
from reportgen.stats.confusion import Confusion, confusion
from reportgen.stats.estimate import Estimate

WITHHELD = Measure(value=None, reason=REVEALING)


@dataclass(frozen=True)
class Decisions:
    """The confusion matrix at one cutoff, and what follows from it for a lender."""

    ranking: Ranking
    cut: int
    table: Confusion
    # Each of these is None where it would reveal too few borrowers, or is not wanted.
    stakes: Stakes | None
    last_band_end: int | None = None
    exposure: float | None = None

    def last_band_rate(self) -> Measure | Estimate:
        if self.last_band_end is None:
            return WITHHELD
        return strategy.band_rate(self.ranking, self.cut, self.last_band_end)

    def approved_exposure(self) -> Measure | float:
        return WITHHELD if self.exposure is None else self.exposure


def _in_money(
    compute: Callable[[Stakes, Decisions], Estimate | float],
) -> Callable[[Decisions], Measure | Estimate | float]:
    return lambda decisions: compute(decisions.stakes, decisions) if decisions.stakes else WITHHELD


# fmt: off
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
]
LAST_BAND = Metric("last_band_default_rate", "percent", "lower", Decisions.last_band_rate,
                   "mature_outcomes")
EXPOSURE = Metric("approved_exposure", "amount", "higher", Decisions.approved_exposure)
COSTS: list[Metric[Decisions]] = [
    Metric("cost", "amount", "lower", _in_money(lambda s, d: float(s.cost(d.cut)))),
    Metric("cost_per_case", "amount", "lower",
           _in_money(lambda s, d: s.cost_per_case(d.cut, d.table))),
]
PROFIT = Metric("profit", "amount", "higher", _in_money(lambda s, d: float(s.profit(d.cut))),
                "mature_outcomes")
# fmt: on
COMMON_COSTS = [replace(metric, key=f"common_{metric.key}") for metric in COSTS]
ALL = [*AT_CUTOFF, LAST_BAND, EXPOSURE, *COSTS, PROFIT, *COMMON_COSTS]


def group_figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    if not (group.has_outcomes and run.thresholds(model)):
        return
    ranking, is_stated = group.ranking(model), not run.cutoffs[model].by_default
    metrics = [*AT_CUTOFF, LAST_BAND] if is_stated else [*AT_CUTOFF]
    metrics += [EXPOSURE] if is_stated and run.config.columns.exposure else []
    metrics += [*COSTS, PROFIT] if run.config.costs else []
    decisions = _decisions(run, group, model, ranking, Stakes.of(group, model))
    if decisions and is_stated:
        ends = strategy.last_band_ends(run, group, model)
        exposures = strategy.approved_exposures(run, group, model, run.distinct_thresholds(model))
        decisions = [
            replace(each, last_band_end=end, exposure=exposure)
            for each, end, exposure in zip(decisions, ends, exposures, strict=True)
        ]
    yield from _figures(run, group, model, metrics, ranking, decisions)


def common_costs(run: Run, sample: Group, model: str) -> Iterator[Figure]:
    """Yield the costs on the rows that every model scores, so that none saves by scoring fewer."""
    others = [each for each in sample.scores if each != model]
    if sample.has_outcomes and others and (stakes := Stakes.of(sample, model, *others)):
        decisions = _decisions(run, sample, model, stakes.ranking, stakes)
        yield from _figures(run, sample, model, COMMON_COSTS, stakes.ranking, decisions)


def _decisions(
    run: Run, group: Group, model: str, ranking: Ranking, stakes: Stakes | None
) -> list[Decisions]:
    """Return the decisions at each distinct threshold, or none if the group is too small."""
    if group.reason_to_withhold(ranking):
        return []
    cuts = ranking.cuts_at(np.array(run.distinct_thresholds(model)))
    shown = stakes.may_show(cuts) if stakes else np.zeros(len(cuts), bool)
    return [
        Decisions(ranking, cut, confusion(ranking.tally, cut), stakes if is_shown else None)
        for cut, is_shown in zip(cuts.tolist(), shown, strict=True)
    ]


def _figures(
    run: Run,
    group: Group,
    model: str,
    metrics: list[Metric[Decisions]],
    ranking: Ranking,
    decisions: list[Decisions],
) -> Iterator[Figure]:
    reason = group.reason_to_withhold(ranking)
    for place, threshold in enumerate(run.distinct_thresholds(model)):
        subject, rules = decisions[place] if decisions else None, rules_of(run, model, threshold)
        yield from group.figures(metrics, subject, model, reason, threshold=threshold, rules=rules)


def rules_of(run: Run, model: str, threshold: float) -> tuple[CutoffRule, ...]:
    """Return the rules that chose a threshold."""
    return tuple(
        CutoffRule(rule=cutoff.rule, aim=cutoff.aim, chosen_on=cutoff.chosen_on)
        for cutoff in run.cutoffs[model].cutoffs
        if cutoff.rule and cutoff.threshold == threshold
    )
