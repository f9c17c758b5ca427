"""Outcomes and migration from snapshots are counted in the engine, as they are from a file."""

import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
from books import from_engine
from helpers import refusal, report_text

GRADES = {"type": "grade", "column": "grade", "grades": {"A": 0.03, "B": 0.1, "C": 0.3}}
CONFIG = {
    "target": {"event": [{"dpd": {"from": 90}}, {"status": "written off"}], "window": "6m"},
    "columns": {"id": "account", "date": "day"},
    "models": {"pd": {"type": "probability", "column": "pd"}},
}


def snapshots(seed, accounts=400, months=15, step=1):
    """Accounts join, leave, cure and skip months. Some rows lack an ID, a date or a score."""
    random = np.random.default_rng(seed)
    ends = pd.date_range("2024-01-31", periods=months, freq=f"{step}ME")
    rows = pd.MultiIndex.from_product([range(accounts), ends], names=["account", "day"])
    rows, size = rows.to_frame(index=False), accounts * months
    risk = random.normal(-4, 1, (accounts, 1)) + random.normal(0, 0.3, (accounts, months)).cumsum(1)
    hazard = 1 / (1 + np.exp(-risk.ravel()))
    rows["pd"] = (1 - (1 - hazard) ** 6).round(3).clip(0.001, 0.99)
    rows["grade"] = np.array([*"ABC"])[np.searchsorted([0.06, 0.2], rows.pd)]
    rows["dpd"] = np.where(random.random(size) < hazard, 120.0, random.choice([0, 30], size))
    rows["status"] = np.where(random.random(size) < 0.002, "Written off", "open")
    rows["channel"] = np.array(["web", "shop"])[rows.account % 2]
    first, last = random.integers(-20, months, (2, accounts, 1))
    age = np.arange(months)
    is_there = ((age >= first) & (age <= last % 40)).ravel() & (random.random(size) > 0.02)
    rows = rows.astype({"account": "Int64"})
    for column in ("account", "day", "pd", "grade", "dpd"):
        rows[column] = rows[column].mask(random.random(size) < 0.01)
    return rows[is_there].sample(frac=1, random_state=seed).reset_index(drop=True)


def table(rows):
    return pa.Table.from_pandas(rows, preserve_index=False)


def test_cohorts_strata_migration_and_a_report_date(same_in_duckdb):
    scale = {"master_scale": {"low": 0.06, "middle": 0.2, "high": 1}, "significant_digits": 2}
    config = CONFIG | {
        "report": {"as_of": "2025-02-28"},
        "datasets": {
            "dev": {"where": {"day": {"to": "2024-03"}}, "role": "train"},
            "later": {"where": {"day": {"from": "2024-04"}}},
        },
        "columns": {"id": "account", "date": {"column": "day", "by": "quarter"}},
        "models": {"pd": CONFIG["models"]["pd"] | scale, "rating": GRADES},
        "strata": ["channel"],
    }
    results = same_in_duckdb(table(snapshots(1)), config, fetch_limit=0)
    assert {"after_as_of", "in_default", "immature", "no_id"} < {*results.sources[1].left_out}
    assert results.analyses.data.follow_ups[1].leavers > 10
    assert {"migration_count", "stay_rate", "borrowers"} < {*results.metrics.metric}


def test_dates_in_text_on_any_day_of_the_month(same):
    rows = snapshots(2)
    rows["day"] = (rows.day - pd.to_timedelta(rows.index % 5, "D")).dt.strftime("%d.%m.%Y")
    datasets = {"book": {"date_format": "%d.%m.%Y", "where": {"day": {"from": "2024-02"}}}}
    same(table(rows), CONFIG | {"datasets": datasets, "models": {"m": GRADES}}, fetch_limit=0)


@pytest.mark.parametrize(("step", "window"), [(3, "12m"), (12, "1y"), (1, "100d")])
def test_other_steps_and_windows(same_in_duckdb, step, window):
    config = CONFIG | {"target": CONFIG["target"] | {"window": window}, "models": {"m": GRADES}}
    same_in_duckdb(table(snapshots(step, step=step)), config, fetch_limit=0)


def test_one_month_of_each_year_is_a_cohort_and_weights_are_kept(same_in_duckdb):
    rows = snapshots(4, accounts=300, months=40)
    rows["w"] = 1 + rows.account.fillna(0).astype(float) % 3 / 2
    weight = {"column": "w", "kind": "sampling"}
    columns = {"id": "account", "date": {"column": "day", "by": "year"}, "weight": weight}
    config = CONFIG | {"columns": columns, "models": {"m": GRADES}, "asset_correlation": 0.1}
    results = same_in_duckdb(table(rows), config, fetch_limit=0)
    assert "long_run_default_rate" in {*results.metrics.metric}


def test_a_rating_with_its_own_pds(same_in_duckdb):
    rating = {"type": "grade", "column": "grade", "grades": [*"ABC"], "pd": "pd"}
    results = same_in_duckdb(table(snapshots(7)), CONFIG | {"models": {"m": rating}}, fetch_limit=0)
    assert "migration_count" in {*results.metrics.metric}


@pytest.mark.parametrize("leaver", ["repaid", "open"])
def test_lifetimes(same_in_duckdb, leaver):
    curve = {"type": "term_structure", "columns": {6: "pd"}, "allows_for_repayment": False}
    target = {"event": CONFIG["target"]["event"], "leaver": leaver, "observed_to": "2025-01"}
    config = CONFIG | {"target": target, "models": {"m": curve}}
    same_in_duckdb(table(snapshots(8)), config, fetch_limit=0)


def test_outcomes_worked_by_hand(engine):
    # With a window of two months, only the snapshots of January and February are mature.
    histories = {
        "defaults in March": [0, 0, 90, 90],  # two positives
        "defaults in April": [0, 0, 0, 90],  # a negative, then a positive
        "cures": [90, 0, 0, 0],  # in default, then a negative
        "leaves": [0, 0],  # two negatives, and both leave
    }
    rows = pd.DataFrame(
        {"account": name, "day": f"2024-0{month}", "dpd": dpd, "status": "open", "pd": 0.1}
        for name, history in histories.items()
        for month, dpd in enumerate(history, 1)
    )
    target = {"event": {"dpd": {"from": 90}}, "window": "2m"}
    config = CONFIG | {"target": target, "report": {"min_group": 1}}
    results = from_engine(engine, table(rows), config, fetch_limit=0)
    assert results.samples[0].class_sizes == [4, 3]
    assert results.sources[0].left_out == {"in_default": 4, "immature": 3}
    assert (results.samples[0].borrowers, results.analyses.data.follow_ups[0].leavers) == (4, 2)


def test_repeated_snapshots_and_stray_dates_are_refused(duckdb):
    rows = snapshots(5).dropna()
    twice = pd.concat([rows, rows[:3]])
    assert "3 rows repeat the ID and date" in refusal(from_engine, duckdb, table(twice), CONFIG)
    rows.loc[rows.index[0], "day"] = pd.Timestamp("2034-01-31")
    assert "later than the last full snapshot" in refusal(from_engine, duckdb, table(rows), CONFIG)


def test_roll_rates_need_the_rows_and_stop_nothing_else(duckdb):
    config = CONFIG | {"roll_rates": {"column": "dpd", "edges": [1, 90]}}
    fetched = from_engine(duckdb, table(snapshots(6)), config)
    counted = from_engine(duckdb, None, config, fetch_limit=0)
    assert "roll_rate" in {*fetched.metrics.metric} - {*counted.metrics.metric}
    assert "Roll rates: it needs" in report_text(counted)
    ours, theirs = (each.figure("auc", "pd", "book") for each in (counted, fetched))
    assert (ours.value, ours.low) == pytest.approx((theirs.value, theirs.low), rel=1e-9)
