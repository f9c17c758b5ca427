"""Putting finished files into the output folder."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import get_args

from reportgen.config.report import Format
from reportgen.errors import InputError


def publish(files: dict[str, bytes], folder: Path) -> None:
    """All are written aside first, so a full disk leaves the earlier report as it was."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        stale = _earlier_documents(folder) - set(files)
        with TemporaryDirectory(prefix=".reportgen-", dir=folder) as aside:
            for name, content in files.items():
                (Path(aside) / name).write_bytes(content)
            for name in stale:
                (folder / name).unlink(missing_ok=True)
            for name in files:
                (Path(aside) / name).replace(folder / name)
    except OSError as error:
        message = f"cannot write to {folder}: {error.strerror}. Choose another folder with -o."
        raise InputError(message) from None


def _earlier_documents(folder: Path) -> set[str]:
    """Those that the last run here wrote. They must not stay beside newer figures."""
    try:
        setup = json.loads((folder / "results.json").read_bytes())["setup"]
        formats = set(setup["report"]["formats"])
    except (OSError, ValueError, KeyError, TypeError):
        return set()
    return {f"report.{kind}" for kind in get_args(Format) if kind in formats}
