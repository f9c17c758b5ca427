"""Turning a file or a DataFrame into a source. Only the wanted columns are read."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa

from reportgen.config.fields import label_key
from reportgen.data import csv_file
from reportgen.data.cells import Cells
from reportgen.data.source import Source, find_columns
from reportgen.errors import InputError, Key

if TYPE_CHECKING:
    import pandas as pd


@dataclass(frozen=True)
class Request:
    """The columns to read, each with the setting that names it, and their missing codes."""

    columns: Mapping[str, Key]
    missing: Mapping[str, list[str]]

    def cells(self, source: str, places: dict[str, int], read: dict[int, Any]) -> dict[str, Cells]:
        codes = {label_key(column): codes for column, codes in self.missing.items()}
        for column, place in places.items():
            kind = read[place].type
            if pa.types.is_nested(kind) or "binary" in str(kind) or "extension" in str(kind):
                message = f"{source}: column '{column}' holds {kind}. Store text or numbers."
                raise InputError(message)
        return {c: Cells(read[place], codes.get(label_key(c), [])) for c, place in places.items()}


def read_file(path: Path, request: Request, key: Key) -> Source:
    read = _read_parquet if path.suffix.lower() in (".parquet", ".pq") else _read_csv
    try:
        return read(path, request)
    except OSError as error:
        cause = error.strerror or "the file is damaged"
        message = f"cannot read {path}: {cause}. Paths are relative to the config file."
        raise InputError(message, key) from None


def read_frame(frame: "pd.DataFrame", name: str, request: Request) -> Source:
    source = f"data['{name}']"
    if not hasattr(frame, "iloc") or frame.ndim != 2:
        raise InputError(f"{source} is a {type(frame).__name__}. Pass a pandas DataFrame.")
    places = find_columns([str(column) for column in frame.columns], request.columns, source)
    read = {place: _from_series(frame.iloc[:, place]) for place in set(places.values())}
    return Source(source, len(frame), request.cells(source, places, read), "position {}".format)


def _from_series(series: "pd.Series[Any]") -> Any:
    # Columns of Python objects may mix numbers with text, and are parsed as a file would be.
    plain = series.dtype.kind in "biufM" and "Sparse" not in str(series.dtype)
    array = pa.array(series if plain else series.astype("str"), from_pandas=True)
    return array if isinstance(array, pa.ChunkedArray) else pa.chunked_array([array])


def _plain(column: Any) -> Any:
    """pandas stores its periods as numbers of a type that only it can read."""
    if getattr(column.type, "extension_name", "") != "pandas.period":
        return column
    return _from_series(column.to_pandas())


def _read_csv(path: Path, request: Request) -> Source:
    header = csv_file.read_header(path)
    places = find_columns(header, request.columns, str(path))
    read, sha256 = csv_file.read_columns(path, header, set(places.values()))
    rows = len(next(iter(read.values())))
    cells = request.cells(str(path), places, read)
    return Source(str(path), rows, cells, partial(csv_file.line_of, path), sha256)


def _read_parquet(path: Path, request: Request) -> Source:
    import pyarrow.parquet

    with path.open("rb") as file:
        sha256 = hashlib.file_digest(file, "sha256").hexdigest()
    try:
        parquet = pyarrow.parquet.ParquetFile(pa.OSFile(str(path)))
        header = parquet.schema_arrow.names
        places = find_columns(header, request.columns, str(path))
        table = parquet.read([header[place] for place in set(places.values())])
    except pa.ArrowException:
        raise InputError(f"{path}: this is not a whole Parquet file. Export it again.") from None
    cells = request.cells(str(path), places, {p: _plain(table[header[p]]) for p in places.values()})
    return Source(str(path), table.num_rows, cells, lambda row: f"row {row + 1}", sha256)
