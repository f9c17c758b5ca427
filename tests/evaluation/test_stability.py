import numpy as np
import pandas as pd
import pytest
from helpers import (
    PROBABILITY,
    RISKIER,
    SHOW_ALL,
    before_and_after,
    binnings,
    evaluate,
    evaluate_file,
    figure,
    lead,
    loans,
    page_one,
    printed,
    refusal,
    report_text,
    statements,
    value,
)
from pytest import approx
from scipy.stats import ncx2
from sklearn.metrics import roc_auc_score


def psi(before, after, **config):
    return value(before_and_after({"s": before}, {"s": after}, **config), "psi")


def raised(results):
    return {f.code: f for f in statements(results) if f.analysis == "stability"}


def by_hand(before, after):
    before, after = np.divide(before, sum(before)), np.divide(after, sum(after))
    return ((after - before) * np.log(after / before)).sum()


def test_optbinnings_published_psi():
    baseline = [565, 803, 807, 729, 1015, 565, 417, 752, 823, 845]
    current = [236, 334, 331, 310, 416, 269, 185, 298, 407, 352]
    results = before_and_after(*({"s": np.arange(10).repeat(each)} for each in (baseline, current)))
    assert value(results, "psi") == printed(0.004776, 6)
    assert value(results, "psi_critical") == printed(0.0077027, 7)
    assert value(results, "psi_p") == printed(0.31229, 5)
    found, unit = figure(results, "psi"), 1 / sum(baseline) + 1 / sum(current)
    assert (found.low, ncx2.cdf(found.value / unit, 9, found.high / unit)) == approx(
        (0, 0.025), abs=1e-6
    )


@pytest.mark.parametrize("digits", [1, 9])
def test_bins_are_the_baselines_quantiles(digits):
    before, after = loans(0, 503, digits).a, loans(1, 400, digits).a.round(digits) + 0.3
    edges = [-np.inf, *np.unique(np.quantile(before, np.arange(1, 5) / 5, method="lower")), np.inf]
    expected = by_hand(
        *(pd.cut(x, edges).value_counts(sort=False).to_numpy() for x in (before, after))
    )
    assert psi(before, after, stability={"bins": 5}) == approx(expected)


def test_values_out_of_range_are_kept():
    assert psi([1, 2, 3, 4], [1, 3, 8, 9], stability={"bins": 2}) == printed(0.275, 3)


def test_missing_is_a_bin():
    before, after = (np.repeat([1, 2, np.nan], sizes) for sizes in ([45, 45, 10], [30, 30, 40]))
    assert psi(before, after) == printed(0.538, 3)
    assert psi(before, before) == psi([7] * 5, [7] * 9) == 0
    assert psi([7] * 50, [6] * 50) > 1


def test_an_empty_bin_follows_the_printed_rule():
    before, after = [1] * 50 + [2] * 50, [1] * 100
    assert psi(before, after, stability={"floor": 0.0001}) == printed(4.604, 3)
    assert psi(before, after, stability={"floor": 0.001}) == printed(3.448, 3)
    assert psi(before, after) == approx(0.5 * np.log(2) + 0.495 * np.log(100))
    text = report_text(before_and_after({"s": before}, {"s": after}))
    assert "2 * 50.0% 0.0%" in text
    assert "is given half a case" in text


def test_a_watched_feature_has_bins_for_unseen_and_missing_values():
    before, after = {"f": ["a"] * 6 + ["b"] * 3 + [None]}, {"f": ["a", "b", "x", "y", None]}
    results = before_and_after(
        before, after, RISKIER | {"features": ["f"]}, stability={"floor": 0.01}
    )
    expected = sum(
        (a - b) * np.log(a / b) for b, a in ((0.6, 0.2), (0.3, 0.2), (0.01, 0.4), (0.1, 0.2))
    )
    assert value(results, "csi", label="f") == approx(expected)
    assert value(results, "n") == 5  # a gap in a watched feature leaves no row out


def test_melioras_published_information_value():
    rows = {"f": list("abcd"), "s": 0.5, "bad": [135, 105, 14, 46], "all": [274, 269, 63, 394]}
    results = evaluate(
        rows, PROBABILITY | {"features": "f"}, target={"positives": "bad", "total": "all"}
    )
    assert value(results, "information_value", label="f") == printed(0.6660115034, 10)
    assert binnings(results)[0].bins[0].woe == approx(np.log((139 / 700) / (135 / 300)))


def test_a_bin_with_one_class_gets_half_a_case_of_each():
    rows = {"f": list("ab"), "s": 0.5, "bad": [0, 10], "all": [10, 20]}
    results = evaluate(
        rows, PROBABILITY | {"features": "f"}, target={"positives": "bad", "total": "all"}
    )
    assert binnings(results)[0].bins[0].woe == approx(np.log((10.5 / 20) / (0.5 / 10)))


def test_gini_drop_whole_and_by_stratum():
    before, after = loans(0, 3000), loans(1, 3000).assign(s=lambda r: r.a)
    after.loc[:99, "g"] = "new"
    results = before_and_after(before, after, strata=["g"])

    def drop(select):
        return 2 * np.subtract(
            *(roc_auc_score(r.y[select(r)], r.s[select(r)]) for r in (before, after))
        )

    assert value(results, "gini_drop") == approx(drop(lambda r: r.y >= 0))
    assert value(results, "gini_drop", by="g", group="west") == approx(
        drop(lambda r: r.g == "west")
    )
    assert figure(results, "psi", by="g", group="new").note == "not in the baseline"
    margins = [
        figure(results, "gini", dataset=d).high - value(results, "gini", dataset=d)
        for d in ("train", "test")
    ]
    assert figure(results, "gini_drop").high - value(results, "gini_drop") == approx(
        np.hypot(*margins)
    )
    assert value(results, "initial_auc_p") < value(results, "gini_drop_p") < 0.5


def test_the_critical_value_counts_a_repeated_borrower_once():
    rows = loans(0).assign(id=lambda r: r.index // 2)
    results = before_and_after(rows, rows, columns={"id": "id"})
    assert value(results, "psi") == 0
    assert value(results, "psi_critical") == approx(2 / 300 * 16.919, rel=1e-4)  # 9 df, at 5%


def test_a_monitor_dataset_needs_no_outcome_and_gets_stability_alone(project, tmp_path):
    config = project(
        "checks: [{metric: psi, red: 0.25}]",
        loans(0).replace({"y": {0: "No", 1: "Yes"}}).to_csv(),
        swap=("csv}", "csv, role: train}\n  now: {path: now.csv, role: monitor}"),
    )
    (loans(1)[["s"]] / 3).to_csv(tmp_path / "project/now.csv")
    results = evaluate_file(config)
    assert set(results.metrics.query("dataset == 'now'").metric) == {
        "n",
        "missing_rate",
        "implied_gini",
        "psi",
        "psi_critical",
        "psi_p",
    }
    assert [(judged.figure.dataset, judged.status) for judged in results.checks] == [("now", "red")]
    assert "to the now sample, the scores have shifted substantially" in lead(results, "stability")


def periods(dates, **date):
    rows = {"y": 1, "s": 0.5, "when": dates}
    results = evaluate(rows, columns={"date": {"column": "when"} | date}, report=SHOW_ALL)
    return results.groups("d", "when")


@pytest.mark.parametrize(
    ("dates", "by", "expected"),
    [
        (["2026-03-31 23:59", "2026/4/1", None], None, ["2026-03", "2026-04", "missing"]),
        ([202603, 20260401], "quarter", ["2026-Q1", "2026-Q2"]),
        (
            pd.to_datetime(["2025-12-31 23:30", "2026-01-01 00:00"]).tz_localize("America/Lima"),
            "year",
            ["2025", "2026"],
        ),
        (["2026Q1", "2025-Q4"], None, ["2025-Q4", "2026-Q1"]),
        (
            pd.date_range("2020-01", periods=48, freq="MS"),
            None,
            [f"{y}-Q{q}" for y in range(2020, 2024) for q in "1234"],
        ),
    ],
)
def test_periods(dates, by, expected):
    assert periods(dates, by=by) == expected


def test_dates_that_cannot_be_placed():
    assert "is ambiguous" in refusal(periods, ["01/02/2026"])
    assert "is not a date" in refusal(periods, ["2026-02-30"])
    assert "gives only the year" in refusal(periods, [2026], by="month")


def test_each_period_has_its_own_figures_and_a_psi_from_the_whole_baseline():
    before, after = (
        loans(0).assign(when="2025-12"),
        loans(1).assign(when=["2026-01", "2026-02"] * 300),
    )
    results = before_and_after(before, after, PROBABILITY, columns={"date": "when"})
    february, where = after[after.when == "2026-02"], {"by": "when", "group": "2026-02"}
    assert value(results, "auc", **where) == approx(roc_auc_score(february.y, february.s))
    assert value(results, "observed_over_expected", **where) == approx(
        february.y.sum() / february.s.sum()
    )
    assert value(results, "psi", **where) == approx(psi(before.s, february.s))
    assert "Gini by month" in report_text(results)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ([*range(8), *[100] * 92], [*range(8), *[100] * 32, *[9] * 60]),  # the top value empties
        ([12, 36, 60] * 30, [12, 36, 48] * 30),  # a new value between two old ones
        ([*[0] * 50, *range(1, 51)], [*[-9999] * 50, *range(1, 51)]),
    ],
)
def test_a_value_that_many_share_cannot_move_unseen(before, after):
    assert psi(before, after) > 1


def test_an_alarm_on_a_second_test_sample_reaches_page_one():
    rows = loans(0, 6000).assign(s=lambda r: r.s / np.where(r.g == "west", 2, 1))
    results = evaluate(rows, datasets={name: {"where": {"g": name}} for name in ("north", "west")})
    (finding,) = (each for each in statements(results) if each.code == "pd_too_low")
    assert (finding.dataset, finding.importance) == ("west", "concern")
    defaults = rows.y[rows.g == "west"].sum()
    assert f"Concern The west sample: {defaults:,} positives were observed" in page_one(results)


# Half of a baseline of 1,000 is in each of two bins. A later share of 70% gives a PSI of 0.17, and
# 80% one of 0.42. With n later cases, PSI / (1 / n + 1 / 1000) is chi-square with 1 df.
@pytest.mark.parametrize(
    ("later", "code", "importance", "words"),
    [
        ([510, 490], "score_shift_within_chance", "detail", "no significant shift"),
        ([8, 2], "score_shifted", "notice", "substantially"),  # 4.1, between 3.84 and 6.63
        ([7, 3], "score_shift_too_few_cases", "detail", "too few cases"),
        ([600, 400], "score_shift_small", "detail", "only slightly"),
        ([700, 300], "score_shifted", "concern", "moderately"),
        ([800, 200], "score_shifted", "concern", "substantially"),
    ],
)
def test_the_finding_on_the_scores(later, code, importance, words):
    before, after = ({"s": np.repeat([1, 2], sizes)} for sizes in ([500, 500], later))
    found = raised(before_and_after(before, after))
    assert [each for each in found if each.startswith("score")] == [code]
    assert (found[code].importance, found[code].figures[0].value) == (
        importance,
        approx(by_hand([500, 500], later)),
    )
    assert words in found[code].text


@pytest.mark.parametrize(
    ("later", "features", "code", "importance"),
    [
        ([200, 800], ["f"], "feature_drifted", "concern"),
        ([2, 8], ["f"], "feature_drifted", "notice"),
        ([2, 8], ["f", "g"], "no_feature_drifted", "detail"),  # two tests need 5.02, not 3.84
        ([400, 600], ["f"], "no_feature_drifted", "detail"),
    ],
)
def test_the_finding_on_the_features_allows_for_their_number(later, features, code, importance):
    before, after = ({"f": np.repeat(["a", "b"], n), "g": "c"} for n in ([500, 500], later))
    found = raised(before_and_after(before, after, RISKIER | {"features": features}))
    assert {c: f.importance for c, f in found.items() if "feature" in c} == {code: importance}
    grew = "“b” accounts for 80.0% of cases in the test sample, against 50.0% in the training"
    assert (grew in found[code].text) == (code == "feature_drifted")


def with_gini(gini, each=1000):
    """Two scores, and `each` cases of each class, of which (1 + gini) / 2 are on the right side."""
    right = round(each * (1 + gini) / 2)
    sizes = [right, each - right] * 2
    return {"y": np.repeat([1, 1, 0, 0], sizes), "s": np.repeat([2, 1, 1, 2], sizes)}


# The Gini of 0.5 has a standard error of 0.019, and a difference of two such has one of 0.028.
@pytest.mark.parametrize(
    ("later", "code", "importance"),
    [
        (0.3, "gini_fell", "concern"),
        (0.44, "gini_fell", "notice"),
        (0.48, "gini_within_chance", "detail"),
        (0.7, "gini_rose", "detail"),
    ],
)
def test_the_finding_on_the_gini_has_the_right_side(later, code, importance):
    found = raised(before_and_after(with_gini(0.5), with_gini(later)))
    assert {c: f.importance for c, f in found.items() if "gini" in c} == {code: importance}
    assert [each.value for each in found[code].figures] == approx([later, 0.5, 0.5 - later])


def test_a_drop_is_not_tested_on_one_case_of_each_class():
    results = evaluate(with_gini(1, each=1), RISKIER | {"initial_auc": 0.9})
    assert list(raised(results)) == ["gini_not_tested"]


@pytest.mark.parametrize(
    ("bound", "code"), [(0.5, "graded_gini_fell"), (0.3, "gini_within_chance")]
)
def test_a_master_scale_that_loses_the_ranking_fails_the_ecbs_test(bound, code):
    """The PDs are 20% and 40%, and one in ten of the higher is 60%."""
    rows = pd.DataFrame(with_gini(0.5))
    rows["s"] = (rows.s + (rows.s == 2) * (rows.index % 10 == 0)) / 5
    model = PROBABILITY | {"master_scale": {"A": bound, "B": 1}, "initial_auc": 0.75}
    assert list(raised(evaluate(rows, model))) == [code]


@pytest.mark.parametrize(("shift", "leaks"), [(9, ["z"]), (1, [])])
def test_the_finding_on_a_leak_names_the_feature_once(shift, leaks):
    rows = loans(0).assign(z=lambda r: r.a + shift * r.y)
    datasets = {"old": {"role": "train"}, "new": {"role": "monitor"}}
    results = evaluate(rows, PROBABILITY | {"features": ["b", "z"]}, datasets=datasets)
    found = [each for each in statements(results) if each.code == "feature_leaks"]
    assert [name for each in found for name in each.sentences[0].parameters["features"]] == leaks
