"""The whole process, ours and skore's turn about: report_speed.py SKORE_PYTHON [ROWS | CSV]...

A CSV needs the columns sample (train or test), default and pd.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

HERE = Path(__file__).parent
ROUNDS = 5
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


def timed(command, folder):
    """Seconds, peak megabytes and output."""
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / 1024, output


def prepare(given, folder):
    (folder / "job.yaml").write_text(CONFIG)
    if not given.isdigit():
        (folder / "scored.csv").symlink_to(Path(given).resolve())
        return
    # In a process of its own, as a child inherits its parent's peak memory.
    write = (
        f"import simulated; simulated.scored_loans({given}, 11).to_csv(r'{folder}/scored.csv', "
        "index=False)"
    )
    subprocess.run([sys.executable, "-c", write], cwd=HERE, check=True)


def compare(skore_python, given):
    ours = [sys.executable, "-m", "reportgen", "run", "job.yaml", "-q", "-o", "out", "-f"]
    commands = {
        "skore, HTML": [skore_python, HERE.resolve() / "skore_side.py", "scored.csv", "skore.html"],
        "command, HTML": [*ours, "html"],
        "Python, HTML": [sys.executable, "-c", FROM_PYTHON],
        "command, HTML and PDF": [*ours, "html,pdf"],
    }
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        prepare(given, folder)
        rounds = [{n: timed(c, folder) for n, c in commands.items()} for _ in range(ROUNDS + 1)][1:]
        lines = (folder / "out/metrics.csv").read_text().splitlines()
    auc = next(float(line.split(",")[8]) for line in lines if line.startswith("pd,test,,,,,,auc,"))
    if abs(auc - float(rounds[0]["skore, HTML"][2])) > 1e-9:
        sys.exit("the two sides disagree on the AUC")
    seconds = {name: statistics.median(each[name][0] for each in rounds) for name in commands}
    print(f"{given}: median of {ROUNDS} warm runs; both sides find a test AUC of {auc:.6f}")
    for name, taken in seconds.items():
        ratio, memory = seconds["skore, HTML"] / taken, rounds[-1][name][1]
        print(f"  {name:22} {taken:6.2f} s {ratio:6.2f}x {memory:6.0f} MB")


if __name__ == "__main__":
    for given in sys.argv[2:] or ["10000", "1000000"]:
        compare(Path(sys.argv[1]).absolute(), given)
