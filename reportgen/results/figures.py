"""Single figures, as metrics.csv lists them."""

from pydantic import BaseModel, ConfigDict

TRAINING_NOTE = "training figure"
EFFECTIVE_NOTE = "tested at the effective size"
IMMATURE_REASON = "the latest outcomes look unfinished, and no window is set"
IMMATURE_NOTE = f"not assessed: {IMMATURE_REASON}"
COLUMNS = (
    *("model", "dataset", "by", "group", "label", "threshold", "versus"),
    *("metric", "value", "low", "high", "note"),
)


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, defer_build=True)


class Measure(Frozen):
    """A value with its 95% interval. With no value, `note` says why."""

    value: float | None
    low: float | None = None
    high: float | None = None
    note: str = ""


class Figure(Measure):
    metric: str
    model: str
    dataset: str
    by: str = ""
    group: str = ""
    label: str = ""
    threshold: float | None = None
    versus: str = ""
    rule: str = ""  # how the threshold was chosen, if the config did not state it
    training: bool = False

    def withheld(self, reason: str) -> "Figure":
        """In the same place, with no value or interval."""
        blank = {"value": None, "low": None, "high": None, "note": f"withheld: {reason}"}
        return self.model_copy(update=blank)

    def row(self) -> list[str | float | None]:
        notes = (self.note, self.rule, TRAINING_NOTE if self.training else "")
        return [*(getattr(self, column) for column in COLUMNS[:-1]), "; ".join(filter(None, notes))]

    def in_brief(self) -> str:
        if self.value is None:
            return f"undefined: {self.note}"
        value = f"{self.value:,.0f}" if self.value % 1 == 0 else f"{self.value:.3f}"
        ends = (
            "" if self.low is None or self.high is None else f" ({self.low:.3f} to {self.high:.3f})"
        )
        return value + ends + f", {TRAINING_NOTE}" * self.training
