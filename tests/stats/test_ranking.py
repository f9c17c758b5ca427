import numpy as np
import pytest
from helpers import loans, tally_of
from pytest import approx
from scipy.stats import ks_2samp, norm
from sklearn.metrics import average_precision_score, roc_auc_score

from reportgen.stats import ranking
from reportgen.stats.design import Design
from reportgen.stats.estimate import Undefined
from reportgen.stats.influence import gaps_from_the_rest, paired_difference
from reportgen.stats.tally import tally


def graded(goods, bads):
    return tally_of([0] * 5 + [1] * 5, [1, 2, 3, 4, 5] * 2, goods + bads)


def placements(outcome, score):
    """DeLong's V and W, from the matrix of all pairs."""
    pairs = (np.sign(np.subtract.outer(score[outcome == 1], score[outcome == 0])) + 1) / 2
    return pairs.mean(axis=1), pairs.mean(axis=0)


def test_delong_variance_published_by_proc():
    area, variance = ranking.auc_and_variance(graded([37, 20, 3, 8, 4], [2, 12, 1, 8, 18]))
    assert area == approx(0.8236788618, abs=1e-10)
    assert variance == approx(0.00146991470882363, rel=1e-12)


def test_auc_with_ties_from_hanley_and_mcneil():
    area, variance = ranking.auc_and_variance(graded([33, 6, 6, 11, 2], [3, 2, 2, 11, 33]))
    assert area == approx(2642 / (58 * 51))
    assert variance**0.5 == approx(0.0307244, abs=5e-8)


@pytest.mark.parametrize("digits", [1, 2, 12])
@pytest.mark.parametrize("seed", range(4))
def test_against_scikit_learn_and_scipy(seed, digits):
    rows = loans(seed, digits=digits)
    counts = tally_of(rows.y, rows.s)
    assert ranking.auc(counts).value == approx(roc_auc_score(rows.y, rows.s), abs=1e-12)
    assert ranking.average_precision(counts) == approx(average_precision_score(rows.y, rows.s))
    assert ranking.ks(counts).value == approx(ks_2samp(rows.s[rows.y == 1], rows.s[rows.y == 0])[0])
    for limit in (0.1, 0.2):
        expected = roc_auc_score(rows.y, rows.s, max_fpr=limit)
        assert ranking.standardised_partial_auc(counts, limit) == approx(expected, abs=1e-12)


@pytest.mark.parametrize("seed", range(3))
def test_paired_test_against_the_matrix_of_pairs(seed):
    rows = loans(seed, rows=200)
    y, first, second = rows.y.to_numpy(), rows.s.to_numpy(), rows.a.round(1).to_numpy()
    (v1, w1), (v2, w2) = placements(y, first), placements(y, second)
    variance = np.var(v1 - v2, ddof=1) / len(v1) + np.var(w1 - w2, ddof=1) / len(w1)
    design = Design(len(y))
    areas = [ranking.linearised_auc(tally(y == 1, s, design, True)) for s in (first, second)]
    difference = paired_difference(*areas, design)
    assert difference.variance == approx(variance)
    assert difference.p_value() == approx(2 * norm.sf(abs(v1.mean() - v2.mean()) / variance**0.5))
    assert paired_difference(areas[0], areas[0], design).p_value() == 1


def test_weighted_and_clustered_variance_against_the_matrix_of_pairs():
    rows = loans(5, rows=150)
    y, s, w = rows.y.to_numpy() == 1, rows.s.to_numpy(), rows.w.to_numpy() + 0.5
    cluster = np.arange(150) // 3
    pairs = (np.sign(np.subtract.outer(s[y], s[~y])) + 1) / 2
    v, u = pairs @ w[~y] / w[~y].sum(), w[y] @ pairs / w[y].sum()
    area = w[y] @ v / w[y].sum()
    shares = np.empty(150)
    shares[y], shares[~y] = w[y] * (v - area) / w[y].sum(), w[~y] * (u - area) / w[~y].sum()
    expected = 50 / 49 * (np.bincount(cluster, shares) ** 2).sum()
    found = ranking.auc_and_variance(tally_of(y, s, w, sampled=True, cluster=cluster))
    assert found == approx((area, expected))


def test_ks_margin_is_that_of_two_binomial_shares():
    found = ranking.ks(tally_of([1, 1, 0, 0], [1, 0, 1, 0], [30, 10, 20, 60]))
    margin = 1.959964 * (0.75 * 0.25 / 40 + 0.25 * 0.75 / 80) ** 0.5
    assert [found.value, found.low, found.high] == approx([0.5, 0.5 - margin, 0.5 + margin])


def test_all_scores_tied():
    counts = tally_of([1, 1, 0, 0], [0.5] * 4)
    assert (ranking.auc(counts).value, ranking.ks(counts).value) == (0.5, 0)
    assert ranking.average_precision(tally_of([1, 0, 0, 0], [0.3] * 4)) == 0.25


def test_scores_one_float_apart_do_not_tie():
    assert ranking.auc(tally_of([0, 1], [0.3, 0.30000000000000004])).value == 1


def test_zero_and_negative_zero_tie():
    assert ranking.auc(tally_of([0, 1], [-0.0, 0.0])).value == 0.5


@pytest.mark.parametrize(
    ("outcome", "reason"),
    [([0, 0, 1, 1], "no_variation"), ([0, 1, 0, 0], "too_few_independent_cases")],
)
def test_no_interval_is_better_than_an_empty_one(outcome, reason):
    found = ranking.auc(tally_of(outcome, [0.1, 0.2, 0.3, 0.4]))
    assert found.low is None
    assert reason in found.reason


def test_pairs_past_32_bits():
    outcome = np.tile(np.array([0, 1], np.int8), 50_000)
    # The k-th positive outranks k negatives: 50,000 * 50,001 / 2 of 50,000 squared pairs.
    assert ranking.auc(tally_of(outcome, np.arange(100_000))).value == approx(0.50001, abs=1e-12)


def test_one_class_is_undefined():
    with pytest.raises(Undefined, match="no_positives"):
        ranking.auc(tally_of([0, 0, 0], [0.1, 0.2, 0.3]))


def test_gaps_from_the_rest_by_hand():
    values, variances = np.array([0.6, 0.7, 0.8]), np.array([0.01, 0.02, 0.04])
    first = gaps_from_the_rest(values, variances, np.array([5.0, 1, 3]))[0]
    assert (first.value, first.variance) == approx((0.6 - 0.775, 0.01 + 0.02 / 16 + 0.04 * 9 / 16))
