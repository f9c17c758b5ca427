"""Estimates with their intervals, a row each."""

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D

from reportgen.charts import theme
from reportgen.charts.canvas import new_axes, set_axis, span
from reportgen.charts.legend import add_legend, legend_height
from reportgen.charts.shapes import Forest
from reportgen.charts.text import fitted, width_of


def draw_forest(forest: Forest, width: float) -> Axes:
    points = forest.points
    ends = [x for p in points for x in (p.value, p.low, p.high) if x is not None]
    limits = span(forest.x, ends + ([forest.reference[1]] if forest.reference else []))
    room = min(
        max(width_of(point.label) for point in points),
        width * (0.36 if width < theme.FULL_WIDTH else 0.5),
    )
    labels = [forest.reference[0]] if forest.reference else []
    labels += [forest.standing_out] if any(point.stands_out for point in points) else []
    height = min(max(len(points) * 0.22, 0.7), max(len(points) * 0.118, 1.6))
    left = max(room + 0.12, 0.3)
    legend = legend_height(labels, width)
    axes = new_axes(width, height, left, legend)
    set_axis(axes, "x", forest.x, limits, width - left - 0.2)
    axes.set_yticks(
        range(len(points)), [fitted(point.label, room) for point in points], color=theme.INK
    )
    axes.set_ylim(len(points) - 0.5, -0.5)
    axes.spines["left"].set_visible(False)
    handles: dict[str, Artist] = {}
    if forest.reference:
        handles[forest.reference[0]] = axes.axvline(forest.reference[1], **theme.series(None))
    for row, point in enumerate(points):
        if point.value is None:
            axes.text(
                0.02,
                row,
                "n/a",
                transform=axes.get_yaxis_transform(),
                va="center",
                color=theme.MUTED,
            )
            continue
        colour = theme.COLOURS[point.stands_out]
        if point.low is not None and point.high is not None:
            axes.add_artist(Line2D([point.low, point.high], [row, row], color=colour))
        dot = Line2D([point.value], [row], color=colour, linestyle="none", clip_on=False)
        dot.set(marker="D" if point.stands_out else "o", markersize=5 if point.stands_out else 4)
        axes.add_artist(dot)
        if point.stands_out:
            handles[forest.standing_out] = dot
    add_legend(axes, handles, width, legend)
    return axes
