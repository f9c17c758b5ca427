"""Ways to recalibrate PDs, and their comparison on cases that they were not fitted to.

In the formulas, L is the log-odds of a PD. A *group* is a grade or a band, counted from the safest.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.stats.calibration import chi_square_p
from reportgen.stats.distribution import expit, logit
from reportgen.stats.estimate import Estimate, Undefined, normal
from reportgen.stats.forecast import NEAR_CERTAIN
from reportgen.stats.newton import Diverged, Likelihood, maximise
from reportgen.stats.types import Bools, Floats, Ints

PD_FLOOR = 0.0003  # replaces a PD of 0, which no change of odds would move
MIN_IN_A_GROUP = 10  # our own floor: the positives on which a group's own PD may be set


@dataclass(frozen=True, eq=False)
class Cells:
    """The outcomes of cases that share a group and, all but, a PD."""

    groups: int
    group: Ints
    pd: Floats
    positives: Floats
    negatives: Floats

    @classmethod
    def stacked(cls, parts: Sequence["Cells"]) -> "Cells":
        fields = "group", "pd", "positives", "negatives"
        return cls(
            parts[0].groups, *(np.concatenate([getattr(p, f) for p in parts]) for f in fields)
        )

    @cached_property
    def log_odds(self) -> Floats:
        floored = np.where(self.pd < NEAR_CERTAIN, PD_FLOOR, self.pd)
        return logit(np.minimum(floored, 1 - NEAR_CERTAIN))

    def scaled(self, factor: float) -> "Cells":
        return replace(self, positives=self.positives * factor, negatives=self.negatives * factor)

    @property
    def observed(self) -> Floats:
        return np.bincount(self.group, self.positives, self.groups).astype(float)

    @property
    def sizes(self) -> Floats:
        return self.expected(np.ones(len(self.pd)))

    def expected(self, pd: Floats) -> Floats:
        """Return each group's expected positives at these PDs."""
        cases = self.positives + self.negatives
        return np.bincount(self.group, cases * pd, self.groups).astype(float)

    def gaps(self, log_odds: Floats) -> Floats:
        """Return each group's (O − E) / √V. V is at least 1, so that no lone case dominates."""
        pd = expit(log_odds)
        variance = np.maximum(self.expected(pd * (1 - pd)), 1)
        return np.asarray((self.observed - self.expected(pd)) / np.sqrt(variance))


@dataclass(frozen=True, eq=False)
class Recalibration:
    """New log-odds a + b L, with an intercept a for each group."""

    intercepts: Floats
    slope: float = 1

    def log_odds(self, cells: Cells) -> Floats:
        return self.intercepts[cells.group] + self.slope * cells.log_odds


def shift(cells: Cells) -> Recalibration:
    """Return the one a for which Σ expit(L + a) is the observed number of positives (Cox, 1958)."""
    return Recalibration(np.full(cells.groups, _shift(cells, cells.group >= 0)))


def shift_of_worst(cells: Cells, count: int) -> Recalibration:
    """Return a shift of its own for each of the `count` groups that are furthest from their PDs."""
    gaps = np.abs(cells.gaps(cells.log_odds))
    worst = [k for k in np.argsort(-gaps, kind="stable") if cells.observed[k] >= MIN_IN_A_GROUP]
    return shift_of(cells, worst[:count])


def shift_of(cells: Cells, groups: Sequence[int]) -> Recalibration:
    """Return a shift of its own for each of these groups. The others keep their PDs."""
    if not groups:
        raise Undefined("reason.too_few_cases")
    intercepts = np.zeros(cells.groups)
    intercepts[list(groups)] = [_shift(cells, cells.group == k) for k in groups]
    return Recalibration(intercepts)


def platt(cells: Cells) -> Recalibration:
    """Return the unpenalised fit of logit P(y = 1) = a + b L (Cox, 1958), which Platt scaling is.

    A slope that is not positive would reverse the ranking, and is refused.
    """
    x = np.column_stack([np.ones(len(cells.pd)), cells.log_odds])
    intercept, slope = _fit(Likelihood(x, cells.positives, cells.negatives), [0, 1])
    if slope <= 0:
        raise Undefined("reason.below_diagonal")
    return Recalibration(np.full(cells.groups, intercept), float(slope))


def steps(cells: Cells) -> Recalibration:
    """Return one PD for each group: its isotonic rate, on enough positives."""
    rates = isotonic(cells.sizes, cells.observed, MIN_IN_A_GROUP)
    if not 0 < rates[0] < rates[-1] < 1:
        raise Undefined("reason.too_few_groups")
    return Recalibration(logit(rates), slope=0)


def isotonic(cases: Floats, positives: Floats, fewest: float = 0) -> Floats:
    """Return the rates that never fall and fit best, by pooling adjacent violators.

    A pool with under `fewest` positives is pooled further.

    >>> isotonic(np.array([100, 100, 200, 100]), np.array([0, 6, 8, 10])).round(6).tolist()
    [0.0, 0.046667, 0.046667, 0.1]
    """
    pools: list[Floats] = []  # each has its groups, cases and positives
    for place, pool in enumerate(np.column_stack([np.ones(len(cases)), cases, positives]), 1):
        while pools and (
            pools[-1][2] * pool[1] > pool[2] * pools[-1][1]
            or pools[-1][2] < fewest
            or (place == len(cases) and pool[2] < fewest)
        ):
            pool = pool + pools.pop()
        pools.append(pool)
    groups, sizes, found = np.array(pools).T
    return np.repeat(found / sizes, groups.astype(int))


def _shift(cells: Cells, among: Bools) -> float:
    counts = cells.positives[among], cells.negatives[among]
    return float(
        _fit(Likelihood(np.ones((among.sum(), 1)), *counts, cells.log_odds[among]), [0])[0]
    )


def _fit(likelihood: Likelihood, start: list[float]) -> Floats:
    try:
        return maximise(likelihood, np.array(start, float)).coefficients
    except Diverged:
        raise Undefined("reason.perfect_separation") from None


def log_loss_saved(cells: Cells, before: Floats, after: Floats) -> Estimate:
    """Return the share of the log loss that the second log-odds save, with a normal interval.

    With d the fall in each case's log loss, the standard error is sd(d) / √N.
    """
    weights = np.concatenate([cells.positives, cells.negatives])
    old, new = (np.logaddexp(0, np.concatenate([-each, each])) for each in (before, after))
    mean = float(np.average(old - new, weights=weights))
    variance = float(weights @ (old - new - mean) ** 2) / float(weights.sum()) ** 2
    return normal(mean, variance).rescaled(1 / float(np.average(old, weights=weights)))


def mends(cells: Cells, after: Floats, level: float) -> bool:
    """Return whether the new log-odds halve the groups' misfit, or leave none beyond chance.

    The misfit is Σ (O − E)² / V, which is about chi-square under H0: the new PDs are right.
    """
    old, new = (math.fsum(cells.gaps(each) ** 2) for each in (cells.log_odds, after))
    return new <= old / 2 or chi_square_p(new, int(np.count_nonzero(cells.sizes))) >= level
