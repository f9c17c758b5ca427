"""What differs between PostgreSQL, DuckDB and Spark: how to connect, describe and run a query."""

import os
import signal
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import (
    AbstractContextManager,
    ExitStack,
    chdir,
    contextmanager,
    nullcontext,
    suppress,
)
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

import ibis
import pyarrow as pa
from sqlglot import exp

from reportgen.config.address import Address, Kind
from reportgen.config.fields import located
from reportgen.data.warehouse.files import of_parquet
from reportgen.errors import InputError
from reportgen.machine import cores, memory

BATCH = 50_000  # rows
DUCKDB_BYTES_PER_CORE = 400_000_000  # beyond these it works on disk. Its own limit is 80% of all
# In PostgreSQL's own 4 MB, counts spill to disk. A value that anyone has chosen is kept.
_MORE_WORK_MEM = (
    "SELECT set_config(name, '64MB', true) FROM pg_settings "
    "WHERE name = 'work_mem' AND source = 'default'"
)


class Engine(ABC):
    title: ClassVar[str]
    dialect: ClassVar[str]  # sqlglot's name for it
    byte_collation: ClassVar[str]  # the collation that compares text byte by byte
    can_inline: ClassVar[bool] = True  # whether a CTE may be marked NOT MATERIALIZED
    connection_advice: ClassVar[str]  # the advice to give when connecting fails
    naming_advice: ClassVar[str] = "Check the name and the right to read it."

    def __init__(
        self, backend: Any, folder: Path | None = None, address: Address | None = None
    ) -> None:
        self.backend = backend
        self.address = address  # None for a caller's connection
        self.folder = folder  # the config's folder, or None for a caller's connection

    @classmethod
    @abstractmethod
    def connect(cls, address: Address, folder: Path, zone: str, closing: ExitStack) -> Any:
        """Return an Ibis backend that only reads, and that takes dates in this time zone."""

    @abstractmethod
    def run(self, sql: str, schema: Any) -> Any:
        """Run a query and return its rows as an Arrow table."""

    @abstractmethod
    def describe(self, query: str) -> list[tuple[str, str]]:
        """Return the name and SQL type of each column of a query, without running it."""

    @abstractmethod
    def lookup(self, name: str, table: Any) -> AbstractContextManager[str]:
        """Give the SELECT by which the queries inside this context read an Arrow table of ours."""

    def kept(self, sql: str, closing: ExitStack) -> str | None:
        """Return the SELECT of a temporary copy of a query's rows, if the engine is to keep one."""
        return None

    @property
    def version(self) -> str:
        return str(self.backend.version)


class DuckDB(Engine):
    title, dialect, byte_collation = "DuckDB", "duckdb", "C"
    connection_advice = (
        "Check the address, and that no other program has the file open for writing."
    )

    @classmethod
    def connect(cls, address: Address, folder: Path, zone: str, closing: ExitStack) -> Any:
        on_disk = address.file not in ("", ":memory:")
        settings = {
            "autoinstall_known_extensions": False,  # installing one would download it
            "memory_limit": f"{cls._usual_limit():.0f}B",
            "temp_directory": closing.enter_context(TemporaryDirectory()),
        }
        backend = ibis.duckdb.connect(
            located(folder, address.file) if on_disk else ":memory:",
            read_only=on_disk,
            **settings | address.settings,
        )
        closing.callback(backend.disconnect)
        backend.settings["timezone"] = zone
        backend.settings["enable_progress_bar"] = False
        return backend

    def describe(self, query: str) -> list[tuple[str, str]]:
        """Use DESCRIBE, because Ibis 12 calls a method that DuckDB 2 does not have."""
        with self._in_config_folder():
            return [row[:2] for row in self.backend.raw_sql(f"DESCRIBE {query}").fetchall()]

    def run(self, sql: str, schema: Any) -> Any:
        return self._with_enough_memory(lambda: self.backend.con.sql(sql).to_arrow_table())

    @contextmanager
    def lookup(self, name: str, table: Any) -> Iterator[str]:
        self.backend.con.register(name, table)
        try:
            yield f"SELECT * FROM {name}"
        finally:
            self.backend.con.unregister(name)

    def kept(self, sql: str, closing: ExitStack) -> str:
        """Write Parquet, which is far smaller than a temporary table, and needs no right to one."""
        path = Path(closing.enter_context(TemporaryDirectory()), "rows.parquet")
        file = exp.convert(str(path)).sql(self.dialect)
        copy = f"COPY ({sql}) TO {file} (PRESERVE_ORDER false)"
        self._with_enough_memory(lambda: self.backend.con.execute(copy))
        return of_parquet(path)

    @staticmethod
    def _usual_limit() -> float:
        return min(DUCKDB_BYTES_PER_CORE * max(cores(), 2), memory() / 2)

    def _with_enough_memory(self, query: Callable[[], Any]) -> Any:
        """Run a query. Not every step can work on disk, so our own limit is raised if need be."""
        import duckdb

        limit = self._usual_limit()
        is_ours = self.address and not {"memory_limit", "max_memory"} & self.address.settings.keys()
        while True:
            try:
                with self._in_config_folder():
                    return query()
            except duckdb.OutOfMemoryException:
                if not is_ours:
                    raise InputError(
                        "DuckDB needs more than its `memory_limit`. Raise it."
                    ) from None
                if (limit := 1.5 * limit) > 0.8 * memory():
                    raise MemoryError from None
                self.backend.settings["memory_limit"] = f"{limit:.0f}B"

    def _in_config_folder(self) -> AbstractContextManager[object]:
        """Change to the config's folder, so that paths in a query are relative to it.

        DuckDB's `file_search_path` will not do: the working directory takes precedence over it, and
        it splits a folder's name at a comma.
        """
        return chdir(self.folder) if self.folder else nullcontext()


class Postgres(Engine):
    title, dialect, byte_collation = "PostgreSQL", "postgres", "C"
    connection_advice = (
        "Check the address, that the server is up, and the password in the environment."
    )
    naming_advice = (
        f"{Engine.naming_advice} A name is in lower case, unless it was created in quotes."
    )

    @classmethod
    def connect(cls, address: Address, folder: Path, zone: str, closing: ExitStack) -> Any:
        import psycopg

        settings: dict[str, Any] = {
            "application_name": "reportgen",
            "client_encoding": "utf8",
            "connect_timeout": 20,
            "keepalives_idle": 60,
        }
        settings |= address.settings
        connection = psycopg.connect(**settings)
        closing.callback(connection.close)
        # One transaction for the whole run, so that every query sees the same rows.
        connection.read_only = True
        connection.isolation_level = psycopg.IsolationLevel.REPEATABLE_READ
        backend = ibis.postgres.from_connection(connection)
        session = {
            "TimeZone": zone,
            "DateStyle": "ISO",
            "extra_float_digits": "1",
            "standard_conforming_strings": "on",
        }
        for setting in session.items():
            connection.execute("SELECT set_config(%s, %s, false)", setting)
        return backend

    def describe(self, query: str) -> list[tuple[str, str]]:
        """Use LIMIT 0, because Ibis would create a view, which a read-only user may not."""
        empty = self.backend.raw_sql(f"SELECT * FROM ({query}) AS source LIMIT 0")
        return [(column.name, column.type_display) for column in empty.description]

    def run(self, sql: str, schema: Any) -> Any:
        """Stream the rows, because Ibis would declare a cursor, which gets no parallel workers."""
        batches, connection = [], self.backend.con
        with connection.transaction(force_rollback=True), connection.cursor(binary=True) as cursor:
            # The planner takes a join of counts to be tiny, and would run it in quadratic time.
            # It also expects too many groups, and would sort every row to sum a few.
            for setting in ("enable_nestloop", "enable_mergejoin", "enable_sort", "jit"):
                cursor.execute("SELECT set_config(%s, 'off', true)", [setting])
            cursor.execute(_MORE_WORK_MEM)
            rows = cursor.stream(sql, size=BATCH)
            while batch := list(islice(rows, BATCH)):
                batches.append(pa.RecordBatch.from_struct_array(pa.array(batch, pa.struct(schema))))
        return pa.Table.from_batches(batches, schema)

    def lookup(self, name: str, table: Any) -> AbstractContextManager[str]:
        """Write the columns as arrays, because a read-only user may create no temporary table.

        A subquery hides their length. The planner then hashes them, and not the user's rows.
        """
        from psycopg.sql import Literal

        types, arrays = self.backend.compiler.type_mapper, []
        for column, kind in ibis.Schema.from_pyarrow(table.schema).items():
            values = Literal(table[column].to_pylist()).as_string(self.backend.con)
            arrays.append(f"(SELECT CAST({values} AS {types.to_string(kind)}[]))")
        names = ", ".join(f'"{column}"' for column in table.column_names)
        return nullcontext(f"SELECT * FROM unnest({', '.join(arrays)}) AS {name}({names})")


class Spark(Engine):
    title, dialect, byte_collation, can_inline = "Spark", "spark", "UTF8_BINARY", False
    connection_advice = "Check the settings in the address, and that Java 17 is installed."

    @classmethod
    def connect(cls, address: Address, folder: Path, zone: str, closing: ExitStack) -> Any:
        from pyspark.sql import SparkSession

        def undo(step: Callable[..., None], *arguments: str) -> None:
            with suppress(Exception):  # if Spark has died, do not hide the error that says so
                step(*arguments)

        running = SparkSession.getActiveSession()
        settings: dict[str, Any] = {
            "spark.log.level": "OFF",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            # Spark makes a folder for new tables, even though we create none.
            "spark.sql.warehouse.dir": closing.enter_context(TemporaryDirectory()),
        }
        settings |= address.settings
        if not running:
            # The default of 1 GB is too little. Unlike a property, this yields to a user's config.
            os.environ.setdefault("SPARK_DRIVER_MEMORY", "4g")
        on_ctrl_c = signal.getsignal(signal.SIGINT)
        session = running or SparkSession.builder.config(map=settings).getOrCreate()
        # Spark installs a Ctrl-C handler that can fail without stopping the run.
        if signal.getsignal(signal.SIGINT) is not on_ctrl_c:
            signal.signal(signal.SIGINT, on_ctrl_c)
        if not running:
            closing.callback(undo, session.stop)
        # Spark would otherwise fill in a ${name} inside a quoted label.
        overrides = {"spark.sql.session.timeZone": zone, "spark.sql.variable.substitute": "false"}
        for name in [*overrides, "spark.sql.mapKeyDedupPolicy"]:  # Ibis sets the last
            closing.callback(undo, session.conf.set, name, str(session.conf.get(name)))
        backend = ibis.pyspark.connect(session)
        for setting in overrides.items():
            session.conf.set(*setting)
        return backend

    def describe(self, query: str) -> list[tuple[str, str]]:
        """Ask Spark, because Ibis does not tell its zoned timestamps from its local ones."""
        types = self.backend.raw_sql(query).dtypes
        return [(name, "timestamptz" if kind == "timestamp" else kind) for name, kind in types]

    def run(self, sql: str, schema: Any) -> Any:
        """Fetch Arrow, because Ibis goes through pandas, which makes floats of nullable ints."""
        return self.backend.raw_sql(sql).toArrow()

    @contextmanager
    def lookup(self, name: str, table: Any) -> Iterator[str]:
        session = self.backend._session
        session.createDataFrame(table).createOrReplaceTempView(name)
        try:
            yield f"SELECT * FROM {name}"
        finally:
            session.catalog.dropTempView(name)


ENGINES: dict[Kind, type[Engine]] = {"postgres": Postgres, "duckdb": DuckDB, "spark": Spark}
BY_BACKEND: dict[str, type[Engine]] = {"postgres": Postgres, "duckdb": DuckDB, "pyspark": Spark}
