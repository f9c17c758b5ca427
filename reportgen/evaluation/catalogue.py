"""Every metric: its key, name, format, definition and function.

An entry here is computed for each model, sample and stratum, exported, and put in the glossary.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from reportgen.evaluation.subjects import Classification, Decision, OneClass, Pair, Ranking, Subject
from reportgen.stats import confusion as table
from reportgen.stats import multiclass, ranking
from reportgen.stats.confusion import confusion
from reportgen.stats.estimate import Estimate, normal
from reportgen.stats.ranking import Difference

On = TypeVar("On", contravariant=True)
Format = Literal["count", "percent", "index", "ratio", "difference", "amount", "p"]


@dataclass(frozen=True)
class Metric(Generic[On]):
    key: str
    label: str
    format: Format
    better: Literal["higher", "lower"] | None
    compute: Callable[[On], Estimate | float]
    definition: str = ""  # left empty where the name says it all


def _auc(subject: Subject) -> Estimate:
    return normal(*subject.auc_and_variance, floor=0, ceiling=1)


def _macro_auc(subject: Classification) -> Estimate:
    area = multiclass.macro_auc([each.tally for each in subject.against_the_rest])
    return normal(area.value, subject.design.variance(area.influence), 0, 1)


def _error_rate(subject: Classification) -> Estimate:
    wrong = subject.outcome != subject.predicted
    return table.positive_rate(subject.table(wrong, wrong))


def _partial_aucs(percent: int) -> list[Metric[Ranking]]:
    return [
        Metric(
            f"partial_auc_{percent}", f"Partial AUC to {percent}%", "difference", "higher",
            lambda r: ranking.partial_auc(r.tally, percent / 100),
        ),
        Metric(
            f"partial_auc_{percent}_standardised", f"Partial AUC to {percent}%", "index", "higher",
            lambda r: ranking.standardised_partial_auc(r.tally, percent / 100),
            f"The area under the ROC curve up to a false positive rate of {percent}%, rescaled "
            "(McClish) so that chance is 0.5 and a perfect ranking 1.",
        ),
    ]  # fmt: skip


# fmt: off
SIZE: list[Metric[Subject]] = [
    Metric("n", "Cases", "count", None, lambda s: s.design.size),
]

POPULATION: list[Metric[Subject]] = [
    Metric("weighted_n", "Weighted cases", "count", None, lambda s: float(s.design.weights.sum())),
]

RANKING: list[Metric[Ranking]] = [
    Metric("positives", "Positives", "count", None, lambda r: float(r.class_sizes[1])),
    Metric("positive_rate", "Positive rate", "percent", None,
           lambda r: table.positive_rate(confusion(r.tally, 0)),
           "Positives over all cases. It is also the error rate of flagging nobody."),
    Metric("auc", "AUC", "index", "higher", _auc,
           "The area under the ROC curve: the chance that a positive is ranked riskier than a "
           "negative, a tie counting half. Chance gives 0.5. It is not an accuracy."),
    Metric("gini", "Gini", "index", "higher", lambda r: _auc(r).rescaled(2, -1),
           "2 × AUC − 1: 0 for a random ranking, 1 for a perfect one, below 0 for a reversed one."),
    Metric("ks", "KS", "percent", "higher", lambda r: ranking.ks(r.tally),
           "The widest gap between the shares of positives and of negatives flagged, over every "
           "cutoff, whichever share is the larger."),
    Metric("average_precision", "Average precision", "index", "higher",
           lambda r: ranking.average_precision(r.tally),
           "The precision at each positive's score, averaged. Chance gives the positive rate."),
    Metric("top_band_lift", "Top-band lift", "ratio", "higher",
           lambda r: table.lift(confusion(r.tally, int(r.band_cuts[1]))),
           "The positive rate in the riskiest band over the rate in the whole sample."),
    *_partial_aucs(10),
    *_partial_aucs(20),
]

AT_THRESHOLD: list[Metric[Decision]] = [
    Metric("tp", "TP", "count", "higher", lambda d: d.table.count(table.TP),
           "True positives: positives that are flagged."),
    Metric("fn", "FN", "count", "lower", lambda d: d.table.count(table.FN),
           "False negatives: positives that are missed."),
    Metric("fp", "FP", "count", "lower", lambda d: d.table.count(table.FP),
           "False positives: negatives that are flagged."),
    Metric("tn", "TN", "count", "higher", lambda d: d.table.count(table.TN),
           "True negatives: negatives that are passed."),
    Metric("flag_rate", "Flag rate", "percent", None, lambda d: table.flag_rate(d.table),
           "The share of all cases flagged."),
    Metric("sensitivity", "Sensitivity", "percent", "higher", lambda d: table.sensitivity(d.table),
           "TP / (TP + FN): the share of positives flagged. Also called recall, or gain."),
    Metric("specificity", "Specificity", "percent", "higher", lambda d: table.specificity(d.table),
           "TN / (TN + FP): the share of negatives passed."),
    Metric("false_positive_rate", "False positive rate", "percent", "lower",
           lambda d: table.false_positive_rate(d.table), "1 − specificity."),
    Metric("precision", "Precision", "percent", "higher", lambda d: table.precision(d.table),
           "TP / (TP + FP): the share of flagged cases that are positives."),
    Metric("f1", "F1", "index", "higher", lambda d: table.f1(d.table),
           "The harmonic mean of precision and sensitivity."),
    Metric("error_rate", "Error rate", "percent", "lower", lambda d: table.error_rate(d.table),
           "(FP + FN) over all cases."),
    Metric("accuracy", "Accuracy", "percent", "higher", lambda d: table.accuracy(d.table),
           "1 − error rate."),
]

COSTS: list[Metric[Decision]] = [
    Metric("cost", "Total cost", "amount", "lower",
           lambda d: d.table.count(d.prices[0] * table.FN + d.prices[1] * table.FP),
           "Each false negative and each false positive at its stated cost, summed."),
    Metric("cost_per_case", "Cost per case", "amount", "lower",
           lambda d: table.cost_per_case(d.table, *d.prices)),
]

CLASSIFICATION: list[Metric[Classification]] = [
    Metric("error_rate", "Error rate", "percent", "lower", _error_rate,
           "The share of cases whose likeliest class is not their true one."),
    Metric("kappa", "Kappa", "index", "higher",
           lambda c: multiclass.kappa(c.outcome, c.predicted, len(c.class_sizes), c.design),
           "Cohen's kappa: agreement with the truth beyond chance, from 0 for none to 1 for all."),
    Metric("auc", "Hand-Till AUC", "index", "higher", _auc,
           "The AUC of each class against each other class, averaged. Chance gives 0.5."),
    Metric("auc_macro", "Macro AUC", "index", "higher", _macro_auc,
           "The AUC of each class against all the rest, averaged."),
    Metric("log_loss", "Log loss", "index", "lower",
           lambda c: multiclass.log_loss(c.probability_of_truth, c.design),
           "The mean of −ln(probability given to the true class), floored at 1e-15."),
]

ONE_CLASS: list[Metric[OneClass]] = [
    Metric("positives", "Cases", "count", None, lambda o: float(o.whole.class_sizes[o.k])),
    Metric("sensitivity", "Sensitivity", "percent", "higher", lambda o: table.sensitivity(o.table),
           "The share of a class that is predicted to be that class."),
    Metric("specificity", "Specificity", "percent", "higher", lambda o: table.specificity(o.table),
           "The share of the other classes that is not predicted to be that class."),
    Metric("precision", "Precision", "percent", "higher", lambda o: table.precision(o.table),
           "The share of a class's predictions that are right."),
    Metric("auc", "AUC", "index", "higher", lambda o: ranking.auc(o.tally),
           "The chance that a case of the class gets a higher probability for it than another."),
]

PAIRED: list[Metric[Pair]] = [
    Metric("paired_n", "Cases in common", "count", None, lambda p: p.model.design.size),
    Metric("auc_difference", "AUC difference", "difference", "higher",
           lambda p: p.difference.estimate(),
           "One model's AUC less another's, on the cases that both score."),
    Metric("auc_difference_p", "p", "p", None, lambda p: p.difference.p_value()),
]

# Computed on a stratum's difference from the others, and the number of such comparisons.
BETWEEN_STRATA: list[Metric[tuple[Difference, int]]] = [
    Metric("auc_gap", "AUC gap", "difference", "higher", lambda gap: gap[0].estimate()),
    Metric("auc_gap_p", "p", "p", None, lambda gap: min(gap[0].p_value() * gap[1], 1.0)),
]
# fmt: on

_TWO_CLASSES: list[list[Metric[Any]]] = [SIZE, POPULATION, RANKING, AT_THRESHOLD, COSTS]
_K_CLASSES: list[list[Metric[Any]]] = [SIZE, POPULATION, CLASSIFICATION, ONE_CLASS]


def metrics_for(two_classes: bool) -> list[Metric[Any]]:
    families = _TWO_CLASSES if two_classes else _K_CLASSES
    return [metric for family in [*families, PAIRED, BETWEEN_STRATA] for metric in family]
