"""What page one and the section both say of a sample and its outcome, whatever its kind."""

from functools import reduce
from typing import Any

from reportgen.document.view import View
from reportgen.results.figures import message


def form_of(view: View) -> str:
    """Return the form of the outcome column, which chooses among the variants of a sentence."""
    setup = view.results.setup
    if setup.outcome:
        return "no_classes"
    if setup.event:
        return "event"
    if has_positives(view):
        return "grouped" if setup.grouped else "two_classes"
    return "classes"


def has_positives(view: View) -> bool:
    return len(view.results.setup.classes) == 2


def class_names(view: View) -> list[str]:
    if has_positives(view):
        return view.heads("data.head", "negatives", "positives")
    return view.results.setup.classes


def size_of(view: View, cases: float | None, borrowers: float | None) -> str:
    return view.say("data.size_by_borrower" if borrowers else "data.size", size=cases, of=borrowers)


def parameters(view: View) -> dict[str, Any]:
    """Return the outcome's column, labels and window, for the sentences that define it."""
    setup = view.results.setup
    given: dict[str, Any] = {
        "target": setup.target,
        "labels": setup.classes,
        "definition": setup.outcome,
    }
    if has_positives(view):
        given["negative"], given["positive"] = setup.classes
    if setup.window and setup.last_mature_day:
        given["window"] = message(f"data.window.{setup.window[-1]}", count=int(setup.window[:-1]))
    if setup.event:
        rules = [view.say("data.event.rule", conditions=rule) for rule in setup.event]
        given["event"] = reduce(
            lambda a, b: view.say("data.event.either", first=a, second=b), rules
        )
    return given
