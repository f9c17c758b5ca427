"""Which recalibration is proposed on simulated books, by the fault that was planted in them.

python benchmarks/recalibration.py [books of each kind]
"""

import sys
from collections import Counter

import numpy as np
from pandas import DataFrame
from scipy.special import expit, logit

from reportgen.pipeline import Job

LOANS = 20_000
SCALE = {"A": 0.005, "B": 0.01, "C": 0.02, "D": 0.04, "E": 0.08, "F": 0.16, "G": 1}
CONFIG = {
    "target": {"column": "bad", "positive": 1, "window": "none"},
    "columns": {"date": "half"},
    "models": {"m": {"type": "probability", "column": "pd", "master_scale": SCALE}},
}
TRUE_PDS = {
    "none": lambda pd, is_late: pd,
    "shift of 0.4": lambda pd, is_late: expit(logit(pd) + 0.4),
    "grade D, 1.7 times": lambda pd, is_late: np.where((pd >= 0.02) & (pd < 0.04), 1.7 * pd, pd),
    "slope of 0.7": lambda pd, is_late: expit(0.7 * logit(pd) - 0.8),
    "shift of 0.6, later half only": lambda pd, is_late: expit(logit(pd) + 0.6 * is_late),
}


def proposed(fault: str, seed: int) -> str:
    random = np.random.default_rng(seed)
    pd, is_late = expit(random.normal(-3.6, 1.1, LOANS)).round(4), random.random(LOANS) < 0.5
    rows = {"pd": pd, "half": np.where(is_late, "2025-07", "2025-01")}
    rows["bad"] = random.binomial(1, TRUE_PDS[fault](pd, is_late))
    proposal = Job.of(CONFIG, {"book": DataFrame(rows)}).compute().analyses.recalibration.proposal
    return proposal.method if proposal else "nothing"


if __name__ == "__main__":
    for fault in TRUE_PDS:
        books = range(int(sys.argv[1]) if sys.argv[1:] else 100)
        print(f"{fault}: {dict(Counter(proposed(fault, seed) for seed in books).most_common())}")
