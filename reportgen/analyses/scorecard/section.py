"""The section on scorecards."""

from collections.abc import Iterator

from reportgen.analyses.scorecard import findings, tables
from reportgen.analyses.scorecard.findings import card_of, every_sample, on_sample
from reportgen.charts.shapes import Axis, Forest, ForestRow, Plot
from reportgen.document import blocks, formats, plots
from reportgen.document.blocks import (
    Area,
    Block,
    Cell,
    Chart,
    NotTested,
    PageOne,
    Paragraph,
    Table,
    annexed_if_long,
    number,
)
from reportgen.document.significance import side_of
from reportgen.document.view import View
from reportgen.results.figures import Figure, Message, message

MAX_CHARTED = 15  # characteristics


def build(view: View) -> Iterator[Block]:
    for place, card in enumerate(findings.cards_of(view)):
        there = view.at(card.model)
        if there.model is not view.model:
            yield blocks.Heading(there.model.label)
        yield from _of_card(there, is_first=not place)


def _of_card(view: View, is_first: bool) -> Iterator[Block]:
    found = {each.code: each for each in findings.of_card(view)}
    mismatch = found.pop("production_score_differs", None)
    later = [each for each in every_sample(view) if each.find("points_shift")]
    shown = [each for each in findings.by_interest(view) if each.find("points_shift")][:2]
    charts = list(map(_shift_chart, shown))
    paragraphs = [*map(view.say, _all_match(view))]
    if mismatch:
        charts[:0] = _gaps_chart(view.at(dataset=mismatch.dataset))
        parts = mismatch.sentences[:2], mismatch.sentences[2:]
        paragraphs = [view.word(mismatch.model_copy(update={"sentences": p})) for p in parts if p]
    paragraphs += [*map(view.word, found.values()), *map(_shift, shown)]
    lead, *rest = paragraphs or [view.say("scorecard.mean", mean=view.figure("mean_points"))]
    yield Paragraph(lead, "lead" if is_first else "body")
    yield from blocks.in_rows(charts[:2])
    yield from map(Paragraph, rest)
    if not card_of(view).column:
        yield NotTested(view.say("scorecard.no_column"))
    elif mismatch:
        yield tables.against_production(view)
        yield from map(annexed_if_long, tables.other_points(view.at(dataset=mismatch.dataset)))
    else:
        yield blocks.InAnnex(tables.against_production(view))
    yield from map(annexed_if_long, tables.in_no_bin(view))
    yield annexed_if_long(tables.points(view, shown))
    if later:
        yield blocks.InAnnex(tables.shifts(view, later))


def _all_match(view: View) -> list[Message]:
    """Return the sentence that every score compared is the table's, if any was and all are."""
    rates = {each.sample.name: each.find("replication_match_rate") for each in every_sample(view)}
    compared = {name: rate for name, rate in rates.items() if rate and rate.value is not None}
    if not compared or any(rate.value != 1 for rate in compared.values()):
        return []
    size = sum(view.value("replication_n", dataset=name) or 0 for name in compared)
    share = compared.get(view.sample.name) or next(iter(compared.values()))
    return [message("scorecard.all_match", share=share, size=size, datasets=list(compared))]


def _by_characteristic(view: View) -> list[Figure]:
    """Return each characteristic's shift, the largest first."""
    features = (each.feature for each in card_of(view).characteristics)
    shifts = [view.figure("points_shift", label=feature) for feature in features]
    return sorted(shifts, key=lambda shift: -abs(shift.value or 0))


def _shift(view: View) -> str:
    baseline, shift = view.results.baseline, view.figure("points_shift")
    before, now = view.figure("mean_points", dataset=baseline), view.figure("mean_points")
    said = [view.say("scorecard.shift", baseline=baseline, before=before, now=now, shift=shift)]
    largest = _by_characteristic(view)[0]
    if side_of(largest, 0):
        said.append(view.say("scorecard.shift.largest", feature=largest.label, shift=largest))
    return " ".join(said)


def _shift_chart(view: View) -> Chart:
    shifts = _by_characteristic(view)
    names = [view.column_name(each.label) for each in shifts[:MAX_CHARTED]]
    rows = [
        ForestRow(name, each.value, each.low, each.high, False, view.style)
        for name, each in zip(names, shifts, strict=False)
    ]
    title, x, unchanged, whole, others = view.heads(
        "scorecard.shift.chart", "title", "x", "unchanged", "whole", "others"
    )
    if rest := shifts[MAX_CHARTED:]:
        rows.append(
            ForestRow(others, sum(f.value or 0 for f in rest), None, None, False, view.style)
        )
    total = view.figure("points_shift")
    rows.append(ForestRow(whole, total.value, total.low, total.high, True))
    picture = Forest(Axis(x), rows, (unchanged, 0), view.say("scorecard.shift.chart.sum"), "")
    note = view.say("scorecard.shift.chart.note", baseline=view.results.baseline)
    return Chart(title, note, picture, tables.shifts(view, [view]))


def _gaps_chart(view: View) -> Iterator[Chart]:
    if not (gaps := on_sample(view).gaps):
        return
    title, note, x, others = view.heads("scorecard.gaps", "title", "note", "x", "others")
    sizes = {f"{'+' if gap > 0 else ''}{formats.as_typed(gap)}": size for gap, size in gaps}
    rest = (view.value("replication_mismatches") or 0) - sum(sizes.values())
    if rest >= view.results.setup.report.min_group:
        sizes[others] = rest
    elif rest:
        note = f"{note} {view.say('scorecard.gaps.left_out')}"
    bars = plots.bars({view.head("replication_mismatches"): [*sizes.values()]}, styles=[view.style])
    plot = Plot(plots.named_axis(x, list(sizes)), Axis(view.head("n")), areas=bars, legend=False)
    rows: list[list[Cell]] = [[gap, number(size, "count")] for gap, size in sizes.items()]
    yield Chart(title, note, plot, Table(title, [x, view.head("n")], rows))


def page_one(view: View) -> PageOne:
    if not (view.model.table and card_of(view).column):
        return PageOne()
    matches = _all_match(view)
    is_compared = view.value("replication_match_rate") is not None
    return PageOne(area=Area(figures=matches, is_conclusive=is_compared))
