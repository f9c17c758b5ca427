"""The rules for outliers that were tried on the first model's CCFs."""

from reportgen.results.figures import Frozen, Message
from reportgen.results.inputs import OnSample


class RuleResult(Frozen):
    label: str  # of its figures
    rule: Message
    raised: float | None  # cases, or None if they are of too few borrowers
    lowered: float | None
    is_too_low: bool | None  # by the t-test, whose figures may be withheld. None if there is none


class Quantile(Frozen):
    """A range that holds a quantile of the CCFs before any bound. None if it is withheld."""

    level: float
    ends: tuple[float, float] | None


class Conversion(OnSample):
    rules: list[RuleResult]  # the config's comes first
    quantiles: list[Quantile] = []
    ead_column: str | None  # the model's estimate for the fully drawn


class ConversionResult(Frozen):
    samples: list[Conversion]
