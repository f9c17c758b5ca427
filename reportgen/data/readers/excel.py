"""Excel and OpenDocument workbooks."""

from datetime import date
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa

from reportgen.config.fields import label_key
from reportgen.data.readers.request import HEAD_ROWS, Request, sha256_of
from reportgen.data.source import Source
from reportgen.errors import InputError, quoted, suggestion


def read_excel(path: Path, request: Request) -> Source:
    from python_calamine import CalamineError, CalamineWorkbook

    sha256 = sha256_of(path)
    try:
        with CalamineWorkbook.from_path(path) as book:
            names = _candidates(book.sheet_names, request, path)
            sheets = {
                name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                )
                for name in names
            }
    except CalamineError:
        raise InputError(
            f"{path}: this is no workbook, or it has a password. Save it again as .xlsx."
        ) from None
    sheet, top = _choose(sheets, request, path)
    name, header, rows = f"{path}, sheet '{sheet}'", sheets[sheet][top], sheets[sheet][top + 1 :]
    places = request.places(list(map(_text, header)), name)
    read = {column: _column([row[at] for row in rows]) for column, at in places.items()}
    return Source(
        name,
        len(rows),
        request.cells(name, read),
        lambda row: f"row {row + top + 2}",
        f"sheet “{sheet}” of a workbook" + f", with the header in row {top + 1}" * bool(top),
        sha256,
        np.array([row.count("") == len(row) for row in rows], bool),
        sheet if len(sheets) > 1 else None,
    )


def _candidates(sheets: list[str], request: Request, path: Path) -> list[str]:
    if (wanted := request.dataset.sheet) is None:
        return sheets
    if found := [name for name in sheets if label_key(name) == label_key(wanted)]:
        return found
    raise InputError(
        f"{path} has no sheet '{wanted}'. {suggestion(wanted, sheets)}", (*request.key, "sheet")
    )


def _choose(sheets: dict[str, list[list[Any]]], request: Request, path: Path) -> tuple[str, int]:
    """The one sheet that has the wanted columns, and the row of its header."""
    heads = {
        name: [list(map(_text, row)) for row in rows[:HEAD_ROWS]]
        for name, rows in sheets.items()
        if rows
    }
    if not heads:
        raise InputError(f"{path}: the sheet is empty. It needs a header and a row for each case.")
    tops = {name: request.header_among(head) for name, head in heads.items()}
    found = {name: request.found_in(heads[name][top]) for name, top in tops.items()}
    whole = [name for name in heads if found[name] == len(set(map(label_key, request.columns)))]
    if request.columns and len(whole) > 1:
        message = f"sheets {quoted(whole)} of {path} all have the columns. Name one with `sheet`."
        raise InputError(message, request.key)
    best = max(heads, key=lambda name: (found[name], len(sheets[name])))
    return best, tops[best]


def _column(cells: list[Any]) -> Any:
    if all(type(cell) in (int, float) or cell == "" for cell in cells):
        return pa.chunked_array([[None if cell == "" else cell for cell in cells]], pa.float64())
    return pa.chunked_array([list(map(_text, cells))], pa.string())


def _text(cell: Any) -> str:
    if isinstance(cell, float):
        return repr(cell).removesuffix(".0")
    return cell.isoformat() if isinstance(cell, date) else str(cell)
