"""The back-test of each grade in each period.

Every period has the same rows. If a small grade were joined to another in one period alone, taking
the other periods from the grade's total would reveal it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from statistics import median

from reportgen.analyses.grades.compute import RatingGrade, RatingScale
from reportgen.analyses.grades.metrics import CELL
from reportgen.analyses.grades.result import GradesResult, Grid
from reportgen.analyses.grades.settings import GradesConfig
from reportgen.data.strata import joined_name
from reportgen.evaluation.calibration import level_metrics
from reportgen.evaluation.groups import Group, grade_column
from reportgen.evaluation.periods import date_column, ranking_in
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure
from reportgen.results.inputs import JoinedGroup

THIN = 0.25  # of the median period's cases


@dataclass(frozen=True)
class BackTest:
    rows: list[range]  # each one's places on the scale
    columns: list[list[str]]  # each one's periods
    grid: Grid
    figures: list[Figure]


def back_tests(run: Run) -> dict[tuple[str, str], BackTest]:
    """Return the back-test of each model that has grades, by dated sample and model."""
    return {
        (whole.sample.name, model): _back_test(run, whole, model)
        for whole, model in run.models_with_outcomes()
        if whole.scores[model].scale.grades and date_column(whole)
    }


def result(run: Run) -> GradesResult:
    grids = [each.grid for each in run.once(back_tests).values()]
    low_default = GradesConfig.of(run.config).low_default
    return GradesResult(grids=grids, confidence=low_default.confidence if low_default else None)


def joins(run: Run) -> Iterator[JoinedGroup]:
    """Yield the rows and columns that a grid joins, beyond what its sample has joined."""
    for (dataset, model), test in run.once(back_tests).items():
        whole = run.samples[dataset]
        joined = partial(JoinedGroup, dataset=dataset, model=model)
        for span, (name, parts) in zip(test.rows, test.grid.grades.items(), strict=True):
            if span not in whole.ranking(model).grade_spans:
                yield joined(by=grade_column(run.config), group=name, parts=parts)
        for names, (name, parts) in zip(test.columns, test.grid.periods.items(), strict=True):
            if len(names) > 1:
                yield joined(by=date_column(whole), group=name, parts=parts)


def cell_figures(run: Run, whole: Group, model: str) -> list[Figure]:
    found = run.once(back_tests).get((whole.sample.name, model))
    return found.figures if found else []


def _back_test(run: Run, whole: Group, model: str) -> BackTest:
    overall, by = whole.ranking(model), date_column(whole)
    alone = {name: ranking_in(whole, model, [name]) for name in whole.partitions[by]}
    alone = {name: ranking for name, ranking in alone.items() if ranking.design.rows}
    columns = _columns(alone)
    rankings = {
        joined_name(names): ranking_in(whole, model, names) if names[1:] else alone[names[0]]
        for names in columns
    }
    cutoffs = run.thresholds(model) if run.cutoffs[model].by_default else []
    rows = _rows(overall, list(rankings.values()), cutoffs)
    figures: list[Figure] = []
    for span in rows:
        for period, ranking in rankings.items():
            if (cell := RatingGrade(RatingScale(ranking, None), span)).is_empty:
                continue
            within = (grade_column(run.config), cell.name), (by, period)
            reason = replace(whole, by=by).reason_to_withhold(ranking)
            figures += whole.figures(CELL, cell, model, reason, within)
            if ranking.scores.scale.has_pd:
                level = level_metrics(ranking)
                figures += whole.figures(level, cell.calibration, model, reason, within)
    grades = [RatingGrade(RatingScale(overall, None), span) for span in rows]
    with_pds = [each for each in grades if overall.scores.scale.has_pd and not each.is_empty]
    grid = Grid(
        model=model,
        dataset=whole.sample.name,
        grades={overall.grade_name(span): [overall.grade_names[k] for k in span] for span in rows},
        periods={
            joined_name(names): [part for name in names for part in whole.parts_of(by, name)]
            for names in columns
        },
        pds={grade.name: grade.calibration.forecast.expected_rate for grade in with_pds},
    )
    return BackTest(rows, columns, grid, figures)


def _columns(periods: dict[str, Ranking]) -> list[list[str]]:
    """Join a thin period that has a small grade to the one before, lest it coarsen every row."""
    floor = THIN * median(each.design.size for each in periods.values())
    columns: list[list[str]] = [[]]
    is_full = False
    for name, ranking in periods.items():
        grades = pairwise(ranking.grade_cuts[::-1].tolist())
        is_thin = ranking.design.size < floor and any(
            ranking.borrower_counts.too_few([ends]) for ends in grades
        )
        if is_full and not is_thin:
            columns.append([])
        columns[-1].append(name)
        is_full = is_full or not is_thin
    return columns


def _rows(overall: Ranking, periods: list[Ranking], cutoffs: list[float]) -> list[range]:
    """Part two grades only where that is safe in every period, given what else is shown of it."""
    safe = [(each.safe_cuts(), each.grade_cuts.tolist()) for each in periods]
    for (safe_cuts, _), ranking in zip(safe, periods, strict=True):
        safe_cuts.keep_clear_of(map(ranking.cut_at, cutoffs))
    starts = [0]
    for span in overall.grade_spans[1:]:
        if all(safe_cuts.would_admit(cuts[span.start]) for safe_cuts, cuts in safe):
            starts.append(span.start)
            for safe_cuts, cuts in safe:
                safe_cuts.admits(cuts[span.start])
    return [range(*ends) for ends in pairwise([*starts, len(overall.grade_names)])]
