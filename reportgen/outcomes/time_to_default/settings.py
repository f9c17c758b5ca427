"""The config's keys for a time to default, and for a term structure of PDs."""

import re
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from reportgen.config.fields import Many, Number, Text, label_key, repeated
from reportgen.config.models import MAX_GRADES, Supplied
from reportgen.config.rules import two_class_settings
from reportgen.config.schema import Config
from reportgen.config.target import Target
from reportgen.errors import InputError, Key
from reportgen.results.figures import Message, message

MAX_HORIZONS = 60
ONE_YEAR = {"days": "365", "months": "12", "quarters": "4", "years": "1"}
OF_A_COLUMN = ("column", "positive", "time", "open", "repaid", "exclude", "in_default", "time_unit")
OF_SNAPSHOTS = ("event", "leaver", "observed_to")


def describes(target: Mapping[str, Any]) -> bool:
    return any(target.get(key) is not None for key in ("time", "open", "repaid", "leaver"))


class TimeTarget(Target):
    """Each loan's time and how it ended, from two columns or from snapshots."""

    time: Text | None = None
    open: Many[Text] = Field(default_factory=list)
    repaid: Many[Text] = Field(default_factory=list)
    time_unit: Literal["days", "months", "quarters", "years"] | None = None
    leaver: Literal["repaid", "open"] | None = None  # an account whose snapshots stop early
    horizon: Annotated[Number, Field(gt=0)] | None = None  # at which groups are compared

    def _keys_describe_one_outcome(self) -> Self:
        if not (self.leaver if self.event else self.column and self.positive and self.time):
            raise InputError(
                "a time to default needs `column`, `positive` and `time`, or else `event` and "
                "`leaver` to build it from snapshots."
            )
        allowed = OF_SNAPSHOTS if self.event else OF_A_COLUMN
        for key in self.model_dump(exclude_defaults=True, exclude={"horizon", *allowed}):
            remedy = "List these labels under `open` or `repaid`" if key == "negative" else ""
            basis = "from snapshots" if self.event else "in a column"
            problem = f"this does not apply to a time to default {basis}. {remedy or 'Remove it'}."
            raise InputError(problem, (key,))
        return self

    @property
    def inputs(self) -> list[str]:
        return [*super().inputs, self.time] if self.time else super().inputs

    @property
    def unit(self) -> str:
        """The unit that is stated, or else the one that the time column is named for."""
        named = set(re.findall("[a-z]+", (self.time or "months").lower())) & ONE_YEAR.keys()
        return self.time_unit or (named.pop() if len(named) == 1 else "unstated")

    @property
    def labels(self) -> list[str]:
        return [*super().labels, *self.open, *self.repaid]

    @property
    def may_have_totals(self) -> bool:
        """One loan's time is often the sum of its neighbours'. A real total has no ending."""
        return self.time is None

    @property
    def dates_defaults(self) -> bool:
        return True


def horizon_label(horizon: float) -> str:
    """Return a horizon as metrics.csv gives it: 12, and not 12.0."""
    return f"{horizon:.12g}"


def _by_horizon(columns: dict[str, str]) -> dict[str, str]:
    """Return the columns under their horizons' labels, the shortest horizon first."""
    found: dict[float, str] = {}
    for given, column in columns.items():
        try:
            horizon = float(given)
        except ValueError:
            horizon = 0
        if not 0 < horizon < 1e9:
            raise InputError(
                f"'{given}' is not a horizon. Write a number above 0, in the unit of the times, as "
                "in {12: pd_12, 24: pd_24}."
            )
        if horizon in found or repeated([*found.values(), column]):
            raise InputError(f"'{given}: {column}' repeats a horizon or a column. List each once.")
        found[horizon] = column
    return {horizon_label(horizon): found[horizon] for horizon in sorted(found)}


class TermStructure(Supplied):
    """Supplied cumulative PDs, in a column for each horizon."""

    type: Literal["term_structure"]
    columns: Annotated[
        dict[Text, Text], Field(min_length=1, max_length=MAX_HORIZONS), AfterValidator(_by_horizon)
    ]
    allows_for_repayment: bool
    unit: Literal["fraction", "percent"] = "fraction"
    grade: Text | None = None  # the column of each loan's grade at the start
    grades: Annotated[list[Text], Field(max_length=MAX_GRADES)] | None = None  # safest first

    @model_validator(mode="after")
    def _grades_have_a_column(self) -> Self:
        if self.grades and not self.grade:
            raise InputError("name the column that holds these, with `grade`.", ("grades",))
        if name := repeated(self.grades or ()):
            raise InputError(f"'{name}' is listed twice. List it once.", ("grades",))
        return self

    @property
    def inputs(self) -> list[str]:
        return list(self.columns.values())


def target_of(config: Config) -> TimeTarget:
    assert isinstance(config.target, TimeTarget)
    return config.target


def models_of(config: Config) -> dict[str, TermStructure]:
    return {name: each for name, each in config.models.items() if isinstance(each, TermStructure)}


def _shared_horizons(config: Config) -> list[str]:
    first, *others = models_of(config).values()
    return [label for label in first.columns if all(label in each.columns for each in others)]


def headline(config: Config) -> str:
    """Return the horizon at which strata, periods, challengers and runs are compared.

    By default it is one year, if that is known to be a horizon. Otherwise it is the shortest, which
    the most vintages have reached.
    """
    target, shared = target_of(config), _shared_horizons(config)
    if target.horizon:
        return horizon_label(target.horizon)
    return year if (year := ONE_YEAR.get(target.unit, "")) in shared else shared[0]


def headline_name(config: Config) -> Message:
    unit = target_of(config).unit
    return message(f"time_to_default.horizon.{unit}", time=headline(config), count=0)


def problems(config: Config) -> Iterator[InputError]:
    yield from two_class_settings(config)
    target, shared = target_of(config), _shared_horizons(config)
    if not shared:
        problem = "the models share no horizon to be compared at. Give them one in `columns`."
        yield InputError(problem, ("models",))
    elif headline(config) not in shared:
        problem = f"not every model has this horizon. Choose from {', '.join(shared)}."
        yield InputError(problem, ("target", "horizon"))
    if target.event and not config.columns.date:
        problem = "the time runs from each snapshot's date. Name its column, as `columns.date`."
        yield InputError(problem, ("target", "event"))
    outcome = {label_key(column) for column in (target.column, target.time) if column}
    uses: list[tuple[str, Key]] = [
        (each.column, ("strata", k)) for k, each in enumerate(config.strata)
    ]
    for name, model in models_of(config).items():
        named = [*model.inputs, *model.features, model.grade or ""]
        uses += [(column, ("models", name)) for column in named]
    for column, key in uses:
        if label_key(column) in outcome:
            yield InputError(
                f"'{column}' is the outcome, so it cannot be used here. Remove it.", key
            )
