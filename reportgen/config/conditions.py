"""The rules that pick rows, as under `where`: a condition on each of some columns."""

from typing import Annotated, Any, Self

from pydantic import Discriminator, Field, Tag, model_validator

from reportgen.config.fields import Settings, Some, Text
from reportgen.errors import InputError


class Range(Settings):
    """A condition that a value lies between two ends, either of which may be left open."""

    start: Text | None = Field(None, alias="from")
    end: Text | None = Field(None, alias="to")

    @model_validator(mode="after")
    def _has_an_end(self) -> Self:
        if self.start is None and self.end is None:
            raise InputError("give `from`, `to` or both.")
        return self


def _kind_of_condition(given: Any) -> str:
    """Tell pydantic which member of the union to try, so that it reports only that one's errors."""
    return "<range>" if isinstance(given, dict | Range) else "<labels>"


def _kind_with_negation(given: Any) -> str:
    is_negated = isinstance(given, Not) or (isinstance(given, dict) and "not" in given)
    return "<not>" if is_negated else _kind_of_condition(given)


InRange = Annotated[Range, Tag("<range>")]
InLabels = Annotated[Some[Text], Tag("<labels>")]


class Not(Settings):
    """Selects every row that does not meet the condition, including a row with no value."""

    condition: Annotated[InRange | InLabels, Discriminator(_kind_of_condition)] = Field(alias="not")


Condition = Annotated[
    InRange | Annotated[Not, Tag("<not>")] | InLabels, Discriminator(_kind_with_negation)
]
Rule = dict[Text, Condition]  # a row must meet the condition on every column
