"""The one loop: the catalogue, over each model in a sample and in its strata and periods."""

import logging
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from reportgen.config.schema import Config
from reportgen.data.strata import SMALL
from reportgen.errors import InputError
from reportgen.evaluation.backtests import Calibration, Grading
from reportgen.evaluation.catalogue import classes as k_classes
from reportgen.evaluation.catalogue import comparisons, probabilities, two_classes
from reportgen.evaluation.catalogue.metric import Metric
from reportgen.evaluation.drift import Binned, score_bins
from reportgen.evaluation.figures import figures
from reportgen.evaluation.gaps import Area, gap_figures
from reportgen.evaluation.groups import Group, grade_column
from reportgen.evaluation.subjects import Classification, Decline, Subject
from reportgen.results.figures import Figure
from reportgen.results.inputs import Cutoff

MOST_FIGURES = 1_000_000  # of one sample
log = logging.getLogger("reportgen")


@dataclass(frozen=True)
class Measuring:
    """What stays the same from one sample to the next."""

    cutoffs: dict[str, list[Cutoff]]
    classes: list[str]
    baseline: Group | None

    def of_sample(self, whole: Group, features: dict[str, Binned]) -> Iterator[Figure]:
        log.info("Measuring sample %s", whole.sample.name)
        self._require_room(whole)
        yield from self._of_group(whole, None if whole is self.baseline else self.baseline)
        for model in whole.scores:
            yield from _of_features(whole, model, features)
            if whole.sample.has_outcomes and (grading := whole.grading(model)):
                yield from _of_grades(whole, model, grading)
        for by, names in whole.partitions.items():
            areas: dict[str, list[Area]] = {model: [] for model in whole.scores}
            for name in names:
                group = whole.stratum(by, name)
                yield from self._of_group(group, self._baseline_of(whole, by, name))
                for model, subject in group.subjects.items():
                    areas[model].append(
                        Area.of(subject, group.keys(model), group.withheld(subject))
                    )
            for each in areas.values() if whole.sample.has_outcomes else ():
                yield from gap_figures(each)

    def _require_room(self, whole: Group) -> None:
        groups = 1 + sum(map(len, whole.partitions.values()))
        each = sum(
            50 + len(two_classes.AT_THRESHOLD) * len(c) + 5 * len(self.classes)
            for c in self.cutoffs.values()
        )
        if groups * each > MOST_FIGURES:
            raise InputError(
                f"{groups:,} strata and periods would give sample '{whole.sample.name}' about "
                f"{groups * each:,} figures, and the limit is {MOST_FIGURES:,}. Use fewer strata, "
                "models or thresholds.",
                ("strata",),
            )

    def _baseline_of(self, whole: Group, by: str, name: str) -> Group | str | None:
        """A period meets the whole baseline, and a stratum its own part of it, or a reason."""
        baseline, dates = self.baseline, whole.config.columns.date
        if dates and by == dates.column:
            return baseline
        if baseline is None or whole is baseline:
            return None
        if name == SMALL:
            return "the baseline’s small groups may be other ones"
        if name in (groups := baseline.partitions[by]):
            return baseline.stratum(by, name)
        return "not in the baseline" + ", or too small there" * (SMALL in groups)

    def _of_group(self, group: Group, baseline: Group | str | None) -> Iterator[Figure]:
        for model, subject in group.subjects.items():
            keys = group.keys(model)
            yield from figures(two_classes.SIZE, subject, keys)
            if subject.design.sampled:
                yield from figures(two_classes.POPULATION, subject, keys)
            if isinstance(subject, Classification):
                yield from self._of_classes(subject, keys, group.withheld(subject))
                continue
            if group.sample.has_outcomes:
                yield from self._of_ranking(group, model)
                yield from _of_decline(group, model, baseline)
            if baseline:
                yield from _of_shift(group, model, baseline)
        first = next(iter(group.scores))
        for versus, pair in group.pairs.items() if group.sample.has_outcomes else ():
            training = bool({first, versus} & group.training)
            keys = group.keys(first) | {"versus": versus, "training": training}
            yield from figures(comparisons.PAIRED, pair, keys, group.withheld(pair.model))

    def _of_classes(
        self, subject: Classification, keys: dict[str, Any], withheld: str
    ) -> Iterator[Figure]:
        yield from figures(k_classes.CLASSIFICATION, subject, keys, withheld)
        for label, one in zip(self.classes, subject.against_the_rest, strict=True):
            yield from figures(k_classes.ONE_CLASS, one, keys | {"label": label}, withheld)

    def _of_ranking(self, group: Group, model: str) -> Iterator[Figure]:
        ranking, keys, config = group.ranking(model), group.keys(model), group.config
        withheld = group.withheld(ranking)
        yield from figures(two_classes.RANKING, ranking, keys, withheld)
        if config.models[model].rounded_to:
            yield from figures(two_classes.ROUNDED, ranking, keys, withheld)
        metrics = two_classes.AT_THRESHOLD + (two_classes.COSTS if config.costs else [])
        for threshold, rule in _rules_by_threshold(self.cutoffs[model]).items():
            at = keys | {"threshold": threshold, "rule": rule}
            yield from figures(metrics, None if withheld else ranking.at(threshold), at, withheld)
        if calibration := group.calibration(model):
            yield from figures(
                _level(config) + probabilities.CALIBRATION, calibration, keys, withheld
            )
        if grading := group.grading(model):
            by_exposure = probabilities.GRADING_BY_EXPOSURE if config.columns.exposure else []
            yield from figures(probabilities.GRADING + by_exposure, grading, keys, withheld)


def _level(config: Config) -> list[Metric[Calibration]]:
    correlated = config.asset_correlation is not None
    return probabilities.LEVEL + (probabilities.CORRELATED if correlated else [])


def _of_grades(whole: Group, model: str, grading: Grading) -> Iterator[Figure]:
    for name, grade in zip(grading.scale.names, grading.grades, strict=True):
        keys = whole.keys(model) | {"by": grade_column(whole.config), "group": name}
        empty = "the grade is empty" if grade.is_empty else ""
        yield from figures(probabilities.GRADE_SIZE, grade, keys)
        yield from figures(probabilities.GRADE_RATE, grade, keys, empty)
        if whole.scores[model].scale.has_pd:
            yield from figures(_level(whole.config), grade.calibration, keys, empty)
            yield from figures(probabilities.GRADE_LEVEL, grade, keys, empty)


def _of_decline(group: Group, model: str, baseline: Group | str | None) -> Iterator[Figure]:
    current, keys = group.subjects[model], group.keys(model)
    initial: Subject | float | None = group.config.models[model].initial_auc
    # A stated AUC is the whole portfolio's: it stands for a period, and not for a stratum.
    if group.by in (stratum.column for stratum in group.config.strata):
        initial = None
    if initial is None and isinstance(baseline, Group):
        initial = baseline.subjects[model]
    if group.sample.role != "train" and (initial is not None or baseline):
        decline = None if initial is None else Decline(current, initial)
        reason = group.withheld(current) or ("" if decline else str(baseline))
        yield from figures(comparisons.DECLINE, decline, keys, reason)


def _of_shift(group: Group, model: str, baseline: Group | str) -> Iterator[Figure]:
    keys = group.keys(model)
    reason = baseline if isinstance(baseline, str) else group.withheld(group.subjects[model])
    if reason or isinstance(baseline, str):
        yield from figures(comparisons.SCORE_SHIFT, None, keys, reason)
        return
    yield from figures(comparisons.SCORE_SHIFT, score_bins(group, baseline, model).shift, keys)
    if not group.by and (now := group.grading(model)) and (before := baseline.grading(model)):
        yield from figures(comparisons.CONCENTRATION_CHANGE, (before.weights, now.weights), keys)


def _of_features(whole: Group, model: str, features: dict[str, Binned]) -> Iterator[Figure]:
    for feature in whole.config.models[model].features if features else ():
        binned, keys = features[feature], whole.keys(model) | {"label": feature}
        if binned.shift:
            yield from figures(comparisons.FEATURE_SHIFT, binned.shift, keys)
        if whole.sample.has_outcomes:
            yield from figures(comparisons.EVIDENCE, binned.information, keys)


def _rules_by_threshold(cutoffs: list[Cutoff]) -> dict[float, str]:
    """Rules that agree on a threshold share its figures."""
    rules: dict[float, list[str]] = {cutoff.threshold: [] for cutoff in cutoffs}
    for cutoff in cutoffs:
        if cutoff.rule:
            aim = "" if cutoff.aim is None else f" {cutoff.aim:g}"
            where = f" chosen on {cutoff.chosen_on}" if cutoff.chosen_on else ""
            rules[cutoff.threshold].append(f"{cutoff.rule}{aim}{where}")
    return {threshold: "; ".join(each) for threshold, each in rules.items()}
