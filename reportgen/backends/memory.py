"""The back end for rows that are in memory."""

from dataclasses import replace

import numpy as np

from reportgen.data.dates import dates_in
from reportgen.data.weights import exposures_in
from reportgen.evaluation.groups import Group
from reportgen.evaluation.ranking import Ranking
from reportgen.evaluation.subjects import CrossedScores, Pair, Subject
from reportgen.stats.quality import copies
from reportgen.stats.types import Floats, Ints


class MemoryBackend:
    """Implements `evaluation.groups.Backend` by selecting from the sample's own arrays."""

    def partitions(self, group: Group) -> dict[str, dict[str, Ints]]:
        own = slice(group.sample.design.rows)  # a sample's rows come first in its population
        labels = {by: each.groups.take(own).present() for by, each in group.strata.items()}
        return {
            by: dict(zip(each.levels, each.members(), strict=True)) for by, each in labels.items()
        }

    def subject(self, group: Group, model: str, *others: str) -> Subject:
        outcome, scores, design = group.sample.outcome, group.scores[model], group.sample.design
        rows = np.logical_and.reduce([group.scores[each].scored for each in (model, *others)])
        if not rows.all():
            outcome, scores, design = outcome[rows], scores.take(rows), design.take(rows)
        return group.subject_type(outcome, scores, design, group.config, not group.by)

    def pair(self, group: Group, first: str, versus: str) -> Pair:
        return Pair(group.on_common_rows(first, versus), group.on_common_rows(versus, first))

    def crossed(self, sample: Group, floors: dict[str, Floats]) -> CrossedScores:
        _, versus = floors
        own, other = sample.pairs[versus].model, sample.pairs[versus].versus
        return CrossedScores(own.scores.risk, other.scores.risk, own.outcome, own.design)

    def rankings(
        self, whole: Group, model: str, by: str, parts: dict[str, Ints]
    ) -> dict[str, Ranking]:
        def ranking(rows: Ints) -> Ranking:
            sample, scores = whole.sample.take(rows), {model: whole.scores[model].take(rows)}
            return replace(whole, sample=sample, scores=scores, by=by).ranking(model)

        return {name: ranking(rows) for name, rows in parts.items()}

    def repeated_keys(self, group: Group) -> int:
        sample, keys = group.sample, group.sample.design.cluster
        assert keys is not None
        if dates := group.config.columns.date:
            days = dates_in(sample.source, dates.column, sample.rows)[0]
            keys = keys * (len(days.levels) + 1) + days.codes
        return copies(keys)[0]

    def exposure(self, group: Group, model: str, column: str) -> Floats | None:
        exposure = exposures_in(group.sample.source, column, group.sample.rows)
        return exposure[group.scores[model].scored]
