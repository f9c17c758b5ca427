"""The settings of each type of model, and of thresholds (cutoffs)."""

from itertools import pairwise
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Discriminator, Field, PrivateAttr, Tag, model_validator

from reportgen.config.fields import (
    SCALAR,
    Many,
    Number,
    Or,
    Settings,
    Share,
    ShortFor,
    Some,
    Text,
    label_key,
    repeated,
)
from reportgen.config.points import Closed, PointsFile, PointsTable
from reportgen.errors import InputError

Optimum = Literal["min_error", "max_ks", "max_f1", "min_cost"]


class Threshold(Settings):
    """A cutoff, given as exactly one of a fixed value, a grade, an optimum or a rate to reach."""

    value: Number | None = None
    grade: Text | None = None
    optimum: Optimum | None = None
    flag_rate: Share | None = None
    sensitivity: Share | None = None

    @model_validator(mode="after")
    def _exactly_one_rule(self) -> Self:
        if len(self.model_dump(exclude_none=True)) != 1:
            raise InputError("give one rule in each entry, such as {flag_rate: 0.2}.")
        return self

    @property
    def aim(self) -> float | None:
        """The flag rate or sensitivity that the cutoff must reach, if it is chosen by one."""
        return self.flag_rate or self.sensitivity

    @property
    def rule(self) -> str:
        """The name of the rule that chooses the cutoff, or empty for a fixed value or grade."""
        if self.aim:
            return "flag_rate" if self.flag_rate else "sensitivity"
        return self.optimum or ""


def _expand_threshold(given: Any) -> Any:
    """Expand the short forms of a threshold: a bare number, or the name of an optimum."""
    if isinstance(given, dict):
        return given
    if given in get_args(Optimum):
        return {"optimum": given}
    try:
        return {"value": float(given)}
    except (TypeError, ValueError, OverflowError):
        raise InputError(
            f"'{given}' is not a threshold. Write a number such as 0.2, or a rule: "
            f"{', '.join(get_args(Optimum))}, {{flag_rate: 0.2}} or {{sensitivity: 0.9}}. "
            "A grade is written {grade: D}."
        ) from None


Thresholds = Annotated[
    Many[Annotated[Threshold, BeforeValidator(_expand_threshold), Or(SCALAR)]],
    Field(max_length=100),
]


ZeroToOne = Annotated[Number, Field(ge=0, le=1)]
MAX_GRADES, MAX_FEATURES = 100, 1_000
POINTS_EXAMPLES = {
    "safer": "{A: {from: 620}, B: {from: 560}, C: rest}",
    "riskier": "{A: rest, B: {from: 560}, C: {from: 620}}",
}


def _check_grade_names(grades: list[str], key: str) -> None:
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

    @model_validator(mode="after")
    def _each_column_once(self) -> Self:
        if name := repeated(self.inputs if isinstance(self, Fitted) else self.features):
            raise InputError(f"'{name}' is named twice. Name it once.", ("features",))
        return self

    @model_validator(mode="after")
    def _master_scale_covers_every_pd(self) -> Self:
        if self.master_scale is None:
            return self
        _check_grade_names(list(self.master_scale), "master_scale")
        if len(self.pd_bounds) < len(self.master_scale):
            if isinstance(self, InPoints):
                return self
            raise InputError("only a `type: score` takes bounds in points.", ("master_scale",))
        if not self.has_pd or isinstance(self, Grade):
            message = "only a probability, a fitted model or a score with `scaling` takes one."
            if isinstance(self, InPoints):
                message += f" Or give it in points, as in {POINTS_EXAMPLES[self.higher_is]}."
            raise InputError(message, ("master_scale",))
        bounds = [0, *self.pd_bounds]
        if bounds[-1] != 1 or any(low >= high for low, high in pairwise(bounds)):
            message = "give each grade's upper bound of PD, rising from the safest, the last at 1."
            raise InputError(message, ("master_scale",))
        return self


SignificantDigits = Annotated[int, Field(ge=2, le=12)]


class Supplied(Model):
    """A model whose outputs come with the data."""


class Probability(Supplied):
    """A supplied PD or, with more than two classes, a supplied probability for each class."""

    type: Literal["probability"]
    significant_digits: SignificantDigits | None = None
    column: Text | None = None
    columns: dict[Text, Text] | None = None
    unit: Literal["fraction", "percent"] = "fraction"

    @model_validator(mode="after")
    def _column_or_columns(self) -> Self:
        if (self.column is None) == (self.columns is None):
            raise InputError("give `column` for two classes, or `columns` with one for each class.")
        return self

    @property
    def inputs(self) -> list[str]:
        return [self.column] if self.column else list((self.columns or {}).values())


class Scaling(Settings):
    """How a scorecard's points map to odds.

    A score of `points` has good-to-bad odds of `odds`. `double` is the points to double the odds
    (PDO).
    """

    points: Number
    odds: Annotated[Number, Field(gt=0)]
    double: Annotated[Number, Field(gt=0)]


class OneColumn(Supplied):
    column: Text

    @property
    def inputs(self) -> list[str]:
        return [self.column]


class InPoints(Supplied):
    """A model that gives a score in points, which has PDs only if it has `scaling`."""

    higher_is: Literal["riskier", "safer"]
    scaling: Scaling | None = None

    @model_validator(mode="after")
    def _master_scale_covers_every_score(self) -> Self:
        bounds = list((self.master_scale or {}).values())
        if len(self.pd_bounds) == len(bounds):
            return self
        step = -1 if self.higher_is == "safer" else 1
        rises = all(low < high for low, high in pairwise(self.point_bounds[::step]))
        if bounds[::step][0] != "rest" or len(self.point_bounds) != len(bounds) - 1 or not rises:
            raise InputError(
                "list the grades safest first, each with its lowest score, and with `rest` for the "
                f"grade of the lowest scores, as in {POINTS_EXAMPLES[self.higher_is]}.",
                ("master_scale",),
            )
        return self

    @property
    def has_pd(self) -> bool:
        return self.scaling is not None

    @property
    def in_points(self) -> bool:
        return True


class Score(InPoints, OneColumn):
    """A score that is supplied with the data."""

    type: Literal["score"]
    significant_digits: SignificantDigits | None = None


class Scorecard(InPoints):
    """A score that is computed from a points table."""

    type: Literal["scorecard"]
    table: Annotated[PointsFile, ShortFor("path")]
    base: Annotated[Number, Field(ge=-1e60, le=1e60)] = 0.0
    closed: Closed
    column: Text | None = None  # the production score, which the computed one is compared with
    _points: PointsTable = PrivateAttr(PointsTable())

    @property
    def points(self) -> PointsTable:
        """What the table's file holds. It is empty until `with_points` has filled it in."""
        return self._points

    @property
    def inputs(self) -> list[str]:
        return [each.feature for each in self.points.characteristics]

    def with_points(self, points: PointsTable) -> Self:
        """Return a copy that has this table, and that watches its features before any others."""
        own = {label_key(each.feature): each.feature for each in points.characteristics}
        others = [name for name in self.features if label_key(name) not in own]
        card = self.model_copy(update={"features": [*own.values(), *others]})
        card._points = points
        return card


def _expand_grade_list(given: Any) -> Any:
    """Expand a plain list of grades into a mapping in which no grade has a PD."""
    if not isinstance(given, list | tuple):
        return given
    if name := repeated(map(str, given)):
        raise InputError(f"'{name}' is listed twice. List it once.")
    if any(isinstance(grade, dict | list) for grade in given):
        raise InputError("write [A, B, C], or with PDs {A: 0.002, B: 0.01, C: 0.05}.")
    return dict.fromkeys(given)


class Grade(OneColumn):
    """A supplied rating, with its grades listed safest first, and optionally a PD for each."""

    type: Literal["grade"]
    grades: Annotated[
        dict[Text, ZeroToOne | None], BeforeValidator(_expand_grade_list), Or(("array",))
    ]
    pd: Text | None = None  # the column of each row's own PD
    unit: Literal["fraction", "percent"] | None = None  # of that column
    before_override: Text | None = None  # the column of the grade that the model itself gave
    previous: Text | None = None  # the column of the grade at the review before

    @model_validator(mode="before")
    @classmethod
    def _thresholds_may_be_grades(cls, given: Any) -> Any:
        if not isinstance(given, dict) or not isinstance(given.get("grades"), dict | list):
            return given
        names, stated = {label_key(str(name)) for name in given["grades"]}, given.get("thresholds")
        if stated is None:
            return given
        stated = stated if isinstance(stated, list) else [stated]
        thresholds = [{"grade": t} if label_key(str(t)) in names else t for t in stated]
        return given | {"thresholds": thresholds}

    @model_validator(mode="after")
    def _all_or_no_grades_have_pds(self) -> Self:
        _check_grade_names(list(self.grades), "grades")
        if len({pd is None for pd in self.grades.values()}) > 1:
            raise InputError("give every grade a PD, or none of them.", ("grades",))
        if self.pd and self.pds:
            message = "the PDs are given twice. Remove `pd`, or list the grades as [A, B, C]."
            raise InputError(message, ("pd",))
        if self.pd and label_key(self.pd) == label_key(self.column):
            raise InputError("this is the column of the grades. Name that of the PDs.", ("pd",))
        if self.unit and not self.pd:
            raise InputError("this is the unit of the `pd` column. Name one.", ("unit",))
        return self

    @property
    def inputs(self) -> list[str]:
        return [self.column, self.pd] if self.pd else [self.column]

    @model_validator(mode="after")
    def _other_grades_have_their_own_columns(self) -> Self:
        for key in ("before_override", "previous"):
            if getattr(self, key) == self.column:
                message = f"'{self.column}' is the final grade's own column. Name another."
                raise InputError(message, (key,))
        return self

    @property
    def default_grades(self) -> list[str]:
        """The grades whose PD is 1, which mark accounts that are already in default."""
        return [grade for grade, pd in self.grades.items() if pd == 1]

    @property
    def pds(self) -> list[float]:
        return [pd for pd in self.grades.values() if pd is not None]

    @property
    def has_pd(self) -> bool:
        return bool(self.pds or self.pd)

    @property
    def in_points(self) -> bool:
        """Whether grades are ranked by position. Their PDs serve only if they rise strictly."""
        return not self.pds or any(low >= high for low, high in pairwise(self.pds))


class Fitted(Model):
    """The settings of every model that reportgen fits itself."""

    features: Annotated[Some[Text], Field(max_length=MAX_FEATURES)]
    fit_by: Text | None = None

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


Trainable = Generative | Logistic | Knn | Boosting
