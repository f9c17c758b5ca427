"""Explaining why a production score differs from the one that a points table gives.

There is no test, as a right implementation matches on every row. The search is our own. A fault
that is put right makes the gaps more alike, even while other faults remain, so rounding and closed
sides are tried first, by that measure. The gaps that are left are shared out among the bins.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import Literal

import numpy as np

from reportgen.stats.backtest import binomial_p
from reportgen.stats.types import Bools, Floats, Ints

DIGITS = 6  # to which scores must agree. A sum of 32-bit floats has no more
MIN_CASES = 5  # of a bin, to say what points it is given
MOST = 0.8  # the share of the cases that a cause touches which must then match
MAX_PASSES, MAX_GAPS = 30, 50
Kind = Literal["rounds_each", "rounds_sum", "closed_side", "offset", "bin", "part_of_bin"]
STAGES: tuple[Kind, ...] = ("rounds_sum", "rounds_each")
ROUNDINGS: dict[str, Callable[[Floats], Floats]] = {
    "nearest": lambda x: np.trunc(x + np.copysign(0.5, x)),
    "even": np.rint,
    "down": np.trunc,
}


@dataclass(frozen=True)
class Cause:
    """One way in which production departs from the table."""

    kind: Kind
    characteristic: int = 0
    bin: int = 0
    gap: float = 0  # the points that it adds
    rounding: str = ""
    decimals: int = 0


@dataclass(frozen=True, eq=False)
class Replication:
    """A points table and a production score, on the rows that have both scores.

    >>> age, sides = np.array([10.0, 25, 40]), (np.array([0, 1, 2]), np.array([0, 0, 1]))
    >>> card = Replication(500, [age], sides[:1], sides[1:], np.array([510, 510, 525]), np.ones(3))
    >>> card.gaps().tolist(), [cause.kind for cause in card.causes()]
    ([0.0, -15.0, -15.0], ['closed_side'])
    """

    base: float
    points: Sequence[Floats]  # by characteristic, and then by bin
    bins: Sequence[Ints]  # by characteristic, and then by row
    other_bins: Sequence[Ints]  # the same, were the ranges closed on the other side
    production: Floats
    cases: Floats  # that each row stands for

    def gaps(self, causes: Sequence[Cause] = ()) -> Floats:
        """Return the production score less the table's, were it computed with these faults."""
        each = [cause for cause in causes if cause.kind == "rounds_each"]
        total = _rounded(np.full(len(self.cases), float(self.base)), each)
        for points, bins in zip(self.points, self._bins_under(causes), strict=True):
            total += _rounded(points, each)[bins]
        total = _rounded(total, [cause for cause in causes if cause.kind == "rounds_sum"])
        for cause in (cause for cause in causes if cause.gap):
            total += cause.gap * self.touched_by(cause, causes)
        return self._tidied(self.production - total)

    def causes(self) -> list[Cause]:
        """Return the faults that best explain the gaps. Each holds on most of its rows."""
        found: list[Cause] = []
        best = self._likeness(found)
        for options in self._readings():
            likeness, cause = max(((self._likeness([*found, c]), c) for c in options), key=_first)
            if likeness > best:
                best, found = likeness, [*found, cause]
        found += self._other_points(found)
        while found != (held := self._holding(found)):
            found = held
        return [*found, *self._part_of_a_bin(found)]

    def touched_by(self, cause: Cause, causes: Sequence[Cause]) -> Bools:
        k = cause.characteristic
        if cause.kind == "closed_side":
            return np.asarray(self.bins[k] != self.other_bins[k])
        if cause.kind in ("bin", "part_of_bin"):
            return np.asarray(self._bins_under(causes)[k] == cause.bin)
        return np.ones(len(self.cases), bool)

    def commonest(self, gaps: Floats, among: Bools | slice = slice(None)) -> tuple[Floats, Floats]:
        """Return the distinct gaps and the cases of each, the commonest first."""
        values = np.unique(gaps[among])
        sizes = np.bincount(np.searchsorted(values, gaps[among]), self.cases[among]).astype(float)
        order = np.lexsort((abs(values), -sizes))
        return values[order], sizes[order]

    @cached_property
    def _decimals(self) -> int:
        largest = abs(self.base) + sum(abs(points).max() for points in self.points)
        return min(max(DIGITS - 1 - math.floor(math.log10(largest or 1)), 2), 9)

    def _tidied(self, gaps: Floats) -> Floats:
        return gaps.round(self._decimals) + 0.0

    def _bins_under(self, causes: Sequence[Cause]) -> list[Ints]:
        turned = {cause.characteristic for cause in causes if cause.kind == "closed_side"}
        return [(self.other_bins if k in turned else self.bins)[k] for k in range(len(self.bins))]

    def _likeness(self, causes: list[Cause]) -> float:
        """Return the number of pairs of cases that have the same gap."""
        sizes = self.commonest(self.gaps(causes))[1]
        return float(sizes @ sizes)

    def _readings(self) -> Iterator[list[Cause]]:
        """Yield each set of alternatives, of which production may follow one."""
        given = np.concatenate([[self.base], *self.points])
        for decimals in range(3):
            is_round = self._tidied(self.production - self.production.round(decimals)) == 0
            if np.average(is_round, weights=self.cases) >= MOST:
                if (given != given.round(decimals)).any():
                    ways = product(STAGES, ROUNDINGS)
                    yield [Cause(kind, rounding=how, decimals=decimals) for kind, how in ways]
                break
        for k, (own, other) in enumerate(zip(self.bins, self.other_bins, strict=True)):
            if (own != other).any():
                yield [Cause("closed_side", k)]

    def _other_points(self, causes: list[Cause]) -> list[Cause]:
        """Return an offset and the bins' own gaps, by a polish like Tukey's, but of modes.

        Each pass takes the characteristic that gains the most matches when each of its bins is
        moved by its commonest gap.
        """
        gaps, bins = self.gaps(causes), self._bins_under(causes)
        offset = float(self.commonest(gaps)[0][0])
        gaps = self._tidied(gaps - offset)
        shifts: list[Floats] = [np.zeros(len(points)) for points in self.points]
        for _ in range(MAX_PASSES):
            if not gaps.any():
                break
            gain, k, modes = max(self._modes(gaps, bins), key=_first)
            if gain <= 0:
                break
            shifts[k], gaps = self._tidied(shifts[k] + modes), self._tidied(gaps - modes[bins[k]])
        sizes = (np.bincount(b, self.cases, len(s)) for b, s in zip(bins, shifts, strict=True))
        return self._fewest_changes(offset, shifts, [size >= MIN_CASES for size in sizes])

    def _modes(self, gaps: Floats, bins: list[Ints]) -> Iterator[tuple[float, int, Floats]]:
        """Yield, for each characteristic, the matches to gain and each bin's commonest gap."""
        common = self.commonest(gaps, gaps != 0)[0][:MAX_GAPS]
        values = np.sort(np.append(common, 0))
        zero, width = np.searchsorted(values, 0), len(values)
        column = np.searchsorted(values, gaps).clip(max=width - 1)
        cases = self.cases * (values[column] == gaps)
        for k, (points, place) in enumerate(zip(self.points, bins, strict=True)):
            cells = place.astype(int) * width + column
            table = np.bincount(cells, cases, len(points) * width).reshape(-1, width)
            gains = (table.max(axis=1) - table[:, zero]) * (table.max(axis=1) >= MIN_CASES)
            yield float(gains.sum()), k, np.where(gains > 0, values[table.argmax(axis=1)], 0)

    def _fewest_changes(
        self, offset: float, shifts: list[Floats], seen: list[Bools]
    ) -> list[Cause]:
        """Return the simplest account. Five more in each bin of a feature is an offset."""
        for shift, own in zip(shifts, seen, strict=True):
            values, counts = np.unique(shift[own], return_counts=True)
            usual = values[np.lexsort((abs(values), -counts))[0]] if own.any() else 0
            shift[own] = self._tidied(shift[own] - usual)
            offset = round(offset + float(usual), self._decimals)
        for shift, own in zip(shifts, seen, strict=True):
            with_offset = self._tidied(shift[own] + offset)
            before, after = np.count_nonzero(shift), np.count_nonzero(with_offset)
            # Several bins that differ suggest new points for the whole characteristic.
            if before and after <= (before + 1 if before > 1 else before):
                shift[own], offset = with_offset, 0
        moved = ((k, b) for k, shift in enumerate(shifts) for b in np.flatnonzero(shift).tolist())
        found = [Cause("bin", k, b, float(shifts[k][b])) for k, b in moved]
        return [Cause("offset", gap=offset), *found] if offset else found

    def _holding(self, causes: list[Cause]) -> list[Cause]:
        matched = self.cases * (self.gaps(causes) == 0)
        touched = ((cause, self.touched_by(cause, causes)) for cause in causes)
        return [c for c, rows in touched if matched @ rows >= MOST * (self.cases @ rows)]

    def _part_of_a_bin(self, causes: list[Cause]) -> list[Cause]:
        """Return the smallest bin that holds nearly all the gaps left, as a wrong edge leaves them.

        Its `gap` is 0, as it mends no row. It must hold far more of them than its size explains.
        """
        unmatched = self.cases * (self.gaps(causes) != 0)
        if (left := float(unmatched.sum())) < MIN_CASES:
            return []
        holders = []
        for k, place in enumerate(self._bins_under(causes)):
            held = np.bincount(place, unmatched)
            share = float(np.average(place == held.argmax(), weights=self.cases))
            if held.max() >= 0.95 * left and binomial_p(left, held.max(), share) < 1e-4:
                holders.append((share, Cause("part_of_bin", k, int(held.argmax()))))
        return [min(holders, key=_first)[1]] if holders else []


def _first(candidate: tuple[float, *tuple[object, ...]]) -> float:
    return candidate[0]


def _rounded(points: Floats, roundings: list[Cause]) -> Floats:
    for each in roundings:
        scale = 10.0**each.decimals
        points = ROUNDINGS[each.rounding]((points * scale).round(7)) / scale
    return points
