"""A figure with its axes. Margins are fixed, which halves the time to draw it."""

from typing import Literal

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reportgen.charts.shapes import Axis
from reportgen.charts.text import fitted
from reportgen.charts.ticks import ticks_of

UNDER_AXES = 0.38  # inches, for the ticks and the label


def new_axes(width: float, height: float, left: float, legend: float) -> Axes:
    """Axes `height` tall, with room beneath for a legend. All is in inches."""
    below = UNDER_AXES + legend
    total = height + below + 0.13
    figure = Figure(figsize=(width, total))
    axes = figure.add_axes((left / width, below / total, 1 - (left + 0.2) / width, height / total))
    axes.xaxis.set_label_coords(0.5, -0.2 / height)
    return axes


def set_axis(
    axes: Axes, which: Literal["x", "y"], axis: Axis, limits: tuple[float, float], inches: float
) -> None:
    ticks = ticks_of(axis, limits, inches, upright=which == "y")
    target = axes.xaxis if which == "x" else axes.yaxis
    target.set_ticks(list(ticks), list(ticks.values()))
    target.grid(visible=not axis.names)
    target.set_label_text(fitted(axis.label, inches + 0.35))
    (axes.set_xlim if which == "x" else axes.set_ylim)(limits)


def span(axis: Axis, values: list[float]) -> tuple[float, float]:
    """The axis's own limits, or a little more than the values need. A zero stays at the edge."""
    if axis.limits:
        return axis.limits
    low, high = min(values, default=0), max(values, default=1)
    margin = (high - low or abs(high) or 1) * 0.06
    return (low - margin if low else 0), high + margin
