"""A run from end to end: config, data, models, results, document, files."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import get_args

from reportgen.config.loading import ConfigInput, ConfigSource
from reportgen.config.schema import Config, Format
from reportgen.data.loading import Frames, load
from reportgen.errors import InputError, PdfUnavailable, suggestion
from reportgen.evaluation.checks import validate_checks
from reportgen.evaluation.evaluate import evaluate
from reportgen.models.extras import require_extra
from reportgen.models.scoring import score_model
from reportgen.render.exports import to_csv, to_json
from reportgen.render.folder import publish
from reportgen.render.html import to_html
from reportgen.render.pdf import to_pdf
from reportgen.results import Results
from reportgen.sections.outline import compose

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
        results = compute(config, source.folder, frames or {})
    folder = Path(output) if output else _default_folder(config, source)
    return Finished(results, write(results, config.report.formats, folder))


def compute(config: Config, folder: Path, frames: Frames) -> Results:
    for name, model in config.models.items():
        require_extra(model, ("models", name))
    validate_checks(config)
    log.info("Reading the data")
    data = load(config, folder, frames)
    log.info("Scoring and measuring")
    models = [score_model(name, model, data) for name, model in config.models.items()]
    return evaluate(config, data, models)


def write(results: Results, formats: Sequence[Format], folder: Path) -> list[Path]:
    log.info("Drawing the report")
    document = compose(results)
    for caution in document.cautions:
        log.warning("%s", caution)
    html = to_html(document)
    files = {"report.html": html.encode()} if "html" in formats else {}
    exports = {"metrics.csv": to_csv(results).encode(), "results.json": to_json(results).encode()}
    if "pdf" in formats:
        log.info("Laying out the PDF")
        try:
            files["report.pdf"] = to_pdf(html)
        except PdfUnavailable:
            publish({"report.html": html.encode()} | exports, folder)
            raise
    publish(files | exports, folder)
    return [folder / name for name in files | exports]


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
