"""Mix and performance, the implied Gini, and the shift in the score."""

import re

import numpy as np
import pandas as pd
import pytest
from helpers import (
    PROBABILITY,
    SAFER,
    before_and_after,
    document,
    evaluate,
    figure,
    lead,
    printed,
    refusal,
    report_text,
    section,
    shipped,
    tally_of,
    value,
)
from pytest import approx

from reportgen.analyses.causes.conclusion import cause_of, leading_feature
from reportgen.document.blocks import Row
from reportgen.stats import causes

RATING = {"type": "grade", "column": "grade", "grades": {"A": 0.02, "B": 0.05, "C": 0.1}}
EFFECTS = [f"{key}_{part}_effect" for key in ("gini", "rate") for part in ("mix", "performance")]
BEFORE, NOW = ([500, 300, 200], [10, 15, 20]), ([300, 400, 300], [9, 24, 30])


def rated(cases, defaults):
    counts = np.column_stack([defaults, np.subtract(cases, defaults)]).ravel()
    return pd.DataFrame(
        {"grade": np.repeat(list("AABBCC"), counts), "y": np.repeat([1, 0] * 3, counts)}
    )


def book(seed, rows=4000, shift=0.0):
    """The log-odds of the PD are a + b / 2 − 3, and c plays no part."""
    random = np.random.default_rng(seed)
    a, b, c = random.normal(size=(3, rows))
    pds = 1 / (1 + np.exp(3 - (a + shift) - b / 2))
    frame = {"y": random.binomial(1, pds), "s": pds, "a": a + shift, "b": b, "c": c}
    return pd.DataFrame(frame).assign(g=random.choice(list("xyz"), rows))


def test_the_worked_example_of_mix_and_performance():
    counts = [np.ravel([d[::-1], np.subtract(n, d)[::-1]]) for n, d in (BEFORE, NOW)]
    tallies = [tally_of([1] * 3 + [0] * 3, [3, 2, 1] * 2, each) for each in counts]
    cuts = [np.arange(4)] * 2
    gini = causes.mix_and_performance(causes.gini_of_cells, tallies, cuts)
    assert [each.value for each in gini] == printed([-0.035399, -0.076254], 6)
    crossed = causes.gini_of_cells(np.array([0.3, 0.4, 0.3]), np.array([0.1, 0.05, 0.02]))
    assert crossed == printed(0.317797, 6)


def test_the_worked_example_as_a_rating():
    results = before_and_after(rated(*BEFORE), rated(*NOW), RATING)
    expected = [-0.035399, -0.076254, 0.0105, 0.0075]
    assert [value(results, key) for key in EFFECTS] == printed(expected, 6)
    assert value(results, "gini_within_effect") == 0
    (change,) = results.analyses.causes.changes
    assert (cause_of(change.gini_effects), cause_of(change.rate_effects)) == ("neither", "mix")
    assert lead(results, "causes").endswith("the mix of grades raised the positive rate.")
    assert "4.5% to 6.3%: the mix of grades raised it by 1.05 perc" in report_text(results)
    (row,) = (each for each in section(results, "causes").blocks if isinstance(each, Row))
    plotted = [point.value for chart in row.charts for point in chart.picture.points]
    assert plotted == printed([-0.035399, -0.076254, 1.05, 0.75], 6)
    assert [each for each in results.findings if each.analysis == "causes"] == []


def test_the_intervals_match_the_spread_of_redrawn_books():
    random = np.random.default_rng(1)

    def redrawn(cases, defaults):
        chances = np.column_stack([defaults, np.subtract(cases, defaults)])[::-1].ravel() / 1000
        counts = random.multinomial(1000, chances, 20_000).reshape(-1, 3, 2)
        return counts.sum(axis=2) / 1000, counts[..., 0] / counts.sum(axis=2)

    (w0, r0), (w1, r1) = redrawn(*BEFORE), redrawn(*NOW)
    results = before_and_after(rated(*BEFORE), rated(*NOW), RATING)
    for key, f in (("gini", causes.gini_of_cells), ("rate", causes.rate_of_cells)):
        mix = (f(w1, r0) - f(w0, r0) + f(w1, r1) - f(w0, r1)) / 2
        for part, draws in (("mix", mix), ("performance", f(w1, r1) - f(w0, r0) - mix)):
            found = figure(results, f"{key}_{part}_effect")
            assert (found.high - found.low) / 3.92 == approx(draws.std(), rel=0.06)


def test_rows_of_one_borrower_add_no_precision():
    once = [rated(*each).assign(id=range(1000)) for each in (BEFORE, NOW)]
    thrice = [pd.concat([each] * 3) for each in once]
    ours, theirs = (before_and_after(*r, RATING, columns={"id": "id"}) for r in (once, thrice))
    for key in EFFECTS:
        assert figure(theirs, key).low == approx(figure(ours, key).low, rel=0.01)


def test_a_grade_that_is_new_counts_as_mix():
    results = before_and_after(
        rated([500, 500, 0], [10, 25, 0]), rated([400, 400, 200], [8, 20, 40]), RATING
    )
    assert value(results, "rate_performance_effect") == approx(0)
    assert value(results, "rate_mix_effect") == approx(0.068 - 0.035)
    assert results.analyses.causes.changes[0].unmatched_share == approx(0.2)
    assert re.search(r"Mix [^%]* 3\.30? pp", report_text(results))


def test_a_grade_of_one_borrower_is_merged_and_sets_no_rate():
    results = before_and_after(rated([500, 499, 1], [10, 24, 1]), rated(*NOW), RATING)
    assert results.analyses.causes.changes[0].cell_count == 2
    assert value(results, "rate_mix_effect") == approx(0.2 * (0.05 + 54 / 700 - 0.02 - 0.03) / 2)


def test_with_no_defaults_the_gini_has_no_cause():
    results = before_and_after(rated(*BEFORE), rated(NOW[0], [0, 0, 0]), RATING)
    assert figure(results, "gini_mix_effect").note == "no positives"
    assert "change in Gini could not be tested (no positives)" in report_text(results)


@pytest.mark.parametrize("seed", range(2))
def test_on_bands_the_parts_add_up(seed):
    results = before_and_after(book(seed), book(seed + 9, shift=0.4), PROBABILITY)
    gini, rate = (
        value(results, k) - value(results, k, dataset="train") for k in ("gini", "positive_rate")
    )
    parts = [value(results, key) for key in EFFECTS]
    assert parts[0] + parts[1] + value(results, "gini_within_effect") == approx(gini)
    assert parts[2] + parts[3] == approx(rate)


def test_the_implied_gini_needs_no_outcomes():
    rows = {"y": [0, 1, 0, 1], "s": [0.1, 0.2, 0.4, 0.7]}
    results = evaluate(rows, datasets={"d": {"role": "train"}, "new": {"role": "monitor"}})
    for dataset in ("d", "new"):  # NannyML 0.13.1 gives this AUC
        assert (value(results, "implied_gini", dataset=dataset) + 1) / 2 == printed(
            0.7747252747, 10
        )


def test_a_rating_with_a_pd_on_each_row_implies_the_gini_of_its_grades():
    rows = {"y": [0, 1, 0, 1], "grade": list("AABB"), "p": [0.05, 0.15, 0.1, 0.7]}
    results = evaluate(rows, RATING | {"grades": ["A", "B"], "pd": "p"})
    assert value(results, "implied_gini") == approx(0.8 / 1 - 1.2 / 3)  # B's share of each class


def test_the_implied_gini_cannot_be_checked():
    told = refusal(evaluate, book(1, 50), checks=[{"metric": "implied_gini", "red": 0.4}])
    assert "checks" in told
    assert "stays high when a model decays" in told


def test_a_logistic_model_is_split_exactly():
    before, now = book(1), book(2, shift=0.5)
    model = {"type": "logistic", "features": ["a", "b", "g"], "interactions": [["a", "b"]]}
    results = before_and_after(before, now, model)
    slopes = {c.term: c.estimate for c in results.models[0].fits[0].coefficients}

    def part(term, of):
        return slopes[term] * (of(now).mean() - of(before).mean())

    joint = part("a × b", lambda r: r.a * r.b)
    expected = {
        "a": part("a", lambda r: r.a) + joint / 2,
        "b": part("b", lambda r: r.b) + joint / 2,
        "g": part("g = y", lambda r: r.g == "y") + part("g = z", lambda r: r.g == "z"),
    }
    assert {f: value(results, "score_shift_effect", label=f) for f in "abg"} == approx(expected)
    assert value(results, "score_shift") == approx(sum(expected.values()))
    assert value(results, "score_shift_remainder") == 0


def test_no_part_gives_away_a_withheld_coefficient():
    before, now = book(1), book(2, shift=0.5)
    before.loc[:2, ["g", "y"]] = [["rare", 0], ["rare", 1], ["rare", 0]]
    results = before_and_after(before, now, {"type": "logistic", "features": ["a", "c", "g"]})
    assert [f for f in "acg" if value(results, "score_shift_effect", label=f) is None] == ["c", "g"]


def test_a_black_box_is_split_by_regression():
    before, now = book(1), book(2, shift=0.5)
    now.loc[now.c > 1, "s"] = np.nan  # which changes c among the scored, and not their scores
    results = before_and_after(before, now, PROBABILITY | {"features": list("abcg")})
    moved = now.dropna()[["a", "b"]].mean() - before[["a", "b"]].mean()
    assert value(results, "score_shift") == approx(moved.a + moved.b / 2)
    parts = [value(results, "score_shift_effect", label=f) for f in "abcg"]
    assert parts == approx([moved.a, moved.b / 2, 0, 0], abs=0.05)
    assert sum(parts) + value(results, "score_shift_remainder") == approx(moved.a + moved.b / 2)
    assert leading_feature(results.analyses.causes.shifts[0]) == "a"


def test_a_shift_from_an_unlisted_input_is_not_put_down_to_a_feature_that_also_moved():
    before, now = book(1), book(2, shift=0.5).assign(c=lambda r: r.c + 1)
    for rows in (before, now):
        rows["s"] = 600 - 20 * rows.a
    results = before_and_after(before, now, SAFER | {"features": ["b", "c"]})
    assert value(results, "score_shift_remainder") == approx(-10, abs=1)
    assert leading_feature(results.analyses.causes.shifts[0]) is None


def test_parts_that_offset_each_other_name_no_cause():
    before, now = book(1), book(2, shift=1).assign(b=lambda r: r.b - 1.6)
    now["s"] = 1 / (1 + np.exp(3 - now.a - now.b / 2))
    results = before_and_after(before, now, PROBABILITY | {"features": ["a", "b"]})
    assert "pull in opposite directions" in report_text(results)


def test_a_shift_within_chance_has_no_shares():
    results = before_and_after(book(1), book(1), PROBABILITY | {"features": ["a"]})
    assert results.analyses.causes.shifts[0].feature_shares == {}


def test_a_sample_of_one_case_shows_no_shift():
    results = before_and_after(book(1), book(2, 1, shift=3), PROBABILITY | {"features": ["a"]})
    assert figure(results, "score_shift").low is None


def test_a_single_sample_or_a_random_split_has_no_section():
    for more in ({}, {"split": {"test": 0.3}}):
        results = evaluate(book(1, 600), **more)
        assert "causes" not in [each.key for each in document(results).sections]


def test_the_flagship_traces_its_shift_to_the_planted_feature():
    shifts = shipped("flagship").analyses.causes.shifts
    assert [leading_feature(each) for each in shifts] == ["utilisation", "utilisation"]
