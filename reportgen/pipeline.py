"""Runs a config from end to end: data, models, results, document and files."""

import logging
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits

from reportgen import registry
from reportgen.analyses.changes.compute import history_of
from reportgen.config.fields import located
from reportgen.config.loading import ConfigInput, ConfigSource
from reportgen.config.pictures import read_logo
from reportgen.config.schema import Config
from reportgen.data.large_files import LargeFiles
from reportgen.data.loading import Data, load
from reportgen.data.points_table import with_points_tables
from reportgen.data.tables import Tables, connection_problems, read_tables
from reportgen.document.chapters import read_chapter
from reportgen.errors import InputError, suggestion
from reportgen.evaluate import evaluate
from reportgen.findings import with_findings
from reportgen.interrupts import interruptible
from reportgen.models.extras import missing_extras
from reportgen.models.scoring import score_models
from reportgen.render.drawer import Drawer
from reportgen.render.files import render
from reportgen.results import Results
from reportgen.store.history import History
from reportgen.store.output import Manifest, publish, relative
from reportgen.store.safely import locked
from reportgen.store.stored import RESULTS

log = logging.getLogger("reportgen")


@dataclass(frozen=True)
class Job:
    """A validated config, with the tables and the output folder that the caller gave."""

    source: ConfigSource
    config: Config
    tables: Tables
    output: Path

    @classmethod
    def of(
        cls,
        given: ConfigInput | ConfigSource,
        tables: Tables | None = None,
        output: str | PathLike[str] | None = None,
        formats: Sequence[str] | None = None,
        overrides: Mapping[str, Any] | None = None,
    ) -> "Job":
        """Return the job for these arguments of `run`, or raise if the config is invalid."""
        settings = dict(overrides or {})
        if formats is not None:
            settings["report.formats"] = format_names(formats)
        source = given if isinstance(given, ConfigSource) else ConfigSource.of(given)
        source = _with_tables(source, tables).overridden(settings)
        config = source.checked(
            registry.Config,
            registry.config_problems,
            missing_extras,
            partial(connection_problems, given=tables or {}),
            complete=with_points_tables,
        )
        if not output and config.output:
            output = located(source.folder, config.output)
        default = Path("out", source.path.stem if source.path else "report")
        return cls(source, config, tables or {}, Path(output or default))

    def compute(self) -> Results:
        """Read the data, score the models and return the results, without writing anything."""
        large = LargeFiles()
        with self.source.locating_errors():
            try:
                return self._compute(large)
            except InputError as problem:
                if not large.should_read_after(problem):
                    raise
            return self._compute(None)

    def _compute(self, large: LargeFiles | None) -> Results:
        config, folder = self.config, self.source.folder
        # Use one thread, because a sum that threads share varies with the number of cores.
        with interruptible(), threadpool_limits(1), ExitStack() as closing:
            self._templates()  # refuses a wrong folder before any data is read
            if "docx" in config.report.formats and self._word_template:
                from reportgen.render.word.package import open_house_template

                open_house_template(self._word_template)  # to refuse a bad one before the work
            logo = read_logo(located(folder, config.report.logo)) if config.report.logo else None
            chapters = [read_chapter(c, k, folder) for k, c in enumerate(config.report.chapters)]
            data = self.load(closing, large)
            scoring = score_models(config, data, registry.KINDS[config.outcome_kind].scores)
            results = evaluate(config, data, scoring, logo)
            return results.model_copy(update={"chapters": chapters})

    def load(self, closing: ExitStack, large: LargeFiles | None = None) -> Data:
        """Return the samples. `closing` takes any connection that is opened for them."""
        sources = read_tables(self.config, self.source.folder, self.tables, closing, large)
        return load(self.config, sources, registry.KINDS[self.config.outcome_kind].reader)

    def write(self, results: Results, drawer: Drawer | None = None) -> tuple[Results, list[Path]]:
        """Write the report, and return the results with their history and the files' paths.

        No file is moved into place until all of them are ready.
        """
        with ExitStack() as locks:
            history = pending = None
            if self.config.history:
                folder = located(self.source.folder, self.config.history)
                history_staging = locks.enter_context(locked(folder, "history"))
                history = History.of(folder)
                view = registry.view_of(results)
                earlier = history_of(
                    view, history.before(results, history_staging), history.damaged
                )
                results = with_findings(results.model_copy(update={"history": earlier}))
            log.info("Drawing the report")
            with interruptible(), self.source.locating_errors():
                formats = self.config.report.formats
                rendered = render(results, formats, self._templates(), self._word_template, drawer)
            if history:
                pending = history.prepare(results, rendered.files[RESULTS], history_staging)
            with locked(self.output, "output") as staging:
                publish(rendered.files, self._manifest(), self.output, staging)
            if pending:
                pending[0].replace(pending[1])
            if history:
                history.keep_abridged(history_staging)
        if rendered.failure:
            raise rendered.failure
        return results, [self.output / name for name in rendered.files]

    def _manifest(self) -> Manifest:
        inputs = {
            name: relative(located(self.source.folder, dataset.file), self.output)
            for name, dataset in self.config.datasets.items()
            if dataset.file and name not in self.tables
        }
        points_tables = {
            name: relative(located(self.source.folder, card.table.path), self.output)
            for name, card in self.config.scorecards.items()
        }
        templates, house = self._templates(), self._word_template
        has_query = any(dataset.connect for dataset in self.config.datasets.values())
        config_folder = relative(self.source.folder.resolve(), self.output)
        return Manifest(
            config_folder=config_folder if has_query else None,
            inputs=inputs,
            points_tables=points_tables or None,
            templates=relative(templates, self.output) if templates else None,
            word_template=relative(house, self.output) if house else None,
        )

    @property
    def _word_template(self) -> Path | None:
        path = self.config.report.word_template
        return located(self.source.folder, path) if path else None

    def _templates(self) -> Path | None:
        if self.config.report.templates is None:
            return None
        if not (templates := located(self.source.folder, self.config.report.templates)).is_dir():
            raise InputError(
                f"{templates} is not a folder. Check the path.", ("report", "templates")
            )
        return templates.resolve()


def format_names(formats: Sequence[str] | None) -> list[str]:
    names = formats.split(",") if isinstance(formats, str) else formats or ()
    return [name.strip().lower() for name in names]


def _with_tables(source: ConfigSource, tables: Tables | None) -> ConfigSource:
    """Check the names in `data` against the datasets, or use them if the config has none."""
    if tables is None or not isinstance(source.values, dict):
        return source
    if not isinstance(tables, Mapping):
        raise InputError("`data` maps names to tables. Pass data={'test': frame}.")
    datasets = source.values.get("datasets") or {name: {} for name in tables}
    for name in tables if isinstance(datasets, dict) else ():
        if name not in datasets:
            raise InputError(
                f"data['{name}'] is no dataset of the config. {suggestion(name, datasets)}"
            )
    return replace(source, values=source.values | {"datasets": datasets})
