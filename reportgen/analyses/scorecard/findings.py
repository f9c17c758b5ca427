"""Whether production follows the points table, and whether the table has a bin for every value."""

from collections.abc import Iterator

from reportgen.analyses.scorecard.result import Card, CardOnSample, GapCause, ScorecardResult
from reportgen.document.bin_names import bin_names
from reportgen.document.cutoff_names import threshold_name
from reportgen.document.view import View
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import Finding, Importance
from reportgen.results.inputs import Cutoff

ISOLATED = 0.001  # a smaller share of mismatches, with no cause in common, is no concern
MANY = 0.01  # of the cases, to be in no bin or to lack a production score
MAX_BINS_NAMED = 2


def cards_of(view: View) -> list[Card]:
    result = view.results.optional(ScorecardResult)
    return result.cards if result else []


def card_of(view: View) -> Card:
    return next(card for card in cards_of(view) if card.model == view.model.name)


def on_sample(view: View) -> CardOnSample:
    return view.own(view.results.of(ScorecardResult).samples)


def has_mismatches(view: View) -> bool:
    count = view.find("replication_mismatches")
    return bool(count and count.value)


def every_sample(view: View) -> list[View]:
    return [view.at(dataset=sample.name) for sample in view.results.samples]


def by_interest(view: View) -> list[View]:
    """Return the main sample, and then the others from the last, which is likely the latest."""
    return [view, *(each for each in every_sample(view)[::-1] if each.sample is not view.sample)]


def find(view: View) -> Iterator[Finding]:
    for card in cards_of(view):
        yield from of_card(view.at(card.model))


def of_card(view: View) -> Iterator[Finding]:
    """Yield each finding once, on the first sample where it is gravest."""
    for seek in (_mismatch, _in_no_bin, _not_compared):
        if found := list(filter(None, map(seek, by_interest(view)))):
            gravest = max(found, key=lambda finding: finding.importance == "concern")
            others = [each.dataset for each in found if each is not gravest]
            is_everywhere = len(found) == len(view.results.samples) > 2
            code = "scorecard.also_all" if is_everywhere else "scorecard.also"
            also = [message(code, count=len(others), datasets=others)] if others else []
            yield gravest.model_copy(update={"sentences": [*gravest.sentences, *also]})


def _importance(view: View, is_material: bool) -> Importance:
    """A fault in a challenger, or on the development sample alone, is none in what is in use."""
    is_past = view.sample.role == "train" and view.sample.name != view.results.main_sample
    is_in_use = view.model is view.results.models[0] and not is_past
    return "concern" if is_material and is_in_use else "notice"


def decision_changes(view: View) -> list[Figure]:
    """Return the figure at each cutoff in use."""
    here = "replication_decision_changes", view.model.name, view.sample.name
    return [f for f in view.results.figures if (f.metric, f.model, f.dataset) == here]


def cutoff_of(view: View, figure: Figure) -> Message:
    assert figure.threshold is not None
    same = (cutoff for cutoff in view.model.cutoffs if cutoff.threshold == figure.threshold)
    return threshold_name(next(same, Cutoff(threshold=figure.threshold)))


def _mismatch(view: View) -> Finding | None:
    if not has_mismatches(view):
        return None
    here = on_sample(view)
    rate, count, size, largest = (
        view.figure(f"replication_{key}") for key in ("match_rate", "mismatches", "n", "max_gap")
    )
    changes, kinds = _changes(view), {cause.kind for cause in here.causes}
    is_rounding = kinds <= {"rounds_each", "rounds_sum"} and not here.unexplained
    is_isolated = not kinds and 1 - (rate.value or 0) < ISOLATED
    importance = _importance(view, bool(changes) if is_rounding else not is_isolated)
    given = {"share": rate, "count": count.value, "size": size.value, "largest": largest.value}
    return view.finding(
        "production_score_differs",
        importance,
        message("scorecard.not_in_use") if importance == "concern" else None,
        message("scorecard.differs", **given),
        message("scorecard.changes", changes=changes) if changes else None,
        *_explanation(card_of(view), here),
        None if view.model is view.results.models[0] else message("scorecard.challenger"),
    )


def _changes(view: View) -> list[Message]:
    """Return the grades that change, and the decisions at the first cutoff where any does."""
    changes = []
    if (grades := view.find("replication_grade_changes")) and grades.value:
        changes.append(message("scorecard.changes.grades", count=grades.value))
    if first := next((each for each in decision_changes(view) if each.value), None):
        cutoff = cutoff_of(view, first)
        changes.append(message("scorecard.changes.decisions", count=first.value, threshold=cutoff))
    return changes


def _explanation(card: Card, here: CardOnSample) -> list[Message]:
    by_kind: dict[str, list[GapCause]] = {}
    for cause in here.causes:
        by_kind.setdefault(cause.kind, []).append(cause)
    parts = by_kind.pop("part_of_bin", [])
    habits = (habit for causes in by_kind.values() for habit in _habits(card, causes))
    said = [
        message("scorecard.next_habit" if k else "scorecard.first_habit", habit=habit)
        for k, habit in enumerate(habits)
    ]
    if said:
        code = "scorecard.explained_in_part" if here.unexplained else "scorecard.explained"
        said.append(message(code, count=here.unexplained))
    for cause in parts:
        given = _about_a_bin(card, cause) | {"size": cause.cases, "left": here.unexplained}
        said.append(message("scorecard.part_of_bin", **given))
    return said or [message("scorecard.unexplained")]


def _habits(card: Card, causes: list[GapCause]) -> list[Message]:
    """Return what production does, by these causes of one kind."""
    first = causes[0]
    features = list(dict.fromkeys(card.characteristics[c.characteristic].feature for c in causes))
    match first.kind:
        case "closed_side":
            return [message(f"scorecard.habit.table_is_{card.closed}", features=features)]
        case "offset":
            return [message("scorecard.habit.offset", given=card.base + first.gap, own=card.base)]
        case "bin" if len(causes) > MAX_BINS_NAMED:
            return [message("scorecard.habit.bins", count=len(causes), features=features)]
        case "bin":
            return [message("scorecard.habit.bin", **_about_a_bin(card, each)) for each in causes]
    return [message(f"scorecard.habit.{first.kind}.{first.rounding}")]


def _about_a_bin(card: Card, cause: GapCause) -> dict[str, object]:
    each = card.characteristics[cause.characteristic]
    name, points = bin_names(each.bins, exact=True)[cause.bin], each.points[cause.bin]
    return {"feature": each.feature, "bin": name, "own": points, "given": points + cause.gap}


def _in_no_bin(view: View) -> Finding | None:
    if not (here := on_sample(view)).unscored:
        return None
    gravest = sorted(here.in_no_bin, key=lambda each: -each.missing - each.others)
    values = []
    for each in gravest:
        code = "labels" if each.labels else "other" if each.others >= each.missing else "missing"
        values.append(message(f"scorecard.value.{code}", feature=each.feature, labels=each.labels))
    share = here.unscored / here.size
    said = message("scorecard.in_no_bin", count=here.unscored, share=share, values=values)
    return view.finding("values_in_no_bin", _importance(view, share >= MANY), said)


def _not_compared(view: View) -> Finding | None:
    """A development sample may be older than any production score."""
    if not (column := card_of(view).column):
        return None
    here, compared = on_sample(view), view.value("replication_n") or 0
    lacking = here.size - here.unscored - compared
    if lacking < MANY * here.size or (view.sample.role == "train" and not compared):
        return None
    said = message("scorecard.not_compared", size=lacking, share=lacking / here.size, column=column)
    return view.finding("production_score_missing", "notice", said)
