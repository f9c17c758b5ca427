"""The figures for other programs: metrics.csv, results.json and the config."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

import yaml

from reportgen.results import Results
from reportgen.results.figures import COLUMNS


def to_json(results: Results) -> str:
    return results.model_dump_json() + "\n"


def to_config(results: Results) -> str:
    """The config as it was understood, with any overrides."""
    return yaml.safe_dump(results.record.config, sort_keys=False, allow_unicode=True)


def to_csv(results: Results) -> str:
    return csv_of(COLUMNS, (figure.row() for figure in results.figures))


def csv_of(heads: Sequence[str], rows: Iterable[Sequence[str | float | None]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(heads)
    writer.writerows(map(_cell, row) for row in rows)
    return text.getvalue()


def _cell(value: str | float | None) -> str:
    if value is None:
        return ""
    if not isinstance(value, str):
        return repr(float(value)).removesuffix(".0")
    # A spreadsheet would run a label such as =HYPERLINK(...). The apostrophe keeps it text.
    formula = value.lstrip().startswith(("=", "+", "-", "@")) and not re.fullmatch(
        r"[-+][\d.]+", value
    )
    return f"'{value}" if formula else value
