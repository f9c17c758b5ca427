"""A report from a DataFrame, and the headline figures with no report at all."""

from pathlib import Path

import pandas as pd

import reportgen

cards = pd.read_csv(Path(__file__).parent / "data" / "default.csv")

config = {
    "target": {"column": "default", "positive": "Yes"},
    "split": {"test": 0.3},
    "models": {"logit": {"type": "logistic", "features": ["balance", "income"]}},
    "thresholds": [0.2],
}
results = reportgen.run(config, data={"cards": cards}, output="out/from_python", formats=["html"])
print(results.metrics.query("metric == 'gini'")[["dataset", "value", "low", "high"]])

by_balance = reportgen.discrimination(cards["default"] == "Yes", cards["balance"])
print(f"Balance alone: AUC {by_balance.auc:.3f}, KS {by_balance.ks:.3f}")
