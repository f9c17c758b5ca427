"""What the results hold on fairness, beside its figures."""

from reportgen.results.figures import Frozen, Measure


class ProtectedGroups(Frozen):
    """The groups of one protected column in one sample."""

    dataset: str
    column: str
    reference: str | None  # None if it is absent, or too small to stand alone
    sizes: dict[str, float]  # the cases that the first model scores

    @property
    def compared(self) -> list[str]:
        return [name for name in self.sizes if name != self.reference]


class RatioCurve(Frozen):
    """A group's adverse impact ratio across one model's cutoffs, the strictest first."""

    model: str
    column: str
    group: str
    approval_rate: list[float]
    ratio: list[float]
    default_rate: list[float]  # among all of the approved. Empty if there are no outcomes


class AtEqualApproval(Frozen):
    """A model that approves as many cases as the first. Each change is from the first model."""

    model: str
    group: str
    approval_rate: float
    ratio: float
    ratio_change: Measure
    default_rate: float | None
    default_rate_change: Measure | None
    reference: str = ""  # the group that `group` is set against


class Alternatives(Frozen):
    """The models at equal approval rates, for one protected column."""

    column: str
    models: list[AtEqualApproval]
    was_sought: bool  # which needs outcomes, groups of some size, and no training figures
    confirmed: AtEqualApproval | None  # on the half of the sample that did not choose it


class FairnessResult(Frozen):
    groups: list[ProtectedGroups]
    # The rest is of the main sample.
    focus: dict[str, str]  # by column, the group that is most clearly behind the reference
    curves: list[RatioCurve]
    alternatives: list[Alternatives]
