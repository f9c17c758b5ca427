"""From a picture to SVG."""

import io
import warnings

import matplotlib.style
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from reportgen.charts import theme
from reportgen.charts.forest import draw_forest
from reportgen.charts.heatmap import draw_heatmap
from reportgen.charts.plot import draw_plot
from reportgen.charts.shapes import Heatmap, Picture, Plot


def to_svg(picture: Picture, wide: bool) -> str:
    width = theme.FULL_WIDTH if wide else theme.HALF_WIDTH
    # Starting from the defaults keeps a user's matplotlibrc out of the report.
    with matplotlib.style.context(["default", theme.SETTINGS]), warnings.catch_warnings():
        # The viewer draws the text, with fonts of its own for other scripts.
        warnings.filterwarnings(
            "ignore", "Glyph .* missing from|Matplotlib currently does not support"
        )
        if isinstance(picture, Plot):
            axes = draw_plot(picture, width)
        elif isinstance(picture, Heatmap):
            axes = draw_heatmap(picture, width)
        else:
            axes = draw_forest(picture, width)
        svg = io.StringIO()
        blank = dict.fromkeys(["Creator", "Date", "Format", "Type"])
        assert isinstance(axes.figure, Figure)
        FigureCanvasSVG(axes.figure).print_svg(svg, metadata=blank)  # type: ignore[no-untyped-call]
    text = svg.getvalue()
    return text[text.index("<svg") :]
