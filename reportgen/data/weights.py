"""Work out how many cases each row stands for: its weight, its group's total or its row count."""

from dataclasses import replace

import numpy as np

from reportgen.config.schema import Config
from reportgen.data.source import Source
from reportgen.stats.design import Design
from reportgen.stats.types import Floats, Ints


def weights_of_rows(config: Config, source: Source, rows: Ints) -> Floats | None:
    """Return each row's weight, with NaN where it is missing, or None if every row is one case."""
    if config.target.total:
        return counts_in(source, config.target.total, rows)
    if weighting := config.columns.weight:
        return counts_in(source, weighting.column, rows, whole=weighting.kind == "frequency")
    if source.repeats is None:
        return None
    repeats = source.repeats[rows]
    return repeats.astype(float) if source.is_aggregated or (repeats > 1).any() else None


def design_of(config: Config, source: Source, rows: Ints, weight: Floats | None) -> Design:
    """Return the design of these rows with these weights, clustered if an ID repeats."""
    weighting, ids = config.columns.weight, config.columns.id
    design = Design(len(rows), weight, weighting is not None and weighting.kind == "sampling")
    if design.sampled and weighting and weighting.column in source.sums:
        assert source.repeats is not None
        squares = source.sums[weighting.column].squares[rows]
        design = replace(design, repeats=source.repeats[rows] * 1.0, squares=squares)
    return source.clustered(design, rows, ids) if ids else design


def counts_in(source: Source, column: str, rows: Ints, whole: bool = True) -> Floats:
    """Read and check a column of weights or counts. A frequency table gives each cell's sum."""
    weights = source.numbers(column, rows)
    if (negative := weights < 0).any():
        source.refuse(column, rows[negative], "is negative", "A weight or a count is 0 or more.")
    if whole and (fractional := weights % 1 > 0).any():
        remedy = "A count of cases is whole. For weights of 1 / keep rate, say `kind: sampling`."
        source.refuse(column, rows[fractional], "is not a whole number", remedy)
    if column not in source.sums:
        return weights
    return np.where(np.isnan(weights), np.nan, source.sums[column].values[rows])


def exposures_in(source: Source, column: str, rows: Ints) -> Floats:
    """Return a column of exposures, with NaN where one is missing. Refuse a negative one."""
    exposure = source.numbers(column, rows)
    if (negative := exposure < 0).any():
        remedy = "An exposure is 0 or more. Set credit balances to 0 in the export."
        source.refuse(column, rows[negative], "is negative", remedy)
    return exposure
