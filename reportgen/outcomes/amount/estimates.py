"""Reads a supplied estimate of an amount, and puts each case in its pool or its class."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from reportgen.data.sample import Sample
from reportgen.data.source_column import Labels
from reportgen.data.strata import band_names, joined_name, levels_of
from reportgen.models.scores import Scores, ScoreScale, first_missing
from reportgen.outcomes.amount.reading import amounts_in, ratios_in
from reportgen.outcomes.amount.settings import EstimateModel
from reportgen.stats.distribution import round_numbers_near, to_digits
from reportgen.stats.types import Bools, Floats, Ints, Outcomes

# The ECB's segments. They are written out, because 3 × 0.1 is more than 0.3.
ECB_EDGES = np.array([0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1])
MAX_POOLS = 20  # with more, the ECB treats a model as continuous
DECILES = np.arange(1, 10) / 10


@dataclass(frozen=True, eq=False)
class Classes:
    """The classes in which estimates are tested: pools, the ECB's segments, or else deciles."""

    scheme: Literal["pool", "segment", "band"]
    names: tuple[str, ...]  # by rising estimate
    edges: Floats  # at which the realised values are cut
    ranks: Ints  # the class that matches each name. Pools with the same estimate share one

    def name_of(self, members: list[int]) -> str:
        """Return the name of these neighbouring classes, taken together."""
        ends = self.edges.tolist()
        low, high = ends[members[0] - 1 : members[0]], ends[members[-1] : members[-1] + 1]
        if self.scheme == "pool" or not low + high:
            return joined_name([self.names[k] for k in members])
        return band_names(low + high, in_percent=self.scheme == "segment")[len(low)]

    def of_realised(self, values: Floats) -> Ints:
        """Return each value's class. One that equals a pool's estimate is in that pool's."""
        return np.searchsorted(self.edges, values, "left" if self.scheme == "pool" else "right")


@dataclass(frozen=True, kw_only=True)
class Estimates(Scores):
    classes: Classes
    class_of_row: Ints

    def telling_rows(self, outcome: Outcomes) -> list[Bools]:
        """Among cures, or among total losses, a mean gives away the few values that differ."""
        return [self.scored & (outcome["realised"] != usual) for usual in (0, 1)]

    def take(self, rows: Ints | Bools | slice) -> "Estimates":
        lacks = self.lacks and self.lacks.take(rows)
        return replace(
            self, risk=self.risk[rows], lacks=lacks, class_of_row=self.class_of_row[rows]
        )


def read_estimates(model: EstimateModel, sample: Sample, is_ratio: bool) -> Estimates:
    """Return a model's estimates on a sample. A row that lacks its pool has none."""
    read = ratios_in if is_ratio else amounts_in
    values = read(sample.source, model.column, sample.rows, model.unit)
    missing, pools = {model.column: np.isnan(values)}, None
    if model.pool:
        pools = levels_of(sample, model.pool, ("models",))
        missing.setdefault(model.pool, pools.codes < 0)
    lacks = first_missing(missing)
    scored = lacks.codes < 0
    values, weights = np.where(scored, values, np.nan), sample.design.take(scored).weight
    pools = pools and Labels(np.where(scored, pools.codes, -1), pools.levels).present()
    if pools and 0 < len(pools.levels) <= MAX_POOLS:
        classes = _by_pool(pools.take(scored), values[scored], weights)
        found = pools.places_in(classes.names)
    else:
        edges = ECB_EDGES if is_ratio else _round_deciles(values[scored], weights)
        names = tuple(band_names(edges.tolist(), in_percent=is_ratio))
        classes = Classes("segment" if is_ratio else "band", names, edges, np.arange(len(names)))
        found = np.searchsorted(edges, values, side="right")
    scale = ScoreScale("estimate")
    return Estimates(values, scale, lacks, classes=classes, class_of_row=found.astype(np.int16))


def _by_pool(pools: Labels, values: Floats, weights: Floats | None) -> Classes:
    """Return the pools in the order of their mean estimates, which are also the edges."""
    # Averaging the gaps from one of its values keeps the estimate of a uniform pool exact.
    some = np.zeros(len(pools.levels))
    some[pools.codes] = values
    gaps = (values - some[pools.codes]) * (1 if weights is None else weights)
    estimates = some + pools.sizes(gaps) / pools.sizes(weights)
    order = np.argsort(estimates, kind="stable")
    edges, ranks = np.unique(estimates[order], return_inverse=True)
    return Classes("pool", tuple(pools.levels[k] for k in order), edges, ranks)


def _round_deciles(values: Floats, weights: Floats | None) -> Floats:
    """Return a round number at or just under each decile, which itself is one borrower's value."""
    if not len(values):
        return np.zeros(1)
    deciles = np.unique(np.quantile(values, DECILES, weights=weights, method="inverted_cdf"))
    gaps = np.diff(deciles, prepend=values.min())
    gaps[0] = gaps[0] or abs(deciles[0])

    def rounded_down(decile: float, gap: float) -> float:
        near = (each for each in round_numbers_near(decile) if 0 <= decile - each <= gap / 3)
        return next(near, to_digits(decile, 12))

    return np.unique(list(map(rounded_down, deciles.tolist(), gaps.tolist())))
