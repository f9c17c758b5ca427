"""Finds weak segments on one half of the cases, and confirms them on the other.

H0: in every segment, risk follows the score as it does in the whole sample. The first half proposes
a few segments of each kind, and the second tests them with Bonferroni's correction. So a sound
model has a segment confirmed with probability `LEVEL` at most, however many were scanned.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from reportgen.stats.estimate import Undefined
from reportgen.stats.types import Bools, Ints
from reportgen.stats.weak_segments import scan
from reportgen.stats.weak_segments.cases import Cases, halves
from reportgen.stats.weak_segments.conditions import Feature, Rule, meets
from reportgen.stats.weak_segments.confirmation import RankingTest, level_p, share_left
from reportgen.stats.weak_segments.scan import KINDS, Candidate, Kind

LEVEL, TESTS_OF_A_KIND = 0.01, 3
MATERIAL = 0.1  # the distance from 1 of observed over expected, or of the slope
MAX_SEGMENTS = 4
MIN_OF_A_CLASS = 15  # effective cases in each half
TYPICAL_ROWS = 10_000  # on which quantiles and overlaps are measured
# The effective positives that a segment must expect for a doubling of its risk to be found about
# three times in four, among few features and among more. benchmarks/weak_segments.py checks them.
NEEDED_AMONG_FEW, NEEDED_AMONG_MANY, FEW_FEATURES = 110, 150, 20


@dataclass(frozen=True)
class Segment:
    rule: Rule
    kind: Kind
    side: int  # of a level: 1 for more positives than expected, and -1 for fewer. Otherwise 0
    p_value: float


@dataclass(frozen=True, eq=False)
class Search:
    segments: list[Segment]  # the strongest first
    first: Cases
    second: Cases
    reach: float  # the share of the expected positives that a segment of doubled risk needs
    is_thinned: bool  # whether the segments were chosen on a sample of the first half


def search(cases: Cases, features: Sequence[Feature]) -> Search:
    """Return the weak segments, or raise `Undefined` if there are too few cases to look for any.

    Once a segment is confirmed, its cases are set aside and the search starts again. Otherwise the
    segments that overlap it, and those that mirror it, would echo its fault.
    """
    whole = first, second = halves(cases, features)
    if not all(map(_is_enough, whole)):
        raise Undefined("reason.too_few_cases")
    typical = first.rows[scan.evenly_drawn(first.design.weights, TYPICAL_ROWS)]
    found: list[Segment] = []
    while segment := next(_confirmed(first, second, features, typical, found), None):
        found.append(segment)
        first, second = (h.take(~meets(segment.rule, features, h.rows)) for h in (first, second))
        if len(found) == MAX_SEGMENTS or not (_is_enough(first) and _is_enough(second)):
            break
    first, second = whole
    scanned = min(scan.first_scan_rows(len(features)) / first.positives, 1)
    needed = NEEDED_AMONG_FEW if len(features) <= FEW_FEATURES else NEEDED_AMONG_MANY
    reach = needed / (scanned * (first.effective_positives + second.effective_positives))
    return Search(found, first, second, reach, scanned < 1 or first.design.size > scan.MAX_ROWS)


def _is_enough(half: Cases) -> bool:
    if half.design.class_sizes(half.outcome).min() < MIN_OF_A_CLASS:
        return False
    return half.effective_positives >= MIN_OF_A_CLASS


def _confirmed(
    first: Cases, second: Cases, features: Sequence[Feature], typical: Ints, known: list[Segment]
) -> Iterator[Segment]:
    """Yield the segments that the first half proposes and the second confirms, the best first."""
    earlier = [meets(each.rule, features, typical) for each in known]
    tested: dict[Kind, list[Bools]] = {kind: [] for kind in KINDS}
    # Where the whole sample's ranking is reversed, there is no good ranking to fall short of.
    ranks = first.design.mean(first.risk * (first.outcome - first.design.mean(first.outcome * 1.0)))
    for candidate in scan.candidates(first, features, typical):
        rivals, inside = tested[candidate.kind], meets(candidate.rule, features, typical)
        if len(rivals) == TESTS_OF_A_KIND or (candidate.kind == "ranking" and ranks <= 0):
            continue
        if any(_overlap(inside, other) for other in earlier + rivals):
            continue
        rivals.append(inside)
        try:
            segment, is_material = _tested(candidate, first, second, features)
        except Undefined:
            continue
        if is_material and segment.p_value < LEVEL / (TESTS_OF_A_KIND * len(KINDS)):
            yield segment


def _overlap(one: Bools, other: Bools) -> bool:
    """Return whether two segments share over half of the smaller."""
    return bool((one & other).sum() > min(one.sum(), other.sum()) / 2)


def _tested(
    candidate: Candidate, first: Cases, second: Cases, features: Sequence[Feature]
) -> tuple[Segment, bool]:
    rule = candidate.rule
    inside = meets(rule, features, second.rows)
    if inside.all() or not inside.any():
        raise Undefined("reason.no_cases")
    if candidate.kind == "ranking":
        return _as_ranking(rule, inside, second)
    excess = (first.outcome - first.expected) * meets(rule, features, first.rows)
    return _as_level(rule, 1 if first.design.mean(excess) > 0 else -1, inside, second)


def _as_ranking(rule: Rule, inside: Bools, second: Cases) -> tuple[Segment, bool]:
    """Return the segment with its p-value, and whether its slope is materially flat.

    It must be so against the segment's own PDs too, or else the fault lies with other cases.
    """
    outcome, design = second.outcome[inside], second.design.take(inside)
    fitted, claimed = (
        RankingTest.of(outcome, each[inside], design, second.design_effect)
        for each in (second.expected, second.claimed)
    )
    is_material = max(fitted.slope, claimed.slope) <= 1 - MATERIAL
    return Segment(rule, "ranking", 0, fitted.p_value), is_material


def _as_level(rule: Rule, side: int, inside: Bools, second: Cases) -> tuple[Segment, bool]:
    """Return the segment with its p-value, and whether its rate is materially off.

    It must be so against the fitted curve, and against the other cases on the PDs as supplied. A
    low rate must also be below the segment's own PDs, or else the fault lies with other cases.
    """
    outcome, q, design = second.outcome[inside], second.expected[inside], second.design.take(inside)
    left = share_left(inside, second)
    p_value = level_p(outcome, q, design, side, second.design_effect, left)
    observed, claimed = (
        np.bincount(inside, second.design.weights * each, 2)
        for each in (second.outcome, second.claimed)
    )
    others, own = observed / claimed
    gaps = [(observed[1] / (design.weights @ q) - 1) / left, own / max(others, 1e-9) - 1]
    gaps += [own - 1] if side < 0 else []
    return Segment(rule, "level", side, p_value), all(side * gap >= MATERIAL for gap in gaps)
