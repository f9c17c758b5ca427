"""Where an axis has its ticks, and what they say."""

import math
from collections.abc import Sequence

from matplotlib.ticker import MaxNLocator

from reportgen.charts.shapes import Axis
from reportgen.charts.text import fitted, width_of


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
