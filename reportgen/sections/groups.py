"""What is said alike of strata and of periods."""

from reportgen.sections.blocks import Finding, Weight
from reportgen.sections.formats import listed, with_interval
from reportgen.sections.significance import (
    ALARMING,
    MATERIAL_GAP,
    MATERIAL_RATIO,
    NOTABLE,
    below,
    side_of,
    weight_of,
)
from reportgen.sections.view import View

FEWEST_POSITIVES = 20  # for a Wald test of a group's level


def dated(periods: list[str]) -> list[str]:
    """Without the group of the rows that have no date."""
    return [period for period in periods if period[0].isdigit()]


def weight_of_gaps(view: View, by: str, groups: list[str]) -> Weight:
    """Among millions of rows, a gap of no consequence is also beyond chance."""
    return max(
        weight_of(
            view.figure("auc_gap_p", by=by, group=group),
            abs(view.figure("auc_gap", by=by, group=group).value or 0) >= MATERIAL_GAP,
        )
        for group in groups
    )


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
