"""An earlier checkout's flagship as a PDF, by it and by us turn about: flagship_speed.py CHECKOUT

Both read that checkout's config and data, so ours has whatever has been added since.
"""

import compileall
import statistics
import sys
import tempfile
from pathlib import Path

from pypdf import PdfReader
from timing import HERE, timed

RUNS = 5
# The flagship has red checks, for which the command's exit status is 3.
PROGRAM = (
    "import sys; sys.path.insert(0, sys.argv.pop(1)); sys.stderr = sys.stdout; "
    "from reportgen.cli import console; sys.exit(console() not in (0, 3))"
)


def compare(earlier, folder):
    compileall.compile_dir(earlier / "reportgen", quiet=1)
    arguments = ["run", earlier / "configs/flagship.yaml", "-q", "-f", "pdf", "-o"]
    commands = {
        name: [sys.executable, "-c", PROGRAM, checkout, *arguments, name]
        for name, checkout in {"earlier": earlier, "now": HERE.parent}.items()
    }
    rounds = [{n: timed(c, folder) for n, c in commands.items()} for _ in range(RUNS + 1)][1:]
    seconds = {name: statistics.median(each[name].seconds for each in rounds) for name in commands}
    print(f"median of {RUNS} warm runs")
    for name, taken in seconds.items():
        pages = len(PdfReader(folder / name / "report.pdf").pages)
        ratio, megabytes = seconds["earlier"] / taken, rounds[-1][name].megabytes
        print(f"  {name:8} {taken:6.2f} s {megabytes:6.0f} MB {pages:3} pages {ratio:5.2f}x")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        compare(Path(sys.argv[1]).resolve(), Path(scratch))
