"""The section on cumulative default."""

from collections.abc import Iterator

from reportgen.analyses.lifetime import charts, follow_up
from reportgen.analyses.lifetime.findings import (
    backtest_of,
    columns_of,
    groups_of,
    level,
    tests_of,
)
from reportgen.document.blocks import (
    Area,
    Block,
    Cell,
    InAnnex,
    NotTested,
    PageOne,
    Paragraph,
    Table,
    annexed_if_long,
)
from reportgen.document.view import View
from reportgen.results.figures import Figure, message

COLUMNS = [
    *("at_risk", "positives", "cumulative_default_rate", "expected_rate"),
    *("observed_over_expected", "level_p"),
]
OWN = (*COLUMNS, "headline_default_rate", "headline_expected_rate")
# The findings of other sections on the groups that this one charts.
AT_THE_HEADLINE = [
    f"pd_too_{side}_in_{x}" for side in ("low", "high") for x in ("strata", "periods")
]
MAX_CHARTS, MAX_HORIZONS = 3, 5  # in the body, and in a table of groups
WIDEST_CONCLUSIVE = 1.5  # the upper limit of observed / expected, for "no finding" to mean much


def build(view: View) -> Iterator[Block]:
    found, tests = view.findings_of("lifetime"), tests_of(view)
    overall = level(view, tests) if tests else found[0]
    listed = [each for each in view.results.findings if each.dataset == view.sample.name]
    lead = [next((each for each in listed if each.code == overall.code), overall)]  # with its cause
    others = [each for each in found if each != overall]
    if overall.importance == "result" and others and others[0].severity != "note":
        lead.append(others.pop(0))  # a pass must not stand alone over an alarm
    yield Paragraph(" ".join(map(view.word, lead)), "lead")
    if curve := charts.curve(view):
        yield curve
    yield from (Paragraph(view.word(each)) for each in others)
    for each in (each for each in listed if each.code in AT_THE_HEADLINE):
        yield Paragraph(view.word(each), section=each.analysis)
    yield annexed_if_long(_by_horizon(view))
    columns = columns_of(view) if tests else {}
    for place, (by, kind) in enumerate(columns.items()):
        chart = charts.by_group(view, by, kind)
        yield chart if place < MAX_CHARTS else InAnnex(chart)
        yield InAnnex(_by_group(view, by, kind))
    estimator = "aalen_johansen" if backtest_of(view).allows_for_repayment else "kaplan_meier"
    yield Paragraph(" ".join(view.heads("lifetime.method", estimator, "tests")), "note")
    if not backtest_of(view).grades_by and not view.results.setup.strata:
        yield NotTested(view.say("lifetime.no_grades"))


def _heads(view: View) -> list[str]:
    return [view.say(f"lifetime.head.{key}") for key in COLUMNS]


def _cells(view: View, **where: str) -> list[Cell]:
    return [view.number(key, "beside", **where) for key in COLUMNS]


def _by_horizon(view: View) -> Table:
    rows: list[list[Cell]] = []
    for dataset in view.samples_with_outcomes:
        there = view.at(dataset=dataset)
        if len(view.samples_with_outcomes) > 1:
            rows.append([view.say("periods.table.sample", name=there.marked_name)])
        for label in backtest_of(view).horizons:
            rows.append([view.say("lifetime.row", at=label), *_cells(there, label=label)])
    title, note, head = view.heads("lifetime.table", "title", "note", "horizon")
    subject = view.subject_on(view.samples_with_outcomes)
    return Table(title, [head, *_heads(view)], rows, f"{subject} {note}")


def _by_group(view: View, by: str, kind: str) -> Table:
    rows: list[list[Cell]] = []
    for label in charts.spaced([each.p.label for each in tests_of(view)], MAX_HORIZONS):
        rows.append([view.say("lifetime.panel", at=label)])
        for group in groups_of(view, by):
            if view.value("cumulative_default_rate", by=by, group=group, label=label) is not None:
                size = view.number("n", by=by, group=group)
                rows.append([group, size, *_cells(view, by=by, group=group, label=label)])
    heads = [view.say(f"lifetime.table.group.{kind}", column=by), view.head("n"), *_heads(view)]
    notes = [view.subject, view.say("lifetime.table.of_groups")]
    if joining := view.joining(by, groups_of(view, by)):
        notes.append(joining)
    return Table(view.say(f"lifetime.table.by.{kind}", column=by), heads, rows, " ".join(notes))


def conventions(view: View) -> Iterator[str]:
    if view.sample.has_outcomes:
        yield view.say("lifetime.convention")


def page_one(view: View) -> PageOne:
    def covers(figure: Figure) -> bool:
        return figure.metric in OWN and figure.model == view.model.name

    if not (tests := tests_of(view)):
        return PageOne(follow_up.facts(view), Area(is_conclusive=False, covers=covers))
    overall = level(view, tests)
    passes = list(overall.sentences[1:]) if overall.importance == "result" else []
    figures = [tests[-1].told("lifetime.rates")] if passes else []
    is_conclusive = any((each.ratio.high or 2) < WIDEST_CONCLUSIVE for each in tests)
    if passes and not is_conclusive:
        passes.append(message("lifetime.too_few_to_conclude"))
    area = Area(figures, passes, is_conclusive, covers)
    key = [view.say("lifetime.key")]
    return PageOne(follow_up.facts(view), area, key, exhibit=charts.curve(view))
