"""What a report on an amount finds, shows, withholds and refuses."""

import re

import numpy as np
import pandas as pd
import pytest
from amount_books import CCF, ESTIMATE, L1, LGD, book, lgd_run
from helpers import (
    SHOW_ALL,
    areas,
    codes,
    figure,
    findings,
    lead,
    page_one,
    refusal,
    report_text,
    section,
    shipped,
    statuses,
    value,
)
from pytest import approx

import reportgen
from reportgen.cli import main
from reportgen.document.blocks import Chart, Row

POOLS = ESTIMATE | {"pool": "pool"}
OPEN = LGD | {"open": {"state": "open"}}
CLIPPED = CCF | {"bounds": {"from": 0, "to": 1}}
TARGETS = {
    "lgd": OPEN,
    "ccf": CLIPPED,
    "ead": {"amount": "ead", "kind": "ead"},
    "other": {"amount": "ead", "kind": "other"},
}


def charts(results, key):
    blocks = section(results, key).blocks
    rows = [each.charts if isinstance(each, Row) else [each] for each in blocks]
    return [chart.picture for row in rows for chart in row if isinstance(chart, Chart)]


def test_sound_estimates_raise_nothing():
    results = lgd_run(book(0, 2000), POOLS, columns={"exposure": "drawn"}, strata="region")
    assert codes(results, "notice") == []
    assert areas(results)["accuracy"][0] == areas(results)["amount_ranking"][0] == "no finding"


@pytest.mark.parametrize(
    ("factor", "code", "severity"),
    [(0.8, "estimate_too_low", "concern"), (1.2, "estimate_too_high", "note")],
)
def test_only_an_estimate_that_is_too_low_is_a_concern(factor, code, severity):
    results = lgd_run(book(0, 2000).eval(f"e = e * {factor}"), POOLS)
    assert [(each.code, each.severity) for each in results.findings] == [(code, severity)]


def test_a_gap_that_is_significant_but_small_is_a_note():
    rows = book(0).eval("lgd = 1.02 * e + (lgd - e) / 50")
    assert areas(lgd_run(rows))["accuracy"][0] == "note"


def test_large_loans_that_lose_more_are_found_by_exposure():
    rows = book(0, 2000).assign(ead=lambda r: 1 + 3 * (r.lgd > r.e))
    (text,) = findings(lgd_run(rows, columns={"exposure": "ead"}))
    assert text.startswith("Weighted by exposure, the estimated LGDs are too low")


def test_a_pool_a_stratum_and_a_year_that_are_too_low_are_named():
    rows = book(0, 3000)
    rows["lgd"] += 0.15 * (rows.pool == 2) + 0.15 * (rows.region == "west") - 0.12
    rows["lgd"] += 0.15 * (rows.year == 2024)
    results = lgd_run(rows, POOLS, strata="region", columns={"date": "year"})
    texts = {each.code: each.text for each in results.findings if each.severity == "concern"}
    assert "too low in pool 2" in texts["estimate_too_low_in_pools"]
    assert "one segment: realised / estimated is" in texts["estimate_too_low_in_strata"]
    assert "in 2024" in texts["estimate_too_low_in_periods"]


def by_code(results):
    return {each.code: each for each in results.findings}


def test_a_pool_that_accounts_for_the_shortfall_is_its_cause():
    rows = book(0, 3000).eval("lgd = lgd + 0.3 * (pool == 2)")
    results = lgd_run(rows, POOLS, columns={"exposure": "drawn"})
    assert by_code(results)["estimate_too_low"].effect_of == "estimate_too_low_in_pools"
    text, rest = areas(results)["accuracy"][1], rows[rows.pool != 2]
    assert text.startswith("The estimated LGDs are too low in pool 2")
    assert f"without it, realised / estimated is {rest.lgd.sum() / rest.e.sum():.2f}" in text
    assert "Raise the estimates of pool 2" in text
    assert "Recalibrate" not in text
    assert "Overall" not in lead(results, "accuracy")


def test_a_stratum_can_be_the_cause_too():
    rows = book(0, 3000).eval("lgd = lgd + 0.2 * (region == 'west')")
    gap = by_code(lgd_run(rows, strata="region"))["estimate_too_low"]
    assert (gap.effect_of, gap.remedy) == ("estimate_too_low_in_strata", None)


@pytest.mark.parametrize("elsewhere", ["lgd = lgd + 0.05", "drawn = 1 + 3 * (lgd > e)"])
def test_a_shortfall_outside_the_pool_keeps_its_own_remedy(elsewhere):
    rows = book(0, 3000).eval("lgd = lgd + 0.5 * (pool == 2)").eval(elsewhere)
    assert (
        "Recalibrate" in areas(lgd_run(rows, POOLS, columns={"exposure": "drawn"}))["accuracy"][1]
    )


@pytest.mark.parametrize(("kind", "code"), [("lgd", -999), ("lgd", 9999), ("ead", 9e9)])
def test_an_absurd_value_that_blinds_the_t_test_is_no_pass(kind, code):
    rows = book(0, 300).eval(f"e = 0.6 * {kind}")
    rows.loc[[3, 4], kind] = code
    checks = [{"metric": "t_test_p", "red": 0.05}]
    results = lgd_run(rows, target={"amount": kind, "kind": kind}, checks=checks)
    assert statuses(results) == ["not assessed"]
    assert "extreme_values" in codes(results, "caution")


def test_a_total_loss_in_a_safe_pool_and_a_very_large_loan_are_not_absurd():
    secured = lgd_run({"e": 0.02, "lgd": [1] + [0] * 59})
    rows = {"e": [1e7, *range(100, 159)], "ead": [1.2e7, *[130] * 59]}
    large = lgd_run(rows, target=TARGETS["ead"])
    assert "extreme_values" not in codes(secured) + codes(large)


def test_many_open_workouts_leave_a_pass_inconclusive():
    rows = book(0, 2000).assign(state=lambda r: np.where(r.half, "open", "closed"))
    results = lgd_run(rows, target=OPEN)
    status, text = areas(results)["accuracy"]
    assert status == "inconclusive"
    assert "the closed workouts alone" in text
    assert f"{rows.lgd[rows.half == 0].mean():.1%}" in lead(results, "data")
    assert "1,000 cases whose workout is still open" in section(results, "data").blocks[1].text


@pytest.mark.parametrize("split", [{}, {"split": {"test": 0.5, "seed": 1}}])
def test_many_open_workouts_bar_a_pass_on_the_level_alone(split):
    rows = book(0, 2000).assign(state=lambda r: np.where(r.half, "open", "closed"))
    checks = [
        {"metric": "bias", "red": 0.1, "dataset": "all"},
        {"metric": "t_test_p", "red": 0.001, "by": "segment", "dataset": "all"},
        {"metric": "mean_realised", "red": 0.2},
        {"metric": "gauc", "red": 0.55},
    ]
    results = lgd_run(rows, target=OPEN, checks=checks, **split)
    *level, failed, ranking = statuses(results)
    assert (set(level), failed, ranking) == ({"not assessed"}, "red", "green")
    assert "extreme_values" not in codes(results)


@pytest.mark.parametrize(
    ("column", "level", "config"),
    [
        ("year", 2025, {"columns": {"date": "year"}}),
        ("region", "west", {"strata": "region"}),
        ("w", 3, {"strata": {"column": "w", "edges": [2, 3]}}),
        ("pool", 5, {}),
    ],
)
def test_a_group_with_many_open_workouts_passes_no_check_though_the_book_does(
    column, level, config
):
    """Half of the last group is open, which is a sixth of the book at most."""
    rows = book(0, 3000)
    rows["state"] = np.where((rows[column] == level) & (rows.half == 1), "open", "closed")
    checks = [{"metric": "bias", "red": 0.1} | by for by in ({}, {"by": column})]
    *others, last = statuses(lgd_run(rows, POOLS, target=OPEN, checks=checks, **config))
    assert (set(others), last) == ({"green"}, "not assessed")


def test_a_few_large_open_workouts_bar_a_pass():
    rows = book(0, 2000).assign(ead=lambda r: np.where(r.state == "open", 500, 100))
    checks = [{"metric": "bias_weighted", "red": 0.1}]
    results = lgd_run(rows, target=OPEN, checks=checks, columns={"exposure": "ead"})
    assert value(results, "open_share") < 0.2 < value(results, "open_share_weighted")
    assert statuses(results) == ["not assessed"]


def test_a_useless_ranking_is_a_concern_even_if_significant_and_its_fall_is_the_same_fault():
    rows = book(0, 4000).eval("e = 0.2 * w + 0.1 * (lgd > 0.9) * half")
    results = lgd_run(rows, ESTIMATE | {"initial_gauc": 0.7})
    assert figure(results, "gauc").low > 0.5
    text = areas(results)["amount_ranking"][1]
    assert text.startswith("The estimated LGDs rank cases little or no better than chance")
    assert by_code(results)["gauc_fell"].effect_of == "ranking_like_chance"


def test_a_small_pool_that_happens_to_have_no_cure_is_no_concern():
    """With a cure rate of 10%, one pool of 20 in eight has none."""
    unlucky = pd.DataFrame({"pool": 6, "e": 0.9, "lgd": [0.99, 1] * 10, "region": "east"})
    results = lgd_run(pd.concat([book(0), unlucky]), POOLS, strata="region")
    assert value(results, "t_test_p", by="pool", group="6") < 1e-10
    assert [code for code in codes(results) if code.startswith("estimate")] == []


def test_a_small_sample_is_no_pass():
    results = lgd_run(L1)
    assert "few_cases" in codes(results, "caution")
    unbiased = {"e": [0.3] * 50, "lgd": [1] * 15 + [0] * 35}
    assert areas(lgd_run(unbiased))["accuracy"][0] == "inconclusive"
    one_huge = lgd_run(book(0).assign(ead=[1e9] + [1] * 599), columns={"exposure": "ead"})
    assert areas(one_huge)["accuracy"][0] == "inconclusive"


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ("e = 1 - e", "ranking_reversed"),
        ("e = 0.15 * (1 + w)", "ranking_like_chance"),
        ("e = lgd", "score_leaks"),
        ("e = e / 100", "estimate_unit_differs"),
        ("lgd = lgd + 45 * (index == 7)", "extreme_values"),
    ],
)
def test_faults_of_the_estimates_and_the_data(change, code):
    assert code in codes(lgd_run(book(0, 2000).eval(change)))


def test_a_fall_from_the_initial_gauc():
    assert codes(lgd_run(book(0), ESTIMATE | {"initial_gauc": 0.85})) == ["gauc_fell"]
    assert codes(lgd_run(book(0), ESTIMATE | {"initial_gauc": 0.6})) == []


def test_a_challenger_is_tested_on_ranking_and_on_error():
    rows = book(0, 2000).eval("biased = e + 0.2")
    models = {"m": ESTIMATE | {"column": "biased"}, "right": ESTIMATE}
    results = lgd_run(rows, models=models)
    squared = {name: ((rows.lgd - rows[name]) ** 2).mean() for name in ("e", "biased")}
    gain = (squared["e"] - squared["biased"]) / rows.lgd.var(ddof=0)
    assert value(results, "r2_difference", versus="right") == approx(gain)
    assert value(results, "spearman_difference", versus="right") == 0
    assert "significantly worse R² than “right”" in areas(results)["challengers"][1]


@pytest.mark.parametrize("change", ["e = 0.45", "lgd = 1.0", "lgd = 0.0", "lgd = e", "e = 0.0"])
def test_a_constant_column_leaves_figures_undefined_and_the_report_whole(change):
    models = {"m": ESTIMATE, "rival": ESTIMATE | {"column": "rival"}}
    config = {"strata": "region", "columns": {"exposure": "ead"}, "models": models}
    results = lgd_run(book(0, 150).eval(change), **config)
    assert areas(results).keys() == {"data", "accuracy", "amount_ranking", "strata", "challengers"}
    undefined = "t_test_p" if change == "lgd = e" else "spearman"
    assert value(results, undefined) is None


@pytest.mark.parametrize("kind", TARGETS)
def test_one_row_still_gives_a_report(kind):
    rows = book(0).query("state == 'closed' and limit > drawn")[:1]
    target = {key: each for key, each in TARGETS[kind].items() if key != "open"}
    assert areas(lgd_run(rows, target=target))["accuracy"][0] == "caution"


def test_open_workouts_are_left_out_whatever_they_hold():
    rows = pd.DataFrame(
        {
            "state": ["closed"] * 4 + ["open"] * 3,
            "lgd": ["0.2", "0.4", "0.6", "", "0.7", "", "pending"],
            "e": [0.5] * 7,
            "ead": [100, 100, 100, 100, 100, 200, 300],
            "month": ["2024-01", "2024-06", "2025-01", "2025-01", "2024-12", "2025-06", "2025-12"],
        }
    )
    columns, report = {"exposure": "ead", "date": "month"}, SHOW_ALL | {"as_of": "2026-12-31"}
    results = lgd_run(rows, target=OPEN, columns=columns, report=report)
    expected = {"n": 3, "mean_realised": 0.4, "open_workouts": 3, "open_share": 0.5}
    expected |= {"open_share_weighted": 2 / 3, "open_months": 18, "open_break_even": 0.6}
    expected |= {"mean_if_no_more_recovered": 3.9 / 6, "mean_if_open_all_lost": 4.2 / 6}
    assert {key: value(results, key) for key in expected} == approx(expected)
    assert results.sources[0].left_out == {"open_workout": 3, "no_outcome": 1}
    years = [(each.name, each.closed, each.open) for each in results.analyses.workouts.years["d"]]
    assert years == [("2024", 2, 1), ("2025", 1, 2)]
    assert "many_workouts_open" in codes(results, "caution")


def test_a_missing_exposure_leaves_a_case_out_of_the_weighted_figures_alone():
    rows = pd.DataFrame(L1).assign(ead=[None, *L1["ead"][1:]])
    results = lgd_run(rows, columns={"exposure": "ead"})
    assert value(results, "bias") == approx(0.0425)
    assert value(results, "bias_weighted") == approx(-46.5 / 900)
    assert "exposure_missing" in codes(results, "notice")


def with_extreme_ccfs(count):
    rows = book(0, 2000).eval("e = e + 0.02")
    rows.loc[: count - 1, ["limit", "drawn", "ead"]] = [100, 99, 120]
    return rows.query("limit > drawn + 50 or limit == 100").assign(
        ead=lambda r: r.ead.clip(r.drawn, r.limit.where(r.limit != 100))
    )


def test_a_rule_that_decides_the_test_is_told():
    results = lgd_run(with_extreme_ccfs(30), target=CLIPPED)
    assert "ccf_rule_decides" in codes(results, "caution")
    assert "pass against realised CCFs held between 0% and 100%" in lead(results, "conversion")
    assert "It would be" in page_one(results).split("as in this report, the mean realised CCF")[1]


def test_a_quantile_of_the_ccfs_is_a_range_that_holds_enough_borrowers():
    ccfs = np.array([-7.3, *np.linspace(0, 0.99, 18), 42])
    rows = {"limit": 200, "drawn": 100, "ead": 100 + 100 * ccfs, "e": 0.4}
    found = lgd_run(rows, target=CLIPPED).analyses.conversion.samples[0].quantiles
    assert [each.ends for each in found] == [
        *(None, (0, 0.25), (0, 0.25), (0, 0.5), (0.75, 1)),
        *((0.75, 1), (0.75, 1)),
    ]


def test_the_fully_drawn_are_a_concern_only_against_the_models_own_estimate():
    rows = book(0, 2000).assign(ead=lambda r: r.ead + 0.2 * r.drawn * (r.limit <= r.drawn))
    named = lgd_run(rows, ESTIMATE | {"ead": "drawn"}, target=CLIPPED)
    assert codes(named) == ["fully_drawn_ead_too_low"]
    assumed = lgd_run(rows, target=CLIPPED)
    assert codes(assumed) == []
    assert "taken to be the drawn amount" in lead(assumed, "conversion")


def test_the_charts_plot_the_pools_means_and_running_shares():
    rows = {"e": [0.2] * 2 + [0.6] * 2, "pool": list("aabb"), "lgd": [0, 0.5, 0.5, 1]}
    results = lgd_run(rows, POOLS, report=SHOW_ALL)
    bands, distributions = charts(results, "accuracy")
    assert (bands.lines[0].x, bands.lines[0].y) == ([0.2, 0.6], [0.25, 0.75])
    bars = {distributions.x.names[round(p[0][0])]: p[1][1] for p in distributions.areas[0].paths}
    assert bars == {"<1%": 0.25, "45–55%": 0.5, "≥99%": 0.25}
    capture, classes = charts(results, "amount_ranking")
    assert (capture.lines[0].x, capture.lines[0].y) == ([0, 0.5, 1], [0, 0.75, 1])
    assert classes.columns == ["≤20%", "20–60%", ">60%"]
    assert classes.shades == [[0.5, 0.5, None], [None, 0.5, 0.5]]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("kind", ["lgd", "ead"])
def test_no_table_or_chart_has_a_step_of_a_few_borrowers(kind, seed):
    rows = book(seed, 70).eval("rival = rival * 1000" if kind == "ead" else "rival = rival")
    results = lgd_run(rows, ESTIMATE | {"column": "rival"}, target={"amount": kind, "kind": kind})
    fit, ranking = results.analyses.accuracy.fits[0], results.analyses.amount_ranking.rankings[0]
    sizes = [value(results, "n", by="segment", group=g) for g in results.groups("d", "segment")]
    of_curve = [round(70 * (1 - x)) for x, _ in ranking.by_count.model]
    steps = [*np.diff(sorted({*np.cumsum(sizes), *of_curve})), *sizes]
    steps += [70 * share for share in fit.histogram.realised]
    for row in ranking.rows:
        shown = [count for count in row.counts if count is not None]
        steps += [*shown, row.total - sum(shown)]
    assert [step for step in steps if 0 < round(step) < 5] == []


def test_a_few_open_workouts_or_extreme_ccfs_are_withheld():
    rows = book(0).assign(state=["open"] * 3 + ["closed"] * 597)
    results = lgd_run(rows, target=OPEN, columns={"exposure": "ead"})
    for key in ("open_share_weighted", "mean_if_no_more_recovered", "open_break_even"):
        assert figure(results, key).note.startswith("withheld")
    results = lgd_run(with_extreme_ccfs(2), target=CLIPPED)
    assert figure(results, "rule_mean_realised", label="none").note.startswith("withheld")


def test_a_few_values_outside_0_to_1_are_not_counted():
    rows = book(0)
    rows.loc[:6, "lgd"] = [2.5, 1.3, *[-0.1] * 5]
    results = lgd_run(rows)
    assert [value(results, key) for key in ("below_zero", "above_one")] == [5, None]
    assert results.analyses.accuracy.fits[0].far_out is None
    text = report_text(results)
    assert "below 0% for 5 cases and above 100% for fewer than 5 borrowers" in text
    assert "Fewer than 5 borrowers have a realised or estimated LGD above 200%" in text


def test_a_few_capped_ccfs_are_not_counted():
    results = lgd_run(with_extreme_ccfs(2), target=CLIPPED)
    own = results.analyses.conversion.samples[0].rules[0]
    assert (own.raised, own.lowered) == (0, None)
    assert "Capped" in report_text(results)


@pytest.mark.parametrize("usual", [0, 1])
@pytest.mark.parametrize("by", ["pool", "region", "year"])
def test_no_groups_mean_gives_away_its_one_unusual_loss(by, usual):
    """The mean times the count, less the usual values, would be that borrower's LGD."""
    rows = book(0)
    inside = rows.index[rows[by] == rows[by].min()]
    rows.loc[inside, "lgd"] = [0.371, *[usual] * (len(inside) - 1)]
    results = lgd_run(rows, POOLS, strata="region", columns={"date": "year"})
    sizes = [f.value for f in results.figures if (f.metric, f.by) == ("n", by)]
    assert len(sizes) == rows[by].nunique() - 1
    assert sum(sizes) == len(rows) and sizes[0] > len(inside)


def test_checks_reach_a_merged_pool_and_take_a_limit_above_one():
    rows = book(0).assign(pool=lambda r: r.pool.where(r.index > 1, 6))
    rows.loc[:1, "e"] = 0.9
    checks = [
        {"metric": "mean_realised", "by": "pool", "group": 6, "red": 1.1},
        {"metric": "bias_weighted", "red": [-0.2, -0.1]},
    ]
    results = lgd_run(rows, POOLS, checks=checks, columns={"exposure": "ead"})
    assert statuses(results) == ["green", "red"]
    assert results.checks[0].figure.group == "5 + 6"


def test_a_stratum_called_segment_keeps_its_name():
    results = lgd_run(book(0).rename(columns={"region": "segment"}), strata="segment")
    assert results.groups("d", "segment") == ["north", "south", "west"]
    assert len(results.groups("d", "model_segment")) == 5


@pytest.mark.parametrize(
    ("config", "told"),
    [
        ({"target": CCF}, "State it, as in `bounds: {from: 0, to: 1}`"),
        ({"target": CCF | {"bounds": {"from": 1, "to": 0}}}, "`from` must be below `to`"),
        ({"target": CCF | {"bounds": "floor"}}, "target.bounds: write `bounds"),
        ({"target": {"amount": "lgd"}}, "`kind` is missing"),
        ({"target": LGD | {"kind": "ldg"}}, "Did you mean 'lgd'"),
        ({"target": {"column": "lgd", "kind": "lgd"}}, "Name the realised values as `amount`"),
        ({"target": LGD | {"positive": 1}}, "target.positive: this does not apply"),
        ({"target": LGD | {"bounds": "none"}}, "target.bounds: this does not apply"),
        ({"target": LGD | {"open": {"state": "opne"}}}, "has no 'opne'"),
        ({"target": LGD | {"amount": "ead"}}, "Say `unit: percent`"),
        ({"target": LGD | {"amount": "region"}}, "is not a number"),
        ({"model": ESTIMATE | {"column": "drawn"}}, "Say `unit: percent`"),
        ({"model": ESTIMATE | {"ead": "drawn"}}, "this is for a CCF"),
        ({"model": {"type": "probability", "column": "e"}}, "use a type that does: estimate"),
        ({"thresholds": 0.5}, "two classes only"),
        ({"columns": {"exposure": "rival"}}, "is negative"),
        ({"checks": [{"metric": "mae", "red": 20}]}, "Write 40% as 0.4"),
        ({"checks": [{"metric": "gini", "red": 0.2}]}, "is not a metric of this report"),
    ],
)
def test_a_mistake_is_refused_with_its_remedy(config, told):
    assert told in refusal(lgd_run, book(0, 100), **config)


def test_page_one_names_the_planted_faults():
    lines = areas(shipped("lgd"))
    assert "too low in pool 2" in lines["accuracy"][1]
    assert "above the red limit of 10\N{NO-BREAK SPACE}pp" in lines["accuracy"][1]
    assert lines["challengers"][1].count("significantly better") == 1
    assert charts(shipped("lgd"), "stability")[0].x.names[0] == "10%"
    assert "for broker" in lines["strata"][1]
    assert "still open" in lines["workouts"][1]


@pytest.mark.slow
@pytest.mark.parametrize("kind", TARGETS)
def test_each_kind_has_every_format_a_history_and_its_own_words(kind, tmp_path):
    def run(seed, folder, formats):
        rows = book(seed, 900).assign(part=lambda r: r.index % 3)
        rows.add_prefix("zq_").to_csv(tmp_path / f"{folder}.csv", index=False)
        path = tmp_path / f"{folder}.csv"
        target = {k: f"zq_{v}" if k in CCF.keys() - {"kind"} | {"amount"} else v
                  for k, v in TARGETS[kind].items()}  # fmt: skip
        model = {"type": "estimate", "column": "zq_e" if kind in ("lgd", "ccf") else "zq_limit"}
        config = {
            "target": target | {"open": {"zq_state": "open"}},
            "datasets": {
                role: {"path": path, "where": {"zq_part": k}, "role": role}
                for k, role in enumerate(["train", "test", "monitor"])
            },
            "columns": {"date": "zq_year", "labels": {f"zq_{c}": f"Field {c}" for c in rows}},
            "models": {"m": model | {"features": "zq_w"}, "pools": model | {"pool": "zq_pool"}},
            "strata": "zq_region",
            "checks": [{"metric": "t_test_p", "by": "segment", "red": 0.001}],
            "history": tmp_path / "history",
            "report": {"as_of": f"2026-0{seed}-28"},
        }
        return reportgen.run(config, output=tmp_path / folder, formats=formats)

    run(1, "before", ["xlsx"])
    results = run(2, "now", ["html", "pdf", "docx", "xlsx"])
    assert len(results.history.trend) == 2
    assert reportgen.verify(tmp_path / "now") == []
    assert main(["compare", str(tmp_path / "before"), str(tmp_path / "now")]) == 0
    text = report_text(results).split("Names in the data")[0]
    two_class = r"\b(?:(?<!eneralised )AUC|Gini|positives?|PDs?|cutoffs?|WoE|zq_\w+)\b"
    assert re.findall(two_class, text) == []


def test_a_check_finds_a_small_pool_in_its_merged_group_for_every_model():
    rows = book(1)
    rows.loc[:1, ["pool", "e"]] = 6, 0.9
    pooled = ESTIMATE | {"pool": "pool"}
    check = {"metric": "bias", "model": "all", "by": "pool", "group": 6, "red": 0.5}
    results = lgd_run(rows, models={"m": pooled, "copy": pooled}, checks=[check])
    figures = [each.figure for each in results.checks]
    assert [results.parts_of(f.model, "d", "pool", f.group) for f in figures] == [["5", "6"]] * 2
