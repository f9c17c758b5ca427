"""Decide which files are too large to read, and are counted by DuckDB though no one asked."""

import logging
from dataclasses import dataclass
from pathlib import Path

from reportgen.config.schema import Config
from reportgen.data.readers import opening_errors, reader_of
from reportgen.data.readers.delimited import read_delimited
from reportgen.data.readers.parquet import parts_of, read_parquet
from reportgen.data.readers.request import Request
from reportgen.data.readers.room import usually_fits
from reportgen.data.readers.text_file import estimated_lines
from reportgen.errors import InputError, Uncountable

log = logging.getLogger("reportgen")

MAX_READ = 15_000_000  # rows of a file, unless its dataset has a `fetch_limit`


@dataclass
class LargeFiles:
    """The files that one attempt at a run has left to DuckDB."""

    values: int = 0  # their rows times the columns in use

    def takes(self, path: Path, request: Request, config: Config, datasets: list[str]) -> bool:
        """Return whether a file is to be counted: it is large, and nothing needs its rows."""
        if config.need_of_rows or config.analyses_of_rows or not config.target.rejects_a_total:
            return False
        with opening_errors(path, request.key):
            if (read := reader_of(path)) is read_parquet:
                rows = sum(part.rows for part in parts_of(path).values())
            else:
                rows = estimated_lines(path) if read is read_delimited else 0
        is_large = rows > config.fetch_limit(datasets, MAX_READ)
        self.values += rows * len(request.columns) if is_large else 0
        return is_large

    def should_read_after(self, problem: InputError) -> bool:
        """Return whether to start again and read the rows, now that counting them has failed.

        The reader of rows takes more ways of writing a value, and can say where a bad one is. It
        cannot mend a fault of the config.
        """
        is_of_the_data = any(isinstance(p, Uncountable) or not p.key for p in problem.parts)
        if not (self.values and is_of_the_data and usually_fits(self.values)):
            return False
        log.info("Reading every row, as they could not be counted: %s", problem)
        return True
