"""The document as a workbook: a sheet a section, with numbers as numbers and no table cut short."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from functools import cache
from itertools import count
from typing import Any

from reportgen.document import blocks, formats
from reportgen.document.blocks import Cell, Document, Light, Number, Say, Table, status_word
from reportgen.document.colours import SIGNALS
from reportgen.document.markdown import to_plain
from reportgen.render.tables import printed, reasons
from reportgen.results import Results
from reportgen.results.figures import COLUMNS, Figure
from reportgen.wording import capital

PROSE_WIDTH, WIDEST_COLUMN = 110, 48  # in characters
MAX_ROWS = 1_048_576
GREY = "#5b6675"


def to_workbook(document: Document, results: Results) -> bytes:
    say, file = document.say, io.BytesIO()
    with workbook(file, document.title, results.setup.report.as_of, say) as sheet:
        facts = Table("", [], [[name, fact] for name, fact in document.facts.items()])
        sheet(say("page.word.summary")).fill(
            document.title, [facts, *document.summary, document.headline]
        )
        for section in document.sections:
            sheet(section.title).fill(section.title, section.blocks)
        figures, on_a_sheet = results.figures, MAX_ROWS - 1  # under the heads
        for start in range(0, len(figures), on_a_sheet):
            rows = map(Figure.row, figures[start : start + on_a_sheet])
            sheet(say("page.workbook.metrics")).list_rows(COLUMNS, rows)
    return file.getvalue()


@contextmanager
def workbook(
    file: io.BytesIO, title: str, as_of: date | None, say: Say
) -> Iterator[Callable[[str], "_Sheet"]]:
    """Yield a function that adds a sheet of the given name to a new workbook."""
    from xlsxwriter import Workbook

    with Workbook(file, {"in_memory": True}) as book:
        created = datetime.combine(as_of or date(1980, 1, 1), time())  # never the clock's
        book.set_properties({"title": title, "created": created})
        style = cache(lambda **properties: book.add_format({"valign": "top"} | properties))
        yield lambda name: _Sheet(
            book.add_worksheet(_sheet_name(name, book.sheetnames)), style, say
        )


def _sheet_name(title: str, taken: Iterable[str]) -> str:
    """Return a name that Excel allows and no other sheet has. A chapter can have any title."""
    name, used = re.sub(r"[][:*?/\\'\x00-\x1f]", "-", title), {"history", *map(str.lower, taken)}
    names = (f"{name[:27]} {k}" if k > 1 else name[:31] for k in count(1))
    return next(each for each in names if each.lower() not in used)


class _Sheet:
    def __init__(self, sheet: Any, style: Any, say: Say) -> None:
        self.sheet, self.style, self.say = sheet, style, say
        self.row = 0
        self.widths: dict[int, int] = {}
        self.prose: list[tuple[int, str, dict[str, Any]]] = []

    def fill(self, title: str, content: Sequence[blocks.Block]) -> None:
        self.sheet.write_string(0, 0, title, self.style(bold=True, font_size=14))
        self.row = 2
        for block in content:
            self._block(block)
        self._finish()
        self.sheet.freeze_panes(1, 1)
        self.sheet.hide_gridlines(2)

    def list_rows(self, heads: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> None:
        self._heads(heads, [False] * len(heads))
        for row in rows:
            for column, value in enumerate(row):
                if isinstance(value, str):
                    self._text(column, value, text_wrap=False)
                elif value is not None:
                    self.sheet.write_number(self.row, column, value)
            self.row += 1
        self._finish()
        self.sheet.freeze_panes(1, 0)
        self.sheet.autofilter(0, 0, self.row - 1, len(heads) - 1)

    def _block(self, block: blocks.Block) -> None:
        match block:
            case blocks.Table():
                self._table(block)
            case blocks.Row():
                for chart in block.charts:
                    self._block(chart)
                return
            case blocks.Chart(table=Table() as table):
                self._table(table)
            case blocks.Chart():
                text = self.say("page.workbook.chart", title=block.title, note=block.note)
                self._line(text, font_color=GREY)
            case blocks.Points():
                for item in block.items:
                    self._line(self._marked(item))
            case blocks.Paragraph():
                self._line(self._marked(block), bold=block.style == "lead")
            case blocks.Heading():
                self._line(block.text, bold=True)
            case blocks.Commentary():
                if block.heading:
                    self._line(block.heading, bold=True)
                for line in to_plain(block.text, block.pictures).splitlines():
                    self._line(line)
            case blocks.Signatures():
                self._table(Table("", block.heads[:2], block.rows))
            case _:
                return  # the slider is for the screen alone
        self.row += 1

    def _marked(self, item: blocks.Point | blocks.Paragraph) -> str:
        if not item.signal:
            return item.text
        status = status_word(self.say, item.signal)
        return self.say("page.workbook.marked", status=status, text=item.text)

    def _table(self, table: Table) -> None:
        """Each interval takes two columns of its own."""
        if table.title:
            self._line(table.title, bold=True)
        numbers = table.numbers_by_column()
        spans = [any(n.measure.low is not None for n in column) for column in numbers]
        if table.heads:
            ends = [self.say("page.workbook.low"), self.say("page.workbook.high")]
            heads = [
                [head, *ends] if span else [head]
                for head, span in zip(table.heads, spans, strict=True)
            ]
            right = [
                bool(column) for column, each in zip(numbers, heads, strict=True) for _ in each
            ]
            self._heads([head for each in heads for head in each], right)
        decimals = [
            formats.column_decimals([(n.measure, n.format) for n in column]) for column in numbers
        ]
        for index, row in enumerate(table.rows):
            bold = len(row) == 1 or (table.has_total and index == len(table.rows) - 1)
            column = 0
            for cell, span, digits in zip(row, spans, decimals, strict=False):
                self._cell(column, cell, span, digits, bold)
                column += 3 if span else 1
            self.row += 1
        if note := " ".join([table.note, *reasons(numbers, self.say)]).strip():
            self._line(note, font_color=GREY)

    def _heads(self, heads: Sequence[str], right: list[bool]) -> None:
        for column, head in enumerate(heads):
            look: dict[str, Any] = {"bold": True, "bg_color": "#f1f5f9", "bottom": 1}
            self._text(column, head, align="right" if right[column] else "left", **look)
        self.row += 1

    def _cell(self, column: int, cell: Cell, span: bool, decimals: int | None, bold: bool) -> None:
        if isinstance(cell, str):
            self._text(column, cell, bold=bold)
        elif isinstance(cell, blocks.Link):
            self._text(column, cell.text)
        elif isinstance(cell, Light):
            word = capital(status_word(self.say, cell.status))
            self._text(column, word, bold=True, font_color=SIGNALS[cell.status][0])
        elif cell.measure.value is None:
            self._text(column, formats.UNDEFINED, align="right")
        else:
            look = self.style(num_format=_number_format(cell, decimals), bold=bold)
            ends = [cell.measure.low, cell.measure.high] if span else []
            for offset, value in enumerate([cell.measure.value, *ends]):
                if value is not None:
                    self.sheet.write_number(self.row, column + offset, value, look)
            self._widen(column, formats.text(cell.measure.value, cell.format, decimals))

    def _text(self, column: int, text: str, text_wrap: bool = True, **look: Any) -> None:
        # Always as a string: the general `write` would make a formula or a link of some text.
        if text:
            self.sheet.write_string(self.row, column, text, self.style(text_wrap=text_wrap, **look))
            self._widen(column, text)

    def _widen(self, column: int, text: str) -> None:
        self.widths[column] = max(self.widths.get(column, 0), min(len(text) + 2, WIDEST_COLUMN))

    def _line(self, text: str, **look: Any) -> None:
        self.prose.append((self.row, text, look))
        self.row += 1

    def _finish(self) -> None:
        """Now that the widths are known, prose spans as many columns as make a readable line."""
        widths = [
            max(self.widths.get(column, 0), 12) for column in range(max([10, *self.widths]) + 1)
        ]
        for column, width in enumerate(widths):
            self.sheet.set_column(column, column, width)
        last = next(k for k in range(1, len(widths)) if sum(widths[: k + 1]) >= PROSE_WIDTH)
        for row, text, look in self.prose:
            style = self.style(text_wrap=True, **look)
            self.sheet.merge_range(row, 0, row, last, "", style)
            self.sheet.write_string(row, 0, text, style)
            lines = sum(len(line) // PROSE_WIDTH + 1 for line in text.splitlines())
            self.sheet.set_row(row, min(15 * lines + 2, 409))


def _number_format(cell: Number, of_column: int | None) -> str:
    """With the digits that the page shows."""
    shown = printed(cell, of_column).text
    if "e" in shown:
        return "0.000E+00"
    decimals = len(shown.removesuffix(formats.UNITS.get(cell.format, "")).partition(".")[2])
    digits = "#,##0" + ("." + "0" * decimals if decimals else "")
    if cell.format == "p":
        least = f"{10**-decimals:.{decimals}f}"
        return f'[<{least}]"<{least}";{digits}'
    return digits + {"percent": "%", "points": '%" points"'}.get(cell.format, "")
