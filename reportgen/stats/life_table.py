"""The life table: how many loans are at risk at each time, and how they end there.

At a time u, n loans are at risk: those whose time is u or later. Of them d default at u, e default
or are repaid, and c are censored, which means last seen still open.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.stats.design import Design
from reportgen.stats.types import Floats, Ints

OPEN, DEFAULT, REPAID = ENDINGS = range(3)


@dataclass(frozen=True, eq=False)
class LifeTable:
    """The weight of the loans that have each ending at each distinct time."""

    times: Floats  # ascending
    step: Ints  # each row's place in `times`
    ending: Ints  # each row's
    design: Design

    @classmethod
    def of(cls, time: Floats, ending: Ints, design: Design) -> "LifeTable":
        times, step = np.unique(time, return_inverse=True)
        return cls(times, step, ending, design)

    def without_repayment(self) -> "LifeTable":
        """Return the table in which a repaid loan is censored, as if it could still default."""
        ending = np.where(self.ending == REPAID, OPEN, self.ending)
        return LifeTable(self.times, self.step, ending, self.design)

    @cached_property
    def cell(self) -> Ints:
        """Each row's place in a flattened table that has a row for each ending."""
        return self.ending.astype(np.intp) * len(self.times) + self.step

    def totals(self, weight: Floats | None) -> Floats:
        """Return the sum of the rows' weights, with a row for each ending and a column a time."""
        found = np.bincount(self.cell, weight, len(ENDINGS) * len(self.times))
        return found.reshape(len(ENDINGS), -1).astype(float, copy=False)

    @cached_property
    def counts(self) -> Floats:
        return self.totals(self.design.weight)

    @cached_property
    def cases(self) -> Floats:
        """The numbers of cases that were observed, which sampling weights do not inflate."""
        return self.totals(self.design.counts) if self.design.sampled else self.counts

    @cached_property
    def at_risk(self) -> Floats:
        return from_each_time_on(self.counts.sum(axis=0))

    @cached_property
    def remaining(self) -> Floats:
        """n − e: the loans that could be censored at each time."""
        return np.asarray(self.counts[OPEN] + np.append(self.at_risk[1:], 0))

    @cached_property
    def surviving(self) -> Floats:
        """S = Π (1 − e / n) over the earlier times: the chance that a loan is still running."""
        return np.cumulative_prod(self.remaining[:-1] / self.at_risk[:-1], include_initial=True)

    @cached_property
    def followed(self) -> Floats:
        """G = Π (1 − c / (n − e)) over the earlier times: the chance of not yet being censored."""
        return np.cumulative_prod(self.at_risk[1:] / self.remaining[:-1], include_initial=True)

    @cached_property
    def defaulted(self) -> Floats:
        """F = Σ S d / n, from 0 before the first time (Aalen and Johansen, 1978).

        Where no loan is repaid, it is one less the estimate of Kaplan and Meier (1958).
        """
        rises = self.surviving * self.counts[DEFAULT] / self.at_risk
        return np.cumulative_sum(rises, include_initial=True).clip(max=1)

    def variance(self, influence: Floats) -> float:
        """Return a statistic's variance, given the influence on it of a loan in each cell."""
        if self.design.independent:
            return float(np.einsum("ij,ij,ij", self.counts, influence, influence))
        return self.design.variance(influence.ravel()[self.cell])


def from_each_time_on(by_time: Floats) -> Floats:
    return np.cumsum(by_time[::-1])[::-1]
