"""The aggregates behind the charts of accuracy, and what in the data may distort the figures."""

from collections.abc import Iterator

import numpy as np

from reportgen.analyses.accuracy.result import AccuracyResult, Band, Fit, Histogram
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import measure
from reportgen.evaluation.run import Run
from reportgen.outcomes.amount.reading import FAR_OUT
from reportgen.outcomes.amount.settings import AmountTarget, EstimateModel
from reportgen.outcomes.amount.subject import Amounts, amounts_of, class_column, has_exposure
from reportgen.results.inputs import JoinedGroup
from reportgen.stats.amounts import Accuracy
from reportgen.stats.disclosure import BorrowerCounts, SafeCuts
from reportgen.stats.distribution import round_grid
from reportgen.stats.types import Floats

# The end bins hold the cures and the total losses. No edge is one of the ECB's, or the histogram
# would give away the cells that the table of classes withholds.
RATIO_EDGES = np.array([0.01, 0.15, 0.25, 0.35, 0.45, 0.55, 0.65, 0.75, 0.85, 0.99])


def result(run: Run) -> AccuracyResult:
    model = run.models[0].name
    samples = (sample for sample in run.samples.values() if sample.has_outcomes)
    return AccuracyResult(fits=[_fit(sample, model) for sample in samples])


def joins(run: Run) -> Iterator[JoinedGroup]:
    for sample, model in run.models_with_outcomes():
        amounts = amounts_of(sample, model)
        place = {"dataset": sample.sample.name, "model": model, "by": class_column(amounts)}
        for name, members in amounts.merged_classes.items():
            if len(members) > 1:
                parts = [amounts.scores.classes.names[k] for k in members]
                yield JoinedGroup(**place, group=name, parts=parts)


def _fit(sample: Group, model: str) -> Fit:
    amounts, config = amounts_of(sample, model), sample.config
    target, scheme, design = AmountTarget.of(config), amounts.scores.classes.scheme, amounts.design
    realised, estimated = amounts.realised, amounts.scores.risk
    far_out = (np.fmax(abs(realised), abs(estimated)) > FAR_OUT) & target.is_ratio
    squares = design.weights * (realised - estimated) ** 2
    is_weighted = has_exposure(config)
    return Fit(
        model=model,
        dataset=sample.sample.name,
        scheme=scheme,
        by=class_column(amounts),
        has_too_many_pools=scheme != "pool" and bool(EstimateModel.of(config, model).pool),
        weighted_by="undrawn" if target.parts else "exposure" if is_weighted else None,
        without_exposure=design.cases @ (amounts.exposure == 0) if is_weighted else 0,
        far_out=amounts.count(far_out),
        far_out_dominate=bool(squares @ far_out > squares.sum() / 2),
        bands=[_band(amounts, k) for k in range(int(amounts.band.max()) + 1)],
        histogram=_histogram(amounts, RATIO_EDGES if target.is_ratio else _grid(amounts)),
    )


def _band(amounts: Amounts, band: int) -> Band:
    rows = np.flatnonzero(amounts.band == band)
    each = Accuracy(amounts.realised[rows], amounts.scores.risk[rows], amounts.design.take(rows))
    return Band(estimated=each.mean_estimated(), realised=measure(each.mean_realised))


def _grid(amounts: Amounts) -> Floats:
    """Return evenly spaced edges for an amount in money, whose last bin takes the long tail."""
    low, high = np.quantile(
        amounts.realised, [0.05, 0.9], weights=amounts.design.counts, method="inverted_cdf"
    )
    return round_grid(low, high, 12)[1:]


def _histogram(amounts: Amounts, edges: Floats) -> Histogram:
    """Return both distributions, in bins that each hold enough realised values or none."""
    design, bins = amounts.design, len(edges) + 1
    cells = [np.searchsorted(edges, x, "right") for x in (amounts.realised, amounts.scores.risk)]
    safe = SafeCuts(BorrowerCounts.of_rows(cells[0], bins, design, amounts.config.report.min_group))
    starts = [0, *filter(safe.admits, range(1, bins))]
    realised, estimated = (
        np.add.reduceat(np.bincount(cell, design.weights, bins), starts) / design.weights.sum()
        for cell in cells
    )
    return Histogram(
        edges=[edges[start - 1] for start in starts[1:]],
        realised=realised.tolist(),
        estimated=estimated.tolist(),
    )
