"""Recomputing a finished run, and naming all that differs."""

import logging
import math
from collections.abc import Iterator
from os import PathLike
from pathlib import Path
from typing import Any

from reportgen.config.data import Dataset
from reportgen.config.loading import ConfigSource
from reportgen.data.tables import Tables
from reportgen.errors import InputError
from reportgen.pipeline import Job
from reportgen.render.exports import to_csv
from reportgen.results import Results
from reportgen.results.figures import COLUMNS, Figure
from reportgen.store.output import MANIFEST, Manifest
from reportgen.store.safely import digest
from reportgen.store.stored import METRICS, RESULTS, Damaged, read_results

Folder = str | PathLike[str]
TOLERANCE = 1e-9  # relative. Another processor may round the last digits another way
log = logging.getLogger("reportgen")


def verify(
    folder: Folder, data: Tables | None = None, config_folder: Folder | None = None
) -> list[str]:
    """Recompute a run from its recorded config, and return what differs. Empty means it all holds.

    The data is looked for where it stood beside the output, or from `config_folder` if given.
    """
    folder = Path(folder)
    manifest = Manifest.of(folder)
    differences = list(_altered_files(folder, manifest)) if manifest else []
    try:
        stored = read_results(folder)
    except InputError as problem:
        if not isinstance(problem, Damaged) and not (
            differences and not (folder / RESULTS).exists()
        ):
            raise
        return [*differences, str(problem)]
    if manifest is None:
        log.warning("%s has no %s, so its documents are not checked.", folder, MANIFEST)
        if (folder / METRICS).is_file() and (folder / METRICS).read_bytes() != to_csv(
            stored
        ).encode():
            differences.append(f"{METRICS} does not hold the figures of {RESULTS}.")
    for source in stored.sources:
        if source.was_passed and source.dataset not in (data or {}):
            raise InputError(
                f"dataset '{source.dataset}' was "
                f"{'an Ibis table' if source.engine else 'a DataFrame'}. Pass it to "
                "reportgen.verify as `data`."
            )
    try:
        config = _recorded_config(stored, folder, manifest, config_folder)
        overrides = {"report.logo": None, "report.templates": None}
        fresh = Job.of(config, data, overrides=overrides).compute()
    except InputError as problem:
        advice = "If the data has moved, name the config's folder with --config-folder."
        has_files = not all(source.engine and source.engine.query for source in stored.sources)
        return [*differences, f"The run cannot be repeated: {problem}", *[advice] * has_files]
    if fresh.record.versions != stored.record.versions:
        log.warning(
            "It was run with %s.", ", ".join(f"{n} {v}" for n, v in stored.record.versions.items())
        )
    return differences + list(_differences(stored, fresh))


def _recorded_config(
    stored: Results, folder: Path, manifest: Manifest | None, config_folder: Folder | None
) -> ConfigSource:
    """With each file where the manifest has it, unless the config's folder is given."""
    config = stored.record.config
    if config_folder or not manifest:
        return ConfigSource(config, folder=Path(config_folder or ""))
    moved = {
        name: Dataset.model_validate(config["datasets"][name])
        .with_file(str((folder / path).absolute()))
        .model_dump(by_alias=True, exclude_none=True)
        for name, path in manifest.inputs.items()
        if name in config["datasets"]
    }
    values = config | {"datasets": config["datasets"] | moved}
    return ConfigSource(values, folder=folder / (manifest.config_folder or ""))


def _altered_files(folder: Path, manifest: Manifest) -> Iterator[str]:
    if manifest.earlier is not None:
        yield "A run was stopped while it was putting its files in place. Run it again."
    for name, expected in manifest.files.items():
        if not (folder / name).is_file():
            yield f"{name} is missing."
        elif digest((folder / name).read_bytes()) != expected:
            yield f"{name} is not as the run wrote it."


def _differences(stored: Results, fresh: Results) -> Iterator[str]:
    for old, new in zip(stored.sources, fresh.sources, strict=False):
        if old.sha256 != new.sha256:
            yield (
                f"Input {old.file} (dataset {old.dataset}) differs: it had {old.rows_read:,} rows "
                f"and SHA-256 {old.sha256}, and has {new.rows_read:,} and {new.sha256}."
            )
    before, after = ({_place(figure): figure for figure in run.figures} for run in (stored, fresh))
    for place in before | after:
        old_values, new_values = (
            f[place].row()[-4:] if place in f else None for f in (before, after)
        )
        if not _same(old_values, new_values):
            yield (
                f"Figure {place} is {_shown(before.get(place))} in {RESULTS}, and "
                f"{_shown(after.get(place))} when recomputed."
            )
    rest: dict[str, Any] = {
        "figures": True,
        "record": True,
        "history": True,
        "sources": {"__all__": {"sha256", "file"}},
        "setup": {"logo": True, "report": {"logo", "templates"}},
    }
    old_parts, new_parts = (run.model_dump(exclude=rest) for run in (stored, fresh))
    for part in old_parts:
        if not _same(old_parts[part], new_parts[part]):
            yield f"Part '{part}' of {RESULTS} differs when recomputed."


def _place(figure: Figure) -> str:
    # A cutoff that a rule chose may differ in its last digits too.
    values = figure.model_dump() | {
        "threshold": figure.threshold is not None and f"{figure.threshold:.9g}"
    }
    where = ", ".join(f"{column} {values[column]}" for column in COLUMNS[:7] if values[column])
    return f"{figure.metric} ({where})"


def _shown(figure: Figure | None) -> str:
    if figure is None or figure.value is None:
        return "absent" if figure is None else "undefined"
    ends = (
        f" ({figure.low:.10g} to {figure.high:.10g})"
        if None not in (figure.low, figure.high)
        else ""
    )
    return f"{figure.value:.10g}{ends}"


def _same(old: Any, new: Any) -> bool:
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() == new.keys() and all(_same(old[key], new[key]) for key in old)
    if isinstance(old, list | tuple) and isinstance(new, list | tuple):
        return len(old) == len(new) and all(map(_same, old, new))
    if isinstance(old, float) and isinstance(new, float):
        return math.isclose(old, new, rel_tol=TOLERANCE, abs_tol=1e-13)
    return bool(old == new)
