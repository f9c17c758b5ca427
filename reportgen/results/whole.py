"""The results of one run."""

import datetime
from collections.abc import Mapping, Sequence
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, ClassVar, Final, Literal, TypeVar, get_args

from reportgen.config.report import Report
from reportgen.results.checks import CheckResult, Status
from reportgen.results.figures import COLUMNS, Figure, Frozen, Groups, Message
from reportgen.results.findings import Finding
from reportgen.results.history import RunHistory
from reportgen.results.inputs import Coverage, JoinedGroup, ModelInfo, SampleInfo, SourceInfo

if TYPE_CHECKING:
    import pandas as pd


FORMAT: Final = 2
R = TypeVar("R", bound=Frozen)


class Setup(Frozen):
    """The settings that the documents refer to."""

    report: Report
    logo: str | None  # as a data URI
    outcome_kind: str
    target: str
    classes: list[str]  # with two, the negative and then the positive
    grouped: bool
    weight: str | None
    weight_kind: Literal["frequency", "sampling"] | None
    id: str | None
    exposure: str | None
    strata: list[str]
    date: str | None
    period: Literal["month", "quarter", "year"] | None
    grade_column: str  # the `by` of figures by grade
    asset_correlation: float | None
    empty_bin_floor: float | None
    held_out: float | None
    folds: int | None
    seed: int | None
    flag_when: Literal[">=", ">"]
    bands: int
    costs: tuple[float | str, float | str] | None  # of a miss and a false alarm, or their columns
    window: str | None = None  # as in the config: "12m", or "none"
    last_mature_day: datetime.date | None = None
    in_default: str | None = None  # the config's rule, in words
    event: list[list[Message]] = []  # the conditions of each rule that marks a snapshot in default
    outcome: Message | None = None  # the sentence that defines an outcome without classes
    horizon: Message | None = None  # at which the headline figures are taken, if they have one
    column_labels: dict[str, str] = {}  # of the columns in use, by each spelling in the config
    level_names: dict[str, dict[str, str]] = {}  # as `columns.levels` gives them


class ChapterText(Frozen):
    """A chapter that the validator wrote."""

    title: str
    after: str | None  # the key of the section that it follows
    text: str  # in Markdown
    pictures: dict[str, str]  # as data URIs, by their address in the text


class UntestedAnalysis(Frozen):
    """An analysis that the config asks for, and that could not have its rows."""

    reason: Message
    columns: list[str]  # that it would have read


class Record(Frozen):
    config: dict[str, Any]
    versions: dict[str, str]


class Results(Frozen):
    """What every run has. `registry.Results` adds the type of each analysis's own result."""

    known_metrics: ClassVar[frozenset[str]]
    headline_metrics: ClassVar[Mapping[str, Sequence[str]]]  # by outcome kind

    format: Literal[2]
    setup: Setup
    sources: list[SourceInfo]
    samples: list[SampleInfo]
    training_sample: str  # on which models were fitted and features summarised
    main_sample: str  # on which the report draws its conclusions
    baseline: str | None  # the sample that stability is measured from
    models: list[ModelInfo]
    untested_models: dict[str, Message]  # challengers with no scores, each with the reason
    coverage: list[Coverage]
    joined: list[JoinedGroup]
    figures: list[Figure]
    analyses: Frozen  # a field for each analysis whose result is more than figures
    untested_analyses: dict[str, UntestedAnalysis] = {}
    checks: list[CheckResult] = []
    findings: list[Finding] = []  # the most important first
    chapters: list[ChapterText] = []
    history: RunHistory | None = None
    record: Record

    @property
    def metrics(self) -> "pd.DataFrame":
        """A row for each figure, as in metrics.csv."""
        import pandas as pd

        frame = pd.DataFrame([figure.row() for figure in self.figures], columns=list(COLUMNS))
        return frame.astype(dict.fromkeys(["threshold", "value", "low", "high"], float))

    @property
    def verdict(self) -> Status | None:
        """The worst status among the checks. With no checks there is none."""
        found = {check.status for check in self.checks}
        return next((status for status in get_args(Status) if status in found), None)

    def of(self, result_type: type[R]) -> R:
        """Return the result of the analysis that has this type."""
        return next(each for _, each in self.analyses if isinstance(each, result_type))

    def optional(self, result_type: type[R]) -> R | None:
        """Return the same, or None if the config did not call for that analysis."""
        return next((each for _, each in self.analyses if isinstance(each, result_type)), None)

    def find(
        self,
        metric: str,
        model: str,
        dataset: str,
        by: str = "",
        group: str = "",
        label: str = "",
        threshold: float | None = None,
        versus: str = "",
        groups: Groups = (),
    ) -> Figure | None:
        """Return a figure, or None if this run lacks it. `groups` names crossed groups."""
        if metric not in self.known_metrics:
            raise KeyError(f"'{metric}' is not a metric")
        groups = ((by, group),) if by else groups
        return self._index.get((metric, model, dataset, groups, label, threshold, versus))

    def figure(self, metric: str, model: str, dataset: str, **where: Any) -> Figure:
        if (found := self.find(metric, model, dataset, **where)) is None:
            raise KeyError((metric, model, dataset, where))
        return found

    def sample(self, name: str) -> SampleInfo:
        return next(sample for sample in self.samples if sample.name == name)

    def groups(self, dataset: str, by: str, model: str = "", metric: str = "n") -> list[str]:
        """The strata, periods or grades of a sample that have this figure."""
        wanted = (metric, model or self.models[0].name, dataset)
        return [
            f.group for f in self.figures if (f.metric, f.model, f.dataset) == wanted and f.by == by
        ]

    def parts_of(self, model: str, dataset: str, by: str, group: str) -> list[str]:
        """The levels that a group stands for. Most stand for themselves."""
        for each in self.joined:
            is_here = (each.dataset, each.by, each.group) == (dataset, by, group)
            if is_here and each.model in ("", model):
                return each.parts
        return [group]

    @cached_property
    def _index(self) -> dict[tuple[object, ...], Figure]:
        return {figure.identity: figure for figure in self.figures}

    def _headline(self) -> list[tuple[str, str]]:
        keys = self.headline_metrics[self.setup.outcome_kind]
        found = (self.find(key, self.models[0].name, self.main_sample) for key in keys)
        rows = [(figure.metric, figure.in_brief()) for figure in found if figure]
        return [*rows, ("checks", self.verdict or "none set")]

    def _title(self) -> str:
        return f"{self.setup.report.title}: {self.models[0].label} on {self.main_sample}"

    def __repr__(self) -> str:
        return "\n".join(
            [self._title(), *(f"  {name:<24}{text}" for name, text in self._headline())]
        )

    __str__ = __repr__

    def _repr_html_(self) -> str:
        """What a notebook shows."""
        rows = "".join(
            f"<tr><th>{name}</th><td>{escape(text)}</td></tr>" for name, text in self._headline()
        )
        return f"<table><caption>{escape(self._title())}</caption>{rows}</table>"
