"""The settings of each type of model, and of thresholds (cutoffs)."""

from reportgen.config.models.base import MAX_FEATURES, MAX_GRADES, Model, ZeroToOne
from reportgen.config.models.fitted import Boosting, Fitted, Generative, Knn, Logistic, Trainable
from reportgen.config.models.supplied import (
    Grade,
    InPoints,
    OneColumn,
    Probability,
    Score,
    Scorecard,
    Supplied,
)
from reportgen.config.models.thresholds import Threshold, Thresholds

__all__ = [
    "MAX_FEATURES",
    "MAX_GRADES",
    "Boosting",
    "Fitted",
    "Generative",
    "Grade",
    "InPoints",
    "Knn",
    "Logistic",
    "Model",
    "OneColumn",
    "Probability",
    "Score",
    "Scorecard",
    "Supplied",
    "Threshold",
    "Thresholds",
    "Trainable",
    "ZeroToOne",
]  # fmt: skip
