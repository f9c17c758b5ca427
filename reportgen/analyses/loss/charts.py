"""The waterfall of the gap, and the ratio of realised to expected loss by group."""

from itertools import pairwise

from reportgen.analyses.loss import findings
from reportgen.analyses.loss.result import EFFECTS
from reportgen.charts.shapes import BASELINE, Area, Axis, Forest, ForestRow, Line, Plot
from reportgen.document import formats, plots
from reportgen.document.blocks import Chart
from reportgen.document.view import View

HALF_BAR = 0.3


def waterfall(view: View) -> Chart:
    """Return the gap's three steps from 0, and their sum. Beside the EL they would be slivers."""
    effects = [view.figure(key) for key in EFFECTS]
    levels = [0.0]
    for effect in effects:
        levels.append(levels[-1] + (effect.value or 0))
    spans = [*pairwise(levels), (0, levels[-1])]
    bars = [
        [(at - HALF_BAR, start), (at - HALF_BAR, end), (at + HALF_BAR, end), (at + HALF_BAR, start)]
        for at, (start, end) in enumerate(spans)
    ]
    lines = [
        Line("", (at + HALF_BAR, at + 1 - HALF_BAR), (level, level), None)
        for at, level in enumerate(levels[1:])
    ]
    names = [view.say(f"loss.step.{key}") for key in (*EFFECTS, "gap")]
    x = plots.named_axis(view.say("loss.waterfall.x"), names)
    lines.append(Line("", x.limits or (), (0, 0), None))
    margin = 0.08 * (max(levels) - min(levels)) or 1
    currency = view.results.setup.report.currency
    label = view.say("loss.waterfall.y_in" if currency else "loss.waterfall.y", currency=currency)
    y = Axis(label, (min(levels) - margin, max(levels) + margin))
    areas = [Area("", bars[:-1], view.style, 2.2), Area("", bars[-1:], BASELINE)]
    title, note = view.heads("loss.waterfall", "title", "note")
    return Chart(title, note, Plot(x, y, lines, areas, legend=False))


def ratios(view: View, by: str, name: str) -> Chart:
    failing = {p.group for p in findings.failing(view) if p.by == by}
    found = (view.figure("loss_ratio", by=by, group=g) for g in findings.groups_of(view)[by])
    points = [ForestRow(f.group, f.value, f.low, f.high, f.group in failing) for f in found]
    even, too_low, note = view.heads("loss.ratios", "even", "too_low", "note")
    if any(point.value is not None and point.low is None for point in points):
        note = f"{note} {view.say('loss.ratios.no_bar')}"
    forest = Forest(Axis(view.head("loss_ratio")), points, (even, 1), too_low, formats.UNDEFINED)
    return Chart(view.say("loss.ratios.title", name=name), note, forest)
