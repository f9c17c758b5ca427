"""Results as the sections look at them: from the first model, on the main sample."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from reportgen.charts.shapes import MOST_SERIES
from reportgen.evaluation.catalogue import Metric, metrics_for
from reportgen.results import Results
from reportgen.results.figures import Figure
from reportgen.results.inputs import Cutoff, ModelInfo, SampleInfo
from reportgen.results.shapes import Profile
from reportgen.results.whole import Words
from reportgen.sections import formats
from reportgen.sections.blocks import Cell, Number


@dataclass(frozen=True)
class Series:
    """One model on one sample, under the name that sets it apart in a chart."""

    name: str
    model: ModelInfo
    profile: Profile


@dataclass(frozen=True)
class View:
    results: Results

    @property
    def model(self) -> ModelInfo:
        return self.results.models[0]

    @property
    def sample(self) -> SampleInfo:
        return next(s for s in self.results.samples if s.name == self.results.main_sample)

    @property
    def profile(self) -> Profile:
        return self.results.profile(self.model.name, self.sample.name)

    @property
    def terms(self) -> Words:
        return self.results.setup.terms

    @property
    def weighted(self) -> bool:
        """Whether counts in tables are estimates for a population, not cases observed."""
        return self.results.setup.weight_kind == "sampling"

    @cached_property
    def metrics(self) -> dict[str, Metric[Any]]:
        """By key. Where a class's own metric shares a key, the whole sample's wins."""
        return {metric.key: metric for metric in reversed(metrics_for(self.results.two_classes))}

    def head(self, key: str) -> str:
        own = {
            "n": self.terms.cases,
            "positives": self.terms.positives,
            "positive_rate": self.terms.rate,
        }
        return formats.capital(own[key]) if key in own else self.metrics[key].label

    def figure(self, key: str, **where: Any) -> Figure:
        where = {"model": self.model.name, "dataset": self.sample.name} | where
        return self.results.figure(key, **where)

    def number(self, key: str, **where: Any) -> Number:
        return Number(self.figure(key, **where), self.metrics[key].format, with_interval=True)

    def text(self, key: str, **where: Any) -> str:
        return formats.text(self.figure(key, **where).value, self.metrics[key].format)

    def with_interval(self, key: str, **where: Any) -> str:
        return formats.with_interval(self.figure(key, **where), self.metrics[key].format)

    def label_of(self, model: str) -> str:
        return next(each.label for each in self.results.models if each.name == model)

    def sample_name(self, dataset: str = "") -> str:
        name = dataset or self.sample.name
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
        return f"Model “{self.model.label}” {self.on_sample}."

    @cached_property
    def series(self) -> list[Series]:
        """What shares a chart: the models on the main sample, or a lone model's samples."""
        results = self.results
        if len(results.models) == 1:
            profiles = sorted(results.profiles, key=lambda p: p.dataset != self.sample.name)
            return [Series(self.marked(p), self.model, p) for p in profiles][:MOST_SERIES]
        on_main = [(m, results.profile(m.name, self.sample.name)) for m in results.models]
        mixed = len({profile.training for _, profile in on_main}) > 1
        return [
            Series(
                model.label + (" (training)" if mixed and profile.training else ""), model, profile
            )
            for model, profile in on_main[:MOST_SERIES]
        ]

    @property
    def series_subject(self) -> str:
        models, samples = len(self.results.models), len(self.results.samples)
        if models == 1 and samples == 1:
            return self.subject
        if models == 1:
            some = f", first {MOST_SERIES} samples" if samples > MOST_SERIES else ""
            return f"Model “{self.model.label}”{some}."
        some = f"The first {MOST_SERIES} models" if models > MOST_SERIES else "All models"
        all_training = all(series.profile.training for series in self.series)
        return f"{some} on {self.the_sample()}{' (training figures)' if all_training else ''}."

    def by_model_and_sample(self, keys: list[str]) -> list[list[Cell]]:
        """Table rows that put training figures beside those of the other samples."""
        return [
            [
                "" if index else model.label,
                self.marked(self.results.profile(model.name, sample.name)),
                *(self.number(key, model=model.name, dataset=sample.name) for key in keys),
            ]
            for model in self.results.models
            for index, sample in enumerate(self.results.samples)
        ]


def threshold_text(cutoff: Cutoff) -> str:
    """As typed where the config states it, and rounded where a rule found it."""
    if cutoff.rule:
        return formats.text(cutoff.threshold, "score")
    return f"{cutoff.threshold:,.12g}".replace("-", "−")


def cutoff_text(cutoff: Cutoff) -> str:
    """The threshold, and the rule that found it."""
    if not cutoff.rule:
        return threshold_text(cutoff)
    aim = formats.share(cutoff.aim) if cutoff.aim else ""
    return f"{threshold_text(cutoff)} ({RULES[cutoff.rule].format(aim=aim)})"


RULES = {
    "min_error": "least error",
    "max_ks": "widest KS gap",
    "max_f1": "highest F1",
    "min_cost": "least cost",
    "flag_rate": "flag up to {aim}",
    "sensitivity": "catch at least {aim}",
    "cost_ratio": "from the costs",
    "even_odds": "even odds",
}
