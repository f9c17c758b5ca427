"""Scoring every segment of one or two conditions, to propose the few that are worth a test.

A segment has O positives and E expected of a total of D, and L is a case's log-odds. Each score is
about a log-likelihood ratio, so that the two kinds can be compared. They are our own:

    level:    O ln(O / E) + (D − O) ln((D − O) / (D − E))
    ranking:  z² / 2 for z < 0, where z = (the positives' sum of L − O m) / √(O s²)

Here m and s² are the mean and variance of L among the segment's expected positives. The slope that
is fitted to the whole sample takes up a share R² of a segment's fault, the more so if its PDs are
extreme. Each score is divided by 1 − R², or the fault would be blamed on the segments around it.
"""

from collections import ChainMap
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Literal

import numpy as np

from reportgen.stats.threads import in_two_threads
from reportgen.stats.types import Floats, Ints
from reportgen.stats.weak_segments.cases import Cases
from reportgen.stats.weak_segments.conditions import Bins, Feature, Rule

Kind = Literal["level", "ranking"]
KINDS: tuple[Kind, ...] = ("level", "ranking")
COARSE = np.array([2, 5, *range(10, 91, 10), 95, 98]) / 100  # the quantiles at which to cut
FINE = np.array([0.5, 1, 1.7, *np.arange(2.5, 98, 2.5), 98.3, 99, 99.5]) / 100
MAX_LABELS = 40  # of a feature: those with the most positives, observed and expected
MIN_POSITIVES = 5  # in a segment, as the mean of the observed and the expected
MINOR_SHARE = 0.2  # of the expected positives. A segment leaves at least this much outside it
MOST_TAKEN_UP = 0.75  # a cap on R², which is 1 where a segment has a PD to itself
# A second condition must add this much to the score, as chance alone would add a little.
COST_OF_COMPOUND, COST_OF_PAIR = 3, 7
MAX_PAIRED, SHORTLIST = 200, 6  # features, and the sets of them that get a close look for each kind
BATCH = 20  # features that are paired with another at once
# The rows that a scan reads. The first one shares its work among the pairs of features.
WORK, MIN_ROWS, MAX_ROWS, ROWS_PER_POSITIVE = 10_000_000, 10_000, 100_000, 5


@dataclass(frozen=True)
class Candidate:
    kind: Kind
    score: float
    rule: Rule


def evenly_drawn(mass: Floats, count: int) -> Ints:
    """Return a systematic sample of the rows, each drawn in proportion to its mass."""
    running = np.cumsum(mass)
    marks: Floats = (np.arange(count) + 0.5) * (running[-1] / count)
    return np.searchsorted(running, marks)


def _thinned(mass: Floats, cases: float, most: int) -> tuple[Ints, Floats]:
    """Return at most so many rows, with masses that stand for those of all."""
    if cases <= most:
        return np.flatnonzero(mass), mass[mass > 0]
    return evenly_drawn(mass, most), np.full(most, mass.sum() / most)


class Scan:
    """Sums over a bounded number of rows, from which any segment can be scored."""

    def __init__(
        self, cases: Cases, features: Sequence[Feature], typical: Ints, shares: Floats, most: int
    ) -> None:
        """Numbers are cut at these `shares` of the `typical` rows."""
        # Counts are cut to their effective size, which allows for the noise of thinning too.
        noise = cases.effective_positives / most if cases.design.size > most else 0
        weights = cases.design.weights / (cases.design_effect * (1 + noise))
        bad, observed = _thinned(weights * cases.outcome, cases.positives, most)
        any_, expected = _thinned(weights * cases.expected, cases.design.size, most)
        centre = np.average(cases.log_odds[any_], weights=expected)
        log_odds = cases.log_odds[any_] - centre
        claimed = cases.claimed[any_] / cases.expected[any_]
        # Each of these pairs has the positives first, and then the expected positives.
        self._rows = cases.rows[bad], cases.rows[any_]
        terms = (
            [observed, observed * (cases.log_odds[bad] - centre)],
            [expected * by for by in (1.0, log_odds, log_odds**2, claimed)],
        )
        self._terms = list(map(np.column_stack, terms))
        self._totals = [term.sum() for side in terms for term in side]
        self._features, self._typical, self._shares = features, typical, shares
        self._binned: dict[int, tuple[Bins, list[Ints]]] = {}

    def alone(self, feature: int) -> list[Candidate]:
        """Return the best segment of each kind that one feature defines."""
        bins, places = self._bins_of(feature)
        members = np.vstack([bins.simple, bins.compound])
        if not len(members):
            return []
        scores = self._scores(self._sums(places, bins.count) @ members.T)
        scores[:, len(bins.simple) :] -= COST_OF_COMPOUND
        return [
            Candidate(kind, float(each[best]), (bins.condition(feature, members[best]),))
            for kind, each, best in zip(KINDS, scores, scores.argmax(axis=1), strict=True)
        ]

    def paired(self, first: int, second: int) -> list[Candidate]:
        """Return the best segment of each kind that has a condition on each of two features."""
        scores, found = self._pair_scores(first, [second], self._side_by_side([second]))[:, 0], []
        one, other = self._bins_of(first)[0], self._bins_of(second)[0]
        for kind, each in zip(KINDS, scores, strict=True):
            row, column = np.unravel_index(each.argmax(), each.shape)
            rule = (
                one.condition(first, one.simple[row]),
                other.condition(second, other.simple[column]),
            )
            found.append(Candidate(kind, float(each.max()) - COST_OF_PAIR, rule))
        return found

    def best_of_pairs(self, features: Sequence[int]) -> dict[tuple[int, int], Floats]:
        """Return the best score of each kind for each pair of these features, in their order."""
        alike: dict[object, list[int]] = {}
        for each in features:
            alike.setdefault(self._bins_of(each)[0].shape, []).append(each)
        batches = [
            own[at : at + BATCH] for own in alike.values() for at in range(0, len(own), BATCH)
        ]

        def with_earlier(batch: list[int]) -> dict[tuple[int, int], Floats]:
            found, places = dict[tuple[int, int], Floats](), self._side_by_side(batch)
            for first in (each for each in features if each < batch[-1]):
                best = self._pair_scores(first, batch, places).max(axis=(2, 3))
                found |= {(first, second): best[:, k] for k, second in enumerate(batch)}
            return found

        cells = len(features) ** 2 * len(self._rows[1])
        # The later batches have more pairs. Taken first, they leave both threads busy to the end.
        scores = ChainMap(*in_two_threads(with_earlier, batches[::-1], cells))
        return {pair: scores[pair] for pair in combinations(features, 2)}

    def _side_by_side(self, batch: list[int]) -> list[Ints]:
        """Return each row's bin in each of these features, with the bins numbered on from 0."""
        starts = np.arange(len(batch), dtype=np.int32) * self._bins_of(batch[0])[0].count
        sides = zip(*(self._bins_of(each)[1] for each in batch), strict=True)
        return [np.column_stack(side) + starts for side in sides]

    def _pair_scores(self, first: int, batch: list[int], places: list[Ints]) -> Floats:
        """Return the scores by kind, by feature of the batch, and by the two conditions."""
        (one, downs), other = self._bins_of(first), self._bins_of(batch[0])[0]
        width = len(batch) * other.count
        cells = [down[:, None] * width + across for down, across in zip(downs, places, strict=True)]
        table = self._sums(cells, one.count * width).reshape(-1, one.count, len(batch), other.count)
        return self._scores(one.simple @ table.swapaxes(1, 2) @ other.simple.T)

    def _sums(self, cells: Sequence[Ints], count: int) -> Floats:
        """Return each term's sum in each cell. A row may be in several cells, one a column."""
        from scipy import sparse  # which a report with nothing to search need not wait for

        sums = []
        for cell, terms in zip(cells, self._terms, strict=True):
            # A sparse product adds all the terms in one pass, where `bincount` takes one each.
            starts = np.arange(0, cell.size + 1, cell.size // len(cell), dtype=np.int32)
            ones = sparse.csc_array((np.ones(cell.size), cell.ravel(), starts), (count, len(cell)))
            sums.append(ones @ terms)
        return np.ascontiguousarray(np.hstack(sums).T)

    def _scores(self, sums: Floats) -> Floats:
        """Return the score of each kind for segments that have these sums, or 0 if unfit."""
        observed, observed_sum, expected, expected_sum, expected_squares, claimed = sums
        total, _, _, _, total_squares, total_claimed = self._totals
        rest, expected_rest = np.maximum(total - observed, 1e-9), total - expected
        fits = (observed + expected >= 2 * MIN_POSITIVES) & (expected >= 1)
        fits &= expected_rest >= MINOR_SHARE * total
        with np.errstate(divide="ignore", invalid="ignore"):
            mean = expected_sum / expected
            squares = expected_squares - mean * expected_sum
            level = observed * np.log((observed + 1e-9) / expected)
            level += rest * np.log(rest / expected_rest)
            taken_up = mean * expected_sum * total / (expected_rest * total_squares)
            level /= 1 - np.fmin(taken_up, MOST_TAKEN_UP)
            shortfall = observed * mean - observed_sum
            ranking = shortfall**2 * expected / (2 * observed * squares)
            ranking /= 1 - np.fmin(squares / total_squares, MOST_TAKEN_UP)
        # A large segment and the rest mirror each other. Blame the one whose PDs are further off.
        leaning = observed * rest - claimed * (total_claimed - claimed)
        to_blame = (leaning * (observed - expected) >= 0) | (expected <= MINOR_SHARE * total)
        is_flat = (shortfall > 0) & (squares > 1e-4 * expected) & (observed >= MIN_POSITIVES)
        return np.array([np.where(fits & to_blame, level, 0), np.where(fits & is_flat, ranking, 0)])

    def _bins_of(self, index: int) -> tuple[Bins, list[Ints]]:
        if index not in self._binned:
            feature = self._features[index]
            numbers = np.empty(0) if feature.numbers is None else feature.numbers[self._typical]
            bins = Bins.of(numbers, self._shares, self._main_labels(feature))
            self._binned[index] = bins, [bins.place(feature, rows) for rows in self._rows]
        return self._binned[index]

    def _main_labels(self, feature: Feature) -> Ints:
        if feature.labels is None:
            return np.empty(0, int)
        places = [feature.labels[rows].astype(np.intp) + 1 for rows in self._rows]
        observed, _, expected, *_ = self._sums(places, int(max(map(np.max, places))) + 1)[:, 1:]
        largest = np.argsort(-(observed + expected), kind="stable")[:MAX_LABELS]
        return np.sort(largest[(observed + expected)[largest] >= MIN_POSITIVES])


def first_scan_rows(features: int) -> int:
    """Return the most rows that the scan of all pairs may read."""
    paired = min(features, MAX_PAIRED)
    return int(np.clip(2 * WORK // paired**2, MIN_ROWS, MAX_ROWS))


def candidates(cases: Cases, features: Sequence[Feature], typical: Ints) -> list[Candidate]:
    """Return the best segments, the best first.

    A rough scan of all the features and their pairs makes a shortlist. A second scan, with more
    rows and finer cuts, places the conditions.
    """
    enough = max(int(ROWS_PER_POSITIVE * cases.positives), MIN_ROWS // 2)
    rough = Scan(cases, features, typical, COARSE, min(first_scan_rows(len(features)), enough))
    own = {k: [c.score for c in found] for k in range(len(features)) if (found := rough.alone(k))}
    paired = sorted(sorted(own, key=lambda k: -max(own[k]))[:MAX_PAIRED])
    pairs = rough.best_of_pairs(paired)
    best_pairs, best_alone = set(), set()
    for kind in range(len(KINDS)):
        best_pairs |= set(sorted(pairs, key=lambda pair: -pairs[pair][kind])[:SHORTLIST])
        best_alone |= set(sorted(own, key=lambda k: -own[k][kind])[:SHORTLIST])
    close = Scan(cases, features, typical, FINE, MAX_ROWS)
    alone = {k: close.alone(k) for k in sorted(best_alone.union(*best_pairs))}
    found = [each for own_best in alone.values() for each in own_best]
    for first, second in sorted(best_pairs):
        found += close.paired(first, second) if alone[first] and alone[second] else []
    return sorted((each for each in found if each.score > 0), key=lambda each: -each.score)
