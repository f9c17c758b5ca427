"""The whole process, ours and the peers' turn about: report_speed.py PEERS [ROWS | CSV]...

PEERS holds a virtual environment for each. A CSV needs the columns sample (train or test), default
and pd.
"""

import statistics
import sys
import tempfile
from pathlib import Path

from timing import COMMAND, HERE, simulate, timed

CONFIG = """\
target: {column: default, positive: 1}
datasets:
  train: {path: scored.csv, where: {sample: train}, role: train}
  test: {path: scored.csv, where: {sample: test}}
models:
  pd: {type: probability, column: pd}
thresholds: [0.1]
"""
FROM_PYTHON = "import reportgen; reportgen.run('job.yaml', output='out', formats=['html'])"


def compare(peers, given, folder):
    (folder / "job.yaml").write_text(CONFIG)
    if given.isdigit():
        simulate(f"write_csv(scored_loans({given}, 11), 'scored.csv')", folder)
    else:
        (folder / "scored.csv").symlink_to(Path(given).resolve())
    size = (folder / "scored.csv").stat().st_size
    names, count = ["skore", *["evidently"] * (size < 1e7)], 5 if size < 2e8 else 2
    ours = [*COMMAND, "run", "job.yaml", "-q", "-o", "out", "-f"]
    commands = {
        **{
            n: [peers / n / "bin/python", HERE / f"{n}_side.py", "scored.csv", "peer.html"]
            for n in names
        },
        "command, HTML": [*ours, "html"],
        "Python, HTML": [sys.executable, "-c", FROM_PYTHON],
        "command, HTML and PDF": [*ours, "html,pdf"],
    }
    rounds = [{n: timed(c, folder) for n, c in commands.items()} for _ in range(count + 1)][1:]
    lines = (folder / "out/metrics.csv").read_text().splitlines()
    auc = next(float(line.split(",")[8]) for line in lines if line.startswith("pd,test,,,,,,auc,"))
    if any(abs(auc - float(rounds[0][name].output)) > 1e-9 for name in names):
        sys.exit("the sides disagree on the AUC")
    seconds = {name: statistics.median(each[name].seconds for each in rounds) for name in commands}
    print(f"{given}: median of {count} warm runs; all find a test AUC of {auc:.6f}")
    for name, taken in seconds.items():
        ratios = "".join(f"  {seconds[peer] / taken:5.2f}x {peer}" for peer in names)
        print(
            f"  {name:22} {taken:6.2f} s {rounds[-1][name].megabytes:6.0f} MB{ratios}", flush=True
        )


if __name__ == "__main__":
    for given in sys.argv[2:] or ["10000", "1000000", "10000000"]:
        with tempfile.TemporaryDirectory() as scratch:
            compare(Path(sys.argv[1]).absolute(), given, Path(scratch))
