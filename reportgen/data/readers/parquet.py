"""A Parquet file, or a folder of them such as Spark and Hive write."""

import hashlib
from bisect import bisect_right
from itertools import accumulate
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pyarrow as pa

from reportgen.data.readers.frames import from_series
from reportgen.data.readers.request import Request, sha256_of
from reportgen.data.source import Source
from reportgen.errors import InputError

HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"


def read_parquet(path: Path, request: Request) -> Source:
    files = _files_in(path) if path.is_dir() else {path.name: path}
    digests = {name: sha256_of(file) for name, file in files.items()}
    parts = [_read(file, name, request) for name, file in files.items()]
    starts = [0, *accumulate(rows for rows, _ in parts)]
    read = {
        c: _joined([columns[c] for _, columns in parts])
        for c in parts[0][1]
        if all(c in p for _, p in parts)
    }

    def place(row: int) -> str:
        index = bisect_right(starts, row) - 1
        return f"{[*files][index]}, " * path.is_dir() + f"row {row - starts[index] + 1}"

    described, sha256 = "Parquet", digests.get(path.name, "")
    if path.is_dir():
        listing = "".join(f"{digest}  {name}\n" for name, digest in digests.items())
        described, sha256 = (
            f"a folder of {len(files)} Parquet files",
            hashlib.sha256(listing.encode()).hexdigest(),
        )
    return Source(str(path), starts[-1], request.cells(str(path), read), place, described, sha256)


def _files_in(folder: Path) -> dict[str, Path]:
    """Names that start with a dot or an underscore are the writer's notes, not data."""
    names = sorted(
        file.relative_to(folder).as_posix() for file in folder.rglob("*") if file.is_file()
    )
    files = {
        n: folder / n
        for n in names
        if not any(part.startswith((".", "_")) for part in n.split("/"))
    }
    if not files:
        raise InputError(
            f"{folder} holds no Parquet file. Name a file, or a folder of Parquet files."
        )
    return files


def _read(file: Path, name: str, request: Request) -> tuple[int, dict[str, Any]]:
    """Folders named column=value hold that column, as text."""
    import pyarrow.parquet

    pairs = (part.partition("=") for part in name.split("/")[:-1] if "=" in part)
    try:
        with pyarrow.parquet.ParquetFile(pa.OSFile(str(file))) as parquet:
            stored, rows = parquet.schema_arrow.names, parquet.metadata.num_rows
            constants = {
                unquote(column): unquote(value)
                for column, _, value in pairs
                if column not in stored
            }
            header = [*stored, *constants]
            names = {column: header[at] for column, at in request.places(header, str(file)).items()}
            table = parquet.read(sorted(set(names.values()) - set(constants)))
    except pa.ArrowException:
        raise InputError(f"{file}: this is not a whole Parquet file. Export it again.") from None

    def column(stored_as: str) -> Any:
        if stored_as in constants:
            value = None if constants[stored_as] == HIVE_NULL else constants[stored_as]
            return pa.chunked_array([pa.repeat(pa.scalar(value, pa.string()), rows)])
        if b"pandas.period" in (
            table.field(stored_as).metadata or {}
        ).values() or "pandas.period" in str(table[stored_as].type):
            return _periods(file, stored_as)
        return table[stored_as]

    return rows, {wanted: column(stored_as) for wanted, stored_as in names.items()}


def _periods(file: Path, column: str) -> Any:
    """pandas stores its periods as numbers that only it can read."""
    import pandas as pd

    return from_series(pd.read_parquet(file, columns=[column], partitioning=None)[column])


def _joined(columns: list[Any]) -> Any:
    if len({column.type for column in columns}) > 1:
        columns = [column.cast(pa.string()) for column in columns]
    return pa.chunked_array(
        [chunk for column in columns for chunk in column.chunks], columns[0].type
    )
