"""Samples whose latest outcomes look unfinished, where the config gives no window."""

import numpy as np

from reportgen.evaluation.catalogue import probabilities
from reportgen.evaluation.groups import Group
from reportgen.results.figures import IMMATURE_NOTE, Figure
from reportgen.stats.maturity import falls_away
from reportgen.stats.types import Bools

# Unfinished outcomes make every PD look prudent, so these say nothing. Ranking suffers far less.
_OF_THE_SAMPLE = probabilities.LEVEL + probabilities.CORRELATED + probabilities.CALIBRATION
FLATTERED = {
    "positive_rate",
    *(metric.key for metric in _OF_THE_SAMPLE if not metric.key.startswith("expected")),
    *(metric.key for metric in probabilities.GRADE_LEVEL),
}
LEAST_MONTH = 0.05  # of the average month's cases. A stray date is no cohort
PDS_EXPLAIN = 0.85  # the latest period's observed / expected, as a share of that of the others


def looks_immature(whole: Group) -> bool:
    config, sample = whole.config, whole.sample
    dates = config.columns.date
    if config.target.window or config.target.classes or not (dates and sample.has_outcomes):
        return False
    month, design = sample.months(dates.column), sample.design
    dated, positive = month >= 0, sample.outcome == 1
    if not (dated & positive).any():
        return False
    first = month[dated].min()
    cases, defaults = (
        np.bincount(month[dated] - first, weights[dated]) * 1.0
        for weights in (design.weights, design.weights * positive)
    )
    # Weights and repeats add no evidence, so the defaults are scaled to the borrowers behind them.
    defaults *= design.take(positive).kish_size / design.weights[positive].sum()
    months = np.flatnonzero(cases >= LEAST_MONTH * cases[cases > 0].mean())
    if not falls_away(months * 1.0, defaults[months], cases[months]):
        return False
    return not _pds_fall_too(whole, dates.column, month == first + months[-1])


def noting_immaturity(figure: Figure) -> Figure:
    flattered = figure.metric in FLATTERED and figure.value is not None
    return figure.model_copy(update={"note": IMMATURE_NOTE}) if flattered else figure


def _pds_fall_too(whole: Group, by: str, in_last_month: Bools) -> bool:
    """A book that has really become safer has fewer defaults, and lower PDs to match."""
    model = next(iter(whole.scores))
    last = next(name for name, rows in whole.partitions[by].items() if in_last_month[rows].any())
    overall, latest = whole.calibration(model), whole.stratum(by, last).calibration(model)
    if not (overall and latest and len(latest.forecast.pd) and latest.forecast.expected):
        return False
    observed = overall.forecast.observed - latest.forecast.observed
    expected = overall.forecast.expected - latest.forecast.expected
    if expected <= 1e-9 * overall.forecast.expected:  # one period holds the whole sample
        return False
    return latest.forecast.observed / latest.forecast.expected >= PDS_EXPLAIN * observed / expected
