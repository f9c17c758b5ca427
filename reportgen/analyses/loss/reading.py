"""Reads a sample's LGDs and EADs, and refuses those that are in the wrong unit or out of range."""

from typing import NoReturn

import numpy as np

from reportgen.analyses.loss.settings import Loss
from reportgen.data.numbers import from_percent
from reportgen.data.sample import Sample
from reportgen.data.source import Source
from reportgen.errors import InputError
from reportgen.stats.loss import Losses
from reportgen.stats.types import Bools, Floats, Ints

MAX_LGD = 2  # costs can take an LGD past 1, but seldom this far
MIN_TO_TELL_A_UNIT = 5  # values
EAD_UNIT_RATIO = 30  # no estimate is off by this factor, but one in thousands is off by 1,000


def read_losses(sample: Sample, pds: Floats, loss: Loss) -> Losses:
    """Return every row of the sample. Realised values are read for the defaults alone."""
    source, defaulted = sample.source, sample.outcome == 1
    lgd, ead = _lgds(source, loss.lgd, sample.rows, loss), _eads(source, loss.ead, sample.rows)
    if (outside := (lgd < 0) | (lgd > MAX_LGD)).any():
        _refuse_lgds(source, loss.lgd, sample.rows[outside], loss)
    realised_lgd, realised_ead = np.zeros((2, len(defaulted)))
    realised_lgd[defaulted] = _lgds(source, loss.realised_lgd, sample.rows[defaulted], loss)
    realised_ead[defaulted] = _eads(source, loss.realised_ead, sample.rows[defaulted])
    # A small EAD can give one default any LGD, so only most of them together show a wrong unit.
    if _is_most(outside := is_odd(realised_lgd), among=np.abs(realised_lgd) > 0):
        _refuse_lgds(source, loss.realised_lgd, sample.rows[outside], loss)
    _require_one_unit(source, ead[defaulted], realised_ead[defaulted], loss)
    return Losses(pds, lgd, ead, defaulted, realised_lgd, realised_ead, sample.design)


def is_odd(realised_lgd: Floats) -> Bools:
    return np.abs(realised_lgd) > MAX_LGD


def loses_without_default(sample: Sample, loss: Loss) -> Bools:
    """Return the rows that have a realised loss, though the target says that they are sound."""
    lgd, ead = (
        sample.source.columns[column].numbers[0][sample.rows]
        for column in (loss.realised_lgd, loss.realised_ead)
    )
    return np.asarray((sample.outcome == 0) & (lgd > 0) & (ead != 0))


def _is_most(chosen: Bools, among: Bools) -> bool:
    return bool(2 * np.count_nonzero(chosen) > np.count_nonzero(among))


def _lgds(source: Source, column: str, rows: Ints, loss: Loss) -> Floats:
    values = source.numbers(column, rows)
    if loss.unit == "fraction" or source.columns[column].has_percent_signs:
        return values
    is_positive = values > 0
    is_small = is_positive & (values <= MAX_LGD)
    if np.count_nonzero(is_small) >= MIN_TO_TELL_A_UNIT and _is_most(is_small, is_positive):
        problem = "looks like a fraction, as most of the column does, but `unit` is percent"
        source.refuse(column, rows[is_small], problem, "Give both LGDs in the unit that is set.")
    return from_percent(values)


def _refuse_lgds(source: Source, column: str, rows: Ints, loss: Loss) -> NoReturn:
    top = MAX_LGD * (100 if loss.unit == "percent" else 1)
    remedy = (
        "Give both LGDs as fractions, or both as percentages with `unit: percent` in `loss`. "
        "List a code that means missing under `columns.missing`."
    )
    source.refuse(column, rows, f"is not an LGD from 0 to {top}", remedy)


def _eads(source: Source, column: str, rows: Ints) -> Floats:
    values = source.numbers(column, rows)
    if (negative := values < 0).any():
        remedy = "An EAD is 0 or more. Set credit balances to 0 in the export."
        source.refuse(column, rows[negative], "is negative", remedy)
    return values


def _require_one_unit(source: Source, estimated: Floats, realised: Floats, loss: Loss) -> None:
    both = (estimated > 0) & (realised > 0)
    if np.count_nonzero(both) < MIN_TO_TELL_A_UNIT:
        return
    ratio = float(np.median(realised[both] / estimated[both]))
    if not 1 / EAD_UNIT_RATIO < ratio < EAD_UNIT_RATIO:
        larger, smaller = (loss.realised_ead, loss.ead)[:: 1 if ratio > 1 else -1]
        raise InputError(
            f"among the defaults of {source.name}, '{larger}' is typically "
            f"{max(ratio, 1 / ratio):,.0f} times '{smaller}'. Give both as amounts in one unit.",
            ("loss", "ead"),
        )
