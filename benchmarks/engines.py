"""The HTML report on simulated tables in each engine: engines.py [ENGINE ROWS [CHECKOUT]]

Scans are the table's rows that the engine says it read, over the rows that it has. Given an
earlier checkout, its time for the full report follows ours.
"""

import json
import os
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import pyarrow.parquet
import yaml
from timing import HERE, simulate, timed

sys.path.append(str(HERE.parent / "tests"))
import servers

SIZES = {"duckdb": (10**7, 10**8), "postgres": (10**6, 10**7), "spark": (10**6, 10**7)}
PLAIN = {
    "target": {"column": "default", "positive": 1},
    "models": {"pd": {"type": "probability", "column": "pd"}},
}
FULL = PLAIN | {
    "models": PLAIN["models"]
    | {"bureau": {"type": "score", "column": "points", "higher_is": "safer"}},
    "columns": {"date": "opened", "exposure": "balance"},
    "strata": ["segment"],
}
# The command, and then its own peak memory, which leaves out Spark's Java process.
PROGRAM = """
import re, sys
from reportgen.cli import main
{before}
status = main(["run", "job.yaml", "-q", "-f", "html", "-o", "out"])
print(int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) // 1024)
sys.exit(status)
"""
# DuckDB keeps the profile of its last query only.
DUCKDB_PROFILES = """
from reportgen.data.warehouse.engines import DuckDB
run = DuckDB.run
def profiled(self, *query):
    self.backend.raw_sql("SET enable_profiling = 'no_output'")
    found = run(self, *query)
    with open("profiles", "a") as file:
        print(" ".join(self.backend.con.get_profiling_information("json").split()), file=file)
    return found
DuckDB.run = profiled
"""


@contextmanager
def duckdb(folder):
    def rows_read():
        profiles = [json.loads(line) for line in (folder / "profiles").read_text().splitlines()]
        return sum(each["query"]["total_rows_scanned"] for each in profiles)

    (folder / "profiles").touch()
    yield {"connect": "duckdb://", "path": "book.parquet"}, rows_read, DUCKDB_PROFILES


@contextmanager
def postgres(folder):
    def rows_read():
        time.sleep(1)  # for a closing connection to hand in its statistics
        read = "SELECT seq_tup_read FROM pg_stat_user_tables WHERE relname = 'book'"
        return server.execute(read).fetchone()[0]

    with servers.postgres() as server:
        server.store("book", pyarrow.parquet.read_table(folder / "book.parquet"))
        yield {"connect": server.connect, "table": "book"}, rows_read, ""


@contextmanager
def spark(folder):
    def rows_read():
        lines = (line for log in logs.rglob("events*") for line in log.read_text().splitlines())
        tasks = (event.get("Task Metrics") for event in map(json.loads, lines))
        return sum(task["Input Metrics"]["Records Read"] for task in tasks if task)

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    (logs := folder / "logs").mkdir()
    settings = [
        "driver.memory=4g",
        "eventLog.enabled=true",
        "eventLog.compress=false",
        f"eventLog.dir={logs}",
    ]
    connect = "spark://?" + "&".join(f"spark.{each}" for each in settings)
    yield (
        {"connect": connect, "query": f"SELECT * FROM parquet.`{folder}/book.parquet`"},
        rows_read,
        "",
    )


def measure(engine, rows):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        simulate(f"write_warehouse({rows}, 'book.parquet')", folder)
        with {"duckdb": duckdb, "postgres": postgres, "spark": spark}[engine](folder) as opened:
            dataset, rows_read, before = opened
            for report, config in {"plain": PLAIN, "full": FULL}.items():
                (folder / "job.yaml").write_text(
                    yaml.safe_dump(config | {"datasets": {"book": dataset}}, sort_keys=False)
                )
                start = rows_read()
                run = timed([sys.executable, "-c", PROGRAM.format(before=before)], folder)
                used = json.loads((folder / "out/results.json").read_text())["sources"][0]["engine"]
                print(
                    f"| {engine} | {rows:,} | {report} | {run.seconds:.1f} s "
                    f"| {(rows_read() - start) / rows:.1f} | {used['counts_returned']:,} "
                    f"| {int(run.output):,} MB |",
                    flush=True,
                )
            for checkout in sys.argv[3:]:
                program = f"import sys; sys.path.insert(0, {checkout!r})" + PROGRAM.format(
                    before=""
                )
                earlier = timed([sys.executable, "-c", program], folder).seconds
                print(f"{checkout}: {earlier:.1f} s, {earlier / run.seconds:.1f} times as long")


print("| Engine | Rows | Report | Time | Scans | Rows returned | Our peak memory |")
for engine, sizes in {sys.argv[1]: [int(sys.argv[2])]}.items() if sys.argv[1:] else SIZES.items():
    for rows in sizes:
        measure(engine, rows)
