"""When a difference is worth a sentence, and when it is worth an alarm.

These only word and order the findings. A verdict comes from the config's checks alone.
"""

import math

from reportgen.results.figures import Measure

SIGNIFICANCE_LEVEL = 0.05
CONCERN_LEVEL = 0.01  # for each family of tests, so that a sound model seldom raises any concern
MATERIAL_RATIO = 0.1  # of observed over expected, and of the calibration slope, from 1
MATERIAL_SHORTFALL = 0.05  # of a mean LGD, CCF or EAD, as a share of its estimate
MATERIAL_GAP = 0.01  # of AUC, to a challenger or to the other strata
MATERIAL_DROP = 0.02  # of Gini
MATERIAL_RISE = 0.25  # of a roll rate or a vintage's default rate, as a share of the earlier one
PSI_MOVED, PSI_MOVED_FAR = 0.1, 0.25  # the customary rule of thumb


def below(p: Measure | None, level: float = SIGNIFICANCE_LEVEL, tests: int = 1) -> bool:
    """Return whether a p-value is significant, with Bonferroni's correction for `tests`."""
    return p is not None and p.value is not None and p.value < level / tests


def is_material(ratio: Measure) -> bool:
    """Return whether a figure whose ideal is 1 is far enough from it to matter."""
    return ratio.value is not None and abs(ratio.value - 1) >= MATERIAL_RATIO


def side_of(measure: Measure, ideal: float) -> int:
    """1 or -1 where the whole interval lies above or below the ideal, and otherwise 0."""
    if measure.low is None or measure.high is None:
        return 0
    return (measure.low > ideal) - (measure.high < ideal)


def differ(one: Measure, other: Measure) -> bool:
    """Return whether two independent estimates differ at the 5% level.

    They do if their difference exceeds the root of the sum of the squares of the two margins that
    face each other (Newcombe, 1998).
    """
    lower, upper = sorted([one, other], key=lambda each: each.value or 0)
    if lower.value is None or lower.high is None or upper.value is None or upper.low is None:
        return False
    return upper.value - lower.value > math.hypot(lower.high - lower.value, upper.value - upper.low)
