"""A column of a wide table, which is read from its file when needed and then let go."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa

from reportgen.data.cached import cached_property
from reportgen.data.coded_numbers import CodedNumbers
from reportgen.data.numbers import Convention
from reportgen.data.source import MAX_LABELS
from reportgen.data.source_column import SourceColumn, normalised
from reportgen.stats.types import Ints

END_ROWS = 4096  # so many are kept at each end, where the search for total rows looks


class InUse(threading.local):
    """The one column of a table that each thread holds in full."""

    column: "RereadColumn | None" = None


class RereadColumn(SourceColumn):
    """It keeps what is small or slow to work out, such as codes and labels, and no more."""

    def __init__(
        self, read: Callable[[], Any], in_use: InUse, codes: list[str], convention: Convention
    ) -> None:
        self._read, self._in_use = read, in_use
        super().__init__(read(), codes, convention, None)
        self._ends = np.arange(END_ROWS), np.arange(self.rows - END_ROWS, self.rows)
        self._at_ends = list(map(super().take, self._ends))
        kind = self._column.type
        self._is_quick = kind == pa.float64() or pa.types.is_integer(kind)  # to make numbers of
        # These are asked of every feature. Later, each would take another reading of the file.
        if self.holds_numbers:
            _ = self.largest, self.has_gaps
            self.coded = CodedNumbers.of(self.numbers[0])
        elif self.distinct <= MAX_LABELS:
            _ = self.labels
        self._hold()

    @cached_property
    def _column(self) -> Any:
        self._hold()
        return normalised(self._read())

    def _hold(self) -> None:
        """Become this thread's one column in full."""
        if self._in_use.column:
            self._in_use.column._let_go()
        self._in_use.column = self

    def _let_go(self) -> None:
        for form in ("_column", "text", "_encoded", "_plain_numbers"):
            vars(self).pop(form, None)
        if self._is_quick or self.coded or not self.holds_numbers:
            vars(self).pop("numbers", None)

    def has_any(self, rows: Ints) -> bool:
        """Look first at a few rows of what is kept, which nearly always spares a reading."""
        few = rows[:END_ROWS]
        if self.holds_numbers and not np.isnan(self[few]).all():
            return True
        if "labels" in vars(self) and (self.labels.codes[few] >= 0).any():
            return True
        return super().has_any(rows)

    def take(self, rows: Ints) -> SourceColumn:
        for end, cells in zip(self._ends, self._at_ends, strict=True):
            if len(rows) and end[0] <= rows.min() and rows.max() <= end[-1]:
                return cells.take(rows - end[0])
        return super().take(rows)
