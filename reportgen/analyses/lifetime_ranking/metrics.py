"""The AUC and the Brier score at each horizon, which is their label, and the paired AUCs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from reportgen.analyses.lifetime.groups import own_groups
from reportgen.analyses.lifetime.metrics import by_horizon, reason_to_withhold
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.run import Run
from reportgen.evaluation.subjects import Pair
from reportgen.outcomes.time_to_default.subject import AtHorizon, Lifetimes
from reportgen.results.figures import Figure
from reportgen.stats.influence import Difference, paired_difference


@dataclass(frozen=True)
class PairAtHorizon:
    pair: Pair
    label: str

    @cached_property
    def difference(self) -> Difference:
        sides = self.pair.model, self.pair.versus
        own, other = (Lifetimes.of(each).at(self.label).linearised_auc() for each in sides)
        return paired_difference(own, other, self.pair.model.design)


OWN: list[Metric[AtHorizon]] = [
    Metric("auc", "index", "higher", AtHorizon.auc),
    Metric("brier", "real", "lower", AtHorizon.brier),
]
PAIRED: list[Metric[PairAtHorizon]] = [
    Metric("auc_difference", "difference", "higher", lambda at: at.difference.estimate()),
    Metric("auc_difference_p", "p", "higher", lambda at: at.difference.p_value()),
]
ALL: list[Metric[Any]] = [*OWN, *PAIRED]


def figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    return by_horizon(OWN, run, group, model)


def of_a_sample(run: Run, whole: Group, model: str) -> Iterator[Figure]:
    """Yield the figures of the grades and vintages, and the first model's against this one."""
    for group in own_groups(run, whole, model):
        yield from figures(run, group, model)
    if not (whole.has_outcomes and (pair := whole.pairs.get(model))):
        return
    first = run.models[0].name
    own, other = (Lifetimes.of(each).scores.by_horizon for each in (pair.model, pair.versus))
    for label in filter(other.__contains__, own):
        reason = reason_to_withhold(run, whole, first, label)
        where: dict[str, Any] = {"label": label, "versus": model}
        yield from whole.figures(PAIRED, PairAtHorizon(pair, label), first, reason, **where)
