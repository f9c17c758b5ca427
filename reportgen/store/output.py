"""The output folder, and the manifest that says which of its files are ours."""

import logging
import os
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import get_args

from pydantic import ValidationError

from reportgen.config.report import Format
from reportgen.errors import InputError
from reportgen.results.figures import Frozen
from reportgen.store.safely import digest, write_all
from reportgen.store.stored import METRICS, RESULTS, read_results

MANIFEST = ".reportgen.json"
DOCUMENTS = {f"report.{kind}": kind for kind in get_args(Format)}
OURS = [*DOCUMENTS, METRICS, RESULTS]
log = logging.getLogger("reportgen")


class Manifest(Frozen):
    """Paths are here and not in results.json, whose bytes must not depend on where it is put."""

    files: dict[str, str] = {}  # the SHA-256 of each
    inputs: dict[str, str] = {}  # by dataset, relative to this folder
    templates: str | None = None
    config_folder: str | None = None  # where a query looks for files
    earlier: dict[str, list[str]] | None = None  # only while publishing: those being replaced

    @classmethod
    def of(cls, folder: Path) -> "Manifest | None":
        try:
            return cls.model_validate_json((folder / MANIFEST).read_bytes())
        except (OSError, ValidationError):
            return None

    def versions(self) -> dict[str, list[str]]:
        """Every content that a file of ours may have now."""
        earlier = self.earlier or {}
        known = {
            name: [*earlier.get(name, ()), *filter(None, [self.files.get(name)])] for name in OURS
        }
        return {name: digests for name, digests in known.items() if digests}

    def encoded(self) -> bytes:
        return self.model_dump_json(indent=1, exclude_none=True).encode()


def relative(path: Path, folder: Path) -> str:
    try:
        return Path(os.path.relpath(path.parent.resolve() / path.name, folder.resolve())).as_posix()
    except ValueError:  # on another drive
        return str(path.resolve())


def publish(files: Mapping[str, bytes], manifest: Manifest, folder: Path, aside: Path) -> None:
    """Put files in place, and remove those of ours that the new manifest does not list.

    The manifest goes in first and last. A kill between leaves it marked, for `verify` to see and
    for the next run to know what is ours.
    """
    known = _ours(folder)
    for name in files:
        if os.path.lexists(folder / name) and (name not in known or not (folder / name).is_file()):
            raise InputError(
                f"{folder / name} is not a file that reportgen wrote. Move it, or choose another "
                "folder."
            )
    final = manifest.model_copy(
        update={"files": manifest.files | {n: digest(c) for n, c in files.items()}}
    )
    marked = final.model_copy(update={"earlier": known})
    write_all({**files, "marked": marked.encoded(), "final": final.encoded()}, aside)
    (aside / "marked").replace(folder / MANIFEST)
    for name in sorted(set(known) - set(final.files)):
        _remove_stale(folder / name, known[name])
    for name in files:
        (aside / name).replace(folder / name)
    (aside / "final").replace(folder / MANIFEST)


def _ours(folder: Path) -> dict[str, list[str]]:
    if manifest := Manifest.of(folder):
        return manifest.versions()
    with suppress(InputError):  # a copy that left the hidden manifest behind
        read_results(folder)
        return {name: [] for name in OURS}
    return {}


def _remove_stale(path: Path, versions: list[str]) -> None:
    if path.is_file():
        if digest(path.read_bytes()) in versions:
            path.unlink()
        else:
            log.warning(
                "%s is left, as it is not as reportgen wrote it. It does not show this run.", path
            )
