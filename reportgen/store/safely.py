"""Writing so that a crash, a full disk or a second run can lose nothing."""

import errno
import hashlib
import logging
import os
import shutil
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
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


@contextmanager
def all_or_none(aside: Path) -> Iterator[Callable[[Path, Path], None]]:
    """Yields a way to rename files. If the work fails, each rename is undone, the last first.

    On Windows a file that is open in a viewer can be neither replaced nor renamed.
    """
    undoing: list[tuple[Path, Path]] = []

    def move(source: Path, target: Path) -> None:
        way_back = target, source
        if target.exists():
            way_back = aside / f"replaced-{len(undoing)}", target
            shutil.copy2(target, way_back[0])
        undoing.append(way_back)
        try:
            source.replace(target)
        except PermissionError as error:
            undoing.pop()
            held = target if source.parent == aside else source
            raise MachineError(
                f"cannot replace {held}: {error.strerror}. If it is open in another program, close "
                "it and run again. The earlier files are as they were."
            ) from None

    try:
        yield move
    except BaseException:
        for source, target in reversed(undoing):
            with suppress(FileNotFoundError):  # of a rename that had not happened yet
                source.replace(target)
        raise


def write_all(files: Mapping[str, bytes], folder: Path) -> None:
    """Through to the disk, so that a rename can never put an empty file in a whole one's place."""
    folder.mkdir(exist_ok=True)
    for name, content in files.items():
        with (folder / name).open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
