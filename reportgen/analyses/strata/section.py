"""The section on strata."""

from collections.abc import Iterator

from reportgen.charts.shapes import Forest, ForestRow
from reportgen.document import plots
from reportgen.document.blocks import (
    MAX_BODY_ROWS,
    Block,
    Cell,
    Chart,
    Heading,
    InAnnex,
    NotTested,
    PageOne,
    Paragraph,
    Row,
    Table,
    annexed_if_long,
)
from reportgen.document.breakdown import Breakdown, area_of
from reportgen.document.cutoff_names import threshold_name
from reportgen.document.formats import UNDEFINED
from reportgen.document.significance import SIGNIFICANCE_LEVEL
from reportgen.document.view import View
from reportgen.evaluation.comparison import MIN_COMPARED

MAX_SHOWN = 16  # strata in a chart, which then takes no more than a third of a page
LONGEST_IN_HALF_WIDTH = 20  # characters of a stratum's name


def build(view: View) -> Iterator[Block]:
    if not (columns := view.results.setup.strata):
        yield NotTested(view.say("strata.none"))
        return
    gravest, *findings = view.findings_of("strata")
    yield Paragraph(view.word(gravest), "lead")
    method = "strata.method.classes" if view.results.setup.classes else "strata.method.other"
    for by in columns:
        if len(columns) > 1:
            yield Heading(view.say("strata.heading", column=by))
        own = (each for each in findings if each.sentences[0].parameters["column"] == by)
        yield from (Paragraph(view.word(each)) for each in own)
        strata = Breakdown(view, by)
        shown = _shown(strata)
        apart = [group for group, standing in strata.standings.items() if standing != "level"]
        charts = [
            _forest(view, strata, view.kind.comparison.quoted, shown, apart),
            _forest(view, strata, view.kind.mean_outcome, shown, []),
        ]
        longest = max(len(view.level_name(by, group)) for group in shown)
        yield from [Row(charts)] if longest <= LONGEST_IN_HALF_WIDTH else charts
        whole = annexed_if_long(_table(view, strata, "strata.table.title", strata.groups, apart))
        if isinstance(whole, InAnnex) and 0 < len(faulty := _faulty(strata)) < MAX_BODY_ROWS:
            yield _table(view, strata, "strata.table.faulty", faulty, apart)
        yield whole
    yield Paragraph(view.say(method, level=SIGNIFICANCE_LEVEL, fewest=MIN_COMPARED), "note")


def _faulty(strata: Breakdown) -> list[str]:
    """Return the strata that are ranked worse than the others, or whose PDs are off."""
    found = strata.with_standing("worse") + strata.miscalibrated(1) + strata.miscalibrated(-1)
    return list(dict.fromkeys(found))


def _shown(strata: Breakdown) -> list[str]:
    """Return the strata that fit in a chart: the faulty, then the strong, then the largest."""
    faulty, strong, sizes = _faulty(strata), strata.with_standing("better"), strata.values("n")
    ranked = sorted(strata.groups, key=lambda g: (g not in faulty, g not in strong, -sizes[g]))
    return [group for group in strata.groups if group in ranked[:MAX_SHOWN]]


def _table(view: View, strata: Breakdown, title: str, groups: list[str], apart: list[str]) -> Table:
    by, notes = strata.by, [view.subject]
    keys, rates, threshold = list(filter(view.find, ["n", *view.kind.by_group])), [], None
    for cutoff in [] if view.model.default_cutoffs else view.model.cutoffs[:1]:
        flagged = view.find("tp", by=by, group=groups[0], threshold=cutoff.threshold)
        if flagged and flagged.value is not None:
            rates, threshold = ["sensitivity", "specificity"], cutoff.threshold
            notes.append(view.say("strata.table.cutoff", cutoff=threshold_name(cutoff)))
    notes.append(view.joining(by, strata.groups))

    def row(name: str, **where: str) -> list[Cell]:
        at_cutoff = view.cells(rates, threshold=threshold, **where)
        return [name, *view.cells(keys, **where), *at_cutoff]

    heads = [view.column_name(by), *map(view.head, keys + rates)]
    rows = [
        *(row(view.level_name(by, g), by=by, group=g) for g in groups),
        row(view.say("strata.table.all")),
    ]
    if marks := {g: view.say(f"strata.standing.{strata.standings[g]}") for g in apart}:
        heads.append(view.say("strata.table.standing"))
        for each, mark in zip(rows, [*map(marks.get, groups), None], strict=True):
            each.append(mark or "")
    note = " ".join(filter(None, notes))
    return Table(view.say(title, column=by), heads, rows, note, has_total=True)


def _forest(view: View, strata: Breakdown, key: str, groups: list[str], apart: list[str]) -> Chart:
    figures = {group: strata.figure(key, group) for group in groups}
    points = [
        ForestRow(view.level_name(strata.by, group), f.value, f.low, f.high, group in apart)
        for group, f in figures.items()
    ]
    overall = view.figure(key).value
    reference = None if overall is None else (view.say("strata.chart.overall"), overall)
    axis = plots.metric_axis(view, key)
    forest = Forest(axis, points, reference, view.say("strata.chart.apart"), UNDEFINED)
    title = view.say("strata.chart.title", metric=key, column=strata.by)
    note = "strata.chart.note" if len(groups) == len(strata.groups) else "strata.chart.note_on_some"
    return Chart(title, view.say(note, shown=len(groups), total=len(strata.groups)), forest)


def page_one(view: View) -> PageOne:
    breakdowns = [Breakdown(view, by) for by in view.results.setup.strata]
    return PageOne(area=area_of(view, breakdowns) if breakdowns else None)
