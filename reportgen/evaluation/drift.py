"""Scores and features in bins that are frozen on the baseline."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from reportgen.config.schema import Config
from reportgen.data.sample import Sample
from reportgen.data.strata import SMALL, levels_of, pooled
from reportgen.evaluation.groups import Group
from reportgen.models.fitting import MOST_LEVELS
from reportgen.models.scores import Scale
from reportgen.results.shapes import Bin, Binning
from reportgen.stats import stability
from reportgen.stats.design import Design
from reportgen.stats.stability import Edges, Shift, Spread
from reportgen.stats.tally import Tally, tally
from reportgen.stats.types import Bools, Floats

_AS_IT_IS = Scale("riskier")
MISSING, UNSEEN = Bin(kind="missing"), Bin(kind="unseen")


@dataclass(frozen=True, eq=False)
class Binned:
    bins: list[Bin]
    counts: Floats  # negatives and positives in each
    design: Design
    shift: Shift | None = None

    @property
    def spread(self) -> Spread:
        return Spread(self.counts.sum(axis=1), self.design)

    def against(self, baseline: "Binned", config: Config, overlapping: bool = False) -> "Binned":
        shift = Shift(baseline.spread, self.spread, config.stability.floor, overlapping)
        return replace(self, shift=shift)

    def information(self) -> Floats:
        return self._evidence[1]

    @cached_property
    def _evidence(self) -> tuple[Floats, Floats]:
        return stability.weights_of_evidence(self.counts, self._one_case)

    @property
    def _one_case(self) -> float:
        return float(self.counts.sum()) / self.design.size

    def described(self, dataset: str, fewest: int, model: str = "", feature: str = "") -> Binning:
        shift, spread = self.shift, self.spread
        with_evidence = feature and self.counts.sum(axis=0).all()
        bins = []
        for k in np.flatnonzero(shift.used if shift else spread.weights):
            facts: dict[str, object] = {"share": float(spread.shares[k])}
            if shift:
                facts |= {
                    "baseline_share": float(shift.baseline.shares[k]),
                    "part": float(shift.terms[k]),
                }
            if with_evidence and spread.weights[k] >= fewest * self._one_case:
                rate = float(self.counts[k, 1] / spread.weights[k])
                facts |= {"rate": rate, "evidence": float(self._evidence[0][k])}
            bins.append(self.bins[k].model_copy(update=facts))
        return Binning(dataset=dataset, model=model, feature=feature, bins=bins)


def score_bins(group: Group, baseline: Group, model: str) -> Binned:
    """By grade where the model has grades. Rows with no score are a bin of their own."""
    scale, reference = group.scores[model].scale, baseline.ranking(model)
    edges = _edges(reference.tally, group.config)
    if scale.grades:
        bins = [Bin(kind="level", level=name) for name in scale.grades.names]
    else:
        bins = _ranges(edges, scale)

    def binned(each: Group) -> Binned:
        grading = each.grading(model)
        weights = (
            grading.weights
            if grading
            else stability.binned(each.ranking(model).tally, edges).sum(axis=1)
        )
        unscored = each.sample.design.weights[~each.scores[model].scored].sum()
        return Binned([*bins, MISSING], np.append(weights, unscored)[:, None], each.sample.design)

    return binned(group).against(binned(baseline), group.config, group.sample.role == "train")


def feature_bins(
    feature: str, samples: list[Sample], reference: Sample, compared: bool, config: Config
) -> dict[str, Binned]:
    """A feature in each sample, binned as in `reference` and, if `compared`, set against it."""
    if reference.is_numeric(feature):
        found = _of_numbers(feature, samples, reference, config)
    else:
        found = _of_labels(feature, samples, reference, config)
    baseline = found[reference.name]
    return {
        name: each.against(baseline, config) if compared and each is not baseline else each
        for name, each in found.items()
    }


def _of_numbers(
    feature: str, samples: list[Sample], reference: Sample, config: Config
) -> dict[str, Binned]:
    tallies = {sample.name: _tally(feature, sample) for sample in samples}
    edges = _edges(tallies[reference.name][0], config)
    bins = [*_ranges(edges), MISSING]
    return {
        sample.name: Binned(
            bins, np.vstack([stability.binned(known, edges), missing]), sample.design
        )
        for sample, (known, missing) in zip(samples, tallies.values(), strict=True)
    }


def feature_edges(feature: str, reference: Sample, config: Config) -> Edges:
    return _edges(_tally(feature, reference)[0], config)


def _tally(feature: str, sample: Sample) -> tuple[Tally, Floats]:
    """Of the known values; and the weight of each class among the missing."""
    values = sample.numbers(feature)
    known = ~np.isnan(values)
    design = replace(sample.design, cluster=None).take(known)
    return tally(sample.outcome[known] == 1, values[known], design), _by_class(sample, ~known)


def _of_labels(
    feature: str, samples: list[Sample], reference: Sample, config: Config
) -> dict[str, Binned]:
    known = levels_of(reference, feature, config.column_uses(True)[feature], MOST_LEVELS)
    levels, named = known.levels, pooled(known, reference, config.report.min_group).levels
    # A tiny level keeps its bin, so that no index changes, and loses its name.
    names = [level if level in named else SMALL for level in levels]
    bins = [*(Bin(kind="level", level=name) for name in names), UNSEEN, MISSING]

    def counts(sample: Sample) -> Floats:
        labels = sample.labels(feature)
        place = np.where(
            labels.codes < 0, len(levels) + 1, labels.places_in(levels) % (len(levels) + 1)
        )
        cells = np.bincount(2 * place + sample.outcome, sample.design.weight, 2 * len(bins))
        return cells.reshape(-1, 2).astype(float)

    return {sample.name: Binned(bins, counts(sample), sample.design) for sample in samples}


def _by_class(sample: Sample, rows: Bools) -> Floats:
    return np.bincount(sample.outcome[rows], sample.design.weights[rows], 2).astype(float)


def _edges(baseline: Tally, config: Config) -> Edges:
    return stability.edges_of(baseline, config.drift_bins)


def _ranges(edges: Edges, scale: Scale = _AS_IT_IS) -> list[Bin]:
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
