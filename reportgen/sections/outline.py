"""The order of the sections, and putting them together."""

from dataclasses import replace

from reportgen.results import Results
from reportgen.sections import (
    appendix,
    calibration,
    challengers,
    changes,
    checks,
    classification,
    cutoffs,
    data,
    discrimination,
    features,
    findings,
    grades,
    lift,
    models,
    periods,
    sign_off,
    stability,
    strata,
    summary,
)
from reportgen.sections.blocks import Commentary, Document, Finding, Section, Weight
from reportgen.sections.formats import capital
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
    changes.build,
]
OF_THE_WHOLE_RUN = (models.build, checks.build, changes.build)
WITHOUT_OUTCOMES = (*OF_THE_WHOLE_RUN, data.build, stability.build, periods.build)


def compose(results: Results) -> Document:
    view, report = View(results), results.setup.report
    body = [build(view) for build in BODY if view.sample.has_outcomes or build in WITHOUT_OUTCOMES]
    # A section that the config leaves out still has its findings told, and its absence too.
    ranked = _ranked(body + _on_other_test_samples(view, body))
    untested = [reason for section in body for reason in section.untested]
    chosen: list[str] = [*(report.sections or ())]
    omitted = [s.title for s in body if s.blocks and chosen and s.key not in chosen]
    closing = [
        findings.build(view, ranked, untested, omitted),
        sign_off.build(view),
        appendix.build(view),
    ]
    commentary = {str(key): text for key, text in report.commentary.items()}
    commented = {s.key: _with_commentary(s, commentary.get(s.key)) for s in body + closing}
    shown = [commented[key] for key in dict.fromkeys(chosen or commented) if key in commented]
    return Document(
        title=report.title,
        facts=summary.facts(view),
        summary=summary.build(view, ranked),
        sections=[section for section in shown if section.blocks],
        cautions=[finding.text for finding in ranked if finding.weight == Weight.CAUTION],
    )


def _on_other_test_samples(view: View, body: list[Section]) -> list[Section]:
    """The sections speak of the main sample. An alarm on another must still be heard."""
    told = {finding.text for section in body for finding in section.findings}
    sections = []
    for sample in view.results.samples:
        if sample.role == "test" and sample.has_outcomes and sample.name != view.sample.name:
            other = replace(view, dataset=sample.name)
            for section in (build(other) for build in BODY if build not in OF_THE_WHOLE_RUN):
                alarms = [
                    replace(
                        f, text=f"{capital(other.the_sample())}: {f.text[0].lower()}{f.text[1:]}"
                    )
                    for f in section.findings
                    if f.weight >= Weight.CONCERN and f.text not in told
                ]
                sections.append(replace(section, findings=alarms))
    return sections


def _ranked(sections: list[Section]) -> list[Finding]:
    """Heaviest first. Among equals, every section has its say before any has a second."""
    turns = [
        (
            -finding.weight,
            sum(f.weight == finding.weight for f in section.findings[:index]),
            replace(finding, section=section.key),
        )
        for section in sections
        for index, finding in enumerate(section.findings)
    ]
    return [finding for *_, finding in sorted(turns, key=lambda turn: turn[:2])]


def _with_commentary(section: Section, commentary: str | None) -> Section:
    """After the conclusion. It is kept even where the figures have nothing to say."""
    if not commentary:
        return section
    blocks = [*section.blocks[:1], Commentary(commentary, "Commentary"), *section.blocks[1:]]
    return replace(section, blocks=blocks)
