"""A scorecard against its production score, and the shift in its points."""

from math import sqrt

import numpy as np
import pandas as pd
import pytest
from cards import AGE, HEADER, applicants, card, scored
from helpers import (
    PROBABILITY,
    SHOW_ALL,
    areas,
    assert_same_figures,
    before_and_after,
    evaluate,
    evaluate_file,
    figure,
    lead,
    report_text,
    section,
    statuses,
    value,
)
from pytest import approx

from reportgen.document.blocks import Row

PRODUCTION = {"column": "production"}
GRADED = PRODUCTION | {"master_scale": {"A": {"from": 545}, "B": "rest"}}
FRACTIONS = HEADER + "age,,25,,10.4\nage,25,40,,25.4\nage,40,,,40.7\nage,,,missing,15.4\n"
FRACTIONS += "home,,,own,30.4\nhome,,,rent,5.1\n"
DIFFERS = "production_score_differs"


def found(results, code=DIFFERS):
    return next((each for each in results.findings if each.code == code), None)


def causes(results):
    return [(c.kind, c.gap) for c in results.analyses.scorecard.samples[-1].causes]


def test_production_closes_the_ranges_on_the_other_side(tmp_path):
    """By the table the scores are 515, 555, 545 and 545."""
    rows = {
        "age": [24, 25, 40, None],
        "home": ["rent", "own", "rent", "own"],
        "production": [515, 540, 530, 545],
    }
    results = scored(tmp_path, rows, model=GRADED, thresholds=[530], report=SHOW_ALL)
    keys = ["match_rate", "n", "mismatches", "mean_gap", "max_gap", "grade_changes"]
    assert [value(results, f"replication_{key}") for key in keys] == [0.5, 4, 2, 15, 15, 2]
    assert value(results, "replication_decision_changes", threshold=530) == 1
    assert value(results, "replication_missed_flags", threshold=530) == 0
    status, text = areas(results)["scorecard"]
    assert status == "concern"
    assert "The mismatch changes the grades of 2 cases and 1 decision at the cutoff of 530." in text
    assert "exactly on an edge of “age”. That explains every gap." in text
    strict = scored(tmp_path, rows, model=PRODUCTION, thresholds=[530], flag_when=">")
    assert value(strict, "replication_decision_changes", threshold=530) == 0
    right = scored(tmp_path, rows, model=GRADED | {"closed": "right"})
    assert (value(right, "replication_match_rate"), found(right)) == (1, None)
    assert areas(right)["scorecard"][0] == "no finding"


def test_the_shifts_in_points_add_up(tmp_path):
    def book(ages, owners):
        homes = np.repeat(["own", "rent"], [owners, 100 - owners])
        return {"age": np.repeat([20, 30, 50], ages), "home": homes}

    results = before_and_after(book([20, 50, 30], 60), book([30, 50, 20], 50), card(tmp_path))
    shifts = [value(results, "points_shift", label=each) for each in ("age", "home", "")]
    assert shifts == approx([-3, -2.5, -5.5])
    assert value(results, "mean_points", dataset="train") == approx(546.5)
    error = 25 * sqrt((0.6 * 0.4 + 0.5 * 0.5) / 100)
    assert figure(results, "points_shift", label="home").high == approx(-2.5 + 1.959964 * error)
    assert lead(results, "scorecard").startswith("The mean score is 541.00 in the test sample")
    points = section(results, "scorecard").blocks[1].picture.points
    assert [each.label for each in points] == ["age", "home", "Score"]
    assert [each.value for each in points] == approx([-3, -2.5, -5.5])
    assert "scorecard" not in areas(results)


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    ("fault", "expected", "told"),
    [
        (lambda r: 7, [("offset", 7)], "start from 507 points instead of 500"),
        (
            lambda r: 5 * (r.home == "own"),
            [("bin", 5)],
            "35 points instead of 30 where “home” is “own”",
        ),
        (
            lambda r: -5 * r.age.isna(),
            [("bin", -5)],
            "10 points instead of 15 where “age” is “(missing)”",
        ),
        (lambda r: 7 + 2 * (r.age < 25), [("offset", 7), ("bin", 2)], "It also seems to give 12"),
        (
            lambda r: 5 * (r.home == "own") + 3 * (r.age >= 40),
            [("bin", 3), ("bin", 5)],
            "every gap",
        ),
        (lambda r: 4 - 15 * r.age.isin([25, 40]), [("closed_side", 0), ("offset", 4)], "every gap"),
        (
            lambda r: 1 * (r.age < 25) + 2 * (r.age < 40) + 4 * r.age.notna(),
            [("bin", 7), ("bin", 6), ("bin", 4)],
            "other points to 3 bins of “age”",
        ),
        (
            lambda r: -15 * r.age.between(25, 28),
            [("part_of_bin", -15)],
            "as if it had 10 points instead of 25",
        ),
        (lambda r: -20 * (r.index % 3 == 0), [], "No closed side, rounding, offset or bin"),
        (lambda r: -20 * (r.index % 3 > 0), [], "No closed side, rounding, offset or bin"),
    ],
)
def test_a_planted_fault_is_named(tmp_path, seed, fault, expected, told):
    rows = applicants(seed, 900)
    results = scored(
        tmp_path, rows.assign(production=rows.production + fault(rows)), model=PRODUCTION
    )
    assert causes(results) == expected
    assert (found(results).severity, told in found(results).text) == ("concern", True)


@pytest.mark.parametrize(
    ("production", "told"),
    [
        (lambda a, h: np.floor(a + h + 0.5001), "round the score after adding the points."),
        (lambda a, h: a.round() + h.round(), "round each characteristic’s points before"),
        (lambda a, h: np.floor(a + h), "truncate the score after"),
    ],
)
def test_rounding_is_a_concern_only_if_it_changes_something(tmp_path, production, told):
    rows = applicants(1)
    by_age = np.select([rows.age < 25, rows.age < 40, rows.age >= 40], [10.4, 25.4, 40.7], 15.4)
    rows["production"] = 500 + production(by_age, np.where(rows.home == "own", 30.4, 5.1))
    finding = found(scored(tmp_path, rows, FRACTIONS, PRODUCTION))
    assert (finding.severity, told in finding.text) == ("note", True)
    decided = scored(tmp_path, rows, FRACTIONS, PRODUCTION, thresholds=[555.7, 555.9])
    assert found(decided).severity == "concern"


def test_the_noise_of_32_bits_is_a_match_and_a_hundredth_is_not(tmp_path):
    rows = {"age": [20, 20], "home": ["own"] * 2, "production": [float(np.float32(540.8)), 540.81]}
    assert value(scored(tmp_path, rows, FRACTIONS, PRODUCTION), "replication_match_rate") == 0.5


def test_one_odd_row_is_told_and_is_no_concern(tmp_path):
    rows = applicants(1, 2000).astype({"production": str, "age": str})
    rows.loc[0, "production"], rows.loc[1, "production"], rows.loc[2, "age"] = "999", "ERR", "?"
    results = scored(tmp_path, rows, model=PRODUCTION)
    assert value(results, "replication_match_rate") == approx(1997 / 1998)
    assert found(results).severity == found(results, "values_in_no_bin").severity == "note"
    assert "some values of “age”, so 1 case (0.05%) has no score" in report_text(results)


def test_values_in_no_bin_are_counted_and_named_only_if_shared(tmp_path):
    rows = applicants(1)
    rows.loc[:29, "home"] = ["boat"] * 24 + ["Jane Doe"] * 4 + [None] * 2
    results = scored(tmp_path, rows, model=PRODUCTION)
    assert value(results, "n") == value(results, "replication_n") == 370
    (home,) = results.analyses.scorecard.samples[0].in_no_bin
    assert (home.missing, home.others, home.labels) == (2, 28, ["boat"])
    assert "Jane" not in results.model_dump_json()
    assert found(results, "values_in_no_bin").severity == "concern"
    assert "because no bin holds their value of “home”" in found(results, "cases_unscored").text


def test_a_sample_with_no_outcomes_is_compared_and_checked(tmp_path):
    rows = applicants(1, 600).assign(part=["old", "test", "now"] * 200)
    rows["production"] += 10 * (rows.part == "now")
    roles = {"old": "train", "test": "test", "now": "monitor"}
    datasets = {name: {"where": {"part": name}, "role": role} for name, role in roles.items()}
    checks = [{"metric": "replication_match_rate", "red": 0.99}]
    results = scored(tmp_path, rows, model=PRODUCTION, datasets=datasets, checks=checks)
    assert statuses(results) == ["green", "red"]
    assert (found(results).dataset, found(results).severity) == ("now", "concern")
    row = next(each for each in section(results, "scorecard").blocks if isinstance(each, Row))
    assert row.charts[0].picture.x.names == ["+10"]
    assert max(y for _, y in row.charts[0].picture.areas[0].paths[0]) == 200


def gaps_chart(results):
    blocks = section(results, "scorecard").blocks
    charts = (c for each in blocks for c in (each.charts if isinstance(each, Row) else [each]))
    return next((c for c in charts if getattr(c, "title", "") == "Gaps to production"), None)


@pytest.mark.parametrize(
    ("gaps", "bars"),
    [
        ([37], None),
        ([37, 36, 35, 34, 33, 32], None),
        ([10] * 5 + [37], ["+10"]),
        ([10] * 5 + [37] * 4 + [-3], ["+10", "Other"]),
    ],
)
def test_no_bar_of_gaps_stands_for_a_few_cases(tmp_path, gaps, bars):
    rows = applicants(0)
    rows.loc[: len(gaps) - 1, "production"] += gaps
    results = scored(tmp_path, rows, model=PRODUCTION)
    assert found(results)
    chart = gaps_chart(results)
    assert (chart and chart.picture.x.names) == bars
    assert results.analyses.scorecard.samples[0].gaps == ([(10, 5)] if bars else [])


def test_a_gap_on_many_rows_of_one_borrower_has_no_bar(tmp_path):
    rows = applicants(0).assign(id=np.arange(400) // 8)
    rows.loc[:7, "production"] += 37
    assert not gaps_chart(scored(tmp_path, rows, model=PRODUCTION, columns={"id": "id"}))


def test_with_no_target_and_a_baseline_that_has_no_production_score(tmp_path):
    applicants(1).drop(columns="production").to_csv(tmp_path / "old.csv")
    applicants(2).assign(production=500).to_csv(tmp_path / "now.csv")
    datasets = {"old": {"path": tmp_path / "old.csv", "role": "train"}, "now": tmp_path / "now.csv"}
    models = {"m": card(tmp_path, **PRODUCTION, thresholds=[510])}
    results = evaluate_file({"datasets": datasets, "models": models})
    assert value(results, "replication_match_rate", dataset="old") is None
    assert value(results, "replication_decision_changes", threshold=510) == 400
    assert found(results, "production_score_missing") is None
    assert "production does not follow it" in report_text(results)


def test_an_empty_production_column_is_no_pass(tmp_path):
    results = scored(tmp_path, applicants(1).assign(production=np.nan), model=PRODUCTION)
    assert value(results, "replication_match_rate") is None
    assert areas(results)["scorecard"][0] == "note"
    assert "has no production score for 400 cases" in lead(results, "scorecard")


def test_immature_rows_are_compared(tmp_path):
    rows = applicants(1).assign(month=["2025-01", "2026-06"] * 200)
    rows["production"] += rows.month == "2026-06"
    target = {"column": "y", "positive": 1, "window": "12m", "observed_to": "2026-12"}
    results = scored(tmp_path, rows, model=PRODUCTION, target=target, columns={"date": "month"})
    assert (value(results, "n"), value(results, "replication_match_rate")) == (200, 0.5)


def test_a_challengers_mismatch_is_a_note(tmp_path):
    rows = applicants(1).assign(s=0.2, production=lambda r: r.production + 1)
    results = evaluate(rows, models={"m": PROBABILITY, "card": card(tmp_path, **PRODUCTION)})
    assert (found(results).model, found(results).severity) == ("card", "note")
    assert "This concerns model “card”, a challenger." in report_text(results)


@pytest.mark.parametrize("seed", range(2))
def test_a_frequency_weight_is_so_many_rows_in_any_order(tmp_path, seed):
    rows = applicants(seed).assign(w=lambda r: r.index % 3 + 1, part=["a", "b"] * 200)
    rows["production"] += 5 * (rows.age < 25)
    datasets = {"a": {"where": {"part": "a"}, "role": "train"}, "b": {"where": {"part": "b"}}}
    config = {"model": GRADED, "datasets": datasets, "thresholds": [540]}
    weight = {"weight": {"column": "w", "kind": "frequency"}}
    weighted = scored(tmp_path, rows, columns=weight, **config)
    expanded = rows.loc[rows.index.repeat(rows.w)].sample(frac=1, random_state=seed)
    spelt_out = scored(tmp_path, expanded, **config)
    assert_same_figures(weighted, spelt_out)
    assert causes(weighted) == causes(spelt_out) == [("bin", 5)]


def test_snapshots_are_scored_again_for_the_migration(tmp_path):
    ages = {"2024-12": [24] * 20 + [30] * 20, "2025-12": [25] * 10 + [24] * 10 + [None] * 20}
    rows = pd.concat(pd.DataFrame({"id": range(40), "month": m, "age": ages[m]}) for m in ages)
    rows["dpd"] = 90 * ((rows.id >= 35) & (rows.month == "2025-12"))
    model = card(tmp_path, HEADER + AGE, master_scale={"A": {"from": 520}, "B": "rest"})
    target = {"event": {"dpd": {"from": 90}}, "window": "12m"}
    results = evaluate(rows, model, target=target, columns={"id": "id", "date": "month"})
    assert value(results, "migration_count", by="grade", group="B", label="A") == 10
    assert value(results, "migration_count", by="grade", group="A", label="B") == 15
