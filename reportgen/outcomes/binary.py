"""Two classes, such as default and no default."""

from collections.abc import Iterator

from reportgen.config.models import (
    Boosting,
    Generative,
    Grade,
    Knn,
    Logistic,
    Probability,
    Score,
    Scorecard,
)
from reportgen.config.schema import Config
from reportgen.data.outcomes import read_class_labels
from reportgen.errors import InputError
from reportgen.evaluation.comparison import Comparison
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.outcome_kind import Level, OutcomeKind, ValueOf
from reportgen.evaluation.ranking import Ranking
from reportgen.models.supplied import supplied_scores
from reportgen.stats.confusion import confusion, positive_rate

MIN_POSITIVES = 20  # both observed and expected, for a Wald test of a group's level
METRICS: list[Metric[Ranking]] = [
    Metric("positives", "count", "higher", lambda ranking: float(ranking.class_sizes[1])),
    Metric(
        "positive_rate", "percent", "lower",
        lambda ranking: positive_rate(confusion(ranking.tally, 0)), needs="mature_outcomes",
    ),
]  # fmt: skip


def _level_p(value_of: ValueOf) -> float:
    """Return a two-sided p-value for the hypothesis that the mean PD is the true default rate.

    It is the smallest of the doubled binomial and Jeffreys tails, which hold at any count, and
    of the intercept's Wald p-value, which has more power where the PDs differ widely. Where few
    defaults are expected, Wald's test finds an excess of them about twice as often as it should.
    """
    too_low, jeffreys, wald = map(value_of, ("binomial_p", "jeffreys_p", "calibration_intercept_p"))
    fewest = min(value_of(key) or 0 for key in ("positives", "expected"))
    found = [] if too_low is None or jeffreys is None else [2 * too_low, 2 * (1 - jeffreys)]
    if wald is not None and (fewest >= MIN_POSITIVES or not found):
        found.append(wald)
    return min([*found, 1.0])


def _problems(config: Config) -> Iterator[InputError]:
    for name, model in config.models.items():
        if isinstance(model, Probability) and model.columns:
            message = "this target needs `column`, the probability of the positive label."
            yield InputError(message, ("models", name))
    yield from _settings_without_effect(config)


def _settings_without_effect(config: Config) -> Iterator[InputError]:
    models, roles = config.models.values(), {dataset.role for dataset in config.datasets.values()}
    sharing = [name for name, model in config.models.items() if model.thresholds is None]
    taken = [threshold for name in sharing for threshold in config.thresholds_of(name) or ()]
    if sharing and any(threshold not in taken for threshold in config.thresholds or ()):
        message = "no model takes these numbers. Put them under a model's own `thresholds`."
        yield InputError(message, ("thresholds",))
    if config.asset_correlation is not None and not any(model.has_pd for model in models):
        yield InputError("no model has a PD to test. Remove it.", ("asset_correlation",))
    has_bins = "train" in roles or config.split or any(model.features for model in models)
    if (config.stability.bins or config.stability.floor) and not has_bins:
        yield InputError("nothing is binned without a dataset with `role: train`.", ("stability",))
    for name, model in config.models.items():
        if model.initial_auc is not None and roles <= {"train", "monitor"}:
            message = "there is no test dataset to set against this. Add one, or remove it."
            yield InputError(message, ("models", name, "initial_auc"))


KIND = OutcomeKind(
    key="binary",
    describes=lambda target: True,
    problems=_problems,
    reader=read_class_labels,
    models=[Probability, Score, Scorecard, Grade, Generative, Logistic, Knn, Boosting],
    scores=supplied_scores,
    counts_suffice=True,
    subject=Ranking,
    metrics=METRICS,
    comparison=Comparison("auc", quoted="gini", better="higher", material_gap=0.01, chance=0),
    level=Level("pd", expected="expected_rate", p_value=_level_p),
    mean_outcome="positive_rate",
    on_page_one=["gini", "ks", "top_band_lift", "observed_over_expected", "positive_rate"],
    by_group=["positives", "positive_rate", "gini", "ks", "observed_over_expected"],
    over_time=["positive_rate", "gini", "ks", "observed_over_expected", "psi"],
)
