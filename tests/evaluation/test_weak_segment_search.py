"""The search for weak segments, through a config."""

from functools import cache

import numpy as np
import pandas as pd
import pytest
from helpers import (
    PROBABILITY,
    SAFER,
    areas,
    document,
    evaluate,
    figure,
    lead,
    report_text,
    section,
    sound_book,
    value,
)
from pytest import approx

from reportgen.document.blocks import Chart, Table
from reportgen.findings import with_findings

WATCHING = PROBABILITY | {"features": ["x", "ead"]}
IN_THE_WEST = {"by": "weak_segment", "group": "region is West"}


def book(pocket=lambda rows: rows.region == "West", factor=2.5, size=12_000):
    """With no factor, every loan in the pocket has its mean PD."""
    rows = sound_book(0, size)
    rows["ead"] += np.random.default_rng(1).random(size)
    inside = pocket(rows)
    true = np.where(inside, factor * rows.s if factor else rows.s[inside].mean(), rows.s)
    return rows.assign(y=(np.random.default_rng(2).random(size) < true) * 1)


@cache
def weak_in_the_west():
    return evaluate(book(), WATCHING, strata="region", columns={"labels": {"region": "Area"}})


def search(results):
    return results.analyses.weak_segments.searches[0]


def raised(results):
    return [each for each in results.findings if each.code.startswith("weak_segment")]


def own_figures(results):
    return results.metrics.query("by == 'weak_segment'").reset_index(drop=True)


def test_a_stratum_is_stored_as_data_and_told_in_words():
    results = weak_in_the_west()
    (segment,), (finding,) = search(results).segments, raised(results)
    assert [(each.column, each.levels) for each in segment.conditions] == [("region", ["West"])]
    assert (segment.kind, segment.side) == ("level", 1)
    assert segment.share == approx((book().region == "West").mean())
    assert (finding.code, finding.severity) == ("weak_segment", "concern")
    assert finding.text.startswith("Where Area is West (")
    assert "the PDs are too low" in finding.text
    status, text = areas(results)["weak_segments"]
    assert status == "concern"
    assert text.startswith(finding.text.split(" On the half")[0])


def test_the_figures_are_those_of_half_the_segment():
    results, west = weak_in_the_west(), book().query("region == 'West'")
    n, defaults, expected, ratio = (
        value(results, key, **IN_THE_WEST)
        for key in ("n", "positives", "expected", "observed_over_expected")
    )
    assert [n, defaults, expected] == approx(
        [len(west) / 2, west.y.sum() / 2, west.s.sum() / 2], 0.1
    )
    assert ratio == approx(defaults / expected)


def test_the_chart_and_the_table_set_the_segment_against_the_whole():
    results = weak_in_the_west()
    chart, table = (
        b for b in section(results, "weak_segments").blocks if isinstance(b, Chart | Table)
    )
    assert [(each.label, each.value) for each in chart.picture.points] == [
        ("Level: Area is West", value(results, "observed_over_expected", **IN_THE_WEST)),
        ("Level: whole sample", approx(book().y.sum() / book().s.sum())),
    ]
    assert [row[0] for row in table.rows] == ["Area is West", "Whole sample"]


@pytest.mark.parametrize(
    ("factor", "model", "severity", "words"),
    [
        (0.3, PROBABILITY, "note", "the PDs are too high"),
        (None, PROBABILITY, "concern", "ranks worse than its scores imply"),
        (2.5, SAFER | {"column": "points"}, "concern", "risk is higher than elsewhere"),
    ],
)
def test_the_other_faults(factor, model, severity, words):
    rows = book(factor=factor).assign(points=lambda r: 700 - 400 * r.s)
    results = evaluate(rows, model, strata="region")
    (finding,) = raised(results)
    assert (finding.severity, finding.figures[0].group) == (severity, "region is West")
    assert words in lead(results, "weak_segments")


def test_a_cut_is_round_and_no_borrowers_own_value():
    rows = book(lambda rows: rows.ead > 61_234)
    (segment,) = search(evaluate(rows, WATCHING)).segments
    (condition,) = segment.conditions
    assert (condition.over, condition.up_to) == (approx(61_234, rel=0.1), None)
    assert condition.over % 500 == 0
    assert segment.group == f"ead is over {condition.over:,.0f}"


@pytest.mark.parametrize(("lowest", "rule"), [(0, "late is 0"), (-5, "late is at most 0")])
def test_a_range_that_holds_one_value_is_named_by_it(lowest, rule):
    rows = book(lambda rows: rows.id % 4 == 0)
    rows["late"] = np.where(rows.id % 4, 1 + rows.id % 47, np.where(rows.id % 8, 0, lowest))
    (segment,) = search(evaluate(rows, PROBABILITY | {"features": "late"})).segments
    assert segment.group == rule


@pytest.mark.parametrize(("gap", "words"), [(np.nan, "missing"), (-9, "missing (code -9)")])
def test_blanks_and_special_codes_are_told_apart(gap, words):
    rows = book(lambda rows: rows.id % 8 == 0)
    rows["x"] = np.select(
        [rows.id % 8 == 0, rows.id % 8 == 1], [gap, -9 if np.isnan(gap) else np.nan], rows.x
    )
    results = evaluate(rows, WATCHING, columns={"missing": {"x": [-9]}})
    assert set(own_figures(results).group) == {f"x is {words}"}


def test_the_order_of_the_rows_changes_nothing():
    shuffled = evaluate(book().sample(frac=1, random_state=0), WATCHING, strata="region")
    pd.testing.assert_frame_equal(own_figures(shuffled), own_figures(weak_in_the_west()))


def test_grouped_rows_give_the_figures_of_their_cases():
    rows = book().assign(s=lambda r: r.s.round(2).clip(0.005))
    groups = rows.groupby(["s", "region"], as_index=False).y.agg(bad="sum", all="size")
    grouped = evaluate(groups, strata="region", target={"positives": "bad", "total": "all"})
    assert value(grouped, "n", **IN_THE_WEST) > 1000
    pd.testing.assert_frame_equal(
        own_figures(grouped), own_figures(evaluate(rows, strata="region"))
    )


def test_a_sound_book_is_told_what_could_have_been_found():
    rows = book(factor=1)
    results = evaluate(rows, WATCHING, strata="region")
    assert raised(results) == []
    assert own_figures(results).empty
    assert f"had it held {np.ceil(100 * 110 / rows.y.sum()):.0f}% or more" in report_text(results)


def test_copies_of_a_few_borrowers_are_inconclusive():
    rows = book(factor=1, size=1500)
    results = evaluate(rows.loc[rows.index.repeat(8)], WATCHING, columns={"id": "id"})
    assert "is inconclusive" in report_text(results).split("Not tested")[-1]


@pytest.mark.parametrize(
    ("model", "reason"), [(PROBABILITY, "no feature or stratum to search"), (WATCHING, "too few")]
)
def test_a_search_that_cannot_run_is_listed_as_not_tested(model, reason):
    results = evaluate(book(factor=1, size=200), model)
    assert "weak_segments" not in [each.key for each in document(results).sections]
    assert reason in report_text(results).split("The search for weak spots:")[1][:80]


def test_an_identifier_and_a_leak_are_left_out_and_an_odd_row_changes_nothing():
    rows = book().assign(loan_id=lambda r: r.id, leak=lambda r: r.y + r.x / 100)
    rows.loc[:2, ["s", "x"]] = [[0, np.inf], [1, -1e59], [np.nan, 0]]
    model = PROBABILITY | {"features": ["x", "loan_id", "leak"]}
    found = search(evaluate(rows, model, strata="region"))
    assert (found.columns, found.left_out) == (["x", "region"], ["loan_id", "leak"])
    assert [each.group for each in found.segments] == ["region is West"]


def test_a_segment_under_min_group_is_told_of_but_not_named():
    rows = book(lambda rows: rows.id < 300, factor=8)
    rows["branch"] = np.where(rows.id < 300, "MARKER", rows.region)
    results = evaluate(rows, PROBABILITY | {"features": ["branch"]}, report={"min_group": 400})
    assert [each.code for each in raised(results)] == ["weak_segment_withheld"]
    assert own_figures(results).empty
    assert "MARKER" not in results.model_dump_json()


def test_each_test_sample_is_searched_and_the_baseline_is_not():
    parts = {"dev": book(size=3000), "one": book(factor=1, size=3000), "two": book()}
    rows = pd.concat(each.assign(part=name) for name, each in parts.items())
    datasets = {name: {"where": {"part": name}} for name in parts}
    datasets["dev"]["role"] = "train"
    results = evaluate(rows, datasets=datasets, strata="region")
    assert [each.dataset for each in results.analyses.weak_segments.searches] == ["one", "two"]
    assert [each.dataset for each in raised(results)] == ["two"]
    assert "Weak segments in the two sample" in report_text(results)


def test_a_low_rate_is_not_assessed_while_outcomes_look_unfinished():
    results = evaluate(book(factor=0.3), strata="region")
    unfinished = [each.model_copy(update={"immaturity": "falling"}) for each in results.samples]
    results = with_findings(results.model_copy(update={"samples": unfinished}))
    assert raised(results) == []
    assert "It is not assessed" in lead(results, "weak_segments")


@pytest.mark.parametrize("columns", [{"id": "id"}, {"weight": {"column": "w", "kind": "sampling"}}])
def test_repeats_and_sampling_weights_add_no_precision(columns):
    rows = book().assign(w=4)
    rows = rows.loc[rows.index.repeat(4)] if "id" in columns else rows
    results = evaluate(rows, strata="region", columns=columns)
    ours, plain = (
        figure(each, "observed_over_expected", **IN_THE_WEST)
        for each in (results, weak_in_the_west())
    )
    assert ours.high - ours.low == approx(plain.high - plain.low, rel=0.15)
    assert search(results).reach == approx(search(weak_in_the_west()).reach, rel=0.01)
