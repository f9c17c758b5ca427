"""The axes, lines and marks that the charts of several analyses share."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from reportgen.charts.shapes import (
    MAX_SERIES,
    NEUTRALS,
    Area,
    Axis,
    Heatmap,
    Line,
    Mark,
    Plot,
    logit,
)
from reportgen.document import formats
from reportgen.document.blocks import Cell, Chart, Table, number
from reportgen.document.cutoff_names import threshold_name
from reportgen.document.view import View
from reportgen.results.figures import Measure
from reportgen.results.inputs import Cutoff

TINY_RATE = 1e-7  # a smaller one would flatten the rest of a log-odds axis


def metric_axis(view: View, key: str) -> Axis:
    is_percent = view.metrics[key].format in ("percent", "points")
    return Axis(view.head(key), ticks="percent" if is_percent else "number")


def share_axis(label: str) -> Axis:
    return Axis(label, (0, 1), "percent")


def depth_axis(view: View) -> Axis:
    return share_axis(view.say("plots.depth"))


def named_axis(label: str, names: Sequence[str]) -> Axis:
    return Axis(label, (-0.6, len(names) - 0.4), names=names)


def time_axis(label: str, dates: Sequence[str]) -> Axis:
    """Return a named axis that labels only as many dates as have room."""
    return replace(named_axis(label, dates), may_skip=True)


def rate_axis(label: str, rates: Sequence[float | None]) -> Axis:
    """Return a log-odds axis, on which 0.1% and 0.2% are as far apart as 10% and 18%."""
    inner = [rate for rate in rates if rate is not None and 0 < rate < 1] or [0.5]
    low, high = (min(max(rate, TINY_RATE), 1 - TINY_RATE) for rate in (min(inner), max(inner)))
    return Axis(label, (logit(low) - 0.4, logit(high) + 0.3), "log_odds")


def on_log_odds(rate: float | None, axis: Axis) -> float | None:
    """Return a rate's position on the axis. One that lies beyond it, as 0 does, is at the edge."""
    assert axis.limits
    return None if rate is None else min(max(logit(rate), axis.limits[0]), axis.limits[1])


def random_line(view: View, level: float | None = None) -> Line:
    """Return the line of a random ranking: the diagonal, or a horizontal line at `level`."""
    return Line(view.say("plots.random"), (0, 1), (0, 1) if level is None else (level, level), None)


def roc_plot(view: View, lines: list[Line], marks: Sequence[Mark] = ()) -> Plot:
    x, y = map(share_axis, view.heads("plots.roc", "x", "y"))
    return Plot(x, y, [*lines, random_line(view)], marks=marks)


def bars(
    series: dict[str, list[float]], stacked: bool = False, styles: Sequence[int] = (0, *NEUTRALS)
) -> list[Area]:
    """Return bars for a named axis, side by side or stacked. By default the second are grey."""
    width = 0.8 if stacked else 0.8 / len(series)
    floors = [0.0] * len(next(iter(series.values())))
    areas = []
    for index, (label, heights) in enumerate(series.items()):
        paths = []
        for place, height in enumerate(heights):
            left, low = place - 0.4 + (0 if stacked else index * width), floors[place]
            right, high = left + width, low + height
            floors[place] = high if stacked else 0
            if height:
                paths.append([(left, low), (left, high), (right, high), (right, low)])
        if paths:
            areas.append(
                Area(label, paths, styles[index], 2.2 if styles[index] < MAX_SERIES else 1)
            )
    return areas


def measures_line(label: str, measures: Sequence[Measure | None], style: int) -> Line:
    """Return a line for a named axis, with an interval at each point."""
    known = [each or Measure(value=None) for each in measures]
    values, whiskers = [each.value for each in known], [(each.low, each.high) for each in known]
    return Line(label, range(len(known)), values, style, points=True, whiskers=whiskers)


def rates_line(
    label: str, x: Sequence[float], rates: Sequence[Measure], axis: Axis, style: int = 0
) -> Line:
    """Return observed rates as points on a log-odds axis. A rate of 0 or 1 has only its bar."""
    y = [None if rate.value in (0, 1) else on_log_odds(rate.value, axis) for rate in rates]
    whiskers = [(on_log_odds(rate.low, axis), on_log_odds(rate.high, axis)) for rate in rates]
    return Line(label, x, y, style, points=True, joined=False, whiskers=whiskers)


def is_rating_without_cutoff(view: View) -> bool:
    """Return whether the model is used through its grades, so that a cutoff would mislead."""
    return bool(view.model.grades) and view.model.default_cutoffs


def distinct_cutoffs(view: View) -> list[Cutoff]:
    """Return the model's cutoffs, without those that repeat an earlier threshold."""
    first: dict[float, Cutoff] = {}
    for cutoff in view.model.cutoffs:
        first.setdefault(cutoff.threshold, cutoff)
    return list(first.values())


def cutoff_marks(
    view: View, place: Callable[[float], tuple[float | None, float | None]]
) -> list[Mark]:
    """Return a mark where `place` puts each threshold. It has the same shape in every chart."""
    if is_rating_without_cutoff(view):
        return []
    return [
        Mark(view.say("plots.cutoff", threshold=threshold_name(cutoff)), x, y, style)
        for style, cutoff in enumerate(distinct_cutoffs(view)[:MAX_SERIES])
        for x, y in [place(cutoff.threshold)]
        if x is not None
    ]


def score_name(view: View) -> str:
    model = view.model
    if model.type == "grade":
        return view.say("plots.score.grade_pd" if model.is_probability else "plots.score.grade")
    if model.is_probability:
        return view.say("plots.score.probability")
    if model.table:
        return view.say(f"plots.score.points.{model.scale}")
    return view.say(f"plots.score.{model.scale}", column=model.inputs[0])


def confusion_matrix(
    view: View,
    title: str,
    rows: list[str],
    columns: list[str],
    cells: Sequence[Sequence[tuple[float, float | None, str]]],
    lead: str = "",
) -> Chart:
    """Return a heatmap and its table. A cell is a count, its share of the row, and its caption."""
    observed, predicted = view.heads("plots.matrix", "observed", "predicted")
    shades = [[share for _, share, _ in row] for row in cells]
    texts = [
        [(formats.text(n, "count"), "" if share is None else caption) for n, share, caption in row]
        for row in cells
    ]
    body: list[list[Cell]] = [
        [name, *(number(count, "count") for count, _, _ in row)]
        for name, row in zip(rows, cells, strict=True)
    ]
    note = view.say("plots.matrix.weighted_note" if view.weighted else "plots.matrix.note")
    heatmap = Heatmap(rows, columns, shades, texts, observed, predicted)
    return Chart(title, f"{lead} {note}".strip(), heatmap, Table(title, [observed, *columns], body))
