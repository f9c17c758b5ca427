"""The section on fairness, and its line on page one."""

from collections.abc import Iterator

from reportgen.analyses.fairness import tables
from reportgen.analyses.fairness.charts import charts
from reportgen.analyses.fairness.findings import FOUR_FIFTHS, LOW_RATIO, calibration_findings
from reportgen.analyses.fairness.reading import (
    RATIO,
    SMD,
    TESTS,
    Column,
    columns_of,
    cutoff_in_force,
    later_samples,
)
from reportgen.document import blocks
from reportgen.document.blocks import Area, Block, Heading, InAnnex, NotTested, PageOne, Paragraph
from reportgen.document.view import View
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import FAULTS, Finding

ON_INPUTS = ("protected_column_is_input", "protected_column_is_feature")  # these are no conclusion


def build(view: View) -> Iterator[Block]:
    if not (columns := columns_of(view)):
        return
    findings = view.findings_of("fairness")
    lead = [f for f in findings if f.importance in FAULTS and f.code not in ON_INPUTS][:1]
    opening = [*map(view.word, lead)] or [*map(view.say, _lowest(columns))]
    if not (lead and cutoff_in_force(view)):
        opening.append(view.say(_conclusion(columns)))
    if not cutoff_in_force(view):
        yield NotTested(view.say("fairness.not_tested"))
    yield Paragraph(" ".join(opening), "lead")
    for column in columns:
        own = [f for f in findings if f.sentences[0].parameters.get("column") == column.name]
        if len(columns) > 1:
            yield Heading(view.say("fairness.heading", column=column.name))
        quoted = [figure for each in own for figure in each.figures]
        if lead or len(columns) > 1:
            untold = (s for s in _lowest([column]) if not any(f in quoted for f in s.figures()))
            yield from (Paragraph(view.say(sentence)) for sentence in untold)
        yield from _of_column(column, [each for each in own if each not in lead])
    yield Paragraph(" ".join(_assumptions(view)), "note")


def _of_column(column: Column, findings: list[Finding]) -> Iterator[Block]:
    view = column.view
    on_models = [each for each in findings if each.code == "less_adverse_challenger"]
    for each in (each for each in findings if each not in on_models):
        text, needs_sample = view.word(each), _spans_samples(view) and bool(each.figures)
        if needs_sample and each.dataset == view.sample.name:
            text = view.say("fairness.on_this_sample", sentence=text)
        yield Paragraph(text)
    yield from blocks.in_rows(list(charts(column)))
    yield tables.of_approvals(column)
    if view.sample.has_outcomes and view.model.has_pd:
        table = tables.of_calibration(column)
        yield table if any(calibration_findings(column)) else InAnnex(table)
    later = [name for name in later_samples(view) if name != view.sample.name]
    yield from (tables.of_approvals(column.at(dataset=name)) for name in later)
    if found := column.alternatives:
        yield from (Paragraph(view.word(each)) for each in on_models)
        if not found.confirmed:
            code = "fairness.none_confirmed" if found.was_sought else "fairness.none_sought"
            yield Paragraph(view.say(code))
        yield tables.of_models(column, found)
    every = tables.at_every_cutoff(column)
    if sum(len(row) == 1 for row in every.rows) > (1 + len(later) if column.cutoff else 0):
        yield InAnnex(every)


def _spans_samples(view: View) -> bool:
    """Return whether another sample has a finding, so that this one's figures must name it."""
    own = (each for each in view.results.findings if each.analysis == "fairness")
    return any(each.dataset != view.sample.name for each in own)


def _assumptions(view: View) -> Iterator[str]:
    yield view.say("fairness.assumed")
    if (classes := view.results.setup.classes) and not view.results.setup.grouped:
        yield view.say("fairness.adverse_label", label=classes[-1])
    yield view.say("fairness.key")
    yield view.say("fairness.method", low=LOW_RATIO, far=FOUR_FIFTHS)


def _lowest(columns: list[Column]) -> list[Message]:
    """Return the sentence on the group with the lowest ratio or, with no cutoff, the lowest SMD."""
    key = RATIO if columns[0].cutoff else SMD
    found = [(column, figure) for column in columns for figure in column.ranked(key)]
    if not found:
        return []
    column, figure = min(found, key=lambda pair: pair[1].value or 0)
    if key == SMD:
        return [message("fairness.lowest_smd", count=len(found), **column.about(figure))]
    return [
        message("fairness.lowest_ratio", count=len(found), sentence=column.ratio_sentence(figure))
    ]


def _undecided(columns: list[Column]) -> int:
    """Return the number of groups whose ratio could be below four fifths."""
    found = (each.find(RATIO, name) for each in columns for name in each.groups.compared)
    return sum(not figure or (figure.low or 0) < FOUR_FIFTHS for figure in found)


def _conclusion(columns: list[Column]) -> Message:
    """Return what can be said where nothing was found."""
    if not columns[0].cutoff:
        return message("fairness.no_cutoff")
    ratios = [each.find(RATIO, name) for each in columns for name in each.groups.compared]
    reasons = [each.reason for each in ratios if each and each.value is None]
    if reasons and len(reasons) == len(ratios):
        return message("fairness.no_ratio", reason=reasons[0])
    if count := _undecided(columns):
        return message("fairness.undecided", count=count, far=FOUR_FIFTHS)
    return message("fairness.no_gap")


def _beside_an_alarm(view: View) -> Iterator[Message]:
    """An alarm displaces the notes from page one, but a protected input may be its cause."""
    faults = [each for each in view.findings_of("fairness") if each.importance in FAULTS]
    if any(each.severity != "note" for each in faults):
        for code in ON_INPUTS:
            if names := [f.sentences[0].parameters["column"] for f in faults if f.code == code]:
                yield message(f"fairness.area.{code}", count=len(names), columns=names)


def page_one(view: View) -> PageOne:
    if not (columns := columns_of(view)):
        return PageOne()
    names, strata = [each.name for each in columns], view.results.setup.strata

    def covers(figure: Figure) -> bool:
        is_own = figure.metric in ("approval_rate", *TESTS, *TESTS.values())
        return figure.by in names and (is_own or figure.by not in strata)

    lowest, conclusion, more = _lowest(columns), [_conclusion(columns)], [*_beside_an_alarm(view)]
    if _spans_samples(view):
        lowest = [message("fairness.on_this_sample", sentence=each) for each in lowest]
    if not cutoff_in_force(view):
        return PageOne(area=Area(conclusion + more, lowest, False, covers))
    area = Area(lowest + more, conclusion, not _undecided(columns), covers)
    return PageOne(area=area, key=[view.say("fairness.key")])
