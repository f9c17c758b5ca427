"""The section on cutoffs."""

from collections.abc import Iterator

from reportgen.analyses.cutoffs import charts, tables
from reportgen.analyses.cutoffs import strategy_section as lending
from reportgen.analyses.cutoffs.result import Strategy
from reportgen.analyses.discrimination.charts import shape_of
from reportgen.document import formats, plots
from reportgen.document.blocks import (
    Block,
    Chart,
    InAnnex,
    NotTested,
    PageOne,
    Paragraph,
    annexed_if_long,
    in_rows,
)
from reportgen.document.cutoff_names import threshold_name
from reportgen.document.view import View


def build(view: View) -> Iterator[Block]:
    for model in view.results.models:
        for rule, reason in model.unresolved_rules.items():
            yield NotTested(view.at(model.name).say("cutoffs.unresolved", rule=rule, reason=reason))
    if not view.model.cutoffs:
        return
    if plots.is_rating_without_cutoff(view):
        yield Paragraph(view.say("cutoffs.rating_without_cutoff"), "lead")
    else:
        yield from _decisions(view)
    full = [tables.counts(view), tables.rates(view), *tables.common_costs(view)]
    yield from map(InAnnex, [*full, *tables.precision_elsewhere(view)])


def _decisions(view: View) -> Iterator[Block]:
    """Yield the section in a lender's terms if the cases are credit, or else in a classifier's."""
    strategy, sweep = lending.strategy_of(view), lending.sweep_of(view)
    matrices = [charts.confusion_chart(view, c) for c in plots.distinct_cutoffs(view)]
    # The last of these is the cost, where there is one, which says most about where to cut.
    sweeps = list(charts.sweep_charts(view, sweep)) if sweep else []
    is_lender = lending.is_about_lending(view)
    if strategy and sweep and is_lender:
        pictures = [matrices[0], lending.rates_chart(view, strategy, sweep)]
        if view.results.setup.costs:
            pictures = [pictures[1], lending.profit_chart(view, strategy, sweep)]
        yield from _approvals(view, strategy, pictures)
        further = [*matrices[1:], sweeps[0]]  # page one has the first, and profit mirrors cost
    else:
        yield from _flags(view, [matrices[0], *sweeps[-1:]])
        further = [*matrices[1:], *sweeps[:-1]]
    if sweep and (histogram := shape_of(view).histogram):
        with_approvals = bool(strategy and (is_lender or view.results.setup.costs))
        yield charts.explorer(view, sweep, histogram, with_approvals)
    yield from map(InAnnex, in_rows(further))
    if strategy and not is_lender:
        yield InAnnex(lending.table(view, strategy))


def _approvals(view: View, strategy: Strategy, pictures: list[Chart]) -> Iterator[Block]:
    yield Paragraph(lending.conclusion(view), "lead")
    yield from in_rows(pictures)
    yield annexed_if_long(lending.table(view, strategy))
    if costs := view.results.setup.costs:
        good, bad = map(formats.singular, (view.terms.negatives, view.terms.positives))
        prices = view.say(
            "cutoffs.profit.prices", negative=good, positive=bad, **_prices(view, costs)
        )
        yield Paragraph(" ".join([prices, *lending.profits(view)]))
    flagging = charts.flagging(view, view.model.cutoffs[0])
    caveats = view.heads("cutoffs.strategy", "declined", "booked")
    yield Paragraph(" ".join([flagging, *caveats, *_provenance(view)]))


def _flags(view: View, pictures: list[Chart]) -> Iterator[Block]:
    effect, *warnings = map(view.word, view.findings_of("cutoffs"))
    error = view.figure("error_rate", threshold=view.model.cutoffs[0].threshold)
    errors = view.say("cutoffs.error_rate", error=error, trivial=view.figure("positive_rate"))
    yield Paragraph(effect, "lead")
    yield from in_rows(pictures)
    yield Paragraph(" ".join([warnings[0] if warnings else errors, *_provenance(view)]))
    if costs := view.results.setup.costs:
        yield Paragraph(" ".join(_costs(view, costs)))
    yield annexed_if_long(tables.extract(view))


def _provenance(view: View) -> Iterator[str]:
    if names := [model.name for model in view.results.models if model.default_cutoffs]:
        yield view.say("cutoffs.none_named", names=names)
    if dataset := tables.chosen_on(view):
        where = "here" if dataset == view.sample.name else "elsewhere"
        yield view.say(f"cutoffs.chosen.{where}", dataset=dataset)
        if view.model.type != "grade":
            yield view.say("cutoffs.rounded")


def _prices(view: View, costs: tuple[float | str, float | str]) -> dict[str, str]:
    miss, alarm = (
        view.say("cutoffs.costs.column", column=cost)
        if isinstance(cost, str)
        else formats.money(formats.as_typed(cost), view.results.setup.report.currency)
        for cost in costs
    )
    return {"miss": miss, "alarm": alarm}


def _costs(view: View, costs: tuple[float | str, float | str]) -> Iterator[str]:
    currency = view.results.setup.report.currency
    yield view.say("cutoffs.costs.prices", **_prices(view, costs))
    for cutoff in view.model.cutoffs:
        cost = view.figure("cost_per_case", threshold=cutoff.threshold)
        amount = formats.money(formats.with_interval(cost, "amount"), currency)
        at = {"threshold": threshold_name(cutoff), "cost": amount}
        if cutoff.rule == "min_cost" and cost.value is not None:
            yield view.say("cutoffs.costs.lowest", dataset=cutoff.chosen_on, **at)
        elif cutoff.rule == "cost_ratio":
            miss, alarm = (formats.as_typed(float(each)) for each in costs)
            yield view.say("cutoffs.costs.break_even", miss=miss, alarm=alarm, **at)


def page_one(view: View) -> PageOne:
    """A cutoff that nobody chose has no place on page one."""
    if view.model.default_cutoffs or not view.model.cutoffs:
        return PageOne()
    return PageOne(exhibit=charts.confusion_chart(view, view.model.cutoffs[0]))
