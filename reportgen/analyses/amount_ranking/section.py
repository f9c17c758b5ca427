"""The section on how the estimates rank the amounts."""

from collections.abc import Iterator

from reportgen.analyses.accuracy.charts import range_names
from reportgen.analyses.accuracy.findings import fit_of, weight_name, weightings
from reportgen.analyses.amount_ranking.findings import against_chance, ranking_of
from reportgen.analyses.amount_ranking.result import AmountRanking, CaptureCurves
from reportgen.charts.shapes import BASELINE, Axis, Line, Plot, Transitions
from reportgen.document import formats, plots
from reportgen.document.blocks import (
    Area,
    Block,
    Cell,
    Chart,
    InAnnex,
    NotTested,
    PageOne,
    Paragraph,
    Table,
    in_rows,
    number,
)
from reportgen.document.view import View
from reportgen.results.figures import Message, message

MEASURES = ["gauc", "spearman", "loss_capture", "clar"]
WITHHELD = "•"


def build(view: View) -> Iterator[Block]:
    ranking, found = ranking_of(view), view.findings_of("amount_ranking")
    quoted = {figure for finding in found for figure in finding.figures}
    figures = [view.say(each) for each in _figures(view) if quoted.isdisjoint(each.figures())]
    said = list(map(view.word, found))
    is_pass = found[0].importance == "detail"
    yield Paragraph(" ".join(figures + said if is_pass else said + figures), "lead")
    yield from in_rows(list(_capture_charts(view, ranking)))
    yield _measures(view)
    if len(ranking.rows) > 1:
        yield _heatmap(view, ranking)
    if not view.find("gauc_drop"):
        yield NotTested(view.say("amount_ranking.no_initial"))
    if len(view.results.models) > 1 or len(view.samples_with_outcomes) > 1:
        heads = [*view.heads("common.head", "model", "sample"), *map(view.head, MEASURES)]
        title, note = view.heads("amount_ranking.by_sample", "title", "note")
        yield InAnnex(Table(title, heads, view.by_model_and_sample(MEASURES), note))


def _figures(view: View) -> list[Message]:
    figures = (view.figure(key) for key in MEASURES[:2])
    return [
        message(f"amount_ranking.is.{f.metric}", figure=f) for f in figures if f.value is not None
    ]


def _measures(view: View) -> Table:
    names = [view.say("accuracy.head.by_count")]
    names.append(view.say("accuracy.by_weight", weight=weight_name(view)))
    rows: list[list[Cell]] = [
        [name, *view.cells([key + suffix for key in MEASURES])]
        for name, suffix in zip(names, weightings(view), strict=False)
    ]
    title, head, *notes = view.heads("amount_ranking.measures", "title", "head", "note")
    if (p := view.find("initial_gauc_p")) and p.value is not None:
        notes.append(view.say("amount_ranking.measures.ecb_test", p=p))
    return Table(title, [head, *map(view.head, MEASURES)], rows, " ".join(notes))


def _capture_charts(view: View, ranking: AmountRanking) -> Iterator[Chart]:
    def chart(curves: CaptureCurves, key: str) -> Chart:
        title, x, y = (
            view.say(f"amount_ranking.capture.{key}.{part}", weight=weight_name(view))
            for part in ("title", "x", "y")
        )
        perfect, note = view.heads("amount_ranking.capture", "perfect", "note")
        drawn = (view.model.label, curves.model, view.style), (perfect, curves.perfect, BASELINE)
        lines = [
            Line(name, [x for x, _ in points], [y for _, y in points], style)
            for name, points, style in drawn
        ]
        # Negative values can carry a curve outside 0 to 100%.
        heights = [y for _, points, _ in drawn for _, y in points]
        axes = plots.share_axis(x), Axis(y, (min(heights), max(heights)), "percent")
        return Chart(title, note, Plot(*axes, [*lines, plots.random_line(view)]))

    if ranking.by_count:
        yield chart(ranking.by_count, "by_count")
    if ranking.by_exposure:
        yield chart(ranking.by_exposure, "by_exposure")


def _heatmap(view: View, ranking: AmountRanking) -> Chart:
    scheme, rows = fit_of(view).scheme, ranking.rows
    columns = range_names(view, ranking.edges, "right" if scheme == "pool" else "left")
    names = [row.name if scheme == "pool" else _span(view, ranking.edges, row.own) for row in rows]
    shades = [[n / row.total if n else None for n in row.counts] for row in rows]
    texts = [[(_count(n), "") for n in row.counts] for row in rows]
    framed = [(i, j) for i, row in enumerate(rows) for j in row.own]
    side = view.say(f"accuracy.head.{scheme}")
    title, top, *notes = view.heads("amount_ranking.classes", "title", "columns", "note")
    if view.weighted:
        notes.append(view.say("amount_ranking.classes.sampled"))
    if any(None in row.counts for row in rows):
        notes.append(view.say("amount_ranking.classes.withheld", mark=WITHHELD))
    body: list[list[Cell]] = [
        [name, *(WITHHELD if n is None else number(n, "count") for n in row.counts)]
        for name, row in zip(names, rows, strict=True)
    ]
    picture = Transitions(names, columns, shades, texts, side, top, 0, framed, [])
    return Chart(title, " ".join(notes), picture, Table(title, [side, *columns], body))


def _span(view: View, edges: list[float], classes: list[int]) -> str:
    """Return the short name of the range that these classes cover."""
    low, high = edges[classes[0] - 1 : classes[0]], edges[classes[-1] : classes[-1] + 1]
    return range_names(view, low + high)[len(low)]


def _count(count: float | None) -> str:
    return WITHHELD if count is None else formats.text(count, "count", 0) if count else ""


def page_one(view: View) -> PageOne:
    is_tested = any(view.figure(key).low is not None for key in MEASURES[:2])
    is_measured = view.value("spearman") is not None
    figures = _figures(view) if is_measured else against_chance(view).sentences
    area = Area(figures, view.passes_of("amount_ranking"), is_tested)
    return PageOne(area=area, key=[view.say("amount_ranking.key")])
