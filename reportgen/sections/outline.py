"""The order of the sections, and putting them together."""

from dataclasses import replace

from reportgen.results import Results
from reportgen.sections import (
    appendix,
    calibration,
    challengers,
    checks,
    classification,
    cutoffs,
    data,
    discrimination,
    features,
    grades,
    lift,
    limitations,
    models,
    periods,
    stability,
    strata,
    summary,
)
from reportgen.sections.blocks import Document, Weight
from reportgen.sections.view import View

BODY = [
    data.build,
    models.build,
    discrimination.build,
    classification.build,
    lift.build,
    cutoffs.build,
    calibration.build,
    grades.build,
    strata.build,
    stability.build,
    periods.build,
    features.build,
    challengers.build,
    checks.build,
]


def compose(results: Results) -> Document:
    view = View(results)
    body = [build(view) for build in BODY]
    findings = [replace(f, section=section.key) for section in body for f in section.findings]
    findings.sort(key=lambda finding: -finding.weight)
    untested = [reason for section in body for reason in section.untested]
    closing = [limitations.build(view, findings, untested), appendix.build(view)]
    return Document(
        title=results.setup.title,
        facts=summary.facts(view),
        summary=summary.build(view, findings),
        sections=[section for section in body if section.blocks] + closing,
        cautions=[finding.text for finding in findings if finding.weight == Weight.CAUTION],
    )
