"""Settings that say which rows and columns to use, and what they mean."""

import re
from itertools import pairwise
from typing import Annotated, Any, Literal, Self
from zoneinfo import available_timezones

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from reportgen.config.address import database_file, require_no_password, with_database_file
from reportgen.config.conditions import Rule
from reportgen.config.fields import Many, Number, Or, Settings, ShortFor, Some, Text, label_key
from reportgen.errors import InputError, suggestion, without_passwords

Role = Literal["train", "validation", "test", "monitor"]
DecimalMark = Literal[".", ","]
Period = Literal["month", "quarter", "year"]
TableName = Annotated[list[Text], Field(min_length=1, max_length=3)]  # catalog, schema and table


def _parse_separator(given: str) -> str:
    mark = {"tab": "\t", "\\t": "\t", "space": " "}.get(given.lower(), given)
    if len(mark) != 1 or not mark.isascii() or mark in '"\r\n':
        raise InputError("give one character in quotes, such as ';', or the word tab or space.")
    return mark


def _check_encoding(given: str) -> str:
    try:
        "a".encode(given)
    except (LookupError, UnicodeError):
        raise InputError(
            f"'{given}' is no encoding. Give one such as utf-8, cp1250 or shift_jis."
        ) from None
    return given


Separator = Annotated[Text, AfterValidator(_parse_separator)]
Encoding = Annotated[Text, AfterValidator(_check_encoding)]


def _check_path_is_local(path: str) -> str:
    if "://" in path:
        raise InputError("this names a file on this machine. For a database, use `connect`.")
    return path


def _check_has_no_password(query: str) -> str:
    if any(without_passwords(text) != text for text in re.findall("'[^']*'", query)):
        raise InputError("this holds a password, and the report records it. Read a view instead.")
    return query


def _check_time_zone(name: str) -> str:
    if name not in (zones := available_timezones()):
        raise InputError(f"this is no time zone. {suggestion(name, sorted(zones))}")
    return name


def _on_one_line(label: str) -> str:
    if not label.strip():
        raise InputError("this label is blank. Give one, or remove it.")
    return " ".join(label.split())


# What the report calls a dataset or a column.
Label = Annotated[Text, Field(max_length=80), AfterValidator(_on_one_line)]


def _split_table_name(given: Any) -> Any:
    """Split a table's name, such as `schema.table`, into its parts."""
    return given if isinstance(given, dict | list | tuple) else str(given).split(".")


class Dataset(Settings):
    """Where a sample's rows come from, how to read them, and what the sample is for."""

    path: Annotated[Text, AfterValidator(_check_path_is_local)] | None = None
    connect: Annotated[Text, AfterValidator(require_no_password)] | None = None
    table: Annotated[TableName, BeforeValidator(_split_table_name), Or()] | None = None
    query: Annotated[Text, AfterValidator(_check_has_no_password)] | None = None
    time_zone: Annotated[Text, AfterValidator(_check_time_zone)] | None = None
    fetch_limit: Annotated[int, Field(ge=0)] | None = None
    role: Role = "test"
    label: Label | None = None
    where: Rule = Field(default_factory=dict)
    sheet: Text | None = None
    names: Some[Text] | None = None  # column names, for a file that has no header
    separator: Separator | None = None
    decimal: DecimalMark | None = None
    encoding: Encoding | None = None
    date_format: Text | None = None

    @model_validator(mode="after")
    def _settings_suit_the_source(self) -> Self:
        if self.connect and [self.table, self.query, self.path].count(None) != 2:
            raise InputError("with `connect`, give one of `table`, `query` and `path`.")
        if self.connect:
            inapplicable = ["sheet", "encoding", "names"]
            inapplicable += [] if self.is_delimited else ["separator", "decimal"]
        else:
            inapplicable = ["table", "query", "time_zone"]
        for name in (name for name in inapplicable if getattr(self, name) is not None):
            message = "an engine has no use for this here. Remove it."
            raise InputError(message if self.connect else "this needs `connect`.", (name,))
        separator = self.separator or ("\t" if ".tsv" in (self.path or "").lower() else ",")
        if self.connect and separator != "," and not (self.separator and self.decimal):
            raise InputError("DuckDB is not left to guess. Set both `separator` and `decimal`.")
        return self

    @property
    def is_delimited(self) -> bool:
        """Whether the path names a text file. DuckDB reads any other file as Parquet."""
        return bool(self.path and re.search(r"(?i)\.(csv|tsv|txt)(\.gz|\.zst)?$", self.path))

    @property
    def file(self) -> str | None:
        """The file that holds the rows: a data file, or a DuckDB database."""
        return self.path or database_file(self.connect)

    def with_file(self, file: str | None) -> "Dataset":
        """Return a copy that reads its rows from another file."""
        if file and self.connect and not self.path:
            return self.model_copy(update={"connect": with_database_file(self.connect, file)})
        return self.model_copy(update={"path": file})

    @property
    def reading(self) -> str:
        """The settings that two datasets must have in common to share one read of a table."""
        return self.model_dump_json(exclude={"path", "role", "label", "where", "fetch_limit"})


class Split(Settings):
    """How to divide one dataset into training and test rows, or into cross-validation folds."""

    test: Annotated[float, Field(gt=0, lt=1)] | None = None
    folds: Annotated[int, Field(ge=2, le=100)] | None = None
    seed: Annotated[int, Field(ge=0)] = 1

    @model_validator(mode="after")
    def _test_or_folds(self) -> Self:
        if (self.test is None) == (self.folds is None):
            raise InputError("give either `test`, the share to hold out, or `folds`.")
        return self

    @property
    def samples(self) -> list[str]:
        return ["train", "out_of_fold" if self.folds else "test"]


class WeightColumn(Settings):
    column: Text
    kind: Literal["frequency", "sampling"]


class DateColumn(Settings):
    column: Text
    by: Period | None = None


def _check_edges_rise(edges: list[float]) -> list[float]:
    if any(low >= high for low, high in pairwise(edges)):
        raise InputError("list the edges from low to high, each once.")
    return edges


# The edges of bands of a number. A value on an edge belongs to the band above.
RisingEdges = Annotated[Some[Number], AfterValidator(_check_edges_rise)]


class ColumnRoles(Settings):
    """The columns that have a special role, and how to read the values of the others."""

    id: Text | None = None
    date: Annotated[DateColumn, ShortFor("column")] | None = None
    opened: Text | None = None
    exposure: Text | None = None
    weight: WeightColumn | None = None
    missing: dict[Text, Many[Text]] = Field(default_factory=dict)
    categorical: Many[Text] = Field(default_factory=list)
    labels: dict[Text, Label] = Field(default_factory=dict)
    levels: dict[Text, dict[Text, Label]] | None = None  # the names of a column's coded values
    bins: dict[Text, RisingEdges] | None = None

    def edges_of(self, feature: str) -> list[float] | None:
        """Return the edges that `bins` gives a feature, if it gives any."""
        stated = {label_key(name): edges for name, edges in (self.bins or {}).items()}
        return stated.get(label_key(feature))

    def label_of(self, column: str) -> str:
        """Return a column's label, or else its name."""
        same = (
            label for name, label in self.labels.items() if label_key(name) == label_key(column)
        )
        return next(same, column)

    def level_name(self, column: str, level: str) -> str:
        return level_name(self.levels or {}, column, level)


def level_name(levels: dict[str, dict[str, str]], column: str, level: str) -> str:
    """Return the name that `columns.levels` gives a level, or to each part of a merged group."""
    own = next((each for name, each in levels.items() if label_key(name) == label_key(column)), {})
    names = {label_key(value): name for value, name in own.items()}
    parts = [level] if label_key(level) in names else level.split(" + ")
    return " + ".join(names.get(label_key(part), part) for part in parts)


class Stratum(Settings):
    """A column to break the results down by. `edges` cuts a numeric one into bands."""

    column: Text
    edges: RisingEdges | None = None
