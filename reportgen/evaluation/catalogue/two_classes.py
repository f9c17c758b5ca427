"""Metrics of a sample, of a ranking, and of the decisions at a threshold."""

from dataclasses import replace

from reportgen.evaluation.catalogue.metric import Metric
from reportgen.evaluation.subjects import Decision, Ranking, Subject
from reportgen.stats import confusion as table
from reportgen.stats import cuts, ranking
from reportgen.stats.confusion import confusion
from reportgen.stats.estimate import Estimate, Undefined


def auc(subject: Subject) -> Estimate:
    if isinstance(subject, Ranking):
        return ranking.auc_with_interval(subject.tally, *subject.auc_and_variance)
    return ranking.with_interval(*subject.auc_and_variance)


def _top_band_lift(subject: Ranking) -> Estimate:
    if len(subject.band_cuts) == 2 < len(cuts.bands(subject.tally, subject.config.bands)):
        raise Undefined("withheld: too few cases for two bands")
    return table.lift(confusion(subject.tally, int(subject.band_cuts[1])))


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
    Metric("n", "Cases", "count", "higher", lambda s: s.design.size),
]

BORROWERS: list[Metric[Subject]] = [
    Metric("borrowers", "Borrowers", "count", "higher", lambda s: s.design.borrowers),
]

IMMATURE: list[Metric[float]] = [
    Metric("immature", "Immature", "count", "lower", float,
           "Cases whose outcome has not had its time. They count for stability alone."),
]

POPULATION: list[Metric[Subject]] = [
    Metric("weighted_n", "Weighted cases", "count", "higher",
           lambda s: float(s.design.weights.sum())),
]

RANKING: list[Metric[Ranking]] = [
    Metric("positives", "Positives", "count", "higher", lambda r: float(r.class_sizes[1])),
    Metric("positive_rate", "Positive rate", "percent", "lower",
           lambda r: table.positive_rate(confusion(r.tally, 0)),
           "Positives over all cases. It is also the error rate of flagging nobody."),
    Metric("auc", "AUC", "index", "higher", auc,
           "The area under the ROC curve: the chance that a positive is ranked riskier than a "
           "negative, a tie counting half. Chance gives 0.5. It is not an accuracy."),
    Metric("gini", "Gini", "index", "higher", lambda r: auc(r).rescaled(2, -1),
           "2 × AUC − 1: 0 for a random ranking, 1 for a perfect one, below 0 for a reversed one."),
    Metric("ks", "KS", "percent", "higher", lambda r: ranking.ks(r.tally),
           "The widest gap between the shares of positives and of negatives flagged, over every "
           "cutoff, whichever share is the larger."),
    Metric("average_precision", "Average precision", "index", "higher",
           lambda r: ranking.average_precision(r.tally),
           "The precision at each positive's score, averaged. Chance gives the positive rate."),
    Metric("top_band_lift", "Top-band lift", "ratio", "higher", _top_band_lift,
           "The positive rate in the riskiest band over the rate in the whole sample."),
    *_partial_aucs(10),
    *_partial_aucs(20),
]

ROUNDED: list[Metric[Ranking]] = [
    Metric("auc_rounding_bound", "Rounding bound", "real", "lower",
           lambda r: ranking.most_moved_by_ties(r.tally),
           "The most by which rounding the scores can have moved the AUC: half the share of "
           "positive-negative pairs that tie."),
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
    Metric("flag_rate", "Flag rate", "percent", "lower", lambda d: table.flag_rate(d.table),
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

# Computed on the rows that every model scores, or a model would save by scoring fewer.
COMMON_COSTS: list[Metric[Decision]] = [
    replace(metric, key=f"common_{metric.key}", definition="") for metric in COSTS
]

# fmt: on
