"""Read `columns.id` in the engine, and find whether any borrower has several cases."""

from collections.abc import Mapping
from functools import reduce
from operator import or_
from typing import Any

import ibis

from reportgen.config.schema import Config
from reportgen.data.warehouse.borrowers import Borrowers
from reportgen.data.warehouse.columns import RemoteColumns
from reportgen.data.warehouse.expressions import SqlColumn, any_value, double, exact_text
from reportgen.data.warehouse.sample_query import SampleQuery

# The characters that Arrow trims from a label.
_SPACE = "[\t-\r\x1c- \x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000]"


def id_of(values: SqlColumn) -> Any:
    return _trimmed(values, values.label)


def _trimmed(values: SqlColumn, label: Any) -> Any:
    """Build a label as a file's is read: trimmed, and NULL if it is blank or a missing code."""
    if values.is_number and values.missing_codes:  # as numbers, so that a code of -1 is -1.0
        return ibis.cases((values.number.notnull(), label))
    if values.is_text:
        label = label.re_replace(f"^{_SPACE}+|{_SPACE}+$", "").nullif("")
    blanks = [code.lower() for code in values.missing_codes]
    return ibis.cases((exact_text(label).lower().notin(blanks), label)) if blanks else label


def borrower_columns(ids: Any, has_blanks: bool) -> Mapping[str, Any]:
    """Build the columns that tell borrowers apart. A row with no ID is a borrower of its own."""
    if not has_blanks:
        return {"borrower": ids}
    own_number = ibis.cases((ids.isnull(), double(1) + ibis.random()), else_=double(0))
    return {"borrower": ids.fill_null(any_value(ids.type())), "without_id": own_number}


def repeated_borrowers(
    columns: RemoteColumns, config: Config, filters: list[Any]
) -> Borrowers | None:
    """Return the table's borrowers if any has two cases in one dataset, given their filters."""
    ids, weight = id_of(columns[config.columns.id or ""]), config.columns.weight
    is_frequency = weight is not None and weight.kind == "frequency"
    counter = weight.column if weight and is_frequency else config.target.total
    flags = {f"in{index}": test for index, test in enumerate(filters)}
    cases = columns[counter].number if counter else double(1)
    rows = columns.rows(reduce(or_, filters), {"id": ids, "cases": cases, **flags})
    by_id = rows.group_by("id").aggregate(
        rows=rows.count(), **{name: rows.cases.sum(where=rows[name]) for name in flags}
    )
    known = by_id.id.notnull()
    repeats = reduce(or_, (by_id[name] > 1 for name in flags))
    summary = by_id.aggregate(
        repeated=by_id.count(where=known & repeats),
        most_rows=by_id.rows.max(where=known),
        named=by_id.count(where=known),
        blanks=by_id.rows.sum(where=~known).fill_null(0),
    )
    (found,) = columns.remote.count(summary).to_pylist()
    if not found["repeated"]:
        return None
    count = found["named"] + found["blanks"]
    return Borrowers(borrower_columns(ids, bool(found["blanks"])), count, found["most_rows"])


def count_repeated_keys(query: SampleQuery) -> int:
    """Return how many of a sample's rows repeat another's ID and, if there is one, its date."""
    columns, dates = query.columns, query.config.columns.date
    assert columns.borrowers
    day = {"day": _trimmed(of := columns[dates.column], of.date(by_month=False))} if dates else {}
    rows = query.rows(**day)
    keys = rows.group_by(*columns.borrowers.columns, *day).aggregate(n=rows.count())
    repeats = keys.aggregate(repeats=(keys.n - 1).sum())
    return query.once(
        "repeated keys", lambda: int(query.remote.count(repeats)["repeats"][0].as_py())
    )
