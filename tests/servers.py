"""Real engines on this machine, for the tests and the benchmark, and putting tables into them."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet

PASSWORD = "c0rrect/h@rse:battery?#%"
POSTGRES_TYPES = {
    "bool": "boolean",
    "date32[day]": "date",
    "double": "double precision",
    "float": "real",
    "int64": "bigint",
    "int32": "integer",
    "int8": "smallint",
    "large_string": "text",
    "string": "text",
    "timestamp[us]": "timestamp",
    "timestamp[us, tz=UTC]": "timestamptz",
}


def postgres_programs():
    """Debian keeps them off the PATH."""
    on_path = shutil.which("initdb")
    found = [Path(on_path)] if on_path else sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    return found[-1].resolve().parent if found else None


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@dataclass
class Postgres:
    """`reader` has a password, and may not even create a temporary table."""

    port: int
    owner: object
    name = "postgres"

    @property
    def connect(self):
        return f"postgresql://reader:${{TEST_DB_PASSWORD}}@127.0.0.1:{self.port}/postgres"

    def execute(self, statement):
        return self.owner.execute(statement)

    def store(self, name, rows):
        from psycopg import sql

        def typed(field):
            kind = POSTGRES_TYPES.get(str(field.type)) or str(field.type).replace("128", "")
            return sql.SQL("{} {}").format(sql.Identifier(field.name), sql.SQL(kind))

        table, columns = sql.Identifier(name), sql.SQL(", ").join(map(typed, rows.schema))
        self.execute(sql.SQL("DROP TABLE IF EXISTS {}").format(table))
        self.execute(sql.SQL("CREATE TABLE {} ({})").format(table, columns))
        with self.owner.cursor().copy(sql.SQL("COPY {} FROM STDIN CSV").format(table)) as copy:
            for batch in rows.to_batches(100_000):
                text = pa.BufferOutputStream()
                pa.csv.write_csv(batch, text, pa.csv.WriteOptions(include_header=False))
                copy.write(text.getvalue().to_pybytes())
        self.execute(sql.SQL("VACUUM ANALYZE {}").format(table))


@contextmanager
def postgres():
    import psycopg

    programs, port = postgres_programs(), free_port()
    user = "postgres" if os.geteuid() == 0 else None  # the server will not run as root
    with tempfile.TemporaryDirectory() as folder:

        def call(program, *arguments):
            command = [programs / program, "-D", f"{folder}/data", *arguments]
            subprocess.run(command, user=user, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)
        call(
            "initdb",
            "-Uowner",
            "-Ascram-sha-256",
            "--pwfile=password",
            "-EUTF8",
            "--no-locale",
            "-N",
        )
        options = f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off -c timezone=Asia/Tokyo"
        call("pg_ctl", "-o", options, "-l", f"{folder}/log", "start")
        try:
            address = {"host": "127.0.0.1", "port": port, "dbname": "postgres", "user": "owner"}
            with psycopg.connect(**address, password=PASSWORD, autocommit=True) as owner:
                owner.execute(
                    f"CREATE ROLE reader LOGIN PASSWORD '{PASSWORD}' IN ROLE pg_read_all_data"
                )
                owner.execute("REVOKE TEMPORARY ON DATABASE postgres FROM PUBLIC")
                os.environ["TEST_DB_PASSWORD"] = PASSWORD
                yield Postgres(port, owner)
        finally:
            call("pg_ctl", "-m", "immediate", "stop")


@dataclass
class DuckDB:
    file: Path
    name = "duckdb"

    @property
    def connect(self):
        return f"duckdb://{self.file}"

    def execute(self, statement, **tables):
        import duckdb

        with duckdb.connect(self.file) as owner:
            for name, rows in tables.items():
                owner.register(name, rows)
            owner.execute(statement)

    def store(self, name, rows):
        quoted = name.replace('"', '""')
        self.execute(f'CREATE OR REPLACE TABLE "{quoted}" AS FROM given', given=rows)


@dataclass
class Spark:
    session: object
    folder: Path
    name, connect = "spark", "spark://"

    def execute(self, statement):
        self.session.sql(statement)

    def store(self, name, rows):
        file = Path(tempfile.mkdtemp(dir=self.folder), "rows.parquet")
        pa.parquet.write_table(rows, file)
        self.session.read.parquet(str(file)).createOrReplaceTempView(f"`{name.replace('`', '``')}`")


@contextmanager
def spark(folder):
    from pyspark.sql import SparkSession

    os.environ["SPARK_LOCAL_IP"] = "127.0.0.1"
    settings = {
        "spark.master": "local[2]",
        "spark.log.level": "OFF",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.sql.session.timeZone": "Asia/Tokyo",
        "spark.sql.shuffle.partitions": "2",
        "spark.sql.warehouse.dir": str(folder / "warehouse"),
    }
    with SparkSession.builder.config(map=settings).getOrCreate() as session:
        yield Spark(session, folder)
