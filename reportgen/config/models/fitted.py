"""The models that reportgen fits itself."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from reportgen.config.fields import (
    Share,
    Some,
    Text,
)
from reportgen.config.models.base import MAX_FEATURES, Model
from reportgen.errors import InputError


class Fitted(Model):
    """The settings of every model that reportgen fits itself."""

    features: Annotated[Some[Text], Field(max_length=MAX_FEATURES)]
    fit_by: Text | None = None

    @property
    def inputs(self) -> list[str]:
        return self.features + ([self.fit_by] if self.fit_by else [])

    @property
    def _named_once(self) -> list[str]:
        return self.inputs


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


Trainable = Generative | Logistic | Knn | Boosting
