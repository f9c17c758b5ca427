"""The section on the search for weak segments."""

from collections.abc import Iterator

from reportgen.analyses.weak_segments.findings import RATIO, figure_of, search_of, segments_of
from reportgen.analyses.weak_segments.result import BY, SegmentSearch, WeakSegment
from reportgen.charts.shapes import BASELINE, Axis, Forest, ForestRow
from reportgen.document.blocks import (
    Block,
    Cell,
    Chart,
    InAnnex,
    NotTested,
    Paragraph,
    Table,
    points,
)
from reportgen.document.formats import UNDEFINED
from reportgen.document.significance import CONCERN_LEVEL
from reportgen.document.view import View
from reportgen.results.figures import Measure, Message, message


def build(view: View) -> Iterator[Block]:
    views = [view.at(dataset=name) for name in view.samples_with_outcomes]
    views.sort(key=lambda each: each.sample is not view.sample)
    searches = [(each, search) for each in views if (search := search_of(each))]
    reasons = [each.say(f"weak_segments.not_run.{s.not_run}") for each, s in searches if s.not_run]
    yield from map(NotTested, dict.fromkeys(reasons))
    if not (searched := [(each, search) for each, search in searches if not search.not_run]):
        return
    (first, search), *others = searched
    gravest, *more = first.findings_of("weak_segments")
    if gravest.code == "weak_segments_inconclusive" and not (more or others):
        yield NotTested(view.word(gravest))  # which is too little for a section of its own
        return
    conclusion, *evidence = gravest.sentences
    yield Paragraph(view.word(gravest.model_copy(update={"sentences": [conclusion]})), "lead")
    yield from (Paragraph(first.say(each)) for each in evidence)
    if more:
        yield points([view.word(each) for each in more])
    if segments := segments_of(first):
        yield _chart(first, segments)
        yield _table(first, segments)
    for other, _ in others:
        yield Paragraph(" ".join(map(view.word, other.findings_of("weak_segments"))))
        if segments := segments_of(other):
            yield InAnnex(_table(other, segments))
    yield Paragraph(" ".join(_method(first, search)), "note")


def _method(view: View, search: SegmentSearch) -> Iterator[str]:
    yield view.say("weak_segments.method.search", columns=search.columns, level=CONCERN_LEVEL)
    if search.left_out:
        yield view.say("weak_segments.method.left_out", columns=search.left_out)
    if search.paired:
        yield view.say("weak_segments.method.paired", most=search.paired)
    if search.is_thinned:
        yield view.say("weak_segments.method.thinned")
    if search.is_full:
        yield view.say("weak_segments.method.full")


def _chart(view: View, segments: list[WeakSegment]) -> Chart:
    """With PDs, the chart has the figures of metrics.csv. Without, the sample sets the standard."""
    basis = "pds" if view.model.has_pd else "scores"
    rows, notes = [], []
    for kind, key in ("level", RATIO), ("ranking", "calibration_slope"):
        if not (own := [each for each in segments if each.kind == kind]):
            continue
        notes.append(view.say(f"weak_segments.chart.{basis}.{kind}"))
        for each in own:
            ratio = figure_of(view, each, key) if view.model.has_pd else each.relative
            rows.append(_row(view, kind, each.rule, ratio, view.style))
        if view.model.has_pd:
            whole = message("weak_segments.chart.all")
            rows.append(_row(view, kind, whole, view.figure(key), BASELINE))
    title, x, ideal = (
        view.say(f"weak_segments.chart.{basis}.{part}") for part in ("title", "x", "ideal")
    )
    note = " ".join([*notes, view.say("weak_segments.chart.note")])
    return Chart(title, note, Forest(Axis(x), rows, (ideal, 1), "", UNDEFINED))


def _row(view: View, kind: str, rule: Message, ratio: Measure, style: int) -> ForestRow:
    name = view.say(f"weak_segments.chart.of_{kind}", rule=rule)
    return ForestRow(name, ratio.value, ratio.low, ratio.high, False, style)


def _table(view: View, segments: list[WeakSegment]) -> Table:
    keys = list(filter(view.find, ["n", "positives", "positive_rate", "gini", RATIO]))
    rows: list[list[Cell]] = [
        [view.say(each.rule), *view.cells(keys, by=BY, group=each.group)] for each in segments
    ]
    rows.append([view.say("weak_segments.table.all"), *view.cells(keys)])
    title, note, rule = view.heads("weak_segments.table", "title", "note", "rule")
    return Table(title, [rule, *map(view.head, keys)], rows, note, has_total=True)
