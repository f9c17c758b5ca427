"""Makes an expected loss that is too low an effect of PDs that are too low in the same place."""

from reportgen.analyses.calibration.joining import LEAST_OF_THE_GAP, places_of
from reportgen.analyses.loss.result import EFFECTS
from reportgen.document.view import View
from reportgen.results.figures import Groups, message
from reportgen.results.findings import Finding

OF_THE_LOSS = ("expected_loss_too_low", "expected_loss_too_low_in_groups")
OF_THE_PDS = ("pd_too_low", "grade_pd_too_low", "pd_too_low_in_strata", "pd_too_low_in_periods")


def with_causes(view: View, findings: list[Finding]) -> list[Finding]:
    concerns = [each for each in findings if each.severity == "concern"]
    of_pds = {p: each for each in concerns if each.code in OF_THE_PDS for p in _places(view, each)}

    def joined(finding: Finding) -> Finding:
        places = _places(view, finding)
        if not all(place in of_pds and _is_of_defaults(view, place) for place in places):
            return finding
        cause = of_pds[places[0]]
        if any(of_pds[place] is not cause for place in places):
            finding = finding.explained_by(message("loss.pds_too_low_in_each"))
        return finding.caused_by(cause)

    return [joined(each) if each.code in OF_THE_LOSS else each for each in findings]


def _places(view: View, finding: Finding) -> list[Groups]:
    """Return the groups that a finding names, or else the whole sample."""
    return places_of(view, finding) or [()]


def _is_of_defaults(view: View, place: Groups) -> bool:
    effects = [view.value(key, groups=place) or 0 for key in EFFECTS]
    return effects[0] >= LEAST_OF_THE_GAP * sum(max(each, 0) for each in effects)
