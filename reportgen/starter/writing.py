"""Writes the starter config, and tells the user what to confirm in it."""

import os
from pathlib import Path

from reportgen.errors import InputError
from reportgen.starter.assembly import propose
from reportgen.starter.config_text import config_text
from reportgen.starter.files import stem
from reportgen.starter.proposals import Hints

TO_DECIDE = "DECIDE THIS BEFORE YOU RUN IT. The data cannot show it, and it can turn the verdict:"


def write_starter(paths: list[Path], hints: Hints, output: Path | None) -> list[str]:
    """Write a starter config for the data files, and return the lines to show the user."""
    config = output or Path(f"{stem(paths[0])}.yaml")
    if os.path.lexists(config):
        raise InputError(f"{config} exists, and is left as it is. Name another file with -o.")
    starter = propose(paths, hints)
    try:
        with config.open("x", encoding="utf-8") as file:
            file.write(config_text(starter, config.resolve().parent))
    except OSError as error:
        raise InputError(
            f"cannot write {config}: {error.strerror}. Name another file with -o."
        ) from None
    return [
        f"Wrote {config}.",
        *_bullet_list("Confirm these proposals in it:", starter.to_confirm()),
        *_bullet_list("Columns left out:", starter.reasons_for_leaving_out()),
        *_bullet_list(TO_DECIDE, starter.to_decide()),
        f"Then: reportgen run {config}",
    ]


def _bullet_list(heading: str, lines: list[str]) -> list[str]:
    return [heading, *(f"  - {line}" for line in lines)] if lines else []
