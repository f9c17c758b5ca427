"""Results as the sections look at them: from the first model, on the main sample."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, TypeVar, get_args

from reportgen.charts.shapes import BASELINE, MAX_SERIES, NEUTRALS, PREDICTED
from reportgen.config.report import Terms
from reportgen.document.blocks import Cell, Number, Signal, status_word
from reportgen.document.speaker import Speaker
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.outcome_kind import OutcomeKind
from reportgen.results import Results
from reportgen.results.figures import Figure, Message, message
from reportgen.results.findings import FAULTS, Finding, Importance
from reportgen.results.inputs import Coverage, ModelInfo, OnSample, SampleInfo, SourceInfo
from reportgen.wording import Verbatim, Wording

LONGEST_NAME = 32
PARTIES = ("borrowers", "clients", "companies", "counterparties", "customers", "firms", "obligors")
# A label with one of these nouns needs no "sample" after it: the IFRS 9 book.
SAMPLE_NOUN = re.compile(
    r"(?i)\b(sample|book|portfolio|population|cohort|vintage|data|dataset|set|snapshot|extract)(?![\w-])"
)
T = TypeVar("T", bound=OnSample)


@dataclass(frozen=True)
class Series:
    """One model on one sample, under the name that sets it apart in a chart."""

    name: str
    view: "View"
    style: int


@dataclass(frozen=True)
class View:
    results: Results
    kind: OutcomeKind
    metrics: dict[str, Metric[Any]]
    wording: Wording
    finders: Mapping[str, Callable[["View"], Iterable[Finding]]]  # by analysis
    focus: str = ""  # another model to look from
    dataset: str = ""  # another sample to look at

    @property
    def model(self) -> ModelInfo:
        return next(m for m in self.results.models if m.name == self.focus or not self.focus)

    @property
    def samples_with_outcomes(self) -> list[str]:
        return [sample.name for sample in self.results.samples if sample.has_outcomes]

    @property
    def sample(self) -> SampleInfo:
        return self.results.sample(self.dataset or self.results.main_sample)

    def own(self, results: Iterable[T]) -> T:
        """Return the one of these results that is about this view's model and sample."""
        own = self.own_if_any(results)
        assert own is not None
        return own

    def own_if_any(self, results: Iterable[T]) -> T | None:
        here = self.model.name, self.sample.name
        return next((each for each in results if (each.model, each.dataset) == here), None)

    def at(self, model: str = "", dataset: str = "") -> "View":
        """Return the view from another model, on another sample, or both."""
        return replace(self, focus=model or self.focus, dataset=dataset or self.dataset)

    @property
    def coverage(self) -> Coverage:
        return self.own(self.results.coverage)

    @property
    def is_training_sample(self) -> bool:
        """Whether the model was developed on this sample, so that its figures flatter it."""
        return self.coverage.training

    def say(self, sentence: str | Message, /, **parameters: Any) -> str:
        """Return the sentence that has this code, filled in. `Speaker` lists the formats."""
        return self._speaker.say(sentence, parameters)

    def status(self, status: Signal) -> str:
        return status_word(self.say, status)

    def finding(self, code: str, importance: Importance, *sentences: Message | None) -> Finding:
        """Return a finding on this view's model and sample, made of the sentences that it has."""
        given = [sentence for sentence in sentences if sentence]
        return Finding(
            code=code,
            severity=importance if importance == "caution" or importance == "concern" else "note",
            importance=importance,
            analysis="",  # `with_findings` fills in this and the text
            text="",
            model=self.model.name,
            dataset=self.sample.name,
            sentences=given,
            figures=list(dict.fromkeys(f for sentence in given for f in sentence.figures())),
        )

    def findings_of(self, analysis: str) -> list[Finding]:
        """Return all that an analysis found on this sample, with its passes, the gravest first."""
        found = self.finders[analysis](self)
        return sorted(found, key=lambda each: -get_args(Importance).index(each.importance))

    def passes_of(self, analysis: str) -> list[Message]:
        """Return the sentences in which an analysis reports a pass or describes the model."""
        found = self.findings_of(analysis)
        return [line for each in found if each.importance not in FAULTS for line in each.sentences]

    def word(self, finding: Finding) -> str:
        """Return a finding's text. One about another sample than this one opens by naming it."""
        there = self.at(finding.model, finding.dataset)
        text = " ".join(map(there.say, filter(None, [*finding.sentences, finding.cause])))
        return text if there.sample is self.sample else there.say("common.elsewhere", finding=text)

    def remedies(self, findings: Iterable[Finding]) -> str:
        """Return the sentences that propose these findings' remedies, or "" if none has one."""
        said = (self.at(f.model, f.dataset).say(f.remedy) for f in findings if f.remedy)
        texts = list(dict.fromkeys(said))
        return self.say("common.remedy", count=len(texts), remedy=" ".join(texts)) if texts else ""

    @cached_property
    def _speaker(self) -> Speaker:
        return Speaker(self)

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

    @property
    def credible_sides(self) -> list[int]:
        """Whether PDs can be shown too low (1) and too high (-1). Time can only add defaults."""
        return {None: [1, -1], "falling": [1], "unresolved": []}[self.sample.immaturity]

    def joining(self, by: str, datasets: Sequence[str] = ()) -> str:
        """Return the note that a group of this column was joined to another, if one was."""
        wanted = {(name, by) for name in datasets or [self.sample.name]}
        joins = [each for each in self.results.joined if each.model in ("", self.model.name)]
        if not any((each.dataset, each.by) in wanted for each in joins):
            return ""
        return self.say("common.groups_joined")

    @property
    def weighted(self) -> bool:
        """Whether counts in tables are estimates for a population, not cases observed."""
        return self.results.setup.weight_kind == "sampling"

    def head(self, key: str) -> str:
        """Return a metric's name, for a column or an axis."""
        metric, currency = self.metrics[key], self.results.setup.report.currency
        label = self.say(metric.wording("label"))
        return f"{label} ({currency})" if currency and metric.format == "amount" else label

    def heads(self, prefix: str, *keys: str) -> list[str]:
        """Return the wording of each `prefix.key`, as the heads of a table's columns."""
        return [self.say(f"{prefix}.{key}") for key in keys]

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

    def number(
        self, key: str, interval: Literal["beneath", "beside"] = "beneath", **where: Any
    ) -> Number:
        return Number(self.figure(key, **where), self.metrics[key].format, interval)

    def cells(self, keys: list[str], **where: Any) -> list[Cell]:
        """Return a table's cell for each metric, blank where there is no such figure."""
        return [self.number(key, **where) if self.find(key, **where) else "" for key in keys]

    def type_of(self, model: ModelInfo) -> Message:
        """Return the name of a model's type. An outcome kind names its own estimates."""
        is_estimate = model.scale == "estimate"
        return message(
            f"{self.kind.key}.type_of_model" if is_estimate else f"models.type.{model.type}"
        )

    def label_of(self, model: str) -> str:
        return next(each.label for each in self.results.models if each.name == model)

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
    def the_model(self) -> str:
        is_long = len(self.model.label) > LONGEST_NAME and self.model is self.results.models[0]
        return self.say("common.the_model_under_validation" if is_long else "common.the_model")

    def on_sample(self, is_training: bool) -> str:
        return self.say("common.on_training_sample" if is_training else "common.on_sample")

    @property
    def style(self) -> int:
        """The model's colour and dash in every chart. Once those run out, a model is grey."""
        place = [model.name for model in self.results.models].index(self.model.name)
        return place if place < MAX_SERIES else BASELINE

    def sample_style(self, dataset: str) -> int:
        """Return a sample's look: the model's own for the main one, and grey for the baseline."""
        main, baseline = self.results.main_sample, self.results.baseline
        if dataset in (main, baseline):
            return self.style if dataset == main else BASELINE
        others = [each.name for each in self.results.samples if each.name not in (main, baseline)]
        free = [style for style in NEUTRALS if style not in (BASELINE, PREDICTED)]
        return free[others.index(dataset) % len(free)]

    @cached_property
    def series(self) -> list[Series]:
        """What shares a chart: the models on the main sample, or a lone model's samples."""
        if len(self.results.models) == 1:
            names = sorted(self.samples_with_outcomes, key=lambda name: name != self.sample.name)
            views = [self.at(dataset=name) for name in names[:MAX_SERIES]]
            return [
                Series(view.marked_name, view, self.sample_style(view.sample.name))
                for view in views
            ]
        views = [self.at(model.name) for model in self.results.models]
        is_mixed = len({view.is_training_sample for view in views}) > 1
        series = [Series(v.marked_label if is_mixed else v.model.label, v, v.style) for v in views]
        return series[:MAX_SERIES]

    @property
    def marked_label(self) -> str:
        """The model's label, marked if these are training figures."""
        label, is_marked = self.model.label, self.is_training_sample
        return self.say("common.marked_as_training", name=label) if is_marked else label

    @property
    def series_subject(self) -> str:
        """The sentence that says whose figures a chart of `series` shows."""
        models, samples = len(self.results.models), len(self.samples_with_outcomes)
        if models == 1 and samples == 1:
            return self.subject
        if models == 1:
            code = "common.first_samples" if samples > MAX_SERIES else "common.all_samples"
            return self.say(code, most=MAX_SERIES)
        where = self.on_sample(all(series.view.is_training_sample for series in self.series))
        code = "common.first_models" if models > MAX_SERIES else "common.all_models"
        return self.say(code, most=MAX_SERIES, where=where)

    def by_model_and_sample(
        self, keys: list[str], datasets: list[str] | None = None
    ) -> list[list[Cell]]:
        """Table rows that put training figures beside the others, for the models that have them."""

        datasets = datasets or self.samples_with_outcomes
        return [
            [
                "" if index else model.label,
                self.at(model.name, dataset).marked_name,
                *self.at(model.name, dataset).cells(keys),
            ]
            for model in self.results.models
            if any(self.find(keys[-1], model=model.name, dataset=name) for name in datasets)
            for index, dataset in enumerate(datasets)
        ]
