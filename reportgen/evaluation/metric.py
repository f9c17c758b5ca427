"""The definition of a metric, and the conversion of its result into the fields of a figure."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

from reportgen.results.figures import Measure, Message, message
from reportgen.stats.estimate import Estimate, Undefined

On = TypeVar("On", contravariant=True)
Format = Literal[
    "count", "percent", "points", "index", "real", "ratio", "difference", "amount", "expected", "p"
]
AT_MOST_ONE: tuple[Format, ...] = ("percent", "points", "index", "p")
MIN_TO_TRUST = 10  # cases of each class, for a pass that no interval bears out
EFFECTIVE_SIZE = message("reason.effective_size")


@dataclass(frozen=True)
class Metric(Generic[On]):
    """A named statistic, with its display format and the direction in which it is better.

    Its owner's wording file gives `label.<key>` and, if the label needs one, `definition.<key>`.
    `needs` is "mature_outcomes" for a metric that immature outcomes would flatter.
    """

    key: str
    format: Format
    better: Literal["higher", "lower"] | float  # a number is the ideal value, such as 1 for a ratio
    compute: Callable[[On], Measure | Estimate | float]
    needs: Literal["scores", "outcomes", "mature_outcomes"] = "outcomes"
    worded_as: str = ""  # the key in the wording file, if `key` varies with the outcome kind
    only_for: str = ""  # an outcome kind, if its analysis serves others that lack this metric
    owner: str = ""  # the analysis or outcome kind that lists it. The registry fills this in

    # How checks treat it.
    is_monitored: bool = False  # whether a check that names no dataset covers monitor samples too
    largest_limit: float = 1  # that a check may set on a fraction. A larger one is a percentage
    # A value that lies further than this above its lower limit passes only if its interval does.
    widest_margin: float | None = None
    is_ratio_to_reference: bool = False  # if so, a lone floor applies to its inverse too

    def wording(self, part: Literal["label", "definition"]) -> str:
        """Return the key of the metric's label or definition in the wording files."""
        return f"{self.owner}.{part}.{self.worded_as or self.key}"


def monitored(*metrics: Metric[On]) -> list[Metric[On]]:
    """Return the same metrics, to be checked on monitor samples too."""
    return [replace(each, is_monitored=True) for each in metrics]


def measure(compute: Callable[..., Measure | Estimate | float], *arguments: object) -> Measure:
    """Return `compute(*arguments)` as a `Measure`, which has a reason if it is undefined."""
    return Measure(**measure_fields(compute, *arguments))


def measure_fields(
    compute: Callable[..., Measure | Estimate | float], *arguments: object
) -> dict[str, Any]:
    """Return the value, interval and reason of a statistic, which may turn out undefined."""
    try:
        result = compute(*arguments)
    except Undefined as reason:
        return {"value": None, "reason": message(str(reason))}
    if isinstance(result, Estimate):
        return vars(result) | {"reason": _no_interval(result.reason) if result.reason else None}
    return vars(result) if isinstance(result, Measure) else {"value": result}


def _no_interval(code: str) -> Message:
    return message("reason.no_interval", reason=message(code))


def p_value_at(p_value: float, at_effective_size: bool) -> Measure:
    """Return a p-value, with a note if the test used an effective sample size."""
    return Measure(value=p_value, reason=EFFECTIVE_SIZE if at_effective_size else None)
