"""Runs several configs side by side, each as if it were alone and into a folder of its own."""

import argparse
import io
import logging
import os
import traceback
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import redirect_stderr
from pathlib import Path
from textwrap import indent
from typing import Any

from reportgen.cli.exit_status import ATTENTION, BAD_INPUT, DONE, FAILED, CommandResult, run_command
from reportgen.cli.workers import side_by_side
from reportgen.errors import InputError
from reportgen.machine import cores
from reportgen.pipeline import Job
from reportgen.progress import reporting

GRAVEST_FIRST = (FAILED, BAD_INPUT, ATTENTION, DONE)  # no report is graver than a red one
KILLED = "error: its process was killed, perhaps for lack of memory. Run it alone, or lower --jobs."
log = logging.getLogger("reportgen")


def run_several(options: argparse.Namespace, overrides: Mapping[str, Any]) -> CommandResult:
    """Return the gravest exit status, and a line for each config."""
    folders = _output_folders(options.configs, options.output, options.formats, overrides)
    endings: dict[Path, CommandResult] = dict.fromkeys(folders, (BAD_INPUT, []))
    runs = []
    for config, folder in folders.items():
        if isinstance(folder, InputError):
            log.error("%s was not run:\n%s", config, indent(str(folder), "  "))
        else:
            alone = {"configs": [config], "output": folder, "quiet": False}
            runs.append(argparse.Namespace(**vars(options) | alone))
    for done, (run, result) in enumerate(side_by_side(_run, runs, options.jobs or cores()), 1):
        (status, lines), messages = result or ((FAILED, []), KILLED)
        config = run.configs[0]
        endings[config] = status, lines
        log.info("Finished %s (%d of %d)", config, done, len(runs))
        if options.quiet and status == ATTENTION:
            messages += lines[0]
        if messages:
            level = logging.WARNING if lines else logging.ERROR
            log.log(level, "in %s:\n%s", config, indent(messages, "  "))
    said = [
        f"{config} -> {folders[config]}: {lines[0]}" if lines else f"{config}: failed."
        for config, (_, lines) in endings.items()
    ]
    if options.dry_run:
        said = [f"{config}: {line}" for config, (_, lines) in endings.items() for line in lines]
    return min((status for status, _ in endings.values()), key=GRAVEST_FIRST.index), said


def _run(options: argparse.Namespace) -> tuple[CommandResult, str]:
    """Run one config, and return its warnings and errors with its result."""
    with redirect_stderr(io.StringIO()) as messages, reporting(quiet=True):
        try:
            result = run_command(options)
        except Exception:
            traceback.print_exc()
            result = FAILED, []
    return result, messages.getvalue()


def _output_folders(
    configs: Sequence[Path],
    parent: str | None,
    formats: Sequence[str] | None,
    overrides: Mapping[str, Any],
) -> dict[Path, Path | InputError]:
    """Return the folder of each config, or why it cannot run. One named twice runs once."""
    configs = list({config.resolve(): config for config in configs}.values())
    found: dict[Path, Path | InputError] = {}
    owners: dict[str, Path] = {}
    for config, name in _names(configs).items():
        try:
            job = Job.of(config, None, None, formats, overrides)
        except InputError as error:
            found[config] = error
            continue
        has_its_own = job.config.output and not parent
        found[config] = folder = job.output if has_its_own else Path(parent or "out", name)
        # Some file systems do not tell capitals from small letters.
        if (owner := owners.setdefault(str(folder.resolve()).casefold(), config)) != config:
            found[config] = InputError(
                f"it would overwrite the report of {owner} in {folder}. Give each its own `output`."
            )
    return found


def _names(configs: Sequence[Path]) -> dict[Path, Path]:
    """Name each config by its file or, where files share a name, by its folders as well."""
    uses = Counter(config.stem for config in configs)
    alike = {each: each.resolve() for each in configs if uses[each.stem] > 1}
    top = os.path.commonpath([path.parent for path in alike.values()]) if alike else ""
    paths = {each: alike[each].relative_to(top) if each in alike else each.name for each in configs}
    return {each: Path(path).with_suffix("") for each, path in paths.items()}
