"""Runs the search on each test sample, and measures its segments on the confirming half."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from reportgen.analyses.calibration.metrics import SHAPE
from reportgen.analyses.discrimination.metrics import RANKING
from reportgen.analyses.weak_segments.columns import names_to_search, usable_columns
from reportgen.analyses.weak_segments.result import (
    BY,
    SegmentSearch,
    WeakSegment,
    WeakSegmentsResult,
)
from reportgen.document.significance import side_of
from reportgen.evaluation.calibration import Calibration, level_metrics
from reportgen.evaluation.groups import Group
from reportgen.evaluation.loop import BORROWERS, CASES, WEIGHTED_CASES
from reportgen.evaluation.metric import Metric, measure
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure
from reportgen.stats.calibration import observed_over_expected
from reportgen.stats.disclosure import too_few_rows
from reportgen.stats.estimate import Estimate, Undefined
from reportgen.stats.forecast import Forecast
from reportgen.stats.tally import tally
from reportgen.stats.types import Bools
from reportgen.stats.weak_segments.cases import Cases
from reportgen.stats.weak_segments.conditions import Feature, Rule, meets
from reportgen.stats.weak_segments.scan import MAX_PAIRED
from reportgen.stats.weak_segments.search import MAX_SEGMENTS, Search, Segment, search

OF_RANKING = [each for each in RANKING if each.key in ("auc", "gini", "ks")]
SLOPE = [each for each in SHAPE if each.key == "calibration_slope"]


@dataclass(frozen=True)
class Searched:
    search: SegmentSearch
    figures: list[Figure] = field(default_factory=list)


def figures(run: Run, group: Group, model: str) -> list[Figure]:
    searched = run.once(_searches).get(group.sample.name)
    return searched.figures if searched and searched.search.model == model else []


def result(run: Run) -> WeakSegmentsResult:
    return WeakSegmentsResult(searches=[each.search for each in run.once(_searches).values()])


def _searches(run: Run) -> dict[str, Searched]:
    return {
        name: _searched(run, group, next(iter(group.scores)))
        for name, group in run.samples.items()
        if group.has_outcomes and (group.sample.role == "test" or name == run.data.main.name)
    }


def _searched(run: Run, group: Group, model: str) -> Searched:
    sample, names = group.sample, names_to_search(run.config, model)
    record = partial(SegmentSearch, model=model, dataset=sample.name)
    if names and sample.source.is_aggregated:
        return Searched(record(not_run="in_engine"))
    if not (columns := usable_columns(run, sample, names)):
        return Searched(record(not_run="no_columns"))
    features, searched = [each.feature for each in columns], [each.name for each in columns]
    try:
        cases = _cases(group, model)
        found = search(cases, features)
    except Undefined:
        return Searched(record(not_run="too_few"))
    safe = [
        s for s in found.segments if not _reveals_few(s.rule, found, features, sample.min_group)
    ]
    segments, measured = list[WeakSegment](), list[Figure]()
    for each in safe:
        inside = meets(each.rule, features, found.second.rows)
        segment = WeakSegment(
            conditions=[columns[c.feature].described(c, cases.rows) for c in each.rule],
            kind=each.kind,
            side=each.side,
            share=cases.design.mean(meets(each.rule, features, cases.rows) * 1.0),
            p_value=each.p_value,
            relative=measure(_relative, each, found.second, inside),
        )
        own = list(_figures(run, group, model, found.second.take(inside), segment.group))
        if not segments or _stands_out(segment, own):
            segments.append(segment)
            measured += own
    summary = record(
        columns=searched,
        left_out=[name for name in names if name not in searched],
        segments=segments,
        withheld=len(found.segments) - len(safe),
        in_the_half=_positives(found.second) if group.scores[model].scale.has_pd else None,
        is_full=len(found.segments) == MAX_SEGMENTS,
        reach=found.reach,
        is_thinned=found.is_thinned,
        paired=MAX_PAIRED if len(columns) > MAX_PAIRED else None,
    )
    return Searched(summary, measured)


def _cases(group: Group, model: str) -> Cases:
    ranking, rows = group.ranking(model), group.sample.rows[group.scores[model].scored]
    ranking.tally.class_totals()
    scores, outcome = ranking.scores, ranking.outcome == 1
    if scores.scale.has_pd:
        return Cases.with_pds(rows, outcome, scores.pds, ranking.design)
    return Cases.with_scores(rows, outcome, scores.risk, ranking.design)


def _positives(half: Cases) -> tuple[float, float]:
    weights = half.design.weights
    return float(weights @ half.outcome), float(weights @ half.claimed)


def _reveals_few(rule: Rule, found: Search, features: list[Feature], fewest: int) -> bool:
    """Return whether a segment, the rest or a level that it names has too few in either half.

    The first half counts too: where a segment is a stratum, subtracting would give its figures.
    """
    named = [(level,) for condition in rule for level in condition.levels()]
    for half in found.first, found.second:
        inside = meets(rule, features, half.rows)
        parts = [inside, ~inside, *(meets(each, features, half.rows) for each in named)]
        if any(too_few_rows(half.design, part, fewest) for part in parts):
            return True
    return False


def _stands_out(segment: WeakSegment, own: list[Figure]) -> bool:
    """Return whether a segment's own figures show its fault.

    A later one was tested without the rows of the earlier ones, and with them it may look sound.
    """
    if segment.kind == "ranking":
        return side_of(segment.relative, 1) < 0
    ratios = [segment.relative, *(f for f in own if f.metric == "observed_over_expected")]
    return any(side_of(each, 1) == segment.side for each in ratios)


def _relative(segment: Segment, half: Cases, inside: Bools) -> Estimate:
    """Return the segment's level or slope, taking the half's own curve for its PDs."""
    counts = tally(half.outcome[inside], half.expected[inside], half.design.take(inside))
    forecast = Forecast(counts, counts.scores)
    return observed_over_expected(forecast) if segment.side else forecast.slope.estimate()


def _figures(run: Run, group: Group, model: str, cases: Cases, rule: str) -> Iterator[Figure]:
    place = np.zeros(group.sample.source.rows, np.intp)  # of each of the source's rows
    place[group.sample.rows] = np.arange(len(group.sample.rows))
    scores, design = group.scores[model].take(place[cases.rows]), cases.design
    ranking = Ranking(cases.outcome.astype(np.int8), scores, design, run.config, is_whole=False)
    metrics: list[Metric[Any]] = [CASES]
    metrics += [BORROWERS] if design.is_clustered else []
    metrics += [WEIGHTED_CASES] if design.sampled else []
    metrics += [*run.kind.metrics, *OF_RANKING]
    within = ((BY, rule),)
    yield from group.figures(metrics, ranking, model, within=within)
    if scores.scale.has_pd:
        level = Calibration(ranking.forecast, run.config.asset_correlation or 0)
        metrics = level_metrics(ranking) + SLOPE
        yield from group.figures(metrics, level, model, within=within)
