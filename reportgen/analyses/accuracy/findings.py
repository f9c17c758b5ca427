"""Whether the estimates are too low or too high, overall and by pool, and what may distort that."""

from collections.abc import Iterator
from typing import Any

from reportgen.analyses.accuracy.result import AccuracyResult, Fit
from reportgen.analyses.workouts.findings import are_many_open
from reportgen.document.significance import (
    CONCERN_LEVEL,
    MATERIAL_SHORTFALL,
    SIGNIFICANCE_LEVEL,
    below,
    side_of,
)
from reportgen.document.view import View
from reportgen.evaluation.comparison import MIN_COMPARED
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import Finding, Importance

WEIGHTED = "_weighted"  # ends the key of a figure by exposure
SIDES = {1: "too_low", -1: "too_high"}
FEW_CASES = 50  # below this, intervals cover less often than they claim: docs/lgd-and-ead.md
MANY_WITHOUT_EXPOSURE = 0.05  # of the cases
OTHER_UNIT = 20  # means that differ by this factor may be in different units


def fit_of(view: View) -> Fit:
    return view.own(view.results.of(AccuracyResult).fits)


def weightings(view: View) -> list[str]:
    """Return the suffix of the figures by count and, if there are any, of those by exposure."""
    by_exposure = view.find(f"bias{WEIGHTED}")
    return ["", WEIGHTED] if by_exposure and by_exposure.value is not None else [""]


def weight_name(view: View) -> Message:
    return message(f"accuracy.weight.{fit_of(view).weighted_by or 'exposure'}")


def means(view: View, key: str, weighting: str = "") -> Message:
    """Return a sentence that quotes both means, by count or by exposure."""
    given: dict[str, Any] = {
        name: view.figure(f"mean_{name}{weighting}") for name in ("realised", "estimated")
    }
    given |= {"weight": weight_name(view)} if weighting else {}
    return message(f"accuracy.{key}.{'weighted' if weighting else 'by_count'}", **given)


def side_off(p: Figure, tests: int = 1) -> int:
    """Return 1 if the t-test finds the estimates too low, -1 if too high, and otherwise 0.

    The first is the ECB's one-sided test. The second holds where the whole interval says so.
    """
    if below(p, tests=tests):
        return 1
    return -1 if p.value is not None and 2 * (1 - p.value) < SIGNIFICANCE_LEVEL / tests else 0


def is_material(view: View, weighting: str = "", **where: str) -> bool:
    bias, estimated = (view.value(key + weighting, **where) for key in ("bias", "mean_estimated"))
    return abs(bias or 0) >= MATERIAL_SHORTFALL * abs(estimated or 0)


def _is_beyond_doubt(view: View, tests: int, weighting: str = "", **where: str) -> bool:
    return below(view.figure(f"cautious_t_test_p{weighting}", **where), CONCERN_LEVEL, tests)


def class_sides(view: View) -> dict[str, int]:
    """Return `side_off` for each pool or segment that is large enough, given their number."""
    by = fit_of(view).by
    groups = view.results.groups(view.sample.name, by)
    large = [g for g in groups if (view.value("n", by=by, group=g) or 0) >= MIN_COMPARED]
    tests = [p for g in large if (p := view.figure("t_test_p", by=by, group=g)).value is not None]
    return {p.group: side_off(p, len(tests)) for p in tests}


def find(view: View) -> Iterator[Finding]:
    yield level(view)
    yield from filter(None, (_in_classes(view, side) for side in SIDES))
    yield from _distortions(view, fit_of(view))


def level(view: View) -> Finding:
    """Return the conclusion on the whole sample. Estimates that are too high are no concern."""
    tests = {weighting: view.figure(f"t_test_p{weighting}") for weighting in weightings(view)}
    for side, name in SIDES.items():
        if not (off := [weighting for weighting, p in tests.items() if side_off(p) == side]):
            continue
        material = [weighting for weighting in off if is_material(view, weighting)]
        grave = [each for each in material if _is_beyond_doubt(view, len(tests), each)]
        quoted = (grave or material or off)[0]
        size = message("accuracy.size_of_gap", bias=view.figure(f"bias{quoted}"), p=tests[quoted])
        more = size if side > 0 else open_doubt(view)
        small = None if material else message("accuracy.small_gap", share=MATERIAL_SHORTFALL)
        sentences = means(view, name, quoted), more, small
        return view.finding(f"estimate_{name}", "concern" if grave else "notice", *sentences)
    if (p := tests[""]).value is None:
        sentence = message("accuracy.not_tested", reason=p.reason)
        return view.finding("estimate_not_tested", "detail", sentence)
    sentence = message("accuracy.not_too_low", p=p)
    return view.finding("estimate_not_too_low", "detail", sentence, open_doubt(view))


def open_doubt(view: View) -> Message | None:
    """Return the caveat on a favourable result, if many of the workouts are still open."""
    return message("accuracy.closed_only") if are_many_open(view) else None


def _in_classes(view: View, side: int) -> Finding | None:
    """Return the finding on the pools or segments that are materially off on this side.

    If the whole sample is materially too low, a pool must be further off still. If it is too high,
    the table says enough.
    """
    by, sides = fit_of(view).by, class_sides(view)
    off = [g for g in sides if sides[g] == side and is_material(view, by=by, group=g)]
    if side_off(view.figure("t_test_p")) == side and is_material(view):
        key = "bias" if view.value("observed_over_expected") is None else "observed_over_expected"
        overall = view.value(key) or 0
        off = [g for g in off if side_of(view.figure(key, by=by, group=g), overall) == side == 1]
    if not off:
        return None
    off.sort(key=lambda g: side * (view.value("t_test_p", by=by, group=g) or 0))
    scheme = fit_of(view).scheme
    places = {g: message(f"accuracy.place.{scheme}", group=g) for g in off}
    quoted = [_class_means(view, place, by=by, group=g) for g, place in places.items()]
    code = f"estimate_{SIDES[side]}_in_pools"
    sentence = message(f"accuracy.class_{SIDES[side]}", places=quoted)
    if not any(_is_beyond_doubt(view, len(sides), by=by, group=group) for group in off):
        return view.finding(code, "notice", sentence)
    kind = "pools" if scheme == "pool" else "range"
    remedy = message(f"accuracy.raise.{kind}", places=list(places.values()))
    return view.finding(code, "concern", sentence).mended_by(remedy)


def _class_means(view: View, place: Message, **where: str) -> Message:
    realised, estimated = (view.figure(f"mean_{key}", **where) for key in ("realised", "estimated"))
    return message("accuracy.place_with_means", place=place, realised=realised, estimated=estimated)


def _distortions(view: View, fit: Fit) -> Iterator[Finding]:
    importance: Importance
    size = (view.find("borrowers") or view.figure("n")).value or 0
    if size < FEW_CASES:
        unit = "borrowers" if view.find("borrowers") else "cases"
        sentence = message(f"accuracy.few.{unit}", size=size)
        yield view.finding("few_cases", "caution", sentence, message("accuracy.few.caveat"))
    ratio = view.figure("observed_over_expected")
    if ratio.value and ratio.value > 0 and not 1 / OTHER_UNIT < ratio.value < OTHER_UNIT:
        sentence = message("accuracy.other_unit", factor=OTHER_UNIT)
        yield view.finding("estimate_unit_differs", "caution", sentence)
    if fit.far_out != 0:
        code = "accuracy.far_out" if fit.far_out else "accuracy.few_far_out"
        sentence = message(code, count=fit.far_out)
        effect = message("accuracy.far_out_dominate") if fit.far_out_dominate else None
        importance = "caution" if fit.far_out_dominate else "notice"
        yield view.finding("extreme_values", importance, sentence, effect)
    elif view.figure("bias").cannot_pass == message("reason.swamped.no_pass"):
        yield view.finding("extreme_values", "caution", message("accuracy.swamped"))
    if lacking := fit.without_exposure:
        is_many = lacking >= MANY_WITHOUT_EXPOSURE * (view.value("n") or 0)
        sentence = message("accuracy.without_exposure", size=lacking)
        yield view.finding("exposure_missing", "notice" if is_many else "detail", sentence)
