"""The subject of an amount's metrics: the realised values beside one model's estimates."""

from functools import cached_property

import numpy as np

from reportgen.config.schema import Config
from reportgen.evaluation.groups import Group, apart_from_strata
from reportgen.evaluation.subjects import Subject
from reportgen.outcomes.amount.estimates import Estimates
from reportgen.outcomes.amount.settings import AmountTarget
from reportgen.results.figures import Message, message, revealing_too_few
from reportgen.stats.amount_ranking import ClassTable, RankedPairs, Ranks
from reportgen.stats.amounts import Accuracy
from reportgen.stats.design import Design
from reportgen.stats.disclosure import BorrowerCounts, SafeCuts, merge_small_groups, too_few_rows
from reportgen.stats.influence import Linearised
from reportgen.stats.types import Bools, Floats, Ints

MIN_IN_A_BAND = 20  # borrowers, on average, for a band's mean to be worth drawing


class Amounts(Subject):
    """Groups are compared on Spearman's correlation.

    The generalised AUC leaves out pairs in one class, so it would favour a model with coarse pools.
    """

    scores: Estimates

    @cached_property
    def realised(self) -> Floats:
        return np.ascontiguousarray(self.outcome["realised"])

    @cached_property
    def exposure(self) -> Floats:
        return np.ascontiguousarray(self.outcome["exposure"])

    @cached_property
    def accuracy(self) -> Accuracy:
        return Accuracy(self.realised, self.scores.risk, self.design)

    @cached_property
    def pairs(self) -> RankedPairs:
        return RankedPairs(Ranks.of(self.realised), Ranks.of(self.scores.risk), self.design)

    @cached_property
    def table(self) -> ClassTable:
        classes = self.scores.classes
        rows, width = classes.ranks[self.scores.class_of_row], len(classes.edges) + 1
        cell = rows * width + classes.of_realised(self.realised)
        return ClassTable(cell, (width, width), self.design)

    @cached_property
    def linearised_performance(self) -> Linearised:
        return self.pairs.linearised_spearman

    @cached_property
    def by_exposure(self) -> Design:
        return self.design.weighted_by(self.exposure, self.outcome["spread"])

    @cached_property
    def reason_not_to_weight(self) -> Message | None:
        """Why there are no figures by exposure, although the config gives one."""
        fewest, has_one = self.config.report.min_group, self.exposure > 0
        if not has_one.any():
            return message("reason.no_exposure")
        if not has_one.all() and too_few_rows(self.design, has_one, fewest):
            return revealing_too_few(fewest)
        return None

    def count(self, chosen: Bools) -> float | None:
        """Return the number of these cases, or None if they are of too few borrowers."""
        is_few = too_few_rows(self.design, chosen, self.config.report.min_group)
        return None if is_few else float(self.design.cases @ chosen)

    def part(self, rows: Ints) -> "Amounts":
        scores, design = self.scores.take(rows), self.design.take(rows)
        return Amounts(self.outcome[rows], scores, design, self.config, is_whole=False)

    @cached_property
    def merged_classes(self) -> dict[str, list[int]]:
        """The classes of the estimate that hold any case, by name, with the small ones merged."""
        classes = self.scores.classes
        counts = self.borrower_counts(self.scores.class_of_row, len(classes.names))
        groups = merge_small_groups(counts, in_order=len(classes.names))
        return {classes.name_of(group): group for group in groups}

    @cached_property
    def merged_class(self) -> Ints:
        """Each row's place among the `merged_classes`."""
        place = np.zeros(len(self.scores.classes.names), np.int16)
        for index, members in enumerate(self.merged_classes.values()):
            place[members] = index
        return place[self.scores.class_of_row]

    @cached_property
    def band(self) -> Ints:
        """Each row's band of estimates, for charts. Pools serve as they are.

        Other bands keep clear of the edges of the classes, whose means are published too.
        """
        classes, ranks = self.scores.classes, self.pairs.estimated
        if classes.scheme == "pool":
            return self.merged_class
        edges = [classes.edges[group[-1]] for group in list(self.merged_classes.values())[:-1]]
        return self.bands_of(ranks, np.searchsorted(ranks.values, edges).tolist())

    def bands_of(self, ranks: Ranks, published: list[int]) -> Ints:
        """Return each row's band, of about equal size, given the cuts that are published."""
        safe = SafeCuts(*self.borrower_counts(ranks.place, len(ranks.values)))
        safe.add_regardless(published)
        count = min(self.config.bands, max(int(self.design.borrowers) // MIN_IN_A_BAND, 2))
        running = ranks.totals(self.design.weights).cumsum()
        wanted = np.searchsorted(running, running[-1] * (np.arange(1, count) / count - 1e-12)) + 1
        cuts = safe.moved(wanted)
        inner = cuts[(cuts > 0) & (cuts < len(running))]
        return np.searchsorted(inner, ranks.place, side="right").astype(np.int16)

    def borrower_counts(self, cell: Ints, cells: int) -> list[BorrowerCounts]:
        """Return the borrowers in each cell, and then those of each kind that must not be few."""
        fewest, has_one = self.config.report.min_group, self.exposure > 0
        kinds = [None] if has_one.all() or self.reason_not_to_weight else [None, has_one]
        kinds += self.scores.telling_rows(self.outcome)
        return [BorrowerCounts.of_rows(cell, cells, self.design, fewest, each) for each in kinds]


def amounts_of(group: Group, model: str) -> Amounts:
    subject = group.subjects[model]
    assert isinstance(subject, Amounts)
    return subject


def has_exposure(config: Config) -> bool:
    """Return whether there are figures by exposure. A computed CCF has its undrawn amount."""
    return bool(config.columns.exposure or AmountTarget.of(config).parts)


def class_column(amounts: Amounts) -> str:
    """Return the `by` of figures by class of the estimate, avoiding the name of any stratum."""
    name = "pool" if amounts.scores.classes.scheme == "pool" else "segment"
    return apart_from_strata(name, amounts.config)
