"""Count in the engine how the grades of a sample's snapshots move over a number of months."""

from collections.abc import Callable
from typing import Any

import ibis
import numpy as np
import pyarrow as pa

from reportgen.config.models import Grade, Model
from reportgen.data.arrow import to_mask, to_numpy
from reportgen.data.source import Source
from reportgen.data.warehouse.sample_query import CLASSES, SampleQuery, float_sums
from reportgen.data.warehouse.segments import Segments
from reportgen.data.window import Followed
from reportgen.stats.types import Ints


def count_moves(
    query: SampleQuery,
    model: Model,
    months: int,
    periods: dict[str, Ints],
    grades_in: Callable[[Source], Ints],
) -> Followed:
    """Join each case to the same account's snapshot this many months on, and count the pairs.

    `grades_in` is given every value that the model's column holds, so that the engine need not be
    told how a value becomes a grade.
    """
    columns, dates, name = query.columns, query.config.columns.date, model.inputs[0]
    assert columns.borrowers and dates
    table, borrower = columns.table, columns.borrowers.columns
    column = columns[name]
    value = column.label if isinstance(model, Grade) else column.rounded_number(model.rounded_to)
    known = columns.rows(value.notnull(), {"value": value})
    found = query.remote.count(known.group_by("value").aggregate(n=known.count()))
    grade = grades_in(columns.source({name: found["value"]}, to_numpy(found["n"], np.int64)))
    grades = pa.table({"known": found["value"], "grade": grade.astype(np.int32)})

    def graded(rows: Any) -> Any:
        lookup = ibis.memtable(grades)
        rows = rows.left_join(lookup, rows.value == lookup.known).drop("value", "known")
        return rows.mutate(grade=rows.grade.fill_null(-1))

    start = value
    if isinstance(model, Grade) and model.pd:  # a case that lacks its PD has no score
        start = ibis.cases((columns[model.pd].number.notnull(), value))
    in_period = Segments(query, {dates.column: periods}).number_by(dates.column).cast("int32")
    cases = graded(
        query.rows(value=start, due=table.month + months, leaves=table.leaves, period=in_period)
    )
    is_due = table.ends_month & table.has_id
    later = graded(columns.rows(is_due, {"value": value, "month": table.month, **borrower}))
    same = [cases.due == later.month, *(cases[each] == later[each] for each in borrower)]
    pairs = cases.left_join(later, same).select(
        *(cases[each] for each in (*borrower, *CLASSES, "period")),
        start=cases.grade,
        later=later.grade.fill_null(-1),
        has_left=cases.leaves & later.month.isnull(),
    )
    pairs, keys = query.remote.kept(pairs), ["start", "later", "has_left", "period"]
    sums = query.counts(pairs)
    counted = query.remote.count(pairs.group_by(*keys).aggregate(**sums), None, float_sums(sums))
    row, outcome, design = query.by_class(counted, pairs, keys)
    query.remote.require_consistent(design.size == query.sample.design.size)
    start, end, period = (to_numpy(counted[k], np.int32)[row] for k in ("start", "later", "period"))
    by_period: dict[str, Ints] = {
        label: np.flatnonzero(period == k) for k, label in enumerate(periods)
    }
    return Followed(start, end, to_mask(counted["has_left"])[row], outcome, design, by_period)
