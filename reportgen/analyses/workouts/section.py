"""The section on open workouts."""

from collections.abc import Iterator

from reportgen.analyses.workouts.findings import how_many, known, worst_case
from reportgen.analyses.workouts.result import DefaultYear, WorkoutsResult
from reportgen.charts.shapes import BASELINE, Axis, Plot
from reportgen.document import plots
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
from reportgen.document.view import View


def build(view: View) -> Iterator[Block]:
    if not (count := view.find("open_workouts")):
        if view.kind.key == "lgd":
            yield NotTested(view.say("workouts.not_named"))
        return
    found = [sentence for each in view.findings_of("workouts") for sentence in each.sentences]
    lead = dict.fromkeys(filter(None, [how_many(view), *found, worst_case(view)]))
    yield Paragraph(" ".join(map(view.say, lead)), "lead")
    if not count.value:
        return
    if years := view.results.of(WorkoutsResult).years[view.sample.name]:
        yield _chart(view, years)
    yield Paragraph(" ".join(_remarks(view)))
    yield annexed_if_long(_table(view, years)) if years else NotTested(view.say("workouts.no_date"))


def _remarks(view: View) -> Iterator[str]:
    yield view.say("workouts.left_out")
    if view.results.setup.held_out:
        yield view.say("workouts.before_split")
    if months := known(view, "open_months"):
        yield view.say("workouts.age", months=months)
    if break_even := known(view, "open_break_even"):
        is_past_saving = (break_even.value or 0) <= 0
        code = "workouts.past_saving" if is_past_saving else "workouts.break_even"
        yield view.say(code, mean=break_even)
    if worst := known(view, "mean_if_no_more_recovered"):
        lost = view.figure("mean_if_open_all_lost")
        code = "workouts.nothing_so_far" if lost.value == worst.value else "workouts.all_lost"
        yield view.say(code, lost=lost)


def _chart(view: View, years: list[DefaultYear]) -> Chart:
    title, note = view.heads("workouts.chart", "title", "note")
    year, closed, still_open = view.heads("workouts.head", "year", "closed", "open")
    series = {closed: [each.closed for each in years], still_open: [each.open for each in years]}
    bars = plots.bars(series, stacked=True, styles=[BASELINE, view.style])
    x = plots.time_axis(year, [each.name for each in years])
    return Chart(title, note, Plot(x, Axis(view.head("n")), areas=bars), subject=view.subject)


def _table(view: View, years: list[DefaultYear]) -> Table:
    def row(name: str, closed: float, still_open: float, share: float | None) -> list[Cell]:
        return [
            name,
            number(closed, "count"),
            number(still_open, "count"),
            number(share, "percent"),
        ]

    rows = [row(each.name, each.closed, each.open, each.open_share) for each in years]
    totals = sum(each.closed for each in years), sum(each.open for each in years)
    rows.append(row(view.say("accuracy.all"), *totals, view.value("open_share")))
    heads = [*view.heads("workouts.head", "year", "closed", "open"), view.head("open_share")]
    note = view.say("workouts.table.note", column=view.results.setup.date)
    return Table(view.say("workouts.table.title"), heads, rows, note, has_total=True)


def page_one(view: View) -> PageOne:
    if not (count := view.find("open_workouts")) or not count.value:
        return PageOne()
    return PageOne(area=Area([how_many(view)], list(filter(None, [worst_case(view)]))))
