"""The strategy table, and each cutoff's precision in a population with another positive rate."""

from reportgen.results.figures import Frozen, Measure
from reportgen.results.inputs import OnSample


class PrecisionAtPrevalence(Frozen):
    """The precision that each cutoff would have at one prevalence."""

    prevalence: float
    precision: list[Measure]


class PrecisionTable(OnSample):
    prevalences: list[PrecisionAtPrevalence]


class StrategyRow(Frozen):
    threshold: float | None  # None approves everyone
    figures: dict[str, Measure]  # by metric


class Strategy(OnSample):
    rows: list[StrategyRow]  # the strictest cutoff first
    sweep: dict[str, list[float | None]]  # by metric, at each stop of the slider


class CutoffsResult(Frozen):
    precision_tables: list[PrecisionTable]
    strategy: Strategy | None = None  # of the first model on the main sample, if it has a cutoff
