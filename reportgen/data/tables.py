"""Reads the table behind each dataset: a file, a caller's DataFrame, or a table in an engine."""

import logging
from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from reportgen.config.address import Address
from reportgen.config.conditions import Not
from reportgen.config.data import Dataset
from reportgen.config.fields import label_key, located
from reportgen.config.models import Grade, Trainable
from reportgen.config.schema import Config
from reportgen.data.calendar import AFTER_AS_OF, after_as_of
from reportgen.data.large_files import LargeFiles
from reportgen.data.readers import read_file
from reportgen.data.readers.frames import read_frame
from reportgen.data.readers.request import Request, advice_on
from reportgen.data.source import TOTAL, Source
from reportgen.data.totals import without_totals
from reportgen.errors import InputError, Key, gathered, raise_together

log = logging.getLogger("reportgen")
Tables = Mapping[str, Any]  # pandas DataFrames and Ibis tables, by dataset
SMALL_FILE = 1_000_000  # bytes
_DRIVERS = {"postgres": "psycopg", "spark": "pyspark"}


def read_tables(
    config: Config, folder: Path, given: Tables, closing: ExitStack, large: LargeFiles | None
) -> dict[str, Source]:
    """Return each dataset's source. A table that several datasets share is read only once."""
    sharing: dict[object, list[str]] = {}
    for name, dataset in config.datasets.items():
        if name not in given and not (dataset.path or dataset.connect):
            raise InputError("`path` is missing. Name the data's file.", ("datasets", name))
        table = id(given[name]) if name in given else located(folder, dataset.path or "").resolve()
        sharing.setdefault((table, dataset.reading), []).append(name)
    groups = {names[0]: names for names in sharing.values()}
    requests = {first: _request(config, names) for first, names in groups.items()}
    connections: dict[str, Any] = {}

    def read(first: str) -> Source:
        dataset, request = config.datasets[first], requests[first]
        if first in given and not type(given[first]).__module__.startswith("ibis."):
            frame = read_frame(given[first], first, request)
            return without_totals(frame, request)
        if first not in given and not dataset.connect:
            log.info("Reading %s", dataset.path)
            path = located(folder, dataset.path or "")
            if large and large.takes(path, request, config, groups[first]):
                from reportgen.data.warehouse.large_file import count_file

                return count_file(path, request, config, groups[first], closing)
            return read_file(path, request, closing)
        from reportgen.data.warehouse import opening, reading

        if first in given:
            remote = opening.given(first, given[first], closing)
        else:
            if dataset.path and not config.target.rejects_a_total:
                _refuse_totals(located(folder, dataset.path), request)
            remote = opening.connected(first, dataset, folder, connections, closing)
        log.info("Counting %s in %s", remote.query_log.title, remote.engine.title)
        return reading.read_remote(remote, request, config, groups[first])

    def as_it_stood(first: str) -> Source:
        if (source := read(first)).is_aggregated:  # the engine has left out the later snapshots
            return source
        source = replace(source, date_format=config.datasets[first].date_format)
        return source.without(AFTER_AS_OF, after_as_of(source, config))

    sources = gathered(groups, as_it_stood)
    _require_labelled_columns(config, [name for each in requests.values() for name in each.header])
    return {name: source for first, source in sources.items() for name in groups[first]}


def _require_labelled_columns(config: Config, headers: list[str]) -> None:
    """Refuse a label for a column that no table has, as its name is probably misspelt."""
    names = list(dict.fromkeys(headers))
    known = set(map(label_key, [*names, *config.columns_in_use]))
    raise_together(
        [
            InputError(f"the data has no column '{c}'. {advice_on(c, names)}", ("columns", key, c))
            for key in ("labels", "levels")
            for c in getattr(config.columns, key) or ()
            if label_key(c) not in known
        ]
    )


def _refuse_totals(path: Path, request: Request) -> None:
    """Refuse a file with total rows, which DuckDB would count as cases.

    Only a small file is searched, because people do not add totals to large ones.
    """
    is_small = path.is_file() and path.stat().st_size < SMALL_FILE
    if is_small and TOTAL in read_file(path, request).skipped:
        message = f"{path} has total rows, which DuckDB would count as cases. Remove `connect`."
        raise InputError(message, (*request.key, "connect"))


def connection_problems(config: Config, given: Tables) -> Iterator[InputError]:
    """Yield an error for each `connect` that lacks an environment variable or an engine's extra."""
    for name, dataset in config.datasets.items():
        if dataset.connect and name not in given:
            key = ("datasets", name, "connect")
            try:
                extra = Address.of(dataset.connect).kind
            except InputError as problem:
                yield InputError(str(problem), key)
                continue
            if extra in _DRIVERS and not find_spec(_DRIVERS[extra]):
                remedy = f"Run `pip install '.[{extra}]'` in reportgen's checkout."
                yield InputError(f"this engine needs the extra '{extra}'. {remedy}", key)


def _request(config: Config, datasets: list[str]) -> Request:
    """Return what must be read from the table that these datasets share."""
    columns: dict[str, Key] = {}
    for name in datasets:
        columns |= {c: ("datasets", name, "where", c) for c in config.datasets[name].where}
    evaluated = [name for name in datasets if config.datasets[name].role != "monitor"]
    with_outcomes = bool(evaluated and config.target.inputs)
    if with_outcomes:  # these are read only so that a misspelt name is noticed
        columns |= {column: ("columns", "missing", column) for column in config.columns.missing}
        columns |= dict.fromkeys(config.columns.categorical, ("columns", "categorical"))
    first, target = datasets[0], config.target
    wanted = config.column_uses(with_outcomes) | columns
    optional = []
    if all(map(config.may_lack_outcomes, evaluated)):
        optional = [c for c in target.inputs if c not in (target.total, *target.event_columns)]
    if all(config.datasets[n].role == "train" for n in datasets) and len(config.datasets) > 1:
        # A development sample is older than any production score.
        needed = Config.column_uses(config, with_outcomes) | columns
        optional += [
            c for card in config.scorecards.values() if (c := card.column) and c not in needed
        ]
    # Fits by level would read each feature again for every level.
    by_level = any(isinstance(each, Trainable) and each.fit_by for each in config.models.values())
    return Request(
        wanted,
        config.datasets[first],
        ("datasets", first),
        _missing_codes(config, config.datasets[first]),
        optional,
        _named_labels(config, datasets),
        config.target.total is not None,
        config.target.total,
        target.may_have_totals,
        target.column or "",
        [] if by_level else [c for c in config.features if c not in config.columns.categorical],
    )


def _missing_codes(config: Config, dataset: Dataset) -> dict[str, list[str]]:
    """DuckDB takes NA in a CSV file for a label. As an ID it would make one borrower of many."""
    missing, ids = config.columns.missing, config.columns.id
    if not (ids and dataset.connect and dataset.is_delimited):
        return missing
    name = next((each for each in missing if label_key(each) == label_key(ids)), ids)
    return missing | {name: [*missing.get(name, ()), "NA"]}


def _named_labels(config: Config, datasets: list[str]) -> dict[str, set[str]]:
    """Return, by column, the labels that the config names in its target, models and filters."""
    target, named = config.target, defaultdict(set)
    if target.column:
        named[target.column] = set(map(label_key, target.labels))
    for model in config.models.values():
        if isinstance(model, Grade):
            named[model.column] |= set(map(label_key, model.grades))
    for card in config.scorecards.values():
        for each in card.points.characteristics:
            named[each.feature] |= set(map(label_key, each.levels))
    filters = [config.datasets[name].where for name in datasets]
    for rule in [target.default_rule, *(target.event or ()), *filters]:
        for column, condition in rule.items():
            listed = condition.condition if isinstance(condition, Not) else condition
            named[column] |= set(map(label_key, listed if isinstance(listed, list) else ()))
    return dict(named)
