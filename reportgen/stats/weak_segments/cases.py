"""The cases that are searched, what their scores lead one to expect, and their two halves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import special

from reportgen.stats.design import Design
from reportgen.stats.distribution import expit, logit
from reportgen.stats.estimate import Undefined
from reportgen.stats.newton import Diverged, Likelihood, maximise
from reportgen.stats.tally import tally
from reportgen.stats.types import Bools, Floats, Ints
from reportgen.stats.weak_segments.conditions import Feature

MAX_LOG_ODDS = 12  # so that a PD of 0 or 1 has a place on the scale
FEW_EXTREMES = 3  # cases at each end of the scale
GRID = 0.02  # the risks are tallied in steps of this size before a curve is fitted to them
POSITIVES_PER_PIECE, MIN_PIECES, MAX_PIECES = 150, 4, 20  # of the curve of a score with no PD
Keys = NDArray[np.uint64]


@dataclass(frozen=True, eq=False)
class Cases:
    rows: Ints  # in the features' arrays
    outcome: Bools
    risk: Floats  # the log-odds of the PD or, with no PD, the normal score of the case's rank
    design: Design
    has_pd: bool

    @classmethod
    def with_pds(cls, rows: Ints, outcome: Bools, pds: Floats, design: Design) -> "Cases":
        return cls(rows, outcome, logit(pds).clip(-MAX_LOG_ODDS, MAX_LOG_ODDS), design, True)

    @classmethod
    def with_scores(cls, rows: Ints, outcome: Bools, scores: Floats, design: Design) -> "Cases":
        """A higher score must be riskier. Only its order is used."""
        counts = tally(outcome, scores, design, keep_rows=True)
        assert counts.rows
        riskier = (counts.flagged[:-1] + counts.flagged[1:]) / (2 * counts.total)
        risk = -special.ndtri(riskier).clip(-MAX_LOG_ODDS, MAX_LOG_ODDS)
        return cls(rows, outcome, risk[counts.rows.entry], design, False)

    def drawn_in(self) -> "Cases":
        """Draw in the few most extreme risks, as one default at a PD of 0 would tilt the slope."""
        low, high = (sign * _least_but_few(sign * self.risk, self.design.cases) for sign in (1, -1))
        return replace(self, risk=self.risk.clip(low, high))

    def take(self, chosen: Ints | Bools) -> "Cases":
        by_row = self.rows[chosen], self.outcome[chosen], self.risk[chosen]
        return Cases(*by_row, self.design.take(chosen), self.has_pd)

    @cached_property
    def positives(self) -> float:
        """The number of positives that were observed."""
        return float(self.design.class_sizes(self.outcome)[1])

    @cached_property
    def log_odds(self) -> Floats:
        """Each case's log-odds on a curve fitted to all of them, which takes up any common error.

        For PDs the curve is a + b logit(PD) (Cox, 1958). A score makes no claim to a shape, so
        its curve is a linear spline, with as many positives between each two knots.
        """
        step = ((self.risk + MAX_LOG_ODDS) / GRID).astype(np.intp)
        weights = self.design.weights * (self.design.size / self.design.weights.sum())
        sums = np.array([np.bincount(step, weights * by) for by in (1, self.outcome, self.risk)])
        sizes, positives, risks = sums[:, sums[0] > 0]
        x = risks / sizes
        pieces = int(np.clip(self.positives / POSITIVES_PER_PIECE, MIN_PIECES, MAX_PIECES))
        shares = np.linspace(0, 1, 2 if self.has_pd else pieces + 1)[1:-1]
        inner = x[np.searchsorted(np.cumsum(positives), shares * positives.sum())]
        knots = np.unique([x[0], *inner, x[-1]])
        basis = np.column_stack([np.interp(x, knots, each) for each in np.eye(len(knots))])
        # Half a case of each class, spread over all, keeps the fit finite where one is absent.
        prior = 0.5 * sizes / sizes.sum()
        likelihood = Likelihood(basis, positives + prior, sizes - positives + prior)
        try:
            fit = maximise(likelihood, np.zeros(len(knots)))
        except Diverged:
            raise Undefined("reason.perfect_separation") from None
        return np.interp(self.risk, knots, fit.coefficients)

    @cached_property
    def expected(self) -> Floats:
        """Each case's probability on that curve."""
        return expit(self.log_odds)

    @cached_property
    def claimed(self) -> Floats:
        """Each case's own PD or, with none, its probability on the curve."""
        return expit(self.risk) if self.has_pd else self.expected

    @cached_property
    def design_effect(self) -> float:
        return design_effect(self.design, self.outcome - self.expected)

    @property
    def effective_positives(self) -> float:
        return float(self.design.weights @ self.outcome) / self.design_effect


def _least_but_few(values: Floats, counts: Floats) -> float:
    lowest = np.argpartition(values, min(FEW_EXTREMES, len(values) - 1))[: FEW_EXTREMES + 1]
    lowest = lowest[np.argsort(values[lowest])]
    return float(values[lowest[np.argmax(np.cumsum(counts[lowest]) > FEW_EXTREMES)]])


def design_effect(design: Design, residuals: Floats) -> float:
    """Return the variance of a sum of residuals over that for independent cases (Kish, 1965).

    It is NaN where there are too few borrowers to estimate it.
    """
    if design.independent:
        return 1.0
    effect = design.variance(residuals) / max(float(design.weights @ residuals**2), 1e-300)
    return effect if design.sampled else max(effect, 1.0)


def halves(cases: Cases, features: Sequence[Feature]) -> tuple[Cases, Cases]:
    """Split the cases as if at random, keeping each borrower's together.

    The coin is a hash of the borrower or else of what the row holds, and each half is in the order
    of those hashes. So nothing depends on the order of the rows.
    """
    keys = _keys(cases, features)
    order = np.argsort(keys)
    cases, design = cases.drawn_in(), cases.design
    counts = design.cases[order]
    if design.cluster is None:
        in_first = _dealt(keys[order], counts)
    else:
        in_first = counts * _coin(_mixed(np.ones(design.rows, np.uint64), design.cluster[order]))

    def half(own: Floats) -> Cases:
        part = cases.take(order[own > 0])
        if design.counts is None:
            return part
        return replace(part, design=replace(part.design, weight=own[own > 0]))

    return half(in_first), half(counts - in_first)


def _dealt(keys: Keys, counts: Floats) -> Floats:
    """Return how many of each row's cases go to the first half, given rows in order of their keys.

    Cases that are alike share a key but need a coin each, in one row or in many.
    """
    is_new = np.append(True, keys[1:] != keys[:-1])
    starts, cell = np.flatnonzero(is_new), np.cumsum(is_new) - 1
    sizes, drawn = np.add.reduceat(counts, starts), _coin(keys[starts])
    drawn[sizes > 1] = np.random.default_rng(0).binomial(sizes[sizes > 1].astype(np.int64), 0.5)
    before = np.cumsum(counts) - counts
    return np.asarray(((drawn + before[starts])[cell] - before).clip(0, counts))


def _keys(cases: Cases, features: Sequence[Feature]) -> Keys:
    design = cases.design
    # Single precision drops the last digits, which another processor may round otherwise.
    keys = _mixed(cases.outcome.astype(np.uint64), cases.risk.astype(np.float32))
    if design.sampled:
        _mixed(keys, (design.weights / design.weights.max()).astype(np.float32))
    if design.cluster is not None:
        _mixed(keys, design.cluster)
    for feature in features:
        for column in (each for each in (feature.numbers, feature.labels) if each is not None):
            _mixed(keys, column[cases.rows])
    return keys


def _mixed(keys: Keys, values: NDArray[Any]) -> Keys:
    """Fold a value into each key, in place."""
    keys *= np.uint64(0x9E3779B97F4A7C15)  # 2⁶⁴ over the golden ratio
    keys ^= values.astype(float, copy=False).view(np.uint64)
    keys ^= keys >> np.uint64(32)
    return keys


def _coin(keys: Keys) -> Floats:
    """Return 0 or 1 for each key. Two more rounds let every bit of the key bear on the top one."""
    nothing = np.zeros(1)
    return (_mixed(_mixed(keys.copy(), nothing), nothing) >> np.uint64(63)).astype(float)
