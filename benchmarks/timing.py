"""Timing a whole process."""

import compileall
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import NamedTuple

import reportgen

HERE = Path(__file__).resolve().parent
COMMAND = [sys.executable, "-m", "reportgen"]

# As pip does on installing. An editable install may have no bytecode.
compileall.compile_dir(Path(reportgen.__file__).parent, quiet=1)


class Timing(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    cpu_seconds: float


def timed(command, folder=None):
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(status) not in (0, 3):  # 3 is a red check
        sys.exit(f"failed: {command}")
    seconds, cpu_seconds = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    return Timing(seconds, usage.ru_maxrss / 1024, output, cpu_seconds)


def simulate(code, folder):
    """In a process of its own, as a child inherits its parent's peak memory."""
    program = f"import sys; sys.path.append({str(HERE)!r}); from simulated import *; {code}"
    subprocess.run([sys.executable, "-c", program], cwd=folder, check=True)
