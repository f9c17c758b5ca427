"""The kinds of value that settings take. YAML hands every one of them over as text."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from pathlib import Path
from typing import Annotated, Any, TypeVar

from pydantic import (
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    GetCoreSchemaHandler,
    GetJsonSchemaHandler,
    model_validator,
)

from reportgen.errors import InputError

T = TypeVar("T")


def label_key(label: str) -> str:
    """What two spellings of one label share: `Yes` and `yes `, or `1` and `1.0`."""
    folded = unicodedata.normalize("NFC", " ".join(label.split()).casefold())
    return re.sub(r"^(?:-(0)|(-?\d+))(?:\.0+|,00?)?$", r"\1\2", folded)


def repeated(names: Iterable[str]) -> str | None:
    seen = set()
    for name in names:
        if label_key(name) in seen:
            return name
        seen.add(label_key(name))
    return None


def _as_text(value: Any) -> Any:
    """A config given as a dict may hold numbers, booleans, dates and paths."""
    if isinstance(value, date):
        return value.isoformat()
    if value is None or isinstance(value, dict | list | tuple):
        return value
    if re.search("[\0\ud800-\udfff]", text := str(value)):
        raise InputError("this holds a character that is no text. Put a path in single quotes.")
    return text


def _as_list(value: Any) -> Any:
    return value if value is None or isinstance(value, list | tuple) else [value]


def _as_day(value: Any) -> date:
    """Stricter than pydantic, which would take a number for a Unix time."""
    try:
        return date.fromisoformat(str(_as_text(value))[:10])
    except ValueError:
        raise InputError(f"'{value}' is not a date. Write it as 2026-12-31.") from None


@dataclass(frozen=True)
class Or:
    """Tells the JSON Schema of a short form. With no types, it is one item for a list."""

    types: tuple[str, ...] = ()

    def __get_pydantic_json_schema__(self, core: Any, handler: GetJsonSchemaHandler) -> Any:
        schema = handler(core)
        return {"anyOf": [schema, {"type": list(self.types)} if self.types else schema["items"]]}


SCALAR = ("string", "number", "boolean")
Day = Annotated[date, BeforeValidator(_as_day)]
Text = Annotated[str, Field(min_length=1), BeforeValidator(_as_text), Or(SCALAR)]
Number = Annotated[float, Field(allow_inf_nan=False)]
Share = Annotated[float, Field(gt=0, le=1, allow_inf_nan=False)]
Many = Annotated[list[T], BeforeValidator(_as_list), Or()]  # a lone value stands for a list of one
Some = Annotated[list[T], Field(min_length=1), BeforeValidator(_as_list), Or()]


@dataclass(frozen=True)
class UnknownKey:
    """Stands in for the value of a misspelt key, to bring the right spellings to its error."""

    choices: list[str]


class Settings(BaseModel):
    """A block of the config. A key that it does not know is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        known = [field.alias or name for name, field in cls.model_fields.items()]
        return {key: value if key in known else UnknownKey(known) for key, value in given.items()}


@dataclass(frozen=True)
class ShortFor:
    """Lets a lone value stand for a block that holds only this key."""

    key: str

    def __get_pydantic_core_schema__(self, source: Any, handler: GetCoreSchemaHandler) -> Any:
        return BeforeValidator(self._expand).__get_pydantic_core_schema__(source, handler)

    def __get_pydantic_json_schema__(self, core: Any, handler: GetJsonSchemaHandler) -> Any:
        return Or(SCALAR).__get_pydantic_json_schema__(core, handler)

    def _expand(self, given: Any) -> Any:
        return given if isinstance(given, dict | list) else {self.key: given}


def located(folder: Path, path: str) -> Path:
    """Where a path of the config leads, from the config's folder."""
    return folder / Path(path).expanduser()
