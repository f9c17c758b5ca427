"""Each model's scores in bins that are fixed on the baseline."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.analyses.stability.result import StabilityResult
from reportgen.config.models import Scorecard, Supplied
from reportgen.evaluation.bins import MISSING, Binned, missing_value_bins, ranges_between
from reportgen.evaluation.groups import Group
from reportgen.evaluation.run import Run
from reportgen.results.bins import Bin
from reportgen.stats import stability
from reportgen.stats.precision import Precision, coarsest_precision
from reportgen.stats.stability import BinWeights, Edges
from reportgen.stats.types import Floats


@dataclass(frozen=True, eq=False)
class ScoreBins:
    """How one model's scores are binned: by grade where it has grades."""

    model: str
    rounding: Precision | None = None  # at which the samples meet, if theirs differ

    @classmethod
    def fixed_on(cls, model: str, baseline: Group, others: Sequence[Group]) -> "ScoreBins":
        spec = baseline.config.models[model]
        if not isinstance(spec, Supplied) or baseline.scores[model].scale.grades:
            return cls(model)
        samples = [each.population for each in (baseline, *others)]
        tallies = [each.subjects[model].distribution for each in samples]
        edges = stability.edges_of(tallies[0], baseline.config.drift_bins)
        return cls(model, coarsest_precision(tallies, edges, lambda _: tallies))

    def edges(self, baseline: Group) -> Edges:
        scores = baseline.subjects[self.model].distribution
        edges = stability.edges_of(scores, baseline.config.drift_bins)
        return self.rounding.moved(edges) if self.rounding else edges

    def of(self, group: Group, baseline: Group) -> Binned:
        """Return a group's bins against the baseline's. Each kind of missing score has its own."""
        scale, config = group.scores[self.model].scale, group.config
        edges = self.edges(baseline)
        if scale.grades:
            bins = [Bin(kind="level", level=name) for name in scale.grades.names]
        else:
            bins = ranges_between(edges, scale)

        def binned(each: Group) -> Binned:
            if scale.grades:
                scored = each.ranking(self.model).weight_by_grade()
            else:
                scored = stability.binned(each.subjects[self.model].distribution, edges).sum(axis=1)
            gaps, unscored = self._unscored(each)
            bin_weights = BinWeights(np.append(scored, unscored), each.sample.design)
            return Binned(bins + gaps, bin_weights, rounded=self.rounding is not None)

        return binned(group).against(binned(baseline), config, group.sample.role == "train")

    def _unscored(self, group: Group) -> tuple[list[Bin], Floats]:
        spec, unscored = group.config.models[self.model], ~group.scores[self.model].scored
        weights = group.sample.design.weights[unscored]
        if not isinstance(spec, Supplied) or isinstance(spec, Scorecard):
            return [MISSING], weights.sum(keepdims=True)
        codes = group.sample.coded_missing(spec.inputs[0]).take(unscored)
        bins = missing_value_bins(codes.levels)
        return bins, np.bincount(codes.codes % len(bins), weights, len(bins)).astype(float)


def score_bins(run: Run) -> dict[str, ScoreBins]:
    """Return each model's bins, if there is a baseline. Share them through `run.once`."""
    if not (baseline := run.baseline):
        return {}
    later = [sample for sample in run.samples.values() if sample is not baseline]
    return {model: ScoreBins.fixed_on(model, baseline, later) for model in baseline.scores}


def result(run: Run) -> StabilityResult:
    binnings = [
        bins.of(sample.population, run.baseline.population).described(name, model=model)
        for name, sample in run.samples.items()
        for model, bins in run.once(score_bins).items()
        if run.baseline and sample is not run.baseline
    ]
    return StabilityResult(binnings=binnings)
