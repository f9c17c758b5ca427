"""Publishes a run's files to the output folder, with a manifest of the files that it wrote."""

import logging
import os
from collections.abc import Mapping
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import get_args

from pydantic import ValidationError

from reportgen.config.report import Format
from reportgen.errors import InputError
from reportgen.results.figures import Frozen
from reportgen.store.safely import all_or_none, digest, write_all
from reportgen.store.stored import METRICS, RESULTS, read_results

MANIFEST = ".reportgen.json"
DOCUMENTS = {f"report.{kind}": kind for kind in get_args(Format)}
OUTPUT_NAMES = [*DOCUMENTS, METRICS, RESULTS]
log = logging.getLogger("reportgen")


class Manifest(Frozen):
    """The record of which files in an output folder reportgen wrote, and from which inputs.

    Paths are kept here and not in results.json, whose bytes must not depend on where it is put.
    """

    files: dict[str, str] = {}  # the SHA-256 digest of each file, by name
    inputs: dict[str, str] = {}  # each dataset's path, relative to the output folder
    points_tables: dict[str, str] | None = None  # the same for each scorecard's table
    templates: str | None = None
    word_template: str | None = None
    config_folder: str | None = None  # where a query looks for files
    left: list[str] | None = None  # edited documents of an earlier run that were left in place
    earlier: dict[str, list[str]] | None = None  # the old files' digests, only while publishing

    @classmethod
    def of(cls, folder: Path) -> "Manifest | None":
        """Return the folder's manifest, or None if it has none that can be read."""
        try:
            return cls.model_validate_json((folder / MANIFEST).read_bytes())
        except (OSError, ValidationError):
            return None

    def known_digests(self) -> dict[str, list[str]]:
        """Return the digests that each of reportgen's files may have, unless it was edited.

        After an interrupted run, a file may be either the old version or the new one.
        """
        earlier = self.earlier or {}
        known = {
            name: [*earlier.get(name, ()), *filter(None, [self.files.get(name)])]
            for name in OUTPUT_NAMES
        }
        return {
            name: digests for name, digests in known.items() if digests or name in (self.left or ())
        }

    def encoded(self) -> bytes:
        return self.model_dump_json(indent=1, exclude_none=True).encode()


def relative(path: Path, folder: Path) -> str:
    """Return the path relative to the folder or, if that is impossible, in full."""
    try:
        return Path(os.path.relpath(path.parent.resolve() / path.name, folder.resolve())).as_posix()
    except ValueError:  # on Windows, the path is on another drive
        return str(path.resolve())


def publish(files: Mapping[str, bytes], manifest: Manifest, folder: Path, staging: Path) -> None:
    """Put the files in the folder, and remove earlier outputs that the manifest does not list.

    A file that reportgen did not write is never replaced. An output that someone has edited is
    kept, under another name if its own is needed.

    The manifest is written twice: first marked as in progress, and last without the mark. If the
    process is killed in between, `verify` sees the mark, and the next run still knows which files
    are reportgen's. Any other failure puts the earlier files back.
    """
    known = _known_outputs(folder)
    for name in files:
        if os.path.lexists(folder / name) and (name not in known or not (folder / name).is_file()):
            raise InputError(
                f"{folder / name} is not a file that reportgen wrote. Move it, or choose another "
                "folder."
            )
    final = manifest.model_copy(
        update={"files": manifest.files | {n: digest(c) for n, c in files.items()}}
    )
    stale = sorted(set(known) - set(final.files))
    present = [name for name in (*stale, *files) if (folder / name).is_file()]
    edited = [
        name
        for name in present
        if digest((folder / name).read_bytes()) not in [*known[name], final.files.get(name)]
    ]
    renamed = {name: _name_for_edited(folder / name) for name in edited if name in files}
    final = final.model_copy(update={"left": [n for n in edited if n not in renamed] or None})
    in_progress = final.model_copy(update={"earlier": known})
    write_all({**files, "in-progress": in_progress.encoded(), "final": final.encoded()}, staging)
    with all_or_none(staging) as move:
        move(staging / "in-progress", folder / MANIFEST)
        for name in present:
            if name in renamed:
                move(folder / name, renamed[name])
            elif name in stale and name not in edited:
                move(folder / name, staging / f"stale-{name}")
        for name in files:
            move(staging / name, folder / name)
        move(staging / "final", folder / MANIFEST)
    for name in edited:
        if name in renamed:
            log.warning("%s had been edited, and is kept as %s.", folder / name, renamed[name].name)
        else:
            message = "%s is left, as it is not as reportgen wrote it. It does not show this run."
            log.warning(message, folder / name)


def _name_for_edited(path: Path) -> Path:
    """Return an unused name for an edited file, such as report.edited.html."""
    names = (f"{path.stem}.edited{f'-{k}' if k > 1 else ''}{path.suffix}" for k in count(1))
    return next(path.with_name(name) for name in names if not os.path.lexists(path.with_name(name)))


def _known_outputs(folder: Path) -> dict[str, list[str]]:
    """Return the files in the folder that are reportgen's, each with the digests it may have."""
    if manifest := Manifest.of(folder):
        return manifest.known_digests()
    with suppress(InputError):  # the folder may have been copied without its hidden manifest
        read_results(folder)
        # The other files have no recorded digests, so they are kept as if they had been edited.
        sha256 = digest((folder / RESULTS).read_bytes())
        return {name: [] for name in OUTPUT_NAMES} | {RESULTS: [sha256]}
    return {}
