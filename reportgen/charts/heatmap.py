"""A confusion matrix as shaded cells, laid out in inches from the top left."""

from matplotlib.axes import Axes
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from reportgen.charts import theme
from reportgen.charts.shapes import Heatmap
from reportgen.charts.text import fitted, width_of, wrapped

LONGEST_UPRIGHT = 1.3
_UPRIGHT = {"rotation": 90, "rotation_mode": "anchor", "va": "center"}


def draw_heatmap(heatmap: Heatmap, width: float) -> Axes:
    count = len(heatmap.rows)
    row_room = min(max(map(width_of, heatmap.rows)), width / 4)
    across = min((width - row_room - 0.3) / count, 1.5)
    down = 1.65 / count if count <= 4 else min(across * 0.75, 0.46)
    longest = max(map(width_of, heatmap.columns))
    upright = longest > across and count > 4
    left = row_room + 0.3 + (width - row_room - 0.3 - across * count) / 2
    top = 0.24 + (min(longest, LONGEST_UPRIGHT) if upright else 0.14)
    height = top + down * count + 0.04

    axes = Figure(figsize=(width, height)).add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    axes.text(left + across * count / 2, 0.11, "Predicted", ha="center", color=theme.MUTED)
    side = axes.text(left - row_room - 0.22, top + down * count / 2, "Observed", color=theme.MUTED)
    side.set(**_UPRIGHT, ha="center")
    for i, (row, column) in enumerate(zip(heatmap.rows, heatmap.columns, strict=True)):
        lines = wrapped(row, row_room)
        for k, line in enumerate(lines):
            y = top + down * (i + 0.5) + 0.125 * (k - (len(lines) - 1) / 2)
            axes.text(left - 0.07, y, line, ha="right", va="center")
        label = fitted(column, LONGEST_UPRIGHT if upright else across)
        head = axes.text(left + across * (i + 0.5), top - 0.05, label)
        head.set(**_UPRIGHT if upright else {"ha": "center"})
        for j, (shade, texts) in enumerate(zip(heatmap.shades[i], heatmap.texts[i], strict=True)):
            _cell(axes, Rectangle((left + across * j, top + down * i), across, down), shade, *texts)
    return axes


def _cell(axes: Axes, box: Rectangle, shade: float, large: str, small: str) -> None:
    # Never so dark that the text would need a second colour.
    fill = to_rgba(theme.SHADE, 0.07 + 0.6 * shade)
    box.set(facecolor=fill, edgecolor="white", linewidth=1.5)
    axes.add_artist(box)
    (x, y), room = box.get_center(), box.get_width()
    size = min(12 if box.get_height() > 0.5 else 9, 6.4 * room / width_of(large))
    if small and room >= 0.55:
        axes.text(x, y, large, ha="center", size=size, weight="bold")
        axes.text(x, y + 0.145, fitted(small, room), ha="center", size=7)
    else:
        axes.text(x, y + size / 200, large, ha="center", size=size, weight="bold")
