"""Who would come in and who would go out, if a challenger took the first model's place."""

from collections.abc import Iterator

from reportgen.analyses.cutoffs.strategy_section import is_about_lending
from reportgen.document.blocks import (
    Block,
    Cell,
    InAnnex,
    NotTested,
    Number,
    Paragraph,
    Table,
    annexed_if_long,
    number,
)
from reportgen.document.cutoff_names import cutoff_name
from reportgen.document.significance import below
from reportgen.document.view import View
from reportgen.results.figures import Figure

KEYS = ["swap_in", "swap_in_positives", "swap_out", "swap_out_positives", "swap_p"]
Swap = dict[str, Figure]  # by metric


def blocks(view: View) -> Iterator[Block]:
    """Yield the swap sets at the first cutoff, if the config states one."""
    swaps: dict[str, Swap] = {}
    for model in view.results.models[1:] if view.model.cutoffs else ():
        at = {"versus": model.name, "threshold": view.model.cutoffs[0].threshold}
        if (size := view.find("swap_in", **at)) and size.value is not None:
            swaps[model.name] = {key: view.figure(key, **at) for key in KEYS}
        elif size:
            untested = {"challenger": model.name, "reason": size.reason}
            yield NotTested(view.say("challengers.swaps.untested", **untested))
    if swaps and is_about_lending(view):
        yield Paragraph(_conclusion(view, swaps))
        yield annexed_if_long(_table(view, swaps))
    elif swaps:
        yield InAnnex(_table(view, swaps))


def _change(swap: Swap) -> float:
    """Return how many more positives the challenger approves."""
    return (swap["swap_in_positives"].value or 0) - (swap["swap_out_positives"].value or 0)


def _conclusion(view: View, swaps: dict[str, Swap]) -> str:
    best = min(swaps, key=lambda name: _change(swaps[name]))
    swap, cutoff = swaps[best], cutoff_name(view.model.cutoffs[0])
    change, p = round(_change(swap)), swap["swap_p"]
    reading = "more" if change > 0 else "fewer" if change < 0 else "as_many"
    if not swap["swap_in"].value:
        reading = "none"
    facts = {
        "challenger": best,
        "swapped": round(swap["swap_in"].value or 0),
        "change": abs(change),
    }
    sentences = [view.say(f"challengers.swaps.{reading}", cutoff=cutoff, **facts)]
    if change:
        test = (
            "untested" if p.value is None else "clear" if below(p, tests=len(swaps)) else "chance"
        )
        sentences.append(view.say(f"challengers.swaps.test.{test}", reason=p.reason))
    if len(swaps) > 1:
        sentences.append(view.say("challengers.swaps.best"))
    return " ".join(sentences)


def _table(view: View, swaps: dict[str, Swap]) -> Table:
    rows: list[list[Cell]] = []
    is_tested = any(swap["swap_p"].value is not None for swap in swaps.values())
    for name, swap in swaps.items():
        size, label = swap["swap_in"], view.label_of(name)
        row: list[Cell] = [
            view.say("common.marked_as_training", name=label) if size.training else label
        ]
        row.append(number(round(size.value or 0), "count"))
        for positives in (
            swap[key].value or 0 for key in ("swap_in_positives", "swap_out_positives")
        ):
            rate = positives / size.value if size.value else None
            row += [number(round(positives), "count"), number(rate, "percent")]
        rows.append([*row, Number(swap["swap_p"], "p")] if is_tested else row)
    heads = view.heads(
        "challengers.head", "challenger", "swapped", "in", "rate_in", "out", "rate_out"
    )
    heads += [view.head("swap_p")] if is_tested else []
    notes = [view.say("challengers.swaps.note")]
    if is_about_lending(view):
        notes.append(view.say("challengers.swaps.booked"))
    if any(swap["swap_p"].value is None and swap["swap_in"].value for swap in swaps.values()):
        notes.append(view.say("challengers.swaps.ties"))
    if view.sample.looks_immature:
        notes.append(view.say("challengers.swaps.immature"))
    title = view.say("challengers.swaps.title", cutoff=cutoff_name(view.model.cutoffs[0]))
    return Table(title, heads, rows, " ".join(notes))
