"""The AUC and the Brier score at each horizon, which is their label."""

from collections.abc import Iterator

from reportgen.analyses.lifetime.groups import own_groups
from reportgen.analyses.lifetime.metrics import by_horizon
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.run import Run
from reportgen.outcomes.time_to_default.subject import AtHorizon
from reportgen.results.figures import Figure

ALL: list[Metric[AtHorizon]] = [
    Metric("auc", "index", "higher", AtHorizon.auc),
    Metric("brier", "real", "lower", AtHorizon.brier),
]


def figures(run: Run, group: Group, model: str) -> Iterator[Figure]:
    return by_horizon(ALL, run, group, model)


def of_grades_and_vintages(run: Run, whole: Group, model: str) -> Iterator[Figure]:
    for group in own_groups(run, whole, model):
        yield from figures(run, group, model)
