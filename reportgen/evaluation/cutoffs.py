"""Turning the config's thresholds and rules into cutoffs on each model's own scale."""

from dataclasses import dataclass, field
from functools import partial

from reportgen.config.fields import label_key
from reportgen.config.models import Threshold
from reportgen.config.schema import Costs
from reportgen.evaluation.subjects import Ranking
from reportgen.results.inputs import Cutoff
from reportgen.stats import cuts
from reportgen.stats.estimate import Undefined
from reportgen.stats.tally import Tally


@dataclass(frozen=True)
class Settled:
    cutoffs: list[Cutoff] = field(default_factory=list)
    unsettled: dict[str, str] = field(default_factory=dict)
    by_default: bool = False


def settle(model: str, ranking: Ranking, sample: str) -> Settled:
    """Rules are settled once, on `sample`, and then hold for every sample and stratum."""
    config = ranking.config
    stated = config.thresholds_of(model) or []
    wanted = stated + ([Threshold(optimum="min_cost")] if config.costs else [])
    settled = Settled(by_default=not wanted)
    for threshold in dict.fromkeys(wanted or [Threshold(optimum="max_ks")]):
        try:
            settled.cutoffs.append(_cutoff(threshold, ranking, sample))
        except Undefined as reason:
            settled.unsettled[threshold.rule] = f"{sample} has {reason}"
    if ranking.scores.scale.is_probability and (costs := config.costs):
        ratio = costs.false_positive / (costs.false_positive + costs.false_negative)
        settled.cutoffs.append(Cutoff(threshold=ratio, rule="cost_ratio"))
    elif ranking.scores.scale.is_probability and settled.by_default:
        settled.cutoffs.append(Cutoff(threshold=0.5, rule="even_odds"))
    return settled


def _cutoff(threshold: Threshold, ranking: Ranking, sample: str) -> Cutoff:
    if threshold.value is not None:
        return Cutoff(threshold=threshold.value)
    grades = ranking.scores.scale.grades
    at_floor = (
        dict(zip(grades.floors, grades.names, strict=True)) if grades and not grades.mapped else {}
    )
    if wanted := threshold.grade:
        value = next(f for f, name in at_floor.items() if label_key(name) == label_key(wanted))
    else:
        value = ranking.choose(partial(_cut, threshold, ranking.config.costs))
    lowest, highest = sorted(ranking.shown[[0, -1]])
    nearest = min(max(value, lowest), highest)
    return Cutoff(
        threshold=value,
        just_past=nearest if threshold.rule and nearest != value else None,
        grade=at_floor.get(value, ""),
        rule=threshold.rule,
        aim=threshold.aim,
        chosen_on=sample if threshold.rule else None,
    )


def _cut(threshold: Threshold, costs: Costs | None, tally: Tally) -> int:
    if threshold.flag_rate:
        return cuts.flagging_at_most(tally, threshold.flag_rate)
    if threshold.sensitivity:
        return cuts.catching_at_least(tally, threshold.sensitivity)
    if threshold.optimum == "min_cost" and costs:
        return cuts.min_cost(tally, costs.false_negative, costs.false_positive)
    if threshold.optimum == "min_error":
        return cuts.min_cost(tally)
    return cuts.max_ks(tally) if threshold.optimum == "max_ks" else cuts.max_f1(tally)
