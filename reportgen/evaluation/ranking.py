"""One model's ranking of a group's cases, on which every two-class metric is computed."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from reportgen.data.strata import joined_name
from reportgen.evaluation.subjects import Subject
from reportgen.stats import cuts, ranking
from reportgen.stats.confusion import Confusion, confusion
from reportgen.stats.disclosure import BorrowerCounts, SafeCuts, merge_small_groups
from reportgen.stats.distribution import without_underflow
from reportgen.stats.forecast import Forecast, forecast_by_row
from reportgen.stats.influence import Linearised
from reportgen.stats.tally import Tally, tally
from reportgen.stats.types import Floats, Ints

LEAKING_AUC = 0.97  # a single column that ranks this well is probably leaking the outcome
MIN_FOR_A_LEAK = 10  # cases of each class


class Ranking(Subject):
    """A two-class outcome, with the cases in the order of the model's scores.

    A *cut* is a position in the tally. The cases before it are the riskier ones, which a cutoff
    there would flag.
    """

    @cached_property
    def class_sizes(self) -> Floats:
        return self.design.class_sizes(self.outcome)

    @cached_property
    def tally(self) -> Tally:
        config = self.config
        has_amounts = config.columns.exposure or (config.costs and config.costs.columns)
        needs_rows = len(config.models) > 1 or bool(has_amounts)
        return tally(self.outcome == 1, self.scores.risk, self.design, keep_rows=needs_rows)

    @cached_property
    def distribution(self) -> Tally:
        return self.tally

    @cached_property
    def performance(self) -> tuple[float, float]:
        return ranking.auc_and_variance(self.tally)

    @cached_property
    def linearised_performance(self) -> Linearised:
        return ranking.linearised_auc(self.tally)

    @cached_property
    def borrower_counts(self) -> BorrowerCounts:
        return BorrowerCounts.of_tally(self.tally, self.config.report.min_group)

    @cached_property
    def grade_cuts(self) -> Ints:
        """The cuts that bound the grades. Grade k, from the safest, is between cuts k + 1 and k."""
        scale = self.scores.scale
        assert scale.grades
        ascending = scale.grade(self.tally.scores[::-1])
        return len(ascending) - np.searchsorted(ascending, np.arange(len(scale.grades.names) + 1))

    @cached_property
    def grade_spans(self) -> list[range]:
        """The grades as reported, safest first, with each small one merged into a neighbour."""
        grades = len(self.grade_cuts) - 1
        counts = self.borrower_counts
        riskiest_first = replace(counts, before=counts.before[self.grade_cuts[::-1]])
        groups = merge_small_groups([riskiest_first], in_order=grades)
        inner = {grades - 1 - k for group in groups for k in range(group[0], group[-1])}
        return [range(*ends) for ends in pairwise(k for k in range(grades + 1) if k not in inner)]

    @property
    def grade_names(self) -> tuple[str, ...]:
        assert self.scores.scale.grades
        return self.scores.scale.grades.names

    def grade_name(self, span: range) -> str:
        return joined_name([self.grade_names[k] for k in span])

    def grades_by_size(self, span: range) -> list[str]:
        sizes = self.weight_by_grade()
        return [self.grade_names[k] for k in sorted(span, key=lambda k: -sizes[k])]

    def weight_by_grade(self, tally: Tally | None = None) -> Floats:
        """Return each grade's total weight, safest first, or its total in a reweighted tally."""
        flagged = (tally or self.tally).flagged
        return flagged[self.grade_cuts[:-1]] - flagged[self.grade_cuts[1:]]

    @cached_property
    def graded(self) -> Tally:
        """The tally with one entry for each grade that is not empty."""
        return self.tally.merged(np.unique(self.grade_cuts))

    @cached_property
    def band_cuts(self) -> Ints:
        """The cuts that bound the score bands, moved where a band would be too small to show."""
        return self._safe_grade_cuts().moved(cuts.bands(self.tally, self.config.bands))

    def safe_cuts(self) -> SafeCuts:
        """Return the cuts whose counts are always published: those of the grades and the bands.

        A stratum publishes only its top band.
        """
        safe_cuts = self._safe_grade_cuts()
        safe_cuts.add_regardless(self.band_cuts[: None if self.is_whole else 2].tolist())
        return safe_cuts

    def _safe_grade_cuts(self) -> SafeCuts:
        safe_cuts = SafeCuts(self.borrower_counts)
        if self.is_whole and self.scores.scale.grades:
            safe_cuts.add_regardless(int(self.grade_cuts[span.start]) for span in self.grade_spans)
        return safe_cuts

    @cached_property
    def forecast(self) -> Forecast:
        scale = self.scores.scale
        if self.scores.row_pds is not None:
            pds = self.scores.pds
            return forecast_by_row(self.outcome == 1, self.scores.risk, pds, self.design)
        pds = self.shown if scale.is_probability else scale.pd(self.tally.scores)
        return Forecast(self.tally, without_underflow(pds))

    def forecast_between(self, start: int, stop: int) -> Forecast:
        """Return the PDs and outcomes of the cases between two cuts."""
        if self.scores.row_pds is not None:
            start, stop = self.forecast.score_cuts[[start, stop]].tolist()
        return self.forecast.part(start, stop)

    @cached_property
    def shown(self) -> Floats:
        """The tally's scores on the model's own scale."""
        return self.scores.scale.shown(self.tally.scores)

    def cuts_at(self, thresholds: Floats) -> Ints:
        """Return the cut that each threshold makes. Thresholds are on the model's own scale."""
        return cuts.at_thresholds(self._descending, self._sign * thresholds, self._inclusive)

    def cut_at(self, threshold: float) -> int:
        return int(self.cuts_at(np.array([threshold]))[0])

    def choose(self, rule: Callable[[Tally], int], reweighted: Tally | None = None) -> float:
        """Return the threshold at the cut that a rule picks, in the tally or a reweighted one.

        Distinct log-odds can round to the same probability. No threshold separates those, so they
        are merged before the rule sees them.
        """
        starts = np.flatnonzero(np.diff(self._descending, prepend=np.inf, append=-np.inf))
        tally = reweighted or self.tally
        if len(starts) <= len(self.shown):
            tally = replace(tally, rows=None).merged(starts)
        return self.threshold_for(int(starts[rule(tally)]))

    def threshold_for(self, cut: int) -> float:
        return self._sign * cuts.threshold_for(self._descending, cut, self._inclusive) + 0.0

    def confusion_at(self, threshold: float) -> Confusion:
        return confusion(self.tally, self.cut_at(threshold))

    @cached_property
    def _descending(self) -> Floats:
        """The scores that thresholds are compared with, signed so that the riskiest is highest."""
        if self.scores.scale.kind != "log_odds":
            return self.tally.scores
        return np.ascontiguousarray(self.shown[::-1])[::-1]  # searchsorted copies any other layout

    @property
    def _sign(self) -> int:
        return self.scores.scale.sign

    @property
    def _inclusive(self) -> bool:
        return self.config.flag_when == ">="
