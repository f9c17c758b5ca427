"""What every analysis is given: the samples with their scores, the baseline and the cutoffs."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from reportgen.config.schema import Config
from reportgen.data.loading import Data
from reportgen.data.strata import SMALL
from reportgen.evaluation.costs import Stakes
from reportgen.evaluation.cutoffs import ModelCutoffs, resolve_cutoffs
from reportgen.evaluation.groups import Group
from reportgen.evaluation.outcome_kind import OutcomeKind
from reportgen.evaluation.ranking import Ranking
from reportgen.models.scoring import ScoredModel
from reportgen.results.figures import Message, message
from reportgen.stats.disclosure import SafeCuts

T = TypeVar("T")


@dataclass(frozen=True, eq=False)
class Run:
    """The state of one run that the analyses share."""

    config: Config  # with only the models that have scores
    kind: OutcomeKind
    data: Data
    models: list[ScoredModel]
    samples: dict[str, Group]
    _computed: dict[object, Any] = field(default_factory=dict)
    _safe_cuts: dict[tuple[str, str], SafeCuts] = field(default_factory=dict)

    def once(self, compute: Callable[["Run"], T]) -> T:
        """Return `compute(run)`, cached for the run, so that analyses can share a computation."""
        if compute not in self._computed:
            self._computed[compute] = compute(self)
        result: T = self._computed[compute]
        return result

    def models_with_outcomes(self) -> Iterator[tuple[Group, str]]:
        """Yield each sample that has outcomes, with each model's name."""
        for sample in self.samples.values():
            if sample.has_outcomes:
                yield from ((sample, model) for model in sample.scores)

    @cached_property
    def baseline(self) -> Group | None:
        """The training sample, or None under cross-validation, whose folds hold the same rows."""
        is_folded = self.config.split is not None and self.config.split.folds is not None
        training = self.data.training
        return self.samples[training.name] if training.role == "train" and not is_folded else None

    def baseline_of(self, group: Group) -> Group | Message | None:
        """Return the baseline to compare a group with, or the reason that it lacks its own.

        A later sample or a period is compared with the whole baseline, and a stratum with the same
        stratum there. None means that no comparison is due.
        """
        baseline, dates, by = self.baseline, self.config.columns.date, group.by
        if dates and by == dates.column:
            return baseline
        if baseline is None or group.sample.name == baseline.sample.name:
            return None
        if not by:
            return baseline
        if (level := group.parts_of(by, group.name)[0]) == SMALL:
            return message("reason.other_small_groups")
        strata = {name: baseline.parts_of(by, name) for name in baseline.population.partitions[by]}
        if same := [name for name, parts in strata.items() if parts[0] == level]:
            return baseline.stratum(by, same[0])
        if any(SMALL in parts or level in parts for parts in strata.values()):
            return message("reason.too_small_in_baseline")
        return message("reason.not_in_baseline")

    @cached_property
    def cutoffs(self) -> dict[str, ModelCutoffs]:
        """Each model's cutoffs. Only a two-class outcome has any.

        Without outcomes none is illustrated, but those that the config sets still approve cases.
        """
        return {model: self._cutoffs_of(model) for model in self.config.models}

    def _cutoffs_of(self, model: str) -> ModelCutoffs:
        # A cutoff tuned on the test sample would flatter it, so that sample is the last resort.
        tuning = self.data.with_role("validation", "train", "test")
        is_due = tuning.has_outcomes or self.config.thresholds_of(model)
        if self.kind.subject is not Ranking or not is_due:
            return ModelCutoffs()
        judged = {n: each for n, each in self.samples.items() if each.has_outcomes} or self.samples
        rankings = {name: sample.ranking(model) for name, sample in judged.items()}
        stakes = Stakes.of(judged[tuning.name], model) if tuning.has_outcomes else None
        return resolve_cutoffs(model, rankings, tuning.name, stakes)

    def thresholds(self, model: str) -> list[float]:
        return [cutoff.threshold for cutoff in self.cutoffs[model].cutoffs]

    def distinct_thresholds(self, model: str) -> list[float]:
        return list(dict.fromkeys(self.thresholds(model)))

    def safe_cuts(self, sample: Group, model: str) -> SafeCuts:
        """Return the cuts of a ranking that may be published. All analyses must share them.

        They lie at least `min_group` borrowers apart, so that subtracting one table or curve from
        another discloses no smaller group. Only a cutoff that the config names can fall in between.
        """
        if (key := (sample.sample.name, model)) not in self._safe_cuts:
            ranking = sample.ranking(model)
            self._safe_cuts[key] = ranking.safe_cuts()
            self._safe_cuts[key].keep_clear_of(map(ranking.cut_at, self.thresholds(model)))
        return self._safe_cuts[key]
