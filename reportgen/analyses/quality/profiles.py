"""Each column's missing and unusual values, in each sample."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from reportgen.analyses.features.binning import Features, binned_features
from reportgen.config.models import Grade
from reportgen.config.schema import Config
from reportgen.data.sample import Sample
from reportgen.data.source import LARGEST
from reportgen.data.source_column import Fault, Labels
from reportgen.errors import InputError
from reportgen.evaluation.bins import known_values
from reportgen.evaluation.run import Run
from reportgen.models.scorecard import bin_of_rows
from reportgen.stats.design import Design
from reportgen.stats.estimate import Estimate, wilson
from reportgen.stats.quality import Spread, coincidence, spread_of_numbers


@dataclass(frozen=True, eq=False)
class Profile:
    """The weight of the cases that have each kind of value in one column."""

    design: Design
    is_numeric: bool
    missing: float  # a blank or a special code
    codes: dict[str, float]
    stray: float  # a word or an infinity among numbers
    spread: Spread | None

    def share(self, weight: float) -> Estimate:
        """Return a share, with an interval that takes a borrower's rows to be all alike."""
        design = self.design
        total = design.rows if design.weight is None else float(design.weight.sum())
        return wilson(1.0 if weight > total * (1 - 1e-12) else weight / total, design.kish_size)


def columns_of(config: Config) -> list[str]:
    inputs = [name for model in config.models.values() for name in model.inputs]
    others = [*(each.column for each in config.strata), config.columns.exposure]
    return list(dict.fromkeys([*config.features, *inputs, *filter(None, others)]))


def is_read(column: str, sample: Sample, config: Config) -> bool:
    """Return whether a sample uses a column. One with no outcomes does without the exposure."""
    return sample.has_outcomes or column in config.column_uses(with_outcomes=False)


def profiles(run: Run) -> dict[str, dict[str, Profile]]:
    """Return the profiles by sample and column. A column that cannot be read has none."""
    found: dict[str, dict[str, Profile]] = {name: {} for name in run.samples}
    features = set(run.config.features)
    for column in columns_of(run.config):
        with suppress(InputError):
            for name, profile in _of_column(run, column, column in features):
                found[name][column] = profile
    return found


def _of_column(run: Run, column: str, is_feature: bool) -> Iterator[tuple[str, Profile]]:
    """Only features and strata have a spread. That of a score is for the section on stability."""
    config = run.config
    binned = run.once(binned_features) if run.kind.key != "multiclass" else Features({})
    whole = {s.name: s.population for s in run.data.samples if is_read(column, s, config)}
    samples = whole | binned.counted.get(column, {})
    samples = {name: each for name, each in samples.items() if column in each.source.columns}
    baseline = samples.get(run.data.training.name)
    is_stratum = any(each.column == column and not each.edges for each in config.strata)
    is_grade = any(isinstance(m, Grade) and m.column == column for m in config.models.values())
    if not samples or (is_feature and not baseline):
        return
    is_label = (is_stratum or is_grade) and not is_feature
    is_numeric = not is_label and (baseline or next(iter(samples.values()))).is_numeric(column)
    for name, sample in samples.items():
        spread, bins = None, binned.by_sample.get(name, {}).get(column)
        # An engine counts numbers only by bin, which hides their ends and their commonest value.
        is_coarse = any(s.source.is_aggregated for s in (whole[name], run.data.training))
        if baseline and (is_feature or is_stratum) and not is_numeric:
            spread = _spread_of_labels(column, sample, baseline)
        elif baseline and is_feature and not is_coarse:
            spread = (bins.spread if bins else None) or spread_of_numbers(
                known_values(column, sample), known_values(column, baseline)
            )
        gaps = _gaps(column, sample, is_numeric, config)
        yield name, Profile(whole[name].design, is_numeric, *gaps, spread)


def _gaps(
    column: str, sample: Sample, is_numeric: bool, config: Config
) -> tuple[float, dict[str, float], float]:
    """Return the weight of the missing values, of each special code, and of the stray values."""
    cells = sample.source.columns[column]
    if not is_numeric:
        gaps = np.flatnonzero(sample.labels(column).codes < 0)
    elif sample.source.is_complete(column):
        gaps = np.empty(0, int)
    else:
        gaps = np.flatnonzero(~(np.abs(cells[sample.rows]) <= LARGEST))
    rows, weight = sample.rows[gaps], sample.design.weight
    weights = np.ones(len(gaps)) if weight is None else weight[gaps]
    is_stray = np.zeros(len(rows), bool)
    if is_numeric and sample.source.has_bad_numbers(column):
        values, faults = cells.numbers
        is_stray = (faults[rows] != Fault.NONE) | ~np.isnan(values[rows])
    if is_stray.any() and (characteristic := config.characteristic(column)):
        # A word that a scorecard gives points to is a special code.
        is_stray &= bin_of_rows(characteristic, sample.take(gaps)) < 0
    codes = {}
    if cells.missing_codes:
        coded = cells.coded_missing.take(rows)
        codes = dict(zip(coded.levels, coded.sizes(weights).tolist(), strict=True))
    return float(weights[~is_stray].sum()), codes, float(weights[is_stray].sum())


def _spread_of_labels(column: str, sample: Sample, baseline: Sample) -> Spread:
    labels = sample.labels(column)
    weights = labels.sizes(sample.design.weight).astype(float)
    known = baseline.labels(column)
    seen = [level for level, size in zip(known.levels, known.sizes(), strict=True) if size]
    is_unseen = ~Labels(np.arange(len(weights)), labels.levels).is_in(seen)
    unseen = float(weights[is_unseen].sum())
    return Spread(float(weights.max(initial=0)), unseen, None, coincidence(weights))
