"""The metrics of data quality. They belong to the first model, and a column is their `label`."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from reportgen.analyses.features.binning import binned_features
from reportgen.analyses.quality import outcomes
from reportgen.analyses.quality.collinearity import vifs
from reportgen.analyses.quality.duplicates import copied_rows, duplicate_keys
from reportgen.analyses.quality.profiles import Profile, columns_of, features_of, is_read, profiles
from reportgen.analyses.quality.result import CODE
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure, message
from reportgen.stats.estimate import Estimate, Undefined


def _of_spread(key: str, part: str) -> Metric[Profile]:
    def share(profile: Profile) -> Estimate:
        if profile.spread is None:
            raise Undefined("reason.rows_in_engine")
        if (weight := getattr(profile.spread, part)) is None:
            raise Undefined("reason.quartiles_equal")
        return profile.share(weight)

    return Metric(key, "percent", "lower", share, "scores")


def _given(value: Any) -> Any:
    return value


MISSING: Metric[Profile] = Metric(
    "missing_rate", "percent", "lower", lambda p: p.share(p.missing), "scores"
)
STRAY: Metric[Profile] = Metric(
    "not_a_number_rate", "percent", "lower", lambda p: p.share(p.stray), "scores"
)
UNSEEN, OUT_OF_RANGE = (
    _of_spread("unseen_rate", "outside"),
    _of_spread("out_of_range_rate", "outside"),
)
OUTLIERS, COMMONEST = (
    _of_spread("outlier_rate", "outlying"),
    _of_spread("commonest_share", "commonest"),
)
CODED: Metric[Estimate] = Metric("special_code_rate", "percent", "lower", _given, "scores")
VIF: Metric[Any] = Metric("vif", "ratio", "lower", _given, "scores")
KEYS: Metric[Group] = Metric(
    "duplicate_keys",
    "count",
    "lower",
    lambda g: duplicate_keys(g.population.sample, g.config),
    "scores",
)
ROWS: Metric[int] = Metric("duplicate_rows", "count", "lower", float, "scores")
RATE_IF_MISSING: Metric[Any] = Metric(
    "missing_default_rate",
    "percent",
    "lower",
    lambda given: outcomes.rate_of_the_missing(*given),
    "mature_outcomes",
    only_for="binary",
)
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
        for feature, vif in vifs(
            features, sample.population.sample, run.once(profiles)[name]
        ).items():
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
    config, name, features = run.config, sample.sample.name, set(features_of(run.config))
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
            given = binned[column], sample.sample.design, config.report.min_group
            yield from of_column([RATE_IF_MISSING], given)
