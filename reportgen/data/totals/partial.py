"""Totals in a small table of counts that leave some rows outside, or are gathered at its foot.

Such are "Total performing" above the default grade, and "Investment grade" under all the grades.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from reportgen.data.totals.evidence import Candidate, Column
from reportgen.stats.types import Floats

FEWEST_ROWS = 3  # under a total that no grand total bears out
MOST_LOOSE_ROWS = 2  # such as "Unrated", ahead of a total's first row


@dataclass(frozen=True)
class Total:
    row: int
    start: int  # its rows, as places among those that are no totals
    stop: int
    rows_before: int  # that are no totals

    @property
    def covers_all_before(self) -> bool:
        return (self.start, self.stop) == (0, self.rows_before)


def partial_totals(columns: list[Column]) -> tuple[list[int], list[int]]:
    """The totals, each of which follows its rows; and any counts after a total of all the rest."""
    rows = columns[0].rows
    whole = [v for v in (c.values(rows) for c in columns) if not np.nansum(v % 1) and (v > 0).any()]
    if len(whole) < 2:
        return [], []
    counts = np.column_stack(whole)
    totals = list(_totals(columns, counts, is_lenient=True))
    if not _bear_one_another_out(totals, rows):
        totals = list(_totals(columns, counts, is_lenient=False))
    if not (totals and totals[-1].covers_all_before):
        return [total.row for total in totals], []
    filled = ~np.isnan(counts[totals[-1].row])
    after = [r for r in range(totals[-1].row + 1, rows) if not np.isnan(counts[r, filled]).any()]
    return [total.row for total in totals], after


def _bear_one_another_out(totals: list[Total], rows: int) -> bool:
    """Whether there are several, and the last is a grand total or they share out all the rows."""
    if len(totals) < 2:
        return False
    covered = {place for total in totals for place in range(total.start, total.stop)}
    return totals[-1].covers_all_before or len(covered) == rows - len(totals)


def _totals(columns: list[Column], counts: Floats, is_lenient: bool) -> Iterator[Total]:
    """A total's rows start at the top, or where those of another end."""
    kept: list[int] = []
    edges = {0}
    for row, own in enumerate(counts):
        running = np.nancumsum(np.vstack([np.zeros(len(own)), counts[kept]]), axis=0)
        starts = sorted({edge + loose for edge in edges for loose in range(MOST_LOOSE_ROWS + 1)})
        for start in (start for start in starts if start < len(kept)):
            stop = _end_of_run(running[start:] - running[start], own, is_lenient)
            if stop and Candidate(columns, row, np.array(kept[start : start + stop])).is_possible:
                yield Total(row, start, start + stop, len(kept))
                edges |= {start + stop, len(kept)}
                break
        else:
            kept.append(row)


def _end_of_run(running: Floats, own: Floats, is_lenient: bool) -> int:
    """How many rows add up to these counts in two columns, or 0. Strictly, it must be all."""
    equal = running == own
    if is_lenient:
        ends = np.flatnonzero(equal[2:].sum(axis=1) >= 2) + 2
        return int(ends[-1]) if len(ends) else 0
    rows = len(running) - 1
    return rows if rows >= FEWEST_ROWS and np.count_nonzero(equal[-1] & (own > 1)) >= 2 else 0
