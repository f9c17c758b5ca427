"""What the catalogue knows of a metric."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Literal, TypeVar

from reportgen.results.figures import EFFECTIVE_NOTE
from reportgen.stats.estimate import Estimate

On = TypeVar("On", contravariant=True)
# A percent, an index and a p are at most 1.
Format = Literal[
    "count", "percent", "index", "real", "ratio", "difference", "amount", "expected", "p"
]


@dataclass(frozen=True)
class Metric(Generic[On]):
    key: str
    label: str
    format: Format
    better: Literal["higher", "lower"] | float  # or the ideal, where either side of it is worse
    compute: Callable[[On], Estimate | float]
    definition: str = ""  # left empty where the name says it all


def noting_the_size(value: float, is_effective: bool) -> Estimate:
    """A test's result, which says so if weights or repeated borrowers made its sample smaller."""
    return Estimate(value, note=EFFECTIVE_NOTE if is_effective else "")
