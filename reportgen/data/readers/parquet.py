"""Read a Parquet file, or a folder of them such as Spark and Hive write."""

import hashlib
from bisect import bisect_right
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import accumulate
from pathlib import Path
from typing import Any

from reportgen.config.fields import label_key
from reportgen.data.arrow import ArrowColumns, concatenated
from reportgen.data.numbers import Convention
from reportgen.data.readers.folders import files_in
from reportgen.data.readers.parquet_part import ParquetPart
from reportgen.data.readers.request import Request, sha256_of
from reportgen.data.readers.room import require_room
from reportgen.data.reread_column import InUse, RereadColumn
from reportgen.data.source import Source
from reportgen.results.figures import Message, message
from reportgen.stats.threads import in_two_threads

# Where the features have more values than this, each is read whenever it is needed.
MAX_HELD, FEW_FEATURES = 50_000_000, 20
ROWS_PER_COLUMN = 500  # a file with fewer takes longer to open than one column takes to read


def parts_of(path: Path) -> dict[str, ParquetPart]:
    files = files_in(path) if path.is_dir() else {path.name: path}
    return {name: ParquetPart.of(file, name) for name, file in files.items()}


def described(path: Path, parts: dict[str, ParquetPart]) -> tuple[Message, str]:
    """Return what the report calls a file or a folder of them, and its SHA-256."""
    if not path.is_dir():
        return message("source.read_as.parquet"), sha256_of(path)
    listing = "".join(f"{sha256_of(part.file)}  {name}\n" for name, part in parts.items())
    sha256 = hashlib.sha256(listing.encode()).hexdigest()
    return message("source.read_as.parquet_folder", count=len(parts)), sha256


def read_parquet(path: Path, request: Request) -> Source:
    parts = list((files := parts_of(path)).values())
    starts = [0, *accumulate(part.rows for part in parts)]
    wanted = list(request.places(_header_of(parts), str(path)))
    # A column that was added to the table later is absent from its older parts.
    keys = {column: request.columns.get(column, ()) for column in wanted}
    lenient = replace(request, columns=keys, optional=wanted)
    places = [lenient.places(part.header, str(part.file)) for part in parts]

    def read(columns: list[str]) -> ArrowColumns:
        located = zip(parts, places, strict=True)
        return concatenated([part.read({c: at.get(c) for c in columns}) for part, at in located])

    def one(column: str) -> Any:
        values = read([column])[column]
        request.is_readable(str(path), column, values.type)
        return values

    features = [column for column in wanted if column in request.features]
    is_too_wide = _is_too_wide(parts, len(features))
    require_room(path, starts[-1])
    with ThreadPoolExecutor(1) as background:
        description = background.submit(described, path, files)
        reread = _reread(one, features, request) if is_too_wide else {}
        held = read([column for column in wanted if column not in reread])

    def place(row: int) -> str:
        index = bisect_right(starts, row) - 1
        in_file = f"row {row - starts[index] + 1}"
        return f"{[*files][index]}, {in_file}" if path.is_dir() else in_file

    cells = request.cells(str(path), held) | reread
    cells = {column: cells[column] for column in wanted if column in cells}
    for column in cells:
        if any(part.rows and column not in at for part, at in zip(parts, places, strict=True)):
            cells[column].notes.add(message("source.column.absent_from_a_file"))
    return Source(str(path), starts[-1], cells, place, *description.result())


def _is_too_wide(parts: list[ParquetPart], features: int) -> bool:
    """Return whether the features are too many to hold, and quick enough to read again."""
    rows, opened = sum(part.rows for part in parts), sum(len(part.stored) for part in parts)
    return (
        features > FEW_FEATURES and rows * features > MAX_HELD and rows >= ROWS_PER_COLUMN * opened
    )


def _reread(
    read: Callable[[str], Any], names: list[str], request: Request
) -> dict[str, RereadColumn]:
    in_use, convention = InUse(), Convention(request.dataset.decimal)

    def first_reading(name: str) -> RereadColumn:
        return RereadColumn(partial(read, name), in_use, request.codes_of(name), convention)

    return dict(zip(names, in_two_threads(first_reading, names, MAX_HELD), strict=True))


def _header_of(parts: list[ParquetPart]) -> list[str]:
    """Return every column that any file has, spelt as in the first file that has it."""
    header: list[str] = []
    for names in dict.fromkeys(tuple(part.header) for part in parts):
        known = set(map(label_key, header))
        header += [name for name in names if label_key(name) not in known]
    return header
