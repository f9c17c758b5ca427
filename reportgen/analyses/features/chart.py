"""The chart of a feature's observed and predicted rate by bin, with a panel for each sample."""

import math
from collections.abc import Sequence

from reportgen.analyses.features.result import FeaturesResult
from reportgen.charts.shapes import Axis, Panel, Panels
from reportgen.document.bin_names import bin_names
from reportgen.document.blocks import Cell, Chart, Number, Table, number
from reportgen.document.view import View
from reportgen.results.bins import Bin, BinRate
from reportgen.results.figures import Measure

MAX_LEVELS = 12
KINDS = (
    "range",
    "level",
    "unseen",
    "stray",
    "no_bin",
    "code",
    "missing",
)  # in the order of the rows
Rates = dict[Bin, BinRate]  # one sample's, by the bin without that sample's figures


def rates_chart(views: Sequence[View], feature: str, remarks: list[str]) -> Chart | None:
    """Return the chart of these views' samples, or None if none has a rate to show."""
    view, samples = views[-1], [_rates(each, feature) for each in views]
    if not (every := sorted(dict.fromkeys(b for each in samples for b in each), key=_position)):
        return None
    bins = _largest(every, samples)
    merged = {b for each in samples for b in bins if b in each and each[b].bin.with_small}
    marked = [each.model_copy(update={"with_small": each in merged}) for each in bins]
    names = [view.say(name) for name in bin_names(marked, brief=True, column=feature)]
    panels = [_panel(each, bins, rates) for each, rates in zip(views, samples, strict=True)]
    has_intervals = any(low is not None for panel in panels for low, _ in panel.whiskers)
    observed = view.say(
        "features.chart.with_interval" if has_intervals else "features.chart.observed"
    )
    axis = Axis(view.head("positive_rate"), (0, _highest(panels)), "percent")
    picture = Panels(axis, names, panels, observed, view.head("expected_rate"))
    notes = [*remarks]
    if len(bins) < len(every):
        notes.append(view.say("features.chart.largest", most=MAX_LEVELS))
    if merged:
        notes.append(view.say("features.chart.merged"))
    title = view.say("features.chart.title", feature=feature)
    subject = view.subject_on(each.sample.name for each in views)
    return Chart(title, " ".join(notes), picture, _table(view, title, picture), subject)


def _rates(view: View, feature: str) -> Rates:
    binning = view.results.of(FeaturesResult).binning(view.sample.name, feature)
    rates = binning.rates
    if view.results.of(FeaturesResult).lacks_rates:
        known = [each for each in binning.bins if each.rate is not None]
        rates = [BinRate(bin=each, rate=Measure(value=each.rate)) for each in known]
    naming = {"kind", "low", "high", "holds_low", "holds_high", "level"}
    return {Bin(**each.bin.model_dump(include=naming)): each for each in rates}


def _position(each: Bin) -> tuple[int, float, float]:
    low = -math.inf if each.low is None else each.low
    return KINDS.index(each.kind), low, math.inf if each.high is None else each.high


def _largest(bins: list[Bin], samples: list[Rates]) -> list[Bin]:
    """Return the bins without the smallest levels, if there are too many to draw."""
    levels = [each for each in bins if each.kind == "level"]
    levels.sort(key=lambda b: -max(rates[b].bin.share for rates in samples if b in rates))
    return [each for each in bins if each not in levels[MAX_LEVELS:]]


def _panel(view: View, bins: list[Bin], rates: Rates) -> Panel:
    found = [rates.get(each) or BinRate(bin=each, rate=Measure(value=None)) for each in bins]
    values, pds = [each.rate.value for each in found], [each.expected_rate for each in found]
    whiskers = [(each.rate.low, each.rate.high) for each in found]
    return Panel(view.marked_name, values, whiskers, pds, view.sample_style(view.sample.name))


def _highest(panels: list[Panel]) -> float:
    """Return the end of the scale. A small bin's long interval must not flatten the rest."""
    point = max((x for p in panels for x in (*p.values, *p.predictions) if x), default=1)
    reach = max((high for panel in panels for _, high in panel.whiskers if high), default=0)
    return min(1.05 * max(point, min(reach, 2 * point)), 1)


def _table(view: View, title: str, picture: Panels) -> Table:
    rows: list[list[Cell]] = []
    for panel in picture.panels:
        rows.append([panel.title])
        columns = picture.rows, panel.values, panel.whiskers, panel.predictions
        for name, value, (low, high), pd in zip(*columns, strict=True):
            rate = Number(Measure(value=value, low=low, high=high), "percent", "beside")
            rows.append([name, rate, "" if pd is None else number(pd, "percent")])
    heads = [view.say("features.head.bin"), picture.x.label, picture.prediction_label]
    return Table(title, heads, rows)
