"""The section on the data: the outcome, the samples, and the features by class."""

from collections.abc import Iterator

from reportgen.analyses.data import left_out, outcome, sources, waterfall
from reportgen.analyses.data.result import DataResult
from reportgen.analyses.lifetime.follow_up import endings
from reportgen.document.blocks import (
    Block,
    Cell,
    InAnnex,
    Paragraph,
    Table,
    annexed_if_long,
    number,
)
from reportgen.document.view import View

MAX_CLASS_COLUMNS = 6


def build(view: View) -> Iterator[Block]:
    yield Paragraph(f"{_lead(view)} {endings(view)}".strip(), "lead")
    given = dict(view.results.setup) | outcome.parameters(view)
    about = [view.say(f"data.about.{key}", **given) for key in _remarks(view)]
    if outcome.form_of(view) == "no_classes" and not view.results.setup.event:
        about += map(view.say, left_out.in_a_sentence(view))
    yield Paragraph(" ".join(about))
    yield from waterfall.blocks(view)
    yield _by_class(view) if outcome.form_of(view) == "classes" else _samples(view)
    if (unscored := _unscored(view)).rows:
        yield annexed_if_long(unscored)
    yield InAnnex(sources.table(view))
    if (numbers := _numbers(view)).rows:
        yield InAnnex(numbers)
    if (levels := _levels(view)).rows:
        too_many = Paragraph(view.say("data.levels.too_many_classes"), "note")
        yield InAnnex(levels) if len(view.results.setup.classes) <= MAX_CLASS_COLUMNS else too_many


def _lead(view: View) -> str:
    sample = view.sample
    size = outcome.size_of(view, sample.size, sample.borrowers)
    if not sample.class_sizes:
        code = "data.lead" if sample.has_outcomes else "data.lead.no_outcomes"
        return view.say(code, size=size, mean=view.find(view.kind.mean_outcome))
    if outcome.has_positives(view):
        code = "data.lead.weighted_rate" if view.weighted else "data.lead.rate"
        return view.say(code, size=size, count=sample.class_sizes[1], share=sample.class_shares[1])
    sizes = zip(sample.class_sizes, view.results.setup.classes, strict=True)
    classes = [view.say("data.lead.class", size=each, label=label) for each, label in sizes]
    return view.say("data.lead.classes", size=size, classes=classes)


def _remarks(view: View) -> list[str]:
    """Return the keys of the sentences that say how the outcome and the samples are defined."""
    setup, is_clustered = view.results.setup, any(s.borrowers for s in view.results.samples)
    applies = {
        outcome.form_of(view) if view.samples_with_outcomes else "no_outcomes": True,
        "window": setup.last_mature_day and not setup.event,
        "held_out": setup.held_out,
        "folds": setup.folds,
        "stratified": (setup.held_out or setup.folds) and setup.classes,
        "split_by_borrower": (setup.held_out or setup.folds) and is_clustered,
        f"{setup.weight_kind}_weight": setup.weight_kind,
        "overlap" if setup.event else "borrowers": is_clustered,
    }
    return [key for key in applies if applies[key]]


def _samples(view: View) -> Table:
    results, names = view.results, outcome.class_names(view)
    keys = ["borrowers", "n"] if any(sample.borrowers for sample in results.samples) else ["n"]
    heads = [view.say("common.head.sample"), view.say("data.head.role"), *map(view.head, keys)]
    if names:
        heads += [*names, view.head("positive_rate")]
    is_whole = not (results.setup.held_out or results.setup.folds)
    is_reused = len(results.samples) == 1 and any(model.fits for model in results.models)
    rows: list[list[Cell]] = []
    for sample in results.samples:
        role = "train_and_test" if is_reused else sample.role if sample.has_outcomes else "monitor"
        sizes = {"borrowers": sample.borrowers or sample.size, "n": sample.size}
        row: list[Cell] = [
            view.dataset_name(sample.name) if is_whole else view.sample_name(sample.name),
            view.say(f"data.role.{role}"),
            *(number(size, "count") for size in [*(sizes[k] for k in keys), *sample.class_sizes]),
            *(number(share, "percent") for share in sample.class_shares[1:]),
        ]
        rows.append(row + [""] * (len(heads) - len(row)))
    return Table(view.say("data.samples.title"), heads, rows)


def _by_class(view: View) -> Table:
    samples = view.results.samples
    rows: list[list[Cell]] = [
        [label, *(number(s.class_sizes[k], "count") if s.has_outcomes else "" for s in samples)]
        for k, label in enumerate(view.results.setup.classes)
    ]
    rows.append([view.say("data.classes.all"), *(number(s.size, "count") for s in samples)])
    heads = [view.say("data.head.class"), *(view.sample_name(each.name) for each in samples)]
    return Table(view.say("data.classes.title"), heads, rows, has_total=True)


def _unscored(view: View) -> Table:
    rows: list[list[Cell]] = []
    for each in (each for each in view.results.coverage if each.left_out):
        there, missing = view.at(each.model, each.dataset), each.left_out
        columns = [view.say("data.unscored.column", column=c, size=missing[c]) for c in missing]
        sizes = number(sum(missing.values()), "count"), there.number("n")
        rows.append([there.model.label, there.sample_name(), ", ".join(columns), *sizes])
    heads = view.heads("common.head", "model", "sample")
    heads += view.heads("data.head", "missing_in", "left_out", "scored")
    notes = ["note", "no_bin"] if any(model.table for model in view.results.models) else ["note"]
    note = " ".join(view.heads("data.unscored", *notes))
    return Table(view.say("data.unscored.title"), heads, rows, note)


def _numbers(view: View) -> Table:
    names, withheld = outcome.class_names(view), view.say("data.numbers.withheld")
    rows: list[list[Cell]] = [
        [
            "" if k else view.column_name(summary.feature),
            names[k],
            *(number(value, "coefficient") for value in (each.mean, each.deviation, each.median)),
            *(withheld if n is None else number(n, "count") for n in (each.zeros, each.missing)),
        ]
        for summary in view.results.of(DataResult).numbers
        for k, each in enumerate(summary.by_class)
    ]
    heads = view.heads("data.head", "feature", "class", "mean", "sd", "median", "zeros", "missing")
    return _summary(view, "data.numbers.title", heads, rows)


def _levels(view: View) -> Table:
    levels = view.results.of(DataResult).levels
    rows: list[list[Cell]] = [
        [
            ""
            if index and levels[index - 1].feature == each.feature
            else view.column_name(each.feature),
            view.say("data.levels.missing")
            if each.level is None
            else view.level_name(each.feature, each.level),
            number(each.size, "count"),
            *(number(share, "percent") for share in each.share_of_class),
        ]
        for index, each in enumerate(levels)
    ]
    shares = [view.say("data.head.share", name=name) for name in outcome.class_names(view)]
    heads = [*view.heads("data.head", "feature", "level"), view.head("n"), *shares]
    return _summary(view, "data.levels.title", heads, rows)


def _summary(view: View, title: str, heads: list[str], rows: list[list[Cell]]) -> Table:
    note = view.say("data.summary.note", dataset=view.results.training_sample)
    return Table(view.say(title), heads, rows, note)
