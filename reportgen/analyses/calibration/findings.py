"""Whether the PDs are too low or too high: overall, in their spread, or in some PD bands."""

from collections.abc import Iterator

from reportgen.analyses.calibration.result import CalibrationResult, ReliabilityTable
from reportgen.document.significance import (
    CONCERN_LEVEL,
    SIGNIFICANCE_LEVEL,
    below,
    is_material,
    side_of,
)
from reportgen.document.view import View
from reportgen.results.figures import Message, message
from reportgen.results.findings import Finding, Importance

MIN_EXPECTED = 5  # in a band, for the chi-square approximation to hold
UNIT_RATIO = 30  # no model is off by this factor, but a PD in the wrong unit is off by 100


def find(view: View) -> Iterator[Finding]:
    if not view.model.has_pd:
        return
    if immaturity := view.sample.immaturity:
        sign = message(f"calibration.immature.{immaturity}")
        yield view.finding("pd_not_assessed", "caution", sign, message("calibration.set_window"))
    yield from _wrong_units(view)
    # More time can only add defaults, so PDs that are already too low are reported in any case.
    if not immaturity or side_of(view.figure("observed_over_expected"), 1) in view.credible_sides:
        yield level(view)
    if not immaturity:
        yield from (each for each in slope_and_bands(view) if each.importance != "detail")


def reliability(view: View) -> ReliabilityTable:
    return view.own(view.results.of(CalibrationResult).reliability_tables)


def _wrong_units(view: View) -> Iterator[Finding]:
    for model in view.results.models:
        ratio = view.find("observed_over_expected", model=model.name)
        if model.fits or ratio is None or ratio.value is None:
            continue
        too_small = ratio.value >= UNIT_RATIO and (ratio.low or 0) >= UNIT_RATIO / 2
        if too_small or (ratio.value <= 1 / UNIT_RATIO and (ratio.high or 1) <= 3 / UNIT_RATIO):
            code = "pd_unit_too_small" if too_small else "pd_unit_too_large"
            sentence = message(f"calibration.unit.{code}", name=model.name, ratio=ratio)
            yield view.finding(code, "caution", sentence)


def _is_own_fit(view: View) -> bool:
    """Return whether the level and slope are right by construction, as a logistic fit's are."""
    return view.is_training_sample and view.model.type == "logistic"


def level(view: View) -> Finding:
    """Return the finding on whether the PDs are right on average."""
    ratio, facts = view.figure("observed_over_expected"), _observed_and_predicted(view)

    def found(code: str, importance: Importance, more: Message | None = None) -> Finding:
        return view.finding(code, importance, facts, message(f"calibration.level.{code}"), more)

    if _is_own_fit(view):
        return found("pd_level_own_fit", "detail")
    if ratio.value is None:
        any_positives = view.figure("positives").value
        return view.finding("pd_level_undefined", "concern" if any_positives else "detail", facts)
    # With too few borrowers for an interval, the tests decide.
    if not side_of(ratio, 1) and (ratio.low is not None or view.level_p() >= SIGNIFICANCE_LEVEL):
        detectable = None if ratio.low is None else power(view)
        return found("pd_within_chance" if detectable else "pd_level_unknown", "result", detectable)
    side = "low" if ratio.value > 1 else "high"
    if not is_material(ratio):
        return found(f"pd_slightly_{side}", "result")
    correlated = view.find("correlated_binomial_p")
    p = correlated.value if correlated else None
    if p is not None and SIGNIFICANCE_LEVEL < p < 1 - SIGNIFICANCE_LEVEL:
        economy = message("calibration.economy", count=view.sample.years, p=correlated)
        return found(f"pd_too_{side}", "notice", economy)
    return found(f"pd_too_{side}", "concern" if view.level_p() < CONCERN_LEVEL else "notice")


def _observed_and_predicted(view: View) -> Message:
    ratio, rate = view.figure("observed_over_expected"), view.figure("positive_rate")
    if ratio.value is None:
        return message("calibration.no_ratio", observed=rate, reason=ratio.reason)
    if view.weighted:
        mean_pd = view.figure("expected_rate")
        return message("calibration.rates", observed=rate, predicted=mean_pd, ratio=ratio)
    observed, predicted = view.figure("positives"), view.figure("expected")
    counts = {"count": observed.value, "observed": observed, "predicted": predicted}
    return message("calibration.counts", **counts, ratio=ratio)


def power(view: View) -> Message | None:
    """Return the sentence on how far too low the PDs must be for this sample to show it."""
    figure = view.figure("detectable_shortfall")
    if figure.value is None or _is_own_fit(view):
        return None
    rounded = round(figure.value, 2) if 0.02 < figure.value <= 0.99 else figure.value
    return message("calibration.power", shortfall=rounded, unrounded=figure)


def slope_and_bands(view: View) -> Iterator[Finding]:
    """Yield the findings on the spread of the PDs, and on bands whose errors cancel overall."""
    if slope := _slope(view):
        yield slope
    p = view.figure("hosmer_lemeshow_p")
    bands = [band for band in reliability(view).bands if band.expected >= MIN_EXPECTED]
    if below(p) and (off := [band for band in bands if side_of(band.ratio, 1)]):
        sure = [band for band in off if band.expected * _effective_share(view) >= MIN_EXPECTED]
        worst = max(sure or off, key=lambda band: abs(band.positives / band.expected - 1))
        importance: Importance = "notice"
        if view.model.grades or any(f and f.importance == "concern" for f in (level(view), slope)):
            importance = "detail"  # another finding already reports the fault
        elif sure and is_material(worst.ratio) and below(p, CONCERN_LEVEL):
            importance = "concern"
        sentence = message("calibration.bands_off", pd=worst.expected_rate, observed=worst.rate)
        yield view.finding("pd_bands_off", importance, sentence)


def _effective_share(view: View) -> float:
    """Return what a case is worth where borrowers repeat, as one default then fills many rows."""
    effective, cases = view.find("effective_n"), view.figure("n").value
    if not (view.sample.borrowers and effective and effective.value and cases):
        return 1
    return min(effective.value / cases, 1)


def _slope(view: View) -> Finding | None:
    slope, p = view.figure("calibration_slope"), view.figure("calibration_slope_p")
    if slope.value is None or slope.low is None or _is_own_fit(view):
        return None
    importance: Importance = "detail"
    if not (side := side_of(slope, 1)):
        reading = "within_chance"
    elif not is_material(slope):
        reading = "near_one"
    else:
        reading = "too_high" if side > 0 else "too_low" if slope.value > 0 else "not_positive"
        importance = "concern" if below(p, CONCERN_LEVEL) else "notice"
    sentence = message(f"calibration.slope.{reading}", slope=slope, p=p.value)
    return view.finding(f"calibration_slope_{reading}", importance, sentence)


def result_of_test(view: View, test: str) -> str:
    """Return the code of what one test shows, given the key of its p-value without `_p`."""
    p, ratio = view.figure(f"{test}_p"), view.figure("observed_over_expected")
    if p.value is None:
        return "not_tested"
    if test in ("hosmer_lemeshow", "spiegelhalter"):
        return f"{test}_rejects" if below(p) else f"{test}_passes"
    if test == "calibration_slope":
        slope = view.figure(test)
        if slope.value is None or not below(p):
            return "slope_passes"
        side = "high" if slope.value > 1 else "low" if slope.value > 0 else "not_positive"
        return f"slope_{side}" if is_material(slope) else f"slope_slightly_{side}"
    if test == "calibration_intercept":
        if (intercept := view.figure(test).value) is None or not below(p):
            return "intercept_passes"
        return "too_low" if intercept > 0 else "too_high"
    # The rest are one-sided tests of the level.
    result = "not_too_low"
    if below(p) and view.figure("positives").value:
        result = "too_low"
    elif p.value > 1 - SIGNIFICANCE_LEVEL and side_of(ratio, 1) < 0:
        result = "too_high"
    return f"correlated_{result}" if test == "correlated_binomial" else result
