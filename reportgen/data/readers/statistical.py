"""SAS and Stata files, by ReadStat. pandas would read a zero in a SAS transport file as 5e-79."""

from pathlib import Path
from typing import Any

import pyarrow as pa

from reportgen.data.readers.request import Request, sha256_of
from reportgen.data.source import Source
from reportgen.errors import InputError


def read_statistical(path: Path, request: Request) -> Source:
    import pyreadstat

    readers: dict[str, tuple[Any, str]] = {
        ".sas7bdat": (pyreadstat.read_sas7bdat, "a SAS data set"),
        ".xpt": (pyreadstat.read_xport, "a SAS transport file"),
        ".dta": (pyreadstat.read_dta, "a Stata file"),
    }
    (read, kind), sha256 = readers[path.suffix.lower()], sha256_of(path)
    options = {"encoding": request.dataset.encoding, "output_format": "dict"}
    try:
        header = read(path, metadataonly=True, **options)[1].column_names
        names = {column: header[at] for column, at in request.places(header, str(path)).items()}
        values, about = read(path, usecols=list(set(names.values())), **options)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError):
        message = (
            f"{path}: this cannot be read as {kind}. Export it again, or set the dataset's "
            "`encoding`."
        )
        raise InputError(message) from None
    columns = {column: _column(values[name], name, about) for column, name in names.items()}
    rows = len(next(iter(columns.values())))
    return Source(
        str(path),
        rows,
        request.cells(str(path), columns),
        lambda row: f"observation {row + 1}",
        kind,
        sha256,
    )


def _column(values: Any, name: str, about: Any) -> Any:
    """Values that have labels are read as those labels, as Stata shows them."""
    if labels := about.variable_value_labels.get(name):
        values = [None if v is None or v != v else labels.get(v, str(v)) for v in values]
    single = about.readstat_variable_types[name] == "float" and not labels
    column = pa.chunked_array([pa.array(list(values), from_pandas=True)])
    return column.cast(pa.float32()) if single and pa.types.is_floating(column.type) else column
