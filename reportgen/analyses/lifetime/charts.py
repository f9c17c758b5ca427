"""The observed curve beside the predicted one, and the same at each horizon for each group."""

from reportgen.analyses.lifetime.findings import backtest_of, groups_of, tests_of
from reportgen.analyses.lifetime.result import LifetimeResult
from reportgen.charts.shapes import PREDICTED, Axis, Line, Panel, Panels, Plot
from reportgen.document.blocks import Chart
from reportgen.document.view import View

MAX_PANELS, MAX_ROWS = 4, 24


def spaced(horizons: list[str], most: int) -> list[str]:
    """Return at most this many of the horizons, evenly spaced and ending with the longest."""
    return horizons[:: -((len(horizons) - 1) // most + 1)][::-1]


def time_axis(view: View) -> Axis:
    horizon = view.results.setup.horizon
    assert horizon
    unit, longest = horizon.code.rpartition(".")[2], float(backtest_of(view).horizons[-1])
    return Axis(view.say(f"lifetime.axis.{unit}"), (0, 1.03 * longest))


def curve(view: View) -> Chart | None:
    if not (tests := tests_of(view)):
        return None
    between = view.own(view.results.of(LifetimeResult).curves)
    at_horizons = {float(each.p.label): each.observed for each in tests}
    rates: dict[float, float | None] = dict(zip(between.times, between.rates, strict=True))
    rates |= {0: 0} | {time: figure.value for time, figure in at_horizons.items()}
    times, horizons = sorted(rates), backtest_of(view).horizons
    means = [view.value("expected_rate", label=label) for label in horizons]
    title, note, y, observed, predicted = view.heads(
        "lifetime.curve", "title", "note", "y", "observed", "predicted"
    )
    whiskers = [(figure.low, figure.high) for figure in at_horizons.values()]
    points = [figure.value for figure in at_horizons.values()]
    lines = [
        Line(observed, times, [rates[time] for time in times], view.style),
        Line("", list(at_horizons), points, view.style, True, True, False, whiskers),
        Line(predicted, [*map(float, horizons)], means, PREDICTED, points=True),
    ]
    top = max(each or 0 for each in [*means, *rates.values(), *(high for _, high in whiskers)])
    axis = Axis(y, (0, 1.05 * top or 0.01), "percent")
    return Chart(title, note, Plot(time_axis(view), axis, lines))


def by_group(view: View, by: str, kind: str) -> Chart:
    """Return a panel for each horizon, with a row for each group."""
    groups = groups_of(view, by)
    if kind in ("vintages", "cohorts"):
        shown = groups[-MAX_ROWS:]
    else:
        largest = sorted(groups, key=lambda group: -(view.value("n", by=by, group=group) or 0))
        shown = [group for group in groups if group in largest[:MAX_ROWS]]
    panels = []
    for label in spaced([each.p.label for each in tests_of(view)], MAX_PANELS):
        rates, pds = (
            [view.figure(key, by=by, group=group, label=label) for group in shown]
            for key in ("cumulative_default_rate", "expected_rate")
        )
        title = view.say("lifetime.panel", at=label)
        values, whiskers = [r.value for r in rates], [(r.low, r.high) for r in rates]
        panels.append(Panel(title, values, whiskers, [pd.value for pd in pds], view.style))
    # A small group's interval may run far past every estimate, and is then cut off at the edge.
    top = max(each or 0 for panel in panels for each in (*panel.values, *panel.predictions))
    highest = max(high or 0 for panel in panels for _, high in panel.whiskers)
    x, observed, predicted = view.heads("lifetime.curve", "y", "observed", "predicted")
    axis = Axis(x, (0, 1.04 * max(top, min(highest, 1.5 * top)) or 0.01), "percent")
    notes = [view.say("lifetime.panels.note")]
    if len(shown) < len(groups):
        notes.append(view.say("lifetime.panels.some", shown=len(shown), total=len(groups)))
    title = view.say(f"lifetime.panels.title.{kind}", column=by)
    return Chart(title, " ".join(notes), Panels(axis, shown, panels, observed, predicted))
