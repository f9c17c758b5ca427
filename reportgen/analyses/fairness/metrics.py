"""The figures of each group, and those that set it against the reference."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from reportgen.analyses.cutoffs.metrics import AT_CUTOFF, Decisions, rules_of
from reportgen.analyses.fairness.groups import Division, divisions
from reportgen.evaluation.calibration import LEVEL, Calibration
from reportgen.evaluation.cutoffs import cutoffs_are_safe
from reportgen.evaluation.groups import Group
from reportgen.evaluation.loop import CASES
from reportgen.evaluation.metric import Metric, monitored
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.outcomes.binary import METRICS as OUTCOMES
from reportgen.results.figures import Figure, Message, message, revealing_too_few, withheld
from reportgen.stats import fairness
from reportgen.stats.confusion import RATES, Confusion
from reportgen.stats.fairness import Share
from reportgen.stats.influence import Difference


@dataclass(frozen=True, eq=False)
class Contrast:
    """One model's scores in a group and in the reference, in that order."""

    rankings: tuple[Ranking, Ranking]

    @cached_property
    def smd(self) -> Difference:
        """The scores are turned so that higher is safer, and a negative gap is adverse."""
        sides = [(each.tally, -each.scores.scale.sign * each.shown) for each in self.rankings]
        return fairness.standardised_difference(*sides)

    @cached_property
    def coefficient(self) -> Difference:
        return fairness.group_coefficient(*(each.forecast for each in self.rankings))


@dataclass(frozen=True)
class Approvals:
    """The decisions at one cutoff in a group and in the reference, in that order."""

    tables: tuple[Confusion, Confusion]

    def of_all(self) -> list[Share]:
        return [Share.of(table, *RATES["approval_rate"]) for table in self.tables]

    def of_negatives(self) -> list[Share]:
        return [Share.of(table, *RATES["specificity"]) for table in self.tables]


# fmt: off
IMPACT: list[Metric[Approvals]] = monitored(
    Metric("adverse_impact_ratio", "ratio", "higher",
           lambda a: fairness.impact_ratio(*a.of_all()), "scores",
           widest_margin=0.2, is_ratio_to_reference=True),
    Metric("adverse_impact_p", "p", "higher",
           lambda a: fairness.equal_rates_p(*a.of_all()), "scores"),
)
OPPORTUNITY: list[Metric[Approvals]] = [
    Metric("equal_opportunity_gap", "points", "higher",
           lambda a: fairness.rate_gap(*a.of_negatives()), widest_margin=0.2),
    Metric("equal_opportunity_p", "p", "higher",
           lambda a: fairness.equal_rates_p(*a.of_negatives())),
]
SCORES: list[Metric[Contrast]] = monitored(
    Metric("score_smd", "ratio", "higher", lambda c: c.smd.estimate(), "scores", widest_margin=0.5),
    Metric("score_smd_p", "p", "higher", lambda c: c.smd.p_value(), "scores"),
)
CALIBRATION: list[Metric[Contrast]] = [
    Metric("group_coefficient", "ratio", 0,
           lambda c: c.coefficient.estimate(), "mature_outcomes"),
    Metric("group_coefficient_p", "p", "higher",
           lambda c: c.coefficient.p_value(), "mature_outcomes"),
]
# fmt: on
OWN: list[Metric[Any]] = [*IMPACT, *OPPORTUNITY, *SCORES, *CALIBRATION]
# These belong to other analyses, which give them for a group that is also a stratum.
APPROVAL = [metric for metric in AT_CUTOFF if metric.key == "approval_rate"]
RATIO = [metric for metric in LEVEL if metric.key == "observed_over_expected"]


def figures(run: Run, whole: Group, model: str) -> Iterator[Figure]:
    if not whole.has_outcomes:
        yield from _approval_rates(run, whole, model)
    for division in run.once(divisions)[whole.sample.name]:
        for group in division.groups.values():
            yield from _of_group(run, division, group, model)
        # A lone reference gets blanks, so that a check is not assessed and does not pass unseen.
        for name in division.compared or division.groups:
            yield from _against_reference(run, division, division.groups[name], model)


def _approval_rates(run: Run, group: Group, model: str) -> Iterator[Figure]:
    ranking = group.ranking(model)
    reason = group.reason_to_withhold(ranking)
    for threshold in run.distinct_thresholds(model):
        at, decisions = _at(run, model, threshold), None
        if not reason:
            cut = ranking.cut_at(threshold)
            decisions = Decisions(ranking, cut, ranking.confusion_at(threshold), stakes=None)
        yield from group.figures(APPROVAL, decisions, model, reason, **at)


def _at(run: Run, model: str, threshold: float) -> dict[str, Any]:
    return {"threshold": threshold, "rules": rules_of(run, model, threshold)}


def _of_group(run: Run, division: Division, group: Group, model: str) -> Iterator[Figure]:
    ranking = group.ranking(model)
    if division.column not in division.whole.strata:  # whose groups are those that have an `n`
        yield from group.figures([CASES], ranking, model)
    if group.has_outcomes and division.is_a_stratum(group.name):
        return
    yield from _approval_rates(run, group, model)
    if group.has_outcomes:
        reason = group.reason_to_withhold(ranking) or _reason_to_hide_outcomes(division)
        yield from group.figures(OUTCOMES, ranking, model, reason)
        if ranking.scores.scale.has_pd:
            calibration = None if reason else Calibration.of(group, model)
            yield from group.figures(RATIO, calibration, model, reason)


def _against_reference(run: Run, division: Division, group: Group, model: str) -> Iterator[Figure]:
    reference = division.groups[division.reference or group.name]
    own, other = group.ranking(model), reference.ranking(model)
    reason = group.reason_to_withhold(own)
    if division.reference is None or reference.reason_to_withhold(other):
        reason = message("reason.no_reference_group")
    elif group is reference:
        reason = message("reason.no_other_group")
    of_outcomes = reason or _reason_to_hide_outcomes(division)
    for threshold in run.distinct_thresholds(model):
        at, approvals = _at(run, model, threshold), None
        if not reason:
            approvals = Approvals((own.confusion_at(threshold), other.confusion_at(threshold)))
        yield from group.figures(IMPACT, approvals, model, reason, **at)
        if group.has_outcomes:
            hidden = of_outcomes or _reason_to_hide_cutoffs(run, division, model)
            yield from group.figures(OPPORTUNITY, approvals, model, hidden, **at)
    contrast = Contrast((own, other))
    yield from group.figures(SCORES, contrast, model, reason)
    if group.has_outcomes and own.scores.scale.has_pd:
        yield from group.figures(CALIBRATION, contrast, model, of_outcomes)


def _reason_to_hide_outcomes(division: Division) -> Message | None:
    fewest = division.whole.sample.min_group
    return revealing_too_few(fewest) if division.nearly_matches_strata else None


def _reason_to_hide_cutoffs(run: Run, division: Division, model: str) -> Message | None:
    """The config did not ask for an illustrative cutoff, so `min_group` takes precedence."""
    if not run.cutoffs[model].by_default:
        return None
    rankings = [group.ranking(model) for group in division.groups.values()]
    is_safe = all(cutoffs_are_safe(r, run.thresholds(model)) for r in rankings if r.design.rows)
    return None if is_safe else withheld(message("reason.revealing_cutoff"))
