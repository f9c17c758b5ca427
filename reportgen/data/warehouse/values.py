"""A column's values in the engine, as they would be read from a file."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import ibis

from reportgen.config.data import Decimal
from reportgen.data.dates import TIME_OF_DAY
from reportgen.data.numbers import MOST_DECIMALS, numeric_codes


@ibis.udf.scalar.builtin  # type: ignore[untyped-decorator]
def exact_text(value) -> str:  # type: ignore[no-untyped-def,empty-body]
    """Text that compares byte by byte, whatever its collation. `sql.finished` spells it out."""


def double(number: float) -> Any:
    """Written bare, 0.1 would be a decimal, and may not convert to the float that Python has."""
    return ibis.literal(repr(float(number))).cast("float64")


def bucket(number: Any, cuts: Sequence[float], first: int = 0) -> Any:
    """How many of these rising cuts a number has reached, by bisection. NULL stays NULL."""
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
    """The steps of `numbers.rounded`, with the same result to the last bit below 1e22."""
    size = ibis.greatest(number.abs(), double(1e-300))
    decimals = ibis.least(digits - 1 - size.log10().floor(), MOST_DECIMALS)
    up, down = (double(10) ** ibis.greatest(power, 0) for power in (decimals, -decimals))
    return (number * up / down + double(0.5)).floor().cast("float64") * down / up


@dataclass(frozen=True, eq=False)
class Values:
    column: Any
    missing_codes: Sequence[str]
    decimal: Decimal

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
        """Whether a row may hold something other than a number, such as a code for a gap."""
        return self.is_text or (self.is_number and bool(self._numeric_codes))

    @property
    def has_zone(self) -> bool:
        return getattr(self.column.type(), "timezone", None) is not None

    @property
    def plain(self) -> str:
        """The numbers among texts that every engine can convert."""
        mark = f"[{self.decimal}]"
        return f"^ *[+-]?([0-9]+{mark}?[0-9]*|{mark}[0-9]+)([eE][+-]?[0-9]{{1,3}})? *$"

    @cached_property
    def label(self) -> Any:
        """The value itself, in a type that every engine returns alike."""
        kind = self.column.type()
        if self.is_date:
            return self.column.cast("date")
        if kind.is_floating():
            return self._float + double(0)  # no minus zero
        if kind.is_integer() and not kind.is_uint64():
            return self.column.cast("int64")
        if kind.is_boolean():
            return self.column
        return exact_text(self.column).nullif("NaN") if self.is_number else exact_text(self.column)

    def date(self, by_month: bool) -> Any:
        """Without the time of day, and perhaps without the day."""
        if self.is_date and by_month:  # by way of a local time, to keep time zones out of it
            return self.label.cast("timestamp").truncate("M").cast("date")
        return self.label.re_replace(TIME_OF_DAY, "") if self.is_text else self.label

    @cached_property
    def number(self) -> Any:
        """A float, and NULL for all that is missing or no number."""
        number = self._float
        for code in self._numeric_codes:
            number = number.nullif(double(code))
        return number

    @cached_property
    def word(self) -> Any:
        """A declared code, or text that is no plain number. Python then says what it means."""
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
        # Through text, a stored 0.7 stays 0.7. Widening it gives 0.69999999, under a cutoff.
        inexact = kind.is_float32() or (kind.is_decimal() and (kind.precision or 99) > 15)
        number = (exact_text(self.column) if inexact else self.column).cast("float64")
        if kind.is_decimal():
            return number.nullif(double(math.nan))
        # NULLIF will not do: Parquet's statistics omit NaN, and DuckDB trusts them in comparisons.
        return ibis.cases((~self.column.isnan(), number))
