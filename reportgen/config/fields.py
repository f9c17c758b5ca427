"""The kinds of value that settings take. YAML hands every one of them over as text."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from reportgen.errors import InputError, suggestion

T = TypeVar("T")


def label_key(label: str) -> str:
    """What two spellings of one label share: `Yes` and `yes `, or `1` and `1.0`."""
    folded = unicodedata.normalize("NFC", " ".join(label.split()).casefold())
    return re.sub(r"^(-?\d+)\.0+$", r"\1", folded)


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
    return value if value is None or isinstance(value, dict | list | tuple) else str(value)


def _as_list(value: Any) -> Any:
    return value if value is None or isinstance(value, list | tuple) else [value]


def _as_day(value: Any) -> date:
    """Stricter than pydantic, which would take a number for a Unix time."""
    try:
        return date.fromisoformat(str(_as_text(value))[:10])
    except ValueError:
        raise InputError(f"'{value}' is not a date. Write it as 2026-12-31.") from None


Day = Annotated[date, BeforeValidator(_as_day)]
Text = Annotated[str, Field(min_length=1), BeforeValidator(_as_text)]
Number = Annotated[float, Field(allow_inf_nan=False)]
Share = Annotated[float, Field(gt=0, le=1, allow_inf_nan=False)]
Many = Annotated[list[T], BeforeValidator(_as_list)]  # a lone value stands for a list of one
Some = Annotated[list[T], Field(min_length=1), BeforeValidator(_as_list)]


class Settings(BaseModel):
    """A block of the config. A key that it does not know is an error."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, given: Any) -> Any:
        known = [field.alias or name for name, field in cls.model_fields.items()]
        for key in given if isinstance(given, dict) else ():
            if key not in known:
                raise InputError(f"this key is unknown. {suggestion(str(key), known)}", (key,))
        return given


def short_for(key: str) -> BeforeValidator:
    """Lets a lone value stand for a block that holds only this key."""

    def expand(given: Any) -> Any:
        return given if isinstance(given, dict | list) else {key: given}

    return BeforeValidator(expand)
