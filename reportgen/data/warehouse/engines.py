"""All that differs between PostgreSQL, DuckDB and Spark: connecting, and getting Arrow back."""

import os
import signal
from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import AbstractContextManager, ExitStack, chdir, nullcontext, suppress
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, ClassVar

import ibis
import pyarrow as pa

from reportgen.config.address import Address, Kind
from reportgen.config.fields import located

BATCH = 50_000  # rows


class Engine(ABC):
    title: ClassVar[str]
    dialect: ClassVar[str]  # sqlglot's name for it
    by_bytes: ClassVar[str]  # the collation under which only equal bytes are equal text
    can_inline: ClassVar[bool] = True  # whether it takes NOT MATERIALIZED
    to_connect: ClassVar[str]  # advice, when that fails
    to_name: ClassVar[str] = "Check the name and the right to read it."

    def __init__(self, backend: Any, folder: Path | None = None) -> None:
        self.backend = backend
        self.folder = folder  # the config's, unless the connection is the caller's

    @classmethod
    @abstractmethod
    def connect(cls, address: Address, folder: Path, zone: str, closing: ExitStack) -> Any:
        """An Ibis backend that only reads, and takes dates in this time zone."""

    @abstractmethod
    def run(self, sql: str, schema: Any) -> Any:
        """The rows of a query, as an Arrow table."""

    @abstractmethod
    def describe(self, query: str) -> list[tuple[str, str]]:
        """The name and SQL type of each column of a query, which is not run."""

    @property
    def version(self) -> str:
        return str(self.backend.version)


class DuckDB(Engine):
    title, dialect, by_bytes = "DuckDB", "duckdb", "C"
    to_connect = "Check the address, and that no other program has the file open for writing."

    @classmethod
    def connect(cls, address: Address, folder: Path, zone: str, closing: ExitStack) -> Any:
        on_disk = address.file not in ("", ":memory:")
        settings = {
            "autoinstall_known_extensions": False,  # which would download them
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
        """Ibis 12 asks for this by a method that DuckDB 2 no longer has."""
        with self._beside_the_config():
            return [row[:2] for row in self.backend.raw_sql(f"DESCRIBE {query}").fetchall()]

    def run(self, sql: str, schema: Any) -> Any:
        with self._beside_the_config():
            return self.backend.con.sql(sql).to_arrow_table()

    def _beside_the_config(self) -> AbstractContextManager[object]:
        """DuckDB's `file_search_path` yields to the working directory, and splits at a comma."""
        return chdir(self.folder) if self.folder else nullcontext()


class Postgres(Engine):
    title, dialect, by_bytes = "PostgreSQL", "postgres", "C"
    to_connect = "Check the address, that the server is up, and the password in the environment."
    to_name = f"{Engine.to_name} A name is in lower case, unless it was created in quotes."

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
        """Ibis would create a view to find this out, which a reader may not do."""
        empty = self.backend.raw_sql(f"SELECT * FROM ({query}) AS source LIMIT 0")
        return [(column.name, column.type_display) for column in empty.description]

    def run(self, sql: str, schema: Any) -> Any:
        """Ibis would declare a cursor, for which the server uses no parallel workers."""
        batches, connection = [], self.backend.con
        with connection.transaction(force_rollback=True), connection.cursor(binary=True) as cursor:
            # The planner takes a join of counts to be tiny, and would run it in quadratic time.
            for setting in ("enable_nestloop", "enable_mergejoin", "jit"):
                cursor.execute("SELECT set_config(%s, 'off', true)", [setting])
            rows = cursor.stream(sql, size=BATCH)
            while batch := list(islice(rows, BATCH)):
                batches.append(pa.RecordBatch.from_struct_array(pa.array(batch, pa.struct(schema))))
        return pa.Table.from_batches(batches, schema)


class Spark(Engine):
    title, dialect, by_bytes, can_inline = "Spark", "spark", "UTF8_BINARY", False
    to_connect = "Check the settings in the address, and that Java 17 is installed."

    @classmethod
    def connect(cls, address: Address, folder: Path, zone: str, closing: ExitStack) -> Any:
        from pyspark.sql import SparkSession

        def undo(step: Callable[..., None], *arguments: str) -> None:
            with suppress(Exception):  # if Spark has died, that is the error to tell of
                step(*arguments)

        running = SparkSession.getActiveSession()
        settings: dict[str, Any] = {
            "spark.log.level": "OFF",
            "spark.ui.enabled": "false",
            "spark.ui.showConsoleProgress": "false",
            # Where it would put new tables. It makes the folder even if there are none.
            "spark.sql.warehouse.dir": closing.enter_context(TemporaryDirectory()),
        }
        settings |= address.settings
        if not running:  # its own 1 GB is too little. Unlike a property, this yields to any config
            os.environ.setdefault("SPARK_DRIVER_MEMORY", "4g")
        on_ctrl_c = signal.getsignal(signal.SIGINT)
        session = running or SparkSession.builder.config(map=settings).getOrCreate()
        if signal.getsignal(signal.SIGINT) is not on_ctrl_c:  # Spark's own can fail, and not stop
            signal.signal(signal.SIGINT, on_ctrl_c)
        if not running:
            closing.callback(undo, session.stop)
        # Spark would otherwise fill in a ${name} inside a quoted label.
        ours = {"spark.sql.session.timeZone": zone, "spark.sql.variable.substitute": "false"}
        for name in [*ours, "spark.sql.mapKeyDedupPolicy"]:  # Ibis sets the last
            closing.callback(undo, session.conf.set, name, str(session.conf.get(name)))
        backend = ibis.pyspark.connect(session)
        for setting in ours.items():
            session.conf.set(*setting)
        return backend

    def describe(self, query: str) -> list[tuple[str, str]]:
        """Ibis does not tell Spark's instants from its local times."""
        types = self.backend.raw_sql(query).dtypes
        return [(name, "timestamptz" if kind == "timestamp" else kind) for name, kind in types]

    def run(self, sql: str, schema: Any) -> Any:
        """Ibis would go through pandas, which makes floats of whole numbers with a gap."""
        return self.backend.raw_sql(sql).toArrow()


ENGINES: dict[Kind, type[Engine]] = {"postgres": Postgres, "duckdb": DuckDB, "spark": Spark}
BY_BACKEND: dict[str, type[Engine]] = {"postgres": Postgres, "duckdb": DuckDB, "pyspark": Spark}
