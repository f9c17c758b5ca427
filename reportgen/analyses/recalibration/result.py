"""The recalibrations that were tried, and the one that is proposed."""

from itertools import pairwise
from typing import Literal

from reportgen.results.figures import Frozen, Measure, Message
from reportgen.results.inputs import OnSample

Method = Literal["shift", "grades", "platt", "isotonic"]


class Trial(Frozen):
    """How one method did on cases that it was not fitted to."""

    method: Method
    log_loss_saved: Measure  # as a share of that of the present PDs
    holds: bool
    observed_over_expected: tuple[float, float]  # with the present PDs, and with the new


class Change(Frozen):
    """The expected positives of a grade, a band or a sample, now and as proposed."""

    name: str
    size: float
    before: float
    after: float
    observed: float | None = None
    is_moved: bool = True

    @property
    def pds(self) -> tuple[float, float]:
        return self.before / self.size, self.after / self.size


class Echoes(Frozen):
    """What would show no fault once the failing grades had their new PDs."""

    slope: bool
    strata: list[tuple[str, str]]  # each a column and a level


class Proposal(Frozen):
    method: Method
    intercept: float | None  # of the new log-odds, where all groups share one
    slope: float
    groups: list[Change]  # the grades, or else the bands, safest first
    whole: Change
    current: Change | None  # the latest cases that have no outcomes yet, named by their sample
    echoes: Echoes | None = None  # if the proposal moves some grades alone
    still_off: list[str]  # the groups whose PDs would still fail
    raises_zeros_to: float | None  # the floor, if some PDs are 0

    @property
    def out_of_order(self) -> tuple[str, str] | None:
        """The first two groups whose PDs rise now, and would no longer."""
        for safer, riskier in pairwise(each for each in self.groups if each.size):
            (before, after), (next_before, next_after) = safer.pds, riskier.pds
            if before < next_before and after > next_after * (1 - 1e-9):
                return safer.name, riskier.name
        return None


class RecalibrationResult(OnSample):
    """Of the first model on the main sample. It is empty unless calibration fails there."""

    obstacle: Message | None = None  # why nothing was tried
    held_out: Message | None = None  # the sentence on which cases fitted and which tested
    is_over_time: bool = False
    trials: list[Trial] = []
    proposal: Proposal | None = None
