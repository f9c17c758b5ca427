"""How often the 95% intervals hold the truth, by simulation: interval_coverage.py [RUNS]

Defaulters' scores are N(1.1, 1) and the others' N(0, 1), a Gini of 0.56, and 5% default. A second
model sees the same signal through more noise. The truth is known in closed form.

plain      independent cases
weighted   cases kept with a chance that depends on class and score, and weighted by its inverse
clustered  four rows a borrower, with one outcome and scores correlated at 0.5
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import numpy as np
from scipy.stats import norm

from reportgen.stats import confusion as table
from reportgen.stats import cuts, ranking
from reportgen.stats.design import Design
from reportgen.stats.influence import paired_difference
from reportgen.stats.tally import tally

SHIFT, RATE, NOISE, CUTOFF = 1.1, 0.05, 0.7, 1.0
DEFAULTS = (10, 20, 50, 100, 300, 1000)


def draw(kind, defaults, random):
    people = round(defaults / RATE)
    outcome = random.random(people) < RATE
    noise = random.standard_normal(people)
    design = Design(people)
    if kind == "clustered":
        cluster = np.arange(people).repeat(4)
        outcome, noise = (
            outcome[cluster],
            (noise[cluster] + random.normal(size=4 * people)) / 2**0.5,
        )
        design = Design(4 * people, cluster=cluster)
    score = SHIFT * outcome + noise
    if kind == "weighted":
        chance = np.where(outcome, 1, np.where(score > 0.5, 0.3, 0.1))
        kept = random.random(people) < chance
        outcome, score = outcome[kept], score[kept]
        design = Design(len(score), 1 / chance[kept], sampled=True)
    return outcome, score, design


def estimates(outcome, score, design, random):
    """Each estimate with its truth."""
    first = tally(outcome, score, design, keep_rows=True)
    second = tally(outcome, score + NOISE * random.normal(size=len(score)), design, keep_rows=True)
    areas = norm.cdf(SHIFT / np.sqrt([2, 2 + 2 * NOISE**2]))
    difference = paired_difference(*map(ranking.linearised_auc, (first, second)), design)
    decided = table.confusion(first, int(np.count_nonzero(first.scores >= CUTOFF)))
    top = int(cuts.bands(first, 10)[1])

    def precision_above(cutoff):
        caught = RATE * norm.sf(cutoff - SHIFT)
        return caught / (caught + (1 - RATE) * norm.sf(cutoff))

    return {
        "AUC, Gini": (ranking.auc(first), areas[0]),
        "AUC gap": (difference.estimate(), areas[0] - areas[1]),
        "KS": (ranking.ks(first), 2 * norm.cdf(SHIFT / 2) - 1),
        "Lift": (
            table.lift(table.confusion(first, top)),
            precision_above(first.scores[top - 1]) / RATE,
        ),
        "Rate": (table.positive_rate(decided), RATE),
        "Sensitivity": (table.sensitivity(decided), norm.sf(CUTOFF - SHIFT)),
        "Specificity": (table.specificity(decided), norm.cdf(CUTOFF)),
        "Precision": (table.precision(decided), precision_above(CUTOFF)),
    }


def coverage(kind, defaults, runs):
    """Among the runs that give an interval."""
    random, hits = np.random.default_rng([defaults, len(kind)]), {}
    for _ in range(runs):
        outcome, score, design = draw(kind, defaults, random)
        if not outcome.any():
            continue
        for name, (found, truth) in estimates(outcome, score, design, random).items():
            if found.low is not None:
                hits.setdefault(name, []).append(found.low <= truth <= found.high)
    return {name: np.mean(each) for name, each in hits.items()}


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 4000
    cases = list(product(("plain", "weighted", "clustered"), DEFAULTS))
    with ProcessPoolExecutor() as pool:
        found = list(pool.map(coverage, *zip(*cases, strict=True), [runs] * len(cases)))
    print("| Design | Defaults |", " | ".join(found[-1]), "|")
    print("| --- " * (len(found[-1]) + 2) + "|")
    for (kind, defaults), each in zip(cases, found, strict=True):
        print(
            f"| {kind} | {defaults} |", " | ".join(f"{100 * each[n]:.1f}" for n in found[-1]), "|"
        )
