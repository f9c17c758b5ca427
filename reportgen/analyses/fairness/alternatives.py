"""The models at equal approval rates, and the search for a less adverse one among them.

Loosening a cutoff moves any ratio towards 1, so no other comparison of two models is sound.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

import numpy as np

from reportgen.analyses.fairness.groups import Division
from reportgen.analyses.fairness.result import Alternatives, AtEqualApproval
from reportgen.data.source_column import Labels
from reportgen.document.significance import MATERIAL_RATIO
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import measure
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.run import Run
from reportgen.results.figures import Measure
from reportgen.stats.approvals import approval_ratio, halves
from reportgen.stats.design import Design
from reportgen.stats.estimate import Undefined
from reportgen.stats.influence import Linearised, linearised_mean, paired_difference
from reportgen.stats.types import Bools, Floats, Ints

# These limits are our own.
MIN_BORROWERS = 100  # in a group, for the search to heed it
MIN_GAIN = 0.02  # in the lowest ratio
# The most by which the approved may default more often, as a share of the first model's rate: as
# estimated, and at the upper end of the interval.
TOLERATED_RISE, HIGHEST_RISE = 0.05, 0.1


@dataclass(frozen=True, eq=False)
class Decided:
    """Every model's decisions on the same rows. The first model's come first."""

    approvals: dict[str, Floats]
    outcome: Bools | None
    labels: Labels
    reference: str
    design: Design

    def take(self, rows: Ints, design: Design) -> "Decided":
        return replace(
            self,
            approvals={model: each[rows] for model, each in self.approvals.items()},
            outcome=None if self.outcome is None else self.outcome[rows],
            labels=self.labels.take(rows),
            design=design,
        )

    def members(self, group: str) -> Bools:
        return np.asarray(self.labels.codes == self.labels.levels.index(group))

    def ratio(self, model: str, group: str) -> Linearised:
        sides = self.members(group), self.members(self.reference)
        return approval_ratio(self.approvals[model], *sides, self.design)

    def compared(self, model: str, group: str) -> AtEqualApproval:
        both, design = (next(iter(self.approvals)), model), self.design
        ratios, rates = [self.ratio(each, group) for each in both], []
        if self.outcome is not None:
            defaults = self.outcome * 1.0
            rates = [linearised_mean(defaults, design, self.approvals[each]) for each in both]
        return AtEqualApproval(
            model=model,
            group=group,
            reference=self.reference,
            approval_rate=design.mean(self.approvals[model]),
            ratio=ratios[1].value,
            ratio_change=self._change(*ratios),
            default_rate=rates[1].value if rates else None,
            default_rate_change=self._change(*rates) if rates else None,
        )

    def _change(self, before: Linearised, after: Linearised) -> Measure:
        return measure(paired_difference(after, before, self.design).estimate)

    def gain(self, model: str, groups: list[str]) -> float:
        """Return the rise in the lowest of these groups' ratios. Any rise past 1 is no gain."""
        before, after = (
            min(1, *(self.ratio(each, group).value for group in groups))
            for each in (next(iter(self.approvals)), model)
        )
        return after - before


def alternatives(run: Run, main: list[Division], focus: dict[str, str]) -> Iterator[Alternatives]:
    whole = main[0].whole
    common = np.logical_and.reduce([each.scored for each in whole.scores.values()])
    if not common.any():
        return
    approvals, design = _at_equal_approval(run, whole, common), whole.sample.design.take(common)
    outcome = whole.sample.outcome[common] == 1 if whole.has_outcomes else None
    for division in main:
        labels, reference = division.labels.take(common), division.reference or ""
        decided = Decided(approvals, outcome, labels, reference, design)
        large = [
            name
            for name in labels.levels
            if design.take(decided.members(name)).borrowers >= MIN_BORROWERS
        ]
        groups = [name for name in large if name != reference and reference in large]
        is_sought = bool(groups and outcome is not None and outcome.any() and not whole.training)
        with suppress(Undefined):  # as when the cutoff approves nobody
            yield Alternatives(
                column=division.column,
                models=[decided.compared(model, focus[division.column]) for model in approvals],
                was_sought=is_sought,
                confirmed=_confirmed(decided, groups) if is_sought else None,
            )


def _at_equal_approval(run: Run, whole: Group, common: Bools) -> dict[str, Floats]:
    """Return each model's approvals, at the approval rate of the first model's first cutoff."""
    first, approvals, declined = next(iter(whole.scores)), {}, 0.0
    for model, scores in whole.scores.items():
        ranking = whole.on_common_rows(model, *whole.scores)
        assert isinstance(ranking, Ranking)
        flagged = ranking.tally.flagged
        if model == first:
            before = after = ranking.cut_at(run.thresholds(first)[0])
            declined = flagged[after]
        else:
            is_whole = ranking is whole.ranking(model)
            safe_cuts = run.safe_cuts(whole, model) if is_whole else ranking.safe_cuts()
            cut = min(int(np.searchsorted(flagged, declined)), len(flagged) - 1)
            after = safe_cuts.nearest(cut)
            before = safe_cuts.nearest(cut - 1) if flagged[cut] > declined else after
        # Between the two cuts lie the cases that tie, which are approved in proportion.
        tied = flagged[after] - flagged[before]
        share = np.clip((flagged[after] - declined) / tied, 0, 1) if tied else 0.0
        bounds, risk = np.append(ranking.tally.scores, -np.inf), scores.risk[common]
        approvals[model] = np.where(risk <= bounds[after], 1.0, share * (risk <= bounds[before]))
    return approvals


def _confirmed(decided: Decided, groups: list[str]) -> AtEqualApproval | None:
    """Choose a challenger and a group on one half, and return them if they hold on the other."""
    assert decided.outcome is not None
    first, *challengers = decided.approvals
    keys = [decided.labels.codes, decided.outcome, decided.design.weights]
    order = np.lexsort([*keys, *decided.approvals.values()])
    choosing, confirming = (decided.take(*half) for half in halves(decided.design, order))
    ratios = {name: choosing.ratio(first, name).value for name in groups}
    group, highest = (pick(groups, key=ratios.__getitem__) for pick in (min, max))
    if ratios[group] >= 1 and 1 / ratios[highest] < 1 - MATERIAL_RATIO:
        # The reference is the one behind, so it is set against the group most often approved.
        group, groups = decided.reference, [decided.reference]
        choosing, confirming = (replace(h, reference=highest) for h in (choosing, confirming))
    gains = {
        model: choosing.gain(model, groups)
        for model in challengers
        if _costs_little(choosing.compared(model, group), highest=np.inf)
    }
    if not gains or gains[best := max(gains, key=gains.__getitem__)] < MIN_GAIN:
        return None
    found = confirming.compared(best, group)
    is_higher = confirming.gain(best, groups) >= MIN_GAIN and (found.ratio_change.low or 0) > 0
    return found if is_higher and _costs_little(found, HIGHEST_RISE) else None


def _costs_little(found: AtEqualApproval, highest: float) -> bool:
    rise = found.default_rate_change
    if rise is None or rise.value is None or rise.high is None:
        return False
    before = (found.default_rate or 0) - rise.value
    return rise.value <= TOLERATED_RISE * before and rise.high <= highest * before
