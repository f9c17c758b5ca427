"""Panels of estimates and predictions, side by side and laid out in inches on one pair of axes."""

import math
from collections.abc import Iterable
from itertools import accumulate, pairwise

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from reportgen.charts import theme
from reportgen.charts.legend import draw_legend, legend_height
from reportgen.charts.shapes import PREDICTED, Axis, Panel, Panels
from reportgen.charts.text import flow, text_width, wrap
from reportgen.charts.ticks import LINE_HEIGHT, ticks_of

ROW_HEIGHT, TITLE_HEIGHT, TICKS_HEIGHT, GAP = 0.118, 0.18, 0.19, 0.16  # inches
MIN_HEIGHT = 0.6  # of the rows together
MAX_LINES = 42  # of the rows' names together, so that the chart fits on a page


def draw_panels(picture: Panels, width: float) -> Axes:
    rows, panels = picture.rows, picture.panels
    has_predictions = any(x is not None for panel in panels for x in panel.predictions)
    labels = [picture.value_label, picture.prediction_label][: 1 + has_predictions]
    label_width = min(max(map(text_width, rows)), width * 0.36)
    names = [flow(row, label_width, max(MAX_LINES // len(rows), 1)) for row in rows]
    legend, (ys, height) = legend_height(labels, width), _rows_for(names)
    left = theme.EDGE + label_width + GAP / 2
    step = (width - left) / len(panels)
    titles = [wrap(panel.title, step - GAP / 2) for panel in panels]
    top = TITLE_HEIGHT + LINE_HEIGHT * (max(map(len, titles)) - 1)
    total = top + height + TICKS_HEIGHT + legend
    axes = Figure(figsize=(width, total)).add_axes((0, 0, 1, 1), xlim=(0, width))
    axes.set_ylim(total - top, -top)
    axes.set_axis_off()
    for y, lines in zip(ys, names, strict=True):
        for k, line in enumerate(lines):
            down = theme.HALF_TEXT_HEIGHT + ROW_HEIGHT * (k - (len(lines) - 1) / 2)
            axes.text(theme.EDGE + label_width, y + down, line, ha="right")
    for index, panel in enumerate(panels):
        span = left + index * step, step - GAP
        for above, line in enumerate(reversed(titles[index])):
            axes.text(span[0], -0.06 - above * LINE_HEIGHT, line)
        _draw_frame(axes, picture.x, span, ys, height)
        handles = _draw_points(axes, picture.x, panel, span, ys)
    draw_legend(axes, dict(zip(labels, handles, strict=False)), width, legend)
    return axes


def _rows_for(names: list[list[str]]) -> tuple[list[float], float]:
    """Return the middle of each row, and the height of all. Wrapped names are spaced apart."""
    space = 0.3 if max(map(len, names)) > 1 else 0
    edges = list(accumulate((ROW_HEIGHT * (len(lines) + space) for lines in names), initial=0.0))
    height = max(edges[-1], MIN_HEIGHT)
    return [(top + foot) / 2 * height / edges[-1] for top, foot in pairwise(edges)], height


def _across(values: Iterable[float | None], axis: Axis, span: tuple[float, float]) -> list[float]:
    """Return where the values lie in a panel of this start and length, at most at its end."""
    assert axis.limits
    (low, high), (start, length) = axis.limits, span
    return [
        math.nan if x is None else start + length * min((x - low) / (high - low), 1) for x in values
    ]


def _draw_frame(
    axes: Axes, axis: Axis, span: tuple[float, float], ys: list[float], height: float
) -> None:
    assert axis.limits
    start, length = span
    ticks = ticks_of(axis, axis.limits, length, vertical=False)
    xs = _across(ticks, axis, span)
    for x, label in zip(xs, ticks.values(), strict=True):
        # A label at the very end would run into the next panel's first.
        if x + text_width(label) / 2 < start + length + GAP / 4:
            axes.text(x, height + 0.128, label, ha="center", color=theme.MUTED)
    grid = [((x, x), (0.0, height)) for x in xs] + [((start, start + length), (y, y)) for y in ys]
    axes.add_artist(_segments(grid)).set(**theme.GRID)
    base = Line2D([start, start + length], [height, height], color=theme.MUTED, linewidth=0.6)
    axes.add_artist(base)


def _draw_points(
    axes: Axes, axis: Axis, panel: Panel, span: tuple[float, float], ys: list[float]
) -> list[Artist]:
    """Draw a panel's marks, and return those of the values and of the predictions."""
    own, predicted = (theme.series(style)["color"] for style in (panel.style, PREDICTED))
    lows, highs = (_across(ends, axis, span) for ends in zip(*panel.whiskers, strict=True))
    bars = [((low, high), (y, y)) for low, high, y in zip(lows, highs, ys, strict=True)]
    axes.add_artist(_segments(bars)).set(color=own, linewidth=0.9)
    values = Line2D(_across(panel.values, axis, span), ys, color=own, zorder=4)
    values.set(linestyle="none", marker="o", markersize=2.8)
    predictions = Line2D(_across(panel.predictions, axis, span), ys, color=predicted)
    predictions.set(linestyle="none", marker="|", markersize=6.5, markeredgewidth=1.3, zorder=3)
    return [axes.add_artist(values), axes.add_artist(predictions)]


def _segments(segments: list[tuple[tuple[float, float], tuple[float, float]]]) -> Line2D:
    """Return one line through all the segments, each given as its xs and its ys."""
    xs, ys = ([at for each in segments for at in (*each[k], math.nan)] for k in (0, 1))
    return Line2D(xs, ys)
