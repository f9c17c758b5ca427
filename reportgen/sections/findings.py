"""The section that lists the findings, the limitations of the figures and what was not tested."""

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from reportgen.config.report import OwnFinding
from reportgen.document.blocks import Block, Cell, Heading, Paragraph, Point, Points, Table, points
from reportgen.document.formats import abridged
from reportgen.document.significance import CONCERN_LEVEL, SIGNIFICANCE_LEVEL
from reportgen.document.view import View
from reportgen.results.figures import message

OWN_FINDING_FIELDS = ("severity", "text", "action", "owner", "due")


def build(
    view: View, findings: Sequence[Point], untested: Sequence[str], omitted: Sequence[str]
) -> Iterator[Block]:
    yield Paragraph(f"{_count(view, findings)} {view.say('findings.no_approval')}", "lead")
    yield Paragraph(view.say("findings.meaning", level=SIGNIFICANCE_LEVEL, concern=CONCERN_LEVEL))
    if findings:
        yield Points(findings, numbered=True)
    if view.results.verdict not in (None, "green"):
        yield Paragraph(view.say("findings.see_checks"), section="checks")
    if own := view.results.setup.report.findings:
        gravest_first = own_table(view, sorted(own, key=lambda each: each.gravity))
        yield replace(gravest_first, title=view.say("findings.own.title"))
    yield Heading(view.say("findings.limitations"))
    yield points(list(_limitations(view, omitted)))
    if untested := [*untested, *_untested_for_lack_of_data(view)]:
        yield Heading(view.say("findings.not_tested"))
        yield points(untested)


def joined(view: View) -> list[Point]:
    """Return a point for each cause, which tells of its effects and then of its remedy."""
    points: dict[int, Point] = {}
    found = view.results.findings
    for finding in found:  # the gravest first, so that an effect can raise its cause
        cause = next(filter(finding.follows_from, found), finding)
        effects = " ".join(view.word(each) for each in found if each.follows_from(cause))
        also = [view.say("findings.effect", finding=effects)] if effects else []
        text = " ".join([view.word(cause), *also, view.remedies([cause])]).strip()
        points.setdefault(found.index(cause), Point(text, finding.severity, cause.analysis))
    return list(points.values())


def _count(view: View, findings: Sequence[Point]) -> str:
    """Return the sentence that counts the cautions and concerns."""
    found = Counter[str | None](point.signal for point in findings)
    counts = [
        message(f"findings.count.{severity}", count=found[severity])
        for severity in ("concern", "caution")
        if found[severity]
    ]
    return view.say("findings.raised" if counts else "findings.no_concern", counts=counts)


def own_table(view: View, own: Sequence[OwnFinding], longest: int = sys.maxsize) -> Table:
    """Return the findings that the validator wrote in the config, with the fields that are used."""
    fields = [name for name in OWN_FINDING_FIELDS if any(getattr(each, name) for each in own)]
    rows: list[list[Cell]] = [
        [str(k), *(abridged(" ".join((getattr(each, f) or "").split()), longest) for f in fields)]
        for k, each in enumerate(own, 1)
    ]
    return Table("", view.heads("findings.own", "number", *fields), rows)


def _limitations(view: View, omitted: Sequence[str]) -> Iterator[str]:
    yield view.say("findings.estimates")
    if view.is_training_sample:
        yield view.say("findings.training_warning")
    elif not view.model.fits:
        yield view.say("findings.supplied_scores")
    units = view.borrowers if view.sample.borrowers else view.terms.cases
    yield view.say("findings.intervals", units=units)
    if omitted:
        yield view.say("findings.omitted_sections", titles=omitted)


def _untested_for_lack_of_data(view: View) -> Iterator[str]:
    for key, untested in view.results.untested_analyses.items():
        title = view.say(f"{key}.title")
        yield view.say("findings.analysis_not_tested", title=title, reason=untested.reason)
    if view.is_training_sample:
        yield view.say("findings.no_holdout")
    if not view.sample.has_outcomes:
        yield view.say("findings.no_outcomes")
