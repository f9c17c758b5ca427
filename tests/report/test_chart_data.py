"""What each chart plots, against values worked by hand on a few rows.

A chart is found by its section and position, and a label is known by a key word, so that these
tests outlast a change of wording.
"""

import re
from datetime import date
from functools import cache
from math import log
from statistics import NormalDist

import numpy as np
import pandas as pd
import pytest
from helpers import PROBABILITY, SHOW_ALL, document, evaluate, in_annex, in_body
from pytest import approx
from scipy.stats import binomtest

import reportgen

TERMS = {"cases": "loans", "positives": "bad", "negatives": "good", "rate": "bad rate"}
REPORT = SHOW_ALL | {"terms": TERMS}
SAMPLES = {
    "old": {"where": {"part": "old"}, "role": "train"},
    "new": {"where": {"part": "new"}},
}
# Four bad loans and six good ones, riskiest first. The rival ranks them in reverse.
BOOK = {
    "s": [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1, 0.05],
    "y": [1, 1, 0, 1, 0, 0, 1, 0, 0, 0],
    "ead": [10, 20, 5, 5, 10, 10, 15, 5, 10, 10],
    "rival": [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
}
# The counts as none, one, two and so on of the loans are flagged.
FLAGGED = np.arange(11)
BAD = np.array([0, 1, 2, 2, 3, 3, 3, 4, 4, 4, 4])
GOOD = np.array([0, 0, 0, 1, 1, 2, 3, 3, 4, 5, 6])
CUTOFFS = [0.45, 0.75, 0.3, 1 / 6]  # the two named, the cheapest, and 1 / (1 + 5) from the costs
SENSITIVITY = "sensitivity|true positive|recall"
DEFAULT_RATE = "bad rate|observed"


@cache
def book():
    rival = {"type": "score", "column": "rival", "higher_is": "riskier", "label": "Rival"}
    results = evaluate(
        BOOK,
        models={"m": PROBABILITY | {"label": "Ours"}, "rival": rival},
        thresholds=[0.45, 0.75],
        costs={"false_negative": 5, "false_positive": 1},
        columns={"exposure": "ead"},
        report=REPORT,
    )
    return document(results)


def blocks_of(report, key):
    if key == "page one":
        return report.summary
    return [*in_body(report, key), *in_annex(report, key)]


def charts(report, key):
    blocks = [
        each for block in blocks_of(report, key) for each in getattr(block, "charts", [block])
    ]
    return [block for block in blocks if hasattr(block, "picture")]


def picture(report, key, position):
    return charts(report, key)[position].picture


def says(label, words):
    return re.search(words, label, re.IGNORECASE) is not None


def labelled(items, words):
    (item,) = (item for item in items if says(item.label, words))
    return item


def reference(plot):
    """The one grey line."""
    (line,) = (line for line in plot.lines if line.style is None)
    return line


def assert_axes(plot, across, up):
    assert says(plot.x.label, across), plot.x.label
    assert says(plot.y.label, up), plot.y.label


def assert_line(line, x, y):
    assert list(line.x) == approx(list(x), abs=1e-6)
    assert list(line.y) == approx(list(y), abs=1e-6)


def bar_heights(plot, words):
    """The height of each of a series' bars, by the name that it stands over."""
    heights = {}
    for path in labelled(plot.areas, words).paths:
        x, y = np.transpose(path)
        heights[plot.x.names[round(x.mean())]] = y.max() - y.min()
    return heights


def logit(rate):
    return log(rate / (1 - rate))


def wilson(bad, loans):
    return tuple(binomtest(bad, loans).proportion_ci(method="wilson"))


def rows_of(*cells, columns):
    """A row for each loan, from cells that end with their numbers of bad and of good loans."""
    rows = [(*cell, y) for *cell, bad, good in cells for y in [1] * bad + [0] * good]
    return pd.DataFrame(rows, columns=[*columns, "y"])


def test_roc_has_a_curve_for_each_model_and_a_mark_for_each_cutoff():
    plot = picture(book(), "discrimination", 0)
    assert_axes(plot, "false positive", SENSITIVITY)
    assert_line(labelled(plot.lines, "^ours"), GOOD / 6, BAD / 4)
    assert_line(labelled(plot.lines, "^rival"), 1 - GOOD[::-1] / 6, 1 - BAD[::-1] / 4)
    assert_line(reference(plot), [0, 1], [0, 1])
    for cutoff, place in (("0.45", (2 / 6, 3 / 4)), ("0.75", (0, 2 / 4))):
        mark = labelled(plot.marks, cutoff)
        assert (mark.x, mark.y) == approx(place)


def test_precision_against_recall():
    plot = picture(book(), "discrimination", 3)
    assert_axes(plot, SENSITIVITY, "precision")
    ours = labelled(plot.lines, "^ours")
    assert_line(ours, BAD / 4, [1, *BAD[1:] / FLAGGED[1:]])
    assert ours.steps
    assert_line(reference(plot), [0, 1], [0.4, 0.4])


def test_ks_marks_the_widest_gap_between_the_classes():
    plot = picture(book(), "discrimination", 2)
    assert_axes(plot, "loans", "share|cumulative")
    assert_line(labelled(plot.lines, "bad"), FLAGGED / 10, BAD / 4)
    assert_line(labelled(plot.lines, "good"), FLAGGED / 10, GOOD / 6)
    gap = labelled(plot.marks, r"58\b")  # 3/4 - 1/6, after four loans
    assert (gap.x, gap.y, gap.reach) == approx((0.4, 1 / 6, 3 / 4))


def steps_of(area):
    """The left edge, right edge and height of each step of a histogram that is above zero."""
    corners = area.paths[0][1:-1]
    steps = zip(corners[::2], corners[1::2], strict=True)
    return [(left, right, height) for (left, height), (right, _) in steps if height]


def test_score_distributions_give_each_class_its_own_shares():
    rows = rows_of((1, 1, 6), (2, 1, 3), (3, 3, 1), columns=["s"])
    model = {"type": "score", "column": "s", "higher_is": "riskier", "thresholds": [2]}
    plot = picture(document(evaluate(rows, model, report=REPORT)), "discrimination", 1)
    assert_axes(plot, r"\bs\b", "share")
    for name, shares in (("bad", (0.2, 0.2, 0.6)), ("good", (0.6, 0.3, 0.1))):
        expected = [(s - 0.5, s + 0.5, share) for s, share in enumerate(shares, 1)]
        assert steps_of(labelled(plot.areas, name)) == expected
    assert [(mark.x, mark.y) for mark in plot.marks] == [(2, None)]


def test_probabilities_are_spread_out_as_log_odds():
    plot = picture(book(), "discrimination", 1)
    assert plot.x.ticks == "log_odds"
    assert [mark.x for mark in plot.marks] == approx(list(map(logit, CUTOFFS)))
    for name, scores in (("bad", [0.3, 0.6, 0.8, 0.9]), ("good", [0.05, 0.1, 0.2, 0.4, 0.5, 0.7])):
        steps = steps_of(labelled(plot.areas, name))
        for (left, right, _), score in zip(steps, scores, strict=True):
            assert left <= logit(score) <= right


@pytest.mark.parametrize(("key", "position"), [("lift", 0), ("page one", 1)])
def test_gain(key, position):
    plot = picture(book(), key, position)
    assert_axes(plot, "loans", "bad")
    assert_line(plot.lines[0], FLAGGED / 10, BAD / 4)
    assert_line(reference(plot), [0, 1], [0, 1])
    assert len(plot.lines) == (2 if key == "page one" else 3)


def test_lift():
    plot = picture(book(), "lift", 1)
    assert_axes(plot, "loans", "lift")
    assert_line(labelled(plot.lines, "^ours"), FLAGGED[1:] / 10, BAD[1:] / FLAGGED[1:] / 0.4)
    assert_line(reference(plot), [0, 1], [1, 1])


def test_gain_by_exposure():
    plot = picture(book(), "lift", 2)
    assert_axes(plot, "^(?!.*bad).*exposure", "bad")
    of_all = np.array([0, 10, 30, 35, 40, 50, 60, 75, 80, 90, 100])
    of_bad = np.array([0, 10, 30, 30, 35, 35, 35, 50, 50, 50, 50])
    assert_line(labelled(plot.lines, "^ours"), of_all / 100, of_bad / 50)


@pytest.mark.parametrize(
    ("key", "position", "cutoff", "counts"),
    [
        ("page one", 0, "0.45", [[3, 1], [2, 4]]),
        ("cutoffs", 2, "0.75", [[2, 2], [0, 6]]),
        ("cutoffs", 3, "lowest cost", [[4, 0], [3, 3]]),
        ("cutoffs", 4, "break-even", [[4, 0], [4, 2]]),
    ],
)
def test_a_confusion_matrix_has_the_outcome_down_and_the_decision_across(
    key, position, cutoff, counts
):
    chart = charts(book(), key)[position]
    heatmap = chart.picture
    assert cutoff in chart.title
    assert [name.lower() for name in heatmap.rows] == ["bad", "good"]
    assert [says(name, r"\bnot\b") for name in heatmap.columns] == [False, True]
    assert_cells(chart, counts)
    (_, (_, missed)), ((_, false_alarms), _) = heatmap.texts
    assert says(missed, "miss|false negative") and says(false_alarms, "alarm|false positive")


def assert_cells(chart, counts):
    """The picture and the table that stands in for it. A cell is shaded by its share of the row."""
    assert [[int(large) for large, _ in row] for row in chart.picture.texts] == counts
    assert np.array(chart.picture.shades) == approx(counts / np.sum(counts, axis=1, keepdims=True))
    assert [[cell.measure.value for cell in row[1:]] for row in chart.table.rows] == counts


def counts_at(cutoffs):
    """The bad and the good loans that each cutoff flags."""
    flagged = [sum(score >= cutoff for score in BOOK["s"]) for cutoff in cutoffs]
    assert len(set(flagged)) >= 10
    return BAD[flagged], GOOD[flagged]


def assert_rates_against_the_cutoff(plot):
    assert_axes(plot, "cutoff", "rate")
    cutoffs = plot.lines[0].x
    bad, good = counts_at(cutoffs)
    precision = [b / (b + g) if b + g else None for b, g in zip(bad, good, strict=True)]
    assert_line(labelled(plot.lines, "sensitivity"), cutoffs, bad / 4)
    assert_line(labelled(plot.lines, "specificity"), cutoffs, 1 - good / 6)
    assert_line(labelled(plot.lines, "precision"), cutoffs, precision)
    assert_line(labelled(plot.lines, "error"), cutoffs, (4 - bad + good) / 10)


def test_rates_against_the_cutoff():
    plot = picture(book(), "cutoffs", 5)
    assert_rates_against_the_cutoff(plot)
    assert [(mark.x, mark.y) for mark in plot.marks] == [(approx(x), None) for x in CUTOFFS]


def test_profit_against_the_approval_rate():
    plot = picture(book(), "cutoffs", 1)
    assert_axes(plot, "approval", "profit")
    (line,) = plot.lines
    declined = [round(10 * (1 - rate)) for rate in line.x]
    assert list(line.y) == approx((6 - GOOD[declined]) - 5 * (4 - BAD[declined]))


def test_a_classifiers_cost_against_the_cutoff():
    costs = {"false_negative": 5, "false_positive": 1}
    plot = picture(document(evaluate(BOOK, costs=costs, report={"min_group": 1})), "cutoffs", 1)
    assert_axes(plot, "cutoff", "cost")
    (line,) = plot.lines
    bad, good = counts_at(line.x)
    assert list(line.y) == approx((5 * (4 - bad) + good) / 10)


def test_each_models_auc_and_the_paired_difference():
    """Of the 24 pairs of a bad loan and a good one, ours ranks 20 rightly and the rival 4."""
    levels, gaps = (chart.picture for chart in charts(book(), "challengers"))
    assert says(levels.x.label, "AUC") and says(gaps.x.label, "difference")
    assert [(p.label, p.value) for p in levels.points] == [
        ("Ours", approx(20 / 24)),
        ("Rival", approx(4 / 24)),
    ]
    (gap,) = gaps.points
    assert (gap.label, gap.value, gaps.reference[1]) == ("Rival", approx(16 / 24), 0)
    # The rival is the reverse of ours, so the difference has twice DeLong's error of our AUC.
    of_bad, of_good = np.array([6, 6, 5, 3]) / 6, np.array([2, 3, 3, 4, 4, 4]) / 4
    error = 2 * (of_bad.var(ddof=1) / 4 + of_good.var(ddof=1) / 6) ** 0.5
    assert gap.low == approx(16 / 24 - NormalDist().inv_cdf(0.975) * error)


def explorer():
    return next(block for block in blocks_of(book(), "cutoffs") if hasattr(block, "steps"))


def test_the_explorers_charts():
    assert [name.lower() for name in explorer().classes] == ["bad", "good"]
    assert explorer().distributions.picture == picture(book(), "discrimination", 1)
    roc, rates = explorer().roc.picture, explorer().rates.picture
    assert_axes(roc, "false positive", SENSITIVITY)
    assert_line(roc.lines[0], GOOD / 6, BAD / 4)
    assert_rates_against_the_cutoff(rates)
    line = labelled(rates.lines, "false positive")
    assert list(line.y) == approx(counts_at(line.x)[1] / 6)


def test_the_explorers_steps():
    steps = explorer().steps
    assert steps[explorer().start].threshold == 0.45
    for step, bad, good in zip(steps, *counts_at(s.threshold for s in steps), strict=True):
        counts = [int(step.texts[key]) for key in ("tp", "fn", "fp", "tn")]
        assert counts == [bad, 4 - bad, good, 6 - good]
        assert float(step.texts["sensitivity"].rstrip("%")) == 25 * bad
        assert float(step.texts["cost"]) == 5 * (4 - bad) + good
        assert step.on_roc == approx((good / 6, bad / 4))
        if step.threshold:
            assert step.on_distributions == approx(logit(step.threshold))


@cache
def rated():
    """Three grades, on a baseline of 100 loans and a later sample of 200."""
    rows = rows_of(
        ("old", "A", "card", 5, 45),
        ("old", "B", "card", 6, 24),
        ("old", "C", "loan", 8, 12),
        ("new", "A", "card", 2, 38),
        ("new", "B", "loan", 30, 70),
        ("new", "C", "loan", 30, 30),
        columns=["part", "grade", "product"],
    )
    grades = {"A": 0.1, "B": 0.2, "C": 0.4}
    model = {"type": "grade", "column": "grade", "grades": grades, "features": ["product"]}
    return document(evaluate(rows, model, datasets=SAMPLES, report=REPORT))


def test_a_lone_model_has_a_curve_for_each_sample():
    plot = picture(rated(), "discrimination", 0)
    assert_line(labelled(plot.lines, "new"), [0, 30 / 138, 100 / 138, 1], [0, 30 / 62, 60 / 62, 1])
    assert_line(labelled(plot.lines, "old"), [0, 12 / 81, 36 / 81, 1], [0, 8 / 19, 14 / 19, 1])


def test_reliability_has_the_pd_across_and_the_observed_rate_up():
    plot = picture(rated(), "calibration", 0)
    assert_axes(plot, "PD|predicted", DEFAULT_RATE)
    assert plot.x.ticks == plot.y.ticks == "log_odds"
    observed = labelled(plot.lines, "observed")
    assert_line(observed, map(logit, [0.1, 0.2, 0.4]), map(logit, [0.05, 0.3, 0.5]))
    assert observed.whiskers[1] == approx(tuple(map(logit, wilson(30, 100))))
    assert list(reference(plot).x) == list(reference(plot).y)


def test_observed_over_expected_by_group():
    forest = picture(rated(), "calibration", 1)
    assert says(forest.x.label, "observed.*expected")
    assert [point.label for point in forest.points] == ["A (10.0%)", "B (20.0%)", "C (40.0%)"]
    assert [point.value for point in forest.points] == approx([2 / 4, 30 / 20, 30 / 24])
    middle = forest.points[1]
    assert (middle.low * 0.2, middle.high * 0.2) == approx(wilson(30, 100))
    assert forest.reference[1] == 1


def test_rates_by_grade():
    plot = picture(rated(), "grades", 0)
    assert_axes(plot, "grade", DEFAULT_RATE)
    assert list(plot.x.names) == ["A", "B", "C"]
    observed = labelled(plot.lines, "observed")
    assert_line(observed, [0, 1, 2], map(logit, [0.05, 0.3, 0.5]))
    assert observed.whiskers[2] == approx(tuple(map(logit, wilson(30, 60))))
    assert_line(labelled(plot.lines, "PD|predicted"), [0, 1, 2], map(logit, [0.1, 0.2, 0.4]))


@pytest.mark.parametrize(("key", "position"), [("grades", 1), ("stability", 0)])
def test_the_shares_of_the_grades_in_each_sample(key, position):
    plot = picture(rated(), key, position)
    assert_axes(plot, "grade", "share")
    assert bar_heights(plot, "new") == approx({"A": 0.2, "B": 0.5, "C": 0.3})
    assert bar_heights(plot, "old|baseline") == approx({"A": 0.5, "B": 0.3, "C": 0.2})


def test_the_shift_in_a_feature():
    plot = picture(rated(), "stability", 1)
    assert_axes(plot, "product", "share")
    assert bar_heights(plot, "new") == approx({"card": 0.2, "loan": 0.8})
    assert bar_heights(plot, "old|baseline") == approx({"card": 0.8, "loan": 0.2})


# Ten of the young loans in the new sample have no PD.
AGES = rows_of(
    ("old", 20, 0.3, 12, 18),
    ("old", 20, 0.1, 3, 7),
    ("old", 60, 0.1, 4, 36),
    ("new", 20, 0.3, 5, 5),
    ("new", 20, 0.1, 5, 25),
    ("new", 20, None, 10, 0),
    ("new", None, 0.3, 0, 8),
    columns=["part", "age", "s"],
)


def ages(model=PROBABILITY, rows=AGES, datasets=SAMPLES):
    results = evaluate(rows, model | {"features": ["age"]}, datasets=datasets, report=REPORT)
    return picture(document(results), "features", 0)


def test_a_features_rates_and_pds_by_bin_rest_on_the_scored_loans():
    chart = ages()
    old, new = chart.panels
    assert list(chart.rows) == ["20", "60", "(missing)"]
    assert (old.title, new.title) == ("old (training)", "new")
    assert old.values == approx([15 / 40, 4 / 40, None])
    assert old.predictions == approx([0.25, 0.1, None])
    assert new.values == approx([10 / 40, None, 0])
    assert new.predictions == approx([0.15, None, 0.3])
    assert new.whiskers[0] == approx(wilson(10, 40))
    assert new.whiskers[2] == approx(wilson(0, 8))
    assert chart.x.limits[1] >= wilson(15, 40)[1]


def test_without_pds_a_features_rates_are_those_of_all_the_loans():
    _, new = ages({"type": "score", "column": "s", "higher_is": "riskier"}).panels
    assert (new.values, new.predictions) == (approx([20 / 50, None, 0]), [None] * 3)


def test_a_feature_has_a_panel_only_for_a_sample_with_outcomes():
    (alone,) = ages(datasets={"new": SAMPLES["new"]}).panels
    (later,) = ages(rows=AGES.assign(y=AGES.y.where(AGES.part == "new"))).panels
    assert alone.values == later.values == approx([10 / 40, 0])


def test_the_shift_in_a_number_names_its_ranges():
    rows = pd.DataFrame({"x": [*range(1, 41), *range(21, 61)], "y": [0, 1] * 40, "s": 0.5})
    rows["part"] = ["old"] * 40 + ["new"] * 40
    results = evaluate(rows, PROBABILITY | {"features": ["x"]}, datasets=SAMPLES, bands=4)
    plot = picture(document(results), "stability", 1)
    assert list(plot.x.names) == ["up to 10", "10 to 20", "20 to 30", "over 30"]
    assert bar_heights(plot, "new") == approx({"20 to 30": 0.25, "over 30": 0.75})


def test_without_outcomes_page_one_shows_the_shift_in_scores_safest_first(tmp_path):
    scores = {"old": [500] * 20 + [700] * 30, "new": [500] * 45 + [700] * 5}
    config = {
        "datasets": {"old": {"role": "train"}, "new": {}},
        "models": {"m": {"type": "score", "column": "s", "higher_is": "safer"}},
    }
    tables = {name: pd.DataFrame({"s": values}) for name, values in scores.items()}
    report = document(reportgen.run(config, tables, tmp_path, ["xlsx"]))
    plot = picture(report, "page one", 0)
    assert list(bar_heights(plot, "new").values()) == approx([0.1, 0.9])
    assert list(bar_heights(plot, "old|baseline").values()) == approx([0.6, 0.4])


# With two scores, the Gini is the share of bad loans at the higher, less that of good ones:
# 0.5 in January, 0.25 in February and 0 in March.
MONTHS = rows_of(
    ("old", "2025-01", 0.4, 30, 15),
    ("old", "2025-01", 0.1, 10, 45),
    ("new", "2025-02", 0.4, 20, 40),
    ("new", "2025-02", 0.1, 20, 120),
    ("new", "2025-03", 0.4, 40, 88),
    ("new", "2025-03", 0.1, 10, 22),
    columns=["part", "month", "s"],
)
RATES, GINIS = [40 / 100, 40 / 200, 50 / 160], [0.5, 0.25, 0]
MEAN_PDS = [(45 * 0.4 + 55 * 0.1) / 100, (60 * 0.4 + 140 * 0.1) / 200, (128 * 0.4 + 32 * 0.1) / 160]
# DeLong's variance of January's AUC is that of the two shares, over four. The Gini's is theirs.
MARGIN = NormalDist().inv_cdf(0.975) * (0.75 * 0.25 / 39 + 0.25 * 0.75 / 59) ** 0.5


def test_strata_forests():
    report = document(evaluate(MONTHS, strata=["month"], report=REPORT))
    gini, rate = (chart.picture for chart in charts(report, "strata"))
    for forest, axis, values in ((gini, "gini", GINIS), (rate, DEFAULT_RATE, RATES)):
        assert says(forest.x.label, axis)
        assert [point.label for point in forest.points] == ["2025-01", "2025-02", "2025-03"]
        assert [point.value for point in forest.points] == approx(values)
    assert (gini.points[0].low, gini.points[0].high) == approx((0.5 - MARGIN, 0.5 + MARGIN))
    assert (rate.points[1].low, rate.points[1].high) == approx(wilson(40, 200))
    assert [point.stands_out for point in gini.points] == [True, False, True]
    assert gini.reference[1] == approx(90 / 130 - 143 / 330)
    assert rate.reference[1] == approx(130 / 460)


@cache
def by_month():
    columns = {"date": {"column": "month", "by": "month"}}
    report = document(evaluate(MONTHS, datasets=SAMPLES, columns=columns, report=REPORT))
    return [chart.picture for chart in charts(report, "periods")]


def test_volume_by_period():
    plot = by_month()[3]
    assert_axes(plot, "month", "loans")
    assert bar_heights(plot, "old") == {"2025-01": 100}
    assert bar_heights(plot, "new") == {"2025-02": 200, "2025-03": 160}


@pytest.mark.parametrize(
    ("position", "axis", "values", "whisker"),
    [(0, DEFAULT_RATE, RATES, wilson(40, 100)), (1, "gini", GINIS, (0.5 - MARGIN, 0.5 + MARGIN))],
)
def test_a_figure_by_period_has_a_line_for_each_sample(position, axis, values, whisker):
    plot = by_month()[position]
    assert_axes(plot, "month", axis)
    assert list(plot.x.names) == ["2025-01", "2025-02", "2025-03"]
    assert_line(labelled(plot.lines, "old"), [0, 1, 2], [values[0], None, None])
    assert_line(labelled(plot.lines, "new"), [0, 1, 2], [None, *values[1:]])
    assert labelled(plot.lines, "old").whiskers[0] == approx(whisker)


def test_the_mean_pd_runs_beside_the_rate_by_period():
    old, new = (line for line in by_month()[0].lines if says(line.label, "PD|predicted"))
    assert [old.y[0], *new.y[1:]] == approx(MEAN_PDS)


def psi(share, baseline=0.45):
    """Over two bins, from the share of the loans that have the higher score."""
    return (share - baseline) * (log(share / baseline) - log((1 - share) / (1 - baseline)))


def test_psi_by_period():
    plot = by_month()[2]
    assert_axes(plot, "month", "PSI")
    assert_line(labelled(plot.lines, "new"), [0, 1, 2], [None, psi(0.3), psi(0.8)])
    assert list(reference(plot).y) == [0.1, 0.1]


def test_the_trend_has_a_point_for_each_run_and_a_line_for_each_limit(tmp_path):
    config = {
        "target": {"column": "y", "positive": 1},
        "models": {"m": PROBABILITY},
        "checks": [{"metric": "gini", "amber": 0.4, "red": 0.2}],
        "history": str(tmp_path / "history"),
    }
    for number, (_, rows) in enumerate(MONTHS.groupby("month"), 1):
        dated = config | {"report": REPORT | {"as_of": date(2025, number, 1)}}
        results = reportgen.run(dated, {"d": rows}, tmp_path / "out", ["xlsx"])
    rate, gini, ratio = (chart.picture for chart in charts(document(results), "changes"))
    for plot, axis, values in (
        (rate, DEFAULT_RATE, RATES),
        (gini, "gini", GINIS),
        (ratio, "observed.*expected", np.divide(RATES, MEAN_PDS)),
    ):
        assert_axes(plot, "run", axis)
        assert list(plot.x.names) == ["2025-01", "2025-02", "2025-03"]
        assert_line(plot.lines[0], [0, 1, 2], values)
    assert rate.lines[0].whiskers[2] == approx(wilson(50, 160))
    assert list(labelled(gini.lines, "amber").y) == [0.4, 0.4]
    assert list(labelled(gini.lines, "red").y) == [0.2, 0.2]


@cache
def three_classes():
    rows = pd.DataFrame(
        [
            ("ash", 0.8, 0.15, 0.05),
            ("ash", 0.6, 0.1, 0.3),
            ("ash", 0.3, 0.6, 0.1),
            ("elm", 0.1, 0.7, 0.2),
            ("elm", 0.2, 0.3, 0.5),
            ("oak", 0.4, 0.25, 0.35),
        ],
        columns=["y", "a", "e", "o"],
    )
    model = {"type": "probability", "columns": {"ash": "a", "elm": "e", "oak": "o"}}
    target = {"column": "y", "classes": ["ash", "elm", "oak"]}
    return document(evaluate(rows, model, target=target, report=SHOW_ALL))


@pytest.mark.parametrize("key", ["page one", "classification"])
def test_class_confusion_has_the_observed_class_down(key):
    chart = charts(three_classes(), key)[0]
    assert list(chart.picture.rows) == list(chart.picture.columns) == ["ash", "elm", "oak"]
    assert_cells(chart, [[2, 1, 0], [0, 1, 1], [1, 0, 0]])


@pytest.mark.parametrize("key", ["page one", "classification"])
def test_each_class_has_its_roc_against_the_rest(key):
    plot = picture(three_classes(), key, 1)
    assert_axes(plot, "false positive", SENSITIVITY)
    for name, others, own in (
        ("ash", [0, 0, 0, 1, 1, 2, 3], [0, 1, 2, 2, 3, 3, 3]),
        ("elm", [0, 0, 1, 1, 2, 3, 4], [0, 1, 1, 2, 2, 2, 2]),
        ("oak", [0, 1, 1, 2, 3, 4, 5], [0, 0, 1, 1, 1, 1, 1]),
    ):
        shares = np.divide(others, others[-1]), np.divide(own, own[-1])
        assert_line(labelled(plot.lines, name), *shares)


def test_the_decision_boundary_lies_between_the_outlines_of_the_classes():
    """Two like squares of loans, round (1, 11) and (5, 13): LDA's boundary bisects them."""
    square = [(across, up) for across in (-1, 0, 1) for up in (-1, 0, 1)] * 2
    centres = {"good": (1, 11), "bad": (5, 13)}
    rows = pd.DataFrame(
        [
            (int(name == "bad"), *np.add(at, step))
            for name, at in centres.items()
            for step in square
        ],
        columns=["y", "debt", "age"],
    )
    model = {"type": "lda", "features": ["debt", "age"]}
    plot = picture(document(evaluate(rows, model, thresholds=[0.5], report=REPORT)), "models", 0)
    assert_axes(plot, "debt", "age")
    (line,) = plot.lines
    assert 2 * np.array(line.x) + line.y == approx(18, abs=0.01)
    assert np.ptp(line.y) == approx(np.ptp(plot.y.limits), abs=0.01)
    for name, centre in centres.items():
        corners = np.concatenate(labelled(plot.areas, name).paths)
        assert (corners.min(axis=0) + corners.max(axis=0)) / 2 == approx(centre, abs=0.2)
