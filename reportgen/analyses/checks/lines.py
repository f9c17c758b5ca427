"""The sentences on checks that page one gives."""

from collections import Counter
from collections.abc import Collection, Iterator
from functools import partial

from reportgen.analyses.checks.names import bounds_name, figure_name, limit_text, metric_name
from reportgen.document import formats
from reportgen.document.checked import value_of, worst_first
from reportgen.document.view import View
from reportgen.results.checks import CheckResult
from reportgen.results.figures import Figure, message

PD_TESTS = ("jeffreys_p", "binomial_p", "correlated_binomial_p", "z_test_p")


def tally(view: View) -> str:
    counts = Counter(check.status for check in worst_first(view))
    statuses = [(view.status(status), count) for status, count in counts.items()]
    if len(counts) == 1:
        code = "checks.tally.both" if counts.total() == 2 else "checks.tally.all"
        return view.say(code, count=counts.total(), status=statuses[0][0])
    parts = [message("checks.tally.part", count=n, status=status) for status, n in statuses]
    return view.say("checks.tally.mixed", total=counts.total(), parts=parts)


def since(view: View, check: CheckResult, code: str) -> list[str]:
    """Return the wording of when a check took its status, if the history shows it with another."""
    if not (history := view.results.history):
        return []
    # Comparing whole checks is slow, and there may be one for each of hundreds of strata.
    dated, own = zip(view.results.checks, history.status_since, strict=True), check.figure.groups
    day = next(day for each, day in dated if each.figure.groups == own and each == check)
    return [view.say(code, status=view.status(check.status), day=day)] if day else []


def passed(view: View, check: CheckResult) -> str:
    """Return the sentence that sets a green figure against its nearer limit."""
    figure, (colour, bounds) = check.figure, next(iter(check.bounds.items()))
    code = "checks.passed.narrowly" if check.limit_in_interval else "checks.passed.clearly"
    limits = bounds_name(view, figure, bounds)
    return view.say(code, name=figure_name(view, figure), colour=view.status(colour), limits=limits)


def not_green(view: View, check: CheckResult, quoted: Collection[Figure]) -> str:
    """Return why a check is not green, without repeating the figures that were just quoted."""
    return " ".join([*_breach(view, check, quoted), *since(view, check, "checks.line.since")])


def not_assessed(view: View, checks: list[CheckResult]) -> str:
    """Return one sentence for several checks that have the same reason."""
    names = [figure_name(view, each.figure) for each in checks]
    return view.say("checks.line.several", count=len(names), names=names, reason=checks[0].reason)


def _breach(view: View, check: CheckResult, quoted: Collection[Figure]) -> Iterator[str]:
    figure, name = check.figure, figure_name(view, check.figure)
    if figure.value is None or check.status == "not assessed":
        code = "checks.line.undefined" if figure.value is None else "checks.line.not_assessed"
        yield view.say(code, name=name, figure=figure, reason=check.reason)
        return
    if figure.metric in PD_TESTS:
        # A reader takes a p-value for a default rate, unless the rates come first.
        assert view.kind.level
        there = view.at(figure.model, figure.dataset)
        find = partial(there.figure, groups=figure.groups, label=figure.label)
        pd, observed = find("expected_rate"), find(view.kind.level.observed_rate)
        ratios = [f for f in quoted if f.metric == "observed_over_expected"]
        if observed not in quoted and all(each.groups != figure.groups for each in ratios):
            subject = figure_name(view, figure, message("checks.line.pd"))
            yield view.say("checks.line.rates", name=subject, pd=pd, observed=observed)
        name = figure_name(view, figure, message(f"checks.p_value.{figure.metric}"))
    elif (
        figure not in quoted and (gloss := f"checks.gloss.{figure.metric}") in view.wording.entries
    ):
        name = figure_name(view, figure, message(gloss, name=metric_name(view, figure)))
    number = value_of(view, check)
    value = formats.with_interval(figure, number.format, number.decimals)
    # A red that was lowered to amber may have no amber limit, or may be within it.
    breached = (status for status, each in check.bounds.items() if each.breached_by(figure.value))
    colour = "red" if check.status == "red" else next(breached)
    bounds = check.bounds[colour]
    is_below = bounds.low is not None and figure.value < bounds.low
    limit = limit_text(view, figure, bounds.limits[0 if is_below else -1])
    side = "below" if is_below else "above"
    # A figure that is close to its limit is given again, with the digits that show its side.
    is_known = figure in quoted and value == formats.with_interval(figure, number.format)
    code = f"checks.quoted.{side}" if is_known else f"checks.breach.{side}"
    yield view.say(code, name=name, value=value, colour=view.status(colour), limit=limit)
    if bounds.has_limit_within(figure):
        yield view.say("checks.line.uncertain")
