"""What a random ranking exceeds one time in twenty, given the size of each class."""

import math
from collections.abc import Callable

Z_ONE_SIDED = 1.6448536269514722
KOLMOGOROV_95 = 1.3580986393225505


def auc(positives: float, negatives: float) -> float:
    """From the null variance of the Mann-Whitney statistic, with no ties."""
    variance = (positives + negatives + 1) / (12 * positives * negatives)
    return 0.5 + Z_ONE_SIDED * math.sqrt(variance)


def gini(positives: float, negatives: float) -> float:
    return 2 * auc(positives, negatives) - 1


def ks(positives: float, negatives: float) -> float:
    """The critical value of the two-sample Kolmogorov-Smirnov test."""
    return KOLMOGOROV_95 * math.sqrt(1 / positives + 1 / negatives)


RANKING: dict[str, Callable[[float, float], float]] = {
    "auc": auc,
    "gini": gini,
    "graded_gini": gini,
    "ks": ks,
}
