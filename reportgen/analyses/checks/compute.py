"""The config's checks: their limits, and the status of each figure that they apply to."""

import math
from collections.abc import Iterator
from functools import partial
from typing import Any

from reportgen.analyses.checks.matching import checked_figures, chosen
from reportgen.analyses.checks.power import beside, why_too_small
from reportgen.analyses.checks.settings import Check, ChecksConfig
from reportgen.config.schema import Config
from reportgen.errors import InputError, Key, suggestion
from reportgen.evaluation.calibration import CORRELATED, LEVEL
from reportgen.evaluation.maturity import IMMATURE_REASON
from reportgen.evaluation.metric import AT_MOST_ONE, Metric
from reportgen.evaluation.outcome_kind import OutcomeKind
from reportgen.results import Results
from reportgen.results.checks import Bounds, CheckResult, Status
from reportgen.results.figures import Figure, Message, message

OF_THE_DEFAULT_RATE = {
    *(metric.key for metric in (*LEVEL, CORRELATED)),
    *("positive_rate", "inversion_p", "pd_too_low_p", "pd_too_high_p"),
}


def problems(config: Config, metrics: dict[str, Metric[Any]]) -> Iterator[InputError]:
    """Yield the mistakes in the checks that can be known before the data is read."""
    samples = config.split.samples if config.split else list(config.datasets)
    for index, check in enumerate(ChecksConfig.of(config).checks):
        key = ("checks", index)
        try:
            _limits(check, _metric(check, metrics, key), key)
            chosen(check.model, list(config.models), (*key, "model"))
            chosen(check.dataset, samples, (*key, "dataset"))
        except InputError as problem:
            yield problem


def check_results(
    results: Results, config: Config, kind: OutcomeKind, metrics: dict[str, Metric[Any]]
) -> list[CheckResult]:
    """Return the status of each figure that a check applies to."""
    found = []
    for index, check in enumerate(ChecksConfig.of(config).checks):
        key, metric = ("checks", index), metrics[check.metric]
        amber, red = _limits(check, metric, key)
        is_paired = metric.key in (each.key for each in kind.paired_metrics)
        for figure in checked_figures(results, check, key, metric, is_paired):
            status, reason = _status(results, metric, figure, amber, red)
            is_close = any(each.has_limit_within(figure) for each in (amber, red) if each)
            result = partial(CheckResult, check=index, figure=figure, amber=amber, red=red)
            found.append(result(status=status, limit_in_interval=is_close, reason=reason))
    return found


def _metric(check: Check, metrics: dict[str, Metric[Any]], key: Key) -> Metric[Any]:
    if check.metric not in metrics:
        problem = f"'{check.metric}' is not a metric of this report."
        raise InputError(f"{problem} {suggestion(check.metric, metrics)}", (*key, "metric"))
    return metrics[check.metric]


def _limits(check: Check, metric: Metric[Any], key: Key) -> tuple[Bounds | None, Bounds | None]:
    """Return the amber and red bounds. A single limit bounds the side away from the ideal."""

    def bounds(name: str, given: list[float] | None) -> Bounds | None:
        if given is None:
            return None
        if metric.format in AT_MOST_ONE and max(map(abs, given)) > (most := metric.largest_limit):
            problem = f"{metric.key} is a fraction, at most {most:g}. Write 40% as 0.4."
            raise InputError(problem, (*key, name))
        if len(given) == 2:
            return Bounds(low=given[0], high=given[1])
        if given[0] == metric.better:
            problem = f"{metric.key} can be off on either side of this. Give a range, [low, high]."
            raise InputError(problem, (*key, name))
        ideal = {"higher": math.inf, "lower": -math.inf}.get(str(metric.better), metric.better)
        return Bounds(low=given[0]) if given[0] < float(ideal) else Bounds(high=given[0])

    amber, red = bounds("amber", check.amber), bounds("red", check.red)
    if amber and red and any(red.breached_by(limit) for limit in amber.limits):
        raise InputError(f"amber must come before red as {metric.key} gets worse. Swap them.", key)
    return amber, red


def _status(
    results: Results, metric: Metric[Any], figure: Figure, amber: Bounds | None, red: Bounds | None
) -> tuple[Status, Message | None]:
    """Return a figure's status, with the reason if it is not the one that the limits give."""
    if (value := figure.value) is None:
        return "not assessed", figure.reason
    if results.sample(figure.dataset).looks_immature and metric.needs == "mature_outcomes":
        return "not assessed", IMMATURE_REASON
    is_amber, is_red = (each is not None and each.breached_by(value) for each in (amber, red))
    status: Status = "red" if is_red else "amber" if is_amber else "green"
    if status == "green" and figure.cannot_pass:
        return "not assessed", figure.cannot_pass
    if status == "green" and metric.is_ratio_to_reference and _inverse_fails(value, amber, red):
        return "not assessed", message("reason.reference_behind")
    if reason := why_too_small(results, metric, figure, red or amber or Bounds(), status):
        return "not assessed", reason
    has_no_defaults = beside(results, figure, "positives") == 0
    if status != "green" and has_no_defaults and figure.metric in OF_THE_DEFAULT_RATE:
        # Jeffreys' test can reject a tiny PD with no default at all, which is no evidence.
        if figure.metric == "jeffreys_p" and value < 0.5:
            return "green", message("reason.no_positives_so_not_too_low")
        if status == "red" and results.setup.grade_column in dict(figure.groups):
            return "amber", message("reason.no_positives_so_not_red")
    return status, None


def _inverse_fails(ratio: float, *bounds: Bounds | None) -> bool:
    """The reference has no ratio of its own, so a floor alone would never see it fall behind."""
    floors = (each for each in bounds if each and each.high is None)
    return ratio > 1 and any(each.breached_by(1 / ratio) for each in floors)
