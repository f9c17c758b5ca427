"""What must hold for every figure in the catalogue, on seeded random data."""

from functools import cache

import helpers
import numpy as np
import pandas as pd
import pytest
from cards import applicants, scored
from helpers import PROBABILITY, RISKIER, assert_same_figures, evaluate, shapes, value
from pytest import approx

from reportgen.registry import metrics_of

pytestmark = pytest.mark.parametrize("seed", range(3))

FEATURES = {"features": ["a", "b", "g"]}
FITTED = {kind: {"type": kind} | FEATURES for kind in ("lda", "qda", "naive_bayes")}
FITTED["knn"] = {"type": "knn", "k": 7, "features": ["a", "g"]}
RULES = ["min_error", "max_ks", "max_f1", "min_cost", {"flag_rate": 0.2}, {"sensitivity": 0.9}]
DECISIONS = {
    "thresholds": [0.3, *RULES],
    "costs": {"false_negative": 5, "false_positive": 1},
    "strata": ["g", {"column": "b", "edges": [0]}],
}
SCALE = {"A": 0.1, "B": 0.3, "C": 0.6, "D": 1}
TWO = DECISIONS | {
    "models": {
        "m": PROBABILITY | {"master_scale": SCALE, "significant_digits": 3},
        "logistic": {"type": "logistic"} | FEATURES,
    }
    | FITTED,
    "datasets": {"d": {"where": {"half": 0}, "role": "train"}, "later": {"where": {"half": 1}}},
    "asset_correlation": 0.1,
    "fairness": {"column": "g", "reference": "north"},
}
THREE = {"target": {"column": "y", "classes": [0, 1, 2]}, "models": FITTED, "strata": ["g"]}
RATING = {"type": "grade", "column": "grade", "grades": {"A": 0.1, "B": 0.2, "C": 0.3}}
SNAPSHOTS = {
    "target": {"event": {"dpd": {"from": 90}}, "window": "12m"},
    "columns": {"id": "id", "date": "month", "opened": "opened", "exposure": "e"},
    "models": {"m": RATING | {"before_override": "before"}},
    "roll_rates": {"column": "dpd", "edges": [1, 90]},
}
LOSS = {"lgd": "lgd", "ead": "x", "realised_lgd": "lost", "realised_ead": "e"}
either_shape = pytest.mark.parametrize("config", [TWO, THREE], ids=["two", "three"])


def loans(seed, rows=900):
    return helpers.loans(seed, rows).assign(half=np.arange(rows) % 2, e=lambda r: abs(r.a))


def snapshots(seed, accounts=1200, quarters=16):
    """Each account has a snapshot in every quarter from the one in which it was opened."""
    random, months = np.random.default_rng(seed), np.datetime64("2022-03") + 3 * np.arange(quarters)
    rows = pd.DataFrame(
        {"id": range(accounts), "opened": random.choice(months.astype(str), accounts)}
    )
    rows = rows.merge(pd.Series(months.astype(str), name="month"), how="cross")
    rows = rows[rows.month >= rows.opened]
    grade, before = random.choice(list("ABC"), (2, len(rows)))
    dpd = random.choice([0, 30, 90], len(rows), p=[0.8, 0.15, 0.05])
    return rows.assign(grade=grade, before=before, dpd=dpd, e=random.integers(1, 99, len(rows)))


def rows_for(config, seed):
    rows = loans(seed, rows=900)
    if config is THREE:
        rows["y"] += (rows.b + np.random.default_rng(seed).normal(size=len(rows)) > 0.5) * 1
    return rows


@cache
def of_two_classes(seed):
    return evaluate(loans(seed), **TWO)


def weighted(kind):
    return {"weight": {"column": "w", "kind": kind}}


@either_shape
def test_these_configs_reach_the_whole_catalogue(config, seed, tmp_path):
    exposure = {"exposure": "e"} if config is TWO else {}
    rows = rows_for(config, seed).assign(id=lambda r: r.index // 6, year=[2024, 2025, 2026] * 300)
    target = config.get("target", {"column": "y", "positive": 1})
    panel = {"target": target | {"window": "1y", "observed_to": "2026-12"}}
    bound = {"low_default": {"confidence": 0.9}} if config is TWO else {}
    figures = pd.concat(
        evaluate(rows, **config | more | bound, columns=columns | exposure).metrics
        for more, columns in [
            ({}, weighted("frequency")),
            ({}, weighted("sampling")),
            (panel, {"id": "id", "date": "year"}),
        ]
    )
    if config is TWO:
        figures = pd.concat([figures, evaluate(snapshots(seed), **SNAPSHOTS).metrics])
        losses = rows.assign(lgd=0.4, x=1, lost=abs(rows.b) / 3)
        figures = pd.concat([figures, evaluate(losses, loss=LOSS).metrics])
        halved = evaluate(rows.assign(s=rows.s / 2)).metrics  # which calls for a recalibration
        figures = pd.concat([figures, halved])
        card = {"column": "production", "master_scale": {"A": {"from": 545}, "B": "rest"}}
        book = applicants(seed).assign(half=lambda r: r.index % 2, production=540)
        carded = scored(tmp_path, book, model=card, datasets=TWO["datasets"], thresholds=[530])
        figures = pd.concat([figures, carded.metrics])
    gaps = rows.assign(a=rows.a.mask(rows.id % 9 == 0, -9))
    watched = {"datasets": TWO["datasets"], "columns": {"missing": {"a": [-9]}}}
    figures = pd.concat([figures, evaluate(gaps, FITTED["lda"], target=target, **watched).metrics])
    kind = "binary" if config is TWO else "multiclass"
    assert set(figures.dropna(subset="value").metric) == set(metrics_of(kind))
    figures = figures.dropna(subset="low")
    assert ((figures.low <= figures.value) & (figures.value <= figures.high)).all()


@either_shape
def test_row_order(config, seed):
    rows = rows_for(config, seed)
    shuffled = rows.sample(frac=1, random_state=seed)
    assert_same_figures(evaluate(rows, **config), evaluate(shuffled, **config))


def test_row_order_of_snapshots(seed):
    shuffled = snapshots(seed).sample(frac=1, random_state=seed)
    assert_same_figures(evaluate(snapshots(seed), **SNAPSHOTS), evaluate(shuffled, **SNAPSHOTS))


@pytest.mark.parametrize("labels", [(False, True), ("No", "Yes"), ("good", "bad"), (2.0, 1.0)])
def test_label_coding(labels, seed):
    rows = loans(seed)
    recoded = rows.assign(y=rows.y.map(dict(enumerate(labels))))
    target = {"column": "y", "positive": labels[1]}
    ours, theirs = of_two_classes(seed), evaluate(recoded, **TWO, target=target)
    assert_same_figures(ours, theirs)
    assert ours.models == theirs.models


def test_label_coding_of_three_classes(seed):
    rows = rows_for(THREE, seed)
    renamed = rows.assign(y=rows.y.map({0: "z", 1: "a", 2: "m"}))
    config = THREE | {"target": {"column": "y", "classes": ["z", "a", "m"]}}
    assert_same_figures(evaluate(rows, **THREE), evaluate(renamed, **config), ignore=["label"])


@pytest.mark.parametrize(
    ("transform", "direction"),
    [(np.log, "riskier"), (lambda s: 3 * s + 7, "riskier"), (lambda s: 600 - 400 * s, "safer")],
)
def test_monotone_transforms_of_the_score(transform, direction, seed):
    on_ranks_alone = {"asset_correlation": None, "fairness": []}

    def on(rows, higher_is, threshold):
        first = RISKIER | {"higher_is": higher_is, "thresholds": [threshold, *RULES]}
        models = {"m": first, "other": RISKIER | {"column": "a"}}
        return evaluate(rows, **TWO | {"thresholds": RULES, "models": models} | on_ranks_alone)

    rows = loans(seed)
    moved = on(rows.assign(s=transform(rows.s)), direction, float(transform(0.3)))
    assert_same_figures(on(rows, "riskier", 0.3), moved, ignore=["threshold"])


@either_shape
def test_frequency_weights_are_repeated_rows(config, seed):
    rows = rows_for(config, seed)
    ours = evaluate(rows, **config, columns=weighted("frequency"))
    theirs = evaluate(rows.loc[rows.index.repeat(rows.w)], **config)
    assert_same_figures(ours, theirs)
    for mine, other in zip(ours.models, theirs.models, strict=True):
        assert fitted_numbers(mine) == approx(fitted_numbers(other), rel=1e-7)
    if config is TWO:
        assert [b.size for b in shapes(ours)[0].bands] == [b.size for b in shapes(theirs)[0].bands]


def fitted_numbers(model):
    pairs = [(c.estimate, c.standard_error or 0) for fit in model.fits for c in fit.coefficients]
    return np.array(pairs)


def test_grouped_rows_are_their_cases(seed):
    rows = loans(seed).assign(
        a=lambda r: r.a.round(), b=lambda r: r.b.round(), s=lambda r: r.s.round(1)
    )
    groups = rows.groupby(["s", "a", "b", "g", "half"], as_index=False).y.agg(bad="sum", all="size")
    grouped = evaluate(groups, **TWO, target={"positives": "bad", "total": "all"})
    assert_same_figures(evaluate(rows, **TWO), grouped)


@either_shape
def test_the_scale_of_sampling_weights_changes_only_the_totals(config, seed):
    rows = rows_for(config, seed)
    ours, theirs = (
        evaluate(rows.assign(w=rows.w * scale), **config, columns=weighted("sampling")).metrics
        for scale in (1, 1024)
    )
    counts = ["weighted_n", "tp", "fn", "fp", "tn"]
    totals = ours.metric.isin([*counts, "cost", "common_cost", "expected", "profit"])
    totals |= ours.metric.str.match("swap_(in|out)")
    ours.loc[totals, "value"] *= 1024
    pd.testing.assert_frame_equal(ours, theirs, rtol=1e-7)


def test_strata_bands_and_cells_add_up(seed):
    rows = loans(seed)
    rows.loc[::7, "g"], rows.loc[::11, "b"] = None, np.nan
    results = evaluate(rows, **DECISIONS)
    figures = results.metrics.fillna({"threshold": -1})
    additive = figures[figures.metric.isin(["n", "positives", "tp", "fn", "fp", "tn", "cost"])]
    sums = additive.pivot_table("value", ["metric", "threshold"], "by", "sum")
    assert sums["g"].tolist() == sums["b"].tolist() == sums[""].tolist()
    assert sums.loc[["tp", "fn", "fp", "tn"], ""].groupby("threshold").sum().eq(len(rows)).all()
    assert sum(band.size for band in shapes(results)[0].bands) == value(results, "n") == len(rows)
