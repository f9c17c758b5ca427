"""Reads a sample's LGDs and EADs, and refuses those that are in the wrong unit or out of range."""

from typing import NoReturn

import numpy as np

from reportgen.analyses.loss.settings import Loss
from reportgen.data.sample import Sample
from reportgen.data.source import Source
from reportgen.data.weights import exposures_in
from reportgen.errors import InputError
from reportgen.outcomes.amount.reading import FAR_OUT, amounts_in, look_like_percentages
from reportgen.stats.loss import Losses
from reportgen.stats.types import Bools, Floats, Ints

MIN_TO_TELL_A_UNIT = 5  # values
EAD_UNIT_RATIO = 30  # no estimate is off by this factor, but one in thousands is off by 1,000


def read_losses(sample: Sample, pds: Floats, loss: Loss) -> Losses:
    """Return every row of the sample. Realised values are read for the defaults alone."""
    source, defaulted = sample.source, sample.outcome == 1
    lgd, ead = (
        _lgds(source, loss.lgd, sample.rows, loss),
        exposures_in(source, loss.ead, sample.rows),
    )
    if (outside := (lgd < 0) | (lgd > FAR_OUT)).any():
        _refuse_lgds(source, loss.lgd, sample.rows[outside], loss)
    realised_lgd, realised_ead = np.zeros((2, len(defaulted)))
    realised_lgd[defaulted] = _lgds(source, loss.realised_lgd, sample.rows[defaulted], loss)
    realised_ead[defaulted] = exposures_in(source, loss.realised_ead, sample.rows[defaulted])
    if look_like_percentages(realised_lgd):
        _refuse_lgds(source, loss.realised_lgd, sample.rows[is_odd(realised_lgd)], loss)
    _require_one_unit(source, ead[defaulted], realised_ead[defaulted], loss)
    return Losses(pds, lgd, ead, defaulted, realised_lgd, realised_ead, sample.design)


def is_odd(realised_lgd: Floats) -> Bools:
    return np.abs(realised_lgd) > FAR_OUT


def loses_without_default(sample: Sample, loss: Loss) -> Bools:
    """Return the rows that have a realised loss, though the target says that they are sound."""
    lgd, ead = (
        sample.source.columns[column].numbers[0][sample.rows]
        for column in (loss.realised_lgd, loss.realised_ead)
    )
    return np.asarray((sample.outcome == 0) & (lgd > 0) & (ead != 0))


def _lgds(source: Source, column: str, rows: Ints, loss: Loss) -> Floats:
    values = amounts_in(source, column, rows, loss.unit)
    if loss.unit == "percent" and not source.columns[column].has_percent_signs:
        small = (values > 0) & (100 * values <= FAR_OUT)
        if small.sum() >= MIN_TO_TELL_A_UNIT and not look_like_percentages(100 * values):
            problem = "looks like a fraction, as most of the column does, but `unit` is percent"
            source.refuse(column, rows[small], problem, "Give both LGDs in the unit that is set.")
    return values


def _refuse_lgds(source: Source, column: str, rows: Ints, loss: Loss) -> NoReturn:
    top = FAR_OUT * (100 if loss.unit == "percent" else 1)
    remedy = (
        "Give both LGDs as fractions, or both as percentages with `unit: percent` in `loss`. "
        "List a code that means missing under `columns.missing`."
    )
    source.refuse(column, rows, f"is not an LGD from 0 to {top}", remedy)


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
