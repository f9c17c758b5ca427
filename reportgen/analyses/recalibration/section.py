"""The section on recalibration, which appears only where calibration fails."""

import math
from collections.abc import Iterator

from reportgen.analyses.recalibration.remedy import ANSWERED, result_of, sentence_on
from reportgen.analyses.recalibration.result import Change, Proposal, RecalibrationResult
from reportgen.charts.shapes import Axis, Forest, ForestRow
from reportgen.document.blocks import (
    Block,
    Cell,
    Chart,
    InAnnex,
    NotTested,
    Paragraph,
    Table,
    annexed_if_long,
    number,
)
from reportgen.document.formats import UNDEFINED
from reportgen.document.view import View
from reportgen.results.findings import Finding


def build(view: View) -> Iterator[Block]:
    if not (result := result_of(view)):
        return
    if result.obstacle:
        yield NotTested(view.say(result.obstacle))
    elif proposal := result.proposal:
        yield Paragraph(
            " ".join([view.say(sentence_on(proposal)), *_effects(view, proposal)]), "lead"
        )
        yield _trials_chart(view, result)
        is_a_formula = proposal.intercept is not None and not view.model.grades
        table = _table(view, proposal)
        yield InAnnex(table) if is_a_formula else annexed_if_long(table)
        yield Paragraph(" ".join([*_evidence(view, result), *_caveats(view, proposal)]))
    elif result.held_out:
        reading = "over_time" if result.is_over_time else "in_folds"
        yield Paragraph(view.say(f"recalibration.none_holds.{reading}"), "lead")
        if result.trials:
            yield _trials_chart(view, result)


def _effects(view: View, proposal: Proposal) -> Iterator[str]:
    whole, current = proposal.whole, proposal.current
    if not current:
        yield view.say("recalibration.expected.alone", before=whole.before, after=whole.after)
        return
    place = "immature" if current.name == whole.name else "current"
    counts = {"before": current.before, "after": current.after}
    yield view.say(f"recalibration.expected.{place}", dataset=current.name, **counts)


def _trials_chart(view: View, result: RecalibrationResult) -> Chart:
    chosen = result.proposal.method if result.proposal else None
    rows = []
    for trial in result.trials:
        name, saved = view.say(f"recalibration.method.{trial.method}"), trial.log_loss_saved
        name = name if trial.holds else view.say("recalibration.trials.fails", method=name)
        rows.append(ForestRow(name, saved.value, saved.low, saved.high, trial.method == chosen))
    title, x, level, proposed = view.heads(
        "recalibration.trials", "title", "x", "level", "proposed"
    )
    assert result.held_out
    note = view.say("recalibration.trials.note", held_out=result.held_out)
    forest = Forest(Axis(x, ticks="percent"), rows, (level, 0), proposed, UNDEFINED)
    return Chart(title, note, forest, subject=view.subject)


def _table(view: View, proposal: Proposal) -> Table:
    def row(name: str, change: Change) -> list[Cell]:
        rates = (change.observed or 0) / change.size, *change.pds
        counts = [number(each, "expected") for each in (change.before, change.after)]
        return [name, *(number(rate, "percent") for rate in rates), *counts]

    filled = [each for each in proposal.groups if each.size]
    rows = [row(each.name, each) for each in filled if each.is_moved]
    notes = [view.subject]
    if len(rows) < len(filled):
        notes.append(view.say("recalibration.table.others"))
    rows.append(row(view.say("recalibration.table.all"), proposal.whole))
    first = view.say(f"recalibration.head.{'grade' if view.model.grades else 'band'}")
    heads = view.heads("recalibration.head", "rate", "pd", "new_pd", "expected", "new_expected")
    title = view.say("recalibration.table.title")
    return Table(title, [first, *heads], rows, " ".join(notes), has_total=True)


def _evidence(view: View, result: RecalibrationResult) -> Iterator[str]:
    proposal = result.proposal
    assert proposal
    if proposal.intercept is not None:
        terms = {"a": proposal.intercept, "b": proposal.slope}
        factor = math.exp(proposal.intercept) if proposal.method == "shift" else None
        yield view.say(f"recalibration.formula.{proposal.method}", factor=factor, **terms)
    elif proposal.method == "isotonic" and view.model.type != "grade":
        yield view.say("recalibration.one_pd_a_band")
    trial = next(each for each in result.trials if each.method == proposal.method)
    if not result.is_over_time:
        yield view.say("recalibration.evidence.folds")
    elif proposal.method != "platt":
        before, after = trial.observed_over_expected
        yield view.say("recalibration.evidence.later", before=before, after=after)
    if (trial.log_loss_saved.low or 0) <= 0:
        yield view.say("recalibration.evidence.weak")


def _has_another_cause(finding: Finding) -> bool:
    return bool(finding.effect_of) and finding.effect_of not in ANSWERED


def _caveats(view: View, proposal: Proposal) -> Iterator[str]:
    if any(each.code in ANSWERED and _has_another_cause(each) for each in view.results.findings):
        yield view.say("recalibration.other_cause")
    unit = "grades" if view.model.grades else "bands"
    if off := proposal.still_off:
        yield view.say(f"recalibration.still_off.{unit}", count=len(off), names=off)
    if view.model.grades and (pair := proposal.out_of_order):
        yield view.say("recalibration.out_of_order", safer=pair[0], riskier=pair[1])
    if proposal.raises_zeros_to and proposal.method != "isotonic":
        yield view.say("recalibration.floor", floor=proposal.raises_zeros_to)
    if view.model.master_scale:
        yield view.say("recalibration.master_scale")
    yield view.say("recalibration.limits")
