"""Settings that say which rows and columns to use, and what they mean."""

from itertools import pairwise
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, Discriminator, Field, Tag, model_validator

from reportgen.config.fields import Many, Number, Settings, ShortFor, Some, Text, repeated
from reportgen.errors import InputError

MOST_CLASSES = 20
Role = Literal["train", "validation", "test", "monitor"]
Decimal = Literal[".", ","]
Period = Literal["month", "quarter", "year"]


class Target(Settings):
    column: Text | None = None
    positive: Some[Text] | None = None
    negative: Some[Text] | None = None
    classes: Annotated[list[Text], Field(max_length=MOST_CLASSES)] | None = None
    exclude: Many[Text] = Field(default_factory=list)
    positives: Text | None = None
    total: Text | None = None

    @model_validator(mode="after")
    def _one_shape(self) -> Self:
        given = set(self.model_dump(exclude_defaults=True))
        if given == {"column"}:
            raise InputError("say which label is the event, as in `positive: bad`.")
        two_classes = given - {"negative", "exclude"} == {"column", "positive"}
        many_classes = given - {"exclude"} == {"column", "classes"}
        if not (two_classes or many_classes or given == {"positives", "total"}):
            raise InputError(
                "give `column` with `positive`, or `column` with `classes`, "
                "or `positives` with `total`."
            )
        if self.classes is not None and len(self.classes) < 3:
            message = "list three classes or more. For two, name the event with `positive`."
            raise InputError(message, ("classes",))
        lists = (self.positive, self.negative, self.classes, self.exclude)
        if label := repeated(label for labels in lists for label in labels or ()):
            raise InputError(f"the label '{label}' is listed twice. Give it one meaning.")
        return self

    @property
    def inputs(self) -> list[str]:
        return [name for name in (self.column, self.positives, self.total) if name]


class Range(Settings):
    start: Text | None = Field(None, alias="from")
    end: Text | None = Field(None, alias="to")

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        if self.start is None and self.end is None:
            raise InputError("give `from`, `to` or both.")
        return self


Condition = Annotated[
    Annotated[Range, Tag("<range>")] | Annotated[Some[Text], Tag("<labels>")],
    Discriminator(lambda given: "<range>" if isinstance(given, dict | Range) else "<labels>"),
]


def _separator(given: str) -> str:
    mark = {"tab": "\t", "\\t": "\t"}.get(given.lower(), given)
    if len(mark) != 1 or not mark.isascii() or mark in '"\r\n':
        raise InputError("give one character in quotes, such as ';', or the word tab.")
    return mark


def _encoding(given: str) -> str:
    try:
        "a".encode(given)
    except (LookupError, UnicodeError):
        raise InputError(
            f"'{given}' is no encoding. Give one such as utf-8, cp1250 or shift_jis."
        ) from None
    return given


class Dataset(Settings):
    path: Text | None = None
    role: Role = "test"
    where: dict[Text, Condition] = Field(default_factory=dict)
    sheet: Text | None = None
    separator: Annotated[Text, AfterValidator(_separator)] | None = None
    decimal: Decimal | None = None
    encoding: Annotated[Text, AfterValidator(_encoding)] | None = None
    date_format: Text | None = None

    @property
    def reading(self) -> tuple[str | None, ...]:
        """What must be the same for two datasets to share one reading of a file."""
        return self.sheet, self.separator, self.decimal, self.encoding, self.date_format


class Split(Settings):
    test: Annotated[float, Field(gt=0, lt=1)] | None = None
    folds: Annotated[int, Field(ge=2, le=100)] | None = None
    seed: Annotated[int, Field(ge=0)] = 1

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.test is None) == (self.folds is None):
            raise InputError("give either `test`, the share to hold out, or `folds`.")
        return self


class Weight(Settings):
    column: Text
    kind: Literal["frequency", "sampling"]


class Dates(Settings):
    column: Text
    by: Period | None = None


class Columns(Settings):
    id: Text | None = None
    date: Annotated[Dates, ShortFor("column")] | None = None
    exposure: Text | None = None
    weight: Weight | None = None
    missing: dict[Text, Many[Text]] = Field(default_factory=dict)
    categorical: Many[Text] = Field(default_factory=list)


class Stratum(Settings):
    column: Text
    edges: Some[Number] | None = None

    @model_validator(mode="after")
    def _rising_edges(self) -> Self:
        if any(low >= high for low, high in pairwise(self.edges or ())):
            raise InputError("list the edges from low to high, each once.", ("edges",))
        return self
