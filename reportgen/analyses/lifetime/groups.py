"""The grades and vintages, and the horizons at which a group's figures would reveal too few."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from reportgen.config.data import DateColumn
from reportgen.config.fields import label_key
from reportgen.config.schema import Config
from reportgen.data.dates import choose_unit, dates_in
from reportgen.data.source_column import Labels
from reportgen.data.strata import Partition, levels_of, partition, periods_of
from reportgen.errors import Key, quoted
from reportgen.evaluation.groups import Group, grade_column
from reportgen.evaluation.run import Run
from reportgen.outcomes.time_to_default.settings import headline, models_of
from reportgen.results.inputs import JoinedGroup
from reportgen.stats.disclosure import BorrowerCounts, cells_to_withhold

Place = tuple[str, str]  # a sample and a model


def columns(config: Config) -> dict[str, Key]:
    found: dict[str, Key] = {
        model.grade: ("models", name, "grade")
        for name, model in models_of(config).items()
        if model.grade
    }
    return found | ({column: ("columns", "opened")} if (column := _opened(config)) else {})


def _opened(config: Config) -> str | None:
    """Snapshots start at any age, so their vintages are left to the analysis of that name."""
    return None if config.target.event else config.columns.opened


def _as_a_stratum(config: Config, column: str) -> str | None:
    """Return the column's spelling among the strata and the date, if it is one of them."""
    taken = (each.column for each in (*config.strata, config.columns.date) if each)
    return next((each for each in taken if label_key(each) == label_key(column)), None)


def grades_by(config: Config, model: str) -> str | None:
    """Return the `by` of a model's figures by grade, if it has grades."""
    column = models_of(config)[model].grade
    return column and (_as_a_stratum(config, column) or grade_column(config))


def vintages_by(config: Config) -> str | None:
    if column := _opened(config):
        return _as_a_stratum(config, column) or column
    return config.columns.date.column if config.columns.date else None


def own_partitions(run: Run) -> dict[Place, dict[str, Partition]]:
    """Return the grades and vintages that are not already strata or periods, by their `by`."""
    return {
        (whole.sample.name, model): dict(_own_partitions(whole, model))
        for whole, model in run.models_with_outcomes()
    }


def _own_partitions(whole: Group, model: str) -> Iterator[tuple[str, Partition]]:
    sample, among = whole.sample, [each.scored for each in whole.scores.values()]
    if (by := grades_by(whole.config, model)) and by not in whole.strata:
        is_ordered = models_of(whole.config)[model].grades is not None
        yield by, partition(_grades(whole, model), sample, among, is_ordered)
    if (by := vintages_by(whole.config)) and by not in whole.strata:
        unit = choose_unit(DateColumn(column=by), dates_in(sample.source, by, sample.rows)[1])
        yield by, periods_of(sample, by, unit, among)


def _grades(whole: Group, model: str) -> Labels:
    sample, spec = whole.sample, models_of(whole.config)[model]
    assert spec.grade
    if not spec.grades:
        return levels_of(sample, spec.grade, ("models", model, "grade"))
    labels = sample.labels(spec.grade)
    places = labels.places_in(spec.grades)
    if (unknown := (places < 0) & (labels.codes >= 0)).any():
        problem = f"is none of the grades {quoted(spec.grades)}"
        remedy = "Add it to `grades`, or list it under `columns.missing`."
        sample.source.refuse(spec.grade, sample.rows[unknown], problem, remedy)
    return Labels(places, tuple(spec.grades))


def joins(run: Run) -> Iterator[JoinedGroup]:
    for (dataset, model), partitions in run.once(own_partitions).items():
        for by, each in partitions.items():
            for name, parts in each.parts.items():
                yield JoinedGroup(dataset=dataset, model=model, by=by, group=name, parts=parts)


def own_groups(run: Run, whole: Group, model: str) -> Iterator[Group]:
    for by, each in run.once(own_partitions).get((whole.sample.name, model), {}).items():
        for name, rows in zip(each.groups.levels, each.groups.members(), strict=True):
            scores = {model: whole.scores[model].take(rows)}
            yield replace(whole, sample=whole.sample.take(rows), scores=scores, by=by, name=name)


def revealing(run: Run) -> set[tuple[str, ...]]:
    """Return the sample, model, column, group and horizon of each set of figures to withhold.

    The step from one horizon to the next gives the outcomes of the loans that were followed past
    the first. If those are too few, the horizon further from the headline's is withheld. So it is
    in further groups, until the total less the other groups gives nothing away either.
    """
    found: set[tuple[str, ...]] = set()
    for whole, model in run.models_with_outcomes():
        sample, labels = whole.sample, list(models_of(run.config)[model].columns)
        partitions = whole.strata | run.once(own_partitions)[sample.name, model]
        columns = {by: each.groups for by, each in partitions.items()}
        columns[""] = Labels(np.zeros(sample.design.rows, np.int8), ("",))
        others = [label for label in labels if label != headline(run.config)]
        for label, start in zip(others, labels, strict=False):
            followed = (sample.outcome["time"] > float(start)) & whole.scores[model].scored
            for by, groups in columns.items():
                borrowers = BorrowerCounts.of_rows(
                    groups.codes, len(groups.levels), sample.design, sample.min_group, followed
                )
                hidden = (groups.levels[cell] for cell in cells_to_withhold(borrowers))
                found |= {(sample.name, model, by, name, label) for name in hidden}
    return found
