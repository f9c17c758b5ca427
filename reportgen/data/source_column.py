"""One column of a table in memory, which can be read as labels, as numbers or as IDs."""

import re
from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from reportgen.config.fields import TRUTH_VALUES, label_key
from reportgen.data.arrow import encode, from_numpy, is_text, matching, to_mask, to_numpy
from reportgen.data.cached import cached_property
from reportgen.data.coded_numbers import CodedNumbers
from reportgen.data.numbers import Convention, numeric_codes, parse
from reportgen.results.figures import Message
from reportgen.stats.types import Bools, Floats, Ints

# How R, pandas, SQL, Excel and SAS write a missing number. In a column of labels they are labels.
MISSING_NUMBERS = frozenset({"na", "nan", "<na>", "n/a", "null", "none", "."})
# What a spreadsheet saves for a formula that failed: #DIV/0!, #NAME?, #N/A, or German's #NV.
SPREADSHEET_ERROR = r"#[^\s!?]+[!?]|#n/?[avd]|#n/b"
FEW_LEVELS = 8  # up to which a pass for each is quicker than bincount, which copies the codes twice


class Fault(IntEnum):
    """Why a value cannot be used as a number."""

    NONE = 0
    TEXT = 1
    AMBIGUOUS = 2  # 1,234 when the decimal mark is not known
    BARE_AMONG_PERCENT = 3  # 5 in a column that also has 5%


@dataclass(frozen=True)
class Labels:
    """A categorical column, like R's factor."""

    codes: Ints  # each row's index in `levels`, or -1 where it is missing
    levels: tuple[str, ...]

    def take(self, rows: Ints | Bools | slice) -> "Labels":
        return Labels(self.codes[rows], self.levels)

    def lookup(self, by_level: list[Any], missing: Any) -> NDArray[Any]:
        """Give each row the value that belongs to its level."""
        return np.array([*by_level, missing])[self.codes]

    def places_in(self, labels: list[str] | tuple[str, ...]) -> Ints:
        """Return each row's index among these labels, whatever its spelling, or else -1."""
        place = {label_key(label): index for index, label in enumerate(labels)}
        return self.lookup([place.get(label_key(level), -1) for level in self.levels], -1)

    def is_in(self, labels: list[str]) -> Bools:
        return self.places_in(labels) >= 0

    def sizes(self, weights: Ints | Floats | None = None) -> NDArray[Any]:
        """Return the number of rows at each level, or their total weight."""
        if weights is None and 0 < len(self.levels) <= FEW_LEVELS:
            return np.array([np.count_nonzero(self.codes == k) for k in range(len(self.levels))])
        return np.bincount(self.codes + 1, weights, len(self.levels) + 1)[1:]

    def present(self) -> "Labels":
        """Drop the levels that no row has."""
        used = self.sizes() > 0
        levels = tuple(level for level, keep in zip(self.levels, used, strict=True) if keep)
        return Labels(self.lookup(list(np.cumsum(used) - 1), -1), levels)

    def members(self) -> list[Ints]:
        """Return the rows of each level."""
        order = np.argsort(self.codes, kind="stable")
        starts = np.searchsorted(self.codes[order], range(len(self.levels)))
        return [*np.split(order, starts)[1:]]


class SourceColumn:
    """An Arrow column. It is converted once, and only to the forms that are asked for."""

    coded: CodedNumbers | None = None  # only a column that lets go of its numbers has these

    def __init__(
        self, column: Any, missing_codes: list[str], convention: Convention, repeats: Ints | None
    ) -> None:
        self._column, self._convention, self._repeats = normalised(column), convention, repeats
        self.rows = len(column)
        self.notes: set[Message] = set()  # anything unusual about how it was read, for the report
        self._has_percent_signs = False  # known once the numbers are parsed
        self._codes_as_typed = {label_key(code): code for code in missing_codes}
        self.missing_codes = set(self._codes_as_typed)

    def take(self, rows: Ints) -> "SourceColumn":
        codes = list(self._codes_as_typed.values())
        repeats = None if self._repeats is None else self._repeats[rows]
        # Arrow joins all the chunks before it takes from any, so slice out the span first.
        start, stop = (int(rows.min()), int(rows.max()) + 1) if len(rows) else (0, 0)
        column = self._column[start:stop].take(from_numpy(rows - start))
        taken = SourceColumn(column, codes, self._convention, repeats)
        taken.notes |= self.notes
        return taken

    @cached_property
    def text(self) -> Any:
        return _as_text(self._column)

    @cached_property
    def _encoded(self) -> tuple[Ints, Any]:
        if not (is_text(self._column) or pa.types.is_integer(self._column.type)):
            return encode(self.text)
        # Making text of the distinct values alone spares a copy of the column.
        codes, distinct = encode(self._column)
        places, spellings = encode(_as_text(pa.chunked_array([distinct])))
        if len(spellings) != len(distinct):  # trimming has made some of them equal
            codes = np.append(places, np.int32(-1))[codes]
        return codes, spellings

    @property
    def spellings(self) -> Any:
        """The distinct values, as trimmed text."""
        return self._encoded[1]

    @cached_property
    def distinct(self) -> int:
        return len(self.spellings)

    @cached_property
    def labels(self) -> Labels:
        return to_labels(*self._encoded, self.missing_codes, self._repeats)

    @cached_property
    def identities(self) -> Ints:
        """A number for each row's ID, in sorted order. Each row with no ID gets a higher one."""
        codes, values = self._encoded
        ranks = to_numpy(pc.rank(values), np.uint64).astype(int)
        blank = to_numpy(pc.utf8_length(values), np.int64) == 0
        for code in self.missing_codes:
            blank |= to_mask(pc.equal(pc.utf8_lower(values), code))
        unknown = np.append(blank, True)[codes]
        return np.where(unknown, len(values) + np.cumsum(unknown), np.append(ranks, 0)[codes])

    @cached_property
    def numbers(self) -> tuple[Floats, Ints]:
        """The values as floats, with NaN where missing, and the `Fault` of each."""
        values, faults = self._plain_numbers or self._parsed_numbers()
        codes = numeric_codes(self.missing_codes, self._convention.stated)
        return (np.where(np.isin(values, codes), np.nan, values) if codes else values), faults

    def __getitem__(self, rows: Ints) -> Floats:
        """Return the numbers in these rows, whatever their faults."""
        return (self.coded or self.numbers[0])[rows]

    @cached_property
    def largest(self) -> float:
        """The largest absolute number, or infinity if any value has a fault."""
        values, faults = self.numbers
        if faults.any():
            return np.inf
        return float(max(np.fmax.reduce(values, initial=0), -np.fmin.reduce(values, initial=0)))

    @cached_property
    def has_gaps(self) -> bool:
        """Whether any row has no number."""
        return bool(np.isnan(self.numbers[0]).any())

    @cached_property
    def coded_missing(self) -> Labels:
        """Which of the declared codes for a missing value each row holds, if any."""
        if not self.missing_codes:
            return Labels(np.broadcast_to(np.int16(-1), self.rows), ())
        places = np.full(self.rows, -1, np.int16)
        values = (self._plain_numbers or self._parsed_numbers())[0]
        for place, code in enumerate(self._codes_as_typed):
            places[np.isin(values, numeric_codes([code], self._convention.stated))] = place
            if is_text(self._column):
                matches = to_mask(pc.equal(pc.utf8_lower(self.spellings), code))
                places[np.append(matches, False)[self._encoded[0]]] = place
        return Labels(places, tuple(self._codes_as_typed.values()))

    @cached_property
    def holds_numbers(self) -> bool:
        """Whether most distinct values are numbers. One stray word does not make it categorical."""
        values, faults = self.numbers
        if pa.types.is_boolean(self._column.type) or self._is_true_false_text:
            return False
        if not faults.any() or not (words := faults == Fault.TEXT).any():
            return True
        return len(np.unique(values[~np.isnan(values)])) > len(np.unique(self._encoded[0][words]))

    @cached_property
    def _is_true_false_text(self) -> bool:
        """Whether it is a flag written as True and False, which elsewhere may be 1 and 0."""
        if not is_text(self._column) or self._plain_numbers or self.distinct > 12:
            return False
        words = {spelling.casefold() for spelling in self.spellings.to_pylist()}
        others = words - TRUTH_VALUES.keys() - MISSING_NUMBERS - self.missing_codes
        return bool(words & TRUTH_VALUES.keys()) and others <= {"", "0", "1"}

    def has_any(self, rows: Ints) -> bool:
        """Whether any of these rows is filled in."""
        if not is_text(self._column):
            if not self._column.null_count:
                return len(rows) > 0
            return not to_mask(self._column.is_null())[rows].all()
        if not self._column.null_count and pc.min(pc.binary_length(self._column)).as_py():
            return len(rows) > 0  # no value is blank, so a long column need not be encoded
        filled = np.append(to_numpy(pc.utf8_length(self.spellings), np.int64) > 0, False)
        return bool(filled[self._encoded[0][rows]].any())

    @property
    def has_percent_signs(self) -> bool:
        return len(self.numbers[0]) > 0 and self._has_percent_signs

    def content(self) -> list[Any]:
        """Return buffers to hash, which depend on the values and not on their layout in memory."""
        if pa.types.is_floating(self._column.type):
            return [to_numpy(self._column.cast(pa.float64()), np.float64, np.nan)]
        codes, spellings = self._encoded
        return [codes, "\0".join(spellings.to_pylist()).encode()]

    @cached_property
    def _plain_numbers(self) -> tuple[Floats, Ints] | None:
        """The values by a simple cast, or None if they need parsing."""
        kind = self._column.type
        if is_text(self._column) and not self._convention.allows_plain:
            return None
        # Cast through text: a float32 0.7 widens to 0.69999999, which is under a cutoff of 0.7.
        exact = self.text if pa.types.is_decimal(kind) or kind == pa.float32() else self._column
        try:
            exact[:1000].cast(pa.float64(), safe=False)  # Arrow is slow to fail on many words
            values = to_numpy(exact.cast(pa.float64(), safe=False), np.float64, np.nan)
        except (pa.ArrowInvalid, pa.ArrowNotImplementedError):
            return None
        return values, np.zeros(len(values), np.int8)

    def _parsed_numbers(self) -> tuple[Floats, Ints]:
        codes, spellings = self._encoded
        if self._is_true_false_text:
            for word, digit in TRUTH_VALUES.items():
                spellings = pc.replace_substring_regex(spellings, f"(?i){word}", digit)
        parsed = parse(spellings, self._convention)
        markers = "|".join(map(re.escape, sorted(self.missing_codes | MISSING_NUMBERS)))
        missing = matching(spellings, f"(?i)^({markers}|{SPREADSHEET_ERROR}|)$".replace("\\ ", " "))
        kinds = [missing, np.isnan(parsed.values), parsed.ambiguous, parsed.bare_among_percent]
        faults = np.select(kinds, list(Fault)).astype(np.int8)
        self.notes.update(parsed.notes)
        self._has_percent_signs = parsed.has_percent_signs
        values = np.where(missing, np.nan, parsed.values)
        # A null has the code -1, so it takes the appended entry.
        return np.append(values, np.nan)[codes], np.append(faults, np.int8(Fault.NONE))[codes]


def normalised(column: Any) -> Any:
    """Return a column with no dictionary, with local times or dates, and with null for NaN."""
    if pa.types.is_dictionary(column.type):
        column = column.cast(column.type.value_type)
    if pa.types.is_timestamp(column.type):
        local = pc.local_timestamp(column)
        whole_days = pc.all(pc.equal(local, pc.floor_temporal(local, unit="day"))).as_py()
        column = local.cast(pa.date32()) if whole_days else local
    if pa.types.is_floating(column.type) and pc.any(nan := pc.is_nan(column)).as_py():
        column = pc.if_else(nan, pa.nulls(1, column.type)[0], column)
    return column


def _as_text(column: Any) -> Any:
    text = pc.utf8_trim_whitespace(column.cast(pa.large_string()))
    if column.type == pa.float64() and matching(text, r"e\+1[0-7]$").any():
        # Arrow writes a long code such as 20250100001 as 2.0250100001e+10.
        is_whole = pc.equal(column, pc.trunc(column))
        is_code = pc.and_(pc.match_substring_regex(text, r"e\+1[0-7]$"), is_whole)
        digits = column.cast(pa.int64(), safe=False).cast(pa.large_string())
        return pc.if_else(is_code, digits, text)
    return text


def to_labels(codes: Ints, dictionary: Any, missing: set[str], repeats: Ints | None) -> Labels:
    """Merge the spellings of each label under the commonest, and put the levels in byte order."""
    spellings: list[str] = dictionary.to_pylist()
    counts = Labels(codes, tuple(spellings)).sizes(repeats)
    keys = [label_key(spelling) for spelling in spellings]
    rarest_first = sorted(zip(counts.tolist(), spellings, keys, strict=True))
    names = {key: spelling for _, spelling, key in rarest_first if key and key not in missing}
    place = {key: index for index, key in enumerate(sorted(names, key=names.__getitem__))}
    recoded = np.array([*(place.get(key, -1) for key in keys), -1], np.int32)[codes]
    return Labels(recoded, tuple(sorted(names.values())))
