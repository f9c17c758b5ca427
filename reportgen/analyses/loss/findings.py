"""Whether the expected loss is too low: overall, in some groups, or in one of its factors."""

from collections.abc import Iterator

from reportgen.analyses.loss.result import EFFECTS, MIN_DEFAULTS, LossData, LossResult
from reportgen.document import formats
from reportgen.document.significance import (
    CONCERN_LEVEL,
    MATERIAL_RATIO,
    SIGNIFICANCE_LEVEL,
    below,
    is_material,
    side_of,
)
from reportgen.document.view import View
from reportgen.results.figures import MISSING, Figure, Groups, Message, message
from reportgen.results.findings import Finding, Importance


def data_of(view: View) -> LossData | None:
    result = view.results.optional(LossResult)
    return view.own_if_any(result.data) if result else None


def groups_of(view: View) -> dict[str, list[str]]:
    """Return the groups that have figures, by column: the grades, the strata and the periods."""
    setup, model = view.results.setup, view.model.name
    columns = filter(None, [setup.grade_column, *setup.strata, setup.date])
    found = {
        by: view.results.groups(view.sample.name, by, model, "expected_loss") for by in columns
    }
    return {by: groups for by, groups in found.items() if len(groups) > 1}


def find(view: View) -> Iterator[Finding]:
    if not (data := data_of(view)):
        return
    yield (overall := level(view, data))
    if 1 in view.credible_sides:
        yield from _groups(view, data)
        if overall.code != "expected_loss_too_low":
            yield from _offset_factors(view)
    yield from _of_the_data(view, data)


def amounts(view: View, data: LossData) -> Message:
    """Return the sentence that sets the realised loss against the expected."""
    realised, expected, ratio = map(view.figure, ("realised_loss", "expected_loss", "loss_ratio"))
    if ratio.value is None:
        return message("loss.not_compared", reason=ratio.reason)
    code = "loss.provisional_amounts" if data.open_workouts else "loss.amounts"
    return message(code, realised=realised, expected=expected, ratio=ratio, currency=currency(view))


def currency(view: View) -> str:
    return formats.money("", view.results.setup.report.currency)


def level(view: View, data: LossData) -> Finding:
    """Return the finding on the whole sample. `expected_loss_holds` is the only pass."""
    ratio, p, facts = view.figure("loss_ratio"), view.figure("loss_t_test_p"), amounts(view, data)
    side = side_of(ratio, 1)

    def detail(code: str, reading: str) -> Finding:
        sentence = message(f"loss.level.{reading}", p=p, fewest=MIN_DEFAULTS)
        return view.finding(f"expected_loss_{code}", "detail", facts, sentence)

    if ratio.value is None or p.value is None:
        return view.finding("expected_loss_unknown", "detail", facts)
    if below(p) and side > 0 and 1 in view.credible_sides and is_material(ratio):
        economy = _economy(view)
        importance = "notice" if economy else _importance(data, [p])
        sentences = facts, message("loss.level.too_low"), _largest_effect(view), economy
        return view.finding("expected_loss_too_low", importance, *sentences)
    if view.sample.looks_immature:
        return detail("unknown", "immature")
    if data.is_incomplete:
        return detail("unknown", "incomplete")
    if data.is_swamped:
        return detail("unknown", "swamped")
    if data.has_few_defaults:
        return detail("unknown", "few_defaults")
    if p.cannot_pass:
        return detail("unknown", "unsettled")
    if below(p) and side > 0:
        return detail("holds", "slightly_low")
    if below(p) or side > 0:
        return detail("unknown", "borderline")
    if side < 0 and is_material(ratio) and not data.is_unsettled:
        return view.finding("expected_loss_too_high", "notice", facts, message("loss.too_high"))
    return detail("holds", "not_too_low")


def _importance(data: LossData, p_values: list[Figure], tests: int = 1) -> Importance:
    is_clear = any(below(p, CONCERN_LEVEL, tests) for p in p_values)
    return "concern" if is_clear and not (data.is_incomplete or data.has_few_defaults) else "notice"


def _largest_effect(view: View, place: Groups = ()) -> Message:
    key = max(EFFECTS, key=lambda key: view.value(key, groups=place) or 0)
    return message(f"loss.largest.{key}")


def _economy(view: View) -> Message | None:
    """Return a caveat if the gap is one of defaults that the asset correlation allows."""
    p, effect = view.find("correlated_binomial_p"), view.value("default_effect") or 0
    realised, expected = (view.value(key) or 0 for key in ("realised_loss", "expected_loss"))
    is_of_defaults = realised - effect < (1 + MATERIAL_RATIO) * expected
    if p and p.value is not None and not below(p) and is_of_defaults:
        return message("loss.economy", p=p)
    return None


def tests(view: View) -> list[Figure]:
    """Return the p-values of all the grades, strata and periods, which are one family."""
    places = ((by, group) for by, groups in groups_of(view).items() for group in groups)
    found = (view.figure("loss_t_test_p", by=by, group=group) for by, group in places)
    return [p for p in found if p.value is not None]


def failing(view: View) -> list[Figure]:
    """Return the p-values of the groups whose EL is too low, the clearest first."""
    family = tests(view) if 1 in view.credible_sides else []

    def is_too_low(p: Figure) -> bool:
        ratio = view.figure("loss_ratio", groups=p.groups)
        is_clear = below(p, SIGNIFICANCE_LEVEL, len(family)) and side_of(ratio, 1) > 0
        return is_clear and is_material(ratio)

    return sorted(filter(is_too_low, family), key=lambda p: p.value or 0)


def _groups(view: View, data: LossData) -> Iterator[Finding]:
    """If the whole sample's EL is too low, a group's must be further off still."""
    overall = view.figure("loss_ratio")
    floor = overall.value if overall.value and side_of(overall, 1) > 0 else 1
    ratios = {p: view.figure("loss_ratio", groups=p.groups) for p in failing(view)}
    if not (apart := [p for p, ratio in ratios.items() if side_of(ratio, floor) > 0]):
        return
    places = [_in_group(view, ratios[p]) for p in apart]
    importance = "notice" if _economy(view) else _importance(data, apart, len(tests(view)))
    sentence = message("loss.groups_too_low", places=places)
    largest, *others = dict.fromkeys(_largest_effect(view, p.groups) for p in apart)
    factor = message("loss.largest.varies") if others else largest
    yield view.finding("expected_loss_too_low_in_groups", importance, sentence, factor)


def _in_group(view: View, ratio: Figure) -> Message:
    setup, period = view.results.setup, "undated" if ratio.group == MISSING else "period"
    kind = {setup.grade_column: "grade", setup.date: period}.get(ratio.by, "stratum")
    return message(f"loss.group.{kind}", column=ratio.by, group=ratio.group, ratio=ratio)


def _offset_factors(view: View) -> Iterator[Finding]:
    """Yield a factor that is too low, which the total hides. Calibration judges the PDs."""
    material = MATERIAL_RATIO * (view.value("expected_loss") or 0)
    for key in EFFECTS[1:]:
        if side_of(effect := view.figure(key), 0) > 0 and (effect.value or 0) >= material:
            sentence = message(f"loss.offset.{key}", effect=effect, currency=currency(view))
            yield view.finding(f"{key}_adverse", "notice", sentence)


def _of_the_data(view: View, data: LossData) -> Iterator[Finding]:
    if data.open_workouts:
        worst = view.figure("loss_without_recovery")
        bound = message("loss.without_recovery", loss=worst, currency=currency(view))
        is_higher = (worst.value or 0) > (view.value("realised_loss") or 0)
        sentences = message("loss.open", count=data.open_workouts), bound if is_higher else None
        yield view.finding("loss_provisional", _grave_if(data.is_unsettled), *sentences)
    if data.unestimated:
        sentence = message("loss.unestimated", count=data.unestimated)
        doubt = message("loss.incomplete") if data.is_incomplete else None
        yield view.finding("loss_estimates_missing", _grave_if(data.is_incomplete), sentence, doubt)
    if data.without_default:
        sentence = message("loss.without_default", count=data.without_default)
        yield view.finding("loss_without_default", "notice", sentence)
    if data.is_swamped:
        yield view.finding("extreme_values", "caution", message("loss.swamped"))
    if data.odd_lgds:
        sentence = message("loss.odd_lgds", count=data.odd_lgds)
        yield view.finding("realised_lgd_outlying", "notice", sentence)


def _grave_if(matters: bool) -> Importance:
    return "caution" if matters else "detail"
