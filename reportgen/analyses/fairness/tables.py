"""The tables of the section on fairness."""

from collections.abc import Iterator
from typing import Any

from reportgen.analyses.fairness.reading import (
    COEFFICIENT,
    OPPORTUNITY,
    RATIO,
    SMD,
    Column,
)
from reportgen.analyses.fairness.result import Alternatives
from reportgen.document import plots
from reportgen.document.blocks import Cell, Number, Table, number
from reportgen.document.cutoff_names import threshold_name
from reportgen.results.figures import Measure


def of_approvals(column: Column) -> Table:
    view, notes = column.view, []
    if column.cutoff:
        notes.append(view.say("fairness.table.cutoff", cutoff=threshold_name(column.cutoff)))
    notes.append(view.say("fairness.table.score_gap"))
    title = view.say("fairness.table.approvals", column=column.name)
    keys = ["approval_rate", RATIO, OPPORTUNITY, SMD, "positive_rate"]
    return _by_group(column, title, keys, notes)


def of_calibration(column: Column) -> Table:
    title = column.view.say("fairness.table.calibration", column=column.name)
    keys = ["positives", "observed_over_expected", COEFFICIENT]
    return _by_group(column, title, keys, [column.view.say("fairness.table.coefficient")])


def _by_group(column: Column, title: str, wanted: list[str], notes: list[str]) -> Table:
    view, groups = column.view, column.groups
    keys = [key for key in wanted if any(column.find(key, name) for name in groups.sizes)]

    def cell(key: str, name: str) -> Cell:
        figure = column.find(key, name)
        return Number(figure, view.metrics[key].format, "beneath") if figure else ""

    rows: list[list[Cell]] = [
        [_name(column, name), number(size, "count"), *(cell(key, name) for key in keys)]
        for name, size in groups.sizes.items()
    ]
    notes = [view.subject, *notes, view.joining(column.name, groups.sizes)]
    heads = [view.column_name(column.name), *map(view.head, ["n", *keys])]
    return Table(title, heads, rows, " ".join(filter(None, notes)))


def _name(column: Column, group: str) -> str:
    if group == column.groups.reference:
        return column.view.say("fairness.table.reference", column=column.name, group=group)
    return column.view.level_name(column.name, group)


def of_models(column: Column, alternatives: Alternatives) -> Table:
    view, first = column.view, alternatives.models[0]
    rows: list[list[Cell]] = []
    for each in alternatives.models:
        row: list[Cell] = [view.at(each.model).marked_label, number(each.approval_rate, "percent")]
        row.append(Number(Measure(value=each.ratio), "ratio", decimals=3))
        row.append("" if each is first else Number(each.ratio_change, "difference", "beside"))
        if rise := each.default_rate_change:
            row.append(number(each.default_rate, "percent"))
            row.append("" if each is first else Number(rise, "points", "beside"))
        rows.append(row)
    change = view.say("fairness.models.change")
    heads = [view.say("common.head.model"), *map(view.head, ["approval_rate", RATIO]), change]
    if first.default_rate_change:
        heads += [view.head("approved_default_rate"), change]
    title = view.say("fairness.models.title", column=column.name, group=first.group)
    return Table(title, heads, rows, view.say("fairness.models.note"))


def at_every_cutoff(column: Column) -> Table:
    """Return the ratios of each model at each cutoff that the config sets, on each sample."""
    view, keys = column.view, ["approval_rate", RATIO, OPPORTUNITY]
    heads = [view.column_name(column.name), *map(view.head, keys)]
    title = view.say("fairness.every_cutoff.title", column=column.name)
    return Table(title, heads, list(_rows_at_every_cutoff(column, keys)))


def _rows_at_every_cutoff(column: Column, keys: list[str]) -> Iterator[list[Cell]]:
    results = column.view.results
    for own in (column.at(m.name, s.name) for m in results.models for s in results.samples):
        view = own.view
        for cutoff in plots.distinct_cutoffs(view) if own.cutoff else ():
            yield [view.say("fairness.every_cutoff.heading", cutoff=threshold_name(cutoff))]
            for name in own.groups.sizes:
                at: dict[str, Any] = {"by": own.name, "group": name, "threshold": cutoff.threshold}
                cells = [view.number(k, "beside", **at) if view.find(k, **at) else "" for k in keys]
                yield [_name(own, name), *cells]
