"""Copies of a key, and copies of a row without its key."""

import math

import numpy as np

from reportgen.analyses.quality.profiles import Profile, profiles
from reportgen.analyses.quality.result import Copies
from reportgen.evaluation.groups import Group
from reportgen.evaluation.run import Run
from reportgen.stats.estimate import Undefined
from reportgen.stats.quality import coincidence, copies, mixed_in
from reportgen.stats.types import Floats, Ints

FIRST_COLUMNS = 4  # the most varied. They tell nearly all rows apart, so the rest are seldom read


def duplicate_keys(group: Group) -> int:
    """Return how many rows repeat an earlier row's ID and, if there is one, its date."""
    population, target = group.population, group.config.target
    if target.event or not population.sample.design.is_clustered:  # repeated snapshots are refused
        return 0
    if target.total:
        raise Undefined("reason.rows_are_groups")
    return population.backend.repeated_keys(population)


def copied_rows(run: Run) -> dict[str, Copies | str]:
    """Return each sample's copied rows, or the code of the reason that they cannot be counted.

    Without features, a row is little more than a score and an outcome, and many are alike.
    """
    config, found = run.config, dict[str, Copies | str]()
    weight = config.columns.weight
    is_counted = config.target.total or (weight and weight.kind == "frequency")
    for sample in run.data.samples if config.features else ():
        if is_counted:
            found[sample.name] = "reason.rows_are_groups"
        elif sample.source.is_aggregated:
            found[sample.name] = "reason.rows_in_engine"
        else:
            found[sample.name] = _copies(run.samples[sample.name], run.once(profiles)[sample.name])
    return found


def _copies(group: Group, profiled: dict[str, Profile]) -> Copies:
    whole, config = group.sample, group.config
    source, rows = whole.source, whole.population.rows
    in_use = [name for name in config.column_uses(whole.has_outcomes) if name in source.columns]
    compared = [name for name in in_use if name != config.columns.id]
    chances = {name: each.spread.coincidence for name, each in profiled.items() if each.spread}
    in_order = sorted(compared, key=lambda name: chances.get(name, 2))

    def values(column: str, among: Ints) -> Floats | Ints:
        cells = source.columns[column]
        if column not in profiled:
            return np.asarray(cells.take(among).content()[0])
        return (cells if profiled[column].is_numeric else cells.labels.codes)[among]

    first = min(FIRST_COLUMNS, len(chances))
    hashes, suspects = np.zeros(len(rows), np.uint64), rows
    mixed_in(hashes, (values(name, rows) for name in in_order[:first]))
    count, repeated = copies(hashes)
    if count < len(rows) / 10:
        is_suspect = np.isin(hashes, repeated) if count else np.zeros(len(rows), bool)
        hashes, suspects = hashes[is_suspect], rows[is_suspect]
    if count:
        mixed_in(hashes, (values(name, suspects) for name in in_order[first:]))
        count, repeated = copies(hashes)
    return Copies(
        dataset=whole.name,
        compared=compared,
        rows=count,
        repeated=len(repeated),
        by_chance=_pairs_by_chance(group, math.prod(chances.values()), count) if count else 0,
    )


def _pairs_by_chance(group: Group, of_features: float, count: int) -> float:
    """Return the equal pairs of rows to expect, given the chance that two have equal features.

    A score is mostly a function of the features, and tells no more rows apart. One that is more
    varied than they are together has other inputs, and then only rows that share it can be equal.
    """
    rows, subject = (
        group.population.sample.design.rows,
        next(iter(group.population.subjects.values())),
    )
    pairs = float(math.comb(rows, 2))
    if subject.scores.risk.ndim == 1:
        of_scores = coincidence(np.diff(subject.distribution.flagged))
        if 2 * of_scores < of_features < 0.5:
            pairs = max((of_scores * rows**2 - rows) / 2 - count, 0)
    return pairs * of_features
