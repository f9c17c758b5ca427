"""Cumulative default by a horizon h, and scores at it. `life_table` defines the other symbols."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.stats.design import Design
from reportgen.stats.estimate import Z95, Estimate, Undefined, normal
from reportgen.stats.influence import Difference, Linearised
from reportgen.stats.life_table import DEFAULT, OPEN, REPAID, LifeTable, from_each_time_on
from reportgen.stats.tally import Tally, tally
from reportgen.stats.types import Bools, Floats, Ints

MIN_DEFAULTERS = 20  # our own floor: with fewer, a variance from the sample is unreliable


@dataclass(frozen=True, eq=False)
class Horizon:
    """What a life table shows up to one time.

    These are ten loans, of which R's survfit gives 13/30 with a standard error of 0.164767:

    >>> time = np.array([1.0, 2, 2, 2, 3, 3, 4, 4, 5, 6])
    >>> ending = np.array([1, 1, 2, 0, 2, 1, 0, 1, 0, 1])
    >>> at = Horizon(LifeTable.of(time, ending, Design(10)), 4)
    >>> round(at.rate, 6), round(at.variance**0.5, 6)
    (0.433333, 0.164767)
    """

    table: LifeTable
    time: float

    @cached_property
    def before(self) -> int:
        """How many of the table's times are before the horizon."""
        return int(np.searchsorted(self.table.times, self.time))

    @cached_property
    def through(self) -> int:
        """How many of them are no later than it."""
        return int(np.searchsorted(self.table.times, self.time, "right"))

    @property
    def at_risk(self) -> float:
        return float(self.table.cases[:, self.before :].sum())

    @property
    def defaults(self) -> float:
        return float(self.table.cases[DEFAULT, : self.through].sum())

    @property
    def is_censored(self) -> bool:
        """Whether any loan's outcome at the horizon is unknown."""
        return bool(self.table.counts[OPEN, : self.before].any())

    @cached_property
    def has_defaulted(self) -> Bools:
        return np.asarray((self.table.ending == DEFAULT) & (self.table.step < self.through))

    @cached_property
    def defaulters(self) -> float:
        design = self.table.design
        return design.take(self.has_defaulted).borrowers if design.is_clustered else self.defaults

    @property
    def rate(self) -> float:
        return float(self.table.defaulted[self.through])

    @cached_property
    def variance(self) -> float:
        """The rate's variance by the delta method. Without repayments it is Greenwood's.

        With g = F(h) − F(u), a loan's influence is the sum, over the times up to h at which it is
        at risk, of S (defaults − d / n) / n − g (ends − e / n) / (n − e).
        """
        table, k = self.table, self.through
        counts, n = table.counts[:, :k], table.at_risk[:k]
        of_default = table.surviving[:k] / n
        of_end = _ratio(self.rate - table.defaulted[1 : k + 1], table.remaining[:k])
        each_time = (of_end * (counts[DEFAULT] + counts[REPAID]) - of_default * counts[DEFAULT]) / n
        influence = self._while_at_risk(each_time)
        influence[DEFAULT, :k] += of_default - of_end
        influence[REPAID, :k] -= of_end
        return table.variance(influence)

    def _while_at_risk(self, each_time: Floats) -> Floats:
        """Return, for a loan in each cell, the sum of these terms up to its own time."""
        sums = np.empty_like(self.table.counts)
        sums[:, : len(each_time)], sums[:, len(each_time) :] = each_time.cumsum(), each_time.sum()
        return sums

    @cached_property
    def tail_factor(self) -> float:
        """The share of its apparent size that the sample has, given how far it was followed.

        If few loans are followed to the horizon and none of those defaults, the variance shows
        nothing of it. So the mean of 1 / G over the defaults is divided by its mean over all the
        time up to the horizon, if that is larger. This rule is our own.
        """
        table, k = self.table, self.through
        if not self.is_censored:
            return 1.0
        spans = np.diff(table.times[: self.before], prepend=0, append=self.time)
        throughout = spans @ (1 / table.followed[: len(spans)]) / self.time
        seen = np.diff(table.defaulted[: k + 1]) @ (1 / table.followed[:k])
        return min(float((seen / self.rate if self.rate else 1) / throughout), 1.0)

    @cached_property
    def effective_size(self) -> float:
        """The number of independent loans, all followed to the horizon, that would tell as much."""
        design, rate = self.table.design, self.rate
        if design.independent and not self.is_censored:
            return design.size
        if not (0 < rate < 1 and self.variance > 1e-28):
            return design.kish_size * self.tail_factor
        size = rate * (1 - rate) / self.variance
        # Repeating a borrower never adds information, though a sample may suggest it by chance.
        return (size if design.sampled else min(size, design.size)) * self.tail_factor

    @property
    def is_normal(self) -> bool:
        """Whether the sample's own variance can be relied on."""
        return self.defaulters >= MIN_DEFAULTERS and self.tail_factor >= 0.5

    @cached_property
    def weights(self) -> Floats:
        """Each row's inverse probability of censoring: 1 / G at its time, or at h if that is first.

        It is 0 for a loan that is censored before h. One that is censored at h has survived it.
        """
        table, k = self.table, self.before
        by_cell = np.empty_like(table.counts)
        by_cell[:, :k], by_cell[:, k:] = 1 / table.followed[:k], 1 / table.followed[k : k + 1]
        by_cell[OPEN, :k] = 0
        return by_cell.ravel()[table.cell]

    @cached_property
    def known(self) -> tuple[Ints | slice, Design]:
        """The rows whose outcome at the horizon is known, weighted to stand for all the rows."""
        if not self.is_censored:
            return slice(None), self.table.design
        rows = np.flatnonzero(self.weights)
        return rows, self.table.design.take(rows).weighted_by(self.weights[rows])

    def gap_of_the_known(self, values: Floats) -> Difference:
        """Return a mean over the known outcomes, weighted for censoring, less that over all rows.

        H0: censoring is unrelated to the values, so that the gap is 0.
        """
        design = self.table.design
        terms = (self.weights - 1) * (values - design.mean(values))
        return Difference(design.mean(terms), design.variance(terms / self.table.at_risk[0]))

    def tally(self, pds: Floats, keep_rows: bool = False) -> Tally:
        """Return the tally of the known outcomes, whose AUC is weighted for censoring."""
        rows, design = self.known
        return tally(self.has_defaulted[rows], pds[rows], design, keep_rows)

    def brier(self, pds: Floats) -> Linearised:
        """Return the Brier score, weighted for censoring.

        This is the score of Graf, Schmoor, Sauerbrei and Schumacher (1999).
        It is Σ w (y − PD)² / N, where y is 1 for a default by the horizon and w is in `weights`.
        The influences allow for those weights being estimates.
        """
        table, k, total = self.table, self.before, self.table.at_risk[0]
        errors = (self.has_defaulted - pds) ** 2
        if self.is_censored:
            errors *= self.weights
        value = table.design.mean(errors)
        influence = errors - value
        if self.is_censored:
            by_time = table.totals(errors * table.design.weights).sum(axis=0)
            of_censoring = (from_each_time_on(by_time) / table.at_risk)[1 : k + 1]
            each_time = -of_censoring * table.counts[OPEN, :k] / table.remaining[:k]
            by_cell = self._while_at_risk(each_time)
            by_cell[OPEN, :k] += of_censoring
            by_cell[DEFAULT:, :k] -= each_time  # a loan cannot be censored at the time that it ends
            influence += by_cell.ravel()[table.cell]
        return Linearised(value, influence / total)


def log_log(share: float, variance: float) -> Estimate:
    """Return a share q with the interval q ^ exp(±1.96 SE / (q ln q)), which stays within 0 to 1.

    >>> found = log_log(13 / 30, 0.164767**2)
    >>> round(found.low, 4), round(found.high, 4)  # R: survfit, conf.type = "log-log"
    (0.1302, 0.7096)
    """
    if not 1e-12 < share < 1 - 1e-12:
        return normal(share, 0)
    if (plain := normal(share, variance)).low is None:
        return plain
    spread = math.exp(min(Z95 * math.sqrt(variance) / -(share * math.log(share)), 700))
    return Estimate(share, share**spread, share ** (1 / spread))


def complement(share: Estimate) -> Estimate:
    """Return the estimate of one less a share."""
    if share.low is None or share.high is None:
        return Estimate(1 - share.value, reason=share.reason)
    return Estimate(1 - share.value, 1 - share.high, 1 - share.low)


def require_follow_up(horizon: Horizon, fewest: int) -> None:
    """Raise `Undefined` unless `fewest` loans are followed to the horizon, or none is censored."""
    if horizon.is_censored and horizon.at_risk < fewest:
        raise Undefined("reason.few_followed" if horizon.at_risk else "reason.past_the_data")


def _ratio(above: Floats, below: Floats) -> Floats:
    return np.asarray(np.divide(above, below, out=np.zeros_like(above), where=below > 0))
