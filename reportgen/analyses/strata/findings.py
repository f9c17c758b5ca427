"""Which strata differ from the others of their column by more than chance."""

from collections.abc import Iterator

from reportgen.document.breakdown import Breakdown
from reportgen.document.view import View
from reportgen.results.findings import Finding


def find(view: View) -> Iterator[Finding]:
    for by in view.results.setup.strata:
        strata = Breakdown(view, by)
        yield strata.weak_groups() or _none_weak(view, strata)
        yield from filter(None, [strata.miscalibrated_groups()])


def _none_weak(view: View, strata: Breakdown) -> Finding:
    if strong := strata.with_standing("better"):
        sentence = strata.quoting("better", view.kind.comparison.quoted, strong[::-1])
        return view.finding("strong_strata", "detail", sentence)
    if not strata.standings:
        return view.finding("strata_not_compared", "detail", strata.sentence("not_compared"))
    return view.finding("no_weak_strata", "detail", *strata.no_difference(strata.groups))
