"""A scorecard's points table: where its file is, and what the file holds."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator

from reportgen.config.data import DecimalMark, Encoding, Separator
from reportgen.config.fields import Settings, Text, label_key
from reportgen.errors import InputError

Closed = Literal["left", "right"]  # the end of a range that belongs to it
MISSING_LEVEL = "missing"


def _check_is_a_file(path: str) -> str:
    if "://" in path:
        raise InputError("this names a file on this machine. Save the table as CSV or Excel.")
    return path


class PointsFile(Settings):
    """All but `path` are needed only where the file is ambiguous, as for a dataset."""

    path: Annotated[Text, AfterValidator(_check_is_a_file)]
    sheet: Text | None = None
    separator: Separator | None = None
    decimal: DecimalMark | None = None
    encoding: Encoding | None = None


@dataclass(frozen=True)
class Characteristic:
    """One feature's bins: its ranges from the lowest, and then its levels."""

    feature: str
    edges: tuple[float, ...]  # one more than the ranges, or none. An open end is infinite
    closed: Closed
    levels: tuple[str, ...]  # labels, special codes, and `missing`
    codes: tuple[float | None, ...]  # each level as a number, if it is one
    points: tuple[float, ...]  # of each bin

    @property
    def ranges(self) -> int:
        return len(self.points) - len(self.levels)

    @property
    def missing_bin(self) -> int | None:
        keys = list(map(label_key, self.levels))
        return self.ranges + keys.index(MISSING_LEVEL) if MISSING_LEVEL in keys else None


@dataclass(frozen=True)
class PointsTable:
    characteristics: tuple[Characteristic, ...] = ()
    sha256: str = ""  # of the file
