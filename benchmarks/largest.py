"""The HTML report on the largest files, which name no engine: largest.py [NAME]...

DuckDB counts them unasked, in our own process, so the peak memory includes it.
"""

import json
import sys
import tempfile
from pathlib import Path

from timing import COMMAND, simulate, timed

PD = {"pd": {"type": "probability", "column": "pd"}}
SCORED = {"target": {"column": "default", "positive": 1}, "models": PD, "thresholds": [0.1]}
SAMPLES = {
    "train": {"where": {"sample": "train"}, "role": "train"},
    "test": {"where": {"sample": "test"}},
}
SNAPSHOTS = {
    "target": {"event": {"dpd": {"from": 90}}, "window": "12m"},
    "columns": {"id": "account", "date": "date"},
    "models": PD,
    "strata": ["channel"],
}
RATING = {"type": "grade", "column": "grade", "grades": list("ABCDEFGH")}
SCORES, RAW = "write_book(10**8, 'book.parquet')", "write_snapshots(5 * 10**7, 'book.parquet')"
CASES = {  # how the file is made, its name, the config and its datasets
    "Parquet": (SCORES, "book.parquet", SCORED, SAMPLES),
    "CSV": (
        f"{SCORES}; write_query(\"FROM 'book.parquet'\", 'book.csv')",
        "book.csv",
        SCORED,
        SAMPLES,
    ),
    "snapshots": (RAW, "book.parquet", SNAPSHOTS, {"book": {}}),
    "migration": (RAW, "book.parquet", SNAPSHOTS | {"models": {"rating": RATING}}, {"book": {}}),
}

for name in sys.argv[1:] or CASES:
    making, file, config, datasets = CASES[name]
    with tempfile.TemporaryDirectory() as folder:
        simulate(making, folder)
        datasets = {dataset: {"path": file} | each for dataset, each in datasets.items()}
        Path(folder, "job.yaml").write_text(json.dumps(config | {"datasets": datasets}))
        run = timed([*COMMAND, "run", "job.yaml", "-q", "-f", "html", "-o", "out"], folder)
        source = json.loads(Path(folder, "out/results.json").read_text("utf-8"))["sources"][0]
    counts, fetched = (source["engine"][key] for key in ("counts_returned", "rows_fetched"))
    taken = f"{run.seconds:.1f} s, {run.megabytes:.0f} MB, {counts:,} counts, {fetched} fetched"
    print(f"{name}, {source['rows_read']:,} rows: {taken}", flush=True)
