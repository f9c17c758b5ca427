"""How often the intervals of an amount's figures hold the truth: amount_coverage.py [SAMPLES]

The truth is the figure on a population of 1,000,000, from which the samples are drawn.
"""

import sys
from dataclasses import replace

import numpy as np

from reportgen.outcomes.amount.estimates import ECB_EDGES
from reportgen.stats.amount_ranking import ClassTable, RankedPairs, Ranks
from reportgen.stats.amounts import Accuracy
from reportgen.stats.design import Design
from reportgen.stats.influence import paired_difference

SIZES, POPULATION = (50, 100, 300, 1000), 1_000_000


def u_shaped(random):
    """LGDs that are piled up at 0 and 1."""
    estimated = random.uniform(0.1, 0.8, POPULATION)
    return random.beta(0.5 * estimated, 0.5 * (1 - estimated)), estimated, ECB_EDGES


def skewed(random):
    """Secured loans, of which most lose next to nothing."""
    estimated = random.uniform(0.03, 0.25, POPULATION)
    return random.beta(estimated, 1 - estimated), estimated, ECB_EDGES


def long_tailed(random):
    """EADs in money, whose errors grow with their size."""
    estimated = random.lognormal(9, 0.7, POPULATION)
    deciles = np.quantile(estimated, np.arange(1, 10) / 10)
    return estimated * random.gamma(8, 1 / 8, POPULATION), estimated, deciles


def figures(realised, estimated, rival, exposure, edges):
    design, width = Design(len(realised)), len(edges) + 1
    rows, columns = (np.searchsorted(edges, each, "right") for each in (estimated, realised))
    plain, weighted = (
        Accuracy(realised, estimated, d) for d in (design, design.weighted_by(exposure))
    )
    pairs = RankedPairs(Ranks.of(realised), Ranks.of(estimated), design)
    r2s = plain.linearised_r2(), Accuracy(realised, rival, design).linearised_r2()
    spearmans = (p.linearised_spearman for p in (pairs, replace(pairs, estimated=Ranks.of(rival))))
    return {
        "mean": plain.mean_realised(),
        "bias": plain.bias.estimate(),
        "ratio": plain.ratio(),
        "shortfall": plain.shortfall(),
        "mae": plain.mae(),
        "r2": plain.r2(),
        "gauc": ClassTable(rows * width + columns, (width, width), design).gauc(),
        "spearman": pairs.spearman(),
        "capture": pairs.loss_capture(),
        "bias_w": weighted.bias.estimate(),
        "mae_w": weighted.mae(),
        "r2_diff": paired_difference(*r2s, design).estimate(),
        "rank_diff": paired_difference(*spearmans, design).estimate(),
    }


if __name__ == "__main__":
    samples, random = int(sys.argv[1]) if sys.argv[1:] else 4000, np.random.default_rng(1)
    for shape in (u_shaped, skewed, long_tailed):
        realised, estimated, edges = shape(random)
        rival = estimated * random.uniform(0.6, 1.4, POPULATION)
        columns = realised, estimated, rival, random.lognormal(0, 0.8, POPULATION)
        truth = figures(*columns, edges)
        print(f"{shape.__name__:<12}", *(f"{key:>9}" for key in truth))
        for size in SIZES:
            held = []
            for rows in random.integers(POPULATION, size=(samples, size)):
                found = figures(*(each[rows] for each in columns), edges)
                ends = [(f.low, truth[key].value, f.high) for key, f in found.items()]
                held.append([np.nan if a is None else a <= x <= b for a, x, b in ends])
            print(f"{size:>12,}", *(f"{x:>9.1%}" for x in np.nanmean(held, axis=0)), flush=True)
