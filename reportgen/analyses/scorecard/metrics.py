"""The metrics of a scorecard: its match with production, and its mean points."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from reportgen.analyses.scorecard.compute import applied_cards
from reportgen.analyses.scorecard.production import BothScores
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric, monitored
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure, message
from reportgen.stats.estimate import Estimate, Undefined, normal
from reportgen.stats.types import Bools

Mean = tuple[float, float]  # with its variance


@dataclass(frozen=True)
class Flagged:
    """The rows that a cutoff flags, by each of the two scores."""

    both: BothScores
    by_table: Bools
    in_production: Bools


def _mean_gap(each: BothScores) -> float:
    if not each.differs.any():
        raise Undefined("reason.no_score_differs")
    weights = each.sample.design.weights[each.differs]
    return float(np.average(abs(each.gaps[each.differs]), weights=weights))


def _grade_changes(each: BothScores) -> float:
    own, production = map(each.scores.scale.grade, each.risks)
    return each.cases(own != production)


def _shift(means: tuple[Mean, Mean]) -> Estimate:
    """Return the change in a mean. The interval takes the two samples to be independent."""
    (before, variance_before), (now, variance_now) = means
    return normal(now - before, variance_before + variance_now)


# fmt: off
GAPS: list[Metric[BothScores]] = [
    Metric("replication_n", "count", "higher", lambda c: c.sample.design.size, "scores"),
    Metric("replication_match_rate", "percent", "higher",
           lambda c: 1 - c.sample.design.mean(c.differs * 1.0), "scores"),
    Metric("replication_mismatches", "count", "lower", lambda c: c.cases(c.differs), "scores"),
    Metric("replication_mean_gap", "ratio", "lower", _mean_gap, "scores"),
    Metric("replication_max_gap", "ratio", "lower", lambda c: float(abs(c.gaps).max()), "scores"),
]
GRADES: Metric[BothScores] = Metric(
    "replication_grade_changes", "count", "lower", _grade_changes, "scores"
)
DECISIONS: list[Metric[Flagged]] = [
    Metric("replication_decision_changes", "count", "lower",
           lambda f: f.both.cases(f.by_table != f.in_production), "scores"),
    Metric("replication_missed_flags", "count", "lower",
           lambda f: f.both.cases(f.by_table & ~f.in_production), "scores"),
]
# fmt: on
MEAN: Metric[Mean] = Metric("mean_points", "ratio", "higher", lambda mean: mean[0], "scores")
SHIFT: Metric[tuple[Mean, Mean]] = Metric("points_shift", "ratio", 0, _shift, "scores")
OF_REPLICATION: list[Metric[Any]] = [*GAPS, GRADES, *DECISIONS]
ALL: list[Metric[Any]] = [*monitored(*OF_REPLICATION), MEAN, *monitored(SHIFT)]


def figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    cards = run.once(applied_cards)
    if not (applied := cards.get((model, group.sample.name))):
        return
    if applied.card.column:
        yield from _against_production(run, group, model, applied.with_production)
    for label, mean in applied.mean_points.items():
        yield from group.figures([MEAN], mean, model, label=label)
        if run.baseline and run.baseline is not group:
            before = cards[model, run.baseline.sample.name].mean_points[label]
            yield from group.figures([SHIFT], (before, mean), model, label=label)


def _against_production(
    run: Run, group: Group, model: str, both: BothScores | None
) -> Iterator[Figure]:
    scale = group.scores[model].scale
    reason = None if both else message("reason.no_production_score")
    yield from group.figures([*GAPS, GRADES] if scale.grades else GAPS, both, model, reason)
    flags = np.greater_equal if run.config.flag_when == ">=" else np.greater
    for threshold in _cutoffs_in_use(run, model):
        flagged = None
        if both:
            by_score = (flags(risk, scale.sign * threshold) for risk in both.risks)
            flagged = Flagged(both, *by_score)
        yield from group.figures(DECISIONS, flagged, model, reason, threshold=threshold)


def _cutoffs_in_use(run: Run, model: str) -> list[float]:
    """An illustrative cutoff decides nothing. A stated one does, even with no outcomes."""
    stated = (each.value for each in run.config.thresholds_of(model) or ())
    chosen = [] if run.cutoffs[model].by_default else run.thresholds(model)
    return list(dict.fromkeys([*chosen, *(value for value in stated if value is not None)]))
