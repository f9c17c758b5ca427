"""Keeping every published group to a least number of borrowers, so that none is singled out."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.stats.design import Design
from reportgen.stats.tally import Tally
from reportgen.stats.types import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Headcount:
    """The borrowers in a series of cells, such as the entries of a tally or the bins of a table."""

    fewest: int
    before: Floats | Ints  # the cases before each cell, and then in all. Rows, if there are `ids`
    ids: Ints | None = None  # where borrowers repeat: that of each row, in the order of the cells

    @classmethod
    def of_rows(
        cls, cell: Ints, cells: int, design: Design, fewest: int, among: Bools | None = None
    ) -> "Headcount":
        counts, ids = design.counts, design.cluster
        if among is not None and not among.all():
            cell = cell[among]
            counts = None if counts is None else counts[among]
            ids = None if ids is None else ids[among]
        sizes = np.bincount(cell, counts if ids is None else None, cells)
        ordered = None if ids is None else ids[np.argsort(cell, kind="stable")]
        return cls(fewest, np.cumulative_sum(sizes, include_initial=True), ordered)

    @classmethod
    def of_tally(cls, tally: Tally, fewest: int) -> "Headcount":
        if (rows := tally.dependent_rows) is None:
            return cls(fewest, tally.flagged)
        return cls.of_rows(rows.entry, len(tally.scores), rows.design, fewest)

    def size(self, cell: int) -> float:
        return float(self.before[cell + 1] - self.before[cell])

    def too_few(self, runs: Iterable[tuple[int, int]]) -> bool:
        """Whether these runs of cells, taken together, hold someone but fewer than `fewest`."""
        ends = [(self.before[start], self.before[stop]) for start, stop in runs]
        if self.ids is None:
            return bool(0 < sum(stop - start for start, stop in ends) < self.fewest)
        seen: set[int] = set()
        for start, stop in ends:
            # In pieces, as the first few rows nearly always settle it.
            for at in range(int(start), int(stop), 64 * self.fewest):
                seen.update(self.ids[at : min(at + 64 * self.fewest, int(stop))].tolist())
                if len(seen) >= self.fewest:
                    return False
        return bool(seen)

    def too_few_in(self, cells: Iterable[int]) -> bool:
        return self.too_few((cell, cell + 1) for cell in cells)


class Steps:
    """Cuts in a series of cells, any two of which have enough borrowers between them.

    Tables that are all cut at these give nobody away, even when one is subtracted from another.
    A cut that is offered earlier has the better claim.
    """

    def __init__(self, *headcounts: Headcount) -> None:
        self._headcounts = headcounts
        self._cuts = [0, len(headcounts[0].before) - 1]
        self._unshown: set[int] = set()

    def admits(self, cut: int) -> bool:
        """Takes the cut, if it is far enough from all those taken so far."""
        place = bisect_left(self._cuts, cut)
        if self._cuts[place] == cut:
            return cut not in self._unshown
        sides = (self._cuts[place - 1], cut), (cut, self._cuts[place])
        if any(each.too_few([side]) for each in self._headcounts for side in sides):
            return False
        self._cuts.insert(place, cut)
        return True

    def admitted(self, cuts: Ints) -> Bools:
        return np.array([self.admits(cut) for cut in cuts.tolist()], bool)

    def nearest(self, cut: int) -> int:
        """The cut itself if it can be taken, and otherwise the nearer one that was."""
        if self.admits(cut):
            return cut
        shown = [each for each in self._cuts if each not in self._unshown]
        place, before = bisect_left(shown, cut), self._headcounts[0].before
        return min(shown[place - 1 : place + 1], key=lambda c: abs(before[c] - before[cut]))

    def moved(self, cuts: Ints) -> Ints:
        """The distinct cuts that stand for these."""
        return np.unique([self.nearest(cut) for cut in cuts.tolist()])

    def insist_on(self, cuts: Iterable[int]) -> None:
        """Takes cuts that are published whatever lies near them. Later ones keep clear of them."""
        self._cuts = sorted({*self._cuts, *cuts})

    def keep_clear_of(self, cuts: Iterable[int]) -> None:
        """For cuts that are published elsewhere. One that is too near another is not handed out."""
        for cut in cuts:
            if not self.admits(cut):
                self.insist_on([cut])
                self._unshown.add(cut)


def too_few_rows(design: Design, chosen: Bools, fewest: int) -> bool:
    """Whether these rows hold someone, but fewer than `fewest` borrowers."""
    if design.take(np.flatnonzero(chosen[: 1000 * fewest])).borrowers >= fewest:
        return False  # which spares a pass over a large sample
    return 0 < design.take(chosen).borrowers < fewest


def few_stand_out(design: Design, values: Floats, fewest: int) -> bool:
    """Whether all but a few borrowers have one value, so that any summary is about those few."""
    known = ~np.isnan(values)
    some = values[known][:: max(len(values) // 1000, 1)]
    usual = np.quantile(some, 0.5, method="lower") if len(some) else 0
    return too_few_rows(design, known & (values != usual), fewest)


def joined(headcounts: Sequence[Headcount], in_order: int = 0) -> list[list[int]]:
    """The cells that hold anyone, in groups of which none is too small for any of the headcounts.

    The first `in_order` cells are a scale, such as grades, and a small one joins the smaller of its
    neighbours. Other small cells are pooled, and a pool that is still too small joins the smallest
    group. Withholding it would not do, as the total less the other groups would give it back.
    """
    whole = headcounts[0]

    def is_small(cells: list[int]) -> bool:
        return any(each.too_few_in(cells) for each in headcounts)

    def size(cells: list[int]) -> float:
        return sum(map(whole.size, cells))

    def best_host(small: list[int], hosts: list[list[int]]) -> list[int]:
        """The smallest that adds to the count which falls short."""
        short = next(each for each in headcounts if each.too_few_in(small))
        return min(hosts, key=lambda cells: (not any(map(short.size, cells)), size(cells)))

    filled = [cell for cell in range(len(whole.before) - 1) if whole.size(cell)]
    groups = [[cell] for cell in filled if cell < in_order]
    place = 0
    while place < len(groups) > 1:
        if is_small(groups[place]):
            neighbours = [groups[k] for k in (place - 1, place + 1) if 0 <= k < len(groups)]
            place = min(place, groups.index(best_host(groups[place], neighbours)))
            groups[place : place + 2] = [groups[place] + groups[place + 1]]
        else:
            place += 1
    groups += [[cell] for cell in filled if cell >= in_order]
    pool = [cell for group in groups if is_small(group) for cell in group]
    groups = [group for group in groups if group[0] not in pool]
    while groups and is_small(pool):
        groups.remove(host := best_host(pool, groups))
        pool += host
    return sorted([*groups, sorted(pool)] if pool else groups)
