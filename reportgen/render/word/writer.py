"""Writing each block of the document into a Word file."""

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date, datetime, time
from itertools import takewhile
from pathlib import Path

from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT, WD_TAB_LEADER
from docx.shared import Emu, Mm, Twips
from docx.text.paragraph import Paragraph

from reportgen.charts.drawing import draw_png
from reportgen.document import blocks
from reportgen.document.blocks import Block, Chart, Document
from reportgen.render.tables import Printed, PrintedTable, printed_table
from reportgen.render.word import markup, package
from reportgen.render.word.body import Body
from reportgen.render.word.markup import add_field, add_link, add_text, storable
from reportgen.render.word.prose import Prose
from reportgen.render.word.tables import add_signal, add_table
from reportgen.results.whole import Setup

Text = blocks.Paragraph | blocks.Commentary
PARAGRAPH_STYLES = {"lead": "ReportLead", "note": "ReportNote", "alert": "ReportAlert"}
SUMMARY_STYLES = {
    **dict.fromkeys(["Normal", "ReportLead"], "ReportSummary"),
    "Heading2": "ReportSummaryHeading",
    "ReportCommentary": "ReportSummaryOpinion",
    "ReportCell": "ReportSummaryCell",
}
SUMMARY_CHART_SCALE, FULL_WIDTH = 0.74, Mm(174)
GUTTER, NUMBER_WIDTH = Mm(4), 480  # between two charts; of a section's number, in twips
LOGO_BOX = Mm(40), Mm(10)
log = logging.getLogger("reportgen")


def to_word(document: Document, setup: Setup, template: Path | None = None) -> bytes:
    report = setup.report
    file = package.open_house_template(template) if template else package.blank_document(report)
    style_ids = package.add_missing_styles(file, report.accent)
    body = Body(file, style_ids, [section.key for section in document.sections])
    writer = _Writer(body, document)
    writer.page_one(setup.logo)
    writer.contents()
    writer.sections()
    writer.footer()
    body.close()
    if missing := writer.missing_characters:
        log.warning(
            "No installed font has %s, so the charts in the Word file show boxes there. Install "
            "a Noto Sans font for that script, and run again.",
            " ".join(sorted(missing)[:8]),
        )
    day = datetime.combine(report.as_of or date(1980, 1, 1), time())  # never the clock's
    return package.saved(file, storable(document.title), storable(report.validator or ""), day)


class _Writer:
    def __init__(self, body: Body, document: Document) -> None:
        self.body, self.document, self.say = body, document, document.say
        self.captions: Counter[str] = Counter()
        self.missing_characters: set[str] = set()
        self.chart_scale = 1.0
        self.muted = body.style_ids["ReportMuted"]

    def page_one(self, logo: str | None) -> None:
        body, usual = self.body, self.body.style_ids
        if logo:
            self._logo(logo)
        body.paragraph("Title", self.document.title)
        for name, fact in self.document.facts.items():
            add_text(paragraph := body.paragraph("ReportFact"), f"{name}\t", self.muted)
            add_text(paragraph, fact)
        # Page one is set tighter, and its headings are no part of the outline.
        body.style_ids = usual | {style: usual[own] for style, own in SUMMARY_STYLES.items()}
        # On a narrower page the text takes more lines, and leaves less room for the charts.
        self.chart_scale = SUMMARY_CHART_SCALE * min(body.width / FULL_WIDTH, 1) ** 2
        self._blocks(self.document.summary)
        body.style_ids, self.chart_scale = usual, 1.0

    def contents(self) -> None:
        """Word fills in the page numbers of a contents field when it opens the file.

        LibreOffice does not, so it is given the same entries outside any such field.
        """
        self.body.paragraph("TOCHeading", self.say("page.word.contents"))
        markup.offer_choice(list(self._entries(in_field=True)), list(self._entries(in_field=False)))
        markup.update_fields_on_opening(self.body.file)

    def _entries(self, in_field: bool) -> Iterator[Paragraph]:
        for number, section in enumerate(self.document.sections, 1):
            entry = self.body.paragraph("TOC1")
            # Kept together, they fill a short page one, and otherwise start page two.
            entry.paragraph_format.keep_with_next = number < len(self.body.sections)
            stops = entry.paragraph_format.tab_stops
            stops.add_tab_stop(Twips(NUMBER_WIDTH))
            stops.add_tab_stop(self.body.width, WD_TAB_ALIGNMENT.RIGHT, WD_TAB_LEADER.DOTS)
            if in_field and number == 1:
                markup.begin_field(entry, r'TOC \o "1-1" \h \z')
            add_link(entry, f"{number}\t{section.title}", section.key)
            if not in_field:
                add_text(entry, "\t")
                add_field(entry, rf"PAGEREF {markup.bookmark_name(section.key)} \h", "")
            elif number == len(self.body.sections):
                markup.end_field(entry)
            yield entry

    def sections(self) -> None:
        file = self.body.file
        style = file.styles.element.get_by_id(self.body.style_ids["Heading1"])
        if not style.xpath("w:pPr/w:numPr/w:numId[@w:val != '0']"):
            markup.put_in_list(style, markup.new_list(file, "%1", indent=NUMBER_WIDTH))
        for number, section in enumerate(self.document.sections, 1):
            heading = self.body.paragraph("Heading1")
            markup.add_bookmarked(heading, section.title, section.key, number)
            # A heading stays with its first exhibit, and so does the text between them.
            opening = list(takewhile(lambda block: isinstance(block, Text), section.blocks[:-1]))
            self.body.keeps_together = True
            self._blocks(opening)
            self.body.keeps_together = False
            self._blocks(section.blocks[len(opening) :])

    def footer(self) -> None:
        """Add the title and the page number, unless the template numbers its pages itself."""
        page = self.body.page
        codes = (
            code
            for part in (page.header, page.footer)
            for code in part._element.xpath(".//w:instrText/text() | .//w:fldSimple/@w:instr")
        )
        if any(code.split()[:1] == ["PAGE"] for code in codes):
            return
        last = page.footer.paragraphs[-1:]
        line = last[0] if last and not len(last[0]._p.xpath("w:r")) else page.footer.add_paragraph()
        self.body.styled(line, "Footer", f"{self.document.title}  |  {self.say('page.word.page')} ")
        line.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        add_field(line, "PAGE", 1)
        add_text(line, f" {self.say('page.word.of')} ")
        add_field(line, "NUMPAGES", 1)

    def _blocks(self, content: Sequence[Block]) -> None:
        body = self.body
        for block in content:
            match block:
                case blocks.Paragraph():
                    style = PARAGRAPH_STYLES.get(block.style, "Normal")
                    self._statement(body.paragraph(style), block)
                case blocks.Heading():
                    body.paragraph("Heading2", block.text)
                case blocks.Table():
                    if block.title:
                        self._caption(body.paragraph("Caption"), "Table", block.title)
                    add_table(body, printed_table(block, self.say), self.say, block.has_total)
                case blocks.Chart():
                    places = [body.paragraph("Caption") for _ in range(3)]
                    self._chart(block, places, body.width)
                case blocks.Row():
                    self._row(block.charts)
                case blocks.Points():
                    self._points(block)
                case blocks.Commentary():
                    self._commentary(block)
                case blocks.Signatures():
                    rows = [
                        [Printed(f"\n{text}\n") for text in (*row, "", "")] for row in block.rows
                    ]
                    heads = [head.ljust(50) for head in block.heads]  # which leaves room to sign
                    add_table(body, PrintedTable(heads, ["text"] * 4, rows, "", True), self.say)

    def _points(self, block: blocks.Points) -> None:
        list_id = markup.new_list(self.body.file, "%1." if block.numbered else "•")
        for point in block.items:
            paragraph = self.body.paragraph("ListNumber" if block.numbered else "ListBullet")
            markup.put_in_list(paragraph._p, list_id)
            self._statement(paragraph, point)

    def _statement(self, paragraph: Paragraph, said: blocks.Point | blocks.Paragraph) -> None:
        if said.signal:
            add_signal(paragraph, said.signal, self.say)
            add_text(paragraph, "  ")
        add_text(paragraph, said.text)
        self._see(paragraph, said.section)

    def _commentary(self, block: blocks.Commentary) -> None:
        if block.heading:
            heading = self.body.paragraph("ReportSummaryHeading", block.heading)
            self._see(heading, block.more_in, "page.word.in_full")
        style = "ReportCommentary" if block.heading else "Normal"
        Prose(self.body, self.say, style, block.pictures).add(block.text)

    def _see(self, paragraph: Paragraph, section: str, words: str = "page.word.section") -> None:
        """Refer to a section by a field, which follows if the sections are numbered again."""
        if number := self.body.sections.get(section):
            add_text(paragraph, f"  {self.say(words)}\u00a0", self.muted)
            code = rf"REF {markup.bookmark_name(section)} \r \h \* MERGEFORMAT"
            add_field(paragraph, code, number, self.muted)

    def _caption(self, paragraph: Paragraph, series: str, title: str) -> None:
        self.captions[series] += 1
        word = self.say("page.word.table" if series == "Table" else "page.word.figure")
        add_text(paragraph, f"{word}\u00a0")
        add_field(paragraph, rf"SEQ {series} \* ARABIC", self.captions[series])
        add_text(paragraph, f"  {title}")

    def _row(self, charts: Sequence[Chart]) -> None:
        width = Emu(self.body.width // len(charts))
        table = self.body.table("ReportLayout", 1, [width] * len(charts))
        for chart, cell in zip(charts, table.rows[0].cells, strict=True):
            places = [cell.paragraphs[0], cell.add_paragraph(), cell.add_paragraph()]
            self._chart(chart, places, width - GUTTER)
            for paragraph in places:
                paragraph.paragraph_format.right_indent = GUTTER
                paragraph.paragraph_format.keep_with_next = False  # the row is never split
            places[0].paragraph_format.space_before = places[-1].paragraph_format.space_after = Mm(
                0.5
            )
        self.body.paragraph("ReportGap")

    def _chart(self, chart: Chart, places: list[Paragraph], width: int) -> None:
        caption, picture, note = places
        self._caption(self.body.styled(caption, "Caption"), "Figure", chart.title)
        png, missing = draw_png(chart.picture, wide=width == self.body.width)
        self.missing_characters |= missing
        self.body.picture(
            self.body.styled(picture, "ReportPicture"),
            png,
            int(width * self.chart_scale),
            chart.alt,
        )
        picture.paragraph_format.keep_with_next = True
        self.body.styled(note, "ReportNote", chart.note)

    def _logo(self, uri: str) -> None:
        if uri.startswith("data:image/svg"):
            log.warning("The Word file has no logo, as it cannot take an SVG. Give a PNG or JPEG.")
            return
        paragraph = self.body.paragraph("ReportPicture")
        paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
        self.body.stored_picture(paragraph, uri, self.say("page.word.logo"), LOGO_BOX)
