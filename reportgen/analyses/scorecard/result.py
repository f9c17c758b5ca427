"""What the results hold of each scorecard, beside its figures."""

from typing import Literal

from reportgen.results.bins import Bin
from reportgen.results.figures import Frozen
from reportgen.results.inputs import OnSample


class Points(Frozen):
    """One characteristic of a points table."""

    feature: str
    bins: list[Bin]
    points: list[float]


class Card(Frozen):
    model: str
    base: float
    closed: Literal["left", "right"]
    column: str | None  # of the production score
    characteristics: list[Points]


class InNoBin(Frozen):
    """The cases whose value of one feature is in none of its bins."""

    feature: str
    missing: float
    others: float
    labels: list[str]  # the commonest of the others, of those that enough borrowers share


class GapCause(Frozen):
    """A way in which production seems to depart from the table."""

    kind: Literal["rounds_each", "rounds_sum", "closed_side", "offset", "bin", "part_of_bin"]
    characteristic: int  # its place in the table
    bin: int
    gap: float  # the points that production adds. For part of a bin, the commonest there
    rounding: str
    cases: float  # that it touches and that differ


class CardOnSample(OnSample):
    """All cases count here, whether their outcomes are mature or not."""

    size: float
    unscored: float
    shares: list[list[float]]  # of the scored cases, by characteristic and then by bin
    in_no_bin: list[InNoBin]
    gaps: list[tuple[float, float]] = []  # the commonest that enough share, each with its cases
    causes: list[GapCause] = []
    unexplained: float = 0  # the cases that differ even under those causes


class ScorecardResult(Frozen):
    cards: list[Card]
    samples: list[CardOnSample]
