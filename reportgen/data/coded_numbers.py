"""Numbers that repeat, held exactly in a quarter of the memory: two bytes a row."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from reportgen.data.arrow import encode, from_numpy, to_numpy
from reportgen.stats.types import Floats, Ints

MAX_VALUES = 65_536


@dataclass(frozen=True, eq=False)
class CodedNumbers:
    values: Floats  # in no order. A gap is NaN
    codes: Ints  # each row's index in `values`

    @classmethod
    def of(cls, numbers: Floats) -> "CodedNumbers | None":
        """Return the numbers as codes, or None if too many are distinct."""
        some = numbers[:: max(len(numbers) // 4096, 1)]
        if len(np.unique(some)) > 0.98 * len(some):  # this spares most columns that would not fit
            return None
        # Bits are compared, so that every value comes back as it was, even -0.0.
        codes, distinct = encode(pa.chunked_array([from_numpy(numbers.view(np.int64))]))
        if len(distinct) > MAX_VALUES:
            return None
        return cls(to_numpy(distinct, np.float64).copy(), codes.astype(np.uint16))

    def __getitem__(self, rows: Ints) -> Floats:
        return self.values.take(self.codes.take(rows))
