"""How often the intervals on fairness hold, and its false alarms: fairness.py [SEEDS]

In each simulated book four groups are alike, the PDs are right, and a challenger is the same model
with noise. So each true ratio is 1, each true gap is 0, and every finding is false.
"""

import sys
from collections import Counter

import numpy as np
import pandas as pd

from reportgen.pipeline import Job

TRUTH = {
    "adverse_impact_ratio": 1,
    "equal_opportunity_gap": 0,
    "score_smd": 0,
    "group_coefficient": 0,
}
SHARES = {"A": 0.6, "B": 0.3, "C": 0.08, "D": 0.02}
CONFIG = {
    "target": {"column": "bad", "positive": 1},
    "datasets": {"book": {}},
    "models": {name: {"type": "probability", "column": name} for name in ("pd", "noisy")},
    "thresholds": 0.2,
    "fairness": {"column": "group", "reference": "A"},
}


def book(random, borrowers, repeats=1):
    """A borrower's rows have nearly the same PD, and share the luck that decides the outcome."""
    each = np.repeat(np.arange(borrowers), repeats)
    log_odds = random.normal(-2.5, 1, borrowers)[each] + random.normal(0, 0.2, len(each))
    rows = {"id": each, "group": random.choice(list(SHARES), borrowers, p=[*SHARES.values()])[each]}
    rows["pd"] = 1 / (1 + np.exp(-log_odds))
    rows["noisy"] = 1 / (1 + np.exp(-log_odds - random.normal(0, 0.3, len(each))))
    return pd.DataFrame(rows | {"bad": (random.random(borrowers)[each] < rows["pd"]) * 1})


def undersampled(random):
    rows = book(random, 10_000)
    kept = rows[(rows.bad == 1) | (random.random(len(rows)) < 0.2)]
    return kept.assign(weight=5 - 4 * kept.bad)


BOOKS = {
    "3,000 borrowers": (lambda random: book(random, 3000), {}),
    "1,500 borrowers, 3 rows each": (lambda random: book(random, 1500, 3), {"id": "id"}),
    "10,000 borrowers, a fifth of the good kept": (
        undersampled,
        {"weight": {"column": "weight", "kind": "sampling"}},
    ),
}

seeds = int(sys.argv[1]) if sys.argv[1:] else 400
for name, (simulate, columns) in BOOKS.items():
    held, given, alarms = Counter(), Counter(), Counter()
    for seed in range(seeds):
        tables = {"book": simulate(np.random.default_rng(seed))}
        results = Job.of(CONFIG | {"columns": columns}, tables).compute()
        for f in results.figures:
            if f.metric in TRUTH and f.model == "pd" and f.low is not None:
                given[f.metric, f.group] += 1
                held[f.metric, f.group] += f.low <= TRUTH[f.metric] <= f.high
        alarms.update({each.severity for each in results.findings if each.analysis == "fairness"})
        alarms["alternative"] += any(a.confirmed for a in results.analyses.fairness.alternatives)
    print(f"{name}, {seeds} seeds")
    for key in TRUTH:
        shares = (f"{g} {held[key, g] / given[key, g]:.1%}" for g in "BCD")
        print(f"  {key:<24}", *shares, sep="  ")
    print(
        "  " + ", ".join(f"{k} {alarms[k] / seeds:.1%}" for k in ("concern", "note", "alternative"))
    )
