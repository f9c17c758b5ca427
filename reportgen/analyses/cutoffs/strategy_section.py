"""The cutoffs in a lender's terms: who is approved, how they fare, and what that earns."""

import re
from collections.abc import Iterator

from reportgen.analyses.cutoffs.result import CutoffsResult, Strategy, StrategyRow
from reportgen.analyses.discrimination.charts import shape_of
from reportgen.analyses.discrimination.result import Sweep
from reportgen.charts.shapes import NEUTRALS, Axis, Line, Plot
from reportgen.document import formats, plots
from reportgen.document.blocks import Cell, Chart, Number, Table
from reportgen.document.cutoff_names import cutoff_name, threshold_name
from reportgen.document.view import View
from reportgen.results.inputs import Cutoff

CREDIT = re.compile(r"(?i)loan|applica|mortgage|facilit")  # in the report's word for its cases
MONEY_UNITS = {"millions": 1e6, "thousands": 1e3}


def strategy_of(view: View) -> Strategy | None:
    return view.results.of(CutoffsResult).strategy


def sweep_of(view: View) -> Sweep | None:
    """Return the figures at every stop of the slider, with those of the strategy."""
    sweep, strategy = shape_of(view).sweep, strategy_of(view)
    if sweep and strategy:
        return sweep.model_copy(update={"figures": sweep.figures | strategy.sweep})
    return sweep


def is_about_lending(view: View) -> bool:
    """Return whether the config shows that its cases are credit, which a cutoff would approve."""
    model, setup = view.model, view.results.setup
    is_a_credit_score = model.grades or model.scaling or model.scale == "safer"
    return bool(setup.exposure or is_a_credit_score or CREDIT.search(setup.report.terms.cases))


def conclusion(view: View) -> str:
    cutoff = view.model.cutoffs[0]
    keys = "approval_rate", "approved_default_rate", "sensitivity"
    approved, rate, declined = (view.figure(key, threshold=cutoff.threshold) for key in keys)
    reading = "nobody" if approved.value == 0 else "everybody" if approved.value == 1 else "some"
    facts = {"approved": approved, "observed": rate, "declined": declined}
    overall, name = view.figure("positive_rate"), cutoff_name(cutoff)
    sentence = view.say(f"cutoffs.approves.{reading}", cutoff=name, overall=overall, **facts)
    return " ".join([sentence, *_immaturity(view)])


def _immaturity(view: View) -> Iterator[str]:
    if view.sample.looks_immature:
        yield view.say("cutoffs.strategy.immature")


def profits(view: View) -> Iterator[str]:
    """Yield the profit at the first cutoff and at the one of lowest cost, and the break-even PD."""
    currency, first = view.results.setup.report.currency, view.model.cutoffs[0]
    for cutoff in view.model.cutoffs:
        profit = view.value("profit", threshold=cutoff.threshold)
        at = {"threshold": threshold_name(cutoff)}
        size = formats.money(formats.text(abs(profit or 0), "amount"), currency)
        amount = view.say(f"cutoffs.result.{'loss' if (profit or 0) < 0 else 'gain'}", amount=size)
        if cutoff.rule == "cost_ratio":
            yield view.say("cutoffs.profit.break_even", **at)
        elif profit is not None and cutoff.rule == "min_cost":
            code = (
                "cutoffs.profit.best_is_none"
                if _approves_all(view, cutoff)
                else "cutoffs.profit.best"
            )
            yield view.say(code, dataset=cutoff.chosen_on, profit=amount, **at)
        elif profit is not None and cutoff is first:
            yield view.say("cutoffs.profit.first", profit=amount, **at)


def table(view: View, strategy: Strategy) -> Table:
    keys = list(strategy.rows[0].figures)
    rows: list[list[Cell]] = [
        [
            _name(view, row),
            *(Number(row.figures[k], view.metrics[k].format, "beneath") for k in keys),
        ]
        for row in strategy.rows
    ]
    band = "grade" if view.model.type == "grade" else "share"
    notes = [view.subject, view.say(f"cutoffs.strategy.last_band.{band}")]
    if "profit" in keys:
        notes.append(view.say("cutoffs.strategy.profit"))
        if any(_was_chosen_here(view, cutoff) for cutoff in view.model.cutoffs):
            notes.append(view.say("cutoffs.strategy.chosen_here"))
    if not is_about_lending(view):  # or else the section says so
        notes += [view.say("cutoffs.strategy.booked"), *_immaturity(view)]
    title = view.say(
        "cutoffs.strategy.title" if is_about_lending(view) else "cutoffs.strategy.title_if"
    )
    first = view.say("cutoffs.head.cutoff")
    if band == "grade":
        side = "from" if view.results.setup.flag_when == ">=" else "beyond"
        first = view.say(f"cutoffs.head.decline_{side}")
    heads = [first, *map(view.head, keys)]
    return Table(title, heads, rows, " ".join(notes))


def _was_chosen_here(view: View, cutoff: Cutoff) -> bool:
    """Return whether these rows chose the cutoff. Folds hold the training sample's rows."""
    results = view.results
    shares_rows = bool(results.setup.folds or view.sample.training_rows)
    is_training = shares_rows and cutoff.chosen_on == results.training_sample
    return is_training or cutoff.chosen_on == view.sample.name


def _approves_all(view: View, cutoff: Cutoff) -> bool:
    """Return whether a rule found it best to decline nobody, and so nobody is declined here."""
    is_past_the_scores = cutoff.just_past is not None
    return is_past_the_scores and view.value("approval_rate", threshold=cutoff.threshold) == 1


def _name(view: View, row: StrategyRow) -> str:
    if row.threshold is None:
        return view.say("cutoffs.strategy.no_cutoff")
    sweep = shape_of(view).sweep
    assert sweep
    grade = dict(zip(sweep.thresholds, sweep.grades, strict=False)).get(row.threshold, "")
    stated = (each for each in view.model.cutoffs if each.threshold == row.threshold)
    cutoff = next(stated, Cutoff(threshold=row.threshold, grade=grade))
    name = view.say(cutoff_name(cutoff))
    if cutoff.rule == "min_cost" and _approves_all(view, cutoff):
        name = view.say("plots.rule.min_cost", threshold=view.say("cutoffs.strategy.no_cutoff"))
    if "profit" in row.figures and _was_chosen_here(view, cutoff):
        return view.say("cutoffs.strategy.starred", cutoff=name)
    is_in_force = cutoff is view.model.cutoffs[0] and not cutoff.rule
    return view.say("cutoffs.strategy.in_force", cutoff=name) if is_in_force else name


def rates_chart(view: View, strategy: Strategy, sweep: Sweep) -> Chart:
    keys = {"approved_default_rate": view.style, "last_band_default_rate": NEUTRALS[0]}
    lines = [_line(view.head(k), strategy, sweep, k, style) for k, style in keys.items()]
    top = max((y for line in lines for y in line.y if y), default=1)
    y = Axis(view.head("positive_rate"), (0, 1.06 * top), "percent")
    return Chart(view.say("cutoffs.strategy.rates_title"), view.subject, _plot(view, y, lines))


def profit_chart(view: View, strategy: Strategy, sweep: Sweep) -> Chart:
    line = _line("", strategy, sweep, "profit", view.style)
    largest = max((abs(y) for y in line.y if y), default=0)
    unit = next((name for name, size in MONEY_UNITS.items() if largest >= 2 * size), "")
    label = view.head("profit")
    if unit:
        label = view.say(f"cutoffs.unit.{unit}", label=label)
        scaled = [y and y / MONEY_UNITS[unit] for y in line.y]
        line = Line("", line.x, scaled, line.style, points=line.points)
    plot = _plot(view, Axis(label), [line])
    return Chart(view.say("cutoffs.strategy.profit_title"), view.subject, plot)


def _line(label: str, strategy: Strategy, sweep: Sweep, key: str, style: int) -> Line:
    """Return a figure against the approval rate, from the slider's stops and the table's rows."""
    pairs = [*zip(sweep.figures["approval_rate"], sweep.figures[key], strict=True)]
    pairs += [(r.figures["approval_rate"].value, r.figures[key].value) for r in strategy.rows]
    known = dict(sorted((x, y) for x, y in pairs if x is not None and y is not None))
    return Line(label, list(known), list(known.values()), style, points=bool(sweep.grades))


def _plot(view: View, y: Axis, lines: list[Line]) -> Plot:
    marks = plots.cutoff_marks(view, lambda at: (view.value("approval_rate", threshold=at), None))
    return Plot(plots.share_axis(view.head("approval_rate")), y, lines, marks=marks[:1])
