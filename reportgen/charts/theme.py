"""The colours, line styles, font and sizes that every chart shares.

The models' colours follow Okabe and Ito's palette for colour-blind readers, and nothing else uses
them. Each series also has a dash of its own, and each mark a shape, for printing in greyscale.
"""

from typing import Any

from reportgen.wording import TEMPLATES

INK, MUTED, SHADE = "#1c2430", "#5b6675", "#3d8ac4"
GRID: dict[str, Any] = {"color": "#e3e7ec", "linewidth": 0.5, "zorder": 0.5}
# The colour and dashes of each style, in the order that shapes.py gives.
LOOKS: tuple[tuple[str, tuple[float, ...]], ...] = (
    # The models.
    ("#0b5c96", ()),
    ("#d55e00", (4, 1.6)),
    ("#009e73", (1, 1.3)),
    ("#cc79a7", (6, 1.5, 1, 1.5)),
    ("#e69f00", (2.2, 2.2)),
    ("#56b4e9", (5, 1.2, 1, 1.2, 1, 1.2)),
    # The neutrals.
    ("#76808d", (9, 1.2)),
    ("#6f3fa0", (2.4, 0.8)),
    ("#77801a", (9, 1.5, 2.5, 1.5)),
    (INK, (0.7, 0.7)),
    ("#7d1f45", (3, 1, 1, 1)),
    ("#a596d9", (3, 1, 3, 3)),
    # The amber and red limits.
    ("#8a5a00", (1.5, 2.5)),
    ("#b3261e", (7, 3)),
)
MARKERS = "osD^vP"
FONT_FAMILY, FONT_SIZE = "Report Sans", 7.5  # the name is the one in the page's @font-face rule
# Each is its WOFF2 file decompressed, which matplotlib cannot do and WeasyPrint does slowly.
FONTS = {
    400: TEMPLATES / "fonts/IBMPlexSans-Regular.ttf",
    600: TEMPLATES / "fonts/IBMPlexSans-SemiBold.ttf",
}
HALF_TEXT_HEIGHT = 0.036  # inches from the baseline to the middle of a digit
EDGE = 0.03  # inches kept clear of text at a chart's edge, as viewers round the widths of letters
POINTS_PER_INCH = 72

# The widths of a chart on an A4 page, in inches.
HALF_WIDTH, FULL_WIDTH = 3.3, 6.85
PLOT_HEIGHT = 1.4  # so that a heading, a conclusion and two charts fit in a third of a page

SETTINGS: dict[Any, Any] = {
    # Text stays text, so it can be searched and is never read as a formula.
    "svg.fonttype": "none",
    "text.parse_math": False,
    "text.hinting": "none",
    "svg.hashsalt": "reportgen",
    "font.sans-serif": [FONT_FAMILY],
    "font.size": FONT_SIZE,
    "text.color": INK,
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.6,
    "axes.facecolor": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 1.4,
    "lines.solid_capstyle": "butt",
}


def series(style: int | None) -> dict[str, Any]:
    """Return the colour and dashes of a numbered series, or of a reference line for None."""
    if style is None:
        return {"color": "#8a94a1", "linestyle": (0, (3, 2.5)), "linewidth": 0.8}
    colour, dashes = LOOKS[style]
    return {"color": colour, "linestyle": (0, dashes) if dashes else "solid"}


def swatch(style: int) -> dict[str, str]:
    """Return a series' colour and dashes as SVG attributes, for a key outside the chart."""
    colour, dashes = LOOKS[style]
    return {"colour": colour, "dashes": " ".join(f"{2 * each:g}" for each in dashes) or "none"}


def marker(style: int) -> dict[str, Any]:
    """Return the look of a numbered mark. Once the shapes run out, they repeat filled."""
    filled = style // len(MARKERS) % 2
    return {
        "marker": MARKERS[style % len(MARKERS)],
        "markersize": 5,
        "markeredgewidth": 1,
        "markeredgecolor": INK,
        "markerfacecolor": INK if filled else "white",
    }
