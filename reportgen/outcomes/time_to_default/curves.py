"""Reads each loan's curve of cumulative PDs."""

from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Self

import numpy as np

from reportgen.data.sample import Sample
from reportgen.models.scores import Scores, ScoreScale, first_missing
from reportgen.models.supplied import probabilities
from reportgen.outcomes.time_to_default.settings import TermStructure
from reportgen.stats.precision import NOISE
from reportgen.stats.types import Bools, Floats, Ints


@dataclass(frozen=True, kw_only=True)
class Curves(Scores):
    """A term structure's PDs. Its `risk` is the PD at the longest horizon."""

    by_horizon: dict[str, Floats]  # under each horizon's label, the shortest first
    allows_for_repayment: bool

    def take(self, rows: Ints | Bools | slice) -> Self:
        by_horizon = {label: pds[rows] for label, pds in self.by_horizon.items()}
        lacks = self.lacks and self.lacks.take(rows)
        return replace(self, risk=self.risk[rows], lacks=lacks, by_horizon=by_horizon)


def read(model: TermStructure, sample: Sample, _: list[str]) -> Curves:
    """Return the curves. A loan that lacks a PD at any horizon has no score."""
    pds = {column: probabilities(sample, column, model) for column in model.inputs}
    for shorter, longer in pairwise(pds):
        if (falls := pds[longer] < pds[shorter] * (1 - NOISE)).any():
            problem = f"is below the PD at the shorter horizon in column '{shorter}'"
            remedy = (
                "A cumulative PD cannot fall. If these are the PDs of single periods, accumulate "
                "them. Otherwise correct the row, or the order of the model's `columns`."
            )
            sample.source.refuse(longer, sample.rows[falls], problem, remedy)
    lacks = first_missing({column: np.isnan(values) for column, values in pds.items()})
    return Curves(
        np.where(lacks.codes < 0, pds[model.inputs[-1]], np.nan),
        ScoreScale("estimate"),
        lacks,
        by_horizon=dict(zip(model.columns, pds.values(), strict=True)),
        allows_for_repayment=model.allows_for_repayment,
    )
