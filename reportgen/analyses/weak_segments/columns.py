"""The columns that are searched: the first model's features and the strata."""

from dataclasses import dataclass, replace

import numpy as np

from reportgen.analyses.features.binning import binned_features
from reportgen.analyses.weak_segments.result import Condition
from reportgen.config.schema import Config
from reportgen.data.sample import Sample
from reportgen.data.source_column import SourceColumn
from reportgen.data.strata import MAX_STRATA, few_labels, refuse_identifiers
from reportgen.errors import InputError
from reportgen.evaluation.run import Run
from reportgen.stats.types import Bools, Ints
from reportgen.stats.weak_segments import conditions
from reportgen.stats.weak_segments.conditions import Feature


@dataclass(frozen=True, eq=False)
class Column:
    """A column of a source. Its labels number its levels, then its codes, and then a blank."""

    name: str
    feature: Feature
    levels: tuple[str, ...]
    codes: tuple[str, ...]

    def described(self, condition: conditions.Condition, rows: Ints) -> Condition:
        """Return a condition for the reader. A range with one value among these rows names it."""
        if condition.up_to is not None and self._holds_only_its_end(condition, rows):
            return Condition(column=self.name, values=[condition.up_to])
        labels, levels = condition.labels, len(self.levels)
        return Condition(
            column=self.name,
            over=condition.over,
            up_to=condition.up_to,
            values=list(condition.values),
            levels=[each for k, each in enumerate(self.levels) if k in labels],
            codes=[each for k, each in enumerate(self.codes, levels) if k in labels],
            blank=levels + len(self.codes) in labels,
        )

    def _holds_only_its_end(self, condition: conditions.Condition, rows: Ints) -> bool:
        assert self.feature.numbers is not None
        inside = replace(condition, feature=0).holds([self.feature], rows)
        return bool((self.feature.numbers[rows[inside]] == condition.up_to).all())


def names_to_search(config: Config, model: str) -> list[str]:
    return list(dict.fromkeys([*config.models[model].features, *(s.column for s in config.strata)]))


def usable_columns(run: Run, sample: Sample, names: list[str]) -> list[Column]:
    """Return these columns, without any that identifies borrowers, leaks or cannot be read."""
    watched, config = run.once(binned_features), run.config
    is_banded = {each.column: bool(each.edges) for each in config.strata}
    unusable = {config.columns.id, *watched.leaks, *(watched.unbinned.keys() - is_banded.keys())}
    found = []
    for name in (each for each in names if each not in unusable):
        try:
            found.append(_read(sample, name, is_banded.get(name, sample.is_numeric(name))))
        except InputError:
            continue
    return found


def _missing_numbers(cells: SourceColumn) -> Bools:
    numbers, faults = cells.numbers
    return np.asarray(np.isnan(numbers) & (faults == 0))  # a stray word is not a missing value


def _read(sample: Sample, name: str, as_numbers: bool) -> Column:
    cells = sample.source.columns[name]
    if as_numbers:
        refuse_identifiers(sample, name, ())
        numbers, levels = cells, tuple[str, ...]()
        if not cells.has_gaps or not (gaps := _missing_numbers(cells)).any():
            return Column(name, Feature(numbers), (), ())
        labels: Ints = np.full(cells.rows, -1, np.int16)
    else:
        few_labels(sample, name, (), MAX_STRATA)
        numbers, labels, levels = None, cells.labels.codes.copy(), cells.labels.levels
        gaps = labels < 0
    coded = cells.coded_missing
    labels[gaps] = len(levels) + coded.codes[gaps].astype(int) % (len(coded.levels) + 1)
    return Column(name, Feature(numbers, labels), levels, coded.levels)
