"""What a metric is computed on: one model's scores, or two models', for one set of rows."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from reportgen.config.schema import Config, Costs
from reportgen.models.scores import Scores
from reportgen.stats import cuts, multiclass, ranking
from reportgen.stats.calibration import Forecast
from reportgen.stats.confusion import Confusion, confusion
from reportgen.stats.design import Design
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
    def band_cuts(self) -> Ints:
        return cuts.bands(self.tally, self.config.bands)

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

    def choose(self, rule: Callable[[Tally], int]) -> float:
        """The threshold that a rule picks. None can part probabilities that round to one float."""
        starts = np.flatnonzero(np.diff(self._descending, prepend=np.inf, append=-np.inf))
        tally = (
            self.tally
            if len(starts) > len(self.shown)
            else replace(self.tally, rows=None).merged(starts)
        )
        cut = int(starts[rule(tally)])
        return self._sign * cuts.threshold_for(self._descending, cut, self._inclusive) + 0.0

    def at(self, threshold: float) -> "Decision":
        cut = int(self.cuts_at(np.array([threshold]))[0])
        return Decision(confusion(self.tally, cut), self.config.costs)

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
    outcome: Ints, scores: Scores, design: Design, config: Config, rows: Bools
) -> Subject:
    kind = Classification if config.target.classes else Ranking
    if rows.all():
        return kind(outcome, scores, design, config)
    return kind(outcome[rows], scores.take(rows), design.take(rows), config)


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
