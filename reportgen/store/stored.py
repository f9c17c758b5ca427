"""Opening a results.json, of this release or an earlier one."""

import json
from pathlib import Path

from pydantic import ValidationError

from reportgen.errors import InputError
from reportgen.results import Results
from reportgen.results.whole import FORMAT

RESULTS, METRICS = "results.json", "metrics.csv"


class Damaged(InputError):
    """A file of ours no longer holds what was written."""


def read_results(folder: Path) -> Results:
    path = folder if folder.is_file() else folder / RESULTS
    try:
        content = path.read_bytes()
    except OSError as error:
        raise InputError(
            f"cannot read {path}: {error.strerror}. Name the folder of a run."
        ) from None
    return parse_results(content, path)


def parse_results(content: bytes, path: Path) -> Results:
    try:
        return Results.model_validate_json(content)
    except ValidationError as failure:
        if (found := _format_of(content)) > FORMAT:
            raise InputError(
                f"{path} has format {found}, from a newer release; this one reads up to {FORMAT}. "
                "Upgrade reportgen."
            ) from None
        first = failure.errors()[0]
        where = ".".join(map(str, first["loc"])) or "its JSON"
        raise Damaged(
            f"{path} is damaged, at {where}. Restore it, or run its config again."
        ) from None


def _format_of(content: bytes) -> int:
    try:
        return int(json.loads(content)["format"])
    except (ValueError, KeyError, TypeError, RecursionError):
        return 0
