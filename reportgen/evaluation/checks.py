"""The config's checks: their limits, and the status of each figure that they apply to."""

import math
from collections.abc import Iterator
from typing import Any

from reportgen.config.checks import Check
from reportgen.config.schema import Config
from reportgen.errors import InputError, Key, suggestion
from reportgen.evaluation.catalogue import metrics_for
from reportgen.evaluation.catalogue.metric import Metric
from reportgen.evaluation.catalogue.probabilities import CORRELATED, GRADE_LEVEL, GRADE_RATE, LEVEL
from reportgen.evaluation.checked import checked_figures, chosen
from reportgen.evaluation.maturity import FLATTERED
from reportgen.evaluation.power import why_too_small
from reportgen.results import Results
from reportgen.results.checks import Bounds, Judged, Status
from reportgen.results.figures import IMMATURE_REASON, Figure

OF_LEVEL = {metric.key for metric in LEVEL + CORRELATED} | {
    metric.key for metric in GRADE_LEVEL + GRADE_RATE
}


def check_problems(config: Config) -> Iterator[InputError]:
    """All that can be known before the data is read."""
    samples = config.split.samples if config.split else list(config.datasets)
    for index, check in enumerate(config.checks):
        key = ("checks", index)
        try:
            _limits(check, _metric(check, config, key), key)
            chosen(check.model, list(config.models), (*key, "model"))
            chosen(check.dataset, samples, (*key, "dataset"))
        except InputError as problem:
            yield problem


def judge(results: Results, config: Config) -> list[Judged]:
    judged = []
    for index, check in enumerate(config.checks):
        key = ("checks", index)
        amber, red = _limits(check, _metric(check, config, key), key)
        judged += [
            _judged(results, index, f, amber, red)
            for f in checked_figures(results, config, check, key)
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
        outermost = red or amber
        assert outermost
        if results.sample(figure.dataset).looks_immature and figure.metric in FLATTERED:
            status, note = "not assessed", IMMATURE_REASON
        elif reason := why_too_small(results, figure, outermost, status):
            status, note = "not assessed", reason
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
