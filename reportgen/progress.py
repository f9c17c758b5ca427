"""The log on stderr: a line for each step, or on a terminal one line that keeps time."""

import logging
import shutil
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

ERASE = "\r\x1b[K"


@contextmanager
def reporting(quiet: bool) -> Iterator[logging.Logger]:
    log = logging.getLogger("reportgen")
    handler = _Live() if sys.stderr and sys.stderr.isatty() else logging.StreamHandler()
    handler.setFormatter(_Plain())
    log.addHandler(handler)
    # With no home folder, matplotlib would complain of its cache in every scheduled run's mail.
    logging.getLogger("matplotlib").setLevel(logging.ERROR)
    log.setLevel(logging.WARNING if quiet else logging.INFO)
    try:
        yield log
    finally:
        log.removeHandler(handler)
        handler.close()


class _Plain(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        prefix = "" if record.levelno == logging.INFO else f"{record.levelname.lower()}: "
        return "\n".join(
            prefix + line if not line.startswith(" ") else line
            for line in record.getMessage().splitlines()
        )


class _Live(logging.Handler):
    def __init__(self) -> None:
        super().__init__()
        self._step, self._start, self._over = "", time.monotonic(), threading.Event()
        self._clock = threading.Thread(target=self._tick, daemon=True)
        self._clock.start()

    def emit(self, record: logging.LogRecord) -> None:
        if record.levelno == logging.INFO:
            self._step = self.format(record)
            self._show()
        else:
            print(ERASE + self.format(record), file=sys.stderr)

    def close(self) -> None:
        if not self._over.is_set():
            self._over.set()
            self._clock.join()
            print(ERASE, end="", file=sys.stderr, flush=True)
        super().close()

    def _tick(self) -> None:
        while not self._over.wait(0.5):
            self._show()

    def _show(self) -> None:
        line = f"{time.monotonic() - self._start:3.0f} s  {self._step}" if self._step else ""
        print(
            ERASE + line[: shutil.get_terminal_size().columns - 1],
            end="",
            file=sys.stderr,
            flush=True,
        )
