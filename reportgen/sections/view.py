"""Results as the sections look at them: from the first model, on the main sample."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal

from reportgen.charts.shapes import MOST_SERIES
from reportgen.config.report import Terms
from reportgen.evaluation.catalogue import metrics_for
from reportgen.evaluation.catalogue.metric import Metric
from reportgen.results import Results
from reportgen.results.figures import Figure
from reportgen.results.inputs import ModelInfo, SampleInfo
from reportgen.results.shapes import Profile
from reportgen.sections import formats
from reportgen.sections.blocks import Cell, Number

LONGEST_NAME = 32
PARTIES = ("borrowers", "clients", "companies", "counterparties", "customers", "firms", "obligors")


@dataclass(frozen=True)
class Series:
    """One model on one sample, under the name that sets it apart in a chart."""

    name: str
    profile: Profile


@dataclass(frozen=True)
class View:
    results: Results
    focus: str = ""  # another model to look from
    dataset: str = ""  # another sample to look at

    @property
    def model(self) -> ModelInfo:
        return next(m for m in self.results.models if m.name == self.focus or not self.focus)

    @property
    def headline(self) -> str:
        """The metric of ranking power that strata and periods are compared on."""
        return "gini" if self.results.two_classes else "auc"

    @property
    def judged(self) -> list[str]:
        """The samples that have outcomes."""
        return [sample.name for sample in self.results.samples if sample.has_outcomes]

    @property
    def sample(self) -> SampleInfo:
        return self.results.sample(self.dataset or self.results.main_sample)

    @property
    def profile(self) -> Profile:
        return self.results.profile(self.model.name, self.sample.name)

    @cached_property
    def terms(self) -> Terms:
        """Where borrowers repeat, a row is an observation, unless the config names both."""
        terms = self.results.setup.report.terms
        if terms.borrowers or not any(sample.borrowers for sample in self.results.samples):
            return terms
        borrowers = terms.cases if terms.cases.lower().endswith(PARTIES) else "borrowers"
        return terms.model_copy(update={"cases": "observations", "borrowers": borrowers})

    @property
    def borrowers(self) -> str:
        return self.terms.borrowers or "borrowers"

    @property
    def credible_sides(self) -> list[int]:
        """Whether PDs can be shown too low (1) and too high (-1). Time can only add defaults."""
        return {None: [1, -1], "falling": [1], "unresolved": []}[self.sample.immaturity]

    def joining(self, by: str, datasets: Sequence[str] = ()) -> str:
        """Says so, if a group of this column was joined to another."""
        wanted = {(name, by) for name in datasets or [self.sample.name]}
        joins = [each for each in self.results.joined if each.model in ("", self.model.name)]
        if not any((each.dataset, each.by) in wanted for each in joins):
            return ""
        return (
            f"A group of fewer than {self.results.setup.report.min_group} {self.borrowers} is "
            "joined to another, so that nobody’s outcome can be worked out."
        )

    @property
    def weighted(self) -> bool:
        """Whether counts in tables are estimates for a population, not cases observed."""
        return self.results.setup.weight_kind == "sampling"

    @cached_property
    def metrics(self) -> dict[str, Metric[Any]]:
        return metrics_for(self.results.two_classes)

    def head(self, key: str) -> str:
        own = {
            "n": self.terms.cases,
            "borrowers": self.borrowers,
            "positives": self.terms.positives,
            "positive_rate": self.terms.rate,
        }
        currency = self.results.setup.report.currency if "cost" in key else None
        label = formats.capital(own[key]) if key in own else self.metrics[key].label
        return f"{label} ({currency})" if currency else label

    def find(self, key: str, **where: Any) -> Figure | None:
        return self.results.find(key, **self._here(where))

    def figure(self, key: str, **where: Any) -> Figure:
        return self.results.figure(key, **self._here(where))

    def _here(self, where: dict[str, Any]) -> dict[str, Any]:
        return {"model": self.model.name, "dataset": self.sample.name} | where

    def number(
        self, key: str, interval: Literal["beneath", "beside"] = "beneath", **where: Any
    ) -> Number:
        return Number(self.figure(key, **where), self.metrics[key].format, interval)

    def text(self, key: str, **where: Any) -> str:
        figure, kind = self.figure(key, **where), self.metrics[key].format
        return formats.text(figure.value, kind, formats.decimals_of(figure, kind))

    def with_interval(self, key: str, **where: Any) -> str:
        return formats.with_interval(self.figure(key, **where), self.metrics[key].format)

    def label_of(self, model: str) -> str:
        return next(each.label for each in self.results.models if each.name == model)

    def sample_name(self, dataset: str = "") -> str:
        """A name too long to repeat in every caption gives way to its role, if that is clear."""
        name = dataset or self.sample.name
        roles = {sample.name: sample.role for sample in self.results.samples}
        role = roles[name]
        if len(name) > LONGEST_NAME and list(roles.values()).count(role) == 1 and role not in roles:
            name = role
        return {"out_of_fold": "out-of-fold", "train": "training"}.get(name, name)

    def the_sample(self, dataset: str = "") -> str:
        name = self.sample_name(dataset)
        return f"the {name}" if name.lower().endswith("sample") else f"the {name} sample"

    def marked(self, profile: Profile) -> str:
        """A sample's name in a table or legend."""
        name = self.sample_name(profile.dataset)
        return f"{name} (training)" if profile.training and name != "training" else name

    @property
    def on_sample(self) -> str:
        return f"on {self.the_sample()}" + (" (training figures)" if self.profile.training else "")

    @property
    def subject(self) -> str:
        """Whose figures a chart or table of the first model shows."""
        return f"{self.the_model} {self.on_sample}."

    @property
    def the_model(self) -> str:
        long = len(self.model.label) > LONGEST_NAME and self.model is self.results.models[0]
        return "The model under validation" if long else f"Model “{self.model.label}”"

    @cached_property
    def series(self) -> list[Series]:
        """What shares a chart: the models on the main sample, or a lone model's samples."""
        results = self.results
        if len(results.models) == 1:
            profiles = [p for p in results.profiles if p.dataset in self.judged]
            profiles.sort(key=lambda profile: profile.dataset != self.sample.name)
            return [Series(self.marked(p), p) for p in profiles][:MOST_SERIES]
        on_main = [(m, results.profile(m.name, self.sample.name)) for m in results.models]
        mixed = len({profile.training for _, profile in on_main}) > 1
        return [
            Series(model.label + (" (training)" if mixed and profile.training else ""), profile)
            for model, profile in on_main[:MOST_SERIES]
        ]

    @property
    def series_subject(self) -> str:
        models, samples = len(self.results.models), len(self.judged)
        if models == 1 and samples == 1:
            return self.subject
        if models == 1:
            some = f", first {MOST_SERIES} samples" if samples > MOST_SERIES else ""
            return f"Model “{self.model.label}”{some}."
        some = f"The first {MOST_SERIES} models" if models > MOST_SERIES else "All models"
        all_training = all(series.profile.training for series in self.series)
        return f"{some} on {self.the_sample()}{' (training figures)' if all_training else ''}."

    def by_model_and_sample(
        self, keys: list[str], datasets: list[str] | None = None
    ) -> list[list[Cell]]:
        """Table rows that put training figures beside the others, for the models that have them."""

        def cell(key: str, **where: Any) -> Cell:
            return self.number(key, **where) if self.find(key, **where) else ""

        datasets = datasets or self.judged
        return [
            [
                "" if index else model.label,
                self.marked(self.results.profile(model.name, dataset)),
                *(cell(key, model=model.name, dataset=dataset) for key in keys),
            ]
            for model in self.results.models
            if any(self.find(keys[-1], model=model.name, dataset=name) for name in datasets)
            for index, dataset in enumerate(datasets)
        ]
