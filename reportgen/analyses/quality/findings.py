"""Faults of the data. All are notices, but for so many copied rows that the intervals are wrong."""

from collections.abc import Iterator

from reportgen.analyses.features.result import FeaturesResult
from reportgen.analyses.quality.remarks import NOTABLE, Remark, remarks
from reportgen.analyses.quality.result import Copies, QualityResult
from reportgen.analyses.stability.findings import worst_feature_drift
from reportgen.document.bin_names import bin_names
from reportgen.document.significance import CONCERN_LEVEL, below
from reportgen.document.view import View
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import Finding

HIGH_VIF = 10  # the customary rule of thumb
MANY_COPIES, BEYOND_CHANCE = 0.05, 10  # a share of the rows, and a multiple of the chance pairs
OF_OWN_BINS = ("missing_values_rose", "values_not_numbers", "levels_unseen")  # which the CSI sees


def find(view: View) -> Iterator[Finding]:
    if not (result := view.results.optional(QualityResult)):
        return
    yield from _copied_rows(view, result.copies)
    told, by_code = _told_as_drift(view), dict[str, list[Remark]]()
    for remark in remarks(view):
        if remark.code and not (remark.figure.label == told and remark.code in OF_OWN_BINS):
            by_code.setdefault(remark.code, []).append(remark)
    for code, (worst, *rest) in by_code.items():
        figure = worst.figure
        facts = {"column": figure.label, "later": figure.dataset, "baseline": view.results.baseline}
        said = message(f"quality.finding.{code}", share=figure, earlier=worst.earlier, **facts)
        yield view.finding(code, "notice", said, _also(figure, [each.figure for each in rest]))
    yield from _collinear(view)
    yield from _out_of_order(view, result)


def _told_as_drift(view: View) -> str | None:
    """Return the feature whose missing or unseen values the finding on drift already names."""
    features = view.results.optional(FeaturesResult)
    if not features or not (drift := worst_feature_drift(view)) or drift.importance == "detail":
        return None
    bins = features.binning(drift.figure.dataset, drift.figure.label).bins
    grown = max(bins, key=lambda each: each.share - (each.baseline_share or 0))
    return None if grown.kind in ("range", "level") else drift.figure.label


def _also(worst: Figure, rest: list[Figure]) -> Message | None:
    others = list(dict.fromkeys(each.label for each in rest if each.label != worst.label))
    return message("quality.also", count=len(others), columns=others) if others else None


def _copied_rows(view: View, copies: list[Copies]) -> Iterator[Finding]:
    """Many rows that are all alike, as dormant accounts are, count as one repeated row."""
    for each in copies:
        sample = view.results.sample(each.dataset)
        rows = view.figure("duplicate_rows", dataset=each.dataset)
        if each.repeated >= max(NOTABLE * sample.size, BEYOND_CHANCE * (each.by_chance + 1)):
            # Where the ID repeats too, the intervals already allow for the copies.
            is_tested = sample.has_outcomes and not sample.borrowers
            in_doubt = is_tested and each.repeated >= MANY_COPIES * sample.size
            said = message(
                "quality.copied", later=each.dataset, rows=rows, total=len(each.compared)
            )
            doubt = message("quality.copied_doubt") if in_doubt else None
            yield view.finding("rows_duplicated", "caution" if in_doubt else "notice", said, doubt)


def vifs(view: View) -> list[Figure]:
    """Return the VIFs on the sample of development, with the highest first."""
    dataset = view.results.training_sample
    found = (view.find("vif", dataset=dataset, label=feature) for feature in view.model.features)
    return sorted(filter(None, found), key=lambda each: -(each.value or 0))


def _collinear(view: View) -> Iterator[Finding]:
    figures, said = vifs(view), []
    is_exact = message("reason.exactly_dependent")
    if dependent := [each.label for each in figures if each.reason == is_exact]:
        said.append(message("quality.dependent", columns=dependent, later=figures[0].dataset))
    if high := [each for each in figures if (each.value or 0) >= HIGH_VIF]:
        columns = [each.label for each in high]
        facts = {"columns": columns, "vif": high[0], "limit": HIGH_VIF, "later": high[0].dataset}
        said.append(message("quality.collinear", count=len(high), **facts))
    if said:
        yield view.finding("features_collinear", "notice", *said)


def order_tests(view: View) -> list[Figure]:
    """Return the tests of the features' order that could be made, the most significant first."""
    made = (
        f for f in view.results.figures if f.metric == "risk_reversal_p" and f.value is not None
    )
    return sorted(made, key=lambda each: each.value or 0)


def _out_of_order(view: View, result: QualityResult) -> Iterator[Finding]:
    tests = order_tests(view)
    if not (failed := [each for each in tests if below(each, CONCERN_LEVEL, len(tests))]):
        return
    p = failed[0]
    worst = next(o for o in result.out_of_order if (o.dataset, o.feature) == (p.dataset, p.label))
    lower, upper = bin_names([worst.lower, worst.upper])
    said = message(
        "quality.order.rose" if worst.rises else "quality.order.fell",
        column=p.label,
        later=p.dataset,
        baseline=view.results.baseline,
        p=p,  # which the sentence does not quote, but the finding lists
        lower=lower,
        lower_rate=worst.lower.rate,
        upper=upper,
        upper_rate=worst.upper.rate,
    )
    yield view.finding("risk_order_reversed", "notice", said, _also(p, failed))
