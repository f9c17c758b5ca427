"""Count the monitored features in the engine, for CSI, WoE and information value.

There are two queries. Each unpivots the features to (feature, value) rows, so that one scan counts
them all. `around_quantiles` condenses the baseline to the values from which bin edges can be
chosen, and `in_bins` counts a sample between those edges.

Each result is returned as a small weighted `Sample`. The code that bins a file's rows then runs on
it unchanged, and gives the same bins.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import ibis
import numpy as np

from reportgen.config.fields import label_key
from reportgen.data.arrow import to_mask, to_numpy
from reportgen.data.sample import SampleWithPds
from reportgen.data.source import LARGEST
from reportgen.data.warehouse.expressions import SqlColumn, bucket, double, exact_text
from reportgen.data.warehouse.frequency_table import MAX_CELLS
from reportgen.data.warehouse.grouping import cuts_at
from reportgen.data.warehouse.remote_table import TooManyRows
from reportgen.data.warehouse.sample_query import (
    CLASSES,
    SampleQuery,
    float_sums,
    sums_by_class,
    unpivot,
)
from reportgen.errors import InputError, quoted
from reportgen.results.figures import message
from reportgen.stats.types import Floats

# By feature, its counts or the reason that it has none.
Counted = dict[str, SampleWithPds | InputError]


def around_quantiles(query: SampleQuery, features: Sequence[str], bins: int) -> Counted:
    """Count each numeric feature, keeping exactly every value that could become a bin edge.

    Those are the lowest few values, and the values at which the cumulative weight passes a multiple
    of half a bin. Each run of values between them is merged into one row, which is too light to be
    taken for a common value. A run also ends at each hundredth of the positives, so that a feature
    that leaks the outcome shows it however rare the positives are.

    Features that turn out to hold labels are left out of the result.
    """
    columns, sample = query.columns, query.sample
    names = [
        name
        for name in features
        if label_key(name) not in sample.categorical
        and (columns[name].is_number or columns[name].is_text)
    ]
    if not names:
        return {}
    rows = _feature_rows(query, [(columns[name].word, columns[name].number) for name in names])
    counts = query.counts(rows)
    weight = (rows.negatives + rows.positives).sum()
    tally = rows.group_by("feature", "word", "value").aggregate(
        **counts, weight=weight, events=rows.positives.sum()
    )
    per_feature = [tally.feature, tally.value.isnull()]
    running = ibis.window(group_by=per_feature, order_by=tally.value, rows=(None, 0))
    tally = tally.mutate(
        reached=tally.weight.sum().over(running),
        total=tally.weight.sum().over(group_by=per_feature),
        events_reached=tally.events.sum().over(running),
        all_events=tally.events.sum().over(group_by=per_feature),
        place=ibis.row_number().over(group_by=per_feature, order_by=tally.value),
    )
    # A quantile's rank is rounded to a whole case, so allow one case on either side.
    margin = tally.total * double(1e-9) + (0 if sample.design.sampled else 1)
    before, after = (
        (end * 2 * bins / tally.total).floor()
        for end in (tally.reached - tally.weight - margin, tally.reached + margin)
    )
    kept_exactly = (before != after) | (tally.place <= bins) | (tally.value.abs() > double(LARGEST))
    hundredth = (tally.events_reached * double(99.9999) / tally.all_events.nullif(0)).ceil()
    runs = tally.group_by(
        "feature",
        "word",
        run=ibis.cases((tally.value.notnull(), after)),
        alone=ibis.cases((kept_exactly, tally.value)),
        hundredth=ibis.cases((tally.value.notnull(), hundredth)),
    )
    sums = {name: tally[name].sum() for name in counts}
    merged = runs.aggregate(value=tally.value.min(), **sums).drop("run", "alone", "hundredth")
    found = _run_as_samples(query, names, merged, float_sums(sums), numeric=names)
    return {
        name: each
        for name, each in found.items()
        if isinstance(each, InputError)
        or (
            each.sample.is_numeric(name)
            and (columns[name].is_number or each.sample.source.columns[name].distinct)
        )
    }


def in_bins(query: SampleQuery, edges: Mapping[str, Floats | None], pd: Any = None) -> Counted:
    """Count each feature in the bins with these upper edges, or by label if they are None.

    Given the expression of a PD, sum that too, and count apart the rows that have none.
    """
    if not edges:
        return {}
    features = [_binning(query.columns[name], ends) for name, ends in edges.items()]
    rows = _feature_rows(query, features, **({} if pd is None else {"pd": pd}))
    keys, counts = {name: rows[name] for name in ("feature", "word", "bin")}, query.counts(rows)
    if pd is not None:
        keys["has_pd"] = rows.pd.notnull()
        counts |= {f"{name}_pd": (rows[name] * rows.pd).sum() for name in CLASSES}
    grouped = rows.group_by(**keys).aggregate(value=rows.value.min(), **counts)
    numeric = [name for name, ends in edges.items() if ends is not None]
    behind = rows.mutate(**keys), list(keys)
    return _run_as_samples(query, list(edges), grouped, float_sums(counts), numeric, behind)


def _binning(values: SqlColumn, ends: Floats | None) -> tuple[Any, Any, Any]:
    """Build a feature's three expressions: its text, its number and its bin."""
    if ends is not None and (values.is_number or values.is_text):
        cuts = sorted(cuts_at(ends=ends.tolist()))
        return values.word, values.number, bucket(values.number, cuts).cast("float64")
    if values.label.type().is_floating():
        return values.word, values.label, values.label
    return exact_text(values.label), ibis.null("float64"), ibis.null("float64")


def _feature_rows(query: SampleQuery, features: Sequence[Sequence[Any]], **others: Any) -> Any:
    """Build a query with a row for each row of the sample and each feature."""
    kinds = ("word", "value", "bin")[: len(features[0])]
    named = {
        f"{kind}{index}": each
        for index, feature in enumerate(features)
        for kind, each in zip(kinds, feature, strict=True)
    }
    choices = {kind: [f"{kind}{index}" for index in range(len(features))] for kind in kinds}
    return unpivot(query.rows(**named, **others), "feature", **choices)


def _run_as_samples(
    query: SampleQuery,
    names: list[str],
    counts: Any,
    sums: list[str],
    numeric: list[str],
    behind: tuple[Any, list[str]] | tuple[()] = (),
) -> Counted:
    """Run the query, and split its result into one weighted sample for each feature.

    Without the rows and the keys `behind` it, the samples know nothing of borrowers.
    """
    columns, remote, sample = query.columns, query.remote, query.sample
    try:
        counted = remote.count(counts, MAX_CELLS, sums)
    except TooManyRows:
        labels = quoted(name for name in names if columns[name].is_text or name not in numeric)
        failure = f"the features {labels} of {remote.name} have over {MAX_CELLS:,} labels."
        cause = message("reason.too_many_labels_together", most=f"{MAX_CELLS:,}")
        problem = InputError(f"{failure} Remove any that is an ID.", remote.key, cause)
        return dict.fromkeys(names, problem)
    samples: Counted = {}
    row, outcomes, designs = query.by_class(counted, *behind)
    feature = to_numpy(counted["feature"], np.int32)
    for index, name in enumerate(names):
        first, last = np.searchsorted(feature, [index, index + 1]).tolist()
        own, cells = counted[first:last], slice(*np.searchsorted(row, [first, last]))
        has_values = own["value"].null_count < len(own)
        read = columns.merge_as_text(name, own["word"], own["value"]) if has_values else own["word"]
        source = columns.source({name: read}, sums_by_class(own, "rows").sum(axis=1).astype(int))
        rows, outcome, design = row[cells] - first, outcomes[cells], designs.take(cells)
        remote.require_consistent(design.size == sample.design.size)
        pds = None
        if "has_pd" in own.column_names:
            mean = sums_by_class(own, "pd")[rows, outcome] / design.weights
            pds = np.where(to_mask(own["has_pd"])[rows], mean, np.nan)
        feature_sample = replace(sample, source=source, rows=rows, outcome=outcome, design=design)
        if name not in numeric:
            feature_sample = replace(feature_sample, categorical=frozenset([label_key(name)]))
        try:
            if feature_sample.is_numeric(name):
                columns.require_plain(source, name, read)
            samples[name] = SampleWithPds(feature_sample, pds)
        except InputError as problem:
            samples[name] = problem
    return samples
