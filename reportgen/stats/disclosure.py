"""Disclosure control: keeping every published group to a minimum number of borrowers.

The minimum, `fewest`, is the config's `report.min_group`. These rules are our own.
"""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.stats.design import Design, RowsInOrder
from reportgen.stats.tally import Tally
from reportgen.stats.types import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class BorrowerCounts:
    """Counts of borrowers in a series of cells, such as a tally's entries or a table's bins."""

    fewest: int
    before: Floats | Ints  # cumulative cases, from 0 to the total. With `rows`, it counts rows
    rows: RowsInOrder | None = None  # if borrowers repeat

    @classmethod
    def of_rows(
        cls, cell: Ints, cells: int, design: Design, fewest: int, among: Bools | None = None
    ) -> "BorrowerCounts":
        chosen = slice(None) if among is None or among.all() else among
        if design.is_clustered:
            rows = design.in_order(cell, cells, chosen)
            return cls(fewest, rows.before, rows)
        counts = None if design.counts is None else design.counts[chosen]
        sizes = np.bincount(cell[chosen], counts, cells)
        return cls(fewest, np.cumulative_sum(sizes, include_initial=True))

    @classmethod
    def of_tally(cls, tally: Tally, fewest: int) -> "BorrowerCounts":
        if (rows := tally.dependent_rows) is None:
            return cls(fewest, tally.flagged)
        return cls.of_rows(rows.entry, len(tally.scores), rows.design, fewest)

    def part(self, start: int, stop: int) -> "BorrowerCounts":
        """Return the counts of a range of cells, such as one row of a table."""
        return BorrowerCounts(self.fewest, self.before[start : stop + 1], self.rows)

    def size(self, cell: int) -> float:
        return float(self.before[cell + 1] - self.before[cell])

    def too_few(self, runs: Iterable[tuple[int, int]]) -> bool:
        """Return whether these ranges of cells together hold from 1 to `fewest` − 1 borrowers."""
        ends = [(self.before[start], self.before[stop]) for start, stop in runs]
        size = sum(stop - start for start, stop in ends)
        if self.rows is None or not size:
            return bool(0 < size < self.fewest)
        return not self.rows.has_borrowers(self.fewest, [(int(a), int(b)) for a, b in ends])

    def too_few_in(self, cells: Iterable[int]) -> bool:
        return self.too_few((cell, cell + 1) for cell in cells)


class SafeCuts:
    """A growing set of cuts that are safe to publish: any two have enough borrowers between them.

    If every table is cut only at these, none reveals a small group, even when one table is
    subtracted from another. Cuts are accepted in the order offered, so offer important ones first.
    """

    def __init__(self, *borrowers: BorrowerCounts) -> None:
        self._borrower_counts = borrowers
        self._cuts = [0, len(borrowers[0].before) - 1]
        self._hidden: set[int] = set()

    def admits(self, cut: int) -> bool:
        """Add the cut if it is far enough from the others, and return whether it may be shown."""
        if not self.would_admit(cut):
            return False
        if self._cuts[place := bisect_left(self._cuts, cut)] != cut:
            self._cuts.insert(place, cut)
        return True

    def would_admit(self, cut: int) -> bool:
        """Return whether the cut may be shown, without adding it."""
        place = bisect_left(self._cuts, cut)
        if self._cuts[place] == cut:
            return cut not in self._hidden
        sides = (self._cuts[place - 1], cut), (cut, self._cuts[place])
        return not any(each.too_few([side]) for each in self._borrower_counts for side in sides)

    def admitted(self, cuts: Ints) -> Bools:
        """Offer each of these cuts in turn, and return which of them may be shown."""
        self._expect(cuts)
        return np.array([self.admits(cut) for cut in cuts.tolist()], bool)

    def nearest(self, cut: int) -> int:
        """Offer the cut, and return it if accepted. Otherwise return the nearest accepted cut."""
        if self.admits(cut):
            return cut
        shown = [each for each in self._cuts if each not in self._hidden]
        place, before = bisect_left(shown, cut), self._borrower_counts[0].before
        return min(shown[place - 1 : place + 1], key=lambda c: abs(before[c] - before[cut]))

    def moved(self, cuts: Ints) -> Ints:
        """Return these cuts, each moved to the nearest safe one, sorted and without duplicates."""
        self._expect(cuts)
        return np.unique([self.nearest(cut) for cut in cuts.tolist()])

    def add_regardless(self, cuts: Iterable[int]) -> None:
        """Add cuts that must be published however close they are. Later cuts avoid them."""
        self._cuts = sorted({*self._cuts, *cuts})

    def keep_clear_of(self, cuts: Iterable[int]) -> None:
        """Add cuts that are published elsewhere, so that later cuts keep their distance from them.

        One that is too near an accepted cut is never returned as safe to show.
        """
        for cut in cuts:
            if not self.admits(cut):
                self.add_regardless([cut])
                self._hidden.add(cut)

    def _expect(self, cuts: Ints) -> None:
        for each in self._borrower_counts:
            if each.rows:
                ends = each.before[np.append(cuts, self._cuts).astype(int)]
                each.rows.expect_runs(each.fewest, ends.astype(int))


def too_few_rows(design: Design, chosen: Bools, fewest: int) -> bool:
    """Return whether the chosen rows hold from 1 to `fewest` − 1 borrowers."""
    if design.take(np.flatnonzero(chosen[: 1000 * fewest])).has_borrowers(fewest):
        return False  # the first rows are enough, which saves a pass over a large sample
    part = design.take(chosen)
    return part.size > 0 and not part.has_borrowers(fewest)


def few_stand_out(design: Design, values: Floats, fewest: int) -> bool:
    """Return whether all but a few borrowers share one value, so a summary would expose the few."""
    known = ~np.isnan(values)
    some = (values if known.all() else values[known])[:: max(len(values) // 1000, 1)]
    usual = np.quantile(some, 0.5, method="lower") if len(some) else 0
    return too_few_rows(design, known & (values != usual), fewest)


def cells_to_withhold(
    borrowers: BorrowerCounts, last: int = -1, blank: Iterable[int] = ()
) -> set[int]:
    """Return the cells to leave blank where their total is published.

    They are the small ones, and as many more as it takes for the blanks together to hold enough
    borrowers. The smallest are given up first, and the cell `last` only if no other is left.
    Any that are `blank` already count towards that.
    """
    filled = [cell for cell in range(len(borrowers.before) - 1) if borrowers.size(cell)]
    hidden = {cell for cell in filled if borrowers.too_few_in([cell])}.union(blank)
    for cell in sorted(filled, key=lambda cell: (cell == last, borrowers.size(cell))):
        if not borrowers.too_few_in(hidden):
            break
        hidden.add(cell)
    return hidden


def merge_small_groups(borrowers: Sequence[BorrowerCounts], in_order: int = 0) -> list[list[int]]:
    """Return the non-empty cells, merged into groups that are large enough in each of the counts.

    The first `in_order` cells form a scale, such as grades, and a small one is merged with the
    smaller of its neighbours. Other small cells are pooled, and a pool that is still too small is
    merged with the smallest group. Hiding the pool would not protect it, because subtracting the
    other groups from the total would reveal it.
    """
    whole = borrowers[0]

    def is_small(cells: list[int]) -> bool:
        return any(each.too_few_in(cells) for each in borrowers)

    def size(cells: list[int]) -> float:
        return sum(map(whole.size, cells))

    def best_partner(small: list[int], candidates: list[list[int]]) -> list[int]:
        """Return the smallest candidate, preferring those that add to the count that is too low."""
        lacking = next(each for each in borrowers if each.too_few_in(small))
        return min(candidates, key=lambda cells: (not any(map(lacking.size, cells)), size(cells)))

    filled = [cell for cell in range(len(whole.before) - 1) if whole.size(cell)]
    groups = [[cell] for cell in filled if cell < in_order]
    place = 0
    while place < len(groups) > 1:
        if is_small(groups[place]):
            neighbours = [groups[k] for k in (place - 1, place + 1) if 0 <= k < len(groups)]
            place = min(place, groups.index(best_partner(groups[place], neighbours)))
            groups[place : place + 2] = [groups[place] + groups[place + 1]]
        else:
            place += 1
    groups += [[cell] for cell in filled if cell >= in_order]
    pool = [cell for group in groups if is_small(group) for cell in group]
    groups = [group for group in groups if group[0] not in pool]
    while groups and is_small(pool):
        groups.remove(partner := best_partner(pool, groups))
        pool += partner
    return sorted([*groups, sorted(pool)] if pool else groups)
