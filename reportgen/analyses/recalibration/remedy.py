"""The proposal in one sentence, for page one and for the section."""

from reportgen.analyses.recalibration.result import Proposal, RecalibrationResult
from reportgen.document.view import View
from reportgen.results.figures import Message, message
from reportgen.results.findings import Finding

ANSWERED = {
    *("pd_too_low", "pd_too_high", "grade_pd_too_low", "grade_pd_too_high", "pd_bands_off"),
    *("calibration_slope_too_low", "calibration_slope_too_high"),
}


def result_of(view: View) -> RecalibrationResult | None:
    """Return the result if it is about the view's model and sample. Older results have none."""
    result = view.results.optional(RecalibrationResult)
    return view.own_if_any([result] if result else [])


def with_remedies(view: View, findings: list[Finding]) -> list[Finding]:
    """Give the proposal to the gravest finding that it answers.

    Where a segment or a period causes the overall gap, moving other PDs would not mend it.
    """
    result = result_of(view)
    answered = next((f for f in findings if f.code in ANSWERED and not f.effect_of), None)
    if not (result and answered) or not (result.proposal or result.trials):
        return findings
    remedy = sentence_on(result.proposal) if result.proposal else message("recalibration.no_remedy")
    roots = {each.effect_of for each in findings if each.code in ("pd_too_low", "pd_too_high")}
    if roots - {None, *ANSWERED}:
        remedy = message("recalibration.cause_first")
    return [each.mended_by(remedy) if each is answered else each for each in findings]


def sentence_on(proposal: Proposal) -> Message:
    effect = message(f"recalibration.effect.{'narrows' if proposal.still_off else 'closes'}")
    if proposal.method == "grades" and proposal.out_of_order:
        effect = message("recalibration.but_out_of_order", effect=effect)
    moved = [each for each in proposal.groups if each.is_moved and each.size]
    if proposal.method == "grades" and len(moved) > 1:
        names = [each.name for each in moved]
        return message("recalibration.reset.grades", grades=names, effect=effect)
    if proposal.method in ("platt", "isotonic"):
        return message(f"recalibration.refit.{proposal.method}", effect=effect)
    scope, change = ("all", proposal.whole) if proposal.method == "shift" else ("grade", moved[0])
    before, after = change.pds
    code = f"recalibration.move.{'raise' if after > before else 'lower'}_{scope}"
    return message(code, name=change.name, before=before, after=after, effect=effect)
