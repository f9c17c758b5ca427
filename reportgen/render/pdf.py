"""The page, laid out by WeasyPrint as a tagged PDF/A that carries its own figures."""

import io
import logging
import os
import re
import unicodedata
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from datetime import UTC, date, datetime, time
from typing import Any

from reportgen.errors import InputError, PdfUnavailable

NO_PANGO = """\
no PDF was made, because the Pango library is missing. The HTML report is written. To get it:
  Debian, Ubuntu  apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  Fedora, RHEL    dnf install pango
  macOS           brew install pango
  Windows         pacman -S mingw-w64-ucrt-x86_64-pango, in MSYS2
Or ask for HTML alone, with -f html."""
SQUEEZES = 4  # the steps in print.css by which page one is made to fit
CJK = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH")

log = logging.getLogger("reportgen")


def to_pdf(html: str, attachments: dict[str, bytes], as_of: date | None) -> bytes:
    weasyprint = _weasyprint()
    dated = datetime.combine(as_of or date(1980, 1, 1), time(), UTC)  # never the clock's

    def written(document: Any, variant: str | None) -> bytes:
        files = [
            weasyprint.Attachment(
                file_obj=io.BytesIO(content),
                name=name,
                description=name,
                created=dated,
                modified=dated,
                relationship="Data",
            )
            for name, content in attachments.items()
        ]
        return bytes(document.write_pdf(attachments=files, pdf_variant=variant, pdf_tags=True))

    try:
        with _undated_fonts(), _missing_letters() as missing:
            document = _laid_out(weasyprint, html)
            pdf = written(document, "pdf/a-3a")
            if missing:
                log.warning("%s", _font_advice(missing))
                # PDF/A forbids a missing letter, so the file must not claim to be one.
                pdf = written(_laid_out(weasyprint, html), None)
    except weasyprint.urls.FatalURLFetchingError as error:
        message = f"a template or the logo refers to an outside file, and none is fetched ({error})"
        raise InputError(f"{message[:300]}. Embed it as a data: URI.") from None
    return pdf


def _laid_out(weasyprint: Any, html: str) -> Any:
    """Page one must stand alone. If it runs over, it is set tighter, step by step."""
    only_embedded = weasyprint.urls.URLFetcher(allowed_protocols=["data"], fail_on_errors=True)
    fonts = weasyprint.text.fonts.FontConfiguration()

    def render(classes: str) -> Any:
        page = html.replace("<body>", f'<body class="{classes}">', 1)
        return weasyprint.HTML(string=page, url_fetcher=only_embedded).render(fonts)

    def runs_over(document: Any) -> bool:
        return any("end-of-summary" in page.anchors for page in document.pages[1:])

    if not runs_over(document := render("")):
        return document
    classes = ""
    for step in range(1, SQUEEZES + 1):
        classes += f" squeeze-{step}"
        if not runs_over(render(f"{classes} summary-only")):
            break
    return render(classes)


def _weasyprint() -> Any:
    try:
        # On failing, the import prints advice of its own to stdout.
        with redirect_stdout(io.StringIO()), warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            import weasyprint
    except (OSError, ImportError):
        raise PdfUnavailable(NO_PANGO) from None
    return weasyprint


@contextmanager
def _undated_fonts() -> Iterator[None]:
    """fontTools stamps each font that it saves with the clock, unless this variable is set."""
    name = "SOURCE_DATE_EPOCH"
    given, os.environ[name] = os.environ.get(name), "315532800"
    try:
        yield
    finally:
        if given is None:
            del os.environ[name]
        else:
            os.environ[name] = given


@contextmanager
def _missing_letters() -> Iterator[set[str]]:
    """WeasyPrint only logs a letter that no font has."""
    missing: set[str] = set()

    def note(record: logging.LogRecord) -> bool:
        found = re.search(r'unsupported by fonts: "(.)', record.getMessage(), re.S)
        missing.update(found.groups() if found else ())
        return not found

    logger = logging.getLogger("weasyprint")
    logger.addFilter(note)
    try:
        yield missing
    finally:
        logger.removeFilter(note)


def _font_advice(letters: set[str]) -> str:
    def font(letter: str) -> str:
        script = unicodedata.name(letter, "UNKNOWN").split()[0]
        if script.startswith(CJK):
            return "Noto Sans CJK (Debian: fonts-noto-cjk)"
        if not unicodedata.category(letter).startswith(("L", "M", "N")):
            return "Noto Sans Symbols or Noto Color Emoji"
        return f"Noto Sans {script.title()} (Debian: fonts-noto-core)"

    fonts = " and ".join(sorted(set(map(font, letters))))
    return (
        f"No installed font has {' '.join(sorted(letters)[:8])}, so the PDF shows boxes there and "
        f"is not PDF/A. Install {fonts}, and run again."
    )
