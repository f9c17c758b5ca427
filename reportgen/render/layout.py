"""Laying out the PDF's pages, so that the summary fits on the first and no other has a gap."""

import weakref
from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import Any

from weasyprint import HTML
from weasyprint.text.fonts import FontConfiguration
from weasyprint.urls import FatalURLFetchingError, URLFetcher, URLFetcherResponse

from reportgen.charts.theme import FONTS
from reportgen.errors import InputError

END_OF_SUMMARY = '<div id="end-of-summary"></div>'
SQUEEZE_STEPS = 4  # the classes in print.css, each of which sets the summary page tighter
MIN_FILLED = 0.655  # of a page's height, margins included: two thirds of the room for text
MAX_REFITS = 2  # each lays the whole report out again


class Layout:
    """Lays out pages. It holds their fonts, so it is closed only once they are written."""

    def __init__(self, charts: Mapping[str, Callable[[], str]]) -> None:
        self._fetcher, self._fonts = _OwnFiles(charts), FontConfiguration()

    def fitted(self, html: str) -> Any:
        """Return the document, with the summary set as tightly as it must be to fit on page one.

        A section whose first picture just fails to fit on the page before gets a smaller one.
        """
        # The summary is tried alone, in a tenth of the time that the whole takes.
        for step in range(SQUEEZE_STEPS + 1):
            classes = " ".join(f"squeeze-{each + 1}" for each in range(step))
            page = html.replace("<body>", f'<body class="{classes}">', 1)
            summary, end, _ = page.partition(END_OF_SUMMARY)
            if not end or step == SQUEEZE_STEPS or len(self._render(summary + end).pages) == 1:
                break
        document = self._render(page)
        for _ in range(MAX_REFITS):
            opening = f'<section id="{_section_after_a_gap(document)}">'
            if opening not in page:
                break
            page = page.replace(opening, opening.replace(">", ' class="snug">'))
            document = self._render(page)
        return document

    def close(self) -> None:
        """Drop the fonts, which removes their temporary folder.

        The pages hold them weakly, because pages wait for a garbage collection that may never come.
        """
        del self._fonts

    def _render(self, html: str) -> Any:
        try:
            return HTML(string=html, url_fetcher=self._fetcher).render(weakref.proxy(self._fonts))
        except FatalURLFetchingError as error:
            if self._fetcher.failure:
                raise self._fetcher.failure from None
            problem = (
                f"a template or the logo refers to an outside file, and none is fetched ({error})"
            )
            raise InputError(f"{problem[:300]}. Embed it as a data: URI.") from None


class _OwnFiles(URLFetcher):  # type: ignore[misc]
    """Serves the fonts, the charts and data: URIs, and refuses any other address."""

    def __init__(self, charts: Mapping[str, Callable[[], str]]) -> None:
        super().__init__(allowed_protocols=["data"], fail_on_errors=True)
        self.failure: Exception | None = None  # in drawing, which is no fault of the address
        self.charts = charts
        self.fonts = {f"reportgen:font-{weight}.ttf": path for weight, path in FONTS.items()}

    def fetch(self, url: str, headers: Any = None) -> Any:
        if url in self.fonts:
            return URLFetcherResponse(url, self.fonts[url].read_bytes())
        if url not in self.charts:
            return super().fetch(url, headers)
        try:
            return URLFetcherResponse(url, self.charts[url](), {"Content-Type": "image/svg+xml"})
        except Exception as error:
            self.failure = error
            raise


def _section_after_a_gap(document: Any) -> str:
    """Return the first section that starts a page, leaving a third of the one before empty."""
    for page, following in pairwise(document.pages[1:]):
        ends = {name: place[1] for name, place in page.anchors.items()}
        last = max(ends, key=ends.__getitem__, default="")
        starts = (name for name in following.anchors if not name.startswith("end-of-"))
        if last.startswith("end-of-") and ends[last] < MIN_FILLED * page.height:
            return next(starts, "")
    return ""
