"""Scores in bins that are frozen on the baseline, and how any such bins are shown."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from reportgen.config.models import Supplied
from reportgen.config.schema import Config
from reportgen.data.strata import SMALL
from reportgen.evaluation.groups import Group
from reportgen.models.scores import Scale
from reportgen.results.shapes import Bin, Binning
from reportgen.stats import stability
from reportgen.stats.headcount import Headcount, joined
from reportgen.stats.precision import Precision, coarsest_precision
from reportgen.stats.stability import Edges, Shift, Spread
from reportgen.stats.types import Floats

_AS_IT_IS = Scale("riskier")
MISSING, NAMELESS = Bin(kind="missing"), Bin(kind="level", level=SMALL)


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The judged cases in each bin."""

    counts: Floats  # negatives and positives
    headcount: Headcount
    one_case: float  # the weight of an average case


@dataclass(frozen=True, eq=False)
class Binned:
    bins: list[Bin]
    spread: Spread  # of the population
    outcomes: Outcomes | None = None
    shift: Shift | None = None
    rounded: bool = False

    def against(self, baseline: "Binned", config: Config, overlapping: bool = False) -> "Binned":
        shift = Shift(baseline.spread, self.spread, config.stability.floor, overlapping)
        return replace(self, shift=shift)

    def information(self) -> Floats:
        assert self.outcomes
        return stability.weights_of_evidence(self.outcomes.counts, self.outcomes.one_case)[1]

    def described(self, dataset: str, model: str = "", feature: str = "") -> Binning:
        """A bin with too few borrowers is joined to another.

        Beside a baseline each bin must stay, to show where cases moved, so there the bins that
        would have been joined give no rate.
        """
        rates, shift, shares = dict(self._rates()), self.shift, self.spread.shares
        groups = list(rates)
        if shift or not self.outcomes:
            used = np.flatnonzero(shift.used if shift else shares).tolist()
            groups = self._with_one_nameless([[k] for k in used])
        else:
            shares = self.outcomes.counts.sum(axis=1) / self.outcomes.counts.sum()
        bins = []
        for group in groups:
            cells = list(group)
            facts = {"share": float(shares[cells].sum())} | rates.get(group, {})
            if shift:
                facts["baseline_share"] = float(shift.baseline.shares[cells].sum())
                facts["part"] = float(shift.terms[cells].sum())
            bins.append(self._as_one(cells).model_copy(update=facts))
        return Binning(
            dataset=dataset, model=model, feature=feature, bins=bins, rounded=self.rounded
        )

    def _rates(self) -> Iterator[tuple[tuple[int, ...], dict[str, float]]]:
        if (outcomes := self.outcomes) is None:
            return
        ranges = sum(each.kind == "range" for each in self.bins)
        groups = self._with_one_nameless(joined([outcomes.headcount], ranges))
        counts = np.array([outcomes.counts[list(group)].sum(axis=0) for group in groups])
        if not counts.sum(axis=0).all() or outcomes.headcount.too_few_in(groups[0]):
            yield from ((group, {}) for group in groups)
            return
        evidence = stability.weights_of_evidence(counts, outcomes.one_case)[0]
        for group, (negatives, positives), woe in zip(groups, counts, evidence, strict=True):
            yield (
                group,
                {"rate": float(positives / (negatives + positives)), "evidence": float(woe)},
            )

    def _with_one_nameless(self, groups: list[list[int]]) -> list[tuple[int, ...]]:
        nameless = [group for group in groups if any(self.bins[k] == NAMELESS for k in group)]
        pool = sorted(k for group in nameless for k in group)
        named = [group for group in groups if group not in nameless]
        return sorted(tuple(group) for group in [*named, pool] if group)

    def _as_one(self, cells: list[int]) -> Bin:
        parts = [self.bins[k] for k in cells]
        if ranges := [each for each in parts if each.kind == "range"]:
            ends = {"high": ranges[-1].high, "holds_high": ranges[-1].holds_high}
            return ranges[0].model_copy(update=ends | {"with_small": len(ranges) < len(parts)})
        largest = self.bins[max(cells, key=lambda k: self.spread.weights[k])]
        return largest.model_copy(update={"with_small": largest != NAMELESS and len(parts) > 1})


@dataclass(frozen=True, eq=False)
class ScoreBins:
    """How one model's scores are binned: by grade where it has grades."""

    model: str
    rounding: Precision | None = None  # at which the samples meet, if theirs differ

    @classmethod
    def settled_on(cls, model: str, baseline: Group, others: Sequence[Group]) -> "ScoreBins":
        spec = baseline.config.models[model]
        if not isinstance(spec, Supplied) or baseline.scores[model].scale.grades:
            return cls(model)
        samples = [each.population for each in (baseline, *others)]
        tallies = [each.ranking(model).tally for each in samples]
        edges = stability.edges_of(tallies[0], baseline.config.drift_bins)
        return cls(model, coarsest_precision(tallies, edges, lambda _: tallies))

    def of(self, group: Group, baseline: Group) -> Binned:
        """Rows with no score are a bin of their own, and so is each declared code for none."""
        scale, config = group.scores[self.model].scale, group.config
        edges = stability.edges_of(baseline.ranking(self.model).tally, config.drift_bins)
        edges = self.rounding.moved(edges) if self.rounding else edges
        if scale.grades:
            bins = [Bin(kind="level", level=name) for name in scale.grades.names]
        else:
            bins = ranges_between(edges, scale)

        def binned(each: Group) -> Binned:
            grading, tally = each.grading(self.model), each.ranking(self.model).tally
            scored = grading.weights if grading else stability.binned(tally, edges).sum(axis=1)
            gaps, unscored = self._unscored(each)
            spread = Spread(np.append(scored, unscored), each.sample.design)
            return Binned(bins + gaps, spread, rounded=self.rounding is not None)

        return binned(group).against(binned(baseline), config, group.sample.role == "train")

    def _unscored(self, group: Group) -> tuple[list[Bin], Floats]:
        spec, unscored = group.config.models[self.model], ~group.scores[self.model].scored
        weights = group.sample.design.weights[unscored]
        if not isinstance(spec, Supplied):
            return [MISSING], weights.sum(keepdims=True)
        codes = group.sample.coded_missing(spec.inputs[0]).take(unscored)
        bins = bins_of_gaps(codes.levels)
        return bins, np.bincount(codes.codes % len(bins), weights, len(bins)).astype(float)


def bins_of_gaps(codes: Sequence[str]) -> list[Bin]:
    return [*(Bin(kind="code", level=code) for code in codes), MISSING]


def ranges_between(edges: Edges, scale: Scale = _AS_IT_IS) -> list[Bin]:
    inner = zip(scale.shown(edges.values).tolist(), edges.short.tolist(), strict=True)
    bins = []
    for (start, holds_start), (end, short) in pairwise([(None, False), *inner, (None, True)]):
        (low, holds_low), (high, holds_high) = [(start, holds_start), (end, not short)][
            :: scale.sign
        ]
        bins.append(
            Bin(kind="range", low=low, high=high, holds_low=holds_low, holds_high=holds_high)
        )
    return bins
