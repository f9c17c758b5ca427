"""What a run may use of the machine: cores, memory, and a rest from the garbage collector."""

import gc
import math
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def cores() -> int:
    """Return the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def memory() -> float:
    """Return the most bytes that this process could ever hold. Only Linux tells."""
    most = math.inf
    with suppress(OSError, ValueError):  # a container with no limit has "max"
        sizes = dict(re.findall(r"(\w+): +(\d+) kB", Path("/proc/meminfo").read_text()))
        swap = 1024 * int(sizes.get("SwapTotal", 0))
        most = 1024 * float(sizes.get("MemTotal", math.inf)) + swap
        limits = Path("/proc/self/limits").read_text()
        most = min([most, *map(int, re.findall(r"(?:data size|address space) +(\d+)", limits))])
        most = min(most, int(Path("/sys/fs/cgroup/memory.max").read_text()) + swap)
    return most


@contextmanager
def gc_paused(keeping: bool = False) -> Iterator[None]:
    """Pause the garbage collector for imports, drawing and layout, which make many small objects.

    It must run while figures are computed, because the garbage there holds large arrays.
    `keeping` is for a block whose objects last as long as the process. They then count as old, and
    the collector does not go through them all as soon as it resumes.
    """
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if keeping and not gc.get_freeze_count():  # what a caller has frozen stays so
            gc.freeze()
            gc.unfreeze()
        if was_enabled:
            gc.enable()


def gc_spared() -> None:
    """In a process of our own, go through all the objects a fifth as often as Python would.

    Nearly all that have lasted are modules or figures, so those collections find little.
    """
    young, middle, oldest = gc.get_threshold()
    gc.set_threshold(young, middle, 5 * oldest)


def gc_ended() -> None:
    """Spare a process of our own the garbage collections that Python makes on leaving."""
    gc.freeze()
