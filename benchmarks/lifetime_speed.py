"""A lifetime PD's speed, in CPU seconds: lifetime_speed.py PEER_PYTHON [ROWS]

First a whole HTML report beside a two-class report on the same file. Then the censored AUC and the
concordance beside scikit-survival and lifelines, with no loan repaid, as neither allows for that.
"""

import json
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from simulated import HORIZONS, loan_lives

MAX_FOR_PAIRS = 20_000  # scikit-survival's concordance visits every pair
SHARED = "datasets: {book: book.parquet}\n"
GROUPED = "strata: region\ncolumns: {date: year}\n"
CONFIGS = {
    "two classes": "target: {column: bad, positive: 1}\n"
    "models: {m: {type: probability, column: pd_12}}\n",
    "lifetime": "target: {column: ending, positive: 1, time: time, open: 0, repaid: 2}\n"
    "models: {m: {type: term_structure, columns: {12: pd_12, 24: pd_24, 36: pd_36},\n"
    "  allows_for_repayment: yes}}\n",
}


def write_book(rows, whole_months):
    import pyarrow as pa
    import pyarrow.parquet as pq

    loans, random = loan_lives(rows, whole_months=whole_months), np.random.default_rng(0)
    loans["bad"] = ((loans["ending"] == 1) & (loans["time"] <= 12)).astype(int)
    loans["region"] = random.choice(["east", "north", "south", "west"], rows)
    loans["year"] = random.choice([f"{year}-06" for year in range(2021, 2026)], rows)
    pq.write_table(pa.table(loans), "book.parquet")


def reports(rows):
    from timing import COMMAND, timed

    for whole_months in (True, False):
        with tempfile.TemporaryDirectory() as folder:
            timed([sys.executable, __file__, "book", str(rows), str(int(whole_months))], folder)
            for title, more in (("plain", ""), ("with strata and periods", GROUPED)):
                seconds = {}
                for name, config in CONFIGS.items():
                    Path(folder, "run.yaml").write_text(SHARED + config + more)
                    seconds[name] = timed(
                        [*COMMAND, "run", "run.yaml", "-f", "html"], folder
                    ).cpu_seconds
                times = "whole months" if whole_months else "continuous times"
                each = ", ".join(f"{name} {s:.2f} s" for name, s in seconds.items())
                ratio = seconds["lifetime"] / seconds["two classes"]
                print(f"{rows:,} rows, {times}, {title}: {each} ({ratio:.2f}x)", flush=True)


def statistic(job, side):
    """Return a function of the times, the defaults and the PDs at each horizon."""
    if side == "reportgen":
        from reportgen.stats.concordance import concordance
        from reportgen.stats.design import Design
        from reportgen.stats.life_table import LifeTable
        from reportgen.stats.ranking import auc_and_variance
        from reportgen.stats.survival import Horizon

        def ours(times, defaults, pds):
            table = LifeTable.of(times, defaults.astype(np.int8), Design(len(times)))
            if job == "concordance":
                return [concordance(table, pds[-1]).value]
            horizons = (Horizon(table, each) for each in HORIZONS)
            return [auc_and_variance(at.tally(p))[0] for at, p in zip(horizons, pds, strict=True)]

        return ours
    if side == "lifelines":
        from lifelines.utils import concordance_index

        return lambda times, defaults, pds: [concordance_index(times, -pds[-1], defaults)]
    from sksurv.metrics import concordance_index_censored, cumulative_dynamic_auc
    from sksurv.util import Surv

    def theirs(times, defaults, pds):
        if job == "concordance":
            return concordance_index_censored(defaults, times, pds[-1], tied_tol=0)[:1]
        lives = Surv.from_arrays(defaults, times)
        return cumulative_dynamic_auc(lives, lives, np.column_stack(pds), HORIZONS, tied_tol=0)[0]

    return theirs


def one_side(job, side, rows, whole_months):
    loans = loan_lives(int(rows), whole_months=whole_months == "1", repayment=0)
    # scikit-survival cannot weight a default at the last time, where all who remain are censored.
    defaults = (loans["ending"] == 1) & (loans["time"] < loans["time"].max())
    arrays = loans["time"], defaults, [loans[f"pd_{each}"] for each in HORIZONS]
    work, start = statistic(job, side), time.process_time()
    found = work(*arrays)
    print(json.dumps([time.process_time() - start, list(map(float, found))]))


def statistics(peer_python, rows):
    from timing import timed

    jobs = [
        ("AUC", "scikit-survival", rows),
        ("concordance", "lifelines", rows),
        ("concordance", "scikit-survival", MAX_FOR_PAIRS),
    ]
    for job, peer, size in jobs:
        for whole_months, times in (("1", "whole months"), ("0", "continuous times")):
            (our_seconds, ours), (seconds, theirs) = (
                json.loads(timed([python, __file__, job, side, str(size), whole_months]).output)
                for python, side in ((sys.executable, "reportgen"), (peer_python, peer))
            )
            print(
                f"{job}, {size:,} rows, {times}: ours {our_seconds:.3f} s, {peer} {seconds:.3f} s "
                f"({seconds / our_seconds:.1f}x); differs by "
                f"{np.abs(np.subtract(ours, theirs)).max():.0e}",
                flush=True,
            )


if __name__ == "__main__":
    if sys.argv[1] == "book":
        write_book(int(sys.argv[2]), sys.argv[3] == "1")
    elif len(sys.argv) == 5:
        one_side(*sys.argv[1:])
    else:
        size = int(sys.argv[2]) if sys.argv[2:] else 1_000_000
        reports(size)
        statistics(Path(sys.argv[1]).absolute(), size)
