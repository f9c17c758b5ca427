"""A document as plain data: all that a template is given.

Only text, numbers, lists and dicts pass, so that a user's template can reach nothing else.
"""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import partial
from typing import Any, Literal

from markupsafe import Markup

from reportgen.charts import theme
from reportgen.charts.shapes import Plot
from reportgen.document import blocks
from reportgen.document.blocks import Chart, Document, Explorer
from reportgen.document.markdown import to_markup
from reportgen.render.drawer import Drawer
from reportgen.render.tables import printed_table

Medium = Literal["html", "pdf"]
Plain = dict[str, Any]


@dataclass
class Pages:
    """Makes a document plain for either medium."""

    document: Document
    drawer: Drawer = field(default_factory=Drawer)
    # The PDF's page gives each chart an address, so that it can be parsed while they are drawn.
    addressed: dict[str, Callable[[], str]] = field(default_factory=dict)

    def order_charts(self, for_screen: bool) -> None:
        """Tell the drawer of every chart, with those that the PDF waits for first."""
        document = self.document
        each = [*document.summary, *(b for section in document.sections for b in section.blocks)]
        wanted = [b for b in each if for_screen or not isinstance(b, Explorer)]
        wanted.sort(key=lambda block: isinstance(block, Explorer))
        self.drawer.order((chart.picture, wide) for b in wanted for chart, wide in _charts_in(b))

    def plain(self, medium: Medium) -> Plain:
        document = self.document
        numbers = {section.key: index for index, section in enumerate(document.sections, 1)}
        walk = _Walk(self, medium, numbers)
        return {
            "title": document.title,
            "source": document.source,
            "facts": dict(document.facts),
            "summary": walk.through(document.summary),
            "sections": [
                {
                    "key": s.key,
                    "number": numbers[s.key],
                    "title": s.title,
                    "blocks": walk.through(s.blocks),
                }
                for s in document.sections
            ],
        }


def _charts_in(block: blocks.Block) -> list[tuple[Chart, bool]]:
    """Return each chart of a block, and whether it takes the whole width."""
    match block:
        case Chart():
            return [(block, True)]
        case blocks.Row():
            return [(chart, False) for chart in block.charts]
        case Explorer():
            return [(block.distributions, False), (block.roc, False), (block.rates, True)]
        case _:
            return []


@dataclass
class _Walk:
    pages: Pages
    medium: Medium
    numbers: dict[str, int]
    figures: int = 0
    tables: int = 0
    pictures: int = 0

    def through(self, each: Sequence[blocks.Block]) -> list[Plain]:
        on_screen_only = Explorer if self.medium == "pdf" else ()
        return [
            {"kind": type(block).__name__.lower()} | self._fields(block)
            for block in each
            if not isinstance(block, on_screen_only)
        ]

    def _fields(self, block: blocks.Block) -> Plain:
        match block:
            case blocks.Table():
                return self._table(block)
            case blocks.Paragraph():
                return asdict(block) | {"link": self._link(block.section)}
            case blocks.Chart():
                return self._figure(*_charts_in(block)[0])
            case blocks.Row():
                return {"charts": [self._figure(*each) for each in _charts_in(block)]}
            case blocks.Explorer():
                return self._explorer(block)
            case blocks.Points():
                points = [
                    {"text": f.text, "weight": f.signal, "link": self._link(f.section)}
                    for f in block.items
                ]
                return {"numbered": block.numbered, "points": points}
            case blocks.Commentary():
                return {
                    "heading": block.heading,
                    "html": to_markup(block.text, block.pictures),
                    "link": self._link(block.more_in),
                }
            case _:
                return asdict(block)

    def _table(self, table: blocks.Table) -> Plain:
        """A table with no title, as on page one, has no number either."""
        self.tables += bool(table.title)
        number = self.tables if table.title else ""
        printed = printed_table(table, self.pages.document.say)
        # `asdict` would copy each value of each cell, which takes as long as printing them.
        plain = vars(printed) | {"rows": [[vars(c).copy() for c in row] for row in printed.rows]}
        for cell in (cell for row in plain["rows"] for cell in row):
            cell["link"] = self._link(cell.pop("section"))
        return plain | {"number": number, "title": table.title, "has_total": table.has_total}

    def _link(self, section: str) -> Plain | None:
        return (
            {"key": section, "number": self.numbers[section]} if section in self.numbers else None
        )

    def _figure(self, chart: Chart, wide: bool) -> Plain:
        self.figures += 1
        return self._picture(chart, wide) | {"number": self.figures}

    def _picture(self, chart: Chart, wide: bool) -> Plain:
        drawing, alt = partial(self.pages.drawer.drawing, chart.picture, wide), chart.alt
        self.pictures += 1
        if self.medium == "pdf":
            address = f"reportgen:chart-{self.pictures}.svg"
            self.pages.addressed[address] = lambda: drawing().svg_for_pdf
            image = Markup('<img src="{}" alt="{}">').format(address, alt)
        else:
            svg = drawing().svg
            opening = Markup('<svg role="img" aria-label="{}" data-subject="{}" ')
            opening = opening.format(alt, chart.subject)
            image = opening + Markup(_with_own_ids(svg, f"c{self.pictures}").removeprefix("<svg "))
        return {"title": chart.title, "note": chart.note, "wide": wide, "image": image}

    def _explorer(self, explorer: Explorer) -> Plain:
        charts = dict(zip(("distributions", "roc", "rates"), _charts_in(explorer), strict=True))
        drawings = {
            name: self.pages.drawer.drawing(chart.picture, wide)
            for name, (chart, wide) in charts.items()
        }
        steps = [
            {
                "threshold": step.threshold,
                "grade": step.grade,
                "texts": step.texts | {"cutoff": step.name},
                "distributions": drawings["distributions"].place(step.on_distributions, 0),
                "roc": drawings["roc"].place(*step.on_roc),
                "rates": drawings["rates"].place(step.on_rates, 0),
            }
            for step in explorer.steps
        ]
        assert isinstance(explorer.rates.picture, Plot)
        return {
            "charts": {name: self._picture(*each) for name, each in charts.items()},
            "tops": {name: round(drawing.box[1], 2) for name, drawing in drawings.items()},
            "lines": [
                {"label": line.label} | theme.swatch(line.style or 0)
                for line in explorer.rates.picture.lines
            ],
            "classes": explorer.classes,
            "heads": explorer.heads,
            "is_rating": explorer.is_rating,
            "wording": explorer.wording,
            "start": explorer.start,
            "last": len(steps) - 1,
            "steps": Markup(json.dumps(steps, separators=(",", ":")).replace("<", "\\u003c")),
        }


def _with_own_ids(svg: str, prefix: str) -> str:
    """Charts in one page must not share ids. Only tags change: text holds no bare bracket."""

    def renamed(tag: re.Match[str]) -> str:
        return re.sub(r'( id="|href="#|url\(#)', rf"\1{prefix}-", tag[0])

    return re.sub(r'<[^>]*(?: id="|href="#|url\(#)[^>]*>', renamed, svg)
