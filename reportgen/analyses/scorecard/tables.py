"""The tables of the section on scorecards."""

from collections.abc import Iterator

from reportgen.analyses.scorecard.findings import (
    card_of,
    cutoff_of,
    decision_changes,
    every_sample,
    has_mismatches,
    on_sample,
)
from reportgen.document.bin_names import bin_names
from reportgen.document.blocks import Cell, Number, Table, number
from reportgen.document.view import View
from reportgen.results.figures import Measure

GAPS = ("n", "match_rate", "mismatches", "mean_gap", "max_gap", "grade_changes")
MAX_CUTOFFS, MAX_SAMPLES = 3, 5  # side by side


def against_production(view: View) -> Table:
    """Return a row for each figure, and a column for each sample."""
    views = every_sample(view)
    worst_first = sorted(views, key=lambda each: not has_mismatches(each))
    shown = [each.dataset for each in worst_first[:MAX_SAMPLES]]
    views = [each for each in views if each.dataset in shown]
    rows: list[list[Cell]] = [
        [view.head(key), *(each.number(key) for each in views)]
        for key in (f"replication_{key}" for key in GAPS)
        if view.find(key)
    ]
    for figure in decision_changes(view)[:MAX_CUTOFFS]:
        for key in ("decision_changes", "missed_flags"):
            name = view.say(f"scorecard.row.{key}", threshold=cutoff_of(view, figure))
            at = (each.number(f"replication_{key}", threshold=figure.threshold) for each in views)
            rows.append([name, *at])
    title, head = view.heads("scorecard.production", "title", "head")
    note = view.say("scorecard.production.note", column=card_of(view).column)
    if view.weighted:
        note = f"{note} {view.say('scorecard.production.weighted')}"
    return Table(title, [head, *(each.sample_name() for each in views)], rows, note)


def other_points(view: View) -> Iterator[Table]:
    """Yield the bins to which production gives other points, if there are several."""
    rows: list[list[Cell]] = []
    for cause in (each for each in on_sample(view).causes if each.kind == "bin"):
        each = card_of(view).characteristics[cause.characteristic]
        name, own = bin_names(each.bins, exact=True)[cause.bin], each.points[cause.bin]
        numbers = *_points([own, own + cause.gap]), number(cause.cases, "count")
        rows.append([view.column_name(each.feature), view.say(name), *numbers])
    if len(rows) > 1:
        heads = view.heads("scorecard.head", "characteristic", "bin", "in_table", "in_production")
        title = view.say("scorecard.other_points.title")
        yield Table(title, [*heads, view.head("replication_mismatches")], rows, view.subject)


def in_no_bin(view: View) -> Iterator[Table]:
    rows: list[list[Cell]] = [
        [
            there.sample_name(),
            view.column_name(each.feature),
            number(each.missing, "count"),
            number(each.others, "count"),
            ", ".join(each.labels),
        ]
        for there in every_sample(view)
        for each in on_sample(there).in_no_bin
    ]
    if rows:
        heads = view.heads("scorecard.head", "characteristic", "missing", "others", "commonest")
        title, note = view.heads("scorecard.no_bin", "title", "note")
        width = None if any(row[-1] for row in rows) else -1
        heads = [view.say("common.head.sample"), *heads][:width]
        yield Table(title, heads, [row[:width] for row in rows], note)


def points(view: View, later: list[View]) -> Table:
    card = card_of(view)
    views = [view.at(dataset=view.results.baseline or ""), *later] if later else [view]
    every = iter(_points([value for each in card.characteristics for value in each.points]))
    rows: list[list[Cell]] = []
    for k, each in enumerate(card.characteristics):
        rows.append([view.column_name(each.feature)])
        for b, name in enumerate(bin_names(each.bins, exact=True)):
            shares = (number(on_sample(there).shares[k][b], "percent") for there in views)
            rows.append([view.say(name), next(every), *shares])
    heads = view.heads("scorecard.head", "bin", "points")
    heads += [view.say("scorecard.head.share", name=there.sample_name()) for there in views]
    note = view.say("scorecard.points.note", base=card.base)
    return Table(view.say("scorecard.points.title"), heads, rows, note)


def shifts(view: View, later: list[View]) -> Table:
    baseline, later = view.at(dataset=view.results.baseline or ""), later[-MAX_SAMPLES:]

    def row(name: str, label: str) -> list[Cell]:
        changes = (each.number("points_shift", "beside", label=label) for each in later)
        return [name, baseline.number("mean_points", label=label), *changes]

    rows = [row(view.column_name(c.feature), c.feature) for c in card_of(view).characteristics]
    title, note, whole = view.heads("scorecard.shifts", "title", "note", "whole")
    heads = [view.say("scorecard.head.characteristic")]
    heads.append(view.say("scorecard.head.mean", name=baseline.sample_name()))
    heads += [view.say("scorecard.head.change", name=each.sample_name()) for each in later]
    return Table(title, heads, [*rows, row(whole, "")], note, has_total=True)


def _points(values: list[float]) -> list[Number]:
    """Return cells with all the decimals that these points were given with, up to six."""
    is_enough = (d for d in range(6) if all(abs(round(x, d) - x) < 1e-9 for x in values))
    decimals = next(is_enough, 6)
    return [Number(Measure(value=value), "real", decimals=decimals) for value in values]
