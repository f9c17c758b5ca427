import runpy
from pathlib import Path

import pytest
from helpers import (
    PROBABILITY,
    RISKIER,
    ROOT,
    SHOW_ALL,
    areas,
    before_and_after,
    evaluate,
    evaluate_file,
    graded,
    loans,
    page_one,
    refusal,
    report_text,
    section,
    sound_book,
    statuses,
)

from reportgen.cli import main

FOUR = {"y": [0, 0, 1, 1], "s": [0.1, 0.4, 0.35, 0.8]}  # AUC 0.75; 2 observed, 1.65 expected


@pytest.mark.parametrize(
    ("check", "status"),
    [
        ({"metric": "auc", "amber": 0.7, "red": 0.6}, "green"),
        ({"metric": "auc", "amber": 0.8, "red": 0.75}, "amber"),
        ({"metric": "auc", "red": 0.76}, "red"),
        ({"metric": "error_rate", "red": 0.2}, "red"),
        ({"metric": "error_rate", "red": 0.25, "threshold": 0.5}, "green"),
        ({"metric": "observed_over_expected", "amber": [0.9, 1.1], "red": [0.5, 2]}, "amber"),
        ({"metric": "observed_over_expected", "red": 1.2}, "red"),
        ({"metric": "observed_over_expected", "red": 0.8}, "green"),
    ],
)
def test_each_metric_knows_which_way_is_worse(check, status):
    rows = {name: values * 50 for name, values in FOUR.items()}
    assert statuses(evaluate(rows, thresholds=[0.5], checks=[check])) == [status]


def test_of_many_checks_the_body_lists_those_that_are_not_green_and_the_annex_all():
    rows = sound_book(0, 5000).assign(branch=lambda r: r.id % 50)
    rows = rows[(rows.branch > 1) | (rows.id < 2500)]
    checks = [{"metric": "n", "by": "branch", "red": 80}]
    results = evaluate(rows, strata=["branch"], checks=checks)
    assert [row[0].status for row in section(results, "checks").blocks[1].rows] == ["red"] * 2
    annex = section(results, "appendix").blocks
    (whole,) = (each for each in annex if getattr(each, "title", "").startswith("Checks"))
    assert len(whole.rows) == 50


def test_the_unrounded_figure_decides_and_is_printed_with_the_digits_that_show_why():
    # 6,996 of 10,000 positives outrank the one negative.
    results = graded([3004, 1, 6996], [3004, 0, 6996], checks=[{"metric": "auc", "red": 0.7}])
    assert statuses(results) == ["red"]
    assert "0.6996" in areas(results)["discrimination"][1]


@pytest.mark.parametrize(
    ("limits", "words", "is_certain"),
    [
        ({"red": [0.5, 0.9]}, "above the red limit of 0.9.", True),
        ({"red": [2, 3]}, "below the red limit of 2.", True),
        ({"amber": [0.8, 1.2], "red": [0.5, 2]}, "above the amber limit of 1.2.", False),
    ],
)
def test_the_verdict_names_the_limit_that_is_breached(limits, words, is_certain):
    rows = {name: values * 50 for name, values in FOUR.items()}
    checks = [{"metric": "observed_over_expected"} | limits]
    _, line = areas(evaluate(rows, checks=checks))["calibration"]
    assert line.count("1.21") == 1
    assert words in line
    assert ("includes that limit" not in line) == is_certain


def test_the_verdict_on_a_grades_pd_gives_that_grades_own_rates():
    checks = [{"metric": "jeffreys_p", "by": "grade", "red": 0.01}]
    results = graded([1000, 1000], [10, 80], [0.01, 0.04], checks=checks)
    assert "PD of 4.00%. The Jeffreys p-value for grade B is <" in areas(results)["grades"][1]
    checks = [{"metric": "jeffreys_p", "by": "grade", "red": 0.3}]  # with no finding to go with it
    _, line = areas(graded([1000, 1000], [10, 45], [0.01, 0.04], checks=checks))["grades"]
    assert line.startswith("The mean PD for grade B is 4.00%, against 4.5% observed.")


def test_the_verdict_gives_each_check_a_line_before_any_has_a_second():
    checks = [{"metric": key, "by": "g", "red": 0.99} for key in ("gini", "auc")]
    checks.append({"metric": "ks", "by": "g", "amber": 0.99})
    results = evaluate(loans(0), strata="g", checks=checks)
    assert "Of 9 checks against limits, 6 are red and 3 are amber." in page_one(results)
    status, line = areas(results)["strata"]
    assert status == "red"
    assert [line.count(f"{name} (") for name in ("Gini", "AUC", "KS")] in ([2, 1, 1], [1, 2, 1])
    assert line.endswith("5 more checks are not green.")


def test_a_figure_on_its_limit_passes_despite_binary_rounding():
    assert statuses(graded([30, 20, 70], [30, 0, 70], checks=[{"metric": "gini", "red": 0.4}])) == [
        "green"
    ]


def test_a_limit_inside_the_interval_is_marked():
    checks = [{"metric": "auc", "red": limit} for limit in (0.5, 0.78)]
    assert [judged.limit_in_interval for judged in evaluate(loans(0), checks=checks).checks] == [
        False,
        True,
    ]


def test_undefined_is_not_assessed_and_never_a_pass():
    rows = loans(0).assign(y=lambda r: r.y * (r.g != "west"))
    results = evaluate(rows, strata=["g"], checks=[{"metric": "auc", "by": "g", "red": 0.5}])
    assert (statuses(results), results.verdict) == (
        ["green", "green", "not assessed"],
        "not assessed",
    )


@pytest.mark.parametrize(
    ("narrowing", "expected"),
    [
        ({}, [("m", "test", "")]),
        ({"model": "all"}, [("m", "test", ""), ("other", "test", "")]),
        ({"model": "other", "dataset": "all"}, [("other", "train", ""), ("other", "test", "")]),
        ({"by": "g", "group": ["west"]}, [("m", "test", "west")]),
        ({"by": "period"}, [("m", "test", "2026-01")]),
        ({"metric": "brier", "model": "all"}, [("m", "test", "")]),
    ],
)
def test_what_a_check_applies_to(narrowing, expected):
    rows, models = loans(0).assign(when="2026-01"), {"m": PROBABILITY, "other": RISKIER}
    check = {"metric": "gini", "red": 0.1} | narrowing
    results = before_and_after(
        rows, rows, models=models, strata="g", columns={"date": "when"}, checks=[check]
    )
    assert [(j.figure.model, j.figure.dataset, j.figure.group) for j in results.checks] == expected


@pytest.mark.parametrize(
    ("check", "message"),
    [
        ({"metric": "ginni"}, "Did you mean 'gini'?"),
        ({"model": "n"}, "matches nothing: there is no 'n'"),
        ({"dataset": "oot"}, "matches nothing: there is no 'oot'"),
        ({"by": "g"}, "matches nothing: there is no 'g'"),
        ({"metric": "psi"}, "matches nothing: there is no psi"),
        ({"metric": "sensitivity", "threshold": 0.3}, "has no such cutoff"),
        ({"metric": "sensitivity"}, "depends on the cutoff"),
        ({"threshold": 0.5}, "has no threshold"),
        ({"red": 40}, "Write 40% as 0.4"),
        ({"amber": 0.3}, "Swap them"),
        ({"red": None}, "give a limit"),
    ],
)
def test_a_check_that_matches_nothing_or_makes_no_sense_is_a_config_error(check, message):
    checks = [{"metric": "gini", "red": 0.4} | check]
    assert message in refusal(evaluate, FOUR, checks=checks, report=SHOW_ALL)


@pytest.mark.parametrize(
    ("check", "status"),
    [
        ("{metric: auc, amber: 0.8}", 0),
        ("{metric: auc, red: 0.8}", 3),
        ("{metric: precision, red: 0.1}", 3),
    ],
)
def test_exit_status_with_the_report_written(project, check, status):
    assert main(["run", project(f"thresholds: 0.9\nchecks: [{check}]"), "-f", "html"]) == status
    assert Path("out/pd/report.html").exists()


def test_with_no_checks_there_is_no_verdict():
    results = evaluate(FOUR)
    assert results.verdict is None
    assert "sets no checks, so there is no verdict" in report_text(results)


def test_page_one_of_the_flagship_names_the_three_planted_faults():
    results = evaluate_file(ROOT / "configs/flagship.yaml")
    concerns = {key: text for key, (status, text) in areas(results).items() if status == "red"}
    assert "grade D" in concerns["grades"] and "too low" in concerns["grades"]
    assert "for broker" in concerns["strata"]
    assert "utilisation" in concerns["stability"].lower()
    red = {j.figure.group or j.figure.label for j in results.checks if j.status == "red"}
    assert red == {"D", "broker", "utilisation"}


def test_the_false_alarm_benchmark_sees_the_planted_faults():
    alarms = runpy.run_path(str(ROOT / "benchmarks/false_alarms.py"))["alarms"]
    assert {"all planted faults", "concern: weak_strata"} <= alarms("flagship", True, 0)


@pytest.mark.slow
def test_the_portfolio_without_faults_seldom_raises_an_alarm():
    alarms = runpy.run_path(str(ROOT / "benchmarks/false_alarms.py"))["alarms"]
    assert sum(bool(alarms("flagship", False, seed)) for seed in range(12)) <= 2
