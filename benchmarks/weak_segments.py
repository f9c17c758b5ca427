"""How often the search finds a planted pocket, or one in a sound book: weak_segments.py [SEEDS]

It is called on arrays. A pocket is found if a segment's Jaccard overlap with it is a half or more.
A segment is stray if under a quarter of it lies in a pocket. Sound books get ten times the seeds.
"""

import sys

import numpy as np
import pockets
from threadpoolctl import threadpool_limits

from reportgen.stats.design import Design
from reportgen.stats.distribution import logit
from reportgen.stats.weak_segments.cases import Cases
from reportgen.stats.weak_segments.conditions import Feature, meets
from reportgen.stats.weak_segments.search import NEEDED_AMONG_FEW, NEEDED_AMONG_MANY, search

ROWS = 100_000
DOUBLED = pockets.FAULTS["two ranges, doubled"]


def features_of(x):
    def feature(name, values):
        if name in pockets.LABELLED:
            return Feature(labels=values)
        return Feature(values, np.isnan(values) - 1 if name == "income" else None)

    return [feature(*each) for each in x.items()]


def plain(x, pds, true, random):
    return Cases.with_pds(
        np.arange(len(pds)), random.random(len(pds)) < true, pds, Design(len(pds))
    )


def with_no_pd(x, pds, true, random):
    cases = plain(x, pds, true, random)
    return Cases.with_scores(cases.rows, cases.outcome, pds, cases.design)


def all_off(x, pds, true, random):
    return plain(x, pds, pockets.expit(0.8 * logit(true) - 0.3), random)


def repeated(x, pds, true, random):
    """A third of the loans have from 1 to 12 monthly rows each, which share one outcome."""
    rows = np.arange(len(pds) // 3).repeat(random.integers(1, 13, len(pds) // 3))
    outcome = random.random(len(pds)) < true
    return Cases.with_pds(rows, outcome[rows], pds[rows], Design(len(rows)).with_borrowers(rows))


def sampled(x, pds, true, random):
    """A fifth of the performing loans are kept, and of one product only a quarter as many loans."""
    outcome = random.random(len(pds)) < true
    rate = np.where(outcome, 1, 0.2) * np.where(x["product"] == 0, 0.25, 1)
    rows = np.flatnonzero(random.random(len(pds)) < rate)
    return Cases.with_pds(rows, outcome[rows], pds[rows], Design(len(rows), 1 / rate[rows], True))


def counted(x, pds, true, random):
    """A fifth of the rows stand for 1 to 9 loans each, which default independently."""
    sizes = random.integers(1, 10, len(pds) // 5)
    defaults = random.binomial(sizes, true[: len(sizes)])
    counts = np.column_stack([sizes - defaults, defaults]) * 1.0
    rows, outcome = np.nonzero(counts)
    return Cases.with_pds(rows, outcome == 1, pds[rows], Design(len(rows), counts[rows, outcome]))


DESIGNS = {
    "independent loans": plain,
    "a score with no PD": with_no_pd,
    "level and slope off throughout": all_off,
    "repeated borrowers": repeated,
    "sampling weights": sampled,
    "frequency weights": counted,
}


def trial(seed, planted, design=plain, rows=ROWS, count=20):
    """Return whether all the pockets are found, and whether a segment lies mostly outside them."""
    random = np.random.default_rng(seed)
    x = pockets.features(rows, count, random)
    pds, features = pockets.model_pds(x), features_of(x)
    found = search(design(x, pds, pockets.true_pds(x, pds, planted), random), features)
    segments = [meets(each.rule, features, np.arange(rows)) for each in found.segments]
    truths = [where(x) for where, _ in planted]
    is_found = all(any(pockets.jaccard(s, truth) >= 0.5 for s in segments) for truth in truths)
    return is_found, any(all(truth[s].mean() < 0.25 for truth in truths) for s in segments)


def report(name, seeds, planted, **how):
    found, stray = np.sum([trial(seed, planted, **how) for seed in range(seeds)], axis=0)
    result = f"found {found:4}" if planted else " " * 10
    print(f"  {name:42} {result}  stray {stray:3}  of {seeds}", flush=True)


def at_its_reach(needed, rows):
    """Return a doubled pocket that expects `needed` defaults, of two features that the PD omits."""
    x = pockets.features(rows, 20, np.random.default_rng(0))
    edge = np.quantile(x["age"], (needed / pockets.model_pds(x).sum()) ** 0.5)
    return [(lambda x: (x["age"] < edge) & (x["other_1"] < edge), 2)]


if __name__ == "__main__":
    threadpool_limits(1)
    seeds = int(sys.argv[1]) if sys.argv[1:] else 100
    print(f"Pockets among {ROWS:,} loans and 20 features")
    for name, planted in pockets.FAULTS.items():
        report(name, seeds, planted)
    print("Two ranges, doubled")
    for name, design in list(DESIGNS.items())[1:]:
        report(name, seeds, DOUBLED, design=design)
    print("At the stated reach, and among many features")
    report("20,000 loans", seeds, at_its_reach(NEEDED_AMONG_FEW, 20_000), rows=20_000)
    report("100,000 loans", seeds, at_its_reach(NEEDED_AMONG_FEW, ROWS))
    report("200 features", seeds // 5, at_its_reach(NEEDED_AMONG_MANY, ROWS), count=200)
    print("Sound books")
    for name, design in DESIGNS.items():
        report(name, 10 * seeds, [], design=design)
