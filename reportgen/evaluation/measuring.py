"""Running the catalogue over models and strata."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

import numpy as np

from reportgen.config.schema import Config
from reportgen.data.sample import Sample
from reportgen.data.strata import strata_of
from reportgen.evaluation import catalogue
from reportgen.evaluation.catalogue import Metric
from reportgen.evaluation.subjects import Classification, Pair, Subject, subject_of
from reportgen.models.scores import Scores
from reportgen.results.figures import Figure, Measure
from reportgen.results.inputs import Cutoff
from reportgen.stats.estimate import Estimate, Undefined
from reportgen.stats.ranking import Difference, gaps_from_the_rest
from reportgen.stats.types import Bools, Ints

T = TypeVar("T")

FEWEST_SHOWN = 3  # the figures of a smaller stratum would give away its rows
FEWEST_COMPARED = 20  # of each class. With fewer, an AUC's variance is too rough for a test
MASKED = f"withheld: fewer than {FEWEST_SHOWN} cases"


@dataclass(frozen=True, eq=False)
class Group:
    """A sample, or one stratum of it, with every model's scores."""

    sample: Sample
    scores: dict[str, Scores]
    config: Config
    training: frozenset[str]  # the models for which these are training figures
    by: str = ""
    name: str = ""

    @cached_property
    def subjects(self) -> dict[str, Subject]:
        return {model: self._on(model, scores.scored) for model, scores in self.scores.items()}

    @cached_property
    def pairs(self) -> dict[str, Pair]:
        """The first model beside each challenger."""
        first, *challengers = self.scores
        return {challenger: self._pair(first, challenger) for challenger in challengers}

    def stratum(self, by: str, name: str, rows: Ints) -> "Group":
        scores = {model: each.take(rows) for model, each in self.scores.items()}
        return Group(self.sample.take(rows), scores, self.config, self.training, by, name)

    def keys(self, model: str) -> dict[str, Any]:
        where = {"dataset": self.sample.name, "by": self.by, "group": self.name}
        return where | {"model": model, "training": model in self.training}

    def withheld(self, subject: Subject) -> str:
        if not subject.design.rows:
            return "no case has a score"
        return MASKED if self.by and subject.design.size < FEWEST_SHOWN else ""

    def _on(self, model: str, rows: Bools) -> Subject:
        sample = self.sample
        return subject_of(sample.outcome, self.scores[model], sample.design, self.config, rows)

    def _pair(self, *models: str) -> Pair:
        both = self.scores[models[0]].scored & self.scores[models[1]].scored
        count = np.count_nonzero(both)
        same = {m: self.subjects[m] for m in models if self.subjects[m].design.rows == count}
        return Pair(*(same.get(model) or self._on(model, both) for model in models))


def measure(compute: Callable[[], Estimate | float]) -> Measure:
    return Measure(**_fields(compute))


def figures_of(whole: Group, cutoffs: dict[str, list[Cutoff]], classes: list[str]) -> list[Figure]:
    """A sample's figures, then those of each of its strata."""
    figures = list(_group_figures(whole, cutoffs, classes))
    for index, stratum in enumerate(whole.config.strata):
        strata = strata_of(whole.sample, stratum, ("strata", index))
        areas: dict[str, list[_Area]] = {model: [] for model in whole.scores}
        for name, rows in zip(strata.levels, strata.members(), strict=True):
            group = whole.stratum(stratum.column, name, rows)
            figures += _group_figures(group, cutoffs, classes)
            for model, subject in group.subjects.items():
                areas[model].append(_Area.of(subject, group.keys(model)))
        for each in areas.values():
            figures += _gaps(each)
    return figures


def _group_figures(
    group: Group, cutoffs: dict[str, list[Cutoff]], classes: list[str]
) -> Iterator[Figure]:
    for model, subject in group.subjects.items():
        keys, withheld = group.keys(model), group.withheld(subject)
        yield from _figures(catalogue.SIZE, subject, keys)
        if subject.design.sampled:
            yield from _figures(catalogue.POPULATION, subject, keys)
        if isinstance(subject, Classification):
            yield from _figures(catalogue.CLASSIFICATION, subject, keys, withheld)
            for label, one in zip(classes, subject.against_the_rest, strict=True):
                yield from _figures(catalogue.ONE_CLASS, one, keys | {"label": label}, withheld)
            continue
        yield from _figures(catalogue.RANKING, subject, keys, withheld)
        metrics = catalogue.AT_THRESHOLD + (catalogue.COSTS if group.config.costs else [])
        for threshold, rule in _rules_by_threshold(cutoffs[model]).items():
            at = keys | {"threshold": threshold, "rule": rule}
            yield from _figures(metrics, None if withheld else subject.at(threshold), at, withheld)
    first = next(iter(group.scores))
    for versus, pair in group.pairs.items():
        training = bool({first, versus} & group.training)
        keys = group.keys(first) | {"versus": versus, "training": training}
        yield from _figures(catalogue.PAIRED, pair, keys, group.withheld(pair.model))


def _figures(
    metrics: Sequence[Metric[T]], subject: T | None, keys: dict[str, Any], withheld: str = ""
) -> Iterator[Figure]:
    for metric in metrics:
        if withheld or subject is None:
            yield Figure(metric=metric.key, value=None, note=withheld, **keys)
        else:
            yield Figure(metric=metric.key, **_fields(metric.compute, subject), **keys)


def _fields(compute: Callable[..., Estimate | float], *subject: object) -> dict[str, Any]:
    try:
        result = compute(*subject)
    except Undefined as reason:
        return {"value": None, "note": str(reason)}
    return vars(result) if isinstance(result, Estimate) else {"value": result}


def _rules_by_threshold(cutoffs: list[Cutoff]) -> dict[float, str]:
    """Rules that agree on a threshold share its figures."""
    rules: dict[float, list[str]] = {cutoff.threshold: [] for cutoff in cutoffs}
    for cutoff in cutoffs:
        if cutoff.rule:
            aim = "" if cutoff.aim is None else f" {cutoff.aim:g}"
            where = f" chosen on {cutoff.chosen_on}" if cutoff.chosen_on else ""
            rules[cutoff.threshold].append(f"{cutoff.rule}{aim}{where}")
    return {threshold: "; ".join(each) for threshold, each in rules.items()}


@dataclass(frozen=True)
class _Area:
    """As much of a stratum as comparing it with the others needs, so its rows can be freed."""

    keys: dict[str, Any]
    rarest_class: float
    value: float = 0
    variance: float = 0

    @classmethod
    def of(cls, subject: Subject, keys: dict[str, Any]) -> "_Area":
        rarest = float(subject.class_sizes.min())
        return cls(keys, rarest, *(subject.auc_and_variance if rarest >= FEWEST_COMPARED else ()))


def _gaps(areas: list[_Area]) -> Iterator[Figure]:
    """Strata are set against one another, not against the whole sample's AUC.

    That AUC also counts pairs from different strata, so every stratum may rightly lie below it.
    """
    fit = [area for area in areas if area.rarest_class >= FEWEST_COMPARED]
    gaps: list[Difference] = []
    if len(fit) > 1:
        gaps = gaps_from_the_rest(*np.array([(a.value, a.variance, a.rarest_class) for a in fit]).T)
    tests = len(fit) if len(fit) > 2 else 1  # two strata make one comparison
    found = {area.keys["group"]: (gap, tests) for area, gap in zip(fit, gaps, strict=False)}
    for area in areas:
        gap = found.get(area.keys["group"])
        few = area.rarest_class < FEWEST_COMPARED
        reason = f"fewer than {FEWEST_COMPARED} of a class" if few else "no stratum to compare with"
        yield from _figures(catalogue.BETWEEN_STRATA, gap, area.keys, "" if gap else reason)
