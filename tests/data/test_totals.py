"""Total and subtotal rows are no cases, and rows that only look like them are."""

import numpy as np
import pandas as pd
import pytest
from helpers import PROBABILITY, evaluate, loans, refusal, value

from reportgen.pipeline import Job

GRADES = [
    ("A", 4000, 8, 0.002),
    ("B", 3000, 30, 0.01),
    ("C", 2000, 60, 0.03),
    ("D", 1000, 100, 0.1),
]
RETAIL = [("A", 700, 0, 0.002), ("B", 500, 6, 0.01), ("C", 300, 0, 0.03)]
LEASES = [("B", 90, 2, 0.01)]


def total(rows, caption="Total", pd=None):
    return (caption, sum(row[1] for row in rows), sum(row[2] for row in rows), pd)


def of_groups(rows):
    table = pd.DataFrame(rows, columns=["grade", "loans", "defaults", "s"])
    return evaluate(table, target={"positives": "defaults", "total": "loans"})


def totals_in(results):
    return results.sources[0].left_out.get("total", 0)


EVERY = GRADES + RETAIL + LEASES
UNDER = [*GRADES, total(GRADES, pd=0.0198), *LEASES, total(LEASES, pd=0.01), *RETAIL, total(RETAIL)]
ABOVE = [total(GRADES), *GRADES, total(RETAIL), *RETAIL, total(LEASES), *LEASES]
NESTED = [*UNDER[:7], total(GRADES + LEASES), *UNDER[7:], total(RETAIL), total(EVERY, pd=0.02)]


@pytest.mark.parametrize(
    ("rows", "data", "totals"),
    [
        ([*GRADES, total(GRADES, pd=0.0198)], GRADES, 1),
        ([*GRADES, total(GRADES, "合計", 0.142)], GRADES, 1),  # the PDs were added up too
        ([total(GRADES, None, 0.0355), *GRADES], GRADES, 1),
        ([*GRADES[:2], total(GRADES[:2], pd=0.005)], GRADES[:2], 1),
        ([*RETAIL, total(RETAIL, pd=0)], RETAIL, 1),
        (UNDER, EVERY, 3),
        ([*UNDER, total(EVERY, pd=0.02)], EVERY, 4),
        ([*ABOVE, total(EVERY, pd=0.02)], EVERY, 4),
        ([total(EVERY, pd=0.02), *ABOVE], EVERY, 4),
        (NESTED, EVERY, 6),
        ([*GRADES, total(GRADES), *LEASES, total(GRADES + LEASES)], GRADES + LEASES, 2),
        ([*LEASES, *GRADES, total(GRADES)], GRADES + LEASES, 1),
        ([*GRADES, total(GRADES[:2]), total(GRADES[2:]), total(GRADES)], GRADES, 3),
        ([*GRADES, *RETAIL, total(GRADES), total(RETAIL)], GRADES + RETAIL, 2),
        ([*GRADES, total(GRADES), ("Gini", None, None, 0.45)], GRADES, 1),
        (UNDER[:7] + UNDER[5:7], GRADES + LEASES * 2, 3),
    ],
)
def test_totals_of_a_table_of_grades(rows, data, totals):
    results = of_groups(rows)
    assert (value(results, "n"), value(results, "positives")) == total(data)[1:3]
    assert (totals_in(results), results.sources[0].rows_read) == (totals, len(rows))


@pytest.mark.parametrize(
    "rows",
    [
        [("A", 100, 1, 0.01), ("B", 100, 2, 0.02), ("C", 200, 3, 0.05)],
        [("A", 100, 1, 0.01), ("B", 100, 2, 0.02), ("C", 200, 3, 0.03), ("D", 50, 9, 0.2)],
        [("A", 600, 6, 0.01), ("B", 300, 3, 0.02), ("C", 200, 2, 0.04), ("D", 100, 1, 0.08)],
        [("A", 100, 5, 0.01), ("B", 200, 20, 0.09), ("C", 300, 10, 0.04), ("D", 600, 15, 0.05)],
        [row for row in GRADES for _ in range(2)],
    ],
)
def test_a_grade_that_happens_to_equal_a_sum_stays(rows):
    assert value(of_groups(rows), "n") == total(rows)[1]


@pytest.mark.parametrize("with_subtotals", [False, True])
def test_a_block_that_totals_each_grade_over_the_segments(with_subtotals):
    both = [(a[0], a[1] + b[1], a[2] + b[2], a[3]) for a, b in zip(GRADES, RETAIL, strict=False)]
    blocks = [GRADES[:3], RETAIL, both]
    rows = [row for block in blocks for row in [*block, *[total(block)] * with_subtotals]]
    assert value(of_groups(rows), "n") == 10_500


def test_groups_of_equal_size_are_no_totals_of_each_other():
    pairs = [(100, 300)] * 3 + [(200, 200), (300, 100)] + [(100, 300)] * 5
    months = [f"2025-{month:02}" for month in range(1, 11) for _ in range(2)]
    rows = {"month": months, "s": [0.1, 0.3] * 10, "bad": np.ravel(pairs), "all": 1000}
    results = evaluate(rows, target={"positives": "bad", "total": "all"}, strata="month")
    assert value(results, "n") == 20_000


def test_two_equal_years_are_no_totals_of_each_other():
    assert value(of_groups(GRADES * 2), "n") == 20_000
    assert value(of_groups(GRADES * 3), "n") == 30_000


@pytest.mark.parametrize("condition", ["Total", {"not": "Total"}])
def test_a_filter_may_name_the_totals(condition):
    table = pd.DataFrame(UNDER[:7], columns=["grade", "loans", "defaults", "s"])
    datasets = {"d": {"where": {"grade": condition}}}
    results = evaluate(table, target={"positives": "defaults", "total": "loans"}, datasets=datasets)
    assert (value(results, "n"), value(results, "positives")) == (10_090, 200)


def test_totals_are_not_left_for_duckdb_to_count(tmp_path):
    config = {
        "target": {"positives": "bad", "total": "all"},
        "datasets": {"d": {"connect": "duckdb://", "path": tmp_path / "d.csv"}},
        "models": {"m": PROBABILITY},
    }
    table = pd.DataFrame([*GRADES, total(GRADES, pd=0.02)], columns=["g", "all", "bad", "s"])
    table.to_csv(tmp_path / "d.csv", index=False)
    assert "has total rows" in refusal(Job.of(config).compute)
    table[:-1].to_csv(tmp_path / "d.csv", index=False)
    assert value(Job.of(config).compute(), "n") == 10_000


def test_counts_after_the_grand_total_are_asked_about():
    message = refusal(of_groups, [*GRADES, total(GRADES), ("of which small", 900, 20, 0.02)])
    assert "position 5: this row stands outside a total" in message


def test_a_grade_that_the_config_lists_is_never_a_total():
    rows = {"grade": ["AA", "A", "BB", "Watch"], "all": [12, 25, 40, 77], "bad": [0, 1, 1, 2]}
    model = {"type": "grade", "column": "grade", "grades": rows["grade"]}
    assert value(evaluate(rows, model, target={"positives": "bad", "total": "all"}), "n") == 154


@pytest.mark.parametrize(
    ("exposure", "names"),
    [
        (75, [*"ABCD", "All"]),  # the exposures were rounded one by one
        (73, ["正常", "关注", "次级", "可疑", "合计"]),
        (73, [1, 2, 3, 4, 99]),
    ],
)
def test_what_else_a_total_may_hold(exposure, names):
    table = pd.DataFrame([*GRADES, total(GRADES, pd=0.02)], columns=["g", "all", "bad", "s"])
    table = table.assign(g=names, ead=[31, 25, 12, 5, exposure])
    target = {"positives": "bad", "total": "all"}
    results = evaluate(table, target=target, strata=["g"], columns={"exposure": "ead"})
    assert value(results, "n") == 10_000


def test_totals_among_single_loans():
    rows = loans(0, 3000)[["g", "y", "s", "w"]].sort_values("g")
    parts = [
        each
        for _, part in rows.groupby("g")
        for each in (part, pd.DataFrame({"y": [part.y.sum()], "s": part.s.mean()}))
    ]
    results = evaluate(pd.concat([*parts, pd.DataFrame({"y": [rows.y.sum()], "s": rows.s.mean()})]))
    assert (value(results, "n"), value(results, "positives")) == (3000, rows.y.sum())
    assert totals_in(results) == 4


@pytest.mark.parametrize(
    "rows",
    [
        {"y": [1] * 6 + [0] * 15, "s": 0.1, "months": [6] * 6 + [36] * 15},
        {"y": [0, 0, 0, 1, 1], "s": [0.1, 0.3, 0.2, 0.4, 0.4], "months": [12, 24, 36, 48, 48]},
    ],
)
def test_loans_whose_months_add_up_are_no_totals(rows):
    assert value(evaluate(rows, PROBABILITY | {"features": ["months"]}), "n") == len(rows["y"])


def test_a_total_of_one_default_is_known_by_its_exposure():
    rows = {"y": [1] + [0] * 9 + [1], "s": 0.1, "ead": [500] * 10 + [5000]}
    assert value(evaluate(rows, columns={"exposure": "ead"}), "n") == 10


@pytest.mark.parametrize("seed", range(40))
def test_small_tables_of_small_counts_lose_no_row(seed):
    random = np.random.default_rng(seed)
    size = random.integers(4, 12)
    cases = random.integers(1, 6, size) * 10
    rows = zip(
        "ABCDEFGHIJKL",
        cases,
        random.integers(1, 4, size),
        np.sort(random.random(size)),
        strict=False,
    )
    assert value(of_groups(list(rows)), "n") == cases.sum()
