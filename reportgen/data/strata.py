"""Grouping a sample's rows by a column's levels, by bins of a number, or by period."""

import re
from itertools import pairwise

import numpy as np

from reportgen.config.data import Period, Stratum
from reportgen.data.cells import Labels
from reportgen.data.dates import dates_in, period_name
from reportgen.data.numbers import is_number
from reportgen.data.sample import Sample
from reportgen.errors import InputError, Key

MOST_STRATA = 500
MISSING, SMALL = "missing", "(small groups)"


def strata_of(sample: Sample, stratum: Stratum, key: Key, fewest: int) -> Labels:
    if stratum.edges:
        return _with_missing(_bins(sample, stratum))
    return _with_missing(pooled(levels_of(sample, stratum.column, key), sample, fewest))


def pooled(labels: Labels, sample: Sample, fewest: int) -> Labels:
    """Tiny levels as one, under no name of their own.

    Withholding their figures is not enough, as a total less the other levels would give them back.
    """
    span, weights = len(labels.levels) + 1, sample.design.cases
    codes = labels.codes + 1
    if sample.design.cluster is not None:  # a borrower counts once, however many rows
        codes = np.unique(sample.design.cluster * span + codes) % span
        weights = np.ones(len(codes))
    sizes = np.bincount(codes, weights, span)[1:]
    kept = [level for level, size in zip(labels.levels, sizes, strict=True) if size >= fewest]
    if len(kept) == len(labels.levels):
        return labels
    places = labels.places_in(kept)
    return Labels(np.where((places < 0) & (labels.codes >= 0), len(kept), places), (*kept, SMALL))


def periods_of(sample: Sample, column: str, unit: Period) -> Labels:
    labels, spans = dates_in(sample.source, column, sample.rows)
    names = [period_name(span.first, unit) for span in spans]
    place = {name: index for index, name in enumerate(sorted(set(names)))}
    if len(place) > MOST_STRATA:
        message = f"there are over {MOST_STRATA} {unit}s. Choose a longer period with `by`."
        raise InputError(message, ("columns", "date"))
    return _with_missing(Labels(labels.lookup([place[n] for n in names], -1), tuple(place)))


def _with_missing(groups: Labels) -> Labels:
    """Every row is in exactly one group: those with no value make one of their own."""
    name = MISSING
    while name in map(str.casefold, groups.levels):
        name = f"({name})"
    codes = np.where(groups.codes < 0, len(groups.levels), groups.codes)
    return Labels(codes, (*groups.levels, name)).present()


def levels_of(sample: Sample, column: str, key: Key, most: int = MOST_STRATA) -> Labels:
    """A column's levels in reading order, unless they would list the people in the data."""
    return in_reading_order(few_labels(sample, column, key, most))


def in_reading_order(labels: Labels) -> Labels:
    numbered = all(map(is_number, labels.levels))
    in_order = (
        sorted(labels.levels, key=float) if numbered else sorted(labels.levels, key=_naturally)
    )
    return Labels(labels.places_in(in_order), tuple(in_order))


def _naturally(label: str) -> list[str]:
    """So that branch 2 comes before branch 10."""
    return [part.zfill(40) if part.isdigit() else part for part in re.split(r"(\d+)", label)]


def few_labels(sample: Sample, column: str, key: Key, most: int) -> Labels:
    labels = sample.labels(column).present()
    count, cases = len(labels.levels), sample.design.size
    if count > most or (count > 10 and count > cases / 3):
        raise InputError(
            f"column '{column}' of {sample.source.name} has {count:,} different labels among "
            f"{cases:,.0f} cases, so it looks like an ID or a measurement. The limit is {most}, "
            "with three cases a label. Group its values, or for a stratum give `edges`.",
            key,
        )
    return labels


def _bins(sample: Sample, stratum: Stratum) -> Labels:
    edges = stratum.edges or []
    values = sample.numbers(stratum.column)
    shown = [f"{edge:,.15g}" for edge in edges]
    between = (f"{low} to under {high}" for low, high in pairwise(shown))
    codes = np.where(np.isnan(values), -1, np.searchsorted(edges, values, side="right"))
    return Labels(codes, (f"under {shown[0]}", *between, f"{shown[-1]} and over"))
