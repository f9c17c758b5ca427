"""The section on the back-test of a rating scale."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from reportgen.analyses.grades import findings, grid_section
from reportgen.analyses.grades.cells import Cells
from reportgen.analyses.grades.findings import by_grade, values_by_grade
from reportgen.analyses.grades.result import GradesResult
from reportgen.charts.shapes import BASELINE, HIGHLIGHT, PREDICTED, Axis, Line, Plot
from reportgen.document import blocks, plots
from reportgen.document.blocks import (
    Area,
    Block,
    Cell,
    Chart,
    InAnnex,
    Number,
    PageOne,
    Paragraph,
    Table,
)
from reportgen.document.significance import SIGNIFICANCE_LEVEL
from reportgen.document.view import View
from reportgen.results.figures import Measure, message

MAX_MODELS = 3
FACTS = ["n", "grade_share", "positives", "expected_rate", "positive_rate"]
FAULTS = ("pd_too_low", "pd_too_high", "inverted")
EXACT_TESTS = ["jeffreys_p", "binomial_p", "correlated_binomial_p"]


def build(view: View) -> Iterator[Block]:
    if not (graded := [model.name for model in view.results.models if model.grades]):
        yield blocks.NotTested(view.say("grades.none"))
    for place, each in enumerate(map(view.at, graded[:MAX_MODELS])):
        first, *others = map(each.word, findings.find(each))
        if place:
            yield blocks.Heading(each.model.label)
        elif each.model is not view.model:
            first = each.say("grades.of_challenger", finding=first)
        yield Paragraph(first, "body" if place else "lead")
        cells = Cells.of(each)
        grid = list(grid_section.blocks(cells)) if cells else []
        leads_with_grid = findings.find(each)[0].code == "grade_period_pd_too_low"
        yield from grid if leads_with_grid else ()
        pictures, *more = blocks.in_rows([_rates_chart(each), _shares_chart(each)])
        yield pictures
        yield Paragraph(" ".join([*others, *_concentration(each)]))
        yield from map(InAnnex, more)
        yield from _tables(each, is_first=not place)
        yield from () if leads_with_grid else grid
    if rest := graded[MAX_MODELS:]:
        yield Paragraph(view.say("grades.more_models", models=rest), "note")


def _concentration(view: View) -> Iterator[str]:
    shares, index = values_by_grade(view, "grade_share"), view.figure("concentration")
    grade, share = max(shares.items(), key=lambda item: item[1])
    yield view.say("grades.concentration.index", grade=grade, share=share, index=index)
    if (by_exposure := view.find("exposure_concentration")) and by_exposure.value is not None:
        yield view.say("grades.concentration.by_exposure", index=by_exposure)
    if result := findings.concentration_test(view):
        yield view.say(result)
    if view.model.master_scale and (gini := view.figure("gini")).value is not None:
        yield view.say("grades.gini", graded=view.figure("graded_gini"), ungraded=gini)


def _pds(view: View) -> dict[str, Measure]:
    """Return each grade's stated PD. A master scale and joined grades have a mean PD instead."""
    stated, means = view.model.grades, by_grade(view, "expected_rate")
    return {g: means[g] if stated.get(g) is None else Measure(value=stated[g]) for g in means}


def _tables(view: View, is_first: bool) -> Iterator[Table | InAnnex]:
    """Yield the back-test. A long one leaves in the body only the grades that have a fault."""
    table = _table(view)
    placed = blocks.annexed_if_long(table) if is_first else InAnnex(table)
    faulty = {grade for grade, flag in findings.flags(view) if flag in FAULTS}
    if isinstance(placed, InAnnex) and 0 < len(faulty) < blocks.MAX_BODY_ROWS:
        *grades, total = table.rows
        rows = [*(row for row in grades if row[0] in faulty), total]
        title = view.say("grades.table.extract", count=len(faulty), total=len(grades))
        yield replace(table, title=title, rows=rows)
    yield placed


def _results(view: View) -> dict[str, str]:
    """Return what the back-test found in each grade, or nothing if it had nothing to test."""
    flags, results = list(findings.flags(view)), {}
    tested, has_pds = values_by_grade(view, "pd_too_low_p"), _are_pds_tested(view)
    for grade in by_grade(view, "n"):
        found = [flag for each, flag in flags if each == grade]
        if has_pds and grade not in tested:
            found.insert(0, "pd_not_tested")
        results[grade] = "; ".join(view.heads("grades.flag", *(found or ["none"])))
    return results if flags or has_pds else {}


def _are_pds_tested(view: View) -> bool:
    return view.model.has_pd and not view.sample.looks_immature


def _table(view: View) -> Table:
    joining = view.joining(view.results.setup.grade_column, by_grade(view, "n"))
    keys, notes = [*FACTS], [view.subject, joining]
    if _are_pds_tested(view):
        keys = FACTS + (["z_test_p"] if view.figure("jeffreys_p").value is None else EXACT_TESTS)
        test = "correlated" if view.find("correlated_binomial_p") else "exact"
        notes.append(view.say(f"grades.table.{test}_test", level=SIGNIFICANCE_LEVEL))
    if view.find("exposure_share"):
        keys.insert(keys.index("positives"), "exposure_share")
    if view.find("prudent_pd"):
        keys = [
            *keys[: keys.index("positive_rate")],
            "prudent_pd",
            *keys[keys.index("positive_rate") :],
        ]
        notes += _prudent_notes(view)
    heads = [view.say("grades.head.grade")]
    rows: dict[str, list[Cell]] = {grade: [grade] for grade in by_grade(view, "n")}
    total: list[Cell] = [view.say("grades.table.all")]
    for key in keys:
        is_pd = key == "expected_rate"
        if column := _pds(view) if is_pd else by_grade(view, key):
            is_stated = is_pd and None not in view.model.grades.values()
            heads.append(view.say("grades.head.pd") if is_stated else view.head(key))
            for grade, measure in column.items():
                rows[grade].append(Number(measure, view.metrics[key].format, "beside"))
            total.append(view.number(key, "beside") if view.find(key) else "")
    if results := _results(view):
        heads.append(view.say("grades.head.result"))
        for grade, row in rows.items():
            row.append(results[grade])
        total.append("")
    is_first = view.model is view.results.models[0]
    title = view.say("grades.table.title" if is_first else "grades.table.title_of_challenger")
    note = " ".join(filter(None, notes))
    return Table(title, heads, [*rows.values(), total], note, has_total=True)


def _prudent_notes(view: View) -> Iterator[str]:
    correlation = view.results.setup.asset_correlation
    facts = {
        "confidence": 100 * (view.results.of(GradesResult).confidence or 0),
        "rho": correlation,
    }
    yield view.say(f"grades.prudent.{'correlated' if correlation else 'independent'}", **facts)
    bounds = values_by_grade(view, "prudent_pd")
    if falling := [grade for safer, grade in pairwise(bounds) if bounds[grade] < bounds[safer]]:
        yield view.say("grades.prudent.falls", count=len(falling), grades=falling)


def _rates_chart(view: View) -> Chart:
    rates, pds = by_grade(view, "positive_rate"), [pd.value for pd in _pds(view).values()]
    note = "note_with_empty_grade" if any(rate.value == 0 for rate in rates.values()) else "note"
    title, note, observed = view.heads("grades.rates", "title", note, "observed")
    bounds = [bound.value for bound in by_grade(view, "prudent_pd").values()]
    shown = [*pds, *bounds, *(x for rate in rates.values() for x in (rate.value, rate.high))]
    axis, places = plots.rate_axis(view.head("positive_rate"), shown), range(len(rates))
    lines = [plots.rates_line(observed, places, list(rates.values()), axis, view.style)]
    if pds:
        heights = [plots.on_log_odds(pd, axis) for pd in pds]
        lines.append(
            Line(view.say("grades.head.pd"), places, heights, PREDICTED, points=len(pds) < 3)
        )
    if bounds:
        heights = [plots.on_log_odds(bound, axis) for bound in bounds]
        lines.append(Line(view.head("prudent_pd"), places, heights, HIGHLIGHT))
    grades = plots.named_axis(view.say("grades.head.grade"), list(rates))
    return Chart(title, note, Plot(grades, axis, lines))


def _shares_chart(view: View) -> Chart:
    """Return the shares of the grades. The baseline's are regrouped as this sample's are joined."""
    results, grades = view.results, list(by_grade(view, "n"))

    def parts(dataset: str, grade: str) -> list[str]:
        return results.parts_of(view.model.name, dataset, results.setup.grade_column, grade)

    place = {part: k for k, grade in enumerate(grades) for part in parts(view.sample.name, grade)}
    wanted = dict.fromkeys([view.sample.name, results.baseline])
    datasets = [name for name in wanted if name and name in view.samples_with_outcomes]
    series = {}
    for dataset in datasets:
        shares = series[view.sample_name(dataset)] = [0.0] * len(grades)
        for grade, share in values_by_grade(view.at(dataset=dataset), "grade_share").items():
            shares[place[parts(dataset, grade)[0]]] += share
    title, note, x, y = view.heads("grades.shares", "title", "note", "x", "y")
    lines = []
    if by_exposure := list(values_by_grade(view, "exposure_share").values()):
        label, y, note = view.heads("grades.shares.exposure", "label", "y", "note")
        lines = [Line(label, range(len(grades)), by_exposure, PREDICTED, points=True, joined=False)]
    axes = plots.named_axis(x, grades), Axis(y, ticks="percent")
    plot = Plot(*axes, lines, plots.bars(series, styles=[view.style, BASELINE]))
    return Chart(title, note, plot, subject=view.subject_on(datasets))


def page_one(view: View) -> PageOne:
    if not view.model.grades:
        return PageOne()
    size = message("grades.area", count=len(by_grade(view, "n")))
    area = Area(
        passes=[size, *view.passes_of("grades")],
        is_conclusive=bool(view.value("positives")) and not view.sample.looks_immature,
        covers=lambda figure: view.results.setup.grade_column in dict(figure.groups),
    )
    chart = _rates_chart(view)
    return PageOne(area=area, exhibit=chart, companion=chart)
