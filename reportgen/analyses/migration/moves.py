"""Each case's grade at the start and its state at the end, from snapshots or a second column."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from reportgen.config.models import Grade, Probability, Score, Supplied
from reportgen.config.schema import Config
from reportgen.data.in_default import certainty_in
from reportgen.data.sample import Sample
from reportgen.data.snapshots import calendar_of, snapshots_of
from reportgen.data.source import Source
from reportgen.data.weights import design_of
from reportgen.data.window import Followed, window_of
from reportgen.errors import InputError, Key
from reportgen.evaluation.groups import Group
from reportgen.evaluation.run import Run
from reportgen.models.scores import Scores
from reportgen.results.figures import Message, reason_for
from reportgen.stats.design import Design
from reportgen.stats.disclosure import BorrowerCounts, merge_small_groups
from reportgen.stats.types import Ints

EXITS = ("default", "left", "unrated")  # the states that follow the grades, in this order


@dataclass(frozen=True, eq=False)
class Moves:
    """The arrays are over the group's rows and any left out as in default, or over counts."""

    group: Group
    start: Ints  # the grade's place on the scale, or -1 for a case that is not followed
    end: Ints  # the same, or the number of grades plus a place in `EXITS`
    design: Design
    spans: list[range]  # the starting grades, each small one merged with a neighbour
    periods: dict[str, Ints]  # the rows of each
    exits: tuple[str, ...]  # those that the data can show
    months: int | None = None  # between the two snapshots
    new: float = 0
    off_scale: float = 0
    unread: Message | None = None


def previous_column(config: Config, model: str) -> str | None:
    spec = config.models[model]
    return spec.previous if isinstance(spec, Grade) else None


def can_follow(config: Config, model: str) -> bool:
    spec = config.models[model]
    has_grades = isinstance(spec, Grade) or spec.master_scale is not None
    return bool(previous_column(config, model) or (has_grades and config.target.event))


def columns(config: Config) -> dict[str, Key]:
    named = {name: previous_column(config, name) for name in config.models}
    return {column: ("models", name, "previous") for name, column in named.items() if column}


def problems(config: Config, _: object) -> Iterator[InputError]:
    for key in columns(config).values() if config.target.event else ():
        yield InputError("with `target.event`, the snapshots give the migration. Remove it.", key)


def moves_of(run: Run, group: Group, model: str) -> Moves | None:
    """Return a sample's moves. Snapshots give none until their window has ended."""
    if column := previous_column(run.config, model):
        return _since_previous(run, group.population, model, column)
    months = _horizon(run.config, group.sample) if group.has_outcomes else 0
    return _between_snapshots(run, group, model, months) if months else None


def _horizon(config: Config, sample: Sample) -> int:
    """Return the months to the last snapshot in the window, or 0 if that is no whole number."""
    calendar, window = calendar_of(sample.source, config), config.target.window or ""
    months = int(window[:-1]) * {"y": 12, "m": 1, "d": 0}[window[-1]]
    return months - months % calendar.step if calendar.is_monthly else 0


def _periods(group: Group) -> dict[str, Ints]:
    dates = group.config.columns.date
    return group.partitions.get(dates.column, {}) if dates else {}


def _between_snapshots(run: Run, group: Group, model: str, months: int) -> Moves:
    """Follow each case for the outcome's window. A default counts even if the account is cured."""
    follow = _follow_in_engine if group.sample.source.is_aggregated else _follow_rows
    found, ranking = follow(run, group, model, months), group.ranking(model)
    default, left, unrated = len(ranking.grade_names) + np.arange(len(EXITS))
    end = np.where(found.later < 0, unrated, found.later).astype(np.int8)
    end[found.has_left] = left
    end[found.outcome == 1] = default
    spans, periods = ranking.grade_spans, found.periods
    return Moves(
        group, found.start, end, found.design, spans, periods, EXITS, months, unread=found.unread
    )


def _follow_rows(run: Run, group: Group, model: str, months: int) -> Followed:
    sample = group.sample
    later = snapshots_of(sample.source, run.config).later(sample.rows, months)
    grades, unread = np.full(len(later), -1, np.int8), None
    stays = (later >= 0) & (sample.outcome == 0)
    try:
        grades[stays] = _grades_at(run, sample, model, later[stays])
    except InputError as problem:
        unread = reason_for(problem)
    has_left = window_of(sample.source, run.config).leaves[sample.rows] & (later < 0)
    start = _grades_of(run, sample, model, group.scores[model])
    return Followed(start, grades, has_left, sample.outcome, sample.design, _periods(group), unread)


def _follow_in_engine(run: Run, group: Group, model: str, months: int) -> Followed:
    from reportgen.data.warehouse.moves import count_moves
    from reportgen.data.warehouse.sample_query import SampleQuery

    def grades_in(values: Source) -> Ints:
        return _grades_at(run, replace(group.sample, source=values), model, np.arange(values.rows))

    query, spec = SampleQuery(group.sample, run.config), run.config.models[model]
    return query.once(
        ("moves", model), lambda: count_moves(query, spec, months, _periods(group), grades_in)
    )


def _since_previous(run: Run, group: Group, model: str, column: str) -> Moves:
    """The outcome follows the present grade, so only accounts now in default count as defaults."""
    sample, spec, fewest = group.sample, run.config.models[model], run.config.report.min_group
    assert isinstance(spec, Grade)
    grades, labels, design = list(spec.grades), sample.labels(column), sample.design
    default, _, unrated = len(grades) + np.arange(len(EXITS))
    start, end = labels.places_in(grades), sample.labels(spec.column).places_in(grades)
    new = float(design.cases[labels.codes < 0].sum())
    off_scale = float(design.cases[(labels.codes >= 0) & (start < 0)].sum())
    end[end < 0] = unrated
    exits = ["unrated"] if (end[start >= 0] == unrated).any() else []
    spans = [range(k, k + 1) for k in range(len(grades))]
    own = (d for d in run.data.datasets if d.sample.population is sample)
    if defaulted := next((d.set_aside.get("in_default") for d in own), None):
        rows = np.append(sample.rows, defaulted.rows)
        start = sample.source.labels(column).take(rows).places_in(grades)
        end = np.append(end, np.full(len(defaulted.rows), default))
        weight = np.append(design.weights, defaulted.design.weights)
        design = design_of(
            run.config, sample.source, rows, None if design.weight is None else weight
        )
        counts = BorrowerCounts.of_rows(start, len(grades), design, fewest, start >= 0)
        spans, exits = _merged(spans, counts), ["default", *exits]
    return Moves(
        group, start, end, design, spans, _periods(group), tuple(exits), None, new, off_scale
    )


def _merged(grades: list[range], counts: BorrowerCounts) -> list[range]:
    groups = [range(g[0], g[-1] + 1) for g in merge_small_groups([counts], len(grades))]
    empty = [each for each in grades if not any(each.start in group for group in groups)]
    return sorted(groups + empty, key=lambda span: span.start)


def _grades_of(run: Run, sample: Sample, model: str, scores: Scores) -> Ints:
    if isinstance(spec := run.config.models[model], Grade):
        return np.where(scores.scored, sample.labels(spec.column).places_in(list(spec.grades)), -1)
    return np.where(scores.scored, scores.scale.grade(scores.risk), -1)


def _grades_at(run: Run, sample: Sample, model: str, rows: Ints) -> Ints:
    """Return the grade of other rows of the sample's table, or -1 where they have none.

    No dataset need hold these rows, so a value that is no grade, such as NR, is not an error.
    """
    spec, source = run.config.models[model], sample.source
    if isinstance(spec, Grade):
        return source.labels(spec.column).take(rows).places_in(list(spec.grades))
    usable = np.ones(len(rows), bool)
    if isinstance(spec, Probability | Score):
        values = source.numbers_and_strays(spec.inputs[0], rows)[0]
        usable = ~np.isnan(values)
        if isinstance(spec, Probability):
            usable &= (values >= 0) & (values <= certainty_in(source, spec.inputs[0], spec))
    grades, design = np.full(len(rows), -1), Design(int(usable.sum()))
    outcome = np.zeros(design.rows, np.int8)
    others = replace(
        sample, rows=rows[usable], outcome=outcome, design=design, with_immature=None, fold=None
    )
    scored = next(each for each in run.models if each.name == model)
    if isinstance(spec, Supplied):
        scores = run.kind.scores(spec, others, run.data.classes)
    else:
        assert scored.fitted
        scores = scored.fitted.score(others, strict=False)
    grades[usable] = _grades_of(run, others, model, replace(scores, scale=scored.scale))
    return grades
