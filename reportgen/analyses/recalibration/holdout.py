"""A sample's PDs and outcomes as cells, and their division into parts that fit and that test."""

from collections.abc import Collection
from dataclasses import dataclass, replace

import numpy as np

from reportgen.data.dates import months_in
from reportgen.evaluation.groups import Group
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.figures import MISSING, Message, message
from reportgen.stats.cuts import at_thresholds
from reportgen.stats.distribution import logit
from reportgen.stats.recalibration import Cells
from reportgen.stats.types import Floats, Ints

FOLDS, SEED = 5, 1
MAX_CELLS, CELL_WIDTH = 1000, 0.01  # more PDs than this share cells, of this width in log-odds
MIN_IN_A_PART = 15  # effective positives, in the earlier cases and in the later
# Below this many defaulted borrowers for each positive row, one default shows in several periods.
MIN_DISTINCT_SHARE = 0.9


@dataclass(frozen=True)
class Holdout:
    """Pairs of cells to fit to and cells to test on, at their effective counts."""

    pairs: list[tuple[Cells, Cells]]
    description: Message
    is_over_time: bool


def cells_of(ranking: Ranking, main: Ranking) -> Cells:
    """Return a ranking's cells, grouped by the main sample's grades, or else by its bands."""
    return _cells_and_starts(ranking, main)[0]


def effective_cells(ranking: Ranking, main: Ranking) -> Cells:
    """Return a ranking's cells at their effective counts, which allow for its design effect."""
    return cells_of(ranking, main).scaled(1 / ranking.forecast.design_effect)


def _cells_and_starts(ranking: Ranking, main: Ranking) -> tuple[Cells, Ints]:
    forecast = ranking.forecast
    if main.scores.scale.grades:
        edges = ranking.grade_cuts[[span.start for span in main.grade_spans[:0:-1]]]
    else:
        floors = main.tally.scores[main.band_cuts[1:-1] - 1]
        edges = at_thresholds(ranking.tally.scores, floors, inclusive=True)
    if ranking.scores.row_pds is not None:
        edges = forecast.score_cuts[edges]
    starts = np.arange(len(forecast.pd))
    if len(starts) > MAX_CELLS:
        step = np.floor(logit(forecast.pd) / CELL_WIDTH)
        changes = np.flatnonzero(step[1:] != step[:-1]) + 1
        starts = np.unique(np.concatenate([[0], changes, edges[edges < len(step)]]))
    by_entry = forecast.tally.positives, forecast.tally.negatives, forecast.weights * forecast.pd
    positives, negatives, expected = (np.add.reduceat(each, starts) for each in by_entry)
    group = len(edges) - np.searchsorted(edges, starts, side="right")
    pd = expected / (positives + negatives)
    return Cells(len(edges) + 1, group, pd, positives, negatives), starts


def holdout_of(run: Run, sample: Group, model: str, immature: Collection[str]) -> Holdout:
    """Return the sternest test that the data allows: a later sample, later periods, or folds."""
    main, dates = sample.ranking(model), run.config.columns.date
    positives = main.tally.class_designs[0]
    if dates and positives.borrowers >= MIN_DISTINCT_SHARE * positives.size:
        for later in _later_samples(run, sample, dates.column):
            is_fit = later.sample.name not in immature and later.ranking(model).design.rows
            if is_fit and _has_enough(cells := effective_cells(later.ranking(model), main)):
                sentence = message("recalibration.held_out.sample", later=later.sample.name)
                return Holdout([(effective_cells(main, main), cells)], sentence, True)
        if by_period := _later_periods(sample, model, dates.column):
            return by_period
    unit = "borrowers" if main.design.is_clustered else "cases"
    return Holdout(_folds(main), message(f"recalibration.folds_of.{unit}", folds=FOLDS), False)


def _has_enough(cells: Cells) -> bool:
    return bool(cells.positives.sum() >= MIN_IN_A_PART)


def _later_samples(run: Run, main: Group, column: str) -> list[Group]:
    def months(group: Group) -> Ints:
        return months_in(group.sample.source, column, group.sample.rows)

    others = [
        g for g in run.samples.values() if g.has_outcomes and g is not main and not g.training
    ]
    return [each for each in others if months(each).min() > months(main).max() >= 0]


def _later_periods(sample: Group, model: str, by: str) -> Holdout | None:
    """Return the earlier and the later periods, divided as near as can be to half the cases."""
    main = sample.ranking(model)
    names = [name for name in sample.partitions[by] if MISSING not in sample.parts_of(by, name)]
    rankings = ((name, sample.stratum(by, name).ranking(model)) for name in names)
    periods = {name: cells_of(each, main) for name, each in rankings if each.design.rows}
    if len(periods) < 2:
        return None
    names, cells = list(periods), list(periods.values())
    running = np.cumsum([each.sizes.sum() for each in cells])
    middle = int(np.abs(running[:-1] - running[-1] / 2).argmin()) + 1
    earlier, later = (
        Cells.stacked(part).scaled(1 / main.forecast.design_effect)
        for part in (cells[:middle], cells[middle:])
    )
    if not (_has_enough(earlier) and _has_enough(later)):
        return None
    sentence = message("recalibration.held_out.periods", last=names[middle - 1])
    return Holdout([(earlier, later)], sentence, True)


def _folds(main: Ranking) -> list[tuple[Cells, Cells]]:
    cells, starts = _cells_and_starts(main, main)
    folds = _weights_by_fold(main, cells, starts) / main.forecast.design_effect

    def part(weights: Floats) -> Cells:
        return replace(cells, negatives=weights[:, 0], positives=weights[:, 1])

    return [(part(np.delete(folds, k, 0).sum(0)), part(folds[k])) for k in range(FOLDS)]


def _weights_by_fold(main: Ranking, cells: Cells, starts: Ints) -> Floats:
    """Return the weight in each fold, cell and class. A borrower's rows stay in one fold.

    Other cases are dealt out from their counts, so that an engine gives the same folds as a file.
    """
    random, rows = np.random.default_rng(SEED), main.forecast.tally.dependent_rows
    weights = cases = np.column_stack([cells.negatives, cells.positives])
    if rows:
        place = 2 * (np.searchsorted(starts, rows.entry, side="right") - 1) + rows.outcome
        if rows.design.is_clustered:
            return rows.design.weights_by_fold(place, weights.size, FOLDS).reshape(FOLDS, -1, 2)
        cases = np.bincount(place, rows.design.cases, weights.size).reshape(-1, 2).astype(float)
    counts = cases.round().clip(1, 1e15).astype(int)
    dealt = random.multinomial(counts, np.full(FOLDS, 1 / FOLDS))
    return np.asarray(np.moveaxis(dealt, -1, 0) * weights / counts)
