"""How often the intervals of expected loss hold the truth, by simulation: loss_coverage.py [RUNS]

About 10% default. Realised LGDs pile up near 0 and 1, and realised EADs scatter by 30% around their
estimates. The PDs are right, and the LGDs and EADs are each 10% too low, so the truth is known. The
last column is how often the t-test rejects at 5% once all three are right.

plain         independent loans, whose EADs are lognormal with a log SD of 0.6, as in a retail book
concentrated  the same with 1.2: the largest 1% of the loans hold 13% of the exposure
weighted      every default and a third of the other loans, which have a sampling weight of 3
clustered     three loans a borrower, which default together
"""

import sys
from dataclasses import replace
from itertools import product

import numpy as np

from reportgen.stats.design import Design
from reportgen.stats.loss import Losses

RATE, EXCESS = 0.1, 1.1
KINDS, DEFAULTERS = ("plain", "concentrated", "weighted", "clustered"), (30, 100, 300, 1000)
SKEWED = ("realised", "default_effect")
TRUTHS = {  # as multiples of the expected loss
    "realised": EXCESS**2,
    "default_effect": 0,
    "ead_effect": EXCESS - 1,
    "lgd_effect": (EXCESS - 1) * EXCESS,
}


def draw(kind, defaulters, random):
    people = round(defaulters / RATE)
    pd = random.uniform(0.2 * RATE, 1.8 * RATE, people)
    defaulted = random.random(people) < pd
    rows, design = np.arange(people), Design(people)
    if kind == "clustered":
        rows = rows.repeat(3)
        design = Design(len(rows), cluster=rows)
    if kind == "weighted":
        rows = rows[defaulted | (random.random(people) < 1 / 3)]
        design = Design(len(rows), np.where(defaulted[rows], 1.0, 3.0), sampled=True)
    pd, defaulted = pd[rows], defaulted[rows]
    lgd = random.uniform(0.2, 0.6, len(rows))
    ead = random.lognormal(9, 1.2 if kind == "concentrated" else 0.6, len(rows))
    mean, lost, owed = EXCESS * lgd[defaulted], *np.zeros((2, len(rows)))
    lost[defaulted] = random.beta(mean, 1 - mean)
    owed[defaulted] = EXCESS * ead[defaulted] * random.gamma(11, 1 / 11, len(mean))
    return Losses(pd, lgd, ead, defaulted, lost, owed, design)


def trial(losses):
    found = {key: losses.over_expected(getattr(losses, key), key in SKEWED) for key in TRUTHS}
    hits = [each.low <= TRUTHS[key] <= each.high for key, each in found.items()]
    sound = replace(losses, lgd=EXCESS * losses.lgd, ead=EXCESS * losses.ead)
    return [*hits, sound.too_low_p(sound.realised) < 0.05]


if __name__ == "__main__":
    runs = int(sys.argv[1]) if sys.argv[1:] else 2000
    print(
        "| Design | Defaulters | Loss | Default effect | EAD effect | LGD effect | t-test rejects |"
    )
    print("| --- " * 7 + "|")
    for kind, defaulters in product(KINDS, DEFAULTERS):
        random = np.random.default_rng([defaulters, KINDS.index(kind)])
        shares = np.mean([trial(draw(kind, defaulters, random)) for _ in range(runs)], axis=0)
        print(f"| {kind} | {defaulters:,} |", " | ".join(f"{100 * s:.1f}" for s in shares), "|")
