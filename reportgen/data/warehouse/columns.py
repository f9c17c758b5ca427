"""Find the config's columns in an engine's table, and turn a query's result into a `Source`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import ibis
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.data.arrow import matching, to_mask
from reportgen.data.readers.request import Request
from reportgen.data.source import Source
from reportgen.data.warehouse.borrower_queries import CellRows
from reportgen.data.warehouse.borrowers import Borrowers, CountedCells
from reportgen.data.warehouse.expressions import SqlColumn
from reportgen.data.warehouse.remote_table import RemoteTable
from reportgen.errors import InputError
from reportgen.results.figures import message
from reportgen.stats.types import Floats, Ints


@dataclass(frozen=True, eq=False)
class RemoteColumns:
    """The columns in use of one table in an engine."""

    remote: RemoteTable
    request: Request
    table: Any  # the Ibis table that the queries are built on
    values: Mapping[str, SqlColumn]
    borrowers: Borrowers | None = None  # if any has several cases

    @classmethod
    def of(cls, remote: RemoteTable, request: Request) -> "RemoteColumns":
        (table, stored_as), values = remote.table(request), {}
        for name in stored_as:
            column = table[stored_as[name]]
            if (kind := column.type()).is_nested() or kind.is_binary():
                problem = f"column '{name}' holds {kind}. Store text or numbers."
                raise InputError(f"{remote.name}: {problem}")
            values[name] = SqlColumn(column, request.codes_of(name), request.dataset.decimal or ".")
        if request.dataset.time_zone and not any(each.has_zone for each in values.values()):
            problem = f"no column in use of {remote.name} is a timestamp with a zone. Remove it."
            raise InputError(problem, (*request.key, "time_zone"))
        return cls(remote, request, table, values)

    def __getitem__(self, name: str) -> SqlColumn:
        return self.values[name]

    def rows(self, condition: Any, values: Mapping[str, Any]) -> Any:
        """Build SELECT `values` WHERE `condition`."""
        return self.table.select(**values, wanted=condition).filter(ibis._.wanted).drop("wanted")

    def counted_cells(self, rows: Any, keys: Any, repeats: Floats) -> CountedCells:
        """Return the cells with these keys, whose `rows` can then be summed by borrower."""
        assert self.borrowers
        behind = CellRows(self.remote, rows, list(self.borrowers.columns), keys, repeats)
        return CountedCells(self.borrowers, behind)

    def merge_as_text(self, name: str, word: Any, number: Any) -> Any:
        """Merge a column that a query returned as two: its numbers, and its other values."""
        if not self[name].has_words:
            return number
        written = pc.replace_substring(number.cast(pa.string()), ".", self[name].decimal)
        return pc.coalesce(word, written)

    def source(self, read: Mapping[str, Any], repeats: Ints) -> Source:
        """Make a source of a query's result, in which each row stands for a number of rows."""
        name, remote = self.remote.name, self.remote
        cells = self.request.cells(name, read, repeats=repeats)
        for column, each in cells.items():
            if self[column].has_zone and remote.zone:
                each.notes.add(message("source.column.zone.named", zone=remote.zone))
            elif self[column].has_zone:
                each.notes.add(message("source.column.zone.of_connection"))
        return Source(
            name,
            len(repeats),
            cells,
            place=lambda row: "",
            read_as=message("source.engine", name=remote.engine.title),
            sha256="",
            date_format=self.request.dataset.date_format,
            repeats=repeats,
            query_log=remote.query_log,
        )

    def require_plain(self, source: Source, name: str, read: Any) -> None:
        """Refuse numbers such as 1,234 and 5%, which the engine would count as missing."""
        if self[name].is_text:
            is_plain = matching(read.fill_null(""), self[name].plain)
            readable = ~np.isnan(source.columns[name].numbers[0]) & ~to_mask(read.is_null())
            if (formatted := np.flatnonzero(readable & ~is_plain)).size:
                remedy = (
                    "Store a number, or cast it in a `query`. For a CSV file with decimal commas, "
                    "set `decimal: ','`."
                )
                source.refuse(name, formatted, "is not a plain number", remedy)
