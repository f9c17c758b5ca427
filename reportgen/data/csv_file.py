"""CSV files. Arrow reads the cells as text; the csv module finds lines for error messages."""

import csv
import hashlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.csv

from reportgen.errors import InputError


def read_header(path: Path) -> list[str]:
    for _, header in _records(path):
        return header
    raise InputError(f"{path}: the file is empty. It needs a header and a line for each case.")


def read_columns(path: Path, header: list[str], places: set[int]) -> tuple[dict[int, Any], str]:
    """The columns at these places in the header, and the file's SHA-256."""
    names = sorted(header[place] for place in places)
    with ThreadPoolExecutor(1) as background:
        scan = background.submit(_scan, path)
        try:
            table = pyarrow.csv.read_csv(
                pa.OSFile(str(path)),
                parse_options=pyarrow.csv.ParseOptions(newlines_in_values=True),
                convert_options=pyarrow.csv.ConvertOptions(
                    include_columns=names,
                    column_types=dict.fromkeys(names, pa.string()),
                    strings_can_be_null=True,
                    null_values=[""],
                ),
            )
        except pa.ArrowException:
            # Arrow's message would quote the row, and has no line number.
            _check_records(path, len(header))
            raise _not_text(path) from None
    sha256, lines, has_quotes = scan.result()
    # A quote left open makes Arrow take the lines after it for one cell, with no complaint.
    if has_quotes and lines != table.num_rows + 1:
        _check_records(path, len(header))
    return {place: table[header[place]] for place in places}, sha256


def line_of(path: Path, row: int) -> str:
    line, _ = next(islice(_records(path), row + 1, None))
    return f"line {line}"


def _scan(path: Path) -> tuple[str, int, bool]:
    digest, lines, has_quotes = hashlib.sha256(), 0, False
    with path.open("rb") as file:
        while block := file.read(1 << 22):
            digest.update(block)
            lines += block.count(b"\n")
            has_quotes = has_quotes or b'"' in block
    return digest.hexdigest(), lines, has_quotes


def _check_records(path: Path, width: int) -> None:
    records = 0
    ragged = []
    for line, cells in _records(path):
        records += 1
        if len(cells) != width:
            ragged.append((line, len(cells)))
    if records == 1:
        raise InputError(f"{path}: there is a header and no data. Check the export.")
    if ragged:
        (line, cells_found), count = ragged[0], len(ragged)
        raise InputError(
            f"{path}, line {line}: {cells_found} cells where the header has {width} "
            f"({'1 row is' if count == 1 else f'{count:,} rows are'} affected). Give each line "
            "a cell for each column, and put quotes round a value that holds a comma."
        )


def _records(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Each record, with the line on which it starts."""
    line = 1
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.reader(file, strict=True)
        try:
            for cells in reader:
                if cells:
                    yield line, cells
                line = reader.line_num + 1
        except UnicodeDecodeError:
            raise _not_text(path) from None
        except csv.Error:
            raise InputError(
                f"{path}, line {line}: a quote opens here and is not closed before a comma. "
                "Close it, double any quote inside a value, and separate cells with commas."
            ) from None


def _not_text(path: Path) -> InputError:
    return InputError(f"{path}: this is not UTF-8 text. Save it as 'CSV UTF-8' or as Parquet.")
