"""Read the wanted columns of a file into a `Source`, choosing the reader by the file's name."""

import re
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path

from reportgen.data.readers.delimited import read_delimited
from reportgen.data.readers.excel import read_excel
from reportgen.data.readers.folders import files_in
from reportgen.data.readers.parquet import read_parquet
from reportgen.data.readers.request import Request
from reportgen.data.readers.statistical import KINDS, read_statistical
from reportgen.data.readers.unread import PACKED, refuse_unread_format
from reportgen.data.reread_column import RereadColumn
from reportgen.data.source import Source
from reportgen.data.totals import without_totals
from reportgen.errors import InputError, Key

_READER_BY_SUFFIX = {
    **dict.fromkeys([".parquet", ".parq", ".pq"], read_parquet),
    **dict.fromkeys([".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"], read_excel),
    **dict.fromkeys(KINDS, read_statistical),
}
_PARQUET_CODEC = r"\.(gz|gzip|snappy|zstd?|lz4|br|brotli)"  # used inside the file, not round it
_READERS_BY_SETTING = {
    "sheet": [read_excel],
    "names": [read_delimited, read_excel],
    "separator": [read_delimited],
    "encoding": [read_delimited, read_statistical],
}


def read_file(path: Path, request: Request, closing: ExitStack | None = None) -> Source:
    """Return a file's cases: its rows, less any that are totals of the others."""
    source = read_rows(path, request, closing)
    return without_totals(source, request)


def read_rows(path: Path, request: Request, closing: ExitStack | None = None) -> Source:
    """Return a file's rows. If some will be read again, `closing` ends by checking the file."""
    with opening_errors(path, request.key):
        require_unchanged = before_reading(path, request)
        try:
            source = reader_of(path)(path, request)
        finally:
            require_unchanged()
    if closing and any(isinstance(each, RereadColumn) for each in source.columns.values()):
        closing.callback(require_unchanged)
    return source


def before_reading(path: Path, request: Request) -> Callable[[], None]:
    """Refuse a setting that does not suit the file. Return a check that it is unchanged."""
    for setting, readers in _READERS_BY_SETTING.items():
        if getattr(request.dataset, setting) and reader_of(path) not in readers:
            problem = "names its own columns" if setting == "names" else "has none"
            message = f"a file like {path.name} {problem}. Remove it."
            raise InputError(message, (*request.key, setting))
    return partial(_require_unchanged, path, _state_of(path), request.key)


def _require_unchanged(path: Path, before: list[tuple[object, ...]], dataset: Key) -> None:
    """A file is read for its hash and again for its rows, and the two must match."""
    with opening_errors(path, dataset):
        if _state_of(path) != before:
            remedy = "Run again once it is fully written."
            raise InputError(f"{path} changed while it was being read. {remedy}", dataset)


def reader_of(path: Path) -> Callable[[Path, Request], Source]:
    if path.is_dir():
        return read_parquet
    refuse_unread_format(path)
    suffix, inner = path.suffix.lower(), _READER_BY_SUFFIX.get(Path(path.stem).suffix.lower())
    if inner is read_parquet and re.fullmatch(_PARQUET_CODEC, suffix):
        return read_parquet
    if inner and re.fullmatch(PACKED, suffix):
        raise InputError(f"{path} is packed, and only text is read that way. Unpack it.")
    return _READER_BY_SUFFIX.get(suffix, read_delimited)


def _state_of(path: Path) -> list[tuple[object, ...]]:
    """Return metadata that changes when a file, or any file of a folder, is written or replaced."""
    files = files_in(path).values() if path.is_dir() else [path]
    states = {file: file.stat() for file in files}
    return [(file, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for file, s in states.items()]


@contextmanager
def opening_errors(path: Path, dataset: Key) -> Iterator[None]:
    """Turn an OSError into an InputError about the dataset's `path`."""
    try:
        yield
    except OSError as error:
        place, cause = error.filename or path, error.strerror
        if not cause:
            cause = "it is damaged. Export it again"
        elif path in Path(place).parents:
            cause += ". It is part of the dataset, so restore it or the right to read it"
        else:
            cause += ". Paths are relative to the config file"
        raise InputError(f"cannot read {place}: {cause}.", dataset and (*dataset, "path")) from None
