"""A cutoff, and the short ways of writing one."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from reportgen.config.fields import (
    SCALAR,
    Many,
    Number,
    Or,
    Settings,
    Share,
    Text,
)
from reportgen.errors import InputError

Optimum = Literal["min_error", "max_ks", "max_f1", "min_cost"]


class Threshold(Settings):
    """A cutoff, given as exactly one of a fixed value, a grade, an optimum or a rate to reach."""

    value: Number | None = None
    grade: Text | None = None
    optimum: Optimum | None = None
    flag_rate: Share | None = None
    sensitivity: Share | None = None

    @model_validator(mode="after")
    def _exactly_one_rule(self) -> Self:
        if len(self.model_dump(exclude_none=True)) != 1:
            raise InputError("give one rule in each entry, such as {flag_rate: 0.2}.")
        return self

    @property
    def aim(self) -> float | None:
        """The flag rate or sensitivity that the cutoff must reach, if it is chosen by one."""
        return self.flag_rate or self.sensitivity

    @property
    def rule(self) -> str:
        """The name of the rule that chooses the cutoff, or empty for a fixed value or grade."""
        if self.aim:
            return "flag_rate" if self.flag_rate else "sensitivity"
        return self.optimum or ""


def _expand_threshold(given: Any) -> Any:
    """Expand the short forms of a threshold: a bare number, or the name of an optimum."""
    if isinstance(given, dict):
        return given
    if given in get_args(Optimum):
        return {"optimum": given}
    try:
        return {"value": float(given)}
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"'{given}' is not a threshold. Write a number such as 0.2, or a rule: "
            f"{', '.join(get_args(Optimum))}, {{flag_rate: 0.2}} or {{sensitivity: 0.9}}. "
            "A grade is written {grade: D}."
        ) from None


Thresholds = Annotated[
    Many[Annotated[Threshold, BeforeValidator(_expand_threshold), Or(SCALAR)]],
    Field(max_length=100),
]
