"""The features that are searched, and the conditions on them that define a segment."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from typing import Protocol

import numpy as np

from reportgen.stats.types import Bools, Floats, Ints

FEW_VALUES = 12  # a number with no more may be a code, so each value is also tried alone


class Numbers(Protocol):
    """A column that gives the numbers in some rows, and need not be held as an array."""

    def __getitem__(self, rows: Ints, /) -> Floats: ...


@dataclass(frozen=True, eq=False)
class Feature:
    """A column of numbers or of labels. Numbers that have gaps have labels for those too."""

    numbers: Numbers | None = None  # NaN where a row has none
    labels: Ints | None = None  # numbered from 0, and -1 where a row has none


@dataclass(frozen=True)
class Condition:
    """That a feature has one of some labels, or one of some values, or else lies in a range."""

    feature: int
    labels: tuple[int, ...] = ()
    values: tuple[float, ...] = ()
    over: float | None = None
    up_to: float | None = None

    def holds(self, features: Sequence[Feature], rows: Ints) -> Bools:
        feature = features[self.feature]
        column = feature.labels if self.labels else feature.numbers
        assert column is not None
        own = column[rows]
        if listed := self.labels or self.values:
            return np.asarray(np.logical_or.reduce([own == each for each in listed]))
        inside = np.ones(len(rows), bool) if self.over is None else own > self.over
        return inside if self.up_to is None else inside & (own <= self.up_to)

    def levels(self) -> list["Condition"]:
        """Return a condition for each label or value that this one names."""
        by_label = [Condition(self.feature, labels=(each,)) for each in self.labels]
        return by_label + [Condition(self.feature, values=(each,)) for each in self.values]


Rule = tuple[Condition, ...]


def meets(rule: Rule, features: Sequence[Feature], rows: Ints) -> Bools:
    return np.asarray(np.logical_and.reduce([each.holds(features, rows) for each in rule]))


@dataclass(frozen=True, eq=False)
class Bins:
    """A feature's bins: its ranges, then its labels, and last one for the rows that have neither.

    A condition is a row of 0s and 1s over the bins, so that a product of matrices totals them all.
    """

    cuts: Floats  # each range includes its upper cut
    values: Floats  # the value in each range, if there are few
    labels: Ints

    @classmethod
    def of(cls, numbers: Floats, shares: Floats, labels: Ints) -> "Bins":
        """Return bins for these labels, and for numbers that are cut near these quantiles."""
        ascending = np.sort(numbers[abs(numbers) < 1e100])
        distinct = ascending[np.diff(ascending, prepend=-np.inf) > 0]
        if len(distinct) <= FEW_VALUES:
            return cls(roundest(distinct[:-1], distinct[1:]), distinct, labels)
        leeway = np.gradient(shares) / 4
        low, high = (
            ascending[(at * len(ascending)).astype(int)]
            for at in (shares - leeway, shares + leeway)
        )
        beyond = distinct[np.searchsorted(distinct, high, "right").clip(max=len(distinct) - 1)]
        return cls(
            np.unique(roundest(low[low < beyond], beyond[low < beyond])), np.empty(0), labels
        )

    @property
    def ranges(self) -> int:
        return len(self.cuts) + 1

    @property
    def count(self) -> int:
        return self.ranges + len(self.labels) + 1

    def place(self, feature: Feature, rows: Ints) -> Ints:
        """Return each row's bin."""
        place = np.full(len(rows), self.count - 1, np.uint8)
        if feature.numbers is not None:
            numbers = feature.numbers[rows]
            place[~np.isnan(numbers)] = 0
            for cut in self.cuts:  # for so few cuts, this is quicker than a search
                place += numbers > cut
        if feature.labels is not None:
            labels = feature.labels[rows]
            for index, label in enumerate(self.labels, self.ranges):
                place[labels == label] = index
        return place.astype(np.int32)

    @property
    def shape(self) -> tuple[int, int, int]:
        """Features whose bins have the same shape have the same conditions."""
        return self.ranges, len(self.values), len(self.labels)

    @property
    def simple(self) -> Floats:
        """The conditions that may be paired: one side of a cut, one value or one label."""
        return _conditions(*self.shape)[0]

    @property
    def compound(self) -> Floats:
        """The conditions that count as two: a band between cuts, two values or two labels."""
        return _conditions(*self.shape)[1]

    def condition(self, feature: int, members: Floats) -> Condition:
        """Return the condition that holds in the bins which are marked 1."""
        held = np.flatnonzero(members)
        first, last = held[0], held[-1]
        if first >= self.ranges:
            return Condition(feature, labels=tuple(self.labels[held - self.ranges].tolist()))
        if len(self.values) and len(held) <= 2:
            return Condition(feature, values=tuple(self.values[held].tolist()))
        ends = [None, *self.cuts.tolist(), None]
        return Condition(feature, over=ends[first], up_to=ends[last + 1])


@cache
def _conditions(ranges: int, values: int, labels: int) -> tuple[Floats, Floats]:
    one = np.eye(ranges + labels + 1)
    up_to = np.cumsum(one[:ranges], axis=0)
    below, each_value, each_label = up_to[:-1], one[:values], one[ranges:-1]

    def twos(rows: Floats, sign: int) -> Floats:
        first, second = np.triu_indices(len(rows), 1)
        return np.asarray(rows[second] + sign * rows[first])

    simple = np.vstack([below, up_to[-1] - below, each_value[1:-1], each_label])
    return simple, np.vstack([twos(below, -1), twos(each_value, 1), twos(each_label, 1)])


def roundest(low: Floats, high: Floats) -> Floats:
    """Return the roundest number from each `low` to under its `high`.

    A cut that is chosen in this way is easy to read, and does not quote a borrower's own value.

    >>> roundest(np.array([23417.38, -0.93, 3]), np.array([26102.5, -0.81, 4])).tolist()
    [25000.0, -0.9, 3.0]
    """
    size = np.maximum(np.maximum(abs(low), abs(high)), 1e-200)
    steps = (
        10 ** np.ceil(np.log10(size))[:, None] * np.outer(0.1 ** np.arange(11), [1, 0.5]).ravel()
    )
    multiples = np.ceil(low[:, None] / steps - 1e-9)
    fits = multiples < high[:, None] / steps - 1e-9
    fits[:, -1] = True
    chosen = (multiples * steps)[np.arange(len(low)), fits.argmax(axis=1)]
    return np.array([float(f"{each:z.12g}") for each in chosen.tolist()])
