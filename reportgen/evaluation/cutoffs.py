"""Turning the config's thresholds and rules into cutoffs on each model's own scale."""

from dataclasses import dataclass, field

from reportgen.config.models import Threshold
from reportgen.evaluation.subjects import Ranking
from reportgen.results.inputs import Cutoff
from reportgen.stats import cuts
from reportgen.stats.estimate import Undefined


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
        if threshold.value is not None:
            settled.cutoffs.append(Cutoff(threshold=threshold.value))
            continue
        rule = threshold.optimum or ("flag_rate" if threshold.flag_rate else "sensitivity")
        try:
            value = ranking.threshold_for(_cut(threshold, ranking))
        except Undefined as reason:
            settled.unsettled[rule] = f"{sample} has {reason}"
        else:
            aim = threshold.flag_rate or threshold.sensitivity
            settled.cutoffs.append(Cutoff(threshold=value, rule=rule, aim=aim, chosen_on=sample))
    if ranking.scores.scale.is_probability and (costs := config.costs):
        ratio = costs.false_positive / (costs.false_positive + costs.false_negative)
        settled.cutoffs.append(Cutoff(threshold=ratio, rule="cost_ratio"))
    elif ranking.scores.scale.is_probability and settled.by_default:
        settled.cutoffs.append(Cutoff(threshold=0.5, rule="even_odds"))
    return settled


def _cut(threshold: Threshold, ranking: Ranking) -> int:
    tally, costs = ranking.tally, ranking.config.costs
    if threshold.flag_rate:
        return cuts.flagging_at_most(tally, threshold.flag_rate)
    if threshold.sensitivity:
        return cuts.catching_at_least(tally, threshold.sensitivity)
    if threshold.optimum == "min_cost" and costs:
        return cuts.min_cost(tally, costs.false_negative, costs.false_positive)
    if threshold.optimum == "min_error":
        return cuts.min_cost(tally)
    return cuts.max_ks(tally) if threshold.optimum == "max_ks" else cuts.max_f1(tally)
