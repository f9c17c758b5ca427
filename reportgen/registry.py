"""Everything that is derived from the list of analyses and the list of outcome kinds.

That is the catalogue of metrics, the keys of the config, the columns to read, whether an engine's
counts are enough, the section keys and the parts of results.json.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any, Literal, Union, get_args, get_type_hints

from pydantic import Field, SerializeAsAny, create_model, field_validator

from reportgen import analyses, outcomes
from reportgen.analyses.analysis import Analysis
from reportgen.config import report, schema
from reportgen.config.fields import Many, Some, Text
from reportgen.config.models import Model
from reportgen.config.target import Target
from reportgen.document.view import View
from reportgen.errors import InputError, Key
from reportgen.evaluation.loop import SIZE_METRICS
from reportgen.evaluation.metric import Metric
from reportgen.evaluation.outcome_kind import OutcomeKind
from reportgen.results import whole
from reportgen.results.figures import Frozen
from reportgen.wording import Wording, shipped_wording

ANALYSES: dict[str, Analysis] = {
    key: import_module(f"reportgen.analyses.{key}").ANALYSIS for key in analyses.ANALYSES
}
KINDS: dict[str, OutcomeKind] = {
    key: import_module(f"reportgen.outcomes.{key}").KIND for key in outcomes.OUTCOME_KINDS
}
SECTION_KEYS = (*ANALYSES, "findings", "sign_off", "appendix")


@cache
def metrics_of(outcome_kind: str) -> dict[str, Metric[Any]]:
    """Return the catalogue of an outcome kind. Of metrics that share a key, the first is kept."""
    kind = KINDS[outcome_kind]
    comparison = kind.comparison
    by_owner: dict[str, Sequence[Metric[Any]]] = {
        kind.key: kind.metrics,
        **{key: each.metrics for key, each in ANALYSES.items() if each.serves(kind.key)},
        "common": [*SIZE_METRICS, *kind.paired_metrics, comparison.gap, comparison.gap_p],
    }
    catalogue: dict[str, Metric[Any]] = {}
    for owner, metrics in by_owner.items():
        for metric in (each for each in metrics if each.only_for in ("", kind.key)):
            catalogue.setdefault(metric.key, replace(metric, owner=owner))
    return catalogue


def view_of(results: whole.Results, wording: Wording | None = None) -> View:
    kind = results.setup.outcome_kind
    finders = {key: each.findings for key, each in ANALYSES.items()}
    return View(results, KINDS[kind], metrics_of(kind), wording or shipped_wording(), finders)


def _kind_of(given: Mapping[str, Any]) -> OutcomeKind:
    return next(kind for kind in KINDS.values() if kind.describes(given))


if TYPE_CHECKING:  # mypy cannot follow classes that are built at run time
    AnyTarget = Target
    AnyModel = Model
    SectionKey = str
    Place = str
    WithAllSettings = schema.Config
    AnalysisResults = Frozen
else:
    AnyTarget = Union[*(kind.target for kind in KINDS.values())]
    _types = Union[*(each for kind in reversed(KINDS.values()) for each in kind.models)]
    AnyModel = Annotated[_types, Field(discriminator="type")]
    SectionKey = Literal[SECTION_KEYS]
    Place = Literal["summary", *SECTION_KEYS]
    _settings = dict.fromkeys(each.settings for each in ANALYSES.values() if each.settings)
    WithAllSettings = create_model("Config", __base__=tuple(_settings), __module__=__name__)
    AnalysisResults = create_model(
        "AnalysisResults",
        __base__=Frozen,
        __module__=__name__,
        **{
            key: (get_type_hints(each.result)["return"] | None, None)
            for key, each in ANALYSES.items()
            if each.result
        },
    )


class Chapter(report.Chapter):
    after: Place | None = None


class Report(report.Report):
    chapters: Many[Chapter] = Field(default_factory=list, max_length=20)  # type: ignore[assignment]
    commentary: dict[SectionKey, report.Prose] = Field(default_factory=dict)
    sections: Some[SectionKey] | None = None


class Config(WithAllSettings):
    report: Report = Field(default_factory=Report)
    target: SerializeAsAny[Target] = Field(default_factory=Target)
    models: Annotated[dict[Text, AnyModel], Field(min_length=1, max_length=schema.MAX_OF_A_KIND)]

    @field_validator("target", mode="before", json_schema_input_type=AnyTarget)
    @classmethod
    def _with_the_keys_of_its_kind(cls, given: Any) -> Any:
        return _kind_of(given).target.model_validate(given) if isinstance(given, Mapping) else given

    @property
    def outcome_kind(self) -> str:
        return _kind_of(vars(self.target)).key

    @property
    def need_of_rows(self) -> str:
        kind = KINDS[self.outcome_kind]
        return super().need_of_rows if kind.counts_suffice else kind.key

    @property
    def analyses_of_rows(self) -> list[str]:
        return [each.key for each in self._analyses if not each.counts_suffice]

    @property
    def _analyses(self) -> list[Analysis]:
        return [each for each in ANALYSES.values() if each.computes_for(self)]

    def columns_of_counted_analyses(self) -> list[str]:
        return [
            name for each in self._analyses if each.counts_suffice for name in each.columns(self)
        ]

    def column_uses(self, with_outcomes: bool) -> dict[str, Key]:
        reading = (each for each in self._analyses if with_outcomes or not each.needs_outcomes)
        own = {name: key for each in reading for name, key in each.columns(self).items()}
        return super().column_uses(with_outcomes) | own


def config_problems(config: schema.Config) -> list[InputError]:
    """Return what the outcome kind and the analyses find wrong before any data is read."""
    kind = config.outcome_kind
    if unsuited := list(_unsuited_models(config, KINDS[kind])):
        return unsuited
    problems = list(KINDS[kind].problems(config))
    for analysis in ANALYSES.values():
        if analysis.serves(kind):
            problems += analysis.problems(config, metrics_of(kind))
        elif analysis.settings:
            own = analysis.settings.model_fields.keys() - schema.Config.model_fields.keys()
            message = "this does not apply to this kind of `target`. Remove it."
            given = config.model_dump(include=own, exclude_defaults=True)
            problems += [InputError(message, (key,)) for key in given]
    return problems


def _unsuited_models(config: schema.Config, kind: OutcomeKind) -> Iterator[InputError]:
    types = [
        name for each in kind.models for name in get_args(each.model_fields["type"].annotation)
    ]
    for name, model in config.models.items():
        if model.type not in types:
            problem = f"type {model.type} does not predict this kind of `target`"
            remedy = f"Change the target, or use a type that does: {', '.join(types)}."
            yield InputError(f"{problem}. {remedy}", ("models", name))


class Results(whole.Results):
    known_metrics = frozenset(key for kind in KINDS for key in metrics_of(kind))
    headline_metrics = {
        key: list(dict.fromkeys(["n", *kind.on_page_one, *kind.by_group, *kind.over_time]))
        for key, kind in KINDS.items()
    }

    analyses: AnalysisResults
