"""LDA, QDA and naive Bayes, in the conventions of R's MASS and e1071.

Priors are the training shares. The pooled covariance divides by n - K, a class's own by n_k - 1.
"""

from collections.abc import Callable

import numpy as np

from reportgen.models.estimator import CannotFit, Estimator, Training, linear, log_odds
from reportgen.models.scores import Scale
from reportgen.stats.design import bessel
from reportgen.stats.types import Floats

# What e1071 puts for a level that a class never showed, so that one level cannot veto a class.
UNSEEN_LEVEL_PROBABILITY = 0.001


def lda(training: Training) -> Estimator:
    classes, width = len(training.classes), training.x.shape[1]
    weights, means, scatters = zip(*map(training.moments, range(classes)), strict=True)
    scatter = np.sum(scatters, axis=0)
    training.require_full_rank(scatter, " within each class")
    spread = np.sqrt(np.diag(scatter))
    # Against the first class, so that with two classes the second row is the log-odds itself.
    gaps = (np.array(means) - means[0]) / spread
    slopes = np.linalg.solve(scatter / np.outer(spread, spread), gaps.T).T / spread
    slopes *= training.design.size - classes
    midpoints = (np.array(means) + means[0]) / 2
    intercepts = np.log(np.array(weights) / weights[0]) - (slopes * midpoints).sum(axis=1)
    return Estimator(
        lambda x: log_odds([linear(x, intercepts[k], slopes[k]) for k in range(classes)]),
        Scale("log_odds"),
        parameters=classes - 1 + classes * width + width * (width + 1) // 2,
        coefficients=np.append(intercepts[1], slopes[1]) if classes == 2 else None,
    )


def qda(training: Training) -> Estimator:
    def gaussian(k: int) -> Callable[[Floats], Floats]:
        weight, mean, covariance = _class_covariance(training, k)
        training.require_full_rank(covariance * training.design.size, _within(training, k))
        root = np.linalg.cholesky(covariance)
        whitening = np.tril(np.linalg.inv(root))
        constant = np.log(weight) - np.log(np.diag(root)).sum()

        def log_score(x: Floats) -> Floats:
            centred = x - mean
            score: Floats = constant - sum(linear(centred, 0.0, row) ** 2 for row in whitening) / 2
            return score

        return log_score

    width = training.x.shape[1]
    return _by_bayes_rule(training, gaussian, width + width * (width + 1) // 2)


def naive_bayes(training: Training) -> Estimator:
    training.require_no_copies()
    terms = [term[0] for term in training.encoding.terms]
    numeric = np.array([factor.level is None for factor in terms])
    indicators = [
        np.flatnonzero([factor.feature == name for factor in terms])
        for name in training.encoding.levels
    ]

    def independent_features(k: int) -> Callable[[Floats], Floats]:
        weight, mean, covariance = _class_covariance(training, k)
        deviation = np.where(numeric, np.sqrt(np.diag(covariance)), 1.0)
        training.require_spread(deviation, _within(training, k))
        constant = float(np.log(weight) - np.log(deviation).sum())
        # With indicators, the log of a level's frequency is the baseline's plus a slope.
        slopes = np.where(numeric, -0.5, 0.0)
        for columns in indicators:
            shares = np.append(1 - mean[columns].sum(), mean[columns])
            logs = np.log(np.where(shares > 1e-13, shares, UNSEEN_LEVEL_PROBABILITY))
            constant += logs[0]
            slopes[columns] = logs[1:] - logs[0]
        return lambda x: linear(
            np.where(numeric, ((x - mean) / deviation) ** 2, x), constant, slopes
        )

    return _by_bayes_rule(training, independent_features, len(terms) + int(numeric.sum()))


def _by_bayes_rule(
    training: Training, fit_class: Callable[[int], Callable[[Floats], Floats]], per_class: int
) -> Estimator:
    log_scores = [fit_class(k) for k in range(len(training.classes))]
    return Estimator(
        lambda x: log_odds([log_score(x) for log_score in log_scores]),
        Scale("log_odds"),
        parameters=len(log_scores) * (per_class + 1) - 1,
    )


def _class_covariance(training: Training, k: int) -> tuple[float, Floats, Floats]:
    if training.size(k) < 2:
        raise CannotFit(f"class '{training.classes[k]}' has one case. Use more data, or lda.")
    weight, mean, scatter = training.moments(k)
    return weight, mean, scatter / weight * bessel(training.size(k))


def _within(training: Training, k: int) -> str:
    return f" within class '{training.classes[k]}'"
