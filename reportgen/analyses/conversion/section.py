"""The section on the rule for extreme CCFs, and on the accounts with nothing undrawn."""

from collections.abc import Iterator

from reportgen.analyses.conversion.findings import EAD_KEYS, conversion_of
from reportgen.analyses.conversion.result import Quantile, RuleResult
from reportgen.charts.shapes import Forest, ForestRow
from reportgen.document import plots
from reportgen.document.blocks import (
    Area,
    Block,
    Cell,
    Chart,
    Number,
    PageOne,
    Paragraph,
    Table,
    number,
)
from reportgen.document.formats import UNDEFINED, share
from reportgen.document.significance import SIGNIFICANCE_LEVEL
from reportgen.document.view import View
from reportgen.results.figures import Measure

RULE_KEYS = ["rule_mean_realised", "rule_t_test_p"]
RESULTS = {True: "too_low", False: "not_too_low", None: "not_tested"}


def build(view: View) -> Iterator[Block]:
    conversion = conversion_of(view)
    rules = {_name(view, each, not place): each for place, each in enumerate(conversion.rules)}
    yield Paragraph(" ".join(map(view.word, view.findings_of("conversion"))), "lead")
    yield _chart(view, rules)
    yield _rules_table(view, rules)
    if conversion.quantiles:
        yield _quantiles(view, conversion.quantiles)
    if view.find("fully_drawn_n"):
        yield _ead_table(view, conversion.ead_column)


def _name(view: View, rule: RuleResult, is_own: bool) -> str:
    return view.say("conversion.own_rule" if is_own else "conversion.other_rule", rule=rule.rule)


def _chart(view: View, rules: dict[str, RuleResult]) -> Chart:
    means = {name: view.figure(RULE_KEYS[0], label=each.label) for name, each in rules.items()}
    rows = [ForestRow(name, f.value, f.low, f.high, False, view.style) for name, f in means.items()]
    estimated = view.head("mean_estimated"), view.value("mean_estimated") or 0
    forest = Forest(plots.metric_axis(view, "mean_realised"), rows, estimated, "", UNDEFINED)
    title, note = view.heads("conversion.chart", "title", "note")
    return Chart(title, note, forest)


def _rules_table(view: View, rules: dict[str, RuleResult]) -> Table:
    cases = view.value("n") or 1
    rows: list[list[Cell]] = [
        [
            name,
            *(number(moved and moved / cases, "percent") for moved in (each.raised, each.lowered)),
            *view.cells(RULE_KEYS, label=each.label),
            view.say(f"conversion.result.{RESULTS[each.is_too_low]}"),
        ]
        for name, each in rules.items()
    ]
    heads = view.heads("conversion.head", "rule", "raised", "lowered")
    heads += [view.head("mean_realised"), view.head("t_test_p"), view.say("common.head.result")]
    notes = [view.say("conversion.table.note", level=SIGNIFICANCE_LEVEL)]
    shown = ((view.value(RULE_KEYS[0], label=r.label), r.raised, r.lowered) for r in rules.values())
    if any(None in each for each in shown):
        notes.append(view.say("conversion.table.withheld"))
    return Table(view.say("conversion.table.title"), heads, rows, " ".join(notes))


def _quantiles(view: View, quantiles: list[Quantile]) -> Table:
    title, note, head, *names = view.heads(
        "conversion.quantiles", "title", "note", "head", "low", "high"
    )
    rows: list[list[Cell]] = [
        [
            name,
            *(
                Number(Measure(value=q.ends and q.ends[k]), "percent", decimals=0)
                for q in quantiles
            ),
        ]
        for k, name in enumerate(names)
    ]
    return Table(title, [head, *(share(each.level) for each in quantiles)], rows, note)


def _ead_table(view: View, column: str | None) -> Table:
    keys = ["fully_drawn_n", *EAD_KEYS]
    source = "conversion.ead.named" if column else "conversion.ead.assumed"
    notes = [view.say("conversion.ead.note"), view.say(source, column=column)]
    if view.results.setup.held_out:
        notes.append(view.say("workouts.before_split"))
    heads = [view.head("n"), *map(view.head, EAD_KEYS)]
    return Table(view.say("conversion.ead.title"), heads, [view.cells(keys)], " ".join(notes))


def page_one(view: View) -> PageOne:
    is_tested = conversion_of(view).rules[0].is_too_low is not None
    area = Area(passes=view.passes_of("conversion"), is_conclusive=is_tested)
    return PageOne(_means_by_rule(view), area)


def _means_by_rule(view: View) -> dict[str, str]:
    """Return the fact that sets the config's rule beside the others, since no data can show it."""
    own, *rest = conversion_of(view).rules
    others = [
        view.say("conversion.fact.mean", mean=mean, rule=each.rule)
        for each in rest
        if (mean := view.figure(RULE_KEYS[0], label=each.label)).value is not None
    ]
    if not others or (mean := view.figure("mean_realised")).value is None:
        return {}
    fact = view.say("conversion.fact", rule=own.rule, mean=mean, others=others)
    return {view.say("conversion.fact_name"): fact}
