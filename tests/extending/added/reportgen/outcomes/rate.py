"""An outcome kind for the tests: a realised rate, such as an LGD, compared on its mean error."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np

from reportgen.config.fields import Text
from reportgen.config.models import OneColumn
from reportgen.config.rules import two_class_settings
from reportgen.config.target import Target
from reportgen.evaluation.comparison import Comparison
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.outcome_kind import Level, OutcomeKind, two_sided
from reportgen.evaluation.subjects import Subject
from reportgen.models.scores import Scores, ScoreScale, first_missing
from reportgen.results.figures import message
from reportgen.stats.estimate import normal
from reportgen.stats.influence import Difference, linearised_mean
from reportgen.stats.ranking import drop_p


class RateTarget(Target):
    realised: Text

    @property
    def outcome_column(self):
        return self.realised


class Guess(OneColumn):
    type: Literal["guess"]


def guesses(model, sample, classes):
    values = sample.numbers(model.column)
    return Scores(values, ScoreScale("estimate"), first_missing({model.column: np.isnan(values)}))


@dataclass
class RateReader:
    column: str
    names: list[str] = field(default_factory=list)

    def outcomes(self, source, rows):
        return source.numbers(self.column, rows)

    def unknown(self, outcomes):
        return {"no_outcome": np.isnan(outcomes)}

    def is_positive(self, source, rows):
        return None


class Estimates(Subject):
    def mean(self, values):
        return linearised_mean(values, self.design)

    @cached_property
    def linearised_performance(self):
        return self.mean(np.abs(self.outcome - self.scores.risk))

    def mean_realised(self):
        mean = self.mean(self.outcome)
        return normal(mean.value, self.design.variance(mean.influence))

    def ratio(self):
        scale = self.design.mean(self.scores.risk)
        error = self.mean((self.outcome - self.scores.risk) / scale)
        return normal(1 + error.value, self.design.variance(error.influence))

    def too_low_p(self):
        error = self.mean(self.outcome - self.scores.risk)
        return drop_p(Difference(error.value, self.design.variance(error.influence)))


HEADLINE = ["mean_realised", "mae"]
KIND = OutcomeKind(
    key="rate",
    describes=lambda target: "realised" in target,
    target=RateTarget,
    problems=two_class_settings,
    reader=lambda config, _: RateReader(config.target.realised),
    definition=lambda config: message("rate.outcome", column=config.target.realised),
    models=[Guess],
    scores=guesses,
    subject=Estimates,
    metrics=[
        Metric("mean_realised", "percent", "lower", Estimates.mean_realised),
        Metric("mae", "real", "lower", lambda estimates: normal(*estimates.performance)),
        Metric("mean_guess", "percent", "lower", lambda e: e.design.mean(e.scores.risk)),
        Metric("observed_over_expected", "ratio", 1, Estimates.ratio),
        Metric("too_low_p", "p", "higher", Estimates.too_low_p),
    ],
    level=Level("guess", expected="mean_guess", p_value=two_sided("too_low_p")),
    comparison=Comparison("mae", quoted="mae", better="lower", material_gap=0.01),
    mean_outcome="mean_realised",
    on_page_one=HEADLINE[::-1],
    by_group=HEADLINE,
    over_time=HEADLINE,
)
