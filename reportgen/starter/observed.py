"""Telling the observed default rate from a forecast. As a model, it would pass by construction."""

import numpy as np

from reportgen.starter.columns import Column
from reportgen.starter.outcome import Outcome
from reportgen.starter.supplied import RANKING, is_called_a_model
from reportgen.stats.types import Floats

_OBSERVED = "observed|actuals?|reali[sz]ed|empirical|odr|odf|(defaults?|bad) rates?"
_QUALIFIERS = "defaults?|bad|rates?|dr|frequency|average|avg|mean|annual|one|year|y|m|in|pct"
_FORECAST = r"pred\w*|expected|forecast\w*|estimated|fitted|modell?ed|implied"
_HINTS = f"{_OBSERVED}|obs|rates?|dr|freq|frequency|mean|average|avg"
_UNITS = (1, 100, 10_000)  # a fraction, per cent and basis points
MOST_DECIMALS = 12
USUAL_MISS = 0.25  # of a sound forecast, as a share of the rate
MOST_CHANCE = 0.1


def observed_rates(columns: list[Column], outcome: Outcome) -> dict[str, str]:
    """The columns that are the observed rate, each with why it is left out."""
    reasons = {}
    for column in columns:
        if holds_the_observed_rate(column, outcome):
            reasons[column.name] = "the observed default rate by its values, and so no forecast"
        elif _is_called_observed(column, outcome):
            reasons[column.name] = "the observed default rate by its name, and so no forecast"
    return reasons


def holds_the_observed_rate(column: Column, outcome: Outcome) -> bool:
    """Whether each of its values is the default rate of the cases that have that value."""
    if outcome.cases is None or column.numbers is None:
        return False
    # Among loans, a PD that was fitted to these very outcomes matches too, and it is a model.
    if not (outcome.is_grouped or column.is_called(_HINTS)):
        return False
    sizes = outcome.cases.sum(axis=1)
    known = ~np.isnan(column.numbers) & (sizes > 0)
    values, level = np.unique(column.numbers[known], return_inverse=True)
    rates = np.bincount(level, outcome.cases[known, 1]) / np.bincount(level, sizes[known])
    return len(values) > 1 and any(_are_rounded_from(values, unit * rates) for unit in _UNITS)


def _are_rounded_from(values: Floats, rates: Floats) -> bool:
    if np.allclose(values, rates):
        return True
    steps = np.ones(len(values))  # the place of each value's last digit
    for decimals in range(MOST_DECIMALS):
        steps[~np.isclose(values.round(decimals), values, rtol=1e-6, atol=0)] /= 10
    # A few round PDs, such as 1% and 4%, may well be what the rates round to.
    chance = np.prod(steps / np.maximum(steps, USUAL_MISS * rates))
    return bool(chance < MOST_CHANCE and np.isclose(values, rates, atol=steps / 2).all())


def _is_called_observed(column: Column, outcome: Outcome) -> bool:
    """An `actual_balance` is a feature, and an `actual_grade` from 1 to 7 is a grade."""
    if not column.cells.holds_numbers or column.is_called(_FORECAST):
        return False
    if column.holds_whole_numbers and column.is_called(RANKING):
        return False
    return column.is_called_only(_OBSERVED, _QUALIFIERS) or (
        column.is_called(_OBSERVED) and is_called_a_model(column, outcome)
    )
