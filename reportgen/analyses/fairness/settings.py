"""The protected columns, each with its reference group."""

from bisect import bisect_right
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import Field, TypeAdapter, ValidationError, model_validator

from reportgen.config.data import Stratum
from reportgen.config.fields import Many, Number, ShortFor, Some, Text, label_key, repeated
from reportgen.config.schema import Config
from reportgen.data.strata import band_names
from reportgen.errors import InputError, Key
from reportgen.evaluation.groups import grade_column

MAX_COLUMNS, MAX_GROUPS = 10, 30


class Protected(Stratum):
    """A column of groups. `reference` is one of its levels or, with `edges`, a value in one bin."""

    edges: Annotated[Some[Number], Field(max_length=MAX_GROUPS - 1)] | None = None
    reference: Text

    @model_validator(mode="before")
    @classmethod
    def _has_a_reference(cls, given: Any) -> Any:
        if isinstance(given, dict) and given.keys() <= {"column", "edges"}:
            raise InputError(
                "name the group that the others are compared with, as in "
                "{column: sex, reference: male}."
            )
        return given

    @model_validator(mode="after")
    def _a_bin_is_named_by_a_number(self) -> Self:
        try:
            if self.edges:
                TypeAdapter(Number).validate_python(self.reference)
        except ValidationError:
            problem = f"with `edges`, give a number in the reference bin, not '{self.reference}'."
            raise InputError(problem, ("reference",)) from None
        return self

    @property
    def reference_level(self) -> str:
        if not self.edges:
            return self.reference
        return band_names(self.edges)[bisect_right(self.edges, float(self.reference))]


class FairnessConfig(Config):
    fairness: Many[Annotated[Protected, ShortFor("column")]] = Field(
        default_factory=list, max_length=MAX_COLUMNS
    )


def protected_columns(config: Config) -> list[Protected]:
    return FairnessConfig.of(config).fairness


def columns(config: Config) -> dict[str, Key]:
    return {each.column: ("fairness", k) for k, each in enumerate(protected_columns(config))}


def problems(config: Config, _: object) -> Iterator[InputError]:
    names, roles = [each.column for each in protected_columns(config)], config.columns
    if name := repeated(names):
        yield InputError(f"'{name}' is listed twice. List it once.", ("fairness",))
    taken = dict.fromkeys(config.target.inputs, "the outcome")
    taken |= {roles.id or "": "the ID", roles.date.column if roles.date else "": "the date"}
    taken[grade_column(config)] = "the name of the model's grades"
    for index, name in enumerate(names):
        for role in (role for each, role in taken.items() if label_key(each) == label_key(name)):
            problem = f"'{name}' is {role}. Name a column of groups, such as sex or age."
            yield InputError(problem, ("fairness", index, "column"))
