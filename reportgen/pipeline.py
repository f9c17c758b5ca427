"""A run from end to end: config, data, models, results, document, files."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import get_args

from reportgen.config.loading import ConfigInput, ConfigSource
from reportgen.config.logo import read_logo
from reportgen.config.report import Format
from reportgen.config.schema import Config
from reportgen.data.loading import Frames, load
from reportgen.errors import InputError, suggestion
from reportgen.evaluation.checks import validate_checks
from reportgen.evaluation.evaluate import evaluate
from reportgen.models.extras import require_extra
from reportgen.models.scoring import score_model
from reportgen.render.files import render
from reportgen.render.folder import publish
from reportgen.results import Results

log = logging.getLogger("reportgen")


@dataclass(frozen=True)
class Finished:
    results: Results
    paths: list[Path]


def run(
    config: ConfigInput,
    data: Frames | None = None,
    output: str | PathLike[str] | None = None,
    formats: Sequence[str] | None = None,
) -> Results:
    """Validate the models that a config names, write the report, and return its figures.

    `config` is the path of a YAML file, or a dict of the same shape. `data` gives DataFrames by
    dataset name, in place of their files. `output` and `formats` override the config's.

    Raises InputError for a bad config or bad data, before anything is written.
    """
    return execute(config, data, output, formats).results


def execute(
    given: ConfigInput,
    frames: Frames | None,
    output: str | PathLike[str] | None,
    formats: Sequence[str] | None,
) -> Finished:
    source = _with_frames(ConfigSource.of(given), frames)
    config = _with_formats(source.checked(), formats)
    with source.locating_errors():
        templates = _templates(config, source.folder)
        results = compute(config, source.folder, frames or {})
    log.info("Drawing the report")
    rendered = render(results, templates)
    folder = Path(output) if output else _default_folder(config, source)
    publish(rendered.files, folder)
    if rendered.failure:
        raise rendered.failure
    return Finished(results, [folder / name for name in rendered.files])


def compute(config: Config, folder: Path, frames: Frames) -> Results:
    for name, model in config.models.items():
        require_extra(model, ("models", name))
    validate_checks(config)
    logo = read_logo(folder / config.report.logo) if config.report.logo else None
    log.info("Reading the data")
    data = load(config, folder, frames)
    log.info("Scoring and measuring")
    models = [score_model(name, model, data) for name, model in config.models.items()]
    return evaluate(config, data, models, logo)


def _templates(config: Config, folder: Path) -> Path | None:
    if config.report.templates is None:
        return None
    if not (templates := folder / config.report.templates).is_dir():
        raise InputError(f"{templates} is not a folder. Check the path.", ("report", "templates"))
    return templates.resolve()


def _with_frames(source: ConfigSource, frames: Frames | None) -> ConfigSource:
    """A config with no `datasets` takes their names from `data`."""
    if frames is None or not isinstance(source.values, dict):
        return source
    if hasattr(frames, "iloc"):
        raise InputError("`data` maps names to DataFrames. Pass data={'test': frame}.")
    datasets = source.values.get("datasets") or {name: {} for name in frames}
    for name in frames if isinstance(datasets, dict) else ():
        if name not in datasets:
            raise InputError(
                f"data['{name}'] is no dataset of the config. {suggestion(name, datasets)}"
            )
    return replace(source, values=source.values | {"datasets": datasets})


def _with_formats(config: Config, formats: Sequence[str] | None) -> Config:
    if formats is None:
        return config
    names = formats.split(",") if isinstance(formats, str) else formats
    names = [name.strip().lower() for name in names]
    for name in names:
        if name not in get_args(Format):
            raise InputError(f"'{name}' is not a format. {suggestion(name, get_args(Format))}")
    return config.model_copy(update={"report": config.report.model_copy(update={"formats": names})})


def _default_folder(config: Config, source: ConfigSource) -> Path:
    if config.output:
        return source.folder / Path(config.output).expanduser()
    return Path("out") / (source.path.stem if source.path else "report")
