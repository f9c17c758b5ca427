"""Curves, areas and marks on a pair of axes."""

from collections.abc import Sequence
from dataclasses import replace

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.lines import Line2D
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from reportgen.charts import theme
from reportgen.charts.canvas import new_axes, set_axis, span
from reportgen.charts.legend import add_legend, legend_height
from reportgen.charts.shapes import Area, Line, Mark, Plot
from reportgen.charts.text import width_of
from reportgen.charts.ticks import ticks_of

PLOT_HEIGHT = 1.6
NEAR = " and nearby"


def draw_plot(plot: Plot, width: float) -> Axes:
    corners = [point for area in plot.areas for path in area.paths for point in path]
    xs = [x for line in plot.lines for x in line.x] + [x for x, _ in corners]
    ys = [y for line in plot.lines for y in line.y if y is not None] + [y for _, y in corners]
    ys += [y for line in plot.lines for ends in line.whiskers for y in ends if y is not None]
    x_limits, y_limits = span(plot.x, xs), span(plot.y, ys)
    left = 0.26 + max(
        map(width_of, ticks_of(plot.y, y_limits, PLOT_HEIGHT, upright=True).values()), default=0
    )
    left = max(left, 0.55)
    marks = _with_room(plot.marks, x_limits, y_limits)
    drawn: list[Area | Line | Mark] = [*plot.areas, *plot.lines, *marks]
    labels = dict.fromkeys(each.label for each in drawn if each.label and plot.legend)
    legend = legend_height(list(labels), width)
    axes = new_axes(width, PLOT_HEIGHT, left, legend)
    set_axis(axes, "x", plot.x, x_limits, width - left - 0.2)
    set_axis(axes, "y", plot.y, y_limits, PLOT_HEIGHT)
    axes.yaxis.set_label_coords(-(left - 0.14) / (width - left - 0.2), 0.5)
    handles: dict[str, Artist] = {area.label: axes.add_artist(_patch(area)) for area in plot.areas}
    for index, line in enumerate(plot.lines):
        heights = [float("nan") if y is None else y for y in line.y]
        artist = Line2D(
            line.x,
            heights,
            drawstyle="steps-pre" if line.steps else "default",
            **theme.series(line.style),
        )
        # A curve along the top of a 0-100% chart would otherwise lose half its width.
        inside = all(x_limits[0] <= x <= x_limits[1] for x in line.x) and not plot.areas
        artist.set(
            clip_on=not inside, zorder=2 if line.style is None else 3 + (line.style == 0) / 2
        )
        artist.set(gid=f"line-{index}")
        if line.points:
            artist.set(marker=theme.MARKERS[(line.style or 0) % len(theme.MARKERS)], markersize=3)
            artist.set(linewidth=1 if line.joined else 0)
        if line.whiskers:
            axes.add_artist(_whiskers(line))
        handles[line.label] = axes.add_artist(artist)
    for mark in marks:
        handles[mark.label] = axes.add_artist(_mark(mark, y_limits))
    add_legend(axes, {label: handles[label] for label in labels}, width, legend)
    return axes


def _with_room(
    marks: Sequence[Mark], x_limits: tuple[float, float], y_limits: tuple[float, float]
) -> list[Mark]:
    """Those on the chart. One that would hide an earlier one gives way, and shares its label."""
    across, up = (0.04 * (high - low) for low, high in (x_limits, y_limits))
    kept: list[Mark] = []
    for mark in marks:
        near = (
            k
            for k, other in enumerate(kept)
            if abs(other.x - mark.x) < across and abs((other.y or 0) - (mark.y or 0)) < 1.5 * up
        )
        if (k := next(near, None)) is not None:
            kept[k] = replace(kept[k], label=f"{kept[k].label.removesuffix(NEAR)}{NEAR}")
        elif x_limits[0] <= mark.x <= x_limits[1]:
            kept.append(mark)
    return kept


def _whiskers(line: Line) -> Line2D:
    """All the bars as one line, lifted from the paper between them."""
    gap = float("nan")
    ys = [gap if y is None else y for ends in line.whiskers for y in (*ends, None)]
    xs = [x for x in line.x for _ in range(3)]
    return Line2D(xs, ys, color=theme.series(line.style)["color"], linewidth=0.7)


def _patch(area: Area) -> PathPatch:
    look = theme.series(area.style)
    return PathPatch(
        Path.make_compound_path(*(Path([*path, path[0]], closed=True) for path in area.paths)),
        facecolor=to_rgba(look["color"], 0.25 * area.strength),
        edgecolor=look["color"],
        linestyle=look["linestyle"],
        linewidth=0.9,
    )


def _mark(mark: Mark, y_limits: tuple[float, float]) -> Line2D:
    common = {"color": theme.INK, "clip_on": False, "zorder": 4}
    if mark.y is None:
        low, high = y_limits  # the marker stands clear of the curves, as it is no point on them
        rule = Line2D([mark.x] * 2, [low, high + 0.05 * (high - low)], linewidth=0.6, markevery=[1])
        rule.set(**common, **theme.marker(mark.style))
        return rule
    if mark.reach is not None:
        bar = Line2D([mark.x] * 2, [mark.y, mark.reach], linewidth=1, marker="o", markersize=3)
        bar.set(**common)
        return bar
    point = Line2D([mark.x], [mark.y], linestyle="none")
    point.set(**common, **theme.marker(mark.style))
    return point
