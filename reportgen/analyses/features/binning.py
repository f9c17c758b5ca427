"""Each feature in bins that are frozen on the baseline, and whether it is a likely leak."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from reportgen.analyses.features.by_value import by_value
from reportgen.analyses.features.rates import class_counts, with_outcomes
from reportgen.backends import FeatureSamples, feature_samples
from reportgen.config.points import Characteristic
from reportgen.config.schema import Config
from reportgen.data.sample import Sample, SampleWithPds
from reportgen.data.strata import levels_of, refuse_identifiers
from reportgen.errors import InputError, Key
from reportgen.evaluation.bins import (
    SMALL_LEVELS,
    Binned,
    bins_of,
    known_values,
    missing_value_bins,
    ranges_between,
    stated_edges,
)
from reportgen.evaluation.ranking import LEAKING_AUC, MIN_FOR_A_LEAK, Ranking
from reportgen.evaluation.run import Run
from reportgen.models.fitting import MAX_LEVELS
from reportgen.models.scorecard import OTHER_VALUE, bin_of_rows
from reportgen.results.bins import Bin
from reportgen.results.figures import Message, message, reason_for
from reportgen.stats import stability
from reportgen.stats.disclosure import BorrowerCounts
from reportgen.stats.distribution import edges_below, to_digits
from reportgen.stats.precision import coarsest_precision
from reportgen.stats.quality import spread_of_numbers
from reportgen.stats.ranking import auc_and_variance
from reportgen.stats.stability import BinWeights, Edges
from reportgen.stats.tally import Tally
from reportgen.stats.threads import in_two_threads
from reportgen.stats.types import Ints

log = logging.getLogger("reportgen")


@dataclass
class Features:
    by_sample: dict[str, dict[str, Binned]]  # and then by feature
    unbinned: dict[str, Message] = field(default_factory=dict)
    leaks: list[str] = field(default_factory=list)
    # By feature and sample name: the population's rows, or the counts that an engine returned.
    counted: dict[str, dict[str, Sample]] = field(default_factory=dict)


def binned_features(run: Run) -> Features:
    """Bin each feature once, however many models use it. A failure in one stops no other."""
    config, data = run.config, run.data
    names = config.features
    in_order = [data.training, *(sample for sample in data.samples if sample is not data.training)]
    # The baseline's population is the first of these.
    parts = list(dict.fromkeys(each for sample in in_order for each in (sample.population, sample)))
    model = next(iter(config.models))
    scores = {group.sample: group.scores[model] for group in run.samples.values()}
    with_pds = {each: s for each, s in scores.items() if each.has_outcomes and s.scale.has_pd}
    # Rates and weights of evidence are for two classes. Any other outcome has only the drift.
    counted = parts if run.kind.subject is Ranking else [each.without_outcomes() for each in parts]
    counting = feature_samples(names, counted, with_pds, config)
    keys = config.column_uses(True)

    def attempt(name: str) -> tuple[list[Binned], bool] | InputError:
        try:
            return _bins_of(name, counting[name], config, keys[name])
        except InputError as problem:
            return problem.with_traceback(None)  # which would keep the feature's values

    # An engine's connection serves one thread.
    in_engine = any(each.source.is_aggregated for each in parts)
    cells = 0 if in_engine else len(names) * sum(each.design.rows for each in parts)
    found = Features({sample.name: {} for sample in data.samples})
    for name, outcome in zip(names, in_two_threads(attempt, names, cells), strict=True):
        if isinstance(outcome, InputError):
            log.warning("Feature %s is not tested: %s", name, outcome)
            found.unbinned[name] = reason_for(outcome)
            continue
        bins, leaks = outcome
        binned = dict(zip(parts, bins, strict=True))
        counts = dict(zip(parts, counting[name](None), strict=True))
        found.counted[name] = {each.name: counts[each.population].sample for each in data.samples}
        for sample in data.samples:
            own = replace(binned[sample.population], outcomes=binned[sample].outcomes)
            if run.baseline and sample is not data.training:
                own = own.against(binned[parts[0]], config)
            found.by_sample[sample.name][name] = own
        if leaks:
            found.leaks.append(name)
    return found


def _leaks(sample: Sample, binned: Binned, values: Tally | None = None) -> bool:
    """Return whether a feature ranks the outcomes almost perfectly, by its bins or its values.

    The bins count too, because a missing value can give the outcome away.
    """
    if not binned.outcomes or sample.design.class_sizes(sample.outcome).min() < MIN_FOR_A_LEAK:
        return False
    area = stability.auc_of_levels(binned.outcomes.counts)
    if area > 0.8 and values and min(d.size for d in values.class_designs) >= MIN_FOR_A_LEAK:
        by_values = auc_and_variance(values)[0]
        area = max(area, by_values, 1 - by_values)
    return area >= LEAKING_AUC


def _bins_of(
    feature: str, counting: FeatureSamples, config: Config, key: Key
) -> tuple[list[Binned], bool]:
    """Return a feature's bins in each sample, and whether it is a likely leak in any."""
    counted = counting(None)
    samples = [each.sample for each in counted]
    baseline = samples[0]
    if not config.columns.edges_of(feature) and (characteristic := config.characteristic(feature)):
        return _of_a_scorecard(characteristic, counted)
    if not baseline.source.columns[feature].has_any(baseline.rows):
        cause = message("reason.empty_in_baseline", column=feature, dataset=baseline.name)
        raise InputError(f"{cause}.", key, cause)
    if baseline.is_numeric(feature):
        refuse_identifiers(baseline, feature, key)
        return _of_numbers(feature, counted, counting, config)
    if config.columns.edges_of(feature):
        cause = message("reason.bins_of_labels", column=feature)
        raise InputError(f"{cause}.", key, cause)
    known = levels_of(baseline, feature, key, MAX_LEVELS)
    sizes = BorrowerCounts.of_rows(
        known.codes + 1, len(known.levels) + 1, baseline.design, baseline.min_group
    )
    # A tiny level keeps its bin, so that no index changes, and loses its name.
    bins = [
        SMALL_LEVELS if sizes.too_few_in([k]) else Bin(kind="level", level=level)
        for k, level in enumerate(known.levels, 1)
    ]

    levels = known.levels  # `places` outlives this call, and must not keep the rows' codes

    def places(sample: Sample) -> Ints:
        labels = sample.labels(feature)
        return np.where(labels.codes < 0, -1, labels.places_in(levels) % (len(bins) + 1))

    with_unseen = [*bins, Bin(kind="unseen")]
    binned = [_binned(feature, each, with_unseen, places) for each in counted]
    return binned, any(map(_leaks, samples, binned))


def _of_a_scorecard(
    characteristic: Characteristic, counted: Sequence[SampleWithPds]
) -> tuple[list[Binned], bool]:
    bins = [*bins_of(characteristic), Bin(kind="no_bin")]

    def places(sample: Sample) -> Ints:
        place = bin_of_rows(characteristic, sample)
        return np.where(place == OTHER_VALUE, len(bins) - 1, place)

    binned = [_binned(characteristic.feature, each, bins, places) for each in counted]
    return binned, any(map(_leaks, (each.sample for each in counted), binned))


def _of_numbers(
    feature: str, counted: Sequence[SampleWithPds], counting: FeatureSamples, config: Config
) -> tuple[list[Binned], bool]:
    condensed = [by_value(feature, each) for each in counted]
    tallies = [known_values(feature, each.sample) for each in condensed]
    stated = stated_edges(feature, config)
    edges = stated or stability.edges_of(tallies[0], config.drift_bins)

    def recount(moved: Edges) -> Sequence[Tally]:
        if (found := counting(moved)) is counted:
            return tallies
        return [known_values(feature, each.sample) for each in found]

    if rounding := None if stated else coarsest_precision(tallies, edges, recount):
        edges = rounding.moved(edges)
    if (in_bins := counting(edges)) is counted:  # rows suit any edges, but an engine counts again
        in_bins = condensed
    shown = edges
    if feature == config.columns.exposure and config.report.min_group > 1 and not stated:
        # In full, each edge is one borrower's own exposure.
        shown = replace(edges, values=np.array([to_digits(edge, 4) for edge in edges.values]))
    bins = [*ranges_between(shown), Bin(kind="stray")]

    def places(sample: Sample) -> Ints:
        values, stray = sample.source.numbers_and_strays(feature, sample.rows)
        place = edges_below(values, edges.exact).astype(np.int16)
        place[np.isnan(values)] = -1
        place[stray] = len(bins) - 1
        return place

    binned = [_binned(feature, each, bins, places) for each in in_bins]
    binned = [
        replace(each, rounded=bool(rounding), spread=spread_of_numbers(values, tallies[0]))
        for each, values in zip(binned, tallies, strict=True)
    ]
    return binned, any(map(_leaks, (each.sample for each in in_bins), binned, tallies))


def _binned(
    feature: str, rows: SampleWithPds, bins: list[Bin], places: Callable[[Sample], Ints]
) -> Binned:
    """Count the rows by `places`, which is -1 where missing. Each missing-value code gets a bin."""
    sample = rows.sample
    gaps = missing_value_bins(sample.source.columns[feature].coded_missing.levels)

    def with_gaps(each: Sample) -> Ints:
        place = places(each)
        gap = np.flatnonzero(place < 0)
        coded = each.source.columns[feature].coded_missing
        place[gap] = len(bins) + coded.codes[each.rows[gap]] % len(gaps)
        return place

    place = with_gaps(sample)
    counts = class_counts(sample, place, len(bins) + len(gaps))
    binned = Binned(bins + gaps, BinWeights(counts.sum(axis=1), sample.design), places=with_gaps)
    return with_outcomes(binned, rows, place, counts) if sample.has_outcomes else binned
