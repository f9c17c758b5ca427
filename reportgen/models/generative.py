"""LDA, QDA and naive Bayes, with the conventions of R's MASS and e1071 packages.

Each models the density f_k of the features in class k, and applies Bayes' rule: P(k | x) is
proportional to π_k f_k(x). The prior π_k is the class's share of the training weight. Below, μ_k is
the mean of class k, n_k its size, n the size of the sample and K the number of classes.

ESL stands for Hastie, Tibshirani and Friedman (2009), The Elements of Statistical Learning.
"""

from collections.abc import Callable

import numpy as np

from reportgen.models.estimator import CannotFit, Estimator, Training, linear, log_odds
from reportgen.models.scores import ScoreScale
from reportgen.stats.design import bessel
from reportgen.stats.types import Floats

# As in e1071, a level that a class never showed gets this probability. With 0, that one level
# would rule the class out.
UNSEEN_LEVEL_PROBABILITY = 0.001


def lda(training: Training) -> Estimator:
    """Fit linear discriminant analysis: normal classes that share one covariance matrix Σ.

        log P(k | x) = log π_k + xᵀ Σ⁻¹ μ_k − μ_kᵀ Σ⁻¹ μ_k / 2 + constant

    Σ is the pooled within-class scatter divided by n − K, as in `MASS::lda`. Source: ESL, section
    4.3.
    """
    n_classes, n_terms = len(training.classes), training.x.shape[1]
    weights, means, scatters = zip(*map(training.moments, range(n_classes)), strict=True)
    scatter = np.sum(scatters, axis=0)
    training.require_full_rank(scatter, " within each class")
    scale = np.sqrt(np.diag(scatter))  # Dividing by it keeps the system well conditioned.
    # Each class is measured against the first, so with two classes row 1 gives the log-odds.
    mean_differences = (np.array(means) - means[0]) / scale
    slopes = np.linalg.solve(scatter / np.outer(scale, scale), mean_differences.T).T / scale
    slopes *= training.design.size - n_classes  # Σ⁻¹ is n − K times the inverse of the scatter.
    midpoints = (np.array(means) + means[0]) / 2
    intercepts = np.log(np.array(weights) / weights[0]) - (slopes * midpoints).sum(axis=1)
    return Estimator(
        lambda x: log_odds([linear(x.T, intercepts[k], slopes[k]) for k in range(n_classes)]),
        ScoreScale("log_odds"),
        parameters=n_classes - 1 + n_classes * n_terms + n_terms * (n_terms + 1) // 2,
        coefficients=np.append(intercepts[1], slopes[1]) if n_classes == 2 else None,
    )


def qda(training: Training) -> Estimator:
    """Fit quadratic discriminant analysis: normal classes, each with its own covariance Σ_k.

        log P(k | x) = log π_k − log det Σ_k / 2 − (x − μ_k)ᵀ Σ_k⁻¹ (x − μ_k) / 2 + constant

    Σ_k is the class's scatter divided by n_k − 1, as in `MASS::qda`. Source: ESL, section 4.3.
    """

    def gaussian(k: int) -> Callable[[Floats], Floats]:
        weight, mean, covariance = _class_covariance(training, k)
        training.require_full_rank(covariance * training.design.size, _within_class(training, k))
        cholesky = np.linalg.cholesky(covariance)
        whitening = np.tril(np.linalg.inv(cholesky))
        constant = np.log(weight) - np.log(np.diag(cholesky)).sum()

        def log_posterior(x: Floats) -> Floats:
            centred = x - mean
            score: Floats = (
                constant - sum(linear(centred.T, 0.0, row) ** 2 for row in whitening) / 2
            )
            return score

        return log_posterior

    n_terms = training.x.shape[1]
    return _by_bayes_rule(training, gaussian, n_terms + n_terms * (n_terms + 1) // 2)


def naive_bayes(training: Training) -> Estimator:
    """Fit naive Bayes, which takes the features to be independent within each class.

        log P(k | x) = log π_k + (the sum over features j of log f_kj(x_j)) + constant

    For a numeric feature, f_kj is normal, with a variance that divides by n_k − 1. For a
    categorical one, it is the level's share of the class, as in `e1071::naiveBayes`. Source: ESL,
    section 6.6.3.
    """
    training.require_distinct_features()
    factors = [term[0] for term in training.encoding.terms]  # There are no interactions.
    numeric = np.array([factor.level is None for factor in factors])
    indicators = [
        np.flatnonzero([factor.feature == name for factor in factors])
        for name in training.encoding.levels
    ]

    def independent_features(k: int) -> Callable[[Floats], Floats]:
        weight, mean, covariance = _class_covariance(training, k)
        deviation = np.where(numeric, np.sqrt(np.diag(covariance)), 1.0)
        training.require_spread(deviation, _within_class(training, k))
        constant = float(np.log(weight) - np.log(deviation).sum())
        slopes = np.where(numeric, -0.5, 0.0)  # A normal log density is −z² / 2 plus a constant.
        # The log of a level's share is that of the baseline level, plus a slope on its indicator.
        for columns in indicators:
            shares = np.append(1 - mean[columns].sum(), mean[columns])
            logs = np.log(np.where(shares > 1e-13, shares, UNSEEN_LEVEL_PROBABILITY))
            constant += logs[0]
            slopes[columns] = logs[1:] - logs[0]
        return lambda x: linear(
            np.where(numeric, ((x - mean) / deviation) ** 2, x).T, constant, slopes
        )

    return _by_bayes_rule(training, independent_features, len(factors) + int(numeric.sum()))


def _by_bayes_rule(
    training: Training,
    fit_class: Callable[[int], Callable[[Floats], Floats]],
    parameters_per_class: int,
) -> Estimator:
    """Return the estimator for which `fit_class(k)` gives the function log(π_k f_k(x))."""
    log_posteriors = [fit_class(k) for k in range(len(training.classes))]
    return Estimator(
        lambda x: log_odds([log_posterior(x) for log_posterior in log_posteriors]),
        ScoreScale("log_odds"),
        parameters=len(log_posteriors) * (parameters_per_class + 1) - 1,
    )


def _class_covariance(training: Training, k: int) -> tuple[float, Floats, Floats]:
    """Return the total weight, mean and unbiased covariance matrix of class k."""
    if training.class_size(k) < 2:
        cause = f"class '{training.classes[k]}' has one case"
        raise CannotFit(cause, remedy="Use more data, or lda.")
    weight, mean, scatter = training.moments(k)
    return weight, mean, scatter / weight * bessel(training.class_size(k))


def _within_class(training: Training, k: int) -> str:
    return f" within class '{training.classes[k]}'"
