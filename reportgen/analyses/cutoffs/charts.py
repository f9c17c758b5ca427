"""The confusion matrix at a cutoff, and the charts of what moving the cutoff would do."""

from collections.abc import Iterator
from dataclasses import replace

from reportgen.analyses.discrimination.charts import curves, distributions_chart
from reportgen.analyses.discrimination.result import Histogram, Sweep
from reportgen.charts.shapes import NEUTRALS, Axis, Line, Plot, logit
from reportgen.document import formats, plots
from reportgen.document.blocks import Chart, Explorer, Step
from reportgen.document.cutoff_names import cutoff_name
from reportgen.document.view import View
from reportgen.results.inputs import Cutoff

COUNTS = ["tp", "fn", "fp", "tn"]
SWEPT = ["specificity", "sensitivity", "precision", "error_rate"]
EXPLORED = [*SWEPT, "false_positive_rate"]
APPROVALS = [
    *("approval_rate", "approved_default_rate", "last_band_default_rate"),
    *("approved_exposure", "profit"),
]
SMALL_PD = 0.1  # if most cutoffs are under this, they would pile up against zero on a plain axis


def flagging(view: View, cutoff: Cutoff) -> str:
    """Return the sentence that says which side of a cutoff is flagged."""
    model = view.model
    side = "grade" if cutoff.grade else "probability" if model.is_probability else model.scale
    ties = "inclusive" if view.results.setup.flag_when == ">=" else "strict"
    return view.say(f"cutoffs.flagging.{side}.{ties}")


def confusion_chart(view: View, cutoff: Cutoff) -> Chart:
    def cell(key: str, rate: str, is_rest: bool = False) -> tuple[float, float | None, str]:
        count, share = (view.value(k, threshold=cutoff.threshold) for k in (key, rate))
        assert count is not None
        share = 1 - share if is_rest and share is not None else share
        return count, share, view.say(f"cutoffs.matrix.cell.{key}", share=share)

    cells = [
        [cell("tp", "sensitivity"), cell("fn", "sensitivity", is_rest=True)],
        [cell("fp", "false_positive_rate"), cell("tn", "specificity")],
    ]
    title = view.say("cutoffs.matrix.title", cutoff=cutoff_name(cutoff))
    rows = view.heads("binary.class", "positives", "negatives")
    columns = view.heads("cutoffs.matrix", "flagged", "passed")
    return plots.confusion_matrix(view, title, rows, columns, cells, flagging(view, cutoff))


def sweep_charts(view: View, sweep: Sweep) -> Iterator[Chart]:
    rates = _rates_plot(view, sweep, SWEPT)
    marks = plots.cutoff_marks(view, lambda threshold: (_place(threshold, rates.x), None))
    rates = replace(rates, marks=marks)
    title, note, cost_title = view.heads("cutoffs.sweep", "title", "note", "cost_title")
    yield Chart(title, note, rates)
    if costs := sweep.figures.get("cost_per_case"):
        y = Axis(view.head("cost_per_case"), (0, 1.06 * max(filter(None, costs), default=1)))
        known = [
            (x, cost) for x, cost in zip(rates.lines[0].x, costs, strict=True) if cost is not None
        ]
        line = Line("", [x for x, _ in known], [cost for _, cost in known], 0)
        yield Chart(cost_title, view.subject, replace(rates, y=y, lines=[line]))


def _rates_plot(view: View, sweep: Sweep, keys: list[str]) -> Plot:
    x = _cutoff_axis(view, sweep.thresholds)
    at = [_place(threshold, x) for threshold in sweep.thresholds]
    lines = [
        Line(view.head(key), at, sweep.figures[key], NEUTRALS[k]) for k, key in enumerate(keys)
    ]
    return Plot(x, plots.share_axis(view.say("cutoffs.sweep.y")), lines)


def _cutoff_axis(view: View, thresholds: list[float]) -> Axis:
    score, low, high = plots.score_name(view), thresholds[0], thresholds[-1]
    if view.model.is_probability and thresholds[len(thresholds) // 2] < SMALL_PD:
        return plots.rate_axis(view.say("cutoffs.sweep.x_log_odds", score=score), thresholds)
    return Axis(view.say("cutoffs.sweep.x", score=score), (low, high) if low < high else None)


def _place(threshold: float, axis: Axis) -> float:
    place = plots.on_log_odds(threshold, axis) if axis.ticks == "log_odds" else threshold
    assert place is not None
    return place


def explorer(view: View, sweep: Sweep, histogram: Histogram, for_a_lender: bool) -> Explorer:
    """Return the slider over the cutoffs, with the text of every figure that it can show."""
    wanted = ["flag_rate", *EXPLORED, "cost"]
    keys = [key for key in (APPROVALS + wanted if for_a_lender else wanted) if key in sweep.figures]
    cutoffs = {cutoff.threshold: cutoff for cutoff in plots.distinct_cutoffs(view)}
    grades = dict(zip(sweep.thresholds, sweep.grades, strict=False))
    rates = replace(_rates_plot(view, sweep, EXPLORED), legend=False)

    def step(index: int, at: float) -> Step:
        figures = {key: sweep.figures[key][index] for key in COUNTS + keys}
        x, y = figures["false_positive_rate"], figures["sensitivity"]
        assert x is not None and y is not None  # a sample with one class has no sweep
        cutoff = cutoffs.get(at) or Cutoff(threshold=at, grade=grades.get(at, ""))
        texts = {key: formats.text(v, view.metrics[key].format) for key, v in figures.items()}
        return Step(
            threshold=at,
            name=view.say(cutoff_name(cutoff)),
            grade=cutoff.grade,
            on_distributions=logit(at) if histogram.axis == "log_odds" else at,
            on_roc=(x, y),
            on_rates=_place(at, rates.x),
            texts=texts,
        )

    own_curve = curves(view, "false_positive_rate", "sensitivity")[0]
    roc = plots.roc_plot(view, [replace(own_curve, label=view.say("plots.model"))])
    return Explorer(
        distributions=distributions_chart(view, histogram),
        roc=Chart(view.say("discrimination.roc.title"), view.subject, roc),
        rates=Chart(view.say("cutoffs.sweep.title"), view.subject, rates),
        classes=(view.say("binary.class.positives"), view.say("binary.class.negatives")),
        heads={key: view.head(key) for key in keys},
        steps=[step(index, at) for index, at in enumerate(sweep.thresholds)],
        start=sweep.thresholds.index(view.model.cutoffs[0].threshold),
        is_rating=bool(sweep.grades),
        wording=_explorer_wording(view, "grade" if sweep.grades else "number"),
    )


def _explorer_wording(view: View, typed: str) -> dict[str, str]:
    blanks = {"typed": "{typed}", "cutoff": "{cutoff}"}  # which the page's script fills in
    return {
        "title": view.say("cutoffs.explorer.title"),
        "cutoff": view.say("cutoffs.head.cutoff"),
        "box": view.say(f"cutoffs.explorer.box.{typed}"),
        "nearest": view.say("cutoffs.explorer.nearest", **blanks),
        "unread": view.say(f"cutoffs.explorer.unread.{typed}", **blanks),
        "shown": view.say("cutoffs.matrix.title", **blanks),
        "counts": view.say("cutoffs.explorer.counts"),
        "observed": view.say("plots.matrix.observed"),
        "flagged": view.say("cutoffs.matrix.flagged"),
        "passed": view.say("cutoffs.matrix.passed"),
        "lines": view.say("cutoffs.explorer.lines"),
        "note": view.say("cutoffs.explorer.note", flagging=flagging(view, view.model.cutoffs[0])),
    }
