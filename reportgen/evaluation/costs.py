"""What each case stands to lose or gain, and the cost and profit of a cut in the ranking."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from reportgen.config.schema import CostColumn, Costs
from reportgen.data.sample import Sample
from reportgen.evaluation.groups import Group
from reportgen.evaluation.ranking import Ranking
from reportgen.stats.confusion import Confusion, cost_per_case
from reportgen.stats.disclosure import BorrowerCounts, SafeCuts
from reportgen.stats.estimate import Estimate, normal
from reportgen.stats.influence import linearised_mean
from reportgen.stats.tally import Tally
from reportgen.stats.types import Bools, Floats, Ints


@dataclass(frozen=True, eq=False)
class Stakes:
    """The loss on each positive that is approved, and the gain on each such negative.

    The gain is the cost of a false positive, since declining a good loan forgoes it.
    """

    ranking: Ranking
    costs: Costs
    by_row: Floats | None  # each row's loss or gain, if either comes from a column

    @classmethod
    def of(cls, group: Group, model: str, *others: str) -> "Stakes | None":
        """Return the stakes on the rows that these models all score, if there are costs."""
        if not (costs := group.config.costs):
            return None
        ranking = group.on_common_rows(model, *others)
        assert isinstance(ranking, Ranking)
        if not costs.columns:
            return cls(ranking, costs, None)
        scored = np.logical_and.reduce([group.scores[each].scored for each in (model, *others)])
        return cls(ranking, costs, _by_row(group.sample, scored, costs))

    @cached_property
    def tally(self) -> Tally:
        """The tally that `prices` turn into money."""
        if self.by_row is None:
            return self.ranking.tally
        return self.ranking.tally.reweighted(self.by_row * self.ranking.design.weights)

    @property
    def prices(self) -> tuple[float, float]:
        return self.costs.fixed or (1, 1)

    def cost(self, cut: Ints | int) -> Floats:
        """Return the loss on the approved positives, plus the gain forgone on the flagged."""
        return np.asarray(self._loss(cut) + self.prices[1] * self.tally.fp[cut])

    def profit(self, cut: Ints | int) -> Floats:
        """Return the gain on the approved negatives, less the loss on the approved positives."""
        gain = self.prices[1] * (self.tally.fp[-1] - self.tally.fp[cut])
        return np.asarray(gain - self._loss(cut))

    def _loss(self, cut: Ints | int) -> Floats:
        return np.asarray(self.prices[0] * (self.tally.tp[-1] - self.tally.tp[cut]))

    def cost_per_case(self, cut: int, decisions: Confusion) -> Estimate:
        if self.by_row is None:
            return cost_per_case(decisions, *self.prices)
        rows, design = self.ranking.tally.rows, self.ranking.design
        assert rows
        costs = self.by_row * ((rows.entry < cut) != rows.outcome)
        mean = linearised_mean(costs, design)
        return normal(mean.value, design.variance(mean.influence), floor=0)

    def may_show(self, cuts: Ints) -> Bools:
        """Return at which cuts money may be shown. Fixed costs tell no more than the counts do."""
        if self.by_row is None:
            return np.ones(len(cuts), bool)
        positive, costs = self.ranking.outcome == 1, self.costs
        sides = (costs.false_negative, positive), (costs.false_positive, ~positive)
        hidden = [rows & (self.by_row > 0) for cost, rows in sides if isinstance(cost, CostColumn)]
        return may_show_totals(self.ranking, hidden, cuts)


def may_show_totals(ranking: Ranking, holders: Sequence[Bools], cuts: Ints) -> Bools:
    """Return at which cuts the running total of an amount may be shown. The first have priority.

    Between any two of them, each set of `holders` has at least `min_group` borrowers, or none.
    """
    rows, entries = ranking.tally.rows, len(ranking.tally.scores)
    assert rows
    fewest = ranking.config.report.min_group
    counts = [BorrowerCounts.of_rows(rows.entry, entries, rows.design, fewest, h) for h in holders]
    if any(each.too_few([(0, entries)]) for each in counts):
        return np.zeros(len(cuts), bool)
    return SafeCuts(*counts).admitted(cuts)


def _by_row(sample: Sample, scored: Bools, costs: Costs) -> Floats:
    """Return each scored row's cost. A column is read only for the class that it prices."""
    rows, positive = sample.rows[scored], sample.outcome[scored] == 1
    stakes = np.empty(len(rows))
    for cost, among, name in (
        (costs.false_negative, positive, "loss on each positive"),
        (costs.false_positive, ~positive, "gain on each negative"),
    ):
        if isinstance(cost, CostColumn):
            stakes[among] = _read(sample, cost.column, rows[among], name)
        else:
            stakes[among] = cost
    return stakes


def _read(sample: Sample, column: str, rows: Ints, name: str) -> Floats:
    values = sample.source.numbers(column, rows)
    if (missing := np.isnan(values)).any():
        remedy = f"`costs` needs the {name}. Fill it in, with 0 where there is none."
        sample.source.refuse(column, rows[missing], "is missing", remedy)
    if (negative := values < 0).any():
        remedy = f"`costs` takes the {name} as an amount of 0 or more. Correct it in the export."
        sample.source.refuse(column, rows[negative], "is negative", remedy)
    return values
