"""Twelve monthly runs on the simulated portfolio, whose model slowly decays.

Each month, a few more loans are scored on someone else's details. The last report, in
out/monthly/report, shows the trend and the month in which the Gini check turned.
"""

import runpy
from pathlib import Path

import numpy as np
import pandas as pd

import reportgen

ROOT = Path(__file__).parents[1]
portfolio = runpy.run_path(str(ROOT / "examples/simulate_portfolio.py"))["portfolio"]

folder = ROOT / "out/monthly/data"
folder.mkdir(parents=True, exist_ok=True)
loans = portfolio(seed=2, faults=False, loans_a_month=30_000)[["month", "status", "pd"]]
loans[loans.month.between("2024-10", "2024-12")].to_parquet(folder / "development.parquet")

random = np.random.default_rng(0)
for index, month_end in enumerate(pd.date_range("2025-01", periods=12, freq="ME")):
    month = loans[loans.month == f"{month_end:%Y-%m}"].copy()
    mixed_up = random.random(len(month)) < 0.03 * index
    month.loc[mixed_up, "pd"] = random.permutation(month.pd[mixed_up].to_numpy(copy=True))
    month.to_parquet(folder / f"{month_end:%Y-%m}.parquet")
    results = reportgen.run(
        ROOT / "examples/monthly.yaml",
        formats=["html", "pdf"] if index == 11 else ["xlsx"],
        overrides={"report.as_of": month_end.date()},
    )
    print(f"{month_end:%Y-%m}  Gini {results.checks[0].figure.value:.3f}  {results.verdict}")
