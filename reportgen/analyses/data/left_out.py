"""The cases that were not tested, and the share of the positives that was lost with them."""

from collections.abc import Iterator

from reportgen.document.view import View
from reportgen.results.figures import Message, message
from reportgen.results.inputs import SetAside, SourceInfo


def in_a_sentence(view: View) -> list[Message]:
    """Return the sentence that lists what was left out of the main sample, if anything was."""
    losses = "; ".join(map(view.say, of_main_sample(view)))
    return [message("data.area.left_out", losses=losses)] if losses else []


def of_main_sample(view: View) -> Iterator[Message]:
    """Yield a phrase for each loss of the main sample's rows that no caution tells of."""
    sources = view.results.sources
    source = next((each for each in sources if each.dataset == view.sample.name), sources[0])
    told = {
        each.code
        for each in view.results.findings
        if (each.analysis, each.dataset) == ("data", view.sample.name)
        and each.sentences[0].parameters.get("dataset", source.dataset) == source.dataset
    }
    for each in source.set_aside:
        code = "in_default_inferred" if each.reason == "in_default" else f"left_out_{each.reason}"
        if code not in told:
            yield described(view, source, each)
    if (size := sum(view.coverage.left_out.values())) and "cases_unscored" not in told:
        phrase = message("data.left_out.unscored", size=size)
        yield _with_positives(view, phrase, *unscored_positives(view))
    if (rows := source.left_out.get("no_outcome")) and "outcomes_missing" not in told:
        yield message("data.left_out.no_outcome", size=rows)


def described(view: View, source: SourceInfo, each: SetAside) -> Message:
    setup = view.results.setup
    if each.reason != "in_default":
        last = source.last_mature_day or setup.last_mature_day
        day = last and str(last)
        phrase = message(f"data.left_out.set_aside.{each.reason}", size=each.cases, day=day)
    elif setup.event:
        phrase = message("data.left_out.meets_event", size=each.cases)
    elif setup.in_default:
        phrase = message("data.left_out.in_default", size=each.cases, rule=setup.in_default)
    else:
        phrase = message("data.left_out.pd_of_one", size=each.cases, columns=source.marked_by)
    # The outcomes of immature rows are often blank, which does not show that none has defaulted.
    if each.positives is None or (each.reason == "immature" and not each.positives):
        return phrase
    return _with_positives(view, phrase, each.positives, all_positives(view, source))


def unscored_positives(view: View) -> tuple[float, float]:
    """Return the positives that have no score, and all positives. Both are 0 if not known."""
    lost = view.coverage.left_out_positives
    if lost is None or (scored := view.figure("positives").value) is None:
        return 0, 0
    return lost, lost + scored


def all_positives(view: View, source: SourceInfo) -> float:
    """Return the positives of a dataset, whether they were tested or left out."""
    setup, samples = view.results.setup, view.results.samples
    if setup.folds:  # both samples then hold every row
        samples = samples[:1]
    elif not setup.held_out:
        samples = [view.results.sample(source.dataset)]
    tested = sum(sample.class_sizes[1] for sample in samples if sample.class_sizes)
    return tested + sum(each.positives for each in source.set_aside if each.positives)


def _with_positives(view: View, phrase: Message, lost: float, total: float) -> Message:
    if not total:
        return phrase
    code = "data.left_out.with_sampled" if view.weighted else "data.left_out.with_positives"
    return message(code, left_out=phrase, lost=lost, total=total, share=lost / total)
