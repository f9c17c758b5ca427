"""The metrics of how estimates rank amounts, and of the fall in the generalised AUC."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.run import Run
from reportgen.outcomes.amount import weighted
from reportgen.outcomes.amount.settings import EstimateModel
from reportgen.outcomes.amount.subject import amounts_of, has_exposure
from reportgen.results.figures import Figure, message
from reportgen.stats.amount_ranking import ClassTable, RankedPairs
from reportgen.stats.estimate import Undefined
from reportgen.stats.influence import Difference
from reportgen.stats.ranking import drop_p


@dataclass(frozen=True, eq=False)
class Decline:
    """The generalised AUC now, against the baseline's or a stated one."""

    current: ClassTable
    initial: ClassTable | float

    def drop(self, initial_is_exact: bool = False) -> Difference:
        """Return the initial value less the current. The ECB's test takes the first as exact."""
        initial = self.initial
        then, spread = (
            initial.gauc_and_variance if isinstance(initial, ClassTable) else (initial, 0)
        )
        now, variance = self.current.gauc_and_variance
        if reason := self.current.gauc().reason:
            raise Undefined(reason)
        return Difference(then - now, variance + (0 if initial_is_exact else spread))


OF_CLASSES: list[Metric[ClassTable]] = [
    Metric("gauc", "index", "higher", ClassTable.gauc),
    Metric("clar", "index", "higher", ClassTable.clar),
]
OF_RANKS: list[Metric[RankedPairs]] = [
    Metric("spearman", "index", "higher", RankedPairs.spearman),
    Metric("loss_capture", "index", "higher", RankedPairs.loss_capture),
]
DECLINE: list[Metric[Decline]] = [
    Metric("gauc_drop", "difference", "lower", lambda d: d.drop().estimate()),
    Metric("gauc_drop_p", "p", "higher", lambda d: drop_p(d.drop())),
    Metric("initial_gauc_p", "p", "higher", lambda d: drop_p(d.drop(initial_is_exact=True))),
]
ALL: list[Metric[Any]] = [*OF_CLASSES, *OF_RANKS, *DECLINE]
ALL += [*weighted(OF_CLASSES), *weighted(OF_RANKS)]


def figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    if not group.has_outcomes:
        return
    amounts = amounts_of(group, model)
    reason = group.reason_to_withhold(amounts)
    yield from group.figures(OF_CLASSES, amounts.table, model, reason)
    yield from group.figures(OF_RANKS, amounts.pairs, model, reason)
    if has_exposure(run.config) and not group.by:
        design, why_not = amounts.by_exposure, amounts.reason_not_to_weight
        table, pairs = replace(amounts.table, design=design), replace(amounts.pairs, design=design)
        yield from group.figures(weighted(OF_CLASSES), table, model, why_not)
        yield from group.figures(weighted(OF_RANKS), pairs, model, why_not)
    # An initial value is the whole portfolio's: it stands for a period, and not for a stratum.
    is_stratum = group.by in (stratum.column for stratum in run.config.strata)
    if group.sample.role == "train" or is_stratum:
        return
    if (stated := EstimateModel.of(run.config, model).initial_gauc) is not None:
        yield from group.figures(DECLINE, Decline(amounts.table, stated), model, reason)
    elif run.baseline and run.baseline.has_outcomes:
        decline = Decline(amounts.table, amounts_of(run.baseline, model).table)
        yield from group.figures(DECLINE, decline, model, reason)
    elif run.baseline:
        yield from group.figures(DECLINE, None, model, message("reason.baseline_without_outcomes"))
