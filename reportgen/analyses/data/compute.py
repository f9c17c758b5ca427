"""Summaries of the fitted models' features by class, and the search for a default grade."""

import math

import numpy as np

from reportgen.analyses.data.follow_up import follow_up
from reportgen.analyses.data.result import ClassSummary, DataResult, LevelSummary, NumberSummary
from reportgen.data.sample import Sample
from reportgen.data.strata import partition
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.figures import MISSING
from reportgen.stats.design import bessel
from reportgen.stats.disclosure import SafeCuts, few_stand_out, too_few_rows
from reportgen.stats.distribution import median, to_digits
from reportgen.stats.threads import in_two_threads
from reportgen.stats.types import Bools

MIN_IN_A_DEFAULT_GRADE = 10


def result(run: Run) -> DataResult:
    training, classes = run.data.training, len(run.data.classes)
    columns = dict.fromkeys(c for m in run.config.fitted.values() for c in m.features if classes)
    numeric = list(filter(training.is_numeric, columns))
    cells = len(numeric) * training.design.rows
    numbers = in_two_threads(lambda column: _numbers(training, column, classes), numeric, cells)
    text = [column for column in columns if not training.is_numeric(column)]
    levels = [level for column in text for level in _levels(training, column, classes)]
    target = run.config.target
    is_sought = run.kind.subject is Ranking and not (target.in_default or target.event)
    at_the_top = {
        group.sample.name: _like_a_default_grade(group.ranking(model), run.safe_cuts(group, model))
        for group, model in run.models_with_outcomes()
        if is_sought and model == run.models[0].name
    }
    return DataResult(
        numbers=numbers,
        levels=levels,
        all_positive_at_the_top=at_the_top,
        follow_ups=[follow_up(run, dataset) for dataset in run.data.datasets if target.event],
    )


def _like_a_default_grade(ranking: Ranking, safe_cuts: SafeCuts) -> float:
    """Return the cases at the riskiest score if all are positive and most of the next are not."""
    tally = ranking.tally
    if len(tally.scores) < 3 or tally.negatives[0]:
        return 0
    cases = ranking.borrower_counts.size(0)
    following = min(int(np.searchsorted(tally.flagged, 2 * tally.positives[0])), len(tally.scores))
    stands_apart = tally.fp[following] > tally.tp[following] - tally.tp[1]
    is_shown = cases >= MIN_IN_A_DEFAULT_GRADE and safe_cuts.admits(1)
    return cases if is_shown and stands_apart else 0


def _numbers(training: Sample, column: str, classes: int) -> NumberSummary:
    def singles_out(chosen: Bools) -> bool:
        """Return whether counting these rows by class would reveal the outcomes of a few."""
        sides = chosen, ~chosen
        return any(too_few_rows(training.design, side, training.min_group) for side in sides)

    everyone = training.numbers(column)
    hide_zeros, hide_missing = singles_out(everyone == 0), singles_out(np.isnan(everyone))
    hide_spread = few_stand_out(training.design, everyone, training.min_group)

    def summary(k: int) -> ClassSummary:
        members = training.outcome == k
        known = np.flatnonzero(members & ~np.isnan(everyone))
        design, values = training.design.take(known), everyone[known]
        mean = sd = middle = None
        if design.borrowers >= training.min_group and design.size >= 2 and not hide_spread:
            mean, middle = design.mean(values), median(values, design.weight)
            sd = math.sqrt(design.mean((values - mean) ** 2) * bessel(design.size))
            if training.min_group > 1:  # in full, it is one borrower's own value
                middle = to_digits(middle, 4)
        zeros = None if hide_zeros else design.take(values == 0).size * 1.0
        missing = None if hide_missing else training.design.take(members).size - design.size
        return ClassSummary(mean=mean, deviation=sd, median=middle, zeros=zeros, missing=missing)

    return NumberSummary(feature=column, by_class=list(map(summary, range(classes))))


def _levels(training: Sample, column: str, classes: int) -> list[LevelSummary]:
    groups, design = partition(training.labels(column).present(), training).groups, training.design
    if design.borrowers < training.min_group:
        return []
    sizes = np.bincount(groups.codes, design.cases)
    cell = groups.codes * classes + training.outcome
    cells = np.bincount(cell, design.weight, len(sizes) * classes).reshape(-1, classes)
    names = [None if level == MISSING else level for level in groups.levels]
    return [
        LevelSummary(feature=column, level=name, size=size, share_of_class=share.tolist())
        for name, size, share in zip(names, sizes, cells / cells.sum(axis=0), strict=True)
    ]
