"""Charts that more than one section uses."""

from collections.abc import Callable, Sequence

from reportgen.charts.shapes import MOST_SERIES, Axis, Heatmap, Line, Mark, Plot
from reportgen.results.inputs import Cutoff
from reportgen.results.shapes import Curve
from reportgen.sections import formats
from reportgen.sections.blocks import Chart
from reportgen.sections.view import View, cutoff_text, threshold_text

RANDOM = Line("Random ranking", (0, 1), (0, 1), None)
Along = Callable[[Curve], Sequence[float] | None]


def share_axis(label: str) -> Axis:
    return Axis(label, (0, 1), "percent")


def depth_axis(view: View) -> Axis:
    return share_axis(f"Share of {view.terms.cases}, riskiest first")


def curves(view: View, x: Along, y: Along, steps: bool = False) -> list[Line]:
    return [
        Line(series.name, x(curve) or (), y(curve) or (), style, steps)
        for style, series in enumerate(view.series)
        if (curve := series.profile.curve) and x(curve)
    ]


def roc_plot(lines: list[Line], marks: Sequence[Mark] = ()) -> Plot:
    axes = share_axis("False positive rate (1 − specificity)"), share_axis("Sensitivity")
    return Plot(*axes, [*lines, RANDOM], marks=marks)


def gain_chart(view: View) -> Chart:
    terms = view.terms
    return Chart(
        "Cumulative gain",
        f"The share of {terms.positives} reached by acting on the riskiest {terms.cases} first. "
        + view.series_subject,
        Plot(
            depth_axis(view),
            share_axis(f"{formats.capital(terms.positives)} reached"),
            [*curves(view, lambda c: c.depth, lambda c: c.sensitivity), RANDOM],
        ),
    )


def cutoff_marks(
    view: View, place: Callable[[Cutoff], tuple[float | None, float | None]]
) -> list[Mark]:
    """The first model's cutoffs. Each keeps its shape from chart to chart."""
    return [
        Mark(f"Cutoff {threshold_text(cutoff)}", x, y, style)
        for style, cutoff in enumerate(distinct_cutoffs(view)[:MOST_SERIES])
        for x, y in [place(cutoff)]
        if x is not None
    ]


def distinct_cutoffs(view: View) -> list[Cutoff]:
    first: dict[float, Cutoff] = {}
    for cutoff in view.model.cutoffs:
        first.setdefault(cutoff.threshold, cutoff)
    return list(first.values())


def score_name(view: View) -> str:
    model = view.model
    return (
        "Predicted probability"
        if model.is_probability
        else f"{model.inputs[0]} (higher is {model.scale})"
    )


def confusion_chart(view: View, cutoff: Cutoff) -> Chart:
    def cell(key: str) -> float:
        return view.figure(key, threshold=cutoff.threshold).value or 0

    counts = [[cell("tp"), cell("fn")], [cell("fp"), cell("tn")]]
    names = [["caught", "missed"], ["false alarms", "passed"]]
    rows = [formats.capital(view.terms.positives), formats.capital(view.terms.negatives)]
    return Chart(
        f"Decisions at cutoff {cutoff_text(cutoff)}",
        f"{'Weighted counts' if view.weighted else 'Counts'}, shaded by their share of the row. "
        f"{view.subject}",
        heatmap(rows, ["Flagged", "Not flagged"], counts, names),
    )


def class_confusion_chart(view: View) -> Chart:
    classes = view.results.setup.classes
    return Chart(
        "Observed against predicted class",
        f"{'Weighted counts' if view.weighted else 'Counts'}, shaded by their share of the row. "
        f"{view.subject}",
        heatmap(classes, classes, view.profile.matrix, [[""] * len(classes)] * len(classes)),
    )


def class_roc_chart(view: View) -> Chart:
    shown = list(view.profile.class_curves.items())
    lines = [
        Line(label, curve.false_positive_rate, curve.sensitivity, style)
        for style, (label, curve) in enumerate(shown[:MOST_SERIES])
    ]
    some = f"The first {MOST_SERIES} classes. " if len(shown) > MOST_SERIES else ""
    note = f"Each class is ranked by its own probability. {some}{view.subject}"
    return Chart("ROC of each class against the rest", note, roc_plot(lines))


def heatmap(
    rows: list[str], columns: list[str], counts: list[list[float]], names: list[list[str]]
) -> Heatmap:
    shares = [[count / sum(row) if sum(row) else None for count in row] for row in counts]
    texts = [
        [
            (
                formats.count(count),
                "" if share is None else f"{formats.percent(share)} {name}".strip(),
            )
            for count, share, name in zip(*row, strict=True)
        ]
        for row in zip(counts, shares, names, strict=True)
    ]
    return Heatmap(rows, columns, [[share or 0 for share in row] for row in shares], texts)
