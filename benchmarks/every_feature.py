"""Each feature at one size and at ten times it: every_feature.py [ROWS] [NAME]...

Times are of the whole process, by the command and, at the larger size, through Python too.
"""

import json
import sys
import tempfile
from pathlib import Path

from timing import COMMAND, simulate, timed

PD = {"type": "probability", "column": "pd"}
FIVE = [f"x{i}" for i in range(1, 6)]
BASE = {
    "target": {"column": "default", "positive": 1},
    "datasets": {"all": "book.parquet"},
    "models": {"m": PD},
    "thresholds": [0.1],
    "report": {"formats": ["html"]},
}


def fitted(kind, features=FIVE):
    return {"models": {"m": {"type": kind, "features": features}}, "split": {"test": 0.3}}


def of_file(name, target, model, **more):
    datasets = {"all": f"{name}.parquet"}
    return {
        "datasets": datasets,
        "target": target,
        "models": {"m": model},
        "thresholds": [],
    } | more


def in_duckdb(case):
    dataset = {"connect": "duckdb://", "path": (BASE | case)["datasets"]["all"], "fetch_limit": 0}
    return case | {"datasets": {"all": dataset}}


ESTIMATE = {"type": "estimate", "column": "estimate"}
RATING = {"type": "grade", "column": "grade", "grades": list("ABCDEFGH")}
REVIEWED = RATING | {"grades": [*"01234"], "pd": "pd"}
CARD = {"type": "scorecard", "table": "points.csv", "closed": "left", "higher_is": "riskier"}
CURVE = {"type": "term_structure", "columns": {n: f"pd_{n}" for n in (12, 24, 36)}}
EVENT = {"event": {"dpd": {"from": 90}}, "window": "12m"}
DATED = {"id": "account", "date": "date"}
MIGRATION = of_file("snapshots", EVENT, RATING, columns=DATED)
LGD = of_file(
    "amounts",
    {"amount": "lgd", "kind": "lgd", "open": {"workout": "open"}},
    ESTIMATE,
    columns={"exposure": "ead"},
)
LIFETIME = of_file(
    "lives",
    {"column": "ending", "positive": 1, "time": "time", "open": 0, "repaid": 2},
    CURVE | {"allows_for_repayment": True},
)
REPEATED = {"columns": {"id": "borrower"}}

CASES = {
    "distinct scores": {},
    "tied scores": {"models": {"m": PD | {"column": "tied"}}},
    "0.1% positives": {"target": {"column": "rare", "positive": 1}},
    "50% positives": {"target": {"column": "even", "positive": 1}},
    "200 strata": {"strata": ["branch"]},
    "18 months": {"columns": {"date": "month"}},
    "20 models": {"models": {f"m{i}": PD | {"column": f"pd{i}"} for i in range(20)}},
    "sampling weights": {"columns": {"weight": {"column": "weight", "kind": "sampling"}}},
    "repeated borrowers": REPEATED,
    "logistic": fitted("logistic"),
    "200 features": fitted("logistic", FIVE + [f"f{i}" for i in range(195)]),
    "5 folds": fitted("logistic") | {"split": {"folds": 5}},
    "3 classes": fitted("qda")
    | {"target": {"column": "segment", "classes": ["retail", "sme", "mortgage"]}, "thresholds": []},
    "scorecard": {"models": {"m": CARD | {"base": 0}}, "thresholds": []},
    "weak spots and causes": {
        "datasets": {
            name: {"path": "book.parquet", "where": {"sample": name}, "role": name}
            for name in ("train", "test")
        },
        "models": {"m": PD | {"features": FIVE + [f"f{i}" for i in range(15)]}},
    },
    "fairness": {"fairness": [{"column": "segment", "reference": "retail"}]},
    "snapshots, migration": MIGRATION,
    "roll rates, vintages": of_file(
        "snapshots",
        EVENT,
        PD,
        columns=DATED | {"opened": "opened"},
        roll_rates={"column": "dpd", "edges": [1, 90]},
    ),
    "rating review": of_file(
        "amounts",
        BASE["target"],
        REVIEWED | {"previous": "last_year", "before_override": "model_grade"},
    ),
    "LGD": LGD,
    "CCF": of_file(
        "amounts",
        {"kind": "ccf", "ead": "ead", "limit": "limit", "drawn": "drawn", "bounds": {"from": 0}},
        ESTIMATE,
    ),
    "expected loss": of_file(
        "amounts",
        BASE["target"],
        PD,
        loss={
            "lgd": "estimate",
            "realised_lgd": "lgd",
            "ead": "ead_estimate",
            "realised_ead": "ead",
        },
    ),
    "lifetime": LIFETIME,
    "borrowers in DuckDB": in_duckdb(REPEATED | {"models": {"m": PD | {"significant_digits": 4}}}),
    "migration in DuckDB": in_duckdb(MIGRATION),
    "LGD in DuckDB": in_duckdb(LGD),
    "lifetime in DuckDB": in_duckdb(LIFETIME),
    "messy CSV": {"datasets": {"all": "messy.csv"}},
    "Excel": {"datasets": {"all": "book.xlsx"}},
    "PDF": {"report": {"formats": ["pdf"]}},
    "Word": {"report": {"formats": ["docx"]}},
    "workbook": {"report": {"formats": ["xlsx"]}},
}
AFTERWARDS = {
    "verify": ["verify", "out"],
    "render": ["render", "out", "-f", "html"],
    "init": ["init", "messy.csv", "--target", "default", "--positive", "1"],
}
FROM_PYTHON = [sys.executable, "-c", "import reportgen; reportgen.run('c.yaml', output='out')"]


def shown(timing):
    return f"{timing.seconds:7.2f} s {timing.megabytes:5.0f} MB"


def measure(names, small, large):
    for name in names:
        if name in CASES:
            for folder in (small, large):
                (folder / "c.yaml").write_text(json.dumps(BASE | CASES[name]))
        command = [*COMMAND, *AFTERWARDS.get(name, ["run", "c.yaml", "-q", "-o", "out"])]
        timings = [timed(command, small), timed(command, large)]
        timings += [timed(FROM_PYTHON, large)] if name in CASES else []
        print(f"{name:22}", *map(shown, timings), flush=True)


if __name__ == "__main__":
    rows = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
        for size, folder in ((rows, small), (10 * rows, large)):
            simulate(f"write_every_kind({size}); write_other_outcomes({size})", folder)
        print(f"{'':22} {rows:>13,} rows {10 * rows:>13,} rows {'from Python':>18}")
        measure(sys.argv[2:] or [*CASES, *AFTERWARDS], Path(small), Path(large))
