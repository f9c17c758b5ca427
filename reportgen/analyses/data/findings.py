"""What in the data puts the figures in doubt: rows left out, reused rows and small classes."""

from collections.abc import Iterator

from reportgen.analyses.data import left_out, outcome, waterfall
from reportgen.analyses.data.result import DataResult
from reportgen.document.view import View
from reportgen.results.figures import message
from reportgen.results.findings import Finding, Importance
from reportgen.results.inputs import SetAside, SourceInfo

MATERIAL_SHARE = 0.05  # of the cases or of the positives
UNFOLLOWED = ("undated", "no_id", "unobserved")  # reasons to leave a row out
FEW_OF_A_CLASS = 50  # below this, intervals cover less often than they claim: docs/methods.md


def find(view: View) -> Iterator[Finding]:
    results = view.results
    for sample in results.samples:
        if sample.role != "monitor" and not sample.has_outcomes:
            said = message("data.finding.no_outcomes", dataset=sample.name)
            yield view.finding("no_outcomes", _caution_if(bool(results.setup.target)), said)
        if rows := sample.training_rows:
            said = message("data.finding.training_rows", dataset=sample.name, rows=rows)
            yield view.finding("training_rows_reused", "caution", said)
    for source in results.sources:
        yield from (_set_aside(view, source, each) for each in source.set_aside)
        blank, used = source.left_out.get("no_outcome"), source.rows_used
        if blank and blank >= MATERIAL_SHARE * used:
            said = message("data.finding.blank", dataset=source.dataset, blank=blank, used=used)
            yield view.finding("outcomes_missing", "caution", said)
    yield from waterfall.find(view)
    if size := results.of(DataResult).all_positive_at_the_top.get(view.sample.name):
        said = message("data.finding.default_grade", size=size)
        yield view.finding("default_grade_suspected", "caution", said)
    if view.coverage.left_out:
        yield _unscored(view)
    if view.sample.has_outcomes and results.setup.classes:
        yield from _few_of_a_class(view)


def _caution_if(is_material: bool) -> Importance:
    return "caution" if is_material else "detail"


def _set_aside(view: View, source: SourceInfo, each: SetAside) -> Finding:
    phrase = left_out.described(view, source, each)
    said = [message("data.finding.left_out", dataset=source.dataset, left_out=phrase)]
    setup = view.results.setup
    if each.reason == "in_default" and not (setup.in_default or setup.event):
        return view.finding("in_default_inferred", "caution", *said, message("data.finding.name"))
    if each.reason in ("immature", *UNFOLLOWED):
        said.append(message("data.finding.stability_only"))
    lost = each.positives if each.reason in ("undated", "unweighted") else None
    is_material = bool(lost and lost / left_out.all_positives(view, source) > MATERIAL_SHARE)
    if setup.event and each.reason in UNFOLLOWED:  # their positives cannot be known
        is_material = source.left_out[each.reason] > MATERIAL_SHARE * source.rows_used
    return view.finding(f"left_out_{each.reason}", _caution_if(is_material), *said)


def _unscored(view: View) -> Finding:
    missing, scored = view.coverage.left_out, view.figure("n")
    size, (lost, total) = sum(missing.values()), left_out.unscored_positives(view)
    code = "data.finding.in_no_bin" if view.model.table else "data.finding.unscored"
    said = [message(code, size=size, scored=scored, columns=[*missing])]
    if total:
        code = "data.finding.unscored_sampled" if view.weighted else "data.finding.unscored_share"
        said.append(message(code, lost=lost, total=total, share=lost / total))
    is_large = scored.value is None or size >= MATERIAL_SHARE * (size + scored.value)
    importance = _caution_if(is_large or lost > MATERIAL_SHARE * total)
    return view.finding("cases_unscored", importance, *said)


def _few_of_a_class(view: View) -> Iterator[Finding]:
    labels, borrowers = view.results.setup.classes, view.sample.class_borrowers
    if outcome.has_positives(view):
        cases, positives = view.figure("n").value, view.figure("positives").value
        sizes = [cases - positives if cases and positives else None, positives]
    else:
        sizes = [view.figure("positives", label=label).value for label in labels]
    counts = [size for size in borrowers or sizes if size]
    if len(counts) == len(labels) and (size := min(counts)) < FEW_OF_A_CLASS:
        rarest, unit = counts.index(size), "borrowers" if borrowers else "cases"
        name = ("negatives", "positives")[rarest] if outcome.has_positives(view) else "class"
        said = message(f"data.few.{unit}.{name}", size=size, label=labels[rarest])
        caveat = message("data.few.caveat", fewest=FEW_OF_A_CLASS)
        yield view.finding("few_of_a_class", "caution", said, caveat)
