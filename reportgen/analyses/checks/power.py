"""Whether a sample is large enough for a check to mean anything."""

from functools import partial
from typing import Any

from reportgen.evaluation.metric import MIN_TO_TRUST, Metric
from reportgen.results import Results
from reportgen.results.checks import Bounds, Status
from reportgen.results.figures import Figure, Message, message
from reportgen.stats import backtest, chance
from reportgen.stats.estimate import bonferroni


def beside(results: Results, figure: Figure, metric: str) -> float | None:
    """Return the value of another metric on the same cases as this figure, if there is one."""
    find = partial(results.find, metric, figure.model, figure.dataset, groups=figure.groups)
    found = find(label=figure.label) or find()
    return found.value if found else None


def why_too_small(
    results: Results, metric: Metric[Any], figure: Figure, limit: Bounds, status: Status
) -> Message | None:
    """Return why the sample is too small for this status, if it is. `limit` is the outermost."""
    assert figure.value is not None
    if figure.metric in ("psi", "csi"):
        level = beside(results, figure, f"{figure.metric}_critical")
        if level and limit.breached_by(level) and figure.value <= level:
            return message("reason.index_within_chance", level=level)
    elif figure.metric == "observed_over_expected":
        is_grade = results.setup.grade_column in dict(figure.groups)  # which has a rule of its own
        if status != "green" and not figure.value and (figure.high or 0) >= 1 and not is_grade:
            return message("reason.no_positives_expected")
    elif status == "green":
        if figure.metric in chance.RANKING:
            return _of_ranking(results, figure, limit)
        if metric.widest_margin:
            return _of_a_gap(figure, limit, metric.widest_margin)
        if figure.metric in ("approved_default_rate", "last_band_default_rate"):
            return _of_a_rate(figure, limit)
        if figure.metric == "profit":
            return _of_a_profit(results, figure)
        ends = _extreme_p_values(results, figure)
        if ends and not any(map(limit.breached_by, ends)):
            return message("reason.cannot_fail")
    return None


def _of_ranking(results: Results, figure: Figure, limit: Bounds) -> Message | None:
    """Return a reason if a far worse ranking of two classes would often pass too."""
    cases, positives = (beside(results, figure, key) for key in ("n", "positives"))
    if not cases or not positives or limit.low is None:
        return None
    if figure.low is not None and figure.low >= limit.low:
        return None
    has_no_interval = figure.low is None and figure.value != 1  # as under one huge weight
    if has_no_interval or min(positives, cases - positives) < MIN_TO_TRUST:
        return message("reason.too_few_of_a_class")
    level = chance.RANKING[figure.metric](positives, cases - positives)
    if limit.low < level and (figure.value or 0) <= level:
        return message("reason.random_would_pass")
    return None


def _of_a_gap(figure: Figure, limit: Bounds, widest_margin: float) -> Message | None:
    """Return a reason if a group that was far behind its reference would often pass too."""
    margin = None if figure.low is None else (figure.value or 0) - figure.low
    if margin is not None and (margin <= widest_margin or not limit.has_limit_within(figure)):
        return None
    return message("reason.group_too_small")


def _of_a_rate(figure: Figure, limit: Bounds) -> Message | None:
    """Return a reason if the rate could be past the limit, and over twice what was observed."""
    is_in_doubt = limit.breached_by(1 if figure.high is None else figure.high)
    return message("reason.too_few_of_a_class") if is_in_doubt and _is_vague(figure) else None


def _is_vague(rate: Figure) -> bool:
    return (1 if rate.high is None else rate.high) > 2 * (rate.value or 0)


def _of_a_profit(results: Results, figure: Figure) -> Message | None:
    """Return a reason if few of a class are approved. Under weights, the interval tells."""
    at = {"groups": figure.groups, "threshold": figure.threshold}
    good, bad, rate = (
        results.figure(key, figure.model, figure.dataset, **at)
        for key in ("tn", "fn", "approved_default_rate")
    )
    is_few = min(good.value or 0, bad.value or 0) < MIN_TO_TRUST or _is_vague(rate)
    return message("reason.too_few_approved") if is_few else None


def _extreme_p_values(results: Results, figure: Figure) -> list[float]:
    """Return the p-values of a test of the PD if no case were positive, and if all were."""
    cases = beside(results, figure, "effective_n") or beside(results, figure, "n")
    if not cases or (pd := beside(results, figure, "expected_rate")) is None:
        return []
    correlation = results.setup.asset_correlation or 0
    match figure.metric:
        case "pd_too_low_p" | "pd_too_high_p":
            size = partial(results.figure, "n", figure.model, figure.dataset, by=figure.by)
            grades = results.groups(figure.dataset, figure.by, figure.model)
            tested = sum(bool(size(group=grade).value) for grade in grades)
            rate = pd if figure.metric == "pd_too_low_p" else 1 - pd
            return [bonferroni(backtest.binomial_p(cases, cases, rate, correlation), tested), 1]
        case "jeffreys_p":
            return [backtest.jeffreys_p(cases, defaults, pd) for defaults in (0, cases)]
        case "binomial_p":
            return [backtest.binomial_p(cases, defaults, pd) for defaults in (0, cases)]
        case "correlated_binomial_p":
            return [backtest.binomial_p(cases, each, pd, correlation) for each in (0, cases)]
    return []
