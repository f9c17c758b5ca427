"""Scores rows from a points table: the base, plus the points of one bin of each characteristic."""

import numpy as np

from reportgen.config.fields import label_key
from reportgen.config.models import Scorecard
from reportgen.config.points import Characteristic
from reportgen.data.numbers import is_number
from reportgen.data.sample import Sample
from reportgen.data.source_column import Labels
from reportgen.models.scores import Scores, ScoreScale, first_missing
from reportgen.stats.types import Floats, Ints

# The places of rows that no bin holds: one with no value, and one with any other.
NO_VALUE, OTHER_VALUE = -1, -2
DECIMALS = 9  # of a score. Unrounded, 0.1 + 0.2 would be past a cutoff of 0.3, and tie with nothing


def scorecard_scores(card: Scorecard, sample: Sample, scale: ScoreScale) -> Scores:
    """Return the scores. A row that some characteristic has no bin for gets none."""
    total, in_no_bin = np.full(sample.design.rows, card.base), {}
    for each in card.points.characteristics:
        place = bin_of_rows(each, sample)
        total += np.array([*each.points, np.nan, np.nan])[place]
        in_no_bin[each.feature] = place < 0
    return Scores(scale.sign * total.round(DECIMALS), scale, first_missing(in_no_bin))


def bin_of_rows(characteristic: Characteristic, sample: Sample) -> Ints:
    """Return each row's bin. A special code is matched first, then missing, and then a range."""
    feature, missing_bin = characteristic.feature, characteristic.missing_bin
    if characteristic.ranges:
        place = _of_numbers(characteristic, sample)
    else:
        place = _of_labels(characteristic, sample.labels(feature))
    if sample.source.columns[feature].missing_codes:
        coded = _of_labels(characteristic, sample.coded_missing(feature))
        place = np.where(coded >= 0, coded, place)
    if missing_bin is not None:
        place[place == NO_VALUE] = missing_bin
    return place


def _of_labels(characteristic: Characteristic, labels: Labels) -> Ints:
    """Match a label in any spelling, or else by its value, so that 0.50 is the level 0.5."""
    first = characteristic.ranges
    by_name = {label_key(level): k for k, level in enumerate(characteristic.levels, first)}
    by_value = {code: k for k, code in enumerate(characteristic.codes, first)}

    def bin_of(label: str) -> int:
        as_number = by_value.get(float(label), OTHER_VALUE) if is_number(label) else OTHER_VALUE
        return by_name.get(label_key(label), as_number)

    return labels.lookup(list(map(bin_of, labels.levels)), NO_VALUE).astype(np.int16)


def _of_numbers(characteristic: Characteristic, sample: Sample) -> Ints:
    source, feature = sample.source, characteristic.feature
    values, stray = source.numbers_and_strays(feature, sample.rows)
    values = _as_written(values, [*characteristic.edges, *filter(None, characteristic.codes)])
    place = np.full(len(values), -1, np.int16)
    for edge in characteristic.edges:  # for so few edges, this is quicker than a search
        place += values >= edge if characteristic.closed == "left" else values > edge
    place[(place < 0) | (place == characteristic.ranges)] = OTHER_VALUE
    for index, code in enumerate(characteristic.codes, characteristic.ranges):
        if code is not None:
            place[values == code] = index
    unread = np.flatnonzero(np.isnan(values))
    place[unread] = np.where(stray[unread], OTHER_VALUE, NO_VALUE)
    if len(unread) and None in characteristic.codes:  # a special code may be a word
        words = _of_labels(characteristic, source.columns[feature].take(sample.rows[unread]).labels)
        place[unread] = np.where(words >= 0, words, place[unread])
    return place


def _as_written(values: Floats, numbers: list[float]) -> Floats:
    """Return the values, with any that is the 32-bit form of one of these numbers put back on it.

    Stored in 32 bits and exported in 64, 0.7 is 0.699999988079071, which is in the bin below. No
    other value is moved, however near it is.
    """
    for number in (each for each in numbers if abs(each) < 1e38):
        stored = np.float32(number)
        if (widened := float(stored)) != number and float(str(stored)) == number:
            values = np.where(np.abs(values - widened) <= 1e-14 * abs(number), number, values)
    return values
