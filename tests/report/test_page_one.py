"""Page one decides, and says each thing once."""

import numpy as np
import pytest
from helpers import (
    PROBABILITY,
    RISKIER,
    areas,
    codes,
    document,
    evaluate,
    graded,
    loans,
    page_one,
    shipped,
    sound_book,
)

from reportgen.document.blocks import Chart, Row

CONFIGS = ["flagship", "customary_checks", "german_costs", "default", "three_classes"]


def exhibits(results):
    last = document(results).summary[-1]
    charts = last.charts if isinstance(last, Row) else [last]
    return [each.title for each in charts if isinstance(each, Chart)]


def test_a_breach_and_the_finding_on_the_same_figure_are_told_once():
    text = page_one(shipped("flagship"))
    assert [text.count(figure) for figure in ("5.04% (", "0.232", "0.358", "1.16 (")] == [1] * 4
    assert [status for status, _ in areas(shipped("flagship")).values()][:5] == [
        *["red"] * 3,
        "concern",
        "green",
    ]


def test_a_green_check_never_stands_over_a_concern():
    # 1,300 defaults against 1,000 predicted: within the limits, but far beyond chance.
    checks = [{"metric": "observed_over_expected", "red": [0.5, 2]}]
    results = graded([10_000, 10_000], [260, 1040], [0.02, 0.08], checks=checks)
    status, text = areas(results)["calibration"]
    assert (results.verdict, status) == ("green", "concern")
    assert "a ratio of 1.30" in text
    assert "passes its check, which turns red outside 0.5 to 2." in text
    assert "The only check is green. The tests raise a concern or caution in 2 areas." in page_one(
        results
    )


def test_a_gini_below_its_limit_is_not_called_better_than_chance():
    # 6,950 of 10,000 positives outrank the negatives, and the rest are outranked: Gini 0.39.
    results = graded([3050, 500, 6950], [3050, 0, 6950], checks=[{"metric": "gini", "red": 0.4}])
    status, text = areas(results)["discrimination"]
    assert status == "red"
    assert text.startswith("Gini (ranking power) is 0.390 (")
    assert "below the red limit of 0.4." in text
    assert "chance" not in page_one(results)


@pytest.mark.parametrize(("size", "status"), [(5000, "concern"), (20, "note")])
def test_a_ranking_no_better_than_chance_is_a_finding(size, status):
    results = graded([size, size], [size // 2, size // 2])
    assert "ranking_like_chance" in codes(results, "notice")
    assert areas(results)["discrimination"][0] == status
    assert "ranking_like_chance" not in codes(evaluate(loans(0)), "notice")


def test_what_could_not_be_tested_is_not_shown_as_having_no_finding():
    no_defaults = areas(
        evaluate(
            loans(0).assign(y=0), strata="g", target={"column": "y", "positive": 1, "negative": 0}
        )
    )
    assert no_defaults["discrimination"][0] == no_defaults["strata"][0] == "inconclusive"
    assert areas(shipped("minimal"))["calibration"][0] == "inconclusive"  # a fit on its own rows


@pytest.mark.parametrize("name", CONFIGS)
def test_passes_and_descriptions_are_not_findings(name):
    assert {each.importance for each in shipped(name).findings} <= {"notice", "concern", "caution"}


def test_a_sound_model_has_no_finding():
    results = evaluate(sound_book(1), strata="region")
    assert results.findings == []
    assert {status for status, _ in areas(results).values()} == {"no finding"}


@pytest.mark.parametrize("seed", range(12))
def test_every_breach_and_alarm_colours_a_line_whatever_is_checked(seed):
    random = np.random.default_rng(seed)
    metrics = ["n", "positive_rate", "gini", "top_band_lift", "brier", "jeffreys_p", "sensitivity"]
    check = {
        "metric": random.choice(metrics),
        "red": [0.9999, 0.99999],
        "model": random.choice(["m", "all"]),
    }
    check |= {"by": random.choice(["region", "period"])} if seed % 2 else {}
    check["metric"] = "gini" if seed % 2 and check["metric"] == "top_band_lift" else check["metric"]
    rows = sound_book(seed).assign(s=lambda r: r.s * random.choice([0.5, 1]))
    models = {"m": PROBABILITY, "other": RISKIER | {"column": "x", "thresholds": [1]}}
    config = {"strata": "region", "columns": {"date": "month"}, "thresholds": [0.1]}
    results = evaluate(rows, models=models, checks=[check], **config)
    lines = areas(results)
    assert next(iter(lines.values()))[0] == results.verdict == "red"
    assert all("limit" in text for status, text in lines.values() if status == "red")
    for finding in (each for each in results.findings if each.severity != "note"):
        assert lines[finding.analysis][0] in ("red", finding.severity)
        assert finding.text in lines[finding.analysis][1]


def test_the_exhibit_follows_the_model():
    rating = ([500, 500], [5, 40], [0.01, 0.08])
    assert exhibits(graded(*rating))[0] == "Positive rate by grade"
    assert exhibits(graded(*rating, thresholds=[{"grade": "B"}]))[0].startswith("Decisions at")
    assert exhibits(evaluate(loans(0)))[0] == "Observed positive rate against predicted PD"
    assert exhibits(shipped("flagship")) == ["Decisions at cutoff 0.10", "Default rate by grade"]
    assert exhibits(evaluate(loans(0), RISKIER)) == ["Cumulative gain"]


def test_the_validators_findings_come_with_their_actions_and_dates():
    text = page_one(shipped("flagship"))
    assert (
        text.index("Fit for use")
        < text.index("High The PD of grade D")
        < text.index("Results of the")
    )
    assert "Recalibrate the grade." in text
    assert "does not approve the model" in page_one(evaluate(loans(0)))
