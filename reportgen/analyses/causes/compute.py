"""The causes of change as the results hold them."""

from reportgen.analyses.causes.metrics import GINI, RATE, SHIFT
from reportgen.analyses.causes.mix import Cells, cells_of
from reportgen.analyses.causes.result import CausesResult, Change, Effects, ScoreShift
from reportgen.analyses.causes.shift import shifts_of
from reportgen.evaluation.metric import Metric, measure
from reportgen.evaluation.run import Run


def result(run: Run) -> CausesResult:
    changes = [
        Change(
            model=model,
            dataset=dataset,
            cells_are="grades" if cells.rankings[0].scores.scale.grades else "bands",
            cell_count=cells.count,
            unmatched_share=cells.unmatched_share(),
            gini_effects=_effects(GINI, cells),
            rate_effects=_effects(RATE, cells),
        )
        for (dataset, model), cells in run.once(cells_of).items()
    ]
    shifts = [
        ScoreShift(
            model=run.models[0].name,
            dataset=dataset,
            unit=shift.unit,
            shift=measure(SHIFT.compute, shift),
            method=shift.method,
            feature_shares=shift.shares,
        )
        for dataset, shift in run.once(shifts_of).items()
    ]
    return CausesResult(changes=changes, shifts=shifts)


def _effects(metrics: list[Metric[Cells]], cells: Cells) -> Effects:
    mix, performance = (measure(each.compute, cells) for each in metrics)
    return Effects(mix=mix, performance=performance)
