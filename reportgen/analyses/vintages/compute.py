"""Sorting accounts into vintages, and finding the age at which each first defaults."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.config.data import Period
from reportgen.config.schema import Config
from reportgen.data.dates import month_name, readable_months
from reportgen.data.watched import watched_in
from reportgen.errors import InputError
from reportgen.evaluation.run import Run
from reportgen.stats.deterioration import effective_sizes, share, share_with_interval
from reportgen.stats.disclosure import BorrowerCounts, SafeCuts
from reportgen.stats.estimate import Estimate
from reportgen.stats.types import Floats, Ints

MONTHS_IN: dict[Period, int] = {"month": 1, "quarter": 3, "year": 12}
MAX_VINTAGES = 16  # before months give way to quarters, and quarters to years
LATEST_FIRST_SIGHT = 3  # months after opening. An account seen no sooner may have defaulted unseen


@dataclass(frozen=True, eq=False)
class Vintage:
    """The accounts that were opened in one period."""

    name: str
    ages: list[int]  # that its youngest account has reached
    default_age: Ints  # each account's at its first default, or -1
    weight: Floats
    amounts: tuple[Floats, Floats] | None  # each account's first balance, and that at default
    fewest: int

    @cached_property
    def size(self) -> float:
        return float(effective_sizes(np.zeros(len(self.weight), int), self.weight, 1)[0])

    @cached_property
    def total(self) -> float:
        return float(self.weight.sum())

    def rate(self, age: int) -> Estimate:
        return share_with_interval(self._defaulted[age], self.total, self.size)

    def rate_by_amount(self, age: int) -> float:
        lent, defaulted = self._by_amount
        return share(defaulted[age], lent)

    @cached_property
    def ages_with_amounts(self) -> set[int]:
        """Ages between any two of which `fewest` accounts default, or none. Round ones lead."""
        assert self.amounts
        # The last cell stands for the rest of the curve, whose total is never published.
        sizes = np.append(self._cumulative(np.sign(self.amounts[1])), np.inf)
        cuts = SafeCuts(BorrowerCounts(self.fewest, np.insert(sizes, 0, 0)))
        in_turn = sorted(self.ages, key=lambda age: (age % 12 > 0, age % 6 > 0, age % 3 > 0))
        return {age for age in in_turn if cuts.admits(age + 1)}

    @cached_property
    def _defaulted(self) -> Floats:
        return self._cumulative(self.weight)

    @cached_property
    def _by_amount(self) -> tuple[float, Floats]:
        assert self.amounts
        first, at_default = self.amounts
        return float(self.weight @ first), self._cumulative(self.weight * at_default)

    def _cumulative(self, values: Floats) -> Floats:
        """Return the sum of the values of the accounts that have defaulted by each age."""
        defaulted, length = self.default_age >= 0, max(self.ages, default=0) + 1
        by_age = np.bincount(self.default_age[defaulted], values[defaulted], length)
        return np.cumsum(by_age[:length], dtype=float)


@dataclass(frozen=True)
class Book:
    datasets: list[str]
    unit: Period
    vintages: list[Vintage]  # the earliest first
    left_out: dict[str, int]


def opened_column(config: Config) -> str:
    assert config.columns.opened
    return config.columns.opened


def problems(config: Config, _: object) -> Iterator[InputError]:
    if config.columns.opened and not config.target.dates_defaults:
        yield InputError(
            "vintage curves need the date of each default. Give snapshots and `target.event`, or "
            "remove this.",
            ("columns", "opened"),
        )


def book_of(run: Run) -> Book:
    watched, fewest = watched_in(run.data, run.config), run.config.report.min_group
    snapshots, history = watched.snapshots, watched.history
    # An account is chosen by its first snapshot. To choose by a later one would favour survivors.
    first = history[np.diff(snapshots.account[history], prepend=-1) != 0]
    first = first[watched.is_picked[first]]
    opened = readable_months(watched.source, opened_column(run.config), first)
    start, end = watched.dates.min(initial=snapshots.last_month), int(watched.dates.max(initial=0))
    age = snapshots.month[first] - opened
    reasons = {
        "undated": (opened < 0) | (age < 0),
        "before": opened <= start - snapshots.step,
        "late": age > max(snapshots.step, LATEST_FIRST_SIGHT),
    }
    kept, left_out = np.ones(len(first), bool), {}
    for reason, which in reasons.items():
        left_out[reason] = int((kept & which).sum())
        kept &= ~which
    first, opened = first[kept], opened[kept]

    default = np.where(snapshots.in_default[first], first, snapshots.next_default[first])
    has_defaulted = (default >= 0) & (snapshots.month[default] <= end)
    default_age = np.where(has_defaulted, snapshots.month[default] - opened, -1)
    weight = watched.weights(first)
    amounts = _amounts(
        watched.balances(first), watched.balances(np.where(has_defaulted, default, first))
    )

    unit, vintages = _unit(opened, snapshots.step), []
    period = opened // MONTHS_IN[unit]
    left_out["small"] = 0
    for each in np.unique(period).tolist():
        own = np.flatnonzero(period == each)
        if len(own) < fewest:
            left_out["small"] += len(own)
            continue
        oldest_age = end - int(opened[own].max())
        vintages.append(
            Vintage(
                name=month_name(each * MONTHS_IN[unit], unit),
                ages=list(range(snapshots.step, oldest_age + 1, snapshots.step)),
                default_age=default_age[own],
                weight=weight[own],
                amounts=(amounts[0][own], amounts[1][own]) if amounts else None,
                fewest=fewest,
            )
        )
    return Book(watched.datasets, unit, vintages, {k: n for k, n in left_out.items() if n})


def _amounts(first: Floats | None, at_default: Floats | None) -> tuple[Floats, Floats] | None:
    """An account with no first balance is left out. One with none at default has its first."""
    if first is None or at_default is None:
        return None
    at_default = np.where(np.isnan(at_default) | np.isnan(first), first, at_default)
    return np.nan_to_num(first), np.nan_to_num(at_default)


def _unit(opened: Ints, step: int) -> Period:
    """Return the shortest period that the snapshots allow and a chart can show."""
    months = np.unique(opened)
    fitting = (
        unit
        for unit, length in MONTHS_IN.items()
        if length >= step and len(np.unique(months // length)) <= MAX_VINTAGES
    )
    return next(fitting, "year")
