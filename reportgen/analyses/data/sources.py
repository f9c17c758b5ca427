"""The table of the rows that were read, left out and used, with how each source was read."""

import re
from collections.abc import Iterator

from reportgen.analyses.features.result import FeaturesResult
from reportgen.document.blocks import Cell, Table, number
from reportgen.document.view import View
from reportgen.results.figures import Message
from reportgen.results.inputs import DATAFRAME, SourceInfo


def table(view: View) -> Table:
    sources = view.results.sources
    reasons = list(dict.fromkeys(reason for source in sources for reason in source.left_out))
    rows: list[list[Cell]] = []
    for each in sources:
        counts = [each.rows_read, *(each.left_out.get(why, 0) for why in reasons), each.rows_used]
        where = view.filter_of(each)
        name = (
            view.say("data.sources.filtered", file=each.file, where=where) if where else each.file
        )
        rows.append(
            [view.dataset_name(each.dataset), name, *(number(count, "count") for count in counts)]
        )
    notes = [view.say("data.sources.some_left_out" if reasons else "data.sources.none_left_out")]
    notes += dict.fromkeys(note for source in sources for note in _how_read(view, source))
    columns: dict[tuple[Message, ...], set[str]] = {}
    for column, noted in (item for source in sources for item in source.column_notes.items()):
        columns.setdefault(tuple(noted), set()).add(column)
    for key, names in columns.items():
        notes.append(view.say("data.columns", count=len(names), columns=sorted(names), notes=key))
    *first, last = view.heads("data.head", "dataset", "source", "rows_read", "rows_used")
    heads = [*first, *view.heads("source.left_out", *reasons), last]
    return Table(view.say("data.sources.title"), heads, rows, " ".join(notes))


def _how_read(view: View, source: SourceInfo) -> Iterator[str]:
    if (engine := source.engine) and engine.for_its_size:
        yield view.say("data.sources.read_as", **dict(source))
        yield view.say("data.sources.counted_for_its_size", **dict(source))
    elif engine:
        code = "data.sources.fetched" if engine.fetched_for else "data.sources.counted"
        yield view.say(code, **dict(source), **dict(engine))
    elif source.read_as != DATAFRAME:
        yield view.say("data.sources.read_as", **dict(source))
    if source.encoding == "Windows-1252" and (label := next(_accented_labels(view), None)):
        yield view.say("data.sources.check_encoding", label=label)


def _accented_labels(view: View) -> Iterator[str]:
    """Yield the labels, of those that the report shows, which a wrong 8-bit encoding garbles."""
    results = view.results
    binnings = features.binnings if (features := results.optional(FeaturesResult)) else []
    levels = [each.level or "" for binning in binnings for each in binning.bins]
    labels = [*results.setup.classes, *(figure.group for figure in results.figures), *levels]
    return filter(re.compile("[\xa1-\xffŒœŠšŽžŸ]").search, labels)
