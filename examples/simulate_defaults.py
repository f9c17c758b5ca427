"""Writes data/defaults.parquet: simulated defaulted loans and their losses, with planted faults.

It has 6,000 loans that defaulted from 2019 to 2025, seen at the end of 2026. Most either cure or
lose nearly everything, and costs carry a few past 100%. Many of the latest are still open. Each
estimate is the true mean LGD of its pool, but for the faults, which begin in 2022:

- a pool that is too low: pool 2 loses 13 points more than its estimate;
- a segment that is ranked badly: for loans sold by brokers, the pool says nothing of the loss.
"""

from pathlib import Path

import numpy as np
import pandas as pd

POOLS = np.array([0.1, 0.22, 0.35, 0.5, 0.65, 0.8])  # each pool's estimate
CHANNELS = {"branch": 0.5, "online": 0.4, "broker": 0.1}
FIRST_MONTH, MONTHS, MONTHS_OBSERVED, MONTHS_OF_DEVELOPMENT = "2019-01", 84, 96, 36
CURE, PART, TOTAL = 0.01, 0.5, 0.99  # the mean LGD of each way in which a workout ends
SHARE_IN_PART = 0.16


def losses(random, means):
    """Return LGDs that are piled up at 0 and 1, and that have these expected values."""
    rows, chance = len(means), random.random(len(means))
    is_total = (means - SHARE_IN_PART * PART - (1 - SHARE_IN_PART) * CURE) / (TOTAL - CURE)
    ways = [random.beta(1.5, 1.5, rows), random.normal(TOTAL, 0.02, rows)]
    ends = [chance < SHARE_IN_PART, chance < SHARE_IN_PART + is_total]
    return np.select(ends, ways, random.normal(CURE, 0.008, rows))


def defaults(seed=1, faults=True, rows=6000):
    random = np.random.default_rng(seed)
    month, pool = random.integers(0, MONTHS, rows), random.integers(0, len(POOLS), rows)
    channel = random.choice(list(CHANNELS), rows, p=list(CHANNELS.values()))
    truth = POOLS[pool]
    if faults:
        is_late = month >= MONTHS_OF_DEVELOPMENT
        truth = np.where(is_late & (pool == 1), truth + 0.13, truth)
        truth = np.where(is_late & (channel == "broker"), random.choice(POOLS, rows), truth)
    lgd = losses(random, truth)
    is_open = month + random.gamma(2, 8, rows) > MONTHS_OBSERVED
    so_far = np.maximum(lgd, random.uniform(0.5, 1, rows))
    return pd.DataFrame(
        {
            "default_month": (np.datetime64(FIRST_MONTH) + month).astype(str),
            "channel": channel,
            "ead": random.lognormal(9.5, 0.8, rows).round(-1),
            "pool": pool + 1,
            "lgd_estimate": POOLS[pool],
            "lgd_two_pools": np.where(pool < 3, POOLS[:3].mean(), POOLS[3:].mean()).round(3),
            "workout": np.where(is_open, "open", "closed"),
            "lgd": np.where(is_open, so_far, lgd).round(3),
        }
    )


if __name__ == "__main__":
    path = Path(__file__).parent / "data/defaults.parquet"
    defaults().to_parquet(path, index=False, compression="zstd")
