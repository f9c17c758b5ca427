"""The input and output of every fitting function, and the algebra that they share."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from reportgen.errors import quoted
from reportgen.models.encoding import Encoding, Factor, Term, term_name
from reportgen.models.scores import ScoreScale
from reportgen.stats.design import Design
from reportgen.stats.threads import by_block, extremes
from reportgen.stats.types import Bools, Floats, Ints

INTERCEPT = "(Intercept)"


class CannotFit(Exception):
    """The training rows do not determine this model.

    The cause is given in pieces, each either text or a list of terms, so that it can be worded
    for a report without the names of rare levels.
    """

    def __init__(self, *cause: str | list[Term], remedy: str) -> None:
        self._pieces, self.remedy = cause, remedy
        super().__init__(f"{self.cause()}. {remedy}")

    @property
    def features(self) -> set[str]:
        """The features whose terms are at fault."""
        terms = (term for piece in self._pieces if not isinstance(piece, str) for term in piece)
        return {factor.feature for term in terms for factor in term}

    def cause(self, hidden: Collection[Factor] = (), label_of: Callable[[str], str] = str) -> str:
        return "".join(
            piece
            if isinstance(piece, str)
            else quoted(term_name(t, hidden, label_of) for t in piece)
            for piece in self._pieces
        )


@dataclass(frozen=True)
class Training:
    """The rows that a model is fitted on."""

    x: Floats  # the design matrix, with no intercept
    y: Ints  # each row's index in `classes`
    design: Design
    encoding: Encoding
    classes: list[str]

    @property
    def weights(self) -> Floats:
        """The row weights, scaled if need be to add up to the number of cases observed."""
        weights = self.design.weights
        return weights * (self.design.size / weights.sum()) if self.design.sampled else weights

    def moments(self, k: int | None = None) -> tuple[float, Floats, Floats]:
        """Return the total weight, mean and scatter matrix of class k, or of all rows.

        The scatter matrix is the sum of w (x − mean)(x − mean)ᵀ over the rows.
        """
        x, weights = self.x, self.weights
        if k is not None:
            x, weights = x[self.y == k], weights[self.y == k]
        mean = weights @ x / weights.sum()

        def scatter(rows: slice) -> Floats:
            centred: Floats = x[rows] - mean
            centred *= np.sqrt(weights[rows])[:, None]
            return centred.T @ centred

        return float(weights.sum()), mean, np.sum(by_block(scatter, x), axis=0)

    def class_size(self, k: int) -> float:
        """Return the number of cases observed in class k."""
        return float(self.design.cases[self.y == k].sum())

    def terms(self, chosen: Bools) -> list[Term]:
        return [self.encoding.terms[column] for column in np.flatnonzero(chosen)]

    def require_full_rank(self, scatter: Floats, where: str = "") -> None:
        """Raise if the scatter matrix is singular, naming the constant or collinear terms."""
        spread = np.sqrt(np.diag(scatter))
        self.require_spread(spread / np.sqrt(self.design.size), where)
        eigenvalues, eigenvectors = np.linalg.eigh(scatter / np.outer(spread, spread))
        if eigenvalues[0] < 1e-11:
            involved = np.abs(eigenvectors[:, eigenvalues < 1e-11]).max(axis=1) > 1e-4
            raise CannotFit(
                self.terms(involved),
                f" are copies or sums of one another{where}",
                remedy="Remove one of those features or, if they are levels, merge a rare level "
                "into another.",
            )

    def require_distinct_features(self) -> None:
        """Raise if one feature is perfectly correlated with another.

        This is for the models that could be fitted with a copy, but would count it twice.
        """
        scatter = self.moments()[2]
        spread = np.sqrt(np.diag(scatter))
        same = np.abs(scatter) > (1 - 1e-11) * np.outer(spread, spread)
        feature = np.array([term[0].feature for term in self.encoding.terms])
        columns = {name: feature == name for name in feature}
        for first, second in combinations(columns, 2):
            matches = same[columns[first]][:, columns[second]]
            if matches.any(axis=0).all() and matches.any(axis=1).all():
                pair: list[Term] = [(Factor(first),), (Factor(second),)]
                raise CannotFit(pair, " are copies of one another", remedy="Remove one.")

    def require_spread(self, deviations: Floats, where: str = "") -> None:
        """Raise if a term's standard deviation is zero, but for rounding error."""
        magnitude = np.abs(extremes(self.x)).max(axis=0)
        if constant := self.terms(~(deviations > 1e-13 * magnitude)):
            remedy = "Remove it, or merge a level into another."
            raise CannotFit(constant, f" is constant{where}", remedy=remedy)


@dataclass(frozen=True)
class Estimator:
    """A model that has been fitted to one design matrix."""

    risk: Callable[[Floats], Floats]  # from a design matrix to `Scores.risk`
    scale: ScoreScale
    parameters: int | None  # their number, or None for a model that keeps training rows or trees
    coefficients: Floats | None = None  # of the log-odds, intercept first
    standard_errors: Floats | None = None
    statistics: dict[str, float] = field(default_factory=dict)


def linear(columns: Iterable[Floats], intercept: float, slopes: Floats) -> Floats:
    """Return intercept + x @ slopes from the columns of x, so that equal rows get equal values.

    A matrix product can round equal rows differently according to their position, which would break
    ties between scores.
    """
    total = np.empty(0)
    for column, slope in zip(columns, slopes, strict=True):
        if not len(total):
            total = np.full(len(column), intercept)
        if slope:
            total += slope * column
    return total


def log_odds(log_posteriors: list[Floats]) -> Floats:
    """Return each class's log-odds against the rest, from log posteriors known up to a constant.

    With two classes, only the log-odds of the second (positive) class are returned.
    """
    if len(log_posteriors) == 2:
        return log_posteriors[1] - log_posteriors[0]
    odds = [
        own - np.logaddexp.reduce(log_posteriors[:k] + log_posteriors[k + 1 :])
        for k, own in enumerate(log_posteriors)
    ]
    return np.column_stack(odds)
