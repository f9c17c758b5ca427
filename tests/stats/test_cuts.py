import numpy as np
import pandas as pd
import pytest
from helpers import loans, tally_of
from pytest import approx
from sklearn.metrics import precision_recall_curve, roc_curve

from reportgen.stats import cuts
from reportgen.stats.distribution import median, round_grid


def band_sizes(score, count):
    counts = tally_of(np.zeros(len(score)), score)
    return np.diff(counts.flagged[cuts.bands(counts, count)]).tolist()


@pytest.mark.parametrize("rows", [10, 11, 667, 3333, 5000])
@pytest.mark.parametrize("count", [3, 5, 10])
def test_bands_of_distinct_scores_are_those_of_qcut(rows, count):
    expected = pd.qcut(np.arange(rows), count).value_counts().tolist()
    assert band_sizes(np.arange(rows), count) == expected


def test_equal_scores_share_a_band():
    assert band_sizes([0] * 8 + [1, 2], 10) == [1, 1, 8]
    assert band_sizes([0.2] * 4, 10) == [4]


def test_a_large_tie_does_not_swallow_the_top_band():
    assert band_sizes([*range(1, 10), *[0] * 91], 10) == [9, 91]


@pytest.mark.parametrize("seed", range(5))
def test_rules_against_scikit_learns_curves(seed):
    rows = loans(seed)
    counts, m, n = tally_of(rows.y, rows.s), rows.y.sum(), (1 - rows.y).sum()
    fpr, tpr, _ = roc_curve(rows.y, rows.s, drop_intermediate=False)
    for prices in ((1, 1), (5, 1)):
        cost = prices[0] * m * (1 - tpr) + prices[1] * n * fpr
        assert cost[cuts.min_cost(counts, *prices)] == approx(cost.min())
    assert (tpr - fpr)[cuts.max_ks(counts)] == approx((tpr - fpr).max())
    precision, recall, _ = precision_recall_curve(rows.y, rows.s)
    f1 = (2 * precision * recall / (precision + recall + 1e-300))[::-1]
    assert f1[cuts.max_f1(counts)] == approx(f1.max())
    cut, flagged = cuts.flagging_at_most(counts, 0.2), (m * tpr + n * fpr) / (m + n)
    assert flagged[cut] <= 0.2 + 1e-12 < flagged[cut + 1]
    cut = cuts.catching_at_least(counts, 0.9)
    assert tpr[cut - 1] < 0.9 <= tpr[cut]


@pytest.mark.parametrize("inclusive", [True, False])
def test_a_cuts_threshold_gives_that_cut_back(inclusive):
    scores = np.array([0.9, 0.30000000000000004, 0.3, 0])
    thresholds = np.array([cuts.threshold_for(scores, cut, inclusive) for cut in range(5)])
    assert cuts.at_thresholds(scores, thresholds, inclusive).tolist() == [0, 1, 2, 3, 4]


def test_curves_are_thinned_but_keep_their_ends():
    rows = loans(0, rows=20_000, digits=12)
    counts = tally_of(rows.y, rows.s)
    kept = cuts.for_drawing(counts)
    assert len(kept) < 300
    assert (kept[0], kept[-1]) == (0, len(counts.scores))


def test_grids_hit_the_numbers_that_people_type():
    assert round_grid(0, 0.5, 5).tolist() == [0, 0.1, 0.2, 0.3, 0.4, 0.5]
    assert round_grid(312, 848, 6).tolist() == [300, 400, 500, 600, 700, 800, 900]


@pytest.mark.parametrize("weights", [[1, 1, 1, 1], [3, 1, 1, 1], [1, 2, 1, 3]])
def test_weighted_median_is_that_of_the_repeated_values(weights):
    values = np.array([4.0, 1, 9, 2])
    assert median(values, np.array(weights, float)) == np.median(values.repeat(weights))
