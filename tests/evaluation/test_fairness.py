"""Protected groups against their reference: figures, checks, findings and curves."""

import math
import os
import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from helpers import (
    PROBABILITY,
    SAFER,
    areas,
    codes,
    document,
    evaluate,
    figure,
    in_body,
    lead,
    printed,
    refusal,
    statuses,
    value,
)
from pytest import approx
from scipy import stats

from reportgen.document.blocks import Paragraph, Row, Table
from reportgen.render.tables import _with_room_for_names
from reportgen.stats.fairness import Share, impact_ratio

BY_SEX = {"column": "sex", "reference": "M"}
AIR = {"metric": "adverse_impact_ratio", "by": "sex", "amber": 0.9, "red": 0.8}
CHECKED = {"fairness": BY_SEX, "thresholds": 0.2, "checks": [AIR]}
WOMEN = {"by": "sex", "group": "F"}
SAMPLED = {"weight": {"column": "w", "kind": "sampling"}}


def book(seed=1, rows=4000, shift=0.0, bias=0.0):
    """Women are riskier by `shift`, and `s` adds `bias` to their log-odds. `true` is right."""
    random = np.random.default_rng(seed)
    sex = random.choice(["F", "M"], rows)
    log_odds = -2 + random.normal(size=rows) + shift * (sex == "F")
    true, biased = (1 / (1 + np.exp(-log_odds - each * (sex == "F"))) for each in (0, bias))
    age = random.integers(18, 80, rows)
    return pd.DataFrame(
        {"y": random.binomial(1, true), "s": biased, "true": true, "sex": sex, "age": age}
    )


def decided(**groups):
    """Rows for groups that are each given as (approved, all), with a cutoff of 0.2 in mind."""
    parts = [
        pd.DataFrame({"sex": name, "s": [0.1] * approved + [0.3] * (size - approved)})
        for name, (approved, size) in groups.items()
    ]
    return pd.concat(parts, ignore_index=True).assign(y=lambda rows: (rows.index % 5 == 0) * 1)


def ends(found):
    return found.value, found.low, found.high


def own_codes(results):
    return {each.code: each.severity for each in results.findings if each.analysis == "fairness"}


def assert_taiwans_approvals(results):
    """The ratio and the gap are fairlearn 0.15.0's, for men against women."""
    at = {"by": "SEX", "group": "1", "threshold": 50_000}
    assert value(results, "approval_rate", **at) == approx(8163 / 11888)
    assert value(results, "approval_rate", **at | {"group": "2"}) == approx(14161 / 18112)
    ratio, gap = (
        figure(results, k, **at) for k in ("adverse_impact_ratio", "equal_opportunity_gap")
    )
    assert ends(ratio) == (printed(0.8782405528, 10), printed(0.865706, 6), printed(0.890956, 6))
    assert ends(gap) == (printed(-0.0927812718, 10), printed(-0.104081, 6), printed(-0.081541, 6))
    assert own_codes(results)["group_approved_less"] == "note"


def test_taiwans_approvals_from_their_counts():
    rows = {
        "SEX": [1, 1, 2, 2],
        "s": [60_000, 50_000] * 2,
        "all": [8163, 11888 - 8163, 14161, 18112 - 14161],
        "good": [6481, 9015 - 6481, 11647, 14349 - 11647],
    }
    results = evaluate(
        pd.DataFrame(rows).assign(bad=lambda r: r["all"] - r.good),
        SAFER,
        target={"positives": "bad", "total": "all"},
        thresholds=50_000,
        fairness={"column": "SEX", "reference": 2},
    )
    assert_taiwans_approvals(results)


def test_taiwans_approvals_from_its_rows():
    path = Path(os.environ.get("REPORTGEN_REFERENCE", ""), "data/taiwan_credit.csv")
    if not path.exists():
        pytest.skip("REPORTGEN_REFERENCE does not name a folder that holds data/taiwan_credit.csv")
    results = evaluate(
        pd.read_csv(path),
        target={"column": "default_payment_next_month", "positive": 1},
        models={
            "limit": SAFER | {"column": "LIMIT_BAL", "thresholds": 50_000},
            "late": {"type": "score", "column": "PAY_0", "higher_is": "riskier", "thresholds": 1},
        },
        fairness={"column": "SEX", "reference": 2},
    )
    assert_taiwans_approvals(results)
    smd = figure(results, "score_smd", by="SEX", group="1")
    assert smd.value == printed(-0.0506255, 7)
    assert (smd.high - smd.value) / 1.959964 == printed(0.0118056, 7)
    rival = value(results, "adverse_impact_ratio", model="late", by="SEX", group="1", threshold=1)
    assert rival == printed(0.972843, 6)
    (found,) = results.analyses.fairness.alternatives
    assert [each.approval_rate for each in found.models] == [printed(0.744133, 6)] * 2
    assert found.models[0].default_rate == printed(0.187959, 6)
    assert found.confirmed.model == "late"


def test_a_ratio_of_exactly_four_fifths_is_not_below_it():
    """The rates of the Uniform Guidelines' example are 60%, 45%, 48% and 51%."""
    rows = decided(M=(6000, 10000), A=(450, 1000), B=(480, 1000), C=(510, 1000))
    results = evaluate(rows, **CHECKED)
    assert [check.figure.value for check in results.checks] == approx([0.75, 0.8, 0.85])
    assert statuses(results) == ["red", "amber", "amber"]
    assert own_codes(evaluate(rows[rows.sex != "A"], **CHECKED))["group_approved_less"] == "note"


def test_the_p_value_is_twice_fishers_smaller_tail():
    results = evaluate(decided(M=(48, 80), F=(12, 40)), **CHECKED)
    tail = stats.fisher_exact([[12, 28], [48, 32]], alternative="less").pvalue
    assert value(results, "adverse_impact_p", threshold=0.2, **WOMEN) == approx(2 * tail)


def test_a_small_group_that_is_all_approved_or_all_declined_keeps_a_wide_interval():
    """Against a reference that is known exactly, the limits are Wilson's over its rate."""
    z2, reference = 1.959964**2, Share(0.8, 1e15)
    assert impact_ratio(Share(1, 8), reference).low == approx(8 / (8 + z2) / 0.8, rel=1e-6)
    assert ends(impact_ratio(Share(0, 8), reference)) == approx((0, 0, z2 / (8 + z2) / 0.8))


def test_the_score_gap_is_negative_for_the_riskier_group():
    rows = book(rows=500, shift=0.5)
    women, men = (rows.s[rows.sex == each] for each in "FM")
    expected = -stats.ttest_ind(women, men).statistic * math.sqrt(1 / len(women) + 1 / len(men))
    for data, model in (rows, PROBABILITY), (rows.assign(s=600 - 100 * rows.s), SAFER):
        found = value(evaluate(data, model, fairness=BY_SEX), "score_smd", **WOMEN)
        assert found == approx(expected) and found < 0


def test_the_coefficient_is_the_log_odds_ratio_at_the_same_pd():
    """At both PDs women have half the odds of men, so Woolf's variances can be pooled."""
    bad, good = np.array([10, 20, 40, 80]), np.array([200, 200, 100, 100])
    rows = {"sex": list("FMFM"), "s": [0.1, 0.1, 0.4, 0.4], "bad": bad, "all": bad + good}
    results = evaluate(rows, target={"positives": "bad", "total": "all"}, fairness=BY_SEX)
    error = (1 / (1 / bad + 1 / good).reshape(2, 2).sum(axis=1)).sum() ** -0.5
    expected = [math.log(0.5) + sign * 1.959964 * error for sign in (0, -1, 1)]
    assert ends(figure(results, "group_coefficient", **WOMEN)) == approx(expected, rel=1e-6)
    assert value(results, "observed_over_expected", **WOMEN) == approx(50 / (21 + 56))


@pytest.mark.parametrize("columns", [{"id": "id"}, SAMPLED], ids=["copies", "weights"])
def test_copies_of_a_borrower_and_sampling_weights_narrow_no_interval(columns):
    rows, config = book(rows=2000).assign(id=range(2000), w=50), {"thresholds": 0.2}
    more = pd.concat([rows] * 4) if "id" in columns else rows
    plain = evaluate(rows, fairness=BY_SEX, **config)
    found = evaluate(more, fairness=BY_SEX, columns=columns, **config)
    at_cutoff = dict.fromkeys(["adverse_impact_ratio", "equal_opportunity_gap"], 0.2)
    for key, threshold in (at_cutoff | dict.fromkeys(["score_smd", "group_coefficient"])).items():
        ours, theirs = (figure(each, key, threshold=threshold, **WOMEN) for each in (found, plain))
        assert ends(ours) == approx(ends(theirs), abs=0.02 * (theirs.high - theirs.low))


def test_a_sound_book_has_no_finding_and_the_reference_has_no_check():
    results = evaluate(book(), **CHECKED)
    assert own_codes(results) == {}
    assert [(each.figure.group, each.status) for each in results.checks] == [("F", "green")]
    assert areas(results)["fairness"][0] == "green"


def test_a_biased_model_is_found_with_its_alternative_and_no_verdict_in_words():
    models = {"m": PROBABILITY, "right": PROBABILITY | {"column": "true"}}
    results = evaluate(book(rows=20_000, bias=0.8), models=models, **CHECKED)
    assert own_codes(results) == {
        "group_approved_less": "concern",
        "group_risk_overstated": "concern",
        "less_adverse_challenger": "note",
    }
    status, line = areas(results)["fairness"]
    assert status == "red" and "“right”" in line
    blocks = in_body(document(results), "fairness")
    text = " ".join(each.text for each in blocks if isinstance(each, Paragraph))
    assert "“1” is taken as the adverse one" in text
    assert not re.search(r"(?i)discriminat|complian|disparate|\b(un)?fair\b", text + line)


def test_the_same_model_is_less_adverse_whichever_group_is_the_reference():
    models = {"m": PROBABILITY, "right": PROBABILITY | {"column": "true"}}
    reversed_ = CHECKED | {"fairness": BY_SEX | {"reference": "F"}}
    results = evaluate(book(rows=20_000, bias=0.8), models=models, **reversed_)
    found = results.analyses.fairness.alternatives[0].confirmed
    assert (found.model, found.group, found.reference) == ("right", "F", "M")
    status, line = areas(results)["fairness"]
    assert (statuses(results), status) == (["not assessed"], "concern")
    assert "Consider model “right”" in line


@pytest.mark.parametrize(
    ("approved", "limits", "status"),
    [
        (660, {"red": 0.8}, "not assessed"),  # the reference has 500 / 660 = 0.76 of this rate
        (600, {"amber": 0.9, "red": 0.8}, "not assessed"),  # 0.83
        (625, {"red": 0.8}, "green"),  # 0.8, which is on the limit
        (660, {"red": [0.8, 1.4]}, "green"),
        (660, {"red": [0.8, 1.25]}, "red"),
    ],
)
def test_a_floor_on_the_ratio_is_not_met_by_a_reference_that_is_behind(approved, limits, status):
    checks = [{"metric": "adverse_impact_ratio", "by": "sex", **limits}]
    results = evaluate(decided(M=(500, 1000), F=(approved, 1000)), **CHECKED | {"checks": checks})
    assert statuses(results) == [status]
    if status == "not assessed":
        assert "behind, and by enough to fail the check" in areas(results)["fairness"][1]


def test_a_riskier_group_with_right_pds_is_not_called_overstated():
    results = evaluate(book(shift=0.8), **CHECKED)
    assert own_codes(results) == {"group_approved_less": "concern"}


@pytest.mark.parametrize("rival", ["noise", "halved"])
def test_neither_a_random_nor_a_looser_challenger_is_less_adverse(rival):
    rows = book(shift=0.8).assign(noise=np.random.default_rng(2).random(4000))
    models = {"m": PROBABILITY, "rival": PROBABILITY | {"column": rival}}
    results = evaluate(rows.assign(halved=rows.s / 2), models=models, **CHECKED)
    (found,) = results.analyses.fairness.alternatives
    assert found.was_sought and not found.confirmed
    assert found.models[1].approval_rate == approx(found.models[0].approval_rate, abs=0.002)


def test_no_challenger_is_named_on_the_rows_that_it_was_fitted_to():
    models = {"m": PROBABILITY, "fitted": {"type": "logistic", "features": "true"}}
    results = evaluate(book(bias=0.8), models=models, **CHECKED)
    assert not results.analyses.fairness.alternatives[0].was_sought


@pytest.mark.parametrize(
    ("groups", "found"),
    [
        ({"M": (9500, 10_000), "F": (9000, 10_000)}, {}),  # significant, and not material
        ({"M": (16, 20), "F": (11, 20)}, {}),  # material, and not significant
        ({"M": (800, 1000), "F": (70, 100)}, {"group_approved_less": "note"}),
        ({"M": (800, 1000), "F": (70, 100), "X": (80, 100), "Y": (80, 100)}, {}),
        ({"M": (600, 1000), "F": (800, 1000)}, {"reference_approved_less": "concern"}),  # 0.75
        ({"M": (680, 1000), "F": (800, 1000)}, {"reference_approved_less": "note"}),  # 0.85
    ],
)
def test_a_gap_must_be_material_and_significant_among_all_groups(groups, found):
    assert own_codes(evaluate(decided(**groups), **CHECKED)) == found


def test_a_gap_among_good_borrowers_is_found_where_approval_rates_are_alike():
    rows = {"sex": list("FFMM"), "s": [0.1, 0.3] * 2, "bad": [150, 50, 50, 150]}
    results = evaluate(
        rows | {"all": [700, 300] * 2}, SAFER | {"higher_is": "riskier"}, **CHECKED,
        target={"positives": "bad", "total": "all"},
    )  # fmt: skip
    assert own_codes(results) == {"good_borrowers_approved_less": "note"}


def test_a_tiny_group_gives_no_comfort():
    rows = decided(M=(800, 1000), F=(6, 7))
    assert statuses(evaluate(rows, **CHECKED)) == ["not assessed"]
    assert areas(evaluate(rows, **CHECKED | {"checks": []}))["fairness"][0] == "inconclusive"


def test_an_illustrative_cutoff_gives_no_comfort():
    status, line = areas(evaluate(book(), fairness=BY_SEX))["fairness"]
    assert status == "inconclusive" and "No cutoff is set" in line and "impact" not in line
    assert own_codes(evaluate(book(shift=0.5), fairness=BY_SEX)) == {"group_scores_worse": "note"}
    assert "depends on the cutoff" in refusal(evaluate, book(), fairness=BY_SEX, checks=[AIR])


def test_a_favourable_positive_label_is_doubted():
    rows = book().assign(s=lambda r: 1 - r.s)
    results = evaluate(rows, **CHECKED | {"target": {"column": "y", "positive": 0}})
    assert "adverse_label_in_doubt" in codes(results, "caution")
    assert "“0” to be the adverse outcome" in lead(results, "fairness")


def test_a_monitor_sample_is_measured_and_checked():
    rows = pd.concat([book().assign(part="then"), book(2, bias=1).assign(part="now", y=None)])
    datasets = {"then": {"where": {"part": "then"}}, "now": {"where": {"part": "now"}}}
    datasets["now"]["role"], datasets["old"] = "monitor", datasets["then"] | {"role": "train"}
    results = evaluate(rows, datasets=datasets, **CHECKED)
    assert statuses(results) == ["green", "red"]
    assert [(f.code, f.dataset) for f in results.findings if f.analysis == "fairness"] == [
        ("group_approved_less", "now")
    ]
    assert areas(results)["fairness"][0] == "red"


def test_approvals_need_no_outcomes_at_all():
    floor = {"metric": "approval_rate", "by": "sex", "red": 0.5}
    results = evaluate(
        decided(M=(800, 1000), F=(400, 1000)).drop(columns="y"),
        **CHECKED | {"checks": [AIR, floor], "target": {}},
        datasets={"then": {"role": "train"}, "now": {"role": "monitor"}},
        costs={"false_negative": {"column": "loss"}, "false_positive": 1},
    )
    assert [each.figure.value for each in results.checks] == approx([0.5, 0.4, 0.8])
    assert statuses(results) == ["red", "red", "green"]
    assert "Approval rate for sex F" in areas(results)["fairness"][1]


@pytest.mark.parametrize("edges", [[25, 62], [25, 40]])
def test_a_protected_column_may_also_be_a_stratum(edges):
    results = evaluate(
        book(),
        thresholds=0.2,
        strata={"column": "age", "edges": edges},
        fairness={"column": "age", "edges": [25, 62], "reference": 25},
        checks=[{"metric": "approval_rate", "by": "age", "red": 0.99}],
    )
    assert len({each.identity for each in results.figures}) == len(results.figures)
    assert len(results.groups("d", "age")) == 3
    assert results.groups("d", "age", metric="score_smd") == ["under 25", "62 and over"]
    assert areas(results)["fairness"][0] == "red" != areas(results)["strata"][0]


def test_other_edges_than_the_stratas_do_not_reveal_those_between():
    rows = book().query("age != 61")
    rows.iloc[0, rows.columns.get_loc("age")] = 61
    fairness = {"column": "age", "edges": 62, "reference": 40}
    results = evaluate(rows, strata={"column": "age", "edges": 61}, fairness=fairness)
    assert value(results, "positives", by="age", group="62 and over") is None
    assert value(results, "score_smd", by="age", group="62 and over") is not None


def test_missing_values_are_a_group_and_a_small_group_is_merged():
    rows = decided(M=(800, 1000), F=(400, 500), gap=(500, 600), MARKER=(1, 2))
    results = evaluate(rows.replace({"gap": None}), **CHECKED | {"checks": [AIR | {"group": "F"}]})
    assert results.groups("d", "sex") == ["F + (small groups)", "M", "missing"]
    assert statuses(results) == ["green"]
    assert "MARKER" not in results.model_dump_json()


@pytest.mark.parametrize("groups", [{"M": (80, 100)}, {"F": (80, 100), "X": (80, 99), "M": (1, 2)}])
def test_a_reference_that_is_alone_or_too_small_passes_no_check(groups):
    results = evaluate(decided(**groups), **CHECKED)
    assert set(statuses(results)) == {"not assessed"}
    assert own_codes(results) == {"groups_not_compared": "note"}
    assert areas(results)["fairness"][0] == "not assessed"


@pytest.mark.parametrize(
    ("model", "code"),
    [
        ({"type": "logistic", "features": ["s", "sex"]}, "protected_column_is_input"),
        (PROBABILITY | {"features": "sex"}, "protected_column_is_feature"),
    ],
)
def test_a_protected_input_is_told(model, code):
    results = evaluate(book(), model, **CHECKED)
    assert code in own_codes(results)
    assert "an adverse impact ratio of" in lead(results, "fairness")


def test_a_short_name_is_not_printed_under_a_long_one():
    long_name = "American Indian or Alaska Native"
    results = evaluate(
        decided(**{long_name: (80, 100), "Asian": (80, 100), "M": (80, 100)}), **CHECKED
    )
    table = next(b for b in in_body(document(results), "fairness") if isinstance(b, Table))
    headings = [row[0] for row in _with_room_for_names(table).rows if len(row) == 1]
    assert headings == [long_name, "Asian", "M (reference)"]


def test_the_curves_are_the_ratios_at_their_cutoffs_and_keep_min_group():
    rows = book(rows=1000)
    rows = rows[(rows.sex == "M") | (rows.index < 80)].sort_values("s")
    results = evaluate(rows, **CHECKED)
    (curve,) = results.analyses.fairness.curves
    approved = [rows[: round(rate * len(rows))] for rate in curve.approval_rate]
    women, men = (np.array([sum(each.sex == sex) for each in approved]) for sex in "FM")
    assert curve.ratio == approx(women / women[-1] / (men / men[-1]), abs=1e-4)
    assert curve.default_rate == approx([each.y.mean() for each in approved], abs=1e-7)
    assert len(women) > 3 and not {1, 2, 3, 4} & {*np.diff(women), *np.diff(men)}
    (row,) = (each for each in in_body(document(results), "fairness") if isinstance(each, Row))
    (mark,), at_cutoff = row.charts[1].picture.marks, rows[rows.s < 0.2]
    assert (mark.x, mark.y) == approx((at_cutoff.y.mean(), results.checks[0].figure.value))


@pytest.mark.parametrize(
    ("fairness", "told"),
    [
        ("sex", "name the group that the others are compared with"),
        ({"column": "sex", "reference": "MM"}, "has no group 'MM'. Did you mean 'M'?"),
        ({"column": "age", "edges": 25, "reference": "old"}, "give a number in the reference bin"),
        ({"column": "age", "edges": 99, "reference": 100}, "no group '99 and over'"),
        ({"column": "age", "reference": 40}, "has 62 groups, and the limit is 30. Give `edges`"),
        ({"column": "y", "reference": 0}, "'y' is the outcome"),
        ([BY_SEX, BY_SEX], "'sex' is listed twice"),
    ],
)
def test_a_mistake_is_named(fairness, told):
    assert told in refusal(evaluate, book(), fairness=fairness)
