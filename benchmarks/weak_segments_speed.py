"""The CPU time of the search, beside pysubgroup's and at its limits: weak_segments_speed.py PEERS

Each side runs in its own Python on the same seeded book, which has one pocket of doubled risk.
Imports and simulation are not timed. Cutting the numbers into bins is, on both sides.
"""

import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pockets

JOBS = [  # the side, rows and features
    ("pysubgroup", 1_000_000, 20),
    ("reportgen", 1_000_000, 20),
    ("reportgen", 10_000, 20),
    ("reportgen", 100_000, 200),
    ("reportgen", 100_000, 1_000),
    ("reportgen", 10_000_000, 20),
]


def ours():
    from threadpoolctl import threadpool_limits
    from weak_segments import Cases, Design, features_of, meets, search

    threadpool_limits(1)  # as in a run

    def segments(x, pds, outcome):
        rows, features = np.arange(len(pds)), features_of(x)
        found = search(Cases.with_pds(rows, outcome, pds, Design(len(pds))), features)
        return [meets(each.rule, features, rows) for each in found.segments]

    return segments


def theirs():
    """A beam search on the residuals. It joins single bins, and fifths suit the pocket."""
    import pandas as pd
    import pysubgroup as ps

    def fifths(values):
        return pd.qcut(values, 5, labels=False, duplicates="drop")

    def segments(x, pds, outcome):
        table = pd.DataFrame({n: v if n in pockets.LABELLED else fifths(v) for n, v in x.items()})
        bins = [ps.EqualitySelector(name, each) for name in x for each in table[name].unique()]
        table["residual"] = outcome - pds
        target, quality = ps.NumericTarget("residual"), ps.StandardQFNumeric(0.5)
        task = ps.SubgroupDiscoveryTask(table, target, bins, quality, result_set_size=3, depth=2)
        return [result[1].covers(table) for result in ps.BeamSearch().execute(task).results]

    return segments


def one_side(side, rows, count):
    segments = ours() if side == "reportgen" else theirs()
    x, pds, outcome = pockets.book(rows, pockets.FAULTS["two ranges, doubled"], count=count)
    start = time.process_time()
    found = segments(x, pds, outcome)
    seconds = time.process_time() - start
    overlaps = [round(float(pockets.jaccard(each, pockets.corner(x))), 2) for each in found]
    print(f"{side:10} {rows:10,} rows {count:5,} features {seconds:6.2f} s  overlaps {overlaps}")


if __name__ == "__main__":
    if len(sys.argv) == 4:
        one_side(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
    else:
        pythons = {"pysubgroup": Path(sys.argv[1], "pysubgroup/bin/python")}
        for job in JOBS:
            subprocess.run(
                [pythons.get(job[0], sys.executable), __file__, *map(str, job)], check=True
            )
