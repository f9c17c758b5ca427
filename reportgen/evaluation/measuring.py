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
from reportgen.evaluation.cutoffs import Settled, hides_everyone
from reportgen.evaluation.drift import Binned, ScoreBins
from reportgen.evaluation.figures import figures
from reportgen.evaluation.gaps import Area, gap_figures
from reportgen.evaluation.groups import Group, grade_column
from reportgen.evaluation.subjects import Classification, Decision, Decline, Ranking, Subject
from reportgen.results.figures import Figure
from reportgen.results.inputs import Cutoff
from reportgen.stats.design import Design

MOST_FIGURES = 1_000_000  # of one sample
log = logging.getLogger("reportgen")


@dataclass(frozen=True)
class Measuring:
    """What stays the same from one sample to the next."""

    settled: dict[str, Settled]
    classes: list[str]
    baseline: Group | None
    score_bins: dict[str, ScoreBins]  # by model, where there is a baseline

    def of_sample(self, whole: Group, features: dict[str, Binned | str]) -> Iterator[Figure]:
        log.info("Measuring sample %s", whole.sample.name)
        self._require_room(whole)
        yield from self._of_group(whole, None if whole is self.baseline else self.baseline)
        for model in whole.scores:
            yield from _of_features(whole, model, features, self.baseline)
            if whole.sample.has_outcomes and (grading := whole.grading(model)):
                yield from _of_grades(whole, model, grading)
            if whole.sample.has_outcomes and whole.config.costs and len(whole.scores) > 1:
                yield from self._of_common_costs(whole, model)
        for by in whole.partitions:
            yield from self._of_column(whole, by)

    def _of_column(self, whole: Group, by: str) -> Iterator[Figure]:
        found: list[Figure] = []
        areas: dict[str, list[Area]] = {model: [] for model in whole.scores}
        revealing: set[tuple[str, float | None]] = set()
        for name in whole.population.partitions[by]:
            group = whole.stratum(by, name)
            is_judged = name in whole.partitions[by]
            found += self._of_group(group, self._baseline_of(whole, by, name), is_judged)
            for model, subject in group.subjects.items() if group.sample.has_outcomes else ():
                areas[model].append(Area.of(subject, group.keys(model), group.withheld(subject)))
                revealing |= {(model, each) for each in self._revealing_cutoffs(group, model)}
        # For the whole column, as the total less the other strata would give one back.
        reason = "at this illustrative cutoff a group would single a borrower out"
        for figure in found:
            hidden = (figure.model, figure.threshold) in revealing
            yield figure.withheld(reason) if hidden else figure
        for each in areas.values():
            yield from gap_figures(each)

    def _revealing_cutoffs(self, group: Group, model: str) -> Iterator[float]:
        """Of the cutoffs that the config does not name, those that leave too few on one side."""
        settled, shown = self.settled[model], list[float]()
        for cutoff in settled.cutoffs if settled.by_default else ():
            ranking = group.ranking(model)
            if group.withheld(ranking) or hides_everyone(ranking, [*shown, cutoff.threshold]):
                shown.append(cutoff.threshold)
            else:
                yield cutoff.threshold

    def _require_room(self, whole: Group) -> None:
        groups = 1 + sum(map(len, whole.partitions.values()))
        each = sum(
            50 + len(two_classes.AT_THRESHOLD) * len(settled.cutoffs) + 5 * len(self.classes)
            for settled in self.settled.values()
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
        if (level := whole.parts_of(by, name)[0]) == SMALL:
            return "the baseline’s small groups may be other ones"
        groups = {each: baseline.parts_of(by, each) for each in baseline.population.partitions[by]}
        if own := [each for each, parts in groups.items() if parts[0] == level]:
            return baseline.stratum(by, own[0])
        if any(SMALL in parts or level in parts for parts in groups.values()):
            return "not in the baseline, or too small there"
        return "not in the baseline"

    def _of_group(
        self, group: Group, baseline: Group | str | None, is_judged: bool = True
    ) -> Iterator[Figure]:
        for model, subject in group.subjects.items():
            keys = group.keys(model)
            yield from _of_size(group, model, is_judged)
            if isinstance(subject, Classification):
                if group.sample.has_outcomes:
                    yield from self._of_classes(subject, keys, group.withheld(subject))
                continue
            if group.sample.has_outcomes:
                yield from self._of_ranking(group, model)
                yield from _of_decline(group, model, baseline)
            if baseline:
                yield from self._of_shift(group.population, model, baseline)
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
        yield from self._at_cutoffs(metrics, ranking, keys, withheld)
        if calibration := group.calibration(model):
            tests = _level(config, ranking.design) + probabilities.CALIBRATION
            yield from figures(tests, calibration, keys, withheld)
        if grading := group.grading(model):
            by_exposure = probabilities.GRADING_BY_EXPOSURE if config.columns.exposure else []
            yield from figures(probabilities.GRADING + by_exposure, grading, keys, withheld)

    def _at_cutoffs(
        self, metrics: list[Metric[Decision]], ranking: Ranking, keys: dict[str, Any], withheld: str
    ) -> Iterator[Figure]:
        for threshold, rule in _rules_by_threshold(self.settled[keys["model"]].cutoffs).items():
            at = keys | {"threshold": threshold, "rule": rule}
            yield from figures(metrics, None if withheld else ranking.at(threshold), at, withheld)

    def _of_common_costs(self, whole: Group, model: str) -> Iterator[Figure]:
        ranking = whole.on_common_rows(model, *(other for other in whole.scores if other != model))
        assert isinstance(ranking, Ranking)
        keys, withheld = whole.keys(model), whole.withheld(ranking)
        yield from self._at_cutoffs(two_classes.COMMON_COSTS, ranking, keys, withheld)

    def _of_shift(self, group: Group, model: str, baseline: Group | str) -> Iterator[Figure]:
        keys = group.keys(model)
        reason = baseline if isinstance(baseline, str) else group.withheld(group.subjects[model])
        if reason or isinstance(baseline, str):
            yield from figures(comparisons.SCORE_SHIFT, None, keys, reason)
            return
        baseline = baseline.population
        shift = self.score_bins[model].of(group, baseline).shift
        yield from figures(comparisons.SCORE_SHIFT, shift, keys)
        if not group.by and (now := group.grading(model)) and (before := baseline.grading(model)):
            sizes = before.weights, now.weights
            yield from figures(comparisons.CONCENTRATION_CHANGE, sizes, keys)


def _of_size(group: Group, model: str, is_judged: bool) -> Iterator[Figure]:
    subject, keys = group.subjects[model], group.keys(model)
    if is_judged:
        yield from figures(two_classes.SIZE, subject, keys)
        if subject.design.cluster is not None:
            yield from figures(two_classes.BORROWERS, subject, keys)
        if subject.design.sampled:
            yield from figures(two_classes.POPULATION, subject, keys)
    judged = subject.design.size if is_judged else 0
    if immature := group.population.subjects[model].design.size - judged:
        yield from figures(two_classes.IMMATURE, immature, keys)


def _level(config: Config, design: Design) -> list[Metric[Calibration]]:
    effective = [] if design.independent else probabilities.EFFECTIVE_SIZE
    correlated = [] if config.asset_correlation is None else probabilities.CORRELATED
    return probabilities.LEVEL + effective + correlated


def _of_grades(whole: Group, model: str, grading: Grading) -> Iterator[Figure]:
    level = _level(whole.config, grading.ranking.design)
    for grade in grading.grades:
        keys = whole.keys(model) | {"by": grade_column(whole.config), "group": grade.name}
        empty = "the grade is empty" if grade.is_empty else ""
        yield from figures(probabilities.GRADE_SIZE, grade, keys)
        yield from figures(probabilities.GRADE_RATE, grade, keys, empty)
        if whole.scores[model].scale.has_pd:
            yield from figures(level, grade.calibration, keys, empty)
            yield from figures(probabilities.GRADE_LEVEL, grade, keys, empty)


def _of_decline(group: Group, model: str, baseline: Group | str | None) -> Iterator[Figure]:
    current, keys = group.subjects[model], group.keys(model)
    initial: Subject | float | None = group.config.models[model].initial_auc
    # A stated AUC is the whole portfolio's: it stands for a period, and not for a stratum.
    if group.by in (stratum.column for stratum in group.config.strata):
        initial = None
    if initial is None and isinstance(baseline, Group):
        if baseline.sample.has_outcomes:
            initial = baseline.subjects[model]
        else:
            baseline = "the baseline has no outcomes"
    if group.sample.role != "train" and (initial is not None or baseline):
        decline = None if initial is None else Decline(current, initial)
        reason = group.withheld(current) or ("" if decline else str(baseline))
        yield from figures(comparisons.DECLINE, decline, keys, reason)
        if group.scores[model].scale.has_master_scale:
            yield from figures(comparisons.UNGRADED_DECLINE, decline, keys, reason)


def _of_features(
    whole: Group, model: str, features: dict[str, Binned | str], baseline: Group | None
) -> Iterator[Figure]:
    """In place of its bins, a feature may have the reason that it has none."""
    for feature in whole.config.models[model].features if features else ():
        found, keys = features[feature], whole.keys(model) | {"label": feature}
        binned, reason = (None, found) if isinstance(found, str) else (found, "")
        if baseline and whole is not baseline:
            shift = binned.shift if binned else None
            yield from figures(comparisons.FEATURE_SHIFT, shift, keys, reason)
        if whole.sample.has_outcomes:
            information = binned.information if binned else None
            yield from figures(comparisons.EVIDENCE, information, keys, reason)


def _rules_by_threshold(cutoffs: list[Cutoff]) -> dict[float, str]:
    """Rules that agree on a threshold share its figures."""
    rules: dict[float, list[str]] = {cutoff.threshold: [] for cutoff in cutoffs}
    for cutoff in cutoffs:
        if cutoff.rule:
            aim = "" if cutoff.aim is None else f" {cutoff.aim:g}"
            where = f" chosen on {cutoff.chosen_on}" if cutoff.chosen_on else ""
            rules[cutoff.threshold].append(f"{cutoff.rule}{aim}{where}")
    return {threshold: "; ".join(each) for threshold, each in rules.items()}
