"""Joins to the finding on the grades those that its remedy would mend too."""

from reportgen.analyses.recalibration.remedy import result_of
from reportgen.analyses.recalibration.result import Echoes
from reportgen.document.view import View
from reportgen.results.findings import Finding


def with_causes(view: View, findings: list[Finding]) -> list[Finding]:
    result = result_of(view)
    echoes = result.proposal.echoes if result and result.proposal else None
    root = next(
        (f for f in findings if f.code.startswith("grade_pd_too") and not f.effect_of), None
    )
    if not (echoes and root):
        return findings
    causes = {each.effect_of for each in findings}
    return [
        each.caused_by(root) if each.code not in causes and _is_an_echo(each, echoes) else each
        for each in findings
    ]


def _is_an_echo(finding: Finding, echoes: Echoes) -> bool:
    if finding.code in ("pd_too_low_in_strata", "pd_too_high_in_strata"):
        return all(place in echoes.strata for each in finding.figures for place in each.groups)
    return echoes.slope and finding.code.startswith("calibration_slope_too")
