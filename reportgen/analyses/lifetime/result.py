"""What the back-test of a lifetime PD holds beyond its figures."""

from reportgen.results.figures import Frozen
from reportgen.results.inputs import OnSample


class Backtest(OnSample):
    horizons: list[str]  # the labels of the figures, the shortest first
    allows_for_repayment: bool
    grades_by: str | None  # the `by` of the figures by grade
    vintages_by: str | None
    defaulters: dict[str, float]  # by each horizon that is not withheld
    endings: dict[str, float]  # the cases that defaulted, were repaid and are open, if it is safe
    unlike_pds: dict[str, float]  # the mean PD of the loans followed so far, where it differs
    untimed_share: float  # of the dataset's defaults, those left out for having no time
    others_untimed_share: float = 0  # the same of its repaid and open loans
    is_unit_in_doubt: bool  # whether the times are on another scale than the horizons


class ObservedCurve(OnSample):
    times: list[float]
    rates: list[float]


class LifetimeResult(Frozen):
    backtests: list[Backtest]
    curves: list[ObservedCurve]
