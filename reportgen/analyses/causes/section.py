"""The section on the causes of change."""

from collections.abc import Iterator

from reportgen.analyses.causes import conclusion
from reportgen.analyses.causes.conclusion import change_of, in_points, shift_of
from reportgen.analyses.causes.result import Change, ScoreShift
from reportgen.charts.shapes import BASELINE, Axis, Forest, ForestRow
from reportgen.document.blocks import (
    Block,
    Cell,
    Chart,
    InAnnex,
    NotTested,
    Number,
    Paragraph,
    Table,
    in_rows,
    number,
)
from reportgen.document.significance import side_of
from reportgen.document.view import View
from reportgen.results.figures import Measure

MAX_FEATURES = 5  # in the chart
PARTS = ("mix", "performance")
Line = tuple[str, Measure]


def build(view: View) -> Iterator[Block]:
    if not (later := _later_samples(view)):
        return
    changed = [(each, change) for each in later if (change := change_of(each))]
    shifted = [(each, shift) for each in later if (shift := shift_of(each))]
    # The body tells of one sample: the main one, unless only another has shifted.
    shifted.sort(key=lambda each: not side_of(each[1].shift, 0))
    said, charts = list[str](), list[Chart]()
    for there, change in changed[:1]:
        sentences = conclusion.lead, conclusion.of_gini, conclusion.of_rate
        said += (there.say(each(there, change)) for each in sentences)
        charts += _effect_charts(there, change)
    for there, shift in shifted[:1]:
        said += map(there.say, conclusion.of_shift(there, shift))
        if shift.feature_shares:
            charts[1:] = [_shift_chart(there, shift)]
    said += _implied(view, later)
    yield from (Paragraph(text, "lead") for text in said[:1])
    yield from in_rows(charts)
    if said[1:]:
        yield Paragraph(" ".join(said[1:]))
    for place, (there, change) in enumerate(changed):
        yield InAnnex(_effects(there, change)) if place else _effects(there, change)
    if any(not shift.method for _, shift in shifted):
        yield NotTested(view.say("causes.shift.in_engine"))
    if split := [(each, shift) for each in later if (shift := shift_of(each)) and shift.method]:
        yield InAnnex(_shifts(split))


def _later_samples(view: View) -> list[View]:
    """Return the main sample first. One that was held out at random differs only by chance."""
    results = view.results
    samples = sorted(results.samples, key=lambda each: each.name != view.sample.name)
    return [
        view.at(dataset=each.name)
        for each in samples
        if results.baseline not in (None, each.name)
        and not (results.setup.held_out and each.role == "test")
    ]


def _implied(view: View, later: list[View]) -> Iterator[str]:
    views = [view.at(dataset=view.results.baseline or ""), *later]
    found = [(each, each.find("implied_gini")) for each in views]
    if values := [
        each.say("causes.implied.value", gini=gini)
        for each, gini in found
        if gini and gini.value is not None
    ]:
        yield view.say("causes.implied", values=values)


def _effect_charts(view: View, change: Change) -> Iterator[Chart]:
    names = view.heads("causes.part", *PARTS)
    gini, rate = change.gini_effects, change.rate_effects
    for key, parts in (
        ("gini", [gini.mix, gini.performance]),
        ("positive_rate", [in_points(rate.mix), in_points(rate.performance)]),
    ):
        if parts[0].value is not None:
            title, axis = view.say(f"causes.chart.{key}"), view.say(f"causes.axis.{key}")
            lines = list(zip(names, parts, strict=True))
            yield _chart(view, title, axis, view.say("causes.chart.note"), lines)


def _shift_chart(view: View, shift: ScoreShift) -> Chart:
    effects = {f: view.figure("score_shift_effect", label=f) for f in shift.feature_shares}
    largest = sorted(effects, key=lambda name: -abs(effects[name].value or 0))
    lines: list[Line] = [(view.column_name(f), effects[f]) for f in largest[:MAX_FEATURES]]
    if others := largest[MAX_FEATURES:]:
        total = Measure(value=sum(effects[name].value or 0 for name in others))
        lines.append((view.say("common.others", count=len(others)), total))
    if (remainder := view.figure("score_shift_remainder")).value:
        lines.append((view.head("score_shift_remainder"), remainder))
    lines.append((view.say("causes.part.shift"), shift.shift))
    title, axis = view.say("causes.chart.shift"), view.say(f"causes.axis.{shift.unit}")
    return _chart(view, title, axis, view.say("causes.chart.shift_note"), lines, has_total=True)


def _chart(
    view: View, title: str, axis: str, note: str, lines: list[Line], has_total: bool = False
) -> Chart:
    styles = [view.style] * (len(lines) - 1) + [BASELINE if has_total else view.style]
    points = [
        ForestRow(name, each.value, each.low, each.high, False, style)
        for (name, each), style in zip(lines, styles, strict=True)
    ]
    forest = Forest(Axis(axis), points, (view.say("causes.chart.no_change"), 0), "", "")
    rows: list[list[Cell]] = [[name, Number(each, "difference", "beside")] for name, each in lines]
    return Chart(title, note, forest, Table(title, [view.say("causes.part"), axis], rows))


def _effects(view: View, change: Change) -> Table:
    baseline, cells = view.at(dataset=view.results.baseline or ""), change.cells_are
    keys = ("gini", "positive_rate")
    rows: list[list[Cell]] = [[baseline.marked_name, *(_level(baseline, key) for key in keys)]]
    for part in PARTS:
        rate = view.number(f"rate_{part}_effect", "beside")
        rows.append([view.say(f"causes.part.{part}"), _of_gini(view, part), rate])
    if view.value("gini_within_effect"):
        rows.append([view.say(f"causes.within.{cells}"), _of_gini(view, "within"), ""])
    rows.append([view.marked_name, *(_level(view, key) for key in keys)])
    applies = {
        cells: True,
        "meaning": True,
        "unmatched": change.unmatched_share,
    }
    facts = {"cells": change.cell_count, "share": change.unmatched_share}
    note = " ".join(view.say(f"causes.note.{key}", **facts) for key in applies if applies[key])
    heads = [view.say("causes.part"), *map(view.head, keys)]
    return Table(view.say("causes.table"), heads, rows, note, has_total=True)


def _of_gini(view: View, part: str) -> Number:
    """The steps have the decimals of the Gini that they add up to."""
    return Number(view.figure(f"gini_{part}_effect"), "index", "beside")


def _level(view: View, key: str) -> Number:
    return number(view.value(key), view.metrics[key].format)


def _shifts(split: list[tuple[View, ScoreShift]]) -> Table:
    view, first = split[0]
    lines = [(view.column_name(f), "score_shift_effect", f) for f in view.model.features]
    lines += [(view.head(key), key, "") for key in ("score_shift_remainder", "score_shift")]
    rows: list[list[Cell]] = [
        [name, *(each.number(key, "beside", label=label) for each, _ in split)]
        for name, key, label in lines
    ]
    heads = [view.say("causes.feature"), *(each.sample_name() for each, _ in split)]
    note = view.say(f"causes.method.{first.method}", score=view.say(f"causes.score.{first.unit}"))
    return Table(view.say("causes.chart.shift"), heads, rows, note, has_total=True)
