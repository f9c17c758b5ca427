"""From tables to samples, and counting each row that is left out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np
import pyarrow as pa

from reportgen.config.data import Period
from reportgen.config.fields import label_key
from reportgen.config.schema import Config
from reportgen.data.dates import choose_unit, dates_in
from reportgen.data.filters import select
from reportgen.data.outcomes import BLANK, EXCLUDED, Coding, code_target
from reportgen.data.sample import Sample
from reportgen.data.source import Source
from reportgen.data.splits import split_sample
from reportgen.errors import InputError, gathered
from reportgen.stats.design import Design
from reportgen.stats.types import Bools, Floats, Ints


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


def load(config: Config, sources: Mapping[str, Source]) -> Data:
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
        elif source.repeats is not None and (source.is_census or source.repeats[rows].max() > 1):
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
    if design.sampled and weighting and weighting.column in source.sums:
        assert source.repeats is not None
        squares = source.sums[weighting.column].squares[rows]
        design = replace(design, repeats=source.repeats[rows] * 1.0, squares=squares)
    if config.columns.id and not source.is_census:  # which is kept only where no ID repeats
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
    if column not in source.sums:
        return weights
    return np.where(np.isnan(weights), np.nan, source.sums[column].values[rows])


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
