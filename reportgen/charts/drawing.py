"""Drawing a chart as SVG or PNG, with matplotlib."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure
from PIL import Image

from reportgen.charts import theme
from reportgen.charts.forest import draw_forest
from reportgen.charts.heatmap import draw_heatmap
from reportgen.charts.panels import draw_panels
from reportgen.charts.plot import draw_plot
from reportgen.charts.scoreboard import draw_scoreboard
from reportgen.charts.shapes import Drawing, Heatmap, Panels, Picture, Plot, Scoreboard, Transitions
from reportgen.charts.svg import minified, without_anchors, without_styles
from reportgen.charts.text import fallback_fonts, report_font
from reportgen.charts.transitions import draw_transitions

PNG_RESOLUTION = 220  # dots an inch, to which Word reduces a picture by default
_MISSING_GLYPH = "Glyph .* missing from|Matplotlib currently does not"


def draw(picture: Picture, wide: bool) -> Drawing:
    with _themed(), warnings.catch_warnings():
        # The viewer draws the text, and has fonts of its own for the scripts that ours lacks.
        warnings.filterwarnings("ignore", _MISSING_GLYPH)
        return _to_svg(_axes_of(picture, wide))


def draw_png(picture: Picture, wide: bool) -> tuple[bytes, set[str]]:
    """Return a chart for a format that takes no SVG, and the characters that no font has."""
    fallbacks, missing = fallback_fonts(frozenset(repr(picture)))
    with _themed({"font.family": [theme.FONT_FAMILY, *fallbacks]}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", _MISSING_GLYPH)
        figure = _axes_of(picture, wide).figure
        assert isinstance(figure, Figure)
        figure.set_dpi(PNG_RESOLUTION)
        pixels, size = FigureCanvasAgg(figure).print_to_buffer()  # type: ignore[no-untyped-call]
    Image.frombytes("RGBA", size, pixels).convert("RGB").save(png := io.BytesIO(), "PNG")
    return png.getvalue(), missing


@contextmanager
def _themed(*settings: dict[str, Any]) -> Iterator[None]:
    # Starting from the defaults keeps a user's matplotlibrc out of the report.
    with matplotlib.style.context(["default", theme.SETTINGS, *settings]), report_font():
        yield


def _axes_of(picture: Picture, wide: bool) -> Axes:
    width = theme.FULL_WIDTH if wide else theme.HALF_WIDTH
    if isinstance(picture, Plot):
        return draw_plot(picture, width)
    if isinstance(picture, Transitions):
        return draw_transitions(picture, width)
    if isinstance(picture, Heatmap):
        return draw_heatmap(picture, width)
    if isinstance(picture, Scoreboard):
        return draw_scoreboard(picture, width)
    if isinstance(picture, Panels):
        return draw_panels(picture, width)
    return draw_forest(picture, width)


def _to_svg(axes: Axes) -> Drawing:
    figure, svg = axes.figure, io.StringIO()
    assert isinstance(figure, Figure)
    no_metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    FigureCanvasSVG(figure).print_svg(svg, metadata=no_metadata)  # type: ignore[no-untyped-call]
    width, height = figure.get_size_inches() * theme.POINTS_PER_INCH
    left, bottom, right, top = axes.get_position().extents
    (x_low, x_high), (y_low, y_high) = axes.get_xlim(), axes.get_ylim()
    box = left * width, (1 - top) * height, right * width, (1 - bottom) * height
    small = minified(svg.getvalue())
    for_pdf = without_styles(without_anchors(small))
    return Drawing(small, for_pdf, box, (x_low, y_high, x_high, y_low))
