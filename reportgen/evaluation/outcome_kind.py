"""The fields that define a kind of outcome."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from reportgen.config.models import Model
from reportgen.config.schema import Config
from reportgen.config.target import Target
from reportgen.data.outcomes import ReaderFactory
from reportgen.errors import InputError
from reportgen.evaluation.comparison import Comparison
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.subjects import Pair, Subject
from reportgen.models.scoring import ScoreReader
from reportgen.results.figures import Message

ValueOf = Callable[[str], float | None]  # gives one group's value of a metric


@dataclass(frozen=True)
class Level:
    """How a group's predictions are found too low or too high, by its `observed_over_expected`."""

    prediction: str  # opens the codes of those findings, as in pd_too_low_in_strata
    expected: str  # the metric that is the mean prediction, charted beside the mean outcome
    p_value: Callable[[ValueOf], float]  # two-sided, and 1 if there is no test
    # Page one quotes this metric beside `expected_rate` where a check on a test of the PD fails.
    observed_rate: str = "positive_rate"


def two_sided(too_low_p: str) -> Callable[[ValueOf], float]:
    """Return the test of a level that doubles the smaller tail of this one-sided metric."""
    return lambda value_of: 1.0 if (p := value_of(too_low_p)) is None else 2 * min(p, 1 - p)


@dataclass(frozen=True, kw_only=True)
class OutcomeKind:
    """A kind of outcome, such as default or no default. Its wording file has the same name.

    Strata, periods, challengers, stability, checks, history and exports follow from these fields.
    """

    key: str

    # Its part of the config.
    describes: Callable[[Mapping[str, Any]], bool]  # given the config's `target`, not yet validated
    target: type[Target] = Target  # a subclass adds its keys to the config's `target`
    models: Sequence[type[Model]]  # the types of model that it tests
    problems: Callable[[Config], Iterable[InputError]] = lambda _: ()

    # How the outcomes and the predictions are read.
    reader: ReaderFactory
    scores: ScoreReader
    counts_suffice: bool = False  # whether an engine's counts are enough. If not, rows are fetched

    # What is measured on each sample, stratum and period.
    subject: type[Subject]
    metrics: Sequence[Metric[Any]] = ()  # computed on the subject of each group
    comparison: Comparison
    further_comparisons: Sequence[Comparison] = ()  # for challengers alone, as R² is for an LGD
    level: Level | None = None  # without one, no group's predictions are found too low or too high

    # How the report speaks of it.
    family: str = ""  # the wording file with the `instead` sentences, if several kinds share them
    # Of an outcome without classes: the sentence that says what it is and where it was read from.
    definition: Callable[[Config], Message | None] = lambda _: None
    # Of an outcome over time: the name of the headline's horizon, given as the parameter `time`.
    horizon: Callable[[Config], Message | None] = lambda _: None

    # The headline metrics. Any that a model does not have is left out.
    mean_outcome: str  # a metric such as the default rate, charted beside the performance
    on_page_one: Sequence[str]
    by_group: Sequence[str]  # for each stratum and period
    over_time: Sequence[str]  # for each run of the history

    @property
    def paired_metrics(self) -> list[Metric[Pair]]:
        """The metrics that set the first model against a challenger."""
        further = [[each.difference, each.difference_p] for each in self.further_comparisons]
        return sum(further, self.comparison.paired_metrics)
