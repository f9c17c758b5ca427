"""How the loans ended and how repayment is read, for page one and the section on the data."""

from reportgen.analyses.lifetime.findings import backtest_of, tests_of
from reportgen.analyses.lifetime.result import LifetimeResult
from reportgen.document.view import View


def endings(view: View) -> str:
    """Return the sentence that counts the defaults, or "" if this is no lifetime PD's back-test."""
    if not (view.results.optional(LifetimeResult) and view.sample.has_outcomes):
        return ""
    if counts := backtest_of(view).endings:
        return view.say("lifetime.endings", **counts)
    if not (horizons := list(backtest_of(view).defaulters)):
        return ""
    count = view.value("positives", label=horizons[-1])
    return "" if count is None else view.say("lifetime.defaults_by", count=count, at=horizons[-1])


def reading(view: View) -> str:
    """Return what the config says of repayment, and the rate that the other answer would give."""
    choice = "allows" if backtest_of(view).allows_for_repayment else "ignores"
    declared = view.say(f"lifetime.reading.{choice}")
    for test in tests_of(view)[::-1]:
        other = view.figure("other_reading_rate", label=test.p.label)
        if other.value not in (None, test.observed.value):
            otherwise = test.told(f"lifetime.other_reading.{choice}", other=other)
            return f"{declared} {view.say(otherwise)}"
    return declared


def facts(view: View) -> dict[str, str]:
    names = view.heads("lifetime.fact", "follow_up", "repayment")
    return dict(zip(names, (endings(view), reading(view)), strict=True))
