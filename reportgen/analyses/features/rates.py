"""The outcomes in a feature's bins, and the observed rate beside the mean PD in each."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from reportgen.data.sample import Sample, SampleWithPds
from reportgen.evaluation.bins import Binned, BinOutcomes, ScoredOutcomes
from reportgen.evaluation.metric import measure_fields
from reportgen.results.bins import BinRate
from reportgen.results.figures import Measure
from reportgen.stats.confusion import confusion, positive_rate
from reportgen.stats.disclosure import BorrowerCounts
from reportgen.stats.estimate import Estimate, wilson
from reportgen.stats.tally import tally
from reportgen.stats.types import Bools, Floats, Ints


def class_counts(sample: Sample, place: Ints, bins: int, among: Bools | None = None) -> Floats:
    """Return the weight of negatives and of positives in each bin, given each row's bin."""
    weight = sample.design.weight if among is None else sample.design.weights * among
    return np.bincount(2 * place + sample.outcome, weight, 2 * bins).reshape(-1, 2).astype(float)


def with_outcomes(binned: Binned, rows: SampleWithPds, place: Ints, counts: Floats) -> Binned:
    """Return the bins with their outcomes and rates, given each row's bin and `class_counts`."""
    sample, bins = rows.sample, len(binned.bins)

    def borrowers(among: Bools | None) -> BorrowerCounts:
        return BorrowerCounts.of_rows(place, bins, sample.design, sample.min_group, among)

    if sample.design.independent:  # the counts are of borrowers, so the rows need no second pass
        before = np.cumulative_sum(counts.sum(axis=1), include_initial=True)
        everyone = BorrowerCounts(sample.min_group, before)
    else:
        everyone = borrowers(None)
    outcomes = BinOutcomes(counts, everyone, float(counts.sum()) / sample.design.size)
    if rows.pds is not None and (unscored := np.isnan(rows.pds)).any():
        scored = class_counts(sample, place, bins, ~unscored)
        outcomes = replace(
            outcomes, scored=ScoredOutcomes(scored, borrowers(~unscored), borrowers(unscored))
        )
        place = np.where(unscored, bins, place)  # a bin beyond those that are read
    rates = list(_rates(replace(binned, outcomes=outcomes), rows, place))
    return replace(binned, outcomes=replace(outcomes, rates=rates))


def _rates(binned: Binned, rows: SampleWithPds, place: Ints) -> Iterator[BinRate]:
    """Yield the rates in the same merged bins as the WoE, so that no small bin is left between."""
    assert binned.outcomes
    outcomes, design = binned.outcomes.scored or binned.outcomes, rows.sample.design
    expected = None
    if rows.pds is not None:
        weighted = rows.pds if design.weight is None else design.weight * rows.pds
        expected = np.bincount(place, weighted, len(binned.bins))
    for cells in map(list, binned.safe_groups):
        counts = outcomes.counts[cells].sum(axis=0)
        if not (size := float(counts.sum())) or outcomes.borrower_counts.too_few_in(cells):
            continue
        if design.independent:
            rate = wilson(float(counts[1]) / size, size)
        else:
            rate = _dependent_rate(rows.sample, np.flatnonzero(np.isin(place, cells, kind="sort")))
        share = size / float(outcomes.counts.sum())
        yield BinRate(
            bin=binned.largest_of(cells).model_copy(update={"share": share}),
            rate=Measure(**measure_fields(lambda estimate: estimate, rate)),
            expected_rate=None if expected is None else float(expected[cells].sum()) / size,
        )


def _dependent_rate(sample: Sample, rows: Ints) -> Estimate:
    """Return the rate of these rows as for a stratum, allowing for weights and for borrowers."""
    counted = tally(sample.outcome[rows] == 1, np.zeros(len(rows)), sample.design.take(rows))
    return positive_rate(confusion(counted, 0))
