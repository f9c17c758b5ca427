"""What the report calls its cases, models, samples, columns and metrics."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from reportgen.charts.shapes import MAX_SERIES
from reportgen.config.data import level_name
from reportgen.config.report import Terms
from reportgen.document import formats
from reportgen.document.blocks import Signal, status_word
from reportgen.document.speaker import Speaker
from reportgen.document.viewpoint import Viewpoint
from reportgen.results.figures import Message, message
from reportgen.results.inputs import ModelInfo, SourceInfo
from reportgen.wording import Verbatim, Wording

LONGEST_NAME = 32
PARTIES = ("borrowers", "clients", "companies", "counterparties", "customers", "firms", "obligors")
# A label with one of these nouns needs no "sample" after it: the IFRS 9 book.
SAMPLE_NOUN = re.compile(
    r"(?i)\b(sample|book|portfolio|population|cohort|vintage|data|dataset|set|snapshot|extract)(?![\w-])"
)
# The parameters that every sentence may use without being given them.
STANDING: dict[str, Callable[["Names"], object]] = {
    "cases": lambda view: view.terms.cases,
    "case": lambda view: formats.singular(view.terms.cases),
    "positives": lambda view: view.terms.positives,
    "negatives": lambda view: view.terms.negatives,
    "rate": lambda view: view.terms.rate,
    "borrowers": lambda view: view.borrowers,
    "model": lambda view: view.model.label,
    "the_model": lambda view: view.the_model,
    "sample": lambda view: view.the_sample(),
    "on_sample": lambda view: view.on_sample(view.is_training_sample),
    "subject": lambda view: view.subject,
    "series_subject": lambda view: view.series_subject,
    "min_group": lambda view: view.results.setup.report.min_group,
    "period": lambda view: view.say(f"periods.one.{view.results.setup.period}"),
    "periods": lambda view: view.say(f"periods.several.{view.results.setup.period}"),
    "predictions": lambda view: view.say(f"{view.kind.key}.predictions"),
    "horizon": lambda view: view.horizon_name(),
    "level_ratio": lambda view: view.head("observed_over_expected").lower(),
    "quantity": lambda view: view.say(f"{view.kind.key}.quantity"),
    "compared": lambda view: view.head(view.kind.comparison.metric),
    "quoted": lambda view: view.head(view.kind.comparison.quoted),
}


@dataclass(frozen=True)
class Names(Viewpoint):
    wording: Wording

    def say(self, sentence: str | Message, /, **parameters: Any) -> str:
        """Return the sentence that has this code, filled in. `Speaker` lists the formats."""
        return self._speaker.say(sentence, parameters)

    @cached_property
    def _speaker(self) -> Speaker:
        name_formats: dict[str, Callable[[str], str]] = {
            "quoted": "“{}”".format,
            "model": lambda model: f"“{self.label_of(model)}”",
            "sample": self.the_sample,
            "dataset": self.dataset_name,
            "column": self.column_name,
            "metric": self.head,
            "horizon": self.horizon_name,
        }
        return Speaker(
            self.wording,
            self.kind.family or self.kind.key,
            self.metrics,
            _Standing(self),
            name_formats,
            self.level_name,
        )

    def status(self, status: Signal) -> str:
        return status_word(self.say, status)

    @cached_property
    def terms(self) -> Terms:
        """Where borrowers repeat, a row is an observation, unless the config names both."""
        terms = self.results.setup.report.terms
        if terms.borrowers or not any(sample.borrowers for sample in self.results.samples):
            return terms
        borrowers = terms.cases if terms.cases.lower().endswith(PARTIES) else None
        cases = self.wording.fill("common.observations", {})
        return terms.model_copy(update={"cases": cases, "borrowers": borrowers})

    @property
    def borrowers(self) -> str:
        return self.terms.borrowers or self.say("common.borrowers")

    def head(self, key: str) -> str:
        """Return a metric's name, for a column or an axis."""
        metric, currency = self.metrics[key], self.results.setup.report.currency
        label = self.say(metric.wording("label"))
        return f"{label} ({currency})" if currency and metric.format == "amount" else label

    def heads(self, prefix: str, *keys: str) -> list[str]:
        """Return the wording of each `prefix.key`, as the heads of a table's columns."""
        return [self.say(f"{prefix}.{key}") for key in keys]

    def type_of(self, model: ModelInfo) -> Message:
        """Return the name of a model's type. An outcome kind names its own estimates."""
        is_estimate = model.scale == "estimate"
        return message(
            f"{self.kind.key}.type_of_model" if is_estimate else f"models.type.{model.type}"
        )

    def label_of(self, model: str) -> str:
        return next(each.label for each in self.results.models if each.name == model)

    @property
    def marked_label(self) -> str:
        """The model's label, marked if these are training figures."""
        label, is_marked = self.model.label, self.is_training_sample
        return self.say("common.marked_as_training", name=label) if is_marked else label

    @property
    def the_model(self) -> str:
        is_long = len(self.model.label) > LONGEST_NAME and self.model is self.results.models[0]
        return self.say("common.the_model_under_validation" if is_long else "common.the_model")

    def horizon_name(self, label: str = "") -> str:
        """Return the horizon that a figure has as its label, or else that of the headline."""
        if (headline := self.results.setup.horizon) is None:
            return label
        label = label or str(headline.parameters["time"])
        return self.say(headline.code, time=label, count=1 if label == "1" else 0)

    def column_name(self, column: str) -> str:
        """Return a column's label, or else its name in the config."""
        changes = self.results.history and self.results.history.changes
        labels = (changes.column_labels if changes else {}) | self.results.setup.column_labels
        return Verbatim(labels.get(column, column))

    def level_name(self, column: str, level: str) -> str:
        """Return the name that the config gives a column's level, or else the level itself."""
        return level_name(self.results.setup.level_names, column, level)

    def dataset_name(self, dataset: str) -> str:
        """Return the label of a dataset of this run or the last, or else its name in the config."""
        changes = self.results.history and self.results.history.changes
        sources = [*self.results.sources, *(changes.sources if changes else ())]
        return Verbatim(next((s.label for s in sources if s.dataset == dataset), None) or dataset)

    def filter_of(self, source: SourceInfo) -> str:
        """Return a dataset's `where` in words. Format 1 stored only the whole of it."""
        parts = [f"{self.column_name(c)} {words}" for c, words in source.conditions.items()]
        return "; ".join(parts) or source.where

    def sample_name(self, dataset: str = "") -> str:
        """Return a sample's label, or else its name.

        A name too long to repeat in every caption gives way to its role, if that is clear.
        """
        name = dataset or self.sample.name
        if label := self.results.sample(name).label:
            return Verbatim(label)
        roles = {sample.name: sample.role for sample in self.results.samples}
        role = roles[name]
        if len(name) > LONGEST_NAME and list(roles.values()).count(role) == 1 and role not in roles:
            name = role
        if name in ("out_of_fold", "train"):
            return self.say(f"common.sample.{name}")
        return name if name in (role, "immature") else Verbatim(name)

    def the_sample(self, dataset: str = "") -> str:
        name = self.sample_name(dataset)
        says_sample = name.lower().endswith("sample")
        if self.results.sample(dataset or self.sample.name).label:
            name, says_sample = re.sub("(?i)^the ", "", name), bool(SAMPLE_NOUN.search(name))
        return self.say("common.the_name" if says_sample else "common.the_sample", name=name)

    @property
    def marked_name(self) -> str:
        """The sample's name for a table or legend, marked if these are training figures."""
        name = self.sample_name()
        is_plain = (
            not self.is_training_sample or self.say("common.sample.train") in name.lower().split()
        )
        return name if is_plain else self.say("common.marked_as_training", name=name)

    def on_sample(self, is_training: bool) -> str:
        return self.say("common.on_training_sample" if is_training else "common.on_sample")

    @property
    def subject(self) -> str:
        """Whose figures a chart or table of the first model shows."""
        return self.say("common.subject")

    def subject_on(self, datasets: Iterable[str]) -> str:
        """Return whose figures a chart of this model on these samples shows."""
        views = [self.at(dataset=name) for name in datasets]
        places = [view.on_sample(view.is_training_sample) for view in views]
        return self.say("common.subject_on", places=places)

    @property
    def series_subject(self) -> str:
        """The sentence that says whose figures a chart of `View.series` shows."""
        models, samples = len(self.results.models), len(self.samples_with_outcomes)
        if models == 1 and samples == 1:
            return self.subject
        if models == 1:
            code = "common.first_samples" if samples > MAX_SERIES else "common.all_samples"
            return self.say(code, most=MAX_SERIES)
        shown = self.results.models[:MAX_SERIES]
        where = self.on_sample(all(self.at(model.name).is_training_sample for model in shown))
        code = "common.first_models" if models > MAX_SERIES else "common.all_models"
        return self.say(code, most=MAX_SERIES, where=where)


@dataclass(frozen=True, eq=False)
class _Standing(Mapping[str, object]):
    """The standing parameters, each worked out only when a sentence asks for it."""

    view: Names

    def __getitem__(self, name: str) -> object:
        return STANDING[name](self.view)

    def __iter__(self) -> Iterator[str]:
        return iter(STANDING)

    def __len__(self) -> int:
        return len(STANDING)
