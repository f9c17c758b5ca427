"""The whole config, and the rules that tie its blocks together."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from reportgen.config.checks import Check
from reportgen.config.data import Columns, Dataset, Split, Stratum, Target
from reportgen.config.fields import (
    Many,
    Number,
    Settings,
    Text,
    label_key,
    repeated,
    short_for,
)
from reportgen.config.models import Fitted, Grade, Model, Probability, Score, Threshold, Thresholds
from reportgen.config.report import Report
from reportgen.errors import InputError, Key, quoted


class Costs(Settings):
    false_negative: Annotated[Number, Field(gt=0)]
    false_positive: Annotated[Number, Field(gt=0)]


class Stability(Settings):
    bins: Annotated[int, Field(ge=2, le=100)] | None = None
    floor: Annotated[float, Field(gt=0, lt=0.5)] | None = None


class Config(Settings):
    report: Report = Field(default_factory=Report)
    target: Target
    datasets: Annotated[dict[Text, Annotated[Dataset, short_for("path")]], Field(min_length=1)]
    split: Split | None = None
    columns: Columns = Field(default_factory=Columns)
    models: Annotated[dict[Text, Model], Field(min_length=1)]
    thresholds: Thresholds | None = None
    flag_when: Literal[">=", ">"] = ">="
    costs: Costs | None = None
    strata: Many[Annotated[Stratum, short_for("column")]] = Field(default_factory=list)
    bands: Annotated[int, Field(ge=2, le=100)] = 10
    asset_correlation: Annotated[float, Field(ge=0, lt=1)] | None = None
    stability: Stability = Field(default_factory=Stability)
    checks: list[Check] = Field(default_factory=list)
    output: Text | None = None

    @property
    def fitted(self) -> dict[str, Fitted]:
        return {name: model for name, model in self.models.items() if isinstance(model, Fitted)}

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

    @model_validator(mode="after")
    def _roles_are_clear(self) -> Self:
        roles = [dataset.role for dataset in self.datasets.values()]
        if self.split and len(roles) > 1:
            message = "a split divides one dataset. With several, give each a `role` instead."
            raise InputError(message, ("split",))
        if self.split and any("role" in d.model_fields_set for d in self.datasets.values()):
            raise InputError("the split assigns the roles. Remove it or the `role`.", ("split",))
        if self.split and self.split.folds and not self.fitted:
            message = "folds refit a model, and every model here is supplied. Remove the split."
            raise InputError(message, ("split", "folds"))
        for role in ("train", "validation"):
            if roles.count(role) > 1:
                raise InputError(f"only one dataset can have `role: {role}`.", ("datasets",))
        if "monitor" in roles and "train" not in roles:
            message = "a monitor dataset is compared with a baseline. Give one `role: train`."
            raise InputError(message, ("datasets",))
        if self.fitted and len(roles) > 1 and "train" not in roles:
            message = f"give one dataset `role: train`, to fit {quoted(self.fitted)} on."
            raise InputError(message, ("datasets",))
        return self

    @model_validator(mode="after")
    def _columns_have_one_job(self) -> Self:
        barred = dict.fromkeys(map(label_key, filter(None, [self.columns.id])), "identifies rows")
        outcome = self.target.column or self.target.positives or ""
        barred[label_key(outcome)] = "is the outcome"
        uses: list[tuple[str, Key]] = [
            *((s.column, ("strata", index)) for index, s in enumerate(self.strata)),
            *(
                (c, ("models", name))
                for name, model in self.models.items()
                for c in model.inputs + model.features
            ),
        ]
        for column, key in uses:
            if reason := barred.get(label_key(column)):
                raise InputError(f"'{column}' {reason}, so it cannot be used here. Remove it.", key)
        if twice := repeated(each.column for each in [*self.strata, self.columns.date] if each):
            message = f"'{twice}' is listed twice, here or as the date. List it once."
            raise InputError(message, ("strata",))
        if self.target.total and self.columns.weight:
            message = "a grouped table is weighted by its own counts. Remove `weight`."
            raise InputError(message, ("columns", "weight"))
        if label := repeated(model.label or name for name, model in self.models.items()):
            raise InputError(f"two models are called '{label}'. Rename one.", ("models",))
        return self

    @model_validator(mode="after")
    def _models_suit_the_target(self) -> Self:
        classes = self.target.classes
        for name, model in self.models.items():
            key = ("models", name)
            if classes and model.features and not isinstance(model, Fitted):
                raise InputError("features are watched for two classes only. Remove them.", key)
            if classes and model.type in ("logistic", "score", "grade"):
                raise InputError(
                    f"type {model.type} takes two classes. With `classes`, use lda, qda, "
                    "naive_bayes, knn, gradient_boosting or a probability for each class.",
                    key,
                )
            if isinstance(model, Probability) and sorted(
                map(label_key, model.columns or ())
            ) != sorted(map(label_key, classes or ())):
                wanted = f"`columns`, with one for each of {quoted(classes or ())}"
                wanted = wanted if classes else "`column`, the probability of the positive label"
                raise InputError(f"this target needs {wanted}.", key)
        two_class_only: dict[Key, object] = {
            ("thresholds",): self.thresholds,
            ("flag_when",): "flag_when" in self.model_fields_set,
            ("bands",): "bands" in self.model_fields_set,
            ("costs",): self.costs,
            ("columns", "exposure"): self.columns.exposure,
            ("asset_correlation",): self.asset_correlation,
            ("stability",): "stability" in self.model_fields_set,
            **{("datasets", n, "role"): d.role == "monitor" for n, d in self.datasets.items()},
            **{
                ("models", name, key): getattr(model, key)
                for name, model in self.models.items()
                for key in ("thresholds", "master_scale", "initial_auc")
            },
        }
        for place, given in two_class_only.items():
            if classes and given:
                raise InputError("this applies to two classes only. Remove it.", place)
        return self

    @model_validator(mode="after")
    def _thresholds_are_usable(self) -> Self:
        for name, model in self.models.items():
            key: Key = ("models", name, "thresholds") if model.thresholds else ("thresholds",)
            for threshold in self.thresholds_of(name) or ():
                if threshold.optimum == "min_cost" and not self.costs:
                    raise InputError("min_cost needs `costs`, the price of each mistake.", key)
                grades = list(model.grades) if isinstance(model, Grade) else []
                if threshold.grade and label_key(threshold.grade) not in map(label_key, grades):
                    raise InputError(f"'{threshold.grade}' is no grade of '{name}'.", key)
                if grades and model.in_points and threshold.value is not None:
                    raise InputError(f"name a grade of '{name}': {quoted(grades)}.", key)
                if not model.in_points and not 0 <= (threshold.value or 0) <= 1:
                    raise InputError(
                        f"{threshold.value:g} is no threshold for '{name}', which gives "
                        "probabilities from 0 to 1. Write 20% as 0.2, and put a cutoff in points "
                        "under its own model's `thresholds`.",
                        key,
                    )
        return self
