"""Describing where values lie: logits, round grids, medians and smoothed densities."""

import math

import numpy as np

from reportgen.stats.types import Floats, Ints

LEAST_PROBABILITY = 1e-15  # keeps a log loss finite


def expit(log_odds: Floats) -> Floats:
    with np.errstate(over="ignore"):  # far below zero, 1 / inf is the right answer
        probability: Floats = 1 / (1 + np.exp(-log_odds))
    return probability


def logit(probability: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(probability) - np.log1p(-probability)


def round_grid(low: float, high: float, most_steps: int) -> Floats:
    """Multiples of 1, 2 or 5 times a power of ten that span `low` to `high`."""
    low, high = (0.0 if abs(end) < 1e-200 else end for end in (low, high))
    size = max(abs(low), abs(high))
    if high - low <= 1e-9 * size:
        low, high = low - (size or 1) / 10, high + (size or 1) / 10
    rough = (high - low) / most_steps
    exponent = math.floor(math.log10(rough))
    unit = next(u for u in (1, 2, 5, 10) if u * 10.0**exponent >= rough * (1 - 1e-9))
    step = unit * 10.0**exponent
    multiples = range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)
    # Through text, so that the third tenth is the 0.3 a person would type.
    return np.array([float(f"{k * unit}e{exponent}") for k in multiples])


def to_digits(value: float, digits: int) -> float:
    return float(f"{value:.{digits}g}")


def median(values: Floats, weights: Floats | None) -> float:
    """The median of the values, each repeated by its weight."""
    if weights is None:
        return float(np.median(values))
    order = np.argsort(values, kind="stable")
    return float(values[order[middle(np.cumsum(weights[order]))]].mean())


def middle(running: Floats) -> Ints:
    """The two places, often the same, on either side of half of a running total."""
    half = float(running[-1]) / 2
    return np.searchsorted(running, [half * (1 - 1e-12), half * (1 + 1e-12)])


def smoothed(counts: Floats, widths: tuple[float, float]) -> Floats:
    """A two-way histogram blurred by a Gaussian, its widths given in cells."""

    down, across = map(_blur, counts.shape, widths)
    density: Floats = down @ counts @ across.T
    return density


def _blur(cells: int, width: float) -> Floats:
    distance = np.subtract.outer(np.arange(cells), np.arange(cells))
    kernel = np.exp(-0.5 * (distance / width) ** 2)
    spread: Floats = kernel / kernel.sum(axis=0)
    return spread


def level_enclosing(density: Floats, share: float) -> float:
    """The height above which a density holds this share of its mass."""
    heights = np.sort(density, axis=None)[::-1]
    return float(heights[np.searchsorted(np.cumsum(heights), share * heights.sum())])
