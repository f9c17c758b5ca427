"""The report as a tagged PDF/A, laid out by WeasyPrint, with its figures attached as files."""

import io
import logging
import os
import re
import unicodedata
import warnings
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, contextmanager, redirect_stdout
from datetime import UTC, date, datetime, time
from typing import Any

from reportgen.errors import PdfUnavailable

NO_PANGO = """\
no PDF was made, because the Pango library is missing. The HTML report is written. To get it:
  Debian, Ubuntu  apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  Fedora, RHEL    dnf install pango
  macOS           brew install pango
  Windows         pacman -S mingw-w64-ucrt-x86_64-pango, in MSYS2
Or ask for Word and HTML, which need no such library, with -f docx,html."""
CJK = ("CJK", "HIRAGANA", "KATAKANA", "HANGUL", "IDEOGRAPHIC", "FULLWIDTH")

log = logging.getLogger("reportgen")


def to_pdf(
    html: str,
    attachments: dict[str, bytes],
    as_of: date | None,
    charts: Mapping[str, Callable[[], str]] | None = None,
) -> bytes:
    """Return the PDF of a page, whose `charts` give their SVG by address.

    Raises PdfUnavailable if the machine has no Pango.
    """
    weasyprint = _import_weasyprint()
    from reportgen.render.layout import Layout

    # The clock is never read, so that a rerun gives the same bytes.
    timestamp = datetime.combine(as_of or date(1980, 1, 1), time(), UTC)

    def write(document: Any, variant: str | None) -> bytes:
        files = [
            weasyprint.Attachment(
                file_obj=io.BytesIO(content),
                name=name,
                description=name,
                created=timestamp,
                modified=timestamp,
                relationship="Data",
            )
            for name, content in attachments.items()
        ]
        options = {"attachments": files, "pdf_variant": variant, "pdf_tags": True}
        return bytes(document.write_pdf(finisher=_compress_streams, **options))

    with (
        closing(Layout(charts or {})) as layout,
        _fixed_font_timestamps(),
        _missing_characters() as missing,
    ):
        pdf = write(layout.fitted(html), "pdf/a-3a")
        if missing:
            log.warning("%s", _font_advice(missing))
            # PDF/A forbids a missing character, so the file must not claim to be one.
            pdf = write(layout.fitted(html), None)
    return pdf


def _compress_streams(_document: Any, pdf: Any) -> None:
    """Compress each stream once, at zlib's usual level.

    Left to itself, pydyf does so at the slowest level, and again to work out the file's identifier.
    """
    for stream in pdf.objects:
        if getattr(stream, "compress", False):
            stream.compress = False
            content = stream.data.partition(b"\nstream\n")[2].removesuffix(b"\nendstream")
            stream.stream, stream.extra["Filter"] = [zlib.compress(content)], "/FlateDecode"


def _import_weasyprint() -> Any:
    try:
        # On failing, the import prints advice of its own to stdout.
        with redirect_stdout(io.StringIO()), warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            import weasyprint
    except (OSError, ImportError):
        raise PdfUnavailable(NO_PANGO) from None
    return weasyprint


@contextmanager
def _fixed_font_timestamps() -> Iterator[None]:
    """Set the variable that stops fontTools from stamping each font with the current time."""
    name = "SOURCE_DATE_EPOCH"
    previous, os.environ[name] = os.environ.get(name), "315532800"  # 1 January 1980
    try:
        yield
    finally:
        if previous is None:
            del os.environ[name]
        else:
            os.environ[name] = previous


@contextmanager
def _missing_characters() -> Iterator[set[str]]:
    """Collect the characters that no installed font has, which WeasyPrint only logs."""
    missing: set[str] = set()

    def collect(record: logging.LogRecord) -> bool:
        found = re.search(r'unsupported by fonts: "(.)', record.getMessage(), re.S)
        missing.update(found.groups() if found else ())
        return not found

    logger = logging.getLogger("weasyprint")
    logger.addFilter(collect)
    try:
        yield missing
    finally:
        logger.removeFilter(collect)


def _font_advice(characters: set[str]) -> str:
    """Return a warning that names the fonts to install for these characters."""

    def font_for(character: str) -> str:
        script = unicodedata.name(character, "UNKNOWN").split()[0]
        if script.startswith(CJK):
            return "Noto Sans CJK (Debian: fonts-noto-cjk)"
        if not unicodedata.category(character).startswith(("L", "M", "N")):
            return "Noto Sans Symbols or Noto Color Emoji"
        return f"Noto Sans {script.title()} (Debian: fonts-noto-core)"

    fonts = " and ".join(sorted(set(map(font_for, characters))))
    return (
        f"No installed font has {' '.join(sorted(characters)[:8])}, so the PDF shows boxes there "
        f"and is not PDF/A. Install {fonts}, and run again."
    )
