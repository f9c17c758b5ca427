"""Writes data/loan_lives.parquet: simulated instalment loans, with three planted faults.

It has 40,000 loans, opened from 2021 to 2026 and followed month by month to the end of 2026. Each
has defaulted, been repaid or is still open. Its PDs are the true chances of default by 12, 24 and
36 months, allowing for repayment, but for the faults:

- a curve that flattens too soon: after its first year, grade B defaults at 1.7 times the rate that
  its PDs assume;
- a poor vintage: the loans of 2025 default at 1.4 times that rate;
- a weak segment: the PDs of brokers' loans vary little, and so rank them poorly.
"""

from pathlib import Path

import numpy as np
import pandas as pd

GRADES, GRADE_EDGES = list("ABCDE"), [-1, -0.3, 0.4, 1.1]
HORIZONS, TERM = (12, 24, 36), 60
AGES = np.arange(1, TERM + 1)
# The monthly chance of default rises for about a year and a half, and then slowly falls.
SEASONING = 0.0035 * (AGES / 18) ** 0.7 * np.exp(0.7 * (1 - AGES / 18))
REPAYMENT = np.where(AGES < TERM, 0.006 + 0.0002 * AGES, 1)
FIRST_MONTH, MONTHS = np.datetime64("2021-01"), 72


def cumulative(hazard):
    """Return each loan's chances of having defaulted by each age, and of still running after it."""
    running = np.cumprod((1 - hazard) * (1 - REPAYMENT), axis=1)
    before = np.column_stack([np.ones(len(hazard)), running[:, :-1]])
    return np.cumsum(before * hazard, axis=1), running


def hazard_of(risk):
    return np.minimum(np.exp(0.85 * risk)[:, None] * SEASONING, 0.5)


def loan_lives(seed=1, faults=True, loans=40_000):
    random = np.random.default_rng(seed)
    risk, month = random.normal(size=loans), random.integers(0, MONTHS, loans)
    channel = random.choice(["branch", "online", "broker"], loans, p=[0.45, 0.35, 0.2])
    if faults:
        risk[channel == "broker"] *= 0.5
    grade, opened = np.searchsorted(GRADE_EDGES, risk), FIRST_MONTH + month
    stated, _ = cumulative(hazard_of(risk))
    rough, _ = cumulative(hazard_of(0.8 * risk + 0.6 * random.normal(size=loans)))
    hazard = hazard_of(risk)
    if faults:
        hazard[grade == GRADES.index("B"), 12:] *= 1.7
        hazard[opened.astype("datetime64[Y]") == np.datetime64("2025")] *= 1.4
    age = (random.random((loans, 1)) < cumulative(hazard)[1]).sum(axis=1)
    last = hazard[np.arange(loans), age]
    defaults = random.random(loans) < last / (1 - (1 - last) * (1 - REPAYMENT[age]))
    followed = MONTHS - 1 - month
    return pd.DataFrame(
        {
            "opened": opened.astype(str),
            "channel": channel,
            "grade": np.take(GRADES, grade),
            "months": np.minimum(age + 1, followed),
            "status": np.where(age >= followed, "open", np.where(defaults, "default", "repaid")),
            **{f"pd_{h}": stated[:, h - 1].round(3) for h in HORIZONS},
            **{f"old_pd_{h}": rough[:, h - 1].round(3) for h in HORIZONS},
        }
    )


if __name__ == "__main__":
    path = Path(__file__).parent / "data" / "loan_lives.parquet"
    book = loan_lives().sort_values(["pd_36", "pd_24", "old_pd_36"])  # which compresses better
    book.to_parquet(path, index=False, compression="zstd", compression_level=19)
