"""The estimators for censored times, against a worked example and against brute force."""

import numpy as np
import pytest
from helpers import printed
from pytest import approx

from reportgen.stats.concordance import concordance
from reportgen.stats.design import Design
from reportgen.stats.estimate import Undefined
from reportgen.stats.life_table import DEFAULT, OPEN, REPAID, LifeTable
from reportgen.stats.survival import Horizon

seeded = pytest.mark.parametrize("seed", range(4))
TIME = np.array([1.0, 2, 2, 2, 3, 3, 4, 4, 5, 6])
ENDING = np.array([{"D": DEFAULT, "R": REPAID, "O": OPEN}[each] for each in "DDRORDODOD"])
PDS = np.array([0.6, 0.3, 0.2, 0.1, 0.4, 0.5, 0.3, 0.2, 0.1, 0.4])


def random_loans(seed, rows=150):
    """The times are whole for an even seed, and the scores are tied for the first two."""
    random = np.random.default_rng(seed)
    time = random.exponential(8, rows).round(4 * (seed % 2))
    score = random.random(rows).round(1 if seed < 2 else 8)
    return time, random.integers(0, 3, rows), score, random.uniform(0.5, 3, rows)


def test_the_standard_errors_of_the_worked_example():
    table = LifeTable.of(TIME, ENDING, Design(10))
    assert Horizon(table.without_repayment(), 4).variance ** 0.5 == printed(0.188193, 6)
    assert Horizon(table, 4).variance ** 0.5 == printed(0.164767, 6)
    assert np.linalg.norm(concordance(table, PDS).influence) == printed(0.1259, 4)


@seeded
def test_the_concordance_is_that_of_every_pair(seed):
    time, ending, score, weight = random_loans(seed)
    default = ending == DEFAULT
    outlasts = (time > time[:, None]) | ((time == time[:, None]) & ~default)
    pairs = default[:, None] & outlasts
    wins = pairs * (np.sign(score[:, None] - score) + 1) / 2
    total = weight @ pairs @ weight
    expected = weight @ wins @ weight / total
    residual = wins - expected * pairs
    found = concordance(LifeTable.of(time, ending, Design(len(time), weight, True)), score)
    assert found.value == approx(expected, abs=1e-12)
    assert found.influence == approx((residual + residual.T) @ weight / total, abs=1e-12)


@pytest.mark.parametrize(("ending", "reason"), [(OPEN, "no_positives"), (DEFAULT, "no_pairs")])
def test_a_concordance_needs_a_pair(ending, reason):
    with pytest.raises(Undefined, match=reason):
        concordance(LifeTable.of(np.ones(3), np.full(3, ending), Design(3)), np.arange(3.0))


@seeded
def test_the_weights_add_up_to_the_loans_and_to_their_default_rate(seed):
    time, ending, _, weight = random_loans(seed)
    at = Horizon(LifeTable.of(time, ending, Design(len(time), weight, True)), 10)
    assert weight @ at.weights == approx(weight.sum())
    assert (weight * at.weights) @ at.has_defaulted / weight.sum() == approx(at.rate)


@seeded
def test_the_variances_are_those_of_nudging_each_weight(seed):
    time, ending, score, weight = random_loans(seed, rows=60)

    def horizon(weights):
        return Horizon(LifeTable.of(time, ending, Design(60, weights, True)), 7)

    at, nudged = horizon(weight), [horizon(weight + 1e-7 * each) for each in np.eye(60)]
    on_rate = np.array([each.rate - at.rate for each in nudged]) / 1e-7
    on_brier = np.array([each.brier(score).value - at.brier(score).value for each in nudged]) / 1e-7
    assert at.variance == approx(at.table.design.variance(on_rate), rel=1e-5)
    assert at.brier(score).influence == approx(on_brier, abs=1e-7)
