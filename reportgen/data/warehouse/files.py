"""Build the SELECT with which DuckDB reads a dataset's `path`, and check the files in a `query`."""

import glob
from collections import defaultdict
from pathlib import Path
from typing import Any

import sqlglot
from sqlglot import exp

from reportgen.config.data import Dataset
from reportgen.config.fields import located
from reportgen.data.readers.folders import files_in, refuse_logged_table
from reportgen.data.readers.parquet_part import ParquetPart
from reportgen.data.readers.unread import refuse_unread_format


def of_file(path: Path, dataset: Dataset, header: bool = True) -> str:
    """Return the SELECT that reads a CSV file, a Parquet file or a folder of Parquet files.

    Every column of a CSV file is read as text, so that DuckDB guesses neither a type nor the order
    of day and month.
    """
    if not path.is_dir():
        refuse_unread_format(path)
    files = files_in(path) if path.is_dir() else {path.name: path}
    if dataset.is_delimited:
        layout = {"delim": dataset.separator or ",", "quote": '"', "escape": '"', "comment": ""}
        options = layout | {"skip": 0, "header": header, "all_varchar": True}
        rows = _select("read_csv", [*files.values()], options)
        return f"{rows} WHERE trim(concat(*COLUMNS(*))) <> ''"
    if not path.is_dir():
        return of_parquet(path)
    by_partition_columns: dict[object, list[ParquetPart]] = defaultdict(list)
    for name, file in files.items():
        part = ParquetPart.of(file, name)
        # A stored column called file_index hides DuckDB's own, so such a file is read by itself.
        hides_index = "file_index" in map(str.lower, part.stored)
        by_partition_columns[file if hides_index else tuple(part.constants)].append(part)
    return " UNION ALL BY NAME ".join(map(_select_partitioned, by_partition_columns.values()))


def of_parquet(file: Path) -> str:
    return _select("read_parquet", [file], {})


def _select_partitioned(parts: list[ParquetPart]) -> str:
    """Return one SELECT for files that have the same Hive partition columns.

    Each row's partition values are looked up in a list by DuckDB's `file_index`.
    """
    position = "file_index::BIGINT + 1" if len(parts) > 1 else "1"
    extra = []
    for name in parts[0].constants:
        values = exp.cast(exp.convert([part.constants[name] for part in parts]), "text[]")
        value = exp.Anonymous(this="list_extract", expressions=[values, exp.var(position)])
        extra.append(value.as_(name, quoted=True))
    return _select("read_parquet", [part.file for part in parts], {"union_by_name": True}, *extra)


def _select(reader: str, files: list[Path], options: dict[str, Any], *extra: Any) -> str:
    # DuckDB's own partitioning takes in the folders above the dataset, and overwrites columns.
    options = options | {"hive_partitioning": False}
    call = exp.Anonymous(
        this=reader,
        expressions=[
            exp.convert([glob.escape(str(file.resolve())) for file in files]),
            *(exp.var(name).eq(exp.convert(value)) for name, value in options.items()),
        ],
    )
    return exp.select("*", *extra).from_(exp.Table(this=call)).sql("duckdb")


def refuse_logged_tables(query: str, folder: Path) -> None:
    """Refuse a query that reads the files of a Delta Lake, Iceberg or Hudi table directly.

    A pattern such as 'book/*.parquet' would take in files that the table has overwritten.
    """
    for source in sqlglot.parse_one(query, "duckdb").find_all(exp.Table):
        reads_folders = source.this.sql("duckdb").lower().startswith(("read_", "parquet_scan("))
        for name in (each.name for each in source.this.find_all(exp.Literal, exp.Identifier)):
            if glob.has_magic(name):
                pattern = str(located(Path(glob.escape(str(folder))), name))
                found = glob.iglob(pattern, recursive=True)  # noqa: PTH207
                for parent in sorted({Path(file).parent for file in found}):
                    refuse_logged_table(parent)
            elif reads_folders and name and located(folder, name).is_dir():
                refuse_logged_table(located(folder, name))
