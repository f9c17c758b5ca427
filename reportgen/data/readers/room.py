"""Refuse a file before it is read, if its rows cannot fit in memory."""

from pathlib import Path

from reportgen.errors import LESS_MEMORY, MachineError
from reportgen.machine import memory

# Bytes for each row that is read. Both are measured: see "Memory" in docs/speed.md.
LEAST_PER_ROW, USUAL_PER_ROW = 30, 100
AMPLE_PER_VALUE = 75  # text with IDs and snapshots, the dearest that was measured, takes 64


def may_fit(rows: int) -> bool:
    return rows * LEAST_PER_ROW <= memory()


def usually_fits(values: int) -> bool:
    return values * AMPLE_PER_VALUE <= memory()


def require_room(path: Path, rows: int) -> None:
    if not may_fit(rows):
        least, usual = (rows * each / 1e6 for each in (LEAST_PER_ROW, USUAL_PER_ROW))
        raise MachineError(
            f"the {rows:,} rows of {path} need at least {least:,.0f} MB of memory, and usually "
            f"{usual:,.0f} MB or more. The run may use {memory() / 1e6:,.0f} MB. {LESS_MEMORY}"
        )
