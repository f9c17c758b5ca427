"""Writes data/portfolio.parquet: a simulated retail portfolio with three planted faults.

2024 is the development sample, 2025 is out of time, and the loans of 2026 have no outcome yet.
The PDs are the true ones, but for the faults:

- one under-predicted grade: from 2025, grade D defaults 1.7 times as often as its PD says;
- one drifting feature: from 2025, utilisation runs higher;
- one weak segment: brokers' loans look so alike to the model that it ranks them poorly.
"""

from pathlib import Path

import numpy as np
import pandas as pd

UPPER_BOUNDS = {"A": 0.005, "B": 0.01, "C": 0.02, "D": 0.04, "E": 0.08, "F": 0.16, "G": 1}


def portfolio(seed=1, faults=True, loans_a_month=2000):
    random = np.random.default_rng(seed)
    month = np.arange(27).repeat(loans_a_month)
    rows, later = len(month), month >= 12
    channel = random.choice(
        ["branch", "online", "broker", "partner"], rows, p=[0.4, 0.3, 0.15, 0.15]
    )
    bureau, burden, tenure, usage = random.standard_normal((4, rows))
    if faults:
        usage += 0.6 * later
        bureau, burden = (x * np.where(channel == "broker", 0.4, 1) for x in (bureau, burden))
    pd_ = 1 / (1 + np.exp(3.75 + 1.0 * bureau - 0.55 * burden + 0.25 * tenure - 0.15 * usage))
    pd_ = pd_.round(5).clip(0.00001)
    in_grade_d = (pd_ >= UPPER_BOUNDS["C"]) & (pd_ < UPPER_BOUNDS["D"])
    defaulted = random.random(rows) < pd_ * np.where(faults & later & in_grade_d, 1.7, 1)
    return pd.DataFrame(
        {
            "month": (np.datetime64("2024-01") + month).astype(str),
            "status": pd.Series(np.where(defaulted, "default", "performing")).where(month < 24),
            "pd": pd_,
            "bureau_score": (680 + 45 * bureau).round().astype(int),
            "debt_to_income": (0.3 * np.exp(0.3 * burden)).round(2),
            "years_at_bank": (6 * np.exp(0.5 * tenure)).round().astype(int),
            "utilisation": (1 / (1 + np.exp(0.4 - usage))).round(2),
            "channel": channel,
            "balance": (80 * random.lognormal(0, 0.6, rows)).round().astype(int) * 100,
        }
    )


if __name__ == "__main__":
    path = Path(__file__).parent / "data" / "portfolio.parquet"
    portfolio().to_parquet(path, index=False, compression="zstd")
