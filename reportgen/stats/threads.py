"""Splitting work on large arrays between two threads. numpy releases the GIL while it computes."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

import numpy as np

from reportgen.stats.types import Floats

T = TypeVar("T")
U = TypeVar("U")
BLOCK_CELLS = 262_144  # a block this size stays in the processor's cache
SPARE_COLUMNS = 4  # room in a block for the vectors beside the matrix, such as the weights
MIN_BLOCK_ROWS = 2048  # in smaller blocks, the cost of each numpy call outweighs the cache
MIN_CELLS = 500_000  # below this, starting a thread costs more than it saves


def in_two_threads(work: Callable[[T], U], pieces: Sequence[T], cells: int) -> list[U]:
    """Return `work` applied to each piece, in two threads if there are enough `cells`.

    The results are in the order of the pieces, so they do not depend on the number of cores.
    """
    if cells < MIN_CELLS or len(pieces) < 2:
        return list(map(work, pieces))
    with ThreadPoolExecutor(2) as threads:
        return list(threads.map(work, pieces))


def by_block(work: Callable[[slice], T], x: Floats) -> list[T]:
    """Return `work` applied to each block of a matrix's rows, without copying the whole matrix."""
    size = max(BLOCK_CELLS // (x.shape[1] + SPARE_COLUMNS), MIN_BLOCK_ROWS)
    return in_two_threads(work, [slice(at, at + size) for at in range(0, len(x), size)], x.size)


def extremes(x: Floats) -> Floats:
    """Return the least and the greatest value of each column, as two rows.

    >>> extremes(np.array([[1.0, 5], [-2, 7], [0, 6]])).tolist()
    [[-2.0, 5.0], [1.0, 7.0]]
    """
    lows, highs = zip(*by_block(lambda rows: (x[rows].min(0), x[rows].max(0)), x), strict=True)
    return np.array([np.min(lows, axis=0), np.max(highs, axis=0)])
