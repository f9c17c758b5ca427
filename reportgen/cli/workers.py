"""Runs tasks side by side in other processes, so that one that dies takes no other with it."""

import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import ExitStack, contextmanager
from multiprocessing import active_children, get_context, parent_process
from typing import TypeVar

Task = TypeVar("Task")
Result = TypeVar("Result")


def side_by_side(
    work: Callable[[Task], Result], tasks: Sequence[Task], processes: int
) -> Iterator[tuple[Task, Result | None]]:
    """Yield each task with its result as it ends, or with None if its process was killed.

    Each process has a pool of its own, because a pool fails all its tasks when one process dies.
    A process takes one task after another, and so imports the libraries only once.
    """
    waiting = list(reversed(tasks))
    running: dict[Future[Result], tuple[Task, ProcessPoolExecutor]] = {}
    idle: list[ProcessPoolExecutor] = []
    with ExitStack() as pools:
        while waiting or running:
            while waiting and len(running) < processes:
                task, pool = waiting.pop(), idle.pop() if idle else pools.enter_context(_process())
                running[pool.submit(work, task)] = task, pool
            for future in wait(running, return_when=FIRST_COMPLETED).done:
                task, pool = running.pop(future)
                if isinstance(future.exception(), BrokenProcessPool):
                    yield task, None
                else:
                    idle.append(pool)
                    yield task, future.result()


@contextmanager
def _process() -> Iterator[ProcessPoolExecutor]:
    # It is spawned, because a fork would copy the locks that Arrow's threads hold.
    with ProcessPoolExecutor(1, get_context("spawn"), _end_with_the_parent) as pool:
        try:
            yield pool
        except BaseException:
            for child in active_children():
                child.terminate()
            raise


def _end_with_the_parent() -> None:
    """Leave Ctrl-C to the parent, and do not outlive it if it is killed."""

    def watch() -> None:
        parent = parent_process()
        assert parent
        parent.join()
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
