"""The bins of a score or a feature, with each bin's share of the sample."""

from typing import Literal

from reportgen.results.figures import Frozen, Measure


class Bin(Frozen):
    kind: Literal["range", "level", "missing", "unseen", "code", "stray", "no_bin"]
    low: float | None = None
    high: float | None = None
    holds_low: bool = False
    holds_high: bool = False
    level: str | None = None
    share: float = 0
    baseline_share: float | None = None
    contribution: float | None = None  # to the PSI or CSI
    rate: float | None = None
    woe: float | None = None
    with_small: bool = False  # whether bins too small to show were merged into it


class BinRate(Frozen):
    """A bin's observed rate and the first model's mean PD, both on the rows that have a PD."""

    bin: Bin  # the largest, if several were merged
    rate: Measure
    expected_rate: float | None = None  # if the model gives no PD, the rate is that of all rows


class Binning(Frozen):
    """A model's scores, or a feature, in one sample."""

    dataset: str
    model: str
    feature: str
    bins: list[Bin]
    rounded: bool = False  # whether the edges follow the coarser of the samples' precisions
    rates: list[BinRate] = []  # of a feature, in a sample that has outcomes
