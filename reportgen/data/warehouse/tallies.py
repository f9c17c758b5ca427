"""Each model's scores, counted in the engine by stratum and class: one scan for them all."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa

from reportgen.data.arrow import to_mask, to_numpy
from reportgen.data.warehouse.cases import CLASSES, Cases, float_sums, stacked, sums_by_class
from reportgen.data.warehouse.parts import WHOLE, Parts
from reportgen.data.warehouse.remote import TooMany
from reportgen.stats.design import Design
from reportgen.stats.types import Bools, Floats, Ints

MOST_COUNTS = 20_000_000


@dataclass(frozen=True, eq=False)
class Counts:
    """A row for each score and class."""

    score: Floats  # NaN for the rows with none
    outcome: Ints
    design: Design
    scored: Ints  # a bit for each model that gives these rows a score
    exposure: Floats | None  # the mean, or NaN for the rows with none

    def take(self, rows: Bools | slice) -> "Counts":
        exposure = None if self.exposure is None else self.exposure[rows]
        return Counts(
            self.score[rows],
            self.outcome[rows],
            self.design.take(rows),
            self.scored[rows],
            exposure,
        )


@dataclass(frozen=True, eq=False)
class Tallies:
    counts: Counts  # in order of model and part, so that the rows of each are a run
    model: Ints
    part: Ints
    whole: tuple[int, int]  # the first and last of the parts that make up the whole sample

    def of(self, model: int, part: int) -> Counts:
        first, last = self.whole if part == WHOLE else (part, part)
        start, stop = np.searchsorted(self.model, np.array([model, model + 1], self.model.dtype))
        ends = np.searchsorted(self.part[start:stop], np.array([first, last + 1], self.part.dtype))
        return self.counts.take(slice(*start + ends))


def count_scores(parts: Parts, scores: Sequence[Any]) -> Tallies:
    """Raises TooMany past the limit."""
    cases, depth = parts.cases, len(parts.partitions) or 1
    named = {f"score{index}": score for index, score in enumerate(scores)}
    exposure = cases.config.columns.exposure if cases.sample.has_outcomes else None
    beside = {"exposure": cases.census.in_engine[exposure].number} if exposure else {}
    dates, sample = cases.config.columns.date, cases.sample
    if dates and sample.design.year is not None:
        key = cases.census.keys[dates.column]
        beside["year"] = cases.census.coded(dates.column, key, sample.rows, sample.design.year)
    rows = parts.rows(**named, **beside)
    may_be_many = cases.sample.source.count(cases.sample.rows) * len(named) * depth > MOST_COUNTS
    if may_be_many:
        _probe(cases, rows, list(named), depth)
    layers = parts.stacked(rows, with_whole=not parts.partitions)
    bits = [
        layers[name].notnull().ifelse(2**bit, 0).cast("int64") for bit, name in enumerate(named)
    ]
    layers = stacked(layers.mutate(scored=sum(bits[1:], bits[0])), "model", score=list(named))
    keys, sums = {n: layers[n] for n in ("model", "part", "score", "scored")}, cases.counts(layers)
    if "year" in beside:
        keys["year"] = layers.year.cast("int32")
    if exposure:
        keys["has_exposure"] = layers.exposure.notnull()
        keys["is_exposed"] = (layers.exposure > 0).fill_null(False)
        sums |= {f"{name}_exposure": (layers[name] * layers.exposure).sum() for name in CLASSES}
    grouped = layers.group_by(**keys).aggregate(**sums)
    counted = cases.remote.count(grouped, MOST_COUNTS if may_be_many else None, float_sums(sums))
    cases.remote.require_steady(not counted["part"].null_count)
    tallies = _arranged(parts, counted)
    del counted
    pa.default_memory_pool().release_unused()  # or Arrow keeps it from numpy
    _reconcile(parts, tallies, len(named))
    return tallies


def _probe(cases: Cases, rows: Any, scores: list[str], depth: int) -> None:
    """Some of the rows can show that there are too many scores, before all are grouped."""
    enough = MOST_COUNTS * 5 // (4 * depth * len(scores))
    some = stacked(rows.limit(enough), "model", score=scores).select("model", "score").distinct()
    found = cases.remote.count_unrecorded(some.aggregate(distinct=some.count()))
    if found["distinct"][0].as_py() * depth > MOST_COUNTS:
        raise TooMany


def _arranged(parts: Parts, counted: Any) -> Tallies:
    place, outcome, design = parts.cases.by_class(counted)
    if "year" in counted.column_names:
        design = replace(design, year=to_numpy(counted["year"], np.int32)[place])
    exposure = None
    if "has_exposure" in counted.column_names:
        mean = sums_by_class(counted, "exposure")[place, outcome] / design.weights
        exposure = np.where(to_mask(counted["has_exposure"])[place], mean, np.nan)
    score = to_numpy(counted["score"], np.float64, np.nan)[place]
    counts = Counts(score, outcome, design, to_numpy(counted["scored"], np.int64)[place], exposure)
    model, part = (to_numpy(counted[name], np.int32)[place] for name in ("model", "part"))
    first_column = next(iter(parts.partitions.values()), {})
    return Tallies(counts, model, part, (WHOLE, len(first_column) - 1))


def _reconcile(parts: Parts, tallies: Tallies, models: int) -> None:
    """Each part holds the cases that the census found in it, for every model."""
    sample = parts.cases.sample
    members = {k: parts.partitions[by][name] for (by, name), k in parts.numbers.items()}
    for part, cells in (members or {WHOLE: np.arange(sample.design.rows)}).items():
        census = sample.take(cells)
        expected = census.design.class_sizes(census.outcome)
        for model in range(models):
            counts = tallies.of(model, part)
            found = counts.design.class_sizes(counts.outcome)
            parts.cases.remote.require_steady(np.array_equal(found, expected))
