"""The groups, and the adverse impact ratio across cutoffs and models."""

from collections.abc import Iterator

import numpy as np

from reportgen.analyses.fairness.alternatives import alternatives
from reportgen.analyses.fairness.groups import Division, divisions
from reportgen.analyses.fairness.metrics import Approvals, Contrast
from reportgen.analyses.fairness.result import FairnessResult, ProtectedGroups, RatioCurve
from reportgen.evaluation.curves import for_drawing
from reportgen.evaluation.metric import measure
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.inputs import JoinedGroup
from reportgen.stats import cuts
from reportgen.stats.disclosure import SafeCuts
from reportgen.stats.fairness import impact_ratio
from reportgen.stats.types import Floats, Ints

POINTS = 21
STRICTEST = 0.3  # the lowest approval rate that a curve reaches, unless the cutoff is near it


def result(run: Run) -> FairnessResult:
    by_sample, first = run.once(divisions), next(iter(run.config.models))
    threshold = None if run.cutoffs[first].by_default else next(iter(run.thresholds(first)), None)
    main = [each for each in by_sample[run.data.main.name] if each.reference and each.compared]
    main = [each for each in main if each.whole.ranking(first).design.rows]
    focus = {each.column: _furthest_behind(each, first, threshold) for each in main}
    compared = main if threshold is not None and len(run.config.models) > 1 else []
    return FairnessResult(
        groups=[_described(each, first) for own in by_sample.values() for each in own],
        focus=focus,
        alternatives=list(alternatives(run, compared, focus)) if compared else [],
        curves=[
            curve
            for each in main
            for model in run.config.models
            for curve in _curves(
                run, each, model, each.compared if model == first else [focus[each.column]]
            )
        ],
    )


def joins(run: Run) -> Iterator[JoinedGroup]:
    for dataset, own in run.once(divisions).items():
        for division in own:
            for name, parts in division.partition.parts.items():
                if not division.is_a_stratum(name):
                    yield JoinedGroup(dataset=dataset, by=division.column, group=name, parts=parts)


def _described(division: Division, model: str) -> ProtectedGroups:
    return ProtectedGroups(
        dataset=division.whole.sample.name,
        column=division.column,
        reference=division.reference,
        sizes={name: each.ranking(model).design.size for name, each in division.groups.items()},
    )


def _furthest_behind(division: Division, model: str, threshold: float | None) -> str:
    """Return the group whose ratio, or with no cutoff whose SMD, has the lowest upper limit."""
    other = division.groups[division.reference or ""].ranking(model)

    def upper_limit(name: str) -> float:
        own = division.groups[name].ranking(model)
        if not (own.design.rows and other.design.rows):
            return np.inf
        if threshold is None:
            found = measure(lambda: Contrast((own, other)).smd.estimate())
        else:
            tables = own.confusion_at(threshold), other.confusion_at(threshold)
            found = measure(impact_ratio, *Approvals(tables).of_all())
        return np.inf if found.high is None else found.high

    return min(division.compared, key=upper_limit)


def _curves(run: Run, division: Division, model: str, names: list[str]) -> Iterator[RatioCurve]:
    """Yield curves whose steps each hold enough borrowers of the sample and of both groups."""
    whole, thresholds = division.whole.ranking(model), run.thresholds(model)
    reference = division.groups[division.reference or ""].ranking(model)
    if not reference.design.rows:
        return
    stated = [] if run.cutoffs[model].by_default else [whole.cut_at(t) for t in thresholds[:1]]
    strictest = min([STRICTEST, *(_approval(whole, np.array(stated, int)) / 2)])
    tally, declined = whole.tally, np.linspace(0, 1 - strictest, POINTS) * whole.tally.total
    steps = run.safe_cuts(division.whole, model).moved(np.searchsorted(tally.flagged, declined))
    steps = _safe_in(reference, whole, steps, thresholds)
    for name in names:
        if not (own := division.groups[name].ranking(model)).design.rows:
            continue
        kept = np.union1d(_safe_in(own, whole, steps, thresholds), stated).astype(int)[::-1]
        top, bottom = (_approval(each, _same(each, whole, kept)) for each in (own, reference))
        kept, ratio = kept[bottom > 0], top[bottom > 0] / bottom[bottom > 0]
        default_rate = (tally.tp[-1] - tally.tp[kept]) / (tally.total - tally.flagged[kept])
        yield RatioCurve(
            model=model,
            column=division.column,
            group=name,
            approval_rate=for_drawing(_approval(whole, kept)),
            ratio=ratio.round(4).tolist(),
            default_rate=for_drawing(default_rate) if division.whole.has_outcomes else [],
        )


def _approval(ranking: Ranking, at: Ints) -> Floats:
    return np.asarray(1 - ranking.tally.flagged[at] / ranking.tally.total)


def _same(part: Ranking, whole: Ranking, steps: Ints) -> Ints:
    """Return the cuts of a group's ranking that flag the same scores as these of the whole."""
    riskiest_approved = np.append(whole.tally.scores, -np.inf)[steps]
    return cuts.at_thresholds(part.tally.scores, riskiest_approved, inclusive=False)


def _safe_in(part: Ranking, whole: Ranking, steps: Ints, thresholds: list[float]) -> Ints:
    """Return those of the whole ranking's cuts that are safe in a group too."""
    safe_cuts = SafeCuts(part.borrower_counts)
    safe_cuts.keep_clear_of(map(part.cut_at, thresholds))
    return steps[safe_cuts.admitted(_same(part, whole, steps))]
