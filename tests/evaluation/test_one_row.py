"""One odd row in a sound book removes no test, and turns no verdict that is far from its limit."""

import numpy as np
import pandas as pd
import pytest
from helpers import PROBABILITY, evaluate, findings, sound_book

SCALE = {"A": 0.02, "B": 0.05, "C": 0.12, "D": 0.9, "E": 1}
CONFIG = {
    "datasets": {
        "dev": {"where": {"part": "dev"}, "role": "train"},
        "now": {"where": {"part": "now"}},
    },
    "columns": {"id": "id", "date": {"column": "month", "by": "quarter"}, "exposure": "ead"},
    "models": {
        "m": PROBABILITY | {"master_scale": SCALE, "features": ["x", "region"]},
        "rival": {"type": "lda", "features": ["x", "region"]},
    },
    "strata": ["region"],
    "thresholds": [0.1],
    "asset_correlation": 0.05,
}
TESTS = [
    *("jeffreys_p", "binomial_p", "correlated_binomial_p", "z_test_p", "hosmer_lemeshow_p"),
    *("spiegelhalter_p", "calibration_slope_p", "calibration_intercept_p", "calibration_joint_p"),
    *("gini_drop_p", "initial_auc_p", "psi_p"),
]
CHECKS = [
    *({"metric": key, "red": 1e-6} for key in TESTS),
    *({"metric": key, "by": by, "red": 1e-6} for key in TESTS for by in ("region", "period")),
    {"metric": "jeffreys_p", "by": "grade", "group": list("ABCD"), "red": 1e-6},
    {"metric": "gini", "by": "region", "group": "East", "red": 0.2},
    {"metric": "gini", "red": 0.9},  # which is red
    {"metric": "observed_over_expected", "red": [0.6, 1.5]},
    {"metric": "psi", "red": 0.25},
    {"metric": "csi", "red": 0.25},
    {"metric": "auc_difference", "red": -0.05},
]
ODDITIES = {
    "a PD of 1": {"s": 1.0, "y": 1},
    "a PD of 1 that cured": {"s": 1.0, "y": 0},
    "a PD of 0 that defaulted": {"s": 0.0, "y": 1},
    "a tiny PD that defaulted": {"s": 1e-9, "y": 1},
    "a grade of its own": {"s": 0.95},
    "a rounded PD": {"s": 0.1},
    "no PD": {"s": np.nan},
    "no outcome": {"y": np.nan},
    "a repeated ID": {"id": 77},
    "a repeated default": {"id": 77, "y": 1},
    "no ID": {"id": np.nan},
    "a region of its own": {"region": "Atlantis"},
    "no region": {"region": None},
    "an old date": {"month": "2019-03"},
    "a late date": {"month": "2031-07"},
    "no date": {"month": None},
    "a wild feature": {"x": 25.0},
    "no feature": {"x": np.nan},
    "a huge exposure": {"ead": 1e15},
    "no exposure": {"ead": np.nan},
}


def judged(rows):
    results = evaluate(rows, **CONFIG, checks=CHECKS)
    defined = results.metrics.dropna(subset="value").query("metric.str.endswith('_p')")
    counts = defined.groupby(["model", "dataset", "by", "metric"]).size()
    return [(each.check, each.status) for each in results.checks], counts, results


@pytest.fixture(scope="module", params=[1, 2])
def book(request):
    seed = request.param
    parts = [sound_book(seed).assign(part="dev"), sound_book(seed + 10).assign(part="now")]
    rows = pd.concat(parts, ignore_index=True).astype({"y": float, "id": float})
    verdicts, tests, results = judged(rows)
    return rows, verdicts, tests, findings(results)


@pytest.mark.parametrize("oddity", ODDITIES)
def test_one_row(book, oddity):
    rows, verdicts, tests, concerns = book
    random = np.random.default_rng([len(oddity), int(rows.ead[0])])
    for place in (random.integers(5000), random.integers(5000, 10_000)):
        odd = rows.loc[[place]].assign(id=-1.0).assign(**ODDITIES[oddity])
        others = rows if random.random() < 0.5 else rows.drop(place)
        new_verdicts, new_tests, new = judged(pd.concat([others, odd]))
        assert new_verdicts == verdicts
        assert (new_tests.reindex(tests.index, fill_value=0) >= tests).all()
        assert (
            new.untested_models,
            new.analyses.features.unbinned,
            new.analyses.features.leaks,
        ) == ({}, {}, [])
        assert len(findings(new)) <= len(concerns) + ("PD of 1" in oddity)
