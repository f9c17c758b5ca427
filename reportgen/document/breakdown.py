"""The findings that strata and periods share: which groups are weak or miscalibrated."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from reportgen.document.blocks import Area
from reportgen.document.significance import CONCERN_LEVEL, MATERIAL_RATIO, below, side_of
from reportgen.document.view import View
from reportgen.results.figures import MISSING, Figure, Measure, Message, message
from reportgen.results.findings import Finding

RATIO = "observed_over_expected"
Standing = Literal["worse", "better", "level"]


@dataclass(frozen=True)
class Breakdown:
    """The strata or periods of one column, for the view's model and sample."""

    view: View
    by: str
    analysis: Literal["strata", "periods"] = "strata"  # which ends each code, as in weak_strata

    @cached_property
    def groups(self) -> list[str]:
        return self.view.results.groups(self.view.sample.name, self.by)

    def figure(self, key: str, group: str) -> Figure:
        return self.view.figure(key, by=self.by, group=group)

    def values(self, key: str) -> dict[str, float]:
        """Return a metric's value in each group where it is defined."""
        values = {group: self.figure(key, group).value for group in self.groups}
        return {group: value for group, value in values.items() if value is not None}

    def sentence(self, key: str, **parameters: Any) -> Message:
        return message(f"{self.analysis}.breakdown.{key}", column=self.by, **parameters)

    @cached_property
    def standings(self) -> dict[str, Standing]:
        """How each group that could be tested compares with the others."""
        comparison = self.view.kind.comparison
        found: dict[str, Standing] = {}
        for group in self.groups:
            gap, p_value = (self.figure(m.key, group) for m in (comparison.gap, comparison.gap_p))
            if gap.value is not None and p_value.value is not None:
                side: Standing = "worse" if gap.value * comparison.sign < 0 else "better"
                found[group] = side if below(p_value) else "level"
        return found

    def with_standing(self, standing: Standing) -> list[str]:
        """Return the groups that have this standing, the worst first."""
        comparison = self.view.kind.comparison
        values = self.values(comparison.quoted)
        groups = [group for group, each in self.standings.items() if each == standing]
        return sorted(groups, key=lambda group: values[group] * comparison.sign)

    def quoting(self, sentence: str, key: str, groups: list[str]) -> Message:
        """Return a sentence that quotes one metric for these groups and for the whole sample."""
        each = [self.sentence(self._form(g), group=g, figure=self.figure(key, g)) for g in groups]
        if self.analysis == "periods" and MISSING in groups:
            sentence += "_with_undated"  # The rows with no date must not be counted as a period.
        return self.sentence(sentence, count=len(each), figures=each, overall=self.view.figure(key))

    def _form(self, group: str) -> str:
        """Return how a group is named. A bare number would read as one more figure."""
        if group == MISSING:
            return "missing"
        return "number" if self.analysis == "strata" and group.isdecimal() else "figure"

    def no_difference(self, groups: list[str]) -> list[Message | None]:
        """Return the sentences that none of these groups stands out, and how many are untested."""
        count = sum(group not in self.standings for group in groups)
        small = self.sentence("small", count=count, total=len(groups)) if count else None
        return [self.sentence("no_difference"), small]

    def weak_groups(self) -> Finding | None:
        """Return the finding on the groups that perform worse than the others, if any do."""
        if not (weak := self.with_standing("worse")):
            return None
        comparison = self.view.kind.comparison
        # Among millions of rows, a gap of no consequence is significant too.
        gaps = self.values(comparison.gap.key)
        material = [group for group in weak if abs(gaps[group]) >= comparison.material_gap]
        p_values = (self.figure(comparison.gap_p.key, group) for group in material)
        is_concern = any(below(p_value, CONCERN_LEVEL) for p_value in p_values)
        is_reversed = comparison.chance is not None and all(
            side_of(self.figure(comparison.quoted, g), comparison.chance) == -comparison.sign
            for g in weak
        )
        return self.view.finding(
            f"weak_{self.analysis}",
            "concern" if is_concern else "notice",
            self.quoting("worse", comparison.quoted, weak),
            self.sentence("reversed") if is_reversed else None,
        )

    def miscalibrated(self, side: int) -> list[str]:
        """Return the groups predicted too low (1) or too high (-1), the furthest off first.

        If the whole sample's predictions are off on that side, a group's must be further off still.
        """
        overall = self.view.find(RATIO)
        if not overall or overall.value is None or side not in self.view.credible_sides:
            return []
        ratios = self.values(RATIO)
        off = [group for group, ratio in ratios.items() if (ratio - 1) * side >= MATERIAL_RATIO]
        if side_of(overall, 1) == side:
            off = [g for g in off if side_of(self.figure(RATIO, g), overall.value) == side]
        off.sort(key=lambda group: -side * ratios[group])
        return [group for group in off if below(self._level_p(group))]

    def miscalibrated_groups(self) -> Finding | None:
        """Return the finding on the groups predicted too low, or else too high, if any are."""
        too_low = self.miscalibrated(1)
        if not (off := too_low or self.miscalibrated(-1)):
            return None
        side, level = "too_low" if too_low else "too_high", self.view.kind.level
        assert level
        is_concern = any(below(self._level_p(group), CONCERN_LEVEL) for group in too_low)
        code, sentence = (
            f"{level.prediction}_{side}_in_{self.analysis}",
            self.quoting(side, RATIO, off),
        )
        return self.view.finding(code, "concern" if is_concern else "notice", sentence)

    def _level_p(self, group: str) -> Measure:
        """Return the p-value of a group's level, with Bonferroni's allowance for the others."""
        return Measure(value=self.view.level_p(by=self.by, group=group) * len(self.groups))


def area_of(view: View, breakdowns: list[Breakdown]) -> Area:
    """Return the line on page one: the group that performs worst, of those that were tested."""
    comparison, analysis = view.kind.comparison, breakdowns[0].analysis
    tested = [each.figure(comparison.quoted, g) for each in breakdowns for g in each.standings]
    passes = [message(f"{analysis}.area.too_small")]
    if tested:
        worst = min(tested, key=lambda figure: (figure.value or 0) * comparison.sign)
        where = {"column": worst.by, "group": worst.group, "count": len(tested)}
        passes = [message(f"{analysis}.area.none_worse", worst=worst, **where)]
    columns = [each.by for each in breakdowns]
    return Area([], passes, bool(tested), lambda figure: figure.by in columns)
