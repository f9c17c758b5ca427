"""The section on periods."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from reportgen.analyses.periods.findings import dated, mean_needs_mature_outcomes
from reportgen.charts.shapes import MAX_SERIES, PREDICTED, Line, Plot
from reportgen.document import plots
from reportgen.document.blocks import (
    Block,
    Cell,
    Chart,
    InAnnex,
    NotTested,
    PageOne,
    Paragraph,
    Table,
    in_rows,
)
from reportgen.document.breakdown import Breakdown, area_of
from reportgen.document.significance import PSI_MOVED
from reportgen.document.view import View
from reportgen.results.figures import Figure


@dataclass(frozen=True)
class Timeline:
    """The periods of every sample."""

    view: View
    by: str

    @cached_property
    def periods(self) -> dict[str, list[str]]:
        """Each sample's periods in order, including those that hold only immature rows."""
        results, found = self.view.results, {}
        # Folds repeat the training sample's rows.
        for sample in [self.view.sample] if results.setup.folds else results.samples:
            groups = partial(results.groups, sample.name, self.by)
            names = groups(metric="n") + groups(metric="immature")
            found[sample.name] = list(dict.fromkeys([*sorted(dated(names)), *names]))
        return found

    @cached_property
    def dates(self) -> list[str]:
        return sorted({period for each in self.periods.values() for period in dated(each)})

    def find(self, key: str, dataset: str, period: str) -> Figure | None:
        return self.view.find(key, dataset=dataset, by=self.by, group=period)

    def has(self, key: str) -> bool:
        return any(self.find(key, name, p) for name, each in self.periods.items() for p in each)

    def volume(self, dataset: str, period: str) -> float:
        sizes = (self.find(key, dataset, period) for key in ("n", "immature"))
        return sum(size.value for size in sizes if size and size.value)

    def drawn(self, key: str) -> dict[str, list[Figure | None]]:
        """Return the figures by period of each sample that has a value to draw."""
        found = {}
        for dataset in list(self.periods)[:MAX_SERIES]:
            figures = [self.find(key, dataset, period) for period in self.dates]
            if any(figure and figure.value is not None for figure in figures):
                found[dataset] = figures
        return found

    def lines(self, key: str) -> Iterator[Line]:
        """Yield a line for each sample, as two samples may share a period."""
        for dataset, figures in self.drawn(key).items():
            style = self.view.sample_style(dataset)
            yield plots.measures_line(self.view.sample_name(dataset), figures, style)


def build(view: View) -> Iterator[Block]:
    setup = view.results.setup
    if not setup.date or not setup.period:
        yield NotTested(view.say("periods.none"))
        return
    timeline = Timeline(view, setup.date)
    findings = [view.word(each) for each in view.findings_of("periods")]
    lead, *others = findings or [view.say("periods.no_outcomes")]
    yield Paragraph(lead, "lead")
    if timeline.dates:
        yield from in_rows(list(_charts(view, timeline)))
    yield from map(Paragraph, others)
    yield Paragraph(view.say("periods.method", column=setup.date), "note")
    table = _table(view, timeline)
    yield InAnnex(table) if timeline.dates else table


def _expected(view: View) -> list[str]:
    """Return the metric that is the mean prediction, if the kind of outcome has one."""
    return [view.kind.level.expected] if view.kind.level else []


def _charts(view: View, timeline: Timeline) -> Iterator[Chart]:
    mean, quoted = view.kind.mean_outcome, view.kind.comparison.quoted
    x = plots.time_axis(view.say("periods.head"), timeline.dates)

    def chart(key: str, lines: list[Line], note: str) -> Chart:
        title = view.say("periods.chart.title", metric=key)
        plot = Plot(x, plots.metric_axis(view, key), lines)
        return Chart(title, view.say(note), plot, subject=view.subject_on(timeline.drawn(key)))

    if timeline.has(mean):
        expected = [
            Line(view.head(key), line.x, line.y, PREDICTED)
            for key in _expected(view)
            for line in timeline.lines(key)
        ]
        may_be_immature = mean_needs_mature_outcomes(view) and not view.results.setup.window
        note = "periods.chart.immature_note" if may_be_immature else "periods.chart.note"
        yield chart(mean, [*timeline.lines(mean), *expected], note)
    if lines := list(timeline.lines(quoted)):
        yield chart(quoted, lines, "periods.chart.note")
    if lines := list(timeline.lines("psi")):
        name = view.say("periods.psi.moderate", limit=PSI_MOVED)
        rule = Line(name, x.limits or (), (PSI_MOVED, PSI_MOVED), None)
        note = "periods.psi.note" if view.results.baseline else "periods.psi.young_note"
        yield chart("psi", [*lines, rule], note)
    volumes = {
        view.sample_name(name): [timeline.volume(name, period) for period in timeline.dates]
        for name in list(timeline.periods)[:MAX_SERIES]
    }
    styles = [view.sample_style(name) for name in timeline.periods]
    plot = Plot(x, plots.metric_axis(view, "n"), areas=plots.bars(volumes, True, styles))
    title, note = view.heads("periods.volume", "title", "note")
    yield Chart(title, note, plot, subject=view.subject_on(list(timeline.periods)[:MAX_SERIES]))


def _table(view: View, timeline: Timeline) -> Table:
    by, mean = timeline.by, view.kind.mean_outcome
    keys = ["n", "immature", *view.kind.by_group, "psi"]
    beside = keys.index(mean) + 1 if mean in keys else -1
    keys[beside:beside] = _expected(view)
    keys = list(filter(timeline.has, dict.fromkeys(keys)))
    rows: list[list[Cell]] = []
    latest_first = sorted(timeline.periods.items(), key=lambda item: item[1][-1], reverse=True)
    for dataset, periods in latest_first:
        there = view.at(dataset=dataset)
        rows.append([view.say("periods.table.sample", name=there.marked_name)])
        rows += [[p, *there.cells(keys, by=by, group=p)] for p in reversed(periods)]
    heads = [view.say("periods.head"), *map(view.head, keys)]
    joins = (view.at(dataset=dataset).joining(by, periods) for dataset, periods in latest_first)
    note = view.say("periods.table.note", merging=next(filter(None, joins), "")).strip()
    return Table(view.say("periods.table.title"), heads, rows, note)


def page_one(view: View) -> PageOne:
    setup = view.results.setup
    if not (setup.date and setup.period and view.sample.has_outcomes):
        return PageOne()
    return PageOne(area=area_of(view, [Breakdown(view, setup.date, "periods")]))
