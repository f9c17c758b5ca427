"""A model's scores on a sample, and the scale that turns them into PDs, points or grades."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from reportgen.data.source_column import Labels
from reportgen.stats.design import Design
from reportgen.stats.distribution import expit, without_underflow
from reportgen.stats.precision import NOISE
from reportgen.stats.types import Bools, Floats, Ints, Outcomes

# An estimate is in the outcome's own unit, as an LGD is, and no two-class analysis reads it.
ScaleKind = Literal["log_odds", "probability", "riskier", "safer", "estimate"]


@dataclass(frozen=True)
class Grades:
    """The grades of a rating scale, safest first.

    `floors` holds each grade's lower bound. That is a PD on a master scale of PDs, and otherwise
    a value of `Scores.risk`.
    """

    names: tuple[str, ...]
    floors: tuple[float, ...]
    pds: tuple[float, ...] = ()
    mapped: bool = False  # whether a master scale assigns the grades from a continuous score
    floors_are_pds: bool = False
    pds_by_row: bool = False  # whether each row has its own PD, in `Scores.row_pds`


@dataclass(frozen=True)
class ScoreScale:
    """How a model's own numbers relate to risk, which always rises towards the positive class.

    Fitted models are ranked on their log-odds, because probabilities round to 1, and so tie, long
    before the log-odds do.
    """

    kind: ScaleKind
    to_log_odds: tuple[float, float] | None = None  # intercept and slope, if points have `scaling`
    grades: Grades | None = None

    @property
    def is_probability(self) -> bool:
        return self.kind in ("log_odds", "probability")

    @property
    def sign(self) -> int:
        return -1 if self.kind == "safer" else 1

    def shown(self, risk: Floats) -> Floats:
        """Return risk as the probabilities or points in which people state thresholds."""
        if self.kind == "log_odds":
            return expit(risk)
        return 0.0 - risk if self.kind == "safer" else risk

    @property
    def has_pd(self) -> bool:
        return bool(self.is_probability or self.to_log_odds or self.grades_have_pds)

    @property
    def grades_have_pds(self) -> bool:
        return self.grades is not None and bool(self.grades.pds or self.grades.pds_by_row)

    @property
    def has_master_scale(self) -> bool:
        return self.grades is not None and self.grades.mapped

    def pd(self, risk: Floats) -> Floats:
        assert not (self.grades and self.grades.pds_by_row)
        if self.to_log_odds:
            return expit(self.to_log_odds[0] + self.to_log_odds[1] * risk)
        if self.grades and self.grades.pds:
            return np.array(self.grades.pds)[self.grade(risk)]
        return self.shown(risk)

    def grade(self, risk: Floats) -> Ints:
        """Return the index of each value's grade, with 0 for the safest."""
        assert self.grades
        # The margin keeps a PD that is on a bound in its grade, even if stored as a 32-bit float.
        values = self.pd(risk) * (1 + NOISE) if self.grades.floors_are_pds else risk
        return np.searchsorted(self.grades.floors[1:], values, side="right")


@dataclass(frozen=True)
class Scores:
    """A model's scores on one sample, oriented so that higher is riskier."""

    risk: Floats  # NaN where there is no score. With over two classes, it has a column for each
    scale: ScoreScale
    lacks: Labels | None = None  # for each row with no score, the first column that it lacks
    row_pds: Floats | None = None  # of a rating that has a column of PDs

    @property
    def pds(self) -> Floats:
        """Each row's PD, or NaN where it has no score."""
        pds = self.scale.pd(self.risk) if self.row_pds is None else self.row_pds
        return np.where(self.scored, without_underflow(pds), np.nan)

    @property
    def scored(self) -> Bools:
        return ~np.isnan(self.risk if self.risk.ndim == 1 else self.risk[:, 0])

    def telling_rows(self, outcome: Outcomes) -> list[Bools]:
        """Return the sets of rows whose outcomes a group's figures give away, if it has few."""
        return []

    def take(self, rows: Ints | Bools | slice) -> "Scores":
        lacks = self.lacks and self.lacks.take(rows)
        row_pds = None if self.row_pds is None else self.row_pds[rows]
        return replace(self, risk=self.risk[rows], lacks=lacks, row_pds=row_pds)


def first_missing(missing: dict[str, Bools]) -> Labels:
    """Return, for each row, the first of these columns in which it has no value."""
    first = np.full(len(next(iter(missing.values()))), -1, np.int16)
    for place, absent in reversed(list(enumerate(missing.values()))):
        first[absent] = place
    return Labels(first, tuple(missing))


def cases_by_column(lacks: Labels | None, design: Design) -> dict[str, float]:
    """Return the number of cases that have no score, by the column that they are missing."""
    if lacks is None or not (absent := lacks.codes >= 0).any():
        return {}
    sizes = lacks.take(absent).sizes(design.cases[absent])
    return {column: float(size) for column, size in zip(lacks.levels, sizes, strict=True) if size}
