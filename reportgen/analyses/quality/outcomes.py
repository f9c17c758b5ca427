"""What the outcomes in a feature's bins say of its quality: the missing rows, and the order.

Only counts that the section on features publishes are used, so nothing more is disclosed.
"""

import numpy as np

from reportgen.analyses.features.binning import binned_features
from reportgen.analyses.quality.result import OutOfOrder
from reportgen.data.sample import Sample
from reportgen.evaluation.bins import Binned
from reportgen.evaluation.groups import Group
from reportgen.evaluation.run import Run
from reportgen.results.figures import Measure, revealing_too_few
from reportgen.stats.estimate import Estimate, Undefined, wilson
from reportgen.stats.quality import worst_reversal
from reportgen.stats.types import Floats


def rate_of_the_missing(binned: Binned, sample: Sample) -> Estimate | Measure:
    """Return the default rate of the cases with a blank or a special code."""
    assert binned.outcomes
    design, fewest = sample.design, sample.min_group
    gaps = {k for k, each in enumerate(binned.bins) if each.kind in ("missing", "code")}
    if not (groups := [list(each) for each in binned.safe_groups if gaps & set(each)]):
        raise Undefined("reason.none_missing")
    if any(set(each) - gaps or binned.outcomes.borrower_counts.too_few_in(each) for each in groups):
        return Measure(value=None, reason=revealing_too_few(fewest))
    negatives, positives = np.sum(list(map(binned.outcomes.shown_counts, groups)), axis=0).tolist()
    share = (negatives + positives) / float(binned.outcomes.counts.sum())
    return wilson(positives / (negatives + positives), share * design.kish_size)


Tested = tuple[float, OutOfOrder]  # with the p-value


def orders(run: Run) -> dict[tuple[str, str], Tested | str]:
    """Test the order of each numeric feature in each later sample, or give the reason's code."""
    if run.kind.key != "binary" or not (baseline := run.baseline) or not baseline.has_outcomes:
        return {}
    by_sample, found = run.once(binned_features).by_sample, dict[tuple[str, str], Tested | str]()
    for name, sample in run.samples.items():
        is_due = sample.has_outcomes and sample is not baseline
        for feature, binned in by_sample[name].items() if is_due else ():
            if any(each.kind == "range" for each in binned.bins):
                pair = {baseline: by_sample[baseline.sample.name][feature], sample: binned}
                try:
                    found[name, feature] = _test(pair, feature, run.models[0].name)
                except Undefined as reason:
                    found[name, feature] = str(reason)
    return found


def _test(pair: dict[Group, Binned], feature: str, model: str) -> Tested:
    """A bin that either sample merges with another is left out."""
    sample, binned = list(pair.items())[1]
    alone = set.intersection(*(set(each.safe_groups) for each in pair.values()))
    places = [k for k, each in enumerate(binned.bins) if each.kind == "range" and (k,) in alone]
    if len(places) < 2:
        raise Undefined("reason.too_few_groups")
    counts = [_counts(each, places) for each in pair.values()]
    scales = [_to_effective_size(each, model) for each in pair]
    worst = worst_reversal(counts[0] * scales[0], counts[1] * scales[1])
    lower, upper = (
        binned.bins[places[k]].model_copy(
            update={"rate": float(counts[1][k, 1] / counts[1][k].sum())}
        )
        for k in (worst.lower, worst.upper)
    )
    return worst.p_value, OutOfOrder(
        dataset=sample.sample.name, feature=feature, rises=worst.rises, lower=lower, upper=upper
    )


def _counts(binned: Binned, places: list[int]) -> Floats:
    assert binned.outcomes
    return np.array([binned.outcomes.shown_counts([k]) for k in places])


def _to_effective_size(sample: Group, model: str) -> list[float]:
    """Return the factors that take the negatives and the positives to Kish's effective size."""
    tally = sample.ranking(model).tally
    totals = tally.class_totals()
    return [
        each.kish_size / total for each, total in zip(tally.class_designs, totals, strict=True)
    ][::-1]
