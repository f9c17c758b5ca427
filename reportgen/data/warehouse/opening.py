"""Open the table that a dataset names in an engine, or the Ibis table that a caller passes.

Either way the result holds a connection and one SELECT, which every later query reads from.
"""

import re
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import ibis

from reportgen.config.address import Address
from reportgen.config.data import Dataset
from reportgen.config.fields import located
from reportgen.data.query_log import QueryLog
from reportgen.data.readers import opening_errors
from reportgen.data.warehouse import files, sql
from reportgen.data.warehouse.engines import BY_BACKEND, ENGINES, DuckDB, Engine, Spark
from reportgen.data.warehouse.remote_table import RemoteTable, as_input_errors
from reportgen.errors import InputError, Key, without_passwords

_GENERATED_NAME = r"ibis_\w+_[a-z0-9]{26}"  # Ibis makes up new ones in each run


def connected(
    name: str, dataset: Dataset, folder: Path, engines: dict[str, Engine], closing: ExitStack
) -> RemoteTable:
    """Open a dataset that has `connect`, whether it names a table, a query or a file.

    Datasets with the same address share one of the `engines`, which stays open until `closing`
    ends.
    """
    assert dataset.connect
    key: Key = ("datasets", name)
    zone = dataset.time_zone or "UTC"
    address = Address.of(dataset.connect)
    engine_class = ENGINES[address.kind]
    if dataset.path and engine_class is not DuckDB:
        message = f"only DuckDB reads a `path`. Give {engine_class.title} a `table` or a `query`."
        raise InputError(message, (*key, "path"))
    if dataset.connect not in engines:
        if engine_class is Spark and any(isinstance(each, Spark) for each in engines.values()):
            message = "a program has one Spark session. Give each of its datasets the same address."
            raise InputError(message, (*key, "connect"))
        failure = f"cannot connect to {engine_class.title}"
        with as_input_errors(
            failure, engine_class.connection_advice, (*key, "connect"), address.secrets
        ):
            backend = engine_class.connect(address, folder, zone, closing)
        engines[dataset.connect] = engine_class(backend, folder.resolve(), address)
    engine = engines[dataset.connect]
    if dataset.path:  # DuckDB is given an absolute path, so it need not change directory
        engine = engine_class(engine.backend, None, address)
        return _open_file(located(folder, dataset.path), dataset, engine, zone, key, closing)
    if dataset.table:
        title, key = f"table {'.'.join(dataset.table)}", (*key, "table")
        query = sql.of_table(dataset.table, engine)
    else:
        title, key = f"query {name}", (*key, "query")
        query = sql.of_query(dataset.query or "", engine, key)
        if engine_class is DuckDB:
            files.refuse_logged_tables(query, folder)
    query_log = QueryLog(title, query, engine.title, engine.version)
    return RemoteTable(title, engine, query, zone, key, query_log, closing, address.secrets)


def _open_file(
    path: Path, dataset: Dataset, engine: Engine, zone: str, key: Key, closing: ExitStack
) -> RemoteTable:
    with opening_errors(path, key):
        query = files.of_file(path, dataset)
    remedy = "DuckDB takes Parquet and plain CSV. For any other file, leave out `connect`."
    query_log, header = QueryLog(path.name, "", engine.title, engine.version), None
    if dataset.is_delimited:  # DuckDB renames a repeated column name, so read the header as data
        with as_input_errors(f"DuckDB could not read {path}", remedy, (*key, "path"), ()):
            first = engine.backend.raw_sql(f"{files.of_file(path, dataset, header=False)} LIMIT 1")
            header = [name or "" for name in first.fetchone() or ()]
    return RemoteTable(
        str(path), engine, query, zone, (*key, "path"), query_log, closing, (), header, remedy
    )


def given(name: str, table: Any, closing: ExitStack) -> RemoteTable:
    """Open a caller's Ibis table. Its connection is used as it stands, and left open."""
    source, key = f"data['{name}']", ("datasets", name)
    if not isinstance(table, ibis.Table):
        raise InputError(f"{source} is a {type(table).__name__}. Pass a whole Ibis table.")
    with as_input_errors(f"{source} cannot be read", "Check its connection.", key, ()):
        backend = ibis.get_backend(table)
        if backend.name not in BY_BACKEND:
            raise InputError(
                f"{source} is in {backend.name}, and reportgen counts in PostgreSQL, DuckDB and "
                "Spark. Pass its rows, as table.to_pandas()."
            )
        backend._run_pre_execute_hooks(table)  # hands the engine any tables held in memory
        query = backend.compile(table)
    recorded = without_passwords(re.sub(_GENERATED_NAME, "unnamed", query))
    engine = BY_BACKEND[backend.name](backend)
    query_log = QueryLog(f"Ibis table {name}", recorded, engine.title, engine.version, passed=True)
    return RemoteTable(source, engine, query, "", key, query_log, closing)
