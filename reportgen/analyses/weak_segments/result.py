"""What the search for weak segments found on each sample, beside the segments' figures."""

from typing import Literal

from reportgen.document.formats import as_typed
from reportgen.results.figures import Frozen, Measure, Message, message
from reportgen.results.inputs import OnSample

BY = "weak_segment"  # the `by` of a segment's figures


class Condition(Frozen):
    """That a column lies in a range, or else holds any of the one or two things listed."""

    column: str
    over: float | None = None
    up_to: float | None = None
    levels: list[str] = []
    values: list[float] = []
    codes: list[str] = []  # for a missing value, as `columns.missing` lists them
    blank: bool = False

    @property
    def in_words(self) -> Message:
        named: list[str | Message] = [*self.levels, *map(as_typed, self.values)]
        named += [message("weak_segments.rule.code", level=code) for code in self.codes]
        named += [message("weak_segments.rule.blank")] if self.blank else []
        if named:
            shape = "one" if len(named) == 1 else "either"
            parts = {"first": named[0], "second": named[-1]}
        else:
            shape = "up_to" if self.over is None else "over" if self.up_to is None else "between"
            parts = {"low": as_typed(self.over or 0), "high": as_typed(self.up_to or 0)}
        return message(f"weak_segments.rule.{shape}", column=self.column, **parts)


class WeakSegment(Frozen):
    conditions: list[Condition]  # one or two, which must all hold
    kind: Literal["level", "ranking"]
    side: int  # of a level: 1 for more positives than the scores lead one to expect, or else -1
    share: float  # of the whole sample's cases
    p_value: float  # one-sided, on the confirming half
    # Observed over expected or, of a ranking, the slope. Both are against the confirming half's own
    # curve of risk by score, so they need no PD, and are 1 where only the whole sample is off.
    relative: Measure

    @property
    def rule(self) -> Message:
        first, *second = (each.in_words for each in self.conditions)
        return (
            message("weak_segments.rule.both", first=first, second=second[0]) if second else first
        )

    @property
    def group(self) -> str:
        """The `group` of its figures: the rule in the shipped wording, with no labels."""
        return str(self.rule)


class SegmentSearch(OnSample):
    columns: list[str] = []  # that were searched
    left_out: list[str] = []  # as identifiers, likely leaks or unusable
    not_run: Literal["no_columns", "in_engine", "too_few"] | None = None
    segments: list[WeakSegment] = []  # the strongest first
    withheld: int = 0  # segments that were confirmed, and have too few borrowers to be named
    # The positives that the whole confirming half has, and that its PDs expect, if it has PDs.
    in_the_half: tuple[float, float] | None = None
    is_full: bool = False  # whether the search stopped at the most segments that it reports
    reach: float = 1  # the share of the expected positives that a segment of doubled risk needs
    is_thinned: bool = False  # whether the segments were chosen on a sample of the first half
    paired: int | None = None  # how many columns were tried in pairs, if not all


class WeakSegmentsResult(Frozen):
    searches: list[SegmentSearch]
