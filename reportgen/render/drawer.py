"""Drawing each chart once, in a second process where that saves time.

That process imports matplotlib while the first imports the rest and computes, and it draws while
the first prepares the pages. Whatever it fails to draw is drawn here, so that errors and warnings
reach the caller as they would without it. It ends when its pipes close, and so with its parent.
"""

import os
import pickle
import subprocess
import sys
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import IO

from reportgen.charts.shapes import Axis, Drawing, Line, Picture, Plot
from reportgen.machine import cores, gc_ended, gc_paused

# It is not started by multiprocessing, which would run a caller's script again.
PROGRAM = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
TIME_TO_END = 1.0  # seconds, after which it is killed


class Drawer:
    def __init__(self, process: "subprocess.Popen[bytes] | None" = None) -> None:
        self._process = process
        self._drawn: dict[str, Drawing] = {}  # by the repr of a picture and whether it is wide
        self._awaited: set[str] = set()
        self._replies: SimpleQueue[tuple[str, Drawing] | None] = SimpleQueue()

    def order(self, charts: Iterable[tuple[Picture, bool]]) -> None:
        """Have the second process, if there is one, start on these. It takes one order."""
        process, self._process = self._process, None
        if process and process.stdin:
            distinct = {repr(chart): chart for chart in charts}
            with suppress(OSError), process.stdin:
                process.stdin.write(pickle.dumps(distinct))
            self._awaited = set(distinct)
            Thread(target=self._listen, args=[process.stdout], daemon=True).start()

    def drawing(self, picture: Picture, wide: bool) -> Drawing:
        key = repr((picture, wide))
        while key in self._awaited and key not in self._drawn:
            if reply := self._replies.get():
                self._drawn[reply[0]] = reply[1]
            else:
                self._awaited.clear()
        if key not in self._drawn:
            from reportgen.charts.drawing import draw

            self._drawn[key] = draw(picture, wide)
        return self._drawn[key]

    def _listen(self, pipe: IO[bytes]) -> None:
        with suppress(Exception):  # the pipe has ended, in good order or not
            while True:
                self._replies.put(pickle.load(pipe))
        self._replies.put(None)


@contextmanager
def early_drawer(is_wanted: bool) -> Iterator[Drawer]:
    """Yield a drawer, with a second process if it is wanted and there is a core for it."""
    process = _started() if is_wanted and cores() > 1 else None
    if not (process and process.stdin):
        yield Drawer()
        return
    with process:
        try:
            yield Drawer(process)
        finally:
            # Left to end by itself, it removes any temporary folder that matplotlib made.
            with suppress(OSError, subprocess.TimeoutExpired):
                process.stdin.close()
                process.wait(TIME_TO_END)
            process.kill()


def _started() -> "subprocess.Popen[bytes] | None":
    # In a program that embeds Python, sys.executable may be that program.
    if Path(sys.executable or "").name.lower().startswith("python"):
        with suppress(OSError):
            return subprocess.Popen(
                [sys.executable, "-c", PROGRAM, *map(str, sys.path)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
    return None


def serve() -> None:
    """Be the second process: read one order, and send back each drawing as it is made."""
    with gc_paused():
        from reportgen.charts.drawing import draw

        # The first chart takes several times as long as any other, and now there is time for it.
        draw(Plot(Axis("x"), Axis("y"), [Line("line", [0, 1], [0, 1], 0, points=True)]), False)
        warnings.simplefilter("error")
        for key, (picture, wide) in pickle.load(sys.stdin.buffer).items():
            sys.stdout.buffer.write(pickle.dumps((key, draw(picture, wide))))
            sys.stdout.buffer.flush()
        gc_ended()
