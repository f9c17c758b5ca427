"""A figure with its axes and legend. Margins are fixed, which halves the time to draw it."""

import math
import textwrap
import unicodedata
from collections.abc import Mapping, Sequence
from typing import Literal

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from reportgen.charts.shapes import Axis

LETTER = 0.058  # inches: a generous mean width of a character
LEGEND_ROW, HANDLE = 0.158, 0.46


def fitted(text: str, inches: float) -> str:
    """Printable, and cut in the middle if too long, as names often differ at their ends."""
    text = "".join(c if c.isprintable() else " " for c in text)
    keep = len(text)
    shown = text
    while width_of(shown) > inches and keep > 2:
        keep = min(keep - 1, int(inches / LETTER * 2))
        shown = f"{text[: (keep + 1) // 2]}…{text[len(text) - keep // 2 :]}"
    return shown


def wrapped(text: str, inches: float) -> str:
    """On two lines, where one is too short."""
    lines = textwrap.wrap(
        text, max(int(inches / LETTER), len(text) // 2 + 3), break_long_words=False
    )
    if width_of(text) <= inches or len(lines) < 2:
        return fitted(text, inches)
    return f"{fitted(lines[0], inches)}\n{fitted(' '.join(lines[1:]), inches)}"


def width_of(text: str) -> float:
    def letters(c: str) -> float:
        wide = unicodedata.east_asian_width(c) in "WF" or c in "WMmw@%…"
        return 1.8 if wide else 1.25 if c.isupper() else 0.55 if c in " .,:;ijltf()" else 1

    return LETTER * sum(map(letters, text))


def new_axes(
    width: float, height: float, left: float, legend: list[str], bottom: float = 0.42
) -> Axes:
    """Axes `height` tall, with room beneath for a legend of these labels."""
    below = bottom + LEGEND_ROW * math.ceil(len(legend) / _legend_columns(legend, width))
    total = height + below + 0.15
    figure = Figure(figsize=(width, total))
    return figure.add_axes((left / width, below / total, 1 - (left + 0.2) / width, height / total))


def add_legend(axes: Axes, handles: Mapping[str, Artist], width: float) -> None:
    if handles:
        labels = [fitted(label, width - HANDLE) for label in handles]
        columns = _legend_columns(list(handles), width)
        axes.figure.legend(
            list(handles.values()),
            labels,
            loc="lower center",
            bbox_to_anchor=(0.5, 0.008),
            ncols=columns,
        )


def _legend_columns(labels: list[str], width: float) -> int:
    """As many as fit, when the labels run down each column in turn."""
    for columns in range(len(labels), 1, -1):
        widths = np.array_split([width_of(label) + HANDLE for label in labels], columns)
        if sum(map(max, widths)) <= width:
            return columns
    return 1


def ticks_of(
    axis: Axis, limits: tuple[float, float], inches: float, upright: bool
) -> dict[float, str]:
    low, high = limits
    if axis.names:
        return _named_ticks(axis.names, inches)
    if axis.ticks == "log_odds":
        ticks = _probability_ticks(low, high, inches, upright)
        if len(ticks) >= 3:
            return ticks
        even = [low + (high - low) * (i + 0.5) / 3 for i in range(3)]
        return {at: f"{100 / (1 + math.exp(-at)):.3g}%" for at in even}
    locator = MaxNLocator(max(min(int(inches / 0.33), 10), 2), steps=[1, 2, 2.5, 5, 10])
    while True:
        slack = (high - low) * 1e-9
        places = [
            float(t) for t in locator.tick_values(low, high) if low - slack <= t <= high + slack
        ]
        labels = _labels([p * 100 for p in places] if axis.ticks == "percent" else places)
        if (
            len(places) <= 3
            or ((0 if upright else max(map(width_of, labels))) + 0.22) * (len(places) - 1) <= inches
        ):
            suffix = "%" if axis.ticks == "percent" else ""
            return {place: label + suffix for place, label in zip(places, labels, strict=True)}
        locator.set_params(nbins=len(places) - 2)


def _named_ticks(names: Sequence[str], inches: float) -> dict[float, str]:
    """Every name if they fit, cut short if need be, and otherwise every second or third."""
    room = inches / len(names)
    widest = min(max(map(width_of, names)), max(room - 0.05, 0.5))
    every = max(math.ceil((widest + 0.06) / room - 0.1), 1)
    return {place: fitted(names[place], widest) for place in range(0, len(names), every)}


def _labels(values: list[float]) -> list[str]:
    largest = max(map(abs, values), default=0)
    if largest >= 1e15 or 0 < largest < 1e-6:
        return [f"{value:.6g}" for value in values]
    digits = next(
        (d for d in range(12) if all(abs(round(v, d) - v) <= 1e-10 * largest for v in values)), 12
    )
    return [f"{value:z,.{digits}f}".replace("-", "−") for value in values]


def _probability_ticks(low: float, high: float, inches: float, upright: bool) -> dict[float, str]:
    """Round probabilities on a log-odds axis, the roundest first, as many as have room."""
    tails = [0.1, 0.01, 1e-3, 1e-4, 1e-5, 1e-6, 0.05, 0.2, 0.02, 0.005, 0.002, 5e-4, 2e-4, 0.3]
    ticks: dict[float, str] = {}
    for p in [0.5, *(side for tail in tails for side in (tail, 1 - tail))]:
        at, label = math.log(p / (1 - p)), f"{100 * p:.6g}%"
        room = all(
            abs(at - other) / (high - low) * inches
            > (0 if upright else width_of(label + text) / 2) + 0.16
            for other, text in ticks.items()
        )
        if low <= at <= high and room:
            ticks[at] = label
    return ticks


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
