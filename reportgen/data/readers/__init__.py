"""Turning a file or a DataFrame into a source. Only the wanted columns are kept."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from reportgen.data.readers.delimited import read_delimited
from reportgen.data.readers.excel import read_excel
from reportgen.data.readers.parquet import read_parquet
from reportgen.data.readers.request import Request
from reportgen.data.readers.statistical import read_statistical
from reportgen.data.source import Source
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
        return read(path, request)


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
