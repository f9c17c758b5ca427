"""The outcome's settings: its labels, its performance window, and who is already in default."""

import re
from calendar import monthrange
from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag, model_validator

from reportgen.config.conditions import Rule
from reportgen.config.fields import Many, Settings, Some, Text, repeated
from reportgen.config.placeholders import shifted
from reportgen.errors import InputError

MAX_CLASSES = 20
NONE = "none"


def _window(given: str) -> str:
    if not re.fullmatch(rf"[1-9]\d{{0,2}}[dmy]|{NONE}", window := given.lower().replace(" ", "")):
        raise InputError(f"'{given}' is not a window. Write 12m, 1y or 90d, or else none.")
    return window


def last_day(given: str) -> date:
    """Return the date that the text gives or, if it gives only a month, that month's last day."""
    try:
        if month := re.fullmatch(r"(\d{4})-(\d\d?)", given):
            year, number = map(int, month.groups())
            return date(year, number, monthrange(year, number)[1])
        return date.fromisoformat(given[:10])
    except ValueError:
        raise InputError(f"'{given}' is not a date. Write it as 2026-12 or 2026-12-31.") from None


def _day_or_month(given: str) -> str:
    last_day(given)
    return given


def _rule_or_none(given: Any) -> Any:
    if given is None or (isinstance(given, dict) and given):
        return given
    if str(given).lower() != NONE:
        raise InputError("give a rule as in `where`, such as {status: default}, or else none.")
    return NONE


InDefault = Annotated[
    Annotated[Rule, Tag("<rule>")] | Annotated[Literal["none"], Tag("<none>")],
    Discriminator(lambda given: "<rule>" if isinstance(given, dict) else "<none>"),
]


class Target(Settings):
    """The `target` block, with the keys for classes. Other outcome kinds add keys in subclasses."""

    column: Text | None = None
    positive: Some[Text] | None = None
    negative: Some[Text] | None = None
    classes: Annotated[list[Text], Field(max_length=MAX_CLASSES)] | None = None
    exclude: Many[Text] = Field(default_factory=list)
    positives: Text | None = None
    total: Text | None = None
    event: Some[Annotated[Rule, Field(min_length=1)]] | None = None  # any of these rules
    window: Annotated[Text, AfterValidator(_window)] | None = None
    observed_to: Annotated[Text, AfterValidator(_day_or_month)] | None = None
    in_default: Annotated[InDefault | None, BeforeValidator(_rule_or_none)] = None

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        if label := repeated([*self.labels, *self.exclude]):
            raise InputError(f"the label '{label}' is listed twice. Give it one meaning.")
        return self._keys_describe_one_outcome()

    def _keys_describe_one_outcome(self) -> Self:
        given = set(self.model_dump(exclude_defaults=True, include=set(Target.model_fields)))
        given -= {"window", "observed_to", "in_default"}
        if given == {"column"}:
            raise InputError("say which label is the event, as in `positive: bad`.")
        if self.event:
            return self._event_stands_alone(given)
        two_classes = given - {"negative", "exclude"} == {"column", "positive"}
        many_classes = given - {"exclude"} == {"column", "classes"}
        if not (two_classes or many_classes or given in ({"positives", "total"}, set())):
            raise InputError(
                "give `column` with `positive`, or `column` with `classes`, "
                "or `positives` with `total`, or `event` with `window`."
            )
        if self.classes is not None and len(self.classes) < 3:
            message = "list three classes or more. For two, name the event with `positive`."
            raise InputError(message, ("classes",))
        return self

    def _event_stands_alone(self, given: set[str]) -> Self:
        if others := sorted(given - {"event"}):
            raise InputError("`event` defines the outcome. Remove this.", (others[0],))
        if self.in_default:
            message = "a snapshot that meets `event` is already in default. Remove this."
            raise InputError(message, ("in_default",))
        if not self.has_window:
            raise InputError(
                "say how long after a snapshot the event counts, as in `window: 12m`. For a "
                "lifetime PD, say instead what an account that leaves is, as in `leaver: repaid`."
            )
        return self

    @property
    def inputs(self) -> list[str]:
        return [name for name in (self.outcome_column, self.total) if name] + self.event_columns

    @property
    def event_columns(self) -> list[str]:
        return list(dict.fromkeys(column for rule in self.event or () for column in rule))

    @property
    def outcome_column(self) -> str | None:
        """The column of outcomes, or None if there is no target and only stability is reported."""
        return self.column or self.positives

    @property
    def labels(self) -> list[str]:
        """The labels of the outcome column that have a meaning."""
        return [*(self.positive or ()), *(self.negative or ()), *(self.classes or ())]

    @property
    def may_have_totals(self) -> bool:
        """Whether to search the table for rows that are the totals of others."""
        return True

    @property
    def rejects_a_total(self) -> bool:
        """Whether a row of totals would fail for its label or its date, and not pass for a case."""
        return bool(self.column or self.event)

    @property
    def dates_defaults(self) -> bool:
        """Whether the data says when each default happened, as vintage curves need."""
        return self.event is not None

    @property
    def has_window(self) -> bool:
        return self.window not in (None, NONE)

    @property
    def default_rule(self) -> Rule:
        """The condition that marks an account as already in default, which is empty if unset."""
        return self.in_default if isinstance(self.in_default, dict) else {}

    def last_mature_day(self, as_of: date | None) -> date | None:
        """Return the latest date whose cases have had their whole window, or None without one."""
        observed_to = last_day(self.observed_to) if self.observed_to else as_of
        if not (self.window and self.has_window and observed_to):
            return None
        try:
            return shifted(observed_to, -int(self.window[:-1]), self.window[-1])
        except (ValueError, OverflowError):  # before the year 1
            return date.min
