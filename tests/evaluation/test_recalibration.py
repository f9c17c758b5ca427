"""Where calibration fails, the simplest recalibration that holds out of sample is proposed."""

import numpy as np
import pandas as pd
import pytest
from helpers import (
    PROBABILITY,
    document,
    evaluate,
    figure,
    graded,
    lead,
    printed,
    report_text,
    section,
    shipped,
    sound_book,
    value,
)
from pytest import approx
from scipy.optimize import brentq
from scipy.special import expit, logit

from reportgen.registry import view_of
from reportgen.stats import recalibration

CASES, DEFAULTS, PDS = np.array([300, 400, 300]), np.array([9, 24, 30]), [0.02, 0.05, 0.1]
SHIFTED = [printed(each, 6) for each in (0.022663, 0.056429, 0.112099)]
SCALE = {"A": 0.02, "B": 0.04, "C": 0.08, "D": 0.16, "E": 1}
RATED = PROBABILITY | {"master_scale": SCALE}
DATED = {"columns": {"date": "month"}, "target": {"column": "y", "positive": 1, "window": "none"}}


def proposal(results):
    return results.analyses.recalibration.proposal


def proposed(results):
    rows = results.metrics.query("metric == 'proposed_pd' and by == 'grade'")
    return rows.value.tolist()


def book(truth, seed=0, rows=12_000):
    """Simulated loans that default at `truth(rows)`."""
    rows = sound_book(seed, rows)
    return rows.assign(y=np.random.default_rng(seed).binomial(1, truth(rows)))


def shifted(rows):
    return expit(logit(rows.s) + 0.5)


def test_the_worked_example():
    cells = recalibration.Cells(3, np.arange(3), np.array(PDS), DEFAULTS * 1.0, CASES - DEFAULTS)
    assert expit(recalibration.shift(cells).log_odds(cells)).tolist() == SHIFTED
    platt = recalibration.platt(cells)
    assert [platt.intercepts[0], platt.slope] == [printed(-0.541211, 6), printed(0.752529, 6)]
    rates = recalibration.isotonic(np.array([100, 100, 200, 100]), np.array([0, 6, 8, 10]))
    assert rates == approx([0, 14 / 300, 14 / 300, 0.1])


def test_its_gap_is_within_chance_so_it_has_a_shift_and_no_proposal():
    results = graded(CASES, DEFAULTS, PDS)
    assert value(results, "recalibration_shift") == printed(0.127742, 6)
    assert proposed(results) == [] and not any(each.remedy for each in results.findings)
    assert "recalibration" not in [each.key for each in document(results).sections]


def test_with_ten_times_the_cases_the_shift_is_proposed():
    results = graded(10 * CASES, 10 * DEFAULTS, PDS)
    assert proposed(results) == SHIFTED
    assert value(results, "proposed_pd") == approx(0.063)
    assert lead(results, "recalibration").endswith("Expected positives would go from 560 to 630.")


def test_with_a_hundred_times_the_slope_is_refitted_too():
    results = graded(100 * CASES, 100 * DEFAULTS, PDS)
    assert proposed(results) == approx(expit(-0.541211 + 0.752529 * logit(PDS)), rel=1e-5)


def test_the_flagship_moves_grade_d_alone():
    results, view = shipped("flagship"), view_of(shipped("flagship"))
    pds = [value(results, "expected_rate", by="grade", group=grade) for grade in "ABCDEFG"]
    assert proposed(results) == approx([*pds[:3], 332 / 6585, *pds[4:]])
    sentence = "Raising the PD of grade D from 2.86% to 5.04% would close the gap."
    (answered,) = [each for each in results.findings if each.code == "grade_pd_too_low"]
    assert view.say(answered.remedy) == sentence
    assert not [each for each in results.findings if each.analysis == "recalibration"]
    assert "cannot mend a weak ranking" in section(results, "recalibration").blocks[-1].text


def test_a_shift_with_its_effect_on_the_current_book_and_its_chart():
    rows = book(shifted).assign(part=lambda r: r.id % 4)
    datasets = {
        "d": {"where": {"part": [1, 2, 3]}},
        "now": {"where": {"part": 0}, "role": "monitor"},
    }
    datasets["old"] = {"where": {"part": 1}, "role": "train"}
    results, tested, now = evaluate(rows, datasets=datasets), rows[rows.part > 0], rows[::4]
    shift = brentq(lambda a: expit(logit(tested.s) + a).sum() - tested.y.sum(), -2, 2)
    assert value(results, "recalibration_shift") == approx(shift)
    found = proposal(results)
    assert (found.method, found.current.before) == ("shift", approx(now.s.sum()))
    assert found.current.after == approx(expit(logit(now.s) + shift).sum(), rel=1e-5)
    points = section(results, "recalibration").blocks[1].picture.points
    assert [each.label for each in points if each.stands_out] == ["Shift every PD"]


def test_the_gain_is_measured_on_the_later_periods_alone():
    rows = pd.DataFrame({"month": ["2025-01", "2025-02"], "s": 0.1, "all": 1000, "bad": [200, 180]})
    target = {"positives": "bad", "total": "all", "window": "none"}
    (trial,) = evaluate(rows, **DATED | {"target": target}).analyses.recalibration.trials
    before, after = (-180 * np.log(pd) - 820 * np.log(1 - pd) for pd in (0.1, 0.2))
    assert trial.log_loss_saved.value == approx(1 - after / before)
    assert trial.observed_over_expected == approx((1.8, 0.9))


@pytest.mark.parametrize("is_early", [True, False])
def test_a_gap_in_one_half_of_the_year_gets_no_proposal(is_early):
    rows = book(lambda r: np.where((r.month < "2025-07") == is_early, expit(logit(r.s) + 1), r.s))
    results = evaluate(rows, RATED, **DATED)
    assert proposed(results) == []
    assert lead(results, "recalibration").startswith("No recalibration is proposed")


def test_a_later_sample_is_the_test_where_there_is_one():
    datasets = {"d": {"where": {"month": {"to": "2025-06"}}}}
    datasets["next"] = {"where": {"month": {"from": "2025-07"}}}
    assert "the gap in the next sample" in report_text(
        evaluate(book(shifted), datasets=datasets, **DATED)
    )


def test_repeating_every_borrower_adds_no_evidence():
    rows = book(shifted, rows=4000)
    once = evaluate(rows).analyses.recalibration.trials[0].log_loss_saved
    results = evaluate(pd.concat([rows] * 6), columns={"id": "id", "date": "month"})
    repeated = results.analyses.recalibration.trials[0].log_loss_saved
    assert repeated.high - repeated.low == approx(once.high - once.low, rel=0.1)
    assert results.analyses.recalibration.held_out.code.endswith("borrowers")


def test_a_proposal_that_breaks_the_order_of_the_grades_says_so():
    results = graded([9000] * 4, [90, 450, 360, 720], [0.01, 0.02, 0.04, 0.08])
    assert proposed(results) == approx([0.01, 0.05, 0.04, 0.08])
    assert "but put the grades out of order" in lead(results, "recalibration")
    assert "grade B would no longer be below that of grade C" in report_text(results)


def test_grades_are_not_moved_one_by_one_where_most_fail():
    results = graded([9000] * 3, [180, 360, 360], [0.01, 0.02, 0.04])
    assert "grades" not in [each.method for each in results.analyses.recalibration.trials]


def test_no_pd_of_zero_is_proposed():
    results = graded([5000] * 4, [0, 100, 200, 400], [0, 0.01, 0.02, 0.04])
    assert min(proposed(results)) > 0.0003
    results = graded([5000] * 4, [0, 100, 200, 400], [0.01, 0.02, 0.04, 0.08])
    assert min(proposed(results), default=1) > 0


@pytest.mark.parametrize(
    ("defaults", "config", "obstacle"),
    [
        ([3, 6, 12], {}, "too_few"),
        ([30, 60, 120], {"datasets": {"d": {"role": "train"}}}, "training"),
        ([60, 30, 15], {}, "ranking"),
        ([300, 600, 900], {}, "unit"),
    ],
)
def test_nothing_is_proposed_on_a_poor_basis(defaults, config, obstacle):
    results = graded([1000] * 3, defaults, [0.001, 0.002, 0.004], **config)
    assert results.analyses.recalibration.obstacle.code.endswith(obstacle)
    assert proposed(results) == []


def test_nothing_is_proposed_on_immature_outcomes():
    rows = book(lambda r: r.s * (13 - r.month.str[-2:].astype(int)) / 12)
    results = evaluate(rows, RATED, columns={"date": "month"})
    assert results.analyses.recalibration.obstacle.code.endswith("immature")
    assert figure(results, "recalibration_shift").note.startswith("not assessed")
