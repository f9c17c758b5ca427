"""Adds to the other analyses' findings the cause that the figures here show."""

from reportgen.analyses.causes.conclusion import change_of, leading_feature, shift_of
from reportgen.document.significance import side_of
from reportgen.document.view import View
from reportgen.results.figures import Message, message
from reportgen.results.findings import Finding


def with_causes(view: View, findings: list[Finding]) -> list[Finding]:
    return [_explained(view, _joined_to_a_drift(view, each, findings)) for each in findings]


def _explained(view: View, finding: Finding) -> Finding:
    cause_of_code = {
        "weak_strata": _of_weak_strata,
        "gini_fell": _of_a_fall_in_gini,
        "score_shifted": _of_a_shift,
        "feature_drifted": _of_a_shift,
    }.get(finding.code)
    cause = cause_of_code(view, finding) if cause_of_code and not finding.effect_of else None
    return finding.explained_by(cause) if cause else finding


def _of_weak_strata(view: View, finding: Finding) -> Message | None:
    """A weak stratum's cases either look alike to the model, or it orders them wrongly."""
    observed, *others = (each for each in finding.figures if each.groups)
    if others:  # several strata may each have another cause
        return None
    implied, overall = (view.find("implied_gini", groups=g) for g in (observed.groups, ()))
    if not (implied and overall) or implied.value is None or overall.value is None:
        return None
    if side_of(observed, implied.value) < 0:
        return message("causes.finding.ordered_wrongly", implied=implied)
    is_narrower = implied.value < overall.value and observed.low is not None
    return message("causes.finding.look_alike", implied=implied) if is_narrower else None


def _of_a_fall_in_gini(view: View, finding: Finding) -> Message | None:
    """Only an effect that lowered the Gini is named, and only of a fall from the baseline."""
    if not (change := change_of(view)) or view.model.initial_auc is not None:
        return None
    effects = change.gini_effects
    lowering = [name for name, effect in effects if side_of(effect, 0) < 0]
    if not lowering:
        return None
    cause = "both" if len(lowering) > 1 else lowering[0]
    return message(f"causes.finding.gini.{cause}", **dict(effects))


def _of_a_shift(view: View, finding: Finding) -> Message | None:
    """A shift in the scores, or a drift, names the feature that moved the mean score."""
    index = finding.figures[0]
    shift = shift_of(view.at(dataset=index.dataset))
    feature = leading_feature(shift) if shift else None
    if not (shift and feature) or index.label not in ("", feature):
        return None
    share = shift.feature_shares[feature]
    facts = {"feature": feature, "share": share, "score": message(f"causes.score.{shift.unit}")}
    return message(f"causes.finding.shift.{'all' if share >= 0.995 else 'most'}", **facts)


def _joined_to_a_drift(view: View, finding: Finding, findings: list[Finding]) -> Finding:
    """A shift in the scores is an effect of the drift of the feature that accounts for it."""
    drift = next((each for each in findings if each.code == "feature_drifted"), None)
    if finding.code != "score_shifted" or not drift or not _of_a_shift(view, drift):
        return finding
    is_same_sample = drift.figures[0].dataset == finding.figures[0].dataset
    return finding.caused_by(drift) if is_same_sample else finding
