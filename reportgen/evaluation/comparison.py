"""Comparing performance between strata, between periods and between models, for any outcome."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

import numpy as np

from reportgen.evaluation.groups import Group, figures
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.subjects import Pair, Subject
from reportgen.results.figures import Figure, Message, message
from reportgen.stats.estimate import Undefined, bonferroni
from reportgen.stats.influence import Difference, Linearised, gaps_from_the_rest, paired_difference

MIN_COMPARED = 20  # cases of each class in a stratum. With fewer, the variance is unreliable


@dataclass(frozen=True)
class StratumGap:
    """One stratum's performance less the weighted mean of the other strata's."""

    difference: Difference
    comparisons: int  # the number made among the strata of its column

    def p_value(self) -> float:
        """Return the two-sided p-value, with the Bonferroni correction. H0: there is no gap."""
        return bonferroni(self.difference.p_value(), self.comparisons)


@dataclass(frozen=True)
class Comparison:
    """The metric on which an outcome kind compares strata, periods and models.

    Its values come from the kind's `Subject.performance`.
    """

    metric: str  # the metric that is tested. It also names the figures, as in auc_gap
    quoted: str  # the metric that the report quotes for it, such as the Gini for the AUC
    better: Literal["higher", "lower"]
    material_gap: float  # the smallest gap that is reported as a concern
    chance: float | None = None  # the quoted metric's value for a random model
    # Only one of a kind's `further_comparisons` has this, which gives its values instead. Its
    # difference then needs labels of its own in wording/common.yaml.
    statistic: Callable[[Subject], Linearised] | None = None

    @cached_property
    def gap(self) -> Metric[StratumGap]:
        key, better = f"{self.metric}_gap", self.better
        return Metric(key, "difference", better, lambda g: g.difference.estimate(), worded_as="gap")

    @cached_property
    def gap_p(self) -> Metric[StratumGap]:
        return Metric(f"{self.metric}_gap_p", "p", "higher", StratumGap.p_value, worded_as="gap_p")

    @cached_property
    def difference(self) -> Metric[Pair]:
        return Metric(
            f"{self.metric}_difference", "difference", self.better,
            lambda pair: self._paired(pair).estimate(),
            worded_as="" if self.statistic else "difference",
        )  # fmt: skip

    @cached_property
    def difference_p(self) -> Metric[Pair]:
        return Metric(
            f"{self.metric}_difference_p", "p", "higher",
            lambda pair: self._paired(pair).p_value(),
            worded_as="" if self.statistic else "difference_p",
        )  # fmt: skip

    def _paired(self, pair: Pair) -> Difference:
        if self.statistic is None:
            return pair.difference
        own, other = self.statistic(pair.model), self.statistic(pair.versus)
        return paired_difference(own, other, pair.model.design)

    @property
    def paired_metrics(self) -> list[Metric[Pair]]:
        return [PAIRED_SIZE, self.difference, self.difference_p]

    @property
    def sign(self) -> int:
        """The factor that makes a gap or a difference negative where performance is worse."""
        return 1 if self.better == "higher" else -1


PAIRED_SIZE: Metric[Pair] = Metric("paired_n", "count", "higher", lambda p: p.model.design.size)


@dataclass(frozen=True)
class StratumPerformance:
    """The few numbers that are kept of a stratum for comparison, so that its rows can be freed."""

    place: dict[str, Any]
    reason: Message | None  # why it cannot be compared
    value: float = 0
    variance: float = 0
    rarest_class: float = 0

    @classmethod
    def of(cls, group: Group, model: str) -> "StratumPerformance":
        subject, place = group.subjects[model], group.place(model)
        if (rarest := float(subject.class_sizes.min())) < MIN_COMPARED:
            return cls(place, message("reason.too_few_to_compare", fewest=MIN_COMPARED))
        if reason := group.reason_to_withhold(subject):
            return cls(place, reason)
        try:
            return cls(place, None, *subject.performance, rarest)
        except Undefined as undefined:
            return cls(place, message(str(undefined)))


def gap_figures(comparison: Comparison, strata: list[StratumPerformance]) -> Iterator[Figure]:
    """Yield each stratum's gap to the other strata of its column, and its p-value.

    Strata are not compared with the whole sample. Its AUC also counts pairs from different strata,
    so every stratum may rightly lie below it.
    """
    compared = [each for each in strata if not each.reason]
    differences: Iterator[Difference] = iter([])
    if len(compared) > 1:
        columns = np.array([(each.value, each.variance, each.rarest_class) for each in compared]).T
        differences = iter(gaps_from_the_rest(*columns))
    comparisons = len(compared) if len(compared) > 2 else 1  # two strata make one comparison
    for each in strata:
        difference = None if each.reason else next(differences, None)
        gap = StratumGap(difference, comparisons) if difference else None
        reason = None if gap else each.reason or message("reason.no_other_stratum")
        yield from figures([comparison.gap, comparison.gap_p], gap, each.place, reason)
