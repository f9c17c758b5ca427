"""Computes every analysis's figures, for each model, in a sample and its strata and periods."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass

from reportgen.errors import InputError
from reportgen.evaluation.comparison import StratumPerformance, gap_figures
from reportgen.evaluation.cutoffs import cutoffs_are_safe
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.run import Run
from reportgen.evaluation.subjects import Subject
from reportgen.results.figures import Figure, message, withheld

MAX_FIGURES = 1_000_000  # in one sample
# Roughly how many figures one model has in one group.
FIGURES_PER_MODEL, FIGURES_PER_CUTOFF, FIGURES_PER_CLASS = 50, 12, 5
FigureSource = Callable[[Run, Group, str], Iterable[Figure]]
# A figure that is withheld for this reason in one stratum is withheld in all of its column.
REVEALING = withheld(message("reason.revealing_difference"))
log = logging.getLogger("reportgen")

CASES: Metric[Subject] = Metric("n", "count", "higher", lambda s: s.design.size, "scores")
BORROWERS: Metric[Subject] = Metric(
    "borrowers", "count", "higher", lambda s: s.design.borrowers, "scores"
)
WEIGHTED_CASES: Metric[Subject] = Metric(
    "weighted_n", "count", "higher", lambda s: float(s.design.weights.sum()), "scores"
)
IMMATURE: Metric[float] = Metric("immature", "count", "lower", float, "scores")
SIZE_METRICS = (CASES, BORROWERS, IMMATURE, WEIGHTED_CASES)


@dataclass(frozen=True)
class FigureLoop:
    """The loop over a sample's groups, with the analyses' functions that it calls."""

    run: Run
    for_each_group: Sequence[FigureSource]
    for_each_sample: Sequence[FigureSource]

    def figures(self, whole: Group) -> Iterator[Figure]:
        log.info("Measuring sample %s", whole.sample.name)
        self._refuse_too_many_figures(whole)
        yield from self._of_group(whole, is_mature=True)
        for model in whole.scores:
            for source in self.for_each_sample:
                yield from source(self.run, whole, model)
        for by in whole.partitions:
            yield from self._of_column(whole, by)

    def _of_column(self, whole: Group, by: str) -> Iterator[Figure]:
        """Yield the figures of each stratum or period of one column, and then their gaps."""
        found: list[Figure] = []
        strata: dict[str, list[StratumPerformance]] = {model: [] for model in whole.scores}
        revealing: set[tuple[str, float | None]] = set()
        for name in whole.population.partitions[by]:
            group = whole.stratum(by, name)
            found += self._of_group(group, is_mature=name in whole.partitions[by])
            for model in group.scores if group.has_outcomes else ():
                strata[model].append(StratumPerformance.of(group, model))
                revealing |= {(model, each) for each in self._revealing_cutoffs(group, model)}
        # Withhold the cutoff in every stratum, or the one could be found by subtracting the others.
        hidden = {(f.metric, f.model, f.threshold) for f in found if f.reason == REVEALING}
        for figure in found:
            if (figure.model, figure.threshold) in revealing:
                yield figure.withheld("reason.revealing_cutoff")
            elif (figure.metric, figure.model, figure.threshold) in hidden:
                yield figure.withheld("reason.revealing_difference")
            else:
                yield figure
        for each in strata.values():
            yield from gap_figures(self.run.kind.comparison, each)

    def _of_group(self, group: Group, is_mature: bool) -> list[Figure]:
        found: list[Figure] = []
        for model, subject in group.subjects.items():
            found += _size_figures(group, model, is_mature)
            if group.has_outcomes:
                reason = group.reason_to_withhold(subject)
                found += group.figures(self.run.kind.metrics, subject, model, reason)
            for source in self.for_each_group:
                found += source(self.run, group, model)
        return sorted(found, key=lambda figure: bool(figure.versus))  # paired figures come last

    def _revealing_cutoffs(self, group: Group, model: str) -> Iterator[float]:
        """Yield the illustrative cutoffs that leave too few of the group on one side."""
        shown: list[float] = []
        for threshold in self.run.thresholds(model) if self.run.cutoffs[model].by_default else ():
            ranking = group.ranking(model)
            if group.reason_to_withhold(ranking) or cutoffs_are_safe(ranking, [*shown, threshold]):
                shown.append(threshold)
            else:
                yield threshold

    def _refuse_too_many_figures(self, whole: Group) -> None:
        groups = 1 + sum(map(len, whole.partitions.values()))
        per_group = sum(
            FIGURES_PER_MODEL
            + FIGURES_PER_CUTOFF * len(self.run.thresholds(model))
            + FIGURES_PER_CLASS * len(self.run.data.classes)
            for model in whole.scores
        )
        if groups * per_group > MAX_FIGURES:
            raise InputError(
                f"{groups:,} strata and periods would give sample '{whole.sample.name}' about "
                f"{groups * per_group:,} figures, and the limit is {MAX_FIGURES:,}. Use fewer "
                "strata, models or thresholds.",
                ("strata",),
            )


def _size_figures(group: Group, model: str, is_mature: bool) -> Iterator[Figure]:
    """Yield the counts of a group's cases. With no mature row, only the immature are counted."""
    subject = group.subjects[model]
    if is_mature:
        yield from group.figures([CASES], subject, model)
        if subject.design.is_clustered:
            yield from group.figures([BORROWERS], subject, model)
        if subject.design.sampled:
            yield from group.figures([WEIGHTED_CASES], subject, model)
    mature = subject.design.size if is_mature else 0
    if immature := group.population.subjects[model].design.size - mature:
        yield from group.figures([IMMATURE], immature, model)
