"""The command line. Each command imports what it needs, so that --help answers at once."""

import os
import sys
from collections.abc import Sequence

from reportgen.cli.arguments import parser
from reportgen.cli.exit_status import run_command
from reportgen.machine import gc_ended, gc_spared
from reportgen.progress import reporting


def console() -> int:
    """Run the command as a process of its own, which needs no garbage collection at exit."""
    # A run holds the linear algebra library to one thread, and its idle ones would take a core.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc_spared()
    status = main()
    gc_ended()
    return status


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command that the arguments name, and return its exit status."""
    options = parser().parse_args(arguments)
    with reporting(options.quiet):
        status, lines = run_command(options)
    if lines and not options.quiet and sys.stdout:
        encoding = sys.stdout.encoding or "utf-8"
        print("\n".join(lines).encode(encoding, "replace").decode(encoding))
    return status
