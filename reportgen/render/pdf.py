"""The page, laid out by WeasyPrint."""

import gc
import io
import warnings
from contextlib import redirect_stdout

from reportgen.errors import PdfUnavailable

NO_PANGO = """\
no PDF was made, because the Pango library is missing. The HTML report is written. To get it:
  Debian, Ubuntu  apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0
  Fedora, RHEL    dnf install pango
  macOS           brew install pango
  Windows         pacman -S mingw-w64-ucrt-x86_64-pango, in MSYS2
Or ask for HTML alone, with -f html."""


def to_pdf(html: str) -> bytes:
    try:
        # On failing, the import prints advice of its own to stdout.
        with redirect_stdout(io.StringIO()), warnings.catch_warnings():
            warnings.simplefilter("ignore", DeprecationWarning)
            from weasyprint import HTML
            from weasyprint.urls import URLFetcher
    except (OSError, ImportError):
        raise PdfUnavailable(NO_PANGO) from None
    only_embedded = URLFetcher(allowed_protocols=["data"], fail_on_errors=True)
    collecting = gc.isenabled()
    gc.disable()  # layout makes many objects and little garbage: this saves a third of its time
    try:
        pdf: bytes = HTML(string=html, url_fetcher=only_embedded).write_pdf()
    finally:
        if collecting:
            gc.enable()
    return pdf
