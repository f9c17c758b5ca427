"""The conventions in force, and the record of the run."""

from collections.abc import Iterator

from reportgen.document.blocks import Block, Cell, Heading, Table, points
from reportgen.document.formats import abridged
from reportgen.document.view import View
from reportgen.findings import analyses_of

LONGEST_QUERY = 1_000  # characters. results.json has the whole


def build(view: View) -> Iterator[Block]:
    yield Heading(view.say("appendix.conventions"))
    yield points(list(_conventions(view)))
    heads = view.heads("appendix.record", "item", "value")
    title, note = view.say("appendix.record.title"), view.say("appendix.record.note")
    yield Table(title, heads, list(_record(view)), note)
    if labels := _labels(view):
        heads = view.heads("appendix.labels", "label", "kind", "name")
        yield Table(
            view.say("appendix.labels.title"), heads, labels, view.say("appendix.labels.note")
        )


def _conventions(view: View) -> Iterator[str]:
    yield view.say("appendix.intervals")
    if view.weighted or any(sample.borrowers for sample in view.results.samples):
        yield view.say("appendix.design_effect")
    for analysis in analyses_of(view):
        yield from analysis.conventions(view)


def _labels(view: View) -> list[list[Cell]]:
    dataset, column = view.heads("appendix.labels", "dataset", "column")
    names = {label: name for name, label in view.results.setup.column_labels.items()}
    rows: list[list[Cell]] = [
        [s.label, dataset, s.dataset] for s in view.results.sources if s.label
    ]
    rows += [[label, column, names[label]] for label in sorted(names, key=str.casefold)]
    for name, levels in view.results.setup.level_names.items():
        kind = view.say("appendix.labels.level", column=name)
        rows += [[label, kind, level] for level, label in levels.items()]
    return rows


def _record(view: View) -> Iterator[list[Cell]]:
    results = view.results
    for source in {(s.file, s.sha256): s for s in results.sources}.values():
        read = {"rows": source.rows_read, "sha256": source.sha256}
        if (engine := source.engine) is None or engine.for_its_size:
            yield [source.file, view.say("appendix.record.file", **read)]
            continue
        code = "appendix.record.fetched" if engine.fetched_for else "appendix.record.counted"
        yield [source.file, view.say(code, engine=source.read_as, **read, **dict(engine))]
        lines = filter(str.strip, abridged(engine.query, LONGEST_QUERY).splitlines())
        for index, line in enumerate(lines):
            yield ["" if index else view.say("appendix.record.sql"), line]
    for table in dict.fromkeys(model.table for model in results.models if model.table):
        yield [table.file, view.say("appendix.record.file", rows=table.bins, sha256=table.sha256)]
    if results.setup.seed is not None:
        yield [view.say("appendix.record.seed"), str(results.setup.seed)]
    versions = ", ".join(f"{name} {version}" for name, version in results.record.versions.items())
    yield [view.say("appendix.record.software"), versions]
