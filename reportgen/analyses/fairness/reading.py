"""One protected column in the results, as the findings and the section read it."""

from dataclasses import dataclass
from typing import Any

from reportgen.analyses.fairness.result import Alternatives, FairnessResult, ProtectedGroups
from reportgen.document.cutoff_names import threshold_name
from reportgen.document.significance import SIGNIFICANCE_LEVEL, below
from reportgen.document.view import View
from reportgen.results.figures import Figure, Message, message
from reportgen.results.inputs import Cutoff

RATIO, OPPORTUNITY = "adverse_impact_ratio", "equal_opportunity_gap"
SMD, COEFFICIENT = "score_smd", "group_coefficient"
TESTS = {
    RATIO: "adverse_impact_p",
    OPPORTUNITY: "equal_opportunity_p",
    SMD: "score_smd_p",
    COEFFICIENT: "group_coefficient_p",
}
AT_A_CUTOFF = ("approval_rate", RATIO, TESTS[RATIO], OPPORTUNITY, TESTS[OPPORTUNITY])


@dataclass(frozen=True)
class Column:
    """A protected column, for the view's model and sample."""

    view: View
    groups: ProtectedGroups

    @property
    def name(self) -> str:
        return self.groups.column

    @property
    def result(self) -> FairnessResult:
        return self.view.results.of(FairnessResult)

    @property
    def cutoff(self) -> Cutoff | None:
        return cutoff_in_force(self.view)

    @property
    def alternatives(self) -> Alternatives | None:
        is_main = self.view.sample.name == self.view.results.main_sample
        own = (each for each in self.result.alternatives if each.column == self.name)
        return next(own, None) if is_main else None

    def at(self, model: str = "", dataset: str = "") -> "Column":
        """Return the same column for another model, in another sample, or both."""
        there = columns_of(self.view.at(model, dataset))
        return next(each for each in there if each.name == self.name)

    def find(self, key: str, group: str) -> Figure | None:
        """Return a group's figure. There is none at a cutoff that is only illustrative."""
        threshold = self.cutoff.threshold if self.cutoff and key in AT_A_CUTOFF else None
        return self.view.find(key, by=self.name, group=group, threshold=threshold)

    def ranked(self, key: str) -> list[Figure]:
        """Return a metric's figures that have a value, the lowest first."""
        found = filter(None, (self.find(key, group) for group in self.groups.compared))
        return sorted((f for f in found if f.value is not None), key=lambda f: f.value or 0)

    def is_significant(self, figure: Figure, level: float = SIGNIFICANCE_LEVEL) -> bool:
        """Bonferroni's correction allows for every group of every column, in each sample judged."""
        judged = {self.view.results.main_sample, *later_samples(self.view)}
        tests = sum(len(each.compared) for each in self.result.groups if each.dataset in judged)
        return below(self.find(TESTS[figure.metric], figure.group), level, max(tests, 1))

    def about(self, figure: Figure) -> dict[str, Any]:
        """Return the parameters of a sentence on a group's figure."""
        names = {"column": self.name, "group": figure.group, "reference": self.groups.reference}
        return names | {"figure": figure, "cutoff": self.cutoff and threshold_name(self.cutoff)}

    def ratio_sentence(self, ratio: Figure) -> Message:
        rate, other = (
            self.find("approval_rate", g or "") for g in (ratio.group, self.groups.reference)
        )
        return message("fairness.ratio", approved=rate, other=other, **self.about(ratio))


def cutoff_in_force(view: View) -> Cutoff | None:
    """Return the first cutoff that the config sets. An illustrative one decides nothing."""
    return None if view.model.default_cutoffs else next(iter(view.model.cutoffs), None)


def later_samples(view: View) -> list[str]:
    return [each.name for each in view.results.samples if each.role in ("test", "monitor")]


def columns_of(view: View) -> list[Column]:
    result = view.results.optional(FairnessResult)
    own = [each for each in result.groups if each.dataset == view.sample.name] if result else []
    return [Column(view, each) for each in own]
