"""What a chart shows, as plain values. They include all of its text."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

MAX_SERIES = 6  # that dashes and colours can tell apart

# A style numbers one of the theme's looks. The first six are the models', in the config's order,
# and what is not a model has one of the rest.
NEUTRALS = range(MAX_SERIES, 2 * MAX_SERIES)  # for samples, classes and rates
BASELINE, HIGHLIGHT, PREDICTED = NEUTRALS[0], NEUTRALS[1], NEUTRALS[3]
AMBER_LIMIT, RED_LIMIT = NEUTRALS.stop, NEUTRALS.stop + 1


def logit(rate: float) -> float:
    """Return where a rate lies on a log-odds axis, which is at infinity for 0 and 1."""
    return math.log(rate / (1 - rate)) if 0 < rate < 1 else math.copysign(math.inf, rate - 0.5)


@dataclass(frozen=True)
class Axis:
    label: str
    limits: tuple[float, float] | None = None
    ticks: Literal["number", "percent", "log_odds"] = "number"
    names: Sequence[str] = ()  # in place of numbers, at 0, 1, 2 and so on
    may_skip: bool = False  # names that a reader can infer from their neighbours, such as dates


@dataclass(frozen=True)
class Line:
    """A `style` of None is the thin grey of a reference."""

    label: str
    x: Sequence[float]
    y: Sequence[float | None]
    style: int | None
    steps: bool = False
    points: bool = False
    joined: bool = True
    whiskers: Sequence[tuple[float | None, float | None]] = ()


@dataclass(frozen=True)
class Area:
    """Filled polygons. `strength` deepens the fill, from 0 for an outline only."""

    label: str
    paths: Sequence[Sequence[tuple[float, float]]]
    style: int
    strength: float = 1


@dataclass(frozen=True)
class Mark:
    """A point. With no `y` it is a rule across the chart; with `reach`, a bar up to there."""

    label: str
    x: float
    y: float | None
    style: int
    reach: float | None = None


@dataclass(frozen=True)
class Plot:
    x: Axis
    y: Axis
    lines: Sequence[Line] = ()
    areas: Sequence[Area] = ()
    marks: Sequence[Mark] = ()
    legend: bool = True


@dataclass(frozen=True)
class Heatmap:
    rows: Sequence[str]
    columns: Sequence[str]
    shades: Sequence[Sequence[float | None]]  # from 0 to 1. None leaves a cell unshaded
    texts: Sequence[Sequence[tuple[str, str]]]  # a large line and a small one
    rows_label: str
    columns_label: str


@dataclass(frozen=True)
class Transitions(Heatmap):
    """A heatmap of moves along a scale, which may be long. A cell is a row and a column."""

    apart: int  # how many of the last columns are not on the scale
    framed: Sequence[tuple[int, int]]  # the cells of those who stay
    marked: Sequence[tuple[int, int]]  # the cells that have a finding


@dataclass(frozen=True)
class ForestRow:
    label: str
    value: float | None
    low: float | None
    high: float | None
    stands_out: bool
    style: int = 0


@dataclass(frozen=True)
class Forest:
    """Estimates with their intervals, one under another."""

    x: Axis
    points: Sequence[ForestRow]
    reference: tuple[str, float] | None
    standing_out: str  # what a diamond means
    undefined: str  # stands in place of a point that has no value


@dataclass(frozen=True)
class Panel:
    """Each of its sequences has an item for each row."""

    title: str
    values: Sequence[float | None]
    whiskers: Sequence[tuple[float | None, float | None]]
    predictions: Sequence[float | None]
    style: int


@dataclass(frozen=True)
class Panels:
    """Estimates beside their predictions, in panels that share their rows and their scale."""

    x: Axis
    rows: Sequence[str]
    panels: Sequence[Panel]
    value_label: str
    prediction_label: str


@dataclass(frozen=True)
class Scoreboard:
    """A heatmap with one line of text in a cell, and none in an empty one."""

    rows: Sequence[str]
    columns: Sequence[str]
    degrees: Sequence[Sequence[int]]  # to which each cell stands out: 0, 1 or 2
    texts: Sequence[Sequence[str]]
    rows_label: str
    columns_label: str


Picture = Scoreboard | Plot | Heatmap | Forest | Panels


@dataclass(frozen=True)
class Drawing:
    """A picture once it is drawn."""

    svg: str
    svg_for_pdf: str
    box: tuple[float, float, float, float]  # the axes' left, top, right and bottom, in the SVG
    limits: tuple[float, float, float, float]  # the data values at those four edges

    def place(self, x: float, y: float) -> tuple[float, float]:
        """Return the SVG coordinates of a data point, clamped to the edges of the axes."""
        left, top, right, bottom = self.box
        across = (x - self.limits[0]) / (self.limits[2] - self.limits[0])
        down = (y - self.limits[1]) / (self.limits[3] - self.limits[1])
        across, down = (min(max(share, 0), 1) for share in (across, down))
        return round(left + across * (right - left), 2), round(top + down * (bottom - top), 2)
