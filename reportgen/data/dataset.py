"""Turns a dataset's rows into a sample, and counts the rows that are left out for each reason."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property

import numpy as np

from reportgen.config.fields import label_key
from reportgen.config.schema import Config
from reportgen.data.dates import dates_in, months_in
from reportgen.data.outcomes import OutcomeReader
from reportgen.data.sample import Exclusion, Sample
from reportgen.data.source import Source
from reportgen.data.weights import counts_in, design_of, weights_of_rows
from reportgen.data.window import HAS_ID, Window, window_of
from reportgen.errors import InputError
from reportgen.results.figures import message
from reportgen.stats.design import Design
from reportgen.stats.types import Bools, Floats, Ints, Outcomes
from reportgen.stats.years import economic_years

# Rows that are left out for these reasons may include positives, so the report counts those too.
SET_ASIDE = (
    *("in_default", "unweighted", "immature", "undated", "no_id", "unobserved"),
    *("open_workout", "nothing_undrawn"),
)


@dataclass(frozen=True)
class ExcludedCases:
    """The cases that were left out for one reason."""

    design: Design
    positives: float | None  # None where the dataset has no outcomes, or they are not two classes
    rows: Ints


@dataclass(frozen=True)
class LoadedDataset:
    """A dataset's sample, with the counts of the rows that were used and left out."""

    sample: Sample
    rows_used: int
    left_out: dict[str, int]  # by a key under `left_out` in wording/source.yaml
    set_aside: dict[str, ExcludedCases]
    marked_by: list[str]  # the columns that show its accounts in default
    unresolved: Ints  # the rows whose outcome is blank or excluded
    last_mature_day: date | None
    picked: Ints  # all the rows that meet its `where`


@dataclass(frozen=True, eq=False)
class Selection:
    """The rows of a source that meet one dataset's `where`. Each mask below is over `rows`."""

    config: Config
    name: str
    source: Source
    rows: Ints
    defaulted: Sequence[Exclusion]

    @cached_property
    def has_outcomes(self) -> bool:
        column = self.config.target.outcome_column
        if self.config.datasets[self.name].role == "monitor" or not self.config.target.inputs:
            return False
        if not column:  # they are built from snapshots
            return True
        if not self.config.may_lack_outcomes(self.name):
            return True
        return column in self.source.columns and self.source.columns[column].has_any(self.rows)

    @property
    def window(self) -> Window | None:
        """What follows each snapshot, if the outcomes are built from them over a window."""
        target = self.config.target
        is_built = target.event and target.has_window and self.has_outcomes
        return window_of(self.source, self.config) if is_built else None

    @cached_property
    def in_default(self) -> Bools:
        marked = np.zeros(self.source.rows, bool)
        for exclusion in self.defaulted:
            marked[exclusion.rows] = True
        return marked[self.rows] if self.defaulted else marked[: len(self.rows)]

    @cached_property
    def immature_rows(self) -> dict[str, Bools]:
        """The rows that count only for stability, by reason. A month is dated by its last day."""
        last_day, dates = self.config.last_mature_day, self.config.columns.date
        if self.window:
            return {reason: rows[self.rows] for reason, rows in self.window.unjudged.items()}
        if not (last_day and dates and self.has_outcomes):
            return {}
        labels, spans = dates_in(self.source, dates.column, self.rows)
        late = labels.lookup([span.last > last_day for span in spans], False)
        return {"immature": late, "undated": labels.codes < 0}

    @cached_property
    def needs_outcome(self) -> Bools:
        """The rows that should have an outcome: those that are mature and not in default."""
        barred = np.logical_or.reduce([self.in_default, *self.immature_rows.values()])
        return np.asarray(~barred & self.has_outcomes)

    @cached_property
    def weights(self) -> Floats | None:
        return weights_of_rows(self.config, self.source, self.rows)

    def load(self, reader: OutcomeReader | None) -> LoadedDataset:
        """Return the dataset's sample. A row that is left out counts under its first reason."""
        source, outcome = self.source, self._outcomes(reader)
        reader = reader if self.has_outcomes else None
        unknown = reader.unknown(outcome) if reader else {"no_outcome": np.isnan(outcome)}
        reasons = {"in_default": self.in_default} | unknown | self._without_a_weight()
        outside = source.count() - source.count(self.rows)
        left_out, set_aside = {**source.skipped, "outside_filter": outside}, {}
        kept, immature = np.ones(len(self.rows), bool), np.zeros(len(self.rows), bool)
        for reason, which in (reasons | self.immature_rows).items():
            if (which := which & kept).any():
                left_out[reason] = source.count(self.rows[which])
                kept &= ~which
                if reason in self.immature_rows:
                    immature |= which
                if reason in SET_ASIDE:
                    set_aside[reason] = self._set_aside(which, reader)
        left_out = {reason: count for reason, count in left_out.items() if count}
        if not (kept.any() or immature.any()):
            raise self._nothing_left(left_out)
        sample = self._mature_sample(kept, outcome) if kept.any() else None
        unresolved = self.rows[np.logical_or.reduce([*unknown.values()])]
        if sample is None or immature.any():
            sample = self._with_immature(sample, immature, unresolved)
        marking = (column for each in self.defaulted if len(each.rows) for column in each.columns)
        marked_by = list(dict.fromkeys(marking))
        used = source.count(self.rows[kept])
        day = self.window.last_mature_day if self.window else self.config.last_mature_day
        return LoadedDataset(
            sample, used, left_out, set_aside, marked_by, unresolved, day, self.rows
        )

    def _outcomes(self, reader: OutcomeReader | None) -> Outcomes:
        """Return each row's class or, if grouped, its positives. It is 0 where none is needed."""
        target, source = self.config.target, self.source
        rows = self.rows if self.needs_outcome.all() else self.rows[self.needs_outcome]
        outcome: Outcomes = np.zeros(len(self.rows), float if target.total else np.int8)
        if reader and self.has_outcomes:
            read = reader.outcomes(source, rows)
            outcome = outcome.astype(read.dtype, copy=False)
            outcome[self.needs_outcome] = read
        elif self.window:
            outcome[self.needs_outcome] = self.window.defaults[rows]
        elif target.positives and self.has_outcomes and self.weights is not None:
            outcome[self.needs_outcome] = counts_in(source, target.positives, rows)
            if (too_many := outcome > self.weights).any():
                problem = f"is more than the row's '{target.total}'"
                remedy = "Check the two columns."
                source.refuse(target.positives, self.rows[too_many], problem, remedy)
        return outcome

    def _rows_and_weights(self, which: Bools) -> tuple[Ints, Floats | None]:
        return self.rows[which], None if self.weights is None else self.weights[which]

    def _without_a_weight(self) -> dict[str, Bools]:
        """Return the rows whose weight is missing, and those whose weight is 0, by reason."""
        if self.weights is None:
            return {}
        grouped = self.config.target.total is not None
        names = ("no_count", "empty_group") if grouped else ("unweighted", "zero_weight")
        return dict(zip(names, (np.isnan(self.weights), self.weights == 0), strict=True))

    def _mature_sample(self, kept: Bools, outcome: Outcomes) -> Sample:
        """Return the sample of the kept rows. A grouped row becomes one row for each class."""
        (rows, weight), outcome = self._rows_and_weights(kept), outcome[kept]
        if self.config.target.total and weight is not None:
            counts = np.column_stack([weight - outcome, outcome]).astype(float)
            group, outcome = np.nonzero(counts)
            rows, weight, outcome = rows[group], counts[group, outcome], outcome.astype(np.int8)
        dates = self.config.columns.date
        immature = [
            Exclusion(self.rows[each], [HAS_ID if reason == "no_id" else dates.column])
            for reason, each in self.immature_rows.items()
            if dates
        ]
        sample = self._sample(rows, weight, immature)
        sample = replace(sample, outcome=outcome, has_outcomes=self.has_outcomes)
        if self.config.asset_correlation and dates and self.has_outcomes:
            year = economic_years(months_in(self.source, dates.column, rows), sample.design.weights)
            if np.ptp(year):
                sample = replace(sample, design=replace(sample.design, year=year - year.min()))
        return sample

    def _with_immature(self, mature: Sample | None, immature: Bools, unresolved: Ints) -> Sample:
        """Return the mature sample with its population or, with no mature row, the population."""
        assert self.config.columns.date
        rows, weight = self._rows_and_weights(immature)
        if mature:
            rows = np.append(mature.rows, rows)
            weight = None if weight is None else np.append(mature.design.weights, weight)
        deciding = [self.config.columns.date.column, self.config.target.outcome_column or ""]
        population = self._sample(rows, weight, [Exclusion(unresolved, deciding)])
        return replace(mature, with_immature=population) if mature else population

    def _sample(self, rows: Ints, weight: Floats | None, more: list[Exclusion]) -> Sample:
        """Return a sample of these rows that has no outcomes yet."""
        config = self.config
        return Sample(
            name=self.name,
            role=config.datasets[self.name].role,
            source=self.source,
            rows=rows,
            outcome=np.zeros(len(rows), np.int8),
            has_outcomes=False,
            design=design_of(self.config, self.source, rows, weight),
            categorical=frozenset(map(label_key, config.columns.categorical)),
            min_group=config.report.min_group,
            exclusions=[each for each in (*self.defaulted, *more) if len(each.rows)],
        )

    def _set_aside(self, which: Bools, reader: OutcomeReader | None) -> ExcludedCases:
        """Return the size of these left-out rows and, if it is known, their number of positives."""
        (rows, weight), target = self._rows_and_weights(which), self.config.target
        if weight is not None:  # a row whose weight is missing counts as the rows behind it
            repeats = 1 if self.source.repeats is None else self.source.repeats[rows]
            weight = np.where(np.isnan(weight), repeats, weight)
        design, positives = design_of(self.config, self.source, rows, weight), None
        if self.has_outcomes and target.positives:
            positives = float(np.nansum(counts_in(self.source, target.positives, rows)))
        elif self.has_outcomes and reader:
            is_positive = reader.is_positive(self.source, rows)
            positives = None if is_positive is None else float(design.cases[is_positive].sum())
        return ExcludedCases(design, positives, rows)

    def _nothing_left(self, left_out: dict[str, int]) -> InputError:
        counts = (f"{message(f'source.left_out.{why}')}: {n:,}" for why, n in left_out.items())
        reasons = "; ".join(counts).lower()
        advice = " If it has no outcomes yet, say `role: monitor`." if self.has_outcomes else ""
        return InputError(
            f"every row of {self.source.name} is left out ({reasons}). Check the target.{advice}",
            ("datasets", self.name),
        )
