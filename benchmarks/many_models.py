"""Thirty simulated models in one command and in thirty, and their inventory: many_models.py [DIR]

The configs are the shipped ones, on other seeds. DIR keeps the runs and the inventory.
"""

import random
import sys
import tempfile
from pathlib import Path

import yaml
from false_alarms import BOOKS, ROOT, simulator
from timing import COMMAND, timed

KINDS = {"flagship": "PD", "lgd": "LGD", "lifetime": "LIFE", "rating_review": "RATING"}
BOOK_NAMES = ["Cards", "Car loans", "Mortgages", "Overdrafts", "SME", "Leasing", "Trade", "Farms"]
DAYS = ["2026-12-31", "2027-01-31"]
ACTIONS = [
    {"text": "Refit the weakest segment.", "severity": "High", "due": "2026-11-30"},
    {"text": "Document the data's lineage.", "severity": "Low", "due": "2027-06-30"},
]


def write_config(number, folder):
    """Return a config that reads one book on each of the two days. Some books have faults."""
    name, book = list(KINDS)[number % 4], BOOK_NAMES[number // 4]
    draw, model_id = random.Random(number), f"{KINDS[name]}-{book.upper().replace(' ', '-')}"
    for seed, day in enumerate(DAYS, 100 * number):
        rows = simulator(BOOKS[name][0])(seed, faults=draw.random() < 0.25)
        rows.to_parquet(folder / f"{model_id}_{day}.parquet")
    config = yaml.safe_load((ROOT / f"configs/{name}.yaml").read_text("utf-8"))
    for dataset in config["datasets"].values():
        dataset["path"] = f"{model_id}_{{as_of}}.parquet"
    config["history"] = f"history/{model_id}"
    config["report"] |= {
        "title": f"{book} (simulated)",
        "model_id": model_id,
        "tier": draw.randint(1, 3),
        "next_review": draw.choice(["2026-12-31", *["2027-09-30", "2027-12-31"] * 5]),
        "findings": [each | {"owner": "Modelling"} for each in ACTIONS if draw.random() < 0.2],
        "opinion": None,
    }
    (folder / f"{model_id}.yaml").write_text(yaml.safe_dump(config, sort_keys=False), "utf-8")
    return f"{model_id}.yaml"


def compare(folder):
    configs = [write_config(number, folder) for number in range(30)]
    first, second = ([*COMMAND, "run", "-q", "--set", f"report.as_of={day}"] for day in DAYS)
    apart = sum(timed([*first, config], folder).seconds for config in configs)
    together = timed([*second, *configs], folder).seconds
    print(f"HTML and PDF: 30 commands {apart:.0f} s, one {together:.0f} s, {apart / together:.2f}x")
    listing = [*COMMAND, "inventory", "out", "-o", "inventory", "--as-of", DAYS[-1]]
    print(f"Their inventory: {timed(listing, folder).seconds:.1f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        kept = Path(*sys.argv[1:] or [scratch])
        kept.mkdir(parents=True, exist_ok=True)
        compare(kept)
