"""A lifetime PD through the config: its figures, its findings, and what it refuses or withholds."""

import re
import runpy
from functools import cache

import numpy as np
import pandas as pd
import pytest
from helpers import (
    ROOT,
    SHOW_ALL,
    areas,
    assert_same_figures,
    codes,
    document,
    evaluate,
    figure,
    lead,
    loss_case,
    page_one,
    printed,
    refusal,
    report_text,
    shipped,
    statuses,
    value,
)
from pytest import approx
from scipy import stats

import reportgen
from reportgen.cli import main
from reportgen.registry import metrics_of

simulate = runpy.run_path(str(ROOT / "examples/simulate_loan_lives.py"))["loan_lives"]
TARGET = {"column": "status", "positive": "default", "time": "months"}
TARGET |= {"open": "open", "repaid": "repaid"}
CURVE = {"type": "term_structure", "columns": {h: f"pd_{h}" for h in (12, 24, 36)}}
CURVE["allows_for_repayment"] = True
OLD = CURVE | {"columns": {h: f"old_pd_{h}" for h in (12, 24, 36)}}
BY_YEAR = {"date": {"column": "opened", "by": "year"}}
OPENED = {"opened": "opened"}
Z95 = stats.norm.ppf(0.975)


def lifetime(rows, model=(), target=(), **config):
    return evaluate(rows, CURVE | dict(model), target=TARGET | dict(target), **config)


@cache
def sound(loans=3000):
    return simulate(2, faults=False, loans=loans)


def loans_that(*blocks, pds=(0.1, 0.2, 0.3)):
    """Each block is a number of loans, their time, their status, and perhaps their segment."""
    rows = [(time, status, *(more or ["a"])) for n, time, status, *more in blocks for _ in range(n)]
    table = pd.DataFrame(rows, columns=["months", "status", "segment"])
    return table.assign(pd_12=pds[0], pd_24=pds[1], pd_36=pds[2])


def with_interval(found):
    return found.value, found.low, found.high


@pytest.mark.parametrize(
    ("allows", "expected"),
    [(True, (13 / 30, 0.130190, 0.709632)), (False, (0.5, 0.212679, 0.865913))],
)
def test_the_worked_example(allows, expected):
    status = [{"D": "default", "R": "repaid", "O": "open"}[each] for each in "DDRORDODOD"]
    rows = {"months": [1, 2, 2, 2, 3, 3, 4, 4, 5, 6], "status": status}
    rows["p"] = [0.6, 0.3, 0.2, 0.1, 0.4, 0.5, 0.3, 0.2, 0.1, 0.4]
    results = lifetime(rows, {"columns": {4: "p"}, "allows_for_repayment": allows}, report=SHOW_ALL)
    rate = figure(results, "cumulative_default_rate", label="4")
    assert with_interval(rate) == printed(expected, 6)
    assert value(results, "auc", label="4") == printed(0.691176, 6)
    assert value(results, "brier", label="4") == printed(0.221833, 6)
    assert value(results, "concordance") == approx(19.5 / 25)
    assert [value(results, key, label="4") for key in ("at_risk", "positives")] == [4, 4]


@pytest.mark.parametrize("name", ["asof", "complete"])
@pytest.mark.parametrize("estimator", ["aj", "km"])
def test_the_real_loans_against_r(name, estimator):
    curves, rows = loss_case(f"lifetime_{name}/curves")
    suffix = "_asof" if name == "asof" else ""
    model = {"allows_for_repayment": estimator == "aj", "grade": "grade"}
    results = lifetime(rows, model, {"column": f"event{suffix}", "time": f"months{suffix}"})
    cases = [({}, each) for each in curves["portfolio"]] + [
        ({"by": "grade", "group": grade["grade"]}, each)
        for grade in curves["grades"]
        for each in grade["horizons"]
    ]
    assert len(cases) == 24
    for group, case in cases:
        where = group | {"label": str(case["horizon"])}
        rate = figure(results, "cumulative_default_rate", **where)
        expected = [case[f"{estimator}_{part}"] for part in ("pd", "lower", "upper")]
        assert with_interval(rate) == approx(expected, abs=1e-8)
        keys = {"at_risk": "at_risk", "positives": "defaults", "expected_rate": "predicted"}
        keys |= {"z_test_p": "p"} if estimator == "aj" else {}
        assert [value(results, k, **where) for k in keys] == approx(
            [case[k] for k in keys.values()], abs=1e-8
        )
    harrell = loss_case(f"lifetime_{name}/concordance")[0]["harrell"]
    expected = [(figure(results, "concordance"), harrell["c"], harrell["se"], 1e-8)]
    for case in loss_case(f"lifetime_{name}/auc_brier")[0]:
        for key in ("auc", "brier"):
            found = figure(results, key, label=str(case["horizon"]))
            expected.append((found, case[key], case[f"{key}_se"], 0.01))
    for found, number, error, tolerance in expected:
        assert found.value == approx(number, abs=1e-8)
        assert (found.high - found.low) / 2 / Z95 == approx(error, rel=tolerance)


def test_with_nobody_censored_the_figures_are_those_of_two_classes():
    rows = sound().query("opened < '2024'")
    ours = lifetime(rows, models={"m": CURVE, "old": OLD})
    plain = {name: {"type": "probability", "column": f"{name}_12"} for name in ("pd", "old_pd")}
    theirs = evaluate(rows.assign(y=(rows.status == "default") & (rows.months <= 12)), models=plain)
    auc = with_interval(figure(theirs, "auc"))
    assert with_interval(figure(ours, "auc", label="12")) == approx(auc)
    for key in ("brier", "jeffreys_p", "expected_rate", "positives"):
        assert value(ours, key, label="12") == approx(value(theirs, key))
    paired = value(theirs, "auc_difference_p", versus="old_pd")
    assert value(ours, "headline_auc_difference_p", versus="old") == approx(paired)
    assert value(ours, "auc_difference_p", versus="old", label="12") == approx(paired)


def test_the_catalogue_is_reached_and_the_order_of_the_rows_does_not_matter():
    rows = sound().assign(id=lambda r: r.index // 2, w=1.5, x=lambda r: r.pd_12)
    config = {
        "models": {"m": CURVE | {"grade": "grade"}, "old": OLD},
        "strata": "channel",
        "columns": BY_YEAR | {"id": "id", "weight": {"column": "w", "kind": "sampling"}},
    }
    results = lifetime(rows, **config)
    assert_same_figures(results, lifetime(rows.sample(frac=1, random_state=0), **config))
    owners = ("time_to_default", "lifetime", "lifetime_ranking", "common")
    own = {key for key, metric in metrics_of("time_to_default").items() if metric.owner in owners}
    figures = results.metrics.dropna(subset="value")
    assert set(figures.metric) >= own - {"immature"}
    figures = figures.dropna(subset="low")
    assert ((figures.low <= figures.value) & (figures.value <= figures.high)).all()


def test_frequency_weights_are_repeated_rows():
    rows = sound().assign(w=lambda r: 1 + r.index % 3)
    config = {"models": {"m": CURVE | {"grade": "grade"}, "old": OLD}, "target": {"horizon": 24}}
    weighted = lifetime(rows, columns={"weight": {"column": "w", "kind": "frequency"}}, **config)
    repeated = lifetime(rows.loc[rows.index.repeat(rows.w)], **config)
    both = weighted.metrics, repeated.metrics
    for column in ("value", "low", "high"):
        assert both[0][column].tolist() == approx(both[1][column].tolist(), rel=1e-4, nan_ok=True)


def test_copies_of_a_borrower_add_no_certainty():
    rows = sound().assign(id=lambda r: r.index)
    once, thrice = (lifetime(pd.concat([rows] * k), columns={"id": "id"}) for k in (1, 3))
    for key in ("cumulative_default_rate", "observed_over_expected", "auc", "brier"):
        expected = with_interval(figure(once, key, label="36"))
        assert with_interval(figure(thrice, key, label="36")) == approx(expected, rel=1e-3)


def test_nothing_is_estimated_past_the_data_and_a_young_vintage_is_not_weak():
    results = lifetime(sound(), columns=BY_YEAR)
    where = {"by": "opened", "group": "2025"}
    assert value(results, "cumulative_default_rate", label="12", **where) is not None
    for key in ("cumulative_default_rate", "auc", "brier", "z_test_p", "jeffreys_p"):
        found = figure(results, key, label="24", **where)
        assert (found.value, found.note) == (None, "no case has been followed to this horizon")
    assert value(results, "headline_auc_gap", by="opened", group="2026") is None
    assert codes(results) == []


def test_a_horizon_after_every_loan_has_ended_is_known_unless_repayment_is_censoring():
    rows = loans_that((10, 5, "default"), (90, 30, "repaid"))
    assert value(lifetime(rows), "cumulative_default_rate", label="36") == approx(0.1)
    results = lifetime(rows, {"allows_for_repayment": False})
    assert value(results, "cumulative_default_rate", label="36") is None
    assert "horizon_not_reached" in codes(results, "notice")


def test_groups_are_compared_at_one_year_if_the_unit_is_known():
    rows, model = sound().assign(pd_6=0), {"columns": {6: "pd_6", 12: "pd_12"}}
    unnamed = {"time": "t"}
    for target, label in (({}, "12"), (unnamed, "6"), (unnamed | {"time_unit": "months"}, "12")):
        results = lifetime(rows.assign(t=rows.months), model, target)
        assert value(results, "headline_auc") == value(results, "auc", label=label)


def test_a_sample_without_outcomes_counts_for_stability():
    roles = {"branch": "train", "online": "test", "broker": "monitor"}
    datasets = {name: {"where": {"channel": name}, "role": role} for name, role in roles.items()}
    results = lifetime(sound(), {"grade": "grade"}, datasets=datasets)
    assert value(results, "psi", dataset="broker") < 0.1
    assert not re.search(r"\b(?:Gini|positives?)\b", report_text(results))


def test_a_book_too_young_for_any_horizon_is_no_pass():
    checks = [{"metric": "jeffreys_p", "red": 0.01}]
    results = lifetime(loans_that((3, 5, "default"), (90, 11, "open")), checks=checks)
    assert statuses(results) == ["not assessed"] * 3
    assert areas(results)["lifetime"][0] == "caution"
    assert "no case has been followed" in report_text(results)


def test_with_few_defaults_the_z_test_cannot_pass_and_jeffreys_is_exact():
    rows = loans_that((3, 5, "default"), (197, 40, "open"), pds=[0.001] * 3)
    checks = [{"metric": key, "label": 12, "red": 0.01} for key in ("z_test_p", "jeffreys_p")]
    results = lifetime(rows, checks=checks)
    assert value(results, "jeffreys_p", label="12") == approx(stats.beta.cdf(0.001, 3.5, 197.5))
    assert statuses(results) == ["not assessed", "red"]
    assert {"lifetime_pd_too_low", "few_of_a_class"} <= set(codes(results))
    assert "The Jeffreys p-value at 12 months is" in report_text(results)


def test_a_few_loans_that_reach_a_horizon_do_not_show_its_pd_too_high():
    blocks = (100, 6, "default"), (894, 13, "open"), (6, 40, "open")
    results = lifetime(loans_that(*blocks, pds=(0.1, 0.15, 0.2)))
    assert figure(results, "observed_over_expected", label="36").high > 1
    assert "lifetime_pd_too_high" not in codes(results, "notice")


def test_page_one_names_the_planted_faults():
    results = shipped("lifetime")
    concerns = {each.code: each for each in results.findings if each.severity == "concern"}
    named = {"lifetime_pd_too_low_in_grades": "B", "pd_too_low_in_periods": "2025"}
    for code, group in (named | {"weak_strata": "broker"}).items():
        assert concerns[code].figures[0].group == group
        assert any(concerns[code].text in text for _, text in areas(results).values())
    assert "at 12 months" in concerns["weak_strata"].text
    assert not re.search(r"\b(?:Gini|KS|cutoff|positives?|class(es)?)\b", report_text(results))


def overall_gap(results):
    return next(each for each in results.findings if each.code == "lifetime_pd_too_low")


def in_two_segments(defaults_of_a, defaults_of_b):
    """1,000 loans of segment a and 9,000 of b, all with a PD of 10% at every horizon."""
    blocks = (defaults_of_a, 5, "default", "a"), (1000 - defaults_of_a, 40, "open", "a")
    blocks += (defaults_of_b, 5, "default", "b"), (9000 - defaults_of_b, 40, "open", "b")
    return lifetime(loans_that(*blocks, pds=[0.1] * 3), {"grade": "segment"})


def test_an_overall_gap_is_the_effect_of_the_grade_that_holds_it():
    gap = overall_gap(in_two_segments(300, 900))
    assert (gap.effect_of, gap.remedy) == ("lifetime_pd_too_low_in_grades", None)
    assert "1.00 at 36 months without grade a" in gap.text


def test_a_grade_that_holds_less_of_the_gap_is_only_to_be_mended_first():
    gap = overall_gap(in_two_segments(200, 972))
    assert (gap.effect_of, gap.remedy.code) == (None, "lifetime.remedy.groups")
    assert "1.08 at 36 months without grade a" in gap.text


def test_a_gap_that_is_everywhere_is_a_fault_of_its_own():
    gap = overall_gap(in_two_segments(300, 1200))
    assert (gap.effect_of, gap.cause) == (None, None)


def test_a_grade_that_is_barely_further_off_than_the_book_is_not_named():
    blocks = (2100, 5, "default", "a"), (1900, 40, "open", "a")
    blocks += (1900, 5, "default", "b"), (2100, 40, "open", "b")
    found = codes(lifetime(loans_that(*blocks), {"grade": "segment"}), "notice")
    assert "lifetime_pd_too_low" in found and "lifetime_pd_too_low_in_grades" not in found


def test_page_one_says_how_repayment_is_read_and_that_it_decides_the_test():
    blocks = (1000, 2, "repaid"), (200, 5, "default"), (800, 40, "open")
    results = lifetime(loans_that(*blocks, pds=[0.1] * 3), {"allows_for_repayment": False})
    assert overall_gap(results).remedy.code == "lifetime.remedy.repayment"
    assert "tested against 10.0% by 36 months, instead of 20.0%" in page_one(results)
    assert "200 of the cases tested had defaulted, 1,000 had been repaid" in lead(results, "data")


def test_a_challenger_that_is_ahead_only_at_a_later_horizon_is_found():
    rows = sound().assign(flat=lambda r: np.where(r.index % 2, 0.9, 1))
    models = {"m": CURVE | {"columns": {12: "pd_12", 36: "flat"}}, "other": CURVE}
    (finding,) = (
        f for f in lifetime(rows, models=models).findings if f.code == "challenger_better"
    )
    assert (finding.severity, finding.figures[0].label) == ("concern", "36")


def test_pds_that_do_not_rank_at_one_horizon_are_a_concern():
    assert "ranking_like_chance" in codes(lifetime(sound().assign(pd_36=1)))


def test_vintages_come_from_the_opening_date_too():
    rows = sound(6000)
    late = (rows.opened < "2022") & rows.months.between(13, 36) & (rows.status == "repaid")
    results = lifetime(rows.assign(status=rows.status.mask(late, "default")), columns=OPENED)
    (finding,) = (f for f in results.findings if f.code == "lifetime_pd_too_low_in_vintages")
    assert {each.group[:4] for each in finding.figures} == {"2021"}


def exhibit_of(results):
    row = document(results).summary[-1]
    return getattr(row, "charts", [row])[0].picture


def test_the_exhibit_joins_steps_that_hold_too_few_defaults():
    times = [2] * 5 + [4] * 2 + [6] * 3 + [11] * 4 + [12] * 5 + [20] * 6
    blocks = [(1, time, "default") for time in times]
    observed, _, predicted = exhibit_of(lifetime(loans_that(*blocks, (75, 40, "open")))).lines
    assert observed.x == [0, 2, 6, 12, 20, 24, 36]
    assert observed.y == approx([0, 0.05, 0.1, 0.19, 0.25, 0.25, 0.25])
    assert (predicted.x, predicted.y) == ([12, 24, 36], approx([0.1, 0.2, 0.3]))


def test_a_horizon_that_few_loans_run_towards_is_withheld_and_not_left_to_subtraction():
    blocks = [(50, 20, "repaid", "a"), (2, 30, "default", "a"), (1, 40, "repaid", "a")]
    blocks += [(30, 40, "repaid", "b"), (60, 40, "repaid", "c")]
    results = lifetime(loans_that(*blocks), strata="segment")
    for label, expected in (("24", [0, 0, 0]), ("36", [None, None, 0])):
        where = {"label": label, "by": "segment"}
        assert [value(results, "positives", group=g, **where) for g in "abc"] == expected


@pytest.mark.parametrize(
    ("change", "code"),
    [
        (lambda r: r.assign(months=r.months * 30), "time_unit_in_doubt"),
        (lambda r: r.assign(months=r.months / 12), "time_unit_in_doubt"),
        (lambda r: r[(r.opened < "2024") | (r.grade >= "D")], "followed_cases_differ"),
        (
            lambda r: r.assign(months=r.months.mask((r.status == "default") & (r.index % 8 == 0))),
            "default_times_missing",
        ),
        (lambda r: r.assign(months=r.months.mask(r.status == "open")), "follow_up_times_missing"),
        (
            lambda r: r.assign(pd_12=0.2 * (1 - r.pd_12) * 0.01, pd_24=0.5, pd_36=1),
            "ranking_reversed",
        ),
    ],
)
def test_cautions(change, code):
    assert code in codes(lifetime(change(sound())), "caution")


@pytest.mark.parametrize(
    ("column", "bad", "told"),
    [
        ("pd_24", 0.05, "'pd_24': '0.05' is below the PD at the shorter horizon in column 'pd_12'"),
        ("pd_36", 30, "is not from 0 to 1"),
        ("months", -1, "is a negative time"),
        ("status", "sold", "is none of the labels 'default', 'open', 'repaid'"),
    ],
)
def test_a_bad_value_is_refused_with_its_place(column, bad, told):
    rows = loans_that((20, 5, "default"), (20, 40, "open"))
    rows.loc[6, column] = bad
    message = refusal(lifetime, rows)
    assert told in message
    assert "position 6" in message


@pytest.mark.parametrize(
    ("config", "told"),
    [
        (
            {"models": {"m": {"type": "term_structure", "columns": {1: "p"}}}},
            "allows_for_repayment",
        ),
        ({"model": {"columns": {"1y": "pd_12"}}}, "'1y' is not a horizon"),
        ({"model": {"columns": {12: "pd_12", 24: "pd_12"}}}, "repeats a horizon or a column"),
        ({"target": {"horizon": 18}}, "Choose from 12, 24, 36"),
        ({"target": {"window": "12m"}}, "does not apply to a time to default"),
        ({"target": {"time": None}}, "needs `column`, `positive` and `time`"),
        ({"strata": "months"}, "'months' is the outcome"),
        ({"thresholds": 0.1}, "two classes only"),
    ],
)
def test_a_bad_config_is_refused(config, told):
    assert told in refusal(lifetime, sound(), **config)


def as_snapshots(rows):
    """A row for each month on book. A repaid loan has none for the month of its repayment."""
    rows = rows.assign(id=np.arange(len(rows)))
    each = rows.loc[rows.index.repeat(rows.months + (rows.status != "repaid"))]
    age = each.groupby("id").cumcount().to_numpy()
    month = each.opened.to_numpy().astype("datetime64[M]") + age
    dpd = np.where((each.status == "default") & (age == each.months), 90, 0)
    return each.assign(age=age, month=month.astype(str), dpd=dpd)


@pytest.mark.parametrize("leaver", ["repaid", "open"])
def test_snapshots_supply_the_times(leaver):
    rows = sound()[:800]
    results = evaluate(
        as_snapshots(rows),
        CURVE,
        target={"event": {"dpd": {"from": 90}}, "leaver": leaver},
        datasets={"d": {"where": {"age": 0}}},
        columns={"id": "id", "date": "month", "opened": "opened"},
    )
    if leaver == "open":
        left = rows.status == "repaid"
        rows = rows.assign(months=rows.months - left, status=rows.status.mask(left, "open"))
    expected = lifetime(rows)
    for key in ("cumulative_default_rate", "at_risk", "auc", "brier"):
        assert value(results, key, label="36") == approx(value(expected, key, label="36"))
    assert "vintage_default_rate" in set(results.metrics.metric)
    assert "window" not in report_text(results)


@pytest.mark.slow
def test_history_verify_compare_and_every_format(tmp_path):
    sound(6000).to_parquet(tmp_path / "book.parquet")
    config = {
        "target": TARGET | {"time_unit": "months"},
        "datasets": {"book": str(tmp_path / "book.parquet")},
        "models": {"m": CURVE | {"grade": "grade", "features": ["channel"]}},
        "split": {"test": 0.5},
        "history": str(tmp_path / "history"),
    }
    for month, red in ((1, 0.6), (2, 0.9)):
        more = {"report": {"as_of": f"2027-0{month}-28"}, "checks": [{"metric": "auc", "red": red}]}
        formats = ["html", "pdf", "docx", "xlsx"] if month == 2 else ["html"]
        results = reportgen.run(config | more, None, tmp_path / str(month), formats)
    assert reportgen.verify(tmp_path / "2") == []
    assert len(results.history.trend) == 2
    assert "AUC at 36 months" in report_text(results)
    assert main(["compare", str(tmp_path / "1"), str(tmp_path / "2")]) == 0
