"""Count the negatives and positives at each score, for every model and segment, in one scan.

The ROC curve, calibration and every other metric of one model can be computed from these counts. In
outline:

    SELECT model, segment, score, scored, SUM(negatives), SUM(positives)
    FROM <the sample's rows, repeated for each model and each partitioning column>
    GROUP BY model, segment, score, scored

`scored` says which models score the row, so that two can be compared on the rows that they share.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa

from reportgen.data.arrow import to_mask, to_numpy
from reportgen.data.warehouse.remote_table import TooManyRows
from reportgen.data.warehouse.sample_query import (
    CLASSES,
    SampleQuery,
    float_sums,
    sums_by_class,
    unpivot,
)
from reportgen.data.warehouse.segments import WHOLE, Segments
from reportgen.stats.design import Design
from reportgen.stats.types import Bools, Floats, Ints

MAX_COUNTS = 20_000_000
EARLY_REFUSAL = 4  # times that limit. Below it, the full query refuses nearly as soon


@dataclass(frozen=True, eq=False)
class ScoreCounts:
    """Counts of scores, with one row for each score and class."""

    score: Floats  # NaN for the rows that have no score
    outcome: Ints
    design: Design
    scored: Ints  # a bit mask of the models that give these rows a score
    exposure: Floats | None  # the mean exposure, or NaN for the rows that have none

    def take(self, rows: Bools | slice) -> "ScoreCounts":
        exposure = None if self.exposure is None else self.exposure[rows]
        score, outcome, scored = self.score[rows], self.outcome[rows], self.scored[rows]
        return ScoreCounts(score, outcome, self.design.take(rows), scored, exposure)


@dataclass(frozen=True, eq=False)
class Tallies:
    """The counts of all models and segments of one sample."""

    counts: ScoreCounts  # sorted by model and segment, so that each pair is one slice
    model: Ints
    segment: Ints
    whole: tuple[int, int]  # the first and last of the segments that add up to the whole sample

    def of(self, model: int, segment: int) -> ScoreCounts:
        first, last = self.whole if segment == WHOLE else (segment, segment)
        start, stop = np.searchsorted(self.model, np.array([model, model + 1], self.model.dtype))
        ends = np.searchsorted(
            self.segment[start:stop], np.array([first, last + 1], self.segment.dtype)
        )
        return self.counts.take(slice(*start + ends))


def count_scores(segments: Segments, scores: Sequence[Any]) -> Tallies:
    """Run the query for these scores. Raise TooManyRows if it would return over MAX_COUNTS."""
    query = segments.query
    # A sum by borrower is far quicker over the whole's own cells than over all its segments'.
    with_whole = not segments.partitions or query.columns.borrowers is not None
    copies = len(segments.partitions) + with_whole
    columns = {f"score{index}": score for index, score in enumerate(scores)}
    exposure = query.config.columns.exposure if query.sample.has_outcomes else None
    extra = {"exposure": query.columns[exposure].number} if exposure else {}
    dates, sample = query.config.columns.date, query.sample
    if dates and sample.design.year is not None:
        extra["year"] = query.case_by_cell(dates.column, sample.design.year)
    rows = segments.rows(**columns, **extra)
    most_counts = sample.source.count(sample.rows) * len(columns) * copies
    may_be_many = most_counts > MAX_COUNTS
    if most_counts > EARLY_REFUSAL * MAX_COUNTS:
        _refuse_early(query, rows, list(columns), copies)
    bits = [
        rows[name].notnull().ifelse(2**bit, 0).cast("int64") for bit, name in enumerate(columns)
    ]
    rows = unpivot(rows.mutate(scored=sum(bits[1:], bits[0])), "model", score=list(columns))
    keys = {"year": rows.year.cast("int32")} if "year" in extra else {}
    if exposure:
        keys["has_exposure"] = rows.exposure.notnull()
        keys["is_exposed"] = (rows.exposure > 0).fill_null(False)
    rows = rows.mutate(**keys) if keys else rows
    sums = query.counts(rows)
    if exposure:
        sums |= {f"{name}_exposure": (rows[name] * rows.exposure).sum() for name in CLASSES}
    by = ["score", "scored", *keys]
    grouped = segments.totals(rows, ["model", *by], sums, with_whole)
    grouped = grouped.select("model", "segment", *by, *sums)
    counted = query.remote.count(grouped, MAX_COUNTS if may_be_many else None, float_sums(sums))
    query.remote.require_consistent(not counted["segment"].null_count)
    behind = segments.repeat_by_segment(rows, with_whole), ["model", "segment", *by]
    first_column = () if with_whole else next(iter(segments.partitions.values()))
    whole = WHOLE, len(first_column) - 1
    tallies = _to_tallies(counted, *query.by_class(counted, *behind), whole)
    del counted
    pa.default_memory_pool().release_unused()  # or numpy cannot reuse the memory that Arrow freed
    _reconcile(segments, tallies, len(columns))
    return tallies


def _refuse_early(query: SampleQuery, rows: Any, scores: list[str], copies: int) -> None:
    """Raise TooManyRows if the first rows alone have too many scores, before the full GROUP BY."""
    limit = MAX_COUNTS * 5 // (4 * copies * len(scores))
    seen = unpivot(rows.limit(limit), "model", score=scores).select("model", "score").distinct()
    found = query.remote.count_unrecorded(seen.aggregate(distinct=seen.count()))
    if found["distinct"][0].as_py() * copies > MAX_COUNTS:
        raise TooManyRows


def _to_tallies(
    counted: Any, row: Ints, outcome: Ints, design: Design, whole: tuple[int, int]
) -> Tallies:
    """Turn the query's result into arrays with one row for each score and class."""
    if "year" in counted.column_names:
        design = replace(design, year=to_numpy(counted["year"], np.int32)[row])
    exposure = None
    if "has_exposure" in counted.column_names:
        mean = sums_by_class(counted, "exposure")[row, outcome] / design.weights
        exposure = np.where(to_mask(counted["has_exposure"])[row], mean, np.nan)
    score = to_numpy(counted["score"], np.float64, np.nan)[row]
    scored = to_numpy(counted["scored"], np.int64)[row]
    counts = ScoreCounts(score, outcome, design, scored, exposure)
    model, segment = (to_numpy(counted[name], np.int32)[row] for name in ("model", "segment"))
    return Tallies(counts, model, segment, whole)


def _reconcile(segments: Segments, tallies: Tallies, models: int) -> None:
    """Check that each model's class totals in each segment equal the frequency table's."""
    sample = segments.query.sample
    members = {k: segments.partitions[by][name] for (by, name), k in segments.numbers.items()}
    for segment, cells in (members or {WHOLE: np.arange(sample.design.rows)}).items():
        segment_sample = sample.take(cells)
        expected = segment_sample.design.class_sizes(segment_sample.outcome)
        for model in range(models):
            counts = tallies.of(model, segment)
            found = counts.design.class_sizes(counts.outcome)
            segments.query.remote.require_consistent(np.array_equal(found, expected))
