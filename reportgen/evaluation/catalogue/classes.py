"""Metrics for three classes or more."""

from reportgen.evaluation.catalogue.metric import Metric
from reportgen.evaluation.catalogue.two_classes import auc
from reportgen.evaluation.subjects import Classification, OneClass
from reportgen.stats import confusion as table
from reportgen.stats import multiclass, ranking
from reportgen.stats.estimate import Estimate


def _macro_auc(subject: Classification) -> Estimate:
    area = multiclass.macro_auc([each.tally for each in subject.against_the_rest])
    return ranking.with_interval(area.value, subject.design.variance(area.influence))


def _error_rate(subject: Classification) -> Estimate:
    wrong = subject.outcome != subject.predicted
    return table.positive_rate(subject.table(wrong, wrong))


# fmt: off
CLASSIFICATION: list[Metric[Classification]] = [
    Metric("error_rate", "Error rate", "percent", "lower", _error_rate,
           "The share of cases whose likeliest class is not their true one."),
    Metric("kappa", "Kappa", "index", "higher",
           lambda c: multiclass.kappa(c.outcome, c.predicted, len(c.class_sizes), c.design),
           "Cohen's kappa: agreement with the truth beyond chance, from 0 for none to 1 for all."),
    Metric("auc", "Hand-Till AUC", "index", "higher", auc,
           "The AUC of each class against each other class, averaged. Chance gives 0.5."),
    Metric("auc_macro", "Macro AUC", "index", "higher", _macro_auc,
           "The AUC of each class against all the rest, averaged."),
    Metric("log_loss", "Log loss", "real", "lower",
           lambda c: multiclass.log_loss(c.probability_of_truth, c.design),
           "The mean of −ln(probability given to the true class), floored at 1e-15."),
]

ONE_CLASS: list[Metric[OneClass]] = [
    Metric("positives", "Cases", "count", "higher", lambda o: float(o.whole.class_sizes[o.k])),
    Metric("sensitivity", "Sensitivity", "percent", "higher", lambda o: table.sensitivity(o.table),
           "The share of a class that is predicted to be that class."),
    Metric("specificity", "Specificity", "percent", "higher", lambda o: table.specificity(o.table),
           "The share of the other classes that is not predicted to be that class."),
    Metric("precision", "Precision", "percent", "higher", lambda o: table.precision(o.table),
           "The share of a class's predictions that are right."),
    Metric("auc", "AUC", "index", "higher", lambda o: ranking.auc(o.tally),
           "The chance that a case of the class gets a higher probability for it than another."),
]

# fmt: on
