"""The figures of the level at each horizon, which is their label."""

from collections.abc import Iterator, Sequence

from reportgen.analyses.lifetime.groups import own_groups, revealing
from reportgen.evaluation.groups import Group
from reportgen.evaluation.loop import CASES, WEIGHTED_CASES
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.run import Run
from reportgen.outcomes.time_to_default.subject import AtHorizon, Lifetimes
from reportgen.results.figures import Figure, Message, revealing_too_few

OF_EACH_GROUP: list[Metric[AtHorizon]] = [
    Metric("at_risk", "count", "higher", lambda at: at.counts.at_risk),
    Metric("positives", "count", "higher", lambda at: at.counts.defaults),
    Metric("cumulative_default_rate", "percent", "lower", AtHorizon.default_rate),
    Metric("expected_rate", "percent", "lower", lambda at: at.expected_rate),
    Metric("observed_over_expected", "ratio", 1, AtHorizon.observed_over_expected),
    Metric("effective_n", "expected", "higher", lambda at: at.as_predicted.effective_size),
    Metric("z_test_p", "p", "higher", AtHorizon.z_test_p),
    Metric("jeffreys_p", "p", "higher", AtHorizon.jeffreys_p),
    Metric("level_p", "p", "higher", AtHorizon.level_p),
]
OTHER_READING = Metric("other_reading_rate", "percent", "lower", AtHorizon.other_reading_rate)
ALL = [*OF_EACH_GROUP, OTHER_READING]


def by_horizon(
    metrics: Sequence[Metric[AtHorizon]], run: Run, group: Group, model: str
) -> Iterator[Figure]:
    if group.has_outcomes:
        lives = Lifetimes.of(group.subjects[model])
        for label in lives.scores.by_horizon:
            reason = reason_to_withhold(run, group, model, label)
            yield from group.figures(metrics, lives.at(label), model, reason, label=label)


def reason_to_withhold(run: Run, group: Group, model: str, label: str) -> Message | None:
    if (group.sample.name, model, group.by, group.name, label) in run.once(revealing):
        return revealing_too_few(group.sample.min_group)
    return group.reason_to_withhold(group.subjects[model])


def figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    return by_horizon(OF_EACH_GROUP, run, group, model)


def of_a_sample(run: Run, whole: Group, model: str) -> Iterator[Figure]:
    """Yield the rate under the other reading of repayment, and the grades' and vintages' own."""
    yield from by_horizon([OTHER_READING], run, whole, model)
    sizes = [CASES, WEIGHTED_CASES] if whole.sample.design.sampled else [CASES]
    for group in own_groups(run, whole, model):
        yield from group.figures(sizes, group.subjects[model], model)
        yield from figures(run, group, model)
