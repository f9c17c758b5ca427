"""The search for weak segments, on arrays."""

import numpy as np
import pytest
from helpers import printed
from pytest import approx
from scipy import stats
from scipy.special import expit

from reportgen.stats.design import Design
from reportgen.stats.estimate import Undefined
from reportgen.stats.weak_segments.cases import Cases, halves
from reportgen.stats.weak_segments.conditions import Feature, meets, roundest
from reportgen.stats.weak_segments.confirmation import RankingTest, level_p, share_left
from reportgen.stats.weak_segments.search import search

ROWS = 30_000
EVERY_ROW = np.arange(ROWS)
RANDOM = np.random.default_rng(1)
A, B, C, D = RANDOM.standard_normal((4, ROWS))
KIND, GAP, LUCK = RANDOM.integers(0, 8, ROWS), RANDOM.random(ROWS) < 0.08, RANDOM.random(ROWS)
FEATURES = [
    *map(Feature, (A, B, C)),
    Feature(np.where(GAP, np.nan, D), GAP - 1),
    Feature(None, KIND),
]
LOG_ODDS = 0.8 * A + 0.4 * B - 2.6
PDS = expit(LOG_ODDS)


def found(true, features=FEATURES, make=Cases.with_pds):
    return search(make(EVERY_ROW, true > LUCK, PDS, Design(ROWS)), features).segments


def overlap(segment, pocket, features=FEATURES):
    inside = meets(segment.rule, features, EVERY_ROW)
    return (inside & pocket).sum() / (inside | pocket).sum()


@pytest.mark.parametrize(("defaults", "p"), [(35, 0.00110318), (32, 0.00666493)])
def test_the_worked_level(defaults, p):
    outcome = np.arange(400) < defaults
    assert level_p(outcome, np.full(400, 0.05), Design(400), 1) == printed(p, 8)


def test_a_low_level_takes_the_lower_tail():
    p = level_p(np.arange(400) < 8, np.full(400, 0.05), Design(400), -1)
    assert p == approx(stats.binom.cdf(8, 400, 0.05))


def test_twelve_copies_of_each_borrower_are_no_more_evidence():
    rows = np.arange(400).repeat(12)
    p = level_p(rows < 35, np.full(4800, 0.05), Design(4800).with_borrowers(rows), 1)
    assert p == approx(0.00110318, rel=0.02)


def test_the_worked_ranking():
    outcome, q = np.arange(6) < 3, np.array([0.02, 0.05, 0.1] * 2)
    test = RankingTest.of(outcome, q, Design(6, np.array([14.0, 15, 16, 286, 285, 284])))
    worked = [-0.134793, -16.167703, 14.002701, -4.320584, -0.154613]
    assert [test.shift, test.score, test.information, test.z, test.slope] == printed(worked, 6)


def test_the_share_left_is_that_of_a_weighted_regression():
    cases, inside = Cases.with_pds(EVERY_ROW, LUCK < PDS, PDS, Design(ROWS)), A > 1
    weights = cases.expected * (1 - cases.expected)
    line = np.polyfit(LOG_ODDS, inside * 1.0, 1, w=np.sqrt(weights))
    left = weights @ (inside - np.polyval(line, LOG_ODDS)) ** 2 / weights[inside].sum()
    assert share_left(inside, cases) == approx(left, rel=1e-3)


POCKETS = {
    "two ranges": ((B > 0.5) & (C < -0.6), 2, 2),
    "one range": (C > 1.3, 2, 1),
    "the main input's worst quarter": (A > 0.67, 2, 1),
    "a level": (KIND == 3, 2, 1),
    "two levels": ((KIND == 1) | (KIND == 6), 2, 1),
    "missing values": (GAP, 2, 1),
    "a level and a range": ((KIND == 3) & (C > 0), 2.5, 2),
    "a band": (abs(C - 0.2) < 0.2, 2, 1),
    "PDs too high": (C < -0.7, 0.4, 1),
    "a tail": (C < -2.3, 4, 1),
}


@pytest.mark.parametrize(("pocket", "factor", "conditions"), POCKETS.values(), ids=POCKETS)
def test_a_pocket_is_found_once_with_no_needless_condition(pocket, factor, conditions):
    (segment,) = found(np.where(pocket, factor, 1) * PDS)
    assert (segment.kind, segment.side) == ("level", np.sign(factor - 1))
    assert len(segment.rule) == conditions
    assert overlap(segment, pocket) > 0.7


@pytest.mark.parametrize("make", [Cases.with_pds, Cases.with_scores])
def test_two_pockets_of_two_kinds(make):
    true = np.where(KIND == 3, PDS.mean(), np.where(C > 1.2, 2, 1) * PDS)
    level, ranking = sorted(found(true, make=make), key=lambda each: each.kind)
    assert (level.kind, ranking.kind) == ("level", "ranking")
    assert min(overlap(level, C > 1.2), overlap(ranking, KIND == 3)) > 0.7


@pytest.mark.parametrize(
    "true",
    [PDS, 2 * PDS, expit(0.6 * LOG_ODDS - 0.3), expit(1.4 * LOG_ODDS), expit(-5 - LOG_ODDS)],
    ids=["sound", "too low", "too steep", "too flat", "reversed"],
)
def test_an_error_of_the_whole_sample_is_blamed_on_no_segment(true):
    assert found(true) == []


def test_a_score_may_have_any_shape():
    assert found(0.02 + 0.5 * expit(4 * LOG_ODDS + 6), make=Cases.with_scores) == []


@pytest.mark.slow
def test_a_pair_that_neither_feature_shows_alone_is_found_among_200():
    features = [*FEATURES, *map(Feature, np.random.default_rng(2).standard_normal((195, ROWS)))]
    product = C * features[150].numbers
    segments = found(PDS * np.where(product > 0, 1.5, 0.5), features)
    assert [each.feature for each in segments[0].rule] == [2, 150]


def test_a_borrower_stays_in_one_half():
    design = Design(ROWS).with_borrowers(EVERY_ROW // 6)
    first, second = halves(Cases.with_pds(EVERY_ROW, LUCK < PDS, PDS, design), FEATURES)
    assert not set(first.rows // 6) & set(second.rows // 6)
    assert sorted([*first.rows, *second.rows]) == EVERY_ROW.tolist()
    assert len(first.rows) == approx(ROWS / 2, rel=0.05)


def test_cases_that_are_alike_are_shared_between_the_halves():
    design = Design(2, np.array([9000.0, 1000]))
    cases = Cases.with_pds(np.zeros(2, int), np.array([False, True]), np.full(2, 0.1), design)
    first, second = (each.design.class_sizes(each.outcome) for each in halves(cases, []))
    assert (first + second).tolist() == [9000, 1000]
    assert first == approx([4500, 500], rel=0.1)


def test_too_few_defaults_are_not_searched():
    with pytest.raises(Undefined):
        found(np.full(ROWS, 20 / ROWS))


def test_the_roundest_number_lies_in_its_range():
    low = A[:500] * 10.0 ** KIND[:500]
    high = low + abs(low) * LUCK[:500]
    assert ((low <= roundest(low, high)) & (roundest(low, high) < high)).all()
