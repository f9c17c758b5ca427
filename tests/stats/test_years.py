"""The correlated binomial test takes one draw of the economy for each year."""

import numpy as np
import pandas as pd
import pytest
from helpers import evaluate, value
from pytest import approx
from scipy import special

from reportgen.stats.years import at_least_p


def simulated_p(cases, pd_, defaults, correlation, runs=400_000):
    random = np.random.default_rng(0)
    economy = random.normal(size=(runs, len(cases)))
    rates = special.ndtr(
        (special.ndtri(pd_) - correlation**0.5 * economy) / (1 - correlation) ** 0.5
    )
    return (random.binomial(cases, rates).sum(axis=1) >= defaults).mean()


@pytest.mark.parametrize(
    ("cases", "pd_", "defaults", "correlation"),
    [
        ([1000] * 10, 0.002, 60, 0.2),
        ([2500] * 10, 0.01, 499, 0.2),
        ([2500] * 10, 0.01, 501, 0.2),
        ([1_000_000, 300_000], 0.02, 35_000, 0.01),
        ([50, 3], 0.1, 12, 0.5),
    ],
)
def test_against_a_simulation(cases, pd_, defaults, correlation):
    found = at_least_p(np.array(cases, float), np.full(len(cases), pd_), defaults, correlation)
    assert found == approx(simulated_p(cases, pd_, defaults, correlation), rel=0.04)


def three_times_the_pd(dates):
    rows = pd.DataFrame({"at": dates, "s": 0.01, "n": 2000, "d": 60, "region": "North"})
    rows = pd.concat([rows, rows.assign(region="South")])
    config = {"columns": {"date": "at"}, "asset_correlation": 0.2, "strata": ["region"]}
    return evaluate(rows, target={"positives": "d", "total": "n"}, **config)


def test_ten_bad_years_are_not_one_bad_year():
    results = three_times_the_pd(range(2016, 2026))
    north = value(results, "correlated_binomial_p", by="region", group="North")
    assert north == approx(simulated_p([2000] * 10, 0.01, 600, 0.2), rel=0.08)
    assert value(results, "correlated_binomial_p") < 0.01
    assert value(results, "correlated_binomial_p", by="at", group="2020") > 0.05


@pytest.mark.parametrize("start", ["2025-01", "2025-07"])
def test_twelve_months_are_one_year_wherever_they_start(start):
    results = three_times_the_pd((np.datetime64(start) + np.arange(12)).astype(str))
    expected = simulated_p([48_000], 0.01, 1440, 0.2)
    assert value(results, "correlated_binomial_p") == approx(expected, rel=0.03)
