"""Small books of defaults for the tests of amounts."""

import numpy as np
import pandas as pd
from helpers import evaluate

ESTIMATE = {"type": "estimate", "column": "e"}
LGD = {"amount": "lgd", "kind": "lgd"}
CCF = {"kind": "ccf", "ead": "ead", "limit": "limit", "drawn": "drawn"}
L1 = {
    "e": [0.04, 0.1, 0.1, 0.3, 0.3, 0.45, 0.7, 0.9],
    "lgd": [0, 0.25, -0.02, 0.3, 0.6, 0.2, 1.1, 0.8],
    "ead": [100, 50, 200, 100, 50, 300, 100, 100],
}
L3 = {
    "limit": [100, 100, 100, 200, 100],
    "drawn": [40, 90, 99, 0, 100],
    "ead": [70, 60, 104, 50, 103],
    "e": [0.4] * 5,
}


def lgd_run(rows, model=ESTIMATE, **config):
    return evaluate(rows, model, **{"target": LGD} | config)


def book(seed, rows=600):
    """Simulated defaults, whose estimate `e` is right both as an LGD and as a CCF."""
    random = np.random.default_rng(seed)
    pool = random.integers(1, 6, rows)
    estimate = 0.15 * pool
    lgd = random.beta(estimate, 1 - estimate).round(3)
    drawn, undrawn = random.integers(100, 900, rows), random.integers(-100, 900, rows)
    return pd.DataFrame(
        {
            "lgd": lgd,
            "e": estimate.round(2),
            "rival": (estimate + random.normal(0, 0.2, rows)).round(2),
            "pool": pool,
            "limit": drawn + undrawn,
            "drawn": drawn,
            "ead": drawn + lgd * undrawn.clip(0) + random.normal(0, 5, rows).round(),
            "state": random.choice(["closed", "open"], rows, p=[0.9, 0.1]),
            "region": random.choice(["north", "south", "west"], rows),
            "year": random.choice([2023, 2024, 2025], rows),
            "half": np.arange(rows) % 2,
            "w": random.integers(1, 4, rows),
        }
    )
