"""The output folder, and the manifest that says which of its files are ours."""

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
OURS = [*DOCUMENTS, METRICS, RESULTS]
log = logging.getLogger("reportgen")


class Manifest(Frozen):
    """Paths are here and not in results.json, whose bytes must not depend on where it is put."""

    files: dict[str, str] = {}  # the SHA-256 of each
    inputs: dict[str, str] = {}  # by dataset, relative to this folder
    templates: str | None = None
    config_folder: str | None = None  # where a query looks for files
    left: list[str] | None = None  # edited documents of an earlier run, still under their names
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
        return {
            name: digests for name, digests in known.items() if digests or name in (self.left or ())
        }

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
    for the next run to know what is ours. Any other failure puts the earlier files back.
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
    stale = sorted(set(known) - set(final.files))
    present = [name for name in (*stale, *files) if (folder / name).is_file()]
    edited = [
        name
        for name in present
        if digest((folder / name).read_bytes()) not in [*known[name], final.files.get(name)]
    ]
    kept = {name: _free_name(folder / name) for name in edited if name in files}
    final = final.model_copy(update={"left": [n for n in edited if n not in kept] or None})
    marked = final.model_copy(update={"earlier": known})
    write_all({**files, "marked": marked.encoded(), "final": final.encoded()}, aside)
    with all_or_none(aside) as move:
        move(aside / "marked", folder / MANIFEST)
        for name in present:
            if name in kept:
                move(folder / name, kept[name])
            elif name in stale and name not in edited:
                move(folder / name, aside / f"stale-{name}")
        for name in files:
            move(aside / name, folder / name)
        move(aside / "final", folder / MANIFEST)
    for name in edited:
        if name in kept:
            log.warning("%s had been edited, and is kept as %s.", folder / name, kept[name].name)
        else:
            message = "%s is left, as it is not as reportgen wrote it. It does not show this run."
            log.warning(message, folder / name)


def _free_name(path: Path) -> Path:
    names = (f"{path.stem}.edited{f'-{k}' if k > 1 else ''}{path.suffix}" for k in count(1))
    return next(path.with_name(name) for name in names if not os.path.lexists(path.with_name(name)))


def _ours(folder: Path) -> dict[str, list[str]]:
    if manifest := Manifest.of(folder):
        return manifest.versions()
    with suppress(InputError):  # a copy that left the hidden manifest behind
        read_results(folder)
        # Nothing can vouch for its other files, so they are kept as if they had been edited.
        return {name: [] for name in OURS} | {RESULTS: [digest((folder / RESULTS).read_bytes())]}
    return {}
