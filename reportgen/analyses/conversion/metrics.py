"""The t-test under each rule for outliers, and that of the EADs of the fully drawn."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.analyses.accuracy.metrics import LEVEL
from reportgen.analyses.conversion.compute import fully_drawn, label_of, rules_by_sample
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.run import Run
from reportgen.outcomes.amount import in_own_unit
from reportgen.results.figures import Figure, revealing_too_few
from reportgen.stats.amounts import Accuracy


def _under(prefix: str, *keys: str) -> list[Metric[Accuracy]]:
    return [replace(each, key=f"{prefix}_{each.key}") for each in LEVEL if each.key in keys]


BY_RULE = _under("rule", "mean_realised", "t_test_p")
FULLY_DRAWN_N: Metric[Accuracy] = Metric("fully_drawn_n", "count", "lower", lambda a: a.design.size)
FULLY_DRAWN = _under("fully_drawn", "mean_realised", "mean_estimated", "bias", "t_test_p")
ALL = [*in_own_unit(BY_RULE), FULLY_DRAWN_N, *FULLY_DRAWN]


def figures(run: Run, sample: Group, model: str) -> Iterator[Figure]:
    if not sample.has_outcomes:
        return
    fewest = run.config.report.min_group
    too_few = revealing_too_few(fewest)
    rules = run.once(rules_by_sample)[sample.sample.name, model]
    for ends, accuracy in rules.accuracies.items():
        reason = None if ends in rules.safe else too_few
        yield from sample.figures(BY_RULE, accuracy, model, reason, label=label_of(ends))
    if eads := fully_drawn(run, sample, model):
        yield from sample.figures([FULLY_DRAWN_N], eads, model)
        reason = too_few if 0 < eads.design.borrowers < fewest else None
        yield from sample.figures(FULLY_DRAWN, eads, model, reason)
