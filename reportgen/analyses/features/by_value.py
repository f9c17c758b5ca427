"""A sample with one row for all those that are alike in a feature, as an engine would count it."""

from dataclasses import replace

import numpy as np

from reportgen.data.sample import SampleWithPds
from reportgen.stats.design import Design

ROWS_PER_VALUE = 10  # with fewer, little is saved


def by_value(feature: str, rows: SampleWithPds) -> SampleWithPds:
    """Return a weighted row for each value and outcome, with their mean PD.

    The rows stay as they are unless the feature is held as codes and the cases are independent.
    """
    sample, pds = rows.sample, rows.pds
    cells, design = sample.source.columns[feature], sample.design
    if not (coded := cells.coded) or design.rows < ROWS_PER_VALUE * len(coded.values):
        return rows
    if not design.independent or sample.source.has_bad_numbers(feature):
        return rows
    cell = coded.codes.take(sample.rows).astype(np.intp)
    if cells.missing_codes:  # as numbers they are all NaN, but each has its own bin
        special = sample.coded_missing(feature).codes.astype(np.intp)
        cell = np.where(special < 0, cell, len(coded.values) + special)
    cell *= 4
    cell += sample.outcome if pds is None else sample.outcome + np.int8(2) * np.isnan(pds)
    weights = np.bincount(cell, design.weight).astype(float)
    filled = np.flatnonzero(weights)
    one_of_each = np.empty(len(weights), np.intp)
    one_of_each[cell] = np.arange(design.rows)
    counted = replace(sample.take(one_of_each[filled]), design=Design(len(filled), weights[filled]))
    if pds is not None:
        sums = np.bincount(cell, pds if design.weight is None else design.weight * pds)
        pds = sums[filled] / weights[filled]
    return SampleWithPds(counted, pds)
