"""Intervals for AUC and KS that hold when a class has few cases.

With few defaults the observed variance is no guide: it is smallest just when the sample flatters
the model. So these are score intervals, which take the variance at each value that they try.
"""

import math

import numpy as np

from reportgen.stats.estimate import Z95, Estimate, wilson_ends
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats

FEWEST_FOR_NORMAL = 40  # borrowers of each class
LEAST_KISH_FOR_NORMAL = 20
# The Dvoretzky-Kiefer-Wolfowitz bound at 5%, in standard errors. It holds at every cutoff at once.
Z_OVER_ALL_CUTOFFS = math.sqrt(2 * math.log(20))


def has_few_of_a_class(tally: Tally) -> bool:
    """Whether a class has too few borrowers, or too uneven weights, for a normal interval."""
    return any(
        design.borrowers < FEWEST_FOR_NORMAL or design.kish_size < LEAST_KISH_FOR_NORMAL
        for design in tally.class_designs
    )


def auc_interval(tally: Tally, area: float, variance: float) -> Estimate:
    """Every AUC θ within 1.96 standard errors of the observed one, the error taken at θ.

    This is Newcombe's score method (Statistics in Medicine 25, 2006) on the variance of Hanley and
    McNeil (Radiology 143, 1982). The rarer class is given the larger of their two terms, and the
    variance is never a smaller share of θ(1 − θ) than DeLong's is at the observed AUC.
    """
    rarer, commoner = sorted(design.kish_size for design in tally.class_designs)
    observed_share = variance / (area * (1 - area))

    def is_inside(theta: float) -> bool:
        far = max(theta, 1 - theta)
        terms = (commoner - 1) * far / (1 + far) + (rarer - 1) * (1 - far) / (2 - far)
        share = max((1 + terms) / (rarer * commoner), observed_share)
        return (theta - area) ** 2 <= Z95**2 * theta * (1 - theta) * share

    def end(outside: float) -> float:
        inside = area
        for _ in range(50):
            middle = (inside + outside) / 2
            inside, outside = (middle, outside) if is_inside(middle) else (inside, middle)
        return inside

    # A kind of default that the model gets quite wrong may be too rare to be in the sample.
    seen = 0.05 ** (1 / rarer)
    return Estimate(area, min(end(0.0), area * seen), max(end(1.0), 1 - (1 - area) * seen))


def ks_interval(tally: Tally, value: float) -> Estimate:
    """Newcombe's interval for a difference of two shares (1998), at its highest over the cutoffs.

    The lower end allows for the search over every cutoff. The upper end need not, since the true
    KS is the gap at one of them.
    """
    low = max(float(_gap_ends(tally, Z_OVER_ALL_CUTOFFS, sign)[0].max()) for sign in (1, -1))
    high = max(float(_gap_ends(tally, Z95, sign)[1].max()) for sign in (1, -1))
    return Estimate(value, max(low, 0), min(high, 1))


def _gap_ends(tally: Tally, z: float, sign: int) -> tuple[Floats, Floats]:
    """At each cut, the interval of the positives' share flagged less the negatives', or reverse."""
    shares = [np.minimum(run / run[-1], 1) for run in (tally.tp, tally.fp)]
    (a, a_low, a_high), (b, b_low, b_high) = [
        (share, *wilson_ends(share, design.kish_size, z))
        for share, design in zip(shares, tally.class_designs, strict=True)
    ][::sign]
    return a - b - np.hypot(a - a_low, b_high - b), a - b + np.hypot(a_high - a, b - b_low)
