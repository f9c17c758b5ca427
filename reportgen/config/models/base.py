"""The settings that every type of model has, among them the master scale."""

from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, model_validator

from reportgen.config.fields import (
    Many,
    Number,
    Settings,
    Text,
    repeated,
)
from reportgen.config.models.thresholds import Thresholds
from reportgen.errors import InputError

ZeroToOne = Annotated[Number, Field(ge=0, le=1)]
MAX_GRADES, MAX_FEATURES = 100, 1_000
POINTS_EXAMPLES = {
    "safer": "{A: {from: 620}, B: {from: 560}, C: rest}",
    "riskier": "{A: rest, B: {from: 560}, C: {from: 620}}",
}


def check_grade_names(grades: list[str], key: str) -> None:
    if not 2 <= len(grades) <= MAX_GRADES:
        raise InputError(f"list from 2 to {MAX_GRADES} grades, safest first.", (key,))
    if name := repeated(grades):
        raise InputError(f"'{name}' is listed twice. List it once.", (key,))


class PointsFrom(Settings):
    """The lowest score of a grade, on a master scale in points."""

    lowest: Number = Field(alias="from")


def _kind_of_bound(given: Any) -> str:
    return "points" if isinstance(given, dict | PointsFrom) else "rest" if given == "rest" else "pd"


GradeBound = Annotated[
    Annotated[ZeroToOne, Tag("pd")]
    | Annotated[PointsFrom, Tag("points")]
    | Annotated[Literal["rest"], Tag("rest")],
    Discriminator(_kind_of_bound),
]


class Model(Settings):
    """The settings that every type of model has. Each outcome kind lists its own types."""

    type: str
    label: Text | None = None
    thresholds: Thresholds | None = None
    # A supplied model does not need its features. Any that it lists are monitored for drift.
    features: Many[Text] = Field(default_factory=list, max_length=MAX_FEATURES)
    # Each grade's upper bound of PD, or else its lowest score.
    master_scale: dict[Text, GradeBound] | None = None
    initial_auc: ZeroToOne | None = None

    @property
    def inputs(self) -> list[str]:
        """The columns that the model is read from, or fitted on."""
        raise NotImplementedError

    @property
    def has_pd(self) -> bool:
        return True

    @property
    def rounded_to(self) -> int | None:
        """The significant digits that scores are rounded to, or None if they are not rounded."""
        return getattr(self, "significant_digits", None)

    @property
    def in_percent(self) -> bool:
        """Whether the probabilities are supplied from 0 to 100."""
        return getattr(self, "unit", None) == "percent"

    @property
    def in_points(self) -> bool:
        """Whether thresholds are on the model's own scale, as opposed to being probabilities."""
        return False

    @property
    def pd_bounds(self) -> list[float]:
        """Each grade's upper bound, on a master scale of PDs."""
        return [each for each in (self.master_scale or {}).values() if isinstance(each, float)]

    @property
    def point_bounds(self) -> list[float]:
        """Each grade's lowest score, on a master scale in points. The `rest` has none."""
        bounds = (self.master_scale or {}).values()
        return [each.lowest for each in bounds if isinstance(each, PointsFrom)]

    @property
    def _named_once(self) -> list[str]:
        return self.features

    @model_validator(mode="after")
    def _each_column_once(self) -> Self:
        if name := repeated(self._named_once):
            raise InputError(f"'{name}' is named twice. Name it once.", ("features",))
        return self

    @model_validator(mode="after")
    def _master_scale_covers_every_pd(self) -> Self:
        if self.master_scale is None:
            return self
        check_grade_names(list(self.master_scale), "master_scale")
        higher_is = getattr(self, "higher_is", None)  # which only a score in points has
        if len(self.pd_bounds) < len(self.master_scale):
            if higher_is:
                return self
            raise InputError("only a `type: score` takes bounds in points.", ("master_scale",))
        if not self.has_pd or self.type == "grade":
            message = "only a probability, a fitted model or a score with `scaling` takes one."
            if higher_is:
                message += f" Or give it in points, as in {POINTS_EXAMPLES[higher_is]}."
            raise InputError(message, ("master_scale",))
        bounds = [0, *self.pd_bounds]
        if bounds[-1] != 1 or any(low >= high for low, high in pairwise(bounds)):
            message = "give each grade's upper bound of PD, rising from the safest, the last at 1."
            raise InputError(message, ("master_scale",))
        return self
