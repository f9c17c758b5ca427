"""The commands that work on finished runs without their data: `render` and `compare`."""

import logging
from collections.abc import Collection, Sequence
from os import PathLike
from pathlib import Path

from reportgen.analyses.changes.compute import changes_between
from reportgen.analyses.changes.section import describe
from reportgen.config.report import Report
from reportgen.errors import InputError, suggestion
from reportgen.interrupts import interruptible
from reportgen.pipeline import format_names
from reportgen.registry import view_of
from reportgen.render import files
from reportgen.render.text import to_text
from reportgen.store.output import DOCUMENTS, Manifest, publish
from reportgen.store.safely import digest, locked
from reportgen.store.stored import RESULTS, read_results

Folder = str | PathLike[str]
log = logging.getLogger("reportgen")


def render_again(folder: Folder, formats: Sequence[str] | None = None) -> list[Path]:
    """Write a run's documents from its results.json alone, and return their paths.

    By default, the formats are those that the run had.
    """
    folder = Path(folder)
    read_results(folder)  # refuses a wrong folder before a lock file is left in it
    with locked(folder, "output") as staging:
        results, manifest = read_results(folder), Manifest.of(folder) or Manifest()
        sha256 = digest((folder / RESULTS).read_bytes())
        if manifest.earlier is not None or manifest.files.get(RESULTS, sha256) != sha256:
            raise InputError(
                f"{folder / RESULTS} is not as its run left it. See `reportgen verify`, or run "
                "the config again."
            )
        had = [kind for name, kind in DOCUMENTS.items() if name in manifest.files]
        kinds = known_formats(formats, DOCUMENTS.values()) or had or Report().formats
        templates = (folder / manifest.templates).resolve() if manifest.templates else None
        if results.setup.report.templates and not (templates and templates.is_dir()):
            log.warning("The run's own templates are not here, so the standard ones are used.")
        house = folder / manifest.word_template if manifest.word_template else None
        if (
            "docx" in kinds
            and results.setup.report.word_template
            and not (house and house.exists())
        ):
            log.warning("The run's Word template is not here, so the standard look is used.")
            house = None
        if results.record.versions.get("reportgen") == "0.1.0":
            log.warning(
                "This run is of release 0.1.0, whose results can give away single borrowers, and "
                "so can these documents. Run its config again before you share them."
            )
        with interruptible():
            rendered = files.render(results, kinds, templates, house)
        written = {name: each for name, each in rendered.files.items() if name != RESULTS}
        kept = manifest.model_copy(update={"files": manifest.files | {RESULTS: sha256}})
        publish(written, kept, folder, staging)
    if rendered.failure:
        raise rendered.failure
    return [folder / name for name in written]


def known_formats(formats: Sequence[str] | None, known: Collection[str]) -> list[str]:
    for kind in (kinds := format_names(formats)):
        if kind not in known:
            raise InputError(f"'{kind}' is not a format. {suggestion(kind, known)}")
    return kinds


def compare(before: Folder, now: Folder) -> list[str]:
    """Return what changed from one run to another, as lines of text."""
    old, view = read_results(Path(before)), view_of(read_results(Path(now)))
    return list(to_text(describe(view, changes_between(old, view)), view.say))
