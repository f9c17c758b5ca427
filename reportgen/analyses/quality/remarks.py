"""Which of a column's figures are worth a line in the body, and which are worth a finding."""

from collections.abc import Iterator
from dataclasses import dataclass

from reportgen.analyses.quality.result import QualityResult
from reportgen.document.view import View
from reportgen.results.figures import Figure

# These are our own. Each is a share of the cases.
NOTABLE, MISSING_RISE, COMMONEST_RISE, NEARLY_ALL = 0.01, 0.05, 0.25, 0.95
# About 2 / n of a sound sample lies outside the range of a baseline of n, and seldom over 10 / n.
OUTSIDE_BY_CHANCE = 10
KEYS = (
    *("missing_rate", "not_a_number_rate", "unseen_rate", "out_of_range_rate"),
    *("outlier_rate", "commonest_share"),
)


@dataclass(frozen=True)
class Remark:
    figure: Figure
    earlier: Figure | None  # the same figure of the baseline
    code: str = ""  # of the finding that it calls for, if any


def remarks(view: View) -> list[Remark]:
    """Return a column's gravest remark of each kind, those with a finding first."""
    found = [
        remark
        for sample in view.results.samples
        for column in view.results.of(QualityResult).columns
        for remark in _on_column(view.at(dataset=sample.name), column)
    ]
    gravest: dict[tuple[str, str], Remark] = {}
    for each in sorted(found, key=lambda each: (not each.code, -(each.figure.value or 0))):
        gravest.setdefault((each.figure.label, each.figure.metric), each)
    return list(gravest.values())


def _on_column(view: View, column: str) -> Iterator[Remark]:
    baseline = view.results.baseline
    is_later = baseline not in (None, view.sample.name)
    is_feature = any(column in model.features for model in view.results.models)
    for key in KEYS:
        if (figure := view.find(key, label=column)) and figure.value:
            earlier = view.find(key, label=column, dataset=baseline) if is_later else None
            # The section on data tells of the cases that a missing value leaves with no score.
            is_told = key == "missing_rate" and column in view.coverage.left_out
            if (code := _reading(view, figure, earlier)) is not None and (
                is_feature or not is_told
            ):
                yield Remark(figure, earlier, code if is_feature and not is_told else "")


def _reading(view: View, figure: Figure, earlier: Figure | None) -> str | None:
    """Return a finding's code, or "" for a mere remark, or None if there is nothing to say."""
    value, low = figure.value or 0, figure.low or 0
    rise = 0.0
    if earlier and earlier.value is not None and low > (earlier.high or 0):
        rise = value - earlier.value
    match figure.metric:
        case "missing_rate" if value >= NOTABLE:
            return "missing_values_rose" if rise >= MISSING_RISE else ""
        case "not_a_number_rate":
            return "values_not_numbers" if value >= NOTABLE else ""
        case "unseen_rate" | "out_of_range_rate" if value >= NOTABLE and low > _chance(
            view, figure
        ):
            return "levels_unseen" if figure.metric == "unseen_rate" else "values_out_of_range"
        case "outlier_rate" if rise >= max(NOTABLE, value / 2):
            return ""
        case "commonest_share" if low >= NEARLY_ALL or rise >= COMMONEST_RISE:
            return "feature_constant" if value == 1 and low >= NEARLY_ALL else ""
    return None


def _chance(view: View, figure: Figure) -> float:
    baseline = view.results.sample(view.results.baseline or "")
    missing = view.value("missing_rate", label=figure.label, dataset=baseline.name) or 0
    return OUTSIDE_BY_CHANCE / max((baseline.borrowers or baseline.size) * (1 - missing), 1)
