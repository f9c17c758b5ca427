"""Reads an engine's table as a source: as a frequency table if counts are enough, or as rows."""

import logging
from functools import reduce
from operator import or_
from typing import Any

import ibis
import numpy as np
import pyarrow as pa

from reportgen.config.schema import Config
from reportgen.data.arrow import concatenated
from reportgen.data.filters import select
from reportgen.data.readers.request import Request
from reportgen.data.source import Source
from reportgen.data.warehouse.columns import RemoteColumns
from reportgen.data.warehouse.frequency_table import FrequencyTable, count_frequencies
from reportgen.data.warehouse.grouping import all_needs, filter_needs
from reportgen.data.warehouse.ids import repeated_borrowers
from reportgen.data.warehouse.remote_table import RemoteTable
from reportgen.data.warehouse.snapshots import count_snapshots
from reportgen.errors import InputError, gathered
from reportgen.results.figures import Message, message
from reportgen.stats.types import Ints
from reportgen.wording import shipped_wording

log = logging.getLogger("reportgen")
MAX_FETCHED = 5_000_000  # rows, unless the dataset says otherwise


def read_remote(
    remote: RemoteTable, request: Request, config: Config, datasets: list[str]
) -> Source:
    """Return the source for the datasets that share this table.

    If there are too many rows to fetch, count them if only side analyses need them, or else refuse.
    """
    need = config.need_of_rows or next(iter(config.analyses_of_rows), "")
    return _read(RemoteColumns.of(remote, request), config, datasets, need)


def _read(columns: RemoteColumns, config: Config, datasets: list[str], need: str) -> Source:
    remote, may_count = columns.remote, bool(need) and not config.need_of_rows
    if config.target.event and not need:
        return count_snapshots(columns, config, datasets)
    grouping = filter_needs(config, datasets) if need else all_needs(config, datasets)
    frequencies = count_frequencies(columns, grouping)
    cells = gathered(datasets, lambda n: select(frequencies, config.datasets[n], ("datasets", n)))
    filters = [frequencies.in_cells(cells[name], config.datasets[name].where) for name in datasets]
    borrowers = (
        None if need or not config.columns.id else repeated_borrowers(columns, config, filters)
    )
    if borrowers and config.target.total:  # a group's row holds both classes
        need = "repeated_borrowers"
    if not need:
        return frequencies.with_borrowers(borrowers) if borrowers else frequencies
    reason = message(f"source.fetched_for.{need}")
    if reason.code not in shipped_wording().entries:
        reason = message("source.fetched_for_analysis", key=need)
    inside = np.unique(np.concatenate([*cells.values()]))
    wanted, narrowing = reduce(or_, filters), "`where` or a `query`"
    if config.target.event:  # outcomes are sought in the whole table
        inside, wanted, narrowing = np.arange(frequencies.rows), ibis.literal(True), "a `query`"
    limit = config.fetch_limit(datasets, MAX_FETCHED)
    if (rows := frequencies.count(inside)) <= limit:
        return _fetched(frequencies, inside, wanted, reason)
    excess = (
        f"{rows:,} rows would be fetched from {remote.name} for {reason}, and the limit is "
        f"{limit:,}. Narrow the dataset with {narrowing}, or raise its `fetch_limit`."
    )
    if not may_count:
        raise InputError(excess, columns.request.key)
    counted = _read(columns, config, datasets, need="")
    log.warning("Not tested: %s. %s", ", ".join(config.analyses_of_rows), excess)
    sizes = {"rows": f"{rows:,}", "limit": f"{limit:,}"}
    remote.query_log.not_fetched = message("reason.over_the_fetch_limit", **sizes)
    return counted


def _fetched(frequencies: FrequencyTable, inside: Ints, wanted: Any, reason: Message) -> Source:
    """Fetch the datasets' rows. The cells that count all other rows follow them in the source."""
    assert frequencies.repeats is not None
    columns, rows = frequencies.in_engine, frequencies.count(inside)
    remote = columns.remote
    alias = {name: f"column{index}" for index, name in enumerate(columns.values)}
    labels = {alias[name]: values.label for name, values in columns.values.items()}
    table = remote.fetch(columns.rows(wanted, labels).limit(rows + 1), reason)
    remote.require_consistent(len(table) == rows)
    outside = np.setdiff1d(np.arange(frequencies.rows), inside)
    fetched = {name: table[alias[name]] for name in alias}
    others = {
        name: frequencies.read[name].take(outside)
        if name in frequencies.read
        else pa.chunked_array([pa.nulls(len(outside), fetched[name].type)])
        for name in alias
    }
    repeats = np.append(np.ones(rows, int), frequencies.repeats[outside])
    return columns.source(concatenated([fetched, others]), repeats)
