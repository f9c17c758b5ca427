"""Turning a file or a DataFrame into a source. Only the wanted columns are kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reportgen.data.readers.delimited import read_delimited
from reportgen.data.readers.excel import read_excel
from reportgen.data.readers.parquet import files_in, read_parquet
from reportgen.data.readers.request import Request
from reportgen.data.readers.statistical import read_statistical
from reportgen.data.source import Source
from reportgen.data.totals import without_totals
from reportgen.errors import InputError, Key

_BY_SUFFIX = {
    **dict.fromkeys([".parquet", ".pq"], read_parquet),
    **dict.fromkeys([".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"], read_excel),
    **dict.fromkeys([".sas7bdat", ".xpt", ".dta"], read_statistical),
}
_ONLY_FOR = {
    "sheet": [read_excel],
    "separator": [read_delimited],
    "encoding": [read_delimited, read_statistical],
}


def read_file(path: Path, request: Request) -> Source:
    with opening_errors(path, request.key):
        read = (
            read_parquet if path.is_dir() else _BY_SUFFIX.get(path.suffix.lower(), read_delimited)
        )
        for setting, readers in _ONLY_FOR.items():
            if getattr(request.dataset, setting) and read not in readers:
                raise InputError(
                    f"a file like {path.name} has none. Remove it.", (*request.key, setting)
                )
        before = _state_of(path)
        try:
            return without_totals(read(path, request))
        finally:
            # The hash and the rows are read apart, and must be of the same bytes.
            if _state_of(path) != before:
                raise InputError(
                    f"{path} changed while it was being read. Run again once it is fully written.",
                    request.key,
                )


def _state_of(path: Path) -> list[tuple[object, ...]]:
    """What any write to a file, or swap of it, changes. Of a folder, that of each of its files."""
    files = files_in(path).values() if path.is_dir() else [path]
    states = {file: file.stat() for file in files}
    return [(file, s.st_ino, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for file, s in states.items()]


@contextmanager
def opening_errors(path: Path, dataset: Key) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        cause = (
            f"{error.strerror}. Paths are relative to the config file"
            if error.strerror
            else "it is damaged. Export it again"
        )
        raise InputError(f"cannot read {path}: {cause}.", dataset and (*dataset, "path")) from None
