"""The adverse impact ratio across cutoffs: against the approval rate, and against its cost."""

from collections.abc import Iterator

from reportgen.analyses.fairness.reading import RATIO, Column
from reportgen.analyses.fairness.result import RatioCurve
from reportgen.charts.shapes import MAX_SERIES, NEUTRALS, Line, Mark, Plot
from reportgen.document import plots
from reportgen.document.blocks import Chart
from reportgen.document.cutoff_names import threshold_name

APPROVAL, DEFAULTS = "approval_rate", "approved_default_rate"
MIN_DRAWN = 100  # cases. The line of a smaller group is mostly noise


def charts(column: Column) -> Iterator[Chart]:
    view, focus = column.view, column.result.focus.get(column.name)
    curves = [c for c in column.result.curves if c.column == column.name and len(c.ratio) > 1]
    drawn = [name for name, size in column.groups.sizes.items() if size >= MIN_DRAWN]
    by_group = [c for c in curves if c.model == view.model.name and c.group in (focus, *drawn)]
    by_model = [each for each in curves if each.group == focus][:MAX_SERIES]
    if len(by_group) > 1:
        yield _of_groups(column, by_group)
    if by_model and (len(by_group) <= 1 or (len(by_model) > 1 and not view.sample.has_outcomes)):
        yield _of_models(column, by_model, APPROVAL)
    if by_model and any(by_model[0].default_rate):
        yield _of_models(column, by_model, DEFAULTS)


def _of_groups(column: Column, curves: list[RatioCurve]) -> Chart:
    view, focus = column.view, column.result.focus[column.name]
    kept = sorted(curves, key=lambda c: (c.group != focus, -column.groups.sizes[c.group]))
    lines = [
        Line(view.level_name(column.name, curve.group), curve.approval_rate, curve.ratio, style)
        for curve, style in zip(kept, (view.style, *NEUTRALS[:-1]), strict=False)
    ]
    marks = [Mark(m.label, m.x, None, m.style) for m in _cutoff_mark(column, APPROVAL)]
    title = view.say("fairness.chart.groups", column=column.name)
    reference = column.groups.reference
    note = view.say("fairness.chart.groups_note", column=column.name, reference=reference)
    if len(lines) < len(column.groups.compared):
        note += " " + view.say("fairness.chart.some_groups")
    return Chart(title, note, _plot(column, APPROVAL, lines, marks))


def _of_models(column: Column, curves: list[RatioCurve], key: str) -> Chart:
    view, lines, marks = column.view, [], list(_cutoff_mark(column, key))
    for curve in curves:
        x, y = (curve.approval_rate, curve.ratio) if key == APPROVAL else _worth_tightening(curve)
        lines.append(Line(view.at(curve.model).marked_label, x, y, view.at(curve.model).style))
    if key == APPROVAL:
        marks = [Mark(each.label, each.x, None, each.style) for each in marks]
    elif column.alternatives:
        for each in column.alternatives.models[1:MAX_SERIES]:
            own = view.at(each.model)
            label = own.say("fairness.chart.equal_approval")
            marks.append(Mark(label, each.default_rate or 0, each.ratio, own.style))
    names = {"column": column.name, "group": curves[0].group, "reference": column.groups.reference}
    title = view.say(f"fairness.chart.{key}", **names)
    note = view.say(f"fairness.chart.{key}_note", **names)
    return Chart(title, note, _plot(column, key, lines, marks))


def _worth_tightening(curve: RatioCurve) -> tuple[list[float], list[float]]:
    """Return the default rates and ratios of the cutoffs that no looser one beats on risk."""
    rates = curve.default_rate
    kept = [k for k, rate in enumerate(rates) if rate <= min(rates[k:])]
    return [rates[k] for k in kept], [curve.ratio[k] for k in kept]


def _cutoff_mark(column: Column, key: str) -> Iterator[Mark]:
    view, ratio = column.view, column.find(RATIO, column.result.focus[column.name])
    x = view.value(key, threshold=column.cutoff.threshold) if column.cutoff else None
    if column.cutoff and x is not None and ratio and ratio.value is not None:
        label = view.say("plots.cutoff", threshold=threshold_name(column.cutoff))
        yield Mark(label, x, ratio.value, 0)


def _plot(column: Column, key: str, lines: list[Line], marks: list[Mark]) -> Plot:
    view, across = column.view, [x for line in lines for x in line.x] + [m.x for m in marks]
    parity = Line(view.say("fairness.chart.parity"), (min(across), max(across)), (1, 1), None)
    x, y = plots.metric_axis(view, key), plots.metric_axis(view, RATIO)
    return Plot(x, y, [*lines, parity], marks=marks)
