"""One look for every chart.

The colours follow Okabe and Ito's palette for colour-blind readers. Each series also has a dash
of its own, and each mark a shape, so nothing is lost in greyscale.
"""

from typing import Any

INK, MUTED, GRID, SHADE = "#1c2430", "#5b6675", "#e3e7ec", "#3d8ac4"
COLOURS = ("#0b5c96", "#d55e00", "#009e73", "#1c2430", "#cc79a7", "#c98a00")
DASHES: tuple[Any, ...] = (
    "solid",
    (0, (4, 1.6)),
    (0, (1, 1.3)),
    (0, (6, 1.5, 1, 1.5)),
    (0, (2.2, 2.2)),
    (0, (5, 1.2, 1, 1.2, 1, 1.2)),
)
MARKERS = "osD^vP"
FAMILY, FONT_SIZE = "'Report Sans', sans-serif", 7.5

# In inches, as they stand on an A4 page.
HALF_WIDTH, FULL_WIDTH = 3.3, 6.85

SETTINGS: dict[Any, Any] = {
    # Text stays text, so it can be searched and is never read as a formula.
    "svg.fonttype": "none",
    "text.parse_math": False,
    "svg.hashsalt": "reportgen",
    "font.family": "DejaVu Sans",  # matplotlib's own, which only places the text: FAMILY draws it
    "font.size": FONT_SIZE,
    "text.color": INK,
    "axes.labelcolor": INK,
    "axes.edgecolor": MUTED,
    "axes.linewidth": 0.6,
    "axes.facecolor": "none",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "grid.linewidth": 0.5,
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "xtick.major.size": 0,
    "ytick.major.size": 0,
    "lines.linewidth": 1.4,
    "lines.solid_capstyle": "butt",
}


def series(style: int | None) -> dict[str, Any]:
    if style is None:
        return {"color": "#8a94a1", "linestyle": (0, (3, 2.5)), "linewidth": 0.8}
    return {"color": COLOURS[style % len(COLOURS)], "linestyle": DASHES[style % len(DASHES)]}


def swatch(style: int) -> dict[str, str]:
    """A series' look, for a sample of it drawn outside the chart."""
    dashes = DASHES[style]
    lengths = " ".join(str(2 * length) for length in dashes[1]) if style else "none"
    return {"colour": COLOURS[style], "dashes": lengths}


def marker(style: int) -> dict[str, Any]:
    filled = style // len(MARKERS) % 2
    return {
        "marker": MARKERS[style % len(MARKERS)],
        "markersize": 5,
        "markeredgewidth": 1,
        "markeredgecolor": INK,
        "markerfacecolor": INK if filled else "white",
    }
