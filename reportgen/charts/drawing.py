"""From a picture to SVG."""

import io
import re
import warnings
from dataclasses import dataclass

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from reportgen.charts import theme
from reportgen.charts.forest import draw_forest
from reportgen.charts.heatmap import draw_heatmap
from reportgen.charts.plot import draw_plot
from reportgen.charts.shapes import Heatmap, Picture, Plot

POINTS = 72  # to the inch
_TAG = re.compile(r"<[^>]+>")
_TIDYING = [
    (re.compile(r' id="(?:figure|axes|patch|line2d|text|[xy]tick|matplotlib\.axis)_\d+"'), ""),
    (re.compile(r"(?<=\.\d\d)\d+"), ""),  # a hundredth of a point is finer than any printer
    (re.compile(r"\s+"), " "),
    (re.compile(r"font-family: 'DejaVu Sans'"), f"font-family: {theme.FAMILY}"),
]


@dataclass(frozen=True)
class Drawing:
    svg: str
    box: tuple[float, float, float, float]  # the axes' left, top, right and foot, in the SVG
    limits: tuple[float, float, float, float]  # the values there

    def place(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the data lies in the SVG, or the nearest edge of the axes."""
        left, top, right, foot = self.box
        across = (x - self.limits[0]) / (self.limits[2] - self.limits[0])
        down = (y - self.limits[1]) / (self.limits[3] - self.limits[1])
        across, down = (min(max(share, 0), 1) for share in (across, down))
        return round(left + across * (right - left), 2), round(top + down * (foot - top), 2)


def draw(picture: Picture, wide: bool) -> Drawing:
    width = theme.FULL_WIDTH if wide else theme.HALF_WIDTH
    # Starting from the defaults keeps a user's matplotlibrc out of the report.
    with matplotlib.style.context(["default", theme.SETTINGS]), warnings.catch_warnings():
        # The viewer draws the text, with fonts of its own for other scripts.
        warnings.filterwarnings("ignore", "Glyph .* missing from|Matplotlib currently does not")
        if isinstance(picture, Plot):
            axes = draw_plot(picture, width)
        elif isinstance(picture, Heatmap):
            axes = draw_heatmap(picture, width)
        else:
            axes = draw_forest(picture, width)
        return _printed(axes)


def _printed(axes: Axes) -> Drawing:
    figure, svg = axes.figure, io.StringIO()
    assert isinstance(figure, Figure)
    blank = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    FigureCanvasSVG(figure).print_svg(svg, metadata=blank)  # type: ignore[no-untyped-call]
    width, height = figure.get_size_inches() * POINTS
    left, foot, right, top = axes.get_position().extents
    (x_low, x_high), (y_low, y_high) = axes.get_xlim(), axes.get_ylim()
    box = left * width, (1 - top) * height, right * width, (1 - foot) * height
    return Drawing(_tidied(svg.getvalue()), box, (x_low, y_high, x_high, y_low))


def _tidied(svg: str) -> str:
    """Smaller, in the page's font, and with no style rule that would reach the page round it."""

    def tidy(tag: re.Match[str]) -> str:
        text = tag[0]
        for pattern, replacement in _TIDYING:
            text = pattern.sub(replacement, text)
        return text

    svg = re.sub(r"<defs>\s*<style.*?</defs>", "", svg[svg.index("<svg") :], count=1, flags=re.S)
    svg = _TAG.sub(tidy, re.sub(r">\s*\n\s*<", "><", svg))
    return svg.replace("<svg ", '<svg stroke-linejoin="round" ', 1).strip()
