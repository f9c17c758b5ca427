"""The logistic likelihood, maximised by Newton's method."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.stats.design import Design
from reportgen.stats.distribution import expit, logit
from reportgen.stats.threads import by_block
from reportgen.stats.types import Bools, Floats

MOST_STEPS = 60
WARM_START_ROWS = 20_000


class Diverged(Exception):
    """The likelihood has no maximum. `step` is the way in which the coefficients were running."""

    def __init__(self, step: Floats) -> None:
        self.step = step


@dataclass(frozen=True)
class Peak:
    coefficients: Floats
    covariance: Floats
    deviance: float


@dataclass(frozen=True)
class Likelihood:
    """Each row of `x` has a weight of positives and one of negatives."""

    x: Floats
    positives: Floats
    negatives: Floats
    offset: Floats | float = 0.0

    def rows(self, chosen: slice) -> "Likelihood":
        offset = self.offset if isinstance(self.offset, float) else self.offset[chosen]
        return Likelihood(self.x[chosen], self.positives[chosen], self.negatives[chosen], offset)

    def at(self, beta: Floats) -> tuple[float, Floats, Floats]:
        """The deviance, the gradient and the information matrix."""
        parts = by_block(lambda rows: self.rows(rows)._block_at(beta), self.x)
        deviances, gradients, informations = zip(*parts, strict=True)
        return sum(deviances), np.sum(gradients, axis=0), np.sum(informations, axis=0)

    def _block_at(self, beta: Floats) -> tuple[float, Floats, Floats]:
        eta = self.x @ beta + self.offset
        # From the smaller of p and 1 - p, which keeps its digits when the other rounds to 1.
        odds = np.exp(-np.abs(eta))
        smaller, weights = odds / (1 + odds), self.positives + self.negatives
        unlikely = np.where(eta > 0, self.negatives, self.positives)
        deviance = 2 * float(weights @ np.log1p(odds) + unlikely @ np.abs(eta))
        residuals = np.where(eta > 0, 1, -1) * (weights * smaller - unlikely)
        scaled = self.x * np.sqrt(weights * smaller * (1 - smaller))[:, None]
        return deviance, residuals @ self.x, scaled.T @ scaled


def fit_logit(x: Floats, positive: Bools, design: Design) -> Peak:
    """With an intercept, which comes first. Weights or clusters give a sandwich covariance."""
    # Unlike the mean, the median is not dragged away by one absurd value.
    centre = np.median(x[:: max(len(x) // WARM_START_ROWS, 1)], axis=0)
    centred = np.empty((len(x), x.shape[1] + 1), order="F")
    centred[:, 0] = 1
    by_block(lambda rows: np.subtract(x[rows], centre, out=centred[rows, 1:]), x)
    start = np.append(logit(np.array(design.mean(positive * 1.0))), np.zeros(x.shape[1]))
    peak = maximise(
        Likelihood(centred, design.weights * positive, design.weights * ~positive), start
    )
    covariance = peak.covariance
    if not design.independent:
        residuals = positive - expit(centred @ peak.coefficients)
        covariance = covariance @ design.covariance(centred * residuals[:, None]) @ covariance
    uncentre = np.eye(len(start))
    uncentre[0, 1:] = -centre
    return Peak(uncentre @ peak.coefficients, uncentre @ covariance @ uncentre.T, peak.deviance)


def maximise(likelihood: Likelihood, beta: Floats) -> Peak:
    """Convergence is judged on the log-odds, which under separation never stop growing."""
    beta = _warm_start(likelihood, beta)
    deviance, gradient, information = likelihood.at(beta)
    reach = np.maximum(likelihood.x.max(axis=0), -likelihood.x.min(axis=0))
    step = np.ones(len(beta))
    for _ in range(MOST_STEPS):
        if (inverse := _inverse(information)) is None:
            break
        step = inverse @ gradient
        if np.abs(step) @ reach < 1e-7 or _settled(likelihood, beta, step, gradient):
            return Peak(beta + step, inverse, deviance)
        for _ in range(MOST_STEPS):
            following = likelihood.at(beta + step)
            if following[0] <= deviance * (1 + 1e-12):
                break
            step /= 2
        beta = beta + step
        deviance, gradient, information = following
    raise Diverged(step)


def _settled(likelihood: Likelihood, beta: Floats, step: Floats, gradient: Floats) -> bool:
    """Row by row, for a wild value whose huge log-odds can only be known to so many digits."""
    if step @ gradient > 1e-10 * (likelihood.positives.sum() + likelihood.negatives.sum()):
        return False
    # A step that is still too long nearly always shows in the first rows, which spares a pass.
    first_a_few = likelihood.x[:1000], likelihood.x
    return all((np.abs(x @ step) < 1e-8 * (1 + np.abs(x @ beta))).all() for x in first_a_few)


def _warm_start(likelihood: Likelihood, start: Floats) -> Floats:
    """A fit to a slice of a large sample saves half the passes over the whole."""
    if (every := len(likelihood.x) // WARM_START_ROWS) < 5:
        return start
    few = likelihood.rows(slice(None, None, every))
    try:
        return maximise(replace(few, x=np.asfortranarray(few.x)), start).coefficients
    except Diverged:
        return start


def _inverse(information: Floats) -> Floats | None:
    spread = np.sqrt(np.diag(information))
    if not (spread > 1e-150).all():
        return None
    scale = np.outer(spread, spread)
    if np.linalg.eigvalsh(information / scale)[0] < 1e-13:
        return None
    return np.asarray(np.linalg.inv(information / scale) / scale)
