"""Turning the config's thresholds and rules into cutoffs on each model's own scale."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

import numpy as np

from reportgen.config.fields import label_key
from reportgen.config.models import Threshold
from reportgen.evaluation.costs import Stakes
from reportgen.evaluation.ranking import Ranking
from reportgen.results.figures import Message, message
from reportgen.results.inputs import Cutoff
from reportgen.stats import cuts
from reportgen.stats.distribution import to_digits
from reportgen.stats.estimate import Undefined
from reportgen.stats.ranking import separation
from reportgen.stats.tally import Tally

MAX_TRIED = 300  # candidates for an illustrative cutoff


@dataclass(frozen=True)
class ModelCutoffs:
    cutoffs: list[Cutoff] = field(default_factory=list)
    unresolved: dict[str, Message] = field(default_factory=dict)  # why a rule gave no cutoff
    by_default: bool = False  # whether the config named none, so that these are only illustrative


def resolve_cutoffs(
    model: str, rankings: dict[str, Ranking], sample: str, stakes: Stakes | None
) -> ModelCutoffs:
    """Return a model's cutoffs. A rule chooses its cutoff on `sample`, for use on every sample."""
    ranking = rankings[sample]
    config = ranking.config
    stated = config.thresholds_of(model) or []
    wanted = stated + ([Threshold(optimum="min_cost")] if config.costs else [])
    resolved = ModelCutoffs(by_default=not wanted)
    for threshold in dict.fromkeys(wanted or [Threshold(optimum="max_ks")]):
        try:
            cutoff = _cutoff(threshold, ranking, sample, stakes)
            if resolved.by_default:
                cutoff = _illustrative_cutoff(cutoff, rankings, sample)
            resolved.cutoffs.append(cutoff)
        except Undefined as reason:
            why = message("reason.sample_has", dataset=sample, reason=message(str(reason)))
            resolved.unresolved[threshold.rule] = why
    if ranking.scores.scale.is_probability and config.costs and config.costs.fixed:
        loss, gain = config.costs.fixed
        resolved.cutoffs.append(Cutoff(threshold=gain / (gain + loss), rule="cost_ratio"))
    elif ranking.scores.scale.is_probability and resolved.by_default:
        thresholds = [*(cutoff.threshold for cutoff in resolved.cutoffs), 0.5]
        if all(cutoffs_are_safe(each, thresholds) for each in rankings.values()):
            resolved.cutoffs.append(Cutoff(threshold=0.5, rule="even_odds"))
    return resolved


def cutoffs_are_safe(ranking: Ranking, thresholds: Sequence[float]) -> bool:
    """Return whether publishing these cutoffs would disclose no group smaller than `min_group`.

    Each must lie that many borrowers away from the others, and from the ends of the bands and
    grades.
    """
    safe_cuts = ranking.safe_cuts()
    return all(safe_cuts.admits(ranking.cut_at(threshold)) for threshold in thresholds)


def _illustrative_cutoff(best: Cutoff, rankings: dict[str, Ranking], sample: str) -> Cutoff:
    """Return the cutoff with the widest KS gap, among those that are safe in every sample.

    The config did not ask for this cutoff, so `min_group` takes precedence over it.
    """
    ranking = rankings[sample]

    def candidates() -> Iterator[float]:
        yield best.threshold
        gaps = separation(ranking.tally)
        widest = np.argsort(-gaps, kind="stable")[:MAX_TRIED]
        yield from map(ranking.threshold_for, widest[gaps[widest] > 0].tolist())

    for threshold in (_between_scores(ranking, each) for each in candidates()):
        if all(cutoffs_are_safe(each, [threshold]) for each in rankings.values()):
            return _cutoff_at(threshold, Threshold(optimum="max_ks"), ranking, sample)
    raise Undefined("reason.too_few_for_a_cutoff")


def _between_scores(ranking: Ranking, threshold: float) -> float:
    """Return the shortest number that makes the same cut.

    The threshold with the widest KS gap is always a positive's own score, which must not be shown.
    """
    cut, borrower_counts = ranking.cut_at(threshold), ranking.borrower_counts
    if not 0 < cut < len(ranking.shown) or ranking.config.report.min_group == 1:
        return threshold
    own_entry = cut - 1 if ranking.shown[cut - 1] == threshold else cut
    is_a_grade = ranking.scores.scale.grades and not ranking.scores.scale.has_master_scale
    if is_a_grade or not borrower_counts.too_few_in([own_entry]):
        return threshold
    low, high = sorted(ranking.shown[cut - 1 : cut + 1].tolist())
    shortened = (to_digits((low + high) / 2, digits) for digits in range(1, 18))
    return next((value for value in shortened if low < value < high), threshold)


def _cutoff(threshold: Threshold, ranking: Ranking, sample: str, stakes: Stakes | None) -> Cutoff:
    if threshold.value is not None:
        return Cutoff(threshold=threshold.value)
    if wanted := threshold.grade:
        floors = grades_by_floor(ranking).items()
        value = next(floor for floor, name in floors if label_key(name) == label_key(wanted))
    elif threshold.optimum == "min_cost" and stakes:
        value = ranking.choose(lambda tally: cuts.min_cost(tally, *stakes.prices), stakes.tally)
    else:
        value = ranking.choose(partial(_cut_by_rule, threshold))
    return _cutoff_at(value, threshold, ranking, sample)


def grades_by_floor(ranking: Ranking) -> dict[float, str]:
    """Return the names of a supplied rating's grades by their scores, or else an empty dict."""
    grades = ranking.scores.scale.grades
    if grades is None or grades.mapped:
        return {}
    return dict(zip(grades.floors, grades.names, strict=True))


def _cutoff_at(value: float, threshold: Threshold, ranking: Ranking, sample: str) -> Cutoff:
    """Return the cutoff at this value, with a record of the rule that chose it."""
    lowest, highest = sorted(ranking.shown[[0, -1]])
    nearest = min(max(value, lowest), highest)
    return Cutoff(
        threshold=value,
        just_past=nearest if threshold.rule and nearest != value else None,
        grade=grades_by_floor(ranking).get(value, ""),
        rule=threshold.rule,
        aim=threshold.aim,
        chosen_on=sample if threshold.rule else None,
    )


def _cut_by_rule(threshold: Threshold, tally: Tally) -> int:
    if threshold.flag_rate:
        return cuts.flagging_at_most(tally, threshold.flag_rate)
    if threshold.sensitivity:
        return cuts.catching_at_least(tally, threshold.sensitivity)
    if threshold.optimum == "min_error":
        return cuts.min_cost(tally)
    return cuts.max_ks(tally) if threshold.optimum == "max_ks" else cuts.max_f1(tally)
