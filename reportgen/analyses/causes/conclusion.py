"""What the figures show of the cause of a change, in a word and in a sentence."""

from typing import Literal

from reportgen.analyses.causes.result import CausesResult, Change, Effects, ScoreShift
from reportgen.document.significance import side_of
from reportgen.document.view import View
from reportgen.results.figures import Measure, Message, message

Cause = Literal["not_tested", "neither", "mix", "performance", "both"]
LEADING_SHARE = 0.5  # of a shift, which a feature must have to be named as its cause


def change_of(view: View) -> Change | None:
    result = view.results.optional(CausesResult)
    return view.own_if_any(result.changes) if result else None


def shift_of(view: View) -> ScoreShift | None:
    result = view.results.optional(CausesResult)
    return view.own_if_any(result.shifts) if result else None


def cause_of(effects: Effects) -> Cause:
    """Return which of the two effects have an interval that leaves out 0."""
    if effects.mix.low is None or effects.performance.low is None:
        return "not_tested"
    if side_of(effects.mix, 0):
        return "both" if side_of(effects.performance, 0) else "mix"
    return "performance" if side_of(effects.performance, 0) else "neither"


def leading_feature(shift: ScoreShift) -> str | None:
    """Return the feature that accounts for most of a shift that is beyond chance, if one does."""
    return next((name for name, part in shift.feature_shares.items() if part > LEADING_SHARE), None)


def of_gini(view: View, change: Change) -> Message:
    return _sentence(view, change, "gini", change.gini_effects)


def of_rate(view: View, change: Change) -> Message:
    return _sentence(view, change, "positive_rate", change.rate_effects)


def in_points(rate: Measure) -> Measure:
    """Return a change in a rate in percentage points."""
    parts = {"value": rate.value, "low": rate.low, "high": rate.high}
    return Measure(**{k: v and 100 * v for k, v in parts.items()}, reason=rate.reason)


def _sentence(view: View, change: Change, key: str, effects: Effects) -> Message:
    def clause(effect: Measure) -> Message:
        size = abs((effect if key == "gini" else in_points(effect)).value or 0)
        is_rise = side_of(effect, 0) > 0
        return message(f"causes.raised.{key}" if is_rise else f"causes.lowered.{key}", size=size)

    return message(
        f"causes.cause.{cause_of(effects)}",
        figure=message(f"causes.figure.{key}"),
        then=view.figure(key, dataset=view.results.baseline),
        now=view.figure(key),
        cells=message(f"causes.cells.{change.cells_are}"),
        mix=clause(effects.mix),
        performance=clause(effects.performance),
        reason=effects.performance.reason or effects.mix.reason,
    )


def of_shift(view: View, shift: ScoreShift) -> list[Message]:
    """Return the sentence on the size of a shift and, if it is beyond chance, that on its cause."""
    facts = {"score": message(f"causes.score.{shift.unit}"), "shift": view.figure("score_shift")}
    if not side_of(shift.shift, 0):
        return [message("causes.shift.within_chance", **facts)]
    said = [message("causes.shift.moved", **facts)]
    if feature := leading_feature(shift):
        share = shift.feature_shares[feature]
        code = "causes.shift.offset" if share > 1 else "causes.shift.one_feature"
        said.append(message(code, feature=feature, share=share))
    elif shift.feature_shares:
        is_explained = sum(shift.feature_shares.values()) > LEADING_SHARE
        code = "causes.shift.spread" if is_explained else "causes.shift.unexplained"
        feature, share = next(iter(shift.feature_shares.items()))
        said.append(message(code, feature=feature, share=share))
    return said
