"""Counts monitored features in an engine: first to find the baseline's bins, then in those bins."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import numpy as np

from reportgen.backends import FeatureSamples
from reportgen.backends.sql import risk_expression
from reportgen.config.models import Grade, Probability
from reportgen.config.schema import Config
from reportgen.data.sample import Sample, SampleWithPds
from reportgen.data.warehouse.expressions import double, expit
from reportgen.data.warehouse.features import Counted, around_quantiles, in_bins
from reportgen.data.warehouse.sample_query import SampleQuery
from reportgen.errors import InputError
from reportgen.evaluation.bins import known_values, stated_edges
from reportgen.models.scores import Scores
from reportgen.stats.stability import Edges, edges_of
from reportgen.stats.types import Floats


def count_features(
    names: Sequence[str],
    samples: Sequence[SampleWithPds],
    scores: Mapping[Sample, Scores],
    config: Config,
) -> dict[str, FeatureSamples]:
    """Return, for each feature, a function that gives its counts in each of these samples.

    The first sample is the baseline. A sample whose rows are in memory is returned as it is.
    """
    baseline = samples[0].sample
    numeric: Counted = {}
    if baseline.source.is_aggregated:
        query = SampleQuery(baseline, config)
        numeric = dict(
            query.once("quantiles", lambda: around_quantiles(query, names, config.drift_bins))
        )
    else:
        numeric = {name: samples[0] for name in names if baseline.is_numeric(name)}
    edges: dict[str, Floats | None] = dict.fromkeys(names)
    for name, found in numeric.items():
        try:
            values = known_values(name, _or_raise(found).sample)
            edges[name] = (stated_edges(name, config) or edges_of(values, config.drift_bins)).exact
        except InputError as problem:
            numeric[name] = problem
            del edges[name]

    def count(rows: SampleWithPds, wanted: Mapping[str, Floats | None]) -> Counted:
        if not rows.sample.source.is_aggregated:
            return dict.fromkeys(wanted, rows)
        query = SampleQuery(rows.sample, config)
        pd = None if rows.pds is None else _pd_expression(query, scores[rows.sample], rows.pds)
        asked = ((name, None if ends is None else tuple(ends)) for name, ends in wanted.items())
        return query.once(("bins", *asked), lambda: in_bins(query, wanted, pd))

    categorical = count(samples[0], {name: None for name in names if name not in numeric})
    later = [count(each, edges) for each in samples[1:]]
    binned = numeric
    # The counts around the quantiles have no PDs or borrowers, and cannot be cut at other edges.
    if samples[0].pds is not None or config.columns.bins or baseline.design.is_clustered:
        binned = count(samples[0], {n: ends for n, ends in edges.items() if ends is not None})

    def counts_of(name: str, cut_at: Edges | None) -> list[SampleWithPds]:
        if cut_at is None:
            found = [categorical | numeric, *later]
        elif np.array_equal(cut_at.exact, np.asarray(edges[name])):
            found = [binned, *later]
        else:
            found = [count(each, {name: cut_at.exact}) for each in samples]
        return [_or_raise(each[name]) for each in found]

    return {name: partial(counts_of, name) for name in names}


def _pd_expression(query: SampleQuery, cell_scores: Scores, cell_pds: Floats) -> Any:
    """Build the first model's PD in SQL, as `ScoreScale.pd` gives it."""
    model = next(iter(query.config.models.values()))
    if isinstance(model, Grade):
        if not model.pd:
            return query.case_by_cell(model.column, cell_pds)
        scored = query.sample.rows[cell_scores.scored]
        is_graded = query.frequencies.in_cells(scored, [model.column])
        pd = query.columns[model.pd].rounded_number(model.rounded_to)
        return is_graded.ifelse(pd / double(100 if model.in_percent else 1), None)
    risk = risk_expression(model, query, cell_scores)
    if line := cell_scores.scale.to_log_odds:
        return expit(double(line[0]) + double(line[1]) * risk)
    return (
        risk / double(100) if isinstance(model, Probability) and model.unit == "percent" else risk
    )


def _or_raise(counted: SampleWithPds | InputError) -> SampleWithPds:
    if isinstance(counted, InputError):
        raise counted
    return counted
