"""The command `inventory`: reads finished runs, and writes the inventory's files."""

import io
import logging
from collections.abc import Sequence
from datetime import date
from pathlib import Path

from reportgen.audit import known_formats
from reportgen.config.report import Report
from reportgen.errors import InputError, PdfUnavailable
from reportgen.inventory import page, tables
from reportgen.inventory.entries import Entry, entries_of
from reportgen.inventory.runs import runs_in
from reportgen.render.exports import csv_of
from reportgen.render.html import Templates
from reportgen.render.page import Medium
from reportgen.render.pdf import to_pdf
from reportgen.render.workbook import workbook
from reportgen.store.safely import all_or_none, locked, write_all

FORMATS = ("html", "pdf", "xlsx")
log = logging.getLogger("reportgen")


def write_inventory(
    folders: Sequence[Path], output: Path, formats: Sequence[str] | None, day: date
) -> list[Path]:
    """Write the inventory of the runs in these folders as it stands on `day`."""
    kinds = known_formats(formats, FORMATS) or Report().formats
    # A pattern such as out/* also matches the folder of the last inventory, which is no run.
    runs = runs_in([each for each in folders if not _holds_only_an_inventory(each)])
    entries = entries_of(runs, day)
    if all(each.run.damage == "absent" and not each.document("html") for each in entries):
        raise InputError(f"there is no run in {folders[0]}. Name the folders that `run` wrote.")
    for entry in (each for each in entries if each.run.damage):
        log.warning("%s: %s", entry.run.folder, page.remark(entry))
    rows = [tables.model_row(entry, output) for entry in entries]
    files = {"inventory.csv": csv_of(list(rows[0]), [list(r.values()) for r in rows]).encode()}
    failure = None
    if "pdf" in kinds:
        try:
            files["inventory.pdf"] = to_pdf(_html(entries, day, output, "pdf"), dict(files), day)
        except PdfUnavailable as error:
            failure = error
    if "html" in kinds or failure:
        files["inventory.html"] = _html(entries, day, output, "html").encode()
    if "xlsx" in kinds:
        files["inventory.xlsx"] = _workbook(entries, rows, day)
    with locked(output, "output") as staging, all_or_none(staging) as move:
        write_all(files, staging)
        for name in files:
            move(staging / name, output / name)
    if failure:
        raise failure
    return [output / name for name in sorted(files)]


def _holds_only_an_inventory(folder: Path) -> bool:
    return {path.stem for path in folder.glob("[!.]*")} == {"inventory"}


def _html(entries: Sequence[Entry], day: date, output: Path, medium: Medium) -> str:
    papers = {entry.run.report.paper for entry in entries if not entry.run.damage}
    look = Report(paper=papers.pop()) if len(papers) == 1 else Report()
    content = page.plain(entries, day, output, medium)
    return Templates(page.say).filled("inventory.html.j2", content, look)


def _workbook(entries: Sequence[Entry], rows: list[tables.Row], day: date) -> bytes:
    file, say = io.BytesIO(), page.say
    actions = [tables.action_row(entry, action) for entry in entries for action in entry.actions]
    with workbook(file, say("inventory.word.title"), day, say) as sheet:
        values = (list(row.values()) for row in rows)
        sheet(say("inventory.word.models")).list_rows(list(rows[0]), values)
        sheet(say("inventory.word.actions")).list_rows(tables.ACTION_COLUMNS, actions)
    return file.getvalue()
