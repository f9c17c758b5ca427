"""Joins a weak segment to the stratum that it repeats, or to the overall gap that it causes."""

from reportgen.analyses.calibration.joining import Split, Totals, joined, unexplained_gap
from reportgen.analyses.weak_segments.findings import search_of, segments_of
from reportgen.analyses.weak_segments.result import BY, WeakSegment
from reportgen.document.view import View
from reportgen.results.figures import message
from reportgen.results.findings import Finding

IN_STRATA = {0: "weak_strata", 1: "pd_too_low_in_strata", -1: "pd_too_high_in_strata"}  # by side


def with_causes(view: View, findings: list[Finding]) -> list[Finding]:
    for segment in segments_of(view):
        place = ((BY, segment.group),)
        own = next((each for each in findings if place in [f.groups for f in each.figures]), None)
        if own is None:  # it is told under another sample, which has the same figures
            continue
        if stratum := next((each for each in findings if _names_it(each, segment)), None):
            findings = [each.caused_by(stratum) if each is own else each for each in findings]
        elif (gap := unexplained_gap(findings)) and (split := _split(view, segment, gap)):
            said = split.sentence(1, message("calibration.group.segment"), "half")
            findings = joined(findings, own, said, gap)
    return findings


def _names_it(finding: Finding, segment: WeakSegment) -> bool:
    """Return whether a finding has the same fault in the strata that make up the segment."""
    condition, *narrower = segment.conditions
    strata = {(condition.column, level) for level in condition.levels}
    named = {place for figure in finding.figures for place in figure.groups}
    is_strata = bool(strata) and not (narrower or condition.blank or condition.codes)
    return finding.code == IN_STRATA[segment.side] and is_strata and strata <= named


def _split(view: View, segment: WeakSegment, gap: Finding) -> Split | None:
    """Return the confirming half's defaults in and around a segment that is the gap's cause."""
    search, side = search_of(view), 1 if gap.code == "pd_too_low" else -1
    if not (search and search.in_the_half) or segment.side != side:
        return None
    split = Split(Totals.of(view, [((BY, segment.group),)]), Totals(*search.in_the_half))
    return split if split.whole.excess * side > 0 and split.part_is_the_cause else None
