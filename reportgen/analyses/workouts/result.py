"""The open and the closed workouts of each year of default."""

from reportgen.results.figures import Frozen


class DefaultYear(Frozen):
    name: str
    closed: float
    open: float
    open_share: float  # under sampling weights, that of the population


class WorkoutsResult(Frozen):
    years: dict[str, list[DefaultYear]]  # by sample. There are none without a column of dates
