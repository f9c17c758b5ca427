"""Outcomes that are built from snapshots: the rule, the waterfall and what is refused."""

from collections import Counter
from contextlib import ExitStack

import numpy as np
import pandas as pd
import pytest
from helpers import (
    PROBABILITY,
    SHOW_ALL,
    areas,
    assert_same_figures,
    codes,
    evaluate,
    figure,
    page_one,
    refusal,
    report_text,
    section,
    value,
)

from reportgen.data.snapshots import snapshots_of
from reportgen.document.blocks import Table
from reportgen.pipeline import Job

EVENT = {"dpd": {"from": 90}}
COLUMNS = {"id": "id", "date": "date"}
DATINGS = {
    "month end": lambda month: month.end_time.date(),
    "month start": lambda month: month.start_time.date(),
    "business day": lambda month: pd.offsets.BMonthEnd().rollforward(month.start_time).date(),
    "month": str,
}


def settings(window="12m", event=EVENT, observed_to=None, **config):
    target = {"event": event, "window": window, "observed_to": observed_to}
    target = {key: given for key, given in target.items() if given}
    return {"target": target, "columns": COLUMNS, "report": SHOW_ALL} | config


def judged(rows, **config):
    return evaluate(rows, **settings(**config))


def loaded(rows, **config):
    config = {"datasets": {"d": {}}, "models": {"m": PROBABILITY}} | (settings(**config))
    job = Job.of(config, {"d": rows})
    return job.load(ExitStack()), job.config


def histories(**accounts):
    """Monthly snapshots from January 2024: "." performs, "D" is in default, " " is absent."""
    return pd.DataFrame(
        {"id": name, "date": str(pd.Period("2024-01") + k), "dpd": 90 * (state == "D"), "s": 0.1}
        for name, states in accounts.items()
        for k, state in enumerate(states)
        if state != " "
    )


def ragged(seed, step=1, dating="month end", accounts=60, snapshots=14):
    """Simulated histories in random order, with gaps, joiners, leavers, cures and blanks."""
    random, rows = np.random.default_rng(seed), []
    dates = [DATINGS[dating](pd.Period("2019-12") + step * k) for k in range(snapshots)]
    for account in range(accounts):
        first, last = sorted(random.integers(-6, snapshots + 6, 2))
        for k in range(max(first, 0), min(last, snapshots)):
            if random.random() > 0.15:
                dpd = random.choice([0, 89, 90, 200, np.nan], p=[0.7, 0.1, 0.08, 0.07, 0.05])
                sold = random.choice(["no", "yes"], p=[0.97, 0.03])
                rows.append((f"A{account}", dates[k], step * k, dpd, sold, random.random() / 2))
    table = pd.DataFrame(rows, columns=["id", "date", "time", "dpd", "sold", "s"])
    return table.sample(frac=1, random_state=seed).reset_index(drop=True)


def by_a_loop(table, window):
    """Each row's fate, by the rule as the manual words it. `time` is in the window's unit."""
    rows, fates = list(table.itertuples()), []
    times = set(table.time)
    for row in rows:
        own = [other for other in rows if other.id == row.id]
        defaults = [other.time for other in own if other.dpd >= 90 or other.sold == "yes"]
        due = [time for time in times if row.time < time <= row.time + window]
        if row.time in defaults:
            fates.append("in_default")
        elif row.time + window > max(times):
            fates.append("immature")
        elif not due:
            fates.append("unobserved")
        elif any(row.time < time <= row.time + window for time in defaults):
            fates.append("positive")
        else:
            fates.append("leaver" if max(other.time for other in own) < max(due) else "negative")
    return np.array(fates)


def assert_agrees(table, window, length):
    config = {"window": window, "event": [EVENT, {"sold": "yes"}]}
    fates, (dataset,) = by_a_loop(table, length), loaded(table, **config)[0].datasets
    cases = np.flatnonzero(np.isin(fates, ["positive", "negative", "leaver"]))
    assert dataset.sample.rows.tolist() == cases.tolist()
    assert dataset.sample.outcome.tolist() == (fates[cases] == "positive").tolist()
    assert dataset.left_out == Counter(np.delete(fates, cases))
    return fates, config


def waterfall(results):
    table = next(each for each in section(results, "data").blocks if isinstance(each, Table))
    return {row[0]: row[1].measure.value for row in table.rows}


@pytest.mark.parametrize("dating", DATINGS)
@pytest.mark.parametrize(("step", "months"), [(1, 1), (1, 6), (3, 12), (3, 7), (12, 12), (12, 36)])
def test_the_window_agrees_with_a_plain_loop(dating, step, months):
    for seed in range(3):
        assert_agrees(ragged(seed + months, step, dating), f"{months}m", months)


@pytest.mark.parametrize(("step", "window", "months"), [(1, "3m", 3), (3, "1y", 12), (3, "7m", 7)])
def test_leavers_agree_with_a_plain_loop(step, window, months):
    table = ragged(step, step, "business day")
    fates, config = assert_agrees(table, window, months)
    (followed,) = judged(table, **config).analyses.data.follow_ups
    assert followed.leavers == (fates == "leaver").sum() > 0


@pytest.mark.parametrize(("every", "days"), [(None, 30), (None, 90), (7, 28), (1, 5)])
def test_a_window_in_days_is_exact(every, days):
    table = ragged(days)
    if every:
        table["date"] = pd.Timestamp("2024-01-20") + pd.to_timedelta(table.time * every, "D")
    table["time"] = [day.toordinal() for day in table.date]
    assert_agrees(table, f"{days}d", days)


def test_later_snapshots_agree_with_a_plain_loop():
    table = ragged(5, step=3, dating="business day")
    data, config = loaded(table)
    snapshots, rows = snapshots_of(data.main.source, config), np.arange(len(table))
    place = {(row.id, row.time): row.Index for row in table.itertuples()}
    later = [place.get((row.id, row.time + 6), -1) for row in table.itertuples()]
    assert snapshots.later(rows, 6).tolist() == later
    assert (snapshots.step, snapshots.last_month) == (3, 12 * 2023 + 2)


BOOK = histories(a="......", b="..D..D", c="..", d="  . D.", e="DD....", f=".    .")


def test_the_waterfall_reconciles():
    rows = BOOK.assign(s=BOOK.s.mask((BOOK.id == "a") & (BOOK.date == "2024-02")))
    results = judged(rows, window="2m", datasets={"d": {"where": {"date": {"from": "2024-02"}}}})
    assert waterfall(results) == {
        "Read": 25,
        "Less those outside the filter": 5,
        "Less those already in default": 4,
        "Less those not yet mature": 7,
        "Less those with no score": 1,
        "Tested": 8,
    }
    # b before each of its two defaults, and d across a gap. Only c has left.
    assert (value(results, "n"), value(results, "positives")) == (8, 3)
    assert "1 is of an account that left before its window ended" in report_text(results)
    assert "come from 2 borrowers" in report_text(results)


def test_outcomes_are_sought_outside_the_filter():
    results = judged(BOOK, window="2m", datasets={"d": {"where": {"date": "2024-01"}}})
    assert (value(results, "n"), value(results, "positives")) == (4, 1)


def test_a_few_leavers_are_not_counted_in_public():
    results = judged(BOOK, window="2m", report={"min_group": 2})
    assert results.analyses.data.follow_ups[0].leavers is None
    assert "Fewer than 2 borrowers left before" in report_text(results)


def test_the_event_and_the_window_are_stated_in_words():
    rows = BOOK.assign(status=["sold", *["open"] * 24])
    results = judged(rows, window="2m", event=[EVENT, {"status": {"not": "open"}, "s": {"to": 1}}])
    event = "“dpd” is 90 or more, or “status” is not “open” and “s” is 1 or less"
    assert f"within 2 months: a later snapshot at which {event}." in page_one(results)
    assert f"in default at a snapshot where {event}." in report_text(results)


def test_rows_without_an_id_or_a_date_have_no_outcome():
    odd = pd.DataFrame({"id": [None, None, "a"], "date": ["2024-01", "2024-01", None], "dpd": 0})
    results = judged(pd.concat([BOOK, odd.assign(s=0.1)]), window="2m")
    steps = waterfall(results)
    assert (steps["Less those with no ID"], steps["Less those with no date"]) == (2, 1)
    assert steps["Tested"] == value(judged(BOOK, window="2m"), "n")
    assert "left_out_no_id" in codes(results, "caution")


@pytest.mark.parametrize("dating", DATINGS)
def test_an_earlier_as_of_gives_that_months_report(dating):
    table = ragged(2, dating=dating)
    config = {"window": "3m", "report": {"as_of": "2020-09-30"}}
    rerun, original = judged(table, **config), judged(table[table.time <= 9], **config)
    assert_same_figures(rerun, original)
    assert rerun.analyses.data == original.analyses.data
    assert rerun.sources[0].left_out["after_as_of"] == (table.time > 9).sum()


@pytest.mark.parametrize(
    ("observed_to", "last"),
    [("2020-09", "2020-06-30"), ("2020-09-15", "2020-05-31"), ("2030-01", "2020-10-31")],
)
def test_outcomes_are_observed_no_further_than_stated_or_than_the_table_goes(observed_to, last):
    results = judged(ragged(2), window="3m", observed_to=observed_to)
    assert str(results.setup.last_mature_day) == last


def test_pooled_cohorts_are_clustered_and_each_cohort_is_plain():
    table = ragged(3, accounts=300)
    pooled = judged(table, window="3m")
    assert value(pooled, "borrowers") < value(pooled, "n")
    fates = by_a_loop(table.assign(sold="no"), 3)
    cohort = table.assign(y=fates == "positive")[(table.time == 4) & (fates != "in_default")]
    plain = evaluate(cohort.astype({"y": int}))
    for key in ("auc", "positive_rate", "observed_over_expected"):
        ours, theirs = figure(pooled, key, by="date", group="2020-04"), figure(plain, key)
        assert (ours.low, ours.high) == pytest.approx((theirs.low, theirs.high))


def test_a_few_defaulters_in_a_safe_band_are_no_concern_however_many_rows_they_fill():
    pds = np.repeat([0.009, 0.01, 0.1], [1500, 400, 1000])
    defaults = np.isin(np.arange(2900), [*range(9), *range(1500, 1513), *range(1900, 2000)])
    book = pd.DataFrame({"id": range(2900), "s": pds, "y": defaults.astype(int)})
    results = evaluate(pd.concat([book] * 12), columns={"id": "id"})
    assert value(results, "hosmer_lemeshow_p") < 0.01
    assert "pd_bands_off" in set(codes(results, "notice")) - set(codes(results))


def test_pds_of_one_on_accounts_in_default_are_no_finding():
    table = ragged(4)
    marked = judged(table.assign(s=table.s.mask(table.dpd >= 90, 1)), window="3m")
    assert_same_figures(marked, judged(table, window="3m"))
    assert "PD of 1" not in report_text(marked)


def test_pds_of_one_outside_the_event_are_a_caution():
    table = ragged(4)
    results = judged(table.assign(s=table.s.mask(table.dpd >= 89, 1)), window="3m")
    assert "pd_of_one_outside_event" in codes(results, "caution")


def steady(accounts=400, months=8):
    random = np.random.default_rng(1)
    dates = pd.period_range("2024-01", periods=months, freq="M").astype(str)
    table = pd.MultiIndex.from_product([range(accounts), dates], names=["id", "date"]).to_frame()
    pds = np.repeat(random.uniform(0.02, 0.2, accounts), months)
    return table.assign(s=pds, dpd=90 * (random.random(len(pds)) < pds / 3)).reset_index(drop=True)


def test_doubts_about_the_snapshots_are_findings():
    def raised(table):
        return set(codes(judged(table, window="3m"), "notice"))

    table = steady()
    assert not raised(table) & {"last_snapshot_thin", "many_leavers", "events_missing"}
    assert "last_snapshot_thin" in raised(table[(table.date < "2024-08") | (table.id < 100)])
    assert "many_leavers" in raised(table[(table.date < "2024-04") | (table.id < 150)])
    assert "events_missing" in raised(table.assign(dpd=table.dpd.mask(table.id < 40)))


@pytest.mark.parametrize("has_baseline", [False, True])
def test_the_latest_cohort_is_watched_for_drift(has_baseline):
    table, config = steady(months=14), {"window": "3m"}
    if has_baseline:
        early = {"role": "train", "where": {"date": "2024-01"}}
        config["datasets"] = {"then": early, "d": {"where": {"date": {"from": "2024-02"}}}}
    assert "latest_cohort_shifted" not in codes(judged(table, **config), "notice")
    results = judged(table.assign(s=table.s.mask(table.date == "2025-02", table.s * 2)), **config)
    assert "latest_cohort_shifted" in codes(results)
    assert "2025-02" in areas(results)["stability"][1]
    assert "2025-02" in report_text(results)


def test_a_fitted_model_is_split_by_account():
    model = {"type": "logistic", "features": ["s"]}
    results = evaluate(steady(), model, **settings("3m", split={"test": 0.3}))
    steps = waterfall(results)
    assert steps["Tested"] == sum(each.size for each in results.samples if each.has_outcomes)
    assert steps["Less those with no score"] == 0


def test_an_engine_gives_the_same_figures(tmp_path):
    pytest.importorskip("ibis")
    ragged(6).to_parquet(path := tmp_path / "book.parquet")
    config = settings("6m", report={"as_of": "2020-11-30"}, models={"m": PROBABILITY})
    file = {"path": str(path), "where": {"date": {"to": "2020-03"}}}
    datasets = [file | {"connect": "duckdb://"}, file]
    ours, theirs = (Job.of(config | {"datasets": {"d": each}}).compute() for each in datasets)
    assert_same_figures(ours, theirs)
    assert waterfall(ours) == waterfall(theirs)


def test_repeated_snapshots_are_counted_and_no_id_is_named():
    table = ragged(1)
    message = refusal(judged, pd.concat([table, table[:3]]))
    assert "3 rows repeat the ID and date of another" in message
    assert not any(name in message for name in table.id)


def test_a_stray_late_date_does_not_make_young_cohorts_mature():
    table = steady()
    table.loc[[5, 9], "date"] = ["2042-06", "2043-01"]
    assert "'2042-06' is later than the last full snapshot" in refusal(judged, table, window="3m")
    results = judged(table, window="3m", report={"as_of": "2024-08-31"})
    assert str(results.setup.last_mature_day) == "2024-05-31"


@pytest.mark.parametrize(
    ("config", "expected"),
    [
        ({"window": "none"}, "say how long after a snapshot"),
        ({"window": "10d"}, "Lengthen the window"),
        ({"window": "12m"}, "all are dated after 2023-06-30"),
        ({"columns": {"date": "date"}}, "Name `columns.id`"),
        ({"columns": {"id": "id"}}, "Name its column, as `columns.date`"),
        ({"event": {"days": {"from": 90}}}, "no column 'days'"),
        ({"event": {"dpd": "defualt"}}, "has no 'defualt'"),
        ({"report": {"as_of": "2020-01-31"}}, "every snapshot of"),
        ({"target": {"event": EVENT, "window": "1m", "column": "dpd"}}, "defines the outcome"),
    ],
)
def test_what_cannot_give_outcomes_is_refused(config, expected):
    assert expected in refusal(judged, BOOK, **{"window": "2m"} | config)


@pytest.mark.parametrize(
    ("day", "by", "periods"),
    [
        ("12-31", None, ["2021", "2022"]),
        ("12-31", "month", ["2021-12", "2022-12"]),
        ("06-30", None, ["2021-06", "2022-06"]),
    ],
)
def test_year_end_snapshots_are_named_by_their_year(day, by, periods):
    rows = pd.DataFrame(
        {"id": k, "date": f"{year}-{day}", "dpd": 90 * (k == year % 10), "s": 0.1}
        for k in range(10)
        for year in (2021, 2022, 2023)
    )
    results = judged(rows, columns=COLUMNS | {"date": {"column": "date", "by": by}})
    assert [
        f.group for f in results.figures if (f.metric, f.by) == ("positives", "date")
    ] == periods
