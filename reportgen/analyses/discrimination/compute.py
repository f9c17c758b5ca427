"""The curve, the score distributions and the sweep of cutoffs of each ranking."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

import numpy as np

from reportgen.analyses.calibration import compute as calibration
from reportgen.analyses.discrimination.result import (
    DiscriminationResult,
    Histogram,
    RankingShape,
    Sweep,
)
from reportgen.evaluation.costs import Stakes
from reportgen.evaluation.curves import curve_of, exposure_rankings, for_drawing
from reportgen.evaluation.cutoffs import grades_by_floor
from reportgen.evaluation.groups import Group
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.stats import confusion as table
from reportgen.stats.disclosure import SafeCuts
from reportgen.stats.distribution import logit, middle, round_grid, round_numbers_near, to_digits
from reportgen.stats.types import Floats, Ints

WIDEST_LOG_ODDS = 16
# The shares flagged at the slider's stops: each percentile, and finer among the riskiest 2%.
STOP_DEPTHS = np.concatenate([np.arange(0.001, 0.02, 0.002), np.arange(2, 100) / 100])


def result(run: Run) -> DiscriminationResult:
    # Published cuts must lie `min_group` borrowers apart, and the reliability table has priority.
    run.once(calibration.result)
    return DiscriminationResult(
        rankings=[_shape(run, *each) for each in run.models_with_outcomes()]
    )


def _shape(run: Run, sample: Group, model: str) -> RankingShape:
    ranking, safe_cuts = sample.ranking(model), run.safe_cuts(sample, model)
    name, distinct = sample.sample.name, len(ranking.tally.scores)
    drawings: dict[str, Any] = {}
    if ranking.class_sizes.all():
        drawings["histogram"] = _histogram(ranking, safe_cuts)
        if (name, model) == (run.data.main.name, run.models[0].name):
            drawings["sweep"] = _sweep(
                ranking, run.thresholds(model), safe_cuts, Stakes.of(sample, model)
            )
        by_exposure = run.once(exposure_rankings).get((name, model))
        drawings["curve"] = curve_of(ranking.tally, safe_cuts, by_exposure)
    return RankingShape(
        model=model,
        dataset=name,
        distinct_scores=distinct,
        only_zero_and_one=distinct == 2 and set(ranking.shown) == {0, 1},
        **drawings,
    )


def _bulk(ranking: Ranking) -> Ints:
    """Return the two entries of the tally between which 99% of each class lies."""
    tally, quantiles = ranking.tally, np.array([0.005, 0.995])
    ends = [np.searchsorted(run[1:], run[-1] * quantiles) for run in (tally.tp, tally.fp)]
    return np.array([np.min(ends), np.max(ends)])


def _sweep(
    ranking: Ranking, thresholds: list[float], safe_cuts: SafeCuts, stakes: Stakes | None
) -> Sweep:
    """Return the figures at the cutoffs, and at each grade or near each quantile of the scores."""
    tally, grades = ranking.tally, grades_by_floor(ranking)
    # The cutoffs are always on the slider, so a stop too close to one of them is dropped.
    beside_cutoffs = SafeCuts(ranking.borrower_counts)
    beside_cutoffs.add_regardless(map(ranking.cut_at, thresholds))

    def is_safe(threshold: float) -> bool:
        cut = ranking.cut_at(threshold)
        return beside_cutoffs.admits(cut) and safe_cuts.admits(cut)

    choices = [[floor] for floor in grades] or _near_quantiles(ranking)
    stops = [stop for each in choices for stop in islice(filter(is_safe, each), 1)]
    grid = np.union1d(stops, thresholds)
    cut = ranking.cuts_at(grid)
    tp, fp = tally.tp[cut], tally.fp[cut]
    fn, tn = tally.tp[-1] - tp, tally.fp[-1] - fp
    figures: dict[str, Floats] = {"tp": tp, "fn": fn, "fp": fp, "tn": tn}
    cells = np.column_stack([tp, fn, fp, tn])
    with np.errstate(invalid="ignore"):  # a rate of no cases is undefined
        figures |= {key: cells @ part / (cells @ of) for key, (part, of) in table.RATES.items()}
    if stakes:
        shown = stakes.may_show(np.append(ranking.cuts_at(np.array(thresholds)), cut))[-len(cut) :]
        figures["profit"] = np.where(shown, stakes.profit(cut), np.nan)
        figures["cost"] = np.where(shown, stakes.cost(cut), np.nan)
        figures["cost_per_case"] = figures["cost"] / tally.total
    listed = {key: np.where(np.isnan(v), np.array(None), v).tolist() for key, v in figures.items()}
    names = [grades.get(threshold, "") for threshold in grid.tolist()] if grades else []
    return Sweep(thresholds=grid.tolist(), figures=listed, grades=names)


def _near_quantiles(ranking: Ranking) -> list[Iterable[float]]:
    """Return, for each quantile, the thresholds that could stand for it, the roundest first."""
    tally, is_probability = ranking.tally, ranking.scores.scale.is_probability
    entries = np.unique(np.searchsorted(tally.flagged[1:], tally.total * STOP_DEPTHS))
    bounds = [0, *((entries[:-1] + entries[1:] + 1) // 2).tolist(), len(tally.scores)]

    def near(entry: int, after: int, until: int) -> Iterator[float]:
        for threshold in round_numbers_near(float(ranking.shown[entry])):
            cut, is_possible = ranking.cut_at(threshold), 0 <= threshold <= 1 or not is_probability
            if after < cut <= until and is_possible and not is_own_score(threshold, cut):
                yield threshold

    def is_own_score(threshold: float, cut: int) -> bool:
        """A score that `min_group` borrowers share, as whole points often are, is nobody's own."""
        equal = np.flatnonzero(ranking.shown[cut - 1 : cut + 1] == threshold) + cut - 1
        return ranking.borrower_counts.too_few_in(equal.tolist())

    return list(map(near, entries.tolist(), bounds, bounds[1:]))


def _histogram(ranking: Ranking, safe_cuts: SafeCuts) -> Histogram:
    tally, scale = ranking.tally, ranking.scores.scale
    bulk = ranking.shown[_bulk(ranking)]
    # Small probabilities pile up against zero, unless they are spread out as log-odds.
    in_log_odds = scale.kind == "log_odds" or (scale.is_probability and 0 < bulk[1] <= bulk[0] < 1)
    values = ranking.shown
    if in_log_odds:
        values = tally.scores if scale.kind == "log_odds" else logit(values)
        values = values.clip(-WIDEST_LOG_ODDS, WIDEST_LOG_ODDS)
    low, high = sorted(values[_bulk(ranking)])
    if not scale.is_probability and high - low <= 50 and (values % 1 == 0).all():
        edges = np.arange(low - 0.5, high + 1)
    else:
        edges = round_grid(low, high, 40)
    # The values are in order, so each bin is a run of entries.
    ascending = slice(None, None, -scale.sign)
    ends = np.concatenate([[0], np.searchsorted(values[ascending], edges[1:-1]), [len(values)]])
    kept = safe_cuts.admitted(ends if scale.sign < 0 else len(values) - ends)
    edges, ends = edges[kept], ends[kept]
    negatives, positives = (
        np.abs(np.diff(run[ascending][ends])) / run[-1] for run in (tally.fp, tally.tp)
    )
    return Histogram(
        axis="log_odds" if in_log_odds else "linear",
        edges=edges.tolist(),
        negatives=for_drawing(negatives),
        positives=for_drawing(positives),
        medians=_medians(ranking),
    )


def _medians(ranking: Ranking) -> tuple[float, float] | None:
    """Return each class's median score, rounded so that it is not one borrower's own score."""
    tally, fewest = ranking.tally, ranking.config.report.min_group
    if min(design.borrowers for design in tally.class_designs) < fewest:
        return None
    low, high = (float(ranking.shown[middle(run[1:])].mean()) for run in (tally.fp, tally.tp))
    return (low, high) if fewest == 1 else (to_digits(low, 3), to_digits(high, 3))
