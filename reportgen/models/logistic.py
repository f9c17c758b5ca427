"""Logistic regression by maximum likelihood, with no penalty."""

import numpy as np

from reportgen.errors import quoted
from reportgen.models.estimator import CannotFit, Estimator, Training, linear
from reportgen.models.scores import Scale
from reportgen.stats.newton import Diverged, fit_logit


def logistic(training: Training) -> Estimator:
    training.require_full_rank(training.moments()[2])
    try:
        fit = fit_logit(training.x, training.y == 1, training.design)
    except Diverged as diverged:
        if leaks := _perfect_features(training):
            raise CannotFit(
                f"no finite logistic fit exists, because the classes are fully separated by "
                f"{leaks}, which is a likely leak of the outcome. Remove it."
            ) from None
        culprits = _separating_features(training) or _on_the_run(training, diverged)
        raise CannotFit(
            f"no finite logistic fit exists, because the classes are separated, fully or in "
            f"part, by {culprits}. Remove that feature, or merge such a level into another."
        ) from None
    parameters = len(fit.coefficients)
    sizes = np.bincount(training.y, training.design.weights)
    statistics = {
        "deviance": fit.deviance,
        "null_deviance": -2 * float(sizes @ np.log(sizes / sizes.sum())),
        "aic": fit.deviance + 2 * parameters,
    }
    return Estimator(
        lambda x: linear(x, fit.coefficients[0], fit.coefficients[1:]),
        Scale("log_odds"),
        parameters,
        fit.coefficients,
        np.sqrt(np.diag(fit.covariance)),
        statistics if training.design.independent else {},  # else there is no true likelihood
    )


def _perfect_features(training: Training) -> str:
    """The terms on which the two classes do not even meet."""
    ones, others = training.x[training.y == 1], training.x[training.y == 0]
    apart = (ones.min(axis=0) > others.max(axis=0)) | (ones.max(axis=0) < others.min(axis=0))
    return training.named(np.flatnonzero(apart))


def _separating_features(training: Training) -> str:
    """The terms, baseline levels included, that separate the classes with no help."""
    encoding = training.encoding
    columns = dict(zip(encoding.names, training.x.T, strict=True))
    for name, levels in encoding.levels.items():
        others = [len(term) == 1 and term[0].feature == name for term in encoding.terms]
        if len(levels) > 2:
            columns[f"{name} = {levels[0]}"] = training.x[:, others].sum(axis=1)
    positive = training.y == 1
    return quoted(
        name
        for name, x in columns.items()
        if x[positive].min() >= x[~positive].max() or x[positive].max() <= x[~positive].min()
    )


def _on_the_run(training: Training, diverged: Diverged) -> str:
    pace = np.abs(diverged.step[1:]) * np.ptp(training.x, axis=0)
    return f"a combination of {training.named(np.flatnonzero(pace >= 0.01 * pace.max()))}"
