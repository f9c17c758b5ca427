"""Single figures, as metrics.csv lists them, and the coded messages that quote or explain them."""

from collections.abc import Iterator
from typing import Any, cast

from pydantic import BaseModel, ConfigDict

from reportgen.errors import InputError
from reportgen.wording import shipped_wording

COLUMNS = (
    *("model", "dataset", "by", "group", "label", "threshold", "versus"),
    *("metric", "value", "low", "high", "note"),
)
# The column and the level of each group that a figure belongs to. Crossed groups have several.
Groups = tuple[tuple[str, str], ...]
MISSING = "missing"  # the group of the rows that have no value, or no date


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Message(Frozen):
    """A sentence or clause of templates/wording, as its code and the values of its parameters."""

    code: str
    parameters: dict[str, "Parameter | list[Parameter]"] = {}

    def __str__(self) -> str:
        """Return a reason in the shipped wording. Only a `View` can word one that has figures."""
        return shipped_wording().fill(self.code, self.parameters, _unlabelled)

    def __hash__(self) -> int:
        return hash(self.code)

    def figures(self) -> Iterator["Figure"]:
        """Yield each figure that the message quotes, however deeply."""
        for value in self.parameters.values():
            for each in value if isinstance(value, list) else [value]:
                if isinstance(each, Message):
                    yield from each.figures()
                elif isinstance(each, Figure):
                    yield each


def _unlabelled(value: object, spec: str) -> str:
    """Show a reason's parameter, with samples and columns under their names in the config."""
    if spec == "sample":
        return str(message("common.sample_by_name", name=value))
    return format(value, "" if spec in ("column", "level") else spec)


def message(code: str, /, **parameters: Any) -> Message:
    return Message(code=code, parameters=parameters)


class Measure(Frozen):
    """A value with its 95% interval. If it lacks either, `reason` says why."""

    value: float | None
    low: float | None = None
    high: float | None = None
    reason: Message | None = None

    @property
    def note(self) -> str:
        """The reason as metrics.csv gives it."""
        return str(self.reason or "")

    @property
    def cannot_pass(self) -> Message | None:
        """Why the value is in such doubt that no check on it may be green, if it is."""
        if self.reason and self.reason.code == "reason.cannot_pass":
            return cast(Message, self.reason.parameters["why"])
        return None


class CutoffRule(Frozen):
    """The rule that chose a figure's threshold, where the config does not state a number."""

    rule: str
    aim: float | None = None  # of a flag_rate or sensitivity rule
    chosen_on: str | None = None  # the sample

    def __str__(self) -> str:
        rule = self.rule if self.aim is None else f"{self.rule} {self.aim:g}"
        if self.chosen_on is None:
            return rule
        return str(message("reason.chosen_on", rule=rule, dataset=self.chosen_on))


class Figure(Measure):
    metric: str
    model: str
    dataset: str
    groups: Groups = ()
    label: str = ""  # a class or a feature
    threshold: float | None = None
    versus: str = ""  # the challenger in a paired comparison
    rules: tuple[CutoffRule, ...] = ()  # several rules can choose the same threshold
    training: bool = False

    @property
    def by(self) -> str:
        return "|".join(column for column, _ in self.groups)

    @property
    def group(self) -> str:
        return "|".join(level for _, level in self.groups)

    @property
    def identity(self) -> tuple[object, ...]:
        """What tells this figure from every other of its run."""
        where = self.model, self.dataset, self.groups, self.label, self.threshold, self.versus
        return self.metric, *where

    def withheld(self, reason: str) -> "Figure":
        """Return the same figure with no value or interval, for the reason with this code."""
        blank = {"value": None, "low": None, "high": None, "reason": withheld(message(reason))}
        return self.model_copy(update=blank)

    def row(self) -> list[str | float | None]:
        notes = [self.reason, *self.rules, message("reason.training") if self.training else None]
        note = "; ".join(map(str, filter(None, notes)))
        return [*(getattr(self, column) for column in COLUMNS[:-1]), note]

    def in_brief(self) -> str:
        if self.value is None:
            return f"undefined: {self.note}"
        text = f"{self.value:,.0f}" if self.value % 1 == 0 else f"{self.value:.3f}"
        if self.low is not None and self.high is not None:
            text += f" ({self.low:.3f} to {self.high:.3f})"
        return f"{text}, {message('reason.training')}" if self.training else text


Parameter = str | int | float | Figure | Measure | Message | None


def reason_for(error: InputError) -> Message:
    """Return what a report says of a challenger or a feature that this error has ruled out."""
    return error.cause if isinstance(error.cause, Message) else message("reason.unusable_data")


def withheld(reason: Message) -> Message:
    return message("reason.withheld", reason=reason)


def revealing_too_few(min_group: int) -> Message:
    """Return the reason for withholding a figure that would reveal too few borrowers."""
    return withheld(message("reason.reveals_few", min_group=min_group))


def barring_a_pass(why: Message, remark: Message | None = None) -> Message:
    """Return the reason of a figure that may fail a check, but `cannot_pass` one.

    The check gives `why` for not being assessed. The figure's note is the `remark`, or else `why`.
    """
    return message("reason.cannot_pass", remark=remark or why, why=why)
