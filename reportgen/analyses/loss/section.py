"""The section on expected loss."""

from collections.abc import Iterator

from reportgen.analyses.loss import charts, findings
from reportgen.analyses.loss.result import EFFECTS, LossResult
from reportgen.document import blocks
from reportgen.document.blocks import Area, Block, Cell, InAnnex, Number, PageOne, Paragraph, Table
from reportgen.document.significance import SIGNIFICANCE_LEVEL
from reportgen.document.view import View
from reportgen.results.figures import Figure, Measure

TOTALS = ["expected_loss", "realised_loss", "loss_ratio", "loss_t_test_p"]
MAX_CHARTED = 16  # groups


def build(view: View) -> Iterator[Block]:
    views = (view.at(model.name) for model in view.results.models)
    if not (first := next(filter(findings.data_of, views), None)):
        return
    if first.model is not view.model:
        yield Paragraph(first.say("loss.of_a_challenger"), "lead")
    yield from _of_model(first)
    if len(view.results.of(LossResult).data) > 1:
        heads = [*view.heads("common.head", "model", "sample"), *map(view.head, TOTALS)]
        yield Table(view.say("loss.all.title"), heads, view.by_model_and_sample(TOTALS))


def _of_model(view: View) -> Iterator[Block]:
    data = findings.data_of(view)
    assert data
    level = findings.level(view, data)
    yield Paragraph(view.word(level), "lead")
    others = (each for each in view.findings_of("loss") if each.code != level.code)
    yield from (Paragraph(view.word(each)) for each in others)
    if view.value("realised_loss") is None:
        return
    groups, failing = findings.groups_of(view), findings.failing(view)
    columns = list(dict.fromkeys([*(p.by for p in failing), *groups]))
    charted = [by for by in columns if len(groups[by]) <= MAX_CHARTED][:1]
    forests = [charts.ratios(view, by, _name(view, by)) for by in charted]
    yield from blocks.in_rows([charts.waterfall(view), *forests])
    yield _bridge(view)
    yield from (InAnnex(_by_group(view, by, groups[by], failing)) for by in groups)


def _name(view: View, by: str) -> str:
    setup = view.results.setup
    if by == setup.grade_column:
        return view.say("loss.by.grade")
    return view.say("loss.by.period") if by == setup.date else view.column_name(by)


def _bridge(view: View) -> Table:
    keys = ["expected_loss", *EFFECTS, "realised_loss"]
    rows: list[list[Cell]] = [[view.head(key), view.number(key, "beside")] for key in keys]
    note = f"{view.subject} {view.say('loss.bridge.note')}"
    heads = view.heads("loss.bridge", "step", "amount")
    return Table(view.say("loss.bridge.title"), heads, rows, note, has_total=True)


def _by_group(view: View, by: str, groups: list[str], failing: list[Figure]) -> Table:
    keys, name = [*TOTALS[:3], *EFFECTS, TOTALS[3]], _name(view, by)
    heads = [view.say("loss.table.group", name=name), *map(view.head, keys)]
    rows: list[list[Cell]] = [
        [
            group or view.say("strata.table.all"),
            *(_cell(view, view.figure(key, by=by if group else "", group=group)) for key in keys),
        ]
        for group in [*groups, ""]
    ]
    notes = [view.subject]
    if too_low := [p.group for p in failing if p.by == by]:
        heads.append(view.say("common.head.result"))
        for row in rows:
            row.append(view.say("loss.table.too_low") if row[0] in too_low else "")
        count = len(findings.tests(view))
        notes.append(view.say("loss.table.note", level=SIGNIFICANCE_LEVEL, count=count))
    reasons = (view.figure("realised_loss", by=by, group=group).reason for group in groups)
    if any(reason and reason.code == "reason.withheld" for reason in reasons):
        notes.append(view.say("loss.table.withheld"))
    return Table(view.say("loss.table.title", name=name), heads, rows, " ".join(notes), True)


def _cell(view: View, figure: Figure) -> Number:
    """Only the ratio shows its interval, as a row has no room for more."""
    kind = view.metrics[figure.metric].format
    if kind == "amount" and figure.value is not None:
        return Number(Measure(value=figure.value), kind)
    return Number(figure, kind, "beneath")


def page_one(view: View) -> PageOne:
    if not (data := findings.data_of(view)):
        return PageOne()
    level = findings.level(view, data)
    area = Area(
        figures=level.sentences[:1],
        passes=level.sentences[1:],
        is_conclusive=level.code == "expected_loss_holds",
        covers=lambda figure: view.metrics[figure.metric].owner == "loss",
    )
    return PageOne(area=area)
