"""A legend in columns under the axes.

It is laid out here because matplotlib would measure the labels in its own font, not the page's.
"""

from collections.abc import Mapping

import numpy as np
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.patches import Rectangle

from reportgen.charts.text import fitted, width_of

ROW, SAMPLE, GAP = 0.15, 0.24, 0.16  # inches


def legend_height(labels: list[str], width: float) -> float:
    return ROW * max(map(len, _columns(labels, width)), default=0)


def add_legend(axes: Axes, handles: Mapping[str, Artist], width: float, top: float) -> None:
    """`top` is the height above the figure's foot at which it starts."""
    figure, columns = axes.figure, _columns(list(handles), width)
    inches = figure.dpi_scale_trans
    x = max(width - sum(map(_width, columns)) + GAP, 0) / 2
    for column in columns:
        for row, label in enumerate(column):
            y = top - ROW * (row + 0.5)
            sample = _sample(handles[label], x, y)
            sample.set(transform=inches, clip_on=False, gid=None)
            figure.add_artist(sample)
            text = fitted(label, width - SAMPLE - 0.08)
            figure.text(x + SAMPLE + 0.06, y - 0.036, text, transform=inches)
        x += _width(column)


def _sample(handle: Artist, x: float, y: float) -> Artist:
    sample: Artist = Rectangle((x + 0.02, y - 0.04), SAMPLE - 0.02, 0.08)
    if isinstance(handle, Line2D):
        sample = Line2D([x, x + SAMPLE / 2, x + SAMPLE], [y] * 3, markevery=[1])
    sample.update_from(handle)
    if isinstance(sample, Line2D):
        sample.set(drawstyle="default")
    return sample


def _width(column: list[str]) -> float:
    return max(map(width_of, column)) + SAMPLE + 0.06 + GAP


def _columns(labels: list[str], width: float) -> list[list[str]]:
    """As many as fit, the labels running down each in turn."""
    for count in range(len(labels), 1, -1):
        columns = [[labels[k] for k in part] for part in np.array_split(range(len(labels)), count)]
        if sum(map(_width, columns)) - GAP <= width:
            return columns
    return [labels] if labels else []
