"""The section on a lifetime PD's ranking."""

from collections.abc import Iterator

from reportgen.analyses.lifetime.charts import spaced, time_axis
from reportgen.analyses.lifetime.findings import backtest_of
from reportgen.analyses.lifetime_ranking.findings import aucs_of, quoting
from reportgen.charts.shapes import Axis, Line, Plot
from reportgen.document.blocks import (
    Area,
    Block,
    Cell,
    Chart,
    PageOne,
    Paragraph,
    Table,
    annexed_if_long,
)
from reportgen.document.significance import side_of
from reportgen.document.view import View
from reportgen.results.figures import Figure, Message, message

KEYS = ["positives", "auc", "brier"]
MAX_HORIZONS = 12  # in the table


def build(view: View) -> Iterator[Block]:
    yield Paragraph(view.say(_conclusion(view)), "lead")
    yield from (Paragraph(view.word(each)) for each in view.findings_of("lifetime_ranking"))
    if chart := _chart(view):
        yield chart
        yield annexed_if_long(_table(view))
    if (concordance := view.figure("concordance")).value is not None:
        longest = backtest_of(view).horizons[-1]
        yield Paragraph(view.say("lifetime_ranking.concordance", figure=concordance, at=longest))
    yield Paragraph(view.say("lifetime_ranking.method"), "note")


def _conclusion(view: View) -> Message:
    if not (aucs := aucs_of(view)):
        reason = view.figure("auc", label=backtest_of(view).horizons[0]).reason
        return message("lifetime_ranking.undefined", reason=reason)
    first = next((f for f in aucs if view.horizon_name(f.label) == view.horizon_name()), aucs[0])
    ends = [quoting("lifetime_ranking.figure", each) for each in dict.fromkeys([first, aucs[-1]])]
    return message("lifetime_ranking.lead", figures=ends)


def _chart(view: View) -> Chart | None:
    if not aucs_of(view):
        return None
    x, lines = time_axis(view), []
    assert x.limits
    for place, each in enumerate(view.series):
        # The series stand a little apart, so that their intervals can be told from one another.
        shift, aucs = 0.008 * x.limits[1] * place, aucs_of(each.view)
        times, values = [float(f.label) - shift for f in aucs], [f.value for f in aucs]
        whiskers = [(f.low, f.high) for f in aucs]
        lines.append(Line(each.name, times, values, each.style, points=True, whiskers=whiskers))
    lines.append(Line(view.say("plots.random"), x.limits, (0.5, 0.5), None))
    title, note = view.heads("lifetime_ranking.chart", "title", "note")
    return Chart(title, note, Plot(x, Axis(view.head("auc")), lines))


def _table(view: View) -> Table:
    paired = ["auc_difference"] if len(view.results.models) > 1 else []
    rows: list[list[Cell]] = []
    for each in view.series:
        if len(view.series) > 1:
            rows.append([each.name])
        for label in spaced(backtest_of(each.view).horizons, MAX_HORIZONS):
            figures = (each.view.number(key, "beside", label=label) for key in KEYS)
            gaps = view.cells(paired, versus=each.view.model.name, label=label)
            rows.append([view.say("lifetime.row", at=label), *figures, *gaps])
    heads = [view.say("lifetime.table.horizon"), *map(view.head, KEYS + paired)]
    note = view.say("lifetime_ranking.paired_note") if paired else view.series_subject
    return Table(view.say("lifetime_ranking.table"), heads, rows, note)


def page_one(view: View) -> PageOne:
    def covers(figure: Figure) -> bool:
        return figure.metric in ("headline_auc", "concordance") and figure.model == view.model.name

    is_conclusive = any(side_of(each, 0.5) > 0 for each in aucs_of(view))
    return PageOne(
        area=Area([_conclusion(view)], [], is_conclusive, covers), companion=_chart(view)
    )
