"""Count a large file in DuckDB, for a dataset that names no engine."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlglot import exp

from reportgen.config.address import Address
from reportgen.config.fields import label_key
from reportgen.config.schema import Config
from reportgen.data.query_log import QueryLog
from reportgen.data.readers import before_reading, opening_errors, parquet, reader_of
from reportgen.data.readers.delimited import Layout, detect_layout
from reportgen.data.readers.parquet_part import ParquetPart
from reportgen.data.readers.request import Request, sha256_of
from reportgen.data.readers.text_copy import copy_text
from reportgen.data.readers.text_file import TextFile
from reportgen.data.source import FOOTER, Source
from reportgen.data.warehouse import files
from reportgen.data.warehouse.engines import DuckDB
from reportgen.data.warehouse.grouping import numeric_columns
from reportgen.data.warehouse.reading import read_remote
from reportgen.data.warehouse.remote_table import RemoteTable, as_input_errors
from reportgen.errors import Uncountable

REMEDY = "Check the file, and that the folder for temporary files has room."


def count_file(
    path: Path, request: Request, config: Config, datasets: list[str], closing: ExitStack
) -> Source:
    """Return a file's frequency table. Its record is that of a file, with the file's SHA-256."""

    def counted(select: str, request: Request, zone: str = "UTC") -> Source:
        key = (*request.key, "path")
        with as_input_errors(f"DuckDB could not read {path}", REMEDY, key, ()):
            address = Address.of("duckdb://")
            engine = DuckDB(DuckDB.connect(address, path.parent, zone, closing), None, address)
        log = QueryLog(path.name, "", engine.title, engine.version)
        remote = RemoteTable(str(path), engine, select, zone, key, log, closing, remedy=REMEDY)
        return read_remote(remote, request, config, datasets)

    with opening_errors(path, request.key), ThreadPoolExecutor(1) as background:
        closing.callback(before_reading(path, request))
        if reader_of(path) is parquet.read_parquet:
            parts = parquet.parts_of(path)
            described = background.submit(parquet.described, path, parts)
            zone = _zone_of(list(parts.values()), request, path)
            source = counted(files.of_file(path, request.dataset), request, zone)
            read_as, sha256 = described.result()
            return source.with_record(read_as, sha256, {})
        hashed = background.submit(sha256_of, path)
        layout = detect_layout(TextFile.scan(path, request.dataset.encoding), request)
        convention = layout.convention(request)
        decimal = {"decimal": convention.stated or convention.seen}
        request = replace(request, dataset=request.dataset.model_copy(update=decimal))
        select, footer = _select_of_text(
            layout, request, numeric_columns(config, datasets), closing
        )
        source = counted(select, request)
        return source.with_record(layout.described(), hashed.result(), {FOOTER: footer})


def _zone_of(parts: list[ParquetPart], request: Request, path: Path) -> str:
    """Return the time zone that the file was saved with. Give up on what only our reader knows."""
    zones = set()
    for part in parts:
        zones |= {zone for name, zone in part.zones.items() if label_key(name) in request.wanted}
        if request.found_in([*part.periods, *part.ranges]) or len(zones) > 1:
            raise Uncountable(
                f"{path} is too large to read whole, and uses pandas' periods, an index that is "
                "a range, or several time zones. Save those columns as dates or numbers."
            )
    return zones.pop() if zones else "UTC"


def _select_of_text(
    layout: Layout, request: Request, numeric: list[str], closing: ExitStack
) -> tuple[str, int]:
    """Return the SELECT of a copy of the file's rows, and the number of lines in its footer."""
    file = Path(closing.enter_context(TemporaryDirectory()), "rows.parquet")
    copy, columns = copy_text(layout, request, numeric, file), {}
    for name, stored in copy.stored_as.items():
        column: exp.Expression = exp.column(stored, quoted=True)
        if name in copy.na_is_missing:
            column = exp.Nullif(this=column, expression=exp.convert("NA"))
        columns[label_key(name)] = column.as_(name, quoted=True)
    rows = exp.Subquery(this=exp.var(files.of_parquet(file)))
    return exp.select(*columns.values()).from_(rows).sql("duckdb"), copy.footer
