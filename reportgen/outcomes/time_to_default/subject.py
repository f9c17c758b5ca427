"""One model's curves beside the times and endings of a group's loans."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from reportgen.evaluation.metric import p_value_at
from reportgen.evaluation.subjects import Subject
from reportgen.outcomes.time_to_default.curves import Curves
from reportgen.outcomes.time_to_default.settings import headline
from reportgen.results.figures import Measure, barring_a_pass, message
from reportgen.stats import backtest, ranking, survival
from reportgen.stats.concordance import concordance
from reportgen.stats.distribution import without_underflow
from reportgen.stats.estimate import Estimate, Undefined, normal, wilson
from reportgen.stats.influence import Difference, Linearised
from reportgen.stats.life_table import LifeTable
from reportgen.stats.survival import Horizon
from reportgen.stats.types import Floats

UNRELIABLE = barring_a_pass(message("reason.unreliable"))
MIN_TO_RANK = 10  # defaulters. With fewer, a concordance passes no check


class Lifetimes(Subject):
    """Its performance is the AUC at the headline's horizon."""

    scores: Curves

    @classmethod
    def of(cls, subject: Subject) -> Self:
        assert isinstance(subject, cls)
        return subject

    @cached_property
    def table(self) -> LifeTable:
        time, ending = (np.ascontiguousarray(self.outcome[part]) for part in ("time", "ending"))
        return LifeTable.of(time, ending, self.design)

    @cached_property
    def table_as_predicted(self) -> LifeTable:
        """The table whose cumulative default is the one that this model's PDs predict."""
        return self.table if self.scores.allows_for_repayment else self.table.without_repayment()

    def at(self, label: str) -> "AtHorizon":
        return self.headline if label == headline(self.config) else AtHorizon(self, label)

    @cached_property
    def headline(self) -> "AtHorizon":
        return AtHorizon(self, headline(self.config))

    @cached_property
    def class_sizes(self) -> Floats:
        """The cases known not to have defaulted by the headline's horizon, and those that have."""
        try:
            at = self.headline.as_it_happened
        except Undefined:
            return np.zeros(2)
        return np.array([at.known[1].size - at.defaults, at.defaults])

    @cached_property
    def performance(self) -> tuple[float, float]:
        return self.headline.auc().value, self.headline.ranked[1]

    @cached_property
    def linearised_performance(self) -> Linearised:
        return self.headline.linearised_auc()

    def concordance(self) -> Measure | Estimate:
        found = concordance(self.table, self.scores.risk)
        if Horizon(self.table, np.inf).defaulters < MIN_TO_RANK:
            return Measure(value=found.value, reason=UNRELIABLE)
        return ranking.with_interval(found.value, self.design.variance(found.influence))


@dataclass(frozen=True, eq=False)
class AtHorizon:
    """A group's PDs and outcomes at one horizon. Past the follow-up, its figures are undefined."""

    lives: Lifetimes
    label: str

    @property
    def pds(self) -> Floats:
        return self.lives.scores.by_horizon[self.label]

    @cached_property
    def counts(self) -> Horizon:
        return Horizon(self.lives.table, float(self.label))

    @cached_property
    def as_it_happened(self) -> Horizon:
        """The outcomes on which loans are ranked. A repaid loan is one that did not default."""
        return self._reached(self.counts)

    @cached_property
    def as_predicted(self) -> Horizon:
        if self.lives.scores.allows_for_repayment:
            return self.as_it_happened
        return self._reached(Horizon(self.lives.table_as_predicted, float(self.label)))

    def _reached(self, horizon: Horizon) -> Horizon:
        if not self.lives.design.rows:
            raise Undefined("reason.no_scores")
        survival.require_follow_up(horizon, self.lives.config.report.min_group)
        return horizon

    @cached_property
    def expected_rate(self) -> float:
        return self.lives.design.mean(without_underflow(self.pds))

    def default_rate(self) -> Estimate:
        """Return the rate with its log-log interval, which Kaplan-Meier takes on the survivors."""
        at = self.as_predicted
        if self.lives.scores.allows_for_repayment:
            return survival.log_log(at.rate, at.variance)
        found = survival.complement(survival.log_log(1 - at.rate, at.variance))
        return replace(found, value=at.rate)

    def other_reading_rate(self) -> float:
        """Return the rate that the PDs would be held to if `allows_for_repayment` were turned."""
        table = self.lives.table
        other = table.without_repayment() if self.lives.scores.allows_for_repayment else table
        return self._reached(Horizon(other, float(self.label))).rate

    def observed_over_expected(self) -> Estimate:
        """Return the ratio with Wilson's interval at the effective size, for few defaults."""
        at = self.as_predicted
        if not self.expected_rate:
            raise Undefined("reason.all_pds_0")
        return wilson(at.rate, at.effective_size).rescaled(1 / self.expected_rate)

    def z_test_p(self) -> Measure:
        """Return 1 − Φ((observed − predicted) / its standard error). H0: the PD is not too low."""
        at = self.as_predicted
        if normal(at.rate, at.variance).reason == "reason.no_variation":
            raise Undefined("reason.no_variation" if at.defaults else "reason.no_positives")
        p_value = ranking.drop_p(Difference(at.rate - self.expected_rate, at.variance))
        return Measure(value=p_value, reason=None if at.is_normal else UNRELIABLE)

    def jeffreys_p(self) -> Measure:
        return self._tested(backtest.jeffreys_p(*self._effective_counts))

    def level_p(self) -> Measure:
        """Return a two-sided p-value that holds at any count: twice the smaller of two tails."""
        counts = self._effective_counts
        too_low, too_high = backtest.binomial_p(*counts), 1 - backtest.jeffreys_p(*counts)
        return self._tested(min(2 * too_low, 2 * too_high, 1))

    @property
    def _effective_counts(self) -> tuple[float, float, float]:
        at = self.as_predicted
        return at.effective_size, at.effective_size * at.rate, self.expected_rate

    def _tested(self, p_value: float) -> Measure:
        return p_value_at(
            p_value, self.as_predicted.is_censored or not self.lives.design.independent
        )

    @cached_property
    def ranked(self) -> tuple[Estimate, float]:
        """The AUC and its variance."""
        counts = self.as_it_happened.tally(self.pds)
        area, variance = ranking.auc_and_variance(counts)
        return ranking.auc_with_interval(counts, area, variance), variance

    def auc(self) -> Estimate:
        """Return the AUC of the PDs at the horizon, with the loans weighted for censoring."""
        return self.ranked[0]

    def linearised_auc(self) -> Linearised:
        at = self.as_it_happened
        found = ranking.linearised_auc(at.tally(self.pds, keep_rows=True))
        if not at.is_censored:
            return found
        influence = np.zeros(len(self.pds))
        influence[at.known[0]] = found.influence
        return Linearised(found.value, influence * at.weights)

    def brier(self) -> Estimate:
        found = self.as_it_happened.brier(self.pds)
        return normal(found.value, self.lives.design.variance(found.influence), 0, 1)
