"""What every kind of fitted model takes and gives, and the algebra that they share."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from reportgen.errors import quoted
from reportgen.models.encoding import Encoding
from reportgen.models.scores import Scale
from reportgen.stats.design import Design
from reportgen.stats.threads import by_block
from reportgen.stats.types import Floats, Ints

INTERCEPT = "(Intercept)"


class CannotFit(Exception):
    """The training rows do not determine this model. The message names the columns."""


@dataclass(frozen=True)
class Training:
    x: Floats
    y: Ints
    design: Design
    encoding: Encoding
    classes: list[str]

    @property
    def weights(self) -> Floats:
        """Scaled to add up to the number of cases observed, whatever their kind."""
        weights = self.design.weights
        return weights * (self.design.size / weights.sum()) if self.design.sampled else weights

    def moments(self, k: int | None = None) -> tuple[float, Floats, Floats]:
        """The weight, mean and scatter matrix of one class, or of all rows."""
        x, weights = self.x, self.weights
        if k is not None:
            x, weights = x[self.y == k], weights[self.y == k]
        mean = weights @ x / weights.sum()

        def scatter(rows: slice) -> Floats:
            centred: Floats = (x[rows] - mean) * np.sqrt(weights[rows])[:, None]
            return centred.T @ centred

        return float(weights.sum()), mean, np.sum(by_block(scatter, x), axis=0)

    def size(self, k: int) -> float:
        return float(self.design.cases[self.y == k].sum())

    def named(self, columns: Ints) -> str:
        return quoted(self.encoding.names[column] for column in columns)

    def require_full_rank(self, scatter: Floats, where: str = "") -> None:
        """Refuse a scatter matrix that has no inverse, naming the columns at fault."""
        spread = np.sqrt(np.diag(scatter))
        self.require_spread(spread / np.sqrt(self.design.size), where)
        strengths, directions = np.linalg.eigh(scatter / np.outer(spread, spread))
        if strengths[0] < 1e-11:
            involved = np.flatnonzero(np.abs(directions[:, strengths < 1e-11]).max(axis=1) > 1e-4)
            raise CannotFit(
                f"{self.named(involved)} are copies or sums of one another{where}. Remove one of "
                "those features or, if they are levels, merge a rare level into another."
            )

    def require_no_copies(self) -> None:
        """For the models that could be fitted with a copied feature, and would count it twice."""
        scatter = self.moments()[2]
        spread = np.sqrt(np.diag(scatter))
        same = np.abs(scatter) > (1 - 1e-11) * np.outer(spread, spread)
        feature = np.array([term[0].feature for term in self.encoding.terms])
        columns = {name: feature == name for name in feature}
        for first, second in combinations(columns, 2):
            matches = same[columns[first]][:, columns[second]]
            if matches.any(axis=0).all() and matches.any(axis=1).all():
                raise CannotFit(f"'{first}', '{second}' are copies of one another. Remove one.")

    def require_spread(self, deviations: Floats, where: str = "") -> None:
        size = np.maximum(self.x.max(axis=0), -self.x.min(axis=0))
        if (flat := np.flatnonzero(~(deviations > 1e-13 * size))).size:
            raise CannotFit(
                f"{self.named(flat)} is constant{where}. Remove it, or merge a level into another."
            )


@dataclass(frozen=True)
class Estimator:
    risk: Callable[[Floats], Floats]
    scale: Scale
    parameters: int | None  # None where the model keeps data or trees, not a fixed set of numbers
    coefficients: Floats | None = None  # of the log-odds, intercept first
    standard_errors: Floats | None = None
    statistics: dict[str, float] = field(default_factory=dict)


def linear(x: Floats, intercept: float, slopes: Floats) -> Floats:
    """A matrix product can round equal rows differently, by where they stand. This cannot."""
    total = np.full(len(x), intercept)
    for column, slope in zip(x.T, slopes, strict=True):
        if slope:
            total += slope * column
    return total


def log_odds(log_scores: list[Floats]) -> Floats:
    """From each class's log posterior, less any constant, to its log-odds against the rest."""
    if len(log_scores) == 2:
        return log_scores[1] - log_scores[0]
    odds = [
        own - np.logaddexp.reduce(log_scores[:k] + log_scores[k + 1 :])
        for k, own in enumerate(log_scores)
    ]
    return np.column_stack(odds)
