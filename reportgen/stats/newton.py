"""The logistic likelihood, maximised by Newton's method."""

from dataclasses import dataclass

import numpy as np

from reportgen.stats.design import Design
from reportgen.stats.distribution import expit, logit
from reportgen.stats.types import Bools, Floats

MOST_STEPS = 60
BLOCK_CELLS = 100_000  # a block of rows this size stays in the processor's cache
WARM_START_ROWS = 20_000


class Diverged(Exception):
    """The likelihood has no maximum. `step` is the way in which the coefficients were running."""

    def __init__(self, step: Floats) -> None:
        self.step = step


@dataclass(frozen=True)
class LogitFit:
    coefficients: Floats  # intercept first
    covariance: Floats
    deviance: float
    null_deviance: float


@dataclass(frozen=True)
class _Problem:
    x: Floats  # centred, with a leading column of ones
    sign: Floats  # 1 for a positive, -1 for a negative
    weight: Floats

    def at(self, beta: Floats) -> tuple[float, Floats, Floats, Floats]:
        """The deviance, gradient, information matrix and log-odds."""
        eta = self.x @ beta
        margin = self.sign * eta
        # From the small one of p and 1 - p, which keeps its digits when the other rounds to 1.
        odds = np.exp(-np.abs(margin))
        missed = np.where(margin > 0, odds, 1) / (1 + odds)
        deviance = 2 * float(self.weight @ (np.log1p(odds) + np.maximum(-margin, 0)))
        root = np.sqrt(self.weight * odds) / (1 + odds)
        information = np.zeros((len(beta), len(beta)))
        rows = max(BLOCK_CELLS // len(beta), 2048)
        for start in range(0, len(eta), rows):
            block = self.x[start : start + rows] * root[start : start + rows, None]
            information += block.T @ block
        return deviance, (self.weight * self.sign * missed) @ self.x, information, eta


def fit_logit(x: Floats, positive: Bools, design: Design) -> LogitFit:
    """Under sampling weights or clusters the covariance is the sandwich estimate."""
    every = max(len(x) // WARM_START_ROWS, 1)
    # Unlike the mean, the median is not dragged away by one absurd value.
    centre = np.median(x[::every], axis=0)
    centred = np.ones((len(x), x.shape[1] + 1), order="F")
    np.subtract(x, centre, out=centred[:, 1:])
    problem = _Problem(centred, np.where(positive, 1.0, -1.0), design.weights)
    rate = design.mean(positive.astype(float))
    start = np.append(logit(np.array(rate)), np.zeros(x.shape[1]))
    beta, covariance, deviance = _maximise(problem, _warm_start(problem, start, every))
    if not design.independent:
        residuals = positive - expit(centred @ beta)
        covariance = covariance @ design.covariance(centred * residuals[:, None]) @ covariance
    uncentre = np.eye(len(beta))
    uncentre[0, 1:] = -centre
    null = -2 * design.weights.sum() * (rate * np.log(rate) + (1 - rate) * np.log1p(-rate))
    return LogitFit(uncentre @ beta, uncentre @ covariance @ uncentre.T, deviance, float(null))


def _warm_start(problem: _Problem, start: Floats, every: int) -> Floats:
    """A fit to a slice of a large sample saves half the passes over the whole."""
    if every < 5:
        return start
    part = _Problem(
        np.asfortranarray(problem.x[::every]), problem.sign[::every], problem.weight[::every]
    )
    try:
        return _maximise(part, start)[0]
    except Diverged:
        return start


def _maximise(problem: _Problem, beta: Floats) -> tuple[Floats, Floats, float]:
    """Convergence is judged on the log-odds, which under separation never stop growing."""
    deviance, gradient, information, eta = problem.at(beta)
    step = np.ones(len(beta))
    for _ in range(MOST_STEPS):
        if (inverse := _inverse(information)) is None:
            break
        step = inverse @ gradient
        if (np.abs(problem.x @ step) < 1e-8 * (1 + np.abs(eta))).all():
            return beta + step, inverse, deviance
        for _ in range(MOST_STEPS):
            following = problem.at(beta + step)
            if following[0] <= deviance * (1 + 1e-12):
                break
            step /= 2
        beta = beta + step
        deviance, gradient, information, eta = following
    raise Diverged(step)


def _inverse(information: Floats) -> Floats | None:
    spread = np.sqrt(np.diag(information))
    if not (spread > 1e-150).all():
        return None
    scale = np.outer(spread, spread)
    if np.linalg.eigvalsh(information / scale)[0] < 1e-13:
        return None
    inverse: Floats = np.linalg.inv(information / scale) / scale
    return inverse
