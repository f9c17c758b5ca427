"""Kills, a full disk and rival runs must lose and mix nothing: stress.py [KILLS]

Half the kills come at moments spread over a run, and half just after one of its renames or writes.
The full disk is a small tmpfs where one can be mounted, and otherwise a cap on the size of a file.
"""

import os
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import reportgen
from reportgen.store.history import History

DATA = Path(__file__).parents[1] / "examples/data/default.csv"
CONFIG = """\
report: {as_of: 2026-01-31}
target: {column: default, positive: Yes}
datasets: {cards: default.csv}
models: {m: {type: score, column: balance, higher_is: riskier}}
output: disk/out
history: disk/history
"""
KILLED_AT_A_STEP = """\
import os, sys
from reportgen.cli import main
left = int(sys.argv.pop(1))
def then_die(step):
    def counted(*arguments):
        global left
        step(*arguments)
        if (left := left - 1) == 0:
            os.kill(os.getpid(), 9)
    return counted
os.replace, os.fsync = then_die(os.replace), then_die(os.fsync)
sys.exit(main())
"""
STEPS = 13  # writes and renames in one run
OUT, HISTORY = Path("disk/out"), Path("disk/history")


def start(number, launcher=("-m", "reportgen"), **options):
    """Runs differ in their cutoff, and take turns at the format."""
    arguments = [
        "run",
        "c.yaml",
        "-q",
        f"--set=thresholds={1000 + number}",
        "-f",
        ("html", "xlsx")[number % 2],
    ]
    return subprocess.Popen(
        [sys.executable, *launcher, *arguments], stderr=subprocess.DEVNULL, **options
    )


def published():
    return {path.name: path.read_bytes() for path in OUT.glob("[!.]*")}


def assert_whole():
    assert reportgen.verify(OUT) == []
    assert (OUT / "notes.txt").read_text() == "not ours"
    assert len(list(OUT.glob("report.*"))) == 1, "a stale document is left"
    assert History.of(HISTORY).damaged == []


def kills(count):
    began = time.monotonic()
    assert start(0).wait() == 0
    duration, outcomes = time.monotonic() - began, Counter()
    for number in range(1, count + 1):
        before, entries, share = published(), set(History.of(HISTORY).entries), number / count
        if number % 4 < 2:
            run = start(number)
            time.sleep(duration * share)
            run.kill()
        else:
            run = start(number, ("-c", KILLED_AT_A_STEP, str(1 + 5 * number % STEPS)))
        run.wait()
        assert entries <= set(History.of(HISTORY).entries)
        if reportgen.verify(OUT):
            outcomes["caught by verify, and mended by the next run"] += 1
            assert start(number).wait() == 0
        else:
            outcomes[
                "left the old outputs" if published() == before else "left the new outputs"
            ] += 1
        assert_whole()
    return dict(outcomes)


def full_disk(mounted):
    before, entries = published(), set(History.of(HISTORY).entries)
    rooms = (0, 20_000, 100_000, 250_000)
    for room in rooms:
        if mounted:
            Path("disk/filler").write_bytes(bytes(shutil.disk_usage("disk").free - room))
        cap = (
            None
            if mounted
            else lambda room=room: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))
        )
        status = start(2000, preexec_fn=cap).wait()
        Path("disk/filler").unlink(missing_ok=True)
        assert (status, published(), set(History.of(HISTORY).entries)) == (1, before, entries)
        assert_whole()
    return (
        f"{len(rooms)} runs on a {'full tmpfs' if mounted else 'capped file size'} changed nothing"
    )


def rivals(rounds):
    for first in range(3000, 3000 + 4 * rounds, 4):
        entries = len(History.of(HISTORY).entries)
        assert [run.wait() for run in [start(first + k) for k in range(4)]] == [0] * 4
        assert len(History.of(HISTORY).entries) == entries + 4
        assert_whole()
    return f"{rounds} rounds of 4 runs at once: all kept, none mixed"


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 50
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        shutil.copy(DATA, ".")
        Path("c.yaml").write_text(CONFIG)
        Path("disk").mkdir()
        mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", "disk"]
        mounted = (
            sys.platform == "linux" and subprocess.run(mount, capture_output=True).returncode == 0
        )
        try:
            OUT.mkdir()
            (OUT / "notes.txt").write_text("not ours")
            print(f"{count} kills: {kills(count)}")
            print(full_disk(mounted))
            print(rivals(max(count // 10, 1)))
        finally:
            if mounted:
                subprocess.run(["umount", "disk"], check=True)
