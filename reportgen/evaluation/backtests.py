"""What the metrics of probabilities and grades are computed on."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.evaluation.subjects import Ranking
from reportgen.models.scores import Grades
from reportgen.stats import backtest, cuts
from reportgen.stats.calibration import Forecast, Grouped
from reportgen.stats.confusion import EVERYONE, POSITIVES, confusion, positive_rate
from reportgen.stats.estimate import Estimate, Undefined
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats, Ints


@dataclass(frozen=True, eq=False)
class Calibration:
    forecast: Forecast
    correlation: float
    by_grade: bool = False
    own_logistic_fit: bool = False  # which has used up two degrees of freedom on these rows

    @classmethod
    def of(cls, ranking: Ranking, own_logistic_fit: bool) -> "Calibration":
        grades, correlation = ranking.scores.scale.grades, ranking.config.asset_correlation or 0
        return cls(ranking.forecast, correlation, bool(grades and grades.pds), own_logistic_fit)

    @cached_property
    def cuts(self) -> Ints:
        tally = self.forecast.tally
        return (
            np.arange(len(tally.scores) + 1) if self.by_grade else cuts.quantile_groups(tally, 10)
        )

    @cached_property
    def grouped(self) -> Grouped:
        return Grouped.of(self.forecast, self.cuts)

    @property
    def degrees(self) -> int:
        return len(self.cuts) - 1 - 2 * self.own_logistic_fit

    def hosmer_lemeshow(self) -> float:
        self.forecast.tally.require_independent()
        return self.grouped.hosmer_lemeshow()

    @property
    def counts(self) -> tuple[float, float, float]:
        """Cases, positives and mean PD, for the tests that need independent cases."""
        forecast = self.forecast
        forecast.tally.require_independent()
        return forecast.tally.total, forecast.observed, forecast.expected_rate

    def correlated_p(self) -> float:
        return backtest.binomial_p(*self.counts, self.correlation)


@dataclass(frozen=True, eq=False)
class Grading:
    """A ranking, cut into the grades of its scale."""

    ranking: Ranking
    scale: Grades
    exposure: Floats | None = None

    @cached_property
    def cuts(self) -> Ints:
        """Grade k, counted from the safest, lies between cuts k + 1 and k."""
        ascending = self.ranking.scores.scale.grade(self.ranking.tally.scores[::-1])
        return len(ascending) - np.searchsorted(ascending, np.arange(len(self.scale.names) + 1))

    @property
    def weights(self) -> Floats:
        return self._per_grade(self.ranking.tally)

    @property
    def exposures(self) -> Floats:
        assert self.exposure is not None
        at_stake = np.nan_to_num(self.exposure) * self.ranking.design.weights
        return self._per_grade(self.ranking.tally.reweighted(at_stake))

    @property
    def merged(self) -> Tally:
        return self.ranking.tally.merged(np.unique(self.cuts))

    @cached_property
    def grades(self) -> list["GradeInScale"]:
        return [GradeInScale(self, k) for k in range(len(self.scale.names))]

    @cached_property
    def filled(self) -> list[int]:
        return [int(k) for k in np.flatnonzero(np.diff(self.cuts))]

    def _per_grade(self, tally: Tally) -> Floats:
        return tally.flagged[self.cuts[:-1]] - tally.flagged[self.cuts[1:]]


@dataclass(frozen=True, eq=False)
class GradeInScale:
    """One grade. Its verdicts allow for the number of grades tested (Bonferroni)."""

    whole: Grading
    k: int

    @property
    def is_empty(self) -> bool:
        return self.k not in self.whole.filled

    @cached_property
    def tally(self) -> Tally:
        return self.whole.ranking.tally.part(*self._ends)

    @cached_property
    def calibration(self) -> Calibration:
        ranking = self.whole.ranking
        forecast = Forecast(self.tally, ranking.forecast.pd[slice(*self._ends)])
        return Calibration(forecast, ranking.config.asset_correlation or 0)

    @property
    def observed(self) -> tuple[float, float]:
        """Cases and positives."""
        if (rows := self.tally.dependent_rows) and rows.design.sampled:
            return rows.design.size, float(rows.class_sizes[1])
        return self.tally.total, float(self.tally.tp[-1])

    def share(self) -> float:
        return self.tally.total / self.whole.ranking.tally.total

    def rate(self) -> Estimate:
        return positive_rate(confusion(self.tally, 0))

    def inversion_p(self) -> float:
        """Against the next safer grade that holds anyone."""
        self.tally.require_independent()
        filled = self.whole.filled
        if self.k == filled[0]:
            raise Undefined("no safer grade")
        safer = self.whole.grades[filled[filled.index(self.k) - 1]]
        return min(backtest.inversion_p(safer.observed, self.observed) * (len(filled) - 1), 1.0)

    def too_low_p(self) -> float:
        cases, positives, pd = self._effective_counts
        return self._adjusted(
            backtest.binomial_p(cases, positives, pd, self.calibration.correlation)
        )

    def too_high_p(self) -> float:
        cases, positives, pd = self._effective_counts
        correlation = self.calibration.correlation
        return self._adjusted(backtest.binomial_p(cases, cases - positives, 1 - pd, correlation))

    def _adjusted(self, p: float) -> float:
        return min(p * len(self.whole.filled), 1.0)

    @property
    def _effective_counts(self) -> tuple[float, float, float]:
        """Under weights or clusters, the independent cases that would say as much of the rate."""
        if not self.tally.dependent_rows:
            return self.calibration.counts
        table = confusion(self.tally, 0)
        rate, gradient = table.share(POSITIVES, EVERYONE)
        if math.isnan(size := table.effective_size(rate, EVERYONE, table.variance(gradient))):
            raise Undefined("too few independent cases")
        return size, size * rate, self.calibration.forecast.expected_rate

    @property
    def _ends(self) -> tuple[int, int]:
        return int(self.whole.cuts[self.k + 1]), int(self.whole.cuts[self.k])
