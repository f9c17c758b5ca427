"""Chooses one cohort a year, so that no default counts in two outcome windows."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np

from reportgen.data.dates import months_in
from reportgen.data.strata import joined_name
from reportgen.evaluation.groups import Group
from reportgen.evaluation.periods import date_column, ranking_in, rankings_on, rows_in
from reportgen.evaluation.ranking import Ranking
from reportgen.results.figures import MISSING

IN_A_YEAR = {"d": 366, "m": 12, "y": 1}
REPEATING = 1.1  # cases to a borrower, above which a period holds several cohorts of one book


def yearly_cohorts(
    whole: Group, model: str, columns: list[list[str]]
) -> tuple[dict[str, Ranking], bool]:
    """Return the cohorts by name, and whether they are all that there are.

    Each column is a period, or several that were joined, and is dated by the largest.
    """
    by, window = date_column(whole), whole.config.target.window or "none"
    years = 1 if window == "none" else math.ceil(int(window[:-1]) / IN_A_YEAR[window[-1]])
    cases = whole.sample.design.cases

    def dated_by(names: list[str]) -> str:
        sizes = {name: cases[rows_in(whole, [name])].sum() for name in names}
        return whole.parts_of(by, max(names, key=sizes.__getitem__))[0]

    dated = {dated_by(names): names for names in columns}
    dated.pop(MISSING, None)
    chosen = [dated[period] for period in _years_apart(dated, years)]
    cohorts = {joined_name(names): ranking_in(whole, model, names) for names in chosen}
    are_all = len(chosen) == len(dated)
    if any(each.design.size > REPEATING * each.design.borrowers for each in cohorts.values()):
        cohorts, are_all = _one_month_of_each(whole, model, chosen, years), False
    fewest = whole.config.report.min_group
    return {
        name: each for name, each in cohorts.items() if each.design.borrowers >= fewest
    }, are_all


def _years_apart(periods: Iterable[str], years: int) -> list[str]:
    """Return the longest series of periods a multiple of `years` apart, or else the latest."""
    series = {name: (name[4:], int(name[:4]) % years) for name in sorted(periods)}
    lengths = Counter(series.values())
    best = max(reversed(series.values()), key=lengths.__getitem__, default=None)
    return [name for name, own in series.items() if own == best]


def _one_month_of_each(
    whole: Group, model: str, columns: list[list[str]], years: int
) -> dict[str, Ranking]:
    sample, rows = whole.sample, rows_in(whole, [name for names in columns for name in names])
    months = months_in(sample.source, date_column(whole), sample.rows[rows])
    is_dated, repeats = months >= 0, sample.source.repeats
    behind = None if repeats is None else repeats[sample.rows[rows[is_dated]]]
    sizes = np.bincount(months[is_dated], behind)
    usual = np.flatnonzero(sizes >= sample.min_group).tolist()
    named = {f"{month // 12:04}-{month % 12 + 1:02}": month for month in usual}
    chosen = _years_apart(named, years)
    return rankings_on(whole, model, {name: rows[months == named[name]] for name in chosen})
