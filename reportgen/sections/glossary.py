"""What the figures in a report mean."""

from collections.abc import Iterator, Sequence
from dataclasses import is_dataclass

from reportgen.document.blocks import Block, Cell, Table
from reportgen.document.view import View
from reportgen.results.figures import Figure


def build(view: View, shown: Sequence[Block]) -> Iterator[Block]:
    """Yield the definition of each metric that these blocks name, or have a figure of."""
    contents = list(_contents(shown))
    text = "\n".join(each for each in contents if isinstance(each, str)).casefold()
    in_tables = {each.metric for each in contents if isinstance(each, Figure)}
    computed = {figure.metric for figure in view.results.figures}
    rows: list[list[Cell]] = []
    for metric in view.metrics.values():
        if metric.key in computed and metric.wording("definition") in view.wording.entries:
            label = view.say(metric.wording("label"))
            if metric.key in in_tables or label.casefold() in text:
                rows.append([label, view.say(metric.wording("definition"))])
    if rows:
        heads = view.heads("appendix.definitions", "figure", "meaning")
        yield Table(view.say("appendix.definitions.title"), heads, rows)


def _contents(blocks: Sequence[Block]) -> Iterator[str | Figure]:
    """Yield each text and each figure in these blocks, however deep, in no set order."""
    waiting: list[object] = list(blocks)
    while waiting:
        if isinstance(part := waiting.pop(), str):
            yield part
        elif isinstance(part, (list, tuple)):
            waiting += part
        elif isinstance(part, dict):
            waiting += part.values()
        elif is_dataclass(part):
            waiting += vars(part).values()
        elif isinstance(part, Figure):
            yield part
