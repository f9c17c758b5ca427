"""What an analysis declares."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

from reportgen.config.schema import Config
from reportgen.document.blocks import Block, PageOne
from reportgen.document.view import View
from reportgen.errors import InputError, Key
from reportgen.evaluation.groups import Group
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.run import Run
from reportgen.results.figures import Figure, Frozen
from reportgen.results.findings import Finding
from reportgen.results.inputs import JoinedGroup


def _nothing(*_: object) -> tuple[()]:
    return ()


@dataclass(frozen=True, kw_only=True)
class Analysis:
    """One subject of the report, from its settings to its section.

    Its key also names its package, its section and its wording file.
    """

    key: str
    outcome_kinds: Sequence[str] | None = None  # that it serves. By default, all
    other_than: Sequence[str] = ()  # the outcome kinds that it does not serve

    settings: type[Config] | None = None  # a subclass, which adds keys to the config
    is_configured: Callable[[Config], bool] = lambda _: True  # or else it computes nothing
    problems: Callable[[Config, dict[str, Metric[Any]]], Iterable[InputError]] = _nothing
    columns: Callable[[Config], dict[str, Key]] = lambda _: {}  # each with the key that names it
    counts_suffice: bool = False  # or else an engine's rows are fetched, up to its limit

    metrics: Sequence[Metric[Any]] = ()
    # Both are called for each model: the first on each sample, stratum and period, and the second
    # on whole samples alone.
    group_figures: Callable[[Run, Group, str], Iterable[Figure]] = _nothing
    sample_figures: Callable[[Run, Group, str], Iterable[Figure]] = _nothing
    # The small groups that it merged, other than strata and periods. They go to `Results.joined`,
    # so that a check finds a level in its merged group, and a table can say that it has one.
    joins: Callable[[Run], Iterable[JoinedGroup]] = _nothing
    result: Callable[[Run], Frozen] | None = None  # its return type becomes part of results.json
    # Parts of the result, as pydantic's `include` takes them. `verify` lets a later release draw
    # the drawings differently, but requires the same counts of every release.
    drawings: Any = field(default_factory=set)
    counts: Any = field(default_factory=set)

    findings: Callable[[View], Iterable[Finding]] = _nothing
    # Both take every analysis's findings on one sample, and return them in the same order: the
    # first with the causes that this analysis knows, and the second, later, with its remedies.
    with_causes: Callable[[View, list[Finding]], list[Finding]] = lambda _, findings: findings
    with_remedies: Callable[[View, list[Finding]], list[Finding]] = lambda _, findings: findings
    section: Callable[[View], Iterable[Block]]
    page_one: Callable[[View], PageOne] = lambda _: PageOne()
    conventions: Callable[[View], Iterable[str]] = _nothing  # for the appendix
    needs_outcomes: bool = True  # for its findings and its section
    is_about_one_sample: bool = True  # so its findings are sought on every test sample

    def serves(self, outcome_kind: str) -> bool:
        is_listed = self.outcome_kinds is None or outcome_kind in self.outcome_kinds
        return is_listed and outcome_kind not in self.other_than

    def computes_for(self, config: Config) -> bool:
        return self.serves(config.outcome_kind) and self.is_configured(config)
