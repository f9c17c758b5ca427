"""The subjects of the metrics of a rating scale and of its grades."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.analyses.grades.settings import GradesConfig
from reportgen.evaluation.calibration import Calibration
from reportgen.evaluation.ranking import Ranking
from reportgen.stats import backtest
from reportgen.stats.estimate import Undefined, bonferroni
from reportgen.stats.forecast import Forecast
from reportgen.stats.long_run import prudent_pd
from reportgen.stats.tally import Tally
from reportgen.stats.types import Floats


@dataclass(frozen=True, eq=False)
class RatingScale:
    """A ranking, cut into the grades of its scale."""

    ranking: Ranking
    exposure: Floats | None

    @property
    def weights(self) -> Floats:
        return self.ranking.weight_by_grade()

    @cached_property
    def exposures(self) -> Floats:
        assert self.exposure is not None
        at_stake = np.nan_to_num(self.exposure) * self.ranking.design.weights
        return self.ranking.weight_by_grade(self.ranking.tally.reweighted(at_stake))

    @cached_property
    def grades(self) -> list["RatingGrade"]:
        return [RatingGrade(self, span) for span in self.ranking.grade_spans]

    @cached_property
    def filled(self) -> list["RatingGrade"]:
        return [grade for grade in self.grades if not grade.is_empty]


@dataclass(frozen=True, eq=False)
class RatingGrade:
    """One grade, or several joined. Its p-values allow for the number tested (Bonferroni)."""

    scale: RatingScale
    span: range  # its places on the scale, counted from the safest

    @property
    def name(self) -> str:
        return self.scale.ranking.grade_name(self.span)

    @property
    def is_empty(self) -> bool:
        return self._ends[0] == self._ends[1]

    @cached_property
    def tally(self) -> Tally:
        return self.scale.ranking.tally.part(*self._ends)

    @cached_property
    def calibration(self) -> Calibration:
        ranking = self.scale.ranking
        forecast = ranking.forecast_between(*self._ends)
        return Calibration(forecast, ranking.config.asset_correlation or 0)

    @property
    def observed(self) -> tuple[float, float]:
        """The cases and the positives. Under sampling weights, they are those in the sample."""
        if (rows := self.tally.dependent_rows) and rows.design.sampled:
            return rows.design.size, float(rows.class_sizes[1])
        return self.tally.total, float(self.tally.tp[-1])

    def share(self) -> float:
        return self.tally.total / self.scale.ranking.tally.total

    def exposure(self) -> float:
        return float(self.scale.exposures[self.span.start : self.span.stop].sum())

    def exposure_share(self) -> float:
        if not (total := float(self.scale.exposures.sum())):
            raise Undefined("reason.no_exposure")
        return self.exposure() / total

    def prudent_pd(self) -> float:
        """Return the bound from this grade and all riskier ones, at their effective counts."""
        ranking = self.scale.ranking
        low_default = GradesConfig.of(ranking.config).low_default
        assert low_default
        if not (stop := self._ends[1]):
            raise Undefined("reason.empty_grade")
        counts = _effective_counts(ranking.tally.part(0, stop))
        return prudent_pd(*counts, low_default.confidence, ranking.config.asset_correlation or 0)

    def inversion_p(self) -> float:
        """Return Fisher's one-sided p-value for a rate no lower than the next safer grade's."""
        filled = self.scale.filled
        if self is filled[0]:
            raise Undefined("reason.no_safer_grade")
        safer = filled[filled.index(self) - 1]
        p = backtest.inversion_p(safer._whole_counts, self._whole_counts)
        return bonferroni(p, len(filled) - 1)

    def too_low_p(self) -> float:
        return bonferroni(self.calibration.at_least_p(), len(self.scale.filled))

    def too_high_p(self) -> float:
        return bonferroni(self.calibration.at_most_p(), len(self.scale.filled))

    @cached_property
    def _whole_counts(self) -> tuple[float, float]:
        """The effective cases and positives, rounded, as Fisher's test takes whole numbers."""
        cases, positives = _effective_counts(self.tally)
        return round(cases + 1e-6), round(positives + 1e-6)

    @property
    def _ends(self) -> tuple[int, int]:
        cuts = self.scale.ranking.grade_cuts
        return int(cuts[self.span.stop]), int(cuts[self.span.start])


def _effective_counts(tally: Tally) -> tuple[float, float]:
    return Forecast(tally, np.ones(len(tally.scores))).effective_counts
