"""The metrics of data quality. They belong to the first model, and a column is their `label`."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from reportgen.analyses.features.binning import binned_features
from reportgen.analyses.quality import outcomes
from reportgen.analyses.quality.collinearity import vifs
from reportgen.analyses.quality.duplicates import copied_rows, duplicate_keys
from reportgen.analyses.quality.profiles import Profile, columns_of, is_read, profiles
from reportgen.analyses.quality.result import CODE
from reportgen.data.sample import Sample
from reportgen.evaluation.bins import Binned
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure, Measure, message
from reportgen.stats.estimate import Estimate, Undefined


def _of_spread(part: str) -> Callable[[Profile], Estimate]:
    def share(profile: Profile) -> Estimate:
        if profile.spread is None:
            raise Undefined("reason.rows_in_engine")
        if (weight := getattr(profile.spread, part)) is None:
            raise Undefined("reason.quartiles_equal")
        return profile.share(weight)

    return share


def _share(key: str, compute: Callable[[Profile], Estimate]) -> Metric[Profile]:
    return Metric(key, "percent", "lower", compute, "scores")


MISSING = _share("missing_rate", lambda profile: profile.share(profile.missing))
STRAY = _share("not_a_number_rate", lambda profile: profile.share(profile.stray))
UNSEEN = _share("unseen_rate", _of_spread("outside"))
OUT_OF_RANGE = _share("out_of_range_rate", _of_spread("outside"))
OUTLIERS = _share("outlier_rate", _of_spread("outlying"))
COMMONEST = _share("commonest_share", _of_spread("commonest"))
CODED: Metric[Estimate] = Metric("special_code_rate", "percent", "lower", lambda x: x, "scores")
VIF: Metric[Measure] = Metric("vif", "ratio", "lower", lambda x: x, "scores")
KEYS: Metric[Group] = Metric("duplicate_keys", "count", "lower", duplicate_keys, "scores")
ROWS: Metric[int] = Metric("duplicate_rows", "count", "lower", float, "scores")
RATE_IF_MISSING: Metric[tuple[Binned, Sample]] = Metric(
    "missing_default_rate", "percent", "lower",
    lambda pair: outcomes.rate_of_the_missing(*pair), "mature_outcomes", only_for="binary",
)  # fmt: skip
REVERSAL: Metric[float] = Metric("risk_reversal_p", "p", "higher", float, only_for="binary")
ALL: list[Metric[Any]] = [
    *(MISSING, CODED, STRAY, UNSEEN, OUT_OF_RANGE, OUTLIERS, COMMONEST, RATE_IF_MISSING),
    *(VIF, REVERSAL, KEYS, ROWS),
]


def figures(run: Run, sample: Group, model: str) -> Iterator[Figure]:
    if model != run.models[0].name:
        return
    config, name = run.config, sample.sample.name
    yield from _of_columns(run, sample, model)
    if len(features := config.models[model].features) > 1:
        profiled = run.once(profiles)[name]
        for feature, vif in vifs(features, sample.population.sample, profiled).items():
            yield from sample.figures([VIF], vif, model, label=feature)
    for (dataset, feature), test in run.once(outcomes.orders).items():
        if dataset == name:
            p, reason = (None, message(test)) if isinstance(test, str) else (test[0], None)
            yield from sample.figures([REVERSAL], p, model, reason, label=feature)
    if config.columns.id:
        yield from sample.figures([KEYS], sample, model)
    if found := run.once(copied_rows).get(name):
        rows, reason = (None, message(found)) if isinstance(found, str) else (found.rows, None)
        yield from sample.figures([ROWS], rows, model, reason)


def _of_columns(run: Run, sample: Group, model: str) -> Iterator[Figure]:
    config, name, features = run.config, sample.sample.name, set(run.config.features)
    is_later = bool(run.baseline_of(sample))
    has_rates = run.kind.key == "binary" and sample.has_outcomes
    binned = run.once(binned_features).by_sample[name] if has_rates else {}
    for column in columns_of(config):
        of_column = partial(sample.figures, model=model, label=column)
        if not (profile := run.once(profiles)[name].get(column)):
            if is_read(column, sample.sample, config):
                is_counted = sample.sample.source.is_aggregated
                code = "reason.rows_in_engine" if is_counted else "reason.unusable_data"
                yield from of_column([MISSING], None, reason=message(code))
            continue
        yield from of_column([MISSING], profile)
        for code, weight in profile.codes.items():
            yield from of_column([CODED], profile.share(weight), within=((CODE, code),))
        if profile.is_numeric and column in features:
            outside = [OUT_OF_RANGE] if is_later else []
            yield from of_column([STRAY, *outside, OUTLIERS, COMMONEST], profile)
        elif profile.spread:
            yield from of_column([UNSEEN, COMMONEST] if is_later else [COMMONEST], profile)
        if column in binned:
            yield from of_column([RATE_IF_MISSING], (binned[column], sample.sample))
