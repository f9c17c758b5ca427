"""The whole config."""

from typing import Annotated, Literal

from pydantic import Field

from reportgen.config.checks import Check
from reportgen.config.data import Columns, Dataset, Split, Stratum, Target
from reportgen.config.fields import (
    Many,
    Number,
    Settings,
    ShortFor,
    Text,
)
from reportgen.config.models import Fitted, Model, Score, Threshold, Thresholds
from reportgen.config.report import Report
from reportgen.errors import Key

MOST_OF_A_KIND = 50  # datasets, models, or columns of strata


class Costs(Settings):
    false_negative: Annotated[Number, Field(gt=0, le=1e30)]
    false_positive: Annotated[Number, Field(gt=0, le=1e30)]


class Stability(Settings):
    bins: Annotated[int, Field(ge=2, le=100)] | None = None
    floor: Annotated[float, Field(gt=0, lt=0.5)] | None = None


class Config(Settings):
    report: Report = Field(default_factory=Report)
    target: Target
    datasets: Annotated[
        dict[Text, Annotated[Dataset, ShortFor("path")]],
        Field(min_length=1, max_length=MOST_OF_A_KIND),
    ]
    split: Split | None = None
    columns: Columns = Field(default_factory=Columns)
    models: Annotated[dict[Text, Model], Field(min_length=1, max_length=MOST_OF_A_KIND)]
    thresholds: Thresholds | None = None
    flag_when: Literal[">=", ">"] = ">="
    costs: Costs | None = None
    strata: Many[Annotated[Stratum, ShortFor("column")]] = Field(
        default_factory=list, max_length=MOST_OF_A_KIND
    )
    bands: Annotated[int, Field(ge=2, le=100)] = 10
    asset_correlation: Annotated[float, Field(ge=0, lt=1)] | None = None
    stability: Stability = Field(default_factory=Stability)
    checks: list[Check] = Field(default_factory=list, max_length=1_000)
    output: Text | None = None
    history: Text | None = None

    @property
    def fitted(self) -> dict[str, Fitted]:
        return {name: model for name, model in self.models.items() if isinstance(model, Fitted)}

    @property
    def drift_bins(self) -> int:
        return self.stability.bins or self.bands

    def thresholds_of(self, name: str) -> list[Threshold] | None:
        """A model's own thresholds, or else those of the shared ones that suit its scale."""
        model = self.models[name]
        if model.thresholds is not None:
            return model.thresholds
        only_scores = all(isinstance(each, Score) for each in self.models.values())
        if self.thresholds and model.in_points and not only_scores:
            return [threshold for threshold in self.thresholds if threshold.value is None]
        return self.thresholds

    def column_uses(self, with_outcomes: bool) -> dict[str, Key]:
        """The columns that a dataset needs, each with a place that names it."""
        target, columns = self.target, self.columns
        outcome = target.inputs if with_outcomes else filter(None, [target.total])
        uses: dict[str, Key] = dict.fromkeys(outcome, ("target",))
        for name, model in self.models.items():
            uses = dict.fromkeys(model.inputs + model.features, ("models", name)) | uses
        named = {
            "id": columns.id,
            "date": columns.date.column if columns.date else None,
            "weight": columns.weight.column if columns.weight else None,
            "exposure": columns.exposure if with_outcomes else None,
        }
        uses |= {column: ("columns", key) for key, column in named.items() if column}
        return {s.column: ("strata", index) for index, s in enumerate(self.strata)} | uses
