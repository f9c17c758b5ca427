"""Settings that say which rows and columns to use, and what they mean."""

import re
from itertools import pairwise
from typing import Annotated, Any, Literal, Self
from zoneinfo import available_timezones

from pydantic import AfterValidator, BeforeValidator, Discriminator, Field, Tag, model_validator

from reportgen.config.address import checked_address, database_file, with_database_file
from reportgen.config.fields import Many, Number, Or, Settings, ShortFor, Some, Text
from reportgen.errors import InputError, suggestion, without_passwords

Role = Literal["train", "validation", "test", "monitor"]
Decimal = Literal[".", ","]
Period = Literal["month", "quarter", "year"]


class Range(Settings):
    start: Text | None = Field(None, alias="from")
    end: Text | None = Field(None, alias="to")

    @model_validator(mode="after")
    def _bounded(self) -> Self:
        if self.start is None and self.end is None:
            raise InputError("give `from`, `to` or both.")
        return self


def _kind_of_condition(given: Any) -> str:
    return "<range>" if isinstance(given, dict | Range) else "<labels>"


def _kind_with_negation(given: Any) -> str:
    is_negated = isinstance(given, Not) or (isinstance(given, dict) and "not" in given)
    return "<not>" if is_negated else _kind_of_condition(given)


InRange = Annotated[Range, Tag("<range>")]
AmongLabels = Annotated[Some[Text], Tag("<labels>")]


class Not(Settings):
    """Every row that does not meet the condition, a row with no value included."""

    condition: Annotated[InRange | AmongLabels, Discriminator(_kind_of_condition)] = Field(
        alias="not"
    )


Condition = Annotated[
    InRange | Annotated[Not, Tag("<not>")] | AmongLabels, Discriminator(_kind_with_negation)
]
Rule = dict[Text, Condition]  # a row meets it by meeting the condition of every column


def _separator(given: str) -> str:
    mark = {"tab": "\t", "\\t": "\t", "space": " "}.get(given.lower(), given)
    if len(mark) != 1 or not mark.isascii() or mark in '"\r\n':
        raise InputError("give one character in quotes, such as ';', or the word tab or space.")
    return mark


def _encoding(given: str) -> str:
    try:
        "a".encode(given)
    except (LookupError, UnicodeError):
        raise InputError(
            f"'{given}' is no encoding. Give one such as utf-8, cp1250 or shift_jis."
        ) from None
    return given


def _local(path: str) -> str:
    if "://" in path:
        raise InputError("this names a file on this machine. For a database, use `connect`.")
    return path


def _without_a_password(query: str) -> str:
    if any(without_passwords(text) != text for text in re.findall("'[^']*'", query)):
        raise InputError("this holds a password, and the report records it. Read a view instead.")
    return query


def _zone(name: str) -> str:
    if name not in (zones := available_timezones()):
        raise InputError(f"this is no time zone. {suggestion(name, sorted(zones))}")
    return name


def _dotted(given: Any) -> Any:
    return given if isinstance(given, dict | list | tuple) else str(given).split(".")


class Dataset(Settings):
    path: Annotated[Text, AfterValidator(_local)] | None = None
    connect: Annotated[Text, AfterValidator(checked_address)] | None = None
    table: (
        Annotated[list[Text], Field(min_length=1, max_length=3), BeforeValidator(_dotted), Or()]
        | None
    ) = None
    query: Annotated[Text, AfterValidator(_without_a_password)] | None = None
    time_zone: Annotated[Text, AfterValidator(_zone)] | None = None
    fetch_limit: Annotated[int, Field(ge=0)] | None = None
    role: Role = "test"
    where: Rule = Field(default_factory=dict)
    sheet: Text | None = None
    names: Some[Text] | None = None  # of the columns, in a file with no header
    separator: Annotated[Text, AfterValidator(_separator)] | None = None
    decimal: Decimal | None = None
    encoding: Annotated[Text, AfterValidator(_encoding)] | None = None
    date_format: Text | None = None

    @model_validator(mode="after")
    def _settings_suit_the_source(self) -> Self:
        if self.connect and [self.table, self.query, self.path].count(None) != 2:
            raise InputError("with `connect`, give one of `table`, `query` and `path`.")
        unfit = (
            ["sheet", "encoding", "names"]
            if self.connect
            else ["table", "query", "time_zone", *["fetch_limit"] * bool(self.path)]
        )
        unfit += ["separator", "decimal"] if self.connect and not self.is_delimited else []
        for name in (name for name in unfit if getattr(self, name) is not None):
            message = "an engine has no use for this here. Remove it."
            raise InputError(message if self.connect else "this needs `connect`.", (name,))
        commas = (
            self.separator == "," if self.separator else ".tsv" not in (self.path or "").lower()
        )
        if self.connect and not commas and not (self.separator and self.decimal):
            raise InputError("DuckDB is not left to guess. Set both `separator` and `decimal`.")
        return self

    @property
    def is_delimited(self) -> bool:
        """For DuckDB, which reads anything else as Parquet."""
        return bool(self.path and re.search(r"(?i)\.(csv|tsv|txt)(\.gz|\.zst)?$", self.path))

    @property
    def file(self) -> str | None:
        """The file that holds the rows: a data file, or a DuckDB database."""
        return self.path or database_file(self.connect)

    def with_file(self, file: str | None) -> "Dataset":
        if file and self.connect and not self.path:
            return self.model_copy(update={"connect": with_database_file(self.connect, file)})
        return self.model_copy(update={"path": file})

    @property
    def reading(self) -> str:
        """What must be the same for two datasets to share one reading of a table."""
        return self.model_dump_json(exclude={"path", "role", "where", "fetch_limit"})


class Split(Settings):
    test: Annotated[float, Field(gt=0, lt=1)] | None = None
    folds: Annotated[int, Field(ge=2, le=100)] | None = None
    seed: Annotated[int, Field(ge=0)] = 1

    @model_validator(mode="after")
    def _one_kind(self) -> Self:
        if (self.test is None) == (self.folds is None):
            raise InputError("give either `test`, the share to hold out, or `folds`.")
        return self

    @property
    def samples(self) -> list[str]:
        return ["train", "out_of_fold" if self.folds else "test"]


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
