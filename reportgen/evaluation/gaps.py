"""Which strata rank better or worse than the others, by more than chance."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from reportgen.evaluation.catalogue import comparisons
from reportgen.evaluation.figures import figures
from reportgen.evaluation.limits import FEWEST_COMPARED
from reportgen.evaluation.subjects import Subject
from reportgen.results.figures import Figure
from reportgen.stats.ranking import Difference, gaps_from_the_rest


@dataclass(frozen=True)
class Area:
    """As much of a stratum as comparing it with the others needs, so its rows can be freed."""

    keys: dict[str, Any]
    unfit: str  # why it cannot be compared
    rarest_class: float = 0
    value: float = 0
    variance: float = 0

    @classmethod
    def of(cls, subject: Subject, keys: dict[str, Any], withheld: str) -> "Area":
        if (rarest := float(subject.class_sizes.min())) < FEWEST_COMPARED:
            return cls(keys, f"fewer than {FEWEST_COMPARED} of a class")
        return cls(keys, withheld) if withheld else cls(keys, "", rarest, *subject.auc_and_variance)


def gap_figures(areas: list[Area]) -> Iterator[Figure]:
    """Strata are set against one another, not against the whole sample's AUC.

    That AUC also counts pairs from different strata, so every stratum may rightly lie below it.
    """
    fit = [area for area in areas if not area.unfit]
    gaps: list[Difference] = []
    if len(fit) > 1:
        gaps = gaps_from_the_rest(*np.array([(a.value, a.variance, a.rarest_class) for a in fit]).T)
    tests = len(fit) if len(fit) > 2 else 1  # two strata make one comparison
    found = {area.keys["group"]: (gap, tests) for area, gap in zip(fit, gaps, strict=False)}
    for area in areas:
        gap = found.get(area.keys["group"])
        reason = area.unfit or "no stratum to compare with"
        yield from figures(comparisons.BETWEEN_STRATA, gap, area.keys, "" if gap else reason)
