"""Tests of one grade's count of defaults, and of how a book spreads over its grades.

The one-sided p-values are small when the PD is too low. They take cases as independent.
"""

import math

import numpy as np
from scipy import special

from reportgen.stats.estimate import Undefined
from reportgen.stats.types import Floats

FARTHEST_FACTOR = 9  # standard deviations of the common factor


def jeffreys_p(cases: float, defaults: float, pd: float) -> float:
    return float(special.betainc(defaults + 0.5, cases - defaults + 0.5, pd))


def binomial_p(cases: float, defaults: float, pd: float, correlation: float = 0) -> float:
    """The chance of this many defaults or more, with Vasicek's asset correlation if given."""
    if defaults == 0:
        return 1.0
    shape = defaults, cases - defaults + 1
    if correlation == 0 or pd in (0, 1):
        return float(special.betainc(*shape, pd))
    barrier, common, own = special.ndtri(pd), math.sqrt(correlation), math.sqrt(1 - correlation)
    # In a large grade the binomial tail falls from 1 to 0 over a sliver of the common factor.
    # The quadrature goes on that sliver; all that lies before it counts in full.
    rates = special.betaincinv(*shape, np.array([1 - 1e-15, 1e-15]))
    start, end = ((barrier - own * special.ndtri(rates)) / common).clip(
        -FARTHEST_FACTOR, FARTHEST_FACTOR
    )
    factor = start + (end - start) * (_NODES + 1) / 2
    tails = special.betainc(*shape, special.ndtr((barrier - common * factor) / own))
    inside = (
        (end - start) / 2 * _WEIGHTS @ (tails * np.exp(-(factor**2) / 2)) / math.sqrt(2 * math.pi)
    )
    return min(float(special.ndtr(start) + inside), 1.0)


_NODES, _WEIGHTS = np.polynomial.legendre.leggauss(96)


def inversion_p(safer: tuple[float, float], riskier: tuple[float, float]) -> float:
    """Fisher's one-sided test that the safer grade has the higher rate. Each is (cases, bads)."""
    (own_cases, own), (other_cases, other) = safer, riskier
    splits = np.arange(own, min(own_cases, own + other) + 1)
    ways = _log_choose(own_cases, splits) + _log_choose(other_cases, own + other - splits)
    return min(float(np.exp(ways - _log_choose(own_cases + other_cases, own + other)).sum()), 1.0)


def _log_choose(n: float, k: Floats | float) -> Floats:
    return np.asarray(-np.log1p(n) - special.betaln(n - k + 1, k + 1))


def herfindahl(sizes: Floats) -> float:
    if not sizes.sum():
        raise Undefined("the grades hold nothing")
    return float(((sizes / sizes.sum()) ** 2).sum())


def concentration_index(sizes: Floats) -> float:
    """The ECB's rescaling: 0 for an even spread over the grades, 1 for a single grade."""
    return 1 + math.log(herfindahl(sizes)) / math.log(len(sizes))


def concentration_p(initial: Floats, current: Floats) -> float:
    """The ECB's test that concentration has risen. It ignores the sample size, and is weak."""
    before, now = (math.sqrt(max(len(s) * herfindahl(s) - 1, 0)) for s in (initial, current))
    if now < 1e-7:
        raise Undefined("the grades are evenly filled")
    z = math.sqrt(len(current) - 1) * (now - before) / (now * math.sqrt(0.5 + now**2))
    return float(special.ndtr(-z))
