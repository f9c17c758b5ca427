"""The run record: the config and the library versions, with nothing about the user or machine."""

import platform
from importlib.metadata import version
from pathlib import PurePosixPath, PureWindowsPath

from reportgen.config.report import Chapter, Report
from reportgen.config.schema import Config
from reportgen.data.loading import Data
from reportgen.results.whole import Record
from reportgen.version import __version__


def record_of(config: Config, data: Data) -> Record:
    libraries = ["numpy", "scipy", "pyarrow"]
    if any(model.type in ("knn", "gradient_boosting") for model in config.models.values()):
        libraries.append("scikit-learn")
    logs = [sample.source.query_log for sample in data.samples if sample.source.query_log]
    engines = {query_log.engine: query_log.version for query_log in logs}
    if engines:
        libraries.append("ibis-framework")
    datasets = {name: d.with_file(_anonymised(d.file)) for name, d in config.datasets.items()}
    models = dict(config.models)
    for name, card in config.scorecards.items():
        table = card.table.model_copy(update={"path": _anonymised(card.table.path)})
        models[name] = card.model_copy(update={"table": table})
    # The output and history folders are dropped, so that the results do not depend on them.
    update = {"datasets": datasets, "models": models, "report": recorded_report(config)}
    recorded = config.model_copy(update=update | {"output": None, "history": None})
    versions = {"reportgen": __version__, "python": platform.python_version()}
    return Record(
        config=recorded.model_dump(mode="json", by_alias=True, exclude_none=True),
        versions=versions | {name: version(name) for name in libraries} | engines,
    )


def recorded_report(config: Config) -> Report:
    """Return the report's settings as they are stored, without formats or absolute paths."""
    report = config.report
    paths = {key: _anonymised(getattr(report, key)) for key in Report.PATHS}
    chapters = [
        Chapter.model_validate(dict(each) | {"file": _anonymised(each.file)})
        for each in report.chapters
    ]
    own = {"chapters": chapters, "formats": Report().formats}
    return Report().model_copy(update=dict(report) | paths | own)


def _anonymised(path: str | None) -> str | None:
    """Return only the last part of an absolute path, which may name a person or a machine."""
    if path and (path.startswith("~") or PurePosixPath(path).root or PureWindowsPath(path).anchor):
        return PureWindowsPath(path).name
    return path
