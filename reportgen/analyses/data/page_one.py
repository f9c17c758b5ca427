"""The sample that was tested, and what was left out of it, as page one gives them."""

from reportgen.analyses.data import left_out, outcome
from reportgen.analyses.periods.findings import dated
from reportgen.document.blocks import Area, PageOne
from reportgen.document.view import View
from reportgen.results.figures import message


def build(view: View) -> PageOne:
    if losses := left_out.in_a_sentence(view):
        area = Area(losses)
    else:
        area = Area(passes=[message("data.area.complete", size=view.value("n"))])
    return PageOne({view.say("data.fact.sample"): f"{_size(view)} {_outcome(view)}"}, area)


def _size(view: View) -> str:
    """Return the sentence that counts the cases on which the model's figures rest."""
    name, borrowers = _name_with_periods(view), view.find("borrowers")
    size = outcome.size_of(view, view.figure("n").value, borrowers.value if borrowers else None)
    if not (view.sample.has_outcomes and outcome.has_positives(view)):
        return view.say("data.fact.size", name=name, size=size)
    code = "data.fact.weighted_rate" if view.weighted else "data.fact.rate"
    count, share = view.figure("positives").value, view.figure("positive_rate").value
    said = view.say(code, name=name, size=size, count=count, share=share)
    # In overlapping cohorts, one default counts in several rows.
    if (defaulters := view.sample.class_borrowers[1:]) and count and defaulters[0] < count:
        return f"{said} {view.say('data.fact.defaulters', size=defaulters[0])}"
    return said


def _outcome(view: View) -> str:
    if not view.sample.has_outcomes:
        return view.say("data.fact.no_outcomes")
    if definition := view.results.setup.outcome:
        return view.say(definition)
    given = outcome.parameters(view)
    if view.results.setup.event:
        return view.say("data.fact.event", **given)
    defined = view.say(f"data.fact.outcome.{outcome.form_of(view)}", **given)
    code = "data.fact.outcome_within" if "window" in given else "data.fact.outcome"
    return view.say(code, outcome=defined, **given)


def _name_with_periods(view: View) -> str:
    sample, by = view.sample.name, view.results.setup.date or ""
    groups = view.results.groups(sample, by) if by else []
    if not (held := {p for g in groups for p in dated(view.results.parts_of("", sample, by, g))}):
        return view.the_sample()
    return view.say("data.fact.dated", count=len(held), first=min(held), last=max(held))
