"""A Parquet file, or a folder of them such as Spark and Hive write."""

import hashlib
from bisect import bisect_right
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import accumulate
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import pyarrow as pa

from reportgen.data.readers.folding import Columns, fold, joined
from reportgen.data.readers.frames import from_series
from reportgen.data.readers.request import Request, sha256_of
from reportgen.data.source import Source
from reportgen.errors import InputError

HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"
MOST_UNFOLDED = 10_000_000  # rows
BATCH = 2_000_000


def read_parquet(path: Path, request: Request) -> Source:
    files = files_in(path) if path.is_dir() else {path.name: path}
    starts = [0, *accumulate(map(_rows_in, files.values()))]

    def batches(size: int | None) -> Iterator[Columns]:
        return (each for name, file in files.items() for each in _read(file, name, request, size))

    with ThreadPoolExecutor(1) as background:
        hashes = background.map(sha256_of, files.values())
        folded = fold(batches(BATCH)) if request.countable and starts[-1] > MOST_UNFOLDED else None
        read = folded.columns if folded else joined(list(batches(None)))
        digests = dict(zip(files, hashes, strict=True))

    def place(row: int) -> str:
        row = int(folded.first[row]) if folded else row
        index = bisect_right(starts, row) - 1
        return f"{[*files][index]}, " * path.is_dir() + f"row {row - starts[index] + 1}"

    described, sha256 = "Parquet", digests.get(path.name, "")
    if path.is_dir():
        listing = "".join(f"{digest}  {name}\n" for name, digest in digests.items())
        described, sha256 = (
            f"a folder of {len(files)} Parquet files",
            hashlib.sha256(listing.encode()).hexdigest(),
        )
    rows, repeats = (len(folded.first), folded.repeats) if folded else (starts[-1], None)
    cells = request.cells(str(path), read, repeats=repeats)
    return Source(str(path), rows, cells, place, described, sha256, repeats=repeats)


def files_in(folder: Path) -> dict[str, Path]:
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


@contextmanager
def _opened(file: Path) -> Iterator[Any]:
    import pyarrow.parquet

    try:
        # Buffering ahead would keep every batch that has been read.
        with pyarrow.parquet.ParquetFile(pa.OSFile(str(file)), pre_buffer=False) as parquet:
            yield parquet
    except pa.ArrowException:
        raise InputError(f"{file}: this is not a whole Parquet file. Export it again.") from None


def _rows_in(file: Path) -> int:
    file.open("rb").close()  # for Python's account of why it cannot be opened, not Arrow's
    with _opened(file) as parquet:
        return int(parquet.metadata.num_rows)


def _read(file: Path, name: str, request: Request, size: int | None) -> Iterator[Columns]:
    """In batches of this size, or whole. Folders named column=value hold that column, as text."""
    pairs = (part.partition("=") for part in name.split("/")[:-1] if "=" in part)
    with _opened(file) as parquet:
        stored = parquet.schema_arrow.names
        constants = {unquote(key): unquote(value) for key, _, value in pairs if key not in stored}
        header = [*stored, *constants]
        names = {column: header[at] for column, at in request.places(header, str(file)).items()}
        wanted = sorted(set(names.values()) - set(constants))
        periods = {
            c: _periods(file, c) for c in wanted if _is_period(parquet.schema_arrow.field(c))
        }
        batches = parquet.iter_batches(size, columns=wanted) if size else [parquet.read(wanted)]
        start = 0
        for table in map(pa.table, batches):
            found = {column: table[column] for column in wanted}
            found |= {c: values.slice(start, len(table)) for c, values in periods.items()}
            for column in constants.keys() & names.values():
                value = None if constants[column] == HIVE_NULL else constants[column]
                found[column] = pa.chunked_array(
                    [pa.repeat(pa.scalar(value, pa.string()), len(table))]
                )
            start += len(table)
            yield {column: found[stored_as] for column, stored_as in names.items()}


def _is_period(field: Any) -> bool:
    return b"pandas.period" in (field.metadata or {}).values() or "pandas.period" in str(field.type)


def _periods(file: Path, column: str) -> Any:
    """pandas stores its periods as numbers that only it can read."""
    import pandas as pd

    return from_series(pd.read_parquet(file, columns=[column], partitioning=None)[column])
