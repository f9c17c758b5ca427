"""Looking up results from one model on one sample: by default, the first on the main sample."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Self, TypeVar

from reportgen.evaluation.metric import Metric
from reportgen.evaluation.outcome_kind import OutcomeKind
from reportgen.results import Results
from reportgen.results.figures import Figure
from reportgen.results.inputs import Coverage, ModelInfo, OnSample, SampleInfo

T = TypeVar("T", bound=OnSample)


@dataclass(frozen=True)
class Viewpoint:
    results: Results
    kind: OutcomeKind
    metrics: dict[str, Metric[Any]]
    focus: str = field(default="", kw_only=True)  # another model to look from
    dataset: str = field(default="", kw_only=True)  # another sample to look at

    @property
    def model(self) -> ModelInfo:
        return next(m for m in self.results.models if m.name == self.focus or not self.focus)

    @property
    def sample(self) -> SampleInfo:
        return self.results.sample(self.dataset or self.results.main_sample)

    def at(self, model: str = "", dataset: str = "") -> Self:
        """Return the view from another model, on another sample, or both."""
        return replace(self, focus=model or self.focus, dataset=dataset or self.dataset)

    @property
    def samples_with_outcomes(self) -> list[str]:
        return [sample.name for sample in self.results.samples if sample.has_outcomes]

    def own(self, results: Iterable[T]) -> T:
        """Return the one of these results that is about this view's model and sample."""
        own = self.own_if_any(results)
        assert own is not None
        return own

    def own_if_any(self, results: Iterable[T]) -> T | None:
        here = self.model.name, self.sample.name
        return next((each for each in results if (each.model, each.dataset) == here), None)

    @property
    def coverage(self) -> Coverage:
        return self.own(self.results.coverage)

    @property
    def is_training_sample(self) -> bool:
        """Whether the model was developed on this sample, so that its figures flatter it."""
        return self.coverage.training

    @property
    def credible_sides(self) -> list[int]:
        """Whether PDs can be shown too low (1) and too high (-1). Time can only add defaults."""
        return {None: [1, -1], "falling": [1], "unresolved": []}[self.sample.immaturity]

    @property
    def weighted(self) -> bool:
        """Whether counts in tables are estimates for a population, not cases observed."""
        return self.results.setup.weight_kind == "sampling"

    def find(self, key: str, **where: Any) -> Figure | None:
        return self.results.find(key, **self._here(where))

    def figure(self, key: str, **where: Any) -> Figure:
        return self.results.figure(key, **self._here(where))

    def value(self, key: str, **where: Any) -> float | None:
        return self.figure(key, **where).value

    def level_p(self, **where: str) -> float:
        """Return a two-sided p-value for the hypothesis that the mean prediction is right."""
        assert self.kind.level
        return self.kind.level.p_value(lambda key: self.value(key, **where))

    def _here(self, where: dict[str, Any]) -> dict[str, Any]:
        return {"model": self.model.name, "dataset": self.sample.name} | where
