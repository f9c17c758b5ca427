"""What the results hold of an amount's accuracy, beside its figures."""

from typing import Literal

from reportgen.results.figures import Frozen, Measure
from reportgen.results.inputs import OnSample


class Band(Frozen):
    """The two means of one pool, or of one band of estimates."""

    estimated: float
    realised: Measure


class Histogram(Frozen):
    """Shares of the cases. The bins are closed on the left, and the first and last are open."""

    edges: list[float]
    realised: list[float]
    estimated: list[float]


class Fit(OnSample):
    scheme: Literal["pool", "segment", "band"]
    by: str  # of the figures for each pool, segment or band
    has_too_many_pools: bool
    weighted_by: Literal["exposure", "undrawn"] | None
    without_exposure: float  # cases
    # The cases whose LGD or CCF, realised or estimated, is extreme. None if there are only a few.
    far_out: float | None
    far_out_dominate: bool  # whether they make up most of the squared error
    bands: list[Band]
    histogram: Histogram


class AccuracyResult(Frozen):
    fits: list[Fit]  # of the first model
