"""How far a distribution has moved, and how much a feature's bins say of the outcome."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy import special

from reportgen.stats import cuts
from reportgen.stats.calibration import chi_square_p
from reportgen.stats.design import Design
from reportgen.stats.estimate import Estimate, Undefined
from reportgen.stats.ranking import auc_and_variance
from reportgen.stats.tally import Tally, tally
from reportgen.stats.types import Bools, Floats, Ints


@dataclass(frozen=True)
class Edges:
    """Upper edges of bins, rising. One that stops `short` leaves its value to the next bin."""

    values: Floats
    short: Bools
    moved_to: Floats | None = None  # where they lie for samples saved at different precisions

    @property
    def exact(self) -> Floats:
        if self.moved_to is not None:
            return self.moved_to
        return np.where(self.short, np.nextafter(self.values, -np.inf), self.values)


def edges_of(baseline: Tally, bins: int) -> Edges:
    """At the baseline's quantiles, with both ends open.

    They are observed values, so that rescaling a score cannot move a case to another bin. A value
    that fills a bin by itself gets one to itself, or its cases could move far and not be seen.
    """
    quantiles = baseline.scores[cuts.quantile_groups(baseline, bins)[1:-1]]
    heavy = np.diff(baseline.flagged) >= baseline.total / bins * (1 - 1e-12)
    alone = baseline.scores[heavy | (len(baseline.scores) <= bins)]
    closed = np.union1d(quantiles, alone)
    values, short = np.append(alone, closed), np.arange(len(alone) + len(closed)) < len(alone)
    order = np.argsort(values, kind="stable")
    return Edges(values[order], short[order])


def bin_cuts(counted: Tally, edges: Edges) -> Ints:
    """The cuts of a tally round each bin, lowest bin first, so from the last cut down to 0."""
    above = cuts.at_thresholds(counted.scores, edges.exact, inclusive=False)
    return np.concatenate([[len(counted.scores)], above, [0]])


def binned(counted: Tally, edges: Edges) -> Floats:
    """The weight of negatives and of positives in each bin, lowest first."""
    ends = bin_cuts(counted, edges)
    return np.column_stack([run[ends[:-1]] - run[ends[1:]] for run in (counted.fp, counted.tp)])


@dataclass(frozen=True)
class Spread:
    """A sample's weight in each bin."""

    weights: Floats
    design: Design

    @property
    def shares(self) -> Floats:
        return np.asarray(self.weights / self.weights.sum())


@dataclass(frozen=True)
class Shift:
    baseline: Spread
    current: Spread
    floor: float | None = None  # the share given to an empty bin. By default, half a case's
    overlapping: bool = False  # the current rows are among the baseline's

    @property
    def used(self) -> Bools:
        return np.asarray(self.baseline.weights + self.current.weights > 0)

    @cached_property
    def terms(self) -> Floats:
        """Each bin's part of the index. A bin that is empty on both sides has none."""
        before, now = (
            np.where(side.weights > 0, side.shares, self.floor or 0.5 / side.design.size)
            for side in (self.baseline, self.current)
        )
        return np.where(self.used, (now - before) * np.log(now / before), 0)

    def index(self) -> Estimate:
        """PSI. Its interval inverts the non-central chi-square, so allows for its upward bias."""
        value = float(self.terms.sum())
        try:
            unit, degrees = self._noise()
        except Undefined as reason:
            return Estimate(value, note=f"no interval: {reason}")
        low, high = (unit * _noncentrality(value / unit, degrees, p) for p in (0.975, 0.025))
        return Estimate(value, min(low, value), max(high, value))

    def critical(self) -> float:
        """What chance alone exceeds one time in twenty."""
        unit, degrees = self._noise()
        return unit * float(special.chdtri(degrees, 0.05))

    def p_value(self) -> float:
        unit, degrees = self._noise()
        return chi_square_p(float(self.terms.sum()) / unit, degrees)

    def _noise(self) -> tuple[float, int]:
        designs = self.baseline.design, self.current.design
        if self.overlapping:
            raise Undefined("these rows are part of the baseline")
        if (degrees := int(self.used.sum()) - 1) < 1:
            raise Undefined("all values are in one bin")
        return sum(1 / design.kish_size for design in designs), degrees


def _noncentrality(statistic: float, degrees: int, below: float) -> float:
    """The non-centrality at which this share of the chi-square lies below the statistic."""
    if special.chdtr(degrees, statistic) <= below:
        return 0.0
    if statistic > 1e4:  # as good as normal, and the exact search grows slow
        return float(np.sqrt(statistic - degrees) - special.ndtri(below)) ** 2
    return float(special.chndtrinc(statistic, degrees, below))


def auc_of_levels(counts: Floats) -> float:
    """How well a feature's levels alone rank the classes, from the negatives and positives in each.

    A case is scored by the rate among the others of its level, or rare levels would seem to
    predict their own cases.
    """
    sizes, overall = counts.sum(axis=1), counts[:, 1].sum() / counts.sum()
    others = np.column_stack([counts[:, 1], counts[:, 1] - 1]).clip(0)
    rates = (others + overall) / np.maximum(sizes, 1)[:, None]
    outcome, held = np.tile([False, True], len(counts)), counts.ravel() > 0
    design = Design(int(held.sum()), counts.ravel()[held])
    return auc_and_variance(tally(outcome[held], rates.ravel()[held], design))[0]


def weights_of_evidence(counts: Floats, one_case: float) -> tuple[Floats, Floats]:
    """Each bin's ln(share of negatives / share of positives), and its part of the IV.

    A bin that lacks one class gets half a case of both.
    """
    totals = counts.sum(axis=0)
    if not totals.all():
        raise Undefined("no negatives" if totals[1] else "no positives")
    shares = (counts + one_case / 2 * (counts == 0).any(axis=1, keepdims=True)) / totals
    evidence = np.log(shares[:, 0] / shares[:, 1])
    return evidence, np.where(counts.any(axis=1), (shares[:, 0] - shares[:, 1]) * evidence, 0)
