"""The metrics that compare a group with the baseline: the PSI and the drop in Gini."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from reportgen.analyses.stability.compute import ScoreBins, score_bins
from reportgen.evaluation.bins import stability_metrics
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure, Message, message
from reportgen.stats import backtest, ranking
from reportgen.stats.influence import Difference
from reportgen.stats.types import Floats

Baseline = Group | Message | None  # or the reason that a group has none


@dataclass(frozen=True, eq=False)
class Decline:
    """A model's ranking power now, against the baseline's or a stated initial AUC."""

    current: Ranking
    initial: Ranking | float

    @property
    def drop(self) -> Difference:
        """The initial AUC minus the current. The samples are independent, so variances add."""
        initial = self.initial
        area, variance = initial.performance if isinstance(initial, Ranking) else (initial, 0.0)
        now, variance_now = self.current.performance
        return Difference(area - now, variance + variance_now)

    @property
    def drop_from_constant(self) -> Difference:
        """The drop with the initial AUC taken as exact, so that only the current one varies."""
        return Difference(self.drop.value, self.current.performance[1])

    @property
    def ecb_drop(self) -> Difference:
        """The ECB (2019) takes the initial AUC as exact, and maps PDs to the master scale first."""
        current, initial = self.current, self.initial
        if not current.scores.scale.has_master_scale:
            return self.drop_from_constant
        if isinstance(initial, Ranking):
            initial = ranking.auc_and_variance(initial.graded)[0]
        now, variance = ranking.auc_and_variance(current.graded)
        return Difference(initial - now, variance)


PSI = stability_metrics("psi")
DECLINE: list[Metric[Decline]] = [
    Metric("gini_drop", "difference", "lower", lambda d: d.drop.estimate().rescaled(2)),
    Metric("gini_drop_p", "p", "higher", lambda d: ranking.drop_p(d.drop)),
    Metric("initial_auc_p", "p", "higher", lambda d: ranking.drop_p(d.ecb_drop)),
]
UNGRADED_DECLINE: list[Metric[Decline]] = [
    Metric("ungraded_auc_p", "p", "higher", lambda d: ranking.drop_p(d.drop_from_constant)),
]
# This is computed on the size of each grade in the baseline, and then in the later sample.
CONCENTRATION_RISE: Metric[tuple[Floats, Floats]] = Metric(
    "concentration_p", "p", "higher", lambda sizes: backtest.concentration_p(*sizes), "scores"
)
OF_RANKINGS: list[Metric[Any]] = [*DECLINE, *UNGRADED_DECLINE, CONCENTRATION_RISE]
ALL = [*PSI, *(replace(each, only_for="binary") for each in OF_RANKINGS)]


def figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    baseline = run.baseline_of(group)
    if group.subject_type is Ranking and group.has_outcomes and group.sample.role != "train":
        yield from _decline_figures(group, model, baseline)
    if isinstance(baseline, Message):
        yield from group.figures(PSI, None, model, baseline)
    elif baseline:
        yield from _psi_figures(run, group.population, model, baseline.population)
    elif mature := _mature_cohorts(run, group):
        yield from _psi_figures(run, group, model, mature)


def _mature_cohorts(run: Run, group: Group) -> Group | None:
    """Return what a young period of snapshots is compared with, where there is no baseline."""
    whole, dates = run.samples[group.sample.name], run.config.columns.date
    is_young = dates and group.by == dates.column and not group.has_outcomes
    return whole if run.config.target.event and is_young and whole.has_outcomes else None


def _decline_figures(group: Group, model: str, baseline: Baseline) -> Iterator[Figure]:
    current, stated = group.ranking(model), group.config.models[model].initial_auc
    # A stated AUC is the whole portfolio's: it stands for a period, and not for a stratum.
    is_stratum = group.by in (stratum.column for stratum in group.config.strata)
    decline, reason = None, group.reason_to_withhold(current)
    if stated is not None and not is_stratum:
        decline = Decline(current, stated)
    elif baseline is None:
        return
    elif isinstance(baseline, Message):
        reason = reason or baseline
    elif baseline.has_outcomes:
        decline = Decline(current, baseline.ranking(model))
    else:
        reason = reason or message("reason.baseline_without_outcomes")
    metrics = DECLINE + UNGRADED_DECLINE if current.scores.scale.has_master_scale else DECLINE
    yield from group.figures(metrics, decline, model, reason)


def _psi_figures(run: Run, group: Group, model: str, baseline: Group) -> Iterator[Figure]:
    reason = group.reason_to_withhold(group.subjects[model])
    bins = run.once(score_bins).get(model, ScoreBins(model))
    psi = None if reason else bins.of(group, baseline).psi
    yield from group.figures(PSI, psi, model, reason)
    if psi and not group.by and group.scores[model].scale.grades:
        sizes = baseline.ranking(model).weight_by_grade(), group.ranking(model).weight_by_grade()
        yield from group.figures([CONCENTRATION_RISE], sizes, model)
