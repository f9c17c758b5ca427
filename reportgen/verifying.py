"""Recomputes a finished run, and lists everything that differs."""

import logging
from collections.abc import Iterator
from os import PathLike
from pathlib import Path

from reportgen.config.data import Dataset
from reportgen.config.loading import ConfigSource
from reportgen.config.report import Report
from reportgen.data.tables import Tables
from reportgen.errors import InputError
from reportgen.findings import with_findings
from reportgen.pipeline import Job
from reportgen.recomputed import Differences, differences_between
from reportgen.render.exports import to_csv
from reportgen.results import Results
from reportgen.store.output import MANIFEST, Manifest
from reportgen.store.safely import digest
from reportgen.store.stored import METRICS, RESULTS, Damaged, read_results
from reportgen.version import __version__

Folder = str | PathLike[str]
log = logging.getLogger("reportgen")


def verify(
    folder: Folder, data: Tables | None = None, config_folder: Folder | None = None
) -> list[str]:
    """Recompute a run from its recorded config, and return what differs, which may be nothing.

    The data is looked for where it stood relative to the output, or from `config_folder` if given.
    Figures that this release adds, and curves that it draws differently, are only logged.
    """
    found = examine(folder, data, config_folder)
    for note in found.information:
        log.info("%s", note)
    return found.mismatches


def examine(folder: Folder, data: Tables | None, config_folder: Folder | None) -> Differences:
    """Return the mismatches that `verify` reports, and the notes that are only for information."""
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
        return Differences([*differences, str(problem)])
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
        fresh, unmasked = _computed_again(config, data, stored)
    except InputError as problem:
        advice = "If the data has moved, name the config's folder with --config-folder."
        has_files = not all(source.engine and source.engine.query for source in stored.sources)
        failure = f"The run cannot be repeated: {problem}"
        return Differences([*differences, failure, *([advice] if has_files else [])])
    if fresh.record.versions != stored.record.versions:
        log.warning(
            "It was run with %s.", ", ".join(f"{n} {v}" for n, v in stored.record.versions.items())
        )
    # The history is taken as stored, and some findings follow from it.
    fresh = with_findings(fresh.model_copy(update={"history": stored.history}))
    found = differences_between(stored, fresh, unmasked)
    return Differences(differences + found.mismatches, found.information)


def _computed_again(
    config: ConfigSource, data: Tables | None, stored: Results
) -> tuple[Results, Results | None]:
    """Return the recomputed results and, for a run of another release, those with none withheld."""

    def compute(more: dict[str, int]) -> Results:
        overrides: dict[str, object] = {f"report.{key}": None for key in Report.PATHS}
        overrides |= {"report.chapters": []} | more
        return Job.of(config, data, overrides=overrides).compute()

    if stored.record.versions.get("reportgen") == __version__:
        return compute({}), None
    unmasked = compute({"report.min_group": 1})
    try:
        return compute({}), unmasked
    except InputError:  # such as for a stratum of names, which that release let through
        return unmasked, unmasked


def _recorded_config(
    stored: Results, folder: Path, manifest: Manifest | None, config_folder: Folder | None
) -> ConfigSource:
    """Return the run's config, with the manifest's paths unless a config folder is given."""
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
    models = dict(config["models"])
    for name, path in (manifest.points_tables or {}).items():
        if "table" in models.get(name, ()):
            table = models[name]["table"] | {"path": str((folder / path).absolute())}
            models[name] = models[name] | {"table": table}
    values = config | {"datasets": config["datasets"] | moved, "models": models}
    return ConfigSource(values, folder=folder / (manifest.config_folder or ""))


def _altered_files(folder: Path, manifest: Manifest) -> Iterator[str]:
    if manifest.earlier is not None:
        yield "A run was stopped while it was putting its files in place. Run it again."
    for name, expected in manifest.files.items():
        if not (folder / name).is_file():
            yield f"{name} is missing."
        elif digest((folder / name).read_bytes()) != expected:
            yield f"{name} is not as the run wrote it."
