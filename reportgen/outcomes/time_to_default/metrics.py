"""The figures on which strata, periods, challengers and runs are compared. They have no label."""

from reportgen.evaluation.metric import Metric
from reportgen.outcomes.time_to_default.subject import Lifetimes

HEADLINE: list[Metric[Lifetimes]] = [
    Metric("headline_default_rate", "percent", "lower", lambda x: x.headline.default_rate()),
    Metric("headline_expected_rate", "percent", "lower", lambda x: x.headline.expected_rate),
    Metric("observed_over_expected", "ratio", 1, lambda x: x.headline.observed_over_expected()),
    Metric("level_p", "p", "higher", lambda x: x.headline.level_p()),
    Metric("headline_auc", "index", "higher", lambda x: x.headline.auc()),
    Metric("concordance", "index", "higher", Lifetimes.concordance),
]
