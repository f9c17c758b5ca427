"""What the reader should hold against the figures, and what was not tested."""

from collections.abc import Iterator, Sequence

from reportgen.sections.blocks import (
    Block,
    Finding,
    Heading,
    Paragraph,
    Points,
    Section,
    Weight,
    points,
)
from reportgen.sections.view import View


def build(view: View, findings: Sequence[Finding], untested: Sequence[str]) -> Section:
    cautions = [finding for finding in findings if finding.weight == Weight.CAUTION]
    blocks: list[Block] = [
        Paragraph(
            f"The figures are estimates from {view.the_sample()}, and carry over only to "
            f"{view.terms.cases} like those in it. This report does not approve or reject a model.",
            "lead",
        ),
        Points([*cautions, *map(Finding, _standing(view))]),
        Heading("Not tested"),
        points([*untested, *_out_of_scope(view)]),
    ]
    return Section("limitations", "Limitations", blocks)


def training_warning(view: View) -> str:
    if not view.profile.training:
        return ""
    return (
        "These are training figures: the model is judged on the data that it was built from, so "
        f"it will tend to do worse on new {view.terms.cases}."
    )


def _standing(view: View) -> Iterator[str]:
    if warning := training_warning(view):
        yield warning
    elif not view.model.fits:
        yield (
            f"The scores were supplied, so the report cannot confirm that {view.the_sample()} was "
            "kept out of the model’s development."
        )
    related = "borrowers" if view.sample.borrowers else view.terms.cases
    yield (
        f"Intervals cover sampling noise among independent {related}, for the model as it stands. "
        "They do not cover a refit, or a shock that hits all at once."
    )


def _out_of_scope(view: View) -> Iterator[str]:
    if view.profile.training:
        yield "Performance on unseen data: no sample was held out."
    if view.model.is_probability:
        yield "Calibration: whether the probabilities match the rates observed."
    yield "Stability: whether the population or the model’s power has moved over time."
    if not view.results.groups(view.sample.name):
        yield "Performance within segments: the config names no strata."
    if len(view.results.models) == 1:
        yield "Other models: the config names no challenger."
