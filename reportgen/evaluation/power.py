"""Whether a sample is large enough for a check to mean anything."""

from collections.abc import Callable

from reportgen.results import Results
from reportgen.results.checks import Bounds, Status
from reportgen.results.figures import Figure
from reportgen.stats import backtest, chance

FEWEST_TO_TRUST = 10  # of each class. With fewer, the whole interval must clear the limit
Lookup = Callable[[str], float | None]  # another figure of the same cases


def why_too_small(results: Results, figure: Figure, limit: Bounds, status: Status) -> str:
    """The reason that a status is no evidence, or nothing. `limit` is the check's outermost."""
    assert figure.value is not None

    def beside(metric: str, label: str = "") -> float | None:
        found = results.find(metric, figure.model, figure.dataset, figure.by, figure.group, label)
        return found.value if found else None

    if figure.metric in ("psi", "csi"):
        level = beside(f"{figure.metric}_critical", figure.label)
        if level and limit.breached_by(level) and figure.value <= level:
            return f"the sample is too small: chance alone gives up to {level:.2f}"
    elif figure.metric == "observed_over_expected":
        is_grade = figure.by == results.setup.grade_column  # which has a rule of its own
        if status != "green" and not figure.value and (figure.high or 0) >= 1 and not is_grade:
            return "the sample is too small: with right PDs it could well have no positives"
    elif status == "green" and figure.metric in chance.RANKING and results.two_classes:
        return _of_ranking(figure, limit, beside)
    elif status == "green":
        ends = _extreme_p_values(results, figure, beside)
        if ends and not any(map(limit.breached_by, ends)):
            return "the sample is too small for any outcome to fail this check"
    return ""


def _of_ranking(figure: Figure, limit: Bounds, beside: Lookup) -> str:
    """A pass counts for nothing where a far worse model would often pass too."""
    cases, positives = beside("n") or 0, beside("positives") or 0
    level = chance.RANKING[figure.metric](positives, cases - positives)
    if limit.low is None or (figure.low is not None and figure.low >= limit.low):
        return ""
    has_no_interval = figure.low is None and figure.value != 1  # as under one huge weight
    if has_no_interval or min(positives, cases - positives) < FEWEST_TO_TRUST:
        return "the sample has too few of a class to show that the limit is met"
    if limit.low < level and (figure.value or 0) <= level:
        return "the sample is too small: a random ranking would often pass"
    return ""


def _extreme_p_values(results: Results, figure: Figure, beside: Lookup) -> tuple[float, ...]:
    """What a test of the PD's level would give if no case were positive, and if all were."""
    cases, pd = beside("effective_n") or beside("n"), beside("expected_rate")
    if not cases or pd is None:
        return ()
    correlation = results.setup.asset_correlation or 0
    if figure.metric in ("pd_too_low_p", "pd_too_high_p"):
        grades = results.groups(figure.dataset, figure.by, figure.model)
        sizes = (
            results.figure("n", figure.model, figure.dataset, by=figure.by, group=g) for g in grades
        )
        rate = pd if figure.metric == "pd_too_low_p" else 1 - pd
        tested = sum(bool(size.value) for size in sizes)
        return min(tested * backtest.binomial_p(cases, cases, rate, correlation), 1), 1
    tests: dict[str, Callable[[float], float]] = {
        "jeffreys_p": lambda defaults: backtest.jeffreys_p(cases, defaults, pd),
        "binomial_p": lambda defaults: backtest.binomial_p(cases, defaults, pd),
        "correlated_binomial_p": lambda d: backtest.binomial_p(cases, d, pd, correlation),
    }
    return tuple(map(tests[figure.metric], (0, cases))) if figure.metric in tests else ()
