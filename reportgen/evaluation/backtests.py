"""What the metrics of probabilities and grades are computed on."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.data.strata import joined_name
from reportgen.evaluation.subjects import Ranking
from reportgen.models.scores import Grades
from reportgen.stats import backtest, cuts, years
from reportgen.stats.calibration import Forecast, Grouped
from reportgen.stats.confusion import confusion, positive_rate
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
        return int(np.count_nonzero(self.grouped.variances > 0)) - 2 * self.own_logistic_fit

    @property
    def counts(self) -> tuple[float, float, float]:
        """Cases, positives and mean PD. Under weights or clusters, the effective ones."""
        return *self.forecast.effective_counts, self.forecast.expected_rate

    def at_least_p(self) -> float:
        """The chance of this many positives or more, at the stated asset correlation."""
        return years.at_least_p(*self._by_year, self.counts[1], self.correlation)

    def at_most_p(self) -> float:
        cases, positives, pd = self.counts
        if len(self._by_year[0]) == 1:  # from the other class's tail, which keeps the small digits
            return backtest.binomial_p(cases, cases - positives, 1 - pd, self.correlation)
        return 1 - years.at_least_p(*self._by_year, positives + 1, self.correlation)

    @cached_property
    def _by_year(self) -> tuple[Floats, Floats]:
        """The effective cases and the mean PD of each year that has any."""
        forecast, rows = self.forecast, self.forecast.tally.rows
        if rows is None or rows.design.year is None:
            return np.array([self.counts[0]]), np.array([forecast.expected_rate])
        year, weights = rows.design.year, rows.design.weights
        sizes, expected = (np.bincount(year, weights * by) for by in (1, forecast.pd[rows.entry]))
        held = sizes > 0
        return sizes[held] / forecast.design_effect, (expected[held] / sizes[held]).clip(max=1)


@dataclass(frozen=True, eq=False)
class Grading:
    """A ranking, cut into the grades of its scale."""

    ranking: Ranking
    scale: Grades
    exposure: Floats | None = None

    @property
    def weights(self) -> Floats:
        return self._per_grade(self.ranking.tally)

    @property
    def exposures(self) -> Floats:
        assert self.exposure is not None
        at_stake = np.nan_to_num(self.exposure) * self.ranking.design.weights
        return self._per_grade(self.ranking.tally.reweighted(at_stake))

    @cached_property
    def grades(self) -> list["GradeInScale"]:
        return [GradeInScale(self, span) for span in self.ranking.grade_spans]

    @cached_property
    def filled(self) -> list["GradeInScale"]:
        return [grade for grade in self.grades if not grade.is_empty]

    def _per_grade(self, tally: Tally) -> Floats:
        cuts = self.ranking.grade_cuts
        return tally.flagged[cuts[:-1]] - tally.flagged[cuts[1:]]


@dataclass(frozen=True, eq=False)
class GradeInScale:
    """One grade, or several joined. Its verdicts allow for the number tested (Bonferroni)."""

    whole: Grading
    span: range  # its places on the scale, counted from the safest

    @property
    def name(self) -> str:
        return joined_name([self.whole.scale.names[k] for k in self.span])

    @property
    def parts(self) -> list[str]:
        """Its grades, the largest first."""
        sizes = self.whole.weights
        return [self.whole.scale.names[k] for k in sorted(self.span, key=lambda k: -sizes[k])]

    @property
    def is_empty(self) -> bool:
        return self._ends[0] == self._ends[1]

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
        filled = self.whole.filled
        if self is filled[0]:
            raise Undefined("no safer grade")
        safer = filled[filled.index(self) - 1]
        p = backtest.inversion_p(safer._whole_counts, self._whole_counts)
        return min(p * (len(filled) - 1), 1.0)

    def too_low_p(self) -> float:
        return min(self.calibration.at_least_p() * len(self.whole.filled), 1.0)

    def too_high_p(self) -> float:
        return min(self.calibration.at_most_p() * len(self.whole.filled), 1.0)

    @cached_property
    def _whole_counts(self) -> tuple[float, float]:
        """The effective cases and positives, rounded, as Fisher's test takes whole numbers."""
        cases, positives = Forecast(self.tally, np.ones(len(self.tally.scores))).effective_counts
        return round(cases + 1e-6), round(positives + 1e-6)

    @property
    def _ends(self) -> tuple[int, int]:
        cuts = self.whole.ranking.grade_cuts
        return int(cuts[self.span.stop]), int(cuts[self.span.start])
