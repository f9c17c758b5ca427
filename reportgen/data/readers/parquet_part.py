"""Read one Parquet file, with the columns that its Hive folders and its pandas metadata imply."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import UUID

import numpy as np
import pyarrow as pa

from reportgen.data.arrow import ArrowColumns
from reportgen.data.readers.folders import partition_of
from reportgen.data.readers.frames import columns_of, from_series
from reportgen.data.readers.unread import refuse_unread_format
from reportgen.errors import InputError, recognising_lack_of_memory


@dataclass(frozen=True)
class ParquetPart:
    file: Path
    rows: int
    stored: list[str]  # the columns in the file itself
    constants: dict[str, str | None]  # partition columns, from folders named column=value
    ranges: dict[str, range]  # pandas' range indexes
    periods: set[str]  # the columns of pandas periods
    zones: dict[str, str]  # of each column of timestamps that has one
    metadata: Any

    @classmethod
    def of(cls, file: Path, name: str) -> "ParquetPart":
        """Read a file's metadata. `name` is its path relative to the dataset's folder."""
        file.open("rb").close()  # if it cannot be opened, Python's error is clearer than Arrow's
        with _opened(file) as parquet:
            metadata, schema = parquet.metadata, parquet.schema_arrow
        rows, constants = metadata.num_rows, partition_of(name, schema.names)
        ranges, periods = _range_indexes(schema, rows), {f.name for f in schema if _is_period(f)}
        zones = {f.name: zone for f in schema if (zone := getattr(f.type, "tz", None))}
        return cls(file, rows, schema.names, constants, ranges, periods, zones, metadata)

    @property
    def header(self) -> list[str]:
        return [*self.stored, *self.constants, *self.ranges]

    def read(self, places: Mapping[str, int | None]) -> ArrowColumns:
        """Return these columns. One with no position is null."""
        names = {column: None if at is None else self.header[at] for column, at in places.items()}
        wanted = sorted(set(self.stored) & set(names.values()))
        with _opened(self.file, self.metadata) as parquet:
            table = parquet.read(wanted, use_threads=len(wanted) > 1)
            found: dict[str | None, Any] = {c: _uuids_as_text(table[c]) for c in wanted}
            found |= {c: _read_periods(self.file, c) for c in wanted if c in self.periods}
        found |= {c: self._implied(c) for c in names.values() if c not in found}
        return {column: found[name] for column, name in names.items()}

    def _implied(self, name: str | None) -> Any:
        """Make a column that is not stored: a range index, a partition value, or nulls."""
        if name in self.ranges:
            numbers = self.ranges[name]
            return pa.chunked_array([np.arange(numbers.start, numbers.stop, numbers.step)])
        value = pa.scalar(None) if name is None else pa.scalar(self.constants[name], pa.string())
        return pa.chunked_array([pa.repeat(value, self.rows)])


@contextmanager
def _opened(file: Path, metadata: Any = None) -> Iterator[Any]:
    import pyarrow.parquet

    try:
        with (
            recognising_lack_of_memory(),
            pyarrow.parquet.ParquetFile(
                pa.OSFile(str(file)),
                metadata=metadata,
                pre_buffer=False,  # buffering would keep every batch that has been read
                coerce_int96_timestamp_unit="us",  # in nanoseconds, 9999-12-31 wraps round to 1816
            ) as parquet,
        ):
            yield parquet
    except pa.ArrowException:
        refuse_unread_format(file)
        raise InputError(
            f"{file}: this is not a whole Parquet file. Export it again, or unpack it if it is "
            "packed."
        ) from None


def _range_indexes(schema: Any, rows: int) -> dict[str, range]:
    """Return the named range indexes, which pandas stores as metadata alone. IDs are often one."""
    ranges = {
        str(index["name"]): range(index["start"], index["stop"], index["step"])
        for index in (schema.pandas_metadata or {}).get("index_columns", [])
        if isinstance(index, dict) and index["name"] is not None
    }
    stored = set(map(str.lower, schema.names))
    # The metadata survives a filter or a split of the rows, and then has the wrong length.
    return {name: r for name, r in ranges.items() if len(r) == rows and name.lower() not in stored}


def _uuids_as_text(column: Any) -> Any:
    if column.type != pa.uuid():
        return column
    packed = column.cast(pa.binary(16)).to_pylist()
    return pa.chunked_array([[each and str(UUID(bytes=each)) for each in packed]], pa.string())


def _is_period(field: Any) -> bool:
    return b"pandas.period" in (field.metadata or {}).values() or "pandas.period" in str(field.type)


def _read_periods(file: Path, column: str) -> Any:
    """Read a column of pandas periods, which are stored as numbers that only pandas can read."""
    import pandas as pd

    frame = pd.read_parquet(file, columns=[column], partitioning=None)
    return from_series(dict(columns_of(frame))[column])
