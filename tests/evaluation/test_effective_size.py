"""Repeated borrowers and sampling weights shrink a test's sample, and never remove the test."""

import numpy as np
import pandas as pd
import pytest
from helpers import (
    PROBABILITY,
    assert_same_figures,
    evaluate,
    figure,
    page_one,
    report_text,
    sound_book,
    value,
)
from pytest import approx
from scipy import stats

from reportgen.stats import backtest, calibration, cuts
from reportgen.stats.calibration import PdGroups
from reportgen.stats.design import Design
from reportgen.stats.forecast import Forecast
from reportgen.stats.tally import tally

TESTS = [
    *("jeffreys_p", "binomial_p", "z_test_p", "hosmer_lemeshow_p", "spiegelhalter_p"),
    "calibration_joint_p",
]
BOOK = sound_book(0, 600)
BY_ID = {"columns": {"id": "id"}}


def test_a_year_in_which_nobody_repeats_gets_the_plain_tests():
    rows = pd.concat([BOOK.assign(year=2024), sound_book(1, 597).assign(year=2025)])
    terms = {"terms": {"cases": "obligors"}}
    results = evaluate(rows, columns={"id": "id", "date": "year"}, report=terms)
    defaults, found = BOOK.y.sum(), figure(results, "jeffreys_p", by="year", group="2024")
    expected = stats.beta.cdf(BOOK.s.mean(), defaults + 0.5, 600 - defaults + 0.5)
    assert (found.value, found.note) == (approx(expected), "")
    assert "1,197 observations of 600 obligors" in page_one(results)
    assert "1,197 obligors" not in report_text(results)


def test_the_config_can_name_both_the_rows_and_the_borrowers():
    terms = {"terms": {"cases": "loans", "borrowers": "households"}}
    results = evaluate(BOOK.assign(id=BOOK.id // 2), **BY_ID, report=terms)
    assert "600 loans of 300 households" in page_one(results)


def test_one_repeat_hardly_moves_any_test():
    rows = BOOK.assign(s=BOOK.s / 1.5)
    plain, repeated = (evaluate(rows.assign(id=ids), **BY_ID) for ids in (rows.id, rows.id.clip(1)))
    for key in TESTS:
        assert value(repeated, key) == approx(value(plain, key), abs=0.02), key
    assert figure(repeated, "jeffreys_p").note == "tested at the effective size"
    assert "are tested at an effective sample size of" in report_text(repeated)


def test_copying_each_row_adds_no_evidence():
    rows = BOOK.assign(s=BOOK.s / 1.2)
    once, copied = evaluate(rows), evaluate(pd.concat([rows] * 4), **BY_ID)
    assert value(copied, "effective_n") == approx(599)  # 600, less one for Bessel's correction
    for key in ("jeffreys_p", "binomial_p", "spiegelhalter_p"):
        assert value(copied, key) == approx(value(once, key), rel=0.02), key


@pytest.mark.parametrize("kind", ["grouped", "frequency"])
def test_rows_that_stand_for_several_cases_cluster_like_the_rows_repeated(kind):
    rows = BOOK[:200].assign(n=12, d=BOOK.y * 12)
    config = {"target": {"positives": "d", "total": "n"}, "columns": {"id": "id"}}
    if kind == "frequency":
        config = {"columns": {"id": "id", "weight": {"column": "n", "kind": "frequency"}}}
    repeated = evaluate(rows.loc[rows.index.repeat(12)], **BY_ID)
    assert_same_figures(evaluate(rows, **config), repeated)
    assert value(repeated, "borrowers") == 200


def test_a_grade_is_tested_under_sampling_weights():
    rows = sound_book(2, 20_000).query("y == 1 or id % 10 == 0").assign(w=lambda r: 10 - 9 * r.y)
    results = evaluate(
        rows.assign(s=rows.s / 2),
        PROBABILITY | {"master_scale": {"A": 0.02, "B": 1}},
        columns={"weight": {"column": "w", "kind": "sampling"}},
        checks=[{"metric": "jeffreys_p", "by": "grade", "red": 0.001}],
    )
    assert [judged.status for judged in results.checks] == ["red", "red"]


def sampled_or_clustered(kind, random):
    pds = 1 / (1 + np.exp(3.3 - random.normal(size=2000)))
    outcome = random.random(2000) < pds
    if kind == "sampled":
        kept = outcome | (random.random(2000) < 0.2)
        weight = np.where(outcome, 1.0, 5.0)[kept]
        return tally(outcome[kept], pds[kept], Design(kept.sum(), weight, sampled=True))
    rows = np.arange(2000).repeat(random.integers(1, 7, 2000))
    return tally(outcome[rows], pds[rows], Design(len(rows), cluster=rows))


@pytest.mark.parametrize("kind", ["sampled", "clustered"])
def test_right_pds_are_rejected_about_one_time_in_twenty(kind):
    random, rejected = np.random.default_rng(0), []
    for _ in range(400):
        counted = sampled_or_clustered(kind, random)
        forecast = Forecast(counted, counted.scores)
        groups = PdGroups.of(forecast, cuts.quantile_groups(counted, 10))
        p_values = [
            backtest.jeffreys_p(*forecast.effective_counts, forecast.expected_rate),
            stats.chi2.sf(groups.hosmer_lemeshow(), 10),
            2 * stats.norm.sf(abs(calibration.spiegelhalter_z(forecast))),
            calibration.joint_p(forecast),
        ]
        rejected.append(np.less(p_values, 0.05))
    assert np.mean(rejected, axis=0) == approx([0.05] * 4, abs=0.035)
