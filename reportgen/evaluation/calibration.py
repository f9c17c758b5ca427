"""A group's PDs against its outcomes, and the metrics of their level, which any group may have."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric, p_value_at
from reportgen.evaluation.ranking import Ranking
from reportgen.results.figures import Measure
from reportgen.stats import backtest, calibration, cuts, years
from reportgen.stats.calibration import PdGroups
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
        correlation = ranking.config.asset_correlation or 0
        by_grade = ranking.scores.scale.grades_have_pds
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


# A metric that depends on the default rate, which immature outcomes understate.
pd_metric = partial(Metric[Calibration], needs="mature_outcomes")


def pd_test(key: str, p_value: Callable[[Calibration], float]) -> Metric[Calibration]:
    def compute(subject: Calibration) -> Measure:
        return p_value_at(p_value(subject), subject.forecast.tally.dependent_rows is not None)

    return pd_metric(key, "p", "higher", compute)


# fmt: off
# These compare the mean PD with the default rate, and so apply to a single grade too.
LEVEL: list[Metric[Calibration]] = [
    Metric("expected", "expected", "lower", lambda c: c.forecast.expected),
    Metric("expected_rate", "percent", "lower", lambda c: c.forecast.expected_rate),
    pd_metric("observed_over_expected", "ratio", 1,
              lambda c: calibration.observed_over_expected(c.forecast)),
    pd_test("jeffreys_p", lambda c: backtest.jeffreys_p(*c.counts)),
    pd_test("binomial_p", lambda c: backtest.binomial_p(*c.counts)),
    pd_test("z_test_p", lambda c: calibration.z_test_p(c.forecast)),
]
# fmt: on
EFFECTIVE_SIZE = Metric[Calibration]("effective_n", "expected", "higher", lambda c: c.counts[0])
CORRELATED = pd_test("correlated_binomial_p", Calibration.at_least_p)


def level_metrics(ranking: Ranking) -> list[Metric[Calibration]]:
    effective = [] if ranking.design.independent else [EFFECTIVE_SIZE]
    correlated = [] if ranking.config.asset_correlation is None else [CORRELATED]
    return LEVEL + effective + correlated
