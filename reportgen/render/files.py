"""Every file that a run writes, as bytes."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from reportgen.document.overrides import wording_for
from reportgen.errors import PdfUnavailable
from reportgen.render.drawer import Drawer
from reportgen.render.exports import to_config, to_csv, to_json
from reportgen.render.page import Pages
from reportgen.render.pdf import to_pdf
from reportgen.render.workbook import to_workbook
from reportgen.results import Results
from reportgen.sections.outline import compose

log = logging.getLogger("reportgen")


@dataclass(frozen=True)
class Rendered:
    files: dict[str, bytes]
    failure: PdfUnavailable | None  # to be raised once the other files are in place


def render(
    results: Results,
    formats: Sequence[str],
    templates: Path | None = None,
    word_template: Path | None = None,
    drawer: Drawer | None = None,
) -> Rendered:
    wording = wording_for(templates)
    document = compose(results, wording)
    for caution in document.cautions:
        log.warning("%s", caution)
    pages, has_page = Pages(document, drawer or Drawer()), "html" in formats or "pdf" in formats
    if has_page:
        pages.order_charts(for_screen="html" in formats)
    exports = {"metrics.csv": to_csv(results).encode(), "results.json": to_json(results).encode()}
    files, failure = {}, None
    if has_page:
        from reportgen.render.html import Templates, to_html

        setup, look = results.setup, Templates(document.say, templates)
        if "pdf" in formats:
            html = to_html(pages, setup, "pdf", look)
            log.info("Laying out the PDF")
            try:
                attachments = exports | {"config.yaml": to_config(results).encode()}
                files["report.pdf"] = to_pdf(html, attachments, setup.report.as_of, pages.addressed)
            except PdfUnavailable as error:
                failure = error
        if "html" in formats or failure:
            files["report.html"] = to_html(pages, setup, "html", look).encode()
    if "docx" in formats:
        from reportgen.render.word import to_word

        files["report.docx"] = to_word(document, results.setup, word_template)
    if "xlsx" in formats:
        files["report.xlsx"] = to_workbook(compose(results, wording, with_annex=False), results)
    return Rendered(dict(sorted(files.items())) | exports, failure)
