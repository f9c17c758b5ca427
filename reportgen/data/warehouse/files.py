"""Files through DuckDB: the SQL that reads a `path`, and the files that a `query` names."""

import glob
from collections import defaultdict
from pathlib import Path
from typing import Any

import sqlglot
from sqlglot import exp

from reportgen.config.data import Dataset
from reportgen.config.fields import located
from reportgen.data.readers.folders import files_in, refuse_logged_table
from reportgen.data.readers.parquet_part import Part
from reportgen.data.readers.unread import refuse_unread_format

Constants = tuple[tuple[str, str | None], ...]  # columns, each with its one value


def of_file(path: Path, dataset: Dataset, header: bool = True) -> str:
    """Text is read as text, so that DuckDB guesses no type and no order of a date."""
    if not path.is_dir():
        refuse_unread_format(path)
    files = files_in(path) if path.is_dir() else {path.name: path}
    if dataset.is_delimited:
        layout = {"delim": dataset.separator or ",", "quote": '"', "escape": '"', "comment": ""}
        options = layout | {"skip": 0, "header": header, "all_varchar": True}
        rows = _select("read_csv", [*files.values()], options)
        return f"{rows} WHERE trim(concat(*COLUMNS(*))) <> ''"
    partitions: dict[Constants, list[Path]] = defaultdict(list)
    for name, file in files.items():
        constants = Part.of(file, name).constants if path.is_dir() else {}
        partitions[tuple(constants.items())].append(file)
    return " UNION ALL BY NAME ".join(
        _select("read_parquet", members, {"union_by_name": True}, constants)
        for constants, members in partitions.items()
    )


def _select(
    reader: str, files: list[Path], options: dict[str, Any], constants: Constants = ()
) -> str:
    # DuckDB's own partitioning takes in the folders above the dataset, and overwrites columns.
    options = options | {"hive_partitioning": False}
    call = exp.Anonymous(
        this=reader,
        expressions=[
            exp.convert([glob.escape(str(file.resolve())) for file in files]),
            *(exp.var(name).eq(exp.convert(value)) for name, value in options.items()),
        ],
    )
    added = (
        exp.cast(exp.convert(value), "text").as_(name, quoted=True) for name, value in constants
    )
    return exp.select("*", *added).from_(exp.Table(this=call)).sql("duckdb")


def refuse_logged_tables(query: str, folder: Path) -> None:
    """A pattern such as 'book/*.parquet' would take in a Delta table's overwritten files."""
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
