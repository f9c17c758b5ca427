"""The config's checks: which figures each applies to, and the status of each of those."""

import math
from collections.abc import Iterator
from typing import Any

from reportgen.config.checks import Check
from reportgen.config.fields import label_key
from reportgen.config.models import Grade, Threshold
from reportgen.config.schema import Config
from reportgen.errors import InputError, Key, quoted, suggestion
from reportgen.evaluation.catalogue import metrics_for
from reportgen.evaluation.catalogue.metric import Metric
from reportgen.evaluation.catalogue.probabilities import CORRELATED, GRADE_LEVEL, GRADE_RATE, LEVEL
from reportgen.evaluation.groups import grade_column
from reportgen.results import Results
from reportgen.results.checks import Bounds, Judged, Status
from reportgen.results.figures import Figure
from reportgen.results.inputs import Cutoff, ModelInfo

ALL = "all"
OF_LEVEL = {metric.key for metric in LEVEL + CORRELATED} | {
    metric.key for metric in GRADE_LEVEL + GRADE_RATE
}
STABILITY = ("psi", "csi")


def check_problems(config: Config) -> Iterator[InputError]:
    """All that can be known before the data is read."""
    samples = (
        ["train", "out_of_fold" if config.split.folds else "test"]
        if config.split
        else list(config.datasets)
    )
    for index, check in enumerate(config.checks):
        key = ("checks", index)
        try:
            _limits(check, _metric(check, config, key), key)
            _chosen(check.model, list(config.models), (*key, "model"))
            _chosen(check.dataset, samples, (*key, "dataset"))
        except InputError as problem:
            yield problem


def judge(results: Results, config: Config) -> list[Judged]:
    judged = []
    for index, check in enumerate(config.checks):
        key = ("checks", index)
        amber, red = _limits(check, _metric(check, config, key), key)
        judged += [
            _judged(results, index, f, amber, red) for f in _figures(results, config, check, key)
        ]
    return judged


def _metric(check: Check, config: Config, key: Key) -> Metric[Any]:
    metrics = metrics_for(not config.target.classes)
    if check.metric not in metrics:
        advice = suggestion(check.metric, metrics)
        raise InputError(
            f"'{check.metric}' is not a metric of this report. {advice}", (*key, "metric")
        )
    return metrics[check.metric]


def _limits(check: Check, metric: Metric[Any], key: Key) -> tuple[Bounds | None, Bounds | None]:
    def bounds(name: str, given: list[float] | None) -> Bounds | None:
        if given is None:
            return None
        if metric.format in ("percent", "index", "p") and max(map(abs, given)) > 1:
            raise InputError(
                f"{metric.key} is a fraction, at most 1. Write 40% as 0.4.", (*key, name)
            )
        if len(given) == 2:
            return Bounds(low=given[0], high=given[1])
        if given[0] == metric.better:
            message = f"{metric.key} can be off on either side of this. Give a range, [low, high]."
            raise InputError(message, (*key, name))
        ideal = {"higher": math.inf, "lower": -math.inf}.get(str(metric.better), metric.better)
        return Bounds(low=given[0]) if given[0] < float(ideal) else Bounds(high=given[0])

    amber, red = bounds("amber", check.amber), bounds("red", check.red)
    if amber and red and any(red.breached_by(limit) for limit in amber.limits):
        raise InputError(f"amber must come before red as {metric.key} gets worse. Swap them.", key)
    return amber, red


def _figures(results: Results, config: Config, check: Check, key: Key) -> Iterator[Figure]:
    """A model or dataset that the check names must have the figure. Under `all`, one must."""
    models = _chosen(check.model or [results.models[0].name], list(config.models), (*key, "model"))
    datasets = _datasets(results, check, key)
    figures = [f for f in results.figures if f.metric == check.metric and f.dataset in datasets]
    matched = []
    for model in results.models:
        if model.name in models:
            own = [figure for figure in figures if figure.model == model.name]
            if own or check.model != [ALL]:
                _require(
                    own, f"{check.metric} for '{model.name}' on {quoted(datasets)}", check, key
                )
                matched += _narrowed(own, model, results, config, check, key)
    _require(matched, f"{check.metric} for any model", check, key)
    for dataset in datasets if check.dataset and check.dataset != [ALL] else ():
        _require(
            [f for f in matched if f.dataset == dataset],
            f"{check.metric} on '{dataset}'",
            check,
            key,
        )
    yield from matched


def _require(figures: list[Figure], what: str, check: Check, key: Key) -> None:
    if not figures:
        raise InputError(
            f"this check matches nothing: there is no {what}. Calibration needs a PD, stability a "
            "dataset with `role: train`, a rate a threshold, and a cost `costs`.",
            key,
        )


def _datasets(results: Results, check: Check, key: Key) -> list[str]:
    if check.dataset:
        return _chosen(check.dataset, [s.name for s in results.samples], (*key, "dataset"))
    roles = ("test", "monitor") if check.metric.startswith(STABILITY) else ("test",)
    return [s.name for s in results.samples if s.role in roles] or [results.main_sample]


def _chosen(names: list[str] | None, choices: list[str], key: Key) -> list[str]:
    if names is None or (names == [ALL] and ALL not in choices):
        return choices
    spelling = {label_key(choice): choice for choice in choices}
    for name in names:
        if name not in choices and label_key(name) not in spelling:
            advice = suggestion(name, choices) if choices else "Remove it."
            raise InputError(f"this check matches nothing: there is no '{name}'. {advice}", key)
    return [name if name in choices else spelling[label_key(name)] for name in names]


def _narrowed(
    figures: list[Figure],
    model: ModelInfo,
    results: Results,
    config: Config,
    check: Check,
    key: Key,
) -> list[Figure]:
    def keep(field: str, names: list[str] | None) -> list[Figure]:
        values = list(dict.fromkeys(getattr(figure, field) for figure in figures))
        if names is None and "" in values:
            return [figure for figure in figures if not getattr(figure, field)]
        kept = set(_chosen(names, list(filter(None, values)), (*key, field)))
        return [figure for figure in figures if getattr(figure, field) in kept]

    by = check.by and _column(check.by, model, results, config)
    if not by and all(figure.by for figure in figures):
        raise InputError(f"{check.metric} is a figure of a grade or stratum. Add `by`.", key)
    figures = keep("by", [by] if by else None)
    figures = keep("group", check.group)
    figures = keep("label", check.label)
    figures = keep("versus", check.versus)
    thresholds = _thresholds(figures, model, check, key)
    return [figure for figure in figures if thresholds is None or figure.threshold in thresholds]


def _column(by: str, model: ModelInfo, results: Results, config: Config) -> str:
    """Periods and grades also go by other names than the one that their figures have."""
    setup, spec = results.setup, config.models[model.name]
    if by in setup.strata:
        return by
    if setup.date and by in ("period", setup.period):
        return setup.date
    return grade_column(config) if isinstance(spec, Grade) and by == spec.column else by


def _thresholds(
    figures: list[Figure], model: ModelInfo, check: Check, key: Key
) -> set[float] | None:
    has_one = figures[0].threshold is not None
    if check.threshold is None:
        if has_one and model.default_cutoffs:
            raise InputError(
                f"{check.metric} depends on the cutoff. Name one in `thresholds`.", key
            )
        return None
    if not has_one:
        raise InputError(f"{check.metric} has no threshold. Remove it.", (*key, "threshold"))
    found = set()
    for wanted in check.threshold:
        matches = {cutoff.threshold for cutoff in model.cutoffs if _is(cutoff, wanted)}
        if not matches:
            message = f"this check matches nothing: '{model.name}' has no such cutoff."
            raise InputError(f"{message} Add it to `thresholds`.", (*key, "threshold"))
        found |= matches
    return found


def _is(cutoff: Cutoff, wanted: Threshold) -> bool:
    if wanted.rule:
        return (cutoff.rule, cutoff.aim) == (wanted.rule, wanted.aim)
    if wanted.grade:
        return label_key(cutoff.grade) == label_key(wanted.grade)
    return cutoff.threshold == wanted.value


def _judged(
    results: Results, index: int, figure: Figure, amber: Bounds | None, red: Bounds | None
) -> Judged:
    status: Status = "not assessed"
    note = figure.note if figure.value is None else ""
    if figure.value is not None:
        breached = [
            bounds is not None and bounds.breached_by(figure.value) for bounds in (amber, red)
        ]
        status = "red" if breached[1] else "amber" if breached[0] else "green"
    if (
        status in ("red", "amber")
        and figure.metric in OF_LEVEL
        and _has_no_defaults(results, figure)
    ):
        # Jeffreys' test can reject a tiny PD with no default at all, which is no evidence.
        if figure.metric == "jeffreys_p" and (figure.value or 0) < 0.5:
            status, note = "green", "no positives, so the PD is not shown too low"
        elif status == "red" and figure.by == results.setup.grade_column:
            status, note = "amber", "a grade with no positives is never red"
    limits = [limit for bounds in (amber, red) if bounds for limit in bounds.limits]
    low, high = figure.low, figure.high
    close = low is not None and high is not None and any(low < limit < high for limit in limits)
    return Judged(
        check=index, figure=figure, amber=amber, red=red, status=status, close=close, note=note
    )


def _has_no_defaults(results: Results, figure: Figure) -> bool:
    positives = results.find("positives", figure.model, figure.dataset, figure.by, figure.group)
    return positives is not None and positives.value == 0
