"""The section on an amount's accuracy."""

from collections.abc import Iterator

from reportgen.analyses.accuracy import charts
from reportgen.analyses.accuracy.findings import (
    SIDES,
    WEIGHTED,
    class_sides,
    fit_of,
    level,
    means,
    open_doubt,
    weight_name,
    weightings,
)
from reportgen.analyses.accuracy.result import Fit
from reportgen.document.blocks import (
    Area,
    Block,
    Cell,
    InAnnex,
    NotTested,
    PageOne,
    Paragraph,
    Row,
    Table,
    annexed_if_long,
)
from reportgen.document.significance import SIGNIFICANCE_LEVEL
from reportgen.document.view import View
from reportgen.evaluation.comparison import MIN_COMPARED
from reportgen.results.figures import Message, message

LEVEL = ["mean_estimated", "mean_realised", "observed_over_expected", "t_test_p"]
MEASURES = [*LEVEL[:2], "bias", *LEVEL[2:], "loss_shortfall", "mae", "rmse", "r2"]
RULED_OUT = 0.2  # a pass is conclusive if a shortfall of this share lies outside the interval


def build(view: View) -> Iterator[Block]:
    fit = fit_of(view)
    lead, remarks = _conclusions(view)
    yield Paragraph(" ".join(lead), "lead")
    yield Row([charts.by_band(view, fit), charts.distributions(view, fit)])
    if remarks := [*remarks, *_outside(view)]:
        yield Paragraph(" ".join(remarks))
    yield annexed_if_long(_by_class(view, fit, ""))
    yield _measures(view)
    if WEIGHTED in weightings(view):
        yield InAnnex(_by_class(view, fit, WEIGHTED))
    elif fit.weighted_by:
        yield NotTested(view.say("accuracy.not_weighted", reason=view.figure("n_weighted").reason))
    elif charts.is_ratio(view):
        yield NotTested(view.say("accuracy.no_exposure"))
    if len(view.results.models) > 1 or len(view.samples_with_outcomes) > 1:
        keys = [*LEVEL, "rmse", "r2"]
        heads = [*view.heads("common.head", "model", "sample"), *map(view.head, keys)]
        yield InAnnex(Table(view.say("accuracy.by_sample"), heads, view.by_model_and_sample(keys)))


def _conclusions(view: View) -> tuple[list[str], list[str]]:
    """Return the lead, which is the concerns or else the overall level, and then the rest."""
    overall = level(view)
    # Only the findings in the results have their causes.
    here = "accuracy", view.sample.name
    told = {f.code: f for f in view.results.findings if (f.analysis, f.dataset) == here}
    found = [told.get(each.code, each) for each in view.findings_of("accuracy")]
    concerns = [each for each in found if each.severity == "concern"]
    leading = [each for each in concerns if not any(map(each.follows_from, concerns))]
    leading = leading or [each for each in found if each.code == overall.code]
    rest = sorted((f for f in found if f not in leading), key=lambda f: f.code != overall.code)
    lead, remarks = list(map(view.word, leading)), list(map(view.word, rest))
    if view.figure("mean_realised") not in overall.figures:
        with_overall = lead if overall.code in (each.code for each in leading) else remarks
        with_overall.insert(0, view.say(means(view, "means")))
    return lead, remarks


def _outside(view: View) -> Iterator[str]:
    counts = {key: view.find(key) for key in ("below_zero", "above_one")}
    found = {key: each.value for key, each in counts.items() if each and each.value != 0}
    if sides := [message(f"accuracy.side.{k}", size=_how_many(n)) for k, n in found.items()]:
        yield view.say("accuracy.outside", sides=sides)


def _how_many(cases: float | None) -> Message:
    return message("accuracy.size.few" if cases is None else "accuracy.size.exact", size=cases)


def _by_class(view: View, fit: Fit, weighting: str) -> Table:
    """Return the table of pools or segments. Only the test by count, the ECB's, has a result."""
    keys, sides = [key + weighting for key in ["n", *LEVEL]], class_sides(view)
    heads = [view.say(f"accuracy.head.{fit.scheme}"), *map(view.head, [keys[0], *LEVEL])]
    groups = view.results.groups(view.sample.name, fit.by)
    rows: list[list[Cell]] = [[g, *view.cells(keys, by=fit.by, group=g)] for g in groups]
    rows.append([view.say("accuracy.all"), *view.cells(keys)])
    title = view.say(f"accuracy.test_by.{fit.scheme}")
    if weighting:
        title = view.say("accuracy.table.weighted", title=title, weight=weight_name(view))
        return Table(title, heads, rows, view.subject, has_total=True)
    heads.append(view.say("common.head.result"))
    for row, group in zip(rows, groups, strict=False):
        result = SIDES.get(sides[group], "no_finding") if group in sides else "not_judged"
        row.append(view.say(f"accuracy.result.{result}"))
    rows[-1].append("")
    notes = [view.say("accuracy.table.note", level=SIGNIFICANCE_LEVEL, fewest=MIN_COMPARED)]
    if fit.scheme == "band":
        notes.append(view.say("accuracy.table.deciles"))
    if fit.has_too_many_pools:
        notes.append(view.say("accuracy.table.too_many_pools"))
    if joining := view.joining(fit.by, groups):
        notes.append(joining)
    return Table(title, heads, rows, " ".join(notes), has_total=True)


def _measures(view: View) -> Table:
    suffixes = weightings(view)
    rows: list[list[Cell]] = [
        [view.head(key), *(view.number(key + suffix, "beside") for suffix in suffixes)]
        for key in MEASURES
    ]
    heads = view.heads("accuracy.head", "measure", "by_count")
    if WEIGHTED in suffixes:
        heads.append(view.say("accuracy.by_weight", weight=weight_name(view)))
    title, note = view.heads("accuracy.measures", "title", "note")
    return Table(title, heads, rows, note)


def page_one(view: View) -> PageOne:
    fit, (by_count, *weighted) = fit_of(view), [means(view, "means", w) for w in weightings(view)]
    passes = [*weighted, *level(view).sentences]
    is_conclusive = all(_rules_out_a_shortfall(view, each) for each in weightings(view))
    if view.value("t_test_p") is not None and not is_conclusive:
        passes = [*passes, message("accuracy.inconclusive", share=RULED_OUT)]
    area = Area([by_count], passes, is_conclusive and not open_doubt(view))
    exhibit, companion = charts.by_band(view, fit), charts.distributions(view, fit)
    return PageOne(area=area, exhibit=exhibit, companion=companion)


def _rules_out_a_shortfall(view: View, weighting: str) -> bool:
    bias, estimated = view.figure(f"bias{weighting}"), view.value(f"mean_estimated{weighting}")
    return bias.high is not None and bias.high < RULED_OUT * abs(estimated or 0)


def conventions(view: View) -> Iterator[str]:
    yield view.say("accuracy.convention")
