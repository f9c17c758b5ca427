"""The proposal in one sentence, for page one and for the section."""

from reportgen.analyses.recalibration.result import Proposal, RecalibrationResult
from reportgen.document.view import View
from reportgen.results.figures import Message, message


def result_of(view: View) -> RecalibrationResult | None:
    """Return the result if it is about the view's model and sample. Older results have none."""
    result = view.results.optional(RecalibrationResult)
    return view.own_if_any([result] if result else [])


def remedy(view: View) -> Message | None:
    """Return the sentence that says what would mend the calibration, if anything is proposed."""
    result = result_of(view)
    return sentence_on(result.proposal) if result and result.proposal else None


def sentence_on(proposal: Proposal) -> Message:
    effect = message(f"recalibration.effect.{'narrows' if proposal.still_off else 'closes'}")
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
