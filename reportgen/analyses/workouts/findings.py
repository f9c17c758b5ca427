"""Whether the open workouts are many, or could leave the estimates too low."""

from collections.abc import Iterator

from reportgen.document.significance import MATERIAL_SHORTFALL
from reportgen.document.view import View
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import Finding

MANY_OPEN = 0.2  # of the cases or of the exposure


def known(view: View, key: str) -> Figure | None:
    figure = view.find(key)
    return figure if figure and figure.value is not None else None


def are_many_open(view: View) -> bool:
    shares = (known(view, key) for key in ("open_share", "open_share_weighted"))
    return any((share.value or 0) >= MANY_OPEN for share in shares if share)


def how_many(view: View) -> Message:
    count, share = view.figure("open_workouts"), view.figure("open_share")
    if not count.value:
        return message("workouts.none")
    if exposure := known(view, "open_share_weighted"):
        return message("workouts.with_exposure", size=count.value, share=share, exposure=exposure)
    return message("workouts.how_many", size=count.value, share=share)


def worst_case(view: View) -> Message | None:
    if not (worst := known(view, "mean_if_no_more_recovered")):
        return None
    estimated = view.figure("mean_estimated_with_open")
    return message("workouts.worst_case", worst=worst, estimated=estimated)


def find(view: View) -> Iterator[Finding]:
    if not (count := view.find("open_workouts")) or not count.value:
        return
    if are_many_open(view):
        said = how_many(view), message("workouts.unrepresentative"), worst_case(view)
        yield view.finding("many_workouts_open", "caution", *said)
    elif worst := known(view, "mean_if_no_more_recovered"):
        estimated = view.value("mean_estimated_with_open") or 0
        if (worst.value or 0) >= (1 + MATERIAL_SHORTFALL) * estimated:
            sentences = how_many(view), worst_case(view)
            yield view.finding("open_workouts_may_fall_short", "notice", *sentences)
