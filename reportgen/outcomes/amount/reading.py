"""Reads an outcome that is an amount, with its exposure, and tells which rows have none."""

from dataclasses import dataclass, field

import numpy as np

from reportgen.config.schema import Config
from reportgen.data.filters import meeting
from reportgen.data.in_default import require_labels
from reportgen.data.numbers import from_percent
from reportgen.data.source import Source
from reportgen.data.weights import exposures_in
from reportgen.outcomes.amount.settings import AmountTarget, Unit
from reportgen.stats.types import Bools, Floats, Ints, Outcomes

OUTCOME = np.dtype(
    [("realised", float), ("exposure", float), ("spread", float), ("state", np.int64)]
)
CLOSED, OPEN, NOTHING_UNDRAWN = range(3)  # the states
OPEN_KEY = ("target", "open")
FAR_OUT = 2  # an LGD or a CCF is seldom further than this from 0


@dataclass(frozen=True)
class AmountReader:
    """Gives each row an `OUTCOME`. Its exposure is 0 where it is missing.

    The `spread` is that of the exposures behind a count, as `Design.weighted_by` takes it.
    """

    target: AmountTarget
    exposure: str | None
    names: list[str] = field(default_factory=list)

    def outcomes(self, source: Source, rows: Ints) -> Outcomes:
        target, found = self.target, np.zeros(len(rows), OUTCOME)
        closed: Bools | slice = slice(None)
        spreads = None if target.parts else source.exposure_spreads
        found["spread"] = 1 if spreads is None else spreads[rows]
        if target.open:
            is_open = np.isin(rows, meeting(source, rows, target.open, OPEN_KEY, strict=False))
            found["state"], closed = is_open * OPEN, ~is_open
        # What an open workout holds so far is not an outcome, and may well be a word.
        realised, undrawn = unbounded_amounts(target, source, rows[closed])
        found["realised"][closed] = realised.clip(*target.ends)
        if undrawn is not None:
            found["exposure"][closed] = np.fmax(undrawn, 0)
            found["state"][closed] = (undrawn <= 0) * NOTHING_UNDRAWN
        elif self.exposure:
            found["exposure"][closed] = np.fmax(
                exposures_in(source, self.exposure, rows[closed]), 0
            )
        return found

    def unknown(self, outcomes: Outcomes) -> dict[str, Bools]:
        return {
            "open_workout": outcomes["state"] == OPEN,
            "nothing_undrawn": outcomes["state"] == NOTHING_UNDRAWN,
            "no_outcome": np.isnan(outcomes["realised"]),
        }

    def is_positive(self, source: Source, rows: Ints) -> None:
        return None


def amount_reader(config: Config, selections: list[tuple[Source, Ints]]) -> AmountReader:
    target = AmountTarget.of(config)
    if target.open:
        by_place = {str(place): each for place, each in enumerate(selections)}
        require_labels(target.open, by_place, OPEN_KEY, " If no workout is open, remove `open`.")
    return AmountReader(target, config.columns.exposure)


def unbounded_amounts(
    target: AmountTarget, source: Source, rows: Ints
) -> tuple[Floats, Floats | None]:
    """Return the realised values before any floor or cap and, for a computed CCF, the undrawn.

    The realised CCF is (EAD − drawn) / (limit − drawn), and NaN where nothing was undrawn.
    """
    if target.amount:
        read = ratios_in if target.is_ratio else amounts_in
        return read(source, target.amount, rows, target.unit), None
    ead, limit, drawn = (source.numbers(column, rows) for column in target.parts)
    undrawn = limit - drawn
    return (ead - drawn) / np.where(undrawn > 0, undrawn, np.nan), undrawn


def amounts_in(source: Source, column: str, rows: Ints, unit: Unit | None) -> Floats:
    return _as_fractions(source.numbers(column, rows), source, column, unit)


def ratios_in(source: Source, column: str, rows: Ints, unit: Unit | None) -> Floats:
    """Return LGDs or CCFs as fractions. With no unit stated, refuse what look like percentages."""
    values = amounts_in(source, column, rows, unit)
    if not unit and look_like_percentages(
        values, None if source.repeats is None else source.repeats[rows]
    ):
        problem = f"is over {FAR_OUT:.0%}, as are most of the column's values that are not 0"
        remedy = "Say `unit: percent` beside this column's name, or else `unit: fraction`."
        source.refuse(column, rows[np.abs(values) > FAR_OUT], problem, remedy)
    return values


def look_like_percentages(ratios: Floats, repeats: Ints | None = None) -> bool:
    """A small exposure can give one case any LGD or CCF, so only most of them show the unit."""
    sizes, rows = np.abs(ratios), 1 if repeats is None else repeats
    return bool(2 * np.sum(rows * (sizes > FAR_OUT)) > np.sum(rows * (sizes > 0)))


def readable_amounts(source: Source, column: str, rows: Ints, unit: Unit | None = None) -> Floats:
    """Return `amounts_in`, with NaN for a stray word. This is for rows that were left out."""
    return _as_fractions(source.numbers_and_strays(column, rows)[0], source, column, unit)


def _as_fractions(values: Floats, source: Source, column: str, unit: Unit | None) -> Floats:
    # Values with a percent sign were divided by 100 when they were read.
    is_percent = unit == "percent" and not source.columns[column].has_percent_signs
    return from_percent(values) if is_percent else values
