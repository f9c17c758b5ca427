"""What a model says of a sample."""

from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from reportgen.data.sample import Sample
from reportgen.stats.distribution import expit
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

    def pd(self, risk: Floats) -> Floats:
        if self.to_log_odds:
            return expit(self.to_log_odds[0] + self.to_log_odds[1] * risk)
        if self.grades and self.grades.pds:
            return np.array(self.grades.pds)[self.grade(risk)]
        return self.shown(risk)

    def grade(self, risk: Floats) -> Ints:
        assert self.grades
        values = self.pd(risk) if self.grades.mapped else risk
        return np.searchsorted(self.grades.floors[1:], values, side="right")


@dataclass(frozen=True)
class Scores:
    risk: Floats  # a value a row, or with K classes a column a class. NaN where there is no score
    scale: Scale
    left_out: dict[str, float] = field(default_factory=dict)  # cases, by the column they lack

    @property
    def scored(self) -> Bools:
        return ~np.isnan(self.risk if self.risk.ndim == 1 else self.risk[:, 0])

    def take(self, rows: Ints | Bools) -> "Scores":
        return replace(self, risk=self.risk[rows])


def complete_rows(sample: Sample, missing: dict[str, Bools]) -> tuple[Bools, dict[str, float]]:
    """The rows with every value. Each of the rest is counted under the first column it lacks."""
    complete = np.ones(sample.design.rows, bool)
    left_out = {}
    for column, absent in missing.items():
        if (newly := absent & complete).any():
            left_out[column] = float(sample.design.cases[newly].sum())
            complete &= ~absent
    return complete, left_out
