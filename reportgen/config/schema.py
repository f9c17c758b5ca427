"""The top level of the config."""

from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag

from reportgen.config.data import ColumnRoles, Dataset, Split, Stratum
from reportgen.config.fields import Many, Number, Settings, ShortFor, Text, label_key
from reportgen.config.models import Fitted, Grade, InPoints, Model, Scorecard, Threshold, Thresholds
from reportgen.config.points import Characteristic
from reportgen.config.report import Report
from reportgen.config.target import Target
from reportgen.errors import InputError, Key

MAX_OF_A_KIND = 50  # the limit on datasets, on models and on strata columns


class CostColumn(Settings):
    column: Text


def _amount_or_column(given: Any) -> Any:
    if isinstance(given, str) and given[:1].isalpha():
        raise InputError(f"'{given}' is not an amount. For a column, write {{column: {given}}}.")
    return given


Cost = Annotated[
    Annotated[Number, Field(gt=0, le=1e30), Tag("fixed")] | Annotated[CostColumn, Tag("by_row")],
    Discriminator(lambda given: "by_row" if isinstance(given, dict | CostColumn) else "fixed"),
    BeforeValidator(_amount_or_column),
]


class Costs(Settings):
    """The cost of each mistake: one amount for all cases, or a column with each case's own."""

    false_negative: Cost
    false_positive: Cost

    @property
    def columns(self) -> dict[str, Key]:
        return {c.column: ("costs", key, "column") for key, c in self if isinstance(c, CostColumn)}

    @property
    def stated(self) -> tuple[float | str, float | str]:
        """Each cost's amount, or the name of its column."""
        miss, alarm = (cost.column if isinstance(cost, CostColumn) else cost for _, cost in self)
        return miss, alarm

    @property
    def fixed(self) -> tuple[float, float] | None:
        miss, alarm = self.stated
        return None if isinstance(miss, str) or isinstance(alarm, str) else (miss, alarm)


class Stability(Settings):
    bins: Annotated[int, Field(ge=2, le=100)] | None = None
    floor: Annotated[float, Field(gt=0, lt=0.5)] | None = None


class Config(Settings):
    """The settings that all analyses share. An analysis adds its own settings in a subclass.

    `registry.Config` combines those subclasses, and is the class that a config is validated
    against.
    """

    report: Report = Field(default_factory=Report)
    target: Target = Field(default_factory=Target)
    datasets: Annotated[
        dict[Text, Annotated[Dataset, ShortFor("path")]],
        Field(min_length=1, max_length=MAX_OF_A_KIND),
    ]
    split: Split | None = None
    columns: ColumnRoles = Field(default_factory=ColumnRoles)
    models: Annotated[dict[Text, Model], Field(min_length=1, max_length=MAX_OF_A_KIND)]
    thresholds: Thresholds | None = None
    flag_when: Literal[">=", ">"] = ">="
    costs: Costs | None = None
    strata: Many[Annotated[Stratum, ShortFor("column")]] = Field(
        default_factory=list, max_length=MAX_OF_A_KIND
    )
    bands: Annotated[int, Field(ge=2, le=100)] = 10
    asset_correlation: Annotated[float, Field(ge=0, lt=1)] | None = None
    stability: Stability = Field(default_factory=Stability)
    output: Text | None = None
    history: Text | None = None

    @classmethod
    def of(cls, config: "Config") -> Self:
        """Return the config as this subclass, through which an analysis reads its own settings."""
        assert isinstance(config, cls)
        return config

    @property
    def outcome_kind(self) -> str:
        raise NotImplementedError

    @property
    def need_of_rows(self) -> str:
        """The key of what the report cannot give without an engine's rows, or "" if nothing."""
        if self.scorecards:
            return "scorecard"
        if self.costs and self.costs.columns:
            return "cost_column"
        return "fitted_models" if self.fitted else "split" if self.split else ""

    @property
    def counts_every_value(self) -> bool:
        """Whether an engine counts each combination of the predictions and the outcome.

        If not, the tally of each model's one score is enough, which is far shorter.
        """
        has_own_pds = any(isinstance(model, Grade) and model.pd for model in self.models.values())
        return has_own_pds or self.outcome_kind != "binary"

    def fetch_limit(self, datasets: list[str], default: int) -> int:
        """Return the most rows that may be taken from the table that these datasets share."""
        limits = (self.datasets[name].fetch_limit for name in datasets)
        return min((each for each in limits if each is not None), default=default)

    @property
    def analyses_of_rows(self) -> list[str]:
        """The keys of the analyses that need rows. The rest of the report can do without them."""
        raise NotImplementedError

    @property
    def fitted(self) -> dict[str, Fitted]:
        return {name: model for name, model in self.models.items() if isinstance(model, Fitted)}

    @property
    def scorecards(self) -> dict[str, Scorecard]:
        return {name: model for name, model in self.models.items() if isinstance(model, Scorecard)}

    def characteristic(self, feature: str) -> Characteristic | None:
        """Return a feature's bins in the first scorecard that has any."""
        every = (each for card in self.scorecards.values() for each in card.points.characteristics)
        return next((each for each in every if label_key(each.feature) == label_key(feature)), None)

    @property
    def drift_bins(self) -> int:
        return self.stability.bins or self.bands

    @property
    def last_mature_day(self) -> date | None:
        """The latest date whose cases are mature, unless snapshots decide it."""
        return None if self.target.event else self.target.last_mature_day(self.report.as_of)

    @property
    def columns_in_use(self) -> list[str]:
        filtered = [column for dataset in self.datasets.values() for column in dataset.where]
        return list(dict.fromkeys([*self.column_uses(with_outcomes=True), *filtered]))

    def may_lack_outcomes(self, dataset: str) -> bool:
        """Return whether a dataset may hold only scores, as a baseline may if nothing is fitted."""
        return self.datasets[dataset].role == "train" and len(self.datasets) > 1 and not self.fitted

    def thresholds_of(self, name: str) -> list[Threshold] | None:
        """Return a model's own thresholds, or else the shared ones that suit its scale."""
        model = self.models[name]
        if model.thresholds is not None:
            return model.thresholds
        only_scores = all(isinstance(each, InPoints) for each in self.models.values())
        if self.thresholds and model.in_points and not only_scores:
            return [threshold for threshold in self.thresholds if threshold.value is None]
        return self.thresholds

    @property
    def features(self) -> list[str]:
        """The features of all the models, each once."""
        return list(dict.fromkeys(name for each in self.models.values() for name in each.features))

    def columns_of_counted_analyses(self) -> list[str]:
        """Return the columns that are read by the analyses for which counts suffice."""
        raise NotImplementedError

    def column_uses(self, with_outcomes: bool) -> dict[str, Key]:
        """Return the columns that a dataset needs, each with the key of a setting that names it."""
        target, columns = self.target, self.columns
        outcome = target.inputs if with_outcomes else filter(None, [target.total])
        uses: dict[str, Key] = dict.fromkeys(outcome, ("target",))
        uses |= {column: ("target", "in_default", column) for column in target.default_rule}
        uses |= dict.fromkeys(target.event_columns, ("target", "event"))
        for name, model in self.models.items():
            uses = dict.fromkeys(model.inputs + model.features, ("models", name)) | uses
        named = {
            "id": columns.id,
            "date": columns.date.column if columns.date else None,
            "weight": columns.weight.column if columns.weight else None,
            "exposure": columns.exposure if with_outcomes else None,
        }
        uses |= {column: ("columns", key) for key, column in named.items() if column}
        uses |= self.costs.columns if self.costs and with_outcomes else {}
        return {s.column: ("strata", index) for index, s in enumerate(self.strata)} | uses
