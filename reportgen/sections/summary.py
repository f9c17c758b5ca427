"""Page one, which must stand alone."""

from collections.abc import Sequence

from reportgen.sections import checks, classification, discrimination, plots
from reportgen.sections.blocks import (
    Block,
    Chart,
    Finding,
    Heading,
    Paragraph,
    Points,
    Tiles,
    in_rows,
)
from reportgen.sections.formats import counted, listed, percent, share
from reportgen.sections.limitations import training_warning
from reportgen.sections.models import KINDS
from reportgen.sections.view import View

MOST_FINDINGS = 5


def facts(view: View) -> dict[str, str]:
    setup, sample, terms = view.results.setup, view.sample, view.terms
    size = counted(sample.size, terms.cases)
    if view.results.two_classes:
        size += (
            f", {counted(sample.class_sizes[1], terms.positives)} "
            f"({percent(sample.class_shares[1])}{' weighted' * view.weighted})"
        )
        outcome = (
            f"{setup.classes[1]} out of {setup.target}"
            if setup.grouped
            else f"{setup.target} = {setup.classes[1]}"
        )
    else:
        outcome = f"{setup.target}: {listed(setup.classes, 4)}"
    dated = (
        {"As of": f"{setup.as_of.day} {MONTHS[setup.as_of.month - 1]} {setup.as_of.year}"}
        if setup.as_of
        else {}
    )
    return {
        "Model": f"{view.model.label} ({KINDS[view.model.type]})",
        "Sample": f"{view.sample_name()}: {size}",
        "Outcome": outcome,
        **dated,
    }


# Spelt out, as strftime would follow the machine's locale.
MONTHS = (
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
)


def conclusion(view: View) -> str:
    two_classes = view.results.two_classes
    return discrimination.conclusion(view) if two_classes else classification.conclusion(view)


def build(view: View, findings: Sequence[Finding]) -> list[Block]:
    blocks: list[Block] = [
        *filter(None, [checks.verdict(view)]),
        Paragraph(conclusion(view), "lead"),
    ]
    if warning := training_warning(view):
        blocks.append(Paragraph(warning, "alert"))
    blocks.append(_tiles(view))
    if findings:
        blocks += [Heading("Findings"), Points(findings[:MOST_FINDINGS], numbered=True)]
    return [*blocks, *in_rows(_charts(view))]


def _tiles(view: View) -> Tiles:
    if not view.results.two_classes:
        return Tiles(
            [
                (view.head(key), view.number(key))
                for key in ("error_rate", "kappa", "auc", "log_loss")
            ]
        )
    level = "observed_over_expected" if view.model.has_pd else "positive_rate"
    heads = {key: view.head(key) for key in ("gini", "ks", "top_band_lift", level)}
    heads["top_band_lift"] = f"Lift, riskiest {share(view.profile.bands[0].depth)}"
    return Tiles([(head, view.number(key)) for key, head in heads.items()])


def _charts(view: View) -> list[Chart]:
    if not view.results.two_classes:
        fits = len(view.results.setup.classes) <= classification.MOST_SIDE_BY_SIDE
        return [*[plots.class_confusion_chart(view)] * fits, plots.class_roc_chart(view)]
    charts = [plots.confusion_chart(view, cutoff) for cutoff in view.model.cutoffs[:1]]
    return [*charts, plots.gain_chart(view, alone=True)] if view.profile.curve else charts
