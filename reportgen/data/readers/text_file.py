"""Open a text file, compressed or not: as bytes for Arrow, or as records with line numbers."""

import csv
import io
import lzma
import zipfile
import zlib
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import pyarrow as pa

from reportgen.decoding import encoding_of
from reportgen.errors import InputError, recognising_lack_of_memory

BLOCK = 1 << 20
LONGEST_ROW = 1 << 26  # bytes
_CODECS = {".gz": "gzip", ".bz2": "bz2", ".zst": "zstd"}
CsvRecord = tuple[int, int, list[str]]  # its first line, its last, and its cells


@contextmanager
def opened(path: Path) -> Iterator[Any]:
    suffix = path.suffix.lower()
    path.open("rb").close()  # if it cannot be opened, Python's error is clearer than Arrow's
    try:
        if suffix == ".zip":
            with (
                recognising_lack_of_memory(),
                zipfile.ZipFile(path) as archive,
                archive.open(_only_member(archive, path)) as file,
            ):
                yield file
        else:
            codec = _CODECS.get(suffix)
            with (
                recognising_lack_of_memory(),
                lzma.open(path) if suffix == ".xz" else pa.input_stream(str(path), codec) as file,
            ):
                yield file
    except (zipfile.BadZipFile, lzma.LZMAError, zlib.error, EOFError, RuntimeError):
        raise InputError(
            f"{path}: the archive is damaged or locked. Unpack it, or export it again."
        ) from None


def estimated_lines(path: Path) -> int:
    """Return about how many lines a file has, from the length of its first ones."""
    size = path.stat().st_size
    with opened(path) as file:
        if path.suffix.lower() in (*_CODECS, ".zip", ".xz"):  # how far it is packed is unknown
            return _line_ends(file)
        first = file.read(BLOCK)
    return int(first.count(b"\n") * size // max(len(first), 1))


def _line_ends(file: Any) -> int:
    return sum(block.count(b"\n") for block in iter(lambda: file.read(BLOCK), b""))


def _only_member(archive: zipfile.ZipFile, path: Path) -> str:
    names = [n for n in archive.namelist() if not n.endswith("/") and not n.startswith("__MACOSX")]
    if len(names) != 1:
        raise InputError(
            f"{path}: the archive holds {len(names)} files. Unpack the one that is needed."
        )
    return names[0]


@dataclass(frozen=True)
class TextFile:
    path: Path
    encoding: str
    has_quotes: bool

    @classmethod
    def scan(cls, path: Path, encoding: str | None) -> "TextFile":
        """Find out a file's encoding and whether it has any quotes.

        ASCII reads the same in every encoding, so the first block that is not ASCII decides.
        """
        non_ascii, has_quotes = b"", False
        with opened(path) as file:
            while not (non_ascii and has_quotes) and (block := file.read(BLOCK)):
                has_quotes = has_quotes or b'"' in block
                if not non_ascii and (not block.isascii() or b"\0" in block[:2]):
                    non_ascii = block
        encoding = encoding or (encoding_of(non_ascii) if non_ascii else "utf_8")
        if encoding is None:
            raise not_text(path)
        return cls(path, encoding, has_quotes)

    def lines(self) -> int:
        with opened(self.path) as file:
            return _line_ends(file)

    def quotes_some_of(self, word: str, separator: str) -> bool:
        """Whether this word occurs as a value both with quotes and without."""
        if not self.has_quotes:
            return False
        quoted = any(f'"{word}"' in line for line in self._lines(separator))
        cells = (line.rstrip("\r\n").split(separator) for line in self._lines(separator))
        return quoted and any(word in each for each in cells)

    def tail(self, separator: str, count: int) -> list[CsvRecord]:
        """Return the last lines, each as a record of its own, including the empty ones."""
        last = deque(enumerate(self._lines(separator), 1), count)
        return [
            (number, number, next(_reader([line], separator, False), [])) for number, line in last
        ]

    def records(self, separator: str, strict: bool = True) -> Generator[CsvRecord, None, None]:
        """Yield every record, skipping empty lines."""
        line = 1
        with closing(self._lines(separator)) as lines:
            reader = _reader(lines, separator, strict)
            try:
                for cells in reader:
                    if cells:
                        yield line, reader.line_num, cells
                    line = reader.line_num + 1
            except csv.Error:
                raise InputError(
                    f"{self.path}, line {line}: a quote opens here and is not closed before the "
                    "next cell. Close it, and double any quote inside a value."
                ) from None

    def _lines(self, separator: str) -> Generator[str, None, None]:
        with opened(self.path) as file:
            text = io.TextIOWrapper(file, self.encoding, newline="")
            try:
                lines = chain([text.readline().removeprefix("\ufeff")], text)
                yield from (f"{line.strip()}\n" for line in lines) if separator == " " else lines
            except UnicodeError:
                raise not_text(self.path) from None


def _reader(lines: Iterable[str], separator: str, strict: bool) -> Any:
    csv.field_size_limit(LONGEST_ROW)  # its default is 131,072 characters
    return csv.reader(lines, delimiter=separator, strict=strict, skipinitialspace=separator == " ")


def not_text(path: Path) -> InputError:
    return InputError(
        f"{path}: this is not text in UTF-8, UTF-16 or Windows-1252. Check that its name ends as "
        "its format does, or set the dataset's `encoding`."
    )
