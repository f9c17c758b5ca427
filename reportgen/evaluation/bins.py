"""Bins of a score or a feature, which are fixed on the baseline, and their PSI or CSI."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from reportgen.config.points import Characteristic
from reportgen.config.schema import Config
from reportgen.data.sample import Sample
from reportgen.data.strata import SMALL
from reportgen.evaluation.metric import Metric, monitored, p_value_at
from reportgen.models.scores import ScoreScale
from reportgen.results.bins import Bin, Binning, BinRate
from reportgen.results.figures import Measure
from reportgen.stats import stability
from reportgen.stats.disclosure import BorrowerCounts, merge_small_groups
from reportgen.stats.quality import Spread
from reportgen.stats.stability import BinWeights, Edges, Psi
from reportgen.stats.tally import Tally, tally
from reportgen.stats.types import Floats, Ints

_UNSCALED = ScoreScale("riskier")
MISSING, SMALL_LEVELS = Bin(kind="missing"), Bin(kind="level", level=SMALL)


@dataclass(frozen=True, eq=False)
class ScoredOutcomes:
    """Those cases in each bin that have a PD, where some have none."""

    counts: Floats  # negatives and positives
    borrower_counts: BorrowerCounts
    unscored: BorrowerCounts


@dataclass(frozen=True, eq=False)
class BinOutcomes:
    """The cases in each bin that have an outcome."""

    counts: Floats  # negatives and positives
    borrower_counts: BorrowerCounts
    one_case: float  # the weight of an average case
    scored: ScoredOutcomes | None = None
    rates: list[BinRate] = field(default_factory=list)

    def shown_counts(self, cells: list[int]) -> Floats:
        """Return the negatives and positives in these bins, less any few that have no PD.

        The rate beside the mean PD leaves those out, and the difference would reveal them.
        """
        scored = self.scored
        counts = scored.counts if scored and scored.unscored.too_few_in(cells) else self.counts
        return np.asarray(counts[cells].sum(axis=0))


@dataclass(frozen=True, eq=False)
class Binned:
    """One sample's distribution over the bins of a score or a feature."""

    bins: list[Bin]
    bin_weights: BinWeights  # of the population
    outcomes: BinOutcomes | None = None
    psi: Psi | None = None
    rounded: bool = False  # whether the edges were moved to suit a sample saved with fewer digits
    places: Callable[[Sample], Ints] | None = None  # gives the bin of each row, for a feature
    spread: Spread | None = None  # of a numeric feature's values

    def against(self, baseline: "Binned", config: Config, overlapping: bool = False) -> "Binned":
        """Return a copy that has its PSI against this baseline."""
        psi = Psi(baseline.bin_weights, self.bin_weights, config.stability.floor, overlapping)
        return replace(self, psi=psi)

    def information(self) -> Floats:
        """Return each bin's contribution to the information value."""
        assert self.outcomes
        return stability.weights_of_evidence(self.outcomes.counts, self.outcomes.one_case)[1]

    def described(self, dataset: str, model: str = "", feature: str = "") -> Binning:
        """Return the bins as the results store them.

        A bin with too few borrowers is merged with another. Against a baseline, however, every bin
        is kept, to show where cases have moved, and those that would have been merged give no rate.
        """
        rates, psi, shares = self._rates(), self.psi, self.bin_weights.shares
        groups = list(rates)
        if psi or not self.outcomes:
            used = np.flatnonzero(psi.used if psi else shares).tolist()
            groups = self._pool_small_levels([[k] for k in used])
        else:
            shares = self.outcomes.counts.sum(axis=1) / self.outcomes.counts.sum()
        bins = []
        for group in groups:
            cells = list(group)
            facts = {"share": float(shares[cells].sum())} | rates.get(group, {})
            if psi:
                facts["baseline_share"] = float(psi.baseline.shares[cells].sum())
                facts["contribution"] = float(psi.terms[cells].sum())
            bins.append(self._merged_bin(cells).model_copy(update=facts))
        return Binning(
            dataset=dataset,
            model=model,
            feature=feature,
            bins=bins,
            rounded=self.rounded,
            rates=self.outcomes.rates if self.outcomes else [],
        )

    @cached_property
    def safe_groups(self) -> list[tuple[int, ...]]:
        """The bins, merged to hold enough borrowers, and enough with a PD if any has one."""
        outcomes = self.outcomes
        assert outcomes
        borrowers = [each.borrower_counts for each in (outcomes, outcomes.scored) if each]
        ranges = sum(each.kind == "range" for each in self.bins)
        return self._pool_small_levels(merge_small_groups(borrowers, ranges))

    def largest_of(self, cells: Sequence[int]) -> Bin:
        """Return the largest of these bins, marked if it stands for others too."""
        largest = self.bins[max(cells, key=lambda k: self.bin_weights.weights[k])]
        return largest.model_copy(update={"with_small": len(cells) > 1 and largest != SMALL_LEVELS})

    def _rates(self) -> dict[tuple[int, ...], dict[str, float]]:
        """Return each merged group of bins, with its rate and WoE if they can be shown."""
        if (outcomes := self.outcomes) is None:
            return {}
        groups = self.safe_groups
        counts = np.array([outcomes.shown_counts(list(group)) for group in groups])
        if not counts.sum(axis=0).all() or outcomes.borrower_counts.too_few_in(groups[0]):
            return {group: {} for group in groups}
        woe = stability.weights_of_evidence(counts, outcomes.one_case)[0].tolist()
        rates = (counts[:, 1] / counts.sum(axis=1)).tolist()
        return {group: {"rate": rates[k], "woe": woe[k]} for k, group in enumerate(groups)}

    def _pool_small_levels(self, groups: list[list[int]]) -> list[tuple[int, ...]]:
        """Return the groups, having merged all those that hold a level too small to be named."""
        unnamed = {k for k, b in enumerate(self.bins) if b.level == SMALL and b == SMALL_LEVELS}
        small = [group for group in groups if unnamed.intersection(group)]
        pool = sorted(k for group in small for k in group)
        named = [group for group in groups if group not in small]
        return sorted(tuple(group) for group in [*named, pool] if group)

    def _merged_bin(self, cells: list[int]) -> Bin:
        """Return the one bin that stands for these: their whole range, or their largest level."""
        parts = [self.bins[k] for k in cells]
        if ranges := [each for each in parts if each.kind == "range"]:
            ends = {"high": ranges[-1].high, "holds_high": ranges[-1].holds_high}
            return ranges[0].model_copy(update=ends | {"with_small": len(ranges) < len(parts)})
        return self.largest_of(cells)


def missing_value_bins(codes: Sequence[str]) -> list[Bin]:
    """Return a bin for each missing-value code, and a last one for blanks."""
    return [*(Bin(kind="code", level=code) for code in codes), MISSING]


def ranges_between(edges: Edges, scale: ScoreScale = _UNSCALED) -> list[Bin]:
    """Return the bins between these edges, with their limits on the model's own scale."""
    inner = zip(scale.shown(edges.values).tolist(), edges.short.tolist(), strict=True)
    bins = []
    for start, (end, short) in pairwise([(None, False), *inner, (None, True)]):
        (low, holds_low), (high, holds_high) = [start, (end, not short)][:: scale.sign]
        bins.append(
            Bin(kind="range", low=low, high=high, holds_low=holds_low, holds_high=holds_high)
        )
    return bins


def stated_edges(feature: str, config: Config) -> Edges | None:
    """Return a feature's edges under `columns.bins`. A value on one is in the bin above."""
    edges = config.columns.edges_of(feature)
    return Edges(np.array(edges, float), np.ones(len(edges), bool)) if edges else None


def bins_of(characteristic: Characteristic) -> list[Bin]:
    """Return a scorecard's bins of one feature, in the order of their points."""
    ends = [edge if math.isfinite(edge) else None for edge in characteristic.edges]
    is_left = characteristic.closed == "left"
    bins = [
        Bin(kind="range", low=low, high=high, holds_low=is_left, holds_high=not is_left)
        for low, high in pairwise(ends)
    ]
    bins += [Bin(kind="level", level=level) for level in characteristic.levels]
    return [MISSING if k == characteristic.missing_bin else each for k, each in enumerate(bins)]


def known_values(feature: str, sample: Sample) -> Tally:
    """Return the tally of a numeric feature, on the rows in which it has a value."""
    values = sample.source.numbers_and_strays(feature, sample.rows)[0]
    known = slice(None) if sample.source.is_complete(feature) else ~np.isnan(values)
    design = sample.design.without_borrowers().take(known)
    return tally(sample.outcome[known] == 1, values[known], design)


def stability_metrics(key: str) -> list[Metric[Psi]]:
    """Return the metrics of the PSI or CSI: the index, its 5% critical value and its p-value."""

    def p_value(psi: Psi) -> Measure:
        independent = psi.baseline.design.independent and psi.current.design.independent
        return p_value_at(psi.p_value(), not independent)

    return monitored(
        Metric(key, "real", "lower", Psi.index, "scores"),
        Metric(f"{key}_critical", "real", "lower", Psi.critical, "scores"),
        Metric(f"{key}_p", "p", "higher", p_value, "scores"),
    )
