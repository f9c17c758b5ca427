"""What the results hold of the causes of change, beside their figures."""

from typing import Literal

from reportgen.results.figures import Frozen, Measure
from reportgen.results.inputs import OnSample

Unit = Literal["log_odds", "points", "grades"]
Method = Literal["coefficients", "regression"]


class Effects(Frozen):
    """A change since the baseline, in two parts. Each is above 0 if it raised the figure."""

    mix: Measure
    performance: Measure


class Change(OnSample):
    """A sample's Gini and default rate against the baseline's."""

    cells_are: Literal["grades", "bands"]
    cell_count: int
    unmatched_share: float  # the most that either sample has in cells which the other leaves empty
    gini_effects: Effects
    rate_effects: Effects


class ScoreShift(OnSample):
    """The change in the first model's mean score since the baseline."""

    unit: Unit
    shift: Measure
    method: Method | None  # of the split among the features. None if the rows are in an engine
    # Each feature's effect over the shift, the largest first. Empty if the shift may be chance.
    feature_shares: dict[str, float]


class CausesResult(Frozen):
    changes: list[Change]
    shifts: list[ScoreShift]
