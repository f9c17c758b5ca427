"""What a run may use of the machine: its cores, and a rest from the garbage collector."""

import gc
import os
from collections.abc import Iterator
from contextlib import contextmanager


def cores() -> int:
    """Return the number of cores that this process may use."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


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


def gc_ended() -> None:
    """Spare a process of our own the garbage collections that Python makes on leaving."""
    gc.freeze()
