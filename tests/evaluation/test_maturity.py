"""Outcomes that have not had their time are not judged."""

import numpy as np
import pandas as pd
import pytest
from helpers import (
    PROBABILITY,
    codes,
    evaluate,
    findings,
    page_one,
    refusal,
    report_text,
    sound_book,
    statuses,
    value,
)
from pytest import approx

MONTHS = np.arange(24)
SEEN = np.minimum((23 - MONTHS) / 12, 1)  # the share of each month's year that has passed
LEVEL = {"metric": "observed_over_expected", "amber": [0.9, 1.1], "red": [0.8, 1.2]}
TARGET = {"column": "y", "positive": 1}


def cohorts(defaults, pd_factor=1.0, target=None, **config):
    """A month has 4,000 loans with a mean PD of 3%, so 120 defaults are expected."""
    rows = pd.DataFrame({"month": (np.datetime64("2025-01") + MONTHS).astype(str), "n": 2000})
    rows = pd.concat(
        rows.assign(s=pd_ * pd_factor, d=np.round(np.multiply(defaults, pd_ / 0.06)))
        for pd_ in (0.01, 0.05)
    )
    defaults = {"columns": {"date": "month"}, "report": {"as_of": "2026-12-31"}, "checks": [LEVEL]}
    return evaluate(
        rows, target={"positives": "d", "total": "n"} | (target or {}), **defaults | config
    )


def test_a_window_leaves_the_young_months_unjudged():
    results = cohorts(168 * SEEN.clip(max=1), target={"window": "12m"})
    assert value(results, "observed_over_expected") == approx(168 / 120)
    assert (value(results, "n"), value(results, "immature"), results.verdict) == (48e3, 48e3, "red")
    assert results.groups("d", "month")[-1] == "2025-12"
    assert "48,000 cases not yet mature (dated after 2025-12-31)" in page_one(results)


@pytest.mark.parametrize(
    ("target", "months"),
    [
        ({"window": "1y", "observed_to": "2026-06"}, 6),
        ({"window": "12m", "observed_to": "2026-06-29"}, 5),
        ({"window": "90d"}, 21),
        ({"window": "none"}, 24),
    ],
)
def test_a_month_is_mature_once_its_last_day_is(target, months):
    assert value(cohorts(168 * SEEN, target=target), "n") == 4000 * months


@pytest.mark.parametrize(
    "seen",
    [SEEN, np.minimum((26 - MONTHS) / 12, 1), MONTHS < 21, (24 - MONTHS) / 24],
    ids=["a year", "observed three months on", "no default yet", "ever bad"],
)
def test_without_a_window_calibration_is_not_assessed_where_the_latest_months_fall_away(seen):
    results = cohorts(120 * seen / seen.mean(), checks=[LEVEL, {"metric": "gini", "red": 0.2}])
    assert statuses(results) == ["not assessed", "green"]
    assert "Calibration is not assessed" in findings(results)[0]
    assert "window" in findings(results)[0]
    assert "were observed against" not in report_text(results)


@pytest.mark.parametrize(
    ("shape", "pds_follow"),
    [
        (np.ones(24), False),
        (1.15 - 0.3 * MONTHS / 23, False),
        (np.where(MONTHS < 12, 1.35, 0.65), False),
        (1 + 2 * np.exp(-((MONTHS - 14) ** 2) / 18), False),
        (SEEN.clip(0.2), True),
    ],
    ids=["steady", "a recovery", "a new policy", "a crisis", "a safer book"],
)
def test_a_real_fall_is_judged(shape, pds_follow):
    results = cohorts(120 * shape / (1 if pds_follow else shape.mean()), shape if pds_follow else 1)
    assert results.verdict == "green"


def test_pds_that_are_too_low_even_so_are_still_a_concern():
    said = " ".join(findings(cohorts(360 * SEEN)))
    assert "Calibration is not assessed" in said
    assert "Overall, the PDs are too low" in said


@pytest.mark.parametrize(
    ("is_open", "status"),
    [
        ("month > '2025-08' and y == 0", "not assessed"),
        ("month > '2025-08'", "green"),
        ("id % 2 == 0", "green"),
    ],
    ids=["all but the early defaults", "whole months", "at random"],
)
def test_so_it_is_where_the_latest_months_hold_only_the_outcomes_that_came_early(is_open, status):
    rows, check = sound_book(0), {"metric": "observed_over_expected", "red": [0.5, 2]}
    rows = rows.assign(y=rows.y.mask(rows.eval(is_open)))
    assert evaluate(rows, columns={"date": "month"}, checks=[check]).verdict == status


def test_a_split_does_not_thin_the_evidence():
    assert cohorts(12 * SEEN, 0.07, split={"test": 0.1}).verdict == "not assessed"


@pytest.mark.slow
def test_noise_is_seldom_taken_for_immaturity():
    books = (evaluate(sound_book(seed, 1500), columns={"date": "month"}) for seed in range(60))
    assert not any(results.samples[0].looks_immature for results in books)


def monitored(observed_to, **config):
    """The second half of the year has higher PDs, and an outcome that is no label of the target."""
    base, now = sound_book(1).assign(month="2023-06", part="dev"), sound_book(2).assign(part="now")
    late = now.month > "2025-06"
    now = now.assign(s=now.s.where(~late, now.s**0.5), y=now.y.astype(str).where(~late, "open"))
    datasets = {
        "dev": {"where": {"part": "dev"}, "role": "train"},
        "now": {"where": {"part": "now"}},
    }
    target = TARGET | {"window": "12m", "observed_to": observed_to}
    rows, model = pd.concat([base, now]), PROBABILITY | {"features": ["x"]}
    columns = {"date": "month"}
    return (
        base,
        now,
        evaluate(rows, model, target=target, datasets=datasets, columns=columns, **config),
    )


def test_immature_rows_count_for_stability():
    base, now, results = monitored("2026-06", strata=["region"])
    edges = np.quantile(base.s, np.arange(1, 10) / 10, method="lower")
    before, after = (np.bincount(np.searchsorted(edges, each.s)) / 5000 for each in (base, now))
    assert value(results, "psi") == approx((after - before) @ np.log(after / before))
    assert value(results, "n") == (now.month <= "2025-06").sum()
    assert value(results, "psi", by="month", group="2025-12") > 1
    assert results.find("gini", "m", "now", "month", "2025-12") is None
    assert "2025-12" in report_text(results)


def test_a_test_sample_with_no_mature_row_is_not_assessed_and_still_watched():
    checks = [{"metric": "gini", "red": 0.3}, {"metric": "psi", "red": 0.25}]
    results = monitored("2025-12", checks=checks)[2]
    assert statuses(results) == ["not assessed", "red"]
    assert "no_outcomes" in codes(results, "caution")
    assert "The now sample has no outcomes" in page_one(results)


def test_a_split_neither_fits_nor_tests_on_immature_rows():
    rows = sound_book(3)
    results = evaluate(
        rows,
        {"type": "logistic", "features": ["x"]},
        target=TARGET | {"window": "12m", "observed_to": "2026-09"},
        columns={"date": "month"},
        split={"test": 0.3},
    )
    train, test, immature = (sample.size for sample in results.samples)
    assert (train + test, immature) == (
        (rows.month <= "2025-09").sum(),
        (rows.month > "2025-09").sum(),
    )
    assert "not yet mature" in page_one(results)


@pytest.mark.parametrize(
    ("target", "config", "message"),
    [
        ({"window": "12"}, {}, "Write 12m"),
        ({"window": "12m"}, {"columns": {}}, "`columns.date`"),
        ({"window": "12m"}, {"report": {}}, "`observed_to` or `report.as_of`"),
        ({"observed_to": "2026-12"}, {}, "this needs `window`"),
        ({"window": "12m", "observed_to": "Dec 26"}, {}, "is not a date"),
        ({"window": "3y"}, {}, "no row of 'd' has had its 3y"),
    ],
)
def test_a_window_that_cannot_be_used_is_refused(target, config, message):
    assert message in refusal(cohorts, 120 * SEEN, target=target, **config)
