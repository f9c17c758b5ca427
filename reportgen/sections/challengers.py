"""The first model against each of the others, on the rows that both score."""

from reportgen.results.inputs import ModelInfo
from reportgen.results.shapes import Comparison
from reportgen.sections.blocks import (
    Block,
    Cell,
    Finding,
    Paragraph,
    Section,
    Table,
    Weight,
    number,
)
from reportgen.sections.formats import listed
from reportgen.sections.significance import ALARMING, MATERIAL_GAP, below
from reportgen.sections.view import View

KEYS = ["paired_n", "auc_difference", "auc_difference_p"]
PARTIAL = ["auc", "partial_auc_10_standardised", "partial_auc_20_standardised"]
HIGHER, LOWER, LEVEL, UNKNOWN = "higher", "lower", "no clear gap", "not compared"


def build(view: View) -> Section:
    key, title = "challengers", "Challengers"
    challengers = view.results.models[1:]
    if not challengers:
        return Section(key, title)
    finding = _conclusion(view, challengers)
    blocks: list[Block] = [Paragraph(finding.text, "lead"), _differences(view, challengers)]
    comparisons = [c for c in view.results.comparisons if c.dataset == view.sample.name]
    if comparisons:
        blocks += [
            Paragraph(
                "The AUC averages over every false positive rate, so where two ROC curves cross, "
                "the model with the lower AUC can be the higher one at the rates that matter. "
                "These are the curves as observed; the crossings have no margin and may be "
                "chance."
            ),
            _crossings(view, comparisons),
            _partial_areas(view),
        ]
    return Section(key, title, blocks, [finding])


def _standing(view: View, challenger: ModelInfo) -> str:
    """The first model's AUC against this one's. Inside the margin, neither is higher."""
    difference = view.figure("auc_difference", versus=challenger.name)
    if difference.low is None or difference.high is None:
        return LEVEL if difference.value is not None and abs(difference.value) < 1e-14 else UNKNOWN
    return HIGHER if difference.low > 0 else LOWER if difference.high < 0 else LEVEL


def _conclusion(view: View, challengers: list[ModelInfo]) -> Finding:
    phrases = {
        LOWER: "is lower than that of {}",
        HIGHER: "is higher than that of {}",
        LEVEL: "cannot be told from that of {}",
        UNKNOWN: "could not be tested against {}",
    }
    standings = {f"“{model.label}”": _standing(view, model) for model in challengers}
    clauses = [
        phrase.format(listed(names, 4))
        for standing, phrase in phrases.items()
        if (names := [name for name, each in standings.items() if each == standing])
    ]
    training = any(view.figure("auc_difference", versus=m.name).training for m in challengers)
    where = f"On {view.the_sample()}{' (training figures)' if training else ''}"
    text = f"{where}, the AUC of model “{view.model.label}” {'; it '.join(clauses)}."
    ahead = [m for m in challengers if _standing(view, m) == LOWER]
    if not ahead:
        return Finding(text, Weight.DETAIL)
    best = min(ahead, key=lambda m: view.figure("auc_difference", versus=m.name).value or 0)
    gap = view.figure("auc_difference", versus=best.name).value or 0
    clear = below(view.figure("auc_difference_p", versus=best.name), ALARMING / len(challengers))
    size = (
        f" The {'widest ' * (len(ahead) > 1)}gap, to “{best.label}”, is "
        f"{view.with_interval('auc_difference', versus=best.name)}."
    )
    return Finding(text + size, Weight.CONCERN if clear and gap <= -MATERIAL_GAP else Weight.NOTICE)


def _differences(view: View, challengers: list[ModelInfo]) -> Table:
    training = [m for m in challengers if view.figure("auc_difference", versus=m.name).training]
    rows: list[list[Cell]] = [
        [
            model.label + " (training)" * (model in training),
            *(view.number(key, versus=model.name) for key in KEYS),
            _standing(view, model),
        ]
        for model in challengers
    ]
    test = (
        "DeLong’s paired test" if view.results.two_classes else "a paired test of the Hand-Till AUC"
    )
    notes = [
        f"The AUC of {view.model.label} less the challenger’s, on {view.the_sample()}, by {test}."
    ]
    if len(challengers) > 1:
        notes.append("Each p stands alone, with no allowance for the number of challengers.")
    if training:
        notes.append(
            "On training rows the test favours the more flexible model, and is unreliable for "
            "nested ones."
        )
    heads = ["Challenger", *map(view.head, KEYS), "First model’s AUC"]
    return Table("Paired differences in AUC", heads, rows, " ".join(notes))


def _crossings(view: View, comparisons: list[Comparison]) -> Table:
    def leads(comparison: Comparison, model: str, share: float) -> str:
        own = [stretch for stretch in comparison.stretches if stretch.leader == model]
        longest = sorted(sorted(own, key=lambda s: s.start - s.end)[:2], key=lambda s: s.start)
        ranges = [" to ".join(f"{end:.1%}" for end in sorted({s.start, s.end})) for s in longest]
        ranges += [f"{len(own) - 2} shorter"] * (len(own) > 2)
        return f"{listed(ranges)}; {share:.1%} in all" if own else "nowhere"

    rows: list[list[Cell]] = [
        [
            view.label_of(each.versus),
            number(max(len(each.stretches) - 1, 0), "count"),
            leads(each, each.model, each.share_higher),
            leads(each, each.versus, each.share_lower),
        ]
        for each in comparisons
    ]
    heads = ["Challenger", "Crossings", "First model is higher", "Challenger is higher"]
    note = f"Ranges of the false positive rate, {view.on_sample}. Elsewhere the curves touch."
    return Table("Where each ROC curve is the higher", heads, rows, note)


def _partial_areas(view: View) -> Table:
    rows: list[list[Cell]] = [
        [
            model.label + " (training)" * view.figure("auc", model=model.name).training,
            *(view.number(key, model=model.name) for key in PARTIAL),
        ]
        for model in view.results.models
    ]
    note = (
        f"On {view.the_sample()}, each model on all that it scores. A partial AUC stops at the "
        "false positive rate named, and is rescaled so that chance is 0.5."
    )
    return Table(
        "Where few false alarms are allowed", ["Model", *map(view.head, PARTIAL)], rows, note
    )
