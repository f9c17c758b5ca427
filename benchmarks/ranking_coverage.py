"""How often the intervals of AUC and KS hold, by shape of score: ranking_coverage.py [RUNS]

The intervals' constants come from theory, but for two of KS's from 40 defaults, which were set on
the normal shape. Each sample has the stated number of defaults and 20 times as many performing
loans. The truth is the figure on 4,000,000 draws of each class.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import numpy as np

from reportgen.stats import ranking
from reportgen.stats.design import Design
from reportgen.stats.tally import tally

DEFAULTS = (5, 10, 20, 39, 40, 100)


def grades(*shares):
    return lambda random, size: random.choice(len(shares), size, p=shares) * 1.0


def normal(mean, deviation=1):
    return lambda random, size: random.normal(mean, deviation, size)


def exponential(mean):
    return lambda random, size: random.exponential(mean, size)


def some_look_safe(random, size):
    return random.normal(size=size) + 3 * (random.random(size) < 0.8)


def a_few_look_safest(random, size):
    return random.normal(size=size) + np.where(random.random(size) < 0.93, 4, -2)


SHAPES = {  # the scores of the defaults, and those of the others
    "normal": (normal(1.1), normal(0)),
    "weak": (normal(0.3), normal(0)),
    "strong": (normal(2.3), normal(0)),
    "skewed": (exponential(4), exponential(1)),
    "wide defaults": (normal(1.5, 2), normal(0)),
    "a fifth look safe": (some_look_safe, normal(0)),
    "a few look safest": (a_few_look_safest, normal(0)),
    "three grades": (grades(0.15, 0.35, 0.5), grades(0.8, 0.13, 0.07)),
    "seven grades": (
        grades(0.01, 0.03, 0.08, 0.18, 0.25, 0.25, 0.2),
        grades(0.15, 0.25, 0.27, 0.18, 0.09, 0.04, 0.02),
    ),
}


def sample(shape, defaults, others, random):
    of_defaults, of_others = SHAPES[shape]
    scores = np.append(of_defaults(random, defaults), of_others(random, others))
    return tally(np.arange(len(scores)) < defaults, scores, Design(len(scores)))


def coverage(shape, defaults, runs):
    """For AUC and for KS, the per cent that hold, among the runs that give an interval."""
    random = np.random.default_rng([defaults, len(shape)])
    population = sample(shape, 4_000_000, 4_000_000, random)
    truths = {ranking.auc: ranking.auc(population).value, ranking.ks: ranking.ks_value(population)}
    hits = {statistic: [] for statistic in truths}
    for _ in range(runs):
        drawn = sample(shape, defaults, 20 * defaults, random)
        for statistic, truth in truths.items():
            if (found := statistic(drawn)).low is not None:
                hits[statistic].append(found.low <= truth <= found.high)
    return " / ".join(f"{100 * np.mean(each):.1f}" for each in hits.values())


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 4000
    cases = list(product(SHAPES, DEFAULTS))
    with ProcessPoolExecutor() as pool:
        found = pool.map(coverage, *zip(*cases, strict=True), [runs] * len(cases))
        cells = dict(zip(cases, found, strict=True))
    print("| Scores |", " | ".join(f"{each} defaults" for each in DEFAULTS), "|")
    print("| --- " * (len(DEFAULTS) + 1) + "|")
    for shape in SHAPES:
        print(f"| {shape} |", " | ".join(cells[shape, each] for each in DEFAULTS), "|")
