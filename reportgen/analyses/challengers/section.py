"""The section on challengers."""

from collections.abc import Iterator

from reportgen.analyses.challengers import charts, swap_table
from reportgen.analyses.challengers.findings import (
    by_comparison,
    difference,
    on_one_metric,
    standing,
    to_tell,
)
from reportgen.analyses.challengers.result import ChallengersResult, RocComparison
from reportgen.document.blocks import (
    Area,
    Block,
    Cell,
    InAnnex,
    NotTested,
    PageOne,
    Paragraph,
    Row,
    Table,
    annexed_if_long,
    number,
)
from reportgen.document.view import View
from reportgen.results.figures import Message, message

PARTIAL_AUCS = ["auc", "partial_auc_10_standardised", "partial_auc_20_standardised"]
MAX_RANGES = 2  # that the table of crossings names for each model


def build(view: View) -> Iterator[Block]:
    results = view.results
    for name, reason in results.untested_models.items():
        yield NotTested(view.say("challengers.untested", challenger=name, reason=reason))
    if len(results.models) == 1:
        if not results.untested_models:
            yield NotTested(view.say("challengers.none"))
        return
    yield Paragraph(" ".join(map(view.word, view.findings_of("challengers"))), "lead")
    for each in by_comparison(view):
        yield Row([charts.levels_chart(each), charts.differences_chart(each)])
        yield annexed_if_long(_differences(each))
    comparisons = results.of(ChallengersResult).roc_comparisons
    if comparisons := [each for each in comparisons if each.dataset == view.sample.name]:
        found = "some" if any(len(each.leads) > 1 for each in comparisons) else "none"
        yield Paragraph(" ".join(view.heads("challengers.crossings", "meaning", found)))
        yield InAnnex(_crossings(view, comparisons))
        yield InAnnex(_partial_aucs(view))
    yield from swap_table.blocks(view)


def _differences(view: View) -> Table:
    challengers = view.results.models[1:]
    keys = [metric.key for metric in view.kind.comparison.paired_metrics]
    training = [each for each in challengers if difference(view, each.name).training]
    rows: list[list[Cell]] = []
    for each in challengers:
        marked = view.say("common.marked_as_training", name=each.label)
        result = view.say(f"challengers.standing.{standing(view, each.name)}")
        figures = view.cells(keys, versus=each.name)
        rows.append([marked if each in training else each.label, *figures, result])
    notes = [view.say("challengers.differences.note"), view.say(f"{view.kind.key}.paired_test")]
    if len(challengers) > 1:
        notes.append(view.say("challengers.differences.several"))
    if training:
        notes.append(view.say("challengers.differences.training"))
    first, last = view.heads("challengers.head", "challenger", "standing")
    heads = [first, *map(view.head, keys), last]
    return Table(view.say("challengers.differences.title"), heads, rows, " ".join(notes))


def _crossings(view: View, comparisons: list[RocComparison]) -> Table:
    rows: list[list[Cell]] = [
        [
            view.label_of(each.versus),
            number(max(len(each.leads) - 1, 0), "count"),
            _leads(view, each, each.model, each.share_higher),
            _leads(view, each, each.versus, each.share_lower),
        ]
        for each in comparisons
    ]
    heads = view.heads("challengers.head", "challenger", "crossings", "first_leads", "other_leads")
    title, note = view.heads("challengers.crossings", "title", "note")
    return Table(title, heads, rows, note)


def _leads(view: View, comparison: RocComparison, model: str, share: float) -> str:
    """Return the longest ranges of the false positive rate over which this model leads."""
    if not (leads := [lead for lead in comparison.leads if lead.leader == model]):
        return view.say("challengers.leads.nowhere")
    longest = sorted(leads, key=lambda lead: lead.start - lead.end)[:MAX_RANGES]
    ranges = [
        view.say("challengers.leads.range", start=lead.start, end=lead.end)
        if lead.start < lead.end
        else f"{lead.start:.1%}"
        for lead in leads
        if lead in longest
    ]
    if shorter := len(leads) - len(longest):
        ranges.append(view.say("challengers.leads.shorter", count=shorter))
    return view.say("challengers.leads.all", count=len(leads), ranges=ranges, share=share)


def _partial_aucs(view: View) -> Table:
    views = [view.at(model.name) for model in view.results.models]
    rows: list[list[Cell]] = [[each.marked_label, *each.cells(PARTIAL_AUCS)] for each in views]
    heads = [view.say("common.head.model"), *map(view.head, PARTIAL_AUCS)]
    title, note = view.heads("challengers.partial", "title", "note")
    return Table(title, heads, rows, note)


def page_one(view: View) -> PageOne:
    if not (names := [model.name for model in view.results.models[1:]]):
        return PageOne()
    views, likewise = to_tell(view)
    passes = [sentence for each in views for sentence in _passes(each, names)] + likewise
    is_tested = any(standing(each, name) != "untested" for each in views for name in names)
    return PageOne(area=Area([], passes, is_tested, lambda f: bool(f.versus) or f.model in names))


def _passes(view: View, names: list[str]) -> Iterator[Message]:
    """Yield how the models compare on one metric. Page one omits this if it has a finding."""
    yield from (sentence for finding in on_one_metric(view) for sentence in finding.sentences)
    if tested := [name for name in names if standing(view, name) != "untested"]:
        sign = view.kind.comparison.sign
        closest = min(tested, key=lambda name: (difference(view, name).value or 0) * sign)
        gap = difference(view, closest)
        yield message("challengers.closest", count=len(tested), challenger=closest, gap=gap)
