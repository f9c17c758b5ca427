"""The results of one run."""

from functools import cached_property
from html import escape
from typing import TYPE_CHECKING, Any, Final, Literal, get_args

from reportgen.config.report import Report
from reportgen.results.checks import Judged, Status
from reportgen.results.figures import COLUMNS, Figure, Frozen
from reportgen.results.history import Past
from reportgen.results.inputs import LevelSummary, ModelInfo, NumberSummary, SampleInfo, SourceInfo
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

    def groups(self, dataset: str, by: str) -> list[str]:
        """The strata or periods of a sample."""
        wanted = ("n", self.models[0].name, dataset, by)
        return [f.group for f in self.figures if (f.metric, f.model, f.dataset, f.by) == wanted]

    @cached_property
    def _index(self) -> dict[tuple[object, ...], Figure]:
        return {
            (f.model, f.dataset, f.by, f.group, f.label, f.threshold, f.versus, f.metric): f
            for f in self.figures
        }

    def _headline(self) -> list[tuple[str, str]]:
        keys = ["n", "positives", "gini", "ks", "top_band_lift", "observed_over_expected"]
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
