"""Settings of models and of their thresholds."""

from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator

from reportgen.config.fields import Many, Number, Settings, Share, Some, Text, repeated
from reportgen.errors import InputError

Optimum = Literal["min_error", "max_ks", "max_f1", "min_cost"]


class Threshold(Settings):
    """One of: a fixed value, an optimum, or a rate to meet."""

    value: Number | None = None
    optimum: Optimum | None = None
    flag_rate: Share | None = None
    sensitivity: Share | None = None

    @model_validator(mode="after")
    def _one_of_them(self) -> Self:
        if len(self.model_dump(exclude_none=True)) != 1:
            raise InputError("give one rule in each entry, such as {flag_rate: 0.2}.")
        return self


def _spelt_out(given: Any) -> Any:
    if isinstance(given, dict):
        return given
    if given in get_args(Optimum):
        return {"optimum": given}
    try:
        return {"value": float(given)}
    except (TypeError, ValueError):
        raise InputError(
            f"'{given}' is not a threshold. Write a number such as 0.2, or a rule: "
            f"{', '.join(get_args(Optimum))}, {{flag_rate: 0.2}} or {{sensitivity: 0.9}}."
        ) from None


Thresholds = Many[Annotated[Threshold, BeforeValidator(_spelt_out)]]


class _Model(Settings):
    label: Text | None = None
    thresholds: Thresholds | None = None


class Probability(_Model):
    type: Literal["probability"]
    column: Text | None = None
    columns: dict[Text, Text] | None = None

    @model_validator(mode="after")
    def _column_or_columns(self) -> Self:
        if (self.column is None) == (self.columns is None):
            raise InputError("give `column` for two classes, or `columns` with one for each class.")
        return self

    @property
    def inputs(self) -> list[str]:
        return [self.column] if self.column else list((self.columns or {}).values())


class Score(_Model):
    type: Literal["score"]
    column: Text
    higher_is: Literal["riskier", "safer"]

    @property
    def inputs(self) -> list[str]:
        return [self.column]


class Fitted(_Model):
    features: Some[Text]
    fit_by: Text | None = None

    @model_validator(mode="after")
    def _each_column_once(self) -> Self:
        if name := repeated(self.inputs):
            raise InputError(f"'{name}' is named twice. Name it once.", ("features",))
        return self

    @property
    def inputs(self) -> list[str]:
        return self.features + ([self.fit_by] if self.fit_by else [])


class Generative(Fitted):
    type: Literal["lda", "qda", "naive_bayes"]


class Logistic(Fitted):
    type: Literal["logistic"]
    interactions: list[Annotated[list[Text], Field(min_length=2)]] = Field(default_factory=list)

    @model_validator(mode="after")
    def _interactions_of_features(self) -> Self:
        for index, names in enumerate(self.interactions):
            for name in names:
                if name not in self.features:
                    message = f"'{name}' is not among this model's features. Add it there."
                    raise InputError(message, ("interactions", index))
        return self


class Knn(Fitted):
    type: Literal["knn"]
    k: Annotated[int, Field(ge=1, le=10_000)]


class Boosting(Fitted):
    type: Literal["gradient_boosting"]
    trees: Annotated[int, Field(ge=1, le=5_000)] = 100
    depth: Annotated[int, Field(ge=1, le=16)] = 3
    learning_rate: Share = 0.1


Supplied = Probability | Score
Trainable = Generative | Logistic | Knn | Boosting
Model = Annotated[Supplied | Trainable, Field(discriminator="type")]
