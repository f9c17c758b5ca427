"""Realised against estimated, by band and as two distributions."""

from collections.abc import Sequence
from itertools import pairwise

from reportgen.analyses.accuracy.result import Fit
from reportgen.charts.shapes import BASELINE, Axis, Line, Plot
from reportgen.document import formats, plots
from reportgen.document.blocks import Cell, Chart, Number, Table, number
from reportgen.document.view import View


def by_band(view: View, fit: Fit) -> Chart:
    x, realised = [band.estimated for band in fit.bands], [band.realised for band in fit.bands]
    points = Line(
        view.say("accuracy.bands.realised"), x, [each.value for each in realised], view.style,
        points=True, joined=False, whiskers=[(each.low, each.high) for each in realised],
    )  # fmt: skip
    margin = (max(x) - min(x)) / 20 or abs(x[0]) / 10 or 0.1
    ends = min(x) - margin, max(x) + margin
    equal = Line(view.say("accuracy.bands.equal"), ends, ends, None)
    keys, kind = ("mean_estimated", "mean_realised"), view.metrics["mean_realised"].format
    across, up = (plots.metric_axis(view, key) for key in keys)
    title = view.say("accuracy.bands.title")
    note = view.say("accuracy.bands.pools" if fit.scheme == "pool" else "accuracy.bands.note")
    rows: list[list[Cell]] = [
        [number(band.estimated, kind), Number(band.realised, kind, "beside")] for band in fit.bands
    ]
    table = Table(title, list(map(view.head, keys)), rows)
    return Chart(title, note, Plot(across, up, [points, equal]), table)


def distributions(view: View, fit: Fit) -> Chart:
    histogram, names = fit.histogram, range_names(view, fit.histogram.edges)
    title, note, x, y, *labels = view.heads(
        "accuracy.histogram", "title", "note", "x", "y", "realised", "estimated"
    )
    series = dict(zip(labels, (histogram.realised, histogram.estimated), strict=True))
    bars = plots.bars(series, styles=[view.style, BASELINE])
    rows: list[list[Cell]] = [
        [name, *(number(shares[k], "percent") for shares in series.values())]
        for k, name in enumerate(names)
    ]
    plot = Plot(plots.named_axis(x, names), Axis(y, ticks="percent"), areas=bars)
    return Chart(title, note, plot, Table(title, [x, *labels], rows))


def is_ratio(view: View) -> bool:
    return view.metrics["mean_realised"].format == "percent"


def range_names(view: View, edges: Sequence[float], closed: str = "left") -> list[str]:
    """Return a short name for each range that these edges make, such as 10–20%."""
    if not edges:
        return [view.say("accuracy.all")]
    in_percent = is_ratio(view)
    ends = [
        formats.significant(100 * x, 3) if in_percent else formats.significant(x) for x in edges
    ]
    under, over = "<≥" if closed == "left" else "≤>"
    names = [under + ends[0], *map("–".join, pairwise(ends)), over + ends[-1]]
    return [f"{name}%" for name in names] if in_percent else names
