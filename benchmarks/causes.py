"""Mix and performance, and data quality, on simulated books: causes.py [SEEDS]

It gives how often the effects' intervals hold the truth, and how often a book whose data is sound
gets a finding on data quality.
"""

import sys
from collections import Counter

import numpy as np
import pandas as pd

from reportgen.pipeline import Job
from reportgen.stats import causes
from reportgen.stats.tally import Tally

SHARES = np.array([[0.02, 0.08, 0.2, 0.3, 0.4], [0.05, 0.15, 0.25, 0.3, 0.25]])  # riskiest first
RATES = np.array([[0.2, 0.08, 0.03, 0.01, 0.003], [0.18, 0.09, 0.04, 0.015, 0.006]])
FIGURES = {"Gini": causes.gini_of_cells, "rate": causes.rate_of_cells}
FEATURES = [f"x{k}" for k in range(6)]
CONFIG = {
    "target": {"column": "y", "positive": 1},
    "datasets": {"old": {"role": "train"}, "new": {}},
    "models": {"m": {"type": "probability", "column": "pd", "features": FEATURES}},
}


def coverage(cases, seeds):
    held, cuts = Counter(), [np.arange(6)] * 2
    for random in map(np.random.default_rng, range(seeds)):
        sizes = np.array([random.multinomial(cases, each) for each in SHARES])
        bads = random.binomial(sizes, RATES) * 1.0
        tallies = [Tally(np.arange(5.0)[::-1], b, n - b) for n, b in zip(sizes, bads, strict=True)]
        for name, f in FIGURES.items():
            (first, rerated), (remixed, last) = ([f(w, r) for r in RATES] for w in SHARES)
            mix = (remixed - first + last - rerated) / 2
            truths = {"mix": mix, "performance": last - first - mix}
            found = causes.mix_and_performance(f, tallies, cuts)
            for part, each in zip(truths, found, strict=True):
                held[f"{name} {part}"] += each.low <= truths[part] <= each.high
    return ", ".join(f"{name} {count / seeds:.1%}" for name, count in held.items())


def sound_book(random, rows):
    """Risk is U-shaped in one feature, one has gaps, one is skewed, and one is a small count."""
    x = random.normal(size=(6, rows))
    pds = 1 / (1 + np.exp(3.3 - 0.7 * x[0] - 0.4 * abs(x[1] + 0.5) - 0.3 * x[2:5].sum(axis=0)))
    x[2, random.random(rows) < 0.1], x[3], x[4] = np.nan, np.exp(x[3]), x[4].round().clip(0)
    book = pd.DataFrame(x.T.round(3), columns=FEATURES)
    return book.assign(pd=pds, y=random.binomial(1, pds))


def false_findings(rows, seeds):
    raised = Counter()
    for random in map(np.random.default_rng, range(seeds)):
        results = Job.of(
            CONFIG, {name: sound_book(random, rows) for name in ("old", "new")}
        ).compute()
        raised.update(each.code for each in results.findings if each.analysis == "quality")
    return dict(raised)


if __name__ == "__main__":
    seeds = int(sys.argv[1]) if sys.argv[1:] else 200
    for cases in (1_000, 20_000):
        print(f"{cases:,} cases a sample")
        print(f"  95% intervals, {10 * seeds:,} seeds: {coverage(cases, 10 * seeds)}")
        print(f"  findings on quality, {seeds:,} sound books: {false_findings(cases, seeds)}")
