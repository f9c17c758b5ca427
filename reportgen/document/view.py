"""What a section is given: the results, with the means to make findings, cells and series of them.

A `View` looks figures up as a `Viewpoint`, and words sentences through `Names`.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, Literal, get_args

from reportgen.charts.shapes import BASELINE, MAX_SERIES, NEUTRALS, PREDICTED
from reportgen.document.blocks import Cell, Number
from reportgen.document.names import Names
from reportgen.results.figures import Message
from reportgen.results.findings import FAULTS, Finding, Importance


@dataclass(frozen=True)
class Series:
    """One model on one sample, under the name that sets it apart in a chart."""

    name: str
    view: "View"
    style: int


@dataclass(frozen=True)
class View(Names):
    finders: Mapping[str, Callable[["View"], Iterable[Finding]]]  # by analysis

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

    def joining(self, by: str, groups: Iterable[str]) -> str:
        """Return the note that one of these groups was made by joining several, if one was."""
        parts_of = partial(self.results.parts_of, self.model.name, self.sample.name, by)
        is_joined = any(parts_of(group) != [group] for group in groups)
        own = f"{self.kind.family}.groups_joined"
        code = own if own in self.wording.entries else "common.groups_joined"
        return self.say(code) if is_joined else ""

    def number(
        self, key: str, interval: Literal["beneath", "beside"] = "beneath", **where: Any
    ) -> Number:
        return Number(self.figure(key, **where), self.metrics[key].format, interval)

    def cells(self, keys: list[str], **where: Any) -> list[Cell]:
        """Return a table's cell for each metric, blank where there is no such figure."""
        return [self.number(key, **where) if self.find(key, **where) else "" for key in keys]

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
