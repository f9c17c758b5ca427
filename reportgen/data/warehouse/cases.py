"""A sample's rows in the engine: how many cases of each class a row is, and sums of those."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import ibis
import numpy as np

from reportgen.config.schema import Config
from reportgen.data.arrow import to_numpy
from reportgen.data.sample import Sample
from reportgen.data.warehouse.census import Census
from reportgen.data.warehouse.remote import Remote
from reportgen.data.warehouse.uses import weights_of
from reportgen.data.warehouse.values import double
from reportgen.stats.design import Design
from reportgen.stats.types import Floats, Ints

CLASSES = ("negatives", "positives")


@dataclass(frozen=True, eq=False)
class Cases:
    sample: Sample  # of the census's cells
    config: Config

    @property
    def census(self) -> Census:
        assert isinstance(self.sample.source, Census)
        return self.sample.source

    @property
    def remote(self) -> Remote:
        return self.census.in_engine.remote

    def rows(self, **values: Any) -> Any:
        """The sample's rows with these values, and the weight of each class."""
        config, sample = self.config, self.sample
        deciding = [*config.datasets[sample.name].where, *config.target.inputs, *weights_of(config)]
        in_use = self.census.holding(sample.rows, filter(self.census.keys.__contains__, deciding))
        for each in sample.exclusions:
            in_use &= ~self.census.holding(each.rows, each.columns).fill_null(False)
        return self.census.in_engine.rows(in_use, values | self._weights)

    def counts(self, rows: Any) -> dict[str, Any]:
        """What a GROUP BY must return of its rows to give a Design."""
        weights = {name: rows[name] for name in CLASSES}
        counts = {f"{name}_rows": (w > 0).ifelse(1, 0).sum() for name, w in weights.items()}
        if weights_of(self.config):
            counts |= {f"{name}_weight": w.sum() for name, w in weights.items()}
        if self.sample.design.sampled:
            counts |= {f"{name}_squares": (w * w).sum() for name, w in weights.items()}
        return counts

    def by_class(self, counted: Any) -> tuple[Ints, Ints, Design]:
        """Counts as a row for each class that they hold: its place, its class, and the design."""
        rows = sums_by_class(counted, "rows")
        place, outcome = np.nonzero(rows)
        weight = sums_by_class(counted, "weight") if weights_of(self.config) else rows
        if not self.sample.design.sampled:
            return place, outcome, Design(len(place), weight[place, outcome])
        sums = (each[place, outcome] for each in (weight, rows, sums_by_class(counted, "squares")))
        return place, outcome, Design.of_sums(*sums)

    @cached_property
    def _weights(self) -> dict[str, Any]:
        sample, target, columns = self.sample, self.config.target, self.census.in_engine
        weights = weights_of(self.config)
        weight = columns[weights[-1]].number if weights else double(1)
        if not sample.outcome.any():
            return {"negatives": weight, "positives": double(0)}
        if target.positives:
            positives = columns[target.positives].number
            return {"negatives": weight - positives, "positives": positives}
        positive = self.census.holding(sample.rows[sample.outcome == 1], target.inputs)
        return {
            "negatives": ibis.cases((positive, double(0)), else_=weight),
            "positives": ibis.cases((positive, weight), else_=double(0)),
        }


def sums_by_class(counted: Any, of: str) -> Floats:
    columns = (counted[f"{name}_{of}"].cast("float64") for name in CLASSES)
    return np.column_stack([to_numpy(column, np.float64) for column in columns])


def float_sums(counts: Mapping[str, Any]) -> list[str]:
    return [name for name, each in counts.items() if each.type().is_floating()]


def layered(rows: Any, layer: str, depth: int) -> Any:
    """Each row several times, so that one scan does the work of several.

    It stands in for GROUPING SETS, which Ibis lacks.
    """
    return rows.mutate(**{layer: ibis.literal(list(range(depth)), "array<int32>").unnest()})


def stacked(rows: Any, layer: str, **choices: Sequence[str]) -> Any:
    """Layers, on the kth of which each choice is the kth column that it lists."""
    layers = layered(rows, layer, len(next(iter(choices.values()))))
    return layers.mutate(
        **{
            name: layers[layer].cases(*((k, layers[column]) for k, column in enumerate(columns)))
            for name, columns in choices.items()
        }
    )
