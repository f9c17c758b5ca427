"""Total and subtotal rows, known by their sums and not by a word such as Total."""

from collections.abc import Iterator, Mapping

import numpy as np

from reportgen.config.fields import label_key
from reportgen.data.arrow import matching
from reportgen.data.cells import Cells
from reportgen.data.source import SMALL_TABLE, TOTAL, Source, affected
from reportgen.data.totals.evidence import Column, Order
from reportgen.data.totals.nested import Nesting
from reportgen.data.totals.partial import partial_totals
from reportgen.errors import InputError
from reportgen.stats.types import Bools

Named = Mapping[str, set[str]]  # by column, the labels that the config names

GRADE_OR_YEAR = r"^(([A-S]|AAA?|BBB?|CCC?|Aaa?|Baa?|Caa?)[-+0-9]{0,2}|(19|20)\d\d)$"
NARROW_TABLE = 30  # columns, in which totals are also sought far from the rows that they add up


def without_totals(source: Source, named: Named, may_be_grouped: bool) -> Source:
    """It repeats, as a table may have totals by segment and also by grade."""
    while source.repeats is None and source.rows > 2:
        totals = next(filter(np.any, _attempts(source, named, may_be_grouped)), None)
        if totals is None or _are_grades(source, totals):
            break
        if not (totals := totals & ~_asked_for(source, totals, named)).any():
            break
        source = source.without(TOTAL, totals)
    return source


def _attempts(source: Source, named: Named, may_be_grouped: bool) -> Iterator[Bools]:
    """From the surest and quickest way of finding totals to the least."""
    down, used = range(source.rows), list(source.columns.values())
    yield from _nested(used, down)
    if source.rows > SMALL_TABLE or len(used) > NARROW_TABLE:
        return
    if 0 < len(source.unused) <= NARROW_TABLE:
        yield from _nested([*used, *source.unused], down)
    for cells in used:
        if 1 < cells.distinct <= source.rows / 3:
            yield from _nested(used, np.argsort(cells.labels.codes, kind="stable"))
    if may_be_grouped:
        yield from (_partial(source, order, named) for order in (down, down[::-1]))


def _nested(columns: list[Cells], order: Order) -> Iterator[Bools]:
    """With the rows in this order: the totals under their rows, and then those above them."""
    for each in (order[::-1], order):
        yield _marked(each, Nesting([Column(cells, each) for cells in columns]).totals())


def _partial(source: Source, order: Order, named: Named) -> Bools:
    columns = [Column(cells, order) for cells in source.columns.values()]
    totals, beyond = (_marked(order, rows) for rows in partial_totals(columns))
    if totals.any() and _are_grades(source, totals):
        return np.zeros_like(totals)
    if beyond.any() and not _asked_for(source, totals | beyond, named).any():
        raise InputError(
            f"{source.name}, {source.place(int(beyond.argmax()))}: this row stands outside a total "
            f"of all the others ({affected(int(beyond.sum()))}), so it may be data or a memo. "
            "Remove the totals if it is data, and else leave it out with `where`."
        )
    return totals


def _marked(order: Order, places: list[int]) -> Bools:
    marked = np.zeros(len(order), bool)
    marked[[order[place] for place in places]] = True
    return marked


def _are_grades(source: Source, rows: Bools) -> bool:
    """Whether, for all their sums, these rows are further grades or years: C after A and B."""
    for cells in [*source.columns.values(), *source.unused]:
        if len(cells.spellings) > 2 and matching(cells.spellings, GRADE_OR_YEAR).all():
            own, others = (set(cells.labels.codes[each]) for each in (rows, ~rows))
            if -1 not in own and not own & others:
                return True
    return False


def _asked_for(source: Source, rows: Bools, named: Named) -> Bools:
    """Those with a caption that the config names, as a grade or in `where: {segment: All}`."""
    asked = np.zeros(source.rows, bool)
    for column in named.keys() & source.columns.keys():
        labels = source.columns[column].labels
        captions = named[column] - set(map(label_key, labels.take(~rows).present().levels))
        asked |= labels.places_in([*captions]) >= 0
    return asked
