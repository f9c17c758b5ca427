"""Every metric: its key, name, format, direction, function and definition.

An entry is computed for each model, sample and stratum, exported, open to checks, and put in the
glossary.
"""

from typing import Any

from reportgen.evaluation.catalogue import classes, comparisons, probabilities, two_classes
from reportgen.evaluation.catalogue.metric import Metric

_ANY: list[list[Metric[Any]]] = [
    two_classes.SIZE,
    two_classes.BORROWERS,
    two_classes.IMMATURE,
    two_classes.POPULATION,
    comparisons.PAIRED,
    comparisons.BETWEEN_STRATA,
]
_TWO_CLASSES: list[list[Metric[Any]]] = [
    two_classes.RANKING,
    two_classes.ROUNDED,
    two_classes.AT_THRESHOLD,
    two_classes.COSTS,
    two_classes.COMMON_COSTS,
    probabilities.LEVEL,
    probabilities.EFFECTIVE_SIZE,
    probabilities.CORRELATED,
    probabilities.CALIBRATION,
    probabilities.GRADING,
    probabilities.GRADING_BY_EXPOSURE,
    probabilities.GRADE_SIZE,
    probabilities.GRADE_RATE,
    probabilities.GRADE_LEVEL,
    comparisons.SCORE_SHIFT,
    comparisons.FEATURE_SHIFT,
    comparisons.EVIDENCE,
    comparisons.DECLINE,
    comparisons.UNGRADED_DECLINE,
    comparisons.CONCENTRATION_CHANGE,
]
_K_CLASSES: list[list[Metric[Any]]] = [classes.CLASSIFICATION, classes.ONE_CLASS]


def metrics_for(two: bool) -> dict[str, Metric[Any]]:
    """By key, for two classes or for more. Of entries that share a key, the first describes it."""
    metrics: dict[str, Metric[Any]] = {}
    for family in (_TWO_CLASSES if two else _K_CLASSES) + _ANY:
        for metric in family:
            metrics.setdefault(metric.key, metric)
    return metrics
