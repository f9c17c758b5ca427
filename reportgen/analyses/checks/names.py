"""The names of a checked figure and of its limits.

An earlier run's figure may have a metric, model, sample or cutoff that this run lacks.
"""

from collections.abc import Iterator

from reportgen.document.cutoff_names import threshold_name
from reportgen.document.formats import UNITS, as_typed
from reportgen.document.view import View
from reportgen.results.checks import Bounds
from reportgen.results.figures import MISSING, Figure, Message, message
from reportgen.results.inputs import Cutoff


def metric_name(view: View, figure: Figure) -> Message:
    if figure.label and (code := f"checks.of_one_class.{figure.metric}") in view.wording.entries:
        return message(code)
    code = "checks.metric" if figure.metric in view.metrics else "checks.former_metric"
    return message(code, metric=figure.metric)


def figure_name(view: View, figure: Figure, stem: Message | None = None) -> Message:
    """Return the metric's name, or `stem`, followed by whatever else identifies the figure."""
    name = stem or metric_name(view, figure)
    if figure.label and (code := _wording_of_label(view, figure)):
        name = message(code, name=name, value=figure.label)
    for part, value in _parts(view, figure):
        name = message(f"checks.name.{part}", name=name, value=value, column=figure.by)
    return name


def _wording_of_label(view: View, figure: Figure) -> str | None:
    """Return the analysis's own words for a label that is neither a class nor a feature."""
    metric = view.metrics.get(figure.metric)
    code = f"{metric.owner}.of_label" if metric else None
    return code if code in view.wording.entries else None


def _parts(view: View, figure: Figure) -> Iterator[tuple[str, str | Message]]:
    results, setup = view.results, view.results.setup
    labels = {model.name: model.label for model in results.models}
    if figure.model != view.model.name:
        yield "model", labels.get(figure.model, figure.model)
    if figure.versus:
        yield "versus", labels.get(figure.versus, figure.versus)
    if figure.label and not _wording_of_label(view, figure):
        is_class = len(setup.classes) > 2 and figure.label in setup.classes
        yield "label" if is_class else "feature", figure.label
    for by, level in figure.groups:
        period = "undated" if level == MISSING else "period"
        part = {setup.grade_column: "grade", setup.date: period}.get(by, "stratum")
        yield part if level else "every_group", level
    if figure.threshold is not None:
        cutoffs = (c for m in results.models if m.name == figure.model for c in m.cutoffs)
        same = (cutoff for cutoff in cutoffs if cutoff.threshold == figure.threshold)
        yield "cutoff", threshold_name(next(same, Cutoff(threshold=figure.threshold)))
    if all(sample.name != figure.dataset for sample in results.samples):
        yield "former_sample", figure.dataset
    elif figure.training or figure.dataset != view.sample.name:
        yield "training_sample" if figure.training else "sample", figure.dataset


def limit_text(view: View, figure: Figure, limit: float) -> str:
    """Return a limit with all the digits that the config gives it."""
    unit = UNITS.get(view.metrics[figure.metric].format) if figure.metric in view.metrics else None
    return f"{as_typed(100 * limit)}{unit}" if unit else as_typed(limit)


def bounds_name(view: View, figure: Figure, bounds: Bounds) -> Message:
    """Return the values that breach these bounds, such as "below 0.4"."""
    side = "above" if bounds.low is None else "below" if bounds.high is None else "outside"
    limits = [limit_text(view, figure, limit) for limit in bounds.limits]
    return message(f"checks.bounds.{side}", low=limits[0], high=limits[-1])
