"""The table of classes and the loss capture curves, as far as they may be shown."""

from collections.abc import Iterator

import numpy as np

from reportgen.analyses.amount_ranking.result import (
    AmountRanking,
    CaptureCurves,
    ClassRow,
    Points,
    RankingResult,
)
from reportgen.evaluation.groups import Group
from reportgen.evaluation.run import Run
from reportgen.outcomes.amount.settings import EstimateModel
from reportgen.outcomes.amount.subject import Amounts, amounts_of, has_exposure
from reportgen.stats.disclosure import cells_to_withhold
from reportgen.stats.types import Floats, Ints


def result(run: Run) -> RankingResult:
    model = run.models[0].name
    samples = (sample for sample in run.samples.values() if sample.has_outcomes)
    return RankingResult(rankings=[_ranking(sample, model) for sample in samples])


def _ranking(sample: Group, model: str) -> AmountRanking:
    amounts = amounts_of(sample, model)
    by_realised = amounts.bands_of(amounts.pairs.realised, published=[])
    is_weighted = has_exposure(sample.config) and not amounts.reason_not_to_weight

    def curves(weights: Floats) -> CaptureCurves | None:
        if (losses := weights * amounts.realised).sum() <= 0:
            return None
        own, best = (_curve(bands, weights, losses) for bands in (amounts.band, by_realised))
        return CaptureCurves(model=own, perfect=best)

    return AmountRanking(
        model=model,
        dataset=sample.sample.name,
        initial_gauc=EstimateModel.of(sample.config, model).initial_gauc,
        edges=amounts.scores.classes.edges.tolist(),
        rows=list(_rows(amounts)),
        by_count=curves(amounts.design.weights),
        by_exposure=curves(amounts.by_exposure.weights) if is_weighted else None,
    )


def _curve(bands: Ints, weights: Floats, losses: Floats) -> Points:
    x, y = (np.bincount(bands, each)[::-1].cumsum() / each.sum() for each in (weights, losses))
    return [(0, 0), *zip(x.tolist(), y.tolist(), strict=True)]


def _rows(amounts: Amounts) -> Iterator[ClassRow]:
    """Yield the table's rows. Each row's total is published, so its blanks must hide each other."""
    groups, width = amounts.merged_classes, amounts.table.shape[1]
    cell, cells = amounts.merged_class * width + amounts.table.cell % width, len(groups) * width
    counts = np.bincount(cell, amounts.design.weights, cells).reshape(-1, width).tolist()
    borrowers = amounts.borrower_counts(cell, cells)[0]
    for index, (name, members) in enumerate(groups.items()):
        hidden = cells_to_withhold(borrowers.part(index * width, (index + 1) * width))
        yield ClassRow(
            name=name,
            own=np.unique(amounts.scores.classes.ranks[members]).tolist(),
            total=sum(counts[index]),
            counts=[None if k in hidden else count for k, count in enumerate(counts[index])],
        )
