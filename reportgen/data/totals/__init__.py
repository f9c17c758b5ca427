"""Find and drop the total and subtotal rows of a table, which would otherwise count as cases.

A total is recognised by being the sum of other rows, and not by a word such as Total. `nested` and
`partial` search for two layouts, and `evidence` judges each row that they propose.
"""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

import numpy as np

from reportgen.config.fields import label_key
from reportgen.data.arrow import matching
from reportgen.data.source import SMALL_TABLE, TOTAL, Source, affected
from reportgen.data.source_column import SourceColumn
from reportgen.data.totals.evidence import Order, OrderedColumn
from reportgen.data.totals.nested import Nesting
from reportgen.data.totals.partial import partial_totals
from reportgen.errors import InputError
from reportgen.stats.types import Bools

if TYPE_CHECKING:  # the readers import this module
    from reportgen.data.readers.request import Request

Named = Mapping[str, set[str]]  # by column, the labels that the config names

GRADE_OR_YEAR = r"^(([A-S]|AAA?|BBB?|CCC?|Aaa?|Baa?|Caa?)[-+0-9]{0,2}|(19|20)\d\d)$"
NARROW_TABLE = 30  # columns. Only a small, narrow table gets the slower searches
SMALL_SUM = 120  # whole numbers up to this, such as terms in months, add up to it by chance


def without_totals(source: Source, request: "Request") -> Source:
    """Drop the totals, and search again, as a table may have totals by segment and by grade."""
    named, size_column = request.named, request.size_column
    while request.may_have_totals and source.repeats is None and source.rows > 2:
        found = _searches(source, named, request.may_be_grouped)
        totals = next((rows for rows in found if _are_large(source, rows, size_column)), None)
        if totals is None or _are_grades(source, totals) or _are_cases(source, totals, request):
            break
        if not (totals := totals & ~_named_in_config(source, totals, named)).any():
            break
        source = source.without(TOTAL, totals)
    return source


def _searches(source: Source, named: Named, may_be_grouped: bool) -> Iterator[Bools]:
    """Yield the rows that each search takes for totals, the surest and quickest search first."""
    top_down, used = range(source.rows), list(source.columns.values())
    yield from _search_nested(used, top_down)
    if source.rows > SMALL_TABLE or len(used) > NARROW_TABLE:
        return
    if 0 < len(source.unused) <= NARROW_TABLE:
        yield from _search_nested([*used, *source.unused], top_down)
    for cells in used:
        if 1 < cells.distinct <= source.rows / 3:
            yield from _search_nested(used, np.argsort(cells.labels.codes, kind="stable"))
    if may_be_grouped:
        yield from (_search_partial(source, order, named) for order in (top_down, top_down[::-1]))


def _search_nested(columns: list[SourceColumn], order: Order) -> Iterator[Bools]:
    """Search the rows in this order for totals below their rows, and then for totals above."""
    for each in (order[::-1], order):
        yield _as_mask(each, Nesting([OrderedColumn(cells, each) for cells in columns]).totals())


def _search_partial(source: Source, order: Order, named: Named) -> Bools:
    """Search for totals that leave rows out. Refuse counts that follow a grand total."""
    columns = [OrderedColumn(cells, order) for cells in source.columns.values()]
    totals, after = (_as_mask(order, rows) for rows in partial_totals(columns))
    if totals.any() and _are_grades(source, totals):
        return np.zeros_like(totals)
    if after.any() and not _named_in_config(source, totals | after, named).any():
        raise InputError(
            f"{source.name}, {source.place(int(after.argmax()))}: this row stands outside a total "
            f"of all the others ({affected(int(after.sum()))}), so it may be data or a memo. "
            "Remove the totals if it is data, and else leave it out with `where`."
        )
    return totals


def _as_mask(order: Order, positions: list[int]) -> Bools:
    """Turn positions in `order` into a mask over the source's rows."""
    marked = np.zeros(len(order), bool)
    marked[[order[position] for position in positions]] = True
    return marked


def _are_large(source: Source, rows: Bools, size_column: str | None) -> bool:
    """Whether one of these rows counts as many cases as two others, as some true total must.

    Among groups of 1,000, one with a PD of 0.3 and 300 defaults is no total of three with a PD of
    0.1 and 100 defaults each.
    """
    if size_column is None or not rows.any():
        return bool(rows.any())
    sizes = source.columns[size_column].numbers[0]
    return not (sizes[rows] < np.sort(sizes[~rows])[:2].sum()).all()


def _are_grades(source: Source, rows: Bools) -> bool:
    """Whether these rows are further grades or years that add up by chance: C after A and B."""
    for cells in [*source.columns.values(), *source.unused]:
        if len(cells.spellings) > 2 and matching(cells.spellings, GRADE_OR_YEAR).all():
            own, others = (set(cells.labels.codes[each]) for each in (rows, ~rows))
            if -1 not in own and not own & others:
                return True
    return False


def _are_cases(source: Source, rows: Bools, request: "Request") -> bool:
    """Whether these rows add up by chance, as a term of 36 months does after three of 12.

    Each has a case's outcome, and none has a blank, a caption or a large sum that sets it apart.
    """
    if (column := request.outcome_column) not in source.columns:
        return False
    outcomes = source.columns[column].labels
    usual = [*request.named.get(column, ()), *outcomes.take(~rows).present().levels]
    if not outcomes.take(rows).is_in(usual).all():
        return False
    for cells in [*source.columns.values(), *source.unused]:
        own, others = cells.numbers[0][rows], cells.numbers[0][~rows]
        is_large = (own > np.fmax.reduce(others)) & ((own > SMALL_SUM) | (own != own.round()))
        if is_large.any() or (np.isnan(own).any() and not np.isnan(others).any()):
            return False
    return True


def _named_in_config(source: Source, rows: Bools, named: Named) -> Bools:
    """Mark the rows whose caption the config names, as a grade or in `where: {segment: All}`."""
    asked = np.zeros(source.rows, bool)
    for column in named.keys() & source.columns.keys():
        labels = source.columns[column].labels
        captions = named[column] - set(map(label_key, labels.take(~rows).present().levels))
        asked |= labels.is_in([*captions])
    return asked
