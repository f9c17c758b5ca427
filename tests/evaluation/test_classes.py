import numpy as np
import pandas as pd
import pytest
from helpers import evaluate, figure, refusal, report_text, shapes, value
from pytest import approx
from scipy.special import softmax
from sklearn import metrics
from statsmodels.stats.inter_rater import cohens_kappa

from reportgen.sections.outline import compose

CLASSES = ["a", "b", "c"]
TARGET = {"column": "y", "classes": CLASSES}
SUPPLIED = {"type": "probability", "columns": {"c": "pc", "a": "pa", "b": "pb"}}


def scored(seed, rows=300):
    random = np.random.default_rng(seed)
    truth = random.choice(3, rows, p=[0.5, 0.3, 0.2])
    chances = softmax(1.5 * np.eye(3)[truth] + random.normal(size=(rows, 3)), axis=1)
    return pd.DataFrame(chances, columns=["pa", "pb", "pc"]).assign(y=np.array(CLASSES)[truth])


@pytest.mark.parametrize("seed", range(3))
def test_against_scikit_learn_and_statsmodels(seed):
    rows = scored(seed)
    results, chances = evaluate(rows, SUPPLIED, target=TARGET), rows[["pa", "pb", "pc"]].to_numpy()
    predicted = np.array(CLASSES)[chances.argmax(axis=1)]
    matrix = metrics.confusion_matrix(rows.y, predicted)
    assert shapes(results)[0].matrix == matrix.tolist()
    assert value(results, "error_rate") == approx(1 - metrics.accuracy_score(rows.y, predicted))
    assert value(results, "auc") == approx(
        metrics.roc_auc_score(rows.y, chances, multi_class="ovo")
    )
    assert value(results, "auc_macro") == approx(
        metrics.roc_auc_score(rows.y, chances, multi_class="ovr")
    )
    assert value(results, "log_loss") == approx(metrics.log_loss(rows.y, chances))
    kappa, expected = figure(results, "kappa"), cohens_kappa(matrix)
    assert [kappa.value, kappa.low, kappa.high] == approx(
        [expected.kappa, expected.kappa_low, expected.kappa_upp]
    )
    precision, recall, _, _ = metrics.precision_recall_fscore_support(rows.y, predicted)
    assert [value(results, "precision", label=label) for label in CLASSES] == approx(precision)
    assert [value(results, "sensitivity", label=label) for label in CLASSES] == approx(recall)
    assert value(results, "specificity", label="a") == approx(
        np.mean(predicted[rows.y != "a"] != "a")
    )


def test_hand_till_interval_against_a_bootstrap():
    rows = scored(0)
    resamples = (rows.sample(frac=1, replace=True, random_state=seed) for seed in range(300))
    areas = [
        metrics.roc_auc_score(r.y, r[["pa", "pb", "pc"]], multi_class="ovo") for r in resamples
    ]
    found = figure(evaluate(rows, SUPPLIED, target=TARGET), "auc")
    assert (found.high - found.value) / 1.96 == approx(np.std(areas), rel=0.1)


def test_the_report_has_no_two_class_section():
    results = evaluate(scored(0), SUPPLIED, target=TARGET)
    keys = [section.key for section in compose(results).sections]
    assert keys == ["data", "models", "classification", "findings", "appendix"]
    assert not {"Gini", "KS", "cutoff"} & set(report_text(results).split())


def test_a_class_absent_from_a_stratum():
    rows = scored(0).assign(g=lambda r: np.where((r.y != "c") & (r.index % 2 == 0), "two", "all"))
    results, where = (
        evaluate(rows, SUPPLIED, target=TARGET, strata=["g"]),
        {"by": "g", "group": "two"},
    )
    assert figure(results, "auc", **where).note == "a class has no cases"
    assert value(results, "sensitivity", label="c", **where) is None
    assert value(results, "error_rate", **where) > 0


def test_probabilities_must_add_up_and_cover_the_classes():
    assert "do not add up to 1" in refusal(
        evaluate, scored(0).assign(pc=0.9), SUPPLIED, target=TARGET
    )
    partial = {"type": "probability", "columns": {"a": "pa", "b": "pb"}}
    assert "one for each of 'a', 'b', 'c'" in refusal(evaluate, scored(0), partial, target=TARGET)


def test_two_class_settings_are_refused():
    message = refusal(evaluate, scored(0), SUPPLIED, target=TARGET, thresholds=[0.5])
    assert "thresholds: this applies to two classes only" in message
    logistic = {"type": "logistic", "features": ["pa"]}
    assert "type logistic does not predict this kind" in refusal(
        evaluate, scored(0), logistic, target=TARGET
    )
