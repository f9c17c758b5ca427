"""SQL expressions that read a column as a label, a date or a number.

They mirror what `SourceColumn` does to a column of a file, so that the same data gives the same
figures in a file and in any engine.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from typing import Any

import ibis

from reportgen.config.data import DecimalMark
from reportgen.data.dates import TIME_OF_DAY
from reportgen.data.numbers import MAX_DECIMALS, numeric_codes, plain_pattern


@ibis.udf.scalar.builtin  # type: ignore[untyped-decorator]
def exact_text(value) -> str:  # type: ignore[no-untyped-def,empty-body]
    """Cast to text that compares byte by byte, whatever the column's collation.

    This is a placeholder, which `sql.to_sql` replaces with each engine's CAST and COLLATE.
    """


def double(number: float) -> Any:
    """Return a float literal. A bare 0.1 is a decimal in SQL, and may convert to another float."""
    return ibis.literal(repr(float(number))).cast("float64")


def any_value(kind: Any) -> object:
    """Return some value of a key's type, to take the place of NULL."""
    if kind.is_date():
        return date(2000, 1, 1)
    return "" if kind.is_string() else False if kind.is_boolean() else 0


def bucket(number: Any, cuts: Sequence[float], first: int = 0) -> Any:
    """Build a CASE that counts how many of the ascending `cuts` a number has reached.

    The CASEs are nested as a binary search. NULL stays NULL.
    """
    if len(cuts) <= 1:
        last = ibis.cases(
            ((number >= double(cuts[0])) if cuts else number.notnull(), first + len(cuts))
        )
        return ibis.cases((number < double(cuts[0]), first), else_=last) if cuts else last
    middle = len(cuts) // 2
    below, above = cuts[:middle], cuts[middle + 1 :]
    return ibis.cases(
        (number < double(cuts[middle]), bucket(number, below, first)),
        else_=bucket(number, above, first + middle + 1),
    )


def rounded(number: Any, digits: int) -> Any:
    """Round to significant digits in SQL. Below 1e22 this equals `numbers.rounded` to the bit."""
    size = ibis.greatest(number.abs(), double(1e-300))
    decimals = ibis.least(digits - 1 - size.log10().floor(), MAX_DECIMALS)
    up, down = (double(10) ** ibis.greatest(power, 0) for power in (decimals, -decimals))
    return (number * up / down + double(0.5)).floor().cast("float64") * down / up


def expit(log_odds: Any) -> Any:
    """Turn log-odds into a probability. They are bounded, as PostgreSQL fails on an overflow."""
    bounded = ibis.least(ibis.greatest(log_odds, double(-500)), double(500))
    return ibis.cases((log_odds.notnull(), double(1) / (double(1) + (-bounded).exp())))


@dataclass(frozen=True, eq=False)
class SqlColumn:
    """One column of an engine's table, with an expression for each way of reading it."""

    column: Any
    missing_codes: Sequence[str]
    decimal: DecimalMark

    @property
    def is_number(self) -> bool:
        return bool(self.column.type().is_numeric()) and not self.column.type().is_boolean()

    @property
    def is_date(self) -> bool:
        return bool(self.column.type().is_date() or self.column.type().is_timestamp())

    @property
    def is_text(self) -> bool:
        return not (self.is_number or self.is_date or self.column.type().is_boolean())

    @property
    def has_words(self) -> bool:
        """Whether a row may hold something other than a number, such as a missing-value code."""
        return self.is_text or (self.is_number and bool(self._numeric_codes))

    @property
    def has_zone(self) -> bool:
        return getattr(self.column.type(), "timezone", None) is not None

    @property
    def plain(self) -> str:
        return plain_pattern(self.decimal)

    @cached_property
    def label(self) -> Any:
        """The value itself, cast to a type that every engine returns in the same way."""
        kind = self.column.type()
        if self.is_date:
            return self.column.cast("date")
        if kind.is_floating():
            return self._float + double(0)  # turns -0.0 into 0.0
        if kind.is_integer() and not kind.is_uint64():
            return self.column.cast("int64")
        if kind.is_boolean():
            return self.column
        return exact_text(self.column).nullif("NaN") if self.is_number else exact_text(self.column)

    def date(self, by_month: bool) -> Any:
        """Return the value without its time of day. `by_month` cuts a typed date to its month."""
        if self.is_date and by_month:  # through a local timestamp, so that no time zone applies
            return self.label.cast("timestamp").truncate("M").cast("date")
        return self.label.re_replace(TIME_OF_DAY, "") if self.is_text else self.label

    @cached_property
    def number(self) -> Any:
        """The value as a float, or NULL if it is missing or is not a number."""
        number = self._float
        for code in self._numeric_codes:
            number = number.nullif(double(code))
        return number

    def rounded_number(self, digits: int | None) -> Any:
        """Return `number`, to a model's `significant_digits` if it has any."""
        return rounded(self.number, digits) if digits else self.number

    @cached_property
    def word(self) -> Any:
        """The value as text if it is a missing-value code or not a plain number, else NULL.

        These values are sent back as they are, for Python to decide what they mean.
        """
        if not self.has_words:
            return ibis.null("string")
        codes = [(self._float == double(code), text) for code, text in self._numeric_codes.items()]
        words = [(~self.label.re_search(self.plain), self.label)] if self.is_text else []
        return exact_text(ibis.cases(*words, *codes))

    @cached_property
    def _numeric_codes(self) -> dict[float, str]:
        return {n: code for code in self.missing_codes for n in numeric_codes([code], self.decimal)}

    @cached_property
    def _float(self) -> Any:
        kind = self.column.type()
        if kind.is_boolean():
            return self.column.cast("int32").cast("float64")
        if self.is_date:
            return ibis.null("float64")
        if self.is_text:
            text = self.label if self.decimal == "." else self.label.replace(",", ".")
            return ibis.cases((self.label.re_search(self.plain), text.cast("float64")))
        if kind.is_integer():
            return self.column.cast("float64")
        # Cast through text: a float32 0.7 widens to 0.69999999, which is under a cutoff of 0.7.
        inexact = kind.is_float32() or (kind.is_decimal() and (kind.precision or 99) > 15)
        number = (exact_text(self.column) if inexact else self.column).cast("float64")
        if kind.is_decimal():
            return number.nullif(double(math.nan))
        # NULLIF will not do: Parquet's statistics omit NaN, and DuckDB trusts them in comparisons.
        return ibis.cases((~self.column.isnan(), number))
