"""The subject of the calibration metrics, and the reliability table."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from reportgen.analyses.calibration.result import CalibrationResult, PdBand, ReliabilityTable
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import measure
from reportgen.evaluation.run import Run
from reportgen.stats import backtest, cuts, years
from reportgen.stats.calibration import PdGroups, observed_over_expected
from reportgen.stats.confusion import confusion, positive_rate
from reportgen.stats.forecast import Forecast
from reportgen.stats.types import Floats, Ints


@dataclass(frozen=True, eq=False)
class Calibration:
    """The PDs and the outcomes of one group, on which the calibration metrics are computed."""

    forecast: Forecast
    correlation: float
    by_grade: bool = False
    own_logistic_fit: bool = False  # which has used up two degrees of freedom on these rows

    @classmethod
    def of(cls, group: Group, model: str) -> "Calibration":
        ranking, is_logistic = group.ranking(model), group.config.models[model].type == "logistic"
        own_logistic_fit = is_logistic and model in group.training and not group.by
        by_grade, correlation = (
            ranking.scores.scale.grades_have_pds,
            ranking.config.asset_correlation or 0,
        )
        return cls(ranking.forecast, correlation, by_grade, own_logistic_fit)

    @cached_property
    def cuts(self) -> Ints:
        if self.by_grade:
            return self.forecast.score_cuts
        return cuts.quantile_groups(self.forecast.tally, 10)

    @cached_property
    def grouped(self) -> PdGroups:
        return PdGroups.of(self.forecast, self.cuts)

    @property
    def degrees_of_freedom(self) -> int:
        return int(np.count_nonzero(self.grouped.variances > 0)) - 2 * self.own_logistic_fit

    @property
    def counts(self) -> tuple[float, float, float]:
        """The cases, positives and mean PD. Under weights or clusters the counts are effective."""
        return *self.forecast.effective_counts, self.forecast.expected_rate

    def at_least_p(self) -> float:
        """Return P(D ≥ observed) if the PDs are right, under Vasicek's (2002) one-factor model."""
        return years.at_least_p(*self._by_year, self.counts[1], self.correlation)

    def at_most_p(self) -> float:
        """Return P(D ≤ observed), under the same hypothesis as `at_least_p`."""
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


def result(run: Run) -> CalibrationResult:
    with_pds = [
        (each, model)
        for each, model in run.models_with_outcomes()
        if each.scores[model].scale.has_pd
    ]
    return CalibrationResult(reliability_tables=[_reliability_table(run, *at) for at in with_pds])


def _reliability_table(run: Run, sample: Group, model: str) -> ReliabilityTable:
    calibration = Calibration.of(sample, model)
    ranking = sample.ranking(model)
    wanted = np.arange(len(calibration.cuts)) if calibration.by_grade else calibration.cuts
    band_cuts = run.safe_cuts(sample, model).moved(wanted)
    bands = [
        PdBand(
            size=part.tally.total,
            positives=part.observed,
            expected=part.expected,
            expected_rate=part.expected_rate,
            rate=measure(positive_rate, confusion(part.tally, 0)),
            ratio=measure(observed_over_expected, part),
        )
        for part in (ranking.forecast_between(*ends) for ends in pairwise(band_cuts))
    ]
    name, df = sample.sample.name, calibration.degrees_of_freedom
    return ReliabilityTable(model=model, dataset=name, bands=bands[::-1], degrees_of_freedom=df)
