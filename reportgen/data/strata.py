"""Group a sample's rows by a column's levels, by bins of a number, or by period."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from reportgen.config.data import Period, Stratum
from reportgen.data.dates import dates_in, period_name
from reportgen.data.identifiers import labels_identify, numbers_identify
from reportgen.data.numbers import is_number
from reportgen.data.sample import Sample
from reportgen.data.source_column import Labels
from reportgen.errors import InputError, Key
from reportgen.results.figures import MISSING, message
from reportgen.stats.disclosure import BorrowerCounts, merge_small_groups
from reportgen.stats.types import Bools

MAX_STRATA = 500
SMALL = "(small groups)"


@dataclass(frozen=True)
class Partition:
    """A division of the rows into groups, none of which has fewer than `min_group` borrowers."""

    groups: Labels
    parts: dict[str, list[str]]  # for each merged group, the levels in it, largest first


def strata_of(sample: Sample, stratum: Stratum, key: Key, among: Sequence[Bools] = ()) -> Partition:
    """Partition a sample by one stratum's column.

    Each mask in `among` picks rows on which figures will be computed, such as those that a model
    scores. A group must be large enough among those rows too.
    """
    if stratum.edges:
        return partition(_bins(sample, stratum), sample, among, ordered=True)
    return partition(levels_of(sample, stratum.column, key), sample, among)


def periods_of(sample: Sample, column: str, unit: Period, among: Sequence[Bools]) -> Partition:
    labels, spans = dates_in(sample.source, column, sample.rows)
    names = [period_name(span.first, unit) for span in spans]
    place = {name: index for index, name in enumerate(sorted(set(names)))}
    if len(place) > MAX_STRATA:
        message = f"there are over {MAX_STRATA} {unit}s. Choose a longer period with `by`."
        raise InputError(message, ("columns", "date"))
    periods = Labels(labels.lookup([place[name] for name in names], -1), tuple(place))
    return partition(periods, sample, among, ordered=True)


def partition(
    labels: Labels, sample: Sample, among: Sequence[Bools] = (), ordered: bool = False
) -> Partition:
    """Make a group of each level and one of the missing values, and merge the small groups.

    `ordered` levels, such as bins and periods, merge with their neighbours and keep their names.
    Other small levels lose their names, which could identify a borrower.
    """
    missing = MISSING
    while missing in map(str.casefold, labels.levels):
        missing = f"({missing})"
    names, level_count = [*labels.levels, missing], len(labels.levels)
    level = np.where(labels.codes < 0, level_count, labels.codes)
    borrowers = [
        BorrowerCounts.of_rows(level, len(names), sample.design, sample.min_group, each)
        for each in (None, *(each for each in among if not each.all()))
    ]
    for k in range(0 if ordered else level_count):
        names[k] = SMALL if borrowers[0].too_few_in([k]) else names[k]
    groups = merge_small_groups(borrowers, level_count if ordered else 0)
    group_of_level, titles, parts = np.zeros(len(names), np.int32), [], {}
    for index, members in enumerate(groups):
        group_of_level[members] = index
        titles.append(joined_name([names[k] for k in members]))
        if len(members) > 1:
            largest_first = sorted(members, key=lambda k: -borrowers[0].size(k))
            parts[titles[-1]] = list(dict.fromkeys(names[k] for k in largest_first))
    return Partition(Labels(group_of_level[level], tuple(titles)), parts)


def joined_name(names: Sequence[str]) -> str:
    """Name a merged group: "A + B", or "A + … + F" for more than three levels."""
    distinct = sorted(dict.fromkeys(names), key=lambda name: name == SMALL)
    return " + ".join(distinct if len(distinct) <= 3 else [distinct[0], "…", distinct[-1]])


def levels_of(sample: Sample, column: str, key: Key, most: int = MAX_STRATA) -> Labels:
    """Return a column's labels in reading order. Refuse a column that would identify borrowers."""
    return in_reading_order(few_labels(sample, column, key, most))


def in_reading_order(labels: Labels) -> Labels:
    numbered = all(map(is_number, labels.levels))
    in_order = sorted(labels.levels, key=float if numbered else _natural_sort_key)
    return Labels(labels.places_in(in_order), tuple(in_order))


def _natural_sort_key(label: str) -> list[str]:
    """Return a sort key that puts branch 2 before branch 10."""
    return [part.zfill(40) if part.isdigit() else part for part in re.split(r"(\d+)", label)]


def few_labels(sample: Sample, column: str, key: Key, most: int) -> Labels:
    """Return a column's labels. Refuse a column that has too many, or that identifies borrowers."""
    labels = sample.labels(column).present()
    count, cases = len(labels.levels), sample.design.size
    if count > most or (count > 10 and count > cases / 3):
        found, size = f"{count:,}", f"{cases:,.0f}"
        raise InputError(
            f"column '{column}' of {sample.source.name} has {found} different labels among "
            f"{size} cases, so it looks like an ID or a measurement. The limit is {most}, "
            "with three cases a label. Group its values, or for a stratum give `edges`.",
            key,
            message("reason.sparse_labels", column=column, labels=found, size=size, most=str(most)),
            [column],
        )
    refuse_identifiers(sample, column, key, labels.levels)
    return labels


def refuse_identifiers(
    sample: Sample, column: str, key: Key, labels: Sequence[str] | None = None
) -> None:
    """Refuse a column of names or IDs. Pass no `labels` for a column of numbers."""
    if labels is None:
        found = numbers_identify(column, sample.source.columns[column])
    else:
        found = labels_identify(column, labels)
    if found and sample.min_group > 1:
        raise InputError(
            f"column '{column}' of {sample.source.name} looks like borrowers' names or an ID, "
            "which no report may show. Remove it here, and name it as `columns.id`. If it holds "
            "segments, call it by what they are, such as branch or sector.",
            key,
            message("reason.looks_like_ids", column=column),
            [column],
        )


def _bins(sample: Sample, stratum: Stratum) -> Labels:
    edges = stratum.edges or []
    values = sample.numbers(stratum.column)
    codes = np.where(np.isnan(values), -1, np.searchsorted(edges, values, side="right"))
    return Labels(codes, tuple(band_names(edges)))


def band_names(edges: Sequence[float], in_percent: bool = False) -> list[str]:
    shown = [f"{edge:.0%}" if in_percent else f"{edge:,.15g}" for edge in edges]
    between = (f"{low} to under {high}" for low, high in pairwise(shown))
    return [f"under {shown[0]}", *between, f"{shown[-1]} and over"]
