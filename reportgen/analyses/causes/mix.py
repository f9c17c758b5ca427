"""A sample and its baseline in the same cells, on which mix is told from performance."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.analyses.stability.compute import score_bins
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.stats import causes
from reportgen.stats.causes import figure_of_cells, gini_of_cells, rate_of_cells
from reportgen.stats.disclosure import BorrowerCounts, merge_small_groups
from reportgen.stats.estimate import Estimate, Undefined
from reportgen.stats.stability import bin_cuts
from reportgen.stats.types import Ints


@dataclass(frozen=True, eq=False)
class Cells:
    """The baseline and then a later sample, each with the cuts that bound the same cells."""

    rankings: list[Ranking]
    cuts: list[Ints]

    @property
    def count(self) -> int:
        return len(self.cuts[0]) - 1

    @cached_property
    def gini(self) -> list[Estimate]:
        for ranking in self.rankings:
            ranking.tally.class_totals()
        return self._split(gini_of_cells)

    @cached_property
    def rate(self) -> list[Estimate]:
        return self._split(rate_of_cells)

    def gini_within(self) -> float:
        """Return the change in the Gini of the rows less that of the cells."""
        before, now = (
            2 * each.performance[0] - 1 - figure_of_cells(gini_of_cells, each.tally, cuts)
            for each, cuts in zip(self.rankings, self.cuts, strict=True)
        )
        return round(now - before, 14) + 0.0  # a rating's is exactly 0

    def unmatched_share(self) -> float:
        before, now = (
            np.diff(each.tally.flagged[cuts]) / each.tally.total
            for each, cuts in zip(self.rankings, self.cuts, strict=True)
        )
        return float(max(before[now == 0].sum(), now[before == 0].sum()))

    def _split(self, figure: causes.OfCells) -> list[Estimate]:
        if self.count < 2:
            is_flat = all(len(each.tally.scores) == 1 for each in self.rankings)
            raise Undefined("reason.one_band" if is_flat else "reason.too_few_for_two_bands")
        return causes.mix_and_performance(figure, [r.tally for r in self.rankings], self.cuts)


def cells_of(run: Run) -> dict[tuple[str, str], Cells]:
    """Return the cells of each later sample and model, where both samples have outcomes."""
    if not (baseline := run.baseline) or not baseline.has_outcomes:
        return {}
    found = {}
    for model, bins in run.once(score_bins).items():
        edges = None if baseline.scores[model].scale.grades else bins.edges(baseline.population)
        for name, sample in run.samples.items():
            if sample.has_outcomes and sample is not baseline:
                pair = [baseline.ranking(model), sample.ranking(model)]
                cuts = [bin_cuts(each.tally, edges) if edges else each.grade_cuts for each in pair]
                found[name, model] = _merging_small(pair, [each[::-1] for each in cuts])
    return found


def _merging_small(rankings: list[Ranking], cuts: list[Ints]) -> Cells:
    """Merge a cell that is small in either sample, or a few cases would set the rate of many."""
    counts = [
        replace(each.borrower_counts, before=each.borrower_counts.before[own])
        for each, own in zip(rankings, cuts, strict=True)
    ]
    pooled = BorrowerCounts(1, counts[0].before + counts[1].before)
    groups = merge_small_groups([pooled, *counts], in_order=len(cuts[0]) - 1)
    kept = [0, *(group[0] for group in groups[1:]), -1]
    return Cells(rankings, [each[kept] for each in cuts])
