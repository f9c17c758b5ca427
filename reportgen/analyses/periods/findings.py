"""Which periods are weak or miscalibrated, and whether the mean outcome has changed."""

from collections.abc import Iterable, Iterator

from reportgen.document.breakdown import Breakdown
from reportgen.document.view import View
from reportgen.results.figures import MISSING
from reportgen.results.findings import Finding


def dated(periods: Iterable[str]) -> list[str]:
    """Return the periods without the group of the rows that have no date."""
    return [period for period in periods if period != MISSING]


def mean_needs_mature_outcomes(view: View) -> bool:
    """Return whether the mean outcome takes time to emerge, as the default rate does."""
    return view.metrics[view.kind.mean_outcome].needs == "mature_outcomes"


def find(view: View) -> Iterator[Finding]:
    setup = view.results.setup
    if setup.date and setup.period and view.sample.has_outcomes:
        periods = Breakdown(view, setup.date, "periods")
        yield periods.weak_groups() or _none_weak(view, periods)
        yield from filter(None, [periods.miscalibrated_groups(), _trend(view, periods)])


def _none_weak(view: View, periods: Breakdown) -> Finding:
    if not periods.standings:
        return view.finding("periods_not_compared", "detail", periods.sentence("not_compared"))
    return view.finding("no_weak_periods", "detail", *periods.no_difference(dated(periods.groups)))


def _trend(view: View, periods: Breakdown) -> Finding | None:
    """Return a finding if the mean outcome's first and last intervals do not overlap."""
    if len(names := dated(periods.groups)) < 2 or not mean_needs_mature_outcomes(view):
        return None
    metric, start, end = view.kind.mean_outcome, names[0], names[-1]
    first, last = periods.figure(metric, start), periods.figure(metric, end)
    if first.low is None or first.high is None or last.low is None or last.high is None:
        return None
    if first.low <= last.high and last.low <= first.high:
        return None
    code = "level_fell" if last.high < first.low else "level_rose"
    change = periods.sentence(code, metric=metric, first=first, last=last, start=start, end=end)
    may_be_immature = code == "level_fell" and not view.results.setup.window
    caveat = periods.sentence("immature") if may_be_immature else None
    return view.finding(code, "notice", change, caveat)
