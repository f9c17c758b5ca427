"""Writing so that a crash, a full disk or a second run can lose nothing."""

import errno
import hashlib
import logging
import os
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from reportgen.errors import InputError, MachineError

LONGEST_WAIT = 3600  # seconds
log = logging.getLogger("reportgen")


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


@contextmanager
def locked(folder: Path, job: str) -> Iterator[Path]:
    """Holds the folder for one run, and yields an empty place in it to build files aside.

    The lock is the operating system's, so it dies with its holder. What a dead run left aside is
    cleared by the next.
    """
    aside, lock = folder / f".reportgen-{job}", FileLock(folder / f".reportgen-{job}.lock")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(timeout=1)
        except Timeout:
            log.info("Waiting for another run on %s", folder)
            lock.acquire(timeout=LONGEST_WAIT)
        try:
            shutil.rmtree(aside, ignore_errors=True)
            aside.mkdir()
            yield aside
        finally:
            shutil.rmtree(aside, ignore_errors=True)
            lock.release()
    except Timeout:
        raise MachineError(
            f"another run has held {folder} for an hour. End it, and run again."
        ) from None
    except OSError as error:
        problem = f"cannot write to {folder}: {error.strerror}."
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise MachineError(
                f"{problem} What was there is unchanged. Make room, and run again."
            ) from None
        raise InputError(f"{problem} Choose another folder.") from None


def write_all(files: Mapping[str, bytes], folder: Path) -> None:
    """Through to the disk, so that a rename can never put an empty file in a whole one's place."""
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        with (folder / name).open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
