"""Logistic regression with no penalty, and the diagnosis of a fit that does not converge."""

import numpy as np

from reportgen.models.encoding import Factor, Term
from reportgen.models.estimator import CannotFit, Estimator, Training, linear
from reportgen.models.scores import ScoreScale
from reportgen.stats.newton import Diverged, fit_logit, separates


def logistic(training: Training) -> Estimator:
    """Fit a logistic regression by maximum likelihood, as R's `glm(family = binomial)` does.

        log(p / (1 − p)) = β_0 + xᵀβ

    Standard errors come from the inverse of the information matrix or, with sampling weights or
    repeated borrowers, from the sandwich estimator. If the classes are separated, the likelihood
    has no maximum, and the error names the terms that separate them.

    Source: Hastie, Tibshirani and Friedman (2009), The Elements of Statistical Learning, section
    4.4.
    """
    training.require_full_rank(training.moments()[2])
    try:
        fit = fit_logit(training.x, training.y == 1, training.design)
    except Diverged as diverged:
        raise _separation_error(training, diverged) from None
    parameters = len(fit.coefficients)
    sizes = np.bincount(training.y, training.design.weights)
    statistics = {
        "deviance": fit.deviance,
        "null_deviance": -2 * float(sizes @ np.log(sizes / sizes.sum())),
        "aic": fit.deviance + 2 * parameters,
    }
    # With sampling weights or clusters there is no true likelihood, and so no deviance or AIC.
    return Estimator(
        lambda x: linear(x.T, fit.coefficients[0], fit.coefficients[1:]),
        ScoreScale("log_odds"),
        parameters,
        fit.coefficients,
        np.sqrt(np.diag(fit.covariance)),
        statistics if training.design.independent else {},
    )


def _separation_error(training: Training, diverged: Diverged) -> CannotFit:
    no_fit = "no finite logistic fit exists, because the classes are"
    if leaks := _fully_separating_terms(training):
        leak = ", which is a likely leak of the outcome"
        return CannotFit(f"{no_fit} fully separated by ", leaks, leak, remedy="Remove it.")
    cause = f"{no_fit} separated, fully or in part, by "
    remedy = "Remove that feature, or merge such a level into another."
    if terms := _partly_separating_terms(training):
        return CannotFit(cause, terms, remedy=remedy)
    terms = _diverging_terms(training, diverged)
    return CannotFit(f"{cause}a combination of ", terms, remedy=remedy)


def _fully_separating_terms(training: Training) -> list[Term]:
    """Return the terms on which the two classes have no overlap at all (complete separation)."""
    positives, negatives = training.x[training.y == 1], training.x[training.y == 0]
    above = positives.min(axis=0) > negatives.max(axis=0)
    return training.terms(above | (positives.max(axis=0) < negatives.min(axis=0)))


def _partly_separating_terms(training: Training) -> list[Term]:
    """Return the terms that each separate the classes but for ties (quasi-complete separation).

    A baseline level has no column of its own, so it is tested through the other levels' sum.
    """
    encoding = training.encoding
    columns = dict(zip(encoding.terms, training.x.T, strict=True))
    for name, levels in encoding.levels.items():
        others = [len(term) == 1 and term[0].feature == name for term in encoding.terms]
        if len(levels) > 2:
            columns[(Factor(name, levels[0]),)] = training.x[:, others].sum(axis=1)
    return [term for term, x in columns.items() if separates(x, training.y == 1)]


def _diverging_terms(training: Training, diverged: Diverged) -> list[Term]:
    """Return the terms whose coefficients were still growing when the fit gave up."""
    growth = np.abs(diverged.step[1:]) * np.ptp(training.x, axis=0)
    return training.terms(growth >= 0.01 * growth.max())
