"""What the figures show of the cause of a change, in a word and in a sentence."""

from typing import Literal

from reportgen.analyses.causes.result import CausesResult, Change, Effects, ScoreShift
from reportgen.document.significance import side_of
from reportgen.document.view import View
from reportgen.results.figures import Measure, Message, message

Cause = Literal["not_tested", "neither", "mix", "performance", "both"]
# The share of a shift at which a feature is named as its cause. Past the second, the shift is only
# the net of larger parts that offset each other.
LEADING_SHARE, OFFSET_SHARE = 0.5, 1.5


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
    feature, share = next(iter(shift.feature_shares.items()), (None, 0))
    return feature if LEADING_SHARE < share <= OFFSET_SHARE else None


def lead(view: View, change: Change) -> Message:
    """Return which way mix and performance have moved each figure, where that is beyond chance."""
    effects, baseline = {"gini": change.gini_effects}, view.results.baseline
    if not _is_immature(view):
        effects["positive_rate"] = change.rate_effects
    clauses, cells = [], message(f"causes.cells.{change.cells_are}")
    for part in ("mix", "performance"):
        sides = {key: side_of(getattr(each, part), 0) for key, each in effects.items()}
        if moves := [_move(key, side) for key, side in sides.items() if side]:
            clauses.append(message(f"causes.moved.{part}", cells=cells, moves=moves))
    if clauses:
        code = "causes.lead.one" if len(clauses) == 1 else "causes.lead.both"
        return message(code, baseline=baseline, first=clauses[0], second=clauses[-1])
    is_tested = [*map(cause_of, effects.values())] == ["neither", "neither"]
    return message("causes.lead.none" if is_tested else "causes.lead.not_tested", baseline=baseline)


def _move(key: str, side: int) -> Message:
    code = "causes.lead.raised" if side > 0 else "causes.lead.lowered"
    return message(code, figure=message(f"causes.figure.{key}"))


def _is_immature(view: View) -> bool:
    baseline = view.results.sample(view.results.baseline or "")
    return view.sample.looks_immature or baseline.looks_immature


def of_gini(view: View, change: Change) -> Message:
    return _sentence(view, change, "gini", change.gini_effects)


def of_rate(view: View, change: Change) -> Message:
    if _is_immature(view):
        return message("causes.immature")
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
    if shift.feature_shares:
        feature, share = next(iter(shift.feature_shares.items()))
        if leading_feature(shift):
            reading = "all_of_it" if share > 1 else "most_of_it"
        elif share > OFFSET_SHARE:
            reading = "offset"
        else:
            reading = (
                "spread" if sum(shift.feature_shares.values()) > LEADING_SHARE else "elsewhere"
            )
        said.append(message(f"causes.share.{reading}", feature=feature, share=share))
    return said
