"""A finding for each weak segment, or else what the search could have found."""

import math
from collections.abc import Iterator

from reportgen.analyses.weak_segments.result import (
    BY,
    SegmentSearch,
    WeakSegment,
    WeakSegmentsResult,
)
from reportgen.document.significance import side_of
from reportgen.document.view import View
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import Finding, Importance

RATIO = "observed_over_expected"
MAX_REACH = 0.25  # a search that finds only larger segments than this is inconclusive


def search_of(view: View) -> SegmentSearch | None:
    result = view.results.optional(WeakSegmentsResult)
    return view.own_if_any(result.searches) if result else None


def segments_of(view: View) -> list[WeakSegment]:
    """Return the segments, without those whose level unfinished outcomes could explain."""
    search = search_of(view)
    found = search.segments if search else []
    return [each for each in found if each.side in (0, *view.credible_sides)]


def figure_of(view: View, segment: WeakSegment, key: str) -> Figure:
    return view.figure(key, by=BY, group=segment.group)


def _fault(view: View, segment: WeakSegment) -> str:
    """Return the key of a segment's fault. Its PDs are called wrong only if its figures say so."""
    if segment.kind == "ranking":
        return "ranking"
    if view.model.has_pd and side_of(figure_of(view, segment, RATIO), 1) == segment.side:
        return "too_low" if segment.side > 0 else "too_high"
    return "riskier" if segment.side > 0 else "safer"


def find(view: View) -> Iterator[Finding]:
    search = search_of(view)
    if search is None or search.not_run:
        return
    for segment in segments_of(view):
        # As among the strata, a segment that is safer than it looks is no cause for concern.
        importance: Importance = "notice" if segment.side < 0 else "concern"
        found = view.finding("weak_segment", importance, *_sentences(view, segment))
        remedy = message(f"weak_segments.remedy.{segment.kind}")
        yield found.mended_by(remedy) if importance == "concern" else found
    if search.withheld:
        sentence = message("weak_segments.withheld", count=search.withheld)
        yield view.finding("weak_segment_withheld", "notice", sentence)
    elif not search.segments:
        yield _nothing_found(view, search)
    if len(segments_of(view)) < len(search.segments):
        yield view.finding("weak_segment_not_assessed", "detail", message("weak_segments.immature"))


def _sentences(view: View, segment: WeakSegment) -> tuple[Message, Message]:
    """Return the fault, and then the figures that show it."""
    fault = _fault(view, segment)
    key = {"ranking": "gini", "too_low": RATIO, "too_high": RATIO}.get(fault, "positive_rate")
    figures = {"figure": figure_of(view, segment, key), "overall": view.figure(key)}
    return (
        message(f"weak_segments.found.{fault}", rule=segment.rule, share=segment.share),
        message(f"weak_segments.evidence.{key}", relative=segment.relative, **figures),
    )


def _nothing_found(view: View, search: SegmentSearch) -> Finding:
    if search.reach > MAX_REACH:
        sentence = message("weak_segments.inconclusive", count=len(search.columns))
        return view.finding("weak_segments_inconclusive", "detail", sentence)
    none = message("weak_segments.none", count=len(search.columns))
    reach = message("weak_segments.reach", share=math.ceil(100 * search.reach) / 100)
    return view.finding("no_weak_segment", "detail", none, reach)
