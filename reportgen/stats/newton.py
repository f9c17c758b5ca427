"""Logistic regression by maximum likelihood, without a penalty, using Newton's method."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.stats.design import Design
from reportgen.stats.distribution import expit, logit
from reportgen.stats.threads import by_block, extremes
from reportgen.stats.types import Bools, Floats

MAX_STEPS = 60
WARM_START_ROWS = 20_000


class Diverged(Exception):
    """The likelihood has no maximum. `step` is the direction in which the coefficients grew."""

    def __init__(self, step: Floats) -> None:
        self.step = step


@dataclass(frozen=True)
class LogitFit:
    """A fitted logistic regression. The deviance is −2 × the log-likelihood."""

    coefficients: Floats
    covariance: Floats
    deviance: float


@dataclass(frozen=True)
class Likelihood:
    """The logistic likelihood. Each row of `x` has a weight of positives and one of negatives."""

    x: Floats
    positives: Floats
    negatives: Floats
    offset: Floats | float = 0.0
    # If given, the model's terms are 1 and x − centre. They are made by blocks, to spare a copy.
    centre: Floats | None = None

    def rows(self, chosen: slice) -> "Likelihood":
        offset = self.offset if isinstance(self.offset, float) else self.offset[chosen]
        terms = self.terms(self.x[chosen])
        return Likelihood(terms, self.positives[chosen], self.negatives[chosen], offset)

    def terms(self, x: Floats) -> Floats:
        if self.centre is None:
            return x
        centred = np.empty((len(x), x.shape[1] + 1), order="F")
        centred[:, 0] = 1
        np.subtract(x, self.centre, out=centred[:, 1:])
        return centred

    def at(self, beta: Floats) -> tuple[float, Floats, Floats]:
        """Return the deviance, the log-likelihood's gradient and the information matrix."""
        parts = by_block(lambda rows: self.rows(rows)._block_at(beta), self.x)
        deviances, gradients, informations = zip(*parts, strict=True)
        return sum(deviances), np.sum(gradients, axis=0), np.sum(informations, axis=0)

    def _block_at(self, beta: Floats) -> tuple[float, Floats, Floats]:
        eta = self.x @ beta + self.offset
        # Work with the smaller of p and 1 - p, which stays accurate when the larger rounds to 1.
        odds = np.exp(-np.abs(eta))
        smaller, weights = odds / (1 + odds), self.positives + self.negatives
        unlikely = np.where(eta > 0, self.negatives, self.positives)
        deviance = 2 * float(weights @ np.log1p(odds) + unlikely @ np.abs(eta))
        residuals = np.where(eta > 0, 1, -1) * (weights * smaller - unlikely)
        scaled = self.x * np.sqrt(weights * smaller * (1 - smaller))[:, None]
        return deviance, residuals @ self.x, scaled.T @ scaled


def fit_logit(x: Floats, positive: Bools, design: Design) -> LogitFit:
    """Fit logit P(positive) = a + x b, as R's `glm` does. The intercept is the first coefficient.

    The covariance is the inverse of the information matrix or, under sampling weights or repeated
    borrowers, the sandwich estimate.

    >>> x, positive = np.array([[0.0], [0], [1], [1]]), np.array([True, False, True, False])
    >>> fit = fit_logit(x, positive, Design(4, np.array([10.0, 40, 30, 20])))
    >>> np.exp(fit.coefficients).round(6).tolist()  # odds of 10 / 40, and (30 / 20) / (10 / 40)
    [0.25, 6.0]
    """
    # Centre on the median, because one absurd value would drag the mean far from the other rows.
    centre = np.median(x[:: max(len(x) // WARM_START_ROWS, 1)], axis=0)
    start = np.append(logit(np.array(design.mean(positive * 1.0))), np.zeros(x.shape[1]))
    likelihood = Likelihood(x, design.weights * positive, design.weights * ~positive, centre=centre)
    fit = maximise(likelihood, start)
    covariance = fit.covariance
    if not design.independent:
        influence = likelihood.terms(x)
        influence *= (positive - expit(influence @ fit.coefficients))[:, None]
        covariance = covariance @ design.covariance(influence) @ covariance
    uncentre = np.eye(len(start))
    uncentre[0, 1:] = -centre
    return LogitFit(uncentre @ fit.coefficients, uncentre @ covariance @ uncentre.T, fit.deviance)


def separates(values: Floats, positive: Bools) -> bool:
    """Return whether the two classes' values do not overlap, apart from ties at one value."""
    positives, negatives = values[positive], values[~positive]
    return bool(positives.min() >= negatives.max() or positives.max() <= negatives.min())


def maximise(likelihood: Likelihood, beta: Floats) -> LogitFit:
    """Return the maximum-likelihood fit, starting from `beta`, or raise `Diverged`.

    A step is halved until the deviance does not rise. Convergence is judged on the log-odds,
    because under separation they keep growing while the deviance appears to settle.
    """
    beta = _warm_start(likelihood, beta)
    deviance, gradient, information = likelihood.at(beta)
    largest_x = np.abs(likelihood.terms(extremes(likelihood.x))).max(axis=0)
    step = np.ones(len(beta))
    for _ in range(MAX_STEPS):
        if (inverse := _inverse(information)) is None:
            break
        step = inverse @ gradient
        if np.abs(step) @ largest_x < 1e-7 or _has_converged(likelihood, beta, step, gradient):
            return LogitFit(beta + step, inverse, deviance)
        for _ in range(MAX_STEPS):
            following = likelihood.at(beta + step)
            if following[0] <= deviance * (1 + 1e-12):
                break
            step /= 2
        beta = beta + step
        deviance, gradient, information = following
    raise Diverged(step)


def _has_converged(likelihood: Likelihood, beta: Floats, step: Floats, gradient: Floats) -> bool:
    """Return whether the step is negligible for every row, relative to that row's log-odds.

    A row with an extreme value has huge log-odds, which can never meet an absolute tolerance.
    """
    if step @ gradient > 1e-10 * (likelihood.positives.sum() + likelihood.negatives.sum()):
        return False

    def is_negligible(rows: slice) -> bool:
        x = likelihood.rows(rows).x
        return bool((np.abs(x @ step) < 1e-8 * (1 + np.abs(x @ beta))).all())

    # Try the first rows first: they nearly always show a step that is too long, and save a pass.
    return is_negligible(slice(1000)) and all(by_block(is_negligible, likelihood.x))


def _warm_start(likelihood: Likelihood, start: Floats) -> Floats:
    """Return starting values fitted to a subsample, which halves the passes over a large sample."""
    if (every := len(likelihood.x) // WARM_START_ROWS) < 5:
        return start
    few = likelihood.rows(slice(None, None, every))
    try:
        return maximise(replace(few, x=np.asfortranarray(few.x)), start).coefficients
    except Diverged:
        return start


def _inverse(information: Floats) -> Floats | None:
    """Return the inverse of the information matrix, or None if it is numerically singular."""
    root_diagonal = np.sqrt(np.diag(information))
    if not (root_diagonal > 1e-150).all():
        return None
    scale = np.outer(root_diagonal, root_diagonal)
    if np.linalg.eigvalsh(information / scale)[0] < 1e-13:
        return None
    return np.asarray(np.linalg.inv(information / scale) / scale)
