"""The results of one run."""

import datetime
from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, Final, Literal, get_args

from reportgen.config.report import Report
from reportgen.results.checks import Judged, Status
from reportgen.results.figures import COLUMNS, Figure, Frozen
from reportgen.results.history import Past
from reportgen.results.inputs import (
    Joined,
    LevelSummary,
    ModelInfo,
    NumberSummary,
    SampleInfo,
    SourceInfo,
)
from reportgen.results.shapes import Binning, Comparison, Panel, Profile

if TYPE_CHECKING:
    import pandas as pd


FORMAT: Final = 1


class Setup(Frozen):
    """The settings that the documents speak of."""

    report: Report
    logo: str | None  # as a data URI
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
    costs: tuple[float, float] | None  # of a false negative and of a false positive
    window: str | None = None  # as in the config: "12m", or "none"
    last_mature_day: datetime.date | None = None
    in_default: str | None = None  # the config's rule, in words


class Record(Frozen):
    config: dict[str, Any]
    versions: dict[str, str]


class Results(Frozen):
    format: Literal[1]
    setup: Setup
    sources: list[SourceInfo]
    samples: list[SampleInfo]
    training_sample: str  # on which models were fitted and features summarised
    main_sample: str  # on which the report draws its conclusions
    baseline: str | None  # that stability is measured from
    numbers: list[NumberSummary]
    levels: list[LevelSummary]
    models: list[ModelInfo]
    figures: list[Figure]
    profiles: list[Profile]
    comparisons: list[Comparison]
    panels: list[Panel]
    binnings: list[Binning]
    checks: list[Judged] = []
    history: Past | None = None
    joined: list[Joined] = []
    untested_models: dict[str, str] = {}  # challengers with no scores, each with the cause
    unbinned: dict[str, str] = {}  # watched features that could not be binned, each with the cause
    leaks: list[str] = []  # features that rank almost perfectly alone
    record: Record

    @property
    def metrics(self) -> "pd.DataFrame":
        """A row for each figure, as in metrics.csv."""
        import pandas as pd

        frame = pd.DataFrame([figure.row() for figure in self.figures], columns=list(COLUMNS))
        return frame.astype(dict.fromkeys(["threshold", "value", "low", "high"], float))

    @property
    def two_classes(self) -> bool:
        return len(self.setup.classes) == 2

    @property
    def verdict(self) -> Status | None:
        """The worst status among the checks. With no checks there is none."""
        found = {judged.status for judged in self.checks}
        return next((status for status in get_args(Status) if status in found), None)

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
    ) -> Figure | None:
        return self._index.get((model, dataset, by, group, label, threshold, versus, metric))

    def figure(self, metric: str, model: str, dataset: str, **where: Any) -> Figure:
        if (found := self.find(metric, model, dataset, **where)) is None:
            raise KeyError((metric, model, dataset, where))
        return found

    def profile(self, model: str, dataset: str) -> Profile:
        return next(p for p in self.profiles if (p.model, p.dataset) == (model, dataset))

    def sample(self, name: str) -> SampleInfo:
        return next(sample for sample in self.samples if sample.name == name)

    def groups(self, dataset: str, by: str, model: str = "", metric: str = "n") -> list[str]:
        """The strata, periods or grades of a sample that have this figure."""
        wanted = (metric, model or self.models[0].name, dataset, by)
        return [f.group for f in self.figures if (f.metric, f.model, f.dataset, f.by) == wanted]

    def parts_of(self, model: str, dataset: str, by: str, group: str) -> list[str]:
        """The levels that a group stands for, the largest first. Most stand for themselves."""
        for each in self.joined:
            if (each.dataset, each.by, each.group) == (dataset, by, group) and each.model in (
                "",
                model,
            ):
                return each.parts
        return [group]

    @cached_property
    def _index(self) -> dict[tuple[object, ...], Figure]:
        return {
            (f.model, f.dataset, f.by, f.group, f.label, f.threshold, f.versus, f.metric): f
            for f in self.figures
        }

    def _headline(self) -> list[tuple[str, str]]:
        keys = ["n", "positives", "gini", "ks", "top_band_lift", "observed_over_expected", "psi"]
        found = (
            self.find(key, self.models[0].name, self.main_sample)
            for key in [*keys, "error_rate", "kappa", "auc"]
        )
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
