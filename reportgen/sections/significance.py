"""When a difference is worth a sentence, and when it is worth an alarm.

These only word and order the findings. A verdict comes from the config's checks alone.
"""

from reportgen.results.figures import Measure
from reportgen.sections.blocks import Finding, Weight
from reportgen.sections.formats import listed, with_interval
from reportgen.sections.view import View

NOTABLE = 0.05
ALARMING = 0.01  # for each family of tests, so that a sound model seldom raises any alarm
MATERIAL_RATIO = 0.1  # of observed over expected, and of the calibration slope, from 1
FEWEST_POSITIVES = 20  # for a Wald test of a group's level
PSI_MOVED, PSI_MOVED_FAR = 0.1, 0.25  # the customary rule of thumb


def below(p: Measure | None, level: float = NOTABLE) -> bool:
    return p is not None and p.value is not None and p.value < level


def side_of(measure: Measure, ideal: float) -> int:
    """1 or -1 where the whole interval lies above or below the ideal, and otherwise 0."""
    if measure.low is None or measure.high is None:
        return 0
    return (measure.low > ideal) - (measure.high < ideal)


def weight_of(p: Measure | None, material: bool = True) -> Weight:
    return Weight.CONCERN if material and below(p, ALARMING) else Weight.NOTICE


def miscalibrated(view: View, by: str, groups: list[str], opening: str) -> Finding | None:
    """Groups whose PDs are clearly off, and not merely as the whole sample's are."""
    overall = view.find("observed_over_expected")
    if overall is None or overall.value is None:
        return None
    ratios = {group: view.figure("observed_over_expected", by=by, group=group) for group in groups}
    tests = {group: view.figure("calibration_intercept_p", by=by, group=group) for group in groups}
    off = [
        group
        for group, ratio in ratios.items()
        if (view.figure("positives", by=by, group=group).value or 0) >= FEWEST_POSITIVES
        and below(tests[group], NOTABLE / len(groups))
        and side_of(ratio, 1) == side_of(ratio, overall.value) != 0
        and abs((ratio.value or 0) - 1) >= MATERIAL_RATIO
    ]
    if not off:
        return None
    off.sort(key=lambda group: -(ratios[group].value or 0))
    too_low = [group for group in off if (ratios[group].value or 0) > 1]
    quoted = listed(
        (f"{with_interval(ratios[g], 'ratio')} for {g}" for g in too_low or off[::-1]), 3
    )
    alarming = any(below(tests[group], ALARMING / len(groups)) for group in too_low)
    return Finding(
        f"{opening}, some PDs are too {'low' if too_low else 'high'}: observed over expected is "
        f"{quoted}, and {view.text('observed_over_expected')} overall.",
        Weight.CONCERN if alarming else Weight.NOTICE,
    )
