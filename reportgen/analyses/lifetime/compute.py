"""The observed curve on safe steps, and signs that the times are not what they should be."""

import math
from collections.abc import Iterator

import numpy as np

from reportgen.analyses.lifetime import groups
from reportgen.analyses.lifetime.result import Backtest, LifetimeResult, ObservedCurve
from reportgen.document.significance import MATERIAL_RATIO
from reportgen.evaluation.groups import Group
from reportgen.evaluation.run import Run
from reportgen.outcomes.time_to_default.settings import target_of
from reportgen.outcomes.time_to_default.subject import Lifetimes
from reportgen.stats.disclosure import BorrowerCounts, SafeCuts, too_few_rows
from reportgen.stats.life_table import DEFAULT, OPEN, REPAID
from reportgen.stats.survival import Horizon

MAX_STEPS = 36  # of the observed curve
# Times in days against horizons in months put nearly every default far past the longest horizon.
FAR_PAST, NEARLY_ALL = 3, 0.8
SURE_Z = 3.5  # standard errors, which chance gives about once in 2,000 tests
NEAR = 0.9  # of the first horizon


def result(run: Run) -> LifetimeResult:
    places = list(run.models_with_outcomes())
    return LifetimeResult(
        backtests=[_backtest(run, whole, model) for whole, model in places],
        curves=[_curve(whole, model) for whole, model in places if model == run.models[0].name],
    )


def _backtest(run: Run, whole: Group, model: str) -> Backtest:
    lives = Lifetimes.of(whole.subjects[model])
    horizons, hidden = list(lives.scores.by_horizon), run.once(groups.revealing)
    shown = [each for each in horizons if (whole.sample.name, model, "", "", each) not in hidden]
    return Backtest(
        model=model,
        dataset=whole.sample.name,
        horizons=horizons,
        allows_for_repayment=lives.scores.allows_for_repayment,
        grades_by=groups.grades_by(run.config, model),
        vintages_by=groups.vintages_by(run.config),
        defaulters={label: lives.at(label).counts.defaulters for label in shown},
        endings=_endings(lives) if shown == horizons else {},
        unlike_pds=dict(_unlike_pds(lives, shown)),
        untimed_share=_untimed_share(run, whole, of_defaults=True),
        others_untimed_share=_untimed_share(run, whole, of_defaults=False),
        is_unit_in_doubt=not run.config.target.event and _is_unit_in_doubt(lives),
    )


def _endings(lives: Lifetimes) -> dict[str, float]:
    """Return how the loans ended, unless too few of them outlast the longest horizon."""
    past_the_last = lives.outcome["time"] > float([*lives.scores.by_horizon][-1])
    if too_few_rows(lives.design, past_the_last, lives.config.report.min_group):
        return {}
    totals = lives.table.cases.sum(axis=1)
    return {"defaulted": totals[DEFAULT], "repaid": totals[REPAID], "open": totals[OPEN]}


def _unlike_pds(lives: Lifetimes, labels: list[str]) -> Iterator[tuple[str, float]]:
    """Yield the horizons at which the loans with known outcomes have another mean PD than all.

    The observed rate comes from the older loans, so a book that has since become safer or riskier
    would otherwise seem to have wrong PDs, or hide them.
    """
    for label in labels:
        at = lives.at(label)
        if at.counts.is_censored and at.counts.at_risk:
            gap = at.counts.gap_of_the_known(at.pds)
            is_sure = gap.value**2 > SURE_Z**2 * gap.variance
            if is_sure and abs(gap.value) > MATERIAL_RATIO * at.expected_rate:
                yield label, at.expected_rate + gap.value


def _untimed_share(run: Run, whole: Group, of_defaults: bool) -> float:
    """Return the share of the defaults, or of the other loans, that is left out for its time."""
    target, dataset = target_of(run.config), run.data.dataset_of(whole.sample)
    if not (target.column and target.positive and len(dataset.unresolved)):
        return 0
    source, sample = dataset.sample.source, dataset.sample
    labels = source.labels(target.column).take(dataset.unresolved)
    endings = target.positive if of_defaults else [*target.open, *target.repaid]
    untimed = source.count(dataset.unresolved[labels.is_in(endings)])
    timed = source.count(sample.rows[(sample.outcome["ending"] == DEFAULT) == of_defaults])
    return untimed / (untimed + timed) if untimed else 0


def _is_unit_in_doubt(lives: Lifetimes) -> bool:
    """Return whether no loan nears the first horizon, or most defaults are far past the last."""
    horizons = [float(label) for label in lives.scores.by_horizon]
    table = lives.table
    defaults = table.counts[DEFAULT]
    is_late = defaults[table.times > FAR_PAST * horizons[-1]].sum() > NEARLY_ALL * defaults.sum()
    return bool(is_late or table.times[-1] < NEAR * horizons[0])


def _curve(whole: Group, model: str) -> ObservedCurve:
    """Return the curve at times between which `min_group` borrowers default, or none.

    The horizons have their own figures, so the other times keep clear of them too.
    """
    lives, fewest = Lifetimes.of(whole.subjects[model]), whole.sample.min_group
    table, horizons = lives.table_as_predicted, [float(each) for each in lives.scores.by_horizon]
    step = horizons[-1] / MAX_STEPS
    step = step if (table.times % 1).any() else math.ceil(step)
    times = np.union1d(np.arange(step, horizons[-1] - step / 2, step).round(9), horizons)
    cell, cells = np.searchsorted(times, table.times)[table.step], len(times) + 1
    loans = BorrowerCounts.of_rows(cell, cells, table.design, fewest)
    defaulters = BorrowerCounts.of_rows(cell, cells, table.design, fewest, table.ending == DEFAULT)
    cuts = SafeCuts(defaulters)
    cuts.keep_clear_of((np.searchsorted(times, horizons) + 1).tolist())
    shown = [
        time
        for k, time in enumerate(times.tolist())
        if loans.size(k)
        and time <= table.times[-1]
        and not loans.too_few([(k + 1, cells)])
        and time not in horizons
        and cuts.admits(k + 1)
    ]
    rates = [Horizon(table, time).rate for time in shown]
    return ObservedCurve(model=model, dataset=whole.sample.name, times=shown, rates=rates)
