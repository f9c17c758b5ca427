"""Run queries on a table in an engine: limit their results, log them, and explain any failure."""

import logging
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from typing import Any

import ibis
import ibis.expr.operations as ops
import pyarrow as pa
import pyarrow.compute as pc

from reportgen.data.query_log import QueryLog
from reportgen.data.readers.request import Request
from reportgen.data.warehouse import sql
from reportgen.data.warehouse.engines import Engine
from reportgen.errors import InputError, Key, Uncountable
from reportgen.results.figures import Message

log = logging.getLogger("reportgen")


class TooManyRows(Exception):
    """A query would have returned more rows than its limit, so none were fetched."""


@contextmanager
def as_input_errors(failure: str, remedy: str, key: Key, secrets: Sequence[str]) -> Iterator[None]:
    """Turn any driver's error into an InputError, with the secrets masked.

    Only the first line of the driver's message is kept, because later ones may quote the data.
    """
    try:
        yield
    except InputError as error:
        raise InputError(str(error), error.key or key) from None
    except MemoryError:  # which is ours, and no fault of the engine's
        raise
    except Exception as error:
        message = str(error)
        for secret in secrets:
            message = message.replace(secret, "***")
        cause = " ".join((message.strip() or type(error).__name__).splitlines()[0].split())
        raise Uncountable(f"{failure}: {cause[:400].rstrip('.;:!')}. {remedy}", key) from None


@dataclass(frozen=True, eq=False)
class RemoteTable:
    """A dataset's table in an engine. Every query on it is run through this class."""

    name: str  # for messages
    engine: Engine
    query: str  # the SELECT that gives the table
    zone: str  # empty where a caller's connection decides it
    key: Key
    query_log: QueryLog
    closing: ExitStack  # removes any temporary copy of its rows
    secrets: Sequence[str] = field(default=(), repr=False)
    header: list[str] | None = None  # a CSV file's own column names, which DuckDB may change
    remedy: str = ""  # if set, it replaces the usual advice after any failure
    _copies: dict[str, str] = field(default_factory=dict)  # the SELECT of each, by its name

    def table(self, request: Request) -> tuple[Any, dict[str, str]]:
        """Return an Ibis table of the requested columns, and the engine's name for each."""
        with self._as_input_errors(self.engine.naming_advice):
            described = self.engine.describe(self.query)
        places = request.places(
            self.header or [name for name, _ in described], self.name, is_header=not self.header
        )
        types = self.engine.backend.compiler.type_mapper
        with self._as_input_errors("Cast the column to a number, a date or text in a `query`."):
            schema = {
                described[at][0]: types.from_string(described[at][1]) for at in places.values()
            }
        return ibis.table(schema, sql.SOURCE), {c: described[at][0] for c, at in places.items()}

    def count(self, counts: Any, most: int | None = None, sums: Sequence[str] = ()) -> Any:
        """Run a GROUP BY, add its result to the fingerprint, and return it sorted.

        Raise TooManyRows if it has over `most` rows. `sums` names its columns of summed floats.
        """
        found = self._run(counts) if most is None else self._run_with_limit(counts, most)
        self.query_log.counts_returned += len(found)
        return self.query_log.record(found, sums)

    def count_unrecorded(self, sums: Any) -> Any:
        """Run an aggregate query, and leave its result out of the fingerprint.

        This is for results that may vary between runs on the same data: sums whose terms cancel,
        and counts over an unordered LIMIT.
        """
        found = self._run(sums)
        self.query_log.counts_returned += len(found)
        return found

    def fetch(self, rows: Any, reason: Message) -> Any:
        """Fetch individual rows, and record why counts were not enough."""
        found = self._run(rows)
        self.query_log.rows_fetched, self.query_log.fetched_for = len(found), reason
        return self.query_log.record(found)

    def kept(self, rows: Any) -> Any:
        """Return rows that are slow to work out, from a temporary copy if the engine keeps one."""
        with self._sql_of(rows) as text:
            if not (select := self.engine.kept(text, self.closing)):
                return rows
        self.query_log.queries += 1
        self._copies[name := f"{sql.SOURCE}_{len(self._copies)}"] = select
        return ibis.table(rows.schema(), name)

    def require_consistent(self, agree: bool) -> None:
        """Stop the run unless two queries `agree` about the table's rows."""
        if not agree:
            raise InputError(
                f"{self.name} gave different rows to two queries of this run. Read a snapshot "
                "that is not being written to, with no random sample or unordered LIMIT.",
                self.key,
            )

    def _run_with_limit(self, counts: Any, most: int) -> Any:
        """Run a query, or raise TooManyRows if it has over `most` rows.

        The engine counts the result itself, and sends only one row of a result that is too large.
        """
        capped = counts.limit(most + 1)
        sized = capped.mutate(size_=capped.count().over(), place_=ibis.row_number())
        found = self._run(sized.filter((sized.size_ <= most) | (sized.place_ == 0)).drop("place_"))
        if len(found) and found["size_"][0].as_py() > most:
            raise TooManyRows
        return found.drop_columns("size_")

    def _run(self, expression: Any) -> Any:
        schema = pa.schema([each.with_nullable(True) for each in expression.schema().to_pyarrow()])
        self.query_log.queries += 1
        with self._sql_of(expression) as text:
            found = self.engine.run(text, schema).cast(schema)
            for dates in (each for each in found.columns if pa.types.is_date(each.type)):
                pc.min_max(dates).as_py()  # raises an error for a date of infinity
            return found

    @contextmanager
    def _sql_of(self, expression: Any) -> Iterator[str]:
        """Give an expression's SQL, while the engine can read the lookup tables in it."""
        selects = {sql.SOURCE: self.query} | self._copies
        remedy = "Check the connection, and the values in the columns in use."
        with self._as_input_errors(remedy), ExitStack() as lookups:
            for each in expression.op().find(ops.InMemoryTable):
                table = each.data.to_pyarrow(each.schema)
                selects[each.name] = lookups.enter_context(self.engine.lookup(each.name, table))
            text = sql.to_sql(expression, selects, self.engine)
            log.debug("%.100000s", text)
            yield text

    def _as_input_errors(self, remedy: str) -> Any:
        failure = f"{self.engine.title} could not read {self.name}"
        return as_input_errors(failure, self.remedy or remedy, self.key, self.secrets)
