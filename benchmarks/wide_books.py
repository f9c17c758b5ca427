"""Books of many features, beside an earlier checkout: wide_books.py CHECKOUT [OPTION]...

Each side watches the features of a supplied PD, and then fits a logistic regression to them.
The sides take turns, and the figures that both give must agree.
"""

import argparse
import csv
import json
import math
import sys
import tempfile
from pathlib import Path
from statistics import median

from timing import HERE, simulate, timed

KEYS = ("model", "dataset", "by", "group", "label", "threshold", "versus", "metric")
WRITERS = {"csv": "write_csv({}, 'book.csv')", "parquet": "{}.to_parquet('book.parquet')"}
BY_COMMAND = ["-m", "reportgen", "run", "job.yaml", "-q", "-o"]
FROM_PYTHON = """import sys, pandas, reportgen, yaml
names, book = yaml.safe_load(open('job.yaml'))['datasets'], pandas.read_parquet('book.parquet')
reportgen.run('job.yaml', dict.fromkeys(names, book), sys.argv[1])"""


def configs(file, count):
    features = [f"x{k + 1}" for k in range(count)]
    shared = {
        "target": {"column": "default", "positive": 1},
        "thresholds": [0.1],
        "report": {"formats": ["html"]},
    }
    samples = {s: {"path": file, "where": {"sample": s}, "role": s} for s in ("train", "test")}
    watched = {"type": "probability", "column": "pd", "features": features}
    fitted = {"type": "logistic", "features": features}
    return {
        "watched": shared | {"datasets": samples, "models": {"m": watched}},
        "fitted": shared
        | {"datasets": {"all": file}, "split": {"test": 0.3}, "models": {"m": fitted}},
    }


def figures(folder):
    with (folder / "metrics.csv").open(encoding="utf-8-sig") as file:
        return {tuple(row[key] for key in KEYS): row["value"] for row in csv.DictReader(file)}


def shared_figures(earlier, now):
    """Return how many figures both sides give, or exit if one differs."""
    shared = earlier.keys() & now.keys()
    for key in (each for each in shared if earlier[each] != now[each]):
        values = (float(side[key] or "nan") for side in (earlier, now))
        if not math.isclose(*values, rel_tol=1e-9, abs_tol=1e-9):
            sys.exit(f"the sides disagree on {key}: {earlier[key]} and {now[key]}")
    return len(shared)


def compare(name, checkouts, arguments, repeats, folder):
    runs = {side: [] for side in checkouts}
    for side, checkout in [*checkouts.items()] * repeats:
        command = ["env", f"PYTHONPATH={checkout}", sys.executable, *arguments, side]
        runs[side].append(timed(command, folder))
    seconds = {side: median(run.seconds for run in each) for side, each in runs.items()}
    for side, each in runs.items():
        cpu, peak = median(run.cpu_seconds for run in each), max(run.megabytes for run in each)
        print(f"{name}, {side}: {seconds[side]:.1f} s, {cpu:.1f} s of CPU, {peak:,.0f} MB")
    count = shared_figures(*(figures(folder / side) for side in checkouts))
    ratio = seconds["earlier"] / seconds["now"]
    print(f"{name}: {ratio:.2f} times as fast, and {count:,} figures agree", flush=True)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("checkout", type=Path)
parser.add_argument("--rows", type=int, default=1_000_000)
parser.add_argument("--features", type=int, default=200)
parser.add_argument("--kind", choices=["decimals", "distinct", "mixed"], default="decimals")
parser.add_argument("--given-as", choices=["parquet", "csv", "frame"], default="parquet")
parser.add_argument("--repeats", type=int, default=3)
options = parser.parse_args()

sides = {"earlier": options.checkout.resolve(), "now": HERE.parent}
suffix = "csv" if options.given_as == "csv" else "parquet"
arguments = ["-c", FROM_PYTHON] if options.given_as == "frame" else BY_COMMAND
with tempfile.TemporaryDirectory() as folder:
    book = f"wide_book({options.rows}, {options.features}, {options.kind!r})"
    simulate(WRITERS[suffix].format(book), folder)
    for name, config in configs(f"book.{suffix}", options.features).items():
        Path(folder, "job.yaml").write_text(json.dumps(config))
        compare(name, sides, arguments, options.repeats, Path(folder))
