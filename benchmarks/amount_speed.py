"""A report on each kind of amount, beside one on two classes: amount_speed.py [ROWS [REPEATS]]

Each is an HTML report from one Parquet file, with a baseline, an exposure, a stratum and months.
"""

import json
import sys
import tempfile
from pathlib import Path

from timing import COMMAND, simulate, timed

TARGETS = {
    "two classes": ({"column": "default", "positive": 1}, "pd"),
    "lgd": ({"amount": "lgd", "kind": "lgd", "open": {"workout": "open"}}, "estimate"),
    "ccf": (
        {"kind": "ccf", "ead": "ead", "limit": "limit", "drawn": "drawn", "bounds": {"from": 0}},
        "estimate",
    ),
    "ead": ({"amount": "ead", "kind": "ead"}, "ead_estimate"),
}


def config(target, column):
    roles = ("train", "test")
    return {
        "target": target,
        "datasets": {r: {"path": "book.parquet", "where": {"sample": r}, "role": r} for r in roles},
        "columns": {"date": "month", "exposure": "drawn"},
        "models": {
            "m": {"type": "probability" if column == "pd" else "estimate", "column": column}
        },
        "strata": "segment",
    }


if __name__ == "__main__":
    rows, repeats = [*map(int, sys.argv[1:]), *[1_000_000, 3][len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as folder:
        simulate(f"loans_with_amounts({rows}).to_parquet('book.parquet')", folder)
        for name, settings in TARGETS.items():
            Path(folder, "run.yaml").write_text(json.dumps(config(*settings)))
            command = [*COMMAND, "run", "run.yaml", "-q", "-f", "html"]
            best = min(
                (timed(command, folder) for _ in range(repeats)), key=lambda t: t.cpu_seconds
            )
            print(f"{name:<12}{best.cpu_seconds:6.2f} CPU seconds{best.megabytes:7.0f} MB")
