"""The bins of a score or a feature, and how far they have shifted, in words."""

from reportgen.results.shapes import Bin, Binning
from reportgen.sections import formats
from reportgen.sections.blocks import Weight
from reportgen.sections.significance import ALARMING, NOTABLE, PSI_MOVED, PSI_MOVED_FAR, below
from reportgen.sections.view import View


def binning_of(view: View, dataset: str, feature: str = "") -> Binning:
    wanted = (dataset, "" if feature else view.model.name, feature)
    return next(b for b in view.results.binnings if (b.dataset, b.model, b.feature) == wanted)


def bin_name(each: Bin) -> str:
    if each.kind != "range":
        return each.level or f"({each.kind})"
    low, high = (formats.text(end, "score") for end in (each.low, each.high))
    if each.low is None:
        return "all" if each.high is None else f"{'up to' if each.holds_high else 'under'} {high}"
    if each.high is None:
        return f"{low} and over" if each.holds_low else f"over {low}"
    if each.low == each.high:
        return low
    return f"{low} to {high}" if each.holds_low or each.holds_high else f"between {low} and {high}"


def reading(view: View, key: str, tests: int = 1, **where: str) -> tuple[str, Weight]:
    """An index in words: its size by the rule of thumb, unless chance can explain it."""
    value, p = view.figure(key, **where).value, view.figure(f"{key}_p", **where)
    if value is None:
        return "", Weight.DETAIL
    if not value or (p.value is not None and not below(p, NOTABLE / tests)):
        return "within chance", Weight.DETAIL
    if value < PSI_MOVED:
        return "small", Weight.DETAIL
    sure = value >= PSI_MOVED_FAR if p.value is None else below(p, ALARMING / tests)
    return (
        "large" if value >= PSI_MOVED_FAR else "moderate",
        Weight.CONCERN if sure else Weight.NOTICE,
    )


def drifted(view: View, datasets: list[str]) -> dict[str, tuple[str, Weight]]:
    """The features that have clearly moved, each with the first sample in which that is gravest."""
    moved: dict[str, tuple[str, Weight]] = {}
    for dataset in datasets:
        for feature in by_shift(view, dataset):
            _, weight = reading(
                view, "csi", len(view.model.features), dataset=dataset, label=feature
            )
            if weight > moved.get(feature, ("", Weight.DETAIL))[1]:
                moved[feature] = dataset, weight
    return moved


def by_shift(view: View, dataset: str) -> list[str]:
    return sorted(
        view.model.features,
        key=lambda f: -(view.figure("csi", dataset=dataset, label=f).value or 0),
    )
