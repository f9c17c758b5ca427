"""Each model's scores, counted in the engine by stratum and class: one scan for them all."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import ibis
import numpy as np

from reportgen.data.arrow import to_mask, to_numpy
from reportgen.data.warehouse.cases import CLASSES, Cases, float_sums, stacked, sums_by_class
from reportgen.data.warehouse.remote import TooMany
from reportgen.stats.design import Design
from reportgen.stats.types import Bools, Floats, Ints

MOST_COUNTS = 20_000_000
WHOLE = -1


@dataclass(frozen=True, eq=False)
class Parts:
    """The strata and periods of a sample, numbered in one series."""

    names: list[tuple[str, str]]  # the column and the group
    cells: list[Ints]  # of each, among the sample's
    codes: dict[str, Any]  # for each column, a row's part in the engine

    @classmethod
    def of(cls, cases: Cases, partitions: Mapping[str, Mapping[str, Ints]]) -> "Parts":
        names = [(by, name) for by, groups in partitions.items() for name in groups]
        codes = {}
        for index, (by, groups) in enumerate(partitions.items()):
            code = np.empty(cases.sample.design.rows, int)
            for name, members in groups.items():
                code[members] = names.index((by, name))
            codes[f"part{index}"] = cases.census.coded(by, cases.sample.rows, code).cast("int32")
        return cls(names, [partitions[by][name] for by, name in names], codes)


@dataclass(frozen=True, eq=False)
class Counts:
    """A row for each score and class."""

    score: Floats  # NaN for the rows with none
    outcome: Ints
    design: Design
    scored: Ints  # a bit for each model that gives these rows a score
    exposure: Floats | None  # the mean, or NaN for the rows with none

    def take(self, rows: Ints | Bools) -> "Counts":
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
    counts: Counts
    runs: Mapping[tuple[int, int], Ints]  # where each model's counts in each part start and stop

    def of(self, model: int, part: int) -> Counts:
        return self.counts.take(np.arange(*self.runs[model, part]))


def count_scores(cases: Cases, scores: Sequence[Any], parts: Parts) -> Tallies:
    """Raises TooMany past the limit. The whole sample is its first column's parts put together."""
    named = {f"score{index}": score for index, score in enumerate(scores)}
    codes = parts.codes or {"part0": ibis.literal(0, "int32")}
    exposure = cases.config.columns.exposure if cases.sample.has_outcomes else None
    more = {"exposure": cases.census.columns[exposure].number} if exposure else {}
    rows = cases.rows(**named, **codes, **more)
    could_be_many = cases.sample.source.count(cases.sample.rows) * len(named) * len(codes)
    if guarded := could_be_many > MOST_COUNTS:
        _probe(cases, rows, list(named), len(codes))
    bits = [rows[name].notnull().ifelse(2**bit, 0).cast("int64") for bit, name in enumerate(named)]
    rows = rows.mutate(scored=sum(bits[1:], bits[0]))
    layers = stacked(stacked(rows, "by", part=list(codes)), "model", score=list(named))
    keys, sums = {n: layers[n] for n in ("model", "part", "score", "scored")}, cases.counts(layers)
    if exposure:
        keys["has_exposure"] = layers.exposure.notnull()
        sums |= {f"{name}_exposure": (layers[name] * layers.exposure).sum() for name in CLASSES}
    grouped = layers.group_by(**keys).aggregate(**sums)
    counted = cases.remote.count(grouped, MOST_COUNTS if guarded else None, float_sums(sums))
    tallies = _arranged(cases, counted, len(named), parts)
    _reconcile(cases, tallies, len(named), parts)
    return tallies


def _probe(cases: Cases, rows: Any, scores: list[str], partitions: int) -> None:
    """Some of the rows can show that there are too many scores, before all are grouped."""
    some = stacked(
        rows.limit(MOST_COUNTS * 5 // (4 * partitions * len(scores))), "model", score=scores
    )
    sizes = some.select("model", "score").distinct().aggregate(distinct=ibis._.count())
    if cases.remote.moments(sizes)["distinct"][0].as_py() * partitions > MOST_COUNTS:
        raise TooMany


def _arranged(cases: Cases, counted: Any, models: int, parts: Parts) -> Tallies:
    place, outcome, design = cases.by_class(counted)
    exposure = None
    if "has_exposure" in counted.column_names:
        mean = sums_by_class(counted, "exposure")[place, outcome] / design.weights
        exposure = np.where(to_mask(counted["has_exposure"])[place], mean, np.nan)
    score, scored = (
        to_numpy(counted["score"], np.float64, np.nan),
        to_numpy(counted["scored"], np.int64),
    )
    model, part = (to_numpy(counted[name], np.int32, -1)[place] for name in ("model", "part"))
    span = max(len(parts.names), 1)
    cases.remote.require_steady(bool((part >= 0).all()))
    # The counts come in order of model and part, so the rows of each are a run.
    starts = np.searchsorted(model * span + part, np.arange(models * span + 1))
    first_column = max(sum(by == parts.names[0][0] for by, _ in parts.names), 1)
    ends = {k: (k, k + 1) for k in range(len(parts.names))} | {WHOLE: (0, first_column)}
    runs = {
        (m, k): starts[[m * span + start, m * span + stop]]
        for m in range(models)
        for k, (start, stop) in ends.items()
    }
    return Tallies(Counts(score[place], outcome, design, scored[place], exposure), runs)


def _reconcile(cases: Cases, tallies: Tallies, models: int, parts: Parts) -> None:
    """Each part holds the cases that the census found in it, for every model."""
    sample = cases.sample
    for part, cells in [(WHOLE, np.arange(sample.design.rows)), *enumerate(parts.cells)]:
        expected = np.bincount(sample.outcome[cells], sample.design.cases[cells], 2)
        for model in range(models):
            counts = tallies.of(model, part)
            found = np.bincount(counts.outcome, counts.design.cases, 2)
            cases.remote.require_steady(np.array_equal(found, expected))
