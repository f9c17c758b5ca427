"""The swap sets against each challenger, at the first model's cutoffs."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from reportgen.analyses.cutoffs.metrics import rules_of
from reportgen.evaluation.groups import Group
from reportgen.evaluation.loop import REVEALING
from reportgen.evaluation.metric import MIN_TO_TRUST, Metric, p_value_at
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.evaluation.subjects import CrossedScores
from reportgen.results.figures import Figure, Measure, barring_a_pass, message
from reportgen.stats.cuts import at_thresholds
from reportgen.stats.design import Design
from reportgen.stats.disclosure import SafeCuts, too_few_rows
from reportgen.stats.estimate import Undefined
from reportgen.stats.swaps import boundary, fisher_p
from reportgen.stats.types import Bools


@dataclass(frozen=True)
class SwapSet:
    cases: float
    positives: float
    design: Design

    @property
    def effective_counts(self) -> tuple[int, int]:
        """The cases and positives at Kish's effective size, rounded for Fisher's test.

        A share of a tied block counts as that many cases. Its rate is the whole block's, which
        varies less than theirs would, so the test errs on the cautious side.
        """
        size = self.design.kish_size * self.cases / float(self.design.weights.sum())
        # A count of exactly one half must not round by the order in which it was summed.
        cases, positives = (round(round(size * k, 6)) for k in (1, self.positives / self.cases))
        return max(cases, 1), positives


@dataclass(frozen=True)
class Swap:
    coming_in: SwapSet  # approved by the challenger alone
    going_out: SwapSet
    splits_a_tie: bool

    def p_value(self) -> Measure:
        sets = self.coming_in, self.going_out
        if not all(each.cases for each in sets):
            raise Undefined("reason.no_swaps")
        counts = [each.effective_counts for each in sets]
        is_effective = self.splits_a_tie or not all(each.design.independent for each in sets)
        found = p_value_at(fisher_p(*counts), is_effective)
        cases, positives = map(sum, zip(*counts, strict=True))
        if min(positives, cases - positives) >= MIN_TO_TRUST:
            return found
        why, remark = (message(f"reason.few_swapped.{part}") for part in ("no_pass", "remark"))
        return Measure(value=found.value, reason=barring_a_pass(why, found.reason or remark))


_metric = partial(Metric[Swap], only_for="binary")
METRICS = [
    _metric("swap_in", "count", "lower", lambda s: s.coming_in.cases),
    _metric("swap_in_positives", "count", "higher", lambda s: s.coming_in.positives),
    _metric("swap_out", "count", "lower", lambda s: s.going_out.cases),
    _metric("swap_out_positives", "count", "lower", lambda s: s.going_out.positives),
    _metric("swap_p", "p", "higher", Swap.p_value),
]


def figures(run: Run) -> dict[tuple[str, str], list[Figure]]:
    """Return the figures by sample and challenger. Call this through `run.once`."""
    first = run.models[0].name
    if run.cutoffs[first].by_default or not run.thresholds(first):
        return {}
    return {
        (sample.sample.name, versus): list(_against(run, sample, first, versus))
        for sample, versus in run.models_with_outcomes()
        if versus != first
    }


@dataclass(frozen=True)
class Cutoffs:
    """The risks from which each model declines. The challenger declines a share of a tied one."""

    first: float
    versus: float
    tied: float = math.inf
    share: float = 0

    @classmethod
    def matching(cls, own: Ranking, cut: int, other: Ranking) -> "Cutoffs":
        """Return the cutoffs at which the challenger declines as many as this cut does."""
        other_cut, share = boundary(other.tally, float(own.tally.flagged[cut]))
        tied = _floor(other, other_cut + 1) if share else math.inf
        return cls(_floor(own, cut), _floor(other, other_cut), tied, share)


def _floor(ranking: Ranking, cut: int) -> float:
    return float(ranking.tally.scores[cut - 1]) if cut else math.inf


def _against(run: Run, sample: Group, first: str, versus: str) -> Iterator[Figure]:
    thresholds, refusal = (
        run.distinct_thresholds(first),
        sample.reason_to_withhold(sample.pairs[versus].model),
    )
    swaps = [None] * len(thresholds) if refusal else _swaps(run, sample, first, versus)
    for threshold, swap in zip(thresholds, swaps, strict=True):
        yield from sample.figures(
            METRICS, swap, first, None if swap else refusal or REVEALING,
            versus=versus, threshold=threshold, rules=rules_of(run, first, threshold),
            training=bool({first, versus} & sample.training),
        )  # fmt: skip


def _swaps(run: Run, sample: Group, first: str, versus: str) -> list[Swap | None]:
    """Return the swap sets at each distinct threshold, where they may be shown."""
    own, other = sample.pairs[versus].model, sample.pairs[versus].versus
    assert isinstance(own, Ranking) and isinstance(other, Ranking)
    cuts = own.cuts_at(np.array(run.distinct_thresholds(first)))
    cutoffs = [Cutoffs.matching(own, cut, other) for cut in cuts.tolist()]
    own_floors = np.array([each.first for each in cutoffs])
    floors = np.array([floor for each in cutoffs for floor in (each.versus, each.tied)])
    # The swap sets give the challenger's positives at its cuts, so its curves must avoid those.
    other_cuts = at_thresholds(sample.ranking(versus).tally.scores, floors, inclusive=True)
    run.safe_cuts(sample, versus).keep_clear_of(other_cuts.tolist())
    # No score reaches an infinite floor, so the highest score stands for it.
    rows = sample.backend.crossed(
        sample,
        {first: own_floors.clip(max=_floor(own, 1)), versus: floors.clip(max=_floor(other, 1))},
    )
    apart, fewest = SafeCuts(own.borrower_counts).admitted(cuts), run.config.report.min_group
    return [
        _swap(rows, each, fewest) if ok else None for each, ok in zip(cutoffs, apart, strict=True)
    ]


def _swap(rows: CrossedScores, at: Cutoffs, fewest: int) -> Swap | None:
    """Return the swap sets, or None if they would reveal too few borrowers."""
    declined, may_approve = rows.first >= at.first, rows.versus < at.versus
    tied = may_approve & (rows.versus >= at.tied)
    may_decline = ~may_approve | tied
    # Those on whom the models agree follow by subtraction, so they must not be too few either.
    cells = (a & b for a in (declined, ~declined) for b in (may_decline, may_approve))
    if any(too_few_rows(rows.design, cell, fewest) for cell in cells):
        return None

    def swap_set(chosen: Bools, share_of_tied: float) -> SwapSet:
        part = rows.design.take(chosen)
        weights = part.weights * np.where(tied[chosen], share_of_tied, 1)
        positives = float(weights @ (rows.outcome[chosen] == 1))
        if too_few_rows(part, tied[chosen], fewest) and not part.sampled:
            positives = round(round(positives, 6))  # or its fraction would tell of those few
        return SwapSet(float(weights.sum()), positives, part)

    coming_in = swap_set(declined & may_approve, 1 - at.share)
    return Swap(coming_in, swap_set(~declined & may_decline, at.share), bool(at.share))
