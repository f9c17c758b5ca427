"""The statistics alone, ours and the peers' turn about: core_speed.py PEERS

Each side runs in its own Python on the same seeded arrays. Imports and simulation are not timed.
"""

import json
import sys
import time
import timeit
from pathlib import Path

import numpy as np

SOLVERS = ["lbfgs", "newton-cholesky", "newton-cg"]


def scores(rows, share):
    random = np.random.default_rng(rows)
    outcome = random.random(rows) < share
    return outcome, 1 / (1 + np.exp(3 - outcome - random.standard_normal(rows)))


def features(rows, correlation):
    """Twenty, on one scale, which suits the peer's gradient solvers."""
    random = np.random.default_rng(1)
    own, common = random.standard_normal((rows, 20)), random.standard_normal((rows, 1))
    x = own * (1 - correlation) ** 0.5 + common * correlation**0.5
    return x, random.random(rows) < 1 / (1 + np.exp(3 - x @ np.linspace(-0.4, 0.4, 20)))


def ranker(side):
    """A function that gives AUC, KS and average precision."""
    if side == "reportgen":
        from reportgen import discrimination

        return lambda y, s: [(d := discrimination(y, s)).auc, d.ks, d.average_precision]
    if side == "rapidstats":
        from rapidstats.metrics import average_precision, max_ks, roc_auc

        return lambda y, s: [roc_auc(y, s), max_ks(y, s), average_precision(y, s)]
    from sklearn.metrics import auc, average_precision_score, roc_curve

    def from_the_curve(y, s):
        false, true, _ = roc_curve(y, s)
        return [auc(false, true), np.abs(true - false).max(), average_precision_score(y, s)]

    return from_the_curve


def fitter(side):
    """A function that gives the coefficients."""
    if side == "reportgen":
        from threadpoolctl import threadpool_limits

        from reportgen.stats.design import Design
        from reportgen.stats.newton import fit_logit

        threadpool_limits(1)  # as in a run
        return lambda x, y: fit_logit(x, y, Design(len(y))).coefficients[1:]
    from sklearn.linear_model import LogisticRegression

    return lambda x, y: LogisticRegression(C=np.inf, solver=side).fit(x, y).coef_[0]


def one_side(job, side, rows, setting):
    work, make = (ranker(side), scores) if job == "ranking" else (fitter(side), features)
    arrays, start = make(int(rows), float(setting)), time.perf_counter()
    found = work(*arrays)
    first = time.perf_counter() - start
    later = timeit.repeat(lambda: work(*arrays), number=1, repeat=2 * (first < 2))
    print(json.dumps([min([first, *later]), list(map(float, found))]))


def compare(peers):
    from timing import timed

    jobs = [("ranking", rows, share) for rows in (5 * 10**6, 10**7) for share in (0.08, 0.5)]
    for job, rows, setting in [*jobs, ("logistic", 10**6, 0), ("logistic", 10**6, 0.5)]:
        print(
            f"{job}, {rows:,} rows, {'positives' if job == 'ranking' else 'correlation'} {setting}"
        )
        others = ["rapidstats", "scikit-learn"] if job == "ranking" else SOLVERS
        for side in ["reportgen", *others]:
            python = sys.executable if side == "reportgen" else peers / "core/bin/python"
            run = timed([python, __file__, job, side, str(rows), str(setting)])
            seconds, found = json.loads(run.output)
            if side == "reportgen":
                our_seconds, ours = seconds, found
            # At its default tolerance, scikit-learn stops short of the maximum.
            if (gap := np.abs(np.subtract(found, ours)).max()) > (
                1e-9 if job == "ranking" else 0.02
            ):
                sys.exit(f"{side} disagrees by {gap}")
            ratio = seconds / our_seconds
            print(
                f"  {side:16}{seconds:7.3f} s {run.megabytes:6.0f} MB {ratio:6.1f}x ours; differs "
                f"by {gap:.0e}",
                flush=True,
            )


if __name__ == "__main__":
    one_side(*sys.argv[1:]) if len(sys.argv) > 2 else compare(Path(sys.argv[1]).absolute())
