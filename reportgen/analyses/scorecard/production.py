"""The score from the points table beside the production score."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from reportgen.analyses.scorecard.result import GapCause
from reportgen.config.models import Scorecard
from reportgen.config.points import Characteristic
from reportgen.data.sample import Sample
from reportgen.models.scorecard import bin_of_rows
from reportgen.models.scores import Scores
from reportgen.stats.disclosure import too_few_rows
from reportgen.stats.replication import Cause, Replication
from reportgen.stats.types import Bools, Floats, Ints

MAX_GAPS = 8  # to chart


@dataclass(frozen=True, eq=False)
class BothScores:
    """The rows of a sample that have both scores."""

    card: Scorecard
    sample: Sample
    scores: Scores
    bins: list[Ints]  # by characteristic
    production: Floats

    @cached_property
    def gaps(self) -> Floats:
        return self._replication(self.bins).gaps()

    @cached_property
    def differs(self) -> Bools:
        return np.asarray(self.gaps != 0)

    @cached_property
    def risks(self) -> tuple[Floats, Floats]:
        """The table's risk and production's. Where they match, noise must not part them."""
        own = self.scores.risk
        return own, np.where(self.differs, self.scores.scale.sign * self.production, own)

    def cases(self, chosen: Bools) -> float:
        return float(self.sample.design.cases @ chosen)

    def explanation(self) -> dict[str, Any]:
        """Return the fields of `CardOnSample` that describe and explain the gaps."""
        other_bins = map(self._on_the_other_side, self.card.points.characteristics, self.bins)
        replication = self._replication(list(other_bins))
        causes = replication.causes()
        left = replication.gaps(causes)

        def described(cause: Cause) -> GapCause:
            rows, gap = replication.touched_by(cause, causes) & self.differs, cause.gap
            if cause.kind == "part_of_bin":
                rows = replication.touched_by(cause, causes) & (left != 0)
                gap = float(replication.commonest(left, rows)[0][0])
            fields = {name: getattr(cause, name) for name in ("kind", "characteristic", "bin")}
            return GapCause(**fields, gap=gap, rounding=cause.rounding, cases=self.cases(rows))

        gaps, sizes = (each[:MAX_GAPS] for each in replication.commonest(self.gaps, self.differs))
        commonest = zip(gaps.tolist(), sizes.tolist(), strict=True)
        return {
            "gaps": sorted((gap, size) for gap, size in commonest if not self._is_rare(gap)),
            "causes": list(map(described, causes)),
            "unexplained": self.cases(left != 0),
        }

    def _is_rare(self, gap: float) -> bool:
        return too_few_rows(self.sample.design, self.gaps == gap, self.sample.min_group)

    def _replication(self, other_bins: list[Ints]) -> Replication:
        points = [np.array(each.points) for each in self.card.points.characteristics]
        cases = self.sample.design.cases
        return Replication(self.card.base, points, self.bins, other_bins, self.production, cases)

    def _on_the_other_side(self, characteristic: Characteristic, own: Ints) -> Ints:
        """A value on an outer edge would be in no bin, and keeps its own."""
        if not characteristic.ranges:
            return own
        is_left = characteristic.closed == "left"
        turned = replace(characteristic, closed="right" if is_left else "left")
        other = bin_of_rows(turned, self.sample)
        return np.where(other < 0, own, other)
