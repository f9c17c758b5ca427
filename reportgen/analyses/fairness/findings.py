"""Which groups fare worse than their reference by a material gap, and by more than chance."""

import math
from collections.abc import Callable, Iterator

from reportgen.analyses.fairness.reading import (
    COEFFICIENT,
    OPPORTUNITY,
    RATIO,
    SMD,
    Column,
    columns_of,
    later_samples,
)
from reportgen.config.fields import label_key
from reportgen.document.significance import CONCERN_LEVEL, MATERIAL_RATIO
from reportgen.document.view import View
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import Finding, Importance

FOUR_FIFTHS = 0.8  # a rule of thumb from US employment practice, and no test in lending law
LOW_RATIO = 1 - MATERIAL_RATIO
MATERIAL_OPPORTUNITY, MATERIAL_SMD = 0.05, 0.2
MATERIAL_COEFFICIENT = math.log(1 + MATERIAL_RATIO)


def find(view: View) -> Iterator[Finding]:
    if not (columns := columns_of(view)):
        return
    yield from _label_in_doubt(view)
    for finder in (
        _approvals,
        _input,
        _alternative,
        calibration_findings,
        _other_gaps,
        _not_compared,
    ):
        for column in columns:
            yield from finder(column)
    yield from _in_samples_without_outcomes(view, columns)


def _standing_out(column: Column, key: str, is_material: Callable[[float], bool]) -> list[Figure]:
    material = [figure for figure in column.ranked(key) if is_material(figure.value or 0)]
    return list(filter(column.is_significant, material))


def _also(figures: list[Figure], code: str = "fairness.also") -> Message | None:
    others = [
        message("fairness.of_group", column=f.by, group=f.group, figure=f) for f in figures[1:]
    ]
    return message(code, others=others) if others else None


def _label_in_doubt(view: View) -> Iterator[Finding]:
    """If the positive label is the good outcome, then it is the flagged who are approved."""
    if (rate := view.find("positive_rate")) and (rate.low or 0) > 0.5:
        label = view.results.setup.classes[-1]
        sentence = message("fairness.label_in_doubt", label=label, share=rate)
        yield view.finding("adverse_label_in_doubt", "caution", sentence)


def _approvals(column: Column) -> Iterator[Finding]:
    """Yield the groups that are behind the reference, and then those that it is behind."""
    if low := _standing_out(column, RATIO, lambda ratio: ratio < LOW_RATIO - 1e-12):
        gap = column.find(OPPORTUNITY, low[0].group)
        among = (
            message("fairness.among_negatives", gap=gap) if gap and gap.value is not None else None
        )
        yield _behind(column, "group_approved_less", low, among, _also(low, "fairness.also_low"))
    if high := _standing_out(column, RATIO, lambda ratio: ratio * LOW_RATIO > 1 + 1e-12)[::-1]:
        inverse = message("fairness.reference_behind", inverse=_lower_over_higher(high[0]))
        yield _behind(column, "reference_approved_less", high, inverse)


def _lower_over_higher(ratio: Figure) -> float:
    return 1 / ratio.value if ratio.value and ratio.value > 1 else ratio.value or 0


def _behind(column: Column, code: str, ratios: list[Figure], *more: Message | None) -> Finding:
    """A gap is as grave whichever of its two groups the config calls the reference."""
    far = (each for each in ratios if _lower_over_higher(each) < FOUR_FIFTHS - 1e-12)
    is_concern = any(column.is_significant(each, CONCERN_LEVEL) for each in far)
    said = column.ratio_sentence(ratios[0])
    finding = column.view.finding(code, "concern" if is_concern else "notice", said, *more)
    found = column.alternatives and column.alternatives.confirmed
    if found and (found.group == column.groups.reference) == (code == "reference_approved_less"):
        return finding.mended_by(message("fairness.remedy", challenger=found.model))
    return finding


def _in_samples_without_outcomes(view: View, columns: list[Column]) -> Iterator[Finding]:
    """Such a sample has no findings of its own. Only what it adds to this sample's is told."""

    def gist(finding: Finding) -> tuple[object, ...]:
        return finding.code, finding.groups, finding.importance

    told = [gist(finding) for column in columns for finding in _approvals(column)]
    for name in later_samples(view):
        if name != view.sample.name and not view.results.sample(name).has_outcomes:
            for column in columns_of(view.at(dataset=name)):
                yield from (each for each in _approvals(column) if gist(each) not in told)


def _alternative(column: Column) -> Iterator[Finding]:
    if found := column.alternatives and column.alternatives.confirmed:
        sentence = message(
            "fairness.alternative",
            challenger=found.model,
            column=column.name,
            group=found.group,
            reference=found.reference,
            gain=found.ratio_change,
            rise=found.default_rate_change,
        )
        importance: Importance = "notice" if any(_approvals(column)) else "detail"
        yield column.view.finding("less_adverse_challenger", importance, sentence)


def calibration_findings(column: Column) -> Iterator[Finding]:
    """Only PDs that overstate a group's risk work against it, so only they can be a concern."""
    if column.view.sample.looks_immature:
        return
    off = _standing_out(column, COEFFICIENT, lambda c: abs(c) >= MATERIAL_COEFFICIENT)
    if over := [figure for figure in off if (figure.value or 0) < 0]:
        is_concern = any(column.is_significant(figure, CONCERN_LEVEL) for figure in over)
        importance: Importance = "concern" if is_concern else "notice"
        sentence = message("fairness.overstated", **column.about(over[0]), **_ratios(column, over))
        yield column.view.finding("group_risk_overstated", importance, sentence, _also(over))
    if under := [figure for figure in off[::-1] if (figure.value or 0) > 0]:
        parameters = column.about(under[0]) | _ratios(column, under)
        sentence = message("fairness.understated", **parameters)
        yield column.view.finding("group_risk_understated", "notice", sentence, _also(under))


def _ratios(column: Column, off: list[Figure]) -> dict[str, Figure | None]:
    names = {"own": off[0].group, "other": column.groups.reference or ""}
    return {key: column.find("observed_over_expected", name) for key, name in names.items()}


def _input(column: Column) -> Iterator[Finding]:
    view, key = column.view, label_key(column.name)
    using = [m.name for m in view.results.models if key in map(label_key, m.inputs)]
    listing = [m.name for m in view.results.models if key in map(label_key, m.features)]
    watching = [name for name in listing if name not in using]
    for code, models in ("input", using), ("feature", watching):
        if models:
            sentence = message(
                f"fairness.is_{code}", column=column.name, models=models, count=len(models)
            )
            importance: Importance = "notice" if view.model.name in models else "detail"
            yield view.finding(f"protected_column_is_{code}", importance, sentence)


def _other_gaps(column: Column) -> Iterator[Finding]:
    """Yield the gaps that a low adverse impact ratio has not already told of."""
    view, told = column.view, [f.group for each in _approvals(column) for f in each.figures]
    gaps = _standing_out(column, OPPORTUNITY, lambda gap: gap <= -MATERIAL_OPPORTUNITY)
    if gaps := [figure for figure in gaps if figure.group not in told]:
        sentence = message("fairness.opportunity", **column.about(gaps[0]))
        yield view.finding("good_borrowers_approved_less", "notice", sentence, _also(gaps))
    if not column.cutoff and (gaps := _standing_out(column, SMD, lambda d: d <= -MATERIAL_SMD)):
        sentence = message("fairness.scores", **column.about(gaps[0]))
        yield view.finding("group_scores_worse", "notice", sentence, _also(gaps))


def _not_compared(column: Column) -> Iterator[Finding]:
    if not (column.groups.reference and column.groups.compared):
        code = "fairness.no_other_group" if column.groups.reference else "fairness.no_reference"
        yield column.view.finding(
            "groups_not_compared", "notice", message(code, column=column.name)
        )
