"""Which files of a folder hold its rows, and which columns the names of its subfolders give."""

import re
from collections import deque
from collections.abc import Collection
from pathlib import Path
from urllib.parse import unquote

from reportgen.errors import InputError

HIVE_NULL = "__HIVE_DEFAULT_PARTITION__"
# What writers, file managers and object stores leave among the data.
_NOT_DATA = re.compile(
    r"[._].*|~\$.*|.*(_\$folder\$|\.crc|zone\.identifier)|desktop\.ini|(eh)?thumbs\.db|icon\r"
    r"|readme(\.md|\.txt)?|\$recycle\.bin|system volume information|lost\+found|@eadir",
    re.IGNORECASE,
)
_TABLE_LOGS = {
    "_delta_log": "a Delta Lake",
    "metadata/*.metadata.json*": "an Iceberg",
    ".hoodie": "a Hudi",
}


def files_in(folder: Path) -> dict[str, Path]:
    """By their names from the folder down. A subfolder is read once, however many links it has."""
    files, seen, waiting = {}, set(), deque([folder])
    while waiting:
        current = waiting.popleft()
        if (real := current.resolve()) in seen:
            continue
        seen.add(real)
        refuse_logged_table(current, with_parents=current == folder or current.is_symlink())
        for entry in sorted(current.iterdir()):
            if _NOT_DATA.fullmatch(entry.name):
                continue
            entry.stat()  # a broken link is an error, and not an empty partition
            if entry.is_file():
                files[entry.relative_to(folder).as_posix()] = entry
            elif entry.is_dir() and not entry.is_symlink():
                waiting.appendleft(entry)  # ahead of any link to it, so that it keeps its name
            elif entry.is_dir() and not _leads_back(entry, folder):
                waiting.append(entry)
    if not files:
        raise InputError(
            f"{folder} holds no Parquet file. Name a file, or a folder of Parquet files."
        )
    return dict(sorted(files.items()))


def _leads_back(link: Path, folder: Path) -> bool:
    return any(inner.resolve().is_relative_to(link.resolve()) for inner in (link.parent, folder))


def refuse_logged_table(folder: Path, with_parents: bool = True) -> None:
    """Only the log of such a table says which of its files and rows are still part of it."""
    for place in [folder, *folder.resolve().parents] if with_parents else [folder]:
        for log, kind in _TABLE_LOGS.items():
            if any(place.glob(log)):
                relation = "is" if place == folder else f"is inside {place},"
                raise InputError(
                    f"{folder} {relation} {kind} table, whose files also hold overwritten and "
                    "deleted rows. Export the table to plain Parquet, or read it as a `table` "
                    "of a Spark that has its connector."
                )


def partition_of(name: str, stored: Collection[str]) -> dict[str, str | None]:
    """Folders named column=value hold that column, as text, unless the file has it too."""
    pairs = (part.split("=", 1) for part in name.split("/")[:-1] if "=" in part)
    lowered = {column.lower() for column in stored}
    return {
        unquote(column): None if value == HIVE_NULL else unquote(value)
        for column, value in pairs
        if unquote(column).lower() not in lowered
    }
