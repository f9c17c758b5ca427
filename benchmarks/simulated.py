"""Simulated scored loans for the benchmarks."""

import numpy as np
import pandas as pd


def scored_loans(rows, seed, digits=6):
    """About 8% default. The last 30% are the test sample, which drifts and is under-predicted."""
    random = np.random.default_rng(seed)
    later = np.arange(rows) >= 0.7 * rows
    features = pd.DataFrame(random.standard_normal((rows, 5)), columns=[f"x{i}" for i in "12345"])
    features["x1"] += 0.25 * later
    predicted = features.to_numpy() @ [0.8, -0.6, 0.4, 0.25, 0] - 3
    month = np.where(later, random.integers(12, 18, rows), random.integers(12, size=rows))
    columns = {
        "sample": np.where(later, "test", "train"),
        "default": random.binomial(1, 1 / (1 + np.exp(-predicted - 0.25 * later))),
        "pd": (1 / (1 + np.exp(-predicted))).round(digits),
        "segment": random.choice(["retail", "sme", "mortgage"], rows),
        "month": (np.datetime64("2024-01") + month).astype(str),
    }
    return pd.DataFrame(columns).join(features.round(4))
