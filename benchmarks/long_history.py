"""A run with 500 strata, with no history and with 60 earlier runs: long_history.py"""

import tempfile
from datetime import date
from pathlib import Path

from timing import COMMAND, simulate, timed

CONFIG = """\
report: {as_of: 2026-12-31}
target: {column: default, positive: 1}
datasets: {book: book.parquet}
models: {pd: {type: probability, column: pd}}
strata: [branch]
checks: [{metric: gini, by: branch, red: 0.2}]
"""


def write_history():
    """Store one run under 60 dates, which is quicker than running it 60 times."""
    from reportgen.pipeline import Job
    from reportgen.render.exports import to_json
    from reportgen.store.history import History
    from reportgen.store.safely import locked

    results, folder = Job.of("job.yaml").compute(), Path("history")
    with locked(folder, "history") as staging:
        history = History.of(folder)
        for month in range(60):
            day = date(2021 + month // 12, month % 12 + 1, 28)
            report = results.setup.report.model_copy(update={"as_of": day})
            setup = results.setup.model_copy(update={"report": report})
            run = results.model_copy(update={"setup": setup})
            staged, place = history.prepare(run, to_json(run).encode(), staging)
            staged.replace(place)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, "job.yaml").write_text(CONFIG)
        book = "scored_loans(500_000, 3).assign(branch=lambda r: r.index % 500)"
        history = "import long_history; long_history.write_history()"
        simulate(f"{book}.to_parquet('book.parquet'); {history}", scratch)
        plain = [*COMMAND, "run", "job.yaml", "-f", "html"]
        kept = [*plain, "--set", "history=history"]
        runs = {"no history": plain, "history, not yet abridged": kept, "history": kept}
        found = {name: timed(command, scratch) for name, command in runs.items()}
        for name, each in found.items():
            ratio = each.seconds / found["no history"].seconds
            print(f"{name:26} {each.seconds:5.1f} s {each.megabytes:6.0f} MB {ratio:5.2f}x")
