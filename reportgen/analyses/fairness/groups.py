"""The groups of each protected column, in each sample."""

from dataclasses import dataclass, replace
from functools import cached_property

from reportgen.analyses.fairness.settings import MAX_GROUPS, Protected, protected_columns
from reportgen.config.fields import label_key
from reportgen.data.source_column import Labels
from reportgen.data.strata import SMALL, Partition, strata_of
from reportgen.errors import InputError, Key, suggestion
from reportgen.evaluation.groups import Group, measured_rows
from reportgen.evaluation.run import Run
from reportgen.stats.disclosure import BorrowerCounts


@dataclass(frozen=True, eq=False)
class Division:
    """One sample, divided by one protected column. Small groups are merged as strata are."""

    whole: Group
    protected: Protected
    partition: Partition

    @property
    def column(self) -> str:
        return self.protected.column

    @cached_property
    def labels(self) -> Labels:
        return self.partition.groups.take(slice(self.whole.sample.design.rows)).present()

    @cached_property
    def groups(self) -> dict[str, Group]:
        whole = self.whole
        return {
            name: replace(
                whole,
                sample=whole.sample.take(rows),
                scores={model: each.take(rows) for model, each in whole.scores.items()},
                with_immature=None,
                by=self.column,
                name=name,
            )
            for name, rows in zip(self.labels.levels, self.labels.members(), strict=True)
        }

    @cached_property
    def reference(self) -> str | None:
        """The reference group, or None if it is absent or was merged into a larger one."""
        largest = {label_key(self.partition.parts.get(n, [n])[0]): n for n in self.labels.levels}
        return largest.get(label_key(self.protected.reference_level))

    @property
    def compared(self) -> list[str]:
        return [name for name in self.groups if name != self.reference]

    def is_a_stratum(self, name: str) -> bool:
        return name in self.whole.partitions.get(self.column, ())

    @cached_property
    def nearly_matches_strata(self) -> bool:
        """Whether strata cut this column so that subtracting them would leave a few borrowers."""
        sample, own = self.whole.sample, self.labels
        if not (strata := self.whole.strata.get(self.column)):
            return False
        cells = len(own.levels) * len(strata.groups.levels)
        cell = strata.groups.codes[: sample.design.rows] * len(own.levels) + own.codes
        borrowers = BorrowerCounts.of_rows(cell, cells, sample.design, sample.min_group)
        return any(borrowers.too_few_in([k]) for k in range(cells))


def divisions(run: Run) -> dict[str, list[Division]]:
    """Return each sample's divisions. Call this through `run.once`."""
    found: dict[str, list[Division]] = {name: [] for name in run.samples}
    for index, protected in enumerate(protected_columns(run.config)):
        for name, whole in run.samples.items():
            found[name].append(_divide(whole, protected, ("fairness", index)))
        _refuse_an_unknown_reference([each[-1] for each in found.values()], ("fairness", index))
    return found


def _divide(whole: Group, protected: Protected, key: Key) -> Division:
    among = measured_rows(whole.sample, whole.population.scores)
    partition = strata_of(whole.sample.population, protected, key, among)
    if (count := len(partition.groups.levels)) > MAX_GROUPS and not protected.edges:
        raise InputError(
            f"column '{protected.column}' of {whole.sample.source.name} has {count} groups, and "
            f"the limit is {MAX_GROUPS}. Give `edges` for a number, or group its values.",
            key,
        )
    return Division(whole, protected, partition)


def _refuse_an_unknown_reference(of_each_sample: list[Division], key: Key) -> None:
    """A reference that some sample has is no mistake, though another sample may lack it."""
    protected = of_each_sample[0].protected
    if any(each.reference for each in of_each_sample):
        return
    samples = [each.whole.sample.population for each in of_each_sample]
    if not protected.edges and any(
        sample.labels(protected.column).is_in([protected.reference]).any() for sample in samples
    ):
        return
    names = [name for each in of_each_sample for name in each.labels.levels if name != SMALL]
    advice = suggestion(protected.reference, names)
    if protected.edges:
        advice = "Give a value in another bin, and check the column's unit."
    problem = f"column '{protected.column}' has no group '{protected.reference_level}'."
    raise InputError(f"{problem} {advice}", (*key, "reference"))
