"""Reading what the config names into samples, and counting each row that is left out."""

import logging
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa

from reportgen.config.data import Period
from reportgen.config.fields import label_key
from reportgen.config.schema import Config
from reportgen.data.dates import choose_unit, dates_in
from reportgen.data.filters import select
from reportgen.data.outcomes import BLANK, EXCLUDED, Coding, code_target
from reportgen.data.readers import read_file
from reportgen.data.readers.frames import read_frame
from reportgen.data.readers.request import Request
from reportgen.data.sample import Sample
from reportgen.data.source import Source
from reportgen.data.splits import split_sample
from reportgen.errors import InputError, Key, gathered
from reportgen.stats.design import Design
from reportgen.stats.types import Bools, Floats, Ints

if TYPE_CHECKING:
    import pandas as pd

log = logging.getLogger("reportgen")
Frames = Mapping[str, "pd.DataFrame"]


@dataclass(frozen=True)
class Intake:
    """One configured dataset: its rows in use, and those left out by reason."""

    sample: Sample
    left_out: dict[str, int]


@dataclass(frozen=True)
class Data:
    classes: list[str]
    intakes: list[Intake]
    samples: list[Sample]
    period: Period | None

    def with_role(self, *roles: str) -> Sample:
        """The first sample with the first of these roles that any has."""
        return next(sample for role in roles for sample in self.samples if sample.role == role)

    @property
    def training(self) -> Sample:
        """A lone dataset is fitted on, whatever its role."""
        return self.with_role("train", "validation", "test")


def load(config: Config, folder: Path, frames: Frames) -> Data:
    sources = _read_sources(config, folder, frames)
    selections = gathered(
        config.datasets,
        lambda n: (sources[n], select(sources[n], config.datasets[n], ("datasets", n))),
    )
    known = [each for name, each in selections.items() if config.datasets[name].role != "monitor"]
    coding = code_target(config.target, known) if config.target.column else None
    intakes = [_intake(config, name, *selected, coding) for name, selected in selections.items()]
    samples = [intake.sample for intake in intakes]
    period = None
    if dates := config.columns.date:
        spans = [span for s in samples for span in dates_in(s.source, dates.column, s.rows)[1]]
        period = choose_unit(dates, spans)
    pa.default_memory_pool().release_unused()  # or Arrow keeps it from numpy
    if config.split:
        samples = split_sample(samples[0], config.split)
    classes = (
        coding.names
        if coding
        else [f"not {config.target.positives}", config.target.positives or ""]
    )
    return Data(classes, intakes, samples, period)


def _read_sources(config: Config, folder: Path, frames: Frames) -> dict[str, Source]:
    """A file is read once, however many datasets are cut from it."""
    sharing: dict[object, list[str]] = {}
    for name, dataset in config.datasets.items():
        if name not in frames and not dataset.path:
            raise InputError("`path` is missing. Name the data's file.", ("datasets", name))
        table = (
            id(frames[name])
            if name in frames
            else (folder / Path(dataset.path or "").expanduser()).resolve()
        )
        sharing.setdefault((table, dataset.reading), []).append(name)
    groups = {names[0]: names for names in sharing.values()}

    def read(first: str) -> Source:
        dataset, request = config.datasets[first], _request(config, groups[first])
        if first in frames:
            source = read_frame(frames[first], first, request)
        else:
            log.info("Reading %s", dataset.path)
            source = read_file(folder / Path(dataset.path or "").expanduser(), request)
        return replace(source, date_format=dataset.date_format)

    return {
        name: source for first, source in gathered(groups, read).items() for name in groups[first]
    }


def _request(config: Config, datasets: list[str]) -> Request:
    columns: dict[str, Key] = {
        column: ("datasets", name, "where", column)
        for name in datasets
        for column in config.datasets[name].where
    }
    with_outcomes = any(config.datasets[name].role != "monitor" for name in datasets)
    if with_outcomes:  # these are read only so that a misspelt name is noticed
        columns |= {column: ("columns", "missing", column) for column in config.columns.missing}
        columns |= dict.fromkeys(config.columns.categorical, ("columns", "categorical"))
    first = datasets[0]
    wanted = config.column_uses(with_outcomes) | columns
    # Fits, splits, borrowers and weights all need the rows one by one.
    by_row = config.fitted or config.split or config.columns.id or config.columns.weight
    countable = not by_row and config.target.column is not None
    return Request(
        wanted, config.datasets[first], ("datasets", first), config.columns.missing, countable
    )


def _intake(config: Config, name: str, source: Source, rows: Ints, coding: Coding | None) -> Intake:
    empty = 0 if source.empty is None else int(source.empty.sum())
    left_out = {"Empty": empty, "Outside the filter": source.count() - empty - source.count(rows)}
    kept = np.ones(len(rows), bool)

    def leave_out(reason: str, which: Bools) -> None:
        left_out[reason] = source.count(rows[which & kept])
        kept[which] = False

    weighting, role = config.columns.weight, config.datasets[name].role
    weight: Floats | None = None
    if coding:
        outcome = (
            np.zeros(len(rows), np.int8) if role == "monitor" else coding.outcomes(source, rows)
        )
        leave_out("No outcome", outcome == BLANK)
        leave_out("Excluded outcome", outcome == EXCLUDED)
        if weighting:
            weight = _weights(source, weighting.column, rows, weighting.kind == "frequency")
            leave_out("No weight", np.isnan(weight))
            leave_out("Weight of zero", weight == 0)
            weight = weight[kept]
        elif source.repeats is not None:
            weight = source.repeats[rows[kept]].astype(float)
        rows, outcome = rows[kept], outcome[kept]
    else:
        counts = _group_counts(config, source, rows, role != "monitor")
        leave_out("No count", np.isnan(counts.sum(axis=1)))
        leave_out("Empty group", counts.sum(axis=1) == 0)
        group, outcome = np.nonzero(counts[kept])
        rows, weight = rows[kept][group], counts[kept][group, outcome]
    left_out = {reason: count for reason, count in left_out.items() if count}
    if not len(rows):
        reasons = "; ".join(f"{reason.lower()}: {count:,}" for reason, count in left_out.items())
        message = f"every row of {source.name} is left out ({reasons}). Check the target."
        raise InputError(message, ("datasets", name))
    design = Design(len(rows), weight, weighting is not None and weighting.kind == "sampling")
    if config.columns.id:
        design = replace(design, cluster=_borrowers(source, config.columns.id, rows))
    categorical = frozenset(map(label_key, config.columns.categorical))
    return Intake(Sample(name, role, source, rows, outcome, design, categorical), left_out)


def _weights(source: Source, column: str, rows: Ints, whole: bool) -> Floats:
    weights = source.numbers(column, rows)
    if (negative := weights < 0).any():
        source.refuse(column, rows[negative], "is negative", "A weight or a count is 0 or more.")
    if whole and (fractional := weights % 1 > 0).any():
        remedy = "A count of cases is whole. For weights of 1 / keep rate, say `kind: sampling`."
        source.refuse(column, rows[fractional], "is not a whole number", remedy)
    return weights


def _group_counts(config: Config, source: Source, rows: Ints, with_outcomes: bool) -> Floats:
    """Each group's negatives and positives."""
    positives_column, total_column = config.target.inputs
    total = _weights(source, total_column, rows, whole=True)
    if not with_outcomes:
        return total[:, None]
    positives = _weights(source, positives_column, rows, whole=True)
    if (too_many := positives > total).any():
        problem = f"is more than the row's '{total_column}'"
        source.refuse(positives_column, rows[too_many], problem, "Check the two columns.")
    return np.column_stack([total - positives, positives])


def _borrowers(source: Source, column: str, rows: Ints) -> Ints | None:
    """Each row's borrower, if any borrower has more than one row."""
    borrowers, cluster = np.unique(source.columns[column].identities[rows], return_inverse=True)
    return cluster if len(borrowers) < np.count_nonzero(np.bincount(rows)) else None
