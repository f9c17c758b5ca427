"""Helpers for describing a distribution: logits, round grids, medians and smoothed densities."""

import math
from collections.abc import Iterator

import numpy as np

from reportgen.stats.types import Floats, Ints

MIN_PROBABILITY = 1e-15  # keeps a log loss finite
MIN_PD = 1e-100


# These differ from scipy's in the last bit, and expit is about twice as fast on large arrays.
def expit(log_odds: Floats) -> Floats:
    with np.errstate(over="ignore"):  # far below zero, 1 / inf is the right answer
        probability: Floats = 1 / (1 + np.exp(-log_odds))
    return probability


def logit(probability: Floats) -> Floats:
    with np.errstate(divide="ignore"):
        return np.log(probability) - np.log1p(-probability)


def without_underflow(pds: Floats) -> Floats:
    """Return the PDs with any below `MIN_PD` as 0. One default over a PD of 1e-310 is infinite."""
    is_tiny = (pds < MIN_PD) & (pds > 0)
    return np.where(is_tiny, 0, pds) if is_tiny.any() else pds


def round_grid(low: float, high: float, most_steps: int) -> Floats:
    """Return a grid that covers `low` to `high`, in steps of 1, 2 or 5 times a power of ten."""
    low, high = (0.0 if abs(end) < 1e-200 else end for end in (low, high))
    size = max(abs(low), abs(high))
    if high - low <= 1e-9 * size:
        low, high = low - (size or 1) / 10, high + (size or 1) / 10
    rough = (high - low) / most_steps
    exponent = math.floor(math.log10(rough))
    unit = next(u for u in (1, 2, 5, 10) if u * 10.0**exponent >= rough * (1 - 1e-9))
    step = unit * 10.0**exponent
    multiples = range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)
    # The numbers are parsed from text, because 3 * 0.1 is 0.30000000000000004 and not 0.3.
    return np.array([float(f"{k * unit}e{exponent}") for k in multiples])


def round_numbers_near(value: float) -> Iterator[float]:
    """Yield numbers on either side of a value, in ever finer steps of 1 or 5 times a power of ten.

    >>> list(round_numbers_near(0.0237))[:6]
    [0.02, 0.03, 0.01, 0.025, 0.02, 0.03]
    """
    value = 0.0 if abs(value) < 1e-200 else value
    first = math.floor(math.log10(abs(value) or 1))
    for exponent in range(first - 1, first - 12, -1):  # the report prints up to 12 digits
        for unit in (10, 5):
            steps = value / (unit * 10.0**exponent)
            around = sorted(range(round(steps) - 1, round(steps) + 2), key=lambda k: abs(k - steps))
            yield from (float(f"{k * unit}e{exponent}") for k in around)


def to_digits(value: float, digits: int) -> float:
    """Return the value rounded to this many significant digits."""
    return float(f"{value:.{digits}g}")


def median(values: Floats, weights: Floats | None) -> float:
    """Return the weighted median: that of the values when each is repeated by its weight."""
    if weights is None:
        # One partition is several times quicker than the two that `np.median` makes.
        half = len(values) // 2
        parted = np.partition(values, half)
        return float(parted[half] if len(values) % 2 else (parted[:half].max() + parted[half]) / 2)
    order = np.argsort(values, kind="stable")
    return float(values[order[middle(np.cumsum(weights[order]))]].mean())


def middle(running: Floats) -> Ints:
    """Return the indices of the lower and upper median, given the cumulative weights."""
    half = float(running[-1]) / 2
    return np.searchsorted(running, [half * (1 - 1e-12), half * (1 + 1e-12)])


def edges_below(values: Floats, edges: Floats) -> Ints:
    """Return how many of the edges lie below each value, which is none for NaN.

    >>> edges_below(np.array([1.0, 2, 9, np.nan]), np.array([1.0, 5])).tolist()
    [0, 1, 2, 0]
    """
    count = np.zeros(len(values), np.min_scalar_type(len(edges)))
    for edge in edges:  # for so few edges, this is quicker than a search
        count += (values > edge).view(np.uint8)
    return count


def some_rows(rows: int, most: int) -> Ints:
    """Return all of so many rows or, if they are too many, the same random draw on every run."""
    if rows <= most:
        return np.arange(rows)
    return np.sort(np.random.default_rng(0).choice(rows, most, replace=False))


def smoothed(counts: Floats, widths: tuple[float, float]) -> Floats:
    """Return a two-way histogram smoothed by a Gaussian kernel, whose widths are in cells."""

    down, across = map(_gaussian_kernel, counts.shape, widths)
    density: Floats = down @ counts @ across.T
    return density


def _gaussian_kernel(cells: int, width: float) -> Floats:
    distance = np.subtract.outer(np.arange(cells), np.arange(cells))
    kernel = np.exp(-0.5 * (distance / width) ** 2)
    normalised: Floats = kernel / kernel.sum(axis=0)
    return normalised


def level_enclosing(density: Floats, share: float) -> float:
    """Return the height of the contour that encloses this share of a density's mass."""
    heights = np.sort(density, axis=None)[::-1]
    return float(heights[np.searchsorted(np.cumsum(heights), share * heights.sum())])
