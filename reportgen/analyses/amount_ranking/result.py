"""The table of classes and the loss capture curves of the first model."""

from reportgen.results.figures import Frozen
from reportgen.results.inputs import OnSample

Points = list[tuple[float, float]]


class CaptureCurves(Frozen):
    """The running share of the realised total, against that of the cases or of the exposure."""

    model: Points  # from the highest estimate down
    perfect: Points  # from the highest realised value down


class ClassRow(Frozen):
    """The cases of one pool or segment, or of several that were merged."""

    name: str
    own: list[int]  # the columns that match it
    total: float
    counts: list[float | None]  # by class of the realised value. None where it is withheld


class AmountRanking(OnSample):
    initial_gauc: float | None  # as the config states it
    edges: list[float]  # between the classes of the realised value
    rows: list[ClassRow]
    by_count: CaptureCurves | None
    by_exposure: CaptureCurves | None


class RankingResult(Frozen):
    rankings: list[AmountRanking]
