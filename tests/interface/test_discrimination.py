import numpy as np
import pytest
from helpers import loans, refusal
from pytest import approx
from scipy.stats import ks_2samp
from sklearn.metrics import average_precision_score, roc_auc_score, roc_curve

from reportgen import discrimination


def test_against_other_libraries():
    rows = loans(0)
    found = discrimination(rows.y, rows.a)
    assert found.auc == approx(roc_auc_score(rows.y, rows.a))
    assert found.gini == approx(2 * roc_auc_score(rows.y, rows.a) - 1)
    assert found.ks == approx(ks_2samp(rows.a[rows.y == 1], rows.a[rows.y == 0])[0])
    assert found.average_precision == approx(average_precision_score(rows.y, rows.a))


def test_the_interval_published_by_proc():
    counts = [37, 20, 3, 8, 4, 2, 12, 1, 8, 18]
    found = discrimination([False] * 5 + [True] * 5, [1, 2, 3, 4, 5] * 2, counts)
    margin = 1.959964 * 0.00146991470882363**0.5
    assert found.auc_interval == approx((0.82367886 - margin, 0.82367886 + margin))


def test_sampling_weights_are_no_sample_size():
    rows = loans(0)
    fractional = discrimination(rows.y, rows.s, rows.w / 7)
    declared = discrimination(rows.y, rows.s, rows.w * 100, weight_kind="sampling")
    assert fractional.auc == approx(roc_auc_score(rows.y, rows.s, sample_weight=rows.w))
    assert fractional.auc_interval == approx(declared.auc_interval)


@pytest.mark.parametrize("outcome", [[0, 0], []])
def test_one_class_is_undefined(outcome):
    found = discrimination(outcome, outcome)
    assert (found.auc, found.ks, found.note) == (None, None, "no positives")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((["good", "bad"], [1, 2]), "Mark the positives with 1 or True"),
        (([1, 2], [1, 2]), "outcome at position 1 is neither 0 nor 1"),
        (([0, None], [1, 2]), "outcome at position 1 is missing"),
        (([0, 1], [1, np.nan]), "score at position 1 is missing or infinite"),
        (([0, 1], [1, 2, 3]), "one value for each case"),
        (([0, 1], [[1, 2], [3, 4]]), "one value for each case"),
        (([0, 1], [1, 2], [1, -1]), "weight at position 1 is negative"),
    ],
)
def test_bad_arrays(arguments, message):
    assert message in refusal(discrimination, *arguments)


@pytest.mark.parametrize(
    ("rows", "share", "digits"), [(40, 0.5, 1), (40, 0.9, 9), (600_000, 0.3, 5)]
)
@pytest.mark.parametrize("seed", range(2))
def test_the_shorter_tally_agrees_with_scikit_learn_and_the_full_one(rows, share, digits, seed):
    random = np.random.default_rng(seed)
    outcome = np.arange(rows) < share * rows
    score = (random.normal(size=rows) + outcome * (1 - 2 * seed)).round(digits)
    found = discrimination(outcome, score)
    false, true, _ = roc_curve(outcome, score)
    expected = (
        roc_auc_score(outcome, score),
        abs(true - false).max(),
        average_precision_score(outcome, score),
    )
    assert (found.auc, found.ks, found.average_precision) == approx(expected, abs=1e-12)
    weighted = discrimination(outcome, score, np.ones(rows))
    assert found.auc_interval == approx(weighted.auc_interval, abs=1e-12)
