"""A table in an engine as a source: counted there where that will do, and otherwise fetched."""

from functools import reduce
from operator import or_
from typing import Any

import ibis
import numpy as np
import pyarrow as pa

from reportgen.config.schema import Config
from reportgen.data.filters import select
from reportgen.data.readers.folding import joined
from reportgen.data.readers.request import Request
from reportgen.data.source import Source
from reportgen.data.warehouse.census import take_census
from reportgen.data.warehouse.columns import Columns
from reportgen.data.warehouse.remote import Remote
from reportgen.data.warehouse.uses import all_uses, filter_uses
from reportgen.data.warehouse.values import exact_text
from reportgen.errors import InputError, gathered
from reportgen.stats.types import Ints

MOST_FETCHED = 5_000_000  # rows, unless the dataset says otherwise


def read_remote(remote: Remote, request: Request, config: Config, datasets: list[str]) -> Source:
    columns, reason = Columns.of(remote, request), _need_of_rows(config)
    source = take_census(columns, (filter_uses if reason else all_uses)(config, datasets))
    assert source.census
    cells = gathered(datasets, lambda n: select(source, config.datasets[n], ("datasets", n)))
    tests = [source.census.holding(cells[n], config.datasets[n].where) for n in datasets]
    if not reason and config.columns.id and _has_repeats(columns, config.columns.id, tests):
        reason = "borrowers with several rows"
    if not reason:
        return source
    inside = np.unique(np.concatenate([*cells.values()]))
    return _fetched(source, inside, reduce(or_, tests), reason)


def _need_of_rows(config: Config) -> str:
    needs = {
        "three classes or more": config.target.classes,
        "fitted models": config.fitted,
        "a split": config.split,
    }
    return next((reason for reason, applies in needs.items() if applies), "")


def _has_repeats(columns: Columns, name: str, datasets: list[Any]) -> bool:
    """Whether an ID is on two rows of one dataset. A row without one is its own borrower."""
    values, table = columns[name], columns.table
    identity = values.label.strip() if values.is_text else values.label
    blanks = ["", *(code.lower() for code in values.missing_codes)]
    known = identity.notnull() & exact_text(identity).lower().notin(blanks)
    spare = {
        f"spare{index}": identity.count(where=known & test) - identity.nunique(where=known & test)
        for index, test in enumerate(datasets)
    }
    return any(columns.remote.count(table.aggregate(**spare)).to_pylist()[0].values())


def _fetched(census: Source, inside: Ints, wanted: Any, reason: str) -> Source:
    """The rows of the datasets, and after them the census's cells of all other rows."""
    assert census.census and census.repeats is not None
    columns, rows = census.census.columns, census.count(inside)
    remote, limit = columns.remote, columns.request.dataset.fetch_limit
    if rows > (limit := MOST_FETCHED if limit is None else limit):
        raise InputError(
            f"{rows:,} rows would be fetched from {remote.name} for {reason}, and the limit is "
            f"{limit:,}. Narrow the dataset with `where` or a `query`, or raise its `fetch_limit`.",
            columns.request.key,
        )
    alias = {name: f"column{index}" for index, name in enumerate(columns.values)}
    labels = {alias[name]: values.label for name, values in columns.values.items()}
    chosen = columns.table.select(**labels, wanted=wanted).filter(ibis._.wanted).drop("wanted")
    table = remote.fetch(chosen.limit(rows + 1), reason)
    remote.require_steady(len(table) == rows)
    outside = np.setdiff1d(np.arange(census.rows), inside)
    fetched = {name: table[alias[name]] for name in alias}
    others = {
        name: census.census.read[name].take(outside)
        if name in census.census.read
        else pa.chunked_array([pa.nulls(len(outside), fetched[name].type)])
        for name in alias
    }
    repeats = np.append(np.ones(rows, int), census.repeats[outside])
    return columns.source(joined([fetched, others]), repeats)
