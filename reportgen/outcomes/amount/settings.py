"""The settings of an outcome that is an amount, such as an LGD, and of its estimates."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Discriminator, Field, Tag, model_validator

from reportgen.config.conditions import Rule
from reportgen.config.fields import Number, Settings, Text, repeated
from reportgen.config.models import OneColumn, ZeroToOne
from reportgen.config.schema import Config
from reportgen.config.target import NONE, Target
from reportgen.errors import InputError

Unit = Literal["fraction", "percent"]
PARTS_OF_A_CCF = ("ead", "limit", "drawn")
BOUNDS_EXAMPLES = "`bounds: {from: 0, to: 1}`, `bounds: {from: 0}` or `bounds: none`"


class Bounds(Settings):
    """The floor and the cap of a realised CCF. A value beyond one is moved to it."""

    floor: Number | None = Field(None, alias="from")
    cap: Number | None = Field(None, alias="to")

    @model_validator(mode="after")
    def _floor_is_below_cap(self) -> Self:
        if self.floor is None and self.cap is None:
            raise InputError("give `from`, `to` or both, or else say none.")
        if self.ends[0] >= self.ends[1]:
            raise InputError("`from` must be below `to`. Swap them.")
        return self

    @property
    def ends(self) -> tuple[float, float]:
        floor, cap = self.floor, self.cap
        return -math.inf if floor is None else floor, math.inf if cap is None else cap


def _bounds_or_none(given: Any) -> Any:
    if given is None or isinstance(given, dict | Bounds):
        return given
    if str(given).lower() != NONE:
        raise InputError(f"write {BOUNDS_EXAMPLES}.")
    return NONE


BoundsOrNone = Annotated[
    Annotated[Bounds, Tag("<bounds>")] | Annotated[Literal["none"], Tag("<none>")],
    Discriminator(lambda given: "<none>" if isinstance(given, str) else "<bounds>"),
]


class AmountTarget(Target):
    """The `target` of an amount: a column or, for a CCF, the three that it is computed from."""

    kind: Literal["lgd", "ccf", "ead", "other"]
    amount: Text | None = None
    unit: Unit | None = None  # of that column
    open: Rule = Field(default_factory=dict)  # the workouts that have not ended
    ead: Text | None = None
    limit: Text | None = None
    drawn: Text | None = None
    bounds: Annotated[BoundsOrNone | None, BeforeValidator(_bounds_or_none)] = None

    @classmethod
    def of(cls, config: Config) -> Self:
        assert isinstance(config.target, cls)
        return config.target

    def _keys_describe_one_outcome(self) -> Self:
        unsuited = set(Target.model_fields) - {"window", "observed_to"}
        unsuited |= set() if self.kind == "ccf" else {*PARTS_OF_A_CCF, "bounds"}
        unsuited |= set() if self.is_ratio and self.amount else {"unit"}
        for key in sorted(key for key in unsuited if getattr(self, key)):
            remedy = "Name the realised values as `amount`." if key == "column" else "Remove it."
            raise InputError(f"this does not apply here with `kind: {self.kind}`. {remedy}", (key,))
        if self.kind == "ccf" and not self.amount:
            return self._ccf_can_be_computed()
        if not self.amount:
            raise InputError("name the column of the realised values, as in `amount: lgd`.")
        if self.parts:
            raise InputError("give either `amount`, or `ead`, `limit` and `drawn`.", ("amount",))
        return self

    def _ccf_can_be_computed(self) -> Self:
        if len(self.parts) < len(PARTS_OF_A_CCF):
            raise InputError("name the columns `ead`, `limit` and `drawn`, or else `amount`.")
        if twice := repeated(self.parts):
            raise InputError(f"'{twice}' is named twice. Give `ead`, `limit` and `drawn` one each.")
        if self.bounds is None:
            raise InputError(
                "a small undrawn amount gives an extreme CCF, and the rule for those can decide "
                f"the result. State it, as in {BOUNDS_EXAMPLES}."
            )
        return self

    @property
    def is_ratio(self) -> bool:
        """Whether the values mostly lie from 0 to 1."""
        return self.kind in ("lgd", "ccf")

    @property
    def parts(self) -> list[str]:
        """The columns of the EAD, the limit and the drawn amount, if a CCF is computed."""
        return [name for name in (self.ead, self.limit, self.drawn) if name]

    @property
    def ends(self) -> tuple[float, float]:
        """The floor and the cap of the realised values, which are infinite if there are none."""
        return self.bounds.ends if isinstance(self.bounds, Bounds) else (-math.inf, math.inf)

    @property
    def outcome_column(self) -> str | None:
        return self.amount or self.ead

    @property
    def inputs(self) -> list[str]:
        return [*([self.amount] if self.amount else self.parts), *self.open]


class EstimateModel(OneColumn):
    """A supplied estimate of an amount, in the outcome's own unit."""

    type: Literal["estimate"]
    unit: Unit | None = None
    pool: Text | None = None
    initial_gauc: ZeroToOne | None = None
    ead: Text | None = None  # beside a CCF: the estimated EAD, for accounts with nothing undrawn

    @classmethod
    def of(cls, config: Config, name: str) -> Self:
        model = config.models[name]
        assert isinstance(model, cls)
        return model

    @property
    def inputs(self) -> list[str]:
        return list(dict.fromkeys(filter(None, [self.column, self.pool])))

    @property
    def has_pd(self) -> bool:
        return False
