"""The correlated binomial test over several years, each with its own draw of the economy."""

import math

import numpy as np
from scipy import special

from reportgen.stats.backtest import FARTHEST_FACTOR, binomial_p
from reportgen.stats.types import Floats, Ints

MOST_COUNTS = 500  # past this many defaults, neighbouring counts share a cell
_FACTORS = np.linspace(-FARTHEST_FACTOR, FARTHEST_FACTOR, 721)
_CHANCES = np.exp(-(_FACTORS**2) / 2) / np.exp(-(_FACTORS**2) / 2).sum()


def economic_years(months: Ints, cases: Floats) -> Ints:
    """The year of each month, which is counted from January of year 0.

    These are calendar years, unless years that start in another month hold the cases in clearly
    fewer: July to June is one year, and not two. A month of -1 is unknown, and joins the fullest.
    """
    known = months >= 0
    if not known.any():
        return np.zeros(len(months), int)

    def sizes(start: int) -> Floats:
        return np.bincount((months[known] - start) // 12, cases[known]) * 1.0

    concentration = np.array([sizes(start) @ sizes(start) for start in range(12)])
    start = int(concentration.argmax()) if concentration.max() > 1.1 * concentration[0] else 0
    return np.where(known, (months - start) // 12, sizes(start).argmax())


def at_least_p(cases: Floats, pds: Floats, defaults: float, correlation: float) -> float:
    """The chance of this many defaults or more in all, given each year's cases and mean PD.

    Each year's count follows Vasicek's one-factor model, and the years are independent, so the
    total's distribution is the convolution of theirs.
    """
    if len(cases) == 1 or correlation == 0 or defaults == 0:
        mean_pd = min(float(cases @ pds / cases.sum()), 1.0)
        return binomial_p(float(cases.sum()), defaults, mean_pd, correlation)
    cells = min(math.ceil(defaults), MOST_COUNTS)
    width = 1.0 if defaults <= MOST_COUNTS else (defaults - 0.5) / (cells - 0.5)
    fewer = np.ones(1)
    for size, pd in zip(cases, pds, strict=True):
        fewer = np.convolve(fewer, _one_year(size, pd, correlation, cells, width))[:cells]
    # An effective count need not be whole, and then lies between two tails.
    between = fewer[-1] * (-defaults % 1) if defaults <= MOST_COUNTS else 0
    return min(max(float(1 - fewer.sum() + between), 0.0), 1.0)


def _one_year(size: float, pd: float, correlation: float, cells: int, width: float) -> Floats:
    """The chance that the year's defaults are 0, 1, 2... times the width, to the nearest."""
    shifted = special.ndtri(pd) - math.sqrt(correlation) * _FACTORS[:, None]
    rates = special.ndtr(shifted / math.sqrt(1 - correlation)).clip(1e-300, 1 - 1e-16)
    if width > 1:  # so many defaults that, given the economy, their count is as good as normal
        upper_ends = (np.arange(cells) + 0.5) * width
        below = special.ndtr((upper_ends - size * rates) / np.sqrt(size * rates * (1 - rates)))
        return np.asarray(np.diff(_CHANCES @ below, prepend=0))
    # A size that is not whole is rounded up, with the rates lowered to keep the mean.
    whole = math.ceil(size - 1e-9)
    rates *= min(size / whole, 1)
    counts = np.arange(min(cells, whole + 1))
    ways = -math.log1p(whole) - special.betaln(whole - counts + 1, counts + 1)
    given = np.exp(ways + counts * np.log(rates) + (whole - counts) * np.log1p(-rates))
    return np.pad(_CHANCES @ given, (0, cells - len(counts)))
