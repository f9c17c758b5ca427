"""Whether a challenger performs better than the first model by more than chance."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from reportgen.document.significance import CONCERN_LEVEL, below, side_of
from reportgen.document.view import View
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import Finding, Importance

Standing = Literal["worse", "better", "level", "untested"]  # of the first model
STANDINGS: tuple[Standing, ...] = ("worse", "better", "level", "untested")


def difference(view: View, challenger: str) -> Figure:
    return view.figure(view.kind.comparison.difference.key, versus=challenger)


def standing(view: View, challenger: str) -> Standing:
    """Return how the first model compares. It is level if the interval includes no difference."""
    figure = difference(view, challenger)
    if figure.low is None:
        is_identical = figure.value is not None and abs(figure.value) < 1e-14
        return "level" if is_identical else "untested"
    side = side_of(figure, 0) * view.kind.comparison.sign
    return "better" if side > 0 else "worse" if side < 0 else "level"


def by_comparison(view: View) -> list[View]:
    """Return a view for each metric on which the kind of outcome compares models."""
    kinds = [replace(view.kind, comparison=each) for each in view.kind.further_comparisons]
    return [view, *(replace(view, kind=kind) for kind in kinds)]


def to_tell(view: View) -> tuple[list[View], list[Message]]:
    """Return the comparisons to describe. If all end alike, one sentence stands for the others."""

    def end(each: View) -> list[str]:
        standings = [standing(each, model.name) for model in view.results.models[1:]]
        return [*standings, *(finding.importance for finding in on_one_metric(each))]

    first, *others = views = by_comparison(view)
    if not others or any(end(each) != end(first) for each in others):
        return views, []
    metrics = [each.kind.comparison.metric for each in others]
    return [first], [message("challengers.likewise", metrics=metrics)]


def find(view: View) -> Iterator[Finding]:
    views, likewise = to_tell(view)
    for found in (finding for each in views for finding in on_one_metric(each)):
        yield view.finding(found.code, found.importance, *found.sentences, *likewise)


def on_one_metric(view: View) -> Iterator[Finding]:
    comparison, challengers = view.kind.comparison, [m.name for m in view.results.models[1:]]
    by_standing = {
        s: [name for name in challengers if standing(view, name) == s] for s in STANDINGS
    }
    # A finding is worded later, from a view that knows only the kind's first comparison.
    label = message(view.metrics[comparison.metric].wording("label"))
    named = {"compared": label} if comparison.statistic else {}
    sentences = [
        message(f"challengers.first_model.{each}", challengers=names, **named)
        for each, names in by_standing.items()
        if names
    ]
    if any(difference(view, name).training for name in challengers):
        sentences.append(message("challengers.on_training_rows"))
    if ahead := by_standing["worse"]:
        shortfalls = {name: abs(difference(view, name).value or 0) for name in ahead}
        best = max(ahead, key=shortfalls.__getitem__)
        gap = message(
            "challengers.widest_gap", count=len(ahead), challenger=best, gap=difference(view, best)
        )
        # Bonferroni's correction allows for the number of challengers.
        p_value = view.figure(comparison.difference_p.key, versus=best)
        is_clear = below(p_value, CONCERN_LEVEL / len(challengers))
        is_concern = is_clear and shortfalls[best] >= comparison.material_gap
        importance: Importance = "concern" if is_concern else "notice"
        yield view.finding("challenger_better", importance, sentences[0], gap, *sentences[1:])
    elif challengers:
        yield view.finding("no_challenger_better", "detail", *sentences)
