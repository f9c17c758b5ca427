"""Asking each analysis for its findings, their causes and remedies, and putting them in order."""

from collections.abc import Iterator
from dataclasses import replace
from typing import get_args

from reportgen import registry
from reportgen.analyses.analysis import Analysis
from reportgen.document.view import View
from reportgen.results import Results
from reportgen.results.figures import message
from reportgen.results.findings import FAULTS, Finding, Importance


def with_findings(results: Results) -> Results:
    """Return the results with their findings, which follow from the rest of them alone."""
    view = registry.view_of(results)
    analyses = analyses_of(view)
    lists = [_findings(each, view) for each in analyses]
    told = [finding.sentences for findings in lists for finding in findings]
    # The sections speak of the main sample, but an alarm on another test sample must be heard too.
    for other in _other_test_samples(view):
        lists += [
            [f for f in _findings(each, other) if f.severity != "note" and f.sentences not in told]
            for each in analyses
            if each.is_about_one_sample
        ]
    diagnosed = _diagnosed(view, _in_order(lists))
    ranked = [f.model_copy(update={"text": view.word(f)}) for f in diagnosed]
    return results.model_copy(update={"findings": ranked})


def analyses_of(view: View) -> list[Analysis]:
    """Return the analyses that have findings and a section for this view's sample."""
    return [
        each
        for each in registry.ANALYSES.values()
        if each.serves(view.kind.key) and (view.sample.has_outcomes or not each.needs_outcomes)
    ]


def _findings(analysis: Analysis, view: View) -> list[Finding]:
    """A finding is something wrong or worth acting on. Only the sections tell of the passes."""
    faults = (each for each in analysis.findings(view) if each.importance in FAULTS)
    return [each.model_copy(update={"analysis": analysis.key}) for each in faults]


def _diagnosed(view: View, findings: list[Finding]) -> list[Finding]:
    """Return the findings in the same order, with their causes and remedies."""
    by_sample = {}
    for dataset in dict.fromkeys(each.dataset for each in findings):
        there, own = view.at(dataset=dataset), [f for f in findings if f.dataset == dataset]
        analyses = analyses_of(there)
        for step in [a.with_causes for a in analyses] + [a.with_remedies for a in analyses]:
            own = step(there, own)
        by_sample[dataset] = iter([_traced_to_its_root(each, own) for each in own])
    return [_with_usual_remedy(view, next(by_sample[each.dataset])) for each in findings]


def _traced_to_its_root(finding: Finding, findings: list[Finding]) -> Finding:
    """The effect of an effect is told under their common cause."""
    cause = next(filter(finding.follows_from, findings), None)
    root = cause and next(filter(cause.follows_from, findings), None)
    return finding.caused_by(root) if root else finding


def _with_usual_remedy(view: View, finding: Finding) -> Finding:
    """A concern that no analysis has a remedy for gets the one in the wording, if there is one."""
    code = f"remedies.{finding.code}"
    lacks_one = finding.severity == "concern" and not (finding.remedy or finding.effect_of)
    return (
        finding.mended_by(message(code)) if lacks_one and code in view.wording.entries else finding
    )


def _other_test_samples(view: View) -> Iterator[View]:
    for sample in view.results.samples:
        if sample.role == "test" and sample.has_outcomes and sample is not view.sample:
            yield replace(view, dataset=sample.name)


def _in_order(lists: list[list[Finding]]) -> list[Finding]:
    """Return the most important first. Among equals, each analysis has one before any has two."""
    places = [
        (
            -get_args(Importance).index(finding.importance),
            sum(earlier.importance == finding.importance for earlier in findings[:index]),
            finding,
        )
        for findings in lists
        for index, finding in enumerate(findings)
    ]
    return [finding for *_, finding in sorted(places, key=lambda place: place[:2])]
