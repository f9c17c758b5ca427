"""The section on the models: their specifications, coefficients and decision boundaries."""

from collections.abc import Iterator

from reportgen.analyses.data.result import DataResult
from reportgen.analyses.models import charts
from reportgen.document.blocks import (
    Block,
    Cell,
    Commentary,
    Paragraph,
    Table,
    annexed_if_long,
    number,
)
from reportgen.document.significance import SIGNIFICANCE_LEVEL, below
from reportgen.document.view import View
from reportgen.results.figures import Measure, Message, message
from reportgen.results.inputs import FitInfo, ModelInfo


def build(view: View) -> Iterator[Block]:
    yield Paragraph(" ".join(_lead(view)), "lead")
    if purpose := view.results.setup.report.purpose:
        yield Commentary(purpose, view.say("models.purpose"))
    yield from charts.boundaries(view)
    if len(view.results.models) > 1:
        yield annexed_if_long(_specifications(view))
    if overfitting := " ".join(_overfitting(view)):
        yield Paragraph(overfitting)
    if (coefficients := _coefficients(view)).rows:
        yield annexed_if_long(coefficients)


def conventions(view: View) -> Iterator[str]:
    fitted = dict.fromkeys(model.type for model in view.results.models if model.fits)
    yield from (view.say(f"models.method.{kind}") for kind in fitted)
    if view.results.of(DataResult).levels and fitted.keys() - {"naive_bayes"}:
        yield view.say("models.dummy_coding")


def _lead(view: View) -> Iterator[str]:
    model, dataset = view.model, view.results.training_sample
    kind, inputs = view.type_of(model), _inputs(view, model, "models.inputs.few")
    size = sum(sum(fit.class_sizes) for fit in model.fits)
    code = "models.lead.fitted" if model.fits else "models.lead.supplied"
    code = "models.lead.scorecard" if model.table else code
    yield view.say(code, type=kind, inputs=inputs, size=size, dataset=dataset)
    if model.parameters:
        yield view.say("models.lead.parameters", parameters=model.parameters)


def _inputs(view: View, model: ModelInfo, listing: str) -> Message:
    """Return a phrase for what a model reads. `listing` is the code that lists its features."""
    if model.fits:
        terms = [*([each] for each in model.inputs), *model.interactions]
        inputs = message(listing, terms=[" × ".join(map(view.column_name, t)) for t in terms])
        if model.fit_by:
            inputs = message("models.inputs.fit_by", inputs=inputs, column=model.fit_by)
        settings = [message(f"models.setting.{k}", value=v) for k, v in model.settings.items()]
        return message("models.inputs.tuned", inputs=inputs, all=settings) if settings else inputs
    inputs = message("models.inputs.columns", count=len(model.inputs), columns=model.inputs)
    if model.table:
        inputs = message("models.inputs.table", count=len(model.inputs), file=model.table.file)
    if model.type == "grade":
        code = "models.inputs.grades_with_pds" if model.has_pd else "models.inputs.grades"
        return message(code, inputs=inputs, grades=len(model.grades))
    if model.scale in ("riskier", "safer"):
        inputs = message(f"models.inputs.higher_is.{model.scale}", inputs=inputs)
    scaling = model.scaling
    return message("models.inputs.scaled", inputs=inputs, **scaling) if scaling else inputs


def _specifications(view: View) -> Table:
    models, heads = view.results.models, view.heads("models.head", "model", "type", "inputs")
    rows: list[list[Cell]] = []
    for model in models:
        kind = view.say("models.specifications.type", type=view.type_of(model))
        rows.append([model.label, kind, view.say(_inputs(view, model, "models.inputs.many"))])
    if any(model.parameters for model in models):
        heads.append(view.say("models.head.parameters"))
        for row, model in zip(rows, models, strict=True):
            row.append(number(model.parameters, "count") if model.parameters else "")
    title, note = view.heads("models.specifications", "title", "note")
    return Table(title, heads, rows, note)


def _overfitting(view: View) -> Iterator[str]:
    fitted = [model for model in view.results.models if model.fits]
    if sizes := {model.name: model.parameters for model in fitted if model.parameters}:
        there = view.at(max(sizes, key=sizes.__getitem__))
        classes = zip(*(fit.class_sizes for fit in there.model.fits), strict=True)
        given = {"parameters": there.model.parameters, "rarest": min(map(sum, classes))}
        yield there.say("models.overfitting.parameters", count=len(sizes), **given)
    if flexible := [model.name for model in fitted if not model.parameters]:
        yield view.say("models.overfitting.flexible", count=len(flexible), models=flexible)
    if len(fitted) > 1:
        yield view.say("models.overfitting.several")


def _coefficients(view: View) -> Table:
    fits = [(m, fit) for m in view.results.models for fit in m.fits if fit.coefficients]
    heads = view.heads("models.head", "term", "coefficient")
    if any(each.standard_error for _, fit in fits for each in fit.coefficients):
        heads += view.heads("models.head", "standard_error", "z", "p", "result")
    rows: list[list[Cell]] = []
    for model, fit in fits:
        rows.append([_fit_heading(view.at(model.name), fit)])
        for each in fit.coefficients:
            row: list[Cell] = [each.label or each.term, number(each.estimate, "coefficient")]
            if error := each.standard_error:
                row += [number(error, "coefficient"), number(each.z, "ratio"), number(each.p, "p")]
                row.append(_result(view, each.p))
            rows.append(row + [""] * (len(heads) - len(row)))
    title, *notes = view.heads("models.coefficients", "title", "note")
    if any(model.type == "lda" for model, _ in fits):
        notes.append(view.say("models.coefficients.lda"))
    if withheld := sum(fit.withheld_terms for _, fit in fits):
        notes.append(view.say("models.coefficients.withheld", count=withheld))
    baselines = (pair for _, fit in fits for pair in fit.baselines.items())
    if levels := dict.fromkeys(
        f"{view.column_name(name)} = {view.level_name(name, level)}" for name, level in baselines
    ):
        notes.append(view.say("models.coefficients.baselines", levels=[*levels]))
    return Table(title, heads, rows, " ".join(notes))


def _result(view: View, p: float | None) -> str:
    found = "significant" if below(Measure(value=p)) else "not_significant"
    return "" if p is None else view.say(f"models.result.{found}", level=SIGNIFICANCE_LEVEL)


def _fit_heading(view: View, fit: FitInfo) -> str:
    column, size = view.model.fit_by, sum(fit.class_sizes)
    name = view.say("models.fit.by" if column else "models.fit.name", by=column, level=fit.group)
    code = "models.fit.likelihood" if fit.statistics else "models.fit.prior"
    return view.say(code, name=name, size=size, prior=fit.priors[1], **fit.statistics)
