"""What is drift and what is not, and which sample the report speaks of."""

import numpy as np
import pandas as pd
import pytest
from helpers import (
    PROBABILITY,
    before_and_after,
    binnings,
    document,
    evaluate,
    in_annex,
    in_body,
    lead,
    report_text,
    section,
    sound_book,
    value,
)
from pytest import approx
from scipy.stats import norm
from sklearn.metrics import roc_auc_score

from reportgen.document.bin_names import bin_names
from reportgen.document.blocks import Row, Table
from reportgen.registry import view_of

BOOK = sound_book(0)
WATCHING = PROBABILITY | {"features": ["z"]}
SCORES = {
    "four PDs": np.resize([1 / 30, 1 / 7, 0.0125, 1 / 3], 5000),
    "thirty PDs": np.resize(np.arange(1, 31) / 211, 5000),
    "continuous": BOOK.s.to_numpy(),
}
SAVINGS = {
    "8 decimals": lambda s: s.round(8),
    "3 decimals": lambda s: s.round(3),
    "halves up": lambda s: np.floor(s * 1000 + 0.5 + 1e-9) / 1000,
    "cut at 6 decimals": lambda s: np.floor(s * 1e6 + 1e-6) / 1e6,
    "3 digits": lambda s: np.array([float(f"{each:.3g}") for each in s]),
    "32 bits": lambda s: s.astype(np.float32),
    "32 bits, widened": lambda s: s.astype(np.float32).astype(float),
    "by way of per cent": lambda s: s * 100 / 100 * (1 + 2e-16),
}


def shifts(before, after):
    results = before_and_after({"s": before, "z": before}, {"s": after, "z": after}, WATCHING)
    return [value(results, "psi"), value(results, "csi", label="z")]


@pytest.mark.parametrize("saving", SAVINGS)
@pytest.mark.parametrize("scores", SCORES)
def test_the_same_scores_at_another_precision_have_not_drifted(scores, saving):
    exact = SCORES[scores]
    saved = SAVINGS[saving](exact)
    if saved.dtype == np.float32:  # as a file of them is read
        saved = saved.astype(str).astype(float)
    assert shifts(exact, saved) + shifts(saved, exact) == approx([0] * 4, abs=2e-3)


@pytest.mark.parametrize(
    ("scores", "after"),
    [
        ("four PDs", lambda s: (s * 1.05).round(4)),
        ("continuous", lambda s: (s / 2).round(3)),
        ("continuous", lambda s: s.round()),
        ("continuous", lambda s: np.full(len(s), 0.1)),
    ],
    ids=["recalibrated", "halved", "cut to whole numbers", "filled with one value"],
)
def test_a_real_change_is_still_drift(scores, after):
    assert min(shifts(SCORES[scores], after(SCORES[scores]))) > 0.25


def test_so_is_a_small_recalibration_of_round_pds():
    pds = np.resize([0.01, 0.02, 0.04], 3000)
    assert min(shifts(pds, (pds * 1.1).round(6))) > 0.25


def test_pds_on_a_master_scales_bounds_keep_their_grades_through_32_bits():
    pds = np.resize([0.001, 0.003, 0.01, 0.03, 0.07], 1000)
    model = PROBABILITY | {"master_scale": {"A": 0.003, "B": 0.01, "C": 0.03, "D": 0.07, "E": 1}}
    results = before_and_after({"s": pds}, {"s": pds.astype(np.float32).astype(float)}, model)
    assert value(results, "psi") == 0


@pytest.mark.parametrize(("old", "new"), [(-7, -9), ("no file", "thin file"), (-7, None)])
def test_each_code_for_a_gap_has_its_own_bin(old, new):
    def with_code(code):
        values = pd.Series([code] * 60 + [k / 1000 for k in range(1, 241)], dtype=object)
        return {"s": values, "z": values}

    codes = [-7, -9, "no file", "thin file"]
    columns = {"missing": {"s": codes, "z": codes}}
    results = before_and_after(with_code(old), with_code(new), WATCHING, columns=columns)
    # A fifth leaves one bin and fills another. An empty bin is given half a case of the 300.
    expected = 2 * (0.2 - 0.5 / 300) * np.log(120)
    assert [value(results, "psi"), value(results, "csi", label="z")] == approx([expected] * 2)
    assert f"(missing: code {old})" in report_text(results)


def test_bin_labels_differ_and_say_which_end_is_included():
    rows = BOOK[:200].assign(z=1 + np.arange(200) / 200_000)
    results = evaluate(rows, WATCHING, stability={"bins": 4})
    names = map(view_of(results).say, bin_names(binnings(results)[0].bins))
    assert list(names) == [
        "up to 1.0002",
        "over 1.0002, up to 1.0005",
        "over 1.0005, up to 1.0007",
        "over 1.0007",
    ]


def test_the_sentence_the_chart_and_the_table_speak_of_one_sample():
    parts = {"dev": BOOK, "moved": BOOK.assign(s=BOOK.s / 3, x=BOOK.x + 1), "steady": BOOK}
    roles = {"dev": "train", "moved": "test", "steady": "monitor"}
    results = evaluate(
        pd.concat(rows.assign(part=name) for name, rows in parts.items()),
        PROBABILITY | {"features": ["x"]},
        datasets={name: {"where": {"part": name}, "role": role} for name, role in roles.items()},
    )
    blocks = section(results, "stability").blocks
    charts = next(block for block in blocks if isinstance(block, Row)).charts
    annex = section(results, "appendix").blocks
    bins = next(b for b in annex if isinstance(b, Table) and b.title == "PSI by bin")
    assert "moved sample" in lead(results, "stability")
    assert ["moved sample" in chart.note for chart in charts] == [True, True]
    assert "moved" in bins.heads


def test_the_ecb_test_is_on_the_grades_of_a_master_scale():
    bounds = [0.03, 0.1]
    model = PROBABILITY | {"master_scale": {"A": 0.03, "B": 0.1, "C": 1}, "initial_auc": 0.74}
    grade = np.searchsorted(bounds, BOOK.s, side="right")
    wins = (np.sign(grade[BOOK.y == 1][:, None] - grade[BOOK.y == 0]) + 1) / 2
    variance = sum(wins.mean(axis=k).var(ddof=1) / wins.shape[1 - k] for k in (0, 1))
    expected = norm.sf((0.74 - roc_auc_score(BOOK.y, grade)) / variance**0.5)
    results = evaluate(BOOK, model)
    assert value(results, "initial_auc_p") == approx(expected)
    assert value(results, "ungraded_auc_p") > 2 * expected


def test_a_gap_stands_beside_its_own_challenger():
    models = {
        name: {"type": "score", "column": column, "higher_is": "riskier"}
        for name, column in [("m", "x"), ("better", "s"), ("worse", "ead")]
    }
    (finding,) = (f for f in evaluate(BOOK, models=models).findings if f.analysis == "challengers")
    (gap,) = finding.figures
    assert (finding.code, gap.versus) == ("challenger_better", "better")
    assert gap.value == approx(roc_auc_score(BOOK.y, BOOK.x) - roc_auc_score(BOOK.y, BOOK.s))
    assert "worse AUC than “better”. The difference is −" in finding.text


def test_costs_are_compared_on_the_rows_that_every_model_scores():
    rows = BOOK.assign(partial=BOOK.s.mask(BOOK.id < 2000))
    models = {"m": PROBABILITY, "same": PROBABILITY | {"column": "partial"}}
    costs = {"false_negative": 10, "false_positive": 1}
    results, common = evaluate(rows, models=models, costs=costs, thresholds=[0.1]), BOOK[2000:]
    expected = np.where(common.s >= 0.1, 1 - common.y, 10 * common.y).sum()
    for model in models:
        assert value(results, "common_cost", model=model, threshold=0.1) == expected
    report = document(results)
    blocks = [*in_body(report, "cutoffs"), *in_annex(report, "cutoffs")]
    tables = [block for block in blocks if isinstance(block, Table)]
    with_costs = [table.title for table in tables if "Total cost" in table.heads]
    assert with_costs == ["Costs on the cases that every model scores"]
