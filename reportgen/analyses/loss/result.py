"""What the results hold of the loss data, beside the figures."""

from reportgen.results.figures import Frozen
from reportgen.results.inputs import OnSample

MIN_DEFAULTS = 30  # realised or expected, for the t-test to be trusted
EFFECTS = ("default_effect", "ead_effect", "lgd_effect")  # in the order of the split


class LossData(OnSample):
    """The gaps and oddities among the cases that a model scores, as numbers of cases."""

    unestimated: float  # they lack an estimated LGD or EAD, and are left out
    is_incomplete: bool  # so many do that the rest may not stand for the sample
    open_workouts: float
    is_unsettled: bool  # the open workouts could move the loss by more than a trifle
    is_swamped: bool = False  # a few absurd losses decide the total
    has_few_defaults: bool
    without_default: float  # they have a realised loss but no default, and count as no loss
    odd_lgds: float  # their realised LGD is far outside 0 to 1, and is kept


class LossResult(Frozen):
    data: list[LossData]
