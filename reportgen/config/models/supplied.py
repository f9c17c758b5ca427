"""The models whose outputs come with the data: probabilities, scores, scorecards and grades."""

from itertools import pairwise
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, PrivateAttr, model_validator

from reportgen.config.fields import (
    Number,
    Or,
    Settings,
    ShortFor,
    Text,
    label_key,
    repeated,
)
from reportgen.config.models.base import POINTS_EXAMPLES, Model, ZeroToOne, check_grade_names
from reportgen.config.points import Closed, PointsFile, PointsTable
from reportgen.errors import InputError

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
        check_grade_names(list(self.grades), "grades")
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
