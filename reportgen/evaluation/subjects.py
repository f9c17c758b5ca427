"""What a metric is computed on: one model's scores, or two models', for one set of rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

import numpy as np

from reportgen.config.schema import Config, Costs
from reportgen.models.scores import Scores
from reportgen.stats import cuts, multiclass, ranking
from reportgen.stats.calibration import Forecast
from reportgen.stats.confusion import Confusion, confusion
from reportgen.stats.design import Design
from reportgen.stats.headcount import Headcount, Steps, joined
from reportgen.stats.ranking import Difference, Linearised
from reportgen.stats.tally import Tally, tally
from reportgen.stats.types import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Scored:
    """Rows that all have a score."""

    outcome: Ints
    scores: Scores
    design: Design
    config: Config
    is_whole: bool  # a sample, and not one of its strata or periods

    @cached_property
    def class_sizes(self) -> Floats:
        classes = len(self.config.target.classes or (0, 1))
        return self.design.class_sizes(self.outcome, classes)


class Ranking(Scored):
    """Two classes, in the order that the model puts them."""

    @cached_property
    def tally(self) -> Tally:
        needs_rows = len(self.config.models) > 1 or self.config.columns.exposure is not None
        return tally(self.outcome == 1, self.scores.risk, self.design, keep_rows=needs_rows)

    @cached_property
    def auc_and_variance(self) -> tuple[float, float]:
        return ranking.auc_and_variance(self.tally)

    @cached_property
    def linearised_auc(self) -> Linearised:
        return ranking.linearised_auc(self.tally)

    @cached_property
    def headcount(self) -> Headcount:
        return Headcount.of_tally(self.tally, self.config.report.min_group)

    @cached_property
    def grade_cuts(self) -> Ints:
        """Grade k, counted from the safest, lies between cuts k + 1 and k."""
        scale = self.scores.scale
        assert scale.grades
        ascending = scale.grade(self.tally.scores[::-1])
        return len(ascending) - np.searchsorted(ascending, np.arange(len(scale.grades.names) + 1))

    @cached_property
    def grade_spans(self) -> list[range]:
        """The grades as they are reported, safest first: a small one is joined to a neighbour."""
        grades = len(self.grade_cuts) - 1
        riskiest_first = replace(
            self.headcount, before=self.headcount.before[self.grade_cuts[::-1]]
        )
        groups = joined([riskiest_first], in_order=grades)
        inner = {grades - 1 - k for group in groups for k in range(group[0], group[-1])}
        return [range(*ends) for ends in pairwise(k for k in range(grades + 1) if k not in inner)]

    @cached_property
    def graded(self) -> Tally:
        """With one entry for each grade that holds anyone."""
        return self.tally.merged(np.unique(self.grade_cuts))

    @cached_property
    def band_cuts(self) -> Ints:
        return self._grade_steps().moved(cuts.bands(self.tally, self.config.bands))

    def steps(self) -> Steps:
        """The cuts whose counts are published in any case. Of a stratum, that is its top band."""
        steps = self._grade_steps()
        steps.insist_on(self.band_cuts[: None if self.is_whole else 2].tolist())
        return steps

    def _grade_steps(self) -> Steps:
        steps = Steps(self.headcount)
        if self.is_whole and self.scores.scale.grades:
            steps.insist_on(int(self.grade_cuts[span.start]) for span in self.grade_spans)
        return steps

    @cached_property
    def forecast(self) -> Forecast:
        scale = self.scores.scale
        return Forecast(
            self.tally, self.shown if scale.is_probability else scale.pd(self.tally.scores)
        )

    @cached_property
    def shown(self) -> Floats:
        """The tally's scores on the model's own scale."""
        return self.scores.scale.shown(self.tally.scores)

    def cuts_at(self, thresholds: Floats) -> Ints:
        return cuts.at_thresholds(self._descending, self._sign * thresholds, self._inclusive)

    def cut_at(self, threshold: float) -> int:
        return int(self.cuts_at(np.array([threshold]))[0])

    def choose(self, rule: Callable[[Tally], int]) -> float:
        """The threshold that a rule picks. None can part probabilities that round to one float."""
        starts = np.flatnonzero(np.diff(self._descending, prepend=np.inf, append=-np.inf))
        tally = (
            self.tally
            if len(starts) > len(self.shown)
            else replace(self.tally, rows=None).merged(starts)
        )
        return self.threshold_for(int(starts[rule(tally)]))

    def threshold_for(self, cut: int) -> float:
        return self._sign * cuts.threshold_for(self._descending, cut, self._inclusive) + 0.0

    def at(self, threshold: float) -> "Decision":
        return Decision(confusion(self.tally, self.cut_at(threshold)), self.config.costs)

    @cached_property
    def _descending(self) -> Floats:
        if self.scores.scale.kind != "log_odds":
            return self.tally.scores
        return np.ascontiguousarray(self.shown[::-1])[::-1]  # as searching needs it

    @property
    def _sign(self) -> int:
        return self.scores.scale.sign

    @property
    def _inclusive(self) -> bool:
        return self.config.flag_when == ">="


@dataclass(frozen=True)
class Decision:
    table: Confusion
    costs: Costs | None

    @property
    def prices(self) -> tuple[float, float]:
        assert self.costs
        return self.costs.false_negative, self.costs.false_positive


class Classification(Scored):
    """K classes. Each row is given the likeliest, or the first listed of several that tie."""

    @cached_property
    def predicted(self) -> Ints:
        predicted: Ints = self.scores.risk.argmax(axis=1)
        return predicted

    @cached_property
    def against_the_rest(self) -> list["OneClass"]:
        return [OneClass(self, k) for k in range(self.scores.risk.shape[1])]

    @cached_property
    def linearised_auc(self) -> Linearised:
        return multiclass.hand_till_auc(self.outcome, self.scores.risk, self.design)

    @cached_property
    def auc_and_variance(self) -> tuple[float, float]:
        return self.linearised_auc.value, self.design.variance(self.linearised_auc.influence)

    @property
    def probability_of_truth(self) -> Floats:
        return self.scores.scale.shown(self.scores.risk[np.arange(self.design.rows), self.outcome])

    def table(self, truth: Bools, flagged: Bools) -> Confusion:
        flags = tally(truth, flagged.astype(float), self.design)
        return confusion(flags, int(np.count_nonzero(flags.scores)))


@dataclass(frozen=True, eq=False)
class OneClass:
    whole: Classification
    k: int

    @cached_property
    def tally(self) -> Tally:
        whole = self.whole
        return tally(whole.outcome == self.k, whole.scores.risk[:, self.k], whole.design, True)

    @cached_property
    def table(self) -> Confusion:
        return self.whole.table(self.whole.outcome == self.k, self.whole.predicted == self.k)


Subject = Ranking | Classification


@dataclass(frozen=True, eq=False)
class Pair:
    """Two models on the rows that both score."""

    model: Subject
    versus: Subject

    @cached_property
    def difference(self) -> Difference:
        areas = self.model.linearised_auc, self.versus.linearised_auc
        return ranking.paired_difference(*areas, self.model.design)


def subject_of(
    outcome: Ints, scores: Scores, design: Design, config: Config, rows: Bools, is_whole: bool
) -> Subject:
    kind = Classification if config.target.classes else Ranking
    if rows.all():
        return kind(outcome, scores, design, config, is_whole)
    return kind(outcome[rows], scores.take(rows), design.take(rows), config, is_whole)


@dataclass(frozen=True, eq=False)
class Decline:
    """A model's ranking power now, against the baseline's or a stated initial AUC."""

    current: Subject
    initial: Subject | float

    @property
    def drop(self) -> Difference:
        initial = self.initial
        area, variance = (initial, 0.0) if isinstance(initial, float) else initial.auc_and_variance
        now, variance_now = self.current.auc_and_variance
        return Difference(area - now, variance + variance_now)

    @property
    def drop_from_constant(self) -> Difference:
        return Difference(self.drop.value, self.current.auc_and_variance[1])

    @property
    def ecb_drop(self) -> Difference:
        """The ECB takes the initial AUC as exact, and maps PDs to the master scale first."""
        current, initial = self.current, self.initial
        if not (isinstance(current, Ranking) and current.scores.scale.has_master_scale):
            return self.drop_from_constant
        if isinstance(initial, Ranking):
            initial = ranking.auc_and_variance(initial.graded)[0]
        assert isinstance(initial, float)
        now, variance = ranking.auc_and_variance(current.graded)
        return Difference(initial - now, variance)
