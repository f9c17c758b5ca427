"""What a model says of a sample."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from reportgen.data.cells import Labels
from reportgen.stats.design import Design
from reportgen.stats.distribution import expit
from reportgen.stats.precision import NOISE
from reportgen.stats.types import Bools, Floats, Ints

ScaleKind = Literal["log_odds", "probability", "riskier", "safer"]


@dataclass(frozen=True)
class Grades:
    """Safest first. A grade starts at its floor: of PD on a master scale, and otherwise of risk."""

    names: tuple[str, ...]
    floors: tuple[float, ...]
    pds: tuple[float, ...] = ()
    mapped: bool = False  # from a continuous PD, by a master scale


@dataclass(frozen=True)
class Scale:
    """How a model's own numbers relate to risk, which always rises towards the positive class.

    Fitted models are ranked on log-odds, as their probabilities round to 1 long before those tie.
    """

    kind: ScaleKind
    to_log_odds: tuple[float, float] | None = None  # intercept and slope, for scaled points
    grades: Grades | None = None

    @property
    def is_probability(self) -> bool:
        return self.kind in ("log_odds", "probability")

    @property
    def sign(self) -> int:
        return -1 if self.kind == "safer" else 1

    def shown(self, risk: Floats) -> Floats:
        """The probabilities or points in which people state thresholds."""
        return (
            expit(risk) if self.kind == "log_odds" else 0.0 - risk if self.kind == "safer" else risk
        )

    @property
    def has_pd(self) -> bool:
        return bool(self.is_probability or self.to_log_odds or (self.grades and self.grades.pds))

    @property
    def has_master_scale(self) -> bool:
        return self.grades is not None and self.grades.mapped

    def pd(self, risk: Floats) -> Floats:
        if self.to_log_odds:
            return expit(self.to_log_odds[0] + self.to_log_odds[1] * risk)
        if self.grades and self.grades.pds:
            return np.array(self.grades.pds)[self.grade(risk)]
        return self.shown(risk)

    def grade(self, risk: Floats) -> Ints:
        assert self.grades
        # A PD on a bound stays on it after a trip through a 32-bit float.
        values = self.pd(risk) * (1 + NOISE) if self.grades.mapped else risk
        return np.searchsorted(self.grades.floors[1:], values, side="right")


@dataclass(frozen=True)
class Scores:
    risk: Floats  # a value a row, or with K classes a column a class. NaN where there is no score
    scale: Scale
    lacks: Labels | None = None  # for each row with no score, the first column that it lacks

    @property
    def scored(self) -> Bools:
        return ~np.isnan(self.risk if self.risk.ndim == 1 else self.risk[:, 0])

    def take(self, rows: Ints | Bools | slice) -> "Scores":
        return replace(self, risk=self.risk[rows], lacks=self.lacks and self.lacks.take(rows))


def first_missing(missing: dict[str, Bools]) -> Labels:
    """For each row, the first of these columns in which it has no value."""
    first = np.full(len(next(iter(missing.values()))), -1, np.int16)
    for place, absent in reversed(list(enumerate(missing.values()))):
        first[absent] = place
    return Labels(first, tuple(missing))


def cases_by_column(lacks: Labels | None, design: Design) -> dict[str, float]:
    if lacks is None or not (absent := lacks.codes >= 0).any():
        return {}
    sizes = np.bincount(lacks.codes[absent], design.cases[absent], len(lacks.levels))
    return {column: float(size) for column, size in zip(lacks.levels, sizes, strict=True) if size}
