"""Writes data/two_predictors.csv: 600 training and 600 test rows, simulated."""

from pathlib import Path

import numpy as np
import pandas as pd

random = np.random.default_rng(2)
x1, x2 = random.standard_normal((2, 1200)).round(4)
log_odds = -1.6 + 1.5 * x1 - x2 + 1.2 * np.sin(1.2 * x1 * x2)
y = random.binomial(1, 1 / (1 + np.exp(-log_odds)))
rows = pd.DataFrame({"split": np.repeat(["train", "test"], 600), "x1": x1, "x2": x2, "y": y})
rows.to_csv(Path(__file__).parent / "data" / "two_predictors.csv", index=False)
