"""An open table in an engine: what is asked of it, and a record of what came back."""

import hashlib
import logging
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

import ibis
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.data.arrow import to_numpy
from reportgen.data.readers.request import Request
from reportgen.data.warehouse import sql
from reportgen.data.warehouse.engines import Engine
from reportgen.errors import InputError, Key

log = logging.getLogger("reportgen")


class TooMany(Exception):
    """More counts than were allowed would have come back, so none did."""


@contextmanager
def explained(failure: str, remedy: str, key: Key, secrets: Sequence[str]) -> Iterator[None]:
    """Each driver has errors of its own. Past its first line, one may quote a row of the data."""
    try:
        yield
    except InputError as error:
        raise InputError(str(error), error.key or key) from None
    except Exception as error:
        told = str(error)
        for secret in secrets:
            told = told.replace(secret, "***")
        cause = " ".join((told.strip() or type(error).__name__).splitlines()[0].split())
        raise InputError(f"{failure}: {cause[:400].rstrip('.;:!')}. {remedy}", key) from None


@dataclass(eq=False)
class Remote:
    name: str  # for messages
    title: str  # for the report
    engine: Engine
    query: str
    recorded_query: str  # with no path of this machine in it
    zone: str
    key: Key
    secrets: Sequence[str] = field(default=(), repr=False)
    queries: int = 0
    counts_returned: int = 0
    rows_fetched: int = 0
    fetched_for: str = ""  # why counts would not do
    _digest: "hashlib._Hash" = field(default_factory=hashlib.sha256)

    def table(self, request: Request) -> tuple[Any, dict[str, str]]:
        """An Ibis table of the wanted columns alone, and the engine's name for each."""
        with self._explained(self.engine.to_name):
            described = self.engine.describe(self.query)
        places = request.places([name for name, _ in described], self.name, is_header=True)
        types = self.engine.backend.compiler.type_mapper
        with self._explained("Cast the column to a number, a date or text in a `query`."):
            schema = {
                described[at][0]: types.from_string(described[at][1]) for at in places.values()
            }
        return ibis.table(schema, sql.SOURCE), {c: described[at][0] for c, at in places.items()}

    @property
    def fingerprint(self) -> str:
        """Of all that has come back so far."""
        return self._digest.hexdigest()

    def count(self, counts: Any, most: int | None = None, sums: Sequence[str] = ()) -> Any:
        """The rows of a GROUP BY, in a fixed order. `sums` names its columns of summed floats."""
        found = self._run(counts) if most is None else self._run_within(counts, most)
        self.counts_returned += len(found)
        return self._recorded(found, sums)

    def peek(self, sums: Any) -> Any:
        """Sums that stay out of the fingerprint: their terms cancel, or their rows are any few."""
        found = self._run(sums)
        self.counts_returned += len(found)
        return found

    def fetch(self, rows: Any, reason: str) -> Any:
        found = self._run(rows)
        self.rows_fetched, self.fetched_for = len(found), reason
        return self._recorded(found, ())

    def require_steady(self, agree: bool) -> None:
        if not agree:
            raise InputError(
                f"{self.name} gave different rows to two queries of this run. Read a snapshot "
                "that is not being written to, with no random sample or unordered LIMIT.",
                self.key,
            )

    def _run_within(self, counts: Any, most: int) -> Any:
        """The engine does the refusing, so that nothing leaves it in vain."""
        capped = counts.limit(most + 1)
        sized = capped.mutate(size_=capped.count().over(), place_=ibis.row_number())
        found = self._run(sized.filter((sized.size_ <= most) | (sized.place_ == 0)).drop("place_"))
        if len(found) and found["size_"][0].as_py() > most:
            raise TooMany
        return found.drop_columns("size_")

    def _run(self, expression: Any) -> Any:
        text = sql.finished(expression, self.query, self.engine)
        log.debug("%s", text)
        schema = pa.schema([each.with_nullable(True) for each in expression.schema().to_pyarrow()])
        self.queries += 1
        with self._explained("Check the engine and the connection, and run again."):
            return self.engine.run(text, schema).cast(schema)

    def _recorded(self, found: Any, sums: Sequence[str]) -> Any:
        """SQL has no order, and parallel sums differ in their last digits. Neither may show."""
        exact = [name for name in found.column_names if name not in sums]
        found = found.sort_by([(name, "ascending") for name in exact]).combine_chunks()
        for name in exact:
            self._digest.update(_content(found[name]))
        totals = [pc.sum(found[name]).as_py() or 0 for name in sums]
        self._digest.update(np.array(totals, "<f4").tobytes())
        return found

    def _explained(self, remedy: str) -> Any:
        failure = f"{self.engine.title} could not read {self.name}"
        return explained(failure, remedy, self.key, self.secrets)


def _content(column: Any) -> Any:
    if pa.types.is_floating(column.type):
        return to_numpy(column, np.float64, np.nan) + 0.0  # no minus zero
    if pa.types.is_integer(column.type):
        return np.ascontiguousarray(to_numpy(column.cast(pa.int64()), np.int64, -(2**63)))
    return "\0".join(column.cast(pa.string()).fill_null("\1").to_pylist()).encode()
