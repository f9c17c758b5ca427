"""Data quality: the figures by column, duplicates, collinearity and risk out of order."""

import os
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import (
    PROBABILITY,
    RISKIER,
    ROOT,
    SHOW_ALL,
    areas,
    before_and_after,
    document,
    evaluate,
    figure,
    in_annex,
    lead,
    printed,
    section,
    sound_book,
    statuses,
    value,
)
from pytest import approx

GERMAN = [
    "duration_in_month",
    "credit_amount",
    "age_in_years",
    "installment_rate_in_percentage_of_disposable_income",
]


def watching(*features):
    return PROBABILITY | {"features": list(features)}


def book(seed, rows=2000, risk=lambda a: a):
    random = np.random.default_rng(seed)
    a, b = random.normal(size=(2, rows))
    pds = 1 / (1 + np.exp(2 - risk(a)))
    frame = {"y": random.binomial(1, pds), "s": pds, "a": a, "b": b}
    return pd.DataFrame(frame).assign(g=random.choice(list("xyz"), rows))


def found(results):
    return {each.code: each for each in results.findings if each.analysis == "quality"}


def test_the_german_credit_data():
    rows = pd.read_csv(ROOT / "examples/data/german_credit.csv").assign(y=[0, 1] * 500, s=0.5)
    results = evaluate(rows, watching(*GERMAN))
    expected = [1.853882, 1.991800, 1.016327, 1.219041]  # statsmodels' variance_inflation_factor
    assert [value(results, "vif", label=name) for name in GERMAN] == printed(expected, 6)
    assert value(results, "outlier_rate", label="credit_amount") == approx(0.024)


def test_the_duplicates_of_the_taiwan_data():
    path = Path(os.environ.get("REPORTGEN_REFERENCE", ""), "data/taiwan_credit.csv")
    if not path.exists():
        pytest.skip("REPORTGEN_REFERENCE does not name a folder that holds taiwan_credit.csv")
    rows = pd.read_csv(path)
    rows = rows.rename(columns={rows.columns[-1]: "y"})
    model = RISKIER | {"column": "PAY_0", "features": list(rows.columns[1:-1])}
    results = evaluate(rows, model, columns={"id": "ID"})
    assert (value(results, "duplicate_rows"), value(results, "duplicate_keys")) == (35, 0)
    assert "rows_duplicated" not in found(results)


def test_each_figure_of_a_column():
    before = {"a": [*range(100)], "g": ["x", "z"] * 50}
    later = [*[None] * 10, *[-9] * 6, *["none given"] * 2, 150, 400, *[50] * 30, *range(50)]
    now = {"a": later, "g": ["X"] * 90 + ["new"] * 7 + [None] * 3}
    for rows in (before, now):
        rows["a"] = [None if each is None else str(each) for each in rows["a"]]
    results = before_and_after(
        before, now, watching("a", "g"), columns={"missing": {"a": [-9]}}, report=SHOW_ALL
    )
    shares = {"missing_rate": 16, "not_a_number_rate": 2, "out_of_range_rate": 2}
    shares |= {"outlier_rate": 1, "commonest_share": 30}  # the upper fence is 74.25 + 3 × 49.5
    assert {key: 100 * value(results, key, label="a") for key in shares} == approx(shares)
    assert value(results, "special_code_rate", label="a", by="code", group="-9") == approx(0.06)
    assert value(results, "missing_default_rate", label="a") == 0.5
    shares = {"missing_rate": 3, "unseen_rate": 7, "commonest_share": 90}
    assert {key: 100 * value(results, key, label="g") for key in shares} == approx(shares)
    rows = in_annex(document(results), "quality")[0].rows
    assert [row[1] for row in rows[2:4]] == ["test", "of which code -9"]


def test_shares_are_weighted_and_can_be_checked():
    rows = book(1).assign(w=[3, 1] * 1000, a=lambda r: r.a.mask(r.index % 10 == 0))
    columns = {"weight": {"column": "w", "kind": "sampling"}}
    checks = [{"metric": "missing_rate", "label": "a", "red": 0.12}, {"metric": "vif", "red": 5}]
    results = evaluate(rows, watching("a", "b"), columns=columns, checks=checks)
    assert value(results, "missing_rate", label="a") == approx(0.15)
    assert statuses(results) == ["red", "green", "green"]


@pytest.mark.parametrize(("blank", "coded"), [(4, 0), (50, 2), (1998, 0)])
def test_the_rate_of_the_missing_reveals_no_small_group(blank, coded):
    rows = book(1)
    rows.loc[: blank + coded - 1, "a"] = [np.nan] * blank + [-9] * coded
    results = evaluate(rows, watching("a"), columns={"missing": {"a": [-9]}})
    rate = figure(results, "missing_default_rate", label="a")
    published = {each.rate for each in results.analyses.features.binnings[0].bins}
    assert rate.note.startswith("withheld") or (coded and rate.value in published)


def test_a_sound_book_has_no_finding_and_no_table_in_the_body():
    results = before_and_after(book(1), book(2), watching("a", "b", "g"))
    assert found(results) == {}
    assert lead(results, "quality").startswith("No fault of data quality was found in the 4")
    assert len(section(results, "quality").blocks) == 3


def test_a_report_without_features_has_the_figure_and_no_section():
    results = evaluate(book(1).assign(s=lambda r: r.s.mask(r.index < 100)))
    assert value(results, "missing_rate", label="s") == 0.05
    assert "quality" not in [each.key for each in document(results).sections]


@pytest.mark.parametrize(
    ("code", "spoil"),
    [
        ("missing_values_rose", {"b": lambda r: r.b.mask(r.index < 200)}),
        ("levels_unseen", {"g": lambda r: r.g.mask(r.index < 60, "w")}),
        ("values_out_of_range", {"b": lambda r: r.b.mask(r.index < 60, 999)}),
        ("values_not_numbers", {"b": lambda r: r.b.mask(r.index < 60, np.inf)}),
        ("feature_constant", {"g": "x"}),
    ],
)
def test_a_fault_of_a_column_is_a_notice(code, spoil):
    now = book(2).assign(a=lambda r: r.a / 100, **spoil)  # the finding on drift is about a
    findings = found(before_and_after(book(1), now, watching("a", "b", "g")))
    assert findings[code].importance == "notice"
    assert findings[code].figures[0].label == next(iter(spoil))


def test_what_the_finding_on_drift_names_is_not_said_again():
    now = book(2).assign(b=lambda r: r.b.mask(r.index < 600))
    results = before_and_after(book(1), now, watching("a", "b"))
    assert found(results) == {}
    assert any(
        each.code == "feature_drifted" and "missing" in each.text for each in results.findings
    )


@pytest.mark.parametrize(("copies", "importance"), [(1, None), (40, "notice"), (200, "caution")])
@pytest.mark.parametrize("features", ["ab", "g"])
def test_rows_that_were_loaded_twice(copies, importance, features):
    rows = pd.concat([book(1), book(1)[:copies]]).assign(id=range(2000 + copies))
    results = evaluate(rows, watching(*features), columns={"id": "id"})
    assert (value(results, "duplicate_rows"), value(results, "duplicate_keys")) == (copies, 0)
    assert getattr(found(results).get("rows_duplicated"), "importance", None) == importance
    assert "rows were compared on" in in_annex(document(results), "quality")[1].note


def test_rows_that_are_alike_by_chance_are_no_finding():
    rows = book(1).assign(a=lambda r: r.a.round(1), b=lambda r: r.b.round())
    rows["s"] = 1 / (1 + np.exp(-rows.a - rows.b / 7))
    results = evaluate(rows, watching("a", "b", "g"))
    assert value(results, "duplicate_rows") == rows.duplicated().sum() > 500
    assert found(results) == {}


def test_the_key_is_the_id_and_the_date():
    rows = book(1, 600).assign(
        id=np.arange(600) // 3,
        month=["2025-01-31 09:00", "2025-02-28 09:00", "2025-02-28 17:30"] * 200,
    )
    assert value(evaluate(rows, columns={"id": "id"}), "duplicate_keys") == 400
    assert value(evaluate(rows, columns={"id": "id", "date": "month"}), "duplicate_keys") == 200


def test_dependent_columns_are_named_and_the_others_keep_their_vif():
    rows = book(1).assign(total=lambda r: r.a + r.b, other=lambda r: r.index % 7, flat=1)
    results = evaluate(rows, watching("a", "b", "total", "other", "flat"))
    assert "“a”, “b” and “total” are exactly dependent" in found(results)["features_collinear"].text
    explained = np.linalg.inv(rows[["other", "a", "b"]].corr())[0, 0]
    assert value(results, "vif", label="other") == approx(explained)
    assert [value(results, "vif", label=name) for name in ("a", "flat")] == [None, None]


def test_the_vif_of_labels_and_of_rows_with_gaps():
    rows = book(1).assign(b=lambda r: (r.g == "x") + r.b / 10)
    rows.loc[:99, "b"] = np.nan
    results, known = evaluate(rows, watching("b", "g")), rows.dropna()
    vif = known.b.var() / (known.b - known.groupby("g").b.transform("mean")).var()
    assert [value(results, "vif", label=name) for name in "bg"] == approx([vif, vif**0.5])
    assert "“b” is collinear" in found(results)["features_collinear"].text


def test_risk_that_turns_against_the_baselines_trend():
    now = book(2, 4000, lambda a: np.where(a > 1.3, -1, a))
    text = found(before_and_after(book(1, 4000), now, watching("a", "b")))[
        "risk_order_reversed"
    ].text
    assert text.startswith("Risk rose with “a” in the training sample, but runs against")


@pytest.mark.parametrize("risk", [np.abs, lambda a: np.abs(a + 0.7)], ids=["even", "lopsided"])
def test_a_u_shape_that_the_baseline_has_too_is_no_fault(risk):
    results = before_and_after(book(1, 1500, risk), book(2, 20_000, risk), watching("a"))
    assert found(results).get("risk_order_reversed") is None


def test_three_classes_have_the_figures_that_need_no_outcome():
    rows = book(1).assign(y=lambda r: r.index % 3, a=lambda r: r.a.mask(r.index < 100))
    model = {"type": "lda", "features": ["a", "b"]}
    results = evaluate(rows, model, target={"column": "y", "classes": [0, 1, 2]})
    assert value(results, "missing_rate", label="a") == 0.05
    assert value(results, "commonest_share", label="b") == 1 / 2000


def test_a_check_on_missing_values_does_not_colour_the_line_on_stability():
    rows, checks = sound_book(0, 400), [{"metric": "missing_rate", "label": "x", "red": 0.2}]
    model = PROBABILITY | {"features": "x"}
    results = before_and_after(rows, rows.assign(x=rows.x.where(rows.id > 9)), model, checks=checks)
    assert areas(results)["stability"][0] != "green"
