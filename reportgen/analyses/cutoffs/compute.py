"""The strategy around the first cutoff, and each cutoff's precision at other positive rates."""

import numpy as np

from reportgen.analyses.cutoffs import strategy
from reportgen.analyses.cutoffs.metrics import WITHHELD
from reportgen.analyses.cutoffs.result import (
    CutoffsResult,
    PrecisionAtPrevalence,
    PrecisionTable,
    Strategy,
    StrategyRow,
)
from reportgen.analyses.discrimination import compute as discrimination
from reportgen.analyses.discrimination.result import Sweep
from reportgen.evaluation.costs import Stakes
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import measure
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.figures import Measure
from reportgen.stats import confusion as table

PREVALENCES = (0.01, 0.02, 0.05, 0.1, 0.2, 0.5)
APPROVAL_STEPS = (-0.2, -0.1, -0.05, 0.05, 0.1)  # from the first cutoff to the table's other rows
NEAR_ENOUGH = 0.015  # to such a step, for the roundest threshold to stand for it
GRADES_EACH_SIDE = 4


def result(run: Run) -> CutoffsResult:
    return CutoffsResult(
        precision_tables=[_precisions(run, *each) for each in run.models_with_outcomes()],
        strategy=_strategy(run),
    )


def _strategy(run: Run) -> Strategy | None:
    """Return the first model's strategy on the main sample, unless its cutoff is illustrative."""
    sample, model = run.samples[run.data.main.name], run.models[0].name
    sweep = next((s.sweep for s in run.once(discrimination.result).rankings if s.sweep), None)
    if not sweep or run.cutoffs[model].by_default or not run.thresholds(model):
        return None
    ranking, stated = sample.ranking(model), run.distinct_thresholds(model)
    # The stated cutoffs come first, so that they show what they show in metrics.csv.
    thresholds = [*stated, None, *(each for each in sweep.thresholds if each not in stated)]
    cuts = dict(zip(thresholds, strategy.cuts_at(ranking, thresholds).tolist(), strict=True))
    ends = dict(zip(thresholds, strategy.last_band_ends(run, sample, model), strict=False))
    for threshold in thresholds[len(stated) :]:
        ends[threshold] = strategy.last_band_end(run, sample, model, cuts[threshold])
    amounts = strategy.approved_exposures(run, sample, model, thresholds)
    exposures, profits = dict(zip(thresholds, amounts, strict=True)), _profits(sample, model, sweep)

    def row(threshold: float | None) -> StrategyRow:
        decisions, end = table.confusion(ranking.tally, cuts[threshold]), ends[threshold]
        band = measure(strategy.band_rate, ranking, cuts[threshold], end) if end else WITHHELD
        figures = {
            "approval_rate": Measure(value=table.approval_rate(decisions).value),
            "approved_default_rate": measure(table.approved_default_rate, decisions),
            "last_band_default_rate": band,
        }
        if run.config.columns.exposure:
            figures["approved_exposure"] = _amount(exposures[threshold])
        if profits:
            figures["profit"] = _amount(profits[threshold])
        return StrategyRow(threshold=threshold, figures=figures)

    shown = [*stated, *_neighbours(sweep, stated)]
    if all(cuts[each] for each in shown):
        shown.append(None)
    on_slider = {
        "last_band_default_rate": [_rate(ranking, cuts[t], ends[t]) for t in sweep.thresholds]
    }
    if run.config.columns.exposure:
        on_slider["approved_exposure"] = [exposures[each] for each in sweep.thresholds]
    rows = [row(each) for each in sorted(shown, key=lambda each: -cuts[each])]
    return Strategy(model=model, dataset=sample.sample.name, rows=rows, sweep=on_slider)


def _amount(value: float | None) -> Measure:
    return WITHHELD if value is None else Measure(value=value)


def _rate(ranking: Ranking, start: int, stop: int | None) -> float | None:
    """Return a band's rate without its interval, which takes a pass over dependent rows."""
    if stop is None or stop == start:
        return None
    tally = ranking.tally
    return float((tally.tp[stop] - tally.tp[start]) / (tally.flagged[stop] - tally.flagged[start]))


def _profits(sample: Group, model: str, sweep: Sweep) -> dict[float | None, float | None]:
    if not (stakes := Stakes.of(sample, model)):
        return {}
    on_everyone = float(stakes.profit(0)) if stakes.may_show(np.array([0]))[0] else None
    return {None: on_everyone, **dict(zip(sweep.thresholds, sweep.figures["profit"], strict=True))}


def _neighbours(sweep: Sweep, stated: list[float]) -> list[float | None]:
    """Return the slider's stops that the table shows beside the stated cutoffs."""
    approval = dict(zip(sweep.thresholds, np.array(sweep.figures["approval_rate"]), strict=True))
    taken = [0, 1, *(approval[each] for each in stated)]
    stops = [each for each in sweep.thresholds if approval[each] not in taken]
    if sweep.grades:
        place = sweep.thresholds.index(stated[0])
        near = sweep.thresholds[max(place - GRADES_EACH_SIDE, 0) : place + GRADES_EACH_SIDE + 1]
        return [each for each in near if each in stops]
    profits = dict(zip(sweep.thresholds, sweep.figures.get("profit", ()), strict=False))

    def best_for(rate: float) -> float:
        def faults(stop: float) -> tuple[float, ...]:
            distance = abs(approval[stop] - rate)
            is_withheld = profits.get(stop, 0) is None
            return (
                max(distance, NEAR_ENOUGH),
                is_withheld,
                len(f"{stop:.12g}".strip("0.")),
                distance,
            )

        return min(stops, key=faults)

    rates = [approval[stated[0]] + step for step in APPROVAL_STEPS] if stops else []
    wanted = [rate for rate in rates if 0 < rate < 1]
    apart = [rate for rate in wanted if min(abs(rate - each) for each in taken) > NEAR_ENOUGH]
    return list(dict.fromkeys(map(best_for, apart)))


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
