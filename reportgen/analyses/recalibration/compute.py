"""Trying each recalibration out of sample, and working out the simplest one that holds."""

import math
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

import numpy as np

from reportgen.analyses.calibration.findings import UNIT_RATIO
from reportgen.analyses.recalibration.faults import Faults
from reportgen.analyses.recalibration.holdout import Holdout, effective_cells, holdout_of
from reportgen.analyses.recalibration.proposal import proposal_of
from reportgen.analyses.recalibration.result import Method, RecalibrationResult, Trial
from reportgen.document.significance import CONCERN_LEVEL, SIGNIFICANCE_LEVEL
from reportgen.evaluation.groups import Group
from reportgen.evaluation.maturity import signs_of_immaturity
from reportgen.evaluation.metric import measure
from reportgen.evaluation.run import Run
from reportgen.results.figures import message
from reportgen.stats import recalibration
from reportgen.stats.distribution import expit
from reportgen.stats.estimate import Undefined
from reportgen.stats.recalibration import MIN_IN_A_GROUP, Cells, Recalibration, log_loss_saved
from reportgen.stats.types import Floats

MIN_POSITIVES = 30  # effective ones, for any proposal
Fit = Callable[[Cells], Recalibration]


@dataclass(frozen=True, eq=False)
class Candidate:
    trial: Trial
    parameters: float  # how many numbers it fits
    fitted: Recalibration  # to the whole sample
    held_out: Floats  # the log-odds that it gave to the cells that it was not fitted to


def result(run: Run) -> RecalibrationResult:
    sample, model = run.samples[run.data.main.name], run.models[0].name
    found = partial(RecalibrationResult, model=model, dataset=sample.sample.name)
    if not (sample.has_outcomes and sample.scores[model].scale.has_pd):
        return found()
    ranking = sample.ranking(model)
    if not ranking.design.rows or not (faults := Faults.of(sample, model)).call_for_a_remedy:
        return found()
    if obstacle := _obstacle(run, sample, model, faults):
        return found(obstacle=message(f"recalibration.obstacle.{obstacle}", fewest=MIN_POSITIVES))
    holdout = holdout_of(run, sample, model, run.once(signs_of_immaturity))
    cells = effective_cells(ranking, ranking)
    tested = Cells.stacked([test for _, test in holdout.pairs])
    candidates = _candidates(faults, cells, holdout, tested)
    best = _simplest([each for each in candidates if each.trial.holds], tested)
    return found(
        held_out=holdout.description,
        is_over_time=holdout.is_over_time,
        trials=[each.trial for each in candidates],
        proposal=proposal_of(run, sample, model, best.trial.method, best.fitted) if best else None,
    )


def _obstacle(run: Run, sample: Group, model: str, faults: Faults) -> str:
    """Return the code of why no recalibration should be proposed, or "" if one may be."""
    ranking = sample.ranking(model)
    cases, positives = ranking.forecast.effective_counts
    rarer = min(positives, cases - positives, *(d.borrowers for d in ranking.tally.class_designs))
    obstacles = {
        "immature": sample.sample.name in run.once(signs_of_immaturity),
        "training": model in sample.training,
        "too_few": rarer < MIN_POSITIVES,
        "unit": not 1 / UNIT_RATIO < faults.level.ratio < UNIT_RATIO,
        "ranking": faults.slope.ratio <= 0,
    }
    return next((code for code, applies in obstacles.items() if applies), "")


def _candidates(faults: Faults, cells: Cells, holdout: Holdout, tested: Cells) -> list[Candidate]:
    """Return the methods that address a fault and can be fitted, each with how it did."""
    methods: dict[Method, tuple[float, Fit, Fit]] = {}  # its size, and its fit to a part and to all
    if faults.level.p < SIGNIFICANCE_LEVEL:
        methods["shift"] = 1, recalibration.shift, recalibration.shift
    grades = [k for k in faults.failing_grades if cells.observed[k] >= MIN_IN_A_GROUP]
    # Where most grades fail, the scale is at fault, and moving only those would bend it.
    if 0 < len(grades) <= np.count_nonzero(cells.sizes) / 2:
        # Each part picks its own worst grades, or the cases that test them would have chosen them.
        of_worst = partial(recalibration.shift_of_worst, count=len(grades))
        methods["grades"] = len(grades), of_worst, partial(recalibration.shift_of, groups=grades)
    if faults.slope.p < SIGNIFICANCE_LEVEL:
        methods["platt"] = 2, recalibration.platt, recalibration.platt
    methods["isotonic"] = math.inf, recalibration.steps, recalibration.steps
    candidates = []
    for method, (parameters, on_a_part, on_all) in methods.items():
        with suppress(Undefined):
            held_out = np.concatenate(
                [on_a_part(fit).log_odds(test) for fit, test in holdout.pairs]
            )
            trial = _trial(method, tested, held_out, holdout.is_over_time)
            candidates.append(Candidate(trial, parameters, on_all(cells), held_out))
    return candidates


def _trial(method: Method, tested: Cells, held_out: Floats, is_over_time: bool) -> Trial:
    saved = measure(log_loss_saved, tested, tested.log_odds, held_out)
    # Isotonic steps answer no particular fault, so they must gain by more than chance.
    gain = saved.low if method == "isotonic" else saved.value
    # Any step towards a growing gap lowers the log loss, though it leaves most of the gap.
    keeps_up = not is_over_time or recalibration.mends(tested, held_out, CONCERN_LEVEL)
    before, after = (
        float(tested.observed.sum() / tested.expected(expit(each)).sum())
        for each in (tested.log_odds, held_out)
    )
    return Trial(
        method=method,
        log_loss_saved=saved,
        holds=(gain or 0) > 0 and keeps_up,
        observed_over_expected=(before, after),
    )


def _simplest(candidates: list[Candidate], tested: Cells) -> Candidate | None:
    """Return the simplest that no other beats by more than chance. Of equals, return the better."""

    def is_beaten(own: Candidate) -> bool:
        gains = (log_loss_saved(tested, own.held_out, other.held_out) for other in candidates)
        return any((gain.low or 0) > 0 for gain in gains)

    in_order = sorted(
        candidates, key=lambda c: (c.parameters, -(c.trial.log_loss_saved.value or 0))
    )
    return next((each for each in in_order if not is_beaten(each)), None)
