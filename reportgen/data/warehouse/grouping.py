"""Work out from the config how finely the frequency table must group each column.

The coarser the keys, the fewer cells come back. A label needs every value, but a date may need only
its month, and a number only its side of each threshold that it is compared with.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import date, timedelta

from reportgen.config.conditions import Condition, Not, Range
from reportgen.config.fields import label_key
from reportgen.config.models import Grade, Probability
from reportgen.config.schema import Config
from reportgen.data.dates import parse_date
from reportgen.data.in_default import COARSE_VOTE, HIGH_VOTE, NEAR_CERTAIN
from reportgen.data.numbers import is_number
from reportgen.data.source import LARGEST


@dataclass
class GroupingNeeds:
    """The distinctions that the config draws among one column's values."""

    as_label: bool = False
    as_date: bool = False
    by_day: bool = False  # if not, the month of a date is enough
    cuts: set[float] = field(default_factory=set)  # the thresholds that a number is compared with
    summed: bool = False  # a weight or a count, whose total is needed for each cell
    averaged: bool = False  # an exposure, whose mean is to stand for each cell
    is_sampled: bool = False  # whether that mean is under sampling weights
    is_exact: bool = False  # a prediction or an outcome, every value of which is counted apart


def cuts_at(starts: Iterable[float] = (), ends: Iterable[float] = ()) -> set[float]:
    """Return the `>=` thresholds for ranges with these inclusive starts and ends.

    Two more, at either end of the usable numbers, put infinite values in buckets of their own.
    """
    return {-LARGEST, *starts, *(math.nextafter(end, math.inf) for end in (LARGEST, *ends))}


def filter_needs(config: Config, datasets: list[str]) -> dict[str, GroupingNeeds]:
    """Return what the datasets' filters and the target's labels need of each column."""
    needs: dict[str, GroupingNeeds] = defaultdict(GroupingNeeds)
    for name in datasets:
        for column, condition in config.datasets[name].where.items():
            _add_condition(needs[column], condition)
    if config.target.column:
        needs[config.target.column].as_label = True
    return needs


def all_needs(config: Config, datasets: list[str]) -> dict[str, GroupingNeeds]:
    """Return what the whole config needs of each column."""
    needs, columns = filter_needs(config, datasets), config.columns
    for weight in weights_of(config):
        needs[weight].cuts |= cuts_at([0], [0])
        needs[weight].summed = True
    if columns.exposure:
        needs[columns.exposure].cuts |= cuts_at([0])
    if columns.date:
        needs[columns.date.column].as_date = True
        if last_day := config.last_mature_day:
            needs[columns.date.column].by_day |= (last_day + timedelta(1)).day != 1
    _add_defaults(needs, config)
    for stratum in config.strata:
        if stratum.edges:
            needs[stratum.column].cuts |= cuts_at(stratum.edges)
        else:
            needs[stratum.column].as_label = needs[stratum.column].by_day = True
    for name in config.columns_of_counted_analyses():
        needs[name].as_label = needs[name].by_day = True
    if config.counts_every_value:
        _add_every_value(needs, config)
        return needs
    for model in config.models.values():
        need = needs[model.inputs[0]]
        if isinstance(model, Grade):
            need.as_label = need.by_day = True
        elif isinstance(model, Probability):
            top = 100 if model.unit == "percent" else 1
            # These tell a marker of default from the top of a model's own range.
            starts = [0, *(top * pd for pd in (COARSE_VOTE, HIGH_VOTE, NEAR_CERTAIN, 1))]
            need.cuts |= cuts_at(starts, [0, top])
        else:
            need.cuts |= cuts_at()
    return needs


def numeric_columns(config: Config, datasets: list[str]) -> list[str]:
    """Return the columns that nothing reads as labels or dates, so long as they hold numbers."""
    needs, columns = all_needs(config, datasets), config.columns
    labels = [name for name, need in needs.items() if need.as_label or need.as_date]
    others = set(map(label_key, [*labels, *columns.categorical, columns.id or ""]))
    return [name for name in (*needs, *config.features) if label_key(name) not in others]


def _add_every_value(needs: dict[str, GroupingNeeds], config: Config) -> None:
    target, columns = config.target, config.columns
    exact = [] if target.event else target.inputs
    exact += [name for model in config.models.values() for name in model.inputs]
    # A sum by borrower needs each row's own exposure.
    if columns.exposure and (columns.id or columns.exposure in weights_of(config)):
        exact.append(columns.exposure)
    elif columns.exposure:
        needs[columns.exposure].cuts |= cuts_at(ends=[0])
        needs[columns.exposure].averaged = True
        needs[columns.exposure].is_sampled = bool(
            columns.weight and columns.weight.kind == "sampling"
        )
    for name in exact:
        needs[name].as_label = needs[name].by_day = needs[name].is_exact = True


def calendar_needs(config: Config) -> dict[str, GroupingNeeds]:
    """Return what it takes to date each snapshot, and to tell whether it is in default."""
    needs: dict[str, GroupingNeeds] = defaultdict(GroupingNeeds)
    _add_defaults(needs, config)
    return needs


def _add_defaults(needs: dict[str, GroupingNeeds], config: Config) -> None:
    target, dates = config.target, config.columns.date
    for rule in (target.default_rule, *(target.event or ())):
        for column, condition in rule.items():
            _add_condition(needs[column], condition)
    if target.event and dates:
        needs[dates.column].as_date = needs[dates.column].by_day = True


def weights_of(config: Config) -> list[str]:
    """Return the columns that say how many cases a row stands for."""
    weight = config.columns.weight
    return config.target.inputs if config.target.total else [weight.column] if weight else []


def _add_condition(need: GroupingNeeds, condition: Condition) -> None:
    """Add to a column's needs the distinctions that this condition draws."""
    if isinstance(condition, Not):
        condition = condition.condition
    if isinstance(condition, Range):
        starts, ends = ([end] if end else [] for end in (condition.start, condition.end))
        if all(map(is_number, starts + ends)):
            need.cuts |= cuts_at(map(float, starts), map(float, ends))
        elif all(map(parse_date, starts + ends)):
            need.as_date = True
        else:
            need.as_label = True
    else:
        starts = ends = condition
        need.as_label = True
    first_days = [span and span.first for span in map(parse_date, starts)]
    last_days = [span and span.last for span in map(parse_date, ends)]
    days_after = [day and day + timedelta(1) for day in last_days if day != date.max]
    need.by_day |= not all(day and day.day == 1 for day in first_days + days_after)
