"""The paired test against each challenger, and where each model's ROC curve is the higher."""

from collections.abc import Iterator

import numpy as np

from reportgen.analyses.challengers import swaps
from reportgen.analyses.challengers.result import ChallengersResult, Lead, RocComparison
from reportgen.evaluation.groups import Group
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure
from reportgen.stats.ranking import sensitivity_at

FALSE_POSITIVE_RATES = np.arange(1001) / 1000


def figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    """Yield the first model's figures against this one, if this one is a challenger."""
    if group.has_outcomes and (pair := group.pairs.get(model)):
        first, reason = run.models[0].name, group.reason_to_withhold(pair.model)
        training = bool({first, model} & group.training)
        metrics = run.kind.paired_metrics
        yield from group.figures(metrics, pair, first, reason, versus=model, training=training)
        if not group.by:
            yield from run.once(swaps.figures).get((group.sample.name, model), ())


def result(run: Run) -> ChallengersResult:
    comparisons = [
        _roc_comparison(sample.sample.name, run.models[0].name, pair.model, versus, pair.versus)
        for sample, versus in run.models_with_outcomes()
        if (pair := sample.pairs.get(versus))
        and isinstance(pair.model, Ranking)
        and isinstance(pair.versus, Ranking)
        and pair.model.class_sizes.all()
    ]
    return ChallengersResult(roc_comparisons=comparisons)


def _roc_comparison(
    dataset: str, model: str, own: Ranking, versus: str, other: Ranking
) -> RocComparison:
    rates = FALSE_POSITIVE_RATES
    gap = sensitivity_at(own.tally, rates) - sensitivity_at(other.tally, rates)
    side = np.sign(gap.round(12))
    # A lead runs on through points where the curves only touch.
    apart = np.flatnonzero(side)
    spans = np.split(apart, np.flatnonzero(np.diff(side[apart])) + 1) if len(apart) else []
    leads = [
        Lead(start=rates[first], end=rates[last], leader=model if side[first] > 0 else versus)
        for first, last in (span[[0, -1]] for span in spans)
    ]
    return RocComparison(
        model=model,
        versus=versus,
        dataset=dataset,
        leads=leads,
        share_higher=float(np.mean(side > 0)),
        share_lower=float(np.mean(side < 0)),
    )
