"""Metrics that set one thing against another: models, strata, or a sample and its baseline."""

from collections.abc import Callable

from reportgen.evaluation.catalogue.metric import Metric, noting_the_size
from reportgen.evaluation.subjects import (
    Decline,
    Pair,
)
from reportgen.stats import backtest, ranking
from reportgen.stats.estimate import Estimate
from reportgen.stats.ranking import Difference
from reportgen.stats.stability import Shift
from reportgen.stats.types import Floats


def _shift_metrics(key: str, definition: str) -> list[Metric[Shift]]:
    def p_value(shift: Shift) -> Estimate:
        independent = shift.baseline.design.independent and shift.current.design.independent
        return noting_the_size(shift.p_value(), not independent)

    return [
        Metric(key, key.upper(), "real", "lower", Shift.index, definition),
        Metric(f"{key}_critical", "Chance level", "real", "lower", Shift.critical),
        Metric(f"{key}_p", f"{key.upper()} p", "p", "higher", p_value),
    ]


# fmt: off
PAIRED: list[Metric[Pair]] = [
    Metric("paired_n", "Cases in common", "count", "higher", lambda p: p.model.design.size),
    Metric("auc_difference", "AUC difference", "difference", "higher",
           lambda p: p.difference.estimate(),
           "One model's AUC less another's, on the cases that both score."),
    Metric("auc_difference_p", "Difference p", "p", "higher", lambda p: p.difference.p_value()),
]

# Computed on a stratum's difference from the others, and the number of such comparisons.
BETWEEN_STRATA: list[Metric[tuple[Difference, int]]] = [
    Metric("auc_gap", "AUC gap", "difference", "higher", lambda gap: gap[0].estimate()),
    Metric("auc_gap_p", "AUC gap p", "p", "higher",
           lambda gap: min(gap[0].p_value() * gap[1], 1.0)),
]

SCORE_SHIFT = _shift_metrics(
    "psi",
    "Population stability index: the sum over bins of (share − baseline share) × ln(share / "
    "baseline share), for the score or grade. Chance alone passes the chance level one time in 20.",
)
FEATURE_SHIFT = _shift_metrics("csi", "Characteristic stability index: the same sum for a feature.")

EVIDENCE: list[Metric[Callable[[], Floats]]] = [
    Metric("information_value", "IV", "real", "higher", lambda parts: float(parts().sum()),
           "Information value: the sum over a feature’s bins of (share of negatives − share of "
           "positives) × WoE, where WoE = ln(share of negatives / share of positives)."),
]

DECLINE: list[Metric[Decline]] = [
    Metric("gini_drop", "Gini drop", "difference", "lower", lambda d: d.drop.estimate().rescaled(2),
           "The baseline’s Gini less this sample’s."),
    Metric("gini_drop_p", "Drop p", "p", "higher", lambda d: ranking.drop_p(d.drop),
           "One-sided test of a drop, allowing for the noise in both samples."),
    Metric("initial_auc_p", "Initial AUC p", "p", "higher",
           lambda d: ranking.drop_p(d.ecb_drop),
           "The ECB’s test of current against initial AUC. It takes the initial one as exact, and "
           "is on the grades where there is a master scale."),
]

UNGRADED_DECLINE: list[Metric[Decline]] = [
    Metric("ungraded_auc_p", "Initial AUC p, on the PDs", "p", "higher",
           lambda d: ranking.drop_p(d.drop_from_constant)),
]

# Computed on the size of each grade in the baseline, and then now.
CONCENTRATION_CHANGE: list[Metric[tuple[Floats, Floats]]] = [
    Metric("concentration_p", "Concentration p", "p", "higher",
           lambda sizes: backtest.concentration_p(*sizes)),
]
# fmt: on
